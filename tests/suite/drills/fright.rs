//! What the frightened do, attackers, patience, and a crowd's own half-life.

use furor::{Action, Command, Emotion};

use super::{
    after, crowd, event, every_way, every_way_that_can_calm, give, go_on, hall, in_the_room, mean,
    members, why,
};

const HIDE: &str = "goal = 'stay'\nwhen_afraid = 'room'\n";
const FRIGHT: &str = "at = 1; crowd = 'people'; emotion.fear = 0.9; hold = 3";

#[test]
fn people_hide_and_stay_hidden_through_calm_and_an_alarm() {
    let more = format!("{HIDE}{}{}", event("set-emotion", FRIGHT), event("alarm", "at = 25"));
    for (way, scene) in every_way(&hall(&more, &[])) {
        assert_eq!(in_the_room(&after(&scene, 45.0)), 12, "{way}");
    }
}

#[test]
fn the_all_clear_gives_hiders_their_own_goal_back() {
    let mut run = after(
        &hall(
            &format!("goal = 'lawn'\nwhen_afraid = 'room'\n{}", event("set-emotion", FRIGHT)),
            &[],
        ),
        30.0,
    );
    assert!(
        why(&run, 0).contains("Since it took fright, its goal is to wait at the zone \"room\""),
        "{}",
        why(&run, 0)
    );
    give(&mut run, Command::all_clear());
    go_on(&mut run, 45.0);
    assert!(
        members(&run, 0).all(|person| person.position()[0] > 25.5 && person.position()[1] < 9.5)
    );
}

#[test]
fn hiders_who_are_found_run() {
    let attacker = crowd(
        "attacker",
        "positions = [[30, 13]]; start = 30; role = 'attacker'; goal.position = [15, 13]",
    );
    let mut run =
        after(&hall(&format!("{HIDE}{attacker}{}", event("set-emotion", FRIGHT)), &[]), 29.0);
    assert_eq!(in_the_room(&run), 12);
    go_on(&mut run, 50.0);
    assert!(run.headcount().left >= 10, "{:?}", run.headcount());
}

#[test]
fn someone_who_keeps_its_goal_hurries_there_but_does_not_stand_in_a_fire() {
    let arrives = |fear: &str| {
        let scene = hall(
            "goal = 'east'\nwhen_afraid = 'keep-goal'\nhold = true",
            &[
                ("crowd.people.area", "{ rect = [3, 3, 7, 7] }"),
                ("crowd.people.emotion.fear", fear),
            ],
        );
        after(&scene, 80.0).clearance_seconds().unwrap()
    };
    let (calm, afraid) = (arrives("0"), arrives("0.9"));
    assert!((12.0..0.7 * calm).contains(&afraid), "{afraid} s afraid, and {calm} s calm");

    let fire = "[[hazard]]\narea.circle = [18, 5, 0.5]\nspread = 0.2\ndisables_after = 5\n";
    let people =
        after(&hall(&format!("goal = 'stay'\nwhen_afraid = 'keep-goal'\n{fire}"), &[]), 70.0)
            .headcount();
    assert_eq!((people.left, people.down), (12, 0));
}

#[test]
fn an_attacker_frightens_and_harms_one_at_a_time_and_feels_nothing() {
    let keys = "positions = [[12, 5]]; role = 'attacker'; goal.follow = 'people'; harms = { radius = 0.8, every = 2 }";
    let scene = hall(
        &format!("goal = 'stay'\nreacts = false\n{}", crowd("attacker", keys)),
        &[("crowd.people.count", "5")],
    );
    for (way, scene) in every_way(&scene) {
        let mut run = after(&scene, 6.0);
        assert!(mean(&run, 0, Emotion::Fear) > 0.3, "{way}: {}", mean(&run, 0, Emotion::Fear));
        go_on(&mut run, 14.0);
        let (harms, attacker) = (run.harms(), run.person(5).unwrap());
        assert_eq!((run.headcount().down, harms.len()), (5, 5), "{way}");
        assert!(
            harms.windows(2).all(|pair| pair[1].time - pair[0].time > 1.999),
            "{way}: {harms:?}"
        );
        assert!(
            attacker.emotions().intensity() < 0.01 && attacker.group().is_none(),
            "{way}: {attacker:?}"
        );
        assert_eq!(run.clearance_seconds(), None);
    }
    let told = why(&after(&scene, 20.0), 0);
    assert!(
        told.contains("an attacker, person 5, harmed it") && told.contains("an attacker of crowd"),
        "{told}"
    );
}

