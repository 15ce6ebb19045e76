//! A raster over the floor, built once from its segments. Each cell knows the segments near it, how
//! far it is from any, and whether it lies on the floor.

use std::ops::Range;

use glam::{DVec2, UVec2, Vec2};
use prefetch_index::prefetch_index;

use super::segment::{Kind, Segment};
use crate::terms::branchless::{lesser, positive, rounded};

/// Metres. A cell lists every segment that comes this close to any point of it.
pub(crate) const NEAR: f32 = 1.5;
/// Metres. Cells are larger only where the floor needs more than `MOST_CELLS` of them.
const FINEST_CELL: f32 = 0.5;
const MOST_CELLS: f32 = 2e6;
/// Bounds the memory for a plan with a great length of wall.
const MOST_LISTINGS: f32 = 4e6;
/// Metres by which bounds are loosened, to cover the rounding of coordinates.
const SLACK: f32 = 0.005;
/// Cells along the side of a block. The blocks are few enough to stay in the cache.
const BLOCK: u32 = 8;
/// The share of a cell to which its clearance is rounded down.
const CLEARANCE_STEP: f32 = 1.0 / 16.0;
/// Where in a cell its probe lies: near the middle, but on no line that anyone would draw.
const PROBE: DVec2 = DVec2::new(0.500_141_421_356, 0.500_173_205_081);

#[derive(Clone, Copy)]
pub(super) struct Listing {
    pub segment: u32,
    /// A lower bound on the segment's distance from any point of the cell.
    pub gap: f32,
}

/// What is known of a block of cells, in one line of the cache.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Block {
    /// A bit for each cell that lists anything.
    cells: u64,
    /// The least of its cells'.
    clearance: f32,
    /// Of the segments that they list. It is more than fit, if there are too many.
    count: u32,
    numbers: [u32; 3],
}

impl Block {
    const EMPTY: Self = Self { cells: 0, clearance: f32::MAX, count: 0, numbers: [0; 3] };

    /// All that its cells list, if that is little.
    #[inline]
    fn few(&self) -> Option<&[u32]> {
        self.numbers.get(..self.count as usize)
    }

    #[inline(always)]
    fn lists_any(&self, place: UVec2) -> bool {
        self.cells >> within_block(place) & 1 == 1
    }

    fn add(&mut self, place: UVec2, number: u32) {
        self.cells |= 1 << within_block(place);
        if self.few().is_some_and(|numbers| !numbers.contains(&number)) {
            self.numbers.get_mut(self.count as usize).into_iter().for_each(|free| *free = number);
            self.count += 1;
        }
    }
}

/// The numbers of the segments that may be near one point.
#[derive(Clone, Copy)]
pub(crate) struct Vicinity<'a>(pub(super) &'a [u32]);

pub(super) struct Index {
    segments: Vec<Segment>,
    /// By segment: someone may stand within `NEAR` behind it.
    screens: Vec<bool>,
    origin: Vec2,
    cell: f32,
    cells_a_metre: f32,
    size: UVec2,
    /// The place of the last cell.
    last: Vec2,
    /// The cell of rank `r` lists `listed[starts[r]..starts[r + 1]]`, nearest first, at those `gaps`.
    starts: Vec<u32>,
    listed: Vec<u32>,
    gaps: Vec<f32>,
    /// By rank: how far the cell's clearance is above its block's, in `CLEARANCE_STEP`s.
    extra_clearance: Vec<u8>,
    blocks: Vec<Block>,
    blocks_a_row: u32,
    probe_on_floor: Vec<bool>,
}

