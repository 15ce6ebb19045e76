//! Starting a run, advancing it and commanding it.

use std::fmt;

use crate::analysis::measures::{
    CrowdQuality, CrushWatch, Observer, Quality, StairWatch, WaitWatch,
};
use crate::analysis::warnings;
use crate::scene::MOST_EVENTS;
use crate::terms::PersonId;
use crate::terms::Warning;
use crate::terms::clock::INSTANT;
use crate::terms::cost::{Phase, Timer};
use crate::world::{Mode, World};
use crate::{Architecture, Command, Error, Scene};

/// The most seconds that one call advances an endless run by. More is a mistake, such as a date.
const LONGEST_ENDLESS_ADVANCE: f64 = 3600.0;

pub(super) const NO_REPLAY: &str = "its caller moves people, which no scene can do";

/// How a run is driven. None of this is part of the scene.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Options {
    observe: bool,
    endless: bool,
    walks: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { observe: true, endless: false, walks: true }
    }
}

impl Options {
    /// Whether to take the quality measures. They cost time and never change the run. Default true.
    pub fn observe(self, observe: bool) -> Self {
        Self { observe, ..self }
    }

    /// True ignores the scene's `duration`, and goes on when the floor is empty. Default false.
    pub fn endless(self, endless: bool) -> Self {
        Self { endless, ..self }
    }

    /// False leaves movement to the caller, through [`Simulation::place`]. Default true.
    pub fn walks(self, walks: bool) -> Self {
        Self { walks, ..self }
    }
}

/// One run of a scene.
///
/// It works on rayon's current thread pool, and gives the same result bit for bit on any number of
/// threads. A clone is a snapshot: it goes on exactly as the original would.
#[derive(Clone)]
pub struct Simulation {
    pub(super) scene: Scene,
    options: Options,
    pub(crate) world: World,
    observer: Option<Observer>,
    pub(crate) crush: CrushWatch,
    pub(crate) stairs: StairWatch,
    pub(crate) waiting: WaitWatch,
    /// The commands given so far, each with its `at`; or why no scene could give this run again.
    pub(super) commands: Result<Vec<toml::Table>, &'static str>,
    /// Seconds asked for that did not add up to a whole step yet.
    pub(super) owed: f64,
    pub(super) setup_seconds: f64,
}

impl Simulation {
    /// Places the people, ready for the first step.
    pub fn new(scene: &Scene) -> Result<Self, Error> {
        Self::with_options(scene, Options::default())
    }

    /// The same, driven as `options` say.
    pub fn with_options(scene: &Scene, options: Options) -> Result<Self, Error> {
        let timer = Timer::start();
        let world = scene.start(Mode { keeps_control: options.observe, walks: options.walks })?;
        let setup_seconds = timer.seconds();
        Ok(Self {
            scene: scene.clone(),
            options,
            world,
            observer: options.observe.then(Observer::default),
            crush: CrushWatch::default(),
            stairs: StairWatch::default(),
            waiting: WaitWatch::default(),
            commands: if options.walks { Ok(Vec::new()) } else { Err(NO_REPLAY) },
            owed: 0.0,
            setup_seconds,
        })
    }

    /// The scene that it started from.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The architecture in force now.
    pub fn architecture(&self) -> &Architecture {
        &self.world.emotion.architecture
    }

    /// Simulated seconds so far.
    pub fn time(&self) -> f64 {
        self.world.env.clock.time()
    }

    /// Whether the time is up, everyone has left, an `end` event has fired, or a rule has failed.
    pub fn is_finished(&self) -> bool {
        if self.options.endless { self.world.has_been_ended() } else { self.world.is_over() }
    }

    /// Fails if a [`ContagionRule`](crate::ContagionRule) has, which ends the run. Nothing else in a
    /// step can fail.
    pub fn check(&self) -> Result<(), Error> {
        self.world.emotion.failure.clone().map_or(Ok(()), Err)
    }

    /// Takes one step, unless the run is finished.
    pub fn step(&mut self) {
        if self.is_finished() {
            return;
        }
        let (world, observer) = (&mut self.world, &mut self.observer);
        world.stopwatch.enter(Phase::Observing);
        observer.iter_mut().for_each(|observer| observer.before_step(world));
        world
            .step(&mut |world| observer.iter_mut().for_each(|observer| observer.after_tick(world)));
        world.stopwatch.enter(Phase::Observing);
        observer.iter_mut().for_each(|observer| observer.after_step(world));
        self.crush.after_step(world);
        self.stairs.after_step(world);
        self.waiting.after_step(world);
        world.stopwatch.stop();
    }

