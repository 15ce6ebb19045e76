//! Bars that lie on their side, one to a row, each a stack of parts or a value with its interval.

use super::axis::Axis;
use super::canvas::{Anchor, Canvas, GRID, Pen, Svg, shorten, text_width};
use super::{Colour, INK, Span};

const WIDTH: f64 = 500.0;
const ROW: f64 = 24.0;
const THICKNESS: f64 = 16.0;

pub(crate) struct Bars {
    title: String,
    axis: Axis,
    parts: Vec<(String, Colour)>,
    rows: Vec<Bar>,
}

struct Bar {
    label: String,
    parts: Vec<(f64, Colour)>,
    interval: Option<[f64; 2]>,
}

impl Bars {
    /// `parts` names and colours what each bar is stacked of. Plain bars have one, with no name.
    pub fn new(title: &str, axis: Axis, parts: &[(&str, Colour)]) -> Self {
        let parts = parts.iter().map(|&(name, colour)| (name.to_owned(), colour)).collect();
        Self { title: title.to_owned(), axis: axis.including(&[0.0]), parts, rows: Vec::new() }
    }

    /// Adds a bar, with a length of 0 or more for each part.
    pub fn stack(&mut self, label: &str, lengths: &[f64]) -> &mut Self {
        let parts = lengths.iter().zip(&self.parts).map(|(length, part)| (length.max(0.0), part.1));
        self.rows.push(Bar { label: shorten(label), parts: parts.collect(), interval: None });
        self
    }

    /// Adds a plain bar in a colour of its own, with whiskers.
    pub fn interval(&mut self, label: &str, span: Span, colour: Colour) -> &mut Self {
        let interval = (span.low < span.high).then_some([span.low, span.high]);
        self.rows.push(Bar { label: shorten(label), parts: vec![(span.value, colour)], interval });
        self
    }

    pub fn svg(&self) -> Svg {
        let mut canvas = Canvas::default();
        let left = self.rows.iter().map(|row| text_width(&row.label)).fold(20.0, f64::max) + 14.0;
        let swatch = |colour| Pen { width: 10.0, ..Pen::thin(colour) };
        let entries: Vec<_> = self.parts.iter().map(|part| (&*part.0, swatch(part.1))).collect();
        let top = canvas.legend(&entries, [left, WIDTH - 8.0]) + 8.0;
        let (right, bottom) = (WIDTH - 24.0, top + ROW * self.rows.len() as f64);
        let mut totals: Vec<f64> =
            self.rows.iter().map(|row| row.parts.iter().map(|part| part.0).sum()).collect();
        totals.extend(self.rows.iter().filter_map(|row| row.interval).flatten());
        let scale = self.axis.scale(&totals, [left, right]);
        for (x, text) in scale.ticks() {
            canvas.line(&[[x, top], [x, bottom]], Pen::thin(GRID));
            canvas.text([x, bottom + 11.0], Anchor::Middle, INK, &text);
        }
        for (n, Bar { label, parts, interval }) in self.rows.iter().enumerate() {
            let (y, mut sum) = (top + ROW * (n as f64 + 0.5), 0.0);
            canvas.text([left - 7.0, y], Anchor::End, INK, label);
            for &(length, colour) in parts {
                let (from, to) = (scale.place(sum), scale.place(sum + length));
                canvas.rectangle([from, y - THICKNESS / 2.0], [to - from, THICKNESS], colour);
                sum += length;
            }
            if let Some(ends) = interval.map(|ends| ends.map(|end| scale.place(end))) {
                let pen = Pen { width: 1.4, ..Pen::thin(INK) };
                canvas.line(&ends.map(|x| [x, y]), pen);
                ends.iter().for_each(|&x| canvas.line(&[[x, y - 4.0], [x, y + 4.0]], pen));
            }
        }
        canvas.line(&[[left, top], [left, bottom], [right, bottom]], Pen::thin(INK));
        canvas.text([(left + right) / 2.0, bottom + 30.0], Anchor::Middle, INK, self.axis.label());
        canvas.finish(&self.title, [WIDTH, bottom + 42.0])
    }
}
