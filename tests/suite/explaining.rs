//! An explanation names the first cause, and the way by which the feeling really came.

use furor::{Channel, Emotion, Explanation, Scene, Simulation};

/// Nine in a row, a metre apart. A bang reaches the middle one alone, who leads.
fn row(architecture: &str, more: &str) -> Scene {
    let positions: Vec<_> = (0..9).map(|n| [5 + n, 5]).collect();
    let text = format!(
        "architecture = '{architecture}'
        [floor]
        walkable = {{ rect = [0, 0, 20, 10] }}
        [[crowd]]
        name = 'row'
        positions = {positions:?}
        reacts = false
        [[event]]
        name = 'bang'
        kind = 'threat'
        at = 1
        until = 20
        position = [9, 5.2]
        radius = 0.8
        {more}"
    );
    Scene::from_text(&text).unwrap()
}

fn way(explanation: &Explanation) -> Vec<(u32, Channel)> {
    explanation.reasons[0]
        .chain
        .iter()
        .map(|handover| (handover.person, handover.channel))
        .collect()
}

#[test]
fn each_architecture_hands_a_feeling_on_by_its_own_channel() {
    for (architecture, channel) in [
        ("1", Channel::Group),
        ("2", Channel::Group),
        ("3a", Channel::Leader),
        ("4b", Channel::Leader),
        ("5a", Channel::NeighbourAppraisal),
        ("5b", Channel::NeighbourFeeling),
    ] {
        let explanation = row(architecture, "").explain(5, 10.0).unwrap();
        assert_eq!(way(&explanation), [(4, Channel::Perception), (5, channel)], "{architecture}");
        assert!(
            explanation.reasons[0].cause == "the threat \"bang\""
                && explanation.reasons[0].share > 0.99
        );
    }
    assert!(row("none", "").explain(5, 10.0).unwrap().to_string().contains("is calm"));
}

#[test]
fn a_wave_is_traced_through_everyone_whom_it_passed() {
    let explanation = row("5b", "").explain(8, 20.0).unwrap();
    let chain = &explanation.reasons[0].chain;
    assert_eq!(chain.iter().map(|handover| handover.person).collect::<Vec<_>>(), [4, 5, 6, 7, 8]);
    assert!(chain.is_sorted_by_key(|handover| handover.time) && chain[0].time == 1.0);
    let mut run = Simulation::new(&row("5b", "")).unwrap();
    run.advance(20.0).unwrap();
    assert_eq!(explanation.emotions, run.person(8).unwrap().emotions());
}

#[test]
fn two_causes_share_a_feeling_by_their_strength() {
    let second = "[[event]]\nkind = 'threat'\nat = 1\nuntil = 20\nposition = [9, 5]\nintensity = 3";
    let explanation = row("none", second).explain(4, 5.0).unwrap();
    let shares: Vec<_> = explanation
        .reasons
        .iter()
        .map(|reason| (&*reason.cause, (100.0 * reason.share).round()))
        .collect();
    assert_eq!(shares, [("the threat (event 2)", 75.0), ("the threat \"bang\"", 25.0)]);
}

#[test]
fn a_feeling_that_was_set_or_merged_is_traced_to_its_event() {
    let set = "[[event]]\nname = 'news'\nkind = 'set-emotion'\nat = 0.3\npeople = [0]\nemotion = { joy = 0.9 }";
    let explanation = row("2", set).explain(7, 0.6).unwrap();
    assert_eq!(way(&explanation), [(0, Channel::Given), (7, Channel::Group)]);
    assert!(
        explanation.reasons[0].emotion == Emotion::Joy
            && explanation.reasons[0].cause.contains("news")
    );
}

#[test]
fn provenance_has_people_as_agents_events_as_activities_and_actions_as_plans() {
    let document: serde_json::Value =
        serde_json::from_str(&row("4a", "").explain(0, 5.0).unwrap().to_prov_json()).unwrap();
    assert_eq!(
        document["agent"].as_object().unwrap().keys().collect::<Vec<_>>(),
        ["furor:person-0", "furor:person-4"]
    );
    assert_eq!(document["activity"]["furor:cause-1"]["prov:label"], "the threat \"bang\"");
    assert_eq!(document["entity"]["furor:action-stand"]["prov:type"]["$"], "prov:Plan");
    assert_eq!(document["wasGeneratedBy"]["_:wasGeneratedBy-1"]["prov:activity"], "furor:cause-1");
}

#[test]
fn asking_about_nobody_or_no_time_is_an_error() {
    for (person, seconds, cause) in
        [(9, 1.0, "no person 9"), (0, -1.0, "outside the run"), (0, f64::NAN, "outside the run")]
    {
        assert!(row("5b", "").explain(person, seconds).unwrap_err().cause().contains(cause));
    }
}
