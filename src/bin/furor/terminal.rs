//! Talking to the terminal: results to standard output; progress, warnings and errors to standard error.
//! All that the program says goes through here, and no control character in it gets out as one.

#[path = "../../terms/printable.rs"]
mod printable;

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use comfy_table::{Table, presets};
use furor::{Error, Warning};
use indicatif::{ProgressBar, ProgressStyle};
use miette::{GraphicalReportHandler, LabeledSpan, MietteDiagnostic, NamedSource, Report};

use printable::printable;

/// An excerpt with longer lines than this would bury the message.
const LONGEST_LINE: usize = 300;

/// Prints a result. A reader that has gone away, such as `head`, is no failure.
pub fn print(text: impl Display) -> Result<(), Error> {
    match writeln!(io::stdout().lock(), "{}", printable(&text.to_string())) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::failure(format!("cannot write the results: {error}")))
        }
        _ => Ok(()),
    }
}

pub fn print_json(value: &impl serde::Serialize) -> Result<(), Error> {
    print(serde_json::to_string_pretty(value).map_err(|error| Error::failure(error.to_string()))?)
}

pub fn warn(text: impl Display) {
    let _ = writeln!(io::stderr(), "warning: {}", printable(&text.to_string()));
}

pub fn warn_of(Warning { cause, remedy, .. }: &Warning) {
    warn(format!("{cause}\n  help: {remedy}"));
}

/// Rows in aligned columns, with no rules.
pub fn table<R: IntoIterator<Item: Display>>(rows: impl IntoIterator<Item = R>) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).add_rows(
        rows.into_iter().map(|row| {
            row.into_iter().map(|cell| printable(&cell.to_string())).collect::<Vec<_>>()
        }),
    );
    table.trim_fmt()
}

/// A count with its thousands parted.
pub fn count(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// A progress bar, drawn only on a terminal and gone when it is dropped.
pub fn progress(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:32} {percent:>3}%  {msg}")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length).with_style(style).with_finish(indicatif::ProgressFinish::AndClear)
}

/// Fails once Ctrl-C has been pressed, so that a command can unwind and leave no half-written file.
/// A second Ctrl-C ends the program at once.
pub fn check_interrupt() -> Result<(), Error> {
    static LISTENING: Once = Once::new();
    static PRESSED: AtomicBool = AtomicBool::new(false);
    LISTENING.call_once(|| {
        let _ = ctrlc::set_handler(|| {
            if PRESSED.swap(true, Ordering::Relaxed) {
                std::process::exit(1);
            }
        });
    });
    if PRESSED.load(Ordering::Relaxed) { Err(Error::failure("interrupted")) } else { Ok(()) }
}

/// Prints an error, with the lines at fault, and gives the exit status: 2 for bad input, else 1.
pub fn report(error: &Error) -> ExitCode {
    let place = match (error.file(), error.line()) {
        (Some(file), Some(line)) => format!("{file}:{line}: "),
        (Some(file), None) => format!("{file}: "),
        (None, _) => String::new(),
    };
    let help = error.remedy().map(|remedy| format!("  help: {remedy}\n")).unwrap_or_default();
    let [cause, help] = [place + error.cause(), help].map(|text| printable(&text));
    let _ = write!(io::stderr(), "error: {cause}\n{}{help}", excerpt(error).unwrap_or_default());
    ExitCode::from(if error.is_bad_input() { 2 } else { 1 })
}

/// Prints help, or a mistake in the command line, and gives the exit status.
pub fn report_usage(error: &clap::Error) -> ExitCode {
    let mut words = std::env::args_os().map(|word| word.to_string_lossy().into_owned());
    if error.use_stderr() && words.any(|word| printable(&word) != word) {
        // It repeats what was typed, among colours of its own.
        let _ = write!(io::stderr(), "{}", printable(&error.render().to_string()));
    } else {
        let _ = error.print();
    }
    ExitCode::from(if error.use_stderr() { 2 } else { 0 })
}

fn excerpt(error: &Error) -> Option<String> {
    let (text, span) = error.excerpt()?;
    if text
        .lines()
        .skip(error.line()?.saturating_sub(2))
        .take(3)
        .any(|line| line.len() > LONGEST_LINE)
    {
        return None;
    }
    let start = printable(&text[..span.start]).len();
    let length = printable(text[span].lines().next().unwrap_or_default()).len();
    let diagnostic =
        MietteDiagnostic::new("").with_label(LabeledSpan::underline(start..start + length));
    let source = NamedSource::new(printable(error.file()?), printable(text));
    let report = Report::new(diagnostic).with_source_code(source);
    let mut drawn = String::new();
    GraphicalReportHandler::new().render_report(&mut drawn, report.as_ref()).ok()?;
    // Its first line is the empty message.
    Some(drawn.trim_start_matches('\n').split_once('\n')?.1.to_owned())
}
