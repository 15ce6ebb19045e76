//! The strip beneath the editor's floor: everything in the scene by name, and adding what has no place.

use egui::{RichText, ScrollArea, Ui};

use super::{Studio, theme};
use crate::viewer::editor::{Kind, Target, Tool, fields, options, schema};

/// A longer row is no way to find a thing.
const MOST_LISTED: usize = 200;

const ROWS: [(&str, &[Kind]); 5] = [
    (
        "Places",
        &[
            Kind::Storey,
            Kind::Stair,
            Kind::Stairwell,
            Kind::Exit,
            Kind::Door,
            Kind::Zone,
            Kind::Hazard,
        ],
    ),
    ("People", &[Kind::Crowd]),
    ("Events", &[Kind::Event]),
    ("Objectives", &[Kind::Objective]),
    ("Options", &[Kind::Option]),
];

impl Studio {
    pub(super) fn contents(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing = egui::vec2(3.0, 1.0);
        for (title, kinds) in ROWS {
            ui.horizontal(|ui| {
                theme::cell(ui, 68.0, |ui| theme::note(ui, title));
                theme::cell(ui, 80.0, |ui| self.adder(ui, kinds[0]));
                let area = ScrollArea::horizontal().id_salt(title).auto_shrink([false, true]);
                ui.style_mut().always_scroll_the_only_direction = true;
                ui.spacing_mut().scroll.floating_allocated_width = 0.0;
                area.show(ui, |ui| self.listed(ui, kinds));
            });
        }
    }

    fn listed(&mut self, ui: &mut Ui, kinds: &[Kind]) {
        let (document, culprit, mut choice) = (&self.work.document, self.culprit(), None);
        let items = document.items().iter().filter(|item| kinds.contains(&item.target.kind));
        for item in items.take(MOST_LISTED) {
            let name = match RichText::new(&item.name) {
                name if culprit.is_some_and(|(target, _)| target == item.target) => {
                    name.color(theme::BAD)
                }
                name if item.is_enabled => name,
                name => name.italics().color(theme::MUTED),
            };
            let entry = ui.selectable_label(item.target == self.drawing.selected, name);
            if entry.on_hover_text(item.target.kind.name()).clicked() {
                let key = format!("{}[{}]", item.target.kind.name(), item.target.index);
                // What has no place is on every storey.
                let is_elsewhere = item.shape.is_none()
                    && !matches!(item.target.kind, Kind::Objective | Kind::Option);
                let storey = Target::at_fault(&key, document.table()).filter(|_| is_elsewhere);
                choice = Some((item.target, storey.map(|(_, storey)| storey)));
            }
        }
        choice.into_iter().for_each(|(target, storey)| self.select(target, storey));
    }

    fn adder(&mut self, ui: &mut Ui, kind: Kind) {
        let name = format!("+ {}", kind.name());
        let added = match kind {
            Kind::Event => {
                let opener = egui::Button::new(RichText::new(name).size(12.5).color(theme::ACCENT))
                    .frame(false);
                let kind = egui::menu::menu_custom_button(ui, opener, event_kinds).inner.flatten();
                kind.and_then(|kind| self.change(None, |draft| fields::add_event(draft, kind)))
            }
            Kind::Objective if theme::link(ui, &name).clicked() => {
                self.change(None, fields::add_objective)
            }
            Kind::Option if theme::link(ui, &name).clicked() => {
                self.change(None, options::add_option)
            }
            _ => None,
        };
        if let Some(target) = added {
            (self.drawing.selected, self.drawing.tool) = (target, Tool::Select);
        }
    }
}

fn event_kinds(ui: &mut Ui) -> Option<&'static str> {
    ui.spacing_mut().item_spacing.y = 0.0;
    let kinds = schema::event_kinds().map(|(kind, _)| kind);
    let picked = kinds
        .filter(|kind| ui.button(*kind).on_hover_text(schema::about_event(kind)).clicked())
        .last();
    picked.inspect(|_| ui.close_menu())
}
