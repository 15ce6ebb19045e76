//! One run that can be wound both ways: its state now, the orders given to it, and its history.

use std::sync::Arc;

use furor::{Architecture, Command, Emotions, Error, PersonId, Scene, Simulation, Whom};

use super::history::History;
use super::record::{Mark, Reading, Script};
use super::timing::Timing;

/// Seconds between readings, unless the scene is so long that there would be more than the most.
const READING_EVERY: f64 = 0.5;
const MOST_READINGS: f64 = 1200.0;
/// A swap of architecture waits for a regrouping, which comes within this many seconds.
const SWAP_WITHIN: f64 = 0.6;

/// Something that the user tells a run to do.
#[derive(Clone, Debug)]
pub enum Order {
    Do(Command),
    /// For those of these people who are still on the floor.
    DoTo(Command, Vec<PersonId>),
    Swap(Architecture),
}

/// An order that was carried out.
#[derive(Clone)]
struct Given {
    steps: u64,
    order: Order,
}

#[derive(Clone)]
pub struct Track {
    pub now: Simulation,
    pub steps: u64,
    pub history: History,
    /// In order of time. The first `given` have reached `now`, and the rest lie ahead.
    orders: Vec<Given>,
    given: usize,
    pub script: Arc<Script>,
    /// As far as the run has ever come.
    pub readings: Vec<Reading>,
    pub marks: Vec<Mark>,
    pub timing: Timing,
    /// The step at which it finishes, once that is known.
    pub end: Option<u64>,
    /// What tells it from the other runs on show: 0 is A.
    pub letter: u8,
    /// The letter of the run that it is a fork of, and when they parted.
    pub forked: Option<(u8, f64)>,
    /// The people per m² from which its scene reports a crush.
    pub crush_density: f32,
}

impl Order {
    /// The command that it is for this run; none if all whom it concerns have left.
    fn command(&self, simulation: &Simulation) -> Option<Command> {
        match self {
            Self::Do(command) => Some(command.clone()),
            Self::Swap(architecture) => Some(Command::set_architecture(architecture)),
            Self::DoTo(command, people) => {
                let mut present = people.clone();
                present.retain(|&id| simulation.person(id).is_some());
                (!present.is_empty()).then(|| command.clone().concerning(Whom::People(&present)))
            }
        }
    }
}

impl Track {
    /// At its start, with none of the script's directions.
    pub fn new(script: &Script) -> Result<Self, Error> {
        let now = Simulation::new(&script.scene)?;
        let mut track = Self {
            history: History::new(&now),
            crush_density: now.summary().crush.density,
            now,
            steps: 0,
            orders: Vec::new(),
            given: 0,
            script: Arc::new(Script { directions: Vec::new(), ..script.clone() }),
            readings: Vec::new(),
            marks: Vec::new(),
            timing: Timing::new(script.scene.cycle()),
            end: None,
            letter: 0,
            forked: None,
        };
        track.take_note();
        Ok(track)
    }

    /// The same orders from the start of another scene, under its architecture throughout.
    pub fn again(&self, scene: Scene, option: Option<String>) -> Result<Self, Error> {
        let mut track = Self::new(&Script { scene, option, ..Script::clone(&self.script) })?;
        let all = self.orders.iter().zip(&self.script.directions);
        let kept = all.filter(|(given, _)| !matches!(given.order, Order::Swap(_)));
        track.take_orders(kept.map(|(given, direction)| (given.clone(), direction.clone())));
        Ok(track)
    }

    /// Its scene from the start, with directions that were given in an earlier run of it.
    pub fn replaying(&self, directions: &[Command]) -> Result<Self, Error> {
        let (mut track, step) = (Self::new(&self.script)?, self.now.scene().step());
        let given = |direction: &Command| {
            let keys: toml::Table = direction.to_string().parse().unwrap_or_default();
            let at = keys.get("at").and_then(toml::Value::as_float).unwrap_or_default();
            let order = Order::Do(direction.clone());
            (Given { steps: (at / step).round() as u64, order }, direction.clone())
        };
        track.take_orders(directions.iter().map(given));
        Ok(track)
    }

    /// A run that shares this one's past, and none of its future.
    pub fn fork(&self, letter: u8) -> Self {
        let mut fork =
            Self { letter, forked: Some((self.letter, self.now.time())), ..self.clone() };
        fork.forget_future();
        fork
    }

    fn take_orders(&mut self, orders: impl Iterator<Item = (Given, Command)>) {
        (self.orders, Arc::make_mut(&mut self.script).directions) = orders.unzip();
        self.repeat_orders();
        self.take_note();
    }

