//! Scenes: opening, changing, describing, packing and explaining.

use std::path::PathBuf;

use furor::{Architecture, Error, MindInfo};
use pyo3::prelude::*;
use serde_json::json;

use crate::rule::Choice;
use crate::threads::Threads;
use crate::{json, raise, whole};

type Settings = Vec<(String, String)>;
type Polygons = Vec<Vec<Vec<[f64; 2]>>>;

fn borrowed(settings: &Settings) -> Vec<(&str, &str)> {
    settings.iter().map(|(key, value)| (key.as_str(), value.as_str())).collect()
}

#[pyclass(frozen, module = "furor._native")]
pub struct Scene(pub furor::Scene);

impl Scene {
    /// Making a scene meshes its floor, which can take seconds.
    pub fn make(
        py: Python,
        make: impl FnOnce() -> Result<furor::Scene, Error> + Send,
    ) -> PyResult<Self> {
        Threads::shared().run(py, |_| make()).map(Self)
    }
}

#[pymethods]
impl Scene {
    #[staticmethod]
    fn open(py: Python, path: PathBuf, settings: Settings) -> PyResult<Self> {
        Self::make(py, || furor::Scene::open_with(path, &borrowed(&settings)))
    }

    #[staticmethod]
    fn from_text(py: Python, text: &str, path: PathBuf) -> PyResult<Self> {
        Self::make(py, || furor::Scene::from_text_at(text, path))
    }

    fn with_settings(&self, py: Python, settings: Settings) -> PyResult<Self> {
        Self::make(py, || self.0.with(&borrowed(&settings)))
    }

    fn with_architecture(&self, py: Python, architecture: Choice) -> PyResult<Self> {
        Self::make(py, || self.0.with_architecture(&architecture.open()?))
    }

    fn with_option(&self, py: Python, name: &str) -> PyResult<Self> {
        Self::make(py, || self.0.with_option(name))
    }

    fn facts(&self) -> PyResult<String> {
        let scene = &self.0;
        json(&json!({
            "name": scene.name(),
            "title": scene.title(),
            "architecture": scene.architecture().id(),
            "has_rule": scene.architecture().fields().contains(&("communication", "rule".into())),
            "mind": scene.mind(),
            "seed": scene.seed(),
            "duration": scene.duration(),
            "options": Vec::from_iter(scene.options()),
        }))
    }

    /// Each with whether it is about a file's encoding.
    fn warnings(&self) -> Vec<(String, bool)> {
        let worded = |one: &furor::Warning| (one.to_string(), one.key.is_empty());
        self.0.warnings().iter().map(worded).collect()
    }

    fn text(&self) -> &str {
        self.0.text()
    }

    fn crowds(&self) -> Vec<String> {
        self.0.layout().crowds.into_iter().map(|crowd| crowd.name).collect()
    }

    /// The polygons of a storey, as they are or joined into one.
    fn floor(&self, storey: usize, joined: bool) -> Polygons {
        let Some(floor) = self.0.layout().storeys.into_iter().nth(storey).map(|own| own.floor)
        else {
            return Vec::new();
        };
        if joined { floor.in_one_piece().polygons } else { floor.polygons }
    }

    /// The name and the height of each.
    fn storeys(&self) -> Vec<(String, f32)> {
        self.0.layout().storeys.into_iter().map(|storey| (storey.name, storey.height)).collect()
    }

    fn files(&self) -> PyResult<Vec<(String, Vec<u8>)>> {
        self.0.files().map_err(raise)
    }

    /// As JSON, as sentences, and as PROV-JSON.
    fn explain(
        &self,
        py: Python,
        person: i128,
        seconds: f64,
    ) -> PyResult<(String, String, String)> {
        let person = whole("a person's id", person)?;
        let explanation = Threads::shared()
            .run(py, |interrupt| self.0.explain_checking(person, seconds, &|| interrupt.check()))?;
        Ok((json(&explanation)?, explanation.to_string(), explanation.to_prov_json()))
    }
}

/// The names of the built-in scenes, architectures and minds.
#[pyfunction]
pub fn built_in() -> (Vec<&'static str>, Vec<String>, Vec<&'static str>) {
    (
        furor::Scene::built_in_names().collect(),
        Architecture::built_in().iter().map(|one| one.id().to_owned()).collect(),
        MindInfo::built_in().iter().map(|mind| mind.name).collect(),
    )
}

/// Every architecture that has an id.
#[pyfunction]
pub fn catalogue() -> Vec<String> {
    Architecture::catalogue().iter().map(|one| one.id().to_owned()).collect()
}
