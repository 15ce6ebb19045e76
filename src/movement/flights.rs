//! Walking on stairs, ramps and escalators. Reads who is on each flight; lowers their wished speeds to
//! what the slope and the people ahead allow, carries those who are on a belt, and counts who passes.

use glam::Vec2;
use rayon::prelude::*;

use crate::floor::building::{Flight, StairKind};
use crate::floor::gait::Slope;
use crate::floor::sheet::Sheet;
use crate::people::People;
use crate::people::bodies::{Bodies, Wish};
use crate::people::columns::{BATCH, InBatches};
use crate::space::Environment;
use crate::terms::ramp;

// On steps people keep a tread or two free. These are our choices, fitted to a stair's capacity.
/// Metres ahead, and to either side, within which others count as the crowd before someone.
const AHEAD: f32 = 1.5;
const BESIDE: f32 = 1.0;
/// People per m² in that crowd up to which a stair carries its capacity, and at which it all but stops.
const CONGESTED: [f32; 2] = [2.0, 3.8];
/// Metres a second at which people then still creep, so that no jam is for good.
const CREEPING: f32 = 0.08;
/// The most that haste multiplies a speed on steps by.
const MOST_HASTE: f32 = 1.5;

/// Metres a second. It is next to nothing, but tells others that someone who rides is going their way.
const RIDING: f32 = 0.01;
/// People a second for each metre of width at which nobody can walk on an escalator any more: the most
/// that was counted in the trial at Holborn, as quoted by others.
const MOST_CARRIED: f32 = 1.87;
/// Metres from an escalator's end at which riders start to walk off (our choice).
const STEPPING_OFF: f32 = 0.4;
/// Riders step to the right, at so many metres a second, to within so many metres of the side, if the
/// crowd ahead is thinner than so many per m² (our choices).
const SIDLING: f32 = 0.25;
const AT_THE_SIDE: f32 = 0.27;
const SPARSE: f32 = 0.8;

/// Someone on a flight.
#[derive(Clone, Copy)]
struct Climber {
    slot: usize,
    flight: usize,
    /// In plan, and the metres along the flight's axis.
    place: Vec2,
    along: f32,
}

#[derive(Clone)]
pub(super) struct Flights {
    /// By flight: how many have passed its middle.
    pub passed: Vec<u64>,
    /// By flight, and then along it.
    climbers: Vec<Climber>,
}

impl Flights {
    pub fn new(sheet: &Sheet) -> Self {
        Self { passed: vec![0; sheet.building.flights.len()], climbers: Vec::new() }
    }

    /// Counts those who have passed a flight's middle on the last step.
    pub fn count(&mut self, sheet: &Sheet, bodies: &Bodies) {
        for climber in &mut self.climbers {
            let Climber { slot, flight: number, place, .. } = *climber;
            let flight = &sheet.building.flights[number];
            let now = sheet.plan(bodies.position[slot]);
            climber.place = now;
            let [before, after] = [place, now].map(|p| flight.progress(p) >= 0.5);
            if before != after {
                // Someone who is shoved back has not passed after all.
                let meant = bodies.wish[slot].direction.normalize_or(bodies.heading[slot]);
                let change = if after == (meant.dot(flight.axis) >= 0.0) { 1 } else { -1 };
                self.passed[number] = self.passed[number].saturating_add_signed(change);
            }
        }
    }

    /// Notes who is on each flight.
    pub fn watch(&mut self, sheet: &Sheet, people: &People) {
        if sheet.building.flights.is_empty() {
            return;
        }
        self.climbers = people.select(|slot| {
            let here = people.bodies.position[slot];
            let (flight, slope) = sheet.flight_of(sheet.tile_at(here))?;
            let place = sheet.plan(here);
            Some(Climber { slot, flight, place, along: slope.axis.dot(place) })
        });
        self.climbers.sort_by(|a, b| a.flight.cmp(&b.flight).then(a.along.total_cmp(&b.along)));
    }

    /// Call it once for each tick's wishes.
    pub fn amend_wishes(&self, sheet: &Sheet, bodies: &mut Bodies) {
        let wish = |n: usize| wish(sheet, bodies, &self.climbers, n);
        let wishes: Vec<Wish> =
            (0..self.climbers.len()).into_par_iter().in_batches(2 * BATCH).map(wish).collect();
        for (climber, wish) in self.climbers.iter().zip(wishes) {
            bodies.wish[climber.slot] = wish;
        }
    }

