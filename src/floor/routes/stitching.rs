//! Lays triangles over each tile, and stitches them into one mesh at the seams. The mesh is in plan
//! coordinates, with storey above storey, so a route runs on from a landing to a flight unbroken.

use std::collections::BTreeMap;

use geo::{MultiPolygon, Translate};
use glam::Vec2;
use rayon::prelude::*;

use super::layout::{CLEARANCE, Corner, Layout};
use super::triangle::{Triangle, WALL};
use crate::floor::building::inside;
use crate::floor::sheet::{Seam, Sheet, TileId};

/// Metres by which the mesh's edge may miss the line that it should lie on.
const TOLERANCE: f32 = 0.012;

/// Why a floor has no mesh.
#[derive(Debug)]
pub(crate) enum Flaw {
    Tile(TileId, String),
    /// There is no room to step off this end of this flight.
    End {
        flight: usize,
        end: usize,
    },
}

/// The layouts of all tiles as one.
#[derive(Default)]
pub(super) struct Stitched {
    pub vertices: Vec<Vec2>,
    /// By vertex.
    pub tiles: Vec<u16>,
    /// One that lies across a seam has its first corner on the level side.
    pub triangles: Vec<Triangle>,
    pub corners: Vec<(TileId, Corner)>,
    /// Where each door keeps a body's centre out, on the sheet.
    pub doors: Vec<MultiPolygon<f64>>,
    pub coarsest: f64,
}

/// A stretch of the mesh's edge that lies along a seam, with its floor on the left.
#[derive(Clone, Copy)]
struct Hem {
    triangle: u32,
    ends: [u32; 2],
    /// Metres along the seam at which each of those is.
    span: [f32; 2],
}

impl Stitched {
    /// The `doors` are on the sheet.
    pub fn new(sheet: &Sheet, doors: &[MultiPolygon<f64>]) -> Result<Self, Flaw> {
        let tile_of = |door: &MultiPolygon<f64>| {
            let corner = door.iter().find_map(|part| part.exterior().0.first());
            corner.map_or(0, |corner| sheet.tile_at(Vec2::new(corner.x as f32, corner.y as f32)))
        };
        let storeys = sheet.building.storeys.len();
        let lay = |tile: TileId| {
            let shift = sheet.tiles[tile].shift.as_dvec2();
            let own = doors.iter().filter(|door| tile_of(door) == tile);
            let own: Vec<_> = own.map(|door| door.translate(-shift.x, -shift.y)).collect();
            let outline = sheet.building.outline(sheet.tiles[tile].surface);
            Layout::new(&outline, &own, &notches(sheet, tile), storeys)
                .map_err(|cause| Flaw::Tile(tile, cause))
        };
        let layouts: Vec<_> = (0..sheet.tiles.len()).into_par_iter().map(lay).collect();

        let (mut all, mut firsts, mut by_tile) = (Self::default(), vec![0], Vec::new());
        for (tile, layout) in layouts.into_iter().enumerate() {
            by_tile.push(all.append(tile, layout?).into_iter());
            firsts.push(all.triangles.len() as u32);
        }
        let mut widened = |tile: TileId| Some(sheet.shifted(tile, &by_tile[tile].next()?));
        all.doors = doors.iter().filter_map(|door| widened(tile_of(door))).collect();
        for level in (0..sheet.tiles.len()).filter(|&tile| sheet.flight_of(tile).is_none()) {
            for seam in &sheet.tiles[level].seams {
                let triangles = [level, seam.beyond].map(|tile| firsts[tile]..firsts[tile + 1]);
                all.stitch(
                    level,
                    seam,
                    seam.edge.map(|p| p - sheet.tiles[level].shift),
                    triangles,
                )?;
            }
        }
        Ok(all)
    }

    /// Adds a tile's layout, and hands back its doors.
    fn append(&mut self, tile: TileId, layout: Layout) -> Vec<MultiPolygon<f64>> {
        let (vertices, triangles) = (self.vertices.len() as u32, self.triangles.len() as u32);
        self.triangles.extend(layout.triangles.into_iter().map(|mut triangle| {
            triangle.corners = triangle.corners.map(|vertex| vertex + vertices);
            triangle.neighbours = triangle.neighbours.map(|other| other.saturating_add(triangles));
            triangle
        }));
        self.vertices.extend(layout.vertices);
        self.tiles.resize(self.vertices.len(), tile as u16);
        self.corners.extend(layout.corners.into_iter().map(|corner| (tile, corner)));
        self.coarsest = self.coarsest.max(layout.coarsest);
        layout.doors
    }

