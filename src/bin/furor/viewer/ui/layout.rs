//! Where each panel goes in the window.

use egui::{CentralPanel, Context, ScrollArea, SidePanel, TopBottomPanel};

use super::{Studio, theme};
use crate::viewer::graphics::Shot;

impl Studio {
    /// Lays out one frame, and gives what is to be drawn beneath it.
    pub fn show(&mut self, context: &Context) -> Vec<Shot> {
        self.handle_keys(context);
        TopBottomPanel::top("bar").frame(theme::panel(14, 9)).show(context, |ui| self.bar(ui));
        if !self.is_editing {
            let bottom = TopBottomPanel::bottom("timeline").frame(theme::panel(14, 8));
            bottom.show(context, |ui| self.transport(ui));
        }
        let left = SidePanel::left("tools").frame(theme::panel(8, 2)).exact_width(132.0);
        left.resizable(false).show(context, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ScrollArea::vertical().show(ui, |ui| match self.is_editing {
                true => self.drawing_tools(ui),
                false => self.directing_tools(ui),
            });
        });
        let right = SidePanel::right("details").frame(theme::panel(14, 2)).exact_width(272.0);
        right.resizable(false).show(context, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match self.is_editing {
                true => self.properties(ui),
                false => self.inspector(ui),
            });
        });
        let shots =
            CentralPanel::default().frame(egui::Frame::NONE).show(context, |ui| self.stage(ui));
        self.show_dialog(context);
        self.adjust_lens();
        shots.inner
    }
}
