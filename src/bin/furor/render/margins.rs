//! The strips above and beneath a picture: its title, clock and counts, and its legend and scale.

use furor::{BodyKind, Emotion, Emotions, Layout, Role, Simulation};

use super::canvas::{Align, Canvas};
use super::figure::Figure;
use super::hazard;
use crate::palette::{self, Rgb};
use crate::terminal::count;

/// The heights of the title and legend strips, and the margin, in pixels of the design.
pub const TITLE: f32 = 64.0;
pub const LEGEND: f32 = 52.0;
pub const MARGIN: f32 = 24.0;

pub struct Margins<'a> {
    pub layout: &'a Layout,
    /// Pixels in one pixel of the design, and in a metre.
    pub unit: f32,
    pub scale: f32,
    pub shows_groups: bool,
    pub shows_cut_off: bool,
}

impl Margins<'_> {
    pub fn draw_title(&self, canvas: &mut Canvas, simulation: &Simulation) {
        let ([width, _], unit, scene) = (canvas.size(), self.unit, simulation.scene());
        canvas.band(0.0, (TITLE - 2.0) * unit, palette::BACKGROUND);
        let title: String = scene.title().chars().take(70).collect();
        canvas.text(&title, [MARGIN * unit, 31.0 * unit], 25.0 * unit, palette::TEXT, Align::Left);
        let run = format!(
            "architecture {}  ·  mind {}  ·  seed {}",
            simulation.architecture().id(),
            scene.mind(),
            scene.seed()
        );
        canvas.text(&run, [MARGIN * unit, 52.0 * unit], 16.0 * unit, palette::MUTED, Align::Left);
        let (tenths, right) = ((simulation.time() * 10.0).round() as u64, width - MARGIN * unit);
        let clock = format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10);
        canvas.text(&clock, [right, 31.0 * unit], 25.0 * unit, palette::TEXT, Align::Right);
        let people = simulation.headcount();
        let others =
            [(people.safe, "safe"), (people.down, "down")].into_iter().filter(|(n, _)| *n > 0);
        let counts = [
            (people.inside.saturating_sub(people.safe + people.down), "inside"),
            (people.left, "out"),
        ]
        .into_iter()
        .chain(others);
        let counts = Vec::from_iter(counts.map(|(n, what)| format!("{} {what}", count(n))));
        canvas.text(
            &counts.join("  ·  "),
            [right, 52.0 * unit],
            16.0 * unit,
            palette::MUTED,
            Align::Right,
        );
    }

    pub fn draw_legend(&self, canvas: &mut Canvas) {
        let ([width, height], unit) = (canvas.size(), self.unit);
        canvas.band(height - (LEGEND - 2.0) * unit, height, palette::BACKGROUND);
        let mut entries: Vec<(&str, Rgb, Rgb)> = vec![("calm", palette::CALM, palette::CALM)];
        let colour = |emotion| palette::feeling(Emotions::only(emotion, 1.0));
        entries
            .extend(Emotion::ALL.map(|emotion| (emotion.name(), colour(emotion), colour(emotion))));
        let has = |role| self.layout.crowds.iter().any(|crowd| crowd.role == role);
        let extras = [
            (!self.layout.exits.is_empty(), ("exit", palette::EXIT, palette::EXIT)),
            (self.shows_cut_off, ("cut off", palette::CUT_OFF, palette::CUT_OFF)),
            (has(Role::Steward), ("steward", palette::EXIT, palette::CALM)),
            (has(Role::Agitator), ("agitator", palette::TEXT, palette::CALM)),
            (has(Role::Attacker), ("attacker", palette::TEXT, palette::HARM)),
            (has(Role::Trainee), ("trainee", palette::TEXT, palette::CALM)),
            (self.shows_groups, ("leader", palette::TEXT, palette::CALM)),
        ];
        entries.extend(extras.into_iter().filter_map(|(shown, entry)| shown.then_some(entry)));
        let (mut x, y) = (MARGIN * unit, height - 24.0 * unit);
        let label = |canvas: &mut Canvas, x: f32, name: &str| {
            let start = [x + 20.0 * unit, y + 5.0 * unit];
            38.0 * unit + canvas.text(name, start, 17.0 * unit, palette::TEXT, Align::Left)
        };
        for (name, ring, core) in entries {
            canvas.dot([x + 7.0 * unit, y], 7.0 * unit, ring);
            canvas.dot([x + 7.0 * unit, y], 4.5 * unit, core);
            x += label(canvas, x, name);
        }
        let kinds = &self.layout.hazard_kinds;
        for (_, &kind) in kinds.iter().enumerate().filter(|(n, kind)| !kinds[..*n].contains(kind)) {
            let (left, right, top, foot) = (x, x + 14.0 * unit, y - 7.0 * unit, y + 7.0 * unit);
            let patch = vec![[left, top], [right, top], [right, foot], [left, foot]];
            canvas
                .paint(&[patch], 1.0, |p| hazard::colour(kind, p.map(|part| part / (7.0 * unit))));
            x += label(canvas, x, kind.name());
        }
        for body in [BodyKind::Child, BodyKind::Elderly, BodyKind::Wheelchair] {
            if self.layout.crowds.iter().any(|crowd| crowd.body == body) {
                let (centre, scale) = ([x + 6.0 * unit, y], 6.0 * unit);
                let figure = Figure { body, centre, heading: [0.0, 1.0], scale };
                figure.draw_aids(canvas, palette::CALM);
                figure.draw(canvas, palette::CALM);
                x += label(canvas, x, body.name());
            }
        }
        let lengths =
            (-1..5).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f32.powi(power)));
        let metres =
            lengths.take_while(|metres| metres * self.scale <= 140.0 * unit).last().unwrap_or(0.1);
        let (from, to) = (width - MARGIN * unit - metres * self.scale, width - MARGIN * unit);
        let bar = vec![
            [from, y - 4.0 * unit],
            [from, y + 3.0 * unit],
            [to, y + 3.0 * unit],
            [to, y - 4.0 * unit],
        ];
        canvas.stroke(&[bar], palette::MUTED, 1.0, 1.5 * unit);
        canvas.text(
            &format!("{metres} m"),
            [from - 8.0 * unit, y + 5.0 * unit],
            16.0 * unit,
            palette::MUTED,
            Align::Right,
        );
    }
}
