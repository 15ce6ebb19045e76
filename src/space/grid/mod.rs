//! Finds who is near a point. Reads positions, and keeps them sorted by row and then along the row.
//!
//! Each row has buckets only between its own first and last person, and never many more buckets
//! than people, so the cost follows the size of the crowd and not of the floor.

mod batch;
mod row;
#[cfg(test)]
mod tests;

use glam::{Vec2, Vec4};
use rayon::prelude::*;

use crate::floor::sheet::Sheet;
use crate::people::columns::Slot;
pub(crate) use batch::Entry;
use batch::{Batch, SORT_BATCH, row_of};
use row::{Row, Share, fill_rows};

/// Every row looks into every batch, so their number is bounded.
const MOST_BATCHES: usize = 128;
/// Metres. Finer rows would cost more than they save.
const SMALLEST_CELL: f32 = 0.25;
/// The people who are tested at once.
const AT_ONCE: usize = 8;

/// People in an order that depends on nothing but positions and slots. A number in that order is a place.
#[derive(Default)]
pub(crate) struct Grid {
    rows_a_metre: f32,
    first_row: i32,
    rows: Vec<Row>,
    /// By place. The coordinates run on a little, so that a test can overhang their end.
    xs: Vec<f32>,
    ys: Vec<f32>,
    slots: Vec<Slot>,
    /// Each row's table of where its buckets start, counted from the row's first place.
    tables: Vec<u32>,
    batches: Vec<Batch>,
}

/// What a search has found, and its working memory.
#[derive(Default)]
pub(crate) struct Hits {
    places: Vec<u32>,
    found: Vec<(Slot, f32)>,
}

impl Grid {
    /// Indexes those who are `included`, for searches of about `cell` metres.
    pub(crate) fn rebuild(&mut self, positions: &[Vec2], included: &[bool], cell: f32) {
        self.rebuild_with(positions, included, &[], cell);
    }

    /// The same, with `copies` of some people in other places.
    pub(crate) fn rebuild_with(
        &mut self,
        positions: &[Vec2],
        included: &[bool],
        copies: &[Entry],
        cell: f32,
    ) {
        let cell = cell.max(SMALLEST_CELL);
        let rows_a_metre = cell.recip();
        self.rows_a_metre = rows_a_metre;

        let size = positions.len().div_ceil(MOST_BATCHES).max(SORT_BATCH);
        self.batches.resize_with(positions.len().div_ceil(size) + 1, Batch::default);
        let (last, batches) = self.batches.split_last_mut().expect("one is for the copies");
        last.sort(copies.iter().map(|&copy| (copy, true)), rows_a_metre);
        (batches, positions.par_chunks(size), included.par_chunks(size))
            .into_par_iter()
            .enumerate()
            .for_each(|(index, (batch, positions, included))| {
                let entry = |(n, &position)| Entry { position, slot: (index * size + n) as Slot };
                let entries = positions.iter().enumerate().map(entry);
                batch.sort(entries.zip(included.iter().copied()), rows_a_metre)
            });

        self.lay_out_rows();
        let Self { rows, xs, ys, slots, tables, batches, .. } = self;
        fill_rows(rows, Share { xs, ys, slots, tables }, batches, cell);
    }

