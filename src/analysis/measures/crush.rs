//! Where, when and for how long the crowd was dangerously dense. Reads the density round each person
//! twice a second, and follows each dense patch from sample to sample as one spell. Dense squares of
//! floor that touch are one patch.

use std::collections::BTreeMap;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::crowd_pressure::{CrowdPressure, SQUARE, Square, square_of};
use crate::floor::sheet::Sheet;
use crate::setup::Setup;
use crate::world::World;

// All of these are our choices.
/// Seconds for which a square may ease before it leaves its spell.
const LULL: f64 = 3.0;
/// A spell counts from so many seconds, and so many people at once. Less is a jostle.
const SHORTEST: f64 = 2.0;
const FEWEST: u32 = 3;
/// The most spells that are described one by one.
const MOST_LISTED: usize = 20;
/// Metres within which a spell is named after a door, an exit or a zone.
const BESIDE: f32 = 4.0;

/// The spells of dangerous density in a run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Crush {
    /// The people per m² that count as dangerous: the scene's `crush.density`.
    pub density: f32,
    /// The most people per m² round anyone, in a spell or not.
    pub peak_density: f32,
    /// How many spells there were.
    pub spells: u64,
    /// The time spent in them, summed over people.
    pub person_seconds: f64,
    /// Up to 20 spells, the one with most `person_seconds` first.
    pub worst: Vec<CrushSpell>,
    /// The highest crowd pressure anywhere, per s²: density times the variance of the local velocity.
    /// From 0.02 a crowd is turbulent.
    #[serde(default)]
    pub peak_pressure: f32,
}

/// One patch of floor that was dangerously dense, for 2 s or more and for 3 people or more.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CrushSpell {
    /// Where it was densest.
    pub position: [f64; 2],
    /// The name of the storey that that is on, if there are several.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub storey: Option<String>,
    /// The door, exit, stair or zone within 4 m of there, if there is one.
    pub near: Option<String>,
    /// When it began, in seconds.
    pub start: f64,
    /// For how long it lasted.
    pub seconds: f64,
    /// People per m² at its worst.
    pub peak_density: f32,
    /// The most people in it at once.
    pub people: u32,
    /// The time spent in it, summed over people.
    pub person_seconds: f64,
    /// The highest crowd pressure in it, per s².
    #[serde(default)]
    pub peak_pressure: f32,
}

/// Some people who are too close together.
#[derive(Clone, Copy, Default)]
struct Crowding {
    people: u32,
    peak: f32,
    densest: Vec2,
    pressure: f32,
}

#[derive(Clone, Copy)]
struct Spell {
    start: f64,
    end: f64,
    worst: Crowding,
    person_seconds: f64,
}

#[derive(Clone, Copy)]
struct DenseSquare {
    /// An index of the open spells; none for a square that has only just become dense.
    spell: Option<usize>,
    last_dense: f64,
    now: Crowding,
}

#[derive(Clone, Default)]
pub(crate) struct CrushWatch {
    last_sample: f64,
    peak: f32,
    squares: BTreeMap<Square, DenseSquare>,
    open: Vec<Spell>,
    closed: SpellTotals,
    pub pressure: CrowdPressure,
}

/// Sums over spells, and the worst of them.
#[derive(Clone, Default)]
struct SpellTotals {
    spells: u64,
    person_seconds: f64,
    worst: Vec<Spell>,
}

impl CrushWatch {
    pub fn after_step(&mut self, world: &World) {
        if !world.env.clock.is_regrouping() {
            return;
        }
        let now = world.env.clock.time();
        let since = std::mem::replace(&mut self.last_sample, now);
        self.pressure.sample(&world.people);
        self.mark_dense_squares(world, now);
        // Of a spell that has split, the larger part carries it on.
        let mut patches = patches(std::mem::take(&mut self.squares), world.env.sheet());
        patches.sort_by_key(|patch| std::cmp::Reverse(patch.len()));
        let mut earlier: Vec<Option<Spell>> = self.open.drain(..).map(Some).collect();
        for patch in patches {
            let crowding =
                patch.iter().fold(Crowding::default(), |all, (_, dense)| all.beside(dense.now));
            let person_seconds = f64::from(crowding.people) * (now - since);
            let latest = Spell { start: since, end: now, worst: crowding, person_seconds };
            let parts = patch.iter().filter_map(|(_, dense)| earlier[dense.spell?].take());
            if let Some(spell) =
                parts.chain((crowding.people > 0).then_some(latest)).reduce(Spell::and)
            {
                let (index, now) = (Some(self.open.len()), Crowding::default());
                let squares = patch
                    .iter()
                    .map(|&(at, dense)| (at, DenseSquare { spell: index, now, ..dense }));
                self.squares.extend(squares);
                self.open.push(spell);
            }
        }
        earlier.into_iter().flatten().for_each(|spell| self.closed.enter(spell));
    }

