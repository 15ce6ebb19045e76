//! The triangles that cover wherever a body's centre can be, and finding a person among them.

use std::sync::{Arc, OnceLock};

use geo::{BoundingRect, Coord, Intersects, MultiPolygon, Rect};
use glam::Vec2;
use prefetch_index::prefetch_index;
use rstar::primitives::{CachedEnvelope, Line};
use rstar::{AABB, PointDistance, RTree, RTreeObject};

use super::layout::{CLEARANCE, Corner};
use super::stitching::{Flaw, Stitched};
use super::triangle::{ROUNDING, Triangle, WALL, holds, nearest_in_triangle};
use crate::floor::building::Flight;
use crate::floor::sheet::{Sheet, TileId};
use crate::floor::walls::fixed_walls;

/// Someone this far outside a triangle is leaning on its wall and still belongs to it, in metres.
const LEANING: f32 = 0.01;
/// Someone further than this from the mesh is shut in, in metres.
const FURTHEST: f32 = 5.0;
/// The most triangles crossed from a hint before the index is the quicker way.
const LONGEST_WALK: usize = 12;
/// A pass over the crowd fetches the triangle of the person who is so many slots further on.
pub(crate) const FETCHED_AHEAD: usize = 24;

// A metre walked at a corner costs more, so that routes swing wide of it. These are our choice:
// raising them lengthens routes, and narrows the stream through a door.
/// The extra cost of a metre right at a corner.
const CORNER_COST: f32 = 0.6;
/// The share of the free width in front of a corner over which that cost fades out.
const CORNER_REACH: f32 = 0.35;
/// With less room than this for a body's centre, in metres, people must turn sideways: a gap of
/// 0.45 m, about the breadth of shoulders.
const SQUEEZE: f32 = 0.19;
/// The extra cost of a metre in the tightest gap, which is worth a detour of some metres to avoid.
const SQUEEZE_COST: f32 = 20.0;

/// Where in the mesh a person is. The default is "unknown".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spot(pub(super) u32);

impl Default for Spot {
    fn default() -> Self {
        Self(WALL)
    }
}

/// A triangle as the index holds it: on the sheet.
struct Entry {
    points: [Vec2; 3],
    triangle: u32,
}

impl RTreeObject for Entry {
    type Envelope = AABB<[f32; 2]>;

    fn envelope(&self) -> Self::Envelope {
        let [a, b, c] = self.points;
        AABB::from_corners(a.min(b).min(c).into(), a.max(b).max(c).into())
    }
}

impl PointDistance for Entry {
    fn distance_2(&self, &point: &[f32; 2]) -> f32 {
        nearest_in_triangle(point.into(), self.points).distance_squared(point.into())
    }
}

/// The mesh as a wheelchair has it; `wheels.rs` works it out.
pub(super) struct WheelWays {
    /// By triangle: no wheelchair enters it, whatever the doors do.
    pub barred: Vec<bool>,
    /// By triangle: a number shared by all that a wheelchair can pass between with every door open.
    pub pieces: Vec<u32>,
}

/// The floor as triangles. It never changes: doors and hazards make a `Terrain`.
pub(crate) struct Mesh {
    pub(crate) sheet: Arc<Sheet>,
    /// In plan coordinates, and the tile of each.
    pub(super) vertices: Vec<Vec2>,
    tiles: Vec<u16>,
    pub(super) triangles: Vec<Triangle>,
    /// The cost of a metre at each vertex: 1 in the open and on the level.
    pub(super) costs: Vec<f32>,
    /// The length of an edge in the open, in metres.
    pub(super) coarsest: f32,
    /// The triangles round each vertex, end to end, and where each vertex's begin.
    fans: Vec<u32>,
    fan_starts: Vec<usize>,
    /// By triangle: a number shared by all that can be walked between with every door open.
    pub(super) pieces: Vec<u32>,
    /// The triangles of each door, in order.
    pub(super) doors: Vec<Vec<u32>>,
    pub(super) has_escalators: bool,
    /// Each step from triangle to triangle that leads on to an escalator or off one.
    pub(super) belt_steps: Vec<[u32; 2]>,
    index: RTree<CachedEnvelope<Entry>>,
    /// On the sheet.
    pub(super) walls: RTree<Line<[f32; 2]>>,
    pub(super) wheel_ways: OnceLock<WheelWays>,
}