#[test]
fn a_wall_stops_an_attacker_and_people_run_away_from_one() {
    let behind = crowd(
        "attacker",
        "positions = [[18, 11]]; role = 'attacker'; goal = 'stay'; harms.radius = 20",
    );
    let run = after(&hall(&format!("goal = 'stay'{behind}"), &[]), 10.0);
    assert_eq!((run.headcount().down, mean(&run, 0, Emotion::Fear)), (0, 0.0));

    // The east exit is the nearer, and he stands before it.
    let before = crowd("attacker", "positions = [[29, 5]]; role = 'attacker'; goal = 'stay'");
    let run = after(&hall(&format!("goal = 'stay'{before}"), &[]), 9.0);
    assert!(
        members(&run, 0)
            .all(|person| person.position()[0] < 21.0 && person.action() == Action::Flee)
    );
}

/// A shut gate across the hall, before the only exit that people know.
const GATE: &str =
    "goal = 'east'\n[[door]]\nname = 'gate'\narea.rect = [33, 0, 33.2, 10]\nopen = false\n";

#[test]
fn waiting_angers_those_whose_patience_runs_out() {
    for (way, scene) in every_way(&hall(GATE, &[("crowd.people.patience", "12")])) {
        let mut run = after(&scene, 15.0);
        assert_eq!(mean(&run, 0, Emotion::Anger), 0.0, "{way}");
        go_on(&mut run, 40.0);
        assert!(members(&run, 0).filter(|person| person.is_waiting()).count() >= 10, "{way}");
        assert!(mean(&run, 0, Emotion::Anger) > 0.25, "{way}: {}", mean(&run, 0, Emotion::Anger));
    }
    assert!(
        why(&after(&hall(GATE, &[("crowd.people.patience", "12")]), 50.0), 0).contains("patience")
    );
    assert_eq!(mean(&after(&hall(GATE, &[]), 55.0), 0, Emotion::Anger), 0.0);
}

#[test]
fn a_wait_of_ones_own_choosing_tries_nobodys_patience() {
    let run = after(
        &hall("patience = 3\ndelay = 20\ngoal = [{ zone = 'lawn', wait = 60 }, 'east']", &[]),
        70.0,
    );
    assert!(run.people().all(|person| !person.is_waiting() && person.emotions().anger < 0.02));
}

#[test]
fn an_announcement_buys_patience() {
    let anger = |more: &str| {
        mean(
            &after(&hall(&format!("{GATE}{more}"), &[("crowd.people.patience", "30")]), 60.0),
            0,
            Emotion::Anger,
        )
    };
    // It is over before anyone is angry, so it soothes nothing.
    let (untold, told) = (anger(""), anger(&event("announce", "at = 30; lasts = 1")));
    assert!(told < 0.6 * untold, "{told} against {untold}");
}

#[test]
fn one_crowd_stays_afraid_while_another_gets_over_it() {
    let feeling = "goal = 'stay'\nreacts = false\nemotion.fear = 0.8";
    let more = format!(
        "{feeling}\nhalf_life = 1000{}",
        crowd("others", &format!("count = 12; area.rect = [4, 3, 8, 7]; {feeling}"))
    );
    for (way, scene) in every_way_that_can_calm(&hall(&more, &[("emotion.half_life", "2")])) {
        let run = after(&scene, 30.0);
        let [lasting, passing] = [0, 1].map(|crowd| mean(&run, crowd, Emotion::Fear));
        assert!(lasting > 0.7 && passing < lasting - 0.3, "{way}: {lasting} and {passing}");
    }
}
