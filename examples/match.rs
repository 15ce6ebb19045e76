//! The five-event match in Figure 6 of Sales and others, "Experiencing Affective Agents in
//! Simulation Games": one defender's performance through the 2013 final, with the `occ` mind.
//!
//! `cargo run --release --example match -- match.svg` prints it and plots it. The emotions are the
//! paper's, the minutes roughly the match's, and the intensities and the half-life our choice.

use std::error::Error;

use furor::{Options, Scene, Simulation};
use plotters::prelude::*;

/// Minute, what happened, the emotion and its intensity.
const EVENTS: [(u32, &str, &str, f64); 5] = [
    (2, "first goal against", "distress", 0.8),
    (41, "shot cleared", "disappointment", 0.5),
    (47, "second goal against", "fears-confirmed", 0.9),
    (55, "penalty missed", "shame", 0.9),
    (68, "team-mate sent off", "pity", 0.6),
];

const DEFENDER: &str = r#"
mind = "occ"
duration = 5400
step = 0.1
emotion.half_life = 120
floor.walkable = { rect = [0, 0, 105, 68] }

[[crowd]]
positions = [[30, 34]]
reacts = false
personality = { openness = 0, conscientiousness = 0, extraversion = 0, agreeableness = 0, neuroticism = 0 }
"#;

fn main() -> Result<(), Box<dyn Error>> {
    let events = EVENTS.map(|(minute, _, emotion, intensity)| {
        format!(
            "[[event]]\nkind = 'loss'\nat = {}\nposition = [30, 34]\nintensity = {intensity}\n\
             mind.occ.emotion = '{emotion}'\n",
            60 * minute
        )
    });
    let scene = Scene::from_text(&(DEFENDER.to_owned() + &events.concat()))?;
    let mut run = Simulation::with_options(&scene, Options::default().observe(false))?;
    let mut curve = vec![(0.0, performance(&run)?)];
    while !run.is_finished() {
        run.advance(10.0)?;
        curve.push((run.time() / 60.0, performance(&run)?));
    }
    println!("minute  performance");
    curve.iter().step_by(30).for_each(|(minute, level)| println!("{minute:6.0} {level:+12.2}"));
    std::env::args().nth(1).map_or(Ok(()), |path| plot(&path, &curve))
}

fn performance(run: &Simulation) -> Result<f64, Box<dyn Error>> {
    let lines = run.person(0).ok_or("the defender has left")?.inner_life();
    let (_, value) = lines.iter().find(|(label, _)| label == "performance").ok_or("not `occ`")?;
    Ok(value.parse()?)
}

fn plot(path: &str, curve: &[(f64, f64)]) -> Result<(), Box<dyn Error>> {
    let root = SVGBackend::new(path, (820, 400)).into_drawing_area();
    root.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&root)
        .margin(16)
        .x_label_area_size(44)
        .y_label_area_size(60)
        .build_cartesian_2d(0.0..90.0, -0.5..0.3)?;
    let (font, grey) = (("sans-serif", 16), RGBColor(110, 110, 110));
    chart
        .configure_mesh()
        .disable_mesh()
        .label_style(font)
        .x_label_formatter(&|minute| format!("{minute:.0}"))
        .x_desc("minute")
        .y_desc("performance intensity")
        .draw()?;
    chart.draw_series(LineSeries::new([(0.0, 0.0), (90.0, 0.0)], grey))?;
    for (row, (minute, what, emotion, _)) in EVENTS.into_iter().enumerate() {
        let (x, y) = (f64::from(minute), 0.29 - 0.055 * row as f64);
        chart.draw_series(LineSeries::new([(x, -0.5), (x, y)], grey.mix(0.4)))?;
        chart.draw_series([Text::new(format!("{what}: {emotion}"), (x + 0.5, y), font)])?;
    }
    chart.draw_series(LineSeries::new(curve.to_vec(), RGBColor(0, 114, 178).stroke_width(2)))?;
    Ok(root.present()?)
}
