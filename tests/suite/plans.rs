//! The promise: a user can see what a plan gave before trusting it, a mapped building becomes a scene
//! that empties, and a scene that opened with the release still opens.

use std::fs;
use std::path::Path;
use std::process::Command;

use furor::{Options, Scene, Simulation, StairKind};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Value, json};

/// A hall with an exit; a room behind a wall; and one behind a slit that no body passes.
const ROOMS: &str = "duration = 1
floor.walkable.rect = [0, 0, 20, 10]
floor.obstacles = [{ rect = [14, 0, 14.2, 10] }, { rect = [3, 0, 3.2, 4.9] }, { rect = [3, 5.1, 3.2, 10] }]
exit = [{ name = 'door', area.rect = [8, 0, 9, 1] }]
crowd = [{ positions = [[8, 5]] }]";

fn causes(scene: &Scene) -> Vec<String> {
    Simulation::new(scene).unwrap().warnings().into_iter().map(|warning| warning.cause).collect()
}

#[test]
fn parts_that_are_cut_off_are_counted_sized_and_placed() {
    let scene = Scene::from_text(ROOMS).unwrap();
    assert_eq!(
        causes(&scene),
        [
            "2 parts of the floor, 88 m² in all, are cut off from every exit: 58 m² at (17.1, 5.0), 30 m² at (1.5, 5.0)"
        ]
    );
    let exits = "[{ area.rect = [8, 0, 9, 1] }, { area.rect = [0, 0, 1, 1] }, { area.rect = [19, 0, 20, 1] }]";
    assert!(scene.with(&[("exit", exits)]).unwrap().cut_off().is_empty());
    assert_eq!(scene.with(&[("exit", "[]")]).unwrap().cut_off().len(), 2);
    let vast = Scene::from_text(
        "duration = 1\nfloor.walkable.rect = [0, 0, 8000, 6000]\ncrowd = [{ count = 20 }]",
    );
    assert_eq!(
        causes(&vast.unwrap()),
        ["the floor has 48.00 km² for 20 people, which is an unlikely size"]
    );
}

#[test]
fn any_pieces_join_into_one_polygon_of_the_same_area() {
    let mut random = Pcg32::seed_from_u64(1);
    for _ in 0..10 {
        let square = |_| {
            let [x, y] = [500_000, 5_400_000].map(|origin| origin + 2 * random.random_range(0..6));
            format!("POLYGON (({x} {y}, {0} {y}, {0} {1}, {x} {1}))", x + 2, y + 2)
        };
        let squares: String = (0..8).map(square).collect();
        let floor =
            Scene::from_text(&format!("floor.walkable = '{squares}'\ncrowd = [{{ count = 1 }}]"))
                .unwrap()
                .layout()
                .floor;
        let joined = floor.in_one_piece();
        assert!(
            joined.polygons.len() == 1 && (joined.square_metres - floor.square_metres).abs() < 0.05,
            "{squares}"
        );
    }
}

#[test]
fn a_picture_can_frame_a_part_and_show_a_grid_names_and_what_is_cut_off() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.toml"), ROOMS).unwrap();
    let render = |words: &str| {
        let words = format!("render a.toml --width 320 --out a.png {words}");
        let mut command = Command::new(env!("CARGO_BIN_EXE_furor"));
        let output = command.current_dir(&folder).args(words.split_whitespace()).output().unwrap();
        if !output.status.success() {
            return Err(String::from_utf8(output.stderr).unwrap());
        }
        Ok(tiny_skia::Pixmap::load_png(folder.path().join("a.png")).unwrap())
    };
    let pink = |words: &str| {
        let picture = render(words).unwrap();
        let is_pink = |pixel: &&tiny_skia::PremultipliedColorU8| {
            u16::from(pixel.red()) > u16::from(pixel.green()) + 30
        };
        picture.pixels().iter().filter(is_pink).count() as f64 / picture.pixels().len() as f64
    };
    assert!(pink("") < 0.01 && (0.25..0.44).contains(&pink("--cut-off")));
    assert!(pink("--cut-off --frame 4,0,13,9") < 0.01 && pink("--cut-off --frame 15,1,19,5") > 0.8);
    assert!(["--grid", "--names"].iter().all(|aid| render(aid) != render("")));
    assert!(
        render("--frame -9,-9,-1,-1").unwrap_err().contains("spans (0.0, 0.0) to (20.0, 10.0)")
    );
    assert!(render("--frame 1,2,3").unwrap_err().contains("four numbers"));
}

