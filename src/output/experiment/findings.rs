//! What an experiment found, and the files that it leaves.

use std::fmt;
use std::path::Path;

use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::quantity::Quantity;
use super::{Row, results};
use crate::output::charts::{Page, Svg, number};
use crate::output::files::{Draft, FINDINGS, OutputFolder, Owner};
use crate::output::scene_copy;
use crate::terms::printable;
use crate::{Error, Scene};

const FILES: [&str; 3] = ["results.csv", FINDINGS, "report.html"];
/// Tables that not every experiment has.
const TABLES: [&str; 2] = ["crowds.csv", "curves.csv"];
/// The version of the JSON's format.
const FORMAT: u32 = 1;
/// The most characters of a scene that a report repeats.
const LONGEST_SCENE: usize = 20_000;

/// The results of a [`Comparison`](crate::Comparison), a [`Sweep`](crate::Sweep) or an
/// [`OptionStudy`](crate::OptionStudy).
///
/// It serialises as `findings.json`, and displays as a table of means.
#[derive(Clone, Debug)]
pub struct Findings {
    pub(super) rows: Vec<Row>,
    /// A comparison's runs at each strength.
    pub(super) curve_rows: Vec<Row>,
    pub(super) json: Map<String, Value>,
    pub(super) text: String,
    pub(super) report: String,
}

impl Findings {
    /// A row for each run, in a fixed order with the seed changing fastest.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// The text of `report.html`.
    pub fn report(&self) -> &str {
        &self.report
    }
}

impl Serialize for Findings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.json.serialize(serializer)
    }
}

impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&printable(&self.text))
    }
}

/// A plot, which goes into the report and into a file of its own.
pub(super) struct Plot {
    /// Its file's name, without the extension.
    pub name: String,
    pub svg: Svg,
    pub caption: String,
}

pub(super) fn show_plots(page: &mut Page, plots: &[Plot]) {
    page.figures(plots.iter().map(|plot| (plot.svg.clone(), &plot.caption)));
}

/// The folder that an experiment writes to.
pub(super) struct ResultsFolder {
    /// The scene, as it was at the start.
    drafts: Vec<Draft>,
    folder: OutputFolder,
}

impl ResultsFolder {
    /// Refuses before anything is run, if a file that might be written is someone else's.
    pub fn open(path: &Path, owner: Owner, plots: &[&str], scene: &Scene) -> Result<Self, Error> {
        let plots = Vec::from_iter(plots.iter().map(|name| format!("{name}.svg")));
        let names = Vec::from_iter(plots.iter().map(String::as_str).chain(TABLES).chain(FILES));
        let folder = OutputFolder::open(path, owner, &names)?;
        Ok(Self { drafts: scene_copy::drafts(&folder, scene)?, folder })
    }

    pub fn write(self, findings: &Findings, plots: &[&Plot]) -> Result<(), Error> {
        let Self { mut drafts, folder } = self;
        let json = format!("{:#}\n", Value::Object(findings.json.clone()));
        let texts = [&Row::csv(&findings.rows), &json, &findings.report];
        for (name, text) in FILES.iter().zip(texts) {
            drafts.push(folder.draft_of(name, text.as_bytes())?);
        }
        let tables = [Row::crowds_csv(&findings.rows), Row::csv(&findings.curve_rows)];
        let tables = TABLES.map(String::from).into_iter().zip(tables.iter().map(String::as_str));
        let plots = plots.iter().map(|plot| (format!("{}.svg", plot.name), plot.svg.text()));
        for (name, text) in tables.filter(|(_, text)| !text.is_empty()).chain(plots) {
            drafts.push(folder.draft_of(&name, text.as_bytes())?);
        }
        let is_optional = |name: &str| name.ends_with(".svg") || TABLES.contains(&name);
        folder.keep(drafts, &|name| is_optional(name) || scene_copy::includes(name))
    }
}

/// Where results came from: enough to make them again.
pub(super) struct Provenance<'a> {
    pub scene: &'a Scene,
    pub seeds: usize,
    /// That each run was computed on.
    pub threads: usize,
    pub command: &'a str,
}

