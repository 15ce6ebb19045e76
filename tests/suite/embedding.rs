//! The promise: a game can own the movement, and no call of its can leave a run half changed.

use furor::{Action, Command, Emotion, Options, Scene, SceneBuilder, Shape, Simulation, Whom};

fn square() -> SceneBuilder {
    Scene::on_floor(Shape::Rect([0.0, 0.0, 40.0, 20.0]))
        .exit("gate", Shape::Rect([39.0, 8.0, 40.0, 12.0]))
        .crowd_at("folk", &[[5.0, 5.0], [6.0, 5.0], [7.0, 5.0]])
        .crowd_at("chiefs", &[])
        .set("crowd.*.goal", "stay")
        .set("crowd.chiefs.leader", true)
}

fn game(scene: SceneBuilder) -> Simulation {
    let options = Options::default().walks(false).endless(true);
    Simulation::with_options(&scene.build().unwrap(), options).unwrap()
}

#[test]
fn a_built_scene_runs_as_the_same_file_does() {
    let built = Scene::on_floor(Shape::Wkt("POLYGON ((0 0, 20 0, 20 9, 0 9, 0 0))".into()))
        .obstacle(Shape::Polygon(vec![[9.0, 0.0], [10.0, 0.0], [10.0, 6.0]]))
        .exit("the \"end\"", Shape::Rect([19.0, 0.0, 20.0, 9.0]))
        .zone("bar", Shape::Circle([6.0, 7.0, 1.0]))
        .door("gate", Shape::Rect([12.0, 0.0, 12.2, 9.0]))
        .hazard("fire", Shape::Circle([1.0, 1.0, 0.5]))
        .crowd("guests", 20, Shape::Rect([0.0, 0.0, 8.0, 9.0]))
        .event(Command::close("gate").at(2.0))
        .set("crowd.guests.goal", "['bar', 'exit']")
        .set("duration", 9.5);
    let written = r#"duration = 9.5
        floor = { walkable = { rect = [0, 0, 20, 9] }, obstacles = ["POLYGON ((9 0, 10 0, 10 6, 9 0))"] }
        exit = [{ area = { rect = [19, 0, 20, 9] } }]
        zone = [{ name = "bar", area = { circle = [6, 7, 1] } }]
        door = [{ name = "gate", area = { rect = [12, 0, 12.2, 9] } }]
        hazard = [{ area = { circle = [1, 1, 0.5] } }]
        crowd = [{ count = 20, area = { rect = [0, 0, 8, 9] }, goal = ["bar", "exit"] }]
        event = [{ kind = "close", door = "gate", at = 2 }]"#;
    let digest = |scene: Scene| Simulation::new(&scene).unwrap().finish().digest;
    assert_eq!(digest(built.build().unwrap()), digest(Scene::from_text(written).unwrap()));
    let error = built.zone("void", Shape::Circle([f64::NAN, 0.0, 1.0])).build().unwrap_err();
    assert!(error.excerpt().is_some_and(|(text, span)| text[span].contains("nan")), "{error}");
}

#[test]
fn a_placed_person_has_the_velocity_of_its_placings_at_any_frame_rate() {
    for rate in [7, 30, 144] {
        let mut game = game(square());
        // Past a reordering of the columns, which is due every 2 s.
        for frame in 0..3 * rate {
            game.place(&[(2, [7.0, 5.0 + 1.5 * f64::from(frame) / f64::from(rate)])]).unwrap();
            game.advance(1.0 / f64::from(rate)).unwrap();
            let [x, y] = game.person(2).unwrap().velocity();
            assert!(frame == 0 || x == 0.0 && (y - 1.5).abs() < 0.01, "{rate}: {x}, {y}");
        }
        assert!(game.person(2).unwrap().heading()[1] > 0.99);
        game.advance(1.0).unwrap();
        assert_eq!(game.person(2).unwrap().velocity(), [0.0; 2], "left alone, it stands");
        game.place(&[(2, [35.0, 15.0])]).unwrap();
        assert_eq!(game.person(2).unwrap().velocity(), [0.0; 2], "a jump is no walk");
    }
}

