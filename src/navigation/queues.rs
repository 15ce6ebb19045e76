//! The queue at every passage and exit. Reads who is bound through each and from how far; tells how
//! long someone at any distance would be held up there. People pass in the order of their distance,
//! so those behind a person do not count for it.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::route_cache::RouteId;
use super::turns::Turns;
use crate::floor::building::StairKind;
use crate::floor::routes::{Crossing, Lanes};
use crate::setup::Setup;
use crate::terms::branchless::{greater, lesser, positive};
use crate::terms::ramp;

/// Metres a second at which everyone is taken to walk up to a queue: Weidmann's mean, rounded.
pub(super) const WALKING: f32 = 1.3;
/// People a second through an opening that just fits one, and for each metre more. They are fitted
/// to what the walking model passes under its "measured" preset.
const SINGLE_FILE: f32 = 0.5;
const PER_METRE: f32 = 2.3;
/// Seconds of waiting from which people start to queue instead of closing up, and from which they do
/// so in full: at a gate, where closing up gains nothing, and anywhere else. Both are our choice. The
/// second lies beyond the longest wait in the experiments at bottlenecks, where people did close up.
const WAIT_AT_A_GATE: [f32; 2] = [1.0, 3.0];
const LONG_WAIT: [f32; 2] = [60.0, 90.0];
/// Metres from a gate within which a person is next, and steps up to it however long that will take.
const NEXT_IN_LINE: f32 = 0.5;

/// Distances to a queue are told apart in so many bands, which widen with the square: 0.25 m is the
/// end of the second, and 144 m of the last. Nobody further off is counted.
const BANDS: usize = 48;
const BANDS_PER_ROOT: f32 = 4.0;

/// The most passages ahead whose queues anyone weighs, or is counted in (our choice).
const FORESEEN: usize = 10;

/// One queue on someone's way.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    queue: u32,
    /// Metres from the person.
    distance: f32,
    /// Seconds until its side has the right of way there.
    turn_in: f32,
}

/// The longest hold-up on a way. Queues in a row do not add up: while people stand in one, the next
/// drains.
#[derive(Clone, Copy, Default)]
pub(super) struct Delay {
    pub seconds: f32,
    /// The same among passages alone, which another route to the same place might avoid.
    pub at_passages: f32,
    /// The queue that gives that.
    worst_passage: Option<u32>,
    /// The same among gates alone.
    at_gates: f32,
}

#[derive(Clone)]
pub(super) struct Queues {
    /// By queue: the seconds that one person takes. The exits' come first.
    service: Vec<f32>,
    /// By queue: a gate or a belt sets that time, and not the width.
    is_metered: Vec<bool>,
    exits: u32,
    /// By passage. All the openings of one gate share a queue.
    queue_of: Vec<u32>,
    /// By queue and by the start of each band: the seconds until all who are nearer have passed.
    cleared_in: Vec<[f32; BANDS + 1]>,
    /// By queue: how many it holds up more than any other passage does.
    held_up: Vec<u32>,
    /// By passage, from the right and from the left: the seconds until that side has the right of way.
    turn_in: Vec<[f32; 2]>,
}

/// A count of who is bound where, which threads add to in any order.
pub(super) struct Tally {
    bands: Vec<[AtomicU32; BANDS]>,
    held_up: Vec<AtomicU32>,
}

impl Queues {
    /// `frontages` are the exits' metres of outline that can be walked across.
    pub fn new(setup: &Setup, frontages: impl Iterator<Item = f32>) -> Self {
        let service =
            |width: f32| 1.0 / (setup.walking.flow_share() * (SINGLE_FILE + PER_METRE * width));
        let mut services: Vec<f32> = frontages.map(service).collect();
        let (exits, mut of_gate) = (services.len() as u32, vec![None; setup.doors.len()]);
        let (mut queue_of, mut escalators) = (Vec::new(), Vec::new());
        for passage in setup.floor.passages.all() {
            let gate = passage.door.and_then(|door| Some((door, setup.doors[door].flow?)));
            let mut add = |seconds: f32| {
                services.push(seconds);
                services.len() as u32 - 1
            };
            let building = setup.floor.building();
            let on_steps = passage.flight.and_then(|n| building.flights[n].flow(&building.stairs));
            let own = on_steps.map_or_else(|| service(passage.width()), f32::recip);
            queue_of.push(match gate.filter(|(_, flow)| flow.recip() > own) {
                Some((door, flow)) => *of_gate[door].get_or_insert_with(|| add(flow.recip())),
                None => add(own),
            });
            let kind = passage.flight.map(|n| building.stairs[building.flights[n].stair].kind);
            escalators
                .extend(queue_of.last().copied().filter(|_| kind == Some(StairKind::Escalator)));
        }
        let (cleared_in, held_up) =
            (vec![[0.0; BANDS + 1]; services.len()], vec![0; services.len()]);
        let mut is_metered = vec![false; services.len()];
        of_gate
            .into_iter()
            .flatten()
            .chain(escalators)
            .for_each(|queue| is_metered[queue as usize] = true);
        let turn_in = vec![[0.0; 2]; queue_of.len()];
        Self { service: services, is_metered, exits, queue_of, cleared_in, held_up, turn_in }
    }

    /// Notes that an exit's own gates pass one person in so many seconds.
    pub fn meter_exit(&mut self, exit: usize, seconds: f32) {
        self.is_metered[exit] = seconds > self.service[exit];
        self.service[exit] = self.service[exit].max(seconds);
    }

