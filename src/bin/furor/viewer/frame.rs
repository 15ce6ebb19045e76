//! Reads one moment of a run, and writes what the graphics card needs to draw it.

use std::array::from_fn;
use std::sync::LazyLock;

use bytemuck::{Pod, Zeroable};
use furor::{
    Action, Arrangement, BodyKind, Emotion, Emotions, Group, HazardKind, Person, PersonId, Role,
    Simulation,
};
use glam::{DVec2, Vec2, Vec4};
use rayon::prelude::*;

use crate::palette;

/// People per m² at the top of the density scale.
pub const DENSEST: f32 = 6.0;
/// The corners of a group's outline.
const CORNERS: usize = 16;
/// They are worked out four at a time.
const FOURS: usize = CORNERS / 4;
/// Metres between a group's outline and the centres of its outermost members.
const MARGIN: f32 = 0.36;
/// The most people whose routes are drawn.
const MOST_ROUTES: usize = 150;
/// The fewest people worth handing to another thread.
const BATCH: usize = 4096;

/// The palette's colour for each emotion, at each of 256 levels.
type Shades = [[[u8; 3]; 256]; 4];

static SHADES: LazyLock<Shades> = LazyLock::new(|| {
    let shade = |emotion, level| palette::feeling(Emotions::only(emotion, level as f32 / 255.0));
    Emotion::ALL.map(|emotion| from_fn(|level| shade(emotion, level)))
});

/// What a person's colour stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tint {
    /// The strongest emotion.
    #[default]
    Emotion,
    /// Fear alone.
    Fear,
    /// People per m².
    Density,
    /// Which group.
    Group,
}

/// What a frame should show.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lens {
    /// The people's colour.
    pub tint: Tint,
    /// Whether to outline groups.
    pub outlines: bool,
    /// Whether to trace routes.
    pub routes: bool,
    /// The one storey on show; none for all, side by side.
    pub storey: Option<usize>,
}

/// One person, as the shader reads it.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Figure {
    /// Metres from the frame's origin.
    pub position: [f32; 2],
    /// Velocity in 16ths of a metre a second, then heading in 127ths; 128 is zero.
    pub motion: [u8; 4],
    /// Red, green, blue, and how much it glows.
    pub colour: [u8; 4],
    /// The emotion on its face and how much of it, its role, and 1 if it leads or 2 if it is down,
    /// plus four times its kind of body.
    pub marks: [u8; 4],
    /// For picking.
    pub id: PersonId,
}

/// A triangle to fill. Drawn as an edge, it is the line between its first two corners.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Facet {
    /// Metres from the frame's origin.
    pub corners: [[f32; 2]; 3],
    /// Red, green, blue and opacity.
    pub colour: [u8; 4],
}

/// An event that can be perceived now.
#[derive(Clone, Debug)]
pub struct Signal {
    /// It may be empty.
    pub name: String,
    /// None if it reassures.
    pub evokes: Option<Emotion>,
    /// Whether it is someone who holds people back.
    pub holds: bool,
    /// In the scene's coordinates.
    pub position: DVec2,
    /// Metres.
    pub radius: f32,
}

/// One moment of one run.
#[derive(Debug)]
pub struct Frame {
    /// Seconds.
    pub time: f64,
    /// The point of the scene that positions are measured from, so that `f32` is fine enough.
    pub origin: DVec2,
    /// Everyone on the floor.
    pub figures: Vec<Figure>,
    /// The groups, each as a fan of triangles whose edges are its outline.
    pub outlines: Vec<Facet>,
    /// The routes of a sample of the people, as edges.
    pub routes: Vec<Facet>,
    /// Those who are in a crush, once they have been marked.
    pub crushed: Vec<Figure>,
    /// All that the hazards have reached. In place of an opacity, each has its kind's number.
    pub hazards: Vec<Facet>,
    /// The events.
    pub signals: Vec<Signal>,
    /// For each door.
    pub doors_open: Vec<bool>,
}

/// By storey: the point of it that lies at the frame's origin, unless it is not shown.
struct Origins(Vec<Option<DVec2>>);

