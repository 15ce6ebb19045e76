//! The gallery: the built-in scenes by section, each with a picture and a sentence; and the ways to
//! a scene of one's own.

use egui::{
    Align, Align2, Color32, FontId, Label, Layout, Rect, RichText, ScrollArea, Sense, Ui,
    UiBuilder, Vec2, pos2, vec2,
};

use super::state::browser::Purpose;
use super::state::gallery::{Card, PICTURE, SECTIONS};
use super::state::mode::Mode;
use super::state::pending::Destination;
use super::{Studio, theme};
use crate::terminal::count;

/// Points: the whole, the list of sections, a card, and the gap between cards.
const SIZE: Vec2 = vec2(1160.0, 640.0);
const SIDE: f32 = 200.0;
const CARD: Vec2 = vec2(306.0, 294.0);
const GAP: f32 = 10.0;

/// Gives the mode in which to open it, if it is clicked. A card that is still being made has its name.
fn card(ui: &mut Ui, name: &str, card: Option<&Card>, first: Mode) -> Option<Mode> {
    let (rect, response) = ui.allocate_exact_size(CARD, Sense::click());
    let is_pointed = ui.rect_contains_pointer(rect);
    let height = CARD.x * PICTURE[1] as f32 / PICTURE[0] as f32;
    let (above, below) = rect.split_top_bottom_at_y(rect.top() + height);
    let edge = if is_pointed { theme::ACCENT } else { theme::RULE };
    ui.painter().rect(
        rect,
        8.0,
        theme::RAISED.gamma_multiply(0.6),
        (1.0, edge),
        egui::StrokeKind::Inside,
    );
    let Some(card) = card else {
        ui.painter().text(
            above.center(),
            Align2::CENTER_CENTER,
            name,
            FontId::proportional(14.0),
            theme::MUTED,
        );
        return response.clicked().then_some(first);
    };
    if let Some(picture) = &card.picture {
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        ui.painter().image(picture.id(), above.shrink(3.0), whole, Color32::WHITE);
    }
    let (words, foot) = below.shrink2(vec2(12.0, 7.0)).split_top_bottom_at_y(below.bottom() - 34.0);
    let mut text =
        ui.new_child(UiBuilder::new().max_rect(words).layout(Layout::top_down(Align::Min)));
    text.shrink_clip_rect(words);
    text.spacing_mut().item_spacing.y = 3.0;
    text.add(Label::new(RichText::new(&card.title).size(16.0)).truncate());
    text.label(RichText::new(&card.description).size(13.0).color(theme::MUTED));
    let mut row =
        ui.new_child(UiBuilder::new().max_rect(foot).layout(Layout::right_to_left(Align::Center)));
    let mut choice = response.clicked().then_some(first);
    for (mode, verb) in [(Mode::Watch, "Watch"), (Mode::TRAINING, "Train")] {
        if (card.has_trainee || mode == Mode::Watch)
            && row.add(theme::button(verb, mode == first)).clicked()
        {
            choice = Some(mode);
        }
    }
    row.with_layout(Layout::left_to_right(Align::Center), |ui| {
        theme::note(ui, format!("{} people", count(card.people)))
    });
    choice
}

impl Studio {
    /// True once a scene is chosen.
    pub(super) fn gallery(&mut self, ui: &mut Ui) -> bool {
        let size = SIZE.min(ui.ctx().screen_rect().size() - vec2(60.0, 50.0));
        let (whole, _) = ui.allocate_exact_size(size, Sense::hover());
        let (side, main) = whole.split_left_right_at_x(whole.left() + SIDE);
        ui.painter().vline(side.right(), side.y_range(), (1.0, theme::RULE));
        let mut part = |rect: Rect| ui.new_child(UiBuilder::new().max_rect(rect));
        let (mut side, mut main) =
            (part(side.with_max_x(side.right() - 14.0)), part(main.with_min_x(main.left() + 20.0)));
        self.sections(&mut side) | self.cards(&mut main)
    }

    fn sections(&mut self, ui: &mut Ui) -> bool {
        theme::title(ui, "Gallery");
        ui.add_space(6.0);
        ui.spacing_mut().item_spacing.y = 3.0;
        for (index, section) in SECTIONS.iter().enumerate() {
            if theme::entry(ui, section.title, index == self.gallery.section).clicked() {
                self.gallery.section = index;
            }
        }
        ui.add_space(14.0);
        theme::heading(ui, "  Your own");
        match ["Draw a new scene", "Open a floor plan…", "Open a scene…"]
            .map(|name| theme::entry(ui, name, false).clicked())
        {
            [true, _, _] => self.ask_to_leave(Destination::New),
            [_, true, _] => self.browse(Purpose::OpenPlan),
            [_, _, true] => self.browse(Purpose::Open),
            _ => return false,
        }
        true
    }

    fn cards(&mut self, ui: &mut Ui) -> bool {
        self.gallery.collect(ui.ctx());
        let section = &SECTIONS[self.gallery.section];
        let close = |ui: &mut Ui| ui.button("Close").clicked();
        let closes = egui::Sides::new()
            .show(ui, |ui| ui.label(RichText::new(section.about).size(15.0)), close)
            .1;
        ui.add_space(6.0);
        let first = if self.gallery.section == 0 { Mode::TRAINING } else { Mode::Watch };
        let columns = (((ui.available_width() + GAP) / (CARD.x + GAP)) as usize).max(1);
        let mut choice = None;
        ScrollArea::vertical().id_salt(section.title).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(GAP);
            for row in section.scenes.chunks(columns) {
                ui.horizontal(|ui| {
                    for &name in row {
                        let mode = card(ui, name, self.gallery.cards.get(name), first);
                        choice =
                            mode.map(|mode| Destination::BuiltIn(name, mode)).or(choice.take());
                    }
                });
            }
        });
        choice.map(|choice| self.ask_to_leave(choice)).is_some() || closes
    }
}
