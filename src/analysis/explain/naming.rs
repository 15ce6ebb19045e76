//! First causes in words.

use super::account::Cause;
use crate::terms::Origin;
use crate::world::World;

pub(super) fn name(cause: Cause, world: &World) -> String {
    let crowd = |crowd| &world.env.setup.crowds[usize::from(crowd)].name;
    match cause {
        Cause::Start(of) => format!("the feeling that crowd \"{}\" started with", crowd(of)),
        Cause::Hold(of) => format!("the hold on the feeling of crowd \"{}\"", crowd(of)),
        Cause::Memory => world.emotion.mind.memories.into(),
        Cause::Rule => format!("the contagion of architecture {}", world.emotion.architecture.id()),
        Cause::Unknown => "something in its mind that cannot be traced".into(),
        Cause::Stimulus(Origin::Event(index), _) => {
            let event = &world.timeline.events[index as usize];
            let kind = event
                .effect
                .signal()
                .and_then(|signal| signal.act)
                .map_or(event.kind.clone(), |act| format!("act of {}", act.name));
            let kind = if kind == "announce" { "announcement" } else { &kind };
            if event.name.is_empty() {
                format!("the {kind} (event {})", index + 1)
            } else {
                format!("the {kind} \"{}\"", event.name)
            }
        }
        Cause::Stimulus(Origin::Hazard(index), _) => {
            format!("the hazard \"{}\"", world.env.setup.hazards[index as usize].place.name)
        }
        Cause::Stimulus(Origin::Waiting, _) => "a wait beyond a person's patience".into(),
        Cause::Stimulus(Origin::Attacker, None) => "an attacker".into(),
        Cause::Stimulus(Origin::Attacker, Some(by)) => {
            format!("an attacker of crowd \"{}\"", crowd(by))
        }
        Cause::Stimulus(Origin::Crush, _) => "the press of the crowd".into(),
        Cause::Stimulus(Origin::Manifestation, _) => "a manifestation of a feeling".into(),
        Cause::Stimulus(Origin::Role, Some(by)) => {
            format!("the presence of crowd \"{}\"", crowd(by))
        }
        Cause::Stimulus(Origin::Opponent, Some(by)) => {
            format!("the opposing crowd \"{}\"", crowd(by))
        }
        Cause::Stimulus(_, Some(by)) => format!("what people of crowd \"{}\" did", crowd(by)),
        Cause::Stimulus(Origin::Role, None) => "its own composure as a steward".into(),
        Cause::Stimulus(_, None) => "something nearby".into(),
    }
}
