//! A plan seen from above, with a scale bar: shaded squares under the walls, and places, dots and
//! labels over them. Detail finer than a pixel is dropped, so its size does not grow with the plan's.

use super::canvas::{Anchor, Canvas, FONT_SIZE, Pen, Svg, shorten, text_width};
use super::{Colour, GREY, INK, number};

/// Pixels round the plan, which leave room for labels; and below it, for the scale bar.
const MARGIN: f64 = 18.0;
const FOOT: f64 = 22.0;
const TALLEST: f64 = 560.0;
/// Pixels within which two corners are one.
const GRAIN: f64 = 0.5;
/// The radius of a pin, in pixels.
const PIN: f64 = 8.0;
const SOLID: Colour = "#d3d7de";

/// A closed line, in metres.
pub(crate) type Ring = Vec<[f64; 2]>;

pub(crate) struct Map {
    title: String,
    size: [f64; 2],
    /// Pixels a metre, and the place in metres of the picture's top left corner.
    scale: f64,
    corner: [f64; 2],
    floor: String,
    under: Canvas,
    over: Canvas,
    /// Each text, with the pixels that it names: left, top, right and bottom.
    labels: Vec<(String, Colour, [f64; 4])>,
    /// The pixels that captions take.
    captions: Vec<[f64; 4]>,
    key: Vec<(String, Colour)>,
}

