//! The Mind Module: the five scenarios of its play test, and sentiments in a crowd.

use furor::{Action, Command, Goal, Scene, Simulation, Whom};

use super::{advance_to, event, level, line, one, run, start};

/// A gnome and a sock beside the way from x = 2 to the water cooler.
const BOARD: &str = "[[zone]]\nname = 'gnome'\narea = { circle = [12, 10.8, 0.2] }
    [[zone]]\nname = 'sock'\narea = { circle = [28, 10, 0.2] }
    [[zone]]\nname = 'cooler'\narea = { circle = [37, 10, 0.5] }\n";
const SENTIMENTS: &str = "mind.sentiment.sentiments = [
    { emotion = 'fear', places = ['gnome'] }, { emotion = 'amusement', places = ['sock'] }]";

fn act(act: &str, keys: &str) -> String {
    event("act", &format!("by = 'Mastaya'; act = '{act}'; {keys}"))
}

fn mastaya_and_teresa(mastaya: &str, teresa: &str) -> String {
    one("Mastaya", [5.0, 5.0], &format!("role = 'trainee'\n{mastaya}"))
        + &one("Teresa", [6.0, 5.0], teresa)
}

fn manifestations(run: &Simulation) -> Vec<String> {
    let named = run.signals().into_iter().filter(|signal| !signal.name.is_empty());
    named.map(|signal| signal.name.to_owned()).collect()
}

#[test]
fn scenario_1_authored_sentiments_stir_when_their_objects_come_near() {
    let mut run = run("sentiment", &(BOARD.to_owned() + &one("Mastaya", [2.0, 10.0], SENTIMENTS)));
    let mut felt_at = |position| {
        run.command(&Command::move_to(Whom::Everyone, position)).unwrap();
        run.advance(0.1).unwrap();
        ["fear", "amusement"].map(|emotion| level(&run, 0, emotion) > 0.4)
    };
    assert_eq!(felt_at([20.0, 10.0]), [false, false]);
    assert_eq!(felt_at([28.0, 10.5]), [false, true]);
    assert_eq!(felt_at([12.0, 10.0]), [true, true]);
}

#[test]
fn scenario_2_comfort_needs_sadness_and_an_actor_who_is_not_furious() {
    let after = |mastaya, teresa| {
        let tables = mastaya_and_teresa(mastaya, teresa) + &act("comfort", "lasts = 2");
        let mut run = run("sentiment", &tables);
        advance_to(&mut run, 2.0);
        ["sadness", "relief"].map(|emotion| level(&run, 1, emotion))
    };
    let [sadness, relief] = after("", "emotion.sadness = 0.8");
    assert!(sadness < 0.3 && relief > 0.4, "{sadness}, {relief}");
    assert_eq!(after("emotion.anger = 1", "emotion.sadness = 0.8"), [0.7, 0.0]);
    assert_eq!(after("", ""), [0.0, 0.0]);
}

#[test]
fn scenario_2_an_exchange_of_gossip_leaves_each_interested_in_the_other() {
    let mut run = run("sentiment", &(mastaya_and_teresa("", "") + &act("gossip", "every = 2")));
    advance_to(&mut run, 3.0);
    assert_eq!(line(&run, 1, "sentiment for person 0"), "");
    advance_to(&mut run, 20.0);
    assert_eq!(line(&run, 1, "sentiment for person 0"), "1.00 interest");
    assert_eq!(line(&run, 0, "sentiment for person 1"), "1.00 interest");
}

#[test]
fn scenario_3_the_way_to_the_cooler_bends_round_the_gnome() {
    let nearest = |keys: &str| {
        let tables = BOARD.to_owned()
            + &one("Mastaya", [2.0, 10.0], &format!("speed = 1.3\n{keys}"))
            + &event("set-goal", "goal = 'cooler'");
        let (mut run, mut nearest) = (run("sentiment", &tables), f64::MAX);
        while run.time() < 40.0 {
            run.step();
            let [x, y] = run.person(0).unwrap().position();
            nearest = nearest.min((x - 12.0).hypot(y - 10.8));
        }
        assert!(run.person(0).unwrap().position()[0] > 36.0);
        nearest
    };
    let (fearless, fearful) = (nearest(""), nearest(SENTIMENTS));
    assert!(fearless < 1.0 && fearful > 2.0, "{fearless} and {fearful} m");
}

/// Teresa's confusion goes out of bounds in the first two seconds.
fn confused(teresa: &str, further: &str) -> Simulation {
    let cause =
        "lasts = 2; position = [6, 5]; crowd = 'Teresa'; mind.sentiment.emotion = 'confusion'";
    let mut run =
        run("sentiment", &(mastaya_and_teresa("", teresa) + &event("loss", cause) + further));
    advance_to(&mut run, 2.0);
    run
}

#[test]
fn scenario_4_an_emotion_out_of_bounds_manifests_where_the_scene_allows_it() {
    assert!(manifestations(&confused("", "")).is_empty());
    let mut run = confused("role = 'trainee'\nmind.sentiment.manifests = true", "");
    advance_to(&mut run, 50.0);
    assert_eq!(manifestations(&run), ["colossus of confusion"]);
    assert!(level(&run, 0, "confusion") > 0.6 && level(&run, 0, "resistance") < 10.0);
}

#[test]
fn scenario_4_the_right_spell_defeats_it_sooner_and_clears_the_mind() {
    let after = |spell| {
        let casting = act(spell, "at = 3; lasts = 4");
        let mut run = confused("role = 'trainee'\nmind.sentiment.manifests = true", &casting);
        advance_to(&mut run, 7.5);
        (manifestations(&run).len(), level(&run, 1, "confusion") < 0.1)
    };
    assert_eq!([after("laser-pen-of-clarity"), after("soothing-hand")], [(0, true), (1, false)]);
}

