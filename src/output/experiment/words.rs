//! Small pieces of English for reports.

use crate::output::charts::number;

/// "a", "a and b", or "a, b and c".
pub(super) fn list(items: impl IntoIterator<Item: AsRef<str>>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.as_ref().to_owned()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// "1 seed" or "1,000 seeds".
pub(super) fn counted(count: usize, thing: &str) -> String {
    format!("{} {thing}{}", number(count as f64, 0), if count == 1 { "" } else { "s" })
}

/// A share, in whole percent.
pub(super) fn percent(share: f64) -> String {
    format!("{}%", number(100.0 * share, 0))
}

/// A number's text with a plus sign, if it is above zero.
pub(super) fn signed(text: String) -> String {
    let is_positive = !text.starts_with('−') && text.contains(|one| ('1'..='9').contains(&one));
    if is_positive { format!("+{text}") } else { text }
}