impl Map {
    /// `floor` is the outlines and holes of all that is not solid, and `width` is in pixels.
    pub fn new<'a>(
        title: &str,
        floor: impl IntoIterator<Item = &'a Ring>,
        [min, max]: [[f64; 2]; 2],
        width: f64,
    ) -> Self {
        let extent = [0, 1].map(|n| (max[n] - min[n]).max(0.01));
        let scale = ((width - 2.0 * MARGIN) / extent[0]).min(TALLEST.min(0.8 * width) / extent[1]);
        let mut map = Self {
            title: title.to_owned(),
            size: [width, (extent[1] * scale + 2.0 * MARGIN).ceil()],
            scale,
            corner: [min[0].midpoint(max[0]) - width / 2.0 / scale, max[1] + MARGIN / scale],
            floor: String::new(),
            under: Canvas::default(),
            over: Canvas::default(),
            labels: Vec::new(),
            captions: Vec::new(),
            key: Vec::new(),
        };
        map.floor = map.outline(floor, GRAIN);
        map
    }

    /// Shades rectangles, each given by its lowest and highest corner, under the walls.
    pub fn shade(&mut self, rectangles: &[[[f64; 2]; 2]], colour: Colour) {
        let data = rectangles.iter().map(|corners| {
            let [[x0, y0], [x1, y1]] = corners.map(|corner| self.pixel(corner));
            format!("M{x0:.1} {y0:.1}H{x1:.1}V{y1:.1}H{x0:.1}z")
        });
        let data: String = data.collect();
        self.under.path(&data, &format!(r#"fill="{colour}" shape-rendering="crispEdges""#));
    }

    /// Tints an area, and `margin` metres round it, under the walls.
    pub fn stain<'a>(
        &mut self,
        rings: impl IntoIterator<Item = &'a Ring>,
        margin: f64,
        colour: Colour,
    ) {
        let (data, width) = (self.outline(rings, GRAIN), (2.0 * margin * self.scale).max(0.6));
        self.under.path(
            &data,
            &format!(r#"fill="{colour}" stroke="{colour}" stroke-width="{width:.1}""#),
        );
    }

    /// Draws a place in full colour, thick enough to be seen at any scale.
    pub fn place<'a>(&mut self, rings: impl IntoIterator<Item = &'a Ring>, colour: Colour) {
        let data = self.outline(rings, 0.0);
        self.over.path(&data, &format!(r#"fill="{colour}" stroke="{colour}" stroke-width="2""#));
    }

    /// Draws a place's edge alone.
    pub fn border<'a>(&mut self, rings: impl IntoIterator<Item = &'a Ring>, colour: Colour) {
        let data = self.outline(rings, 0.0);
        self.over.path(&data, &format!(r#"fill="none" stroke="{colour}" stroke-dasharray="4 3""#));
    }

    /// Draws thin lines.
    pub fn lines<'a>(&mut self, lines: impl IntoIterator<Item = &'a Ring>, colour: Colour) {
        let data = self.outline(lines, GRAIN).replace('z', "");
        self.over.path(&data, &format!(r#"fill="none" stroke="{colour}""#));
    }

    /// Draws the way that someone went.
    pub fn trail<'a>(&mut self, lines: impl IntoIterator<Item = &'a Ring>, colour: Colour) {
        let data = self.outline(lines, GRAIN).replace('z', "");
        let style =
            r#"fill="none" stroke-width="2.5" stroke-linecap="round" stroke-opacity="0.85""#;
        self.over.path(&data, &format!(r#"stroke="{colour}" {style}"#));
    }

    /// Dots with a rim, which stand out among the others.
    pub fn marks(&mut self, points: impl IntoIterator<Item = [f64; 2]>, colour: Colour) {
        let radius = (0.3 * self.scale).clamp(3.5, 6.5).round();
        for point in points {
            self.over.disc(self.pixel(point), radius, colour, "#fff");
        }
    }

    /// Writes a heading just above a point.
    pub fn caption(&mut self, text: &str, point: [f64; 2]) {
        let [x, y] = self.pixel(point);
        let text = shorten(text);
        self.over.text([x, y - FONT_SIZE / 2.0 - 1.0], Anchor::Start, INK, &text);
        self.captions.push([x, y - FONT_SIZE, x + text_width(&text), y]);
    }

    /// Dots that are so many metres across, or as near to that as can be seen.
    pub fn dots(
        &mut self,
        points: impl IntoIterator<Item = [f64; 2]>,
        metres: f64,
        colour: Colour,
    ) {
        let dot = |[x, y]: [f64; 2]| format!("M{x:.1} {y:.1}h0");
        let data: String = points.into_iter().map(|point| dot(self.pixel(point))).collect();
        let width = (metres * self.scale).clamp(2.4, 11.0);
        let style =
            format!(r#"stroke="{colour}" stroke-width="{width:.1}" stroke-linecap="round""#);
        self.over.path(&data, &style);
    }

    /// A ring with a short text in it, such as a row's number.
    pub fn pin(&mut self, point: [f64; 2], text: &str) {
        let centre = self.pixel(point);
        self.over.disc(centre, PIN, "#fff", INK);
        self.over.text(centre, Anchor::Middle, INK, text);
    }

    /// Names a point, clear of any mark on it.
    pub fn label_point(&mut self, text: &str, [x, y]: [f64; 2], colour: Colour) {
        let clear = PIN / self.scale;
        self.label(text, [[x - clear, y - clear], [x + clear, y + clear]], colour);
    }

    /// Names whatever has these corners. A label that finds no room is left out.
    pub fn label(
        &mut self,
        text: &str,
        corners: impl IntoIterator<Item = [f64; 2]>,
        colour: Colour,
    ) {
        let grow = |[left, top, right, bottom]: [f64; 4], [x, y]: [f64; 2]| {
            [left.min(x), top.min(y), right.max(x), bottom.max(y)]
        };
        let pixels = corners.into_iter().map(|corner| self.pixel(corner));
        let area = pixels.fold([f64::MAX, f64::MAX, f64::MIN, f64::MIN], grow);
        self.labels.push((shorten(text), colour, area));
    }

    /// Whether pins at two points would overlap.
    pub fn is_close(&self, a: [f64; 2], b: [f64; 2]) -> bool {
        libm::hypot(a[0] - b[0], a[1] - b[1]) * self.scale < 2.0 * PIN
    }

    /// Says what a colour means.
    pub fn key(&mut self, meaning: &str, colour: Colour) {
        self.key.push((meaning.to_owned(), colour));
    }

    pub fn svg(self) -> Svg {
        let (mut canvas, [width, height]) = (Canvas::default(), self.size);
        let swatch = |colour| Pen { width: 10.0, ..Pen::thin(colour) };
        let key: Vec<_> =
            self.key.iter().map(|(text, colour)| (&**text, swatch(*colour))).collect();
        let top = canvas.legend(&key, [2.0, width]) + 6.0;

        let (mut plan, floor) = (Canvas::default(), &self.floor);
        plan.insert(&self.under, 0.0);
        plan.path(
            &format!("M0 0H{width}V{height}H0z{floor}"),
            &format!(r#"fill="{SOLID}" fill-rule="evenodd""#),
        );
        plan.path(floor, &format!(r#"fill="none" stroke="{GREY}""#));
        plan.insert(&self.over, 0.0);
        self.draw_labels(&mut plan);
        self.draw_scale_bar(&mut plan);
        canvas.insert(&plan, top);
        canvas.finish(&self.title, [width, top + height + FOOT])
    }

    fn pixel(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let pixel = [(x - self.corner[0]) * self.scale, (self.corner[1] - y) * self.scale];
        // A place may reach far beyond the plan.
        [0, 1].map(|n| pixel[n].clamp(0.0, self.size[n]))
    }

    /// Path data, without the corners that lie within `grain` pixels of the one before.
    fn outline<'a>(&self, rings: impl IntoIterator<Item = &'a Ring>, grain: f64) -> String {
        let ring = |ring: &Ring| {
            let mut pixels: Vec<[f64; 2]> = ring.iter().map(|&point| self.pixel(point)).collect();
            pixels.dedup_by(|a, b| (a[0] - b[0]).abs().max((a[1] - b[1]).abs()) < grain);
            let corners: Vec<String> =
                pixels.iter().map(|[x, y]| format!("{x:.1} {y:.1}")).collect();
            (corners.len() > 1).then(|| format!("M{}z", corners.join(" ")))
        };
        rings.into_iter().filter_map(ring).collect()
    }

    /// Each label goes inside what it names if it fits, or else on the first side that is free.
    fn draw_labels(&self, canvas: &mut Canvas) {
        let mut taken = self.captions.clone();
        for (text, colour, [left, top, right, bottom]) in &self.labels {
            let (across, up) = (text_width(text) / 2.0 + 4.0, FONT_SIZE / 2.0 + 3.0);
            let (x, y) = (left.midpoint(*right), top.midpoint(*bottom));
            let fits = right - left > 2.0 * across && bottom - top > 4.0 * up;
            let sides = [[x, top - up], [x, bottom + up], [right + across, y], [left - across, y]];
            let spots = fits.then_some([x, top + up + 2.0]).into_iter().chain(sides);
            let mut areas = spots.map(|[x, y]| {
                let x = x.max(across).min(self.size[0] - across);
                [x - across, y - up, x + across, y + up]
            });
            let is_free = |area: &[f64; 4]| {
                let meets = |other: &[f64; 4]| {
                    (0..2).all(|n| area[n] < other[n + 2] && other[n] < area[n + 2])
                };
                area[1] >= -1.0 && area[3] <= self.size[1] + 1.0 && !taken.iter().any(meets)
            };
            if let Some(area) = areas.find(is_free) {
                canvas.haloed_text([area[0] + across, area[1] + up], colour, text);
                taken.push(area);
            }
        }
    }

    fn draw_scale_bar(&self, canvas: &mut Canvas) {
        let rough = 120.0 / self.scale;
        let power = libm::pow(10.0, libm::log10(rough).floor());
        let metres =
            [5.0, 2.0].map(|n| n * power).into_iter().find(|&m| m <= rough).unwrap_or(power);
        let (end, y) = (2.0 + metres * self.scale, self.size[1] + 13.0);
        canvas.line(&[[2.0, y - 4.0], [2.0, y], [end, y], [end, y - 4.0]], Pen::thin(INK));
        let text = format!("{} m", number(metres, if metres < 1.0 { 2 } else { 0 }));
        canvas.text([end + 6.0, y - 2.0], Anchor::Start, INK, &text);
    }
}
