//! Finds who is near a point. Reads positions, and keeps them sorted by row and then along the row.
//!
//! Each row has buckets only between its own first and last person, and never many more buckets
//! than people, so the cost follows the size of the crowd and not of the floor.

mod batch;
mod block;
mod row;
#[cfg(test)]
mod tests;

use glam::Vec2;
use rayon::prelude::*;

use crate::floor::sheet::Sheet;
use crate::people::columns::{InBatches, Slot};
pub(crate) use batch::Entry;
use batch::{Batch, SORT_BATCH, row_of};
pub(crate) use block::Block;
use row::{Row, Share, fill_rows};

/// Every row looks into every batch, so their number is bounded.
const MOST_BATCHES: usize = 128;
/// Metres. Finer rows would cost more than they save.
const SMALLEST_CELL: f32 = 0.25;
/// The entries that are copied at once.
const AT_ONCE: usize = 16;

/// People in an order that depends on nothing but positions and slots.
#[derive(Default)]
pub(crate) struct Grid {
    rows_a_metre: f32,
    first_row: i32,
    rows: Vec<Row>,
    /// They run on a little, so that a copy can overhang their end.
    entries: Vec<Entry>,
    /// Each row's table of where its buckets start, counted from the row's first entry.
    tables: Vec<u32>,
    batches: Vec<Batch>,
}

/// Working memory for what a search finds.
#[derive(Default)]
pub(crate) struct Hits(Vec<(Slot, f32)>);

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

        let size = (positions.len() + copies.len()).div_ceil(MOST_BATCHES).max(SORT_BATCH);
        let own = positions.len().div_ceil(size);
        self.batches.resize_with(own + copies.len().div_ceil(size), Batch::default);
        self.batches.par_iter_mut().enumerate().in_batches(1).for_each(|(index, batch)| {
            if let Some(run) = index.checked_sub(own).and_then(|n| copies.chunks(size).nth(n)) {
                return batch.sort(run.iter().map(|&copy| (copy, true)), rows_a_metre);
            }
            let slots = index * size..positions.len().min((index + 1) * size);
            let entries = (slots.start as Slot..slots.end as Slot).zip(&positions[slots.clone()]);
            let entries = entries.map(|(slot, &position)| Entry { position, slot });
            batch.sort(entries.zip(included[slots].iter().copied()), rows_a_metre)
        });

        self.lay_out_rows();
        let Self { rows, entries, tables, batches, .. } = self;
        fill_rows(rows, Share { entries, tables }, batches, cell);
    }

    /// The slot and squared distance of everyone within `radius` of `p`, in order.
    ///
    /// Who is near cannot be predicted, so this takes no branch on it.
    #[inline]
    pub(crate) fn within<'a>(&self, p: Vec2, radius: f32, hits: &'a mut Hits) -> &'a [(Slot, f32)] {
        let (Hits(found), mut count) = (hits, 0);
        for span in self.spans(p, radius) {
            found.resize(count + span.len(), (0, 0.0));
            for &Entry { position, slot } in span {
                let squared = position.distance_squared(p);
                found[count] = (slot, squared);
                count += usize::from(squared <= radius * radius);
            }
        }
        found.truncate(count);
        found
    }

    /// The same in plan, on the tiles that can be seen from there.
    #[inline]
    pub(crate) fn around<'a>(
        &self,
        sheet: &Sheet,
        p: Vec2,
        radius: f32,
        hits: &'a mut Hits,
    ) -> &'a mut Vec<(Slot, f32)> {
        self.within(p, radius, hits);
        if sheet.is_near_seam(p, radius) {
            for (tile, p) in sheet.views(p, radius).skip(1) {
                for &Entry { position, slot } in self.spans(p, radius).flatten() {
                    let squared = position.distance_squared(p);
                    if squared <= radius * radius && sheet.tile_at(position) == tile {
                        hits.0.push((slot, squared));
                    }
                }
            }
        }
        &mut hits.0
    }

    /// Everyone in the square round a circle, and a few more.
    #[inline(always)]
    fn spans(&self, p: Vec2, radius: f32) -> impl Iterator<Item = &[Entry]> {
        let rows = self.rows_across(p.y - radius, p.y + radius).iter();
        rows.map(move |row| {
            &self.entries[row.span(&self.tables, &self.entries, p.x - radius, p.x + radius)]
        })
    }

    #[inline(always)]
    fn rows_across(&self, south: f32, north: f32) -> &[Row] {
        let index = |row: i64| (row - i64::from(self.first_row)).clamp(0, self.rows.len() as i64);
        let [first, last] = [south, north].map(|y| i64::from(row_of(y, self.rows_a_metre)));
        self.rows.get(index(first) as usize..index(last + 1) as usize).unwrap_or_default()
    }

    /// Gives each row its share of the entries and the tables.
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
        self.entries.resize(places + AT_ONCE, Entry::default());
        self.tables.resize(buckets, 0);
    }
}
