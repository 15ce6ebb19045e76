//! One run's whole state, and the step that advances it. Each system owns its state, and the step
//! hands it what it reads and writes. No files, no printing.

use std::sync::Arc;

use rayon::prelude::*;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::emotion::catalogue::MindKind;
use crate::emotion::{EmotionLayer, Inputs, Prober};
use crate::events::{
    Acts, Arrivals, Attacks, Census, Clearance, Cursor, Departures, Hazards, Placement, Scoring,
    Stage, Tallies, Timeline, crushing, doors,
};
use crate::groups::{GroupingInput, Groups, MembershipChange};
use crate::movement::Movement;
use crate::navigation::Navigation;
use crate::people::columns::{InBatches, LIGHT_BATCH, Slot};
use crate::people::{Arrival, People, PerPerson, Reordering};
use crate::setup::{Effect, Event, Setup, Signal};
use crate::space::Environment;
use crate::terms::cost::{Phase, Stopwatch, Work};
use crate::terms::{Emotions, Fault, PersonId};

/// How a run is driven, as against what happens in it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mode {
    /// Also keep what everyone would feel under the control, by its own appraisal alone.
    pub keeps_control: bool,
    /// False when the caller supplies the positions.
    pub walks: bool,
}

/// What the last step changed, for observers who keep columns of their own.
#[derive(Clone, Default)]
pub(crate) struct Changes {
    /// Slots were renumbered. The other fields use the new numbers.
    pub reordering: Option<Reordering>,
    /// Who joined or left a group, in order of slot.
    pub memberships: Vec<MembershipChange>,
    /// What each of them felt just before, and under the control. Empty unless that is kept.
    pub felt_before: Vec<[Emotions; 2]>,
    /// Who left the floor, and by which exit.
    pub departures: Vec<(PersonId, usize)>,
}

/// Everything that a run is at one moment. A clone is a snapshot.
#[derive(Clone)]
pub(crate) struct World {
    pub env: Environment,
    pub people: People,

    pub groups: Groups,
    pub emotion: EmotionLayer,
    pub navigation: Navigation,
    pub movement: Movement,

    pub timeline: Timeline,
    pub arrivals: Arrivals,
    pub departures: Departures,
    hazards: Hazards,
    pub acts: Acts,
    pub attacks: Attacks,
    pub clearance: Clearance,
    pub scoring: Scoring,
    pub changes: Changes,
    pub stopwatch: Stopwatch,
    agent_steps: u64,
}

impl World {
    /// Advances by one step. Whatever is due at the new time has happened when it returns.
    /// `watch` sees each tick's new feelings before anyone moves.
    pub fn step(&mut self, watch: &mut dyn FnMut(&Self)) {
        self.changes = Changes::default();
        self.agent_steps += self.people.by_id().len() as u64;
        if self.env.clock.is_tick() {
            self.stopwatch.enter(Phase::Movement);
            self.take_stock();
            let inputs = Inputs { env: &self.env, people: &self.people, groups: &self.groups };
            self.stopwatch.enter(Phase::Appraisal);
            self.emotion.gather_stimuli(inputs, self.timeline.active_signals());
            let threats = self.timeline.active_signals().chain(self.attacks.threats());
            self.navigation.note_threats(&self.env, &self.people, threats);
            self.timeline.expire_signals(self.env.clock);
            self.emotion.appraise(inputs);
            self.stopwatch.enter(Phase::Routing);
            self.emotion.route(inputs);
            self.stopwatch.enter(Phase::Maintenance);
            self.emotion.maintain(inputs);
            self.stopwatch.enter(Phase::Observing);
            self.emotion.run_control(inputs);
            watch(self);
            self.stopwatch.enter(Phase::Behaviour);
            self.emotion.behave(inputs);
            self.emotion.habituate(inputs);
            let is_waiting = |slot| self.navigation.is_waiting(&self.people, slot);
            self.emotion.personal.pass_tick(self.env.clock, &is_waiting);
            self.stopwatch.enter(Phase::Movement);
            let intents = &self.emotion.behaviour.intents;
            self.navigation.choose(&self.env, &self.people, intents, &self.arrivals.come);
            let stage = Stage { env: &self.env, people: &self.people, emotion: &self.emotion };
            self.acts.enforce(stage, &mut self.navigation);
            self.navigation.steer(&self.env, &mut self.people);
            self.env.stirring.survey(&self.people);
        }
        self.stopwatch.enter(Phase::Movement);
        self.movement.step(&self.env, &mut self.people);
        self.env.clock.steps += 1;

        let leavers = self.navigation.leavers(&self.env, &self.people);
        self.let_out(leavers);
        if self.env.clock.is_tick() {
            self.let_in();
            self.hazards.spread(&mut self.env);
            self.hazards.injure(&self.env, &mut self.people);
            crushing::injure(&self.env, &mut self.people);
            self.attacks.harm(&self.env, &mut self.people);
            if self.env.setup.can_disable() {
                self.groups.drop_the_fallen(&GroupingInput::new(&self.env, &self.people));
            }
            self.navigation.follow_hazards(&self.env, &self.people);
        }
        if self.env.clock.is_reordering() {
            self.changes.reordering = self.reorder();
        }
        if self.env.clock.is_regrouping() {
            self.regroup();
        }
        self.stopwatch.enter(Phase::Movement);
        self.fire_events(Cursor::default());
        self.stopwatch.stop();
    }

