//! `furor check`: validates a scene, warns of likely mistakes, and sums up its floor, people and routes.

use furor::{Error, Options, Simulation, Warning};
use serde::Serialize;

use crate::arguments::SceneChoice;
use crate::terminal::{self, count};

/// Validate a scene, warn of likely mistakes, and sum up its floor, people and routes
#[derive(clap::Args)]
#[command(after_help = "Examples:
  furor check hall.toml
  furor check festival --json")]
pub struct Check {
    #[command(flatten)]
    choice: SceneChoice,
    /// Print one JSON object instead of a table
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Findings {
    scene: String,
    floor: FloorFindings,
    people: u64,
    crowds: Vec<CrowdFindings>,
    exits: Vec<ExitFindings>,
    warnings: Vec<Warning>,
}

#[derive(Serialize)]
struct FloorFindings {
    area: f64,
    holes: usize,
    pieces: usize,
    bounds: [[f64; 2]; 2],
}

#[derive(Serialize)]
struct CrowdFindings {
    name: String,
    people: u32,
}

#[derive(Serialize)]
struct ExitFindings {
    name: String,
    /// Of those there at the start, how many have this exit nearest, and the longest of their routes.
    nearest_for: u64,
    longest_route: Option<f32>,
}

pub fn check(check: &Check) -> Result<(), Error> {
    let findings = check.choice.changes.on_threads(|| {
        Ok(findings(&Simulation::with_options(
            &check.choice.open_quietly()?,
            Options::default().observe(false),
        )?))
    })?;
    for Warning { line, cause, remedy, .. } in &findings.warnings {
        let line = line.map(|line| format!(":{line}")).unwrap_or_default();
        terminal::warn(format!(
            "{}{line}: {cause}\n  help: {remedy}",
            check.choice.scene.display()
        ));
    }
    if check.json { terminal::print_json(&findings) } else { terminal::print(table(&findings)) }
}

fn findings(simulation: &Simulation) -> Findings {
    let layout = simulation.scene().layout();
    let unused = |exit: &furor::Area| ExitFindings {
        name: exit.name.clone(),
        nearest_for: 0,
        longest_route: None,
    };
    let mut exits: Vec<_> = layout.exits.iter().map(unused).collect();
    for person in simulation.people_unordered() {
        let routes = (0..exits.len())
            .filter_map(|exit| Some((simulation.distance_to_exit(person.position(), exit)?, exit)));
        if let Some((metres, exit)) = routes.min_by(|a, b| a.0.total_cmp(&b.0)) {
            exits[exit].nearest_for += 1;
            exits[exit].longest_route =
                Some(exits[exit].longest_route.map_or(metres, |longest| longest.max(metres)));
        }
    }
    Findings {
        scene: simulation.scene().title().to_owned(),
        floor: FloorFindings {
            area: layout.floor.square_metres,
            holes: layout.floor.polygons.iter().map(|rings| rings.len() - 1).sum(),
            pieces: layout.floor.polygons.len(),
            bounds: layout.bounds,
        },
        people: layout.crowds.iter().map(|crowd| u64::from(crowd.count)).sum(),
        crowds: layout
            .crowds
            .into_iter()
            .map(|crowd| CrowdFindings { name: crowd.name, people: crowd.count })
            .collect(),
        exits,
        warnings: simulation.warnings(),
    }
}

fn table(findings: &Findings) -> String {
    let FloorFindings { area, holes, pieces, bounds: [[x0, y0], [x1, y1]] } = findings.floor;
    let warnings = match findings.warnings.len() {
        0 => String::new(),
        1 => ", with 1 warning".into(),
        n => format!(", with {n} warnings"),
    };
    let mut rows = vec![
        ["scene".to_owned(), format!("{}: valid{warnings}", findings.scene)],
        [
            "floor".into(),
            format!(
                "{area:.1} m² from ({x0:.1}, {y0:.1}) to ({x1:.1}, {y1:.1}); pieces: {pieces}, holes: {holes}"
            ),
        ],
        ["people".into(), count(findings.people)],
    ];
    rows.extend(
        findings.crowds.iter().map(|crowd| {
            ["crowd".into(), format!("{}: {}", crowd.name, count(crowd.people.into()))]
        }),
    );
    rows.extend(findings.exits.iter().map(|exit| {
        let longest = exit
            .longest_route
            .map(|metres| format!(", who have up to {metres:.0} m to go"))
            .unwrap_or_default();
        [
            "exit".into(),
            format!("{}: the nearest for {}{longest}", exit.name, count(exit.nearest_for)),
        ]
    }));
    terminal::table(rows)
}