    /// Fills the strip between level floor and a flight, which both keep clear of their `edge`.
    fn stitch(
        &mut self,
        level: TileId,
        seam: &Seam,
        edge @ [a, b]: [Vec2; 2],
        [on_level, on_flight]: [std::ops::Range<u32>; 2],
    ) -> Result<(), Flaw> {
        let width = a.distance(b);
        let (beside, slope) = (self.hems(on_level, edge), self.hems(on_flight, [b, a]));
        // The flight's run the other way.
        let turned = |hem: &Hem| Hem { span: hem.span.map(|at| width - at), ..*hem };
        let slope: Vec<Hem> = slope.iter().rev().map(turned).collect();
        let is_opposite = |hem: &&Hem| {
            let middle = hem.span[0].midpoint(hem.span[1]);
            CLEARANCE as f32 <= middle && middle <= width - CLEARANCE as f32
        };
        let opposite: Vec<Hem> = beside.iter().filter(is_opposite).copied().collect();
        // A pillar before the flight parts its mouth.
        let openings: Vec<&[Hem]> = opposite.chunk_by(|x, y| x.ends[1] == y.ends[0]).collect();
        let overlap = |opening: &[Hem], hem: &Hem| {
            opening[opening.len() - 1].span[1].min(hem.span[0])
                - opening[0].span[0].max(hem.span[1])
        };
        let facing = |hem: &Hem| {
            let overlapping = (0..openings.len()).filter(|&n| overlap(openings[n], hem) > 0.0);
            overlapping.max_by_key(|&n| overlap(openings[n], hem).to_bits())
        };
        let before = self.triangles.len();
        for (n, opening) in openings.iter().enumerate() {
            let across: Vec<Hem> =
                slope.iter().filter(|hem| facing(hem) == Some(n)).copied().collect();
            if across.is_empty() {
                continue;
            }
            self.zip(opening, &across);
            // Where the level's edge runs on past the opening, there is now a corner.
            let ends = [opening[0].ends[0], opening[opening.len() - 1].ends[1]];
            let runs_on =
                |vertex: &u32| beside.iter().filter(|hem| hem.ends.contains(vertex)).count() > 1;
            for vertex in ends.into_iter().filter(runs_on) {
                let position = self.vertices[vertex as usize].as_dvec2();
                let room = (f64::from(width) - 2.0 * CLEARANCE).min(Corner::AMPLE_ROOM);
                self.corners.push((level, Corner { position, sharpness: 1.0, room }));
            }
        }
        (self.triangles.len() > before)
            .then_some(())
            .ok_or(Flaw::End { flight: seam.flight, end: seam.end })
    }

    /// The stretches of these `triangles` that keep clear of the line of an `edge`, in order along it.
    fn hems(&self, triangles: std::ops::Range<u32>, edge @ [a, b]: [Vec2; 2]) -> Vec<Hem> {
        let mut hems = Vec::new();
        for triangle in triangles {
            let Triangle { corners, neighbours, .. } = self.triangles[triangle as usize];
            for k in (0..3).filter(|&k| neighbours[k] == WALL) {
                let ends = [corners[(k + 1) % 3], corners[(k + 2) % 3]];
                let points = ends.map(|vertex| self.vertices[vertex as usize]);
                let span = points.map(|p| (p - a).dot((b - a).normalize()));
                let is_on_line = |&p: &Vec2| (inside(edge, p) - CLEARANCE as f32).abs() < TOLERANCE;
                if span[0] < span[1] && points.iter().all(is_on_line) {
                    hems.push(Hem { triangle, ends, span });
                }
            }
        }
        hems.sort_by(|x, y| x.span[0].total_cmp(&y.span[0]));
        hems
    }

    /// Joins two rows of hems that face each other with a row of triangles.
    fn zip(&mut self, level: &[Hem], slope: &[Hem]) {
        let mut touched: Vec<u32> = level.iter().chain(slope).map(|hem| hem.triangle).collect();
        let (mut near, mut far) = (level[0].ends[0], slope[0].ends[1]);
        let (mut level, mut slope) = (level.iter().peekable(), slope.iter().peekable());
        let middle = |hem: &&Hem| hem.span[0] + hem.span[1];
        loop {
            let other = slope.peek().map_or(f32::INFINITY, middle);
            let corners = if let Some(hem) = level.next_if(|hem| middle(hem) <= other) {
                [hem.ends[1], std::mem::replace(&mut near, hem.ends[1]), far]
            } else if let Some(hem) = slope.next() {
                [near, std::mem::replace(&mut far, hem.ends[0]), hem.ends[0]]
            } else {
                break;
            };
            touched.push(self.triangles.len() as u32);
            let points = corners.map(|vertex| self.vertices[vertex as usize]);
            self.triangles.push(Triangle::new(points, corners, [WALL; 3]));
        }
        let mut owners = BTreeMap::new();
        for (triangle, k) in touched.into_iter().flat_map(|t| [0, 1, 2].map(|k| (t, k))) {
            let corners = self.triangles[triangle as usize].corners;
            let (from, to) = (corners[(k + 1) % 3], corners[(k + 2) % 3]);
            owners.insert((from, to), (triangle, k));
            if let Some(&(other, j)) = owners.get(&(to, from)) {
                self.triangles[triangle as usize].neighbours[k] = other;
                self.triangles[other as usize].neighbours[j] = triangle;
            }
        }
    }
}

/// Short lines in plan that cut a level tile's edge opposite each side of each of its flights.
fn notches(sheet: &Sheet, tile: TileId) -> Vec<[Vec2; 2]> {
    let (gap, shift) = (CLEARANCE as f32, sheet.tiles[tile].shift);
    let seams = sheet.tiles[tile].seams.iter().filter(|_| sheet.flight_of(tile).is_none());
    let notches = seams.flat_map(|&Seam { edge: [a, b], .. }| {
        let along = (b - a).normalize() * gap;
        [a + along, b - along].map(|p| [p - shift, p - shift + 2.0 * along.perp()])
    });
    notches.collect()
}
