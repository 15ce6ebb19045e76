//! A picture of a plan to trace over: reading it, and giving it a scale from two clicks.

use std::fs;
use std::path::Path;

use furor::Error;
use glam::DVec2;
use macroquad::prelude::ImageFormat;
use macroquad::texture::Image;

/// The longest side that every graphics card takes, in pixels. A larger picture is shrunk.
const LONGEST_SIDE: usize = 2048;
const MOST_PIXELS: u64 = 100_000_000;
const MOST_BYTES: u64 = 256 << 20;
/// Metres across, until it has a scale.
const FIRST_WIDTH: f64 = 40.0;

pub struct Tracing {
    /// Its lowest and highest corner on the floor.
    pub bounds: [DVec2; 2],
}

/// How dark each pixel is, row by row from the top.
pub struct Ink {
    pub size: [usize; 2],
    pub darkness: Vec<u8>,
}

impl Tracing {
    /// Reads a PNG file, and lays it with its lower left corner at `corner`.
    pub fn open(path: &Path, corner: DVec2) -> Result<(Self, Ink), Error> {
        let image = decode(path).map_err(|why| {
            Error::bad_input(format!("cannot trace over {}: {why}", path.display()))
                .with_remedy("choose a PNG picture of up to 100 million pixels")
        })?;
        let shape = DVec2::new(1.0, f64::from(image.height) / f64::from(image.width));
        Ok((Self { bounds: [corner, corner + FIRST_WIDTH * shape] }, ink(&image)))
    }

    /// Resizes it so that two points on it are `metres` apart. Its lower left corner stays.
    pub fn calibrate(&mut self, [one, other]: [DVec2; 2], metres: f64) {
        let (factor, [low, high]) = (metres / one.distance(other), self.bounds);
        if factor.is_normal() && factor > 0.0 {
            self.bounds[1] = low + (high - low) * factor;
        }
    }
}

fn decode(path: &Path) -> Result<Image, String> {
    let file = fs::metadata(path).map_err(|error| error.to_string())?;
    if !file.is_file() || file.len() > MOST_BYTES {
        return Err(format!("it is not a file of up to {MOST_BYTES} bytes"));
    }
    let bytes = fs::read(path).map_err(|error| error.to_string())?;
    // A PNG states its width and height at these offsets.
    let side = |at: usize| Some(u64::from(u32::from_be_bytes(*bytes.get(at..)?.first_chunk()?)));
    match (bytes.starts_with(b"\x89PNG"), side(16), side(20)) {
        (true, Some(w), Some(h)) if w * h <= MOST_PIXELS && w.max(h) <= u16::MAX.into() => {
            Image::from_file_with_format(&bytes, Some(ImageFormat::Png))
                .map_err(|_| "it is damaged".into())
        }
        (true, Some(width), Some(height)) => Err(format!("it has {width} by {height} pixels")),
        _ => Err("it is not a PNG picture".into()),
    }
}

/// In shrinking, the darkest pixel wins, so that thin lines stay.
fn ink(image: &Image) -> Ink {
    let (width, height) = (image.width(), image.height());
    let shrink = width.max(height).div_ceil(LONGEST_SIDE);
    let size = [width.div_ceil(shrink), height.div_ceil(shrink)];
    let mut darkness = vec![0; size[0] * size[1]];
    for (index, pixel) in image.bytes.as_chunks::<4>().0.iter().enumerate() {
        let [r, g, b, opacity] = pixel.map(u32::from);
        let cell = &mut darkness[index / width / shrink * size[0] + index % width / shrink];
        *cell = (((255 - (r + g + b) / 3) * opacity / 255) as u8).max(*cell);
    }
    Ink { size, darkness }
}
