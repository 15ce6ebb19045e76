//! Reads the window's raw input, and hands it to egui at most one press or release a layout. So a
//! quick drag is still a drag when frames are slow.

use std::collections::VecDeque;

use egui_miniquad::EguiMq;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};

/// What each system reports for one notch of the wheel.
const NOTCH: f32 = if cfg!(windows) {
    120.0
} else if cfg!(target_os = "macos") {
    10.0
} else {
    1.0
};

#[derive(Clone, Copy)]
enum Event {
    Motion(f32, f32),
    Wheel(f32, f32),
    Character(char),
    Button { button: MouseButton, x: f32, y: f32, is_down: bool },
    Key { key: KeyCode, held: KeyMods, is_down: bool },
}

pub struct Input {
    subscriber: usize,
    queue: VecDeque<Event>,
}

impl Input {
    pub fn new() -> Self {
        Self { subscriber: register_input_subscriber(), queue: VecDeque::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    /// False if there was nothing to hand over.
    pub fn feed(&mut self, egui: &mut EguiMq) -> bool {
        repeat_all_miniquad_input(self, self.subscriber);
        let mut has_fed = false;
        while let Some(event) = self.queue.pop_front() {
            let stands_alone = match event {
                Event::Button { .. } => true,
                Event::Key { is_down, .. } => is_down && !egui.egui_ctx().wants_keyboard_input(),
                _ => false,
            };
            if stands_alone && has_fed {
                self.queue.push_front(event);
                break;
            }
            hand_over(event, egui);
            has_fed = true;
            if stands_alone || matches!(event, Event::Key { key: KeyCode::Enter, .. }) {
                break;
            }
        }
        has_fed
    }

    /// X11 reports the modifiers as they were before the key, which would leave Ctrl stuck.
    fn key(&mut self, key: KeyCode, mut held: KeyMods, is_down: bool) {
        match key {
            KeyCode::LeftControl | KeyCode::RightControl => held.ctrl = is_down,
            KeyCode::LeftShift | KeyCode::RightShift => held.shift = is_down,
            KeyCode::LeftAlt | KeyCode::RightAlt => held.alt = is_down,
            KeyCode::LeftSuper | KeyCode::RightSuper => held.logo = is_down,
            _ => {}
        }
        self.queue.push_back(Event::Key { key, held, is_down });
    }
}

fn hand_over(event: Event, egui: &mut EguiMq) {
    match event {
        Event::Motion(x, y) => egui.mouse_motion_event(x, y),
        Event::Wheel(x, y) => egui.mouse_wheel_event(x / NOTCH, y / NOTCH),
        Event::Character(character) => egui.char_event(character),
        Event::Button { button, x, y, is_down: true } => egui.mouse_button_down_event(button, x, y),
        Event::Button { button, x, y, .. } => egui.mouse_button_up_event(button, x, y),
        Event::Key { key, held, is_down: true } => egui.key_down_event(key, held),
        Event::Key { key, held, .. } => egui.key_up_event(key, held),
    }
}

impl EventHandler for Input {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.queue.push_back(Event::Motion(x, y));
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.queue.push_back(Event::Wheel(x, y));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.queue.push_back(Event::Button { button, x, y, is_down: true });
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.queue.push_back(Event::Button { button, x, y, is_down: false });
    }

    fn char_event(&mut self, character: char, _: KeyMods, _: bool) {
        self.queue.push_back(Event::Character(character));
    }

    fn key_down_event(&mut self, key: KeyCode, held: KeyMods, is_repeat: bool) {
        // Repeats of a held key would otherwise pile up behind slow frames.
        if !is_repeat || self.queue.is_empty() {
            self.key(key, held, true);
        }
    }

    fn key_up_event(&mut self, key: KeyCode, held: KeyMods) {
        self.key(key, held, false);
    }
}