impl Mesh {
    /// Covers a sheet. Each door's area is wall while that door is closed.
    pub(crate) fn of(sheet: Arc<Sheet>, doors: &[MultiPolygon<f64>]) -> Result<Self, Flaw> {
        let Stitched { vertices, tiles, triangles, corners, doors, coarsest } =
            Stitched::new(&sheet, doors)?;
        let shift = |t: &Triangle| sheet.tiles[usize::from(tiles[t.corners[0] as usize])].shift;
        let numbered = || triangles.iter().zip(0..);
        let (fans, fan_starts) = fans(vertices.len(), &triangles);
        let entries = numbered().map(|(t, triangle)| Entry {
            points: t.corners.map(|v| vertices[v as usize] + shift(t)),
            triangle,
        });
        let walls = fixed_walls(&sheet).map(|[from, to]| Line::new(from.into(), to.into()));
        let mut mesh = Self {
            costs: vec![1.0; vertices.len()],
            coarsest: coarsest as f32,
            fans,
            fan_starts,
            pieces: Vec::new(),
            doors: Vec::new(),
            index: RTree::bulk_load(entries.map(CachedEnvelope::new).collect()),
            walls: RTree::bulk_load(walls.collect()),
            wheel_ways: OnceLock::new(),
            has_escalators: sheet.building.stairs.iter().any(|stair| stair.belt > 0.0),
            belt_steps: Vec::new(),
            sheet: Arc::clone(&sheet),
            vertices,
            tiles,
            triangles,
        };
        mesh.doors = doors.iter().map(|door| mesh.triangles_in(door)).collect();
        mesh.doors.iter_mut().for_each(|door| door.sort_unstable());
        mesh.pieces = mesh.number_parts(&mesh.closed(&[]));
        mesh.belt_steps = mesh.find_belt_steps();
        for (tile, corner) in &corners {
            mesh.charge_for(*tile, corner);
        }
        mesh.costs = mesh.costs.iter().zip(mesh.slowness()).map(|(cost, by)| cost * by).collect();
        Ok(mesh)
    }

    /// That of one storey.
    #[cfg(test)]
    pub(crate) fn new(
        walkable: &MultiPolygon<f64>,
        doors: &[MultiPolygon<f64>],
    ) -> Result<Self, Flaw> {
        Self::of(
            Arc::new(Sheet::new(crate::floor::building::Building::flat(walkable.clone()))),
            doors,
        )
    }

    /// The triangle that holds `p`, or else the nearest that is not behind a wall. `hint` is where
    /// the person last was. Someone shut in where no body fits is at the default spot.
    #[inline]
    pub(crate) fn locate(&self, p: Vec2, hint: Spot) -> Spot {
        match self.triangles.get(hint.0 as usize) {
            // It may be of another storey.
            Some(_) if !self.sheet.is_flat() && !self.is_in_tile(hint.0, self.sheet.tile_at(p)) => {
                self.relocate(p, Spot::default())
            }
            Some(triangle) if holds(triangle.weights(self.plan(p))) => hint,
            _ => self.relocate(p, hint),
        }
    }

    /// [`Mesh::locate`] for those of up to 128 people who have a bit in `chosen`, each a few steps from its
    /// spot. Who has left their triangle is first noted without a branch, which could not be predicted.
    pub(crate) fn locate_all(&self, points: &[Vec2], spots: &mut [Spot], chosen: u128) {
        if chosen == 0 {
            return;
        }
        spots.iter().take(FETCHED_AHEAD).for_each(|&spot| self.prefetch(spot));
        let (mut strayed, mut count) = ([0u8; u128::BITS as usize], 0);
        for (n, (&p, spot)) in points.iter().zip(&*spots).enumerate() {
            spots.get(n + FETCHED_AHEAD).into_iter().for_each(|&later| self.prefetch(later));
            let p = self.plan(p);
            let stays =
                self.triangles.get(spot.0 as usize).is_some_and(|one| holds(one.weights(p)));
            strayed[count % strayed.len()] = n as u8;
            count += usize::from(!stays);
        }
        let chosen = chosen.to_le_bytes();
        for n in strayed[..count].iter().map(|&n| usize::from(n)) {
            if chosen[n / 8] >> (n % 8) & 1 == 1 {
                spots[n] = self.relocate(points[n], spots[n]);
            }
        }
    }