    /// Moves people along with the belts that they stand on.
    pub fn carry(&self, env: &Environment, bodies: &mut Bodies) {
        let (building, seconds) = (&env.sheet().building, env.clock.step as f32);
        for &Climber { slot, flight, .. } in &self.climbers {
            let flight = &building.flights[flight];
            if building.stairs[flight.stair].kind == StairKind::Escalator {
                let slope = flight.slope(&building.stairs, true);
                let belt = slope.flight.axis * slope.stair.belt * slope.foreshortening();
                let end = env.walls.slide(bodies.position[slot], belt * seconds);
                if bodies.is_down(slot) {
                    bodies.spot[slot] = env.mesh().locate(end, bodies.spot[slot]);
                } else {
                    bodies.velocity[slot] += (end - bodies.position[slot]) / seconds;
                }
                bodies.position[slot] = end;
            }
        }
    }
}

/// What becomes of the wish of climber number `n`.
fn wish(sheet: &Sheet, bodies: &Bodies, climbers: &[Climber], n: usize) -> Wish {
    let Climber { slot, flight, place, .. } = climbers[n];
    let (flight, stairs, wish) =
        (&sheet.building.flights[flight], &sheet.building.stairs, bodies.wish[slot]);
    let kind = stairs[flight.stair].kind;
    let is_forwards = kind == StairKind::Escalator || wish.direction.dot(flight.axis) >= 0.0;
    let (slope, level_speed) = (flight.slope(stairs, is_forwards), bodies.free_speed[slot]);
    let (usual, haste) = (slope.speed(bodies.kind[slot], level_speed), wish.speed / level_speed);
    let crowd = || crowd_ahead(flight, climbers, n, is_forwards);
    match kind {
        StairKind::Ramp => Wish { speed: usual * haste, ..wish },
        StairKind::Stair => {
            let speed = (usual * haste.min(MOST_HASTE)).min(allowed_speed(slope, crowd()));
            Wish { speed, ..wish }
        }
        StairKind::Escalator => {
            let draw = f32::from((bodies.tie_breaker[slot] >> 16) as u8) / 256.0;
            let is_at_end = (1.0 - flight.progress(place)) * flight.run < STEPPING_OFF;
            let (direction, speed) = if is_at_end {
                (flight.axis, usual)
            } else if wish.speed > 0.0 && (draw < slope.stair.walkers || wish.push > 0.0) {
                let room = MOST_CARRIED / crowd() - slope.stair.belt * slope.foreshortening();
                (flight.axis, (usual * haste.min(MOST_HASTE)).min(room.max(RIDING)))
            } else if flight.room_beside(place)[0] > AT_THE_SIDE && crowd() < SPARSE {
                ((flight.axis - 3.0 * flight.axis.perp()).normalize(), SIDLING)
            } else {
                (flight.axis, RIDING)
            };
            Wish { direction, speed, ..wish }
        }
    }
}

/// The speed at which a crowd of this `density` passes as many as the stair can take.
fn allowed_speed(slope: Slope, density: f32) -> f32 {
    let flow = slope.capacity().unwrap_or(f32::INFINITY) * (1.0 - ramp(density, CONGESTED));
    (flow / density).max(CREEPING)
}

/// People per m² before climber number `n`, the nearer counting for more.
fn crowd_ahead(flight: &Flight, climbers: &[Climber], n: usize, is_forwards: bool) -> f32 {
    let me = climbers[n];
    let is_near =
        |other: &&Climber| other.flight == me.flight && (other.along - me.along).abs() < AHEAD;
    let weight = |other: &Climber| {
        let aside = flight.axis.perp_dot(other.place - me.place).abs();
        (1.0 - (other.along - me.along).abs() / AHEAD) * (1.0 - aside / BESIDE).max(0.0)
    };
    let people: f32 = if is_forwards {
        climbers[n + 1..].iter().take_while(is_near).map(weight).sum()
    } else {
        climbers[..n].iter().rev().take_while(is_near).map(weight).sum()
    };
    let sides = flight.room_beside(me.place).map(|metres| metres.min(BESIDE));
    let width: f32 = sides.iter().map(|side| side - side * side / (2.0 * BESIDE)).sum();
    people.max(0.0) / (width * AHEAD / 2.0)
}
