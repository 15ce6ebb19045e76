//! Announcements, and stewards who hold a line, meter a queue and redirect.

use furor::{Command, Emotion, Goal, Scene, Whom};

use super::{
    after, crowd, event, every_way, every_way_that_can_calm, give, go_on, hall, in_the_room, mean,
    members, why,
};

/// Forty people bound east, and a line of four across the hall at x = 30.
fn line(act: &str, settings: &[(&str, &str)]) -> Scene {
    let stewards = crowd(
        "line",
        "positions = [[30, 1.2], [30, 3.7], [30, 6.3], [30, 8.8]]; role = 'steward'; goal = 'stay'",
    );
    let more = format!(
        "goal = 'east'{stewards}{}",
        event("act", &format!("by = 'line'; act = 'hold-back'; {act}"))
    );
    let many = [("crowd.people.count", "40"), ("crowd.people.area", "{ rect = [14, 0, 26, 10] }")];
    hall(&more, &[&many, settings].concat())
}

#[test]
fn a_line_holds_the_calm_without_a_crush_or_a_jam_and_lets_them_go_when_it_ends() {
    for (way, scene) in every_way(&line("lasts = 20", &[])) {
        let run = after(&scene, 20.0);
        assert!(members(&run, 0).all(|person| person.position()[0] < 30.0), "{way}");
    }
    let mut run = after(&line("lasts = 60", &[("crowd.people.count", "200")]), 59.0);
    assert!(members(&run, 0).all(|person| person.position()[0] < 30.0 && person.density() < 5.0));
    assert!(members(&run, 0).filter(|person| person.is_waiting()).count() > 180);
    assert_eq!(run.jams(), []);
    let front =
        members(&run, 0).max_by(|a, b| a.position()[0].total_cmp(&b.position()[0])).unwrap().id();
    assert!(why(&run, front).contains("Stewards hold it back"));
    go_on(&mut run, 60.0);
    assert_eq!(run.headcount().left, 200);
}

#[test]
fn one_steward_behind_a_doorway_holds_or_meters_it_and_the_queue_stays_loose() {
    let steward = crowd("steward", "positions = [[25.7, 9.4]]; role = 'steward'; goal = 'stay'");
    let inside =
        [("crowd.people.count", "100"), ("crowd.people.area", "{ rect = [17, 11, 33, 16] }")];
    for (flow, expected) in [("", 0..=0), ("flow = 0.5", 16..=21)] {
        let act = event("act", &format!("by = 'steward'; act = 'hold-back'; lasts = 60; {flow}"));
        let run = after(&hall(&format!("{steward}{act}"), &inside), 40.0);
        let through = 100 - members(&run, 0).filter(|person| person.position()[1] > 9.0).count();
        assert!(expected.contains(&through), "{through} with `{flow}`");
        let crush = run.summary().crush.person_seconds;
        assert!(crush < 100.0, "{crush} of 4,000 person-seconds in a crush with `{flow}`");
    }
}

#[test]
fn the_stronger_the_feeling_the_more_break_through() {
    let through = |emotion: &str, level: &str, act: &str| {
        let key = format!("crowd.people.emotion.{emotion}");
        let held = [
            (&*key, level),
            ("crowd.people.hold", "true"),
            ("crowd.people.when_afraid", "keep-goal"),
        ];
        after(&line(&format!("lasts = 30; {act}"), &held), 30.0).headcount().left
    };
    for emotion in ["fear", "anger"] {
        let [mild, strong, full] = ["0.3", "0.7", "1"].map(|level| through(emotion, level, ""));
        assert!(
            mild == 0 && (5..35).contains(&strong) && full >= 36,
            "{emotion}: {mild}, {strong}, {full}"
        );
    }
    assert!(through("fear", "0.7", "intensity = 2") <= 1);
}

#[test]
fn a_line_lets_through_its_flow_and_keeps_families_together() {
    for (flow, party) in [(0.25, "1"), (1.0, "1"), (0.5, "4")] {
        let run = after(
            &line(&format!("lasts = 60; flow = {flow}"), &[("crowd.people.party", party)]),
            32.0,
        );
        let past = 40 - members(&run, 0).filter(|person| person.position()[0] < 30.0).count();
        assert!((past as f64 - 30.0 * flow).abs() <= 4.0, "{past} passed at {flow} a second");
    }
}

#[test]
fn those_who_are_held_can_be_sent_along_the_line_or_back() {
    for (goal, left) in [("west", 40), ("room", 0)] {
        let mut run = after(&line("lasts = 200", &[]), 20.0);
        give(
            &mut run,
            Command::act("line", "direct").to(Goal::Place(goal)).radius(10.0).lasting(5.0),
        );
        go_on(&mut run, 70.0);
        assert_eq!((run.headcount().left, in_the_room(&run) as u64), (left, 40 - left), "{goal}");
    }
}

