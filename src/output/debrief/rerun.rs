//! A run as a scene that gives it again; and what it would have come to with an idle trainee.

use crate::setup::{Effect, Emitter, Event, Onset, Setup, Who};
use crate::terms::Role;
use crate::{Error, Options, Scene, Simulation, Summary};

/// The most agent-steps that are spent on the run with an idle trainee: some seconds of computing.
const MOST_WORK: u64 = 20_000_000;

/// With its commands, and ending where the run did.
pub(super) fn scene_as_run(simulation: &Simulation) -> Result<Scene, Error> {
    let (scene, time) = (simulation.replay()?, simulation.time());
    let is_overdue = time > scene.duration() + scene.step();
    match simulation.world.is_over() && !is_overdue {
        true => Ok(scene),
        false => scene.with(&[("duration", &format!("{time:?}"))]),
    }
}

/// The crowd of trainees who do an event, or are moved by it.
fn trainee_in(event: &Event, setup: &Setup) -> Option<usize> {
    let doer = event.effect.signal().and_then(|signal| match &signal.emitter {
        Emitter::People(who) => Some(who),
        Emitter::Everywhere | Emitter::Point(_) => None,
    });
    let who = match &event.effect {
        Effect::SetGoal { who, .. } | Effect::Move { who, .. } => who,
        _ => doer?,
    };
    let is_meant = |&crowd: &usize| match who {
        Who::Everyone => false,
        Who::Crowd(other) => usize::from(*other) == crowd,
        Who::People(ids) => {
            let own = &setup.crowds[crowd];
            ids.iter().all(|id| (own.first_id..own.first_id + own.count).contains(id))
        }
    };
    (0..setup.crowds.len())
        .filter(|&crowd| setup.crowd_traits[crowd].role == Role::Trainee)
        .find(is_meant)
}

/// `scene` is the run's, with its commands. None if the trainee did nothing, or if that run would
/// take long or call the user's own code.
pub(super) fn with_idle_trainee(simulation: &Simulation, scene: &Scene) -> Option<Summary> {
    let (setup, timeline) = (&*scene.setup, &simulation.world.timeline);
    timeline.log.iter().find_map(|&(_, event)| trainee_in(&timeline.events[event], setup))?;
    if scene.architecture().rule.is_some() || simulation.world.work().agent_steps > MOST_WORK {
        return None;
    }
    let mut followers = vec![Vec::new(); setup.events.len()];
    for (number, event) in setup.events.iter().enumerate() {
        if let Onset::After(leader, _) = event.trigger.start {
            followers[leader].push(number);
        }
    }
    let is_trainees = |&number: &usize| trainee_in(&setup.events[number], setup).is_some();
    let mut undone = Vec::from_iter((0..setup.events.len()).filter(is_trainees));
    let mut next = 0;
    while let Some(&event) = undone.get(next) {
        undone.append(&mut followers[event]);
        next += 1;
    }
    let scene = scene.without_events(&undone).ok()?;
    let mut idle = Simulation::with_options(&scene, Options::default().observe(false)).ok()?;
    let is_cheap = |run: &Simulation| run.world.work().agent_steps <= MOST_WORK;
    idle.advance_while(scene.duration() + scene.step(), is_cheap).ok()?;
    idle.is_finished().then(|| idle.summary())
}