impl Index {
    pub(super) fn new(segments: Vec<Segment>) -> Self {
        let corners = || segments.iter().flat_map(|segment| [segment.start, segment.end]);
        let low = corners().reduce(Vec2::min).unwrap_or_default();
        let extent = corners().reduce(Vec2::max).unwrap_or_default() - low;
        let length: f32 = segments.iter().map(|segment| segment.start.distance(segment.end)).sum();
        // Each segment is listed in a band that is two `NEAR` and about two cells wide.
        let for_listings =
            (4.0 * NEAR * length / MOST_LISTINGS).sqrt().max(4.0 * length / MOST_LISTINGS);
        let cell =
            FINEST_CELL.max((extent.element_product() / MOST_CELLS).sqrt()).max(for_listings);

        // The outermost cells list nothing, so they can stand for everything beyond them.
        let border = NEAR + 2.0 * cell;
        let size = ((extent + 2.0 * border) / cell).ceil().as_uvec2();
        let cells = size.element_product() as usize;
        let mut index = Self {
            screens: Vec::new(),
            segments,
            origin: low - border,
            cell,
            cells_a_metre: cell.recip(),
            size,
            last: (size - 1).as_vec2(),
            starts: vec![0; ((size + (BLOCK - 1)) / BLOCK * BLOCK).element_product() as usize + 1],
            listed: Vec::new(),
            gaps: Vec::new(),
            extra_clearance: Vec::new(),
            blocks: Vec::new(),
            blocks_a_row: size.x.div_ceil(BLOCK),
            probe_on_floor: vec![false; cells],
        };
        let mut clearance = index.list_segments();
        index.find_screens();
        index.spread_clearance(&mut clearance);
        index.gather_blocks(&clearance);
        index.mark_floor();
        index
    }

    /// A lower bound on the distance from any point of a cell to any segment.
    #[inline]
    pub(super) fn clearance(&self, cell: UVec2) -> f32 {
        let extra = f32::from(self.extra_clearance[self.rank(cell)]) * (CLEARANCE_STEP * self.cell);
        self.blocks[self.block(cell)].clearance + extra
    }

    /// A lower bound on the distance from `p` to any segment. It is a rough one, and quicker to
    /// read, where that is `enough`.
    #[inline(always)]
    pub(super) fn clearance_at(&self, p: Vec2, enough: f32) -> f32 {
        let rough = self.rough_clearance_at(p);
        if rough >= enough { rough } else { self.clearance(self.cell_at(p)) }
    }

    /// The same from its block alone.
    #[inline(always)]
    pub(super) fn rough_clearance_at(&self, p: Vec2) -> f32 {
        let place = self.cell_at(p);
        let block = &self.blocks[self.block(place)];
        if block.clearance >= NEAR || block.lists_any(place) { block.clearance } else { NEAR }
    }

    /// The numbers of all segments within `NEAR` of `p` and some more, if they are few. They are
    /// quicker to read than a cell's.
    #[inline(always)]
    pub(super) fn few_near(&self, p: Vec2) -> Option<&[u32]> {
        self.blocks[self.block(self.cell_at(p))].few()
    }

