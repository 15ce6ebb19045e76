//! Why a person feels and acts as it does. The scene is replayed while a ledger follows each emotion from its
//! causes through everyone whom it passes. An ordinary run keeps no ledger and pays nothing.

mod account;
mod explanation;
mod fearless;
mod goal;
mod inflow;
mod ledger;
mod motive;
mod naming;
mod prose;
mod provenance;
mod replay;

use std::fmt;

use crate::emotion::perception::panic::FRIGHTENED;
use crate::terms::{Emotion, Emotions, PersonId};
use crate::world::{Mode, World};
use crate::{Error, Scene};
use account::{Link, Share};
use explanation::FAINT;
pub use explanation::{Channel, Explanation, Handover, Reason};
use fearless::FearWatch;
use ledger::Ledger;
use naming::name;
use replay::Replay;

/// A smaller share of an emotion needs no explaining.
const NEGLIGIBLE_SHARE: f32 = 0.02;

impl Scene {
    /// Explains a person's feeling and action at a moment of this scene's run. For a run that has had commands,
    /// ask its [`Simulation::replay`](crate::Simulation::replay). It takes a few times as long as running to that moment.
    pub fn explain(&self, person: PersonId, seconds: f64) -> Result<Explanation, Error> {
        self.explain_checking(person, seconds, &|| Ok(()))
    }

    /// The same, calling `check` before each step. It stops the work by giving an error.
    pub fn explain_checking(
        &self,
        person: PersonId,
        seconds: f64,
        check: &dyn Fn() -> Result<(), Error>,
    ) -> Result<Explanation, Error> {
        if !(0.0..=self.duration()).contains(&seconds) {
            let cause = format!(
                "{seconds} s is outside the run, which lasts from 0 to {} s",
                self.duration()
            );
            return Err(Error::bad_input(cause)
                .with_remedy("choose another moment, or raise the `duration`"));
        }
        // The control tells what each person was given, before a shared state evened that out.
        let start = |keeps_control| self.start(Mode { keeps_control, walks: true });
        let mut plain = start(false)?;
        let (slot, emotions) = feeling_at(&mut plain, person, seconds, check)?;
        let mut wanted: Vec<Emotion> =
            Emotion::ALL.into_iter().filter(|&emotion| emotions[emotion] >= FAINT).collect();
        wanted.sort_by(|&a, &b| emotions[b].total_cmp(&emotions[a]));
        let world = start(!wanted.is_empty())?;
        let mut replay = Replay {
            ledgers: wanted.into_iter().map(|emotion| Ledger::new(emotion, &world)).collect(),
            watch: (emotions.fear < FRIGHTENED[0]).then(|| FearWatch::new(person, &world)),
            world,
        };
        while replay.world.env.clock.steps < plain.env.clock.steps {
            check()?;
            replay.step();
        }
        let (world, ledgers) = (&replay.world, replay.ledgers.iter());
        if world.digest() != plain.digest() {
            return Err(Error::bad_input("the run came out differently the second time")
                .with_remedy("let a contagion rule or a mind of your own depend on nothing but what it is given"));
        }
        Ok(Explanation {
            person,
            crowd: self.setup.crowds[usize::from(world.people.crowd[slot])].name.clone(),
            time: world.env.clock.time(),
            emotions,
            action: world.navigation.course(slot).action.name(),
            storey: world
                .env
                .setup
                .floor
                .frame
                .storey_name(world.people.bodies.position[slot])
                .map(Into::into),
            why_action: motive::tell(world, slot),
            reasons: ledgers
                .flat_map(|ledger| reasons(ledger.emotion, &ledger.shares(slot), world))
                .collect(),
            why_not_afraid: replay
                .watch
                .as_ref()
                .map_or_else(Vec::new, |watch| watch.tell(world, slot)),
        })
    }
}

/// Runs to the moment, and gives the person's slot and feeling; or says why it is not there then.
fn feeling_at(
    world: &mut World,
    person: PersonId,
    seconds: f64,
    check: &dyn Fn() -> Result<(), Error>,
) -> Result<(usize, Emotions), Error> {
    let mut last_seen = None;
    while !world.is_over() && world.env.clock.time() + world.env.clock.step / 2.0 < seconds {
        check()?;
        last_seen = world.people.find(person).map(|_| world.env.clock.time()).or(last_seen);
        world.step(&mut |_| {});
        world.emotion.failure.clone().map_or(Ok(()), Err)?;
    }
    let ids = world.arrivals.next_id;
    let (cause, remedy): (String, String) = match (world.people.find(person), last_seen) {
        (Some(slot), _) if world.env.clock.time() + world.env.clock.step > seconds => {
            return Ok((slot, world.emotion.felt()[slot]));
        }
        (Some(_), _) => (
            format!("the run ended at {} s", world.env.clock.time()),
            "ask about an earlier moment".into(),
        ),
        (None, Some(time)) => (
            format!("person {person} was last on the floor at {time} s"),
            "ask about an earlier moment".into(),
        ),
        (None, None) if person < ids => (
            format!("person {person} has not come by {seconds} s"),
            "ask about a later moment".into(),
        ),
        (None, None) => (
            format!("there is no person {person}"),
            format!("ids run from 0 to {}", ids.saturating_sub(1)),
        ),
    };
    Err(Error::bad_input(cause).with_remedy(remedy))
}

fn reasons(emotion: Emotion, shares: &[Share], world: &World) -> Vec<Reason> {
    let (total, frame) =
        (shares.iter().map(|share| share.amount).sum::<f32>(), &world.env.setup.floor.frame);
    let reason = |share: &Share| {
        let mut links: Vec<_> = share.link.chain().collect();
        links.reverse();
        let handover = |link: &&Link| Handover {
            person: link.person,
            channel: link.channel,
            time: link.time,
            position: frame.scene(link.position),
            storey: frame.sheet.storey_at(link.position),
        };
        Reason {
            emotion,
            share: share.amount / total,
            cause: name(share.cause, world),
            cause_position: links[0].source.map(|place| frame.scene(place.0)),
            cause_storey: links[0]
                .source
                .and_then(|place| frame.storey_name(place.0))
                .map(Into::into),
            chain: links.iter().map(handover).collect(),
        }
    };
    let mut reasons: Vec<_> = shares
        .iter()
        .filter(|share| share.amount >= NEGLIGIBLE_SHARE * total)
        .map(reason)
        .collect();
    reasons.sort_by(|a, b| b.share.total_cmp(&a.share));
    reasons
}

impl Explanation {
    /// The same as W3C PROV-JSON, after Sales and others: people are agents, events are activities,
    /// feelings are entities and actions are plans.
    pub fn to_prov_json(&self) -> String {
        format!("{:#}\n", provenance::document(self))
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&crate::terms::printable(&prose::tell(self)))
    }
}
