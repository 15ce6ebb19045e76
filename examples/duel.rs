//! The duel of Prada and others, "FantasyA: The Duel of Emotions", turn by turn, with the
//! `tendency` mind.
//!
//! As in the game, a player never picks an act: it only induces an emotion in its wizard before each
//! turn. `cargo run --release --example duel -- anger joy fear` plays red's emotions in rotation.

use std::error::Error;

use furor::{Command, Emotion, Emotions, Person, Scene, Simulation, Whom};

const ARENA: &str = r#"
mind = "tendency"
architecture = "none"
duration = 40
floor.walkable = { circle = [0, 0, 5] }

[[crowd]]
name = "red"
positions = [[-1, 0]]
side = "red"
opposes = ["blue"]
role = "trainee"
mind.tendency.temper = "aggressive"

[[crowd]]
name = "blue"
positions = [[1, 0]]
side = "blue"
opposes = ["red"]
role = "trainee"
emotion = { joy = 0.5 }
mind.tendency.temper = "cautious"
"#;

fn main() -> Result<(), Box<dyn Error>> {
    let named = |name: String| {
        let found = Emotion::ALL.into_iter().find(|emotion| emotion.name() == name);
        found.ok_or(format!("`{name}` is not one of fear, anger, joy and sadness"))
    };
    let mut plan = std::env::args().skip(1).map(named).collect::<Result<Vec<_>, _>>()?;
    if plan.is_empty() {
        plan = vec![Emotion::Anger, Emotion::Joy, Emotion::Fear];
    }
    let mut run = Simulation::new(&Scene::from_text(ARENA)?)?;
    println!("turn  who   tendency   act        answer  damage to red, blue");
    for turn in 0..40 {
        let (actor, name) = if turn % 2 == 0 { (0, "red") } else { (1, "blue") };
        if name == "red" {
            let induced = Emotions::only(plan[turn / 2 % plan.len()], 0.7);
            run.command(&Command::set_emotion(Whom::Crowd("red"), induced))?;
        }
        let tendency = inner(wizard(&run, actor)?, "tendency");
        run.advance(0.1)?;
        let act = wizard(&run, actor)?.act().unwrap_or("waits");
        run.advance(0.1)?;
        let answer = wizard(&run, 1 - actor)?.act().unwrap_or_default();
        run.advance(0.8)?;
        let (red, blue) = (inner(wizard(&run, 0)?, "damage"), inner(wizard(&run, 1)?, "damage"));
        println!("{:4}  {name:5} {tendency:10} {act:10} {answer:7} {red:>4} {blue:>4}", turn + 1);
        if answer == "yield" {
            println!("{name} wins.");
            return Ok(());
        }
    }
    println!("A draw.");
    Ok(())
}

fn wizard(run: &Simulation, id: u32) -> Result<Person<'_>, &'static str> {
    run.person(id).ok_or("a wizard has left")
}

fn inner(wizard: Person, what: &str) -> String {
    let found = wizard.inner_life().into_iter().find(|(label, _)| label == what);
    found.map(|(_, value)| value).unwrap_or_default()
}
