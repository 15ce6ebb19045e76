//! `furor check`: validates a scene, warns of likely mistakes, and sums up its floor, people and routes.

use furor::{Error, Flight, Layout, Options, Simulation, Stair, StairKind, Warning};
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
    storeys: Vec<StoreyFindings>,
    stairs: Vec<StairFindings>,
    people: u64,
    crowds: Vec<CrowdFindings>,
    exits: Vec<ExitFindings>,
    /// Their names.
    options: Vec<String>,
    /// What was done in reading the plans.
    plan_notes: Vec<String>,
    cut_off: Vec<CutOffFindings>,
    warnings: Vec<Warning>,
}

#[derive(Serialize)]
struct CutOffFindings {
    storey: String,
    area: f64,
    position: Option<[f64; 2]>,
}

#[derive(Serialize)]
struct FloorFindings {
    area: f64,
    holes: usize,
    pieces: usize,
    bounds: [[f64; 2]; 2],
}

#[derive(Serialize)]
struct StoreyFindings {
    name: String,
    height: f32,
    area: f64,
    /// Those there at the start.
    people: u64,
}

#[derive(Serialize)]
struct StairFindings {
    name: String,
    kind: StairKind,
    /// The names of the storeys at its two ends.
    from: String,
    to: String,
    flights: usize,
    width: f32,
    /// Degrees, of its steepest flight.
    slope: f64,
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
        let scene = check.choice.open_quietly()?;
        scene.options().try_for_each(|name| scene.with_option(name).map(drop))?;
        Ok(findings(&Simulation::with_options(&scene, Options::default().observe(false))?))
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
    let empty = |storey: &furor::Storey| StoreyFindings {
        name: storey.name.clone(),
        height: storey.height,
        area: storey.floor.square_metres,
        people: 0,
    };
    let mut storeys: Vec<_> = layout.storeys.iter().map(empty).collect();
    for person in simulation.people_unordered() {
        storeys[person.storey()].people += 1;
        let routes =
            (0..exits.len()).filter_map(|exit| Some((person.distance_to_exit(exit)?, exit)));
        if let Some((metres, exit)) = routes.min_by(|a, b| a.0.total_cmp(&b.0)) {
            exits[exit].nearest_for += 1;
            exits[exit].longest_route =
                Some(exits[exit].longest_route.map_or(metres, |longest| longest.max(metres)));
        }
    }
    let part = |part: furor::Area| CutOffFindings {
        position: part.inner_point(),
        area: part.square_metres,
        storey: part.name,
    };
    Findings {
        scene: simulation.scene().title().to_owned(),
        floor: FloorFindings {
            area: layout.floor.square_metres,
            holes: layout.floor.polygons.iter().map(|rings| rings.len() - 1).sum(),
            pieces: layout.floor.polygons.len(),
            bounds: layout.bounds,
        },
        storeys,
        stairs: layout.stairs.iter().map(|one| stair(one, &layout)).collect(),
        people: layout.crowds.iter().map(|crowd| u64::from(crowd.count)).sum(),
        crowds: layout
            .crowds
            .into_iter()
            .map(|crowd| CrowdFindings { name: crowd.name, people: crowd.count })
            .collect(),
        exits,
        options: simulation.scene().options().map(str::to_owned).collect(),
        plan_notes: simulation.scene().plan_notes().to_vec(),
        cut_off: simulation.scene().cut_off().into_iter().map(part).collect(),
        warnings: simulation.warnings(),
    }
}

fn stair(stair: &Stair, layout: &Layout) -> StairFindings {
    let slope = |Flight { edges: [[a, b], [c, d]], heights, .. }: &Flight| {
        let [east, north] = [0, 1].map(|n| (c[n] + d[n] - a[n] - b[n]) / 2.0);
        f64::from(heights[1] - heights[0]).abs().atan2(east.hypot(north)).to_degrees()
    };
    let (first, last) = (&stair.flights[0], &stair.flights[stair.flights.len() - 1]);
    StairFindings {
        name: stair.name.clone(),
        kind: stair.kind,
        from: layout.storeys[first.storeys[0]].name.clone(),
        to: layout.storeys[last.storeys[1]].name.clone(),
        flights: stair.flights.len(),
        width: first.width,
        slope: stair.flights.iter().map(slope).fold(0.0, f64::max),
    }
}

fn building_rows(Findings { storeys, stairs, .. }: &Findings) -> impl Iterator<Item = [String; 2]> {
    let storey = |StoreyFindings { name, height, area, people }: &StoreyFindings| {
        let noun = if *people == 1 { "person" } else { "people" };
        ["storey".into(), format!("{name}: at {height} m, {area:.1} m², {} {noun}", count(*people))]
    };
    let stair = |StairFindings { name, kind, from, to, flights, width, slope }: &StairFindings| {
        let flights = if *flights > 1 { format!(" in {flights} flights") } else { String::new() };
        [
            kind.name().into(),
            format!("{name}: from {from} to {to}{flights}, {width:.1} m wide, at {slope:.0}°"),
        ]
    };
    storeys.iter().filter(|_| storeys.len() > 1).map(storey).chain(stairs.iter().map(stair))
}

fn table(findings: &Findings) -> String {
    let FloorFindings { area, holes, pieces, bounds: [[x0, y0], [x1, y1]] } = findings.floor;
    let warnings = match findings.warnings.len() {
        0 => String::new(),
        1 => ", with 1 warning".into(),
        n => format!(", with {n} warnings"),
    };
    let of = match &findings.storeys[..] {
        [first, _, ..] => format!("{}: ", first.name),
        _ => String::new(),
    };
    let mut rows = vec![
        ["scene".to_owned(), format!("{}: valid{warnings}", findings.scene)],
        [
            "floor".into(),
            format!(
                "{of}{area:.1} m² from ({x0:.1}, {y0:.1}) to ({x1:.1}, {y1:.1}); pieces: {pieces}, holes: {holes}"
            ),
        ],
    ];
    rows.extend(findings.plan_notes.iter().map(|note| ["plan".into(), note.clone()]));
    rows.extend(building_rows(findings));
    rows.push(["people".into(), count(findings.people)]);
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
    rows.extend(findings.options.iter().map(|name| ["option".into(), name.clone()]));
    terminal::table(rows)
}
