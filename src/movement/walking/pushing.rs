//! Pushing: how pressure builds from row to row, and how it wedges people in a narrow opening.
//!
//! Every constant is our choice. Pressure runs from 0 to 1 and is no force in newtons.

use super::surroundings::Surroundings;
use super::walker::Walker;
use crate::terms::branchless::{lesser, pick, rising};

/// How hard a calm person presses on whoever is close ahead, and how much harder one in full panic.
const CALM_THRUST: f32 = 0.03;
const PANIC_THRUST: f32 = 0.25;
/// How much of the pressure on it a person passes on. In a tight crowd about half of a thrust arrives
/// at the next row, so pressure builds there, and dies away in a loose one.
const PASSED_ON: f32 = 1.42;
/// Seconds over which the feeling of being pressed builds and fades.
const PRESSURE_SECONDS: f32 = 0.5;

/// The push at which haste starts to be shoving, and from which it is so in full.
const HURRYING: f32 = 0.75;
const SHOVING: f32 = 0.95;
/// Metres between walls below which bodies can form an arch, and below which they do so most readily.
const WIDEST_ARCH: f32 = 1.25;
const NARROW: f32 = 0.85;
/// The pressure, and the flanking, that hold an arch together.
const ARCH_PRESSURE: f32 = 0.2;
const ARCH_FLANKING: f32 = 0.1;
/// The chance of being wedged then, at each draw of the jitter. Being under 1, it frees everyone in time.
const WEDGING: f32 = 0.25;

/// How hard someone presses on whoever is ahead: its own pushing, and what it passes on from behind.
#[inline(always)]
pub(super) fn thrust(push: f32, pressure: f32) -> f32 {
    CALM_THRUST + PANIC_THRUST * push * push + PASSED_ON * pressure
}

/// The pressure that someone feels after `dt` seconds more: none, once it is too faint to matter.
#[inline(always)]
pub(super) fn felt_pressure(me: &Walker, around: &Surroundings, dt: f32) -> f32 {
    const FAINTEST: f32 = 1e-4;
    let eased =
        me.pressure + (lesser(1.0, around.pressing) - me.pressure) * (dt / PRESSURE_SECONDS);
    pick(eased < FAINTEST, 0.0, eased)
}

/// Whether someone who shoves is stuck between others and the sides of an opening just now.
#[inline(always)]
pub(super) fn is_wedged(me: &Walker, around: &Surroundings) -> bool {
    let grip = rising(me.push, HURRYING, SHOVING)
        * rising(around.width(), WIDEST_ARCH, NARROW)
        * lesser(1.0, me.pressure * (1.0 / ARCH_PRESSURE))
        * lesser(1.0, around.flanking * (1.0 / ARCH_FLANKING));
    0.5 + 0.5 * me.jitter.y < WEDGING * grip
}
