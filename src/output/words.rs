//! Small pieces of English for reports.

use crate::output::charts::number;

/// What every report for a client says of itself.
pub(crate) const CAVEAT: &str = "Not for certification: the emotion models in furor are not validated \
    for safety certification. This report is an aid to training and to comparing plans. It is no \
    evidence that a building, a vessel or an event is safe.";

/// "a", "a and b", or "a, b and c".
pub(crate) fn list(items: impl IntoIterator<Item: AsRef<str>>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.as_ref().to_owned()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// "1 seed" or "1,000 seeds".
pub(crate) fn counted(count: usize, thing: &str) -> String {
    format!("{} {thing}{}", number(count as f64, 0), if count == 1 { "" } else { "s" })
}

/// A share, in whole percent.
pub(crate) fn percent(share: f64) -> String {
    format!("{}%", number(100.0 * share, 0))
}

/// A number's text with a plus sign, if it is above zero.
pub(crate) fn signed(text: String) -> String {
    let is_positive = !text.starts_with('−') && text.contains(|one| ('1'..='9').contains(&one));
    if is_positive { format!("+{text}") } else { text }
}

pub(crate) fn count(people: u64) -> String {
    number(people as f64, 0)
}

/// "1 person" or "1,000 people".
pub(crate) fn persons(people: u64) -> String {
    format!("{} {}", count(people), if people == 1 { "person" } else { "people" })
}

/// "1 casualty" or "3 casualties".
pub(crate) fn casualties(people: u64) -> String {
    format!("{} {}", count(people), if people == 1 { "casualty" } else { "casualties" })
}

/// The verb that goes with so many.
pub(crate) fn were(people: u64) -> &'static str {
    if people == 1 { "was" } else { "were" }
}

/// One of the designer's names, within a sentence.
pub(crate) fn quoted(name: &str) -> String {
    format!("“{name}”")
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A length of time, as in "2.5 s", "42 s", "3 min" or "1 h 2 min 5 s".
pub(crate) fn duration(seconds: f64) -> String {
    if seconds < 9.95 {
        return format!("{} s", (seconds * 10.0).round() / 10.0);
    }
    let whole = seconds.round() as u64;
    let parts = [(whole / 3600, "h"), (whole / 60 % 60, "min"), (whole % 60, "s")];
    let parts = parts.iter().filter(|part| part.0 > 0).map(|(n, unit)| format!("{n} {unit}"));
    Vec::from_iter(parts).join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::output::charts::clock;

    #[test]
    fn times_are_in_minutes_and_seconds() {
        let times = [0.0, 2.46, 9.97, 59.6, 114.9, 3725.0];
        assert_eq!(
            times.map(duration),
            ["0 s", "2.5 s", "10 s", "1 min", "1 min 55 s", "1 h 2 min 5 s"]
        );
        assert_eq!(times.map(clock), ["0:00", "0:02", "0:10", "1:00", "1:55", "1:02:05"]);
        assert_eq!([-0.2, -100.0].map(clock), ["0:00", "−1:40"]);
    }
}
