//! The promise: each mind gives its paper's results, and any scene runs with any mind under any
//! architecture.

mod four_axis;
mod occ;
mod sentiment;
mod tendency;

use furor::{Emotion, MindInfo, Options, PersonId, Recorder, Scene, Simulation};

const ARCHITECTURES: [&str; 9] = ["none", "1", "2", "3a", "3b", "4a", "4b", "5a", "5b"];
const AVERAGE: &str = "personality = { openness = 0, conscientiousness = 0, extraversion = 0, \
    agreeableness = 0, neuroticism = 0 }";

/// A field of 40 × 20 m under the control, with these tables.
fn field(mind: &str, tables: &str) -> Result<Scene, furor::Error> {
    let head = format!("mind = '{mind}'\narchitecture = 'none'\nduration = 10000");
    Scene::from_text(&format!("{head}\nfloor.walkable = {{ rect = [0, 0, 40, 20] }}\n{tables}"))
}

fn start(scene: &Scene) -> Simulation {
    Simulation::with_options(scene, Options::default().observe(false)).unwrap()
}

fn run(mind: &str, tables: &str) -> Simulation {
    start(&field(mind, tables).unwrap())
}

fn advance_to(simulation: &mut Simulation, time: f64) {
    simulation.advance(time - simulation.time()).unwrap();
}

/// One default person who stays put, with further keys.
fn one(name: &str, [x, y]: [f64; 2], keys: &str) -> String {
    format!(
        "[[crowd]]\nname = '{name}'\npositions = [[{x}, {y}]]\ngoal = 'stay'\n{AVERAGE}\n{keys}\n"
    )
}

fn event(kind: &str, keys: &str) -> String {
    format!("[[event]]\nkind = '{kind}'\n{}\n", keys.replace("; ", "\n"))
}

/// One line of a person's inner life; empty if there is none.
fn line(simulation: &Simulation, id: PersonId, label: &str) -> String {
    let lines = simulation.person(id).unwrap().inner_life();
    lines.into_iter().find(|(other, _)| other == label).map(|(_, value)| value).unwrap_or_default()
}

/// The number that such a line starts with; 0 if there is none.
fn level(simulation: &Simulation, id: PersonId, label: &str) -> f32 {
    let line = line(simulation, id, label);
    line.split([' ', '%']).next().filter(|_| !line.is_empty()).map_or(0.0, |n| n.parse().unwrap())
}

fn minds() -> impl Iterator<Item = &'static str> {
    MindInfo::built_in().into_iter().map(|mind| mind.name)
}

#[test]
fn every_mind_reads_back_and_evokes_each_everyday_emotion() {
    let kinds = ["threat", "provocation", "delight", "loss"];
    for mind in minds() {
        for (emotion, kind) in Emotion::ALL.into_iter().zip(kinds) {
            let given = one("set", [5.0, 5.0], &format!("emotion.{} = 0.7", emotion.name()));
            let hit = one("hit", [30.0, 5.0], "reacts = false");
            let mut run =
                run(mind, &(given + &hit + &event(kind, "until = 2; position = [31, 5]")));
            let read = run.person(0).unwrap().emotions();
            assert!(read.distance(furor::Emotions::only(emotion, 0.7)) < 1e-3, "{mind}: {read:?}");
            advance_to(&mut run, 2.0);
            let felt = run.person(1).unwrap().emotions();
            assert!(felt[emotion] >= 0.6 && felt.strongest() == emotion, "{mind}: {felt:?}");
        }
    }
}

#[test]
fn a_scare_dies_out_in_every_mind_under_every_architecture() {
    let crowd = "[[crowd]]\ncount = 30\narea = { rect = [9, 9, 12, 12] }\nreacts = false\n";
    let tables = crowd.to_owned() + &event("threat", "until = 10; position = [10, 10]");
    for mind in minds() {
        for architecture in ARCHITECTURES {
            let settings = [("architecture", architecture), ("step", "0.1")];
            let mut run = start(&field(mind, &tables).unwrap().with(&settings).unwrap());
            let mut fear_at = |time| {
                advance_to(&mut run, time);
                run.people().map(|person| person.emotions().fear).sum::<f32>() / 30.0
            };
            let (during, after) = (fear_at(10.0), fear_at(70.0));
            assert!(during > 0.7 && after < 0.06, "{mind}, {architecture}: {during} to {after}");
        }
    }
}

