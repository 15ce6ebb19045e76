//! The window. `session` runs the crowd, `editor` changes the scene, `work` keeps both from being
//! lost and `export` makes files of them, all without a screen; `ui` and `graphics` show them.

mod camera;
mod editor;
mod export;
mod frame;
mod graphics;
mod input;
mod scenery;
mod session;
mod transcript;
mod ui;
mod work;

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

pub use editor::import::PLAN_ENDINGS;
use graphics::Graphics;
use input::Input;
use transcript::Transcript;
pub use ui::{Launch, Studio};

/// The least time for one frame, where the screen does not set the pace.
const FRAME: Duration = Duration::from_millis(15);
/// The same once nothing has happened for `DOZES_AFTER`.
const DOZING_FRAME: Duration = Duration::from_millis(100);
const DOZES_AFTER: Duration = Duration::from_secs(1);
/// The most layouts for one frame that is shown.
const MOST_PASSES: usize = 12;

/// Opens the window, `size` points large, and returns when it is closed.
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
            let ending = frames(studio, size).await;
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

async fn frames(mut studio: Studio, size: [u16; 2]) -> Result<(), Error> {
    // Instancing needs the rendering backend, and macroquad lends its own only to unsafe code. So
    // macroquad keeps the window, the loop and the input, and all drawing goes through this one.
    let mut card = window::new_rendering_backend();
    let mut graphics = Graphics::new(&mut *card).map_err(|error| no_window(&error.to_string()))?;
    let (mut egui, mut input) = (EguiMq::new(&mut *card), Input::new());
    ui::theme::apply(egui.egui_ctx());
    if cfg!(target_os = "linux") && window::dpi_scale() > 1.0 {
        // X11 took the size for pixels.
        let [width, height] = size.map(|points| (f32::from(points) * window::dpi_scale()) as u32);
        window::set_window_size(width, height);
    }
    let (mut screen, mut transcript) = (None, Transcript::if_asked());
    prevent_quit();
    let (mut began, mut stirred) = (Instant::now(), Instant::now());
    while !studio.has_quit() {
        if is_quit_requested() {
            studio.ask_to_quit();
        }
        let (pixels, density) = (window::screen_size(), window::dpi_scale());
        if screen.replace((pixels, density)) != Some((pixels, density)) {
            ui::theme::fit(egui.egui_ctx(), pixels.into(), density);
        }
        let mut shots = Vec::new();
        // Waiting input is worked off without drawing the crowd, which is what makes a frame slow.
        for passes_left in (0..MOST_PASSES).rev() {
            if studio.listen() | (studio.takes_input() && input.feed(&mut egui)) {
                stirred = Instant::now();
            }
            egui.run(&mut *card, |_, context| {
                shots = studio.show(context);
                let is_settled = input.is_empty() && studio.is_settled();
                transcript.iter_mut().filter(|_| is_settled).for_each(|one| one.write(context));
            });
            if passes_left == 0 || input.is_empty() || !studio.takes_input() {
                break;
            }
            egui.draw(&mut *card);
        }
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
