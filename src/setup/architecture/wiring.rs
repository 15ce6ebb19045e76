//! The fields of an architecture file, and the wiring that they amount to once checked.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::terms::{Fault, keys};

/// The newest version of the format that this release reads.
pub(super) const NEWEST_FORMAT: i64 = 1;

keys! {
    /// How a group's feelings are tied together.
    pub(crate) struct ArchitectureFile {
        /// The version of the file format.
        #[serde(rename = "format")]
        _format: u64 = 1, range 1.0..=NEWEST_FORMAT as f64;
        /// Its name in results.
        pub name: Option<String>, otherwise "the file's name";
        /// One line on what it does.
        #[serde(default)]
        pub title: String;
        /// Whose appraisal counts in a group.
        appraisal: Appraisal = Appraisal::Everyone;
        /// What becomes of the others' appraisal when only the leader's counts.
        followers: Followers = Followers::Stopped;
        /// Whether each member has a state of its own, or the group has one.
        state: State = State::Own;
        /// What passes between neighbours, in a group or not.
        communication: Communication = Communication::default();
        /// How fast members' own states are drawn to their mean.
        pull: f64 = 0.0, range 0.0..=100.0, unit "per s";
        /// What a newcomer does to a shared state.
        joining: Joining = Joining::Merge;
        /// What a leaver feels.
        leaving: Leaving = Leaving::Keep;
        /// The time over which the change on joining or leaving is felt.
        blend: f64 = 0.0, range 0.0..=600.0, unit "s";
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Appraisal {
    Everyone,
    Leader,
}

#[derive(Clone, Copy, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Followers {
    Stopped,
    Running,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum State {
    Own,
    Shared,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Communication {
    #[default]
    None,
    /// First-hand appraisals also reach neighbours' maintenance.
    Appraisals,
    /// Each state is an event that neighbours appraise.
    States,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Joining {
    /// The state becomes the mean, weighted by size.
    Merge,
    /// The newcomer takes the group's state, and adds nothing to it.
    Adopt,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Leaving {
    /// The leaver keeps the group's state.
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
        let appraisers = match (self.appraisal(), self.followers()) {
            (Appraisal::Everyone, _) if self.followers.is_some() => {
                let cause = "`followers` means nothing when everyone appraises";
                return refuse("followers", cause, "remove it, or set `appraisal = \"leader\"`");
            }
            (Appraisal::Everyone, _) => Appraisers::Everyone,
            (Appraisal::Leader, Followers::Stopped) => Appraisers::LeaderAlone,
            (Appraisal::Leader, Followers::Running) => Appraisers::LeaderCounts,
        };
        let communication = self.communication();
        if self.appraisal() == Appraisal::Leader && communication == Communication::Appraisals {
            let cause = "only the leader's appraisal counts, so members have no first-hand appraisal to pass on";
            return refuse(
                "communication",
                cause,
                "set `appraisal = \"everyone\"`, or communicate \"states\"",
            );
        }
        let (pull, blend) = (self.pull()? as f32, self.blend()? as f32);
        let given = [
            ("joining", self.joining.is_some()),
            ("leaving", self.leaving.is_some()),
            ("blend", self.blend.is_some()),
        ];
        let shared = match (self.state(), given.iter().find(|(_, given)| *given)) {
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
            (State::Shared, _) => {
                Some(Shared { joining: self.joining(), leaving: self.leaving(), blend })
            }
        };
        Ok(Wiring { appraisers, shared, communication, pull })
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
