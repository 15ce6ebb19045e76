//! Table 2 of Broekens, Netten and DeGroot, "Consistent Dynamic-Group Emotions for Virtual
//! Agents": its cells, and its scores computed from them.

use serde::Serialize;

use crate::Architecture;

const IDS: [&str; 8] = ["1", "2", "3a", "3b", "4a", "4b", "5a", "5b"];

/// A row of the table, in the paper's order.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Criterion {
    SharesAppraisal,
    SharesState,
    AllContribute,
    Discrepancy,
    Changes,
    NeedsLeader,
    Merges,
    Clusters,
    Splits,
    Restarts,
    Integrates,
}

/// Each row's name, and its cells as printed.
const PRINTED: [(&str, [u8; 8]); 11] = [
    ("p1 appraisal is shared", [0, 0, 1, 0, 1, 0, 0, 0]),
    ("p2 the state is shared", [0, 0, 1, 1, 0, 0, 0, 0]),
    ("q1 all members contribute", [0, 1, 0, 0, 0, 0, 1, 1]),
    ("q2 feeling can part from behaviour", [0, 1, 1, 1, 0, 0, 0, 0]),
    ("e1 changes to the agent", [1, 3, 4, 3, 2, 1, 1, 1]),
    ("e2 needs a leader", [0, 0, 1, 1, 1, 0, 0, 0]),
    ("e3 needs merging", [1, 1, 1, 1, 0, 0, 0, 0]),
    ("e4 needs clustering", [1, 1, 1, 1, 1, 1, 1, 0]),
    ("e5 needs splitting", [1, 1, 1, 1, 0, 0, 0, 0]),
    ("e6 needs appraisal restarted", [0, 0, 1, 0, 1, 0, 0, 0]),
    ("e7 joins feeling and control freely", [1, 0, 0, 0, 0, 0, 1, 1]),
];

/// The cells that the paper's own prose contradicts.
const CONTRADICTED: [(Criterion, &str); 4] = [
    (Criterion::AllContribute, "1"),
    (Criterion::SharesState, "2"),
    (Criterion::NeedsLeader, "4b"),
    (Criterion::Clusters, "5a"),
];

/// One architecture's cells.
#[derive(Clone, Copy)]
pub(super) struct Column {
    index: usize,
    follows_prose: bool,
}

/// From 0 to 1. Higher is better, so a high `effort` score is little effort.
#[derive(Clone, Copy, Serialize)]
pub(super) struct Scores {
    pub performance: f64,
    pub quality: f64,
    pub effort: f64,
    /// The mean of the three.
    pub total: f64,
}

impl Column {
    /// The column of the paper's architecture that is wired as this one is, whatever it is
    /// called. It follows the prose.
    pub fn of(architecture: &Architecture) -> Option<Self> {
        let wiring = architecture.wiring;
        let twin = Architecture::built_in().into_iter().find(|one| one.wiring == wiring)?;
        IDS.iter().position(|&id| id == twin.id()).map(|index| Self { index, follows_prose: true })
    }

    pub fn as_printed(self) -> Self {
        Self { follows_prose: false, ..self }
    }

    pub fn row_names() -> [&'static str; 11] {
        PRINTED.map(|(name, _)| name)
    }

    pub fn cells(self) -> [u8; 11] {
        let mut cells = PRINTED.map(|(_, row)| row[self.index]);
        for (criterion, id) in CONTRADICTED {
            cells[criterion as usize] ^= u8::from(self.follows_prose && id == IDS[self.index]);
        }
        cells
    }

    pub fn says(self, criterion: Criterion) -> bool {
        self.cells()[criterion as usize] > 0
    }

    /// By the paper's formulas.
    pub fn scores(self) -> Scores {
        use Criterion::*;
        let cell = |criterion: Criterion| f64::from(self.cells()[criterion as usize]);
        let performance = (2.0 * cell(SharesAppraisal) + cell(SharesState)) / 3.0;
        let quality = (cell(AllContribute) + 1.0 - cell(Discrepancy)) / 2.0;
        let needs: f64 = [NeedsLeader, Merges, Clusters, Splits, Restarts].map(cell).iter().sum();
        let effort = (cell(Integrates) + (4.0 - cell(Changes)) / 4.0 + 5.0 - needs) / 7.0;
        Scores { performance, quality, effort, total: (performance + quality + effort) / 3.0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(follows_prose: bool, score: fn(Scores) -> f64) -> String {
        let show = |index| format!("{:.2}", score(Column { index, follows_prose }.scores()));
        (0..IDS.len()).map(show).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn the_printed_cells_give_the_printed_scores_but_for_the_effort_of_5a() {
        assert_eq!(row(false, |one| one.performance), "0.00 0.00 1.00 0.33 0.67 0.00 0.00 0.00");
        assert_eq!(row(false, |one| one.quality), "0.50 0.50 0.00 0.00 0.50 0.50 1.00 1.00");
        assert_eq!(row(false, |one| one.effort), "0.54 0.32 0.00 0.18 0.36 0.68 0.82 0.96");
    }

    #[test]
    fn the_prose_moves_four_scores() {
        assert_eq!(row(true, |one| one.performance), "0.00 0.33 1.00 0.33 0.67 0.00 0.00 0.00");
        assert_eq!(row(true, |one| one.quality), "1.00 0.50 0.00 0.00 0.50 0.50 1.00 1.00");
        assert_eq!(row(true, |one| one.effort), "0.54 0.32 0.00 0.18 0.36 0.54 0.96 0.96");
    }
}
