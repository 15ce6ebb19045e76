use std::fs;
use std::path::Path;

use furor::{Scene, Simulation};
use glam::DVec2;

use super::import::{Choices, Import};
use super::tracing::{Ink, Tracing};
use super::*;

const HALL: &str = r#"# A hall.
duration = 60  # a minute

[floor]
walkable = { rect = [0, 0, 20, 10] }  # surveyed
obstacles = [
    { circle = [4, 8, 0.5] },  # a pillar
]

# The way out.
[[exit]]
name = "east"
area = { rect = [19, 4, 20, 6] }

[[crowd]]
name = "fans"
count = 10
area = { rect = [1, 1, 5, 5] }  # by the stage
goal = "east"

# Trouble.
[[event]]
kind = "threat"
position = [3, 3]
crowd = "fans"
"#;

const FANS: Target = Target { kind: Kind::Crowd, index: 0 };

fn hall() -> Document {
    Document::unfiled(HALL, "hall".as_ref())
}

fn draw(document: &mut Document, tool: Tool, from: [f64; 2], to: [f64; 2]) -> Target {
    let shape = tool.shape(from.into(), to.into(), document.items()).unwrap();
    document.edit(None, |draft| tool.add(draft, shape)).unwrap()
}

fn change(document: &mut Document, topic: Option<&str>, change: impl FnOnce(&mut Draft)) {
    let edit = |draft: &mut Draft| {
        change(draft);
        Ok(())
    };
    document.edit(topic.map(str::to_owned), edit).unwrap();
}

