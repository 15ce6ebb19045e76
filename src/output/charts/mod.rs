//! What reports are made of: a page that is one file and opens offline, tables, and charts that
//! are also SVG files fit for print. All text given to it stays text. It knows nothing of crowds.

mod axis;
mod bars;
mod canvas;
mod chart;
mod labels;
mod map;
mod page;
mod table;

pub(crate) use axis::Axis;
pub(crate) use bars::Bars;
pub(crate) use canvas::Svg;
pub(crate) use chart::{Chart, Dot, Line};
pub(crate) use map::{Map, Ring};
pub(crate) use page::Page;
pub(crate) use table::{Cell, Table};

/// A colour as CSS spells it.
pub(crate) type Colour = &'static str;

pub(crate) const INK: Colour = "#1f2328";
pub(crate) const GREY: Colour = "#6b7280";

/// The `n`th series' colour. The first six are from Okabe and Ito's "Color Universal Design", and
/// stay apart for colour-blind readers.
pub(crate) fn colour(n: usize) -> Colour {
    const PALETTE: [Colour; 10] = [
        "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#5e3c99", "#8c510a",
        "#7f9a00", "#b2182b",
    ];
    PALETTE[n % PALETTE.len()]
}

/// A value and the interval round it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Span {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl From<f64> for Span {
    fn from(value: f64) -> Self {
        Self { value, low: value, high: value }
    }
}

/// Text as it is written in HTML or SVG, between tags or in quotes.
pub(crate) fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\'' => escaped.push_str("&#39;"),
            '\t' | '\n' | '\r' => escaped.push(character),
            // XML has no way to write these.
            '\0'..='\u{1f}' | '\u{fffe}' | '\u{ffff}' => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(character),
        }
    }
    escaped
}

/// A number to so many decimals, with its thousands parted, a true minus sign and no "−0".
pub(crate) fn number(value: f64, decimals: usize) -> String {
    let digits = format!("{:.decimals$}", value.abs());
    let is_negative = value < 0.0 && digits.bytes().any(|digit| (b'1'..=b'9').contains(&digit));
    let whole = digits.find('.').unwrap_or(digits.len());
    let mut text = String::from(if is_negative { "−" } else { "" });
    for (n, digit) in digits.char_indices() {
        if n > 0 && n < whole && (whole - n).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// A time as a clock shows it: "1:05", or from an hour on "1:02:05".
pub(crate) fn clock(seconds: f64) -> String {
    let whole = seconds.abs().round() as u64;
    let sign = if seconds < 0.0 && whole > 0 { "−" } else { "" };
    match (whole / 3600, whole / 60 % 60, whole % 60) {
        (0, minutes, seconds) => format!("{sign}{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{sign}{hours}:{minutes:02}:{seconds:02}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOSTILE: &str = "</text><script>alert('&')</script>\u{1}";

    #[test]
    fn numbers_read_as_in_print() {
        let written = [(1234567.891, 1), (-0.004, 2), (-999.5, 1), (0.5, 2)];
        let written = written.map(|(value, decimals)| number(value, decimals));
        assert_eq!(written, ["1,234,567.9", "0.00", "−999.5", "0.50"]);
    }

    #[test]
    fn text_stays_text_wherever_it_is_put() {
        let mut chart = Chart::new(HOSTILE, Axis::new(HOSTILE), Axis::new(HOSTILE));
        chart.line(Line::new(HOSTILE, INK, vec![[0.0, 0.0], [1.0, 1.0]]));
        chart.dot(Dot::new(HOSTILE, INK, 0.5.into(), 0.5.into()));
        chart.moment(0.3, HOSTILE);
        let mut bars = Bars::new(HOSTILE, Axis::new(HOSTILE), &[(HOSTILE, INK)]);
        bars.stack(HOSTILE, &[1.0]).interval(HOSTILE, 0.5.into(), INK);
        let mut table = Table::new([HOSTILE]);
        table.row([Cell::from(HOSTILE).note(HOSTILE)]);
        let mut page = Page::new(HOSTILE, HOSTILE);
        page.heading(HOSTILE).paragraph(HOSTILE).note(HOSTILE).code(HOSTILE).table(&table);
        page.points([(HOSTILE, HOSTILE)]).facts([(HOSTILE, HOSTILE)]).tiles([(HOSTILE, HOSTILE)]);
        page.lead(HOSTILE).section(HOSTILE, HOSTILE);
        page.figures([(chart.svg(), HOSTILE), (bars.svg(), HOSTILE)]);
        assert!(!page.html().contains("<script"));
        for svg in [chart.svg(), bars.svg()] {
            roxmltree::Document::parse(svg.text()).unwrap();
        }
    }

    #[test]
    fn a_chart_of_nothing_or_of_one_value_is_still_drawn() {
        for points in [vec![], vec![[3.0, 0.0]], vec![[1.0, f64::NAN], [2.0, 5.0], [3.0, 5.0]]] {
            let mut chart = Chart::new("", Axis::new("x"), Axis::new("y"));
            let svg = chart.line(Line::new("a", INK, points)).svg();
            assert!(!svg.text().contains("NaN") && !svg.text().contains("inf"), "{}", svg.text());
        }
    }
}
