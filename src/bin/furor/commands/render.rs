//! `furor render`: one moment as a PNG, or a stretch of the run as an animated GIF.

use std::path::PathBuf;

use furor::{Arrangement, Error, Options, Scene, Simulation};

use crate::arguments::SceneChoice;
use crate::render::Painter;
use crate::render::encode::{self, MARK};
use crate::render::survey::{Aids, Survey};
use crate::{files, terminal};

const MOST_FRAMES: f64 = 3000.0;

/// Draw a run as a PNG or an animated GIF; needs no display
#[derive(clap::Args)]
#[command(after_help = "Examples:
  furor render festival --at 30 --out festival.png
  furor render titanic -a none --duration 15 --groups --out titanic.gif
  furor render office.toml --grid --names --cut-off --frame 0,0,30,20 --out office.png")]
pub struct Render {
    #[command(flatten)]
    choice: SceneChoice,
    /// The picture to write: FILE.png or FILE.gif
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The moment of a PNG, or the start of a GIF, in seconds
    #[arg(long, value_name = "S", default_value_t = 0.0, allow_negative_numbers = true)]
    at: f64,
    /// Simulated seconds between a GIF's frames, which play at 10 a second [default: real time, sped up to last at most 30 s]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    every: Option<f64>,
    /// The width in pixels [default: 1600 for a PNG, 960 for a GIF]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u16).range(320..=8000))]
    width: Option<u16>,
    /// Tie each group's members to its leader
    #[arg(long)]
    groups: bool,
    /// Draw this storey alone [default: all, side by side]
    #[arg(long, value_name = "NAME")]
    storey: Option<String>,
    /// Draw only what lies between two corners, in the scene's metres, of one storey
    #[arg(long, value_name = "X0,Y0,X1,Y1", value_parser = corners, allow_hyphen_values = true)]
    frame: Option<[[f64; 2]; 2]>,
    /// Draw a grid with the scene's coordinates
    #[arg(long)]
    grid: bool,
    /// Name the exits, doors, zones, hazards and stairs
    #[arg(long)]
    names: bool,
    /// Mark the parts of the floor from which no exit can be reached
    #[arg(long)]
    cut_off: bool,
}

/// The lowest and the highest corner.
fn corners(text: &str) -> Result<[[f64; 2]; 2], String> {
    /// The least and the most metres along a frame's side.
    const SIDES: std::ops::RangeInclusive<f64> = 1.0..=100_000.0;
    let numbers: Result<Vec<f64>, _> =
        text.trim_matches(['[', ']']).split(',').map(|word| word.trim().parse()).collect();
    match numbers.as_deref() {
        Ok(&[x0, y0, x1, y1])
            if [x1 - x0, y1 - y0].iter().all(|side| SIDES.contains(&side.abs())) =>
        {
            Ok([[x0.min(x1), y0.min(y1)], [x0.max(x1), y0.max(y1)]])
        }
        Ok([_, _, _, _]) => {
            Err(format!("each side must be {} to {} m long", SIDES.start(), SIDES.end()))
        }
        _ => Err("give four numbers with commas between, such as 0,0,30,20".into()),
    }
}

pub fn render(render: &Render) -> Result<(), Error> {
    let is_film = match render.out.extension().map(|extension| extension.to_ascii_lowercase()) {
        Some(extension) if extension == "png" => false,
        Some(extension) if extension == "gif" => true,
        _ => {
            let cause =
                format!("cannot tell what kind of picture {} should be", render.out.display());
            return Err(Error::bad_input(cause).with_remedy("end its name in .png or .gif"));
        }
    };
    if !is_film && render.every.is_some() {
        return Err(Error::bad_input("`--every` applies to a GIF only")
            .with_remedy("choose a PNG's moment with `--at`"));
    }
    files::check_replaceable(&render.out, MARK)?;
    render.choice.changes.on_threads(|| {
        let scene = render.choice.open()?;
        let (arrangement, survey) = set_out(&scene, render)?;
        let mut simulation = start(render, &scene)?;
        let width = render.width.unwrap_or(if is_film { 960 } else { 1600 });
        let painter = Painter::new(arrangement, survey, width, render.groups)
            .ok_or_else(|| Error::failure("cannot make a picture of that size"))?;
        let bytes = if is_film {
            film(render, &painter, &mut simulation)?
        } else {
            encode::still(&painter, &simulation)?
        };
        files::write_whole(&render.out, &bytes)
    })
}

