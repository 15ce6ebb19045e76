//! The fields of an architecture file, and the wiring that they amount to once checked.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::terms::{Fault, check_range};

/// How a group's feelings are tied together.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ArchitectureFile {
    /// The version of the file format. Default 1.
    #[serde(rename = "format")]
    _format: Option<u32>,
    /// Its name in results. Default: the file's name.
    pub name: Option<String>,
    /// One line on what it does.
    #[serde(default)]
    pub title: String,
    /// Whose appraisal counts in a group. Default "everyone".
    #[serde(default)]
    appraisal: Appraisal,
    /// What becomes of the others' appraisal when only the leader's counts. Default "stopped".
    followers: Option<Followers>,
    /// Whether each member has a state of its own, or the group has one. Default "own".
    #[serde(default)]
    state: State,
    /// What passes between neighbours, in a group or not. Default "none".
    #[serde(default)]
    communication: Communication,
    /// How fast members' own states are drawn to their mean. Per second, 0 to 100; default 0.
    #[serde(default)]
    pull: f64,
    /// What a newcomer does to a shared state. Default "merge".
    joining: Option<Joining>,
    /// What a leaver feels. Default "keep".
    leaving: Option<Leaving>,
    /// The time over which the change on joining or leaving is felt. Seconds, 0 to 600; default 0.
    blend: Option<f64>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Appraisal {
    #[default]
    Everyone,
    Leader,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Followers {
    Stopped,
    Running,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum State {
    #[default]
    Own,
    Shared,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Communication {
    #[default]
    None,
    /// First-hand appraisals also reach neighbours' maintenance.
    Appraisals,
    /// Each state is an event that neighbours appraise.
    States,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Joining {
    /// The state becomes the mean, weighted by size.
    #[default]
    Merge,
    /// The newcomer takes the group's state, and adds nothing to it.
    Adopt,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Leaving {
    /// The leaver keeps the group's state.
    #[default]
    Keep,
    /// The leaver gets back the state that it had when last alone.
    Restore,
}

/// Whose appraisal runs, and whose counts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Appraisers {
    #[default]
    Everyone,
    /// The others' is stopped: it costs nothing, and their memory goes stale.
    LeaderAlone,
    /// The others' runs, unused.
    LeaderCounts,
}

/// What happens to a group's one state as people come and go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shared {
    pub joining: Joining,
    pub leaving: Leaving,
    /// Seconds; 0 is at once.
    pub blend: f32,
}

/// A meaningful architecture. The default is the control.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Wiring {
    pub appraisers: Appraisers,
    /// None: everyone has a state of its own.
    pub shared: Option<Shared>,
    pub communication: Communication,
    /// Per second.
    pub pull: f32,
}

impl ArchitectureFile {
    pub fn wiring(&self) -> Result<Wiring, Fault> {
        let refuse =
            |key: &str, cause: &str, remedy: &str| Err(Fault::new(key, cause).remedy(remedy));
        let appraisers = match (self.appraisal, self.followers) {
            (Appraisal::Everyone, None) => Appraisers::Everyone,
            (Appraisal::Everyone, Some(_)) => {
                let cause = "`followers` means nothing when everyone appraises";
                return refuse("followers", cause, "remove it, or set `appraisal = \"leader\"`");
            }
            (Appraisal::Leader, None | Some(Followers::Stopped)) => Appraisers::LeaderAlone,
            (Appraisal::Leader, Some(Followers::Running)) => Appraisers::LeaderCounts,
        };
        if self.appraisal == Appraisal::Leader && self.communication == Communication::Appraisals {
            let cause = "only the leader's appraisal counts, so members have no first-hand appraisal to pass on";
            return refuse(
                "communication",
                cause,
                "set `appraisal = \"everyone\"`, or communicate \"states\"",
            );
        }
        let pull = check_range("pull", self.pull, 0.0, 100.0)? as f32;
        let blend = check_range("blend", self.blend.unwrap_or(0.0), 0.0, 600.0)? as f32;
        let given = [
            ("joining", self.joining.is_some()),
            ("leaving", self.leaving.is_some()),
            ("blend", self.blend.is_some()),
        ];
        let shared = match (self.state, given.iter().find(|(_, given)| *given)) {
            (State::Own, None) => None,
            (State::Own, Some((key, _))) => {
                let cause = format!(
                    "`{key}` means nothing when everyone keeps its own state through joining and leaving"
                );
                return refuse(key, &cause, "remove it, or set `state = \"shared\"`");
            }
            (State::Shared, _) if pull > 0.0 => {
                let cause =
                    "members who share one state never differ from it, so there is nothing to pull";
                return refuse("pull", cause, "remove `pull`, or set `state = \"own\"`");
            }
            (State::Shared, _) => Some(Shared {
                joining: self.joining.unwrap_or_default(),
                leaving: self.leaving.unwrap_or_default(),
                blend,
            }),
        };
        Ok(Wiring { appraisers, shared, communication: self.communication, pull })
    }
}

impl Wiring {
    pub fn uses_groups(&self) -> bool {
        self.appraisers != Appraisers::Everyone || self.shared.is_some() || self.pull > 0.0
    }

    pub fn uses_neighbours(&self) -> bool {
        self.communication != Communication::None
    }

    pub fn fields(&self) -> Vec<(&'static str, String)> {
        let word = |choice: &dyn std::fmt::Debug| format!("{choice:?}").to_lowercase();
        let mut fields = match self.appraisers {
            Appraisers::Everyone => vec![("appraisal", "everyone".into())],
            Appraisers::LeaderAlone => {
                vec![("appraisal", "leader".into()), ("followers", "stopped".into())]
            }
            Appraisers::LeaderCounts => {
                vec![("appraisal", "leader".into()), ("followers", "running".into())]
            }
        };
        match self.shared {
            None => fields.extend([("state", "own".into()), ("pull", self.pull.to_string())]),
            Some(Shared { joining, leaving, blend }) => fields.extend([
                ("state", "shared".into()),
                ("joining", word(&joining)),
                ("leaving", word(&leaving)),
                ("blend", blend.to_string()),
            ]),
        }
        fields.push(("communication", word(&self.communication)));
        fields
    }
}
