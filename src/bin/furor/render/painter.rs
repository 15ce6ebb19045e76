//! Draws a moment of a run: the floor, what is happening on it, and the people.

use furor::{Action, Arrangement, Person, Role, Simulation};
use tiny_skia::Pixmap;

use super::canvas::{Align, Canvas, Point};
use super::figure::Figure;
use super::hazard;
use super::map::Map;
use super::margins::{LEGEND, MARGIN, Margins, TITLE};
use super::places::{holes, is_safe};
use super::survey::Survey;
use crate::palette;

/// An adult's radius in metres, and the least that it is drawn with in pixels.
const BODY: f32 = 0.21;
const SMALLEST_BODY: f32 = 1.1;
/// The width for which sizes of text and margins are given; they grow and shrink with the picture.
const DESIGN_WIDTH: f32 = 1280.0;
/// The height of a storey's name.
const CAPTION: f32 = 22.0;

/// Draws frames of one scene. The floor is drawn once.
pub struct Painter {
    backdrop: Canvas,
    /// The walls, and all that lies outside the floor.
    surround: Pixmap,
    arrangement: Arrangement,
    map: Map,
    /// Pixels in one pixel of the design.
    unit: f32,
    shows_groups: bool,
    survey: Survey,
}

impl Painter {
    /// The picture is `width` pixels wide, and as high as the floor needs, up to a square.
    pub fn new(
        arrangement: Arrangement,
        survey: Survey,
        width: u16,
        shows_groups: bool,
    ) -> Option<Self> {
        let ([[x0, y0], [x1, y1]], width) = (arrangement.layout.bounds, f32::from(width));
        let unit = width / DESIGN_WIDTH;
        let top = TITLE + arrangement.captions().next().map_or(0.0, |_| CAPTION);
        let room = [width - 2.0 * MARGIN * unit, width - (top + LEGEND) * unit];
        let scale = (room[0] / (x1 - x0) as f32).min(room[1] / (y1 - y0) as f32);
        let wall = palette::wall_weight(scale) * scale;
        let depth = ((y1 - y0) as f32 * scale + 8.0 * unit + 2.0 * wall).max(120.0 * unit);
        let map = Map {
            centre: [(x0 + x1) / 2.0, (y0 + y1) / 2.0],
            middle: [width / 2.0, top * unit + depth / 2.0],
            scale,
        };
        let size = [width as u32, (depth + (top + LEGEND) * unit) as u32];
        Some(Self { shows_groups, survey, ..Self::of(arrangement, map, size, unit)? })
    }

    /// A moment in small, with no words: what lies between two corners of the arrangement.
    #[cfg(feature = "viewer")]
    pub fn thumbnail(
        arrangement: Arrangement,
        [[x0, y0], [x1, y1]]: [[f64; 2]; 2],
        size: [u32; 2],
        simulation: &Simulation,
    ) -> Option<Pixmap> {
        /// The share of the picture that is filled, and its pixels in one of the design.
        const FILLS: f32 = 0.92;
        const UNIT: f32 = 0.8;
        let [width, height] = size.map(|pixels| pixels as f32);
        let scale = FILLS * (width / (x1 - x0) as f32).min(height / (y1 - y0) as f32);
        let centre = [x0.midpoint(x1), y0.midpoint(y1)];
        let map = Map { centre, middle: [width / 2.0, height / 2.0], scale };
        Some(Self::of(arrangement, map, size, UNIT)?.picture(simulation).into_pixmap())
    }

    fn of(arrangement: Arrangement, map: Map, size: [u32; 2], unit: f32) -> Option<Self> {
        let mut backdrop = Canvas::new(size[0], size[1], palette::FLOOR)?;
        let (layout, mut surround) = (&arrangement.layout, backdrop.clone());
        for zone in &layout.zones {
            let (colour, opacity) =
                if is_safe(layout, zone) { (palette::EXIT, 0.16) } else { (palette::ZONE, 0.08) };
            backdrop.fill(&map.rings(zone), colour, opacity);
            backdrop.stroke(&map.rings(zone), colour, 0.45, unit);
        }
        let (floor, weight) =
            (map.rings(&layout.floor), palette::wall_weight(map.scale) * map.scale);
        surround.band(0.0, size[1] as f32, palette::BACKGROUND);
        surround.fill(&map.rings(&holes(&layout.floor)), palette::SOLID, 1.0);
        surround.stroke(&floor, palette::MASONRY, 1.0, 2.0 * weight);
        for exit in &layout.exits {
            backdrop.fill(&map.rings(exit), palette::WAY_OUT, 1.0);
            surround.fill(&map.rings(exit), palette::WAY_OUT, 1.0);
            surround.stroke(&map.rings(exit), palette::WAY_OUT, 1.0, 2.0 * weight);
        }
        let (surround, survey) = (surround.without(&floor), Survey::default());
        Some(Self { backdrop, surround, arrangement, map, unit, shows_groups: false, survey })
    }

    pub fn frame(&self, simulation: &Simulation) -> Pixmap {
        let mut canvas = self.picture(simulation);
        self.survey.draw_over(&mut canvas, self.map, self.unit);
        self.draw_labels(&mut canvas, simulation);
        let margins = Margins {
            layout: &self.arrangement.layout,
            unit: self.unit,
            scale: self.map.scale,
            shows_groups: self.shows_groups,
            shows_cut_off: self.survey.shows_cut_off(),
        };
        margins.draw_title(&mut canvas, simulation);
        margins.draw_legend(&mut canvas);
        canvas.into_pixmap()
    }

