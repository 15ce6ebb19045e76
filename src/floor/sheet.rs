//! Lays every storey, half landing and flight side by side in one plane, the sheet, so that the grid,
//! the k-d tree, the walls and the walking stay two-dimensional. Each is a tile, shifted and never
//! turned. A floor of one storey is one tile, which is not shifted at all.
//!
//! A position in a run is a point of the sheet, and so tells its tile. Two points may be in different
//! tiles: ask the sheet for the way or the distance between them, and do not subtract them.

use geo::{BoundingRect, MultiPolygon, Translate};
use glam::{IVec2, Vec2, Vec3};

use super::building::{Building, Flight, Line, Surface};
use crate::terms::branchless::{lesser, positive, rounded};

/// Metres left free round each tile. Twice this is the furthest that people notice each other, and a
/// place that someone minds, a little way beyond a wall, is still in its tile.
const MARGIN: f32 = 10.0;
/// Metres that points of two tiles are apart on the sheet, at the least.
pub(crate) const TILES_APART: f32 = 1.5 * MARGIN;
/// Metres along the cells that tiles are made of.
const CELL: f32 = 4.0;
/// Metres by which rounding may put someone on the wrong side of a seam.
const ROUNDING: f32 = 0.003;
/// The most tiles that a line passes through, or that are seen from one place.
const MOST_IN_VIEW: usize = 16;
/// Metres from the ground to the eyes. A line of sight clears the top step, or the edge of the
/// ceiling, if it passes within this of where the eyes of someone standing there would be.
const EYE_HEIGHT: f32 = 1.6;

/// A tile's number, which is the [`Building::rank`] of its surface.
pub(crate) type TileId = usize;

pub(crate) struct Tile {
    pub surface: Surface,
    /// From plan coordinates to the sheet's.
    pub shift: Vec2,
    /// Its lowest and highest corner, in plan.
    pub bounds: [Vec2; 2],
    pub seams: Vec<Seam>,
}

/// The edge at which a flight is entered or left, as one of the two tiles has it.
#[derive(Clone, Copy)]
pub(crate) struct Seam {
    /// On the sheet, with this tile's floor on its left.
    pub edge: [Vec2; 2],
    line: Line,
    pub beyond: TileId,
    /// What takes a point here to the same point of the plan in the tile beyond.
    pub leap: Vec2,
    pub flight: usize,
    /// Which of the flight's ends it is.
    pub end: usize,
}

impl Seam {
    /// The share of a line at which it leaves the tile here, if it does.
    #[inline]
    pub fn crossing(&self, from: Vec2, to: Vec2) -> Option<f32> {
        let (before, after) = (self.line.inside(from), self.line.inside(to));
        ((before >= -ROUNDING) & (after < 0.0)).then_some(())?;
        let share = before.max(0.0) / (before.max(0.0) - after);
        (self.gap(from.lerp(to, share)) <= 2.0 * ROUNDING).then_some(share)
    }

    /// Whether `p` is in front of it, and within so many metres.
    #[inline]
    pub fn faces(&self, p: Vec2, reach: f32) -> bool {
        let [a, b] = self.edge;
        let is_close = p.cmpge(a.min(b) - reach).all() & p.cmple(a.max(b) + reach).all();
        is_close & (self.line.inside(p) >= -ROUNDING) && self.gap(p) < reach
    }

    #[inline]
    fn gap(&self, p: Vec2) -> f32 {
        let (along, to_p) = (self.edge[1] - self.edge[0], p - self.edge[0]);
        to_p.distance(along * (to_p.dot(along) / along.length_squared()).clamp(0.0, 1.0))
    }
}

pub(crate) struct Sheet {
    pub building: Building,
    pub tiles: Vec<Tile>,
    /// The tile of each cell, row by row; empty if there is one tile.
    cells: Vec<u16>,
    /// Likewise: the metres from each cell to the nearest seam of its tile, at the least.
    seam_gaps: Vec<f32>,
    corner: Vec2,
    size: IVec2,
}

