//! How fast one person may walk in their surroundings. Speed follows the gap ahead, as in Tordeux,
//! Chraibi and Seyfried, "Collision-free speed model for pedestrian dynamics", and the crowd ahead.
//!
//! The constants are our choice. Those of a calm crowd that moves are fitted to the measured crowds in
//! `docs/validation.md`.

use super::surroundings::{REACH, Surroundings, density};
use super::walker::Walker;
use crate::terms::branchless::{TINY, greater, lesser, pick, positive, rising};

/// Metres behind another's centre at which a person stops. It is less than a body, so people nudge.
const STANDSTILL: f32 = 0.23;
/// Metres of mean spacing at which free flow ends, and the seconds in which people cover any more.
const JAM_SPACING: f32 = 0.48;
const CROWD_TIME_GAP: f32 = 0.35;
/// The share of their wished speed that people give up in company, however freely it flows.
const COMPANY_SLOWING: f32 = 0.03;
/// A denser crowd shuffles: at so many m/s, falling evenly to nothing at so many people per m².
const SHUFFLE: f32 = 0.22;
const STANDSTILL_DENSITY: f32 = 7.0;
/// Where courses converge, as before an opening, people contend for the gaps and shuffle so many m/s
/// faster. They do so in full from this convergence: that of a crowd some metres from a door.
/// That is how an opening of any width passes more than a corridor does.
const MERGING: f32 = 1.03;
const FUNNEL: f32 = 0.065;
/// The share of the floor that a crowd is spread over that a wall at one's side takes; what walls on
/// both sides take beyond that; and the least that is left. Without these, narrow passages seem empty.
const ONE_WALL: f32 = 0.15;
const BOTH_WALLS: f32 = 0.72;
const LEAST_FLOOR: f32 = 0.19;
/// m/s at which a file still creeps when walls leave it no floor, until it is so many metres apart.
const CREEP: f32 = 0.1;
const CREEP_SPACING: f32 = 0.32;

/// However dense it is, people keep up with those ahead: to within so many m/s, and up to so many.
/// So the pace in an opening carries back into the crowd before it.
const FALLING_BEHIND: f32 = 0.14;
const KEEPING_UP: f32 = 0.9;
/// Less company ahead than this is someone at the very edge of reach, who sets no pace.
const GLIMPSE: f32 = 0.01;
/// Someone who was held up is slow to go faster than so many m/s again. In full company it forgoes this
/// share of what it could gain, and it forgets a hindrance in so many seconds.
const UNHURRIED: f32 = 1.0;
const RELUCTANCE: f32 = 0.94;
const MEMORY: f32 = 1.0;
/// The crowding from which company is full: that of about one person per m².
const FULL_COMPANY: f32 = 1.0;

/// The share of their wished speed that people give up to thread through a stream that comes at them,
/// and the counterflow from which they do: one person within reach ahead.
const THREADING: f32 = 0.38;
const ONCOMING: f32 = 0.05;
/// The crowding from which that costs anything, so that two people pass freely; and from which it
/// costs in full.
const PASSING_FREELY: f32 = 0.5;
const HEMMED_IN: f32 = 0.8;
/// m/s at which people work past those who will not clear the way, so that no jam is for good.
const SQUEEZING: f32 = 0.22;
/// Metres behind someone who goes the same way within which a person waits instead.
const QUEUEING: f32 = 0.45;
/// The opposition from which they do so in full. It is low, so that they go on when nearly abreast.
const FULLY_OPPOSED: f32 = 0.33;

/// A patient person stops so many metres further back, and at this mean spacing: 3.1 people per m².
const QUEUE_GAP: f32 = 0.22;
const QUEUE_SPACING: f32 = 0.57;
/// What full panic adds to the density at which a shuffle ends; and the share that it adds to speed
/// in a crowd.
const PANIC_DENSITY: f32 = 2.7;
const HASTE: f32 = 0.03;
/// People per m² by which full pressure from behind packs a crowd further.
const COMPRESSION: f32 = 1.5;