#[test]
fn the_panicked_are_directed_only_once_they_are_calmed() {
    let more = "goal = 'stay'\nwhen_afraid = 'keep-goal'\nemotion.fear = 1\nhalf_life = 1e6"
        .to_owned()
        + &crowd("trainee", "positions = [[22, 2]]; role = 'trainee'; side = 'staff'");
    for (way, scene) in every_way_that_can_calm(&hall(&more, &[])) {
        let (mut run, direct) = (
            after(&scene, 0.0),
            Command::act("trainee", "direct").to(Goal::Place("room")).radius(9.0),
        );
        give(&mut run, direct.clone().lasting(0.5));
        go_on(&mut run, 1.0);
        give(&mut run, Command::act("trainee", "calm").radius(12.0).lasting(15.0));
        go_on(&mut run, 15.0);
        give(&mut run, direct);
        go_on(&mut run, 30.0);
        let [early, calm, late] = &run.acts()[..] else { panic!("three acts") };
        assert_eq!(
            (early.reached, early.heeded, late.heeded, in_the_room(&run)),
            (12, Some(0), Some(12), 12),
            "{way}"
        );
        assert!(
            calm.before.fear > 0.8 && calm.after.fear < 0.4 && calm.heeded.is_none(),
            "{way}: {calm:?}"
        );
        assert!(
            calm.to_string()
                .starts_with("“calm” by “trainee” reached 12 people. Their fear fell from"),
            "{calm}"
        );
    }
}

#[test]
fn an_announcement_moves_its_share_and_they_keep_to_it_in_a_fright() {
    let settings = [
        ("crowd.people.count", "120"),
        ("crowd.people.area", "{ rect = [26, 0, 36, 10] }"),
        ("crowd.people.party", "2"),
    ];
    let warden = crowd("warden", "positions = [[38, 9]]; role = 'steward'; goal = 'stay'");
    let mut run = after(&hall(&format!("goal = 'stay'\nknows = ['east']{warden}"), &settings), 1.0);
    give(&mut run, Command::announce().to(Goal::Place("west")).compliance(0.5).named("PA"));
    give(
        &mut run,
        "kind = 'set-emotion'\ncrowd = 'people'\nemotion.fear = 0.6\nhold = true".parse().unwrap(),
    );
    let mut west = std::collections::BTreeSet::new();
    for _ in 0..40 {
        go_on(&mut run, 0.5);
        west.extend(
            members(&run, 0).filter(|person| person.position()[0] < 20.0).map(|person| person.id()),
        );
    }
    let record = &run.acts()[0];
    assert_eq!((record.reached, &record.crowds[..]), (120, &["people".to_owned()][..]));
    assert!(
        (44..=76).contains(&west.len()) && record.heeded == Some(west.len() as u64),
        "{} and {record}",
        west.len()
    );
    assert!(west.iter().all(|id| west.contains(&(id ^ 1))), "a family has split");
    let told = why(&run, members(&run, 0).next().unwrap().id());
    assert!(told.contains("It has heeded the announcement \"PA\""), "{told}");
    assert!(run.person(120).unwrap().position()[0] > 37.0);
}

#[test]
fn an_announcement_reassures_through_walls_but_only_in_its_zone() {
    let feeling = "goal = 'stay'\nreacts = false\nemotion.fear = 0.8\nhalf_life = 1000";
    let more = format!(
        "{feeling}{}",
        crowd("inside", &format!("count = 12; area.rect = [15, 12, 19, 16]; {feeling}"))
    );
    for (way, scene) in every_way_that_can_calm(&hall(&more, &[])) {
        let mut run = after(&scene, 1.0);
        give(&mut run, Command::announce().in_zone("room").lasting(12.0));
        go_on(&mut run, 12.0);
        let [outside, inside] = [0, 1].map(|crowd| mean(&run, crowd, Emotion::Fear));
        assert!(outside > 0.7 && inside < outside - 0.2, "{way}: {outside} and {inside}");
    }
}

#[test]
fn the_all_clear_undoes_what_people_were_told_and_a_new_goal_replaces_it() {
    let mut run = after(
        &hall(&format!("goal = 'room'{}", event("announce", "at = 1; goal = 'lawn'")), &[]),
        20.0,
    );
    assert_eq!(in_the_room(&run), 0);
    let mut redirected = run.clone();
    give(&mut redirected, Command::set_goal(Whom::Everyone, Goal::Stay));
    for (run, expected) in [(&mut run, 12), (&mut redirected, 0)] {
        give(run, Command::all_clear());
        go_on(run, 40.0);
        assert_eq!(in_the_room(run), expected);
    }
}