    fn picture(&self, simulation: &Simulation) -> Canvas {
        let mut canvas = self.backdrop.clone();
        self.draw_events(&mut canvas, simulation);
        self.draw_walls(&mut canvas);
        self.survey.draw_under(&mut canvas, self.map, self.unit);
        self.draw_doors(&mut canvas, simulation);
        if self.shows_groups {
            self.draw_groups(&mut canvas, simulation);
        }
        self.draw_people(&mut canvas, simulation);
        canvas
    }

    /// The pixel for a point of a storey, if that is shown.
    fn at(&self, storey: usize, point: [f64; 2]) -> Option<Point> {
        self.arrangement.place(storey, point).map(|point| self.map.at(point))
    }

    fn under(&self, person: Person) -> Option<Point> {
        self.at(person.storey(), person.position())
    }

    fn lines(&self, lines: &[Vec<[f64; 2]>]) -> Vec<Vec<Point>> {
        lines.iter().map(|line| line.iter().map(|&p| self.map.at(p)).collect()).collect()
    }

    fn draw_events(&self, canvas: &mut Canvas, simulation: &Simulation) {
        for hazard in simulation.hazards() {
            let corners = |(corners, &storey): (&[[f64; 2]; 3], _)| {
                corners.iter().map(|&p| self.at(storey, p)).collect()
            };
            let triangles: Vec<_> =
                hazard.triangles.iter().zip(&hazard.storeys).filter_map(corners).collect();
            let colour = |p: Point| hazard::colour(hazard.kind, p.map(|x| x / self.map.scale));
            canvas.paint(&triangles, hazard::OPACITY, colour);
        }
        for signal in simulation.signals() {
            let colour = signal.evokes.map_or(palette::EXIT, palette::emotion);
            let Some(centre) = self.at(signal.storey, signal.position) else { continue };
            // One that reaches far is fainter, or it would tint the whole floor.
            canvas.glow(
                centre,
                signal.radius * self.map.scale,
                colour,
                (1.0 / signal.radius).clamp(0.04, 0.13),
            );
        }
    }

    /// Covers all that is not floor, so that no glow lies outside it, and outlines the rest.
    fn draw_walls(&self, canvas: &mut Canvas) {
        let mut rings = self.map.rings(&self.arrangement.layout.floor);
        canvas.cover(&self.surround);
        rings.extend(self.lines(&self.arrangement.railings));
        canvas.stroke(&self.lines(&self.arrangement.treads), palette::WALL, 0.3, self.unit);
        canvas.stroke(&self.lines(&self.arrangement.arrows), palette::WALL, 0.7, 1.3 * self.unit);
        canvas.stroke(&rings, palette::WALL, 1.0, self.unit);
    }

    fn draw_doors(&self, canvas: &mut Canvas, simulation: &Simulation) {
        for (door, is_open) in self.arrangement.layout.doors.iter().zip(simulation.doors_open()) {
            let rings = self.map.rings(&door.area);
            canvas.fill(&rings, palette::DOOR, if is_open { 0.1 } else { 0.9 });
            canvas.stroke(&rings, palette::DOOR, if is_open { 0.3 } else { 1.0 }, 1.3 * self.unit);
        }
    }

    /// Ties each member to its leader.
    fn draw_groups(&self, canvas: &mut Canvas, simulation: &Simulation) {
        for group in simulation.groups() {
            let Some(leader) = self.under(group.leader()) else { continue };
            let beside = |member: Person| self.at(group.leader().storey(), member.position());
            let ties: Vec<_> =
                group.members().filter_map(|member| Some(vec![leader, beside(member)?])).collect();
            canvas.stroke(&ties, palette::feeling(group.leader().emotions()), 0.35, self.unit);
        }
    }

    fn draw_people(&self, canvas: &mut Canvas, simulation: &Simulation) {
        let scale = (BODY * self.map.scale).max(SMALLEST_BODY);
        for person in simulation.people() {
            let Some(centre) = self.under(person) else { continue };
            let colour = match person.role() {
                Role::Attacker => palette::HARM,
                _ => palette::feeling(person.emotions()),
            };
            let figure = Figure { body: person.body(), centre, heading: person.heading(), scale };
            let radius = figure.radius();
            figure.draw_aids(canvas, colour);
            if person.role() != Role::Public || self.shows_groups && person.is_leader() {
                let ring =
                    if person.role() == Role::Steward { palette::EXIT } else { palette::TEXT };
                canvas.dot(centre, radius + (0.3 * radius).max(1.5 * self.unit), ring);
            }
            if person.action() == Action::Down {
                canvas.dot(centre, radius, palette::TEXT);
                canvas.dot(centre, 0.7 * radius, palette::BACKGROUND);
                continue;
            }
            figure.draw(canvas, colour);
        }
    }

    /// Names each storey, and each event where it happens; one that many people carry is named once.
    fn draw_labels(&self, canvas: &mut Canvas, simulation: &Simulation) {
        for (name, corner) in self.arrangement.captions() {
            let [x, y] = self.map.at(corner);
            canvas.text(
                name,
                [x, y - 4.0 * self.unit - palette::wall_weight(self.map.scale) * self.map.scale],
                15.0 * self.unit,
                palette::TEXT,
                Align::Left,
            );
        }
        let mut signals = simulation.signals();
        signals.dedup_by_key(|signal| signal.name);
        for signal in signals.iter().filter(|signal| !signal.name.is_empty()) {
            let Some([x, y]) = self.at(signal.storey, signal.position) else { continue };
            let colour = signal.evokes.map_or(palette::EXIT, palette::emotion);
            canvas.tag(signal.name, [x, y - 14.0 * self.unit], 15.0 * self.unit, colour);
        }
    }
}
