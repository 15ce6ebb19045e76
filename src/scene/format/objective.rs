//! The keys of an `[[objective]]`.

use super::event::When;
use super::values::LATEST;
use crate::terms::keys;

keys! {
    pub struct ObjectiveTable {
        /// What the score calls it.
        pub name: Option<String>, otherwise "its kind and number";
        /// It is met once this condition holds, written as an event's. Give this or `never`.
        pub when: Option<When>;
        /// It is met unless this condition comes to hold.
        pub never: Option<When>;
        /// The time from the start of the run after which the condition no longer counts.
        pub within: Option<f64>, range 0.0..=LATEST, unit "s", otherwise "the whole run";
        /// What it is worth.
        pub points: u64 = 1, range 0.0..=1e6;
    }
}
