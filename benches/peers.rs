//! furor beside dodgy_2d, the fastest peer that we know of in a registry, on one thread each:
//!
//! ```sh
//! cargo bench --bench peers
//! ```
//!
//! Both move 10,000 people, at 1 per m², towards four exits for 10 s. furor also has walls, routes,
//! groups and a spreading fright. dodgy_2d only avoids collisions, with neighbours from a
//! counting-sort grid. The two take turns, so that a busy machine slows both alike.

use std::borrow::Cow;
use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use dodgy_2d::{Agent, AvoidanceOptions, Vec2};
use furor::{Options, Scene, Simulation};

const ROUNDS: usize = 5;
const STEPS: usize = 200;
const STEP: f32 = 0.05;
/// Metres: the hall's side, and the reach of a person in both simulators.
const SIDE: f32 = 102.0;
const REACH: f32 = 1.5;
const CELLS: usize = (SIDE / REACH) as usize + 1;
/// As in RVO2's own examples.
const MOST_NEIGHBOURS: usize = 10;
const SPEED: f32 = 1.34;

const HALL: &str = r#"
architecture = "5b"
floor.walkable = { rect = [0, 0, 102, 102] }
exit = [
    { name = "west", area = { rect = [0, 49, 0.5, 53] } },
    { name = "east", area = { rect = [101.5, 49, 102, 53] } },
    { name = "south", area = { rect = [49, 0, 53, 0.5] } },
    { name = "north", area = { rect = [49, 101.5, 53, 102] } },
]
crowd = [{ name = "people", count = 10000, area = { rect = [1, 1, 101, 101] } }]
event = [{ kind = "threat", at = 0, until = 10, position = [51, 51], radius = 61, intensity = 0.6 }]
"#;

fn main() -> Result<(), Box<dyn Error>> {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
    let start =
        Simulation::with_options(&Scene::from_text(HALL)?, Options::default().observe(false))?;
    let mut ratios = Vec::new();
    println!("million agent-steps a second\nfuror  dodgy_2d  ratio");
    for _ in 0..ROUNDS {
        let (mut ours, mut peer) = (start.clone(), Peer::new(&start));
        let (mut our_seconds, mut peer_seconds) = (0.0, 0.0);
        for _ in 0..STEPS / 20 {
            our_seconds += seconds(|| (0..20).for_each(|_| ours.step()));
            peer_seconds += seconds(|| (0..20).for_each(|_| peer.step()));
        }
        let our_rate = ours.summary().work.agent_steps as f64 / our_seconds / 1e6;
        let peer_rate = black_box(peer).agent_steps as f64 / peer_seconds / 1e6;
        println!("{our_rate:5.2}  {peer_rate:8.2}  {:5.2}", our_rate / peer_rate);
        ratios.push(our_rate / peer_rate);
    }
    ratios.sort_by(f64::total_cmp);
    println!("median ratio {:.2}", ratios[ROUNDS / 2]);
    Ok(())
}

fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// dodgy_2d's agents, kept in the order of the grid's cells.
struct Peer {
    agents: Vec<Agent>,
    unsorted: Vec<Agent>,
    /// Where each cell's agents start.
    starts: Vec<usize>,
    velocities: Vec<Vec2>,
    agent_steps: usize,
}

impl Peer {
    fn new(simulation: &Simulation) -> Self {
        let agent = |[x, y]: [f64; 2]| Agent {
            position: Vec2::new(x as f32, y as f32),
            velocity: Vec2::ZERO,
            radius: 0.18,
            avoidance_responsibility: 1.0,
        };
        let agents = simulation.people().map(|person| agent(person.position())).collect();
        Self {
            agents,
            unsorted: Vec::new(),
            starts: vec![0; CELLS * CELLS + 1],
            velocities: Vec::new(),
            agent_steps: 0,
        }
    }

    fn step(&mut self) {
        self.agents.retain(|agent| to_exit(agent.position).length() > 1.0);
        self.agent_steps += self.agents.len();
        self.sort();
        let options = AvoidanceOptions {
            obstacle_margin: 0.1,
            time_horizon: 1.0,
            obstacle_time_horizon: 1.0,
        };
        let (mut near, mut neighbours) = (Vec::new(), Vec::new());
        self.velocities.clear();
        for agent in &self.agents {
            let [column, row] = cell(agent.position);
            near.clear();
            for row in row.saturating_sub(1)..CELLS.min(row + 2) {
                let [first, end] = [column.saturating_sub(1), CELLS.min(column + 2)]
                    .map(|x| self.starts[row * CELLS + x]);
                let others = self.agents[first..end]
                    .iter()
                    .map(|other| (other.position.distance_squared(agent.position), other));
                near.extend(
                    others.filter(|&(squared, _)| squared > 0.0 && squared < REACH * REACH),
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
        let number = |agent: &Agent| {
            let [column, row] = cell(agent.position);
            row * CELLS + column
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

fn cell(position: Vec2) -> [usize; 2] {
    position.to_array().map(|metres| ((metres / REACH) as usize).min(CELLS - 1))
}

/// The vector to the middle of the nearest wall.
fn to_exit(position: Vec2) -> Vec2 {
    let offset = position - SIDE / 2.0;
    let axis = if offset.x.abs() > offset.y.abs() { Vec2::X } else { Vec2::Y };
    axis * offset.signum() * (SIDE / 2.0) - offset
}
