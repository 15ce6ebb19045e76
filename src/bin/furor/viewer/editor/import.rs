//! Opening a floor plan: what is chosen of how to read it, and the scene that this gives. Both the
//! plan and each reading are worked out on a thread of their own.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use furor::{Error, Options, Plan, Scene, Simulation};
use toml::Value;

use super::shape::number;

/// Those of the files that are taken for plans.
pub const PLAN_ENDINGS: [&str; 6] = ["dxf", "svg", "geojson", "json", "wkt", "dwg"];
/// The keys that give a plan's layers their parts.
pub const PARTS: [&str; 4] =
    ["wall_layers", "opening_layers", "obstacle_layers", "walkable_layers"];
/// For each, the words in a layer's name that suggest it.
const SUGGESTED_BY: [&[&str]; 4] = [
    &["wall", "wand", "mur", "glaz"],
    &["door", "opening"],
    &["col", "pillar", "obstacle", "furn"],
    &[],
];
/// Each unit, in metres.
pub const UNITS: [(&str, f64); 5] =
    [("m", 1.0), ("cm", 0.01), ("mm", 0.001), ("in", 0.0254), ("ft", 0.3048)];
pub const USUAL_THICKNESS: f64 = 0.1;

/// The keys of a floor that say how its plan is read. What is none or empty is left to the file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choices {
    pub unit: Option<String>,
    pub scale: Option<f64>,
    pub wall_thickness: Option<f64>,
    pub level: Option<String>,
    /// For each of the `PARTS`.
    pub layers: [Vec<String>; 4],
}

type Outcome = Result<Simulation, Error>;

pub struct Import {
    pub path: PathBuf,
    pub choices: Choices,
    /// None until it is read.
    pub plan: Option<Result<Arc<Plan>, Error>>,
    /// The start of the first scene on it, under the latest choices that were worked out.
    pub outcome: Option<(Choices, Outcome)>,
    /// Whether the layers were given their parts by their names.
    pub has_guessed: bool,
    opening: Option<JoinHandle<Result<Plan, Error>>>,
    reading: Option<JoinHandle<(Choices, Outcome)>>,
}

impl Choices {
    pub fn of(floor: &Value) -> Self {
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), Into::into);
        let names = |key| floor.get(key).and_then(Value::as_array).into_iter().flatten().map(text);
        Self {
            unit: floor.get("unit").map(text),
            scale: floor.get("scale").and_then(number),
            wall_thickness: floor.get("wall_thickness").and_then(number),
            level: floor.get("level").map(text),
            layers: PARTS.map(|key| names(key).collect()),
        }
    }

    /// Each key with its value, or with none if it is not set.
    pub fn keys(&self) -> Vec<(&'static str, Option<Value>)> {
        let list = |names: &Vec<String>| (!names.is_empty()).then(|| names.clone().into());
        let mut keys = vec![
            ("unit", self.unit.clone().map(Into::into)),
            ("scale", self.scale.map(Into::into)),
            ("wall_thickness", self.wall_thickness.map(Into::into)),
            ("level", self.level.clone().map(Into::into)),
        ];
        keys.extend(PARTS.into_iter().zip(self.layers.iter().map(list)));
        keys
    }

    fn start(&self, plan: &Path) -> Outcome {
        let written = |(key, value): (&str, Option<Value>)| {
            Some((format!("floor.{key}"), value?.to_string()))
        };
        let set = Vec::from_iter(self.keys().into_iter().filter_map(written));
        let set = Vec::from_iter(set.iter().map(|(key, value)| (key.as_str(), value.as_str())));
        let scene = Scene::starter(scene_path(plan), Some(plan), &set)?;
        Simulation::with_options(&scene, Options::default().observe(false))
    }
}

/// Where a scene on this plan would be saved at first. It is never the plan's own path.
pub fn scene_path(plan: &Path) -> PathBuf {
    plan.with_extension("toml")
}

impl Import {
    pub fn new(path: &Path, choices: Choices) -> Self {
        let (path, theirs) = (path.to_owned(), path.to_owned());
        let opening = Some(thread::spawn(move || Plan::open(theirs)));
        Self {
            path,
            choices,
            plan: None,
            outcome: None,
            has_guessed: false,
            opening,
            reading: None,
        }
    }

    /// Takes in what is finished, and starts on the choices as they are. True if the outcome is new.
    pub fn update(&mut self) -> bool {
        let failed = || Error::failure("the plan could not be read");
        if let Some(thread) = self.opening.take_if(|thread| thread.is_finished()) {
            self.plan = Some(thread.join().unwrap_or_else(|_| Err(failed())).map(Arc::new));
        }
        let finished = self.reading.take_if(|thread| thread.is_finished());
        let is_new = finished.is_some();
        if let Some(thread) = finished {
            let outcome = thread.join().unwrap_or_else(|_| (self.choices.clone(), Err(failed())));
            if self.outcome.is_none() && outcome.1.is_err() {
                self.guess_layers();
            }
            self.outcome = Some(outcome);
        }
        if matches!(self.plan, Some(Ok(_))) && self.reading.is_none() && self.current().is_none() {
            let (choices, path) = (self.choices.clone(), self.path.clone());
            self.reading = Some(thread::spawn(move || (choices.clone(), choices.start(&path))));
        }
        is_new
    }

    /// The outcome, unless the choices have changed since.
    pub fn current(&self) -> Option<&Outcome> {
        self.outcome.as_ref().filter(|(of, _)| *of == self.choices).map(|(_, outcome)| outcome)
    }

    /// The library guesses at no layer. Here the user sees what comes of a guess, and can undo it.
    fn guess_layers(&mut self) {
        let Some(Ok(plan)) = &self.plan else { return };
        if self.choices.layers.iter().any(|names| !names.is_empty()) {
            return;
        }
        for (name, _) in &plan.layers {
            let suggests =
                |words: &&[&str]| words.iter().any(|word| name.to_lowercase().contains(word));
            if let Some(part) = SUGGESTED_BY.iter().position(suggests) {
                self.choices.layers[part].push(name.clone());
                self.has_guessed = true;
            }
        }
    }
}
