//! Reading a run as it stands: people, groups, events, doors and hazards, in the scene's coordinates.

use std::fmt;

use super::Simulation;
use crate::people::personality;
use crate::setup::Emitter;
use crate::terms::{
    Action, BodyKind, Emotion, Emotions, GroupId, PersonId, Personality, Reading, Role,
};
use crate::world::World;

/// One person on the floor.
#[derive(Clone, Copy)]
pub struct Person<'a> {
    world: &'a World,
    slot: usize,
}

/// Two or more people who are together.
#[derive(Clone, Copy)]
pub struct Group<'a> {
    world: &'a World,
    group: &'a crate::groups::Group,
}

/// An event that can be perceived now. One with a moving source gives one of these for each carrier.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SignalState<'a> {
    /// Its name; it may be empty.
    pub name: &'a str,
    /// The emotion that it evokes; none if it reassures.
    pub evokes: Option<Emotion>,
    /// The act that it is, if it is one.
    pub act: Option<&'static str>,
    /// Where it is.
    pub position: [f64; 2],
    /// The index of the storey that that is on.
    pub storey: usize,
    /// Metres.
    pub radius: f32,
    /// 1 is a full event.
    pub intensity: f32,
}

/// A hazard that has broken out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HazardState<'a> {
    /// Its name.
    pub name: &'a str,
    /// What it looks like.
    pub kind: crate::terms::HazardKind,
    /// Triangles that cover all that it has reached.
    pub triangles: Vec<[[f64; 2]; 3]>,
    /// The index of the storey that each of those is on.
    pub storeys: Vec<usize>,
}

/// An event or a command that has fired.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Firing<'a> {
    /// Seconds.
    pub time: f64,
    /// Its index among the scene's events; commands are numbered on from them.
    pub index: usize,
    /// Its name; it may be empty.
    pub name: &'a str,
    /// Its kind, as scenes spell it.
    pub kind: &'a str,
}

impl Simulation {
    /// Everyone on the floor, in order of id.
    pub fn people(&self) -> impl ExactSizeIterator<Item = Person<'_>> + Clone {
        self.world
            .people
            .by_id()
            .iter()
            .map(|&slot| Person { world: &self.world, slot: slot as usize })
    }

    /// Everyone on the floor, in whatever order is quickest to read.
    pub fn people_unordered(&self) -> impl Iterator<Item = Person<'_>> {
        self.world.people.present().map(|slot| Person { world: &self.world, slot })
    }

    /// One person, unless they have left or have not come.
    pub fn person(&self, id: PersonId) -> Option<Person<'_>> {
        self.world.people.find(id).map(|slot| Person { world: &self.world, slot })
    }

    /// All groups, in no particular order.
    pub fn groups(&self) -> impl Iterator<Item = Group<'_>> {
        self.world
            .groups
            .table()
            .iter()
            .filter(|group| group.exists())
            .map(|group| Group { world: &self.world, group })
    }

    /// The events that can be perceived at some place now, and then the manifestations.
    pub fn signals(&self) -> Vec<SignalState<'_>> {
        let world = &self.world;
        let events =
            world.timeline.signals.iter().map(|&(event, _)| &*world.timeline.events[event]);
        let states = events.filter_map(|event| Some((event, event.effect.signal()?))).flat_map(
            |(event, signal)| {
                let places = match &signal.emitter {
                    Emitter::Everywhere => Vec::new(),
                    Emitter::Point(p) => vec![*p],
                    Emitter::People(who) => world
                        .people
                        .slots_of(who)
                        .iter()
                        .map(|&slot| world.people.bodies.position[slot as usize])
                        .collect(),
                };
                places.into_iter().map(|p| SignalState {
                    name: &event.name,
                    evokes: signal.kind.evokes(),
                    act: signal.act.map(|act| act.name),
                    position: world.env.setup.floor.frame.scene(p),
                    storey: world.env.sheet().storey_at(p),
                    radius: signal.radius,
                    intensity: signal.intensity,
                })
            },
        );
        let lasting = world.emotion.manifestations.sources().filter_map(|source| {
            Some(SignalState {
                name: source.stimulus.act?.name,
                evokes: source.stimulus.kind.evokes(),
                act: source.stimulus.act.map(|act| act.name),
                position: world.env.setup.floor.frame.scene(source.stimulus.place?.0),
                storey: world.env.sheet().storey_at(source.stimulus.place?.0),
                radius: source.radius,
                intensity: source.stimulus.strength,
            })
        });
        states.chain(lasting).collect()
    }

    /// The hazards that have broken out.
    pub fn hazards(&self) -> Vec<HazardState<'_>> {
        let (setup, floor) = (&*self.world.env.setup, &*self.world.env.setup.floor);
        let state = |front: &crate::space::hazard::ActiveHazard| {
            let reached = front.spread.outline(&floor.mesh, front.reach);
            let storey = |&[a, b, c]: &[glam::Vec2; 3]| floor.sheet().storey_at((a + b + c) / 3.0);
            HazardState {
                name: &setup.hazards[front.hazard].place.name,
                kind: setup.hazards[front.hazard].kind,
                triangles: reached.iter().map(|t| t.map(|p| floor.frame.scene(p))).collect(),
                storeys: reached.iter().map(storey).collect(),
            }
        };
        self.world.env.hazards.iter().map(state).collect()
    }

    /// Whether each door is open, in the scene's order.
    pub fn doors_open(&self) -> impl Iterator<Item = bool> {
        (0..self.world.env.setup.doors.len()).map(|door| self.world.env.walls.is_open(door))
    }

    /// What has fired so far, in order: the first 10,000 at most.
    pub fn timeline(&self) -> impl Iterator<Item = Firing<'_>> {
        let timeline = &self.world.timeline;
        timeline.log.iter().map(|&(time, index)| Firing {
            time,
            index,
            name: &timeline.events[index].name,
            kind: &timeline.events[index].kind,
        })
    }

    /// The metres from a point of the `[floor]` to an exit (by its index) along the route, round hazards
    /// and through closed doors if need be; none if there is no route.
    pub fn distance_to_exit(&self, from: [f64; 2], exit: usize) -> Option<f32> {
        let floor = &*self.world.env.setup.floor;
        let p = Some(floor.frame.local(0, from))
            .filter(|p| p.is_finite() && exit < self.world.env.setup.exits.len())?;
        self.world.navigation.distance_to_exit(&self.world.env, exit, p)
    }
}

