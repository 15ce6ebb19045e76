//! Shapes and text on a picture, in pixels.

use ab_glyph::{Font, FontRef, ScaleFont};
use tiny_skia::{
    BlendMode, Color, FillRule, LineCap, LineJoin, Mask, Paint, Path, PathBuilder, Pixmap, Stroke,
    Transform,
};

use crate::palette::{self, Rgb};

pub type Point = [f32; 2];

#[derive(Clone, Copy, PartialEq)]
pub enum Align {
    Left,
    Right,
}

/// An opaque picture.
#[derive(Clone)]
pub struct Canvas {
    pixmap: Pixmap,
    font: FontRef<'static>,
}

fn paint([red, green, blue]: Rgb, opacity: f32) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, (255.0 * opacity) as u8);
    paint
}

fn path(lines: &[Vec<Point>]) -> Option<Path> {
    let mut path = PathBuilder::new();
    for (&[x, y], rest) in lines.iter().filter_map(|line| line.split_first()) {
        path.move_to(x, y);
        rest.iter().for_each(|&[x, y]| path.line_to(x, y));
    }
    path.finish()
}

impl Canvas {
    pub fn new(width: u32, height: u32, [red, green, blue]: Rgb) -> Option<Self> {
        let mut pixmap = Pixmap::new(width, height)?;
        pixmap.fill(Color::from_rgba8(red, green, blue, 255));
        Some(Self {
            pixmap,
            font: FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT).ok()?,
        })
    }

    pub fn into_pixmap(self) -> Pixmap {
        self.pixmap
    }

    pub fn size(&self) -> Point {
        [self.pixmap.width() as f32, self.pixmap.height() as f32]
    }

    /// Fills rings; one inside another is a hole.
    pub fn fill(&mut self, rings: &[Vec<Point>], colour: Rgb, opacity: f32) {
        if let Some(path) = path(rings) {
            self.pixmap.fill_path(
                &path,
                &paint(colour, opacity),
                FillRule::EvenOdd,
                Transform::identity(),
                None,
            );
        }
    }

    /// Fills rings with the colour that `colour` gives for each pixel.
    pub fn paint(&mut self, rings: &[Vec<Point>], opacity: f32, colour: impl Fn(Point) -> Rgb) {
        let (width, height) = (self.pixmap.width(), self.pixmap.height());
        let (Some(path), Some(mut mask)) = (path(rings), Mask::new(width, height)) else { return };
        mask.fill_path(&path, FillRule::EvenOdd, true, Transform::identity());
        let bounds = path.bounds();
        for row in bounds.top() as u32..(bounds.bottom().ceil() as u32).min(height) {
            for column in bounds.left() as u32..(bounds.right().ceil() as u32).min(width) {
                let cover = f32::from(mask.data()[(row * width + column) as usize]) / 255.0;
                if cover > 0.0 {
                    let colour = colour([column as f32, row as f32]);
                    self.blend(column as i32, row as i32, colour, opacity * cover);
                }
            }
        }
    }

    /// The picture, transparent within some rings.
    pub fn without(mut self, rings: &[Vec<Point>]) -> Pixmap {
        if let Some(path) = path(rings) {
            let eraser = Paint { blend_mode: BlendMode::DestinationOut, ..Paint::default() };
            self.pixmap.fill_path(&path, &eraser, FillRule::EvenOdd, Transform::identity(), None);
        }
        self.pixmap
    }

    /// Lays a picture of the same size over this one.
    pub fn cover(&mut self, other: &Pixmap) {
        let under = self.pixmap.data_mut().as_chunks_mut::<4>().0;
        for (pixel, over) in under.iter_mut().zip(other.data().as_chunks::<4>().0) {
            // Its colours are already multiplied by their opacity.
            let through = |n: usize| (u32::from(pixel[n]) * u32::from(255 - over[3]) / 255) as u8;
            match over[3] {
                0 => {}
                255 => *pixel = *over,
                _ => *pixel = std::array::from_fn(|n| over[n].saturating_add(through(n))),
            }
        }
    }

    pub fn stroke(&mut self, lines: &[Vec<Point>], colour: Rgb, opacity: f32, width: f32) {
        if let Some(path) = path(lines) {
            let stroke = Stroke {
                width,
                line_join: LineJoin::Round,
                line_cap: LineCap::Round,
                ..Stroke::default()
            };
            self.pixmap.stroke_path(
                &path,
                &paint(colour, opacity),
                &stroke,
                Transform::identity(),
                None,
            );
        }
    }

    /// Fills the picture's whole width, between two heights.
    pub fn band(&mut self, top: f32, bottom: f32, colour: Rgb) {
        self.rectangle([0.0, top.floor()], [self.size()[0], bottom.ceil()], colour, 1.0);
    }

    fn rectangle(&mut self, [left, top]: Point, [right, bottom]: Point, colour: Rgb, opacity: f32) {
        self.fill(
            &[vec![[left, top], [right, top], [right, bottom], [left, bottom]]],
            colour,
            opacity,
        );
    }

    /// A disc. It is drawn pixel by pixel, which for one so small is many times quicker than a path.
    pub fn dot(&mut self, centre: Point, radius: f32, colour: Rgb) {
        self.shade(centre, radius + 0.5, colour, |distance| radius + 0.5 - distance);
    }

    /// A disc that is even to half its radius and then fades, as an event does.
    pub fn glow(&mut self, centre: Point, radius: f32, colour: Rgb, opacity: f32) {
        self.shade(centre, radius, colour, |distance| {
            opacity * (2.0 - 2.0 * distance / radius).min(1.0)
        });
    }

    fn shade(&mut self, [x, y]: Point, reach: f32, colour: Rgb, opacity: impl Fn(f32) -> f32) {
        let [width, height] = self.size();
        for row in (y - reach).max(0.0) as i32..(y + reach + 1.0).min(height) as i32 {
            for column in (x - reach).max(0.0) as i32..(x + reach + 1.0).min(width) as i32 {
                let [dx, dy] = [column as f32 + 0.5 - x, row as f32 + 0.5 - y];
                self.blend(column, row, colour, opacity((dx * dx + dy * dy).sqrt()));
            }
        }
    }

    fn blend(&mut self, column: i32, row: i32, colour: Rgb, opacity: f32) {
        let (width, height) = (self.pixmap.width() as i32, self.pixmap.height() as i32);
        if opacity > 0.0 && (0..width).contains(&column) && (0..height).contains(&row) {
            let pixel = &mut self.pixmap.data_mut()[4 * (row * width + column) as usize..][..3];
            let mixed = palette::mix([pixel[0], pixel[1], pixel[2]], colour, opacity.min(1.0));
            pixel.copy_from_slice(&mixed);
        }
    }

    pub fn width_of(&self, text: &str, size: f32) -> f32 {
        let font = self.font.as_scaled(size);
        text.chars().map(|letter| font.h_advance(font.glyph_id(letter))).sum()
    }

    /// Writes on a baseline, and gives the text's width.
    pub fn text(&mut self, text: &str, [x, y]: Point, size: f32, colour: Rgb, align: Align) -> f32 {
        let (width, font) = (self.width_of(text, size), self.font.clone());
        let mut pen = if align == Align::Left { x } else { x - width };
        for letter in text.chars() {
            let glyph = font.glyph_id(letter);
            if let Some(outline) =
                font.outline_glyph(glyph.with_scale_and_position(size, (pen, y.round())))
            {
                let corner = outline.px_bounds().min;
                // The typeface is thin, and light on dark it would look thinner still.
                outline.draw(|dx, dy, cover| {
                    self.blend(
                        corner.x as i32 + dx as i32,
                        corner.y as i32 + dy as i32,
                        colour,
                        cover.powf(0.7),
                    )
                });
            }
            pen += font.as_scaled(size).h_advance(glyph);
        }
        width
    }

    /// Text on a dark plate, centred above a point and kept inside the picture.
    pub fn tag(&mut self, text: &str, [x, y]: Point, size: f32, colour: Rgb) {
        let (width, pad) = (self.width_of(text, size), 0.4 * size);
        let left = (x - width / 2.0).min(self.size()[0] - width - pad).max(pad);
        self.rectangle(
            [left - pad, y - size],
            [left + width + pad, y + pad],
            palette::BACKGROUND,
            0.85,
        );
        self.text(text, [left, y], size, colour, Align::Left);
    }
}