impl Origins {
    fn new(arrangement: &Arrangement, origin: DVec2) -> Self {
        let of = |storey| Some(origin - DVec2::from(arrangement.place(storey, [0.0; 2])?));
        Self((0..arrangement.layout.storeys.len()).map(of).collect())
    }

    #[inline]
    fn of(&self, person: Person) -> Option<DVec2> {
        if let [only] = self.0[..] { only } else { self.0[person.storey()] }
    }
}

impl Facet {
    /// A triangle given in the scene's coordinates.
    pub fn new(corners: [[f64; 2]; 3], origin: DVec2, [r, g, b]: [u8; 3], opacity: u8) -> Self {
        Self { corners: corners.map(|p| local(p, origin).into()), colour: [r, g, b, opacity] }
    }

    /// The edges along a line given in the scene's coordinates.
    pub fn along(
        line: &[[f64; 2]],
        origin: DVec2,
        colour: [u8; 3],
        opacity: u8,
    ) -> impl Iterator<Item = Self> {
        line.windows(2)
            .map(move |ends| Self::new([ends[0], ends[1], ends[1]], origin, colour, opacity))
    }
}

impl Frame {
    /// The run as it stands, on the storeys that are arranged.
    pub fn capture(simulation: &Simulation, arrangement: &Arrangement, lens: Lens) -> Self {
        let origin = DVec2::from(arrangement.layout.bounds[0]);
        let origins = Origins::new(arrangement, origin);
        let (mut people, shades) = (Vec::with_capacity(simulation.people().len()), &*SHADES);
        people
            .extend(simulation.people_unordered().filter_map(|one| Some((one, origins.of(one)?))));
        let people = people.into_par_iter().with_min_len(BATCH);
        let figures = people.map(|(person, origin)| figure(person, origin, lens, shades)).collect();
        let hazards = simulation.hazards().into_iter().flat_map(|hazard| {
            let kind =
                [HazardKind::Smoke, HazardKind::Water].iter().position(|&k| k == hazard.kind);
            let (kind, origins) = (kind.map_or(0, |n| n as u8 + 1), &origins);
            hazard.triangles.into_iter().zip(hazard.storeys).filter_map(move |(corners, storey)| {
                Some(Facet::new(corners, origins.0[storey]?, palette::HAZARD, kind))
            })
        });
        let signals = simulation.signals().into_iter().filter_map(|signal| {
            Some(Signal {
                name: signal.name.to_owned(),
                evokes: signal.evokes,
                holds: signal.act == Some("hold-back"),
                position: arrangement.place(signal.storey, signal.position)?.into(),
                radius: signal.radius,
            })
        });
        Self {
            time: simulation.time(),
            origin,
            figures,
            outlines: if lens.outlines {
                outlines(simulation, &origins, lens.tint)
            } else {
                Vec::new()
            },
            routes: if lens.routes { routes(simulation, arrangement, origin) } else { Vec::new() },
            crushed: Vec::new(),
            hazards: hazards.collect(),
            signals: signals.collect(),
            doors_open: simulation.doors_open().collect(),
        }
    }

    /// Marks those who have at least `density` people per m² round them.
    pub fn mark_crush(&mut self, simulation: &Simulation, density: f32) {
        let [r, g, b] = palette::HARM;
        let is_in =
            |one: &&Figure| simulation.person(one.id).is_some_and(|p| p.density() >= density);
        let marked = |one: &Figure| Figure { colour: [r, g, b, 255], ..*one };
        self.crushed = self.figures.iter().filter(is_in).map(marked).collect();
    }

    /// Everyone's id and place in the scene's coordinates.
    pub fn places(&self) -> impl Iterator<Item = (PersonId, DVec2)> {
        self.figures.iter().map(|one| (one.id, self.origin + Vec2::from(one.position).as_dvec2()))
    }

    /// Whoever is nearest to a point, within `reach` metres.
    pub fn nearest(&self, point: DVec2, reach: f64) -> Option<PersonId> {
        let distances = self.places().map(|(id, place)| (id, place.distance_squared(point)));
        let near = distances.filter(|&(_, squared)| squared <= reach * reach);
        near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id)
    }
}

