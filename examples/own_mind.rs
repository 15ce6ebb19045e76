//! A mind of your own, under the control and all eight architectures. Its people feel only tension
//! and cheer, and each fright leaves them jumpier.

use furor::mind::everyday::{self, Bearings, Disposition};
use furor::mind::{
    Cast, Mind, Misfit, Perception, Profile, Response, Situation, Temperament, Vector,
};
use furor::{Emotions, Scene, Simulation};

struct Jumpy;

#[derive(Clone, Default)]
struct Memory {
    /// All the fear that the person has taken in, up to 1.
    frights: f32,
    bearings: Bearings,
}

/// Tension from 0 to 1, and cheer from -1 to 1.
type State = [f32; 2];

impl Mind for Jumpy {
    const NAME: &'static str = "jumpy";
    const SUMMARY: &'static str = "Tension and cheer; each fright makes the next one worse";

    type Vector = State;
    type Traits = Disposition;
    type Memory = Memory;

    fn new(_: &Cast) -> Result<Self, Misfit> {
        Ok(Self)
    }

    fn person(&self, profile: &Profile) -> (Disposition, Memory) {
        (Disposition::new(profile), Memory::default())
    }

    fn appraise(
        &self,
        seen: &Perception,
        traits: &Disposition,
        state: State,
        memory: &mut Memory,
    ) -> State {
        let mut change = traits.appraise(seen, self.emotions(state));
        if !seen.stimuli.is_empty() && change.fear > 0.0 {
            memory.frights = (memory.frights + change.fear).min(1.0);
            change.fear *= 1.0 + memory.frights;
        }
        memory.bearings.note(seen);
        self.vector(change)
    }

    fn maintain(&self, state: State, appraisal: State, temperament: Temperament) -> State {
        self.limit(appraisal.plus(state, temperament.keeps))
    }

    fn behave(
        &self,
        situation: &Situation,
        traits: &Disposition,
        _: State,
        memory: &Memory,
    ) -> Response {
        let face = everyday::expression(situation, traits.expressiveness);
        Response::new(memory.bearings.intent(situation), face)
    }

    fn emotions(&self, [tension, cheer]: State) -> Emotions {
        Emotions { fear: tension, anger: 0.0, joy: cheer.max(0.0), sadness: (-cheer).max(0.0) }
    }

    fn vector(&self, emotions: Emotions) -> State {
        [emotions.fear + emotions.anger, emotions.joy - emotions.sadness]
    }

    fn limit(&self, [tension, cheer]: State) -> State {
        [tension.clamp(0.0, 1.0), cheer.clamp(-1.0, 1.0)]
    }

    fn describe(&self, _: &Disposition, _: State, memory: &Memory) -> Vec<(String, String)> {
        vec![("frights".into(), format!("{:.2}", memory.frights))]
    }
}

fn main() -> Result<(), furor::Error> {
    let scene = Scene::built_in("titanic")?.with_mind::<Jumpy>()?;
    println!("The joker among terrified passengers, after 30 s:\narchitecture  fear   joy");
    for architecture in ["none", "1", "2", "3a", "3b", "4a", "4b", "5a", "5b"] {
        let mut run = Simulation::new(&scene.with(&[("architecture", architecture)])?)?;
        run.finish();
        if let Some(joker) = run.people().find(|person| person.crowd() == 1) {
            let Emotions { fear, joy, .. } = joker.emotions();
            println!("{architecture:12} {fear:5.2} {joy:5.2}");
        }
    }
    Ok(())
}
