//! An animated GIF, with one table of colours for all its frames so that nothing shimmers.

use std::io::Write;

use furor::{Emotion, HazardKind};
use gif::{DisposalMethod, Encoder, EncodingError, Extension, Frame, Repeat};
use tiny_skia::Pixmap;

use crate::palette::{self, Rgb};

/// Frames a second.
pub const FRAME_RATE: f64 = 10.0;

/// The entry of the table that lets the frame before show through.
const UNCHANGED: u8 = 255;
const UNKNOWN: u8 = UNCHANGED;

pub struct Film<W: Write> {
    encoder: Encoder<W>,
    size: [u16; 2],
    colours: Vec<Rgb>,
    /// The nearest entry for each colour met so far, at six bits a channel.
    nearest: Vec<u8>,
    shown: Vec<u8>,
}

/// The blends that pictures are made of.
fn colours() -> Vec<Rgb> {
    use palette::{BACKGROUND, CALM, DOOR, EXIT, FLOOR, HARM, MASONRY, TEXT, WALL, ZONE, mix};
    let ramp = |from: Rgb, to: Rgb, steps: u8| {
        (1..=steps).map(move |n| mix(from, to, f32::from(n) / f32::from(steps)))
    };
    let mut colours = vec![BACKGROUND];
    for colour in Emotion::ALL.map(palette::emotion) {
        let faint = mix(FLOOR, colour, 0.15);
        colours.extend(ramp(CALM, colour, 11).chain(ramp(FLOOR, faint, 10)));
        colours.extend(ramp(faint, colour, 7).chain(ramp(FLOOR, mix(CALM, colour, 0.5), 4)));
    }
    colours.extend(ramp(BACKGROUND, FLOOR, 4).chain(ramp(BACKGROUND, TEXT, 12)));
    colours.extend(ramp(FLOOR, MASONRY, 9).chain(ramp(MASONRY, WALL, 4)).chain([CALM, HARM]));
    colours.extend([EXIT, DOOR, ZONE].into_iter().flat_map(|colour| ramp(FLOOR, colour, 11)));
    for kind in [HazardKind::Fire, HazardKind::Smoke, HazardKind::Water] {
        let [dark, usual, light] =
            palette::hazard(kind).map(|one| mix(FLOOR, one, super::hazard::OPACITY));
        colours
            .extend(ramp(FLOOR, dark, 2).chain(ramp(dark, usual, 10)).chain(ramp(usual, light, 8)));
    }
    colours
}

impl<W: Write> Film<W> {
    pub fn new(writer: W, first: &Pixmap, comment: &[u8]) -> Result<Self, EncodingError> {
        let (size, colours) = ([first.width() as u16, first.height() as u16], colours());
        let mut table = colours.concat();
        table.resize(3 * 256, 0);
        let mut encoder = Encoder::new(writer, size[0], size[1], &table)?;
        encoder.set_repeat(Repeat::Infinite)?;
        encoder.write_raw_extension(Extension::Comment.into(), &[comment])?;
        let shown = vec![UNCHANGED; first.pixels().len()];
        let mut film = Self { encoder, size, colours, nearest: vec![UNKNOWN; 1 << 18], shown };
        film.add(first)?;
        Ok(film)
    }

    pub fn add(&mut self, picture: &Pixmap) -> Result<(), EncodingError> {
        let mut changes = Vec::with_capacity(self.shown.len());
        for (index, pixel) in picture.pixels().iter().enumerate() {
            let entry = self.entry([pixel.red(), pixel.green(), pixel.blue()]);
            changes.push(if std::mem::replace(&mut self.shown[index], entry) == entry {
                UNCHANGED
            } else {
                entry
            });
        }
        let frame =
            Frame::from_indexed_pixels(self.size[0], self.size[1], changes, Some(UNCHANGED));
        self.encoder.write_frame(&Frame {
            delay: (100.0 / FRAME_RATE) as u16,
            dispose: DisposalMethod::Keep,
            ..frame
        })
    }

    pub fn finish(self) -> Result<W, EncodingError> {
        self.encoder.into_inner()
    }

    fn entry(&mut self, colour: Rgb) -> u8 {
        let known = &mut self.nearest
            [colour.iter().fold(0, |key, &channel| key << 6 | usize::from(channel >> 2))];
        if *known == UNKNOWN {
            let distance = |other: &Rgb| {
                other.iter().zip(colour).map(|(&a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>()
            };
            *known = (0..self.colours.len())
                .min_by_key(|&entry| distance(&self.colours[entry]))
                .unwrap_or(0) as u8;
        }
        *known
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_colours_leave_the_last_entry_free() {
        assert!(super::colours().len() <= usize::from(super::UNCHANGED));
    }
}
