//! A run as the bytes of a file: one moment as a PNG, or a stretch of it as an animated GIF.

use furor::{Error, Simulation};

use super::film::{FRAME_RATE, Film};
use super::painter::Painter;

/// Every picture carries this mark, by which furor knows that it may replace it.
pub const MARK: &[u8] = b"Software\0furor";
/// A long run is sped up to fit into this many frames.
const USUAL_FRAMES: f64 = 300.0;

fn cannot_encode(error: impl std::fmt::Display) -> Error {
    Error::failure(format!("cannot encode the picture: {error}"))
}

pub fn still(painter: &Painter, simulation: &Simulation) -> Result<Vec<u8>, Error> {
    let (picture, mut bytes) = (painter.frame(simulation), Vec::new());
    let mut encoder = png::Encoder::new(&mut bytes, picture.width(), picture.height());
    encoder.set_color(png::ColorType::Rgba);
    let written = encoder.write_header().and_then(|mut writer| {
        writer.write_chunk(png::chunk::tEXt, MARK)?;
        writer.write_image_data(picture.data())?;
        writer.finish()
    });
    written.map_err(cannot_encode)?;
    Ok(bytes)
}

/// Simulated seconds between the frames of a film of `length` seconds: real time, unless it is long.
pub fn usual_interval(length: f64, step: f64) -> f64 {
    ((length / USUAL_FRAMES).max(1.0 / FRAME_RATE) / step - 1e-9).ceil() * step
}

/// The rest of the run. `go_on` is asked before each frame.
pub fn film(
    painter: &Painter,
    simulation: &mut Simulation,
    every: f64,
    mut go_on: impl FnMut(&Simulation) -> Result<(), Error>,
) -> Result<Vec<u8>, Error> {
    let first = painter.frame(simulation);
    let mut film = Film::new(Vec::new(), &first, MARK).map_err(cannot_encode)?;
    while !simulation.is_finished() {
        go_on(simulation)?;
        simulation.advance(every)?;
        film.add(&painter.frame(simulation)).map_err(cannot_encode)?;
    }
    film.finish().map_err(cannot_encode)
}
