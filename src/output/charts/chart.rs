//! A chart on two axes: lines with bands, labelled dots with error bars, and marked moments.

use super::axis::{Axis, Scale};
use super::canvas::{Anchor, Canvas, FONT_SIZE, GRID, Pen, Svg, shorten};
use super::{Colour, GREY, INK, Span, labels};

/// Room for the axes' ticks and labels.
const LEFT: f64 = 68.0;
const RIGHT: f64 = 14.0;
const BOTTOM: f64 = 42.0;
/// Between the frame and the furthest data, so that a dot on a limit is whole.
const INSET: f64 = 10.0;

/// A series. A point that is not a number leaves a gap.
pub(crate) struct Line {
    name: String,
    pen: Pen,
    points: Vec<[f64; 2]>,
    band: Vec<[f64; 3]>,
    marked: bool,
}

impl Line {
    /// A line with no name is left out of the legend.
    pub fn new(name: &str, colour: Colour, points: Vec<[f64; 2]>) -> Self {
        let pen = Pen { colour, width: 1.8, dashed: false };
        Self { name: name.to_owned(), pen, points, band: Vec::new(), marked: false }
    }

    pub fn dashed(self, dashed: bool) -> Self {
        Self { pen: Pen { dashed, ..self.pen }, ..self }
    }

    /// Puts in place of each point the median of those within `reach` of its x, which takes out
    /// flickers and keeps steps.
    pub fn steadied(self, reach: f64) -> Self {
        let median = |&[x, _]: &[f64; 2]| {
            let near = self.points.iter().filter(|other| (other[0] - x).abs() <= reach);
            let mut values = Vec::from_iter(near.map(|point| point[1]));
            let middle = values.len() / 2;
            [x, *values.select_nth_unstable_by(middle, f64::total_cmp).1]
        };
        Self { points: self.points.iter().map(median).collect(), ..self }
    }

    /// Shows each of its points.
    pub fn marked(self) -> Self {
        Self { marked: true, ..self }
    }

    /// Shades an interval, given as x, low and high.
    pub fn band(self, band: Vec<[f64; 3]>) -> Self {
        Self { band, ..self }
    }
}

/// A point with its intervals, and a label beside it.
pub(crate) struct Dot {
    label: String,
    colour: Colour,
    x: Span,
    y: Span,
    hollow: bool,
}

impl Dot {
    pub fn new(label: &str, colour: Colour, x: Span, y: Span) -> Self {
        Self { label: shorten(label), colour, x, y, hollow: false }
    }

    pub fn hollow(self, hollow: bool) -> Self {
        Self { hollow, ..self }
    }
}

pub(crate) struct Chart {
    title: String,
    axes: [Axis; 2],
    size: [f64; 2],
    lines: Vec<Line>,
    dots: Vec<Dot>,
    moments: Vec<(f64, String)>,
}

/// Where the data is drawn.
struct Frame {
    x: Scale,
    y: Scale,
    /// Left, top, right and bottom.
    edges: [f64; 4],
}

impl Frame {
    fn place(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        [self.x.place(x), self.y.place(y)]
    }
}

impl Chart {
    /// Two of these fit side by side on a page.
    pub fn new(title: &str, x: Axis, y: Axis) -> Self {
        let (lines, dots, moments) = Default::default();
        Self { title: title.to_owned(), axes: [x, y], size: [500.0, 350.0], lines, dots, moments }
    }

    /// In pixels. A page is 1,020 wide.
    pub fn size(&mut self, width: f64, height: f64) -> &mut Self {
        self.size = [width, height];
        self
    }

    pub fn line(&mut self, line: Line) -> &mut Self {
        self.lines.push(line);
        self
    }

    pub fn dot(&mut self, dot: Dot) -> &mut Self {
        self.dots.push(dot);
        self
    }

    /// Marks one x, such as an event's time. Its label is left out if it would run into the last.
    pub fn moment(&mut self, x: f64, label: &str) -> &mut Self {
        self.moments.insert(self.moments.partition_point(|one| one.0 <= x), (x, shorten(label)));
        self
    }

    pub fn svg(&self) -> Svg {
        let (mut canvas, [width, height]) = (Canvas::default(), self.size);
        let entries: Vec<_> = self.lines.iter().map(|line| (&*line.name, line.pen)).collect();
        let top = canvas.legend(&entries, [LEFT, width - RIGHT]) + 8.0;
        let frame = self.frame([LEFT, top, width - RIGHT, height - BOTTOM]);
        self.draw_axes(&mut canvas, &frame);
        self.draw_moments(&mut canvas, &frame);
        self.draw_lines(&mut canvas, &frame);
        self.draw_dots(&mut canvas, &frame);
        canvas.finish(&self.title, self.size)
    }

