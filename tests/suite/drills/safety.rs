//! Safe zones, the clearance time, and delays.

use furor::{Action, Command, Goal, Whom};

use super::{after, crowd, event, every_way, give, go_on, hall, in_the_room, members, why};

const SAFE: (&str, &str) = ("zone.lawn.safe", "true");
const STAY: &str = "goal = 'stay'\n";

#[test]
fn the_alarm_and_flight_lead_to_a_safe_zone_where_people_stay() {
    let fright = event("set-emotion", "emotion.fear = 0.9; hold = true");
    for cause in [event("alarm", ""), fright] {
        for (way, scene) in every_way(&hall(&format!("{STAY}{cause}"), &[SAFE])) {
            let run = after(&scene, 25.0);
            let (people, cleared) = (run.headcount(), run.clearance_seconds());
            assert_eq!((people.safe, people.left, people.trapped), (12, 0, 0), "{way}: {cause}");
            assert!(cleared.is_some_and(|time| (1.0..15.0).contains(&time)), "{way}: {cleared:?}");
            assert!(run.people().all(|person| person.action() == Action::Stand), "{way}: {cause}");
        }
    }
}

#[test]
fn streams_that_come_into_a_zone_from_opposite_sides_do_not_cross() {
    for (seed, (length, each)) in (1..).zip([(24, 40), (24, 80), (40, 60), (16, 30)]) {
        let (start, end) = (20, 20 + length);
        let text = format!(
            "seed = {seed}\nfloor.walkable.rect = [0, 0, {}, 12]\n\
             zone = [{{ name = 'lawn', area.rect = [{start}, 2, {end}, 10], safe = true }}]\n{}{}{}",
            end + 20,
            crowd("west", &format!("count = {each}; area.rect = [1, 2, 15, 10]; goal = 'stay'")),
            crowd(
                "east",
                &format!(
                    "count = {each}; area.rect = [{}, 2, {}, 10]; goal = 'stay'",
                    end + 5,
                    end + 19
                )
            ),
            event("alarm", ""),
        );
        let run = after(&furor::Scene::from_text(&text).unwrap(), 60.0);
        assert_eq!(run.headcount().safe, 2 * each);
        let is_across = |person: &furor::Person| {
            let beyond = person.position()[0] - f64::from(start + end) / 2.0;
            beyond * [1.0, -1.0][person.crowd()] > 4.0
        };
        let across = run.people().filter(is_across).count() as u64;
        // Those who come before the other stream has still go to the far end.
        assert!(across <= 2 * each / 5, "{across} of {} crossed a zone {length} m long", 2 * each);
    }
}

#[test]
fn people_who_only_go_home_pass_a_safe_zone_by() {
    let run = after(&hall("knows = ['east']", &[SAFE]), 60.0);
    assert_eq!(run.headcount().left, 12);
    assert_eq!(run.clearance_seconds(), run.summary().evacuation_seconds);
}

#[test]
fn the_clearance_time_counts_the_public_alone_and_waits_for_those_to_come() {
    let steward = crowd("warden", "positions = [[2, 2]]; role = 'steward'; goal = 'stay'");
    let summary = after(&hall(&steward, &[]), 60.0).summary();
    assert!(
        summary.evacuation_seconds.is_none()
            && summary.clearance_seconds.is_some_and(|time| time < 40.0)
    );

    let late = crowd("late", "positions = [[5, 5]]; start = 70");
    let mut run = after(&hall(&format!("{steward}{late}"), &[]), 60.0);
    assert_eq!(run.clearance_seconds(), None);
    go_on(&mut run, 30.0);
    assert!(run.clearance_seconds().is_some_and(|time| time > 70.0));
}

#[test]
fn a_safe_zone_takes_only_the_crowds_that_it_is_for() {
    let more = STAY.to_owned()
        + &crowd("others", "count = 5; area.rect = [24, 3, 26, 7]; goal = 'stay'")
        + &event("alarm", "");
    let counts =
        after(&hall(&more, &[SAFE, ("zone.lawn.for", "['people']")]), 40.0).headcount_by_crowd();
    assert_eq!([counts[0].safe, counts[1].safe, counts[1].left], [12, 0, 5]);
}

#[test]
fn those_who_find_a_safe_zone_full_go_on_to_an_exit() {
    let small = ("zone.lawn.area", "{ rect = [27, 4, 28.5, 5.5] }");
    let run = after(
        &hall(
            &format!("{STAY}{}", event("alarm", "")),
            &[SAFE, small, ("crowd.people.count", "40")],
        ),
        70.0,
    );
    let people = run.headcount();
    assert!(
        people.safe >= 5 && people.left >= 20 && run.clearance_seconds().is_some(),
        "{people:?}"
    );
}

#[test]
fn a_safe_zone_is_given_up_to_a_fire_or_a_threat() {
    let fire =
        "[[hazard]]\narea.circle = [29, 5, 0.3]\nat = 20\nspread = 0.15\ndisables_after = 10\n"
            .to_owned();
    for danger in [fire, event("threat", "at = 20; lasts = 60; position = [29, 5]")] {
        let mut run = after(&hall(&format!("{STAY}{}{danger}", event("alarm", "")), &[SAFE]), 19.0);
        assert_eq!(run.headcount().safe, 12);
        go_on(&mut run, 70.0);
        let people = run.headcount();
        assert_eq!((people.left, people.down), (12, 0), "{danger}");
        assert!(run.clearance_seconds().is_some_and(|time| time > 20.0));
    }
}

#[test]
fn the_all_clear_sends_people_back_in_and_keeps_the_time() {
    let mut run = after(&hall("goal = 'room'", &[SAFE]), 30.0);
    give(&mut run, Command::alarm());
    go_on(&mut run, 40.0);
    let cleared = run.clearance_seconds().expect("all are on the lawn");
    assert!(why(&run, 0).contains("It is safe in the zone \"lawn\""), "{}", why(&run, 0));
    give(&mut run, Command::all_clear());
    go_on(&mut run, 50.0);
    assert_eq!(
        (in_the_room(&run), run.headcount().safe, run.clearance_seconds()),
        (12, 0, Some(cleared))
    );
    give(&mut run, Command::alarm());
    assert_eq!(run.clearance_seconds(), None);
}

#[test]
fn a_new_goal_can_keep_a_delay_and_never_makes_anyone_wait_twice() {
    let sets_off = |alarm: bool, at: f64, keeps: bool| {
        let alarm = if alarm { event("alarm", "") } else { String::new() };
        let mut run = after(&hall(&format!("{STAY}delay = 10\n{alarm}"), &[]), at);
        let command = Command::set_goal(Whom::Everyone, Goal::Place("room"));
        give(&mut run, if keeps { command.keeping_delay() } else { command });
        go_on(&mut run, 0.5);
        while members(&run, 0).all(|person| person.action() == Action::Stand) {
            go_on(&mut run, 0.5);
        }
        run.time().floor()
    };
    assert_eq!(sets_off(true, 4.0, false), 4.0);
    assert_eq!(sets_off(true, 4.0, true), 10.0);
    assert_eq!(sets_off(false, 4.0, true), 14.0);
    assert_eq!(sets_off(true, 12.0, true), 12.0);
}
