//! Where each panel goes in the window.

use egui::{CentralPanel, Context, ScrollArea, SidePanel, TopBottomPanel, Ui};

use super::state::mode::{Mode, Phase};
use super::{Studio, theme};
use crate::viewer::graphics::Shot;

impl Studio {
    /// Lays out one frame, and gives what is to be drawn beneath it.
    pub fn show(&mut self, context: &Context) -> Vec<Shot> {
        self.handle_keys(context);
        self.follow_attempt();
        TopBottomPanel::top("bar").frame(theme::panel(14, 9)).show(context, |ui| self.bar(ui));
        let top = |name| TopBottomPanel::top(name).frame(theme::panel(12, 6));
        let bottom = |name| TopBottomPanel::bottom(name).frame(theme::panel(14, 8));
        match self.mode {
            Mode::Watch => {
                bottom("timeline").show(context, |ui| self.transport(ui));
                tools(context, |ui| self.directing_tools(ui));
                details(context, 280.0, |ui| self.inspector(ui));
            }
            Mode::Train(phase) => {
                bottom("timeline").show(context, |ui| match phase {
                    Phase::Replay => self.transport(ui),
                    _ => self.trainee_controls(ui),
                });
                match phase {
                    Phase::Briefing => details(context, 440.0, |ui| self.briefing(ui)),
                    _ => details(context, 300.0, |ui| self.trainee_panel(ui)),
                }
            }
            Mode::Edit => {
                tools(context, |ui| self.drawing_tools(ui));
                details(context, 350.0, |ui| self.properties(ui));
                top("editing").show(context, |ui| self.editing_strip(ui));
                bottom("contents").show(context, |ui| self.contents(ui));
            }
        }
        let shots =
            CentralPanel::default().frame(egui::Frame::NONE).show(context, |ui| self.stage(ui));
        self.show_dialog(context);
        self.adjust_lens();
        shots.inner
    }
}

fn tools(context: &Context, contents: impl FnOnce(&mut Ui)) {
    let left = SidePanel::left("tools").frame(theme::panel(8, 2)).exact_width(136.0);
    left.resizable(false).show(context, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ScrollArea::vertical().show(ui, contents);
    });
}

fn details(context: &Context, width: f32, contents: impl FnOnce(&mut Ui)) {
    let right =
        SidePanel::right(format!("details {width}")).frame(theme::panel(12, 2)).exact_width(width);
    right.resizable(false).show(context, |ui| {
        // Room for the scroll bar is always left, so that nothing shifts when it comes.
        let width = ui.available_width() - ui.spacing().scroll.allocated_width();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.set_width(width);
            contents(ui);
        });
    });
}
