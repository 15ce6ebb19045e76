//! One run's whole state, and the step that advances it. No files, no printing.

mod arrivals;
pub(crate) mod catalogue;
pub(crate) mod clock;
mod digest;
mod emotion;
pub(crate) mod feelings;
mod gates;
mod hazards;
mod manifestations;
mod outside;
pub(crate) mod placement;
pub(crate) mod script;
pub(crate) mod setup;
mod voices;
pub(crate) mod wayfinding;

use std::sync::Arc;
use std::time::Instant;

use crate::architecture::Architecture;
use crate::crowd::columns::Scratch;
use crate::crowd::{People, Reordering};
use crate::floor::walls::Walls;
use crate::groups::{Ground, Groups, Shift};
use crate::movement::Movement;
use crate::neighbours::noticed::Noticed;
use crate::perception::Sources;
use crate::terms::{Emotions, Fault, PersonId};
use arrivals::Arrivals;
use clock::{Clock, Phase, Stopwatch, Work};
use digest::Departures;
use feelings::{Conduct, Holds, Minds};
use gates::Gates;
use hazards::Hazards;
use manifestations::Manifestations;
use outside::Placings;
use script::Script;
use setup::Setup;
pub(crate) use voices::ACT_RADIUS;
use wayfinding::{Surroundings, Wayfinding};

/// How a run is driven, as against what happens in it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mode {
    /// Also keep what everyone would feel by its own appraisal alone.
    pub solo: bool,
    /// False when the caller supplies the positions.
    pub walks: bool,
}

/// What the last step changed, for those who keep columns of their own.
#[derive(Clone, Default)]
pub(crate) struct News {
    /// Slots were renumbered. The other fields use the new numbers.
    pub reordering: Option<Reordering>,
    /// Who joined or left a group, in order of slot.
    pub shifts: Vec<Shift>,
    /// What each of them felt just before, and would have felt alone. Empty unless `solo` is kept.
    pub before_shifts: Vec<[Emotions; 2]>,
    /// Who left the floor, and by which exit.
    pub departures: Vec<(PersonId, usize)>,
}

/// Everything that a run is at one moment. A clone is a snapshot.
#[derive(Clone)]
pub(crate) struct World {
    pub setup: Arc<Setup>,
    pub mode: Mode,
    pub clock: Clock,
    pub architecture: Architecture,
    /// Takes over at the next regrouping.
    next_architecture: Option<Architecture>,

    pub people: People,
    pub walls: Walls,
    pub groups: Groups,
    noticed: Noticed,
    pub minds: Box<dyn Minds>,
    /// The same people under the control. It is fed by the run, and never feeds it.
    pub solo: Option<Box<dyn Minds>>,
    pub conduct: Conduct,
    pub holds: Holds,
    pub wayfinding: Wayfinding,
    movement: Movement,
    placings: Placings,

    pub script: Script,
    pub hazards: Hazards,
    pub manifestations: Manifestations,
    pub arrivals: Arrivals,
    gates: Gates,
    /// What could be perceived on the last tick.
    sources: Scratch<Sources>,

    pub departures: Departures,
    pub news: News,
    pub work: Work,
    pub stopwatch: Stopwatch,
}

impl World {
    /// Places the people, forms the first groups, and fires what is due at time 0.
    pub fn new(setup: Arc<Setup>, mode: Mode) -> Result<Self, Fault> {
        let minds = setup.mind.populate(&setup)?;
        let mut world = Self {
            mode,
            clock: Clock::new(setup.step),
            architecture: setup.architecture.clone(),
            next_architecture: None,
            people: People::default(),
            walls: setup.floor.walls.clone(),
            groups: Groups::default(),
            noticed: Noticed::default(),
            solo: mode.solo.then(|| minds.clone()),
            minds,
            conduct: Conduct::default(),
            holds: Holds::default(),
            wayfinding: Wayfinding::new(&setup)?,
            movement: Movement::new(setup.walking),
            placings: Placings::default(),
            script: Script::new(&setup.cues),
            hazards: Hazards::default(),
            manifestations: Manifestations::default(),
            arrivals: Arrivals::default(),
            gates: Gates::new(&setup.doors),
            sources: Scratch::default(),
            departures: Departures::new(&setup),
            news: News::default(),
            work: Work::default(),
            stopwatch: Stopwatch::default(),
            setup,
        };
        world.populate()?;
        world.reorder();
        world.with_groups(Groups::form);
        world.minds.rewire(world.architecture.wiring, &world.groups);
        world.notice();
        world.hazards_spread();
        world.behave();
        world.choose_courses();
        // Last, as on any step: a command given now then replays as an event at 0.
        world.fire_cues();
        world.news = News::default();
        Ok(world)
    }

