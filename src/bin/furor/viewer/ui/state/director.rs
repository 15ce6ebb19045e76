//! The tools that direct a live run, their settings, and who is selected.

use egui::Key;
use furor::{Emotion, PersonId};
use glam::DVec2;

use super::toolbar::{ToolButton, button};

#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Inspect,
    Evoke(Emotion),
    Select,
    Send,
}

pub const TOOLS: [ToolButton<Tool>; 7] = [
    button(Tool::Inspect, "Inspect", Key::I, "Click a person, to see what they feel and why"),
    button(Tool::Select, "Select", Key::V, "Drag round several people, or click a door to work it"),
    button(
        Tool::Send,
        "Send",
        Key::G,
        "Click where the selected people, or else the stewards, should go",
    ),
    button(Tool::Evoke(Emotion::Fear), "Threat", Key::T, "Click to frighten those near"),
    button(Tool::Evoke(Emotion::Anger), "Provoke", Key::P, "Click to anger those near"),
    button(Tool::Evoke(Emotion::Joy), "Delight", Key::J, "Click to cheer those near"),
    button(Tool::Evoke(Emotion::Sadness), "Loss", Key::L, "Click to sadden those near"),
];

pub struct Director {
    pub tool: Tool,
    /// In order of id.
    pub selected: Vec<PersonId>,
    /// Whether the view goes along with the one person who is selected.
    pub follows: bool,
    /// Whether an order goes to every pane, or only to the one in focus.
    pub directs_all: bool,
    /// Metres that a dropped event reaches.
    pub radius: f64,
    /// The level at which an emotion is set, and whether it is held there.
    pub level: f32,
    pub holds: bool,
    /// Where a drag round several people began.
    pub anchor: Option<DVec2>,
    /// The way that the trainee was last told to walk, or the point of the picture to walk to.
    pub heading: DVec2,
    pub bound_for: Option<DVec2>,
    /// Its last act, the time at which that was last given, and whether it is kept up.
    pub act: &'static str,
    pub acted_at: Option<f64>,
    pub keeps_acting: bool,
}

impl Default for Director {
    fn default() -> Self {
        Self {
            tool: Tool::Inspect,
            selected: Vec::new(),
            follows: false,
            directs_all: true,
            radius: 8.0,
            level: 0.8,
            holds: false,
            anchor: None,
            heading: DVec2::ZERO,
            bound_for: None,
            act: "calm",
            acted_at: None,
            keeps_acting: false,
        }
    }
}

impl Director {
    /// The one person who is selected.
    pub fn watched(&self) -> Option<PersonId> {
        self.selected.first().copied().filter(|_| self.selected.len() == 1)
    }

    /// Whether the left button's drag moves the camera.
    pub fn pans(&self) -> bool {
        self.tool != Tool::Select
    }
}
