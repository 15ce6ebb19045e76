//! Finds each dot's label a place where it covers no other label, dot or line.

use super::canvas::{FONT_SIZE, text_width};

/// Left, top, right and bottom.
type Area = [f64; 4];

/// The gaps between a dot and its label that are tried, nearest first.
const GAPS: [f64; 5] = [7.0, 13.0, 22.0, 33.0, 46.0];
/// The ways in which a label may lie from its dot, best first.
const WAYS: [[f64; 2]; 8] = [
    [0.0, -1.0],
    [1.0, -1.0],
    [-1.0, -1.0],
    [0.0, 1.0],
    [1.0, 1.0],
    [-1.0, 1.0],
    [1.0, 0.0],
    [-1.0, 0.0],
];

pub(super) struct Mark<'a> {
    pub label: &'a str,
    pub at: [f64; 2],
    /// The ends of its error bars.
    pub bars: [[[f64; 2]; 2]; 2],
}

pub(super) struct Place {
    pub centre: [f64; 2],
    /// Where a line from the dot should end, if the label is not right beside it.
    pub leader: Option<[f64; 2]>,
}

fn around([x, y]: [f64; 2], [half_width, half_height]: [f64; 2]) -> Area {
    [x - half_width, y - half_height, x + half_width, y + half_height]
}

fn overlap(a: Area, b: Area) -> f64 {
    (a[2].min(b[2]) - a[0].max(b[0])).max(0.0) * (a[3].min(b[3]) - a[1].max(b[1])).max(0.0)
}

/// Each label in turn takes the cheapest place that the earlier ones have left.
pub(super) fn place(marks: &[Mark], lines: &[[[f64; 2]; 2]], frame: Area) -> Vec<Place> {
    let mut taken: Vec<Area> = marks.iter().map(|mark| around(mark.at, [6.0, 6.0])).collect();
    let bars = marks.iter().flat_map(|mark| mark.bars).chain(lines.iter().copied());
    taken.extend(bars.map(|[[x0, y0], [x1, y1]]| {
        [x0.min(x1) - 0.3, y0.min(y1) - 0.3, x0.max(x1) + 0.3, y0.max(y1) + 0.3]
    }));
    let mut places = Vec::new();
    for mark in marks {
        let half = [text_width(mark.label) / 2.0 + 1.5, FONT_SIZE / 2.0 + 0.5];
        let mut best = (f64::INFINITY, Place { centre: mark.at, leader: None });
        for (gap, way) in GAPS.into_iter().flat_map(|gap| WAYS.map(|way| (gap, way))) {
            let reach = gap / libm::hypot(way[0], way[1]);
            let edge = [0, 1].map(|n| mark.at[n] + way[n] * reach);
            let centre = [0, 1].map(|n| edge[n] + way[n] * half[n]);
            let area = around(centre, half);
            let outside = overlap(area, area) - overlap(area, frame);
            let covered: f64 = taken.iter().map(|&other| overlap(area, other)).sum();
            // A label without a line must be nearer to its own dot than to any other.
            let near = around(centre, half.map(|half| half + GAPS[0]));
            let rivals =
                marks.iter().filter(|other| overlap(near, around(other.at, [1.0; 2])) > 0.0);
            let ambiguity = if gap == GAPS[0] && rivals.count() > 1 { 10.0 } else { 0.0 };
            let cost = 2.0 * (covered + outside) + gap + ambiguity;
            if cost < best.0 - 1e-6 {
                best = (cost, Place { centre, leader: (gap > GAPS[0]).then_some(edge) });
            }
        }
        taken.push(around(best.1.centre, half));
        places.push(best.1);
    }
    places
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_of_dots_in_one_spot_stay_apart_and_inside() {
        let (at, frame) = ([390.0, 20.0], [0.0, 0.0, 400.0, 300.0]);
        let marks = ["2", "3a", "3b", "hybrid"].map(|label| Mark { label, at, bars: [[at; 2]; 2] });
        let places = place(&marks, &[], frame);
        let area = |n: usize| around(places[n].centre, [text_width(marks[n].label) / 2.0, 6.0]);
        for n in 0..marks.len() {
            assert!((0..n).all(|other| overlap(area(n), area(other)) == 0.0), "{n}");
            assert!((overlap(area(n), frame) - overlap(area(n), area(n))).abs() < 1e-6, "{n}");
        }
    }
}
