//! Draws the picture that is traced over, and takes the two clicks that give it a scale.

use std::path::Path;

use egui::{Color32, ColorImage, Context, Painter, Rect, Response, Ui, pos2};
use glam::DVec2;

use super::{Studio, theme};
use crate::viewer::camera::View;
use crate::viewer::editor::tracing::{Ink, Tracing};

/// Dark lines on paper become light lines on the dark floor.
fn texture(context: &Context, ink: &Ink) -> egui::TextureHandle {
    let pixels =
        ink.darkness.iter().map(|&d| Color32::from_rgba_premultiplied(d, d, d, d)).collect();
    context.load_texture("underlay", ColorImage { size: ink.size, pixels }, Default::default())
}

impl Studio {
    /// The picture under the storey in hand.
    pub(super) fn tracing(&self) -> Option<Tracing> {
        Tracing::of(self.work.document.table(), self.shown_storey()?)
    }

    /// It takes the place of any that the storey has.
    pub(super) fn start_tracing(&mut self, path: &Path) {
        let corner = self.report.as_ref().map_or(DVec2::ZERO, |report| report.scenery.bounds()[0]);
        let (old, name) = (self.tracing(), self.work.document.name_of(path));
        let laid = self.edit(None, |draft| {
            let ink = Ink::open(path)?;
            old.iter().for_each(|old| draft.remove(old.target));
            Tracing::add(draft, name, &ink, corner);
            Ok(())
        });
        if laid.is_some() {
            (self.drawing.underlay.picture, self.drawing.underlay.ruler) = (None, Some(Vec::new()));
            (self.drawing.selected, self.camera.fits) = (Default::default(), true);
        }
    }

    /// True while the pointer is taken up with its scale.
    pub(super) fn draw_underlay(
        &mut self,
        response: &Response,
        painter: &Painter,
        view: View,
    ) -> bool {
        let Some(tracing) = self.tracing() else {
            self.drawing.underlay.ruler = None;
            return false;
        };
        let (underlay, path) =
            (&mut self.drawing.underlay, self.work.document.locate(&tracing.file));
        underlay.picture.take_if(|(read, _)| *read != path);
        let read = || (path.clone(), Ink::open(&path).map(|ink| texture(&response.ctx, &ink)));
        if let (_, Ok(picture)) = underlay.picture.get_or_insert_with(read) {
            let [low, high] = tracing.bounds.map(|corner| view.screen(corner));
            let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            painter.image(
                picture.id(),
                Rect::from_two_pos(low, high),
                whole,
                theme::TEXT.gamma_multiply(underlay.opacity),
            );
        }
        let Some(ruler) = &mut underlay.ruler else { return false };
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked()) {
            ruler.truncate(ruler.len() % 2);
            ruler.push(view.scene(pointer));
        }
        let ends: Vec<_> =
            ruler.iter().map(|&end| view.screen(end)).chain(response.hover_pos()).take(2).collect();
        painter
            .extend(ends.iter().map(|&end| egui::Shape::circle_filled(end, 4.0, theme::WARNING)));
        painter.line(ends, (2.0, theme::WARNING));
        true
    }

    pub(super) fn underlay_controls(&mut self, ui: &mut Ui) {
        let Some(tracing) = self.tracing() else { return };
        let underlay = &mut self.drawing.underlay;
        theme::heading(ui, "The traced picture");
        if let Some((_, Err(error))) = &underlay.picture {
            ui.colored_label(theme::WARNING, theme::sentences(error.cause(), None));
        }
        ui.add(egui::Slider::new(&mut underlay.opacity, 0.0..=1.0).text("opacity"));
        let ends = underlay.ruler.as_deref().and_then(|ends| <[DVec2; 2]>::try_from(ends).ok());
        let row = ui.horizontal(|ui| {
            let removes = ui.button("Remove").clicked();
            if underlay.ruler.is_none() {
                underlay.ruler = ui.button("Measure again").clicked().then(Vec::new);
                return (removes, false);
            }
            let sets =
                ui.add_enabled(ends.is_some(), theme::button("Set the scale", true)).clicked();
            ui.add(
                egui::DragValue::new(&mut underlay.metres)
                    .range(0.1..=10_000.0)
                    .speed(0.1)
                    .suffix(" m apart"),
            );
            (removes, sets)
        });
        ui.separator();
        let metres = underlay.metres;
        match (row.inner, ends) {
            ((true, _), _) => drop(self.change(None, |draft| draft.remove(tracing.target))),
            ((_, true), Some(ends)) => {
                self.change(None, |draft| tracing.calibrate(draft, ends, metres));
                (self.drawing.underlay.ruler, self.camera.fits) = (None, true);
            }
            _ => {}
        }
    }
}
