//! Long chains and many conditions fire as a few would. Were their cost to grow with the square of
//! their number, these would not end.

use super::{after, event, hall};

#[test]
fn a_long_chain_fires_to_its_end_at_once_in_either_order() {
    const LINKS: usize = 20_000;
    let kinds = [
        ("all-clear", ""),
        ("announce", "goal = 'room'"),
        ("set-goal", "goal = 'lawn'"),
        ("delight", "position = [22, 5]"),
    ];
    let link = |n: usize| {
        let start = if n == 0 { "at = 0.1".into() } else { format!("after = 'e{}'", n - 1) };
        let (kind, keys) = if n == LINKS { ("end", "") } else { kinds[n % kinds.len()] };
        event(kind, &format!("name = 'e{n}'; {start}; {keys}"))
    };
    for text in
        [String::from_iter((0..=LINKS).map(link)), String::from_iter((0..=LINKS).rev().map(link))]
    {
        let run = after(&furor::Scene::from_text(&format!("{}{text}", super::HALL)).unwrap(), 5.0);
        assert_eq!((run.time(), run.summary().outcome), (0.1, Some("ended".into())));
    }
}

#[test]
fn a_condition_sees_what_an_event_before_it_has_just_changed() {
    let crowds = (0..8)
        .map(|n| super::crowd(&format!("c{n}"), &format!("count = {}; goal = 'stay'", n + 1)));
    let count = |n: usize| {
        event(
            "alarm",
            &format!(
                "name = 'c{n}'; when = {{ crowd = 'c{n}', inside = {{ above = {n}, below = {} }} }}",
                n + 2
            ),
        )
    };
    let gone = event("alarm", "name = 'gone'; when = { crowd = 'c7', inside.below = 1 }");
    let text = String::from_iter(crowds)
        + &String::from_iter((0..8).map(count))
        + &event("remove", "crowd = 'c7'")
        + &gone;
    let run = after(&hall(&text, &[]), 0.0);
    let fired: Vec<_> = run.timeline().map(|firing| firing.name).collect();
    assert_eq!(fired, ["c0", "c1", "c2", "c3", "c4", "c5", "c6", "c7", "", "gone"]);
}