    /// Starts to bring a spot's triangle into the cache, from end to end.
    #[inline(always)]
    pub(crate) fn prefetch(&self, Spot(triangle): Spot) {
        prefetch_index(&self.triangles, triangle as usize);
        prefetch_index(&self.triangles, (triangle as usize).wrapping_add(1));
    }

    fn relocate(&self, p: Vec2, hint: Spot) -> Spot {
        // Close to a seam, the triangle that holds `p` may be listed in the other tile.
        let onwards = |found: u32| self.walk(self.plan(p), found).filter(|_| !self.sheet.is_flat());
        let searched = || self.search(p).map(|found| onwards(found).unwrap_or(found));
        // A walk may lead over a short flight, and end above or below `p`.
        let is_level_with = |&found: &u32| {
            let tile = self.sheet.tile_at(p);
            self.is_in_tile(found, tile)
                || self.flight_at(found).or(self.sheet.flight_of(tile)).is_some()
        };
        self.walk(self.plan(p), hint.0)
            .filter(|found| self.sheet.is_flat() || is_level_with(found))
            .or_else(searched)
            .map_or_else(Spot::default, Spot)
    }

    fn walk(&self, p: Vec2, mut at: u32) -> Option<u32> {
        for _ in 0..LONGEST_WALK {
            let triangle = self.triangles.get(at as usize)?;
            let weights = triangle.weights(p);
            if holds(weights) {
                return Some(at);
            }
            match (0..3).find(|&k| weights[k] < -ROUNDING && triangle.neighbours[k] != WALL) {
                Some(edge) => at = triangle.neighbours[edge],
                None => {
                    return (self.nearest_in(at, p).distance_squared(p) <= LEANING * LEANING)
                        .then_some(at);
                }
            }
        }
        None
    }

    fn search(&self, p: Vec2) -> Option<u32> {
        if !p.is_finite() {
            return None;
        }
        let holder = self.index.locate_at_point_int(p.into());
        let nearest = || {
            let near = self.index.nearest_neighbor_iter_with_distance_2(p.into());
            let mut near = near.take_while(|&(_, squared)| squared < FURTHEST * FURTHEST);
            // No wall comes within the clearance of the mesh, so none can be between.
            let touching = |squared: f32| squared.sqrt() <= CLEARANCE as f32 + LEANING;
            near.find(|&(entry, squared)| {
                touching(squared) || !self.walled(p, nearest_in_triangle(p, entry.points))
            })
        };
        holder.or_else(|| Some(nearest()?.0)).map(|entry| entry.triangle)
    }

    /// Whether a wall stands between two points, other than one that `from` touches.
    fn walled(&self, from: Vec2, to: Vec2) -> bool {
        let from = from.move_towards(to, LEANING);
        let line = |a: [f32; 2], b: [f32; 2]| geo::Line::new(a.map(f64::from), b.map(f64::from));
        let mut near =
            self.walls.locate_in_envelope_intersecting(AABB::from_corners(from.into(), to.into()));
        near.any(|wall| line(wall.from, wall.to).intersects(&line(from.into(), to.into())))
    }

    /// Every spot of a tile.
    pub(crate) fn spots_in(&self, tile: TileId) -> impl Iterator<Item = Spot> {
        (0..self.triangles.len() as u32).filter(move |&t| self.tiles_of(t) == [tile; 3]).map(Spot)
    }

    pub(crate) fn triangle_count(&self) -> usize {
        self.triangles.len()
    }

