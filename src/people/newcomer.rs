//! Who a new person is. Every draw follows from the seed and the id alone.

use glam::Vec2;

use crate::floor::routes::Spot;
use crate::setup::Setup;
use crate::terms::{Chance, CrowdId, Emotions, PersonId, Personality, Purpose};

/// Someone about to step onto the floor.
#[derive(Clone, Copy)]
pub(crate) struct Arrival {
    pub id: PersonId,
    pub crowd: CrowdId,
    pub position: Vec2,
    pub spot: Spot,
}

/// The same, with what it has drawn from its crowd's amounts.
pub(crate) struct Newcomer {
    pub id: PersonId,
    pub crowd: CrowdId,
    /// The time of its arrival, in seconds.
    pub now: f32,
    /// Metres a second, when calm.
    pub free_speed: f32,
    /// Seconds that it takes to respond.
    pub delay: f32,
    pub feeling: Emotions,
    pub tie_breaker: u32,
}

impl Newcomer {
    pub(super) fn draw(Arrival { id, crowd, .. }: Arrival, setup: &Setup, now: f32) -> Self {
        let amounts = &setup.crowds[usize::from(crowd)];
        let mut chance = Chance::new(setup.seed, id, 0, Purpose::Gait);
        let (free_speed, delay) =
            (amounts.speed.draw(&mut chance), amounts.delay.draw(&mut chance));
        let feeling = Emotions::from(amounts.emotion.map(|amount| amount.draw(&mut chance)));
        Self { id, crowd, now, free_speed, delay, feeling, tie_breaker: chance.bits() }
    }
}

/// A person's Big Five. They are drawn again when asked for, and take no column.
pub(crate) fn personality(id: PersonId, crowd: CrowdId, setup: &Setup) -> Personality {
    let mut chance = Chance::new(setup.seed, id, 0, Purpose::Personality);
    let [openness, conscientiousness, extraversion, agreeableness, neuroticism] =
        setup.crowds[usize::from(crowd)].personality.map(|amount| amount.draw(&mut chance));
    Personality { openness, conscientiousness, extraversion, agreeableness, neuroticism }
}