#[test]
fn scenario_4_people_fight_a_manifestation_and_their_spells_cost_energy() {
    let mut run =
        confused("mind.sentiment = { manifests = true, spells = ['laser-pen-of-clarity'] }", "");
    advance_to(&mut run, 4.5);
    assert!(level(&run, 1, "energy") < 60.0 && manifestations(&run).len() == 1);
    advance_to(&mut run, 60.0);
    assert!(level(&run, 1, "energy") > 90.0 && manifestations(&run).is_empty());
}

#[test]
fn scenario_5_personality_gives_the_spells() {
    let spells = |factor: &str, facet: &str| {
        let keys = format!("mind.sentiment.facets.{facet} = 1");
        let run = run(
            "sentiment",
            &one("one", [5.0, 5.0], &keys)
                .replace(&format!("{factor} = 0"), &format!("{factor} = 0.8")),
        );
        line(&run, 0, "spells")
    };
    assert_eq!(spells("openness", "anxiety"), "soothing-hand, interest-shower");
    assert_eq!(spells("extraversion", "depression"), "ray-of-hope, burst-of-laughter");
}

#[test]
fn facets_set_how_strongly_the_same_event_is_felt() {
    let [calm, anxious] = [-1, 1].map(|anxiety| {
        let person = one("one", [5.0, 5.0], &format!("mind.sentiment.facets.anxiety = {anxiety}"));
        let mut run = run("sentiment", &(person + &event("threat", "position = [5, 6]")));
        advance_to(&mut run, 1.0);
        level(&run, 0, "fear")
    });
    assert!(anxious > 1.8 * calm, "{anxious} against {calm}");
}

#[test]
fn people_trust_the_steward_who_helped_and_follow_it_when_uneasy() {
    let tables = one("steward", [5.0, 5.0], "role = 'steward'")
        + &one("helped", [6.0, 5.0], "emotion.fear = 1\nflees_at = 1\nhold = 1")
        + &one("stranger", [5.0, 12.0], "")
        + &event("set-emotion", "at = 20; people = [1, 2]; emotion.fear = 0.35");
    let mut run = run("sentiment", &tables);
    advance_to(&mut run, 20.0);
    assert_eq!(line(&run, 1, "sentiment for person 0"), "1.00 relief");
    run.command(&Command::set_goal(Whom::Crowd("steward"), Goal::Position([5.0, 18.0]))).unwrap();
    advance_to(&mut run, 22.0);
    assert_eq!([1, 2].map(|id| run.person(id).unwrap().action()), [Action::Follow, Action::Stand]);
}

#[test]
fn only_those_who_were_frightened_at_a_door_shun_it() {
    let eastwards = |mind| {
        let mut run = start(&Scene::open_with("haunted-door", &[("mind", mind)]).unwrap());
        advance_to(&mut run, 92.0);
        [0, 1].map(|crowd| {
            run.people().filter(|p| p.crowd() == crowd && p.wished_velocity()[0] > 0.0).count()
        })
    };
    let [regulars, newcomers] = eastwards("sentiment");
    assert!(regulars >= 45 && newcomers <= 5, "{regulars} and {newcomers}");
    // A few cross the hall under any mind, to spare themselves the queue.
    assert!(eastwards("pad").iter().all(|&count| count <= 5));
}

#[test]
fn mood_decides_which_acts_a_person_can_do() {
    let works = |feeling: &str, deed: &str, emotion: &str| {
        let mut run = run("sentiment", &(mastaya_and_teresa(feeling, "") + &act(deed, "")));
        let is_barred = line(&run, 0, "in no mood for").split(", ").any(|other| other == deed);
        advance_to(&mut run, 1.0);
        assert_eq!(is_barred, level(&run, 1, emotion) == 0.0, "{deed} with {feeling}");
        !is_barred
    };
    for (deed, emotion, barring) in [
        ("joke", "amusement", "emotion.sadness = 0.9"),
        ("hug", "satisfaction", "emotion.anger = 0.6"),
        ("insult", "anger", "emotion.joy = 0.9"),
        ("interest-shower", "interest", "emotion.fear = 0.9"),
    ] {
        assert!(works("", deed, emotion) && !works(barring, deed, emotion), "{deed}");
    }
    assert!(works("emotion.sadness = 0.9", "hug", "satisfaction"));
}

#[test]
fn a_mood_outlasts_its_emotion_and_an_act_comes_back_when_it_lifts() {
    let mut run = run("sentiment", &one("one", [5.0, 5.0], "emotion.anger = 1\nhold = 30"));
    let mut at = |time| {
        advance_to(&mut run, time);
        (level(&run, 0, "anger") < 0.15, line(&run, 0, "in no mood for").contains("hug"))
    };
    assert_eq!([at(30.0), at(60.0), at(200.0)], [(false, true), (true, true), (true, false)]);
}

#[test]
fn a_furious_helper_comforts_nobody() {
    let comforts = |helper: &str| {
        let helper = one(
            "helper",
            [5.0, 5.0],
            &format!("mind.sentiment.helps = true\nhold = true\n{helper}"),
        );
        let mut run =
            run("sentiment", &(helper + &one("sad", [6.0, 5.0], "emotion.sadness = 0.9")));
        advance_to(&mut run, 4.0);
        level(&run, 1, "relief") > 0.0
    };
    assert!(comforts("") && !comforts("emotion.anger = 1\nshows.anger = 0"));
}
