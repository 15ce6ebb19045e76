//! Opens the window on a display of its own, reads it through its transcript, and works it with real
//! clicks and keys.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

pub const FUROR: &str = env!("CARGO_BIN_EXE_furor");
/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(180);

/// A program that is ended when this is dropped, and the lines that it prints.
struct Running(Child, Receiver<String>);

impl Running {
    fn start(command: &mut Command) -> std::io::Result<Self> {
        let mut child = command.stdout(Stdio::piped()).spawn()?;
        let (output, (sender, lines)) =
            (BufReader::new(child.stdout.take().unwrap()), mpsc::channel());
        thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|l| sender.send(l))
        });
        Ok(Self(child, lines))
    }

    fn line(&self) -> String {
        self.1.recv_timeout(PATIENCE).expect("it printed nothing more")
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Window {
    furor: Running,
    display: String,
    transcript: PathBuf,
    _server: Running,
}

impl Window {
    /// None where Xvfb or xdotool is missing, unless this is CI, which must have them. All that the
    /// window writes stays in `folder`.
    pub fn open(folder: &Path, arguments: &str) -> Option<Self> {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args("-displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset".split(' '))
            .stderr(Stdio::null());
        let server =
            Command::new("xdotool").arg("version").output().and_then(|_| Running::start(&mut xvfb));
        let Ok(server) = server else {
            assert!(std::env::var_os("CI").is_none(), "install Xvfb and xdotool");
            eprintln!("skipped: the window's tests need Xvfb and xdotool");
            return None;
        };
        let (display, transcript) = (format!(":{}", server.line()), folder.join(".transcript"));
        let _ = fs::remove_file(&transcript);
        let mut furor = Command::new(FUROR);
        furor.args(arguments.split(' ')).current_dir(folder).env("DISPLAY", &display);
        furor.env("FUROR_TRANSCRIPT", &transcript).env("XDG_STATE_HOME", folder.join(".state"));
        let furor = Running::start(&mut furor).unwrap();
        let window = Self { furor, display, transcript, _server: server };
        let focus = "search --onlyvisible --name ^furor$ windowmove 0 0 windowfocus";
        window.until("it opens", || window.xdotool(focus.split(' ')));
        window.settle();
        Some(window)
    }

    fn xdotool<'a>(&self, words: impl IntoIterator<Item = &'a str>) -> bool {
        let mut command = Command::new("xdotool");
        command.args(words).env("DISPLAY", &self.display).status().unwrap().success()
    }

    /// Gives input, and does not wait for what comes of it.
    pub fn sends(&self, words: &str) {
        assert!(self.xdotool(words.split(' ')), "xdotool {words}");
    }

    pub fn does(&self, words: &str) {
        self.sends(words);
        self.settle();
    }

    /// The frame's number, and each text on the screen with its place.
    fn read(&self) -> (u64, Vec<([u32; 2], String)>) {
        let transcript = fs::read_to_string(&self.transcript).unwrap_or_default();
        let text = |line: &str| {
            let [x, y, text] = Vec::from_iter(line.splitn(3, '\t'))[..] else { return None };
            Some(([x.parse().ok()?, y.parse().ok()?], text.to_owned()))
        };
        let frame = transcript.lines().next().map_or(0, |first| first.parse().unwrap());
        (frame, transcript.lines().filter_map(text).collect())
    }

    /// Waits for a frame that was under way, one that takes the input, and two to lay out a new dialog.
    fn settle(&self) {
        let later = self.read().0 + 4;
        self.until("it answers", || self.read().0 >= later);
    }

    /// The topmost text that is this, or that starts so if this ends in `*`.
    fn find(&self, wanted: &str) -> Option<([u32; 2], String)> {
        let fits = |text: &str| {
            wanted.strip_suffix('*').map_or(text == wanted, |start| text.starts_with(start))
        };
        self.read().1.into_iter().rfind(|(_, text)| fits(text))
    }

    pub fn shows(&self, text: &str) -> bool {
        self.find(text).is_some()
    }

    /// Waits for a text, and gives its place and the whole of it.
    pub fn sees(&self, text: &str) -> ([u32; 2], String) {
        let mut found = None;
        self.until(&format!("it shows {text:?}"), || {
            found = self.find(text);
            found.is_some()
        });
        found.unwrap()
    }

    /// Clicks on each text in turn.
    pub fn press(&self, texts: &[&str]) {
        for text in texts {
            if !self.shows(text) {
                self.sees(text);
                self.settle();
            }
            self.click(self.sees(text).0);
        }
    }

    pub fn click(&self, [x, y]: [u32; 2]) {
        self.does(&format!("mousemove {x} {y} click 1"));
    }

    pub fn drag(&self, [x0, y0]: [u32; 2], [x1, y1]: [u32; 2]) {
        self.does(&format!("mousemove {x0} {y0} mousedown 1 mousemove {x1} {y1} mouseup 1"));
    }

    /// Types over what the field in focus has selected, and presses Enter.
    pub fn enters(&self, text: &str) {
        self.does(&format!("type {text}"));
        self.does("key Return");
    }

    /// Types a number into the editor's row of this name.
    pub fn sets(&self, name: &str, number: &str) {
        let [left, row] = self.sees(name).0;
        let beside = |([x, y], _): &([u32; 2], String)| *x > left && y.abs_diff(row) < 6;
        self.click(self.read().1.into_iter().find(beside).unwrap().0);
        self.does("key ctrl+a");
        self.enters(number);
    }

    /// Waits for a run to finish under this architecture, and gives its digest.
    pub fn finishes_under(&self, architecture: &str) -> String {
        let line = self.furor.line();
        assert!(line.starts_with(&format!("finished under {architecture} ")), "{line}");
        line.rsplit(' ').next().unwrap().to_owned()
    }

    /// Presses keys, after which the window must close without a failure.
    pub fn closes_on(mut self, keys: &str) {
        self.sends(&format!("key {keys}"));
        let start = Instant::now();
        while self.furor.0.try_wait().unwrap().is_none() {
            assert!(start.elapsed() < PATIENCE, "it stays open, and shows {:?}", self.read());
            thread::sleep(Duration::from_millis(20));
        }
        assert!(self.furor.0.wait().unwrap().success());
    }

    pub fn until(&self, what: &str, mut holds: impl FnMut() -> bool) {
        let start = Instant::now();
        while !holds() {
            assert!(
                start.elapsed() < PATIENCE,
                "waited in vain until {what}; it shows {:?}",
                self.read()
            );
            thread::sleep(Duration::from_millis(20));
        }
    }
}

/// That of a scene's file, run on the command line.
pub fn digest(file: &Path) -> String {
    let output = Command::new(FUROR).arg("run").arg(file).arg("--json").output().unwrap();
    let summary: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    summary["digest"].as_str().unwrap().to_owned()
}
