//! Runs the session on a thread of its own, so that the window answers however slow a step is.
//! Requests go in, and news comes out.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use furor::{Architecture, Command, Error, PersonId, Scene, Warning};
use rayon::ThreadPool;

use super::record::Dropped;
use super::report::{Pane, Report};
use super::track::Track;
use super::{Order, Session};
use crate::viewer::frame::Lens;
use crate::viewer::scenery::Scenery;

/// The least time between reports of a moving run: a little under one frame of the screen.
const REPORT_EVERY: Duration = Duration::from_millis(14);
/// The time over which the pace is measured.
const PACE_OVER: Duration = Duration::from_secs(1);

pub enum Request {
    /// Starts on a scene that is already checked.
    Start(Scene),
    /// Starts on a scene's text. If that has a mistake, the last good scene stays.
    Load {
        text: String,
        path: PathBuf,
    },
    /// Shows nothing.
    Clear,
    /// The same, and tells of nothing that is dropped: the user has let it go.
    Forget,
    /// Runs the scene with these directions, as far as so many seconds.
    Replay(Arc<[Command]>, f64),
    Play(bool),
    TogglePlay,
    Speed(f64),
    Seek(f64),
    Nudge(i32),
    Reset,
    Give(Option<usize>, Order),
    Fork(usize, Option<Architecture>),
    Compare(usize, Vec<Architecture>),
    CompareOptions(usize, Vec<String>),
    /// Compares the architectures of the scene's lesson, if it has any.
    Teach,
    Close(usize),
    Look(Lens, Option<PersonId>),
}

pub enum News {
    /// The session once so many requests have been handled; none if there is no scene.
    Report(Option<Report>, u64),
    /// How the latest scene's loading went.
    Loaded(Result<Vec<Warning>, Error>),
    Refused(Error),
    /// A request has cost the session these directions.
    Dropped(Dropped),
}

impl Request {
    /// When a run was dropped, if it was by this.
    fn occasion(&self) -> &'static str {
        match self {
            Self::Reset => "before it was started again",
            Self::Give(..) => "before it was directed anew",
            Self::Close(_) => "before it was closed",
            Self::Compare(..) | Self::CompareOptions(..) | Self::Teach => "before the comparison",
            _ => "before the scene was loaded again",
        }
    }
}

/// The window's end of the thread, which stops when this is dropped.
pub struct Worker {
    requests: Sender<Request>,
    news: Receiver<News>,
    /// Whether the last report has been collected, so that another is worth writing.
    is_awaited: Arc<AtomicBool>,
    sent: u64,
    handled: u64,
}

impl Worker {
    pub fn start(threads: usize) -> Result<Self, Error> {
        let failed = |error: &dyn ToString| {
            Error::failure(format!("cannot start the threads: {}", error.to_string()))
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool: ThreadPool = pool.map_err(|error| failed(&error))?;
        let ((requests, inbox), (outbox, news)) = (mpsc::channel(), mpsc::channel());
        let is_awaited = Arc::new(AtomicBool::new(true));
        let server = Server::new(outbox, Arc::clone(&is_awaited));
        let thread = thread::Builder::new().name("session".into());
        thread.spawn(move || pool.install(move || server.serve(&inbox))).map_err(|e| failed(&e))?;
        Ok(Self { requests, news, is_awaited, sent: 0, handled: 0 })
    }

    pub fn send(&mut self, request: Request) {
        self.sent += u64::from(self.requests.send(request).is_ok());
    }

    pub fn collect(&mut self) -> Vec<News> {
        let news: Vec<News> = self.news.try_iter().collect();
        for item in &news {
            if let News::Report(_, handled) = item {
                self.handled = *handled;
                self.is_awaited.store(true, Ordering::Relaxed);
            }
        }
        news
    }

    /// Whether the last report collected takes in every request.
    pub fn is_current(&self) -> bool {
        self.handled == self.sent
    }
}

/// The thread's own state.
struct Server {
    outbox: Sender<News>,
    is_awaited: Arc<AtomicBool>,
    session: Option<Session>,
    /// For the scene as it is, and with each option that has been shown.
    sceneries: BTreeMap<Option<String>, Arc<Scenery>>,
    speed: f64,
    lens: Lens,
    watched: Option<PersonId>,
    handled: u64,
    pace: f64,
    /// When the pace's measuring began, and the steps taken since.
    lap: (Instant, u32),
}

impl Server {
    fn new(outbox: Sender<News>, is_awaited: Arc<AtomicBool>) -> Self {
        let (lens, lap) = (Lens::default(), (Instant::now(), 0));
        let (session, sceneries, watched) = Default::default();
        Self {
            outbox,
            is_awaited,
            session,
            sceneries,
            speed: 1.0,
            lens,
            watched,
            handled: 0,
            pace: 1.0,
            lap,
        }
    }

