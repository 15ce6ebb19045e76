//! The promise: however a scene, architecture or position file is mangled, it runs or is refused.
//! `PROPTEST_CASES` and `PROPTEST_RNG_SEED` search further.

use furor::{Architecture, Error, Scene, Simulation};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::random_scenes::{check_invariants, seeded};

/// Nearly every key of a scene.
const SCENE: &str = r#"format = 1
duration = 9
step = 0.05
seed = 3
architecture = { state = "shared", leaving = "restore", blend = 1 }
mind = "pad"
grouping = { link_distance = 1.5, max_size = 6 }
emotion = { half_life = 10, contagion_range = 2, contagion = 1 }
[floor]
walkable = "POLYGON ((0 0, 12 0, 12 8, 0 8, 0 0))"
obstacles = [{ rect = [8, 0, 8.2, 3] }, { polygon = [[8, 5], [8.2, 5], [8.2, 8], [8, 8]] }]
[[exit]]
name = "out"
area = { rect = [11, 3, 12, 5] }
[[zone]]
name = "bar"
area = { circle = [2, 6, 1] }
[[door]]
name = "gate"
area = { rect = [8, 3, 8.2, 5] }
flow = 2
[[hazard]]
area = { circle = [1, 1, 0.5] }
at = 0.1
spread = 2
disables_after = 0.2
[[crowd]]
name = "guests"
count = 8
area = { rect = [1, 1, 7, 7] }
goal = [{ zone = "bar", wait = 1 }, { position = [5, 5] }, "out"]
speed = { mean = 1.3, sd = 0.2 }
delay = { min = 0, max = 1 }
emotion = { fear = 0.5 }
hold = 0.3
party = 2
flees_at = 0.4
knows = ["out"]
side = "home"
[[crowd]]
name = "staff"
positions = [[3, 3], [4, 3]]
role = "steward"
personality = { neuroticism = -0.5 }
goal = { heading = [1, 0] }
opposes = ["home"]
[[crowd]]
density = 0.1
rate = 5
start = 0.1
batch = 2
every = 0.2
goal = { follow = "staff" }
[[event]]
name = "bang"
kind = "threat"
at = 0.1
until = 2
position = [4, 4]
radius = 5
intensity = 2
every = 0.3
[[event]]
kind = "close"
door = "gate"
after = "bang"
delay = 0.1
[[event]]
kind = "set-emotion"
crowd = "staff"
emotion = { anger = { min = 0.2, max = 0.9 } }
when = { zone = "bar", inside = { below = 5 }, for = 0.1 }
[[event]]
kind = "move"
people = [0, 1]
position = [6, 6]
"#;

const ARCHITECTURES: [&str; 3] = [
    "format = 1\nname = \"mine\"\nappraisal = \"leader\"\nfollowers = \"running\"\npull = 0.5\n",
    "state = \"shared\"\njoining = \"adopt\"\nleaving = \"restore\"\nblend = 2\n",
    "state = \"own\"\ncommunication = \"appraisals\"\npull = 1\n",
];

const POSITIONS: &str = "Seats\nid;x (m);y (m)\n1;1,5;2\n2;\"3\";4,25\n";

const NUMBERS: [&str; 16] = [
    "0",
    "-0.0",
    "-1",
    "1",
    "0.01",
    "1e-300",
    "1e-30",
    "0.999999",
    "7.9",
    "100",
    "1e30",
    "1e300",
    "nan",
    "-inf",
    "4294967296",
    "9223372036854775807",
];
const SCRAPS: [&str; 16] = [
    "",
    "\"\"",
    "[]",
    "{}",
    "[[]]",
    "true",
    "\"",
    "[",
    "\n",
    "\r",
    "\0",
    "é",
    "\u{feff}",
    "#",
    "\\",
    "1979-05-27",
];