    /// A point of the sheet in the mesh's own coordinates.
    #[inline(always)]
    pub(super) fn plan(&self, p: Vec2) -> Vec2 {
        self.sheet.plan(p)
    }

    /// What takes the points of a triangle to the sheet.
    pub(super) fn shift(&self, triangle: u32) -> Vec2 {
        self.sheet.tiles[self.tiles_of(triangle)[0]].shift
    }

    /// Each vertex, on the sheet.
    pub(super) fn places(&self) -> impl Iterator<Item = Vec2> {
        let shift = |&tile: &u16| self.sheet.tiles[usize::from(tile)].shift;
        self.vertices.iter().zip(&self.tiles).map(move |(&vertex, tile)| vertex + shift(tile))
    }

    /// By vertex: how many times as long as on the level a metre takes.
    pub(super) fn slowness(&self) -> impl Iterator<Item = f32> {
        let of_tile = |tile: TileId| {
            let flight = self.sheet.flight_of(tile);
            flight.map_or(1.0, |(_, flight)| flight.slowness(&self.sheet.building.stairs))
        };
        let by_tile: Vec<f32> = (0..self.sheet.tiles.len()).map(of_tile).collect();
        self.tiles.iter().map(move |&tile| by_tile[usize::from(tile)])
    }

    #[inline]
    fn tiles_of(&self, triangle: u32) -> [TileId; 3] {
        self.triangles[triangle as usize].corners.map(|vertex| self.tiles[vertex as usize].into())
    }

    /// Whether a triangle lies in a tile, if only in part.
    pub(super) fn is_in_tile(&self, triangle: u32, tile: TileId) -> bool {
        self.tiles_of(triangle).contains(&tile)
    }

    pub(super) fn shares_tile(&self, one: u32, other: u32) -> bool {
        self.tiles_of(one).into_iter().any(|tile| self.is_in_tile(other, tile))
    }

    /// The flight that a triangle lies on, if only in part, with its number.
    #[inline]
    pub(super) fn flight_at(&self, triangle: u32) -> Option<(usize, &Flight)> {
        self.tiles_of(triangle).into_iter().find_map(|tile| self.sheet.flight_of(tile))
    }

    /// The flight at whose end a triangle lies across the seam.
    pub(super) fn mouth_at(&self, triangle: u32) -> Option<usize> {
        let [first, second, third] = self.tiles_of(triangle);
        self.flight_at(triangle).filter(|_| first != second || first != third).map(|(n, _)| n)
    }

    pub(super) fn points(&self, triangle: u32) -> [Vec2; 3] {
        self.triangles[triangle as usize].corners.map(|v| self.vertices[v as usize])
    }

    pub(super) fn centre(&self, triangle: u32) -> Vec2 {
        let [a, b, c] = self.points(triangle);
        a + (b - a + (c - a)) / 3.0
    }

    pub(super) fn nearest_in(&self, triangle: u32, p: Vec2) -> Vec2 {
        nearest_in_triangle(p, self.points(triangle))
    }

    /// The triangles that meet at a vertex.
    pub(super) fn fan(&self, vertex: u32) -> &[u32] {
        &self.fans[self.fan_starts[vertex as usize]..self.fan_starts[vertex as usize + 1]]
    }

    /// The triangles whose bounding boxes meet `bounds`, on the sheet.
    pub(super) fn triangles_near(&self, bounds: Rect<f64>) -> impl Iterator<Item = u32> {
        let bounds = AABB::from_corners(
            (vec2(bounds.min()) - LEANING).into(),
            (vec2(bounds.max()) + LEANING).into(),
        );
        self.index.locate_in_envelope_intersecting(bounds).map(|entry| entry.triangle)
    }

    /// The triangles whose centres lie in `area`.
    pub(super) fn triangles_in(&self, area: &MultiPolygon<f64>) -> Vec<u32> {
        let parts = area.iter().filter_map(|part| Some((part, part.bounding_rect()?)));
        parts
            .flat_map(|(part, bounds)| {
                self.triangles_near(bounds)
                    .filter(|&t| part.intersects(&coord(self.centre(t) + self.shift(t))))
            })
            .collect()
    }

