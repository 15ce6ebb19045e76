//! A mistake in what a user wrote, tied to the key that holds it. Whoever has the text turns the
//! key into a file and a line.

/// What is wrong, under which key, and what to do about it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fault {
    /// Such as `crowd[2].speed.mean`; empty for the file as a whole.
    pub key: String,
    pub cause: String,
    pub remedy: Option<String>,
}

impl Fault {
    pub fn new(key: impl Into<String>, cause: impl Into<String>) -> Self {
        Self { key: key.into(), cause: cause.into(), remedy: None }
    }

    pub fn remedy(self, remedy: impl Into<String>) -> Self {
        Self { remedy: Some(remedy.into()), ..self }
    }

    /// The same fault, seen from the table that holds `parent`.
    pub fn under(self, parent: &str) -> Self {
        let joint = if self.key.is_empty() || self.key.starts_with('[') || parent.is_empty() {
            ""
        } else {
            "."
        };
        Self { key: format!("{parent}{joint}{}", self.key), ..self }
    }
}

/// Passes a number from `low` to `high`, and so no NaN.
pub(crate) fn check_range(key: &str, value: f64, low: f64, high: f64) -> Result<f64, Fault> {
    if (low..=high).contains(&value) {
        return Ok(value);
    }
    let shown = if value.abs() < 1e15 { value.to_string() } else { format!("{value:e}") };
    Err(Fault::new(key, format!("`{key}` is {shown}, which is out of range"))
        .remedy(format!("give a number from {low} to {high}")))
}

/// A name that is not among the `known`, with the nearest one as the remedy.
pub(crate) fn unknown<'a>(
    key: &str,
    what: &str,
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Fault {
    const MOST_LISTED: usize = 30;
    let known: Vec<&str> = known.into_iter().collect();
    let typed: String = name.chars().take(100).flat_map(char::to_lowercase).collect();
    let likeness =
        |other: &str| strsim::normalized_damerau_levenshtein(&typed, &other.to_lowercase());
    let nearest =
        known.iter().map(|other| (likeness(other), other)).max_by(|a, b| a.0.total_cmp(&b.0));
    let remedy = match nearest {
        None => format!("define that {what} first"),
        Some((likeness, other)) if likeness > 0.5 => format!("did you mean `{other}`?"),
        Some(_) => {
            let listed: Vec<String> =
                known.iter().take(MOST_LISTED).map(|other| format!("`{other}`")).collect();
            format!(
                "choose from {}{}",
                listed.join(", "),
                if known.len() > MOST_LISTED { ", ..." } else { "" }
            )
        }
    };
    Fault::new(key, format!("unknown {what} `{name}`")).remedy(remedy)
}
