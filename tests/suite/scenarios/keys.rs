//! No key is ignored: each changes the result, has the default that the schema gives, and refuses a
//! number outside the schema's range.

use std::path::Path;

use furor::{Error, Scene};
use toml::{Table, Value};

use super::{on_one_thread, reference, start};

/// A moment in which much is going on, so that most keys matter.
const BASE: &str = r#"
duration = 3
floor = { walkable.rect = [0, 0, 14, 8], obstacles = [{ rect = [10, 0, 10.2, 3.4] }, { rect = [10, 4.6, 10.2, 8] }] }
exit = [{ area.rect = [13, 0, 14, 8] }, { name = "back", area.rect = [0, 7, 1, 8] }]
zone = [{ area.rect = [7, 2, 10, 6] }, { name = "far", area.rect = [11, 0, 13, 2] }]
door = [{ area.rect = [10, 3.4, 10.2, 4.6] }, { name = "hatch", area.rect = [8, 0, 10, 1] }]
crowd = [{ count = 12, area.rect = [7, 2, 10, 6] }, { name = "others", side = "b", positions = [[9, 6.3], [10.8, 4]], goal = "stay" }]
event = [
  { kind = "threat", position = [5, 4] },
  { name = "jeer", kind = "provocation", position = [9, 4], at = 0.5, intensity = 0.3 },
]
"#;

const PLAN: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 10">
  <rect id="room" width="20" height="10"/><rect id="annex" x="20" width="2" height="10"/>
  <rect id="desk" x="1" y="1" width="2" height="2"/><path id="screen" d="M5 0V6"/><path id="gap" d="M5 2V3"/></svg>"#;
const STOREYS: &str = r#"{ "type": "FeatureCollection", "features": [
  { "type": "Feature", "properties": { "level": 0 }, "geometry": { "type": "Polygon", "coordinates": [[[0, 0], [9, 0], [9, 9], [0, 0]]] } },
  { "type": "Feature", "properties": { "level": 1 }, "geometry": { "type": "Polygon", "coordinates": [[[0, 0], [7, 0], [7, 7], [0, 0]]] } }] }"#;
const FILES: [(&str, &str); 5] = [
    ("plan.svg", PLAN),
    (
        "larger.svg",
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 30 10"><rect id="room" width="30" height="10"/><path id="screen" d="M5 0V6"/></svg>"#,
    ),
    ("storeys.geojson", STOREYS),
    ("one.csv", "x,y\n5,5\n"),
    ("two.csv", "x,y\n5,5\n6,6\n"),
];
const BARE: &str = "exit = []\nzone = []\ndoor = []\nevent = []\ncrowd = [{ count = 2 }]\n";

/// Low storeys, so that people are on every stair, both ways, within the base's few seconds.
const STAIRS: &str = r#"
storey = [
  { name = "upper", height = 0.2, walkable.rect = [0, 0, 14, 8] },
  { name = "top", height = 0.4, walkable.rect = [0, 0, 14, 8] },
  { name = "cellar", height = -0.2, walkable.rect = [0, 0, 14, 8] },
]
stair = [{ from.edge = [[3, 1], [3, 3]], to = { storey = "upper", edge = [[4, 1], [4, 3]] } }]
stairwell = [{ front = [[6, 8], [8, 8]], back = [[6, 11], [8, 11]] }]
hazard = [{ area.circle = [12, 7, 0.5] }]
crowd = [
  { positions = [[2.6, 1.5], [6.5, 7.7]], goal = { storey = "upper", position = [6, 4] } },
  { storey = "upper", positions = [[4.4, 2.5], [7.5, 7.7]], goal.position = [4, 6] },
  ]
event = [{ kind = "delight", position = [5, 4], when.inside.above = 3 }]
"#;

