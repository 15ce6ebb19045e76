//! The emotion layer: everyone's three systems, under one architecture. It reads the environment,
//! the people and the groups, and gives each person an intent.

use std::ops::Range;

use super::architecture::contagion::{Catching, Exposed};
use super::architecture::overlay::Overlays;
use super::architecture::routing::Channels;
use super::behaviour::{Acts, Behaviour, Shown};
use super::catalogue::MindKind;
use super::holds::Holds;
use super::inputs::Inputs;
use super::manner::Manner;
use super::minds::Profile;
use super::perception::{
    Emitters, Glimpses, Manifestations, Percepts, Personal, Press, Source, Sources,
};
use super::phases::Minds;
use super::probe::Probe;
use crate::Error;
use crate::groups::{Groups, MembershipChange};
use crate::people::columns::{BATCH, Scratch, Slot};
use crate::people::{Newcomer, People, PerPerson, Reordering, personality};
use crate::setup::{Architecture, Communication, HoldFor, Setup, Signal, Who, Wiring};
use crate::space::Environment;
use crate::space::nearest::NearestNeighbours;
use crate::terms::clock::INSTANT;
use crate::terms::cost::Work;
use crate::terms::{ActKind, Amount, Chance, Emotion, Emotions, Fault, Purpose, Reading};