    pub(super) fn area(&self, triangle: u32) -> f32 {
        let [a, b, c] = self.points(triangle);
        (b - a).perp_dot(c - a).abs() / 2.0
    }

    /// The metres from a point of the sheet to the nearest wall.
    pub(super) fn wall_distance(&self, p: Vec2) -> f32 {
        self.walls.nearest_neighbor(p.into()).map_or(0.0, |wall| wall.distance_2(&p.into()).sqrt())
    }

    /// Gives each triangle the lowest number among all that it is joined to by ones that are not `closed`.
    /// An escalator is a part of its own.
    pub(super) fn number_parts(&self, closed: &[bool]) -> Vec<u32> {
        let (mut parts, mut pending) = (vec![WALL; self.triangles.len()], Vec::new());
        for first in 0..self.triangles.len() as u32 {
            pending.push(first);
            while let Some(triangle) = pending.pop() {
                if parts.get(triangle as usize) == Some(&WALL) && !closed[triangle as usize] {
                    parts[triangle as usize] = first;
                    let is_joined =
                        |&next: &u32| next != WALL && self.goes_with_belt(triangle, next).is_none();
                    pending.extend(
                        self.triangles[triangle as usize].neighbours.into_iter().filter(is_joined),
                    );
                }
            }
        }
        parts
    }

    /// Whether each triangle is in one of the `doors` that are closed.
    pub(super) fn closed(&self, doors: &[bool]) -> Vec<bool> {
        let mut closed = vec![false; self.triangles.len()];
        for (door, _) in self.doors.iter().zip(doors).filter(|&(_, &shut)| shut) {
            door.iter().for_each(|&triangle| closed[triangle as usize] = true);
        }
        closed
    }

    /// Raises the cost near a corner, going from vertex to vertex so as not to reach through walls.
    fn charge_for(&mut self, tile: TileId, corner: &Corner) {
        let (position, room) = (corner.position.as_vec2(), corner.room as f32);
        let (extra, reach) = if room < SQUEEZE {
            (CORNER_COST + SQUEEZE_COST * (1.0 - room / SQUEEZE), 2.0 * SQUEEZE)
        } else {
            (CORNER_COST * corner.sharpness as f32, CORNER_REACH * room)
        };
        let Some(start) = self.search(position + self.sheet.tiles[tile].shift) else { return };
        let mut found = self.triangles[start as usize].corners.to_vec();
        let mut next = 0;
        while let Some(&vertex) = found.get(next) {
            next += 1;
            let nearness = 1.0 - self.vertices[vertex as usize].distance(position) / reach;
            if nearness > 0.0 {
                let cost = &mut self.costs[vertex as usize];
                *cost = cost.max(1.0 + extra * nearness);
                for other in
                    self.fan(vertex).iter().flat_map(|&t| self.triangles[t as usize].corners)
                {
                    if !found.contains(&other) {
                        found.push(other);
                    }
                }
            }
        }
    }
}

/// The triangles round each of so many vertices, end to end, and where each vertex's begin.
fn fans(vertices: usize, triangles: &[Triangle]) -> (Vec<u32>, Vec<usize>) {
    let (mut fans, mut starts) = (vec![0; 3 * triangles.len()], vec![0; vertices + 1]);
    triangles.iter().flat_map(|one| one.corners).for_each(|vertex| starts[vertex as usize] += 1);
    (1..=vertices).for_each(|vertex| starts[vertex] += starts[vertex - 1]);
    for (number, triangle) in triangles.iter().enumerate().rev() {
        for vertex in triangle.corners {
            starts[vertex as usize] -= 1;
            fans[starts[vertex as usize]] = number as u32;
        }
    }
    (fans, starts)
}

pub(super) fn vec2(c: Coord<f64>) -> Vec2 {
    Vec2::new(c.x as f32, c.y as f32)
}

pub(super) fn coord(p: Vec2) -> Coord<f64> {
    Coord { x: p.x.into(), y: p.y.into() }
}