#[derive(Clone, Debug)]
enum Edit {
    Number(Index, &'static str),
    Word(Index, &'static str),
    CopyWord(Index, Index),
    DropLine(Index),
    MoveLine(Index, Index),
    Cut(Index),
}

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    let index = any::<Index>;
    let edit = prop_oneof![
        8 => (index(), select(&NUMBERS)).prop_map(|(at, number)| Edit::Number(at, number)),
        2 => (index(), select(&SCRAPS)).prop_map(|(at, scrap)| Edit::Word(at, scrap)),
        2 => (index(), index()).prop_map(|(to, from)| Edit::CopyWord(to, from)),
        3 => index().prop_map(Edit::DropLine),
        2 => (index(), index()).prop_map(|(from, to)| Edit::MoveLine(from, to)),
        1 => index().prop_map(Edit::Cut),
    ];
    prop::collection::vec(edit, 1..3)
}

/// Names and numbers, each whole, and every other character by itself.
fn words(text: &str) -> Vec<&str> {
    let in_word = |byte: u8| byte.is_ascii_alphanumeric() || b"._-".contains(&byte) || byte > 127;
    let words = text.as_bytes().chunk_by(|&a, &b| in_word(a) && in_word(b));
    words.map(|word| str::from_utf8(word).unwrap()).collect()
}

fn mangle(text: &str, edits: &[Edit]) -> String {
    edits.iter().fold(text.to_owned(), |text, edit| {
        let mut parts = match edit {
            Edit::DropLine(_) | Edit::MoveLine(..) => text.split_inclusive('\n').collect(),
            _ => words(&text),
        };
        let numbers: Vec<_> =
            (0..parts.len()).filter(|&n| parts[n].parse::<f64>().is_ok()).collect();
        match (edit, parts.len()) {
            (_, 0) => {}
            (Edit::Number(..), _) if numbers.is_empty() => {}
            (Edit::Number(at, number), _) => parts[*at.get(&numbers)] = number,
            (Edit::Word(at, scrap), count) => parts[at.index(count)] = scrap,
            (Edit::CopyWord(to, from), count) => parts[to.index(count)] = parts[from.index(count)],
            (Edit::DropLine(at), count) => parts[at.index(count)] = "",
            (Edit::MoveLine(from, to), count) => parts.swap(from.index(count), to.index(count)),
            (Edit::Cut(at), count) => parts.truncate(at.index(count)),
        }
        parts.concat()
    })
}

/// Whether it ran. A refusal must blame the input, and be fit to print.
fn runs_or_is_refused(scene: Result<Scene, Error>) -> bool {
    match scene.and_then(|scene| Simulation::new(&scene)) {
        Ok(mut simulation) => {
            simulation.advance(0.6).unwrap();
            check_invariants(&simulation);
            true
        }
        Err(error) => {
            assert!(error.is_bad_input() && error.to_string().contains(error.cause()), "{error}");
            false
        }
    }
}

fn with_positions(text: &str) -> Result<Scene, Error> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("seats.csv"), text).unwrap();
    let scene = "floor.walkable.rect = [0, 0, 9, 9]\n[[crowd]]\npositions_file = 'seats.csv'";
    Scene::from_text_at(scene, folder.path().join("scene.toml"))
}

fn under(architecture: &str) -> Result<Scene, Error> {
    let architecture = Architecture::from_text("mine", architecture)?;
    Scene::from_text(SCENE)?.with_architecture(&architecture)
}

#[test]
fn the_files_run_before_they_are_mangled() {
    assert!(runs_or_is_refused(Ok(Scene::from_text(SCENE).unwrap())));
    assert!(runs_or_is_refused(with_positions(POSITIONS)));
    assert!(ARCHITECTURES.iter().all(|text| runs_or_is_refused(under(text))));
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn no_mangled_scene_panics(text in edits().prop_map(|edits| mangle(SCENE, &edits))) {
        runs_or_is_refused(Scene::from_text(&text));
    }

    #[test]
    fn no_mangled_architecture_panics(text in select(&ARCHITECTURES), edits in edits()) {
        runs_or_is_refused(under(&mangle(text, &edits)));
    }

    #[test]
    fn no_mangled_position_file_panics(edits in edits()) {
        runs_or_is_refused(with_positions(&mangle(POSITIONS, &edits)));
    }
}
