//! The gallery: a card for each built-in scene, with its floor and its people at the start.

use egui::{Align, Label, Layout, ScrollArea, Sense, Shape, Ui, UiBuilder, Vec2, vec2};
use furor::Scene;

use super::state::browser::Purpose;
use super::state::gallery::{Card, Gallery, PICTURE};
use super::state::work::Destination;
use super::{Studio, theme};
use crate::terminal::count;

/// Points.
const CARD: Vec2 = vec2(210.0, 168.0);

impl Card {
    /// True if it is clicked.
    fn show(&self, ui: &mut Ui) -> bool {
        let (rect, response) = ui.allocate_exact_size(CARD, Sense::click());
        let (above, below) = rect.shrink(8.0).split_top_bottom_at_y(rect.top() + 8.0 + PICTURE.y);
        let mut picture = self.picture.clone();
        picture.translate(above.center().to_vec2());
        ui.painter().rect_filled(
            rect,
            8.0,
            if response.hovered() { theme::CHOSEN } else { theme::BACKGROUND },
        );
        ui.painter().add(Shape::mesh(picture));
        let mut words =
            ui.new_child(UiBuilder::new().max_rect(below).layout(Layout::top_down(Align::Center)));
        words.add(Label::new(self.scene.title()).truncate());
        theme::note(&mut words, format!("{} people, {}", count(self.people), self.scene.mind()));
        response.on_hover_text(format!("{}\n{}", self.name, self.scene.description())).clicked()
    }
}

impl Studio {
    /// True once a scene is chosen.
    pub(super) fn gallery(&mut self, ui: &mut Ui) -> bool {
        let room = ui.ctx().screen_rect().size() - vec2(100.0, 150.0);
        let columns = ((room.x / (CARD.x + 6.0)) as usize).clamp(1, 5);
        let rows = Scene::built_in_names().count().div_ceil(columns);
        ui.set_width(columns as f32 * (CARD.x + 6.0));
        let browse = |ui: &mut Ui| ui.button("Open a file…").clicked();
        if egui::Sides::new().show(ui, |ui| ui.heading("Scenes"), browse).1 {
            self.browse(Purpose::Open);
            return true;
        }
        let (gallery, mut choice) = (self.gallery.get_or_insert_with(Gallery::new), None);
        gallery.collect();
        let height = room.y.min(rows as f32 * (CARD.y + 6.0));
        ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink(false)
            .show(ui, |ui| {
                for row in gallery.cards.chunks(columns) {
                    ui.horizontal(|ui| {
                        row.iter()
                            .for_each(|card| choice = card.show(ui).then_some(card.name).or(choice))
                    });
                }
            });
        choice.map(|name| self.ask_to_leave(Destination::BuiltIn(name))).is_some()
    }
}