fn scene(document: &Document) -> Scene {
    let text = document.preview().unwrap();
    Scene::from_text(&text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn area(document: &Document) -> f64 {
    (scene(document).layout().floor.square_metres * 100.0).round() / 100.0
}

#[test]
fn a_scene_drawn_from_nothing_is_good_after_every_stroke_and_can_be_left() {
    let mut document = Document::blank();
    assert_eq!(document.preview(), None);
    for (tool, from, to) in [
        (Tool::Room, [0.0, 0.0], [12.0, 8.0]),
        (Tool::Room, [10.0, 2.0], [18.0, 6.0]),
        (Tool::Block, [2.0, 7.0], [2.0, 7.0]),
        (Tool::Wall, [5.0, 6.0], [6.0, 7.0]),
        (Tool::Exit, [18.0, 3.0], [18.0, 5.0]),
        (Tool::Wall, [8.0, 0.0], [8.0, 8.0]),
        (Tool::Door, [8.0, 3.0], [8.0, 5.0]),
        (Tool::Zone, [9.0, 1.0], [11.0, 3.0]),
        (Tool::Crowd, [1.0, 1.0], [3.0, 3.0]),
        (Tool::Panicked, [4.0, 1.0], [7.0, 5.0]),
        (Tool::Steward, [10.0, 7.0], [10.0, 7.0]),
        (Tool::Steward, [11.0, 7.0], [11.0, 7.0]),
        (Tool::Trainee, [1.0, 5.0], [1.0, 5.0]),
        (Tool::Hazard, [0.5, 7.5], [0.7, 7.5]),
        (Tool::Event, [3.0, 3.0], [3.0, 3.0]),
    ] {
        draw(&mut document, tool, from, to);
        Simulation::new(&scene(&document)).unwrap();
    }
    let mut run = Simulation::new(&scene(&document)).unwrap();
    run.advance(40.0).unwrap();
    let crowds = run.headcount_by_crowd();
    assert_eq!(crowds.iter().map(|crowd| crowd.entered).collect::<Vec<_>>(), [4, 12, 2, 1]);
    assert_eq!((crowds[0].left, crowds[1].left), (4, 12));
}

#[test]
fn a_drawn_storey_is_left_by_a_drawn_stair_or_stairwell() {
    for tool in [Tool::Stair, Tool::Stairwell] {
        let mut document = hall();
        document.edit(None, |draft| draft.add_storey()).unwrap();
        draw(&mut document, tool, [9.0, 7.0], [14.0, 9.5]);
        document.turn_to(1);
        draw(&mut document, Tool::Crowd, [1.0, 1.0], [4.0, 3.0]);
        let scene = scene(&document).with(&[("duration", "200")]).unwrap();
        let mut run = Simulation::new(&scene).unwrap();
        assert_eq!(run.people().filter(|person| person.storey() == 1).count(), 6);
        assert!(document.items().iter().all(|item| item.name != "fans" || item.shape.is_none()));
        let summary = run.finish();
        assert_eq!((summary.people.left, summary.stairs[0].people), (16, 6), "{tool:?}");
    }
}

#[test]
fn rooms_are_united_and_a_door_opens_just_its_own_width_of_a_wall() {
    let mut document = Document::blank();
    draw(&mut document, Tool::Room, [0.0, 0.0], [10.0, 10.0]);
    let annexe = draw(&mut document, Tool::Room, [8.0, 0.0], [15.0, 4.0]);
    assert_eq!(area(&document), 120.0);
    change(&mut document, None, |draft| draft.remove(annexe));
    draw(&mut document, Tool::Wall, [0.0, 5.0], [10.0, 5.0]);
    assert_eq!(area(&document), 98.0);
    draw(&mut document, Tool::Door, [4.0, 5.0], [6.0, 5.0]);
    assert_eq!(area(&document), 98.4);
}

#[test]
fn an_edit_changes_its_own_value_and_nothing_else() {
    let mut document = hall();
    let moved = pick(document.items(), DVec2::new(2.0, 2.0), 0.1).unwrap().clone();
    assert_eq!(moved.target, FANS);
    let shape = moved.shape.unwrap().moved(DVec2::X * 0.1).with_handle_at(2, DVec2::new(7.0, 6.0));
    change(&mut document, None, |draft| draft.reshape(FANS, &shape));
    assert_eq!(document.text(), HALL.replace("[1, 1, 5, 5]", "[1.1, 1, 7, 6]"));
}

#[test]
fn additions_keep_every_line_and_its_order() {
    let mut document = hall();
    for tool in [Tool::Wall, Tool::Exit, Tool::Door, Tool::Panicked, Tool::Event] {
        draw(&mut document, tool, [10.0, 1.0], [12.0, 3.0]);
    }
    change(&mut document, None, |draft| draft.set(FANS, "emotion.joy", Some(0.5.into())));
    let mut lines = document.text().lines();
    assert!(HALL.lines().all(|old| lines.any(|new| new == old)), "{}", document.text());
    assert_eq!(scene(&document).layout().exits.len(), 2);
}

#[test]
fn a_new_name_is_followed_by_all_that_refers_to_it() {
    let mut document = hall();
    let exit = Target { kind: Kind::Exit, index: 0 };
    change(&mut document, None, |draft| draft.set(exit, "name", Some("fans".into())));
    change(&mut document, None, |draft| draft.set(FANS, "name", Some("mob".into())));
    assert_eq!(
        document.text(),
        HALL.replace("\"fans\"", "\"mob\"").replace("\"east\"", "\"fans\"")
    );
}

#[test]
fn every_shape_of_every_built_in_scene_survives_being_written_back() {
    for name in Scene::built_in_names() {
        let mut document = Document::unfiled(Scene::built_in(name).unwrap().text(), name.as_ref());
        let before = document.items().to_vec();
        change(&mut document, None, |draft| {
            let shaped = before.iter().filter_map(|item| Some((item.target, item.shape.as_ref()?)));
            shaped.for_each(|(target, shape)| draft.reshape(target, shape));
        });
        assert_eq!(document.items().len(), before.len(), "{name}");
        for (old, new) in before.iter().zip(document.items()) {
            let corners = |item: &Item| item.shape.as_ref().map_or([DVec2::ZERO; 2], Shape::bounds);
            let is_near = (0..2).all(|n| corners(old)[n].distance(corners(new)[n]) < 0.002);
            assert!(is_near, "{name}: {old:?} became {new:?}");
        }
    }
}

#[test]
fn undo_takes_back_a_whole_slide_and_redo_brings_it_again() {
    let mut document = hall();
    for count in [11, 12, 13] {
        change(&mut document, Some("count"), |draft| draft.set(FANS, "count", Some(count.into())));
    }
    change(&mut document, None, |draft| draft.remove(Target { kind: Kind::Event, index: 0 }));
    let last = document.text().to_owned();
    document.undo();
    assert_eq!(document.text(), HALL.replace("count = 10", "count = 13"));
    document.undo();
    assert!(document.text() == HALL && !document.can_undo());
    document.redo();
    document.redo();
    assert!(document.text() == last && !document.can_redo());
}

#[test]
fn snapping_prefers_whichever_is_nearer_of_a_corner_and_the_grid() {
    let mut document = Document::blank();
    draw(&mut document, Tool::Room, [0.0, 0.0], [4.3, 4.3]);
    let snapped = |x| snap(document.items(), DVec2::splat(x), 1.0, 0.3).x;
    assert_eq!([4.25, 4.1, 2.6].map(snapped), [4.3, 4.0, 3.0]);
}

#[test]
fn a_file_that_is_not_utf8_opens_with_a_warning_and_is_not_saved_over() {
    let folder = tempfile::tempdir().unwrap();
    let (file, bytes) = (folder.path().join("old.toml"), b"title = 'caf\xe9'\n");
    fs::write(&file, bytes).unwrap();
    let mut document = Document::open(&file).unwrap();
    assert!(document.warning().unwrap().cause.contains("not UTF-8"));
    let text = document.text().to_owned();
    assert!(document.save(&text, &text, &file).is_err());
    assert_eq!(fs::read(&file).unwrap(), bytes);
    document.save(&text, &text, &folder.path().join("new.toml")).unwrap();
}

#[test]
fn a_picture_gets_its_scale_from_two_clicks_and_a_bad_one_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let (file, mut document) = (folder.path().join("plan.png"), hall());
    let png = tiny_skia::Pixmap::new(200, 100).unwrap().encode_png().unwrap();
    fs::write(&file, &png).unwrap();
    let (ink, name) = (Ink::open(&file).unwrap(), document.name_of(&file));
    change(&mut document, None, |draft| Tracing::add(draft, name, &ink, DVec2::ZERO));
    let tracing = Tracing::of(document.table(), 0).unwrap();
    let half = DVec2::X * tracing.bounds[1].x / 2.0;
    change(&mut document, None, |draft| {
        tracing.calibrate(draft, [DVec2::ONE, DVec2::ONE + half], 7.0);
        tracing.calibrate(draft, [half, half], 5.0);
    });
    let saved = folder.path().join("hall.toml");
    write_scene(&saved, &moved(document.text(), document.path(), &saved)).unwrap();
    let tracing = Tracing::of(Document::open(&saved).unwrap().table(), 0).unwrap();
    assert_eq!((tracing.file.as_str(), tracing.bounds[1]), ("plan.png", DVec2::new(14.0, 7.0)));
    assert_eq!(Scene::open(&saved).unwrap().files().unwrap()[1].1, png);

    for bytes in [&png[..40], b"GIF89a", b""] {
        fs::write(&file, bytes).unwrap();
        assert!(Ink::open(&file).is_err());
    }
    assert!(Ink::open(Path::new("")).is_err());
}

#[test]
fn a_door_is_set_into_a_slanted_wall_and_only_then_can_people_pass() {
    let mut document = hall();
    let whole = area(&document);
    draw(&mut document, Tool::Wall, [9.0, -1.0], [18.0, 11.0]);
    let walled = area(&document);
    assert!(
        walled < whole
            && Scene::from_text(document.text()).and_then(|s| Simulation::new(&s)).is_err()
    );
    // Beside the wall, as the grid would leave the pointer.
    draw(&mut document, Tool::Door, [13.0, 4.0], [14.2, 5.6]);
    assert!((area(&document) - walled - 2.0 * 0.2).abs() < 0.011);
    draw(&mut document, Tool::Door, [16.5, 9.0], [16.5, 9.0]);
    assert!((area(&document) - walled - 3.2 * 0.2).abs() < 0.011);
    assert_eq!(Simulation::new(&scene(&document)).unwrap().finish().people.left, 10);
}

#[test]
fn a_mistake_is_traced_to_the_thing_that_causes_it_and_to_its_storey() {
    let mut document = hall();
    document.edit(None, |draft| draft.add_storey()).unwrap();
    document.turn_to(1);
    let astray = draw(&mut document, Tool::Exit, [40.0, 1.0], [42.0, 3.0]);
    let error = Scene::from_text(document.text()).unwrap_err();
    assert_eq!(Target::at_fault(error.key().unwrap(), document.table()), Some((astray, 1)));
    let wall = Target { kind: Kind::Wall, index: 0 };
    assert_eq!(Target::at_fault("storey[0].obstacles[0]", document.table()), Some((wall, 1)));
    assert_eq!(Target::at_fault("crowd[7].area", document.table()), None);
}

#[test]
fn an_option_is_made_from_menus_and_follows_a_new_name() {
    let mut document = hall();
    let option = document.edit(None, |draft| Ok(options::add_option(draft))).unwrap();
    let names = document.names();
    let count =
        options::changeable(FANS, names).into_iter().find(|field| field.key == "count").unwrap();
    assert_eq!(options::first_value(FANS, &count, names), 10.into());
    let set =
        toml::Table::from_iter([(options::prefix(FANS, names.scene) + &count.key, 25.into())]);
    change(&mut document, None, |draft| {
        draft.set(option, "set", Some(set.into()));
        draft.set(FANS, "name", Some("mob".into()));
    });
    assert_eq!(options::resolve("crowd.mob.count", document.names()).unwrap().0, "mob");
    assert_eq!(scene(&document).with_option("option 1").unwrap().layout().crowds[0].count, 25);
    let nested = toml::toml! { crowd = { mob = { speed = { min = 1, max = 2 } } } };
    assert_eq!(
        Vec::from_iter(options::changes(&nested, document.names()).keys()),
        ["crowd.mob.speed"]
    );
}

#[test]
fn a_plan_s_layers_are_guessed_from_their_names_and_its_unit_is_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("office.svg");
    let layers = r#"<g id="Walls"><path d="M0 0H20000V10000"/><path d="M20000 10000H0V0"/></g><g id="Notes"><path d="M0 0L900 900"/></g>"#;
    fs::write(&file, format!(r#"<svg xmlns="http://www.w3.org/2000/svg">{layers}</svg>"#)).unwrap();
    let mut import = Import::new(&file, Choices::default());
    let settle = |import: &mut Import| {
        while import.current().is_none() {
            import.update();
            assert!(!matches!(import.plan, Some(Err(_))));
            std::thread::yield_now();
        }
        import.current().unwrap().clone()
    };
    assert!(settle(&mut import).unwrap_err().cause().contains("unit"));
    assert_eq!(import.choices.layers[0], ["Walls"]);
    import.choices.unit = Some("mm".into());
    let start = settle(&mut import).unwrap();
    assert!((start.scene().layout().floor.square_metres - 197.0).abs() < 1.0);
    let floor = &start.scene().text().parse::<toml::Table>().unwrap()["floor"];
    assert_eq!(Choices::of(floor), import.choices);
    assert!(Document::open(&file).is_err(), "a plan is never a document");
}
