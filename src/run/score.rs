//! How a run stands with its objectives.

use serde::{Deserialize, Serialize};

use super::Simulation;
use super::tasks::Wording;

/// The points that a run has earned.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Score {
    /// The worth of the objectives that are met.
    pub points: u64,
    /// The worth of them all.
    pub of: u64,
    /// Each, in the scene's order.
    pub objectives: Vec<ObjectiveResult>,
}

/// What came of one objective.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ObjectiveResult {
    /// Its name.
    pub name: String,
    /// Whether it is met. A `never` is, for as long as it is not broken.
    pub met: bool,
    /// When its condition came true: when a `when` was met, or a `never` broken.
    pub at: Option<f64>,
    /// What it is worth.
    pub points: u64,
}

/// Whether an objective is settled, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ObjectiveStatus {
    /// It can still go either way.
    Open,
    /// Its points are earned.
    Met,
    /// Its points are lost.
    Failed,
}

/// One objective as it stands, for a trainee to read.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Objective {
    /// Its name.
    pub name: String,
    /// What it is worth.
    pub points: u64,
    /// Whether it is settled, and how.
    pub status: ObjectiveStatus,
    /// True if its condition is to be prevented.
    pub never: bool,
    /// When its condition came true.
    pub at: Option<f64>,
    /// The time after which its condition no longer counts.
    pub within: Option<f64>,
    /// How near its condition is to holding, from 0 (as far as it has been) to 1.
    pub nearness: f32,
    /// What it asks for, in a sentence.
    pub task: String,
    /// How that stands, in a sentence or two.
    pub now: String,
}

impl Simulation {
    /// The scene's objectives as they stand, in its order. In a finished run all are settled.
    pub fn objectives(&self) -> Vec<Objective> {
        let (world, setup, now) = (&self.world, &*self.world.env.setup, self.time());
        let mut scoring = world.scoring.clone();
        if self.is_finished() {
            scoring.close(&world.census(), &world.timeline.has_fired);
        } else if world.env.clock.is_tick() {
            // As the next step will, before anyone moves.
            scoring.note(&world.census(), &world.timeline.has_fired);
        }
        let all = setup.objectives.iter().zip(&scoring.standings).map(|(objective, standing)| {
            let wording = Wording { objective, setup };
            Objective {
                name: objective.name.clone(),
                points: objective.points,
                status: match standing.verdict {
                    None => ObjectiveStatus::Open,
                    Some(true) => ObjectiveStatus::Met,
                    Some(false) => ObjectiveStatus::Failed,
                },
                never: objective.never,
                at: standing.at,
                within: objective.within,
                nearness: standing.nearness(objective, now) as f32,
                task: wording.task(),
                now: wording.standing(standing, &world.timeline.has_fired, now),
            }
        });
        all.collect()
    }

    /// The points so far; none if the scene has no objective.
    pub fn score(&self) -> Option<Score> {
        let result = |Objective { name, points, status, never, at, .. }| {
            let met = status == ObjectiveStatus::Met || never && status == ObjectiveStatus::Open;
            ObjectiveResult { name, met, at, points }
        };
        let objectives: Vec<_> = self.objectives().into_iter().map(result).collect();
        (!objectives.is_empty()).then(|| Score {
            points: objectives.iter().filter(|one| one.met).map(|one| one.points).sum(),
            of: objectives.iter().map(|one| one.points).sum(),
            objectives,
        })
    }
}
