//! A picture of a plan to trace over: reading it, giving it a scale from two clicks, and its
//! `[[tracing]]` in the scene.

use std::fs;
use std::io::Cursor;
use std::path::Path;

use furor::Error;
use glam::DVec2;
use png::{ColorType, Decoder, DecodingError, Limits, Transformations};

use super::draft::Draft;
use super::items::{Kind, Target};
use super::shape::{Shape, points};
use super::storeys::storeys;

/// The longest side that every graphics card takes, in pixels. A larger picture is shrunk.
const LONGEST_SIDE: usize = 2048;
const MOST_PIXELS: u64 = 100_000_000;
const MOST_BYTES: u64 = 256 << 20;
/// Metres across, until it has a scale.
const FIRST_WIDTH: f64 = 40.0;

pub struct Tracing {
    pub target: Target,
    /// As the scene names it.
    pub file: String,
    /// Its lowest and highest corner on the floor.
    pub bounds: [DVec2; 2],
}

/// How dark each pixel is, row by row from the top.
pub struct Ink {
    pub size: [usize; 2],
    pub darkness: Vec<u8>,
}

/// Pixels row by row from the top, each a byte of grey or three of colour, and then one of opacity.
struct Image {
    width: u32,
    height: u32,
    is_grey: bool,
    bytes: Vec<u8>,
}

impl Ink {
    /// Reads a PNG file.
    pub fn open(path: &Path) -> Result<Self, Error> {
        decode(path).map(|image| ink(&image)).map_err(|why| {
            Error::bad_input(format!("cannot trace over {}: {why}", path.display()))
                .with_remedy("choose a PNG picture of up to 100 million pixels")
        })
    }
}

impl Tracing {
    /// The one that a scene has for a storey.
    pub fn of(scene: &toml::Table, storey: usize) -> Option<Self> {
        let on = storeys(scene).into_iter().nth(storey)?;
        let mut all = scene.get("tracing")?.as_array()?.iter().enumerate();
        let is_enabled = |keys: &toml::Value| keys.get("enabled") != Some(&false.into());
        let (index, keys) =
            all.find(|(_, keys)| is_enabled(keys) && on.holds(keys, storey == 0))?;
        Some(Self {
            target: Target { kind: Kind::Tracing, index },
            file: keys.get("file")?.as_str()?.to_owned(),
            bounds: points(keys.get("corners")?)?.try_into().ok()?,
        })
    }

    /// Lays a picture on the storey in hand, with its lower left corner at `corner`.
    pub fn add(draft: &mut Draft, file: String, ink: &Ink, corner: DVec2) {
        let shape = DVec2::new(1.0, ink.size[1] as f64 / ink.size[0] as f64);
        let corners = Shape::Points(vec![corner, corner + FIRST_WIDTH * shape]).write();
        let mut keys = toml::toml! { file = file corners = corners };
        keys.extend(draft.storey_key());
        draft.add(Kind::Tracing, keys);
    }

    /// Resizes it so that two points on it are `metres` apart. Its lower left corner stays.
    pub fn calibrate(&self, draft: &mut Draft, [one, other]: [DVec2; 2], metres: f64) {
        let (factor, [low, high]) = (metres / one.distance(other), self.bounds);
        if factor.is_normal() && factor > 0.0 {
            let corners = Shape::Points(vec![low, low + (high - low) * factor]);
            draft.set(self.target, "corners", Some(corners.write()));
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
            pixels(&bytes).map_err(|_| "it is damaged".into())
        }
        (true, Some(width), Some(height)) => Err(format!("it has {width} by {height} pixels")),
        _ => Err("it is not a PNG picture".into()),
    }
}

fn pixels(png: &[u8]) -> Result<Image, DecodingError> {
    let mut decoder =
        Decoder::new_with_limits(Cursor::new(png), Limits { bytes: MOST_BYTES as usize });
    decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    let mut reader = decoder.read_info()?;
    let mut bytes = vec![0; reader.output_buffer_size().ok_or(DecodingError::LimitsExceeded)?];
    let frame = reader.next_frame(&mut bytes)?;
    bytes.truncate(frame.buffer_size());
    let is_grey = frame.color_type == ColorType::GrayscaleAlpha;
    Ok(Image { width: frame.width, height: frame.height, is_grey, bytes })
}

/// In shrinking, the darkest pixel wins, so that thin lines stay.
fn ink(image: &Image) -> Ink {
    let (width, height) = (image.width as usize, image.height as usize);
    let shrink = width.max(height).div_ceil(LONGEST_SIDE);
    let size = [width.div_ceil(shrink), height.div_ceil(shrink)];
    let mut darkness = vec![0; size[0] * size[1]];
    for (index, pixel) in image.bytes.chunks_exact(if image.is_grey { 2 } else { 4 }).enumerate() {
        let channels = if image.is_grey { [0, 0, 0, 1] } else { [0, 1, 2, 3] };
        let [r, g, b, opacity] = channels.map(|channel| u32::from(pixel[channel]));
        let cell = &mut darkness[index / width / shrink * size[0] + index % width / shrink];
        *cell = (((255 - (r + g + b) / 3) * opacity / 255) as u8).max(*cell);
    }
    Ink { size, darkness }
}

#[cfg(test)]
mod tests {
    use png::BitDepth;

    use super::*;

    #[test]
    fn black_and_white_read_the_same_in_every_kind_of_png() {
        let kinds: [(_, _, &[u8]); 7] = [
            (ColorType::Grayscale, BitDepth::One, &[0b0100_0000]),
            (ColorType::Grayscale, BitDepth::Sixteen, &[0, 0, 255, 255]),
            (ColorType::GrayscaleAlpha, BitDepth::Eight, &[0, 255, 0, 0]),
            (ColorType::Indexed, BitDepth::Eight, &[0, 1]),
            (ColorType::Rgb, BitDepth::Eight, &[0, 0, 0, 255, 255, 255]),
            (ColorType::Rgb, BitDepth::Sixteen, &[0, 0, 0, 0, 0, 0, 255, 255, 255, 255, 255, 255]),
            (ColorType::Rgba, BitDepth::Eight, &[0, 0, 0, 255, 0, 0, 0, 0]),
        ];
        for (colour, depth, row) in kinds {
            let mut file = Vec::new();
            let mut encoder = png::Encoder::new(&mut file, 2, 1);
            encoder.set_color(colour);
            encoder.set_depth(depth);
            if colour == ColorType::Indexed {
                encoder.set_palette(&[0, 0, 0, 255, 255, 255]);
            }
            encoder.write_header().unwrap().write_image_data(row).unwrap();
            assert_eq!(ink(&pixels(&file).unwrap()).darkness, [255, 0], "{colour:?} {depth:?}");
        }
    }
}
