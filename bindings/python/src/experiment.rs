//! Comparisons, options and sweeps: whole, or a run at a time for a cluster.

use std::path::PathBuf;

use furor::{Comparison, Error, OptionStudy, Row};
use pyo3::prelude::*;

use crate::rule::Choice;
use crate::scene::Scene;
use crate::threads::Threads;
use crate::{json, raise, whole};

/// What every experiment takes.
#[derive(FromPyObject)]
pub struct Conduct {
    seeds: i128,
    observe: bool,
    out: Option<PathBuf>,
    threads: Option<i128>,
}

/// Gives `results.csv` and `findings.json`. `curves` has their strengths, and the levels to match.
#[pyfunction]
pub fn compare(
    py: Python,
    scene: &Scene,
    architectures: Vec<Choice>,
    fields: Vec<(String, String)>,
    curves: Option<(Vec<f64>, Vec<f64>)>,
    same_paths: bool,
    conduct: Conduct,
) -> PyResult<(String, String)> {
    let seeds = whole("`seeds`", conduct.seeds)?;
    let findings = Threads::new(conduct.threads)?.run(py, |interrupt| {
        let chosen: Vec<_> = architectures.iter().map(Choice::open).collect::<Result<_, _>>()?;
        let comparison = Comparison::new(&scene.0).architectures(&chosen)?.seeds(seeds)?;
        let fields = Vec::from_iter(fields.iter().map(|(key, value)| (&**key, &**value)));
        let mut comparison =
            comparison.fields(&fields).same_paths(same_paths).observe(conduct.observe);
        if let Some((strengths, levels)) = &curves {
            comparison = comparison.curves(strengths)?.matched_at(levels)?;
        }
        conduct.out.iter().fold(comparison, Comparison::out).run(&|_| interrupt.check())
    })?;
    Ok((Row::csv(findings.rows()), json(&findings)?))
}

/// Gives `results.csv` and `findings.json`.
#[pyfunction]
pub fn options(py: Python, scene: &Scene, conduct: Conduct) -> PyResult<(String, String)> {
    let seeds = whole("`seeds`", conduct.seeds)?;
    let findings = Threads::new(conduct.threads)?.run(py, |interrupt| {
        let study = OptionStudy::new(&scene.0)?.seeds(seeds)?;
        conduct.out.iter().fold(study, OptionStudy::out).run(&|_| interrupt.check())
    })?;
    Ok((Row::csv(findings.rows()), json(&findings)?))
}

/// One key's values: as they would be typed, or architectures among which is a rule.
#[derive(FromPyObject)]
enum Values {
    Texts(Vec<String>),
    Architectures(Vec<Choice>),
}

#[pyclass(frozen, module = "furor._native")]
pub struct Sweep {
    sweep: furor::Sweep,
    threads: Threads,
}

#[pymethods]
impl Sweep {
    #[new]
    fn new(scene: &Scene, vary: Vec<(String, Values)>, conduct: Conduct) -> PyResult<Self> {
        let mut sweep = furor::Sweep::new(&scene.0).observe(conduct.observe);
        for (key, values) in &vary {
            let varied = match values {
                Values::Texts(texts) => {
                    sweep.vary(key, &Vec::from_iter(texts.iter().map(String::as_str)))
                }
                Values::Architectures(chosen) => {
                    let opened: Result<Vec<_>, _> = chosen.iter().map(Choice::open).collect();
                    opened.and_then(|all| sweep.architectures(&all))
                }
            };
            sweep = varied.map_err(raise)?;
        }
        sweep = sweep.seeds(whole("`seeds`", conduct.seeds)?).map_err(raise)?;
        sweep = conduct.out.iter().fold(sweep, furor::Sweep::out);
        Ok(Self { sweep, threads: Threads::new(conduct.threads)? })
    }

    /// Makes every run, and gives `results.csv`.
    fn run(&self, py: Python) -> PyResult<String> {
        let findings = self.threads.run(py, |interrupt| self.sweep.run(&|_| interrupt.check()))?;
        Ok(Row::csv(findings.rows()))
    }

    fn runs(&self) -> usize {
        self.sweep.runs()
    }

    fn settings(&self, run: usize) -> Vec<(String, String)> {
        self.sweep.settings(run)
    }

    fn scene(&self, py: Python, run: usize) -> PyResult<Scene> {
        Scene::make(py, || self.sweep.scene(run))
    }

    /// Makes one run, and gives its row as JSON.
    fn run_one(&self, py: Python, run: usize) -> PyResult<String> {
        json(&self.threads.run(py, |_| self.sweep.run_one(run))?)
    }
}

/// `results.csv` for rows from `Sweep.run_one`, each after the settings that made its scene.
#[pyfunction]
pub fn results_csv(rows: Vec<(Vec<(String, String)>, String)>) -> PyResult<String> {
    let row = |(settings, text): (_, String)| {
        let mut row: Row = serde_json::from_str(&text)?;
        row.settings = settings;
        Ok(row)
    };
    let rows: serde_json::Result<Vec<Row>> = rows.into_iter().map(row).collect();
    let unread = |why| raise(Error::failure(format!("cannot read a worker's result: {why}")));
    Ok(Row::csv(&rows.map_err(unread)?))
}
