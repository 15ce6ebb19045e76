//! Objectives, their words, and the conditions that are for them.

use furor::{Command, ObjectiveStatus, Simulation};

use super::{after, crowd, event, give, go_on, hall};

fn exercise(objectives: &[&str], more: &str) -> Simulation {
    let trainee = crowd("me", "positions = [[22, 2]]; role = 'trainee'");
    let objectives: String = objectives
        .iter()
        .map(|keys| format!("[[objective]]\n{}\n", keys.replace("; ", "\n")))
        .collect();
    let scene = hall(
        &format!("goal = 'stay'\nreacts = false\nhalf_life = 1000{trainee}{more}{objectives}"),
        &[("duration", "40")],
    );
    after(&scene, 0.0)
}

fn verdicts(run: &Simulation) -> Vec<(bool, Option<f64>)> {
    run.score().unwrap().objectives.into_iter().map(|one| (one.met, one.at)).collect()
}

#[test]
fn an_objective_comes_nearer_and_says_how_it_stands() {
    let keys = "when = { after = 'bang', crowd = 'people', fear.below = 0.3, for = 2 }; within = 90; points = 3";
    let mut run = exercise(
        &[keys],
        &event("set-emotion", "name = 'bang'; at = 2; crowd = 'people'; emotion.fear = 0.8"),
    );
    let only = |run: &Simulation| run.objectives().remove(0);
    assert_eq!(
        only(&run).task,
        "By 1:30, see that the fear of “people” is below 0.3 for 2 s, after “bang”."
    );
    assert_eq!(only(&run).now, "“bang” has not happened yet; 1:30 left.");
    go_on(&mut run, 2.0);
    assert_eq!(
        (only(&run).now, only(&run).nearness),
        ("The fear of “people” is 0.80; 1:28 left.".into(), 0.0)
    );
    give(&mut run, Command::act("me", "calm").radius(12.0).lasting(20.0));
    let mut nearness = 0.0;
    while only(&run).status == ObjectiveStatus::Open {
        assert_eq!(run.score().map(|score| (score.points, score.of)), Some((0, 3)));
        go_on(&mut run, 0.5);
        assert!(only(&run).nearness > std::mem::replace(&mut nearness, only(&run).nearness));
    }
    assert_eq!(
        (only(&run).status, nearness, run.score().unwrap().points),
        (ObjectiveStatus::Met, 1.0, 3)
    );
    assert!(only(&run).now.starts_with("Met at 0:0"));
}

#[test]
fn a_deadline_fails_a_task_and_lifts_a_ban() {
    let objectives = [
        "when.act = 'cheer'; within = 5",
        "when.act = 'cheer'; within = 15",
        "never.act = 'cheer'; within = 5",
        "never.act = 'cheer'",
        "never = { crowd = 'people', act = 'cheer' }",
        "when.left.above = 0",
    ];
    let mut run = exercise(&objectives, "");
    go_on(&mut run, 10.0);
    // However brief, it is seen.
    give(&mut run, Command::act("me", "cheer").lasting(0.0));
    go_on(&mut run, 40.0);
    let at = Some(10.1);
    assert_eq!(
        verdicts(&run),
        [(false, None), (true, at), (true, None), (false, at), (true, None), (false, None)]
    );
    let words: Vec<_> = run.objectives().into_iter().map(|one| one.now).collect();
    assert_eq!(
        words,
        ["Not met in time.", "Met at 0:10.", "Kept.", "Lost at 0:10.", "Kept.", "Not met."]
    );
    assert_eq!(after(&run.replay().unwrap(), 40.0).score(), run.score());
}

#[test]
fn what_ends_the_run_still_counts() {
    let more =
        event("remove", "at = 3.05; crowd = 'people'") + &event("end", "name = 'over'; at = 3.05");
    let mut run = exercise(&["when.missing.below = 1", "when.after = 'over'"], &more);
    go_on(&mut run, 10.0);
    assert_eq!(verdicts(&run), [(true, Some(3.05)); 2]);
}

#[test]
fn counts_are_put_in_plain_words() {
    let objectives = [
        "when = { crowd = 'people', missing.below = 1 }",
        "never.down.above = 0",
        "when = { zone = 'room', inside.above = 4 }",
        "never = { density.above = 5, for = 10 }; within = 20",
    ];
    let words: Vec<_> =
        exercise(&objectives, "").objectives().into_iter().map(|one| one.task).collect();
    assert_eq!(
        words,
        [
            "See that everyone of “people” is out or safe.",
            "It is lost if anyone is down.",
            "See that at least 5 are in “room”.",
            "It is lost if, before 0:20, the highest density is above 5 people per m² for 10 s.",
        ]
    );
}

#[test]
fn an_event_can_wait_for_a_density() {
    let gate =
        "goal = 'east'\n[[door]]\nname = 'gate'\narea.rect = [33, 0, 33.2, 10]\nopen = false\n";
    let more = format!(
        "{gate}{}",
        event("open", "door = 'gate'; when = { density.above = 2.5, for = 2 }")
    );
    let left = |count: &str| {
        let settings =
            [("crowd.people.count", count), ("crowd.people.area", "{ rect = [5, 0, 25, 10] }")];
        after(&hall(&more, &settings), 70.0).headcount().left
    };
    assert_eq!((left("3"), left("120")), (0, 120));
}
