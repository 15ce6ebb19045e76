//! The editor's tools, and what is being drawn, dragged or selected.

use egui::Key;
use glam::DVec2;

use super::toolbar::{ToolButton, button};
use super::underlay::Underlay;
use crate::viewer::editor::{Shape, Target, Tool};

pub const TOOLS: [ToolButton<Tool>; 17] = [
    button(
        Tool::Select,
        "Select",
        Key::V,
        "Click a thing to change it. Drag it to move it, or a corner to resize it.",
    ),
    button(
        Tool::Room,
        "Room",
        Key::R,
        "Drag out a room, or click its corners and then the first again. Rooms that touch are joined.",
    ),
    button(Tool::Wall, "Wall", Key::W, "Drag along a wall."),
    button(Tool::Block, "Block", Key::B, "Drag to draw a pillar, a stage or any other obstacle."),
    button(Tool::Exit, "Exit", Key::X, "Click or drag where people leave."),
    button(Tool::Door, "Door", Key::D, "Click on a wall, or drag along it or across a gap."),
    button(Tool::Zone, "Zone", Key::Z, "Drag round a place that people can be sent to."),
    button(Tool::SafeZone, "Safe zone", Key::M, "Drag round an assembly point or a refuge."),
    button(
        Tool::Stair,
        "Stair",
        Key::U,
        "Drag from its end on this storey to its end on the next. Its arrow points up.",
    ),
    button(
        Tool::Stairwell,
        "Stairwell",
        Key::I,
        "Drag from where it is entered to its back wall. It serves every storey.",
    ),
    button(Tool::Crowd, "Crowd", Key::C, "Drag where calm people start."),
    button(Tool::Panicked, "Panicked", Key::P, "Drag where frightened people start."),
    button(Tool::Steward, "Steward", Key::S, "Click to place each steward."),
    button(Tool::Trainee, "Trainee", Key::A, "Click to place the person whom you will walk."),
    button(
        Tool::Attacker,
        "Attacker",
        Key::K,
        "Click to place someone who moves about and does harm.",
    ),
    button(Tool::Hazard, "Hazard", Key::F, "Click or drag where fire, smoke or water breaks out."),
    button(Tool::Event, "Threat", Key::T, "Click where a threat appears, or drag out its reach."),
];

/// What a drag is doing.
pub enum Drag {
    Drawing(DVec2),
    Moving(Shape, DVec2),
    Resizing(Shape, usize),
    Panning,
}

#[derive(Default)]
pub struct Drawing {
    pub tool: Tool,
    pub selected: Target,
    pub underlay: Underlay,
    pub is_freehand: bool,
    pub drag: Option<Drag>,
    /// Those of a room that is being clicked out.
    pub corners: Vec<DVec2>,
}

impl Drawing {
    pub fn is_panning(&self) -> bool {
        matches!(self.drag, Some(Drag::Panning))
    }
}
