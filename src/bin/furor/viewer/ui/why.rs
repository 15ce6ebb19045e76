//! Why the selected person feels so: told in the panel, and drawn on the floor as chains from each
//! cause.

use std::sync::Arc;

use egui::{Align2, Painter, RichText, Ui, vec2};
use furor::{Arrangement, PersonId};

use super::state::why::{Question, Why};
use super::{Studio, marks, theme, wiring};
use crate::viewer::camera::View;
use crate::viewer::session::report::{Pane, Report};

/// The most chains on the floor; the panel has them all.
const MOST_CHAINS: usize = 4;

impl Why {
    pub fn draw(&self, painter: &Painter, view: View, pane: &Pane, arrangement: &Arrangement) {
        let Some((_, Ok(explanation))) = self.about(pane) else { return };
        let now = pane.frame.places().find(|(id, _)| *id == explanation.person);
        let mut tagged = Vec::new();
        for reason in explanation.reasons.iter().take(MOST_CHAINS) {
            let tone = theme::emotion(reason.emotion);
            let named = |storey: &furor::Storey| Some(&storey.name) == reason.cause_storey.as_ref();
            let storey = arrangement.layout.storeys.iter().position(named).unwrap_or(0);
            let cause = reason.cause_position.map(|position| (storey, position));
            let stops = cause
                .into_iter()
                .chain(reason.chain.iter().map(|link| (link.storey, link.position)));
            let stops = stops.filter_map(|(storey, position)| arrangement.place(storey, position));
            let stops: Vec<_> = stops.map(|stop| view.screen(stop.into())).collect();
            // A dark casing keeps the chain apart from a crowd of its own colour.
            painter.line(stops.clone(), (5.0, theme::BACKGROUND.gamma_multiply(0.8)));
            for ends in stops.windows(2).filter(|ends| ends[0].distance(ends[1]) > 12.0) {
                wiring::pointer(painter, ends[0], ends[1], 4.0, theme::TEXT);
            }
            if let (Some(&last), Some((_, place))) = (stops.last(), now) {
                painter.extend(egui::Shape::dashed_line(
                    &[last, view.screen(place)],
                    (1.0, theme::TEXT),
                    4.0,
                    4.0,
                ));
            }
            for &stop in &stops {
                painter.circle(stop, 3.5, tone, (1.5, theme::BACKGROUND));
            }
            if let Some(&first) = stops.first().filter(|&first| {
                tagged.iter().all(|other: &egui::Pos2| other.distance(*first) > 40.0)
            }) {
                tagged.push(first);

                marks::tag(
                    painter,
                    first + vec2(0.0, 9.0),
                    Align2::CENTER_TOP,
                    &reason.cause,
                    tone,
                );
            }
        }
    }
}

impl Studio {
    /// A paused run is explained unasked; a moving one would never be caught up with.
    pub(super) fn why(&mut self, ui: &mut Ui, report: &Report, pane: &Pane, person: PersonId) {
        theme::heading(ui, "Why it feels so");
        self.why.collect();
        let time = pane.frame.time;
        let is_current = self.why.about(pane).is_some_and(|(question, _)| question.time == time);
        let is_still =
            !report.is_playing && !report.is_seeking && !ui.input(|i| i.pointer.any_down());
        let can_ask = !is_current && !self.why.is_working();
        let name = if self.why.is_working() {
            "Replaying the run to trace it…"
        } else {
            "Trace this moment"
        };
        let asks =
            ui.add_enabled_ui(can_ask, |ui| theme::fixed(ui, name, ui.available_width(), false));
        if can_ask && (asks.inner.clicked() || is_still) {
            let question = Question { script: Arc::clone(&pane.script), person, time };
            self.why.ask(question, self.work.document.path().to_owned());
        }
        match self.why.about(pane) {
            Some((_, Ok(explanation))) => {
                // The steps of a chain are indented beneath its cause.
                for line in explanation.to_string().lines().filter(|line| !line.is_empty()) {
                    let tone = if line.starts_with(' ') { theme::MUTED } else { theme::TEXT };
                    ui.label(RichText::new(line.trim()).size(12.5).color(tone));
                }
            }
            Some((_, Err(error))) => drop(ui.colored_label(theme::WARNING, error.to_string())),
            None => {}
        }
    }
}