    /// The queues on a way that is `length` metres long and has these `crossings`.
    #[inline]
    pub fn stops<C: Iterator<Item = Crossing> + Clone>(
        &self,
        route: Option<RouteId>,
        length: f32,
        crossings: C,
    ) -> impl Iterator<Item = Stop> + Clone + use<'_, C> {
        let exit = route.map(RouteId::destination).filter(|&destination| destination < self.exits);
        let stop = move |Crossing { passage, beyond, is_from_left }| Stop {
            queue: self.queue_of[passage as usize],
            distance: positive(length - beyond),
            turn_in: self.turn_in[passage as usize][usize::from(is_from_left)],
        };
        let stops = crossings.take(FORESEEN).map(stop).chain(exit.map(|queue| Stop {
            queue,
            distance: length,
            turn_in: 0.0,
        }));
        stops.take_while(|stop| stop.distance < band_start(2 * BANDS))
    }

    /// `is_counted` if the person is already among those bound that way.
    #[inline]
    pub fn delay(&self, stops: impl Iterator<Item = Stop>, is_counted: bool) -> Delay {
        let mut delay = Delay::default();
        for Stop { queue, distance, turn_in } in stops {
            let (cleared_in, band) =
                (&self.cleared_in[queue as usize], lesser(band(distance), BANDS as f32));
            let n = (band as u8).min(BANDS as u8 - 1);
            let [from, to] = [n, n + 1].map(|n| cleared_in[usize::from(n)]);
            let turn = from + (to - from) * (band - f32::from(n));
            let own = if is_counted { 0.0 } else { self.service[queue as usize] / 2.0 };
            let seconds = positive(greater(turn, turn_in) - distance / WALKING) + own;
            delay.seconds = greater(delay.seconds, seconds);
            if self.is_metered[queue as usize] {
                delay.at_gates = delay.at_gates.max(seconds);
            }
            if queue >= self.exits && seconds > delay.at_passages {
                (delay.at_passages, delay.worst_passage) = (seconds, Some(queue));
            }
        }
        delay
    }

    /// Adds one person to some queues, or with `people` of -1 takes one off, until the next survey.
    pub fn book(&mut self, stops: &[Stop], people: f32) {
        for &Stop { queue, distance, .. } in stops {
            let (cleared_in, n) = (&mut self.cleared_in[queue as usize], band(distance) as usize);
            let earliest = if people > 0.0 { band_start(n) / WALKING } else { 0.0 };
            for seconds in cleared_in.iter_mut().skip(n + 1) {
                *seconds = seconds.max(earliest) + people * self.service[queue as usize];
            }
        }
    }

    pub fn tally(&self) -> Tally {
        let queues = || 0..self.service.len();
        Tally {
            bands: queues().map(|_| std::array::from_fn(|_| AtomicU32::new(0))).collect(),
            held_up: queues().map(|_| AtomicU32::new(0)).collect(),
        }
    }

    /// Counts one person who is on its way. Tells, from 0 to 1, how plainly it will have to queue.
    #[inline]
    pub fn count(&self, tally: &Tally, stops: impl Iterator<Item = Stop>) -> f32 {
        /// Seconds of delay below which a person is not held up.
        const NOTICEABLE: f32 = 1.0;
        let mut is_next = false;
        let counted = stops.inspect(|&Stop { queue, distance, .. }| {
            is_next |= distance < NEXT_IN_LINE && self.is_metered[queue as usize];
            if let Some(count) = tally.bands[queue as usize].get(band(distance) as usize) {
                count.fetch_add(1, Relaxed);
            }
        });
        let delay = self.delay(counted, true);
        if let Some(queue) = delay.worst_passage.filter(|_| delay.at_passages > NOTICEABLE) {
            tally.held_up[queue as usize].fetch_add(1, Relaxed);
        }
        let queueing = ramp(delay.at_gates, WAIT_AT_A_GATE).max(ramp(delay.seconds, LONG_WAIT));
        if is_next { 0.0 } else { queueing }
    }

    pub fn update(&mut self, tally: Tally) {
        self.held_up = tally.held_up.into_iter().map(AtomicU32::into_inner).collect();
        for ((cleared_in, bands), service) in
            self.cleared_in.iter_mut().zip(tally.bands).zip(&self.service)
        {
            for (n, people) in bands.map(AtomicU32::into_inner).into_iter().enumerate() {
                cleared_in[n + 1] = match people {
                    0 => cleared_in[n],
                    _ => cleared_in[n].max(band_start(n) / WALKING) + people as f32 * service,
                };
            }
        }
    }

    /// Notes who has the right of way where two streams meet.
    pub fn note_turns(&mut self, lanes: &Lanes, turns: &Turns, now: f32) {
        /// So many on their way look like a stream that will use up its turn (our choice).
        const STREAM: f32 = 4.0;
        for (passage, turn_in) in (0..).zip(&mut self.turn_in) {
            *turn_in = [0.0; 2];
            if let Some(place) = lanes.of(passage)
                && let Some(turn) = turns.of(place.lane)
            {
                let share = (turn.people as f32 / STREAM).min(1.0);
                turn_in[usize::from(turn.side != place.runs_from_left)] =
                    share * (turn.until - now);
            }
        }
    }

    /// By passage: the seconds that its queue would cost someone who joined the back.
    pub fn waits(&self) -> impl Iterator<Item = f32> {
        let wait = |(&queue, [right, left]): (&u32, &[f32; 2])| {
            let people = self.held_up[queue as usize] as f32;
            (people * self.service[queue as usize]).max(people.min(1.0) * right.max(*left))
        };
        self.queue_of.iter().zip(&self.turn_in).map(wait)
    }
}

#[inline]
fn band(distance: f32) -> f32 {
    BANDS_PER_ROOT * distance.sqrt()
}

#[inline]
fn band_start(band: usize) -> f32 {
    let root = band as f32 / BANDS_PER_ROOT;
    root * root
}
