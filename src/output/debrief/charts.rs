//! The debrief's charts, from the time series: people, flows and feelings over time.

use super::finished_run::FinishedRun;
use super::notes::Sample;
use crate::output::charts::{Axis, Chart, Colour, GREY, INK, Line, Svg, colour};
use crate::output::floor_maps::HAZARD;
use crate::output::occasion::{FLICKER, Occasion, STIRRED};
use crate::run::Seeds;
use crate::terms::Emotion;

/// In the order of `Emotion::ALL`.
const FEELINGS: [Colour; 4] = ["#5e3c99", "#d55e00", "#009e73", "#0072b2"];
/// An emotion that stays under the first is not drawn, nor a crowd whose emotions all stay under the second.
const FAINT: f32 = 0.01;
const NOTABLE: f32 = 0.1;

impl FinishedRun<'_> {
    pub(super) fn over_time(&self, title: &str, y: Axis) -> Chart {
        let time = Axis::time().including(&[self.summary.simulated_seconds]);
        let mut chart = Chart::new(title, time, y);
        for (time, label) in self.marked_times() {
            chart.moment(time, &label);
        }
        chart.size(500.0, 310.0);
        chart
    }

    pub(super) fn series(&self, value: impl Fn(&Sample) -> f64) -> Vec<[f64; 2]> {
        self.notes.time_series.samples.iter().map(|sample| [sample.time, value(sample)]).collect()
    }

    /// How many have got there; and how many wait, are afraid or are angry, if any ever do.
    pub(super) fn people_charts(&self) -> Vec<(Svg, String)> {
        type Count = fn(&Sample) -> u64;
        let chart = |title: &str, lines: &[(&str, Colour, Count)]| {
            let mut chart = self.over_time(title, Axis::new("people").including(&[0.0, 5.0]));
            let samples = &self.notes.time_series.samples;
            let mut lines =
                lines.iter().filter(|line| samples.iter().any(|one| line.2(one) > 0)).peekable();
            lines.peek()?;
            for &(name, colour, count) in lines {
                let line = Line::new(name, colour, self.series(|sample| count(sample) as f64));
                chart.line(if name == "waiting" { line.steadied(FLICKER) } else { line });
            }
            Some(chart.svg())
        };
        let there = self.occasion.there();
        let (title, done, others) = match self.occasion {
            Occasion::Evacuation { .. } => ("Evacuation curve", there, format!("not yet {there}")),
            Occasion::Passage => ("People through", there, "on their way".into()),
            Occasion::Gathering => ("People present", "gone", "present".into()),
        };
        let progress: [(&str, Colour, Count); 3] = [
            (done, colour(2), |sample| sample.public.there),
            (&others, colour(0), |sample| sample.public.remaining),
            ("casualties", HAZARD, |sample| sample.public.down),
        ];
        let states: [(&str, Colour, Count); 3] = [
            ("waiting", GREY, |sample| sample.waiting),
            ("afraid", FEELINGS[0], |sample| sample.public.afraid),
            ("angry", FEELINGS[1], |sample| sample.public.angry),
        ];
        let charts = [
            (chart(title, &progress), format!("How many are {done}, and how many are {others}.")),
            (
                chart("Waiting, fear and anger", &states),
                format!(
                    "How many are held up, afraid or angry. A feeling counts from {STIRRED}, on a scale of 0 to 1."
                ),
            ),
        ];
        charts.into_iter().filter_map(|(svg, caption)| Some((svg?, caption))).collect()
    }

    /// One for each of the largest crowds that felt anything to speak of.
    pub(super) fn emotion_charts(&self) -> Vec<(Svg, String)> {
        let series = &self.notes.time_series;
        let chart = |(n, &crowd): (usize, &usize)| {
            let level = |sample: &Sample, emotion: Emotion| {
                sample.feelings[n].map_or(f32::NAN, |felt| felt[emotion])
            };
            let reaches = |emotion: Emotion, least: f32| {
                series.samples.iter().any(|one| level(one, emotion) >= least)
            };
            Emotion::ALL.into_iter().find(|&emotion| reaches(emotion, NOTABLE))?;
            let name = &self.layout.crowds[crowd].name;
            let mut chart = self.over_time(name, Axis::new("mean feeling").including(&[0.0, 1.0]));
            for emotion in Emotion::ALL.into_iter().filter(|&emotion| reaches(emotion, FAINT)) {
                let points = self.series(|sample| level(sample, emotion).into());
                chart.line(Line::new(emotion.name(), FEELINGS[emotion as usize], points));
            }
            Some((chart.size(500.0, 260.0).svg(), format!("The mean feelings of “{name}”.")))
        };
        series.crowds.iter().enumerate().filter_map(chart).collect()
    }
}

/// The share of runs that were over by each time.
pub(super) fn distribution(seeds: &Seeds, occasion: Occasion) -> (Svg, String) {
    let mut times: Vec<f64> = seeds.runs.iter().filter_map(|run| run.clearance_seconds).collect();
    times.sort_by(f64::total_cmp);
    let percent = |runs: usize| 100.0 * runs as f64 / seeds.runs.len() as f64;
    let steps = times.iter().enumerate().flat_map(|(n, &t)| [[t, percent(n)], [t, percent(n + 1)]]);
    let share = Axis::new("runs (%)").including(&[0.0, 100.0]);
    let mut chart = Chart::new("Time over the runs", Axis::clock(occasion.time()), share);
    chart.line(Line::new("", INK, steps.collect())).size(1020.0, 280.0);
    let marks = [
        ("median", seeds.clearance_seconds.median),
        ("95th percentile", seeds.clearance_seconds.p95),
    ];
    for (label, time) in marks {
        time.map(|time| chart.moment(time, label));
    }
    (chart.svg(), format!("The share of runs in which all were {} by each time.", occasion.there()))
}
