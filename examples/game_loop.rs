//! furor inside a game. The game moves its characters, and furor tells it what they feel and want.
//!
//! Villagers stand round their elder in a square. A monster frightens them, and takes the elder.
//! Run it with `cargo run --release --example game_loop`.

use std::error::Error;
use std::time::{Duration, Instant};

use furor::{Action, Command, Emotion, Options, PersonId, Scene, Shape, Simulation, Whom};

const FRAME_RATE: u32 = 60;
const FRAME: f64 = 1.0 / FRAME_RATE as f64;
/// The wall time that furor may take of a frame. After a stall, it drops the rest.
const BUDGET: Duration = Duration::from_millis(8);
const SQUARE: f64 = 40.0;
const MONSTER: [f64; 2] = [15.0, 20.0];

/// The game's own record of a character.
struct Character {
    id: PersonId,
    position: [f64; 2],
}

struct Game {
    characters: Vec<Character>,
    crowd: Simulation,
}

impl Game {
    fn new() -> Result<Self, furor::Error> {
        let scene = Scene::on_floor(Shape::Rect([0.0, 0.0, SQUARE, SQUARE]))
            .exit("gate", Shape::Rect([SQUARE - 1.0, 18.0, SQUARE, 22.0]))
            .crowd_at("villagers", &[])
            .crowd_at("elders", &[])
            .set("crowd.*.goal", "stay")
            .set("crowd.elders.leader", true)
            // Only a group's leader appraises, and all its members feel the result.
            .set("architecture", "4a")
            .build()?;
        let options = Options::default().walks(false).endless(true).observe(false);
        Ok(Self { characters: Vec::new(), crowd: Simulation::with_options(&scene, options)? })
    }

    fn spawn(&mut self, kind: &str, position: [f64; 2]) -> Result<PersonId, furor::Error> {
        let id = self.crowd.add(kind, position)?;
        self.characters.push(Character { id, position });
        Ok(id)
    }

    fn frame(&mut self, seconds: f64) -> Result<(), furor::Error> {
        // Whoever was removed, or has reached the exit that it ran for, is gone.
        self.characters.retain_mut(|character| {
            let Some(person) = self.crowd.person(character.id) else { return false };
            // A real game would hand this wish to its own physics and animation.
            for (axis, speed) in character.position.iter_mut().zip(person.wished_velocity()) {
                *axis = (*axis + f64::from(speed) * seconds).clamp(0.0, SQUARE);
            }
            true
        });
        let positions: Vec<_> = self.characters.iter().map(|one| (one.id, one.position)).collect();
        self.crowd.place(&positions)?;
        let start = Instant::now();
        self.crowd.advance_while(seconds, |_| start.elapsed() < BUDGET)
    }

    fn report(&self) {
        let people = || self.crowd.people();
        let fear = people().map(|person| person.emotions().fear).fold(0.0, f32::max);
        let fleeing = people().filter(|person| person.action() == Action::Flee).count();
        let largest = self.crowd.groups().max_by_key(|group| group.members().len());
        let group = largest.map_or("no group".into(), |group| {
            format!("person {} leads {}", group.leader().id(), group.members().len())
        });
        let (time, count) = (self.crowd.time(), people().len());
        println!("{time:4.1} s  {count:2} people  fear {fear:.2}  {fleeing:2} flee  {group}");
    }
}

fn play() -> Result<(), furor::Error> {
    let mut game = Game::new()?;
    let elder = game.spawn("elders", [18.0, 20.0])?;
    for n in 0..20 {
        game.spawn("villagers", [19.0 + f64::from(n / 5), 18.0 + f64::from(n % 5)])?;
    }
    for second in 0..12 {
        match second {
            1 => game.crowd.command(&Command::evoke(Emotion::Fear, MONSTER).lasting(2.0))?,
            3 => game.crowd.command(&Command::remove(Whom::People(&[elder])))?,
            _ => {}
        }
        (0..FRAME_RATE).try_for_each(|_| game.frame(FRAME))?;
        game.report();
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    // furor works on whichever pool it is called from, and starts no threads of its own.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build()?;
    Ok(pool.install(play)?)
}