    /// Notes how the exercise stands, after all of this moment's events and commands.
    fn take_stock(&mut self) {
        let Self { env, people, emotion, navigation, arrivals, departures, acts, .. } = self;
        let census = Census { env, people, emotion, navigation, arrivals, departures, acts };
        self.clearance.note(&census);
        self.scoring.note(&census, &self.timeline.has_fired);
        acts.watch(Stage { env, people, emotion });
    }

    fn regroup(&mut self) {
        self.stopwatch.enter(Phase::Routing);
        self.emotion.swap_architecture(Inputs {
            env: &self.env,
            people: &self.people,
            groups: &self.groups,
        });
        // Groups are found under every architecture, and count as its cost only if it uses them.
        let uses_groups = self.emotion.architecture.wiring.uses_groups();
        self.stopwatch.enter(if uses_groups { Phase::Clustering } else { Phase::Observing });
        let input = GroupingInput::new(&self.env, &self.people);
        self.changes.memberships = self.groups.regroup(&input, &self.env.stirring.since_regrouping);
        self.changes.felt_before =
            self.emotion.follow_groups(&self.groups, &self.changes.memberships);
        self.stopwatch.enter(Phase::Clustering);
        self.emotion.find_neighbours(&self.env, &self.people);
        let changed = self.changes.memberships.iter().map(|change| change.slot as usize);
        self.env.stirring.note_regrouping(changed.map(|slot| self.people.bodies.position[slot]));
    }

    /// Places the people, forms the first groups, and fires what is due at time 0.
    pub fn new(setup: Arc<Setup>, mind: MindKind, mode: Mode) -> Result<Self, Fault> {
        let env = Environment::new(Arc::clone(&setup));
        let mut world = Self {
            people: People::default(),
            groups: Groups::default(),
            emotion: EmotionLayer::new(&setup, mind, mode.keeps_control)?,
            navigation: Navigation::new(&env)?,
            movement: Movement::new(&setup, mode.walks),
            timeline: Timeline::new(&setup.events),
            arrivals: Arrivals::new(&setup),
            departures: Departures::new(&setup),
            hazards: Hazards::new(setup.hazards.len()),
            acts: Acts::default(),
            attacks: Attacks::new(&setup),
            clearance: Clearance::default(),
            scoring: Scoring::new(&setup.objectives),
            changes: Changes::default(),
            stopwatch: Stopwatch::default(),
            agent_steps: 0,
            env,
        };
        world.start()?;
        Ok(world)
    }