impl Sheet {
    pub fn new(building: Building) -> Self {
        let tile = |surface: Surface| {
            let bounds = building.outline(surface).bounding_rect().map(|b| [b.min(), b.max()]);
            let bounds = bounds.unwrap_or_default().map(|c| Vec2::new(c.x as f32, c.y as f32));
            Tile { surface, shift: Vec2::ZERO, bounds, seams: Vec::new() }
        };
        let tiles = building.surfaces().map(tile).collect();
        let mut sheet = Self {
            building,
            tiles,
            cells: Vec::new(),
            seam_gaps: Vec::new(),
            corner: Vec2::ZERO,
            size: IVec2::ZERO,
        };
        if !sheet.is_flat() {
            sheet.pack();
            sheet.sew();
            sheet.seam_gaps = (0..sheet.cells.len()).map(|cell| sheet.seam_gap(cell)).collect();
        }
        sheet
    }

    /// Roughly the metres across the sheet for tiles of these extents.
    pub fn width_for(extents: impl Iterator<Item = Vec2>) -> f32 {
        extents.map(|extent| (extent + 2.0 * (MARGIN + CELL)).element_product()).sum::<f32>().sqrt()
    }

    /// Puts the tiles on shelves, the tallest first, so that the sheet is about square.
    fn pack(&mut self) {
        let spans = self.tiles.iter().map(|Tile { bounds: [min, max], .. }| {
            let low = ((min - MARGIN) / CELL).floor().as_ivec2();
            (low, ((max + MARGIN) / CELL).ceil().as_ivec2() - low)
        });
        let spans: Vec<(IVec2, IVec2)> = spans.collect();
        let width = spans.iter().map(|span| span.1.element_product()).sum::<i32>().isqrt();
        let mut order: Vec<TileId> = (0..spans.len()).collect();
        order.sort_by_key(|&tile| -spans[tile].1.y);
        let (mut places, mut next) = (vec![IVec2::ZERO; spans.len()], IVec2::ZERO);
        for tile in order {
            if next.x > 0 && next.x + spans[tile].1.x > width {
                next = IVec2::new(0, self.size.y);
            }
            places[tile] = next;
            self.size = self.size.max(next + spans[tile].1);
            next.x += spans[tile].1.x;
        }
        self.corner = -(self.size / 2).as_vec2() * CELL;
        self.cells = vec![0; self.size.element_product() as usize];
        for (tile, (place, (low, size))) in places.into_iter().zip(spans).enumerate() {
            self.tiles[tile].shift = self.corner + (place - low).as_vec2() * CELL;
            for row in place.y..place.y + size.y {
                let first = (row * self.size.x + place.x) as usize;
                self.cells[first..first + size.x as usize].fill(tile as u16);
            }
        }
    }

    fn sew(&mut self) {
        for (number, flight) in self.building.flights.iter().enumerate() {
            for end in 0..2 {
                let [slope, level] =
                    [Surface::Flight(number), flight.ends[end].on].map(|on| self.building.rank(on));
                let [a, b] = flight.mouth(end);
                for (tile, beyond, edge) in [(slope, level, [a, b]), (level, slope, [b, a])] {
                    let shift = self.tiles[tile].shift;
                    let (edge, leap) = (edge.map(|p| p + shift), self.tiles[beyond].shift - shift);
                    self.tiles[tile].seams.push(Seam {
                        edge,
                        line: Line::new(edge),
                        beyond,
                        leap,
                        flight: number,
                        end,
                    });
                }
            }
        }
    }

    fn seam_gap(&self, cell: usize) -> f32 {
        let place = IVec2::new(cell as i32 % self.size.x, cell as i32 / self.size.x);
        let low = self.corner + place.as_vec2() * CELL;
        let gap = |&Seam { edge: [a, b], .. }: &Seam| {
            (a.min(b) - (low + CELL)).max(low - a.max(b)).max(Vec2::ZERO).length()
        };
        self.tiles[usize::from(self.cells[cell])]
            .seams
            .iter()
            .map(gap)
            .fold(f32::INFINITY, f32::min)
    }

    /// Whether it is one storey, and nothing else.
    #[inline(always)]
    pub fn is_flat(&self) -> bool {
        self.tiles.len() == 1
    }

    #[inline(always)]
    pub fn tile_at(&self, p: Vec2) -> TileId {
        if self.is_flat() { 0 } else { self.look_up(p) }
    }

    #[inline]
    fn look_up(&self, p: Vec2) -> TileId {
        self.cells[self.cell_at(p)].into()
    }