#[derive(Clone)]
pub(crate) struct EmotionLayer {
    pub architecture: Architecture,
    /// Takes over at the next regrouping.
    next_architecture: Option<Architecture>,
    pub mind: MindKind,
    minds: Box<dyn Minds>,
    /// What the architecture keeps beside the minds, if it has an overlay or a contagion model.
    pub overlays: Option<Overlays>,
    catching: Option<Catching>,
    /// Why a contagion rule in the caller's code has ended the run.
    pub failure: Option<Error>,
    /// The same people under the control, for the measures. It is fed by the run, and never feeds it.
    control: Option<Box<dyn Minds>>,
    pub behaviour: Behaviour,
    pub holds: Holds,
    pub manifestations: Manifestations,
    press: Press,
    pub personal: Personal,
    nearest: NearestNeighbours,
    /// What could be perceived on the last tick.
    sources: Scratch<Sources>,
    glimpses: Scratch<Glimpses>,
    /// By batch of slots: what was, if there is a control.
    percepts: Scratch<Vec<Option<Percepts>>>,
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
        let mut sources = self.sources.0.take_list();
        sources.clear();
        self.emit(inputs, signals, &mut sources);
        self.manifestations.update(
            &mut sources,
            &inputs.env.walls,
            inputs.env.clock.tick_seconds(),
        );
        let earlier = std::mem::take(&mut self.sources.0);
        self.sources.0 =
            Sources::new(sources, inputs.env.sheet()).with_isovists(earlier, inputs.env);
    }

    fn emit<'a>(
        &self,
        Inputs { env, people, .. }: Inputs,
        signals: impl Iterator<Item = (usize, &'a Signal)>,
        sources: &mut Vec<Source>,
    ) {
        let Shown { expressions, acts } = &self.behaviour.shown;
        let acts = if self.mind.acts.is_empty() { &Acts::default() } else { acts };
        let can_do = &|slot, act: &_| self.can_do(slot, act);
        let emitters =
            Emitters { people, crowd_traits: &env.setup.crowd_traits, expressions, acts, can_do };
        signals.for_each(|(event, signal)| emitters.add_event(event, signal, sources));
        emitters.add_people(sources);
    }

    pub fn appraise(&mut self, inputs: Inputs) {
        let spent = std::mem::take(&mut self.glimpses.0);
        self.glimpses.0 = self.glimpse(inputs, spent);
        let senses = inputs.senses(&self.sources.0, &self.press, &self.personal);
        let (batches, are_kept) = (inputs.people.slots().div_ceil(BATCH), self.control.is_some());
        self.percepts.0.resize_with(batches, || are_kept.then(Percepts::default));
        self.percepts.0.iter_mut().flatten().for_each(|percepts| percepts.is_whole = false);
        let (appraisals, messages) = self.minds.appraise(
            &inputs.surroundings((senses, &self.glimpses.0), &self.nearest, &self.behaviour),
            &inputs.channels(&self.nearest, self.architecture.wiring),
            &mut self.percepts.0,
        );
        self.work.appraisals += appraisals;
        self.work.messages += messages;
    }

    /// Takes `glimpses` anew, if anyone will read faces.
    fn glimpse(&self, Inputs { env, people, .. }: Inputs, mut glimpses: Glimpses) -> Glimpses {
        if self.architecture.wiring.communication != Communication::States {
            return Glimpses::default();
        }
        glimpses.take(&people.bodies, env.sheet(), &self.behaviour.shown.expressions);
        glimpses
    }

    pub fn route(&mut self, inputs: Inputs) {
        let channels = inputs.channels(&self.nearest, self.architecture.wiring);
        self.work.messages += self.minds.route(&channels);
        if let Some((catching, contagion)) = self.catching.as_mut().zip(channels.wiring.contagion) {
            let exposed = Exposed {
                channels: &channels,
                people: inputs.people,
                felt: self.minds.felt(),
                shown: &self.behaviour.shown.expressions,
                setup: &inputs.env.setup,
                clock: inputs.env.clock,
            };
            match catching.spread(contagion, &exposed) {
                Ok(messages) => self.work.messages += messages,
                Err(error) => {
                    let (id, time) = (self.architecture.id(), exposed.clock.time());
                    self.failure = Some(error.during(&format!("the rule `{id}` at {time} s")));
                }
            }
        }
    }

    pub fn maintain(&mut self, inputs: Inputs) {
        self.holds.lapse(inputs.env.clock.time() + INSTANT);
        let channels = inputs.channels(&self.nearest, self.architecture.wiring);
        let caught = self.catching.as_ref().map_or(&[][..], Catching::change);
        self.work.state_updates += self.minds.maintain(&channels, caught, &self.holds);
        if let Some((overlays, overlay)) = self.overlays.as_mut().zip(channels.wiring.overlay) {
            self.work.messages += overlays.lay(&overlay, &channels, self.minds.felt());
            if !self.holds.active().is_empty() {
                overlays.hold(&self.holds, &inputs.people.bodies.present);
            }
        }
    }

    /// The same perceptions, appraised and maintained under the control.
    pub fn run_control(&mut self, inputs: Inputs) {
        if let Some(control) = &mut self.control {
            let senses = inputs.senses(&self.sources.0, &self.press, &self.personal);
            let channels = inputs.channels(&self.nearest, Wiring::CONTROL);
            control.appraise(
                &inputs.surroundings((senses, &self.glimpses.0), &self.nearest, &self.behaviour),
                &channels,
                &mut self.percepts.0,
            );
            control.route(&channels);
            control.maintain(&channels, &[], &self.holds);
        }
    }

    pub fn behave(&mut self, inputs: Inputs) {
        let Behaviour { manners, intents, shown, next } = &mut self.behaviour;
        let felt = self.overlays.as_ref().map_or(self.minds.felt(), Overlays::felt);
        let crowd_state = inputs.crowd_state(&self.nearest, shown, manners);
        self.minds.behave(&crowd_state, felt, intents, &mut next.0);
        std::mem::swap(shown, &mut next.0);
    }

    /// Lets those in a crush grow used to it, whether or not their appraisal runs.
    pub fn habituate(&mut self, inputs: Inputs) {
        self.press.habituate(&inputs.people.bodies, inputs.env.clock.tick_seconds());
    }

    /// Lets an architecture that was asked for take over.
    pub fn swap_architecture(&mut self, inputs: Inputs) {
        if let Some(next) = self.next_architecture.take().filter(|next| *next != self.architecture)
        {
            self.architecture = next;
            self.rewire(inputs);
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
        self.overlays.iter_mut().for_each(|overlays| overlays.follow(changes));
        felt_before
    }

    /// Finds whom each person notices, if anything will ask.
    pub fn find_neighbours(&mut self, env: &Environment, people: &People) {
        if self.architecture.wiring.uses_neighbours() || self.mind.reads_neighbours {
            self.nearest.refresh(env, &people.bodies);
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
            overlays: None,
            catching: None,
            failure: None,
            behaviour: Behaviour::default(),
            holds: Holds::new(&setup.crowds),
            manifestations: Manifestations::default(),
            press: Press::default(),
            personal: Personal::new(setup),
            nearest: NearestNeighbours::default(),
            sources: Scratch::default(),
            glimpses: Scratch::default(),
            percepts: Scratch::default(),
            work: Work::default(),
        })
    }

    /// Starts the architecture afresh on the groups as they are, from everyone's state. An overlay is
    /// no part of that, and stays only if the new architecture has one.
    pub fn rewire(&mut self, Inputs { env, people, groups }: Inputs) {
        let Architecture { wiring, rule, .. } = &self.architecture;
        self.minds.rewire(*wiring, groups);
        let laid = self.overlays.take();
        self.overlays =
            wiring.overlay.map(|_| laid.unwrap_or_else(|| Overlays::new(self.minds.felt())));
        self.catching = wiring.contagion.map(|_| Catching::new(people, &env.setup, rule.clone()));
    }

    /// Asks for an architecture to take over at the next regrouping.
    pub fn request(&mut self, architecture: Architecture) {
        self.next_architecture = Some(architecture);
    }

    /// Gives each of `who` a feeling drawn from `emotion`, and perhaps holds their mean there.
    pub fn set(&mut self, inputs: Inputs, who: &Who, emotion: [Amount; 4], hold: HoldFor) {
        let Inputs { env: Environment { setup, clock, .. }, people, groups } = inputs;
        let draw = |&slot: &Slot| {
            let id = people.id[slot as usize];
            let mut chance = Chance::new(setup.seed, id, clock.steps + 1, Purpose::Gait);
            (slot, Emotions::from(emotion.map(|amount| amount.draw(&mut chance))))
        };
        let slots = people.slots_of(who);
        let feelings: Vec<_> = slots.iter().map(draw).collect();
        self.minds.set(&feelings, self.architecture.wiring, groups);
        if let Some(control) = &mut self.control {
            control.set(&feelings, Wiring::CONTROL, groups);
        }
        for slot in slots.iter().map(|&slot| slot as usize) {
            let own = self.minds.felt()[slot];
            self.overlays.iter_mut().for_each(|overlays| overlays.set(slot, own));
            self.catching.iter_mut().for_each(|catching| catching.set(slot));
            self.behaviour.show_at_once(slot, own);
        }
        self.holds.replace(who, &slots, emotion.map(Amount::typical).into(), hold, clock.time());
    }

    /// The numbers of a person's state, and then what it feels under an overlay.
    pub fn state(&self, slot: usize) -> impl Iterator<Item = f32> {
        let overlaid = self.overlays.iter().flat_map(move |all| all.felt()[slot].to_array());
        self.minds.state(slot).iter().copied().chain(overlaid)
    }

    /// A person's inner life: its mind's own state and memory, and then its manner.
    pub fn readings(&self, slot: usize) -> Vec<Reading> {
        let mut readings = self.minds.readings(slot, self.felt()[slot]);
        if let Some(overlays) = &self.overlays {
            readings.push(Reading::share("belonging", overlays.belonging(slot)));
            let own =
                |one: Emotion| Reading::level(format!("own {}", one.name()), self.own()[slot][one]);
            readings.extend(Emotion::ALL.map(own));
        }
        readings.extend(self.behaviour.manners[slot].readings());
        readings.extend(self.personal.readings(slot));
        readings
    }

    /// Whether a person is in the mood for an act.
    pub fn can_do(&self, slot: usize, act: &ActKind) -> bool {
        self.minds.can_do(slot, self.felt()[slot], act)
    }

    /// What each slot feels.
    pub fn felt(&self) -> &[Emotions] {
        self.overlays.as_ref().map_or(self.own(), Overlays::felt)
    }

    /// The same by each one's state alone, with no overlay.
    pub fn own(&self) -> &[Emotions] {
        self.minds.felt()
    }

    /// What a contagion model changed in a slot. Ask between a tick's maintenance and its end.
    pub fn caught(&self, slot: usize) -> Emotions {
        let change = self.catching.as_ref().and_then(|catching| catching.change().get(slot));
        change.copied().unwrap_or_default()
    }

    /// What each would feel by its own appraisal alone, if that is kept.
    pub fn felt_under_control(&self) -> Option<&[Emotions]> {
        self.control.as_ref().map(|control| control.felt())
    }

    /// What could be perceived on the last tick.
    pub fn sources(&self) -> &[Source] {
        self.sources.0.all()
    }

    /// By batch of slots: what was, if there is a control. Ask between a tick's maintenance and its end.
    pub fn percepts(&self) -> &[Option<Percepts>] {
        &self.percepts.0
    }

    pub fn channels<'a>(&'a self, inputs: Inputs<'a>) -> Channels<'a> {
        inputs.channels(&self.nearest, self.architecture.wiring)
    }

    /// Gathers what can be perceived on the coming tick, and changes nothing.
    pub fn prober<'a>(
        &'a self,
        inputs: Inputs<'a>,
        signals: impl Iterator<Item = (usize, &'a Signal)>,
    ) -> Prober<'a> {
        let mut sources = Vec::new();
        self.emit(inputs, signals, &mut sources);
        let (walls, seconds) = (&inputs.env.walls, inputs.env.clock.tick_seconds());
        self.manifestations.clone().update(&mut sources, walls, seconds);
        let glimpses = self.glimpse(inputs, Glimpses::default());
        Prober { layer: self, inputs, glimpses, sources: Sources::new(sources, inputs.env.sheet()) }
    }
}