    fn start(&mut self) -> Result<(), Fault> {
        let placement = Placement { env: &self.env, navigation: &self.navigation };
        let everyone = self.arrivals.at_the_start(placement)?;
        self.add(everyone);
        self.let_in();
        self.reorder();
        self.groups.form(&GroupingInput::new(&self.env, &self.people));
        self.emotion.rewire(Inputs { env: &self.env, people: &self.people, groups: &self.groups });
        self.emotion.find_neighbours(&self.env, &self.people);
        self.hazards.spread(&mut self.env);
        self.navigation.follow_hazards(&self.env, &self.people);
        self.emotion.behave(Inputs { env: &self.env, people: &self.people, groups: &self.groups });
        let intents = &self.emotion.behaviour.intents;
        self.navigation.choose(&self.env, &self.people, intents, &self.arrivals.come);
        // Last, as on any step: a command given now then replays as an event at 0.
        self.fire_events(Cursor::default());
        self.changes = Changes::default();
        Ok(())
    }

    /// Adds an event that starts now or later, and fires it at once if it can.
    pub fn command(&mut self, command: Event) {
        let cursor = self.timeline.add_command(command, self.env.clock.time());
        self.fire_events(cursor);
    }

    fn fire_events(&mut self, mut cursor: Cursor) {
        let (doors, mut tallies) = (self.env.door_changes, Tallies::default());
        loop {
            let Self { env, people, emotion, navigation, arrivals, departures, acts, .. } = self;
            let census = Census { env, people, emotion, navigation, arrivals, departures, acts };
            let Some((number, event)) = self.timeline.fire_next(&mut cursor, &census, &mut tallies)
            else {
                break;
            };
            self.apply(number, &event);
            // A signal changes nobody before the next tick.
            if !matches!(event.effect, Effect::Signal(_)) {
                tallies = Tallies::default();
            }
        }
        // Once, however many doors were worked.
        if self.env.door_changes != doors {
            self.hazards.follow_doors(&mut self.env);
            self.navigation.follow_floor(&self.env);
        }
    }

    /// Hands the effect of event number `number` to the system that it concerns.
    fn apply(&mut self, number: usize, event: &Arc<Event>) {
        let (now, env, people) = (self.env.clock.time(), &mut self.env, &mut self.people);
        match &event.effect {
            Effect::Signal(Signal { act: Some(_), lasts, .. }) => {
                self.acts.begin(
                    number,
                    event,
                    *lasts,
                    Stage { env, people, emotion: &self.emotion },
                );
            }
            // The timeline itself offers a signal to the senses.
            Effect::Signal(_) => {}
            Effect::Announce(announcement) => {
                let stage = Stage { env, people, emotion: &self.emotion };
                let heeders =
                    self.acts.announce((number, event), announcement, stage, &mut self.navigation);
                self.emotion.personal.announce(number, announcement, &heeders, people, now);
            }
            Effect::Door { door, open } => {
                doors::set_open(env, &mut people.bodies, *door, *open);
            }
            Effect::Alarm => {
                self.clearance.hear_alarm();
                self.navigation.sound_alarm(now as f32);
            }
            Effect::AllClear(_) => {
                self.clearance = self.clearance.at_all_clear(&self.census());
                self.navigation.give_all_clear(&self.people);
            }
            Effect::SetEmotion { who, emotion, hold } => {
                let inputs = Inputs { env, people, groups: &self.groups };
                self.emotion.set(inputs, who, *emotion, *hold);
            }
            Effect::SetGoal { who, goal, keeps_delay } => {
                self.navigation.assign(
                    &people.slots_of(who),
                    goal,
                    keeps_delay.then_some(now as f32),
                );
            }
            Effect::SetArchitecture(architecture) => self.emotion.request(architecture.clone()),
            Effect::End { outcome } => {
                self.timeline.outcome.get_or_insert_with(|| outcome.clone());
            }
            Effect::Add { crowd, position } => {
                let position = doors::beside(env, *position);
                let placement = Placement { env, navigation: &self.navigation };
                let extra = self.arrivals.extra(*crowd, position, placement, people);
                self.add(Vec::from_iter(extra));
            }
            Effect::Remove { who } => {
                let slots = people.slots_of(who);
                self.remove(&slots);
            }
            Effect::Move { who, position } => {
                let position = doors::beside(env, *position);
                for slot in people.slots_of(who) {
                    people.bodies.put(slot as usize, position, env.mesh());
                }
                env.upset();
            }
        }
    }

    fn let_in(&mut self) {
        for crowd in 0..self.env.setup.crowds.len() {
            let placement = Placement { env: &self.env, navigation: &self.navigation };
            let due = self.arrivals.due(crowd, placement, &self.people);
            self.add(due);
        }
    }

