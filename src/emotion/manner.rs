//! How one person shows and acts on whatever it feels. People who share a state still differ in
//! this, as the paper's soldier and officer do.

use crate::setup::Setup;
use crate::terms::{Chance, CrowdId, Emotion, Emotions, Expression, PersonId, Purpose, Reading};

#[derive(Clone, Copy)]
pub(crate) struct Manner {
    /// The fear at which the person drops its goal and runs.
    pub flees_at: f32,
    /// The share of each emotion that it lets others see.
    pub shows: Emotions,
}

impl Manner {
    pub fn draw(id: PersonId, crowd: CrowdId, setup: &Setup) -> Self {
        let amounts = &setup.crowds[usize::from(crowd)];
        let mut chance = Chance::new(setup.seed, id, 0, Purpose::Manner);
        let flees_at = amounts.flees_at.draw(&mut chance);
        Self { flees_at, shows: amounts.shows.map(|share| share.draw(&mut chance)).into() }
    }

    /// What others see of the expression that a mind gives.
    #[inline]
    pub fn show(&self, expression: Expression) -> Expression {
        let emotions = expression.emotions.times(self.shows);
        Expression { emotions, ..expression }
    }

    pub fn readings(&self) -> impl Iterator<Item = Reading> {
        let hidden = Emotion::ALL.into_iter().filter(|&one| self.shows[one] < 1.0);
        let shows =
            hidden.map(|one| Reading::share(format!("shows {}", one.name()), self.shows[one]));
        shows.chain([Reading::level("flees at", self.flees_at)])
    }
}
