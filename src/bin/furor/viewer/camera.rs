//! Turns the scene's metres into the screen's points, and back. All panes share one camera.

use egui::{Pos2, Rect, Vec2};
use glam::DVec2;

/// The least and most points to a metre.
const SCALES: [f64; 2] = [0.02, 400.0];
/// The share of a pane that a fitted floor fills.
const FILLS: f64 = 0.9;

#[derive(Clone, Copy, Debug)]
pub struct Camera {
    /// The point of the scene in the middle of each pane.
    pub centre: DVec2,
    /// Points to a metre.
    pub scale: f64,
    /// Whether it keeps the whole floor in view, as it does until it is moved by hand.
    pub fits: bool,
}

/// The camera as one pane sees it.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub camera: Camera,
    pub rect: Rect,
}

impl Default for Camera {
    fn default() -> Self {
        Self { centre: DVec2::new(15.0, 10.0), scale: 25.0, fits: true }
    }
}

impl Camera {
    pub fn fit(&mut self, [low, high]: [DVec2; 2], pane: Vec2) {
        let room = DVec2::new(pane.x.into(), pane.y.into()) / (high - low);
        self.centre = low.midpoint(high);
        self.scale = (FILLS * room.min_element()).clamp(SCALES[0], SCALES[1]);
    }

    pub fn pan(&mut self, by: Vec2) {
        self.centre -= DVec2::new(by.x.into(), (-by.y).into()) / self.scale;
        self.fits = false;
    }

    /// Zooms, and keeps `anchor` where it is on the screen.
    pub fn zoom(&mut self, factor: f64, anchor: DVec2) {
        let scale = (self.scale * factor).clamp(SCALES[0], SCALES[1]);
        self.centre = anchor + (self.centre - anchor) * (self.scale / scale);
        (self.scale, self.fits) = (scale, false);
    }

    /// The metres that so many points span.
    pub fn metres(&self, points: f64) -> f64 {
        points / self.scale
    }
}

impl View {
    pub fn screen(&self, point: DVec2) -> Pos2 {
        let offset = (point - self.camera.centre) * self.camera.scale;
        self.rect.center() + Vec2::new(offset.x as f32, -offset.y as f32)
    }

    pub fn scene(&self, point: Pos2) -> DVec2 {
        let offset = point - self.rect.center();
        self.camera.centre + DVec2::new(offset.x.into(), (-offset.y).into()) / self.camera.scale
    }

    /// The points that so many metres span.
    pub fn points(&self, metres: f64) -> f32 {
        (metres * self.camera.scale) as f32
    }
}

/// The lowest and highest corner of some points.
pub fn bounds(points: impl IntoIterator<Item = DVec2>) -> [DVec2; 2] {
    let mut points = points.into_iter();
    let first = points.next().unwrap_or_default();
    points.fold([first; 2], |[low, high], point| [low.min(point), high.max(point)])
}

/// The smallest of 1, 2 and 5 times a power of ten that is at least `least`.
pub fn round_step(least: f64) -> f64 {
    let power = 10f64.powi(least.log10().floor() as i32);
    [1.0, 2.0, 5.0].map(|n| n * power).into_iter().find(|&n| n >= least).unwrap_or(10.0 * power)
}

/// Cuts an area into panes, in the grid that shows a floor of this size largest.
pub fn tile(area: Rect, panes: usize, floor: DVec2) -> Vec<Rect> {
    let size =
        |columns: usize| area.size() / Vec2::new(columns as f32, panes.div_ceil(columns) as f32);
    let scale = |columns| (size(columns) / Vec2::new(floor.x as f32, floor.y as f32)).min_elem();
    let columns = (1..=panes).rev().max_by(|&a, &b| scale(a).total_cmp(&scale(b))).unwrap_or(1);
    let place = |pane: usize| Vec2::new((pane % columns) as f32, (pane / columns) as f32);
    (0..panes)
        .map(|n| Rect::from_min_size(area.min + place(n) * size(columns), size(columns)))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const RECT: Rect = Rect::from_min_max(Pos2::new(100.0, 50.0), Pos2::new(900.0, 650.0));

    #[test]
    fn zooming_keeps_the_point_under_the_pointer_even_at_map_coordinates() {
        let mut view = View { camera: Camera::default(), rect: RECT };
        view.camera.fit([DVec2::splat(5e6), DVec2::splat(5e6 + 40.0)], RECT.size());
        let pointer = Pos2::new(300.0, 200.0);
        let anchor = view.scene(pointer);
        view.camera.zoom(7.0, anchor);
        assert!(view.screen(anchor).distance(pointer) < 0.01);
    }

    #[test]
    fn a_long_floor_is_stacked_and_a_square_one_is_set_in_a_grid() {
        assert!(tile(RECT, 4, DVec2::new(100.0, 5.0)).iter().all(|pane| pane.width() == 800.0));
        assert_eq!(tile(RECT, 4, DVec2::ONE)[3].min, RECT.center());
    }
}
