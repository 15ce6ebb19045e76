//! The panel on the right of a live run: the selected person, or else how all the people fare.
//! Whatever changes its height comes after the last button.

use egui::{RichText, Ui};
use egui_plot::{AxisHints, Line, Plot, PlotPoints};
use furor::{Emotion, Personality};

use super::{Studio, captions, objectives, people, theme};
use crate::terminal::count;
use crate::viewer::session::letter;
use crate::viewer::session::report::{Pane, PersonDetails, Report};

impl Studio {
    pub(super) fn inspector(&mut self, ui: &mut Ui) {
        let (Some(report), Some(pane)) = (self.report.clone(), self.pane().cloned()) else {
            return;
        };
        if !self.director.selected.is_empty() {
            return self.selection(ui, &report, &pane);
        }
        theme::heading(ui, "People");
        if report.panes.len() > 1 {
            captions::table(ui, &report);
            ui.checkbox(&mut self.director.directs_all, "Direct all runs at once");
            if !report.compares_architectures() {
                theme::heading(ui, &format!("Run {}, which is in focus", letter(pane.letter)));
            }
        } else {
            people::overview(ui, &pane);
        }
        if !report.compares_architectures() {
            theme::emotion_meters(ui, pane.reading.mood);
        }
        if let options @ 1.. = self.options().len() {
            let name = format!("Compare {}…", theme::counted(options as u64, "option"));
            if theme::fixed(ui, &name, ui.available_width(), true).clicked() {
                self.dialog = Some(self.options_dialog());
            }
        }
        self.door_switches(ui, &pane);
        self.act_buttons(ui);
        if report.compares_architectures() {
            self.comparison(ui, &report, &pane);
        }
        objectives::list(ui, &pane);
        story(ui, &pane);
    }

    fn selection(&mut self, ui: &mut Ui, report: &Report, pane: &Pane) {
        let several = || format!("{} people", count(self.director.selected.len() as u64));
        let title = self.director.watched().map_or_else(several, |id| format!("Person {id}"));
        ui.add_space(8.0);
        let close =
            |ui: &mut Ui| ui.button("×").on_hover_text("Clear the selection (Escape)").clicked();
        if egui::Sides::new().show(ui, |ui| ui.label(RichText::new(title).size(17.0)), close).1 {
            self.director.selected.clear();
        }
        match &pane.details {
            Some(details) => {
                ui.checkbox(&mut self.director.follows, "Follow")
                    .on_hover_text("Keep this person in view, from storey to storey");
                feelings(ui, pane, details);
                self.emotion_buttons(ui);
                self.why(ui, report, pane, details.id);
                character(ui, pane, details);
            }
            None if self.director.watched().is_some() => {
                drop(theme::note(ui, "Not on the floor now."))
            }
            None => self.emotion_buttons(ui),
        }
    }
}

fn story(ui: &mut Ui, pane: &Pane) {
    if !pane.acts.is_empty() {
        theme::heading(ui, "Acts and announcements");
        objectives::acts(ui, pane, None);
    }
    if let Some(result) = &pane.result {
        theme::heading(ui, "Result");
        if let Some(score) = &result.score {
            theme::row(ui, "score", format!("{} of {}", score.points, score.of));
        }
        theme::row(ui, "densest", format!("{:.1} people per m²", result.crush.peak_density));
        theme::row(ui, "digest", &result.digest);
    }
    let description = pane.scenery.scene.description();
    if !description.is_empty() {
        theme::heading(ui, "Scene");
        theme::note(ui, description);
    }
    ui.add_space(8.0);
}

fn feelings(ui: &mut Ui, pane: &Pane, details: &PersonDetails) {
    let group = match details.group {
        None => "alone".into(),
        Some((size, leader)) if leader == details.id => {
            format!("{size} people, whom it leads")
        }
        Some((size, leader)) => format!("{size} people, led by {leader}"),
    };
    let crowd = &pane.scenery.layout().crowds[details.crowd];
    theme::row(ui, "crowd", &crowd.name);
    theme::row(ui, "body", crowd.body.name());
    if let storeys @ [_, _, ..] = &pane.scenery.layout().storeys[..] {
        theme::row(ui, "storey", &storeys[details.storey].name);
    }
    theme::row(ui, "action", details.action.name());
    theme::row(ui, "group", group);
    theme::emotion_meters(ui, details.emotions);
    let plot =
        Plot::new("past").height(104.0).include_y(0.0).include_y(1.0).include_x(0.0).include_x(5.0);
    let plot = super::comparison::still(plot).show_axes([true, false]);
    let seconds = AxisHints::new_x().formatter(|mark, _| format!("{} s", mark.value));
    plot.custom_x_axes(vec![seconds.label_spacing(24.0..=36.0)]).show(ui, |plot| {
        for emotion in Emotion::ALL.into_iter().rev() {
            let points: PlotPoints =
                details.past.iter().map(|(time, felt)| [*time, felt[emotion].into()]).collect();
            plot.line(
                Line::new(points).color(theme::emotion(emotion)).width(1.6).name(emotion.name()),
            );
        }
    });
}

fn character(ui: &mut Ui, pane: &Pane, details: &PersonDetails) {
    theme::heading(ui, &format!("Mind: {}", pane.scenery.scene.mind()));
    for (name, value) in &details.inner_life {
        theme::row(ui, name, value);
    }
    theme::heading(ui, "Personality");
    let Personality { openness, conscientiousness, extraversion, agreeableness, neuroticism } =
        details.personality;
    for (name, value) in [
        ("openness", openness),
        ("conscientiousness", conscientiousness),
        ("extraversion", extraversion),
        ("agreeableness", agreeableness),
        ("neuroticism", neuroticism),
    ] {
        theme::meter(ui, name, value, true, theme::ACCENT);
    }
}
