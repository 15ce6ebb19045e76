//! What a run has come to: the contents of `summary.json`.

use serde::{Deserialize, Serialize};

use super::{Headcount, Jam, Score, SeedRun, Seeds, Simulation};
use crate::analysis::measures::{CrowdQuality, Crush, Quality, StairUse};
use crate::terms::cost::{Phase, Work};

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
    /// When the last member of the public had left or was safe; none unless all did.
    #[serde(default)]
    pub clearance_seconds: Option<f64>,
    /// The public's mean time in queues; none if there is no public.
    #[serde(default)]
    pub wait_seconds: Option<f64>,
    /// The points earned, if the scene has objectives.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<Score>,
    /// What an `end` event declared, or why a contagion rule failed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub outcome: Option<String>,
    /// Where everyone is.
    pub people: Headcount,
    /// Who is stuck, and where.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub jams: Vec<Jam>,
    /// Where, when and for how long the crowd was dangerously dense.
    pub crush: Crush,
    /// How each stair was used.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stairs: Vec<StairUse>,
    /// What was computed.
    pub work: Work,
    /// What it took.
    pub seconds: Seconds,
    /// The quality measures, unless they were turned off.
    pub quality: Option<Quality>,
    /// The same for each of the scene's crowds in turn.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub quality_by_crowd: Vec<CrowdQuality>,
    /// The results under several seeds; see [`Summary::among`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seeds: Option<Seeds>,
}

/// Wall time. `movement` + `emotion` is the whole of stepping.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Seconds {
    /// Placing people and drawing routes.
    pub setup: f64,
    /// Navigation, walking and the scene's events.
    pub movement: f64,
    /// The three systems, routing, and whatever groups and neighbours the architecture needs.
    pub emotion: f64,
    /// Measuring and recording, and finding groups that the architecture does not use.
    pub observing: f64,
}

impl Simulation {
    /// Runs to the end: for an endless run, to the scene's `duration`.
    pub fn finish(&mut self) -> Summary {
        while !self.is_finished() && !self.world.env.clock.has_reached(self.scene.duration()) {
            self.step();
        }
        self.summary()
    }

    /// The wall time so far. Unlike the whole summary, it costs nothing to ask for.
    pub fn seconds(&self) -> Seconds {
        let watch = &self.world.stopwatch;
        Seconds {
            setup: self.setup_seconds,
            movement: watch.seconds(Phase::Movement),
            emotion: watch.emotion(),
            observing: watch.seconds(Phase::Observing),
        }
    }

    /// The results so far.
    pub fn summary(&self) -> Summary {
        let (world, scene) = (&self.world, &self.scene);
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
            clearance_seconds: self.clearance_seconds(),
            wait_seconds: self.waiting.mean(world),
            score: self.score(),
            outcome: world
                .timeline
                .outcome
                .clone()
                .or_else(|| Some(self.check().err()?.cause().into())),
            people,
            jams: self.jams(),
            crush: self.crush.crush(&world.env.setup),
            stairs: self.stairs.uses(world),
            work: world.work(),
            seconds: self.seconds(),
            quality: self.quality(),
            quality_by_crowd: self.quality_by_crowd(),
            seeds: None,
        }
    }
}

impl Summary {
    /// How many people are in [`Summary::jams`].
    pub(crate) fn stuck(&self) -> u64 {
        self.jams.iter().map(|jam| jam.people.len() as u64).sum()
    }

    /// This summary with [`Summary::seeds`] filled in, from itself and runs under `others` seeds.
    pub fn among(self, others: &[Self]) -> Self {
        let run = |summary: &Self| SeedRun {
            seed: summary.seed,
            digest: summary.digest.clone(),
            evacuation_seconds: summary.evacuation_seconds,
            outcome: summary.outcome.clone(),
            people: summary.people,
            crush_person_seconds: summary.crush.person_seconds,
            stuck: summary.stuck(),
            clearance_seconds: summary.clearance_seconds,
            wait_seconds: summary.wait_seconds,
            points: summary.score.as_ref().map(|score| score.points),
        };
        let runs = std::iter::once(&self).chain(others).map(run).collect();
        Self { seeds: Some(Seeds::new(runs)), ..self }
    }
}
