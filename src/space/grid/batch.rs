//! The first pass of building a grid: a run of people, sorted by row on one thread.

use crate::terms::branchless::{between, rounded};
use std::ops::Range;

use glam::Vec2;

use crate::people::columns::Slot;

/// The fewest people worth sorting on another thread.
pub(super) const SORT_BATCH: usize = 2048;

/// One person in the grid.
#[derive(Clone, Copy, Default)]
pub(crate) struct Entry {
    pub position: Vec2,
    pub slot: Slot,
}

#[derive(Default)]
pub(super) struct Batch {
    first_row: i32,
    starts: Vec<u32>,
    entries: Vec<Entry>,
    row_numbers: Vec<i32>,
}

impl Batch {
    /// Holds those of the `people` who are marked as included.
    pub fn sort(&mut self, people: impl Iterator<Item = (Entry, bool)> + Clone, rows_a_metre: f32) {
        self.starts.clear();
        if !people.clone().any(|(_, is_included)| is_included) {
            return;
        }
        self.row_numbers.clear();
        self.row_numbers
            .extend(people.clone().map(|(one, _)| row_of(one.position.y, rows_a_metre)));
        // The others widen the range at little cost, and need no branch here.
        let (low, high) = (self.row_numbers.iter())
            .fold((i32::MAX, i32::MIN), |(low, high), &row| (low.min(row), high.max(row)));
        self.first_row = low;
        self.starts.resize((high - low) as usize + 2, 0);
        let (people, cursors) = (people.zip(&self.row_numbers), &mut self.starts[1..]);
        for ((_, is_included), row) in people.clone() {
            cursors[(row - low) as usize] += u32::from(is_included);
        }
        self.entries.resize(counts_to_cursors(cursors), Entry::default());
        let entries = &mut self.entries[..];
        for ((entry, is_included), row) in people {
            if is_included {
                let cursor = &mut cursors[(row - low) as usize];
                entries[*cursor as usize] = entry;
                *cursor += 1;
            }
        }
    }

    pub fn rows(&self) -> Range<i32> {
        self.first_row..self.first_row + self.starts.len().saturating_sub(1) as i32
    }

    #[inline]
    pub fn row(&self, number: i32) -> &[Entry] {
        if !self.rows().contains(&number) {
            return &[];
        }
        let index = (number - self.first_row) as usize;
        &self.entries[self.starts[index] as usize..self.starts[index + 1] as usize]
    }
}

/// A point between two rows may go to either.
#[inline(always)]
pub(super) fn row_of(y: f32, rows_a_metre: f32) -> i32 {
    const FURTHEST: f32 = 3e6;
    rounded(between(-FURTHEST, y * rows_a_metre - 0.5, FURTHEST))
}

/// The middle of a counting sort. With bucket `b` counted in `table[b + 1]`, leaves there the place
/// of its first item; once all are placed, `table[b]` is where `b` starts. Returns the total.
pub(super) fn counts_to_cursors(table: &mut [u32]) -> usize {
    table.iter_mut().fold(0, |total, count| total + std::mem::replace(count, total)) as usize
}