    /// Advances by one step. Whatever is due at the new time has happened when it returns.
    /// `watch` sees each tick's new feelings before anyone moves.
    pub fn step(&mut self, watch: &mut dyn FnMut(&Self)) {
        self.news = News::default();
        if self.clock.is_tick() {
            self.timed(Phase::Appraisal, Self::appraise);
            self.timed(Phase::Routing, Self::route);
            self.timed(Phase::Maintenance, Self::maintain);
            self.timed(Phase::Observing, Self::feel_solo);
            self.timed(Phase::Observing, |world| watch(world));
            self.timed(Phase::Behaviour, Self::behave);
            self.timed(Phase::Movement, Self::choose_courses);
        }
        self.timed(Phase::Movement, Self::walk);
        self.clock.steps += 1;
        self.timed(Phase::Movement, Self::come_and_go);
        if self.clock.is_reordering() {
            self.timed(Phase::Movement, Self::reorder);
        }
        if self.clock.is_regrouping() {
            self.timed(Phase::Routing, Self::swap_architecture);
            self.timed(self.grouping_phase(), Self::regroup);
            self.timed(Phase::Clustering, Self::notice);
        }
        self.timed(Phase::Movement, Self::fire_cues);
    }

    /// Whether everyone has left and nobody is due.
    pub fn is_empty(&self) -> bool {
        self.people.by_id().is_empty()
            && self.arrivals.are_over(&self.setup)
            && !self.script.will_add()
    }

    fn timed(&mut self, phase: Phase, work: impl FnOnce(&mut Self)) {
        let start = Instant::now();
        work(self);
        self.stopwatch.add(phase, start);
    }

    /// Groups are found under every architecture, and count as its cost only if it uses them.
    fn grouping_phase(&self) -> Phase {
        if self.architecture.wiring.uses_groups() { Phase::Clustering } else { Phase::Observing }
    }

    fn with_groups<T>(&mut self, work: impl FnOnce(&mut Groups, &Ground) -> T) -> T {
        let setup = &*self.setup;
        work(
            &mut self.groups,
            &Ground {
                rule: setup.grouping,
                people: &self.people,
                parts: &setup.parts,
                walls: &self.walls,
            },
        )
    }

    fn regroup(&mut self) {
        self.news.shifts = self.with_groups(Groups::regroup);
        if let Some(solo) = &self.solo {
            let feelings = [self.minds.felt(), solo.felt()];
            let before = |shift: &Shift| feelings.map(|column| column[shift.slot as usize]);
            self.news.before_shifts = self.news.shifts.iter().map(before).collect();
        }
        self.minds.follow(self.architecture.wiring, &self.groups, &self.news.shifts);
    }

    fn swap_architecture(&mut self) {
        if let Some(next) = self.next_architecture.take().filter(|next| *next != self.architecture)
        {
            self.minds.rewire(next.wiring, &self.groups);
            self.architecture = next;
        }
    }

    fn notice(&mut self) {
        if self.architecture.wiring.uses_neighbours() || self.setup.mind.reads_neighbours {
            self.noticed.refresh(
                &self.people.bodies,
                &self.walls,
                self.setup.climate.contagion_range,
            );
        } else {
            self.noticed.clear();
        }
    }

    fn choose_courses(&mut self) {
        let surroundings = Surroundings {
            setup: &self.setup,
            walls: &self.walls,
            people: &self.people,
            hazards: &self.hazards.fronts,
            has_come: &self.arrivals.come,
            clock: self.clock,
        };
        self.wayfinding.choose(&surroundings, &self.conduct.intents);
    }

    fn walk(&mut self) {
        self.work.agent_steps += self.people.by_id().len() as u64;
        self.wayfinding.steer(&mut self.people, &self.setup.floor.mesh, &self.walls);
        if self.mode.walks {
            self.among_the_upright(|world| {
                let (seconds, bodies) = (world.clock.step as f32, &mut world.people.bodies);
                world.gates.watch(&world.setup.doors, bodies);
                world.movement.step(bodies, &world.walls, seconds, world.clock.steps);
                world.gates.hold_back(&world.setup.doors, bodies, seconds);
            });
        } else {
            self.follow_placings();
        }
    }

    fn come_and_go(&mut self) {
        for (slot, exit) in self.wayfinding.at_their_exits(
            &self.people.bodies,
            &self.setup.exits,
            self.clock.step as f32,
        ) {
            self.depart(slot, Some(exit));
        }
        if self.clock.is_tick() {
            self.arrive();
            self.hazards_spread();
            self.hazards_harm();
        }
    }

    /// Takes someone off the floor, by an exit or by command.
    fn depart(&mut self, slot: usize, exit: Option<usize>) {
        let id = self.people.id[slot];
        self.departures.note(id, self.people.crowd[slot], exit, self.clock);
        self.news.departures.extend(exit.map(|exit| (id, exit)));
        exit.into_iter().for_each(|exit| self.wayfinding.see_off(self.people.crowd[slot], exit));
        self.people.remove(slot);
        self.with_groups(|groups, ground| groups.remove(slot, ground));
    }

    /// Drops the slots of those who have left, and puts neighbours side by side in memory again.
    fn reorder(&mut self) {
        let order = Reordering::new(self.people.spatial_order(), self.people.slots());
        self.people.reorder(&order);
        self.groups.reorder(&order);
        self.minds.reorder(&order.old);
        self.solo.iter_mut().for_each(|solo| solo.reorder(&order.old));
        self.conduct.reorder(&order.old);
        self.holds.reorder(&order.old);
        self.wayfinding.reorder(&order.old);
        self.placings.reorder(&order);
        self.news.reordering = Some(order);
    }
}
