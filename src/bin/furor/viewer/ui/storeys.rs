//! Choosing which storey is on show, and following someone from one to the next.

use egui::{Align2, Area, ComboBox, Context, Id, Rect, Ui, vec2};

use super::state::mode::Mode;
use super::{Studio, theme};
use crate::viewer::editor::{Target, storeys};

const ALL: &str = "All, side by side";

impl Studio {
    /// The chooser, in the stage's corner. A run of one storey has none.
    pub(super) fn storey_corner(&mut self, context: &Context, stage: Rect) {
        if self.work.document.has_storeys() {
            let corner = Area::new(Id::new("storeys")).pivot(Align2::RIGHT_TOP);
            corner.fixed_pos(stage.right_top() + vec2(-8.0, 6.0)).show(context, |ui| {
                let plate = theme::panel(8, 4).corner_radius(6);
                plate.show(ui, |ui| ui.horizontal(|ui| self.storey_chooser(ui)));
            });
        }
    }

    pub(super) fn storey_chooser(&mut self, ui: &mut Ui) {
        let all = storeys::storeys(self.work.document.table());
        self.show_storey(self.shown_storey().filter(|&storey| storey < all.len()));
        let mut order: Vec<usize> = (0..all.len()).collect();
        order.sort_by(|&a, &b| all[b].height.total_cmp(&all[a].height));
        theme::note(ui, "Storey");
        let mut shown = self.shown_storey();
        let menu = ComboBox::from_id_salt("storey").width(130.0).height(420.0).truncate();
        let menu = menu.selected_text(shown.map_or(ALL, |storey| &all[storey].name));
        theme::cell(ui, 130.0, |ui| {
            let menu = menu.show_ui(ui, |ui| {
                if self.mode != Mode::Edit {
                    ui.selectable_value(&mut shown, None, ALL);
                }
                for &storey in &order {
                    ui.selectable_value(&mut shown, Some(storey), &all[storey].name);
                }
            });
            menu.response.on_hover_text("Page Up and Page Down go from one to the next");
        });
        self.show_storey(shown);
    }

    /// None for all of them. The editor works on one at a time.
    pub(super) fn shown_storey(&self) -> Option<usize> {
        self.lens.storey.or((self.mode == Mode::Edit).then_some(0))
    }

    pub(super) fn show_storey(&mut self, storey: Option<usize>) {
        // One storey lies where any other does, so the camera stays.
        self.camera.fits |=
            storey.is_some() != self.lens.storey.is_some() && self.work.document.has_storeys();
        self.lens.storey = storey;
        if self.work.document.turn_to(storey.unwrap_or(0)) {
            (self.drawing.selected, self.drawing.drag) = (Target::default(), None);
        }
    }

    /// From all of them, it goes to the lowest or the highest.
    pub(super) fn climb(&mut self, is_up: bool) {
        let all = storeys::storeys(self.work.document.table());
        let from_end = || (0..all.len()).find(|&n| storeys::next(&all, n, !is_up).is_none());
        let next =
            self.shown_storey().map_or_else(from_end, |from| storeys::next(&all, from, is_up));
        self.show_storey(next.or(self.shown_storey()));
    }

    pub(super) fn add_storey(&mut self) {
        if let Some(target) = self.edit(None, |draft| draft.add_storey()) {
            self.show_storey(Some(storeys::storeys(self.work.document.table()).len() - 1));
            self.drawing.selected = target;
            self.say("This is the new storey, a copy of the floor. Join the two with a Stair or a Stairwell.");
        }
    }

    /// Keeps the person who is followed on show, and in the middle.
    pub(super) fn follow_person(&mut self) {
        let details = self.pane().and_then(|pane| pane.details.as_ref());
        let is_followed = |id| self.director.follows && self.director.watched() == Some(id);
        let Some((storey, place)) =
            details.filter(|one| is_followed(one.id)).map(|one| (one.storey, one.place))
        else {
            return;
        };
        self.show_storey(self.lens.storey.map(|_| storey));
        if let Some(place) = place {
            (self.camera.centre, self.camera.fits) = (place.into(), false);
        }
    }
}