/// A scale from 0 to 1 that grows lighter all the way, so that it reads without its hues.
pub fn heat(level: f32) -> [u8; 3] {
    const STOPS: [[f32; 3]; 4] =
        [[74.0, 84.0, 130.0], [170.0, 70.0, 150.0], [245.0, 125.0, 70.0], [255.0, 240.0, 150.0]];
    let place = level.clamp(0.0, 1.0) * 3.0;
    let stop = (place as usize).min(2);
    let (from, to, share) = (STOPS[stop], STOPS[stop + 1], place - stop as f32);
    from_fn(|i| (from[i] + (to[i] - from[i]) * share) as u8)
}

fn group_colour(group: Group) -> [u8; 3] {
    /// From Okabe and Ito, "Color Universal Design", with the darkest made lighter.
    const COLOURS: [[u8; 3]; 7] = [
        [230, 159, 0],
        [86, 180, 233],
        [0, 178, 130],
        [240, 228, 66],
        [70, 120, 230],
        [213, 94, 0],
        [204, 121, 167],
    ];
    COLOURS[group.id() as usize % COLOURS.len()]
}

#[inline]
fn local(point: [f64; 2], origin: DVec2) -> Vec2 {
    (DVec2::from(point) - origin).as_vec2()
}

/// The strongest emotion's index, and its level out of 255. It has no branch to guess wrongly.
#[inline]
fn strongest(emotions: Emotions) -> (u8, u8) {
    let levels = Vec4::from(emotions.to_array());
    let most = levels.max_element();
    ((levels.cmpeq(Vec4::splat(most)).bitmask().trailing_zeros() % 4) as u8, byte(255.0 * most))
}

/// The nearest byte. Adding 2²³ leaves it in the lowest bits, which is much quicker than a cast.
#[inline]
fn byte(value: f32) -> u8 {
    (value.clamp(0.0, 255.0) + 8_388_608.0).to_bits() as u8
}

#[inline]
fn figure(person: Person, origin: DVec2, lens: Lens, shades: &Shades) -> Figure {
    let (felt, (face, how_much)) = (person.emotions(), strongest(person.expression()));
    let on_scale = |level: f32| (heat(level), byte(255.0 * level));
    let ([r, g, b], glow) = match lens.tint {
        Tint::Emotion => {
            let (emotion, level) = strongest(felt);
            (shades[usize::from(emotion)][usize::from(level)], level)
        }
        Tint::Fear => on_scale(felt.fear),
        Tint::Density => on_scale(person.density() / DENSEST),
        Tint::Group => (person.group().map_or(palette::CALM, group_colour), 0),
    };
    let ([vx, vy], [hx, hy]) = (person.velocity(), person.heading());
    let signed = |value: f32| byte(value + 128.0);
    let role = match person.role() {
        Role::Steward => 1,
        Role::Agitator => 2,
        Role::Trainee => 3,
        Role::Attacker => 4,
        _ => 0,
    };
    let standing = match person.action() {
        Action::Down => 2,
        _ => u8::from(lens.outlines && person.is_leader()),
    };
    let body = match person.body() {
        BodyKind::Child => 1,
        BodyKind::Elderly => 2,
        BodyKind::Wheelchair => 3,
        _ => 0,
    };
    Figure {
        position: local(person.position(), origin).into(),
        motion: [signed(vx * 16.0), signed(vy * 16.0), signed(hx * 127.0), signed(hy * 127.0)],
        colour: [r, g, b, glow],
        marks: [face, how_much, role, standing + 4 * body],
        id: person.id(),
    }
}

fn outlines(simulation: &Simulation, origins: &Origins, tint: Tint) -> Vec<Facet> {
    let turn = std::f32::consts::TAU / CORNERS as f32;
    let way = |k: usize| Vec2::from_angle(k as f32 * turn);
    let ways = [0, 1].map(|axis| from_fn(|n| from_fn(|k| way(4 * n + k)[axis]).into()));
    let groups = simulation.groups().filter_map(|group| Some((group, origins.of(group.leader())?)));
    let groups: Vec<(Group, DVec2)> = groups.collect();
    let groups = groups.into_par_iter().with_min_len(BATCH / CORNERS);
    groups
        .map(|(group, origin)| outline(group, origin, tint, &ways))
        .collect::<Vec<_>>()
        .into_flattened()
}

