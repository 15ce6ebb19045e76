//! No feeling comes from nothing, and none is lost. Each law is tried on generated scenes, in every
//! mind and under every architecture.

use furor::{Command, Emotion, Emotions, Simulation, Whom};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::{event, huddle, in_every_pairing, mean, members, run_to, scene};
use crate::random_scenes::seeded;
use crate::scenarios::on_one_thread;

const KINDS: [&str; 4] = ["threat", "provocation", "delight", "loss"];
/// Feelings then fade alike in everyone.
const ALIKE: &str = "personality.neuroticism = 0";

fn table(levels: [f32; 4]) -> String {
    let [fear, anger, joy, sadness] = levels;
    format!("{{ fear = {fear:?}, anger = {anger:?}, joy = {joy:?}, sadness = {sadness:?} }}")
}

/// Asserts a law of the scene's text in every pairing.
fn always(text: &str, law: impl Fn(&str, &furor::Scene) + Sync) {
    on_one_thread(|| {
        in_every_pairing(&scene(text)).iter().for_each(|(name, scene)| law(name, scene))
    });
}

fn fears(run: &Simulation) -> Vec<f32> {
    members(run, 0).map(|person| person.emotions().fear).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(6) })]

    #[test]
    fn only_emotions_with_a_cause_are_felt(
        caused in subsequence(Emotion::ALL.to_vec(), 1..=3),
        (level, intensity, count) in (0.1f32..1.0, 0.1f32..2.0, 2usize..9),
    ) {
        let given = Emotion::ALL.map(|emotion| if emotion == caused[0] { level } else { 0.0 });
        let mut text = huddle("all", count, 5.0, &format!("emotion = {}", table(given)))
            + &huddle("steward", 1, 8.0, "role = 'steward'")
            + &event("all-clear", "at = 6");
        for &emotion in &caused {
            text += &event(KINDS[emotion as usize], &format!("until = 3; position = [4, 5]; intensity = {intensity}"));
        }
        always(&text, |name, scene| {
            let mut run = run_to(scene, 0.0);
            for _ in 0..10 {
                run.advance(1.0).unwrap();
                for feeling in run.people().flat_map(|person| [person.emotions(), person.expression()]) {
                    let has_cause = |emotion| caused.contains(&emotion) || feeling[emotion] == 0.0;
                    assert!(Emotion::ALL.into_iter().all(has_cause), "{name}: {feeling:?}");
                }
            }
        });
    }

    #[test]
    fn a_mixture_reads_back_and_equals_have_nothing_to_catch(
        levels in [0.0f32..0.3, 0.0..1.0, 0.0..1.0, 0.0..1.0],
        shows in select(vec![[1.0; 4], [0.0, 0.3, 0.6, 0.9]]),
        (contagion, count) in (0.0f32..5.0, 2usize..12),
    ) {
        let keys = format!("{ALIKE}\nemotion = {}\nshows = {}", table(levels), table(shows));
        let text = format!("emotion = {{ half_life = 4, contagion = {contagion} }}\n") + &huddle("all", count, 5.0, &keys);
        always(&text, |name, scene| {
            let halved = Emotions::from(levels) * 0.5;
            for person in run_to(scene, 4.0).people() {
                assert!(person.emotions().distance(halved) < 1e-3, "{name}: {person:?}, not {halved:?}");
            }
        });
    }

    #[test]
    fn anger_takes_no_fear_away(
        act in select(vec!["provoke", "insult", "taunt"]),
        (fear, intensity, count) in (0.2f32..1.0, 0.5f32..3.0, 1usize..9),
    ) {
        let text = huddle("all", count, 5.0, &format!("emotion.fear = {fear}\nflees_at = 0.01")) + &huddle("trainee", 1, 9.0, "role = 'trainee'");
        always(&text, |name, scene| {
            let mut provoked = run_to(scene, 0.0);
            provoked.command(&Command::act("trainee", act).radius(12.0).intensity(intensity.into()).lasting(5.0)).unwrap();
            provoked.advance(5.0).unwrap();
            let (provoked, left_alone) = (fears(&provoked), fears(&run_to(scene, 5.0)));
            assert!(provoked.iter().zip(&left_alone).all(|(a, b)| *a > b - 1e-3), "{name}: {provoked:?}, {left_alone:?}");
        });
    }

    #[test]
    fn reassurance_calms_whoever_receives_it_and_leaves_nobody_numb(
        (leaders_fear, others_fear, count) in (select(vec![0.0f32, 1.0]), 0.0f32..1.0, 2usize..9),
        by_steward in any::<bool>(),
    ) {
        let role = if by_steward { "steward" } else { "public" };
        let text = "emotion.half_life = 1000\n".to_owned()
            + &huddle("all", count, 5.0, &format!("emotion.fear = {{ min = 0, max = {others_fear} }}"))
            + &huddle("leader", 1, 5.0, &format!("leader = true\nrole = '{role}'\nemotion.fear = {leaders_fear:?}"))
            + &if by_steward { String::new() } else { event("all-clear", "lasts = 12") };
        always(&text, |name, scene| {
            let mut calmed = run_to(scene, 12.0);
            assert!(members(&calmed, 0).all(|person| person.emotions().intensity() < 0.05), "{name}");
            let mut rested = calmed.clone();
            rested.command(&Command::set_emotion(Whom::Everyone, Emotions::CALM)).unwrap();
            let [calmed, rested] = [&mut calmed, &mut rested].map(|run| {
                run.command(&Command::evoke(Emotion::Fear, [5.0, 5.0])).unwrap();
                run.advance(1.0).unwrap();
                mean(run, 0).fear
            });
            assert!(rested > 0.02 && calmed > 0.9 * rested, "{name}: {calmed} against {rested}");
        });
    }

    #[test]
    fn opponents_share_no_joy_whichever_of_them_opposes(
        (joy, count) in (0.1f32..1.0, 1usize..7),
        opposes in select(vec![["['b']", "[]"], ["[]", "['a']"]]),
    ) {
        let text = huddle("winners", count, 5.0, &format!("side = 'a'\nopposes = {}\nemotion.joy = {joy}", opposes[0]))
            + &huddle("losers", count, 5.5, &format!("side = 'b'\nopposes = {}", opposes[1]))
            + &event("delight", "position = [5, 5]; crowd = 'winners'; lasts = 2");
        // A longer stand-off would come to blows under `tendency`, and a blow that lands pleases.
        always(&text, |name, scene| {
            let run = run_to(scene, 1.0);
            assert!(mean(&run, 0).joy > 0.1 && mean(&run, 1).joy == 0.0, "{name}: {:?}", mean(&run, 1));
        });
    }
}

#[test]
fn nobody_catches_the_joy_of_a_crowd_that_it_hates() {
    let grudge = "mind.occ.likes.winners = -1\nmind.sentiment.sentiments = [{ set = 'grudge', crowd = 'winners' }]";
    let caught = |mind, keys| {
        let text = huddle("winners", 4, 5.0, "emotion.joy = 0.9") + &huddle("losers", 4, 5.5, keys);
        mean(&run_to(&scene(&text).with(&[("mind", mind)]).unwrap(), 2.0), 1).joy
    };
    for mind in ["occ", "sentiment"] {
        assert!(caught(mind, "") > 0.2 && caught(mind, grudge) < 0.001, "{mind}");
    }
}

#[test]
fn fondness_is_not_passed_on_as_joy() {
    let text = "mind = 'four-axis'\n".to_owned()
        + &huddle("trainee", 1, 3.0, "role = 'trainee'")
        + &huddle("all", 6, 5.0, "mind.four-axis.tendencies.happiness = 0")
        + &event("act", "by = 'trainee'; act = 'befriend'; lasts = 4");
    assert_eq!(mean(&run_to(&scene(&text), 6.0), 1).joy, 0.0);
}
