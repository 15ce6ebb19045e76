//! Sales and others: the five rules of "Evaluating Results" at the paper's sample sizes, and
//! appraisal against goals.

use furor::{Scene, Simulation};

use super::{advance_to, event, level, one, run, start};

const POSITIVE: &str = "joy hope satisfaction relief happy-for gloating pride admiration \
    gratification gratitude love";
const NEGATIVE: &str = "distress fear fears-confirmed disappointment pity resentment shame \
    reproach remorse anger hate";

/// How far one event moves the performance of each of 100 people, who differ in personality and
/// notice nothing under 0.5.
fn changes(emotion: &str, intensity: f64, is_inner: bool) -> Vec<f32> {
    let crowd = "[[crowd]]\ncount = 100\nreacts = false\nmind.occ.minimum_intensity = 0.5\n";
    let keys = format!(
        "position = [20, 10]; radius = 100; intensity = {intensity}; \
         mind.occ = {{ emotion = '{emotion}', inner = {is_inner} }}"
    );
    let mut run = run("occ", &(crowd.to_owned() + &event("delight", &keys)));
    let performance = |run: &Simulation| -> Vec<f32> {
        (0..100).map(|id| level(run, id, "performance")).collect()
    };
    let before = performance(&run);
    advance_to(&mut run, 6.0);
    performance(&run).into_iter().zip(before).map(|(after, before)| after - before).collect()
}

#[test]
fn each_positive_emotion_raises_everyones_performance() {
    for emotion in POSITIVE.split(' ') {
        assert!(changes(emotion, 0.9, false).iter().all(|&change| change > 0.0), "{emotion}");
    }
}

#[test]
fn each_negative_emotion_lowers_everyones_performance() {
    for emotion in NEGATIVE.split(' ') {
        assert!(changes(emotion, 0.9, false).iter().all(|&change| change < 0.0), "{emotion}");
    }
}

#[test]
fn stronger_admiration_raises_performance_more() {
    let [low, middle, high] = [0.7, 0.85, 1.0].map(|level| changes("admiration", level, false));
    assert!((0..100).all(|id| 0.0 < low[id] && low[id] < middle[id] && middle[id] < high[id]));
}

#[test]
fn stronger_anger_lowers_performance_more() {
    let [low, middle, high] = [0.7, 0.85, 1.0].map(|level| changes("anger", level, false));
    assert!((0..100).all(|id| 0.0 > low[id] && low[id] > middle[id] && middle[id] > high[id]));
}

#[test]
fn an_event_under_the_minimum_intensity_goes_unnoticed_unless_it_is_an_inner_one() {
    for emotion in ["admiration", "anger"] {
        assert_eq!(changes(emotion, 0.49, false), [0.0; 100]);
        assert!(changes(emotion, 0.49, true).iter().all(|&change| change != 0.0));
    }
}

/// The emotions of a fan (0), a friend of the fan (1) and a rival (2), after one piece of news.
fn after(likelihood: f64, news: &str) -> [String; 3] {
    let goal = format!("mind.occ.goals.win = {{ utility = 0.8, likelihood = {likelihood} }}");
    let tables = one("fan", [5.0, 5.0], &goal)
        + &one("friend", [6.0, 5.0], "mind.occ.likes.fan = 1")
        + &one("rival", [7.0, 5.0], "mind.occ.likes.fan = -1")
        + &event("delight", &format!("position = [6, 6]; mind.occ = {{ goal = 'win', {news} }}"));
    let mut run = run("occ", &tables);
    advance_to(&mut run, 1.0);
    [0, 1, 2].map(|id| {
        let all = POSITIVE.split(' ').chain(NEGATIVE.split(' '));
        all.filter(|emotion| level(&run, id, emotion) > 0.0).collect::<Vec<_>>().join(" ")
    })
}

