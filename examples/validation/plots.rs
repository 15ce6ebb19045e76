//! Draws the pictures of `docs/validation.md`, as SVG.

use furor::Simulation;

/// From Okabe and Ito's palette, which the colour-blind can tell apart.
pub const BLUE: &str = "#0072b2";
pub const ORANGE: &str = "#e69f00";
pub const DARK: &str = "#282828";
const FAINT: &str = "#e8e8e8";
/// In pixels, as are all the bare numbers below.
const WIDTH: f64 = 720.0;

type Point = (f64, f64);

pub struct Series {
    pub name: &'static str,
    pub colour: &'static str,
    /// Drawn as a line, or else as dots.
    pub joined: bool,
    pub points: Vec<Point>,
}

/// An axis from 0.
pub struct Axis {
    pub label: &'static str,
    pub end: f64,
    pub tick: f64,
}

impl Axis {
    fn ticks(&self) -> impl Iterator<Item = f64> {
        (0..).map(|n| f64::from(n) * self.tick).take_while(|&tick| tick <= self.end)
    }
}

/// A chart whose legend starts at the point `legend` of its axes.
pub fn chart(x: &Axis, y: &Axis, legend: Point, series: &[Series]) -> String {
    let pixel = |(a, b): Point| (64.0 + 636.0 * a / x.end, 344.0 - 328.0 * b / y.end);
    let mut shapes = Vec::new();
    for tick in x.ticks() {
        shapes.push(line(&[(tick, 0.0), (tick, y.end)].map(pixel), FAINT, 1));
        shapes.push(text((pixel((tick, 0.0)).0, 364.0), "middle", &tick.to_string()));
    }
    for tick in y.ticks() {
        shapes.push(line(&[(0.0, tick), (x.end, tick)].map(pixel), FAINT, 1));
        shapes.push(text((56.0, pixel((0.0, tick)).1 + 5.0), "end", &tick.to_string()));
    }
    shapes.push(line(&[(0.0, y.end), (0.0, 0.0), (x.end, 0.0)].map(pixel), DARK, 1));
    shapes.push(text((382.0, 390.0), "middle", x.label));
    shapes.push(format!(
        "<g transform='rotate(-90)'>{}</g>",
        text((-180.0, 18.0), "middle", y.label)
    ));

    let (left, mut top) = pixel(legend);
    for &Series { name, colour, joined, ref points } in series {
        let points: Vec<_> = points.iter().copied().map(pixel).collect();
        if joined {
            shapes.extend([
                line(&points, colour, 2),
                line(&[(left, top), (left + 20.0, top)], colour, 2),
            ]);
        } else {
            shapes
                .extend(points.into_iter().chain([(left + 10.0, top)]).map(|p| dot(p, 5, colour)));
        }
        shapes.push(text((left + 28.0, top + 5.0), "start", name));
        top += 22.0;
    }
    page(400.0, &shapes)
}

/// The middle 30 m of the corridor of the scene `lanes`, one moment above the other.
pub fn lanes(moments: &[Simulation]) -> String {
    let (mut shapes, mut top) = (Vec::new(), 0.0);
    for moment in moments {
        let pixel = |[x, y]: [f64; 2]| ((x - 25.0) * WIDTH / 30.0, top + (4.7 - y) * WIDTH / 30.0);
        shapes.push(text((4.0, top + 19.0), "start", &format!("After {} s", moment.time())));
        shapes.extend([0.0, 3.6].map(|y| line(&[[25.0, y], [55.0, y]].map(pixel), DARK, 2)));
        let shown = moment.people().filter(|person| (25.2..54.8).contains(&person.position()[0]));
        shapes.extend(
            shown.map(|person| dot(pixel(person.position()), 4, [BLUE, ORANGE][person.crowd()])),
        );
        top += 120.0;
    }
    page(top, &shapes)
}

fn page(height: f64, shapes: &[String]) -> String {
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{WIDTH}' height='{height}' \
         viewBox='0 0 {WIDTH} {height}' font-family='sans-serif' font-size='14' fill='{DARK}'>\n\
         <rect width='100%' height='100%' fill='white'/>\n{}\n</svg>\n",
        shapes.join("\n")
    )
}

fn line(points: &[Point], colour: &str, width: u8) -> String {
    let points = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ");
    format!("<polyline points='{points}' fill='none' stroke='{colour}' stroke-width='{width}'/>")
}

fn dot((x, y): Point, radius: u8, colour: &str) -> String {
    format!("<circle cx='{x:.1}' cy='{y:.1}' r='{radius}' fill='{colour}'/>")
}

fn text((x, y): Point, anchor: &str, words: &str) -> String {
    format!("<text x='{x:.1}' y='{y:.1}' text-anchor='{anchor}'>{words}</text>")
}
