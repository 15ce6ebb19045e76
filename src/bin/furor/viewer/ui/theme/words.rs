//! Numbers, times and messages as the window words them.

use crate::terminal::count;

/// As 1:05.3.
pub fn clock(seconds: f64) -> String {
    let tenths = (seconds * 10.0).round() as u64;
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}

pub fn measure(value: Option<f64>) -> String {
    value.map_or("–".into(), |value| format!("{value:.2}"))
}

/// As 1:05.
pub fn minutes(seconds: f64) -> String {
    let seconds = (seconds + 1e-6) as u64;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// "1 point" or "2 points".
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

pub fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A cause and its remedy, as the terminal has them, in sentences.
pub fn sentences(cause: &str, remedy: Option<&str>) -> String {
    let sentence = |text: &str| {
        let quoted =
            text.split('`').zip(["", "“", "”"].into_iter().chain(["“", "”"].into_iter().cycle()));
        let text = String::from_iter(quoted.flat_map(|(part, mark)| [mark, part]));
        // A file's name keeps its case.
        let is_name = text.split(' ').next().is_some_and(|word| word.contains(['.', '/']));
        let stop = if text.ends_with(['.', '?']) { "" } else { "." };
        format!("{}{stop}", if is_name { text } else { capital(&text) })
    };
    Vec::from_iter([cause].into_iter().chain(remedy).map(sentence)).join(" ")
}