/// Joins the members who stand furthest out in each of a few ways, given as their x and their y.
/// That is a convex hull with round corners, and needs no sorting.
#[inline]
fn outline(group: Group, origin: DVec2, tint: Tint, ways: &[[Vec4; FOURS]; 2]) -> [Facet; CORNERS] {
    let [across, up] = ways;

    let [mut reach, mut xs, mut ys] = [[Vec4::MIN; FOURS]; 3];
    let mut felt = Vec4::ZERO;
    for member in group.members() {
        let p = local(member.position(), origin);
        let (x, y) = (Vec4::splat(p.x), Vec4::splat(p.y));
        felt += Vec4::from(member.emotions().to_array());
        for n in 0..FOURS {
            let far = x * across[n] + y * up[n];
            let is_further = far.cmpgt(reach[n]);
            reach[n] = far.max(reach[n]);
            xs[n] = Vec4::select(is_further, x, xs[n]);
            ys[n] = Vec4::select(is_further, y, ys[n]);
        }
    }
    let [r, g, b] = match tint {
        Tint::Emotion => palette::feeling((felt / group.members().len() as f32).to_array().into()),
        Tint::Group => group_colour(group),
        Tint::Fear | Tint::Density => palette::CALM,
    };
    let within = [xs[0].x, ys[0].x];
    let mut facets = [Facet { corners: [within; 3], colour: [r, g, b, 255] }; CORNERS];
    for n in 0..FOURS {
        let (x, y) = (xs[n] + MARGIN * across[n], ys[n] + MARGIN * up[n]);
        for k in 0..4 {
            facets[4 * n + k].corners[0] = [x[k], y[k]];
            facets[(4 * n + k + CORNERS - 1) % CORNERS].corners[1] = [x[k], y[k]];
        }
    }
    facets
}

/// Someone's route in the picture, as a line on each storey.
pub fn route(person: Person, arrangement: &Arrangement) -> Vec<Vec<[f64; 2]>> {
    let points = person.route_with_storeys();
    let line = |part: &[(usize, [f64; 2])]| {
        part.iter().map(|&(storey, p)| arrangement.place(storey, p)).collect()
    };
    points.chunk_by(|a, b| a.0 == b.0).filter_map(line).collect()
}

fn routes(simulation: &Simulation, arrangement: &Arrangement, origin: DVec2) -> Vec<Facet> {
    // Sampling by id keeps the same people's routes on show from frame to frame.
    let every = simulation.people().len().div_ceil(MOST_ROUTES).next_power_of_two();
    let mut facets = Vec::new();
    for person in simulation.people().filter(|person| (person.id() as usize).is_multiple_of(every))
    {
        for line in route(person, arrangement) {
            facets.extend(Facet::along(&line, origin, palette::EXIT, 255));
        }
    }
    facets
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_frame_has_everyone_in_the_palette_s_colour_and_within_their_group_s_outline() {
        use super::*;

        let mut run = Simulation::new(&furor::Scene::built_in("titanic").unwrap()).unwrap();
        run.advance(2.5).unwrap();
        let arrangement = run.scene().layout().one_storey(0);
        let frame = Frame::capture(&run, &arrangement, Lens { outlines: true, ..Lens::default() });
        assert_eq!(frame.figures.len(), run.people().len());
        for figure in &frame.figures {
            let person = run.person(figure.id).unwrap();
            assert_eq!(frame.nearest(person.position().into(), 0.001), Some(figure.id));
            let plain = palette::feeling(person.emotions());
            assert!((0..3).all(|part| plain[part].abs_diff(figure.colour[part]) <= 1));
            assert_eq!(figure.marks[0], person.expression().strongest() as u8);
        }
        assert!(!frame.outlines.is_empty());
        for (group, outline) in run.groups().zip(frame.outlines.chunks(CORNERS)) {
            for (member, edge) in group.members().flat_map(|m| outline.iter().map(move |e| (m, e)))
            {
                let [from, to, _] = edge.corners.map(Vec2::from);
                assert!((to - from).perp_dot(local(member.position(), frame.origin) - from) > 0.0);
            }
        }
    }
}
