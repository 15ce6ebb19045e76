//! What a test needs to hold navigation's short cuts against the long way.

use super::routine::Routine;
use super::system::Navigation;
use super::traveller::Traveller;
use crate::people::People;
use crate::space::Environment;
use crate::terms::Intent;

impl Navigation {
    /// Has each who would carry on decide in full as well, on a copy, and gives their number.
    pub fn check_routine(&self, env: &Environment, people: &People, intents: &[Intent]) -> usize {
        let (tick, travellers) = (self.tick(env, people), &self.travellers);
        let Some(routine) = Routine::new(&tick) else { return 0 };
        let carries_on = |&slot: &usize| {
            let (before, mut short) = (travellers.journey[slot], travellers.course[slot]);
            if !routine.carry_on(slot, &intents[slot], &before, &mut short) {
                return false;
            }
            let (mut journey, mut memory, mut full) =
                (before, travellers.memory[slot].clone(), travellers.course[slot]);
            let mut traveller =
                Traveller::new(&tick, slot, intents[slot], &mut journey, &mut memory);
            traveller.decide(&mut full);
            assert!(traveller.request.is_none());
            assert_eq!((journey, full), (before, short));
            true
        };
        people.present().filter(carries_on).count()
    }

    pub fn forget_routes(&mut self) {
        self.routes.forget_fields(|_| true);
    }
}
