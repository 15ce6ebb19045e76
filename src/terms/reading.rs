//! One line of a person's inner life.

use std::fmt;

/// One named part of a mind's state or memory: an emotion, a mood, an attitude, a sentiment. It
/// displays without its name, as in `+0.45 fond`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reading {
    /// What it is, such as `gloating` or `outer mood`.
    pub name: String,
    /// Its amount, unless words alone can tell it.
    pub value: Option<f32>,
    /// What words tell of it, such as `fond`; often nothing.
    pub text: String,
    style: Style,
}

/// How an amount is displayed.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Style {
    Plain,
    Signed { decimals: usize },
    Percentage,
}

impl Reading {
    /// A level from 0 to 1.
    pub fn level(name: impl Into<String>, value: f32) -> Self {
        Self { value: Some(value), ..Self::words(name, "") }
    }

    /// A place on a scale from -1 to 1.
    pub fn signed(name: impl Into<String>, value: f32) -> Self {
        Self { style: Style::Signed { decimals: 2 }, ..Self::level(name, value) }
    }

    /// A share of 1, which displays as a percentage.
    pub fn share(name: impl Into<String>, value: f32) -> Self {
        Self { style: Style::Percentage, ..Self::level(name, value) }
    }

    /// Something with no amount.
    pub fn words(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), value: None, text: text.into(), style: Style::Plain }
    }

    /// A place on a scale from -1 to 1, where small differences matter.
    pub(crate) fn fine(name: &str, value: f32) -> Self {
        Self { style: Style::Signed { decimals: 3 }, ..Self::level(name, value) }
    }

    /// Adds words to an amount.
    pub(crate) fn called(self, words: &str) -> Self {
        Self { text: words.into(), ..self }
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Some(value) = self.value else { return f.write_str(&self.text) };
        match self.style {
            Style::Plain => write!(f, "{value:.2}")?,
            Style::Signed { decimals } => write!(f, "{value:+.decimals$}")?,
            Style::Percentage => write!(f, "{:.0}%", 100.0 * value)?,
        }
        if self.text.is_empty() { Ok(()) } else { write!(f, " {}", self.text) }
    }
}