    /// Likely mistakes in the scene, such as an event that reaches nobody, a condition that cannot
    /// hold or an exit that nobody can reach: 50 at most. Ask before the first step. To see whom
    /// events reach, it runs a copy for about a second of computing at most. The scene's
    /// [own warnings](Scene::warnings) come first.
    pub fn warnings(&self) -> Vec<Warning> {
        warnings::find(&self.scene, &self.world)
    }

    /// The quality measures so far; none if [`Options::observe`] is off.
    pub fn quality(&self) -> Option<Quality> {
        self.observer.as_ref().map(|observer| observer.quality(&self.world))
    }

    /// The same for each of the scene's crowds in turn; empty if [`Options::observe`] is off.
    pub fn quality_by_crowd(&self) -> Vec<CrowdQuality> {
        self.observer.as_ref().map_or_else(Vec::new, |observer| observer.by_crowd(&self.world))
    }

    /// Advances by a time span, stopping early if the run finishes. What is left over of a step is
    /// carried to the next call, so any frame rate gives the same run.
    ///
    /// It refuses a span that is negative or not finite, and in an endless run one of over an hour.
    /// It also fails as [`Simulation::check`] does.
    pub fn advance(&mut self, seconds: f64) -> Result<(), Error> {
        self.advance_while(seconds, |_| true)
    }

    /// The same, but asks `go_on` before each step. Once that says no, the rest of the span is
    /// dropped: so a game keeps to its frame's budget, and a long run can be stopped.
    pub fn advance_while(
        &mut self,
        seconds: f64,
        mut go_on: impl FnMut(&Self) -> bool,
    ) -> Result<(), Error> {
        let (longest, remedy) = match self.options.endless {
            true => (LONGEST_ENDLESS_ADVANCE, "give from 0 to 3600 seconds at a time"),
            false => (f64::MAX, "give a finite number of seconds, 0 or more"),
        };
        if !(0.0..=longest).contains(&seconds) {
            return Err(Error::bad_input(format!("cannot advance by {seconds:?} seconds"))
                .with_remedy(remedy));
        }
        let step = self.world.env.clock.step;
        let steps = ((self.owed + seconds + INSTANT) / step).floor();
        let left_over = self.owed + seconds - steps * step;
        self.owed = 0.0;
        for _ in 0..steps as u64 {
            if self.is_finished() || !go_on(self) {
                return self.check();
            }
            self.step();
        }
        self.owed = left_over;
        self.check()
    }

    /// Does what a scene's event would, now or at the command's own later time. A command that is
    /// refused changes nothing.
    pub fn command(&mut self, command: &Command) -> Result<(), Error> {
        let table = command.stamped(self.time())?;
        let event = self.scene.event(&table)?;
        if let Some(id) = command.people().find(|&id| self.world.people.find(id).is_none()) {
            return Err(absent(id));
        }
        self.world.command(event);
        match &mut self.commands {
            Ok(kept) if kept.len() + self.scene.setup.events.len() < MOST_EVENTS => {
                kept.push(table)
            }
            Ok(_) => self.commands = Err("it has had more commands than a scene can hold"),
            Err(_) => {}
        }
        Ok(())
    }

    /// Adds one person like those of the named crowd, and gives its id.
    pub fn add(&mut self, crowd: &str, position: [f64; 2]) -> Result<PersonId, Error> {
        self.add_by(&Command::add(crowd, position))
    }

    /// The same, on the storey of this name.
    pub fn add_on_storey(
        &mut self,
        crowd: &str,
        storey: &str,
        position: [f64; 2],
    ) -> Result<PersonId, Error> {
        self.add_by(&Command::add(crowd, position).on_storey(storey))
    }

    fn add_by(&mut self, command: &Command) -> Result<PersonId, Error> {
        let id = self.world.arrivals.next_id;
        if !self.world.arrivals.has_room(&self.world.people) {
            return Err(Error::bad_input("the floor holds as many people as it can")
                .with_remedy("remove some first"));
        }
        self.command(command).map(|()| id)
    }

    /// The scene with every command so far as an event. Running it gives this run again.
    ///
    /// It fails once people have been placed, or once the commands are more than a scene can hold.
    /// From then on none are kept, so an endless run's memory stays bounded.
    pub fn replay(&self) -> Result<Scene, Error> {
        let refuse = |why| Error::bad_input(format!("this run cannot be replayed: {why}"));
        self.scene.with_events(self.commands.as_ref().map_err(refuse)?)
    }

    /// Roughly how many bytes a clone takes.
    pub fn bytes(&self) -> usize {
        self.world.bytes()
    }
}

impl fmt::Debug for Simulation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Simulation")
            .field("scene", &self.scene)
            .field("time", &self.time())
            .finish_non_exhaustive()
    }
}

pub(super) fn absent(id: PersonId) -> Error {
    Error::bad_input(format!("person {id} is not on the floor: they have left, or have not come"))
}
