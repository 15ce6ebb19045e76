//! The paper's claims, each put to this scene's measurements.

use serde::Serialize;

use super::analysis::Analysis;
use super::cost::Savings;
use super::paper::{Column, Criterion};
use crate::output::experiment::quantity::{
    CARRY_OVER, CONSISTENCY, JUMP_RATE, MISS_RATE, Quantity,
};
use crate::output::words::{list, percent};

/// How far above the control's a rate, or a carry-over, must be to count as a problem (our choices).
const TROUBLING_RATE: f64 = 0.02;
const TROUBLING_CARRY_OVER: f64 = 0.1;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Verdict {
    Holds,
    Contradicted,
    /// The runs neither bear it out nor contradict it.
    Undecided,
}

#[derive(Serialize)]
pub(super) struct Claim {
    pub claim: String,
    pub verdict: Verdict,
    pub evidence: String,
}

struct ClaimTests<'a> {
    analysis: &'a Analysis,
    control: usize,
    /// The candidates that are the paper's.
    columns: Vec<(usize, Column)>,
}

/// None can be tested without the control and two seeds.
pub(super) fn claims(analysis: &Analysis) -> Vec<Claim> {
    let Some(control) = analysis.control.filter(|&control| analysis.rows(control).len() > 1) else {
        return Vec::new();
    };
    let columns = analysis
        .all()
        .filter_map(|n| Some((n, Column::of(analysis.candidates[n].architecture())?)));
    let tests = ClaimTests { analysis, control, columns: columns.collect() };
    let [contribute, led] = tests.split(Criterion::AllContribute);
    let [discrepant, faithful] = tests.split(Criterion::Discrepancy);
    let claims = [
        tests.consistency(),
        tests.work(),
        tests.time(),
        tests.problem(&led, "A leader's appraisal misses events (q1)", MISS_RATE, true),
        tests.problem(
            &contribute,
            "No event is missed where all contribute (q1)",
            MISS_RATE,
            false,
        ),
        tests.problem(&discrepant, "A shared state jolts those who join (q2)", JUMP_RATE, true),
        tests.problem(
            &discrepant,
            "A shared state stays with those who leave (q2)",
            CARRY_OVER,
            true,
        ),
        tests.problem(
            &faithful,
            "With own states, a passer-by leaves feeling as it would alone (q2)",
            CARRY_OVER,
            false,
        ),
    ];
    claims.into_iter().flatten().collect()
}

/// The verdict on a claim about several candidates, of whom some bear it out and some contradict it.
fn verdict(of: &[usize], bearing_out: &[usize], against: &[usize]) -> Verdict {
    match (against.is_empty(), bearing_out.len() == of.len()) {
        (false, _) => Verdict::Contradicted,
        (true, true) => Verdict::Holds,
        (true, false) => Verdict::Undecided,
    }
}

/// The sentences whose lists are not empty.
fn sentences(parts: &[(&str, String)]) -> String {
    let parts = parts.iter().filter(|(_, names)| !names.is_empty());
    parts.map(|(lead, names)| format!("{lead}: {names}.")).collect::<Vec<_>>().join(" ")
}