/// What is shown, and the aids on it.
fn set_out(scene: &Scene, render: &Render) -> Result<(Arrangement, Survey), Error> {
    let layout = scene.layout();
    let floor = render.frame.map(|_| layout.storeys[0].name.as_str());
    let mut arrangement = arrange(scene, render.storey.as_deref().or(floor))?;
    if let Some(frame @ [low, high]) = render.frame {
        let [[x0, y0], [x1, y1]] = layout.bounds;
        if high[0] <= x0 || low[0] >= x1 || high[1] <= y0 || low[1] >= y1 {
            return Err(Error::bad_input("`--frame` is off the floor").with_remedy(format!(
                "move it onto the floor, which spans ({x0:.1}, {y0:.1}) to ({x1:.1}, {y1:.1})"
            )));
        }
        arrangement.layout.bounds = frame;
    }
    let aids = Aids { grid: render.grid, names: render.names, cut_off: render.cut_off };
    let survey = Survey::new(scene, &arrangement, render.frame.unwrap_or(layout.bounds), aids);
    Ok((arrangement, survey))
}

fn arrange(scene: &Scene, storey: Option<&str>) -> Result<Arrangement, Error> {
    /// The width of the picture over its height, where storeys can be set out to suit.
    const ASPECT: f64 = 1.6;
    let layout = scene.layout();
    let Some(name) = storey else { return Ok(layout.side_by_side(ASPECT)) };
    let storey = layout.storeys.iter().position(|storey| storey.name == name).ok_or_else(|| {
        let names: Vec<_> =
            layout.storeys.iter().map(|storey| format!("`{}`", storey.name)).collect();
        Error::bad_input(format!("unknown storey `{name}`"))
            .with_remedy(format!("choose from {}", names.join(", ")))
    })?;
    Ok(layout.one_storey(storey))
}

/// The run at `--at`.
fn start(render: &Render, scene: &Scene) -> Result<Simulation, Error> {
    if !(0.0..=scene.duration()).contains(&render.at) {
        let cause = format!(
            "`--at {}` is outside the run, which lasts from 0 to {} s",
            render.at,
            scene.duration()
        );
        return Err(
            Error::bad_input(cause).with_remedy("choose another moment, or raise `--duration`")
        );
    }
    let mut simulation = Simulation::with_options(scene, Options::default().observe(false))?;
    let bar = terminal::progress(render.at as u64);
    while !simulation.is_finished() && simulation.time() + scene.step() / 2.0 < render.at {
        terminal::check_interrupt()?;
        simulation.step();
        bar.set_position(simulation.time() as u64);
    }
    if simulation.time() + scene.step() < render.at {
        terminal::warn(format!(
            "the run ended at {} s, so that is what the picture shows",
            simulation.time()
        ));
    }
    Ok(simulation)
}

fn film(render: &Render, painter: &Painter, simulation: &mut Simulation) -> Result<Vec<u8>, Error> {
    let end = if render.every.is_some() {
        simulation.scene().duration()
    } else {
        end_of(simulation.clone())?
    };
    let (length, step) = ((end - simulation.time()).max(0.0), simulation.scene().step());
    let every = render.every.unwrap_or_else(|| encode::usual_interval(length, step));
    let least = step.max(length / MOST_FRAMES);
    if !(least..=1e4).contains(&every) {
        let remedy = format!(
            "give at least {least:.3} s, or shorten `--duration`: a GIF has at most {MOST_FRAMES} frames"
        );
        return Err(
            Error::bad_input(format!("`--every {every}` is out of range")).with_remedy(remedy)
        );
    }
    let bar = terminal::progress((length / every) as u64);
    encode::film(painter, simulation, every, |_| {
        bar.inc(1);
        terminal::check_interrupt()
    })
}

/// When a run ends, which may be well before its `duration`.
fn end_of(mut simulation: Simulation) -> Result<f64, Error> {
    while !simulation.is_finished() {
        terminal::check_interrupt()?;
        simulation.step();
    }
    Ok(simulation.time())
}
