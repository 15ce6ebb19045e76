//! The questions that take over the window: which scene, which architectures, and whether to save.

use std::sync::mpsc::{self, Receiver};

use egui::{
    Button, Context, Grid, Id, Key, Modal, Rect, RichText, ScrollArea, Sense, Shape, Ui, UiBuilder,
    vec2,
};
use furor::Scene;

use super::files::{Browser, Errand};
use super::work::Departure;
use super::{Studio, keys, theme};
use crate::palette;
use crate::terminal::count;
use crate::viewer::camera::{Camera, View};
use crate::viewer::scenery::Scenery;
use crate::viewer::session::MOST_PANES;

/// A built-in scene's name, and what its card shows.
type Card = (&'static str, Scenery);

pub enum Dialog {
    /// The cards so far, and those still being read.
    Gallery(Vec<Card>, Receiver<Card>),
    Files(Browser),
    /// Whether each architecture is chosen.
    Compare(Vec<bool>),
    Unsaved(Departure),
    Help,
}

impl Dialog {
    pub fn gallery() -> Self {
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || {
            let card = |name| Some((name, Scenery::new(&Scene::built_in(name).ok()?)));
            Scene::built_in_names().filter_map(card).all(|card| sender.send(card).is_ok())
        });
        Self::Gallery(Vec::new(), receiver)
    }
}

impl Studio {
    pub(super) fn comparison_dialog(&self) -> Dialog {
        let is_usual = |id| ["none", "1", "3a", "5b"].contains(&id);
        Dialog::Compare(self.architectures.iter().map(|one| is_usual(one.id())).collect())
    }

    pub(super) fn show_dialog(&mut self, context: &Context) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let frame = theme::panel(20, 16).corner_radius(10).stroke((1.0, theme::RULE));
        let id = Id::new(std::mem::discriminant(&dialog));
        let modal = Modal::new(id).frame(frame).show(context, |ui| match &mut dialog {
            Dialog::Gallery(cards, coming) => {
                cards.extend(coming.try_iter());
                self.gallery(ui, cards)
            }
            Dialog::Files(browser) => self.choose_file(ui, browser),
            Dialog::Compare(chosen) => self.choose_architectures(ui, chosen),
            Dialog::Unsaved(departure) => self.ask_to_save(ui, departure),
            Dialog::Help => help(ui),
        });
        if !modal.inner && !modal.should_close() {
            self.dialog = Some(dialog);
        }
    }

    // Each of these gives true once it is answered.

    fn gallery(&mut self, ui: &mut Ui, cards: &[Card]) -> bool {
        const CARD: egui::Vec2 = vec2(200.0, 166.0);
        let room = ui.ctx().screen_rect().size() - vec2(100.0, 150.0);
        let columns = ((room.x / (CARD.x + 6.0)) as usize).clamp(1, 5);
        ui.set_width(columns as f32 * (CARD.x + 6.0));
        let browse = |ui: &mut Ui| ui.button("Open a file…").clicked();
        if egui::Sides::new().show(ui, |ui| ui.heading("Scenes"), browse).1 {
            self.browse(Errand::Open);
            return true;
        }
        let mut choice = None;
        ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y).show(ui, |ui| {
            for row in cards.chunks(columns) {
                ui.horizontal(|ui| {
                    for (name, scenery) in row {
                        let (rect, response) = ui.allocate_exact_size(CARD, Sense::click());
                        card(ui, rect, scenery, response.hovered());
                        let response = response
                            .on_hover_text(format!("{name}\n{}", scenery.scene.description()));
                        choice = response.clicked().then_some(*name).or(choice);
                    }
                });
            }
        });
        choice.map(|name| self.ask_to_leave(Departure::BuiltIn(name))).is_some()
    }

    fn choose_architectures(&mut self, ui: &mut Ui, chosen: &mut [bool]) -> bool {
        ui.heading("Side by side");
        theme::note(ui, "The same scene, seed and directions from the start, under each of these.");
        for (one, is_chosen) in self.architectures.iter().zip(&mut *chosen) {
            ui.checkbox(is_chosen, format!("{}   {}", one.id(), one.title()));
        }
        let is_valid =
            (2..=MOST_PANES).contains(&chosen.iter().filter(|is_chosen| **is_chosen).count());
        let buttons = ui.horizontal(|ui| {
            let start = ui.add_enabled(is_valid, Button::new("Compare").selected(true));
            if ui.button("All nine").clicked() {
                chosen
                    .iter_mut()
                    .enumerate()
                    .for_each(|(index, is_chosen)| *is_chosen = index < MOST_PANES);
            }
            start.on_disabled_hover_text("Choose from two to nine").clicked()
        });
        let is_answered =
            is_valid && (buttons.inner || ui.input(|input| input.key_pressed(Key::Enter)));
        if is_answered {
            let all = self.architectures.iter().zip(chosen);
            self.compare(
                all.filter(|(_, is_chosen)| **is_chosen).map(|(one, _)| one.clone()).collect(),
            );
        }
        is_answered
    }

    fn ask_to_save(&mut self, ui: &mut Ui, departure: &Departure) -> bool {
        ui.heading("Save your work?");
        theme::note(ui, "The scene has edits or directions that are not in a file.");
        ui.add_space(6.0);
        let pressed = |ui: &Ui, key| ui.input(|input| input.key_pressed(key));
        let buttons = ui.horizontal(|ui| {
            let saves =
                ui.add(Button::new("Save").selected(true)).clicked() || pressed(ui, Key::Enter);
            let discards = ui.button("Discard").on_hover_text("D").clicked() || pressed(ui, Key::D);
            (saves, discards, ui.button("Cancel").clicked())
        });
        match buttons.inner {
            (true, _, _) => self.save(Some(departure.clone())),
            (_, true, _) => self.leave(departure.clone()),
            (_, _, cancels) => return cancels,
        }
        true
    }
}