/// The fastest that a person will walk just now, in m/s.
#[inline(always)]
pub(super) fn speed(me: &Walker, around: &Surroundings, time_gap: f32) -> f32 {
    let following = (around.headway - STANDSTILL) / time_gap;
    let allowed = lesser(following, in_crowd(me, around, time_gap)) * (1.0 + me.push * HASTE);

    let company = lesser(1.0, around.crowding * (1.0 / FULL_COMPANY)) * (1.0 - me.push);
    let threading = lesser(1.0, around.counterflow * (1.0 / ONCOMING))
        * rising(around.crowding, PASSING_FREELY, HEMMED_IN);
    let wished =
        me.wished_speed * (1.0 - COMPANY_SLOWING * company) * (1.0 - THREADING * threading);

    let possible = positive(lesser(wished, allowed));
    let accustomed = greater(UNHURRIED, me.wished_speed * (1.0 - me.hindrance));
    possible - RELUCTANCE * company * positive(possible - accustomed)
}

/// A person's hindrance after `dt` seconds at `speed`. Standing by choice is none.
#[inline(always)]
pub(super) fn hindrance(me: &Walker, speed: f32, dt: f32) -> f32 {
    /// Less is dropped, or it would fade through numbers so small that they are slow to work with.
    const FAINTEST: f32 = 1e-4;
    let now = (me.wished_speed - speed) / (me.wished_speed + TINY);
    let eased = me.hindrance + (now - me.hindrance) * (dt * (1.0 / MEMORY));
    pick(eased < FAINTEST, 0.0, eased)
}

/// The fastest that the crowd ahead allows: the best of five ways of getting on in it.
#[inline(always)]
fn in_crowd(me: &Walker, around: &Surroundings, time_gap: f32) -> f32 {
    let (left, right) = (nearness(around.wall_on_left), nearness(around.wall_on_right));
    let walled_off = ONE_WALL * (left * left + right * right) + BOTH_WALLS * left * right;
    let floor = greater(LEAST_FLOOR, 1.0 - walled_off);
    let ahead = density(positive(around.crowding_ahead));
    let confined = ahead / floor + TINY;

    let jam_spacing = JAM_SPACING + me.patience * (QUEUE_SPACING - JAM_SPACING);
    let flowing = (confined.sqrt().recip() - jam_spacing) * (1.0 / CROWD_TIME_GAP);
    let room = (STANDSTILL_DENSITY + me.push * PANIC_DENSITY + me.pressure * COMPRESSION).recip();
    let room = room + me.patience * (QUEUE_SPACING * QUEUE_SPACING - room);
    // Nobody contends for a gap with a stream that comes at it.
    let merging = rising(around.merging / (around.crowding + TINY), 0.0, FUNNEL)
        * (1.0 - lesser(1.0, around.counterflow));
    let shuffling = (SHUFFLE + merging * MERGING) * (1.0 - confined * room);
    let speed_ahead = around.drift / (around.company_ahead + GLIMPSE);
    let keeping_up = lesser(KEEPING_UP, speed_ahead - FALLING_BEHIND);
    let closing_up = greater(shuffling, keeping_up * (1.0 - me.patience));

    let creeping =
        lesser(CREEP * (1.0 - ahead * room), (around.headway - CREEP_SPACING) / time_gap);
    // Only those at the front squeeze: if all behind them did, a calm jam would become a crush.
    let at_the_front = (around.queue_gap - QUEUEING) / time_gap;
    let squeezing =
        lesser(SQUEEZING * lesser(1.0, around.opposition * (1.0 / FULLY_OPPOSED)), at_the_front);
    // The patient still creep and squeeze, or two who are in each other's path would wait for ever.
    let keeping_back = (around.headway - STANDSTILL - me.patience * QUEUE_GAP) / time_gap;
    greater(lesser(greater(flowing, closing_up), keeping_back), greater(creeping, squeezing))
}

/// From 1 for a wall at one's side to 0 for one at `REACH`, given the reciprocal of its distance.
#[inline(always)]
fn nearness(wall: f32) -> f32 {
    1.0 - (wall * REACH).recip()
}
