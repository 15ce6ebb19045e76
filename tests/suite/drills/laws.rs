//! What holds for any exercise, tried on generated ones over two storeys. `FUROR_EXERCISES` sets how many.

use furor::{Action, Command, Role, Scene, Simulation};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{after, crowd, event, give, go_on};

/// A hall and a gallery, with a flight between them that rises eastwards.
const HOUSE: &str = r#"
[floor]
walkable = { rect = [0, 0, 30, 12] }
obstacles = [{ rect = [22, 0, 22.2, 5] }, { rect = [22, 6.5, 22.2, 12] }]
[[storey]]
name = "gallery"
height = 3
walkable = { rect = [0, 0, 22, 12] }
[[stair]]
from = { edge = [[8, 4], [8, 6]] }
to = { storey = "gallery", edge = [[13, 4], [13, 6]] }
[[exit]]
name = "out"
area = { rect = [0, 0, 0.5, 2] }
[[zone]]
name = "yard"
area = { rect = [24, 1, 30, 11] }
safe = true
[[zone]]
name = "store"
storey = "gallery"
area = { rect = [0, 7, 6, 12] }
"#;

struct Dice(Pcg64Mcg);

impl Dice {
    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.0.random_range(0..choices.len())]
    }

    fn goal(&mut self) -> &'static str {
        self.pick(&[
            "'stay'",
            "'wander'",
            "'exit'",
            "'yard'",
            "'store'",
            "{ follow = 'staff' }",
            "[{ zone = 'store', wait = 2 }, 'yard']",
        ])
    }

    fn scene(&mut self) -> Scene {
        let architecture = self
            .pick(&["none", "1", "2", "3a", "3b", "4a", "4b", "5a", "5b", "overlay", "escapes"]);
        let mind = self.pick(&["pad", "occ", "four-axis", "tendency", "sentiment"]);
        let mut text = format!(
            "architecture = '{architecture}'\nmind = '{mind}'\nseed = {}\n{HOUSE}",
            self.0.random::<u16>()
        );
        for (name, storey) in [("below", "ground"), ("above", "gallery")] {
            let goal = self.goal();
            let when_afraid = self.pick(&["'flee'", "'keep-goal'", goal, "'store'"]);
            let (party, patience) = (self.pick(&["1", "3"]), self.pick(&["2", "100"]));
            let keys = format!(
                "count = 15; storey = '{storey}'; goal = {}; party = {party}; patience = {patience}",
                self.goal()
            );
            text += &crowd(
                name,
                &format!("{keys}; when_afraid = {when_afraid}; delay = {{ min = 0, max = 6 }}"),
            );
        }
        text += &crowd("staff", "positions = [[7, 5], [21, 7]]; role = 'steward'; goal = 'stay'");
        let attacker = format!(
            "count = {}; start = 8; role = 'attacker'; goal.follow = 'above'",
            self.pick(&["0", "0", "1"])
        );
        text += &crowd("attacker", &format!("{attacker}; harms = {{ radius = 1, every = 8 }}"));
        text += "[[objective]]\nwhen.missing.below = 20\n[[objective]]\nnever = { act = 'direct', for = 2 }\n";
        Scene::from_text(&(text + &event("remove", "at = 25; crowd = 'attacker'"))).unwrap()
    }

    fn command(&mut self) -> Command {
        let (goal, lasts) = (self.goal(), self.pick(&["0", "3", "6"]));
        let keys = match self.0.random_range(0..8) {
            0 => "kind = 'alarm'".into(),
            1 => "kind = 'all-clear'".into(),
            2 => format!(
                "kind = 'announce'; goal = {goal}; compliance = 0.6; keep_delay = {}",
                lasts == "3"
            ),
            3 => format!(
                "kind = 'act'; by = 'staff'; act = 'direct'; goal = {goal}; radius = 8; lasts = {lasts}"
            ),
            4 => format!(
                "kind = 'act'; by = 'staff'; act = 'hold-back'; flow = 0.3; lasts = {lasts}"
            ),
            5 => format!("kind = 'set-goal'; crowd = 'above'; goal = {goal}; keep_delay = true"),
            _ => "kind = 'set-emotion'; emotion.fear = { min = 0, max = 1 }".into(),
        };
        keys.replace("; ", "\n").parse().unwrap()
    }
}

/// Each exercise after half a minute of commands, at moments between ticks too.
fn played() -> impl Iterator<Item = Simulation> {
    let count = std::env::var("FUROR_EXERCISES").map_or(12, |count| count.parse().unwrap());
    (0..count).map(|seed| {
        let mut dice = Dice(Pcg64Mcg::seed_from_u64(seed));
        let mut run = after(&dice.scene(), 0.0);
        for _ in 0..8 {
            give(&mut run, dice.command());
            go_on(&mut run, 3.75);
        }
        run
    })
}

#[test]
fn a_replay_on_other_threads_gives_the_same_run_score_and_log() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    for run in played() {
        let mut again = Simulation::new(&run.replay().unwrap()).unwrap();
        pool.install(|| again.advance(run.time()).unwrap());
        let all = |run: &Simulation| {
            (
                run.summary().digest,
                run.clearance_seconds(),
                run.objectives(),
                run.acts(),
                run.harms(),
            )
        };
        assert_eq!(all(&again), all(&run), "{}", again.scene().text());
    }
}

#[test]
fn whatever_has_happened_an_order_to_evacuate_brings_all_who_can_walk_to_safety() {
    for mut run in played() {
        for keys in [
            "kind = 'set-emotion'\nemotion = {}\nhold = true",
            "kind = 'announce'\ngoal = 'stay'",
            "kind = 'alarm'",
        ] {
            give(&mut run, keys.parse().unwrap());
        }
        // By then the attacker's places are forgotten, and the slowest has come down.
        go_on(&mut run, 150.0);
        let text = run.replay().unwrap().text().to_owned();
        let public: Vec<_> = run.people().filter(|person| person.role() == Role::Public).collect();
        assert!(
            public.iter().all(|person| person.is_safe() != (person.action() == Action::Down)),
            "{public:?}\n{text}"
        );
        let people = run.headcount();
        assert_eq!(people.safe as usize, public.iter().filter(|person| person.is_safe()).count());
        let nobody_is_down = public.iter().all(|person| person.action() != Action::Down);
        assert_eq!(run.clearance_seconds().is_some(), nobody_is_down, "{text}");
        assert_eq!(people.down as usize, run.harms().len());
    }
}

#[test]
fn a_line_at_the_foot_of_a_stair_holds_those_who_come_down() {
    let line = crowd("line", "positions = [[7.6, 5]]; role = 'steward'; goal = 'stay'");
    let people = crowd("people", "count = 20; storey = 'gallery'; area.rect = [14, 0, 22, 12]");
    let scene = Scene::from_text(&format!(
        "{HOUSE}{line}{people}{}",
        event("act", "by = 'line'; act = 'hold-back'; lasts = 40")
    ));
    let mut run = after(&scene.unwrap(), 39.0);
    assert!(run.people().skip(1).all(|person| person.height() > 0.0) && run.headcount().left == 0);
    go_on(&mut run, 60.0);
    assert_eq!(run.headcount().left, 20);
}