/// Each case is some tables that replace the base's, and a change to each of some keys. A key of a
/// repeating table is set in its first.
const CASES: &[(&str, &str)] = &[
    ("", r#"title = "a"; description = "a"; step = 0.1; seed = 2; architecture = "2"; mind = "occ"; duration = 2
        emotion.half_life = 3; emotion.contagion_range = 1; emotion.contagion = 3; walking.preset = "imo"
        crush.density = 2; floor.walkable = { rect = [0, 0, 15, 8] }; floor.obstacles = []
        exit.name = "a"; exit.area = { rect = [11, 0, 14, 8] }; zone.name = "a"; door.name = "a"
        door.open = false; door.flow = 0.1; crowd.name = "a"; crowd.count = 5; crowd.area = { rect = [2, 2, 6, 6] }
        crowd.goal = "stay"; crowd.knows = ["back"]; crowd.speed = 0.5; crowd.body = "child"; crowd.delay = 2; crowd.emotion.fear = 0.5
        crowd.emotion.anger = 0.5; crowd.emotion.joy = 0.5; crowd.emotion.sadness = 0.5; crowd.hold = true
        crowd.reacts = false; crowd.flees_at = 0.1; crowd.personality.openness = 1
        crowd.personality.conscientiousness = 1; crowd.personality.extraversion = 1
        crowd.personality.agreeableness = 1; crowd.personality.neuroticism = 1; crowd.opposes = ["b"]
        crowd.role = "steward"; crowd.party = 4; crowd.rate = 2; crowd.start = 1; event.name = "a"
        event.kind = "loss"; event.at = 1; event.after = "jeer"; event.when = { left = { above = 3 } }
        event.every = 1; event.until = 2; event.lasts = 2; event.position = [9, 4]; event.radius = 4
        event.intensity = 2; event.crowd = "others""#),
    ("crowd = [{ count = 12, area.rect = [7, 2, 10, 6], emotion = { fear = 0.2, anger = 0.2, joy = 0.2, sadness = 0.2 } }]",
        "crowd.shows.fear = 0.5; crowd.shows.anger = 0.5; crowd.shows.joy = 0.5; crowd.shows.sadness = 0.5"),
    ("lesson = {}", "lesson.watch = 'a'; lesson.architectures = ['2']; lesson.frame = [[0, 0], [4, 4]]
        lesson.measures = ['jolt']; lesson.crowd = 'others'"),
    ("architecture = '2'", "grouping.link_distance = 0.5; grouping.max_size = 3; crowd.side = 'b'"),
    ("architecture = '3a'\ncrowd = [{ positions = [[9.5, 4]] }, { count = 9, area.rect = [7, 2, 9, 6] }]",
        "crowd.leader = true; crowd.positions = [[9, 5]]"),
    ("door = [{ area.rect = [10, 3.4, 10.2, 4.6], open = false }]",
        "door.see_through = true; door.area = { rect = [11, 0, 11.2, 8] }"),
    ("hazard = [{ area.circle = [8, 4, 1] }]",
        "hazard.name = 'a'; hazard.kind = 'water'; hazard.area = { circle = [2, 2, 1] }; hazard.at = 1; hazard.spread = 1; hazard.disables_after = 0.1"),
    ("duration = 8\ncrowd = [{ density = 6, area.rect = [5, 0, 10, 8], emotion.fear = 1, hold = true }]", "crush.disables_after = 0.1"),
    ("crowd = [{ density = 0.1 }]", "crowd.density = 0.2"),
    ("crowd = [{ positions_file = 'one.csv' }]", "crowd.positions_file = 'two.csv'"),
    ("crowd = [{ count = 12, batch = 2, every = 1 }]", "crowd.batch = 3; crowd.every = 2"),
    ("event = []\ncrowd = [{ positions = [[8, 4]], goal = [{ zone = 'zone 1' }, 'back'] }]",
        "crowd.goal.zone = 'far'; crowd.goal.wait = 2; zone.area = { rect = [2, 2, 4, 4] }"),
    ("crowd = [{ count = 1, goal.position = [1, 1] }]", "crowd.goal.position = [12, 7]"),
    ("crowd = [{ count = 1, goal.heading = [1, 0] }]", "crowd.goal.heading = [0, 1]"),
    ("event = []\ncrowd = [{ count = 1, goal.follow = 'a' }, { name = 'a', count = 1 }, { name = 'b', count = 1 }]",
        "crowd.goal.follow = 'b'"),
    ("mind = 'occ'\ncrowd = [{ count = 3, mind.occ.goals.win = { utility = 1, likelihood = 0.5 } }]\n\
      event = [{ kind = 'delight', position = [5, 4], radius = 50, mind.occ = { goal = 'win', change = 0.3 } }]",
        "crowd.mind = { occ.goals.win = { utility = -1, likelihood = 0.5 } }; event.mind = { occ = { goal = 'win', change = -0.3 } }"),
    ("event = [{ kind = 'alarm', after = 'a', every = 0.5 }, { name = 'a', kind = 'alarm' }]", "event.delay = 1; event.times = 2"),
    ("event = [{ kind = 'threat', source = 'others' }]", "event.source = 'crowd 1'"),
    ("event = [{ kind = 'close', door = 'hatch' }]", "event.door = 'door 1'"),
    ("event = [{ kind = 'set-emotion', emotion.joy = 0.5 }]", "event.emotion = { anger = 0.5 }; event.hold = true; event.people = [1]"),
    ("event = [{ kind = 'set-goal', goal = 'stay' }]", "event.goal = 'far'"),
    ("event = [{ kind = 'act', by = 'others', act = 'cheer' }]", "event.by = 'crowd 1'; event.act = 'threaten'"),
    ("event = [{ kind = 'set-architecture', architecture = '2' }, { kind = 'threat', position = [5, 4] }]", "event.architecture = 'none'"),
    ("event = [{ kind = 'end', when.inside.above = 3 }, { name = 'a', kind = 'alarm', at = 1 }]",
        "event.outcome = 'a'; event.when.crowd = 'others'; event.when.zone = 'far'; event.when.for = 1
        event.when.after = 'a'; event.when.inside = { below = 3 }; event.when.left = { above = 0 }
        event.when.down = { above = 0 }; event.when.fear = { above = 0.5 }; event.when.anger = { above = 0.5 }
        event.when.missing = { below = 1 }; event.when.density = { above = 9 }; event.when.act = 'calm'
      event.when.joy = { above = 0.5 }; event.when.sadness = { above = 0.5 }"),
    ("floor = { file = 'plan.svg', unit = 'm', walkable_layers = ['room'], wall_layers = ['screen'] }",
        "floor.file = 'larger.svg'; floor.unit = 'ft'; floor.scale = 2; floor.walkable_layers = ['room', 'annex']
        floor.obstacle_layers = ['desk']; floor.wall_layers = ['desk']; floor.opening_layers = ['gap']; floor.wall_thickness = 0.5"),
    ("floor = { file = 'plan.svg', unit = 'm', walkable_layers = ['room'], wall_layers = ['desk'] }", "floor.tidy = false"),
    ("event = [{ kind = 'alarm' }]\nzone = [{ area.rect = [5, 2, 7, 6] }]", "zone.safe = true"),
    ("event = [{ kind = 'alarm' }]\nzone = [{ area.rect = [5, 2, 7, 6], safe = true }]", "zone.for = ['others']"),
    ("door = [{ area.rect = [10, 3.4, 10.2, 4.6], open = false }]\nexit = [{ area.rect = [13, 0, 14, 8] }]",
     "crowd.patience = 0; crowd.half_life = 1; crowd.when_afraid = 'stay'"),
    ("crowd = [{ positions = [[5, 4]], goal = 'stay', role = 'attacker', harms = {} }, { positions = [[6, 4], [5, 5.5]], goal = 'stay', reacts = false }]\nduration = 4",
     "crowd.harms.radius = 1.2; crowd.harms.every = 5"),
    ("event = [{ kind = 'announce', exit = 'back' }]\ncrowd = [{ count = 12, area.rect = [7, 2, 10, 6], delay = 2 }]",
     "event.exit = 'exit 1'; event.compliance = 0.5; event.zone = 'far'; event.keep_delay = true"),
    ("event = [{ kind = 'act', by = 'others', act = 'hold-back', lasts = 3 }]", "event.flow = 2"),
    ("objective = [{ when.inside.above = 3 }]", "objective.name = 'a'; objective.points = 2; objective.when = { left = { above = 30 } }"),
    ("objective = [{ never.after = 'jeer' }]", "objective.within = 0.2; objective.never = { left = { above = 30 } }"),
    ("floor = { file = 'storeys.geojson', unit = 'm', level = 0 }", "floor.level = 1"),
    ("", "floor.name = 'a'; floor.height = 2; storey = [{ height = 3, walkable.rect = [0, 0, 5, 5] }]"),
    ("floor = { walkable.rect = [0, 0, 9, 9], repeat = 1, rise = 3 }", "floor.repeat = 2"),
    ("floor = { walkable.rect = [0, 0, 9, 9], repeat = 2, rise = 3 }", "floor.rise = 4"),
    (STAIRS, "stair.name = 'a'; stair.kind = 'ramp'; stair.speed.up = 0.2; stair.speed.down = 0.2
        stair.from.storey = 'cellar'; stair.from.edge = [[3.2, 1], [3.2, 3]]; stair.to.storey = 'top'
        stair.to.edge = [[4.2, 1], [4.2, 3]]; stairwell.name = 'a'; stairwell.front = [[5.8, 8], [8, 8]]
        stairwell.back = [[6, 11.2], [8, 11.2]]; stairwell.from = 'ground'; stairwell.to = 'upper'
        stairwell.speed.up = 0.2; stairwell.speed.down = 0.2; exit.storey = 'upper'; zone.storey = 'upper'
        door.storey = 'upper'; hazard.storey = 'upper'; crowd.storey = 'upper'; crowd.goal.storey = 'top'
        event.storey = 'upper'; event.when.storey = 'upper'"),
    ("storey = [{ name = 'upper', height = 1, walkable.rect = [0, 0, 14, 8] }]
      stair = [{ kind = 'escalator', from.edge = [[2, 1], [2, 3]], to = { storey = 'upper', edge = [[5, 1], [5, 3]] } }]
      crowd = [{ count = 6, area.rect = [0, 1, 2, 3], goal = { storey = 'upper', position = [9, 2] } }]\nevent = []",
        "stair.belt = 0.7; stair.walkers = 1"),
];

/// Sets a dotted key, and gives what it was.
fn set(table: &mut Table, key: &str, value: Value) -> Option<Value> {
    let Some((first, rest)) = key.split_once('.') else { return table.insert(key.into(), value) };
    let inner = match table.entry(first).or_insert(Table::new().into()) {
        Value::Array(tables) => &mut tables[0],
        inner => inner,
    };
    set(inner.as_table_mut().unwrap(), rest, value)
}

/// All that a user can see of a run.
fn result(scene: &Table, folder: &Path) -> Result<String, Error> {
    let scene = Scene::from_text_at(&scene.to_string(), folder.join("scene.toml"))?;
    let mut run = start(&scene);
    let summary = run.finish();
    let layout = scene.layout();
    let places = [layout.exits, layout.zones, layout.hazards].concat().into_iter();
    let places = places.chain(layout.doors.into_iter().map(|door| door.area));
    let places: Vec<_> = places.map(|area| (area.name, area.storey)).collect();
    let crowds: Vec<_> = layout.crowds.into_iter().map(|crowd| crowd.name).collect();
    let storeys: Vec<_> = layout.storeys.into_iter().map(|one| (one.name, one.height)).collect();
    let names = (places, crowds, storeys, layout.stairs, layout.hazard_kinds);
    let (timeline, area): (Vec<_>, _) = (run.timeline().collect(), layout.floor.square_metres);
    let texts = (
        summary.scene,
        scene.description(),
        scene.lesson(),
        summary.outcome,
        summary.score,
        summary.people,
        names,
    );
    Ok(format!("{:?}", (summary.digest, summary.crush, area, timeline, texts)))
}

#[test]
fn every_key_changes_the_result_and_keeps_to_the_schema() {
    let (folder, mut keys) = (tempfile::tempdir().unwrap(), reference::keys());
    FILES.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    let run = |scene: &Table| on_one_thread(|| result(scene, folder.path()));
    for (context, changes) in CASES {
        let mut base: Table = BASE.parse().unwrap();
        let bare = if context.starts_with("floor") { BARE } else { "" };
        base.extend(format!("{bare}{context}").parse::<Table>().unwrap());
        let before = run(&base).unwrap();
        for change in changes.split([';', '\n']) {
            let (key, value) = change.trim().split_once(" = ").unwrap();
            let schema =
                keys.remove(key).unwrap_or_else(|| panic!("{key} is unknown, or is here twice"));
            let with = |value: Value| {
                let mut scene = base.clone();
                (set(&mut scene, key, value).is_some(), run(&scene))
            };
            let (was_set, after) = with(value.parse().unwrap());
            assert_ne!(after.unwrap(), before, "{key} changes nothing");
            if let Some(default) = schema.get("default").filter(|_| !was_set) {
                assert_eq!(
                    with(Value::try_from(default).unwrap()).1.unwrap(),
                    before,
                    "the default of {key}"
                );
            }
            for (bound, beyond) in [("minimum", -1.0), ("maximum", 1.0)] {
                let Some(limit) = schema[bound].as_f64() else { continue };
                let outside = match schema["type"] == "integer" {
                    true => Value::from((limit + beyond) as i64),
                    false => Value::from(limit + beyond * (0.01 * limit.abs()).max(1e-7)),
                };
                assert!(with(outside).1.is_err(), "{key} passes its {bound}");
            }
        }
    }
    // What only reports show is tried with them.
    keys.retain(|key, _| !key.starts_with("option.") && !["notes", "event.note"].contains(&&**key));
    // Only the editor reads a tracing, and its own tests try those keys.
    keys.retain(|key, _| !key.starts_with("tracing."));
    assert_eq!(keys.keys().collect::<Vec<_>>(), ["format"], "these keys are not tried");
    assert!(Scene::from_text(&format!("format = 2{BASE}")).is_err());
}