    /// Takes people off the floor, each by its exit.
    fn let_out(&mut self, leavers: Vec<(Slot, usize)>) {
        for &(slot, exit) in &leavers {
            self.departures.by_exit[exit] += 1;
            self.changes.departures.push((self.people.id[slot as usize], exit));
        }
        self.remove(&Vec::from_iter(leavers.into_iter().map(|(slot, _)| slot)));
    }

    /// The people, and every system that keeps columns for them.
    fn columns(&mut self) -> (&mut People, [&mut dyn PerPerson; 4], &Environment) {
        let Self { people, groups, emotion, navigation, movement, env, .. } = self;
        (people, [groups, emotion, navigation, movement], env)
    }

    fn add(&mut self, arrivals: Vec<Arrival>) {
        arrivals.iter().for_each(|arrival| self.env.stirring.note(arrival.position));
        let (people, mut systems, env) = self.columns();
        people.add(&arrivals, &env.setup, env.clock.time() as f32, &mut systems);
    }

    fn remove(&mut self, slots: &[Slot]) {
        for slot in slots.iter().map(|&slot| slot as usize) {
            self.departures.note(self.people.id[slot], self.people.crowd[slot], self.env.clock);
            self.env.stirring.note(self.people.bodies.position[slot]);
        }
        let (people, mut systems, env) = self.columns();
        people.remove(slots, &env.setup, &mut systems);
    }

    fn reorder(&mut self) -> Option<Reordering> {
        let (people, mut systems, _) = self.columns();
        people.reorder(&mut systems)
    }
}

/// Reading it.
impl World {
    /// What the emotion layer reads of the rest.
    pub fn emotion_inputs(&self) -> Inputs<'_> {
        Inputs { env: &self.env, people: &self.people, groups: &self.groups }
    }

    /// Takes the coming tick's appraisals apart. It changes nothing.
    pub fn prober(&self) -> Prober<'_> {
        self.emotion.prober(self.emotion_inputs(), self.timeline.active_signals())
    }

    /// What conditions are tested against.
    pub fn census(&self) -> Census<'_> {
        let Self { env, people, emotion, navigation, arrivals, departures, acts, .. } = self;
        Census { env, people, emotion, navigation, arrivals, departures, acts }
    }

    /// Whether everyone has left and nobody is due.
    pub fn is_empty(&self) -> bool {
        self.census().have_all_gone() && !self.timeline.will_add(self.env.clock)
    }

    /// Whether the scene's time is up, everyone has left, or the run has been ended.
    pub fn is_over(&self) -> bool {
        self.has_been_ended()
            || self.env.clock.has_reached(self.env.setup.duration)
            || self.is_empty()
    }

    /// Whether an `end` event has fired, or a contagion rule has failed.
    pub fn has_been_ended(&self) -> bool {
        self.timeline.outcome.is_some() || self.emotion.failure.is_some()
    }

    pub fn work(&self) -> Work {
        Work { agent_steps: self.agent_steps, ..self.emotion.work }
    }

    /// The bytes that a copy of everyone's columns takes.
    pub fn bytes(&self) -> usize {
        let systems: [&dyn PerPerson; 4] =
            [&self.groups, &self.emotion, &self.navigation, &self.movement];
        self.people.bytes() + systems.iter().map(|system| system.bytes()).sum::<usize>()
    }

    /// A hash of everyone's position and state, and of when the others left.
    pub fn digest(&self) -> u64 {
        let of_run = |slots: &[Slot]| {
            let mut bytes = Vec::new();
            for slot in slots.iter().map(|&slot| slot as usize) {
                let position = self.people.bodies.position[slot].to_array();
                bytes.extend(self.people.id[slot].to_le_bytes());
                let numbers = position.into_iter().chain(self.emotion.state(slot));
                numbers.for_each(|number| bytes.extend(number.to_le_bytes()));
            }
            xxh3_64(&bytes).to_le_bytes()
        };
        let runs: Vec<_> =
            self.people.by_id().par_chunks(LIGHT_BATCH).in_batches(1).map(of_run).collect();
        xxh3_64_with_seed(runs.as_flattened(), self.departures.hash)
    }
}
