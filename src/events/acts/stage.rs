//! Whom an act or an announcement reaches, and who does as told. Every constant here is our choice.

use crate::emotion::EmotionLayer;
use crate::people::People;
use crate::setup::{Announcement, Emitter, Signal};
use crate::space::Environment;
use crate::space::grid::{Grid, Hits};
use crate::terms::{Chance, Purpose};

/// The fear or anger from which a person defies a steward: the least, and the most. People are spread
/// evenly between them. The least is above the default `flees_at`, so some who run can still be stopped.
const DEFIANCE: [f32; 2] = [0.5, 0.9];

/// What acts read.
#[derive(Clone, Copy)]
pub(crate) struct Stage<'a> {
    pub env: &'a Environment,
    pub people: &'a People,
    pub emotion: &'a EmotionLayer,
}

/// One person within reach of one who acts, as slots.
#[derive(Clone, Copy)]
pub(super) struct Contact {
    pub actor: usize,
    pub slot: usize,
}

impl Stage<'_> {
    /// Everyone for whom an act is meant, with each actor who is within `radius` of them.
    pub(super) fn near(self, signal: &Signal, radius: f32) -> Vec<Contact> {
        let Self { env, people, emotion } = self;
        let (Emitter::People(who), Some(act)) = (&signal.emitter, signal.act) else {
            return Vec::new();
        };
        let (bodies, traits) = (&people.bodies, &env.setup.crowd_traits);
        let mut actors = Vec::from_iter(people.slots_of(who).into_iter().map(|slot| slot as usize));
        actors.retain(|&actor| !bodies.is_down(actor) && emotion.can_do(actor, act));
        let (mut grid, mut hits, mut contacts) = (Grid::default(), Hits::default(), Vec::new());
        if !actors.is_empty() {
            grid.rebuild(&bodies.position, &bodies.present, radius);
        }
        for actor in actors {
            let here = bodies.position[actor];
            let is_meant = |&slot: &usize| {
                let (id, crowd) = (people.id[slot], people.crowd[slot]);
                match signal.order {
                    None => slot != actor && signal.audience.includes(id, crowd, traits),
                    Some(_) => {
                        crowd != people.crowd[actor]
                            && !bodies.is_down(slot)
                            && signal.audience.is_told(id, crowd, traits)
                    }
                }
            };
            let is_near =
                |&slot: &usize| env.sheet().distance(here, bodies.position[slot]) < radius;
            let found = grid.around(env.sheet(), here, radius, &mut hits);
            let slots = found.iter().map(|&(slot, _)| slot as usize);
            contacts
                .extend(slots.filter(is_meant).filter(is_near).map(|slot| Contact { actor, slot }));
        }
        contacts
    }

    pub(super) fn is_in_sight(self, Contact { actor, slot }: Contact) -> bool {
        let position = &self.people.bodies.position;
        self.env.walls.in_sight(position[actor], position[slot])
    }

    /// Those whom an act reaches, each once, in order of slot.
    pub(super) fn reached(self, signal: &Signal) -> Vec<usize> {
        let mut contacts = self.near(signal, signal.radius);
        contacts.sort_by_key(|contact| contact.slot);
        let by_person = contacts.chunk_by(|a, b| a.slot == b.slot);
        by_person
            .filter(|own| own.iter().any(|&one| self.is_in_sight(one)))
            .map(|own| own[0].slot)
            .collect()
    }

    /// Whether a person is calm enough to follow an order that is given with this `authority`.
    pub(super) fn obeys(self, slot: usize, authority: f32) -> bool {
        let (setup, felt) = (&self.env.setup, self.emotion.felt()[slot]);
        let reacts = setup.crowd_traits[usize::from(self.people.crowd[slot])].reacts;
        let agitation = if reacts { felt.fear.max(felt.anger) } else { 0.0 };
        let mut chance = Chance::new(setup.seed, self.people.id[slot], 0, Purpose::Heeding);
        agitation < authority * chance.between(DEFIANCE[0], DEFIANCE[1])
    }

    /// Those who hear an announcement, in order of id.
    pub(super) fn hearers(self, announcement: &Announcement) -> Vec<usize> {
        let Self { env: Environment { setup, .. }, people, .. } = self;
        let hears = |&slot: &usize| {
            announcement.audience.is_told(people.id[slot], people.crowd[slot], &setup.crowd_traits)
                && !people.bodies.is_down(slot)
                && announcement.zone.is_none_or(|zone| {
                    setup.zones[zone].region.contains(people.bodies.position[slot])
                })
        };
        people.by_id().iter().map(|&slot| slot as usize).filter(hears).collect()
    }

    /// Whether a person heeds the run's announcement of this `number`, from 1. A family decides as one.
    pub(super) fn heeds(self, slot: usize, announcement: &Announcement, number: u64) -> bool {
        let (setup, people) = (&self.env.setup, self.people);
        let head = setup.crowds[usize::from(people.crowd[slot])].family_of(people.id[slot]).start;
        Chance::new(setup.seed, head, number, Purpose::Heeding).unit() < announcement.compliance
    }
}
