//! A mistake in an exercise is refused, or warned of, by its cause.

use furor::Scene;

use super::{HALL, after, crowd, event, hall};

#[test]
fn each_mistake_is_refused_at_its_line() {
    let act = |keys: &str| event("act", &format!("by = 'people'; {keys}"));
    let zone = |keys: &str| format!("[[zone]]\narea.rect = [1, 1, 3, 3]\n{keys}");
    let cases = [
        ("when_afraid = 'keep_goal'".into(), "did you mean `keep-goal`"),
        ("when_afraid = { follow = 'people' }".into(), "cannot follow itself"),
        ("when_afraid = ['stay', 'room']".into(), "this goal is final"),
        ("harms = {}".into(), "only attackers harm"),
        (crowd("army", "count = 101; role = 'attacker'"), "101 attackers"),
        (zone("for = ['people']"), "needs `safe = true`"),
        (zone("safe = true\nfor = []"), "is for nobody"),
        (zone("safe = true\nfor = ['peple']"), "did you mean `people`"),
        (act("act = 'calm'; flow = 1"), "`flow` means nothing to the act \"calm\""),
        (act("act = 'hold-back'; exit = 'west'"), "`exit` means nothing"),
        (event("announce", "exit = 'west'; goal = 'room'"), "both `goal` and `exit`"),
        (event("announce", "exit = 'room'"), "unknown exit `room`"),
        (event("announce", "keep_delay = true"), "needs a `goal`"),
        ("[[objective]]\npoints = 2".into(), "exactly one of `when` and `never`"),
        ("[[objective]]\nnever.act = 'threten'".into(), "did you mean `threaten`"),
        ("[[objective]]\nwhen.after = 'bang'".into(), "unknown event `bang`"),
    ];
    for (more, expected) in cases {
        let error = Scene::from_text(&format!("{HALL}{more}")).unwrap_err();
        assert!(
            error.to_string().contains(expected) && error.line() > Some(HALL.lines().count()),
            "{more}: {error}"
        );
    }
}

#[test]
fn what_does_nothing_is_warned_of() {
    let with_alarm = format!(
        "goal = 'stay'\ndelay = 30{}{}",
        event("alarm", "at = 5"),
        event("set-goal", "at = 5; goal = 'lawn'")
    );
    let cases: [(&str, &[_], _); 9] = [
        (
            "[emotion]\ncontagion = 2",
            &[("architecture", "2")],
            "`contagion` does nothing under architecture 2",
        ),
        (
            "[emotion]\ncontagion_range = 3",
            &[("architecture", "none")],
            "`contagion_range` does nothing",
        ),
        ("[grouping]\nmax_size = 5", &[], "`max_size` does nothing under architecture 5b"),
        ("leader = true", &[], "`leader` does nothing"),
        ("shows.fear = 0.5", &[("architecture", "5a")], "`shows` does nothing"),
        ("role = 'steward'\nwhen_afraid = 'room'", &[], "`when_afraid` does nothing"),
        (&with_alarm, &[], "cancels the `delay`"),
        ("[[objective]]\nnever.act = 'threaten'", &[], "cannot be lost: nobody does"),
        ("[[objective]]\nwhen.left.above = 12", &[], "cannot be met: it needs 13"),
    ];
    for (more, settings, expected) in cases {
        let warnings = after(&hall(more, settings), 0.0).warnings();
        assert!(
            warnings.len() == 1
                && warnings[0].cause.contains(expected)
                && warnings[0].line.is_some(),
            "{more}: {warnings:?}"
        );
    }
    let swapped =
        format!("leader = true{}", event("set-architecture", "at = 1; architecture = '4a'"));
    assert_eq!(after(&hall(&swapped, &[]), 0.0).warnings(), []);
}

/// The law behind that warning: it is given just when the key changes nothing.
#[test]
fn a_key_is_called_idle_only_where_it_changes_no_run() {
    let scare = event("threat", "position = [19, 5]; radius = 4; lasts = 3");
    let base = hall(
        &format!("goal = 'stay'{}{scare}", crowd("guide", "positions = [[20, 4]]; goal = 'stay'")),
        &[],
    );
    let keys = [
        ("emotion.contagion", "0.01"),
        ("emotion.contagion_range", "1"),
        ("grouping.link_distance", "0.3"),
        ("grouping.max_size", "2"),
        ("crowd.guide.leader", "true"),
        ("crowd.people.shows.fear", "0.1"),
    ];
    for (way, scene) in super::every_way(&base) {
        let before = after(&scene, 4.0).summary().digest;
        for setting in keys {
            let changed = scene.with(&[setting]).unwrap();
            let is_warned = after(&changed, 0.0)
                .warnings()
                .iter()
                .any(|one| one.cause.contains("does nothing under"));
            assert_eq!(
                is_warned,
                after(&changed, 4.0).summary().digest == before,
                "{way}: {setting:?}"
            );
        }
    }
}