    /// All that may be within `NEAR` of `p`; or if nothing is, its block's clearance. Only among many
    /// segments is more than the block read.
    #[inline(always)]
    pub(super) fn vicinity(&self, p: Vec2) -> Result<Vicinity<'_>, f32> {
        let place = self.cell_at(p);
        let block = &self.blocks[self.block(place)];
        match block.few() {
            _ if !block.lists_any(place) => Err(block.clearance),
            Some(few) => Ok(Vicinity(few)),
            None => {
                let span = self.span(self.rank(place));
                prefetch_index(&self.listed, span.start);
                Ok(Vicinity(&self.listed[span]))
            }
        }
    }

    #[inline]
    pub(super) fn segment(&self, number: u32) -> &Segment {
        &self.segments[number as usize]
    }

    /// Whether someone may stand within `NEAR` behind a segment.
    #[inline]
    pub(super) fn is_screen(&self, number: u32) -> bool {
        self.screens[number as usize]
    }

    #[inline]
    pub(super) fn listings(&self, cell: UVec2) -> impl Iterator<Item = Listing> + Clone {
        self.listings_of(self.rank(cell))
    }

    #[inline(always)]
    fn listings_of(&self, rank: usize) -> impl Iterator<Item = Listing> + Clone {
        let (span, listing) = (self.span(rank), |(&segment, &gap)| Listing { segment, gap });
        self.listed[span.clone()].iter().zip(&self.gaps[span]).map(listing)
    }

    #[inline(always)]
    fn span(&self, rank: usize) -> Range<usize> {
        self.starts[rank] as usize..self.starts[rank + 1] as usize
    }

    /// Every segment within `reach` (up to `NEAR`) of the cell, and perhaps a few more.
    #[inline]
    pub(super) fn near(&self, cell: UVec2, reach: f32) -> impl Iterator<Item = &Segment> {
        let near = self.listings(cell).take_while(move |listing| listing.gap <= reach);
        near.map(|listing| self.segment(listing.segment))
    }

    pub(super) fn all(&self) -> &[Segment] {
        &self.segments
    }

    /// Every segment within `reach` of `p`, and perhaps more, each once.
    pub(super) fn around(&self, p: Vec2, reach: f32) -> impl Iterator<Item = &Segment> {
        let (low, high) = (self.cell_at(p - reach), self.cell_at(p + reach));
        let cells = (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| UVec2::new(x, y)));
        let within =
            cells.flat_map(|cell| self.listings(cell)).filter(|listing| listing.gap == 0.0);
        let mut found = Vec::from_iter(within.map(|listing| listing.segment));
        found.sort_unstable();
        found.dedup();
        found.into_iter().map(|number| self.segment(number))
    }

    /// Whether `p` is on the floor, doors aside: each wall between it and the probe flips the answer.
    pub(super) fn on_floor(&self, p: Vec2) -> bool {
        let place = self.cell_at(p);
        if self.blocks[self.block(place)].clearance > 0.0 {
            // The whole block is on one side of every wall, and its first cell is likelier to be in the cache.
            return self.probe_on_floor[self.number(place / BLOCK * BLOCK)];
        }
        let (cell, probe) = (self.number(place), self.probe(place));
        let walls = self
            .near(place, 0.0)
            .filter(|segment| segment.is_outline() && segment.separates(probe, p.as_dvec2()));
        self.probe_on_floor[cell] != (walls.count() % 2 == 1)
    }

    #[inline(always)]
    pub(super) fn cell_at(&self, p: Vec2) -> UVec2 {
        // A NaN becomes 0, and a point between two cells may go to either.
        let place = (p - self.origin) * self.cells_a_metre - 0.5;
        let within = |at: f32, last: f32| rounded(lesser(positive(at), last)) as u32;
        UVec2::new(within(place.x, self.last.x), within(place.y, self.last.y))
    }

    #[inline]
    fn block(&self, place: UVec2) -> usize {
        (place.y / BLOCK * self.blocks_a_row + place.x / BLOCK) as usize
    }

    /// Counts block by block, so that the listings of neighbouring cells lie together.
    #[inline(always)]
    fn rank(&self, place: UVec2) -> usize {
        self.block(place) * (BLOCK * BLOCK) as usize + within_block(place) as usize
    }

    #[inline]
    fn number(&self, place: UVec2) -> usize {
        (place.y * self.size.x + place.x) as usize
    }

    fn probe(&self, place: UVec2) -> DVec2 {
        self.origin.as_dvec2() + (place.as_dvec2() + PROBE) * f64::from(self.cell)
    }

    /// Fills the cells' lists. Gives, row by row, the clearance of those that list something.
    fn list_segments(&mut self) -> Vec<f32> {
        let half_diagonal = self.cell * std::f32::consts::FRAC_1_SQRT_2 + SLACK;
        let reach = NEAR + half_diagonal;
        let (mut listings, mut clearance) =
            (Vec::new(), vec![f32::MAX; self.size.element_product() as usize]);
        for (number, segment) in self.segments.iter().enumerate() {
            let (start, along) = (segment.start, segment.end - segment.start);
            let (low, high) = (start.min(segment.end), start.max(segment.end));
            for y in self.cell_at(low - reach).y..=self.cell_at(high + reach).y {
                // Only the part of the segment that is level with this row can be near it.
                let level = self.probe(UVec2::new(0, y)).y as f32;
                let x_at = |y: f32| start.x + along.x * ((y - start.y) / along.y).clamp(0.0, 1.0);
                let (a, b) = if along.y == 0.0 {
                    (low.x, high.x)
                } else {
                    (x_at(level - reach), x_at(level + reach))
                };
                let column = |x: f32| self.cell_at(Vec2::new(x, level)).x;
                for x in column(a.min(b) - reach)..=column(a.max(b) + reach) {
                    let place = UVec2::new(x, y);
                    let gap =
                        segment.offset_of(self.probe(place).as_vec2()).length() - half_diagonal;
                    if gap <= NEAR {
                        let cell = self.number(place);
                        clearance[cell] = clearance[cell].min(gap.max(0.0));
                        listings.push((
                            self.rank(place) as u32,
                            Listing { segment: number as u32, gap: gap.max(0.0) },
                        ));
                    }
                }
            }
        }
        listings.sort_unstable_by_key(|&(cell, listing)| {
            (cell, listing.gap.to_bits(), listing.segment)
        });
        listings.iter().for_each(|&(rank, _)| self.starts[rank as usize + 1] += 1);
        for cell in 1..self.starts.len() {
            self.starts[cell] += self.starts[cell - 1];
        }
        (self.listed, self.gaps) = listings.iter().map(|(_, one)| (one.segment, one.gap)).unzip();
        clearance
    }

    /// Floor behind a segment has an edge there too, unless it lies beyond a seam.
    fn find_screens(&mut self) {
        let mut screens = vec![false; self.segments.len()];
        for listed in (1..self.starts.len()).map(|next| self.listings_of(next - 1)) {
            for number in
                listed.clone().take_while(|one| one.gap == 0.0).map(|one| one.segment as usize)
            {
                let is_behind = |other: Listing| {
                    let Segment { start, end, kind } = self.segments[other.segment as usize];
                    kind == Kind::Seam
                        || [start, end].iter().any(|&p| self.segments[number].has_behind(p))
                };
                screens[number] = screens[number] || listed.clone().any(is_behind);
            }
        }
        self.screens = screens;
    }

    /// Gives the other cells a clearance, from the number of king's moves to a cell that lists something.
    fn spread_clearance(&self, clearance: &mut [f32]) {
        let width = self.size.x as usize;
        let mut moves: Vec<u16> =
            clearance.iter().map(|&gap| if gap <= NEAR { 0 } else { u16::MAX }).collect();
        // One sweep from each end. A king who steps off one side onto the other only lowers the bound.
        for _ in 0..2 {
            for cell in 1..moves.len() {
                let below =
                    |back: usize| cell.checked_sub(back).map_or(u16::MAX, |cell| moves[cell]);
                let nearest =
                    below(width + 1).min(below(width)).min(below(width - 1)).min(moves[cell - 1]);
                moves[cell] = moves[cell].min(nearest.saturating_add(1));
            }
            moves.reverse();
        }
        for (clearance, moves) in clearance.iter_mut().zip(moves).filter(|(_, moves)| *moves > 0) {
            *clearance = NEAR + f32::from(moves - 1) * self.cell;
        }
    }

    fn gather_blocks(&mut self, clearance: &[f32]) {
        let places = (0..self.size.y).flat_map(|y| (0..self.size.x).map(move |x| UVec2::new(x, y)));
        let mut blocks = vec![Block::EMPTY; self.block(self.size - 1) + 1];
        for (place, &metres) in places.clone().zip(clearance) {
            let block = &mut blocks[self.block(place)];
            block.clearance = lesser(metres, block.clearance);
            if metres <= NEAR {
                self.listings(place).for_each(|listing| block.add(place, listing.segment));
            }
        }
        let (mut extra, steps_a_metre) =
            (vec![0; self.starts.len() - 1], self.cells_a_metre / CLEARANCE_STEP);
        for (place, &metres) in places.zip(clearance) {
            extra[self.rank(place)] =
                ((metres - blocks[self.block(place)].clearance) * steps_a_metre) as u8;
        }
        (self.blocks, self.extra_clearance) = (blocks, extra);
    }

    /// A probe is on the floor if an odd number of walls lie to its west.
    fn mark_floor(&mut self) {
        let first_probe = self.probe(UVec2::ZERO).x;
        for segment in self.segments.iter().filter(|segment| segment.is_outline()) {
            let (a, b) = (self.cell_at(segment.start).y, self.cell_at(segment.end).y);
            for y in a.min(b)..=a.max(b) {
                if let Some(x) = segment.x_at(self.probe(UVec2::new(0, y)).y) {
                    let next_probe = ((x - first_probe) / f64::from(self.cell)).ceil() as u32;
                    let cell = self.number(UVec2::new(next_probe, y));
                    self.probe_on_floor[cell] ^= true;
                }
            }
        }
        for cell in 1..self.probe_on_floor.len() {
            self.probe_on_floor[cell] ^= self.probe_on_floor[cell - 1];
        }
    }
}

/// A cell's number among those of its block.
#[inline(always)]
fn within_block(place: UVec2) -> u32 {
    place.y % BLOCK * BLOCK + place.x % BLOCK
}
