//! The briefing before an exercise, and the card with its result after it.

use egui::{Color32, Context, Id, Modal, RichText, ScrollArea, Ui};
use furor::{Objective, Summary};

use super::state::browser::Purpose;
use super::state::dialog::Dialog;
use super::state::mode::{Mode, Phase};
use super::{Studio, objectives, theme};
use crate::terminal::count;
use crate::viewer::export::Product;
use crate::viewer::session::report::Pane;
use crate::viewer::session::worker::Request;

/// Points.
const WIDTH: f32 = 540.0;

impl Studio {
    pub(super) fn result_card(&mut self, context: &Context) {
        let pane = self.pane().filter(|_| self.mode == Mode::Train(Phase::Result)).cloned();
        let Some((pane, result)) =
            pane.as_ref().and_then(|pane| Some((pane, pane.result.as_ref()?)))
        else {
            return;
        };
        let modal = Modal::new(Id::new("result")).frame(theme::card());
        modal.backdrop_color(Color32::from_black_alpha(50)).show(context, |ui| {
            ui.set_max_size(egui::vec2(WIDTH, context.screen_rect().height()));
            ui.set_width(WIDTH);
            self.result(ui, pane, result);
        });
    }

    /// It stands beside the floor, so that the trainee can find all that it speaks of.
    pub(super) fn briefing(&mut self, ui: &mut Ui) {
        let Some(pane) = self.pane().cloned() else { return };
        theme::heading(ui, "Briefing");
        theme::title(ui, &self.title());
        ui.label(RichText::new(pane.scenery.scene.description()).size(15.0));
        let notes = self.work.document.table().get("notes").and_then(|notes| notes.as_str());
        for paragraph in
            notes.unwrap_or_default().split("\n\n").filter(|text| !text.trim().is_empty())
        {
            ui.label(paragraph.replace('\n', " "));
        }
        if !pane.objectives.is_empty() {
            theme::heading(ui, "Your objectives");
        }
        listed(ui, &pane.objectives, |objective| &objective.task);
        theme::heading(ui, "How to play");
        ui.label("You are the figure marked YOU. Click on the floor to walk there, or use the arrow keys.");
        ui.label(
            "Each button along the bottom starts an act on those near you. Press it again to stop.",
        );
    }

    fn result(&mut self, ui: &mut Ui, pane: &Pane, result: &Summary) {
        let outcome = result.outcome.as_deref().unwrap_or("finished");
        theme::heading(ui, &self.title());
        let verdict =
            RichText::new(theme::capital(outcome)).size(32.0).color(theme::outcome(outcome));
        let score =
            result.score.as_ref().map(|score| format!("{} of {} points", score.points, score.of));
        let score = RichText::new(score.unwrap_or_default()).size(22.0);
        egui::Sides::new().height(40.0).show(ui, |ui| ui.label(verdict), |ui| ui.label(score));
        body(ui, |ui| {
            ui.label(
                RichText::new(why_it_ended(pane, result, self.work.document.table())).size(15.0),
            );
            listed(ui, &pane.objectives, |objective| &objective.now);
            theme::heading(ui, "What you did");
            deeds(pane, self.trainee()).into_iter().for_each(|line| drop(ui.label(line)));
        });
        match theme::answers(ui, ["Try again", "Replay", "Debrief…", "Save…", "Gallery"]) {
            Some(0) => self.set_mode(Mode::TRAINING),
            Some(1) => {
                (self.mode, self.director.bound_for) = (Mode::Train(Phase::Replay), None);
                self.worker.send(Request::Play(true));
            }
            Some(2) => self.browse(Purpose::Export(Product::Debrief)),
            Some(3) => self.save(None),
            Some(_) => self.dialog = Some(Dialog::Gallery),
            None => {}
        }
    }
}

/// It scrolls if the window is too low for it.
fn body(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let height = ui.ctx().screen_rect().height() - 200.0;
    ScrollArea::vertical().max_height(height).show(ui, contents);
    ui.add_space(10.0);
}

fn listed(ui: &mut Ui, all: &[Objective], words: impl Fn(&Objective) -> &String) {
    for objective in all {
        theme::inset().show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 2.0;
            objectives::headline(ui, objective, 15.0);
            theme::note(ui, words(objective));
        });
    }
}

fn why_it_ended(pane: &Pane, result: &Summary, scene: &toml::Table) -> String {
    let (people, time) = (result.people, theme::minutes(result.simulated_seconds));
    let note_on = |name: &str| {
        let mut events = scene.get("event")?.as_array()?.iter();
        events.find(|event| event.get("name") == Some(&name.into()))?.get("note")?.as_str()
    };
    let why = match pane.marks.iter().find(|mark| mark.kind == "end") {
        Some(end) if end.name.is_empty() => format!("It ended at {time}."),
        Some(end) => match note_on(&end.name) {
            Some(note) => format!("It ended at {time}. {note}"),
            None => format!("It ended at {time}: {}.", end.name),
        },
        None if people.inside == 0 => format!("Everyone had left by {time}."),
        None => format!("The time ran out at {time}."),
    };
    let [out, safe, down] = [people.left, people.safe, people.down].map(count);
    format!("{why} Out: {out}. Safe: {safe}. Down: {down}.")
}

/// A line for each kind of act that the trainee did.
fn deeds(pane: &Pane, trainee: Option<String>) -> Vec<String> {
    let mut own = Vec::from_iter(pane.acts.iter().filter(|record| record.by == trainee));
    own.sort_by_key(|record| &record.act);
    let line = |alike: &[&furor::ActRecord]| {
        let seconds =
            alike.iter().zip(alike.iter().skip(1).map(|next| next.time).chain([pane.frame.time]));
        let seconds: f64 = seconds.map(|(record, next)| record.until.min(next) - record.time).sum();
        let weight = |record: &&&furor::ActRecord| {
            let change = (record.after - record.before).map(f32::abs).intensity();
            (record.heeded, (100.0 * change) as u64 * record.reached, record.reached)
        };
        let best = alike.iter().max_by_key(weight).unwrap_or(&alike[0]);
        let ([whom, what], name) = (objectives::effect(best), objectives::act_name(&alike[0].act));
        let effect = match best.reached {
            0 => "It reached nobody.".into(),
            _ => format!("At {} it {whom}. {what}", theme::minutes(best.time)),
        };
        format!("{name}, for {seconds:.0} s in all. {effect}")
    };
    let lines = Vec::from_iter(own.chunk_by(|a, b| a.act == b.act).map(line));
    if lines.is_empty() {
        vec!["You did no act. Walk up to people, and try Calm.".into()]
    } else {
        lines
    }
}