#[test]
fn each_minds_own_scene_runs_with_every_mind_and_the_same_on_any_number_of_threads() {
    for name in ["derby", "reputation", "face-off", "haunted-door"] {
        for mind in minds() {
            let scene = Scene::open_with(name, &[("mind", mind), ("duration", "5")]).unwrap();
            let [one, two] = [1, 2].map(|threads| {
                let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
                pool.install(|| start(&scene).finish().digest)
            });
            assert_eq!(one, two, "{name} with {mind}");
        }
    }
}

#[test]
fn a_mistake_in_a_minds_table_is_refused_at_its_line_whatever_mind_runs() {
    let of_crowds = [
        ("occ.goals.win = { utility = 2 }", "utility"),
        ("occ.likes.nobody = 1", "nobody"),
        ("occ.rule = 'drect'", "`direct`"),
        ("occ.minimum_intensity = nan", "minimum_intensity"),
        ("four-axis.likes = ['charn']", "`charm`"),
        ("four-axis = { likes = ['charm'], dislikes = ['charm'] }", "both"),
        ("four-axis.tendencies.feer = 1", "`fear`"),
        ("tendency.temper = 'agressive'", "`aggressive`"),
        ("tendency.turns = 0", "turns"),
        ("sentiment.facets.anxeity = 1", "`anxiety`"),
        ("sentiment.spells = ['hug']", "spell"),
        ("sentiment.sentiments = [{ emotion = 'fear' }]", "exactly one"),
        ("sentiment.sentiments = [{ emotion = 'fear', person = 1 }]", "person"),
        ("sentiment.sentiments = [{ set = 'dread', places = ['cellar'] }]", "cellar"),
    ];
    let of_events = [
        ("occ.emotion = 'shme'", "`shame`"),
        ("occ = { goal = 'win', change = 0.1 }", "win"),
        ("occ.change = 0.1", "`goal`"),
        ("occ.praise = 1", "`agent`"),
        ("four-axis.likes = []", "likes"),
    ];
    let refused = |before: &str, (keys, word): (&str, &str)| {
        let error = field("pad", &format!("{before}mind.{keys}")).unwrap_err();
        let message = format!("{} {}", error.cause(), error.remedy().unwrap_or_default());
        assert!(message.contains(word), "{keys}: {message}");
        assert_eq!(error.line(), Some(5 + before.lines().count()), "{keys}: {message}");
    };
    let crowd = one("people", [5.0, 5.0], "");
    of_crowds.into_iter().for_each(|case| refused(&crowd, case));
    let with_event = crowd + &event("loss", "position = [5, 5]");
    of_events.into_iter().for_each(|case| refused(&with_event, case));
}

#[test]
fn a_recording_holds_each_minds_own_state_and_every_act_on_request() {
    let (folder, scene) =
        (tempfile::tempdir().unwrap(), Scene::open_with("face-off", &[("duration", "3")]).unwrap());
    let (mut run, mut acts) = (start(&scene), 0);
    let mut recorder = Recorder::with_inner_life(&folder, &run, 1.0).unwrap();
    while !run.is_finished() {
        for _ in 0..2 {
            run.step();
            recorder.capture(&run).unwrap();
        }
        acts += run.people().filter_map(|person| person.act()).count();
    }
    recorder.finish(&run).unwrap();
    let read = |name| std::fs::read_to_string(folder.path().join(name));
    let (inner_life, anger) =
        (read("inner_life.csv").unwrap(), run.person(0).unwrap().emotions().anger);
    for row in [
        "time,id,name,value,text",
        "0,0,anger,0.3000,",
        "3,0,temper,,aggressive",
        &format!("3,0,anger,{anger:.4},"),
    ] {
        assert!(inner_life.lines().any(|line| line == row), "{row}");
    }
    assert!(acts > 0 && read("acts.csv").unwrap().lines().count() == 1 + acts);

    Recorder::new(&folder, &run, 1.0).unwrap().finish(&run).unwrap();
    assert!(read("inner_life.csv").is_err() && read("acts.csv").is_err());
}