#[test]
fn news_of_a_goal_gives_the_prospect_emotions_and_those_of_onlookers() {
    assert_eq!(after(0.5, "change = 0.3"), ["hope", "happy-for", "resentment"]);
    assert_eq!(after(0.5, "change = -0.3"), ["fear", "pity", "gloating"]);
    assert_eq!(after(0.8, "outcome = true")[0], "joy satisfaction");
    assert_eq!(after(0.2, "outcome = true")[0], "joy relief");
    assert_eq!(after(0.2, "outcome = false")[0], "distress fears-confirmed");
    assert_eq!(after(0.8, "outcome = false")[0], "distress disappointment");
}

#[test]
fn whoever_is_responsible_earns_thanks_or_blame() {
    let [fan, friend, rival] = after(0.5, "change = 0.3, agent = 'fan', praise = 1");
    assert_eq!(fan, "hope pride gratification");
    assert_eq!([friend, rival], ["happy-for admiration love", "admiration resentment hate"]);
    assert_eq!(after(0.5, "change = -0.3, agent = 'fan', praise = -1")[0], "fear shame remorse");
    assert_eq!(after(0.5, "change = 0.3, agent = 'friend'")[0], "hope gratitude");
    assert_eq!(after(0.5, "change = -0.3, agent = 'rival', praise = -1")[0], "fear reproach anger");
}

#[test]
fn intensity_is_utility_times_the_change_of_likelihood() {
    let tables = one("fan", [5.0, 5.0], "mind.occ.goals.win = { utility = 0.8, likelihood = 0.4 }")
        + &event("delight", "position = [5, 6]; mind.occ = { goal = 'win', outcome = true }");
    let mut run = run("occ", &tables);
    advance_to(&mut run, 0.1);
    assert_eq!((level(&run, 0, "joy"), level(&run, 0, "chance of win")), (0.48, 100.0));
}

#[test]
fn a_danger_that_passes_brings_relief() {
    let tables = one("one", [5.0, 5.0], "reacts = false") + &event("threat", "position = [5, 6]");
    let mut run = run("occ", &tables);
    advance_to(&mut run, 5.0);
    assert_eq!((level(&run, 0, "relief"), level(&run, 0, "chance of safety")), (0.0, 50.0));
    advance_to(&mut run, 8.0);
    assert!(level(&run, 0, "relief") > 0.3);
}

#[test]
fn after_the_derby_the_winners_walk_faster_than_the_losers() {
    let mut run = start(&Scene::built_in("derby").unwrap());
    advance_to(&mut run, 50.0);
    let [home, away] = [0, 1].map(|crowd| {
        let wishes = run.people().filter(|p| p.crowd() == crowd).map(|p| p.wished_velocity());
        wishes.map(|[x, y]| x.hypot(y)).sum::<f32>() / 150.0
    });
    assert!(away > 1.4 * home, "{away} against {home} m/s");
}

#[test]
fn a_goal_that_is_settled_stays_settled() {
    for later in ["change = 0.8", "outcome = true"] {
        let news = |at, news| {
            event(
                "delight",
                &format!("at = {at}; position = [5, 6]; mind.occ = {{ goal = 'win', {news} }}"),
            )
        };
        let fan = one("fan", [5.0, 5.0], "mind.occ.goals.win.utility = 1");
        let mut run = run("occ", &(fan + &news(0, "outcome = false") + &news(2, later)));
        advance_to(&mut run, 4.0);
        assert_eq!(
            (run.person(0).unwrap().emotions().joy, level(&run, 0, "chance of win")),
            (0.0, 0.0)
        );
    }
}

#[test]
fn contagion_among_equals_leaves_their_hope_as_hope() {
    let fans = one("one", [5.0, 5.0], "")
        + &one("other", [5.5, 5.0], "")
        + &event("delight", "position = [5, 6]; mind.occ.emotion = 'hope'");
    let mut run =
        start(&super::field("occ", &fans).unwrap().with(&[("architecture", "5b")]).unwrap());
    advance_to(&mut run, 5.0);
    assert!(level(&run, 0, "hope") > 0.5 && level(&run, 0, "joy") == 0.0);
}