    #[inline(always)]
    fn cell_at(&self, p: Vec2) -> usize {
        // A point between two cells may go to either.
        let place = (p - self.corner) * (1.0 / CELL) - 0.5;
        let within = |at: f32, cells: i32| rounded(lesser(positive(at), (cells - 1) as f32));
        (within(place.y, self.size.y) * self.size.x + within(place.x, self.size.x)) as usize
    }

    /// False if no seam is within so many metres of `p`. It is quick, and may be true of more.
    #[inline(always)]
    pub fn is_near_seam(&self, p: Vec2, reach: f32) -> bool {
        !self.is_flat() && self.seam_gaps[self.cell_at(p)] <= reach
    }

    #[inline]
    pub fn surface_at(&self, p: Vec2) -> Surface {
        self.tiles[self.tile_at(p)].surface
    }

    /// The flight that a tile is, with its number.
    #[inline]
    pub fn flight_of(&self, tile: TileId) -> Option<(usize, &Flight)> {
        let Surface::Flight(number) = self.tiles[tile].surface else { return None };
        Some((number, &self.building.flights[number]))
    }

    /// Whether `p` is on a flight or a half landing.
    #[inline]
    pub fn is_on_stair(&self, p: Vec2) -> bool {
        self.tile_at(p) >= self.building.storeys.len()
    }

    /// From plan coordinates to those of the tile at `p`.
    #[inline(always)]
    pub fn shift_at(&self, p: Vec2) -> Vec2 {
        if self.is_flat() { Vec2::ZERO } else { self.tiles[self.look_up(p)].shift }
    }

    /// A point of the sheet in plan coordinates.
    #[inline(always)]
    pub fn plan(&self, p: Vec2) -> Vec2 {
        if self.is_flat() { p } else { p - self.tiles[self.look_up(p)].shift }
    }

    /// The point of the sheet for a point in plan on a storey, or on a stair that is cut out of it.
    /// A point far off the storey is brought nearer, so that it stays in its tile.
    pub fn place(&self, storey: usize, p: Vec2) -> Vec2 {
        if self.is_flat() {
            return p;
        }
        let Tile { shift, bounds: [min, max], .. } =
            self.tiles[self.building.rank(self.building.surface_at(storey, p))];
        p.clamp(min - MARGIN / 2.0, max + MARGIN / 2.0) + shift
    }

    /// The point of the sheet for a point in plan that someone at `from` has moved to: over the seams
    /// on the way, or else on its storey.
    pub fn reach(&self, from: Vec2, p: Vec2) -> Vec2 {
        let is_on_stair = |&end: &Vec2| self.is_on_stair(from) || self.is_on_stair(end);
        let is_on_tile = |&end: &Vec2| {
            let [min, max] = self.tiles[self.tile_at(end)].bounds;
            self.plan(end).distance(p) < ROUNDING && p.distance(p.clamp(min, max)) < 1.0
        };
        let walked = self.follow(from, p - self.plan(from), |_, _| true);
        let is_across = |end: &Vec2| is_on_stair(end) || self.tile_at(*end) != self.tile_at(from);
        walked
            .filter(is_across)
            .filter(is_on_tile)
            .unwrap_or_else(|| self.place(self.storey_at(from), p))
    }

    /// The rectangle in plan beyond which an area of a storey is cut off.
    pub fn surroundings(&self, storey: usize) -> [Vec2; 2] {
        /// Metres round a floor of one storey, beyond which an area would only cost precision.
        const FAR_OFF: f32 = 100.0;
        let ([min, max], margin) =
            (self.tiles[storey].bounds, if self.is_flat() { FAR_OFF } else { MARGIN / 2.0 });
        [min - margin, max + margin]
    }

    /// An area in plan, as it lies on a tile.
    pub fn shifted(&self, tile: TileId, area: &MultiPolygon<f64>) -> MultiPolygon<f64> {
        let shift = self.tiles[tile].shift.as_dvec2();
        area.translate(shift.x, shift.y)
    }

    /// All the floor of a tile, as it lies on the sheet.
    pub fn outline(&self, tile: TileId) -> MultiPolygon<f64> {
        self.shifted(tile, &self.building.outline(self.tiles[tile].surface))
    }

    #[inline]
    pub fn storey_at(&self, p: Vec2) -> usize {
        self.building.storey_at(self.surface_at(p), self.plan(p))
    }