    fn serve(mut self, inbox: &Receiver<Request>) {
        let (mut rest, mut is_stale) = (Duration::MAX, false);
        let (mut ticked, mut reported) = (Instant::now(), Instant::now());
        loop {
            let first = match inbox.recv_timeout(rest) {
                Err(RecvTimeoutError::Disconnected) => return,
                first => first.ok(),
            };
            let elapsed = std::mem::replace(&mut ticked, Instant::now()).elapsed();
            self.session.iter_mut().for_each(|s| s.pass(elapsed.as_secs_f64() * self.speed));
            is_stale |= self.handle_all(first.into_iter().chain(inbox.try_iter()).collect());
            let has_stepped = self.work();
            let due = self.session.as_ref().and_then(Session::next_step_in);
            let is_resting = !has_stepped && due.is_none();
            is_stale |= has_stepped;
            let is_wanted =
                reported.elapsed() >= REPORT_EVERY && self.is_awaited.load(Ordering::Relaxed);
            if is_resting || is_stale && is_wanted {
                self.report(!is_resting);
                (is_stale, reported) = (false, Instant::now());
            }
            rest = match due {
                _ if has_stepped => Duration::ZERO,
                Some(seconds) => Duration::from_secs_f64(seconds / self.speed).min(REPORT_EVERY),
                None => Duration::MAX,
            };
        }
    }

    fn work(&mut self) -> bool {
        let Some(session) = &mut self.session else { return false };
        let has_stepped = session.work();
        self.lap.1 += u32::from(has_stepped);
        let (since, steps) = self.lap;
        if !session.is_playing || session.is_seeking {
            (self.pace, self.lap) = (self.speed, (Instant::now(), 0));
        } else if since.elapsed() >= PACE_OVER {
            self.pace = f64::from(steps) * session.step() / since.elapsed().as_secs_f64();
            self.lap = (Instant::now(), 0);
        }
        has_stepped
    }

    /// False if there was nothing to do.
    fn handle_all(&mut self, requests: Vec<Request>) -> bool {
        let is_load = |request: &Request| matches!(request, Request::Load { .. });
        let (count, last_load) = (requests.len(), requests.iter().rposition(is_load));
        for (index, request) in requests.into_iter().enumerate() {
            // Dragging a slider edits faster than a large plan loads.
            let is_overtaken = is_load(&request) && Some(index) != last_load;
            if !is_overtaken {
                self.handle_with_care(request);
            }
            self.handled += 1;
        }
        count > 0
    }

    /// Whatever the request, directions that it leaves in no run are told of.
    fn handle_with_care(&mut self, request: Request) {
        let session = self.session.as_ref().filter(|_| !matches!(request, Request::Forget));
        let before = session.map_or(Vec::new(), |session| session.directed(request.occasion()));
        if let Err(error) = self.handle(request) {
            self.tell(News::Refused(error));
        }
        for run in before {
            if !self.session.as_ref().is_some_and(|session| session.holds(&run.script)) {
                self.tell(News::Dropped(run));
            }
        }
    }

    fn handle(&mut self, request: Request) -> Result<(), Error> {
        match (request, self.session.as_mut()) {
            (Request::Start(scene), _) => self.begin(Ok(scene.clone()), scene.text()),
            (Request::Load { text, path }, _) => {
                self.begin(Scene::from_text_at(&text, path), &text)
            }
            (Request::Clear | Request::Forget, _) => self.session = None,
            (Request::Speed(speed), _) => {
                (self.speed, self.pace, self.lap) = (speed, speed, (Instant::now(), 0));
            }
            (Request::Look(lens, watched), _) => (self.lens, self.watched) = (lens, watched),
            (_, None) => {}
            (Request::Play(is_playing), Some(session)) => session.play(is_playing),
            (Request::TogglePlay, Some(session)) => session.play(!session.is_playing),
            (Request::Seek(seconds), Some(session)) => session.seek(seconds),
            (Request::Nudge(steps), Some(session)) => session.nudge(steps),
            (Request::Reset, Some(session)) => session.reset()?,
            (Request::Give(pane, order), Some(session)) => drop(session.give(pane, &order)?),
            (Request::Replay(directions, until), Some(session)) => {
                session.replay(&directions, until)?
            }
            (Request::CompareOptions(pane, all), Some(session)) => {
                session.compare_options(pane, &all)?
            }
            (Request::Fork(pane, under), Some(session)) => session.fork(pane, under)?,
            (Request::Compare(pane, all), Some(session)) => session.compare(pane, &all)?,
            (Request::Teach, Some(session)) => session.teach()?,
            (Request::Close(pane), Some(session)) => session.close(pane),
        }
        Ok(())
    }

    fn begin(&mut self, scene: Result<Scene, Error>, text: &str) {
        let loaded = scene.and_then(|scene| {
            self.session = Some(Session::new(&scene, text)?);
            self.sceneries.clear();
            Ok(scene.warnings().to_vec())
        });
        self.tell(News::Loaded(loaded));
    }

    fn report(&mut self, is_moving: bool) {
        self.sceneries.retain(|_, scenery| scenery.storey == self.lens.storey);
        let report = self.session.as_ref().map(|session| {
            let pane = |track: &Track| {
                let scenery = self.sceneries.entry(track.script.option.clone());
                let new = || Arc::new(Scenery::new(track.now.scene(), self.lens.storey));
                Pane::of(track, scenery.or_insert_with(new), self.lens, self.watched, is_moving)
            };
            let panes: Vec<Pane> = session.tracks.iter().map(pane).collect();
            Report {
                scenery: Arc::clone(&panes[0].scenery),
                panes,
                playhead: session.playhead * session.step(),
                is_playing: session.is_playing,
                is_seeking: session.is_seeking,
                pace: self.pace,
                written: Instant::now(),
            }
        });
        self.is_awaited.store(false, Ordering::Relaxed);
        self.tell(News::Report(report, self.handled));
    }

    fn tell(&self, news: News) {
        // If the window has closed, the next look at the inbox ends the thread.
        let _ = self.outbox.send(news);
    }
}