fn write_map(folder: &Path, features: &[(Value, &str, Value)]) {
    let feature = |(tags, kind, points): &(Value, &str, Value)| json!({"type": "Feature", "properties": tags, "geometry": {"type": kind, "coordinates": points}});
    let map = json!({"type": "FeatureCollection", "features": features.iter().map(feature).collect::<Vec<_>>()});
    fs::write(folder.join("map.geojson"), map.to_string()).unwrap();
}

#[test]
fn a_mapped_building_becomes_a_scene_of_all_its_storeys_that_empties() {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), Pcg32::seed_from_u64(2));
    for style in 0..4 {
        let (sine, cosine) = random.random_range(0.0..6.3_f64).sin_cos();
        let at = |x: f64, y: f64| [x * cosine - y * sine, x * sine + y * cosine];
        let rect =
            |[x0, y0, x1, y1]: [f64; 4]| json!([[at(x0, y0), at(x1, y0), at(x1, y1), at(x0, y1)]]);
        let (width, depth) = (random.random_range(2.4..3.2), random.random_range(4.5..6.0));
        let mut features = vec![
            (
                json!({"indoor": "corridor", "level": "0", "repeat_on": "1-2"}),
                "Polygon",
                rect([0.0, 0.0, 14.0, 4.0]),
            ),
            (json!({"indoor": "room", "level": "1"}), "Polygon", rect([6.0, 4.0, 11.0, 8.0])),
            (json!({"entrance": "main"}), "Point", json!(at(14.0, 3.0))),
        ];
        let steps = |tags: Value, from: f64, to: f64, y: f64| {
            (tags, "LineString", json!([at(from, y), at(to, y)]))
        };
        match style {
            // A stair room, with its door in its end or with none; open steps; and escalators.
            0 | 1 => {
                features.push((json!({"indoor": "room", "stairs": "yes", "level": "0-2"}), "Polygon", rect([1.0, 4.0, 1.0 + width, 4.0 + depth])));
                features.extend((style == 0).then(|| (json!({"door": "yes", "level": "0-2"}), "Point", json!(at(2.2, 4.0)))));
            }
            2 => features.extend(["0;1", "1;2"].map(|level| steps(json!({"highway": "steps", "incline": "up", "level": level}), 3.0, 9.0, 1.0))),
            _ => features.extend(["0;1", "1;2"].map(|level| {
                steps(json!({"highway": "steps", "incline": "down", "conveying": "forward", "level": level}), 3.0, 9.0, 1.0)
            })),
        }
        write_map(folder.path(), &features);
        let plan = folder.path().join("map.geojson");
        let scene =
            Scene::starter(folder.path().join("a.toml"), Some(&plan), &[("floor.unit", "m")])
                .unwrap();
        let layout = scene.layout();
        let counts =
            [layout.storeys.len(), layout.stairs.len(), layout.exits.len(), layout.crowds.len()];
        assert!(counts == [3, 2, 1, 3] && scene.cut_off().is_empty(), "{}", scene.text());
        assert_eq!(layout.stairs[0].kind == StairKind::Escalator, style == 3);
        assert_eq!(layout.stairs[0].flights.len(), if style < 2 { 2 } else { 1 });
        let mut run = Simulation::with_options(&scene, Options::default().observe(false)).unwrap();
        run.advance(200.0).unwrap();
        assert_eq!(run.headcount().inside, 0, "{}", scene.text());

        let one =
            Scene::starter("a.toml", Some(&plan), &[("floor.unit", "m"), ("floor.level", "1")]);
        assert_eq!(one.unwrap().layout().storeys.len(), 1);
    }
}

