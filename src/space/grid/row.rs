//! The second pass of building a grid: a strip of the floor, one cell high, sorted from west to east.

use crate::terms::branchless::{lesser, positive, rounded};
use std::ops::Range;

use super::batch::{Batch, Entry, SORT_BATCH, counts_to_cursors};

const BUCKETS_A_PERSON: usize = 2;
/// The most people whom it is quicker to test than to search among.
const FEW: usize = 24;

#[derive(Default)]
pub(super) struct Row {
    pub number: i32,
    pub people: usize,
    pub first_place: usize,
    pub first_bucket: usize,
    west: f32,
    buckets_a_metre: f32,
    last_bucket: f32,
    /// It has crowds so far apart that its buckets are wide and full, so it is fully sorted and searched.
    is_stretched: bool,
}

/// The part of the grid's entries and tables that belongs to some rows.
pub(super) struct Share<'a> {
    pub entries: &'a mut [Entry],
    pub tables: &'a mut [u32],
}

impl Share<'_> {
    /// The shares of the rows from `first` up to `next`, and of the rest.
    fn split(self, first: &Row, next: &Row) -> (Self, Self) {
        let entries = self.entries.split_at_mut(next.first_place - first.first_place);
        let tables = self.tables.split_at_mut(next.first_bucket - first.first_bucket);
        (
            Self { entries: entries.0, tables: tables.0 },
            Self { entries: entries.1, tables: tables.1 },
        )
    }
}

impl Row {
    pub fn new(number: i32) -> Self {
        Self { number, ..Self::default() }
    }

    pub fn table_len(&self) -> usize {
        BUCKETS_A_PERSON * self.people + 2
    }

    /// The entries of the row from `west` to `east`, and perhaps a few more.
    #[inline(always)]
    pub fn span(&self, tables: &[u32], entries: &[Entry], west: f32, east: f32) -> Range<usize> {
        let start_of =
            |bucket: usize| self.first_place + tables[self.first_bucket + bucket] as usize;
        let span = start_of(self.bucket_of(west))..start_of(self.bucket_of(east) + 1);
        if !self.is_stretched || span.len() <= FEW {
            return span;
        }
        let entries = &entries[span.clone()];
        span.start + entries.partition_point(|one| one.position.x < west)
            ..span.start + entries.partition_point(|one| one.position.x <= east)
    }

    #[inline(always)]
    fn bucket_of(&self, x: f32) -> usize {
        let bucket = (x - self.west) * self.buckets_a_metre;
        rounded(lesser(positive(bucket), self.last_bucket)) as u32 as usize
    }

    /// `people` is working memory.
    fn fill(&mut self, share: Share, batches: &[Batch], cell: f32, people: &mut Vec<Entry>) {
        if self.people == 0 {
            return share.tables[..self.table_len()].fill(0);
        }
        people.clear();
        batches.iter().for_each(|batch| people.extend_from_slice(batch.row(self.number)));
        let widen = |(west, east): (f32, f32), x: f32| {
            (if x < west { x } else { west }, if x > east { x } else { east })
        };
        let (west, east) =
            people.iter().map(|one| one.position.x).fold((f32::MAX, f32::MIN), widen);
        let most_buckets = (BUCKETS_A_PERSON * self.people) as f32;
        let width = ((east - west) / most_buckets).max(cell / 4.0);
        (self.west, self.buckets_a_metre) = (west, width.recip());
        self.last_bucket = ((east - west) * self.buckets_a_metre).min(most_buckets);

        let table = &mut share.tables[..self.bucket_of(east) + 2];
        table.fill(0);
        people.iter().for_each(|one| table[self.bucket_of(one.position.x) + 1] += 1);
        self.is_stretched = width > 2.0 * cell && table.iter().any(|&count| count as usize > FEW);
        if self.is_stretched {
            people.sort_by(|a, b| a.position.x.total_cmp(&b.position.x));
        }
        counts_to_cursors(table);
        for &entry in &*people {
            let cursor = &mut table[self.bucket_of(entry.position.x) + 1];
            share.entries[*cursor as usize] = entry;
            *cursor += 1;
        }
    }
}

/// Halves the rows, with their share, until they are not worth two threads.
pub(super) fn fill_rows(rows: &mut [Row], mut share: Share, batches: &[Batch], cell: f32) {
    if rows.len() > 1 && share.entries.len() > SORT_BATCH {
        let (south, north) = rows.split_at_mut(rows.len() / 2);
        let shares = share.split(&south[0], &north[0]);
        rayon::join(
            || fill_rows(south, shares.0, batches, cell),
            || fill_rows(north, shares.1, batches, cell),
        );
        return;
    }
    let mut people = Vec::with_capacity(rows.iter().map(|row| row.people).max().unwrap_or(0));
    for n in 1..rows.len() {
        let own;
        (own, share) = share.split(&rows[n - 1], &rows[n]);
        rows[n - 1].fill(own, batches, cell, &mut people);
    }
    if let Some(last) = rows.last_mut() {
        last.fill(share, batches, cell, &mut people);
    }
}
