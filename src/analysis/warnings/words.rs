//! Phrases that several warnings share.

use crate::setup::{Event, Setup};
use crate::terms::Fault;

/// An event as messages name it.
pub(super) fn called(event: &Event) -> String {
    match event.name.as_str() {
        "" => format!("this \"{}\" event", event.kind),
        name => format!("event `{name}`"),
    }
}

pub(super) fn too_late(key: String, what: &str, setup: &Setup) -> Fault {
    Fault::new(key, format!("{what} after the run's `duration` of {} s", setup.duration))
        .remedy("make it earlier, or raise `duration`")
}