/// A scene's floor, title and size.
fn card(ui: &mut Ui, rect: Rect, scenery: &Scenery, is_hovered: bool) {
    let (picture, words) = rect.shrink(8.0).split_top_bottom_at_y(rect.bottom() - 48.0);
    let (painter, mut camera) = (ui.painter_at(rect), Camera::default());
    painter.rect_filled(rect, 8.0, if is_hovered { theme::CHOSEN } else { theme::BACKGROUND });
    camera.fit(scenery.bounds(), picture.size());
    let view = View { camera, rect: picture };
    let mut mesh = egui::Mesh::default();
    let crowds = scenery.layout.crowds.iter().filter_map(|crowd| crowd.area.as_ref());
    let layers = [(&scenery.layout.floor, theme::RULE)].into_iter();
    let layers = layers.chain(crowds.map(|area| (area, theme::ACCENT.gamma_multiply(0.25))));
    for (area, tone) in
        layers.chain(scenery.layout.exits.iter().map(|exit| (exit, theme::colour(palette::EXIT))))
    {
        for corner in area.triangles().into_iter().flatten() {
            mesh.indices.push(mesh.vertices.len() as u32);
            mesh.colored_vertex(view.screen(corner.into()), tone);
        }
    }
    painter.add(Shape::mesh(mesh));
    for ring in scenery.layout.floor.polygons.iter().flatten() {
        let line =
            ring.windows(2).map(|ends| [ends[0], ends[1]].map(|end| view.screen(end.into())));
        painter.extend(
            line.map(|ends| Shape::line_segment(ends, (0.8, theme::colour(palette::WALL)))),
        );
    }
    let people = scenery.layout.crowds.iter().map(|crowd| u64::from(crowd.count)).sum();
    let mut words = ui.new_child(
        UiBuilder::new().max_rect(words).layout(egui::Layout::top_down(egui::Align::Center)),
    );
    words.add(egui::Label::new(scenery.scene.title()).truncate());
    theme::note(&mut words, format!("{} people, {}", count(people), scenery.scene.mind()));
}

fn help(ui: &mut Ui) -> bool {
    ui.heading("Keys and mouse");
    Grid::new("keys").min_row_height(18.0).spacing([18.0, 4.0]).show(ui, |ui| {
        for (key, effect) in keys::HELP {
            ui.label(RichText::new(key).color(theme::ACCENT));
            ui.label(effect);
            ui.end_row();
        }
    });
    ui.button("Close").clicked()
}
