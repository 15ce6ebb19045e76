//! Doors open and close: on the walls, and on whoever stands in them.

use glam::Vec2;

use crate::floor::BESIDE_A_DOOR;
use crate::people::bodies::Bodies;
use crate::space::Environment;

/// Metres from a door within which a body is in its way.
const IN_THE_WAY: f32 = 0.2;

/// Opens or closes a door. Closing it on someone sets them
/// down on the nearer side.
pub(crate) fn set_open(env: &mut Environment, bodies: &mut Bodies, door: usize, open: bool) {
    if env.walls.is_open(door) == open {
        return;
    }
    env.walls.set_open(door, open);
    env.door_changes += 1;
    env.upset();
    let region = &env.setup.doors[door].place.region;
    for slot in 0..bodies.len() {
        if !open
            && region.is_near(bodies.position[slot], IN_THE_WAY)
            && let Some(free) = env.walls.nearest_free(bodies.position[slot], BESIDE_A_DOOR)
        {
            bodies.put(slot, free, env.mesh());
        }
    }
}

/// A point of the floor, moved out of any door that is closed on it.
pub(crate) fn beside(env: &Environment, p: Vec2) -> Vec2 {
    env.walls.nearest_free(p, BESIDE_A_DOOR).unwrap_or(p)
}