impl Provenance<'_> {
    pub fn json(&self) -> Map<String, Value> {
        let entries = [
            ("format", json!(FORMAT)),
            ("version", json!(crate::VERSION)),
            ("scene", json!(self.scene.title())),
            ("seed", json!(self.scene.seed())),
            ("seeds", json!(self.seeds)),
            ("threads", json!(self.threads)),
            ("hardware", json!(hardware())),
        ];
        entries.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
    }

    /// `more` come after the scene.
    pub fn facts<'f>(&self, more: &[(&'f str, String)]) -> Vec<(&'f str, String)> {
        let (first, last) = (self.scene.seed(), self.scene.seed() + (self.seeds as u64 - 1));
        let seeds = if first == last { first.to_string() } else { format!("{first} to {last}") };
        let mut facts = vec![("Scene", self.scene.title().to_owned())];
        facts.extend_from_slice(more);
        facts.extend([("Seeds", seeds), ("Version", format!("furor {}", crate::VERSION))]);
        facts
    }

    pub fn show(&self, page: &mut Page, more: &[(&str, String)]) {
        let machine = [("Hardware", hardware()), ("Threads a run", self.threads.to_string())];
        page.facts(self.facts(more).into_iter().chain(machine));
        if !self.command.is_empty() {
            page.code(self.command);
        }
        page.note(
            "Everything but the timings comes out the same, bit for bit, with this version on any \
             number of threads. results.csv has a row for each run, and each plot is also an SVG file.",
        );
        if self.scene.text().len() <= LONGEST_SCENE {
            page.folded("The scene's text", self.scene.text());
        }
    }
}

fn hardware() -> String {
    use std::env::consts::{ARCH, OS};
    let details = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = details.lines().find_map(|line| line.strip_prefix("model name")?.split_once(':'));
    let model = model.map(|(_, name)| format!("{}, ", name.trim())).unwrap_or_default();
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    format!("{model}{}, {OS} on {ARCH}", crate::output::words::counted(cores, "logical core"))
}

/// A sentence on the runs that ended with people stuck, if any did.
pub(super) fn jam_caution<'a>(rows: impl Iterator<Item = &'a Row> + Clone) -> Option<String> {
    let jammed = rows.clone().filter(|row| row.summary.stuck() > 0);
    let Row { summary, settings, .. } = jammed.clone().max_by_key(|row| row.summary.stuck())?;
    let varied = settings.iter().filter(|(key, value)| key != "architecture" && !value.is_empty());
    let settings: String = varied.map(|(key, value)| format!("{key}={value}, ")).collect();
    Some(format!(
        "People were stuck at the end of {} of {} runs. The most, {}, were under {settings}architecture {}, seed {}: {}.",
        jammed.count(),
        rows.count(),
        summary.stuck(),
        summary.architecture,
        summary.seed,
        summary.jams[0]
    ))
}

/// What happened to people in some sets of runs, and then the research measures.
pub(super) fn text_tables(header: &[&str], sets: &[(Vec<&str>, &[Row])]) -> String {
    let measures = Quantity::qualities().chain([Quantity::Evacuation, Quantity::Throughput]);
    let quantities = [results::of_note(sets.iter().flat_map(|set| set.1)), measures.collect()];
    quantities.map(|quantities| text_table(header, sets, &quantities)).join("\n\n")
}

/// The means of some sets of runs, in aligned columns. What no run has a value for is left out.
/// Outcomes go with crush.
pub(super) fn text_table(
    header: &[&str],
    sets: &[(Vec<&str>, &[Row])],
    quantities: &[Quantity],
) -> String {
    let label = |n: usize| {
        let values = sets.iter().map(|set| if set.0[n].is_empty() { "-" } else { set.0[n] });
        [header[n]].into_iter().chain(values).map(printable).collect()
    };
    let mut columns: Vec<Vec<String>> = (0..header.len()).map(label).collect();
    for &quantity in quantities {
        let means: Vec<_> = sets.iter().map(|set| quantity.estimate(set.1)).collect();
        let show = |mean: f64| match quantity {
            Quantity::Throughput => format!("{} M/s", number(mean / 1e6, 2)),
            Quantity::Evacuation => format!("{} s", quantity.show(mean)),
            Quantity::Crush => format!("{} person-s", quantity.show(mean)),
            _ => quantity.show(mean),
        };
        if means.iter().any(Option::is_some) {
            let cells = means.iter().map(|one| one.map_or("-".into(), |one| show(one.mean)));
            columns.push([quantity.words()].into_iter().chain(cells).collect());
        }
    }
    let outcomes = Vec::from_iter(sets.iter().map(|set| results::outcomes_in_words(set.1)));
    if quantities.contains(&Quantity::Crush) && outcomes.iter().any(|words| !words.is_empty()) {
        columns.push(["outcomes".to_owned()].into_iter().chain(outcomes).collect());
    }
    let mut lines = vec![String::new(); sets.len() + 1];
    for (n, column) in columns.iter().enumerate() {
        let width = column.iter().map(|cell| cell.chars().count()).max().unwrap_or(0);
        for (line, cell) in lines.iter_mut().zip(column) {
            *line += &if n < header.len() {
                format!(" {cell:<width$} ")
            } else {
                format!(" {cell:>width$} ")
            };
        }
    }
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}
