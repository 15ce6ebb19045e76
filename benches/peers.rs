//! furor beside dodgy_2d, the fastest peer that we know of in a registry, on one thread each:
//!
//! ```sh
//! cargo bench --bench peers
//! ```
//!
//! Both move 10,000 people, at 1 per m², towards four exits for 10 s. furor also has walls, routes,
//! groups and a spreading fright. dodgy_2d only avoids collisions, with neighbours from a
//! counting-sort grid. The two take turns, so that a busy machine slows both alike.
//!
//! dodgy_2d's speed depends on how far it looks, so it runs twice: as far as its method needs, and
//! only as far as furor's people do.

use std::borrow::Cow;
use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use dodgy_2d::{Agent, AvoidanceOptions, Vec2};
use furor::{Options, Scene, Simulation};

const ROUNDS: usize = 5;
const STEPS: usize = 200;
const STEP: f32 = 0.05;
/// Metres.
const SIDE: f32 = 102.0;
const RADIUS: f32 = 0.18;
/// Seconds ahead for which dodgy_2d avoids collisions.
const HORIZON: f32 = 1.0;
/// Metres within which it is given neighbours: all who could collide within the horizon, and all
/// whom furor's people would notice.
const REACHES: [f32; 2] = [2.0 * (SPEED * HORIZON + RADIUS), 1.5];
/// As in RVO2's own examples.
const MOST_NEIGHBOURS: usize = 10;
const SPEED: f32 = 1.34;

const HALL: &str = include_str!("hall.toml");

fn main() -> Result<(), Box<dyn Error>> {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
    let start =
        Simulation::with_options(&Scene::from_text(HALL)?, Options::default().observe(false))?;
    println!("million agent-steps a second, in the median round\nreach  furor  dodgy_2d  ratio");
    for reach in REACHES {
        let mut rounds: Vec<_> = (0..ROUNDS).map(|_| race(&start, reach)).collect();
        rounds.sort_by(|a, b| (a[0] / a[1]).total_cmp(&(b[0] / b[1])));
        let [ours, theirs] = rounds[ROUNDS / 2];
        println!("{reach:.1} m  {ours:5.2}  {theirs:8.2}  {:5.2}", ours / theirs);
    }
    Ok(())
}

/// The speeds of furor and of the peer.
fn race(start: &Simulation, reach: f32) -> [f64; 2] {
    let (mut ours, mut peer) = (start.clone(), Peer::new(start, reach));
    let (mut our_seconds, mut peer_seconds) = (0.0, 0.0);
    for _ in 0..STEPS / 20 {
        our_seconds += seconds(|| (0..20).for_each(|_| ours.step()));
        peer_seconds += seconds(|| (0..20).for_each(|_| peer.step()));
    }
    let steps = [ours.summary().work.agent_steps as f64, black_box(peer).agent_steps as f64];
    [steps[0] / our_seconds / 1e6, steps[1] / peer_seconds / 1e6]
}

fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// dodgy_2d's agents, kept in the order of the grid's cells.
struct Peer {
    reach: f32,
    /// Cells along a side of the hall, each `reach` wide.
    cells: usize,
    agents: Vec<Agent>,
    unsorted: Vec<Agent>,
    /// Where each cell's agents start.
    starts: Vec<usize>,
    velocities: Vec<Vec2>,
    agent_steps: usize,
}

impl Peer {
    fn new(simulation: &Simulation, reach: f32) -> Self {
        let agent = |[x, y]: [f64; 2]| Agent {
            position: Vec2::new(x as f32, y as f32),
            velocity: Vec2::ZERO,
            radius: RADIUS,
            avoidance_responsibility: 1.0,
        };
        let agents = simulation.people().map(|person| agent(person.position())).collect();
        let cells = (SIDE / reach) as usize + 1;
        Self {
            reach,
            cells,
            agents,
            unsorted: Vec::new(),
            starts: vec![0; cells * cells + 1],
            velocities: Vec::new(),
            agent_steps: 0,
        }
    }

    fn step(&mut self) {
        self.agents.retain(|agent| to_exit(agent.position).length() > 1.0);
        self.agent_steps += self.agents.len();
        self.sort();
        let Self { reach, cells, .. } = *self;
        let options = AvoidanceOptions {
            obstacle_margin: 0.1,
            time_horizon: HORIZON,
            obstacle_time_horizon: HORIZON,
        };
        let (mut near, mut neighbours) = (Vec::new(), Vec::new());
        self.velocities.clear();
        for agent in &self.agents {
            let [column, row] = cell(agent.position, reach, cells);
            near.clear();
            for row in row.saturating_sub(1)..cells.min(row + 2) {
                let [first, end] = [column.saturating_sub(1), cells.min(column + 2)]
                    .map(|x| self.starts[row * cells + x]);
                let others = self.agents[first..end]
                    .iter()
                    .map(|other| (other.position.distance_squared(agent.position), other));
                near.extend(
                    others.filter(|&(squared, _)| squared > 0.0 && squared < reach * reach),
                );
            }
            if near.len() > MOST_NEIGHBOURS {
                near.select_nth_unstable_by(MOST_NEIGHBOURS, |a, b| a.0.total_cmp(&b.0));
            }
            neighbours.clear();
            neighbours
                .extend(near.iter().take(MOST_NEIGHBOURS).map(|&(_, other)| Cow::Borrowed(other)));
            let wish = to_exit(agent.position).normalize() * SPEED;
            self.velocities.push(agent.compute_avoiding_velocity(
                &neighbours,
                &[],
                wish,
                SPEED,
                STEP,
                &options,
            ));
        }
        for (agent, &velocity) in self.agents.iter_mut().zip(&self.velocities) {
            (agent.position, agent.velocity) = (agent.position + velocity * STEP, velocity);
        }
    }

    fn sort(&mut self) {
        let Self { reach, cells, .. } = *self;
        let number = |agent: &Agent| {
            let [column, row] = cell(agent.position, reach, cells);
            row * cells + column
        };
        self.unsorted.clone_from(&self.agents);
        self.starts.fill(0);
        self.unsorted.iter().for_each(|agent| self.starts[number(agent)] += 1);
        (1..self.starts.len()).for_each(|cell| self.starts[cell] += self.starts[cell - 1]);
        for agent in &self.unsorted {
            let start = &mut self.starts[number(agent)];
            *start -= 1;
            self.agents[*start] = agent.clone();
        }
    }
}

fn cell(position: Vec2, reach: f32, cells: usize) -> [usize; 2] {
    position.to_array().map(|metres| ((metres / reach) as usize).min(cells - 1))
}

/// The vector to the middle of the nearest wall.
fn to_exit(position: Vec2) -> Vec2 {
    let offset = position - SIDE / 2.0;
    let axis = if offset.x.abs() > offset.y.abs() { Vec2::X } else { Vec2::Y };
    axis * offset.signum() * (SIDE / 2.0) - offset
}
