//! Positions from a caller who owns the movement: checked, and then all taken or all refused.

use glam::Vec2;

use super::simulation::{NO_REPLAY, Simulation, absent};
use crate::Error;
use crate::terms::PersonId;
use crate::world::World;

/// Metres by which a game's own collision may differ from our walls.
const LEEWAY: f32 = 1.0;

impl Simulation {
    /// Puts people where the caller has them now; see [`Options::walks`](super::Options::walks).
    ///
    /// A point within a metre of the floor is moved onto it. If any id or point is refused, nobody
    /// moves. Velocity and heading follow from one placing to the next. People keep to
    /// their storey, and change it by being placed along a stair.
    pub fn place(&mut self, positions: &[(PersonId, [f64; 2])]) -> Result<(), Error> {
        let checked = positions.iter().map(|&(id, point)| self.checked(id, point));
        let now = self.time() + self.owed;
        for (slot, position) in checked.collect::<Result<Vec<_>, _>>()? {
            let World { movement, env, people, .. } = &mut self.world;
            movement.place(env, &mut people.bodies, slot, position, now);
            self.commands = Err(NO_REPLAY);
        }
        self.world.env.upset();
        Ok(())
    }

    fn checked(&self, id: PersonId, [x, y]: [f64; 2]) -> Result<(usize, Vec2), Error> {
        let slot = self.world.people.find(id).ok_or_else(|| absent(id))?;
        let (frame, here) =
            (&self.world.env.setup.floor.frame, self.world.people.bodies.position[slot]);
        let local =
            Some(frame.plan([x, y])).filter(|p| p.is_finite()).map(|p| frame.sheet.reach(here, p));
        let free =
            local.and_then(|p| self.world.env.walls.nearest_free(p, LEEWAY)).ok_or_else(|| {
                Error::bad_input(format!("({x:?}, {y:?}) is not on the floor"))
                    .with_remedy(format!("place person {id} within {LEEWAY} m of it"))
            })?;
        Ok((slot, free))
    }
}
