//! Events evoke what they should, and feeling moves people.

use furor::{Action, Command, Emotion, Emotions, Scene, Simulation, Whom};

/// One default person in the middle of a field with an exit at each end.
fn one_person(keys: &str) -> Simulation {
    let text = format!(
        "architecture = 'none'
        [floor]
        walkable = {{ rect = [0, 0, 60, 20] }}
        [[exit]]
        area = {{ rect = [0, 0, 1, 20] }}
        [[exit]]
        area = {{ rect = [59, 0, 60, 20] }}
        [[crowd]]
        positions = [[29, 10]]
        speed = 1.3
        personality = {{ openness = 0, conscientiousness = 0, extraversion = 0, agreeableness = 0, neuroticism = 0 }}
        {keys}"
    );
    Simulation::new(&Scene::from_text(&text).unwrap()).unwrap()
}

fn after(mut run: Simulation, command: &Command, seconds: f64) -> Simulation {
    run.command(command).unwrap();
    run.advance(seconds).unwrap();
    run
}

const STILL: &str = "goal = 'stay'\nreacts = false";

#[test]
fn two_seconds_of_a_full_event_evoke_its_emotion_alone() {
    for emotion in Emotion::ALL {
        let run =
            after(one_person(STILL), &Command::evoke(emotion, [30.0, 10.0]).lasting(2.0), 2.0);
        let felt = run.person(0).unwrap().emotions();
        assert!(
            felt[emotion] > 0.6 && felt.distance(Emotions::only(emotion, felt[emotion])) < 0.001,
            "{felt:?}"
        );
    }
}

#[test]
fn an_event_is_full_to_half_its_radius_and_fades_to_nothing() {
    let fear = |metres: f64| {
        let threat = Command::evoke(Emotion::Fear, [29.0 + metres, 10.0]).radius(8.0).lasting(0.1);
        after(one_person(STILL), &threat, 0.1).person(0).unwrap().emotions().fear
    };
    assert_eq!((fear(1.0), fear(8.0)), (fear(4.0), 0.0));
    assert!((fear(6.0) / fear(1.0) - 0.5).abs() < 0.001);
}

#[test]
fn a_feeling_left_alone_halves_in_a_half_life() {
    let set = Command::set_emotion(Whom::Everyone, Emotions::only(Emotion::Sadness, 0.8));
    let sadness = after(one_person(STILL), &set, 10.0).person(0).unwrap().emotions().sadness;
    assert!((sadness - 0.4).abs() < 0.001, "{sadness}");
}

#[test]
fn fear_flees_by_the_exit_away_from_the_threat_though_it_is_further() {
    let run = after(
        one_person("goal = 'stay'"),
        &Command::evoke(Emotion::Fear, [26.0, 10.0]).lasting(8.0),
        8.0,
    );
    let person = run.person(0).unwrap();
    assert!(person.action() == Action::Flee && person.velocity()[0] > 1.7, "{person:?}");
}

#[test]
fn anger_approaches_its_cause_and_stops_short() {
    let taunt = Command::evoke(Emotion::Anger, [35.0, 10.0]).radius(20.0).lasting(12.0);
    let run = after(one_person("goal = 'stay'"), &taunt, 12.0);
    let person = run.person(0).unwrap();
    assert!(
        person.action() == Action::Approach && (33.5..34.8).contains(&person.position()[0]),
        "{person:?}"
    );
}

#[test]
fn sadness_slows_and_someone_who_does_not_react_keeps_pace() {
    let walked = |keys| {
        let sad = Command::set_emotion(Whom::Everyone, Emotions::only(Emotion::Sadness, 1.0))
            .held(f64::INFINITY);
        29.0 - after(one_person(keys), &sad, 10.0).person(0).unwrap().position()[0]
    };
    assert!(walked("") < 9.0 && walked("reacts = false") > 12.0);
}

#[test]
fn a_few_freeze_and_then_flee_too() {
    let text = "[floor]\nwalkable = { rect = [0, 0, 80, 80] }\n[[crowd]]\ncount = 300";
    let blast = Command::evoke(Emotion::Fear, [40.0, 40.0]).radius(200.0).lasting(10.0);
    let mut run = after(Simulation::new(&Scene::from_text(text).unwrap()).unwrap(), &blast, 1.8);
    let doing =
        |run: &Simulation, action| run.people().filter(|person| person.action() == action).count();
    assert!((5..60).contains(&doing(&run, Action::Freeze)));
    run.advance(5.0).unwrap();
    assert_eq!(doing(&run, Action::Flee), 300);
}