impl ClaimTests<'_> {
    /// Those whose cell says so, and the others.
    fn split(&self, criterion: Criterion) -> [Vec<usize>; 2] {
        [true, false].map(|says| self.those(&|column| column.says(criterion) == says))
    }

    fn those(&self, test: &dyn Fn(Column) -> bool) -> Vec<usize> {
        self.columns.iter().filter(|(_, column)| test(*column)).map(|&(n, _)| n).collect()
    }

    /// Of some candidates: those clearly over `margin` above the control, those surely not that far
    /// above it, and those of whom the seeds cannot tell.
    fn sort(&self, of: &[usize], quantity: Quantity, margin: f64) -> [Vec<usize>; 3] {
        let above = self.analysis.above(self.control, quantity, margin);
        let (contrasts, mut sorted) =
            (self.analysis.contrasts(quantity), <[Vec<usize>; 3]>::default());
        for &n in of {
            let is_below =
                contrasts[n].and_then(|one| one.estimate.high).is_some_and(|high| high < margin);
            sorted[if above.contains(&n) { 0 } else { 2 - usize::from(is_below) }].push(n);
        }
        sorted
    }

    fn consistency(&self) -> Option<Claim> {
        /// The share of the control's inconsistency that an architecture must remove (our choice).
        const WORTHWHILE: f64 = 0.1;
        let (of, control) = (self.those(&|_| true), self.analysis.mean(self.control, CONSISTENCY)?);
        let [above, not, unsure] = self.sort(&of, CONSISTENCY, WORTHWHILE * (1.0 - control));
        let names = |candidates: &[usize]| self.analysis.names_with(candidates, CONSISTENCY);
        let evidence = sentences(&[
            ("The control's consistency", CONSISTENCY.show(control)),
            ("Under a tenth of the way from there to 1", names(&not)),
            ("Clearly higher", names(&above)),
            ("Unsure", names(&unsure)),
        ]);
        let claim = "Every architecture makes groups consistent".into();
        (!of.is_empty()).then(|| Claim { claim, verdict: verdict(&of, &above, &not), evidence })
    }

    /// Those whom the paper credits with performance, and what each saves.
    fn sharers(&self) -> Vec<(usize, Savings)> {
        let sharers = self.those(&|column| column.scores().performance > 0.0);
        sharers.into_iter().filter_map(|n| Some((n, Savings::of(self.analysis, n)?))).collect()
    }

    fn work(&self) -> Option<Claim> {
        let saved: Vec<_> =
            self.sharers().iter().filter_map(|(n, one)| Some((*n, one.work?))).collect();
        let holds = saved.iter().all(|(_, work)| work.low.is_some_and(|low| low > TROUBLING_RATE));
        let shares = saved
            .iter()
            .map(|(n, work)| format!("{} ({})", self.analysis.id(*n), percent(work.mean)));
        (!saved.is_empty()).then(|| Claim {
            claim: "Sharing appraisal or state saves work (p1, p2)".into(),
            verdict: if holds { Verdict::Holds } else { Verdict::Undecided },
            evidence: sentences(&[("The control's work that is saved", list(shares))]),
        })
    }

    fn time(&self) -> Option<Claim> {
        let sharers = Some(self.sharers()).filter(|_| self.analysis.can_time())?;
        let mut sorted = <[Vec<usize>; 3]>::default();
        for &(n, _) in &sharers {
            sorted[self.analysis.is_faster(n).map_or(2, |is_faster| usize::from(!is_faster))]
                .push(n);
        }
        let ratio = |n: &usize| {
            let saved = sharers.iter().find(|(other, _)| other == n)?.1.time?.mean;
            Some(format!("{} ({:.2} times as long)", self.analysis.id(*n), 1.0 - saved))
        };
        let [faster, slower, unsure] =
            sorted.each_ref().map(|some| list(some.iter().filter_map(ratio)));
        (!sharers.is_empty()).then(|| Claim {
            claim: "Sharing appraisal or state saves time (P)".into(),
            verdict: verdict(&sorted.concat(), &sorted[0], &sorted[1]),
            evidence: sentences(&[
                ("With clustering counted, the emotion layer is slower than the control's", slower),
                ("Faster than the control's", faster),
                ("Not clearly different", unsure),
            ]),
        })
    }

    /// The claim that some candidates have a problem, or that they are free of it. A scene that does
    /// not bring a problem out is no evidence against it, nor that anyone is free of it.
    fn problem(
        &self,
        of: &[usize],
        claim: &str,
        quantity: Quantity,
        has_it: bool,
    ) -> Option<Claim> {
        let control = self.analysis.mean(self.control, quantity).filter(|_| !of.is_empty())?;
        let margin = if quantity == CARRY_OVER { TROUBLING_CARRY_OVER } else { TROUBLING_RATE };
        let [above, not, unsure] = self.sort(of, quantity, margin);
        let is_tested = !self.analysis.above(self.control, quantity, margin).is_empty();
        let verdict = match (has_it, is_tested) {
            (true, _) => verdict(of, &above, &[]),
            (false, true) => verdict(of, &not, &above),
            (false, false) => Verdict::Undecided,
        };
        let names = |candidates: &[usize]| self.analysis.names_with(candidates, quantity);
        let evidence = sentences(&[
            (&format!("The control's {}", quantity.words()), quantity.show(control)),
            (&format!("Clearly higher, and on average by {margin} or more"), names(&above)),
            (&format!("Clearly within {margin} of it, or lower"), names(&not)),
            ("Unsure", names(&unsure)),
        ]);
        Some(Claim { claim: claim.into(), verdict, evidence })
    }
}