    /// The places of everyone within `radius` of `p`, in order.
    ///
    /// Who is near cannot be predicted, so this takes no branch on it: four are tested at once, and a
    /// table tells which of them to keep.
    #[inline(always)]
    pub(crate) fn places_within<'a>(&self, p: Vec2, radius: f32, hits: &'a mut Hits) -> &'a [u32] {
        let (x, y, squared) = (Vec4::splat(p.x), Vec4::splat(p.y), Vec4::splat(radius * radius));
        let (places, ys, mut count) = (&mut hits.places, &self.ys[..self.xs.len()], 0);
        for row in self.rows_across(p.y - radius, p.y + radius) {
            let span = row.span(&self.tables, &self.xs, p.x - radius, p.x + radius);
            if places.len() < count + span.len() + AT_ONCE {
                places.resize(count + span.len() + AT_ONCE, 0);
            }
            let mut first = span.start;
            while first < span.end {
                let [xs, ys] = [&self.xs[first..first + AT_ONCE], &ys[first..first + AT_ONCE]];
                let within_span = (1 << (span.end - first).min(AT_ONCE)) - 1;
                for n in [0, 4] {
                    let (east, north) =
                        (Vec4::from_slice(&xs[n..]) - x, Vec4::from_slice(&ys[n..]) - y);
                    let near = (east * east + north * north).cmple(squared).bitmask();
                    let (kept, number) = KEPT[(near & within_span >> n & 15) as usize];
                    places[count..count + 4].copy_from_slice(&kept.map(|k| (first + n) as u32 + k));
                    count += number;
                }
                first += AT_ONCE;
            }
        }
        &places[..count]
    }

    #[inline(always)]
    pub(crate) fn slot_at(&self, place: u32) -> Slot {
        self.slots[place as usize]
    }

    /// The slot and squared distance of everyone within `radius` of `p` in plan, on the tiles that can
    /// be seen from there.
    #[inline]
    pub(crate) fn around<'a>(
        &self,
        sheet: &Sheet,
        p: Vec2,
        radius: f32,
        hits: &'a mut Hits,
    ) -> &'a mut Vec<(Slot, f32)> {
        let mut found = std::mem::take(&mut hits.found);
        found.clear();
        let hit = |place: u32, p: Vec2| {
            (self.slot_at(place), self.position_at(place).distance_squared(p))
        };
        found.extend(self.places_within(p, radius, hits).iter().map(|&place| hit(place, p)));
        if sheet.is_near_seam(p, radius) {
            for (tile, p) in sheet.views(p, radius).skip(1) {
                let places = self.places_within(p, radius, hits).iter();
                let places =
                    places.filter(|&&place| sheet.tile_at(self.position_at(place)) == tile);
                found.extend(places.map(|&place| hit(place, p)));
            }
        }
        hits.found = found;
        &mut hits.found
    }

    #[inline(always)]
    fn position_at(&self, place: u32) -> Vec2 {
        Vec2::new(self.xs[place as usize], self.ys[place as usize])
    }

    #[inline(always)]
    fn rows_across(&self, south: f32, north: f32) -> &[Row] {
        let index = |row: i64| (row - i64::from(self.first_row)).clamp(0, self.rows.len() as i64);
        let [first, last] = [south, north].map(|y| i64::from(row_of(y, self.rows_a_metre)));
        self.rows.get(index(first) as usize..index(last + 1) as usize).unwrap_or_default()
    }

    /// Gives each row its share of the places and the tables.
    fn lay_out_rows(&mut self) {
        let occupied = || self.batches.iter().map(Batch::rows).filter(|rows| !rows.is_empty());
        self.first_row = occupied().map(|rows| rows.start).min().unwrap_or(0);
        let end = occupied().map(|rows| rows.end).max().unwrap_or(0);
        self.rows.clear();
        self.rows.extend((self.first_row..end).map(Row::new));
        for batch in &self.batches {
            for number in batch.rows() {
                self.rows[(number - self.first_row) as usize].people += batch.row(number).len();
            }
        }
        let (mut places, mut buckets) = (0, 0);
        for row in &mut self.rows {
            (row.first_place, row.first_bucket) = (places, buckets);
            places += row.people;
            buckets += row.table_len();
        }
        self.xs.resize(places + AT_ONCE, 0.0);
        self.ys.resize(places + AT_ONCE, 0.0);
        self.slots.resize(places, 0);
        self.tables.resize(buckets, 0);
    }
}

/// For each set of four bits: which are set, and how many.
static KEPT: [([u32; 4], usize); 16] = {
    let (mut table, mut n) = ([([0; 4], 0); 16], 0);
    while n < 64 {
        let (bits, bit) = (n / 4, n % 4);
        table[bits].0[table[bits].1] = bit as u32;
        table[bits].1 += bits >> bit & 1;
        n += 1;
    }
    table
};
