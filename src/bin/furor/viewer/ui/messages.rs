//! What is said over the floor: a mistake in the scene, and passing notices.

use std::time::Duration;

use egui::{Align2, Area, Id, Rect, RichText, Ui};
use furor::Error;

use super::state::mode::Mode;
use super::state::pending::Pending;
use super::{Studio, theme};
use crate::viewer::editor::{Kind, Target};

/// How long a notice stays, and longer for each of its letters.
const NOTICE_LASTS: Duration = Duration::from_secs(4);
const A_LETTER: Duration = Duration::from_millis(50);

/// One with no buttons lets clicks through to the floor.
fn card<T>(
    ui: &Ui,
    name: &str,
    place: (Rect, Align2),
    has_buttons: bool,
    contents: impl FnOnce(&mut Ui) -> T,
) -> T {
    let (area, pivot) = place;
    let floating =
        Area::new(Id::new(name)).pivot(pivot).fixed_pos(pivot.pos_in_rect(&area.shrink(10.0)));
    let shown = floating.interactable(has_buttons).show(ui.ctx(), |ui| {
        ui.set_max_width((area.width() - 60.0).clamp(50.0, 620.0));
        theme::panel(12, 8).corner_radius(6).stroke((1.0, theme::RULE)).show(ui, contents).inner
    });
    shown.inner
}

impl Studio {
    /// The thing that causes the scene's mistake, and the storey that it is on.
    pub(super) fn culprit(&self) -> Option<(Target, usize)> {
        Target::at_fault(self.mistake.as_ref()?.key()?, self.work.document.table())
    }

    pub(super) fn messages(&mut self, ui: &Ui, area: Rect) {
        if let Some(error) = self.mistake.clone() {
            let culprit = self.culprit();
            let is_shown = |&(target, _): &(Target, usize)| {
                self.mode == Mode::Edit && self.drawing.selected == target
            };
            let hidden = culprit.filter(|culprit| !is_shown(culprit));
            let asks = card(ui, "mistake", (area, Align2::CENTER_TOP), hidden.is_some(), |ui| {
                self.tell_mistake(ui, &error, culprit.map(|(target, _)| target));
                hidden.is_some() && ui.button("Show me").clicked()
            });
            if let Some((target, storey)) = hidden.filter(|_| asks) {
                self.set_mode(Mode::Edit);
                self.select(target, Some(storey));
            }
        }
        if self.report.is_none() && !self.worker.is_current() && self.mode != Mode::Edit {
            card(ui, "waiting", (area, Align2::CENTER_CENTER), false, |ui| {
                ui.label("Placing the people…")
            });
        }
        self.notice = self.notice.take().filter(|notice| {
            notice.since.elapsed() < NOTICE_LASTS + A_LETTER * notice.text.len().min(300) as u32
        });
        let Some(notice) = &self.notice else { return };
        let colour = if notice.is_warning { theme::WARNING } else { theme::TEXT };
        let asks = card(ui, "notice", (area, Align2::CENTER_BOTTOM), notice.offers_back, |ui| {
            if !notice.offers_back {
                return ui.colored_label(colour, &notice.text).clicked();
            }
            ui.horizontal(|ui| (ui.label(&notice.text), ui.button("Bring it back")).1.clicked())
                .inner
        });
        if asks {
            self.notice = None;
            self.defer(Pending::BringBack);
        }
    }

    /// A line is given only if a file has it.
    fn tell_mistake(&self, ui: &mut Ui, error: &Error, culprit: Option<Target>) {
        /// Characters of the line at fault.
        const LONGEST: usize = 160;
        let document = &self.work.document;
        let item = document.items().iter().find(|item| Some(item.target) == culprit);
        let changes =
            culprit.and_then(|target| target.table(document.table())?.get("set")?.as_table());
        if changes.is_some_and(toml::Table::is_empty) {
            ui.label("This option changes nothing yet. Press “Add a change”, on the right.");
            return;
        }
        let thing = item.map(|item| match item.target.kind {
            Kind::Room | Kind::Wall => format!("A {}", item.target.kind.name()),
            kind => format!("The {} “{}”", kind.name(), item.name),
        });
        ui.colored_label(
            theme::WARNING,
            format!("{} has a mistake", thing.as_deref().unwrap_or("The scene")),
        );
        // The panel shows a key by its last part alone.
        let key = error.key().unwrap_or_default();
        let short = key.split_once("].").map_or(key, |(_, own)| own);
        ui.label(theme::sentences(&error.cause().replace(key, short), error.remedy()));
        if let Some((line, (text, _))) =
            error.line().zip(error.excerpt()).filter(|_| document.is_as_filed())
        {
            theme::note(ui, format!("{}, line {line}", document.path().display()));
            let quoted = text.lines().nth(line - 1).unwrap_or_default();
            ui.label(RichText::new(quoted.chars().take(LONGEST).collect::<String>()).monospace());
        }
    }
}