impl<'a> Person<'a> {
    /// Its id, which never changes.
    #[inline]
    pub fn id(self) -> PersonId {
        self.world.people.id[self.slot]
    }

    /// The index of its crowd in the scene.
    #[inline]
    pub fn crowd(self) -> usize {
        self.world.people.crowd[self.slot].into()
    }

    /// Its part in the exercise.
    #[inline]
    pub fn role(self) -> Role {
        self.world.env.setup.crowd_traits[self.crowd()].role
    }

    /// Its kind of body.
    #[inline]
    pub fn body(self) -> BodyKind {
        self.world.people.bodies.kind[self.slot]
    }

    /// Metres, in the scene's coordinates.
    #[inline]
    pub fn position(self) -> [f64; 2] {
        self.world.env.setup.floor.frame.scene(self.world.people.bodies.position[self.slot])
    }

    /// The index of its storey in the [layout](crate::Layout::storeys). On a stair it is the nearer one.
    #[inline]
    pub fn storey(self) -> usize {
        self.world.env.sheet().storey_at(self.world.people.bodies.position[self.slot])
    }

    /// The level of the ground under it, in metres.
    #[inline]
    pub fn height(self) -> f32 {
        self.world.env.sheet().height_at(self.world.people.bodies.position[self.slot])
    }

    /// The index of the [stair](crate::Layout::stairs) that it is on, if any.
    pub fn stair(self) -> Option<usize> {
        let sheet = self.world.env.sheet();
        sheet.building.stair_of(sheet.surface_at(self.world.people.bodies.position[self.slot]))
    }

    /// [`Simulation::distance_to_exit`] from where it stands. Stairs count by their length in plan.
    pub fn distance_to_exit(self, exit: usize) -> Option<f32> {
        let World { env, people, navigation, .. } = self.world;
        (exit < env.setup.exits.len()).then_some(())?;
        navigation.distance_to_exit(env, exit, people.bodies.position[self.slot])
    }

    /// Metres a second.
    #[inline]
    pub fn velocity(self) -> [f32; 2] {
        self.world.people.bodies.velocity[self.slot].into()
    }

    /// The velocity that it would have if nobody were in its way: for a caller who owns the movement.
    #[inline]
    pub fn wished_velocity(self) -> [f32; 2] {
        let wish = self.world.people.bodies.wish[self.slot];
        (wish.direction * wish.speed).into()
    }

    /// The way that it means to go if nobody is in it, as a line from its position: the first 500 m.
    pub fn route(self) -> Vec<[f64; 2]> {
        self.route_with_storeys().into_iter().map(|(_, point)| point).collect()
    }