    fn mark_dense_squares(&mut self, world: &World, now: f64) {
        let bodies = &world.people.bodies;
        self.squares.retain(|_, dense| now - dense.last_dense <= LULL);
        let least = self.peak.min(world.env.setup.crush_density);
        for slot in world.people.select(|slot| (bodies.density[slot] >= least).then_some(slot)) {
            let (peak, densest) = (bodies.density[slot], bodies.position[slot]);
            self.peak = self.peak.max(peak);
            if peak >= world.env.setup.crush_density {
                let fresh = DenseSquare { spell: None, last_dense: now, now: Crowding::default() };
                let square = square_of(densest);
                let pressure = self.pressure.at(densest);
                let dense = self.squares.entry(square).or_insert(fresh);
                (dense.last_dense, dense.now) =
                    (now, dense.now.beside(Crowding { people: 1, peak, densest, pressure }));
            }
        }
    }

    /// All spells so far, those still going on included.
    pub fn crush(&self, setup: &Setup) -> Crush {
        let mut ledger = self.closed.clone();
        self.open.iter().for_each(|&spell| ledger.enter(spell));
        let describe = |spell: &Spell| CrushSpell {
            position: setup.floor.frame.scene(spell.worst.densest).map(rounded),
            storey: setup.floor.frame.storey_name(spell.worst.densest).map(Into::into),
            near: named_area(setup, spell.worst.densest),
            start: spell.start,
            seconds: rounded(spell.end - spell.start),
            peak_density: rounded(spell.worst.peak.into()) as f32,
            people: spell.worst.people,
            person_seconds: rounded(spell.person_seconds),
            peak_pressure: finely_rounded(spell.worst.pressure),
        };
        Crush {
            density: setup.crush_density,
            peak_density: rounded(self.peak.into()) as f32,
            spells: ledger.spells,
            person_seconds: rounded(ledger.person_seconds),
            worst: ledger.worst.iter().map(describe).collect(),
            peak_pressure: finely_rounded(self.pressure.peak()),
        }
    }
}

impl Crowding {
    fn beside(self, other: Self) -> Self {
        Self {
            people: self.people + other.people,
            pressure: self.pressure.max(other.pressure),
            ..if other.peak > self.peak { other } else { self }
        }
    }
}

impl Spell {
    fn and(self, other: Self) -> Self {
        let people = self.worst.people.max(other.worst.people);
        Self {
            start: self.start.min(other.start),
            end: self.end.max(other.end),
            worst: Crowding { people, ..self.worst.beside(other.worst) },
            person_seconds: self.person_seconds + other.person_seconds,
        }
    }
}

impl SpellTotals {
    fn enter(&mut self, spell: Spell) {
        if rounded(spell.end - spell.start) >= SHORTEST && spell.worst.people >= FEWEST {
            self.spells += 1;
            self.person_seconds += spell.person_seconds;
            let rank = self.worst.partition_point(|one| one.person_seconds >= spell.person_seconds);
            self.worst.insert(rank, spell);
            self.worst.truncate(MOST_LISTED);
        }
    }
}

/// Sorts squares into sets that touch, if only at a corner or over a seam.
fn patches(
    mut squares: BTreeMap<Square, DenseSquare>,
    sheet: &Sheet,
) -> Vec<Vec<(Square, DenseSquare)>> {
    let mut patches = Vec::new();
    while let Some(first) = squares.pop_first() {
        let (mut patch, mut visited) = (vec![first], 0);
        while let Some(&(square, dense)) = patch.get(visited) {
            let views =
                sheet.views(dense.now.densest, SQUARE).skip(1).filter(|_| dense.now.people > 0);
            let beyond = views.map(|(_, p)| square_of(p));
            let around = std::iter::once(square).chain(beyond).flat_map(|[x, y]: Square| {
                (-1..=1).flat_map(move |dx| (-1..=1).map(move |dy| [x + dx, y + dy]))
            });
            patch.extend(around.filter_map(|square| squares.remove_entry(&square)));
            visited += 1;
        }
        patches.push(patch);
    }
    patches
}

/// The nearest door or exit; failing that, a stair; failing that, the nearest zone.
fn named_area(setup: &Setup, p: Vec2) -> Option<String> {
    let openings = setup.doors.iter().map(|door| &door.place).chain(&setup.exits);
    let places = openings.map(|place| (0, place)).chain(setup.zones.iter().map(|zone| (1, zone)));
    let near = places.filter_map(|(rank, place)| {
        let gap = if place.region.contains(p) { 0.0 } else { place.region.nearest(p).distance(p) };
        (gap <= BESIDE).then_some(((rank, gap.to_bits()), place))
    });
    let sheet = setup.floor.sheet();
    let stair = sheet
        .views(p, BESIDE)
        .find_map(|(tile, _)| sheet.building.stair_of(sheet.tiles[tile].surface));
    let stair = stair.map(|stair| ((0, u32::MAX), &sheet.building.stairs[stair].name));
    let near = near.map(|(order, place)| (order, &place.name)).chain(stair);
    near.min_by_key(|&(order, _)| order).map(|(_, name)| name.clone())
}

fn finely_rounded(pressure: f32) -> f32 {
    (pressure * 1e4).round() / 1e4
}

fn rounded(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}
