//! The one error type of the public interface.

use std::fmt;
use std::ops::Range;
use std::path::Path;

use crate::terms::{Fault, document, printable};

/// What went wrong, where, and what to do about it.
#[derive(Clone, thiserror::Error)]
#[error("{0}")]
pub struct Error(Box<Details>);

#[derive(Clone)]
struct Details {
    bad_input: bool,
    cause: String,
    remedy: Option<String>,
    file: Option<String>,
    key: Option<String>,
    /// The file's text, and the bytes of it that are at fault.
    excerpt: Option<(String, Range<usize>)>,
}

impl Error {
    /// A mistake in what the user gave.
    pub fn bad_input(cause: impl Into<String>) -> Self {
        Self(Box::new(Details {
            bad_input: true,
            cause: cause.into(),
            remedy: None,
            file: None,
            key: None,
            excerpt: None,
        }))
    }

    /// A failure that is not the input's fault, such as a full disk.
    pub fn failure(cause: impl Into<String>) -> Self {
        let mut error = Self::bad_input(cause);
        error.0.bad_input = false;
        error
    }

    /// Adds what to do about it.
    pub fn with_remedy(mut self, remedy: impl Into<String>) -> Self {
        self.0.remedy = Some(remedy.into());
        self
    }

    pub(crate) fn io(doing: &str, path: &Path, error: impl fmt::Display) -> Self {
        Self::failure(format!("cannot {doing} {}: {error}", path.display()))
    }

    pub(crate) fn during(mut self, what: &str) -> Self {
        self.0.cause += &format!(" (in {what})");
        self
    }

    pub(crate) fn in_file(mut self, file: &str) -> Self {
        self.0.file = Some(file.to_owned());
        self
    }

    fn at(mut self, text: &str, span: Option<Range<usize>>) -> Self {
        self.0.excerpt = span
            .filter(|span| text.get(span.clone()).is_some())
            .map(|span| (text.to_owned(), span));
        self
    }

    /// A fault, at its key's place in a file.
    pub(crate) fn located(fault: Fault, file: &str, text: &str) -> Self {
        let span = document::span(text, &fault.key);
        Self::from(fault).in_file(file).at(text, span)
    }

    /// Reads TOML, or says where it stops being TOML.
    pub(crate) fn parse_toml(file: &str, text: &str) -> Result<toml::Table, Self> {
        text.parse().map_err(|error: toml::de::Error| {
            let line =
                error.span().and_then(|span| text.get(..span.start)).map_or(0, |before| before.matches('\n').count());
            let line = text.lines().nth(line).unwrap_or_default();
            let remedy = if line.contains(['“', '”', '‘', '’']) {
                "use straight quotes (\"), not the curly ones of a word processor"
            } else if line.contains(|one: char| one.is_whitespace() && !one.is_ascii()) {
                "retype this line's spaces: one is a no-break space, as copied from a web page"
            } else if line.starts_with("```") {
                "remove the lines of ```, which are Markdown's"
            } else if line.contains('\\') {
                "write a path with / or in 'single quotes', since \\ starts an escape"
            } else {
                "write `key = value`, with text in \"quotes\", a point in decimals, and every bracket closed"
            };
            let cause = format!("this is not valid TOML: {}", error.message());
            Self::bad_input(cause).with_remedy(remedy).in_file(file).at(text, error.span())
        })
    }

    /// Whether the input was at fault, rather than the machine.
    pub fn is_bad_input(&self) -> bool {
        self.0.bad_input
    }

    /// What is wrong.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// What to do about it.
    pub fn remedy(&self) -> Option<&str> {
        self.0.remedy.as_deref()
    }

    /// The file at fault.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// The scene's key at fault, such as `crowd[2].speed`.
    pub fn key(&self) -> Option<&str> {
        self.0.key.as_deref()
    }

    /// The line at fault, from 1.
    pub fn line(&self) -> Option<usize> {
        self.excerpt().map(|(text, span)| text[..span.start].matches('\n').count() + 1)
    }

    /// The file's whole text, and the bytes of it that are at fault.
    pub fn excerpt(&self) -> Option<(&str, Range<usize>)> {
        self.0.excerpt.as_ref().map(|(text, span)| (text.as_str(), span.clone()))
    }
}

/// The message, and not the whole file: this is what `unwrap` and a failing `main` print.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        let mut error = Self::bad_input(fault.cause);
        error.0.remedy = fault.remedy;
        error.0.key = Some(fault.key).filter(|key| !key.is_empty());
        error
    }
}

impl fmt::Display for Details {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let place = match (&self.file, &self.excerpt) {
            (Some(file), Some((text, span))) => {
                format!("{file}:{}: ", text[..span.start].matches('\n').count() + 1)
            }
            (Some(file), None) => format!("{file}: "),
            (None, _) => String::new(),
        };
        let remedy = self.remedy.as_ref().map(|remedy| format!(" ({remedy})")).unwrap_or_default();
        f.write_str(&printable(&format!("{place}{}{remedy}", self.cause)))
    }
}
