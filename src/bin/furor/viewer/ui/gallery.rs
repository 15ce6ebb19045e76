//! The gallery: a card for each built-in scene, with its floor and its people at the start.

use std::sync::mpsc::{self, Receiver};

use egui::{
    Align, Color32, Label, Layout, Mesh, Rect, ScrollArea, Sense, Shape, Ui, UiBuilder, Vec2, vec2,
};
use furor::{Options, Scene, Simulation};

use super::files::Errand;
use super::work::Departure;
use super::{Studio, theme};
use crate::palette;
use crate::terminal::count;
use crate::viewer::camera::{Camera, View};
use crate::viewer::frame::{Facet, Frame, Lens};
use crate::viewer::scenery::Scenery;

/// Points.
const CARD: Vec2 = vec2(210.0, 168.0);
const PICTURE: Vec2 = vec2(194.0, 112.0);
/// The most people in a card's picture.
const MOST_DOTS: usize = 1500;

struct Card {
    name: &'static str,
    scene: Scene,
    people: u64,
    /// About the point (0, 0).
    picture: Mesh,
}

/// The cards so far, and those that a thread is still making.
pub struct Gallery {
    cards: Vec<Card>,
    coming: Receiver<Card>,
}

impl Gallery {
    fn new() -> Self {
        let (sender, coming) = mpsc::channel();
        std::thread::spawn(move || {
            Scene::built_in_names().filter_map(Card::new).all(|card| sender.send(card).is_ok())
        });
        Self { cards: Vec::new(), coming }
    }
}

impl Card {
    fn new(name: &'static str) -> Option<Self> {
        let scene = Scene::built_in(name).ok()?;
        let start = Simulation::with_options(&scene, Options::default().observe(false)).ok()?;
        let scenery = Scenery::new(&scene);
        let picture = picture(&scenery, &Frame::capture(&start, scenery.origin, Lens::default()));
        let people = scenery.layout.crowds.iter().map(|crowd| u64::from(crowd.count)).sum();
        Some(Self { name, scene, people, picture })
    }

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

fn picture(scenery: &Scenery, frame: &Frame) -> Mesh {
    let (mut camera, mut mesh) = (Camera::default(), Mesh::default());
    camera.fit(scenery.bounds(), PICTURE);
    let view = View { camera, rect: Rect::ZERO };
    let place = |point: [f32; 2]| view.screen(scenery.origin + glam::Vec2::from(point).as_dvec2());
    for Facet { corners, colour: [r, g, b, a] } in &scenery.fills {
        let is_floor = [*r, *g, *b] == palette::FLOOR;
        for &corner in corners {
            mesh.indices.push(mesh.vertices.len() as u32);
            mesh.colored_vertex(
                place(corner),
                if is_floor {
                    theme::RULE
                } else {
                    Color32::from_rgba_unmultiplied(*r, *g, *b, *a)
                },
            );
        }
    }
    let size = Vec2::splat(view.points(0.35).max(1.3));
    for figure in frame.figures.iter().step_by(frame.figures.len() / MOST_DOTS + 1) {
        let [r, g, b, _] = figure.colour;
        mesh.add_colored_rect(
            Rect::from_center_size(place(figure.position), size),
            theme::colour([r, g, b]),
        );
    }
    mesh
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
            self.browse(Errand::Open);
            return true;
        }
        let (gallery, mut choice) = (self.gallery.get_or_insert_with(Gallery::new), None);
        gallery.cards.extend(gallery.coming.try_iter());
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
        choice.map(|name| self.ask_to_leave(Departure::BuiltIn(name))).is_some()
    }
}