#[test]
fn placed_people_have_the_density_that_standing_ones_have() {
    let rows: Vec<_> = (0..49).map(|n| [n / 7, n % 7].map(|i| 10.0 + 0.5 * f64::from(i))).collect();
    let scene = square().crowd_at("block", &rows);
    let [placed, standing] =
        [game(scene.clone()), Simulation::new(&scene.build().unwrap()).unwrap()]
            .map(|mut run| run.advance(0.2).map(|()| run.person(27).unwrap().density()).unwrap());
    assert!(placed == standing && (placed - 4.0).abs() < 0.5, "{placed}, {standing}");
}

#[test]
fn the_frightened_wish_to_flee_and_stay_where_they_are_put() {
    let mut game = game(square());
    game.command(&Command::evoke(Emotion::Fear, [3.0, 5.0]).lasting(3.0)).unwrap();
    game.advance(3.0).unwrap();
    let person = game.person(1).unwrap();
    assert_eq!((person.action(), person.position()), (Action::Flee, [6.0, 5.0]));
    assert_eq!(person.focus(), Some([3.0, 5.0]));
    assert!(person.wished_velocity()[0] > 1.0 && person.push() > 0.0);
}

#[test]
fn a_group_outlives_its_leader_under_every_architecture() {
    for architecture in furor::Architecture::built_in() {
        let mut game = game(square().set("architecture", architecture.id()));
        let chief = game.add("chiefs", [6.0, 6.0]).unwrap();
        game.advance(1.0).unwrap();
        assert_eq!(game.person(0).unwrap().group().unwrap().leader().id(), chief);

        game.command(&Command::remove(Whom::People(&[chief]))).unwrap();
        let group = game.person(0).unwrap().group().unwrap();
        assert!(group.members().len() == 3 && group.leader().id() != chief);
        game.command(&Command::evoke(Emotion::Anger, [6.0, 4.0]).lasting(2.0)).unwrap();
        game.advance(2.0).unwrap();
        assert!(game.people().all(|person| person.emotions().anger > 0.3), "{architecture:?}");
    }
}

#[test]
fn a_refused_call_changes_nothing() {
    let mut game = game(square());
    game.advance(0.03).unwrap();
    let mut twin = game.clone();
    for seconds in [-1.0, f64::NAN, f64::INFINITY, 1.8e9] {
        assert!(game.advance(seconds).unwrap_err().is_bad_input());
    }
    for (id, point) in [(9, [5.0, 5.0]), (1, [f64::NAN, 5.0]), (1, [-2.0, 5.0]), (1, [1e30, 1e30])]
    {
        assert!(game.place(&[(0, [9.0, 9.0]), (id, point)]).is_err());
    }
    assert!(game.add("nobody", [5.0, 5.0]).is_err() && game.add("folk", [99.0, 5.0]).is_err());
    assert!(game.command(&Command::remove(Whom::People(&[0, 9]))).is_err());
    assert!(game.command(&Command::alarm().at(-1.0)).is_err());
    let [after, untouched] = [&mut game, &mut twin].map(|run| {
        run.advance(0.0).and_then(|()| run.advance(1.02)).unwrap();
        (run.add("folk", [9.0, 9.0]).unwrap(), run.time(), run.summary().digest)
    });
    assert_eq!(after, untouched);
}

#[test]
fn a_long_span_stops_at_the_end_or_when_told() {
    let mut run = Simulation::new(&square().set("duration", 2).build().unwrap()).unwrap();
    run.advance_while(1e300, |run| run.time() < 1.0).unwrap();
    run.advance(0.0).unwrap();
    assert_eq!(run.time(), 1.0);
    run.advance(f64::MAX).unwrap();
    assert_eq!(run.time(), 2.0);
}

#[test]
fn a_command_for_later_outlasts_thousands_of_others() {
    let mut game = game(square());
    game.command(&Command::end("late").at(5.0)).unwrap();
    for n in 0..20_000 {
        game.command(&Command::move_to(Whom::People(&[0]), [5.0, 5.0 + f64::from(n % 2)])).unwrap();
    }
    game.advance(60.0).unwrap();
    assert_eq!((game.time(), game.summary().outcome.as_deref()), (5.0, Some("late")));
    assert!(game.timeline().all(|firing| firing.kind == "move"));
}

#[test]
fn a_run_with_placings_does_not_pass_for_replayable() {
    let mut run = Simulation::new(&square().build().unwrap()).unwrap();
    assert!(run.replay().is_ok());
    run.place(&[(0, [9.0, 9.0])]).unwrap();
    assert!(run.replay().unwrap_err().cause().contains("moves people"));
}