/// Tells what the coming tick's appraisals will be made of.
pub(crate) struct Prober<'a> {
    layer: &'a EmotionLayer,
    inputs: Inputs<'a>,
    glimpses: Glimpses,
    pub sources: Sources,
}

impl Prober<'_> {
    /// A probe for each of a short run of slots.
    pub fn probe(&self, slots: Range<usize>) -> Vec<Probe> {
        let Self { layer, inputs, ref glimpses, ref sources } = *self;
        let around = inputs.surroundings(
            (inputs.senses(sources, &layer.press, &layer.personal), glimpses),
            &layer.nearest,
            &layer.behaviour,
        );
        layer.minds.probe(slots, &around, &layer.channels(inputs))
    }
}

impl PerPerson for EmotionLayer {
    fn add(&mut self, &Newcomer { id, crowd, feeling, .. }: &Newcomer, setup: &Setup) {
        let (role, half_life) = (setup.role_of(crowd), setup.crowds[usize::from(crowd)].half_life);
        let profile =
            Profile::new(id, crowd, personality(id, crowd, setup), role, half_life, setup.seed);
        let feeling = self.holds.for_arrivals(crowd).unwrap_or(feeling);
        self.minds.push(&profile, feeling);
        self.control.iter_mut().for_each(|control| control.push(&profile, feeling));
        if let Some((overlays, &own)) = self.overlays.as_mut().zip(self.minds.felt().last()) {
            overlays.add(own);
        }
        self.catching.iter_mut().for_each(|catching| catching.add(id, crowd, setup));
        self.behaviour.add(feeling, Manner::draw(id, crowd, setup));
        self.press.add();
        self.personal.add(id, crowd, setup);
        self.holds.add(crowd);
    }

    fn reorder(&mut self, order: &Reordering) {
        self.minds.reorder(order);
        self.control.iter_mut().for_each(|control| control.reorder(order));
        self.overlays.iter_mut().for_each(|overlays| overlays.reorder(order));
        self.catching.iter_mut().for_each(|catching| catching.reorder(order));
        self.behaviour.reorder(order);
        self.press.reorder(order);
        self.personal.reorder(order);
        self.holds.reorder(order);
        self.nearest.reorder(order);
    }

    fn bytes(&self) -> usize {
        let minds = self.minds.bytes() + self.control.as_ref().map_or(0, |control| control.bytes());
        minds
            + self.overlays.as_ref().map_or(0, Overlays::bytes)
            + self.catching.as_ref().map_or(0, Catching::bytes)
            + self.behaviour.bytes()
            + self.press.bytes()
            + self.personal.bytes()
            + self.holds.bytes()
            + self.nearest.bytes()
    }
}