    /// The same, with the index of the storey before each point.
    pub fn route_with_storeys(self) -> Vec<(usize, [f64; 2])> {
        let floor = &*self.world.env.setup.floor;
        let points = self.world.navigation.trace(&self.world.env, &self.world.people, self.slot);
        points.into_iter().map(|p| (floor.sheet().storey_at(p), floor.frame.scene(p))).collect()
    }

    /// How hard it would push: 0 when calm, 1 in a panic.
    #[inline]
    pub fn push(self) -> f32 {
        self.world.navigation.course(self.slot).push
    }

    /// The place that it flees, approaches or backs away from, if it knows of one.
    pub fn focus(self) -> Option<[f64; 2]> {
        let place = self.world.emotion.behaviour.intents[self.slot].place?;
        Some(self.world.env.setup.floor.frame.scene(place.0))
    }

    /// The way that it faces, as a vector of length 1.
    #[inline]
    pub fn heading(self) -> [f32; 2] {
        self.world.people.bodies.heading[self.slot].into()
    }

    /// What it feels.
    #[inline]
    pub fn emotions(self) -> Emotions {
        self.world.emotion.felt()[self.slot]
    }

    /// What it shows, which need not be what it feels.
    #[inline]
    pub fn expression(self) -> Emotions {
        self.world.emotion.behaviour.shown.expressions[self.slot].emotions
    }

    /// What it is doing.
    #[inline]
    pub fn action(self) -> Action {
        self.world.navigation.course(self.slot).action
    }

    /// Whether it wants to get on and is held up: in a queue, at a shut door, or by stewards.
    #[inline]
    pub fn is_waiting(self) -> bool {
        self.world.navigation.is_waiting(&self.world.people, self.slot)
    }

    /// Whether it is in a safe zone that is meant for it, on its feet and in no hazard.
    pub fn is_safe(self) -> bool {
        self.world.navigation.is_safe(&self.world.env, &self.world.people, self.slot)
    }

    /// The act that it has just done to others, if any.
    pub fn act(self) -> Option<&'static str> {
        self.world.emotion.behaviour.shown.acts.of(self.slot).map(|act| act.kind.name)
    }

    /// To whom it did that act, unless to all who were near.
    pub fn act_target(self) -> Option<PersonId> {
        self.world.emotion.behaviour.shown.acts.of(self.slot)?.target
    }

    /// People per m² around it.
    #[inline]
    pub fn density(self) -> f32 {
        self.world.people.bodies.density[self.slot]
    }

    /// How hard others press on it, from 0 (untouched) to 1 (a crush). It is a scale of furor's own.
    #[inline]
    pub fn pressure(self) -> f32 {
        self.world.people.bodies.pressure[self.slot]
    }

    /// Its group, unless it is alone.
    #[inline]
    pub fn group(self) -> Option<Group<'a>> {
        self.world.groups.of(self.slot).map(|group| Group { world: self.world, group })
    }

    /// Whether it leads a group.
    #[inline]
    pub fn is_leader(self) -> bool {
        self.world.groups.of(self.slot).is_some_and(|group| group.leader as usize == self.slot)
    }

    /// Its Big Five.
    pub fn personality(self) -> Personality {
        personality(self.id(), self.world.people.crowd[self.slot], &self.world.env.setup)
    }

    /// Its mind's own state and memory, as labels and values for people to read.
    pub fn inner_life(self) -> Vec<(String, String)> {
        self.readings()
            .into_iter()
            .map(|reading| (reading.name.clone(), reading.to_string()))
            .collect()
    }

    /// The same with each amount as a number, for analysis.
    pub fn readings(self) -> Vec<Reading> {
        self.world.emotion.readings(self.slot)
    }
}

impl<'a> Group<'a> {
    /// Its id, kept while most of it stays together.
    #[inline]
    pub fn id(self) -> GroupId {
        self.group.id
    }

    /// Its leader.
    pub fn leader(self) -> Person<'a> {
        Person { world: self.world, slot: self.group.leader as usize }
    }

    /// Its members, the leader among them.
    pub fn members(self) -> impl ExactSizeIterator<Item = Person<'a>> + Clone {
        self.group
            .members
            .iter()
            .map(move |&slot| Person { world: self.world, slot: slot as usize })
    }
}

impl fmt::Debug for Person<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "Person {} at {:?}: {:?}, {:?}",
            self.id(),
            self.position(),
            self.action(),
            self.emotions()
        )
    }
}

impl fmt::Debug for Group<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Group {} of {}", self.id(), self.members().len())
    }
}
