//! The rooms of the floor, and the exits in each, for those who must search. It is made when the
//! first person does.

use crate::floor::routes::{Mesh, Rooms};

use super::route_cache::RouteCache;

/// Square metres below which a room is only a nook behind a pillar (our choice).
const NOOK: f32 = 2.0;

pub(super) struct SearchMap {
    pub rooms: Rooms,
    /// By room.
    pub exits: Vec<Vec<usize>>,
}

impl SearchMap {
    pub fn new(mesh: &Mesh, routes: &RouteCache, exit_count: usize) -> Self {
        let rooms = Rooms::find(mesh);
        let mut exits = vec![Vec::new(); rooms.all.len()];
        for (exit, destination) in
            (0..exit_count).filter_map(|n| Some((n, routes.destination(n as u32)?)))
        {
            for room in rooms.holding(&destination.footing) {
                if exits[room].last() != Some(&exit) {
                    exits[room].push(exit);
                }
            }
        }
        Self { rooms, exits }
    }

    pub fn is_worth_a_look(&self, room: usize) -> bool {
        self.rooms.all[room].area > NOOK || !self.exits[room].is_empty()
    }
}
