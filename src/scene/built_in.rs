//! The scenes that the program carries with it.

macro_rules! built_in {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("../../scenes/", $name, ".toml")))),*] };
}

/// Name and text, in the order that galleries show them. The first is the default.
pub(super) const BUILT_IN: &[(&str, &str)] = built_in![
    "festival",
    // Exercises.
    "flooding-ship",
    "station",
    "protest",
    "night-club",
    "office-tower",
    "underground",
    "school-drill",
    "concert-entrance",
    "shopping-centre",
    "steward-training",
    // The four problems of group emotion.
    "titanic",
    "leader-selection",
    "temporary-member",
    "group-configuration",
    // Large enough to set consistency against throughput.
    "city-square",
    // One for each mind that has something of its own to play.
    "derby",
    "reputation",
    "face-off",
    "haunted-door",
];