    fn frame(&self, edges @ [left, top, right, bottom]: [f64; 4]) -> Frame {
        let (mut xs, mut ys): (Vec<f64>, Vec<f64>) = Default::default();
        for line in &self.lines {
            xs.extend(line.points.iter().map(|point| point[0]));
            ys.extend(line.points.iter().map(|point| point[1]));
            ys.extend(line.band.iter().flat_map(|&[_, low, high]| [low, high]));
        }
        for dot in &self.dots {
            xs.extend([dot.x.low, dot.x.high]);
            ys.extend([dot.y.low, dot.y.high]);
        }
        xs.extend(self.moments.iter().map(|moment| moment.0));
        let x = self.axes[0].scale(&xs, [left + INSET, right - INSET]);
        let room = if self.dots.is_empty() { INSET } else { 2.5 * INSET };
        Frame { x, y: self.axes[1].scale(&ys, [bottom - INSET, top + room]), edges }
    }

    fn draw_axes(&self, canvas: &mut Canvas, frame: &Frame) {
        let [left, top, right, bottom] = frame.edges;
        for (x, text) in frame.x.ticks() {
            canvas.line(&[[x, top], [x, bottom]], Pen::thin(GRID));
            canvas.text([x, bottom + 11.0], Anchor::Middle, INK, &text);
        }
        for (y, text) in frame.y.ticks() {
            canvas.line(&[[left, y], [right, y]], Pen::thin(GRID));
            canvas.text([left - 6.0, y], Anchor::End, INK, &text);
        }
        canvas.line(&[[left, top], [left, bottom], [right, bottom]], Pen::thin(INK));
        let [x, y] = self.axes.each_ref().map(Axis::label);
        canvas.text([(left + right) / 2.0, bottom + 30.0], Anchor::Middle, INK, x);
        canvas.upright_text([10.0, (top + bottom) / 2.0], Anchor::Middle, INK, y);
    }

    fn draw_moments(&self, canvas: &mut Canvas, frame: &Frame) {
        let ([_, top, _, bottom], mut free_from) = (frame.edges, f64::MIN);
        for (x, label) in &self.moments {
            let x = frame.x.place(*x);
            canvas.line(&[[x, top], [x, bottom]], Pen { dashed: true, ..Pen::thin("#b6bcc6") });
            if x >= free_from {
                canvas.upright_text([x + 0.7 * FONT_SIZE, top], Anchor::End, GREY, label);
                free_from = x + FONT_SIZE + 2.0;
            }
        }
    }

    fn draw_lines(&self, canvas: &mut Canvas, frame: &Frame) {
        let is_gap = |values: &[f64]| values.iter().any(|value| !value.is_finite());
        for line in &self.lines {
            for band in line.band.split(|point| is_gap(point)).filter(|band| band.len() > 1) {
                let lower = band.iter().map(|&[x, low, _]| frame.place([x, low]));
                let upper = band.iter().rev().map(|&[x, _, high]| frame.place([x, high]));
                canvas.shade(&lower.chain(upper).collect::<Vec<_>>(), line.pen.colour);
            }
        }
        for line in &self.lines {
            for stretch in line.points.split(|point| is_gap(point)) {
                let points: Vec<_> = stretch.iter().map(|&point| frame.place(point)).collect();
                if points.len() > 1 {
                    canvas.line(&points, line.pen);
                }
                let radius = if line.marked { 2.0 } else { 0.5 };
                for &point in points.iter().filter(|_| line.marked || points.len() == 1) {
                    canvas.disc(point, radius, line.pen.colour, line.pen.colour);
                }
            }
        }
    }

    fn draw_dots(&self, canvas: &mut Canvas, frame: &Frame) {
        let mut marks = Vec::new();
        for Dot { label, colour, x, y, .. } in &self.dots {
            let across = [x.low, x.high].map(|x| frame.place([x, y.value]));
            let upright = [y.high, y.low].map(|y| frame.place([x.value, y]));
            canvas.line(&across, Pen::thin(colour));
            canvas.line(&upright, Pen::thin(colour));
            let at = frame.place([x.value, y.value]);
            marks.push(labels::Mark { label, at, bars: [across, upright] });
        }
        let pieces = self.lines.iter().flat_map(|line| line.points.windows(2));
        let pieces: Vec<_> = pieces.map(|ends| [0, 1].map(|n| frame.place(ends[n]))).collect();
        let places = labels::place(&marks, &pieces, frame.edges);
        for ((dot, mark), place) in self.dots.iter().zip(&marks).zip(&places) {
            if let Some(end) = place.leader {
                canvas.line(&[mark.at, end], Pen { width: 0.5, ..Pen::thin(dot.colour) });
            }
        }
        for ((dot, mark), place) in self.dots.iter().zip(&marks).zip(&places) {
            canvas.disc(mark.at, 4.0, if dot.hollow { "#fff" } else { dot.colour }, dot.colour);
            canvas.text(place.centre, Anchor::Middle, dot.colour, &dot.label);
        }
    }
}
