//! The window. `session` runs the crowd and `editor` changes the scene, both without a screen;
//! `ui` and `graphics` show them.

mod camera;
mod editor;
mod frame;
mod graphics;
mod input;
mod scenery;
mod session;
mod ui;

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::time::{Duration, Instant};
use std::{env, thread};

use egui_miniquad::EguiMq;
use furor::Error;
use macroquad::input::{is_quit_requested, prevent_quit};
use macroquad::miniquad::conf::{Conf, LinuxBackend, Platform};
use macroquad::miniquad::window;

use graphics::Graphics;
use input::Input;
pub use ui::{Opening, Studio};

/// The least time for one frame, where the screen does not set the pace.
const FRAME: Duration = Duration::from_millis(15);
/// The same once nothing has happened for `DOZES_AFTER`.
const DOZING_FRAME: Duration = Duration::from_millis(100);
const DOZES_AFTER: Duration = Duration::from_secs(1);

/// Opens the window, `size` pixels large, and returns when it is closed.
pub fn show(studio: Studio, size: [u16; 2]) -> Result<(), Error> {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(target_os = "linux") && !is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") {
        return Err(no_window("there is no display"));
    }
    let linux_backend =
        if is_set("DISPLAY") { LinuxBackend::X11Only } else { LinuxBackend::WaylandOnly };
    let conf = Conf {
        window_title: "furor".into(),
        window_width: size[0].into(),
        window_height: size[1].into(),
        high_dpi: true,
        platform: Platform { linux_backend, ..Platform::default() },
        ..Conf::default()
    };
    // macroquad reports a missing display or driver by panicking, so panics are kept quiet until
    // the window is open.
    let outcome =
        Rc::new(RefCell::new(Err(no_window("the display or its OpenGL does not answer"))));
    let (usual_hook, verdict) = (panic::take_hook(), Rc::clone(&outcome));
    panic::set_hook(Box::new(|_| {}));
    let _ = panic::catch_unwind(AssertUnwindSafe(|| {
        macroquad::Window::from_config(conf, async move {
            panic::set_hook(usual_hook);
            *verdict.borrow_mut() = Err(Error::failure("the window failed"));
            let ending = frames(studio).await;
            *verdict.borrow_mut() = ending;
        });
    }));
    outcome.replace(Ok(()))
}

fn no_window(reason: &str) -> Error {
    Error::failure(format!("cannot open a window: {reason}")).with_remedy(
        "`furor run SCENE` gives the results and `furor render SCENE` a picture, with no display",
    )
}

async fn frames(mut studio: Studio) -> Result<(), Error> {
    // Instancing needs the rendering backend, and macroquad lends its own only to unsafe code. So
    // macroquad keeps the window, the loop and the input, and all drawing goes through this one.
    let mut card = window::new_rendering_backend();
    let mut graphics = Graphics::new(&mut *card).map_err(|error| no_window(&error.to_string()))?;
    let (mut egui, mut input) = (EguiMq::new(&mut *card), Input::new());
    ui::theme::apply(egui.egui_ctx(), window::dpi_scale());
    prevent_quit();
    let (mut began, mut stirred) = (Instant::now(), Instant::now());
    while !studio.has_quit() {
        if is_quit_requested() {
            studio.ask_to_quit();
        }
        if input.feed(&mut egui) | studio.listen() {
            stirred = Instant::now();
        }
        let mut shots = Vec::new();
        egui.run(&mut *card, |_, context| shots = studio.show(context));
        graphics.draw(&mut *card, &shots, egui.egui_ctx().pixels_per_point());
        egui.draw(&mut *card);
        card.commit_frame();
        let least = if stirred.elapsed() < DOZES_AFTER { FRAME } else { DOZING_FRAME };
        thread::sleep(least.saturating_sub(began.elapsed()));
        began = Instant::now();
        macroquad::window::next_frame().await;
    }
    Ok(())
}
