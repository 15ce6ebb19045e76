//! Writes SVG's shapes and text. Styles are attributes, so that any converter keeps them.

use super::{Colour, INK, escape};

pub(super) const FONT_SIZE: f64 = 12.0;
pub(super) const GRID: Colour = "#e5e7eb";
/// The height of one row of a legend.
const LEGEND_ROW: f64 = 18.0;

/// A finished drawing: a whole SVG file, which can also stand inside a page.
#[derive(Clone)]
pub(crate) struct Svg {
    text: String,
    /// Pixels.
    pub(super) width: f64,
}

impl Svg {
    pub fn text(&self) -> &str {
        &self.text
    }
}

#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

/// How a line is drawn.
#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub colour: Colour,
    pub width: f64,
    pub dashed: bool,
}

impl Pen {
    pub fn thin(colour: Colour) -> Self {
        Self { colour, width: 1.0, dashed: false }
    }
}

#[derive(Default)]
pub(super) struct Canvas {
    body: String,
}

/// About how wide a text is.
pub(super) fn text_width(text: &str) -> f64 {
    text.chars().map(|one| if one < '\u{2e80}' { 0.55 } else { 1.0 }).sum::<f64>() * FONT_SIZE
}

/// A label cut to a length that leaves room for the data.
pub(super) fn shorten(text: &str) -> String {
    const LONGEST: usize = 28;
    if text.chars().count() <= LONGEST {
        return text.to_owned();
    }
    text.chars().take(LONGEST - 1).chain(['…']).collect()
}

fn coordinates(points: &[[f64; 2]]) -> String {
    points.iter().map(|[x, y]| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ")
}

impl Canvas {
    pub fn line(&mut self, points: &[[f64; 2]], Pen { colour, width, dashed }: Pen) {
        let (points, dashes) =
            (coordinates(points), if dashed { r#" stroke-dasharray="5 3""# } else { "" });
        self.body += &format!(
            r#"<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="{width}"{dashes}/>"#
        );
    }

    /// A faint area.
    pub fn shade(&mut self, outline: &[[f64; 2]], colour: Colour) {
        let points = coordinates(outline);
        self.body +=
            &format!(r#"<polygon points="{points}" fill="{colour}" fill-opacity="0.14"/>"#);
    }

    pub fn rectangle(&mut self, [x, y]: [f64; 2], [width, height]: [f64; 2], colour: Colour) {
        self.body += &format!(
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" fill="{colour}"/>"#
        );
    }

    pub fn disc(&mut self, [x, y]: [f64; 2], radius: f64, fill: Colour, rim: Colour) {
        self.body += &format!(
            r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" fill="{fill}" stroke="{rim}" stroke-width="1.6"/>"#
        );
    }

    /// Text whose middle height is at `y`.
    pub fn text(&mut self, [x, y]: [f64; 2], anchor: Anchor, colour: Colour, text: &str) {
        let (anchor, y) = (["start", "middle", "end"][anchor as usize], y + 0.35 * FONT_SIZE);
        self.body += &format!(
            r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}" fill="{colour}">{}</text>"#,
            escape(text)
        );
    }

    /// Centred text with a white rim, which reads on any ground.
    pub fn haloed_text(&mut self, at: [f64; 2], colour: Colour, text: &str) {
        self.body += r#"<g stroke="white" stroke-width="3" paint-order="stroke">"#;
        self.text(at, Anchor::Middle, colour, text);
        self.body += "</g>";
    }

    /// SVG's path data, with its attributes. Neither may hold a user's text.
    pub fn path(&mut self, data: &str, style: &str) {
        if !data.is_empty() {
            self.body += &format!(r#"<path d="{data}" {style}/>"#);
        }
    }

    /// Draws all that is on another canvas, so many pixels lower.
    pub fn insert(&mut self, other: &Self, down: f64) {
        self.body += &format!(r#"<g transform="translate(0 {down})">{}</g>"#, other.body);
    }

    /// Text that reads upwards.
    pub fn upright_text(&mut self, [x, y]: [f64; 2], anchor: Anchor, colour: Colour, text: &str) {
        self.body += &format!(r#"<g transform="translate({x:.1} {y:.1}) rotate(-90)">"#);
        self.text([0.0, 0.0], anchor, colour, text);
        self.body += "</g>";
    }

    /// Lays out a legend along the top, in as many rows as it needs, and gives its height.
    pub fn legend(&mut self, entries: &[(&str, Pen)], [left, right]: [f64; 2]) -> f64 {
        let (mut x, mut rows) = (left, 0.0f64);
        for &(name, pen) in entries.iter().filter(|(name, _)| !name.is_empty()) {
            let name = shorten(name);
            let width = 23.0 + text_width(&name);
            if rows == 0.0 || x + width > right {
                (x, rows) = (left, rows + 1.0);
            }
            let y = (rows - 0.4) * LEGEND_ROW;
            self.line(&[[x, y], [x + 18.0, y]], pen);
            self.text([x + 23.0, y], Anchor::Start, INK, &name);
            x += width + 12.0;
        }
        rows * LEGEND_ROW
    }

    /// The title is for screen readers; a caption shows it to the eye.
    pub fn finish(self, title: &str, [width, height]: [f64; 2]) -> Svg {
        let text = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"{width}\" \
             height=\"{height}\" viewBox=\"0 0 {width} {height}\" font-size=\"{FONT_SIZE}\" \
             font-family=\"Helvetica, Arial, sans-serif\" stroke-linejoin=\"round\"><title>{}</title>\
             <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n{}\n</svg>\n",
            escape(title),
            self.body.replace("/><", "/>\n<")
        );
        Svg { text, width }
    }
}
