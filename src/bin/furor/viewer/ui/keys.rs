//! The keyboard's shortcuts, and the list of them that the help shows.

use egui::{Context, Event, Key, Modifiers};

use super::Studio;
use super::state::browser::Purpose;
use super::state::dialog::Dialog;
use super::state::mode::{Mode, Phase};
use super::state::pending::{Destination, Pending};
use super::state::{director, drawing};
use crate::viewer::editor::Tool;
use crate::viewer::session::worker::Request;

pub const HELP: [(&str, &str); 20] = [
    ("Click", "inspect a person, or use the tool that is chosen"),
    ("Right click", "inspect a person, with any tool"),
    ("Drag, wheel", "pan and zoom; the right button pans with any tool"),
    ("Backspace", "fit the floor to the window"),
    ("Page Up, Page Down", "show the storey above or below"),
    ("Space", "play or pause"),
    (", and .", "one step back or on"),
    ("Left, Right", "five seconds back or on"),
    ("Home, End", "to the start or the end"),
    ("- and =", "slower or faster"),
    ("R", "start again, and set aside what was directed"),
    ("0 to 6", "swap the architecture; 3, 4 or 5 again for its b; 6 is overlay"),
    ("F, C", "fork from now; compare architectures"),
    ("W A S D, Q", "walk the trainee; start or stop its last act"),
    ("E", "switch between Watch and Edit"),
    ("Delete", "in the editor, remove what is selected"),
    ("Ctrl+Z, Ctrl+Y", "undo and redo; in Watch, bring back what was last set aside"),
    ("Ctrl+O, N, S, Q", "gallery, new, save, quit; Ctrl+Shift+S saves as"),
    ("Ctrl+= and Ctrl+-", "larger or smaller text"),
    ("Escape", "clear the selection, or close this"),
];

pub const TRAINEE_HELP: [(&str, &str); 7] = [
    ("Click", "walk there"),
    ("Arrows, or W A S D", "walk"),
    ("1 to 9", "start an act on those near you, or stop it"),
    ("Q", "stop the act, or start it again"),
    ("Space", "pause, or go on"),
    ("Drag, wheel, Backspace", "pan, zoom, and show the whole floor"),
    ("Ctrl+S", "save this attempt, as a scene of its own"),
];

/// Seconds that the arrow keys skip.
const SKIP: f64 = 5.0;

impl Studio {
    pub(super) fn handle_keys(&mut self, context: &Context) {
        let is_free = self.dialog.is_none() && !context.wants_keyboard_input();
        self.steer_trainee(
            context,
            is_free && matches!(self.mode, Mode::Watch | Mode::Train(Phase::Attempt)),
        );
        for event in context.input(|input| input.events.clone()) {
            match event {
                Event::Key { key, pressed: true, modifiers, .. } if modifiers.command => {
                    self.handle_command_key(key, modifiers, is_free);
                }
                // These switch something on and off, which a held key would do many times over.
                Event::Key { key, repeat: true, .. } if key.name().len() == 1 => {}
                Event::Key { key, pressed: true, .. } if is_free => match self.mode {
                    Mode::Train(phase) => self.handle_training_key(key, phase),
                    _ => self.handle_key(key),
                },
                _ => {}
            }
        }
    }

    fn handle_command_key(&mut self, key: Key, held: Modifiers, is_free: bool) {
        match key {
            Key::Q => self.ask_to_quit(),
            _ if !is_free => {}
            Key::O => self.dialog = Some(Dialog::Gallery),
            Key::N if !self.mode.is_training() => self.ask_to_leave(Destination::New),
            Key::S if held.shift && !self.mode.is_training() => self.browse(Purpose::Save(None)),
            Key::S => self.save(None),
            Key::Z | Key::Y if self.mode == Mode::Edit => {
                self.undo_or_redo(key == Key::Y || held.shift)
            }
            Key::Z => self.defer(Pending::BringBack),
            _ => {}
        }
    }

