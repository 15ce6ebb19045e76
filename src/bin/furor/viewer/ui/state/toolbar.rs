//! What the toolbars for directing and for drawing have in common.

use egui::Key;

/// A tool as a toolbar offers it.
pub struct ToolButton<T> {
    pub tool: T,
    pub name: &'static str,
    pub key: Key,
    pub hint: &'static str,
}

pub const fn button<T>(tool: T, name: &'static str, key: Key, hint: &'static str) -> ToolButton<T> {
    ToolButton { tool, name, key, hint }
}