    /// Carries out an order now. Whatever had followed this moment is forgotten: so many orders.
    pub fn give(&mut self, order: &Order) -> Result<usize, Error> {
        if self.now.is_finished() {
            return Err(Error::bad_input("the run is over").with_remedy("rewind it first"));
        }
        let command = order.command(&self.now).ok_or(Error::bad_input("they have all left"))?;
        let command = command.at(self.now.time());
        let marks = self.now.timeline().count();
        self.now.command(&command)?;
        self.marks.truncate(marks);
        let replaced = self.orders.len() - self.given;
        self.forget_future();
        self.orders.push(Given { steps: self.steps, order: order.clone() });
        Arc::make_mut(&mut self.script).directions.push(command);
        self.given += 1;
        self.take_note();
        Ok(replaced)
    }

    /// Seconds: the furthest that it has been played.
    pub fn reached(&self) -> f64 {
        self.readings.last().map_or(0.0, |last| last.time).max(self.now.time())
    }

    /// Whether it has more to do to reach a step.
    pub fn is_short_of(&self, steps: u64) -> bool {
        self.steps < steps && !self.now.is_finished()
    }

    pub fn step(&mut self, is_timed: bool) {
        let (before, people) = (self.now.seconds(), self.now.people().len() as u64);
        self.now.step();
        if is_timed {
            let after = self.now.seconds();
            let emotion = after.emotion - before.emotion;
            self.timing.note(
                self.steps,
                people,
                [after.movement - before.movement + emotion, emotion],
            );
        }
        self.steps += 1;
        self.repeat_orders();
        self.history.offer(self.steps, self.given, &self.now);
        self.take_note();
    }

    /// Jumps to the snapshot from which a step is soonest reached, unless it is nearer already.
    pub fn jump_towards(&mut self, steps: u64) {
        let snapshot = self.history.before(steps);
        if steps < self.steps || snapshot.steps > self.steps {
            (self.steps, self.given) = (snapshot.steps, snapshot.given);
            self.now = Simulation::clone(&snapshot.simulation);
            self.repeat_orders();
        }
    }

    /// The architecture in force, or the one that is about to take over.
    pub fn architecture(&self) -> &Architecture {
        let waited = |given: &Given| (self.steps - given.steps) as f64 * self.now.scene().step();
        let recent = self.orders[..self.given].iter().rev();
        let swap = recent.take_while(|given| waited(given) < SWAP_WITHIN).find_map(|given| {
            if let Order::Swap(architecture) = &given.order { Some(architecture) } else { None }
        });
        swap.unwrap_or(self.now.architecture())
    }

    /// What one person felt at each snapshot so far, and now.
    pub fn feelings_of(&self, id: PersonId) -> Vec<(f64, Emotions)> {
        let past = self.history.iter().take_while(|snapshot| snapshot.steps < self.steps);
        let moments = past.map(|snapshot| &*snapshot.simulation).chain([&self.now]);
        moments.filter_map(|then| Some((then.time(), then.person(id)?.emotions()))).collect()
    }

    /// Gives again the orders that were given at this step. Under another architecture the people
    /// whom one concerned may have left, and the script must say what was really done.
    fn repeat_orders(&mut self) {
        while let Some(due) = self.orders.get(self.given).filter(|due| due.steps <= self.steps) {
            let command = due.order.command(&self.now).map(|command| command.at(self.now.time()));
            match command.filter(|command| self.now.command(command).is_ok()) {
                Some(command) => {
                    if self.script.directions[self.given] != command {
                        Arc::make_mut(&mut self.script).directions[self.given] = command;
                    }
                    self.given += 1;
                }
                None => {
                    self.orders.remove(self.given);
                    Arc::make_mut(&mut self.script).directions.remove(self.given);
                }
            }
        }
    }

    fn forget_future(&mut self) {
        self.orders.truncate(self.given);
        Arc::make_mut(&mut self.script).directions.truncate(self.given);
        self.history.forget_after(self.steps);
        self.readings.retain(|reading| reading.time <= self.now.time());
        self.marks.truncate(self.now.timeline().count());
        self.end = self.now.is_finished().then_some(self.steps);
    }

    /// Adds to the readings and marks, if this moment is new.
    fn take_note(&mut self) {
        let scene = self.now.scene();
        let every = (READING_EVERY.max(scene.duration() / MOST_READINGS) / scene.step()).round();
        if self.steps == self.readings.len() as u64 * every as u64 {
            self.readings.push(Reading::of(&self.now, self.crush_density));
        }
        self.marks.extend(self.now.timeline().skip(self.marks.len()).map(Mark::from));
        if self.now.is_finished() {
            self.end = Some(self.steps);
        }
    }
}