    /// None of the instructor's keys works here, since they lie all round the trainee's.
    fn handle_training_key(&mut self, key: Key, phase: Phase) {
        let number = key.name().parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        match (phase, key) {
            (_, Key::H) => self.dialog = Some(Dialog::Help),
            (_, Key::Backspace) => self.camera.fits = true,
            (Phase::Briefing, Key::Enter)
            | (Phase::Briefing | Phase::Attempt | Phase::Replay, Key::Space) => {
                self.start_or_pause()
            }
            (Phase::Attempt, Key::Q) => self.toggle_act(self.director.act),
            (Phase::Attempt, _) => {
                let act = number.and_then(|number| self.acts().get(number).copied());
                act.into_iter().for_each(|act| self.toggle_act(act));
            }
            (Phase::Replay, Key::ArrowLeft | Key::ArrowRight | Key::Home | Key::End)
            | (Phase::Replay, Key::Minus | Key::Equals | Key::Comma | Key::Period) => {
                self.handle_playing_key(key)
            }
            _ => {}
        }
    }

    fn handle_key(&mut self, key: Key) {
        match key {
            Key::E => self.set_mode(if self.mode == Mode::Edit { Mode::Watch } else { Mode::Edit }),
            Key::H => self.dialog = Some(Dialog::Help),
            Key::PageUp | Key::PageDown => self.climb(key == Key::PageUp),
            Key::Backspace => self.camera.fits = true,
            Key::Num0 => self.cycle_architecture("none"),
            Key::Num1 | Key::Num2 | Key::Num3 | Key::Num4 | Key::Num5 => {
                self.cycle_architecture(key.name())
            }
            Key::Num6 => self.cycle_architecture("overlay"),
            _ if self.mode == Mode::Edit => self.handle_editing_key(key),
            _ => self.handle_playing_key(key),
        }
    }

    fn handle_editing_key(&mut self, key: Key) {
        match key {
            Key::Space => self.set_mode(Mode::Watch),
            Key::Delete => self.remove_selected(),
            Key::Escape => {
                self.drawing.corners.clear();
                (self.drawing.tool, self.drawing.selected) = (Tool::Select, Default::default());
            }
            _ => {
                let button = drawing::TOOLS.iter().find(|button| button.key == key);
                self.drawing.tool = button.map_or(self.drawing.tool, |button| button.tool);
            }
        }
    }

    fn handle_playing_key(&mut self, key: Key) {
        let now = self.report.as_ref().map_or(0.0, |report| report.playhead);
        match key {
            Key::Space => self.worker.send(Request::TogglePlay),
            Key::Comma => self.worker.send(Request::Nudge(-1)),
            Key::Period => self.worker.send(Request::Nudge(1)),
            Key::ArrowLeft => self.worker.send(Request::Seek(now - SKIP)),
            Key::ArrowRight => self.worker.send(Request::Seek(now + SKIP)),
            Key::Home => self.worker.send(Request::Seek(0.0)),
            Key::End => self.worker.send(Request::Seek(f64::INFINITY)),
            Key::R => self.worker.send(Request::Reset),
            Key::Minus => self.set_speed(self.speed / 2.0),
            Key::Equals => self.set_speed(self.speed * 2.0),
            Key::F => self.fork(None),
            Key::C => self.dialog = Some(self.comparison_dialog()),
            Key::Q => self.toggle_act(self.director.act),
            Key::Escape => {
                (self.director.selected, self.director.tool) = (Vec::new(), director::Tool::Inspect)
            }
            _ => {
                let button = director::TOOLS.iter().find(|button| button.key == key);
                self.director.tool = button.map_or(self.director.tool, |button| button.tool);
            }
        }
    }

    /// Swaps to the next architecture whose id starts so.
    fn cycle_architecture(&mut self, start: &str) {
        let family = self.architectures.iter().filter(|one| one.id().starts_with(start));
        let current = self.pane().map(|pane| &pane.architecture);
        let after = family.clone().skip_while(|one| Some(*one) != current).skip(1);
        if let Some(next) = after.chain(family).next().cloned() {
            self.swap(next);
        }
    }
}
