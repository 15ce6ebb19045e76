//! The emotion layer: everyone's three systems, under one architecture. It reads the environment,
//! the people and the groups, and gives each person an intent.

use super::architecture::routing::Channels;
use super::behaviour::{Behaviour, Shown};
use super::catalogue::MindKind;
use super::holds::Holds;
use super::minds::{CrowdState, Profile};
use super::perception::{Emitters, Manifestations, Senses, Source, Sources};
use super::phases::{Minds, Probe};
use crate::groups::{Groups, MembershipChange};
use crate::people::columns::{Scratch, Slot};
use crate::people::{Newcomer, People, PerPerson, Reordering, personality};
use crate::setup::{Architecture, HoldFor, Setup, Signal, Wiring};
use crate::space::Environment;
use crate::space::nearest::{NearestNeighbours, Neighbourhood};
use crate::terms::clock::INSTANT;
use crate::terms::cost::Work;
use crate::terms::{Amount, Chance, Emotions, Fault, Purpose};

/// What every phase reads of the rest of the run.
#[derive(Clone, Copy)]
pub(crate) struct Inputs<'a> {
    pub env: &'a Environment,
    pub people: &'a People,
    pub groups: &'a Groups,
}

impl<'a> Inputs<'a> {
    fn senses(self, sources: &'a Sources) -> Senses<'a> {
        let Self { env, people, .. } = self;
        let (hazards, crowd_traits) = (&env.hazards, &env.setup.crowd_traits);
        Senses { sources, hazards, people, crowd_traits, walls: &env.walls, mesh: env.mesh() }
    }

    fn neighbourhood(self, nearest: &'a NearestNeighbours) -> Neighbourhood<'a> {
        let (walls, range) = (&self.env.walls, self.env.setup.emotion.contagion_range);
        Neighbourhood { nearest, bodies: &self.people.bodies, walls, range }
    }

    fn crowd_state(self, nearest: &'a NearestNeighbours, shown: &'a Shown) -> CrowdState<'a> {
        let Environment { setup, clock, .. } = self.env;
        CrowdState {
            people: self.people,
            crowd_traits: &setup.crowd_traits,
            near: self.neighbourhood(nearest),
            shown: &shown.expressions,
            acts: &shown.acts,
            seed: setup.seed,
            tick: clock.ticks(),
            time: clock.time() as f32,
            seconds: clock.tick_seconds(),
        }
    }

    fn channels(self, nearest: &'a NearestNeighbours, wiring: Wiring) -> Channels<'a> {
        Channels {
            wiring,
            groups: self.groups,
            near: self.neighbourhood(nearest),
            contagion: self.env.setup.emotion.contagion,
            seconds: self.env.clock.tick_seconds(),
        }
    }
}

#[derive(Clone)]
pub(crate) struct EmotionLayer {
    pub architecture: Architecture,
    /// Takes over at the next regrouping.
    next_architecture: Option<Architecture>,
    mind: MindKind,
    minds: Box<dyn Minds>,
    /// The same people under the control, for the measures. It is fed by the run, and never feeds it.
    control: Option<Box<dyn Minds>>,
    pub behaviour: Behaviour,
    pub holds: Holds,
    pub manifestations: Manifestations,
    nearest: NearestNeighbours,
    /// What could be perceived on the last tick.
    sources: Scratch<Sources>,
    /// Its `agent_steps` are not counted here.
    pub work: Work,
}

/// The phases, in the order of a tick.
impl EmotionLayer {
    /// Lists what can be perceived: the events' `signals`, people by their role or side, and acts.
    pub fn gather_stimuli<'a>(
        &mut self,
        inputs: Inputs,
        signals: impl Iterator<Item = (usize, &'a Signal)>,
    ) {
        let mut sources = std::mem::take(&mut self.sources.0).into_list();
        sources.clear();
        self.emit(inputs, signals, &mut sources);
        self.manifestations.update(
            &mut sources,
            &inputs.env.walls,
            inputs.env.clock.tick_seconds(),
        );
        self.sources.0 = Sources::new(sources);
    }

    fn emit<'a>(
        &self,
        Inputs { env, people, .. }: Inputs,
        signals: impl Iterator<Item = (usize, &'a Signal)>,
        sources: &mut Vec<Source>,
    ) {
        let Shown { expressions, acts } = &self.behaviour.shown;
        let acts = if self.mind.acts.is_empty() { &[][..] } else { acts };
        let emitters =
            Emitters { people, crowd_traits: &env.setup.crowd_traits, expressions, acts };
        signals.for_each(|(event, signal)| emitters.add_event(event, signal, sources));
        emitters.add_people(sources);
    }

    pub fn appraise(&mut self, inputs: Inputs) {
        let (appraisals, messages) = self.minds.appraise(
            inputs.senses(&self.sources.0),
            &inputs.crowd_state(&self.nearest, &self.behaviour.shown),
            &inputs.channels(&self.nearest, self.architecture.wiring),
        );
        self.work.appraisals += appraisals;
        self.work.messages += messages;
    }

    pub fn route(&mut self, inputs: Inputs) {
        let channels = inputs.channels(&self.nearest, self.architecture.wiring);
        self.work.messages += self.minds.route(&channels);
    }

    pub fn maintain(&mut self, inputs: Inputs) {
        self.holds.lapse(inputs.env.clock.time() + INSTANT);
        let channels = inputs.channels(&self.nearest, self.architecture.wiring);
        self.work.state_updates += self.minds.maintain(&channels, &self.holds);
    }

    /// The same perceptions, appraised and maintained under the control.
    pub fn run_control(&mut self, inputs: Inputs) {
        if let Some(control) = &mut self.control {
            let crowd_state = inputs.crowd_state(&self.nearest, &self.behaviour.shown);
            let channels = inputs.channels(&self.nearest, Wiring::default());
            control.appraise(inputs.senses(&self.sources.0), &crowd_state, &channels);
            control.route(&channels);
            control.maintain(&channels, &self.holds);
        }
    }

    pub fn behave(&mut self, inputs: Inputs) {
        let Behaviour { intents, shown, next } = &mut self.behaviour;
        self.minds.behave(&inputs.crowd_state(&self.nearest, shown), intents, &mut next.0);
        std::mem::swap(shown, &mut next.0);
    }

    /// Lets an architecture that was asked for take over.
    pub fn swap_architecture(&mut self, groups: &Groups) {
        if let Some(next) = self.next_architecture.take().filter(|next| *next != self.architecture)
        {
            self.architecture = next;
            self.rewire(groups);
        }
    }

    /// Applies a regrouping. Gives what each who joined or left felt just before, and would have
    /// under the control; nothing if that is not kept.
    pub fn follow_groups(
        &mut self,
        groups: &Groups,
        changes: &[MembershipChange],
    ) -> Vec<[Emotions; 2]> {
        let felt_before = self.felt_under_control().map_or_else(Vec::new, |control| {
            let of = |slot: Slot| [self.felt(), control].map(|column| column[slot as usize]);
            changes.iter().map(|change| of(change.slot)).collect()
        });
        self.minds.follow(self.architecture.wiring, groups, changes);
        felt_before
    }

    /// Finds whom each person notices, if anything will ask.
    pub fn find_neighbours(&mut self, env: &Environment, people: &People) {
        if self.architecture.wiring.uses_neighbours() || self.mind.reads_neighbours {
            self.nearest.refresh(&people.bodies, &env.walls, env.setup.emotion.contagion_range);
        } else {
            self.nearest.clear();
        }
    }
}

/// Setting it up, commanding it and reading it.
impl EmotionLayer {
    pub fn new(setup: &Setup, mind: MindKind, keeps_control: bool) -> Result<Self, Fault> {
        let minds = mind.populate(setup)?;
        Ok(Self {
            architecture: setup.architecture.clone(),
            next_architecture: None,
            mind,
            control: keeps_control.then(|| minds.clone()),
            minds,
            behaviour: Behaviour::default(),
            holds: Holds::new(&setup.crowds),
            manifestations: Manifestations::default(),
            nearest: NearestNeighbours::default(),
            sources: Scratch::default(),
            work: Work::default(),
        })
    }

    /// Starts the architecture afresh on these groups, from what everyone feels now.
    pub fn rewire(&mut self, groups: &Groups) {
        self.minds.rewire(self.architecture.wiring, groups);
    }

    /// Asks for an architecture to take over at the next regrouping.
    pub fn request(&mut self, architecture: Architecture) {
        self.next_architecture = Some(architecture);
    }

    /// Gives each of `slots` a feeling drawn from `emotion`, and perhaps holds their mean there.
    pub fn set(&mut self, inputs: Inputs, slots: &[Slot], emotion: [Amount; 4], hold: HoldFor) {
        let Inputs { env: Environment { setup, clock, .. }, people, groups } = inputs;
        let draw = |&slot: &Slot| {
            let id = people.id[slot as usize];
            let mut chance = Chance::new(setup.seed, id, clock.steps + 1, Purpose::Gait);
            (slot, Emotions::from(emotion.map(|amount| amount.draw(&mut chance))))
        };
        let feelings: Vec<_> = slots.iter().map(draw).collect();
        self.minds.set(&feelings, self.architecture.wiring, groups);
        if let Some(control) = &mut self.control {
            control.set(&feelings, Wiring::default(), groups);
        }
        let hold = if slots.is_empty() { HoldFor::No } else { hold };
        let ticket = self.holds.issue(emotion.map(Amount::typical).into(), hold, clock.time());
        self.holds.assign(slots, ticket);
    }

    pub fn minds(&self) -> &dyn Minds {
        &*self.minds
    }

    /// What each slot feels.
    pub fn felt(&self) -> &[Emotions] {
        self.minds.felt()
    }

    /// What each would feel by its own appraisal alone, if that is kept.
    pub fn felt_under_control(&self) -> Option<&[Emotions]> {
        self.control.as_ref().map(|control| control.felt())
    }

    /// What could be perceived on the last tick.
    pub fn senses<'a>(&'a self, inputs: Inputs<'a>) -> Senses<'a> {
        inputs.senses(&self.sources.0)
    }

    pub fn channels<'a>(&'a self, inputs: Inputs<'a>) -> Channels<'a> {
        inputs.channels(&self.nearest, self.architecture.wiring)
    }

    /// What the coming tick's appraisals will be made of, by slot.
    pub fn probe<'a>(
        &self,
        inputs: Inputs,
        signals: impl Iterator<Item = (usize, &'a Signal)>,
    ) -> Vec<Probe> {
        let mut sources = Vec::new();
        self.emit(inputs, signals, &mut sources);
        let (walls, seconds) = (&inputs.env.walls, inputs.env.clock.tick_seconds());
        self.manifestations.clone().update(&mut sources, walls, seconds);
        let crowd_state = inputs.crowd_state(&self.nearest, &self.behaviour.shown);
        self.minds.probe(
            inputs.senses(&Sources::new(sources)),
            &crowd_state,
            &self.channels(inputs),
        )
    }
}

impl PerPerson for EmotionLayer {
    fn add(&mut self, &Newcomer { id, crowd, feeling, .. }: &Newcomer, setup: &Setup) {
        let (role, half_life) =
            (setup.crowd_traits[usize::from(crowd)].role, setup.emotion.half_life);
        let profile =
            Profile::new(id, crowd, personality(id, crowd, setup), role, half_life, setup.seed);
        self.minds.push(&profile, feeling);
        self.control.iter_mut().for_each(|control| control.push(&profile, feeling));
        self.behaviour.add(feeling);
        self.holds.add(crowd);
    }

    fn reorder(&mut self, order: &Reordering) {
        self.minds.reorder(order);
        self.control.iter_mut().for_each(|control| control.reorder(order));
        self.behaviour.reorder(order);
        self.holds.reorder(order);
    }

    fn bytes(&self) -> usize {
        let minds = self.minds.bytes() + self.control.as_ref().map_or(0, |control| control.bytes());
        minds + self.behaviour.bytes() + self.holds.bytes() + self.nearest.bytes()
    }
}
