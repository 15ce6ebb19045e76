//! The strip beneath the floor: what its colours and figures mean, and the scale bar.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use furor::{BodyKind, Emotion, Role};

use super::theme::{self, colour};
use crate::palette;
use crate::render::hazard;
use crate::viewer::camera::{Camera, round_step};
use crate::viewer::frame::{DENSEST, Lens, Tint, heat};
use crate::viewer::scenery::Scenery;

pub fn show(painter: &Painter, strip: Rect, lens: Lens, scenery: &Scenery) {
    let painter = painter.with_clip_rect(strip);
    let mut pen = strip.left_center() + vec2(16.0, 0.0);
    let write = |pen: &mut Pos2, text: &str| {
        let font = FontId::proportional(12.5);
        pen.x = painter.text(*pen, Align2::LEFT_CENTER, text, font, theme::MUTED).right() + 11.0;
    };
    let dot = |pen: &mut Pos2, fill: Color32, ring: Stroke, text: &str| {
        painter.circle(
            *pen + vec2(5.0, 0.0),
            if ring.is_empty() { 5.0 } else { 3.0 },
            fill,
            Stroke::NONE,
        );
        painter.circle_stroke(*pen + vec2(5.0, 0.0), 5.0, ring);
        pen.x += 16.0;
        write(pen, text);
    };
    let scale = |pen: &mut Pos2, from: &str, to: &str| {
        write(pen, from);
        for step in 0..32u8 {
            let cell = Rect::from_center_size(
                *pen + vec2(f32::from(step) * 4.0 - 4.0, 0.0),
                vec2(5.0, 8.0),
            );
            painter.rect_filled(cell, 0.0, colour(heat(f32::from(step) / 31.0)));
        }
        pen.x += 130.0;
        write(pen, to);
    };
    let calm = colour(palette::CALM);
    match lens.tint {
        Tint::Emotion => {
            dot(&mut pen, calm, Stroke::NONE, "calm");
            for emotion in Emotion::ALL {
                dot(&mut pen, theme::emotion(emotion), Stroke::NONE, emotion.name());
            }
        }
        Tint::Fear => scale(&mut pen, "fear 0", "1"),
        Tint::Density => scale(&mut pen, "0", &format!("{DENSEST} people per m²")),
        Tint::Group => dot(&mut pen, calm, Stroke::NONE, "alone; each other colour is a group"),
    }
    let kinds = &scenery.layout().hazard_kinds;
    for (_, &kind) in kinds.iter().enumerate().filter(|(n, kind)| !kinds[..*n].contains(kind)) {
        for cell in (0..36u8).map(|n| vec2(f32::from(n % 6), f32::from(n / 6))) {
            let rect = Rect::from_min_size(pen + 2.0 * cell - vec2(0.0, 6.0), Vec2::splat(2.0));
            painter.rect_filled(
                rect.expand(0.3),
                0.0,
                colour(hazard::colour(kind, (0.4 * cell).into())),
            );
        }
        pen.x += 18.0;
        write(&mut pen, kind.name());
    }
    for (role, name, rim, corners) in [
        (Role::Steward, "steward", palette::EXIT, 4),
        (Role::Agitator, "agitator", palette::TEXT, 4),
        (Role::Attacker, "attacker", palette::TEXT, 3),
    ] {
        if scenery.crowds(role).next().is_some() {
            let turn =
                |k| (k as f32 + if role == Role::Steward { 0.5 } else { 0.0 }) / corners as f32;
            let corner =
                |k| pen + vec2(5.0, 0.0) + 5.5 * Vec2::angled(std::f32::consts::TAU * turn(k));
            painter.add(Shape::convex_polygon(
                (0..corners).map(corner).collect(),
                if role == Role::Attacker { colour(palette::HARM) } else { calm },
                (if role == Role::Attacker { 1.0 } else { 2.0 }, colour(rim)),
            ));
            pen.x += 17.0;
            write(&mut pen, name);
        }
    }
    for body in [BodyKind::Child, BodyKind::Elderly, BodyKind::Wheelchair] {
        if scenery.layout().crowds.iter().any(|crowd| crowd.body == body) {
            body_key(&painter, pen + vec2(5.0, 0.0), body);
            pen.x += 17.0;
            write(&mut pen, body.name());
        }
    }
    if lens.outlines {
        dot(&mut pen, calm, Stroke::new(1.0, theme::TEXT), "leader");
    }
}

/// A kind of body in small, heading up.
fn body_key(painter: &Painter, centre: Pos2, body: BodyKind) {
    let lines: &[[Vec2; 2]] = match body {
        BodyKind::Elderly => {
            &[[vec2(-3.0, -4.0), vec2(3.0, -4.0)], [vec2(4.0, 0.0), vec2(7.0, -7.0)]]
        }
        BodyKind::Wheelchair => {
            &[[vec2(-6.0, -4.0), vec2(-6.0, 6.0)], [vec2(6.0, -4.0), vec2(6.0, 6.0)]]
        }
        _ => &[],
    };
    let radius = if body == BodyKind::Elderly { 5.0 } else { 3.8 };
    painter.circle_filled(centre, radius, colour(palette::CALM));
    for line in lines {
        painter.line_segment(line.map(|end| centre + end), (1.8, theme::TEXT));
    }
}

pub fn scale_bar(painter: &Painter, strip: Rect, camera: Camera) {
    let metres = round_step(camera.metres(45.0));
    let right = strip.right_center() + vec2(-16.0, 3.0);
    let (left, up) = (right - Vec2::X * (metres * camera.scale) as f32, vec2(0.0, -5.0));
    painter.add(Shape::line(vec![left + up, left, right, right + up], (1.2, theme::MUTED)));
    let (text, font) = (format!("{} m", metres as f32), FontId::proportional(12.5));
    painter.text(left + vec2(-8.0, -3.0), Align2::RIGHT_CENTER, text, font, theme::MUTED);
}
