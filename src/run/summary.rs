//! What a run has come to: the contents of `summary.json`.

use serde::{Deserialize, Serialize};

use super::{Jam, Seeds, Simulation};
use crate::observe::{Crush, Quality};
use crate::simulation::clock::{Phase, Work};

/// The version of the results' format.
const FORMAT: u32 = 1;

/// A run's results so far.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    /// The version of this format.
    pub format: u32,
    /// The version of furor.
    pub version: String,
    /// The scene's title.
    pub scene: String,
    /// The id of the architecture that the run started under.
    pub architecture: String,
    /// The mind's name.
    pub mind: String,
    /// The seed.
    pub seed: u64,
    /// A hash of the final positions, states and leaving times. Equal runs have equal digests.
    pub digest: String,
    /// Seconds simulated.
    pub simulated_seconds: f64,
    /// When the last person left; none unless everyone did.
    pub evacuation_seconds: Option<f64>,
    /// What an `end` event declared.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub outcome: Option<String>,
    /// Where everyone is.
    pub people: Headcount,
    /// Who is stuck, and where.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub jams: Vec<Jam>,
    /// Where, when and for how long the crowd was dangerously dense.
    pub crush: Crush,
    /// What was computed.
    pub work: Work,
    /// What it took.
    pub seconds: Seconds,
    /// The quality measures, unless they were turned off.
    pub quality: Option<Quality>,
    /// The results under several seeds; see [`Summary::among`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seeds: Option<Seeds>,
}

/// Where everyone is. `entered` = `left` + `inside`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Headcount {
    /// All who have been on the floor.
    pub entered: u64,
    /// Those who have left it.
    pub left: u64,
    /// Those still on it.
    pub inside: u64,
    /// Of those inside, how many have no open route to their goal.
    pub trapped: u64,
    /// Of those inside, how many are disabled.
    pub down: u64,
    /// Arrivals that are due and have had no room yet.
    pub waiting: u64,
}

impl std::iter::Sum for Headcount {
    fn sum<I: Iterator<Item = Self>>(counts: I) -> Self {
        counts.fold(Self::default(), |all, one| Self {
            entered: all.entered + one.entered,
            left: all.left + one.left,
            inside: all.inside + one.inside,
            trapped: all.trapped + one.trapped,
            down: all.down + one.down,
            waiting: all.waiting + one.waiting,
        })
    }
}

/// Wall time. `movement` + `emotion` is the whole of stepping.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Seconds {
    /// Placing people and drawing routes.
    pub setup: f64,
    /// Wayfinding, walking and the scene's events.
    pub movement: f64,
    /// The three systems, routing, and whatever groups and neighbours the architecture needs.
    pub emotion: f64,
    /// Measuring and recording, and finding groups that the architecture does not use.
    pub observing: f64,
}

impl Simulation {
    /// The results so far.
    pub fn summary(&self) -> Summary {
        let (world, scene, watch) = (&self.world, &self.scene, &self.world.stopwatch);
        let people = self.headcount();
        Summary {
            format: FORMAT,
            version: crate::VERSION.to_owned(),
            scene: scene.title().to_owned(),
            architecture: scene.architecture().id().to_owned(),
            mind: scene.mind().to_owned(),
            seed: scene.seed(),
            digest: format!("{:016x}", world.digest()),
            simulated_seconds: self.time(),
            evacuation_seconds: world.is_empty().then_some(world.departures.latest),
            outcome: world.script.outcome.clone(),
            people,
            jams: self.jams(),
            crush: self.crush.crush(&world.setup),
            work: world.work,
            seconds: Seconds {
                setup: self.setup_seconds,
                movement: watch.seconds(Phase::Movement),
                emotion: watch.emotion(),
                observing: watch.seconds(Phase::Observing),
            },
            quality: self.quality(),
            seeds: None,
        }
    }

    /// Where everyone is now.
    pub fn headcount(&self) -> Headcount {
        self.headcount_by_crowd().into_iter().sum()
    }

    /// The same for each crowd, in the scene's order.
    pub fn headcount_by_crowd(&self) -> Vec<Headcount> {
        let (world, setup) = (&self.world, &*self.world.setup);
        let tally = |crowd: usize| Headcount {
            entered: world.arrivals.entered(crowd),
            left: world.departures.by_crowd[crowd],
            waiting: world.arrivals.waiting(crowd, setup, self.time()).into(),
            ..Headcount::default()
        };
        let mut counts: Vec<Headcount> = (0..setup.crowds.len()).map(tally).collect();
        for slot in world.people.present() {
            let count = &mut counts[usize::from(world.people.crowd[slot])];
            count.inside += 1;
            count.trapped +=
                u64::from(world.wayfinding.is_trapped(slot, &world.people, &setup.floor.mesh));
            count.down += u64::from(world.wayfinding.is_down(slot));
        }
        counts
    }
}