    #[inline]
    pub fn height_at(&self, p: Vec2) -> f32 {
        self.building.height_at(self.surface_at(p), self.plan(p))
    }

    /// Where a point of the sheet is in the building: in plan, and how high.
    #[inline(always)]
    pub fn in_space(&self, p: Vec2) -> Vec3 {
        if self.is_flat() { p.extend(0.0) } else { self.plan(p).extend(self.height_at(p)) }
    }

    /// The way in plan from one point to another.
    #[inline(always)]
    pub fn offset(&self, from: Vec2, to: Vec2) -> Vec2 {
        self.plan(to) - self.plan(from)
    }

    /// Metres through the air, floors and walls or not.
    #[inline]
    pub fn distance(&self, a: Vec2, b: Vec2) -> f32 {
        self.in_space(a).distance(self.in_space(b))
    }

    /// The point that is the same in plan as `p`, as the tile of `other` has it.
    #[inline(always)]
    pub fn beside(&self, p: Vec2, other: Vec2) -> Vec2 {
        if self.is_flat() { p } else { self.plan(p) + self.tiles[self.look_up(other)].shift }
    }

    /// Metres in plan to a box on the sheet; 0 if that spans several tiles.
    #[inline]
    pub fn gap_to_box(&self, p: Vec2, [min, max]: [Vec2; 2]) -> f32 {
        let p = self.beside(p, min);
        if self.tile_at(min) == self.tile_at(max) { p.distance(p.clamp(min, max)) } else { 0.0 }
    }

    /// The tiles that may be seen from `p` within so many metres, its own first, each with the point
    /// that is the same in plan.
    pub fn views(&self, p: Vec2, reach: f32) -> impl Iterator<Item = (TileId, Vec2)> + use<> {
        let (mut views, mut count) = ([(self.tile_at(p), p); MOST_IN_VIEW], 1);
        for next in 0..MOST_IN_VIEW {
            let Some(&(tile, here)) = views[..count].get(next) else { break };
            for seam in self.tiles[tile].seams.iter().filter(|seam| seam.faces(here, reach)) {
                if count < MOST_IN_VIEW && views[..count].iter().all(|view| view.0 != seam.beyond) {
                    views[count] = (seam.beyond, here + seam.leap);
                    count += 1;
                }
            }
        }
        views.into_iter().take(count)
    }

    /// Follows a straight line in plan from a point, over whatever seams it meets, and gives its
    /// end. `passes` is asked of the stretch in each tile, and stops the line by saying no.
    pub fn follow(
        &self,
        start: Vec2,
        offset: Vec2,
        mut passes: impl FnMut(Vec2, Vec2) -> bool,
    ) -> Option<Vec2> {
        let (mut tile, mut from, mut to) = (self.tile_at(start), start, start + offset);
        let mut came_by = None;
        for _ in 0..MOST_IN_VIEW {
            let seams = self.tiles[tile].seams.iter();
            let onward = seams.filter(|seam| Some((seam.flight, seam.end)) != came_by);
            let crossings = onward.filter_map(|seam| Some((seam.crossing(from, to)?, seam)));
            let Some((share, seam)) = crossings.min_by_key(|(share, _)| share.to_bits()) else {
                return passes(from, to).then_some(to);
            };
            let at = from.lerp(to, share);
            passes(from, at).then_some(())?;
            (tile, from, to) = (seam.beyond, at + seam.leap, to + seam.leap);
            came_by = Some((seam.flight, seam.end));
        }
        None
    }

    /// Whether the straight line in plan from `a` ends at `b`, and not above or below it, with each
    /// stretch passed and neither a top step nor a ceiling in between.
    pub fn joins(&self, a: Vec2, b: Vec2, passes: impl Fn(Vec2, Vec2) -> bool) -> bool {
        let (start, end) = (self.in_space(a), self.in_space(b));
        let offset = (end - start).truncate();
        let is_level_with = |p: Vec2| {
            let at = self.in_space(p);
            let share = (at - start).truncate().dot(offset) / offset.length_squared();
            (start.z + share * (end.z - start.z) - at.z).abs() <= EYE_HEIGHT
        };
        self.follow(a, offset, |from, to| (from == a || is_level_with(from)) && passes(from, to))
            .is_some_and(|reached| self.tile_at(reached) == self.tile_at(b))
    }
}