#[test]
fn a_scene_with_someone_in_what_is_now_a_wall_still_opens_with_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let plan = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 10"><rect id="room" width="20" height="10"/>
        <rect id="booth" x="2" y="4.1" width="1.8" height="1.8" fill="none" stroke="black"/></svg>"#;
    fs::write(folder.path().join("a.svg"), plan).unwrap();
    let open = |x: u32| {
        let floor = "floor = { file = 'a.svg', unit = 'm', walkable_layers = ['room'], wall_layers = ['booth'] }";
        let text = format!("{floor}\ncrowd = [{{ positions = [[{x}, 5]], goal = 'stay' }}]");
        let scene = Scene::from_text_at(&text, folder.path().join("a.toml"))?;
        Ok::<_, furor::Error>(
            scene.warnings().iter().any(|warning| warning.cause.contains("tidy = false")),
        )
    };
    assert!(!open(10).unwrap() && open(3).unwrap() && open(30).is_err());
}

#[test]
fn a_scene_that_was_written_for_a_misread_plan_still_opens_with_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let open = |file: &str, [x, y]: [u32; 2]| {
        let text = format!("floor.file = '{file}'\ncrowd = [{{ positions = [[{x}, {y}]] }}]");
        Scene::from_text_at(&text, folder.path().join("a.toml")).map(|scene| {
            let is_doubted =
                scene.warnings().iter().any(|warning| warning.cause.contains("likely wrong"));
            (scene.layout().floor.square_metres.round(), is_doubted)
        })
    };
    fs::write(
        folder.path().join("feet.wkt"),
        "SRID=2263;POLYGON ((1000 0, 1100 0, 1100 50, 1000 50))",
    )
    .unwrap();
    assert_eq!(open("feet.wkt", [310, 5]).unwrap(), (465.0, false));
    assert_eq!(open("feet.wkt", [1050, 25]).unwrap(), (5000.0, true));
    assert!(open("feet.wkt", [5000, 25]).unwrap_err().cause().contains("not on the floor"));

    // That release deleted a small sealed room, so a crowd on the whole floor had a way out.
    let rooms = "MULTIPOLYGON (((0 0, 20 0, 20 9, 0 9)), ((0 10, 3 10, 3 13, 0 13)))";
    fs::write(folder.path().join("rooms.wkt"), rooms).unwrap();
    let text = "duration = 1\nfloor.file = 'rooms.wkt'\nexit = [{ area.rect = [0, 0, 1, 1] }]\ncrowd = [{ count = 100 }]";
    let run =
        Simulation::new(&Scene::from_text_at(text, folder.path().join("a.toml")).unwrap()).unwrap();
    assert!(
        run.people().all(|person| person.position()[1] < 9.0)
            && run.warnings()[0].cause.contains("9 m²")
    );

    let rect = |east: u32| json!([[[1000, 0], [east, 0], [east, 10], [1000, 10]]]);
    write_map(
        folder.path(),
        &[
            (json!({"building": "yes"}), "Polygon", rect(1040)),
            (json!({"indoor": "area"}), "Polygon", rect(1020)),
        ],
    );
    assert_eq!(open("map.geojson", [1010, 5]).unwrap(), (200.0, false));
    assert_eq!(open("map.geojson", [1030, 5]).unwrap(), (400.0, true));
}

#[test]
fn what_is_said_of_a_plan_lasts_as_long_as_the_way_it_is_read() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.wkt"), "SRID=999999;POLYGON ((0 0, 9 0, 9 9, 0 9))").unwrap();
    let scene = Scene::from_text_at(
        "floor.file = 'a.wkt'\ncrowd = [{ count = 1 }]",
        folder.path().join("a.toml"),
    );
    let scene = scene.unwrap().with_seed(2).unwrap();
    assert_eq!(scene.plan_notes(), ["a.wkt: the plan is 9.0 by 9.0 m if it is in metres"]);
    assert_eq!(Simulation::new(&scene).unwrap().warnings()[0].line, Some(1));
    let settled = scene.with(&[("floor.unit", "m")]).unwrap();
    assert_eq!((settled.warnings(), settled.plan_notes().len()), (&[][..], 1));
}
