//! Why a person is not afraid. It follows one person through the replay, and notes the threats that
//! there were, the frightened people nearby, and whatever took fear away.

mod company;
mod losses;
mod threats;
mod tick;

use super::explanation::FAINT;
use crate::emotion::Prober;
use crate::terms::{PersonId, Role};
use crate::world::World;
use company::Company;
use losses::Losses;
use threats::Threats;
use tick::Tick;

pub(super) struct FearWatch {
    person: PersonId,
    threats: Threats,
    company: Company,
    losses: Losses,
    /// The person's fear when last seen, and how many firings there had been by then.
    last: (f32, usize),
    /// Its greatest fear, and the time of that.
    peak: (f32, f64),
    /// The fear that an overlay added to its own, when last seen.
    laid: f32,
}

impl FearWatch {
    pub fn new(person: PersonId, world: &World) -> Self {
        let (threats, company, losses) = Default::default();
        let mut watch =
            Self { person, threats, company, losses, last: (0.0, 0), peak: (0.0, 0.0), laid: 0.0 };
        watch.look(world);
        watch
    }

    pub fn before_tick(&mut self, world: &World, prober: &Prober) {
        if let Some(slot) = world.people.find(self.person) {
            let tick = Tick::new(world, prober, slot);
            self.threats.note(&tick, prober.sources.all());
            self.company.note(&tick);
            self.losses.note(&tick);
        }
    }

    /// The feelings are new, and nobody has moved yet.
    pub fn after_tick(&mut self, world: &World) {
        let before = self.laid;
        self.look(world);
        if let Some(slot) = world.people.find(self.person) {
            self.losses.note_architecture(world.emotion.caught(slot).fear, before - self.laid);
        }
    }

    /// Notes the fear that the person has now.
    fn look(&mut self, world: &World) {
        let slot = world.people.find(self.person);
        let [fear, own] = [world.emotion.felt(), world.emotion.own()]
            .map(|feelings| slot.map_or(0.0, |slot| feelings[slot].fear));
        self.laid = (fear - own).max(0.0);
        self.last = (fear, world.timeline.log.len());
        if fear > self.peak.0 {
            self.peak = (fear, world.env.clock.time());
        }
    }

    /// Notes what has changed the person's fear since the tick.
    pub fn after_step(&mut self, world: &World) {
        let (before, fired) = self.last;
        self.look(world);
        self.losses.note_drop(before - self.last.0, world, fired);
    }

    pub fn tell(&self, world: &World, slot: usize) -> Vec<String> {
        let role = world.env.setup.role_of(world.people.crowd[slot]);
        if role == Role::Attacker {
            return vec!["It is an attacker, whom nothing and nobody moves.".into()];
        }
        let mut sentences = self.threats.tell(world);
        sentences.extend(self.company.tell(world));
        let (peak, time) = self.peak;
        if peak >= self.last.0 + FAINT {
            sentences.push(format!("Its fear was greatest at {time:.1} s, when it was {peak:.2}."));
        }
        sentences.extend(self.losses.tell(world));
        let own = world.emotion.own()[slot].fear;
        if own >= self.last.0 + FAINT {
            sentences.push(format!(
                "Its own fear is {own:.2}, and a calmer group's feeling lies over that."
            ));
        }
        if let Some(hold) = world.emotion.holds.of(slot) {
            let target = world.emotion.holds.active()[hold].target.fear;
            sentences.push(format!("It is among people whose mean fear is held at {target:.2}."));
        }
        if role == Role::Steward {
            sentences
                .push("As a steward, it is trained to take fright less than others do.".into());
        }
        sentences
    }
}
