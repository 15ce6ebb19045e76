//! Makes a debrief, the options' report, a picture or a film, on a thread of its own. Each repeats
//! the run from its script. Nothing here draws on the window.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::thread::{self, JoinHandle};

use furor::{Error, OptionStudy, Options, Recorder, Scene, Simulation};

use crate::files;
use crate::render::survey::{Aids, Survey};
use crate::render::{Painter, encode};

/// Seeds for the options' report, unless the user says otherwise.
pub const USUAL_SEEDS: usize = 10;
const REPORT: &str = "report.html";
/// Seconds between the frames that a debrief records.
const RECORDED_EVERY: f64 = 0.5;
/// Pixels across a picture and a film, and their width over their height where storeys can suit it.
const PICTURE: u16 = 1920;
const FILM: u16 = 960;
const ASPECT: f64 = 1.6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Product {
    Debrief,
    /// Under so many seeds.
    Options(usize),
    Picture,
    Film,
}

/// What to make, and of which run.
pub struct Job {
    pub product: Product,
    /// A folder for a report, and otherwise a file.
    pub out: PathBuf,
    /// The scene with its directions, and the file from which its paths start.
    pub text: String,
    pub home: PathBuf,
    /// Seconds: the moment of a picture.
    pub time: f64,
    /// None for all, side by side.
    pub storey: Option<usize>,
}

pub struct Made {
    /// The file to look at.
    pub file: PathBuf,
    /// What a report found, in words.
    pub findings: String,
}

/// What the window and the thread tell each other.
#[derive(Default)]
struct Signals {
    thousandths: AtomicU32,
    is_cancelled: AtomicBool,
}

/// A job under way. Dropping it cancels the job, which then leaves no half-written file.
pub struct Export {
    pub product: Product,
    signals: Arc<Signals>,
    thread: Option<JoinHandle<Result<Made, Error>>>,
    outcome: Option<Result<Made, Error>>,
}

impl Product {
    pub fn name(self) -> &'static str {
        match self {
            Self::Debrief => "Debrief",
            Self::Options(_) => "Options report",
            Self::Picture => "Picture",
            Self::Film => "Film",
        }
    }

    /// None for a folder.
    pub fn extension(self) -> Option<&'static str> {
        match self {
            Self::Debrief | Self::Options(_) => None,
            Self::Picture => Some("png"),
            Self::Film => Some("gif"),
        }
    }
}

impl Export {
    pub fn start(job: Job) -> Self {
        let (product, signals) = (job.product, Arc::new(Signals::default()));
        let theirs = Arc::clone(&signals);
        let thread = Some(thread::spawn(move || job.run(&theirs)));
        Self { product, signals, thread, outcome: None }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.signals.thousandths.load(Ordering::Relaxed) as f32 / 1000.0
    }

    /// None while it is under way.
    pub fn outcome(&mut self) -> Option<&Result<Made, Error>> {
        if let Some(thread) = self.thread.take_if(|thread| thread.is_finished()) {
            self.outcome = Some(thread.join().unwrap_or(Err(Error::failure("the export failed"))));
        }
        self.outcome.as_ref()
    }
}

impl Drop for Export {
    fn drop(&mut self) {
        self.signals.is_cancelled.store(true, Ordering::Relaxed);
        drop(self.thread.take().map(JoinHandle::join));
    }
}

impl Signals {
    /// Notes the share that is done, and fails if the job is cancelled.
    fn reach(&self, share: f64) -> Result<(), Error> {
        self.thousandths.fetch_max((1000.0 * share.clamp(0.0, 1.0)) as u32, Ordering::Relaxed);
        match self.is_cancelled.load(Ordering::Relaxed) {
            true => Err(Error::failure("cancelled")),
            false => Ok(()),
        }
    }
}

impl Job {
    fn run(&self, signals: &Signals) -> Result<Made, Error> {
        let scene = Scene::from_text_at(&self.text, &self.home)?;
        let findings = match self.product {
            Product::Debrief => debrief(&scene, &self.out, signals)?,
            Product::Options(seeds) => options(&scene, seeds, &self.out, signals)?,
            Product::Picture | Product::Film => {
                files::check_replaceable(&self.out, encode::MARK)?;
                files::write_whole(&self.out, &self.draw(&scene, signals)?)?;
                return Ok(Made { file: self.out.clone(), findings: String::new() });
            }
        };
        Ok(Made { file: self.out.join(REPORT), findings })
    }

    fn draw(&self, scene: &Scene, signals: &Signals) -> Result<Vec<u8>, Error> {
        /// The share of a film's time that finding its length takes, roughly.
        const FIRST_PASS: f64 = 0.2;
        let (layout, is_film) = (scene.layout(), self.product == Product::Film);
        let storey = self.storey.filter(|&storey| storey < layout.storeys.len());
        let arrangement =
            storey.map_or_else(|| layout.side_by_side(ASPECT), |n| layout.one_storey(n));
        let aids = Aids { names: true, ..Aids::default() };
        let survey = Survey::new(scene, &arrangement, layout.bounds, aids);
        let painter =
            Painter::new(arrangement, survey, if is_film { FILM } else { PICTURE }, false)
                .ok_or_else(|| Error::failure("cannot make a picture of that size"))?;
        let mut start = Simulation::with_options(scene, Options::default().observe(false))?;
        let mut run = start.clone();
        while !run.is_finished() && (is_film || run.time() + scene.step() / 2.0 < self.time) {
            signals.reach(if is_film {
                FIRST_PASS * done(&run)
            } else {
                run.time() / self.time
            })?;
            run.step();
        }
        if !is_film {
            return encode::still(&painter, &run);
        }
        encode::film(
            &painter,
            &mut start,
            encode::usual_interval(run.time(), scene.step()),
            |now| signals.reach(FIRST_PASS + (1.0 - FIRST_PASS) * now.time() / run.time()),
        )
    }
}

fn debrief(scene: &Scene, folder: &Path, signals: &Signals) -> Result<String, Error> {
    /// The share of the time that the run takes, roughly; the report takes the rest.
    const RUNNING: f64 = 0.9;
    let mut run = Simulation::new(scene)?;
    let every = (RECORDED_EVERY / scene.step()).round() * scene.step();
    let mut recorder = Recorder::new(folder, &run, every)?;
    for step in (0..scene.cycle()).cycle() {
        if run.is_finished() {
            break;
        }
        signals.reach(if step == 0 { RUNNING * done(&run) } else { 0.0 })?;
        run.step();
        recorder.capture(&run)?;
    }
    let headlines = recorder.finish(&run)?.headlines(scene);
    Ok(Vec::from_iter(headlines.iter().map(|(label, line)| format!("{label}: {line}"))).join("\n"))
}

fn options(scene: &Scene, seeds: usize, folder: &Path, signals: &Signals) -> Result<String, Error> {
    let study = OptionStudy::new(scene)?.seeds(seeds)?.out(folder);
    let findings = study.run(&|progress| signals.reach(progress.share))?.to_string();
    // The answer in words; the table that follows it is in the report.
    Ok(findings.split("\n\n").next().unwrap_or_default().to_owned())
}

/// A run ends when the time is up or the floor is empty, whichever is nearer.
fn done(run: &Simulation) -> f64 {
    let people = run.headcount();
    (run.time() / run.scene().duration()).max(people.left as f64 / people.entered.max(1) as f64)
}
