//! The emotion tick's phases: each hands the minds what they may read, and counts the work.

use super::World;
use super::clock::INSTANT;
use super::feelings::{Minds, Probe};
use crate::architecture::Wiring;
use crate::architecture::routing::Channels;
use crate::mind::Company;
use crate::neighbours::noticed::Neighbourhood;
use crate::perception::{Senses, Sources};

/// Shared borrows of the fields that minds read. A method would borrow the minds too.
macro_rules! view {
    ($world:ident) => {{
        let near = Neighbourhood {
            noticed: &$world.noticed,
            bodies: &$world.people.bodies,
            walls: &$world.walls,
            range: $world.setup.climate.contagion_range,
        };
        let seconds = $world.clock.tick_seconds();
        View {
            senses: Senses {
                sources: &$world.sources.0,
                hazards: &$world.hazards.fronts,
                people: &$world.people,
                parts: &$world.setup.parts,
                walls: &$world.walls,
                mesh: &$world.setup.floor.mesh,
            },
            company: Company {
                people: &$world.people,
                parts: &$world.setup.parts,
                near,
                shown: &$world.conduct.showing.expressions,
                acts: &$world.conduct.showing.acts,
                seed: $world.setup.seed,
                tick: $world.clock.ticks(),
                time: $world.clock.time() as f32,
                seconds,
            },
            channels: Channels {
                wiring: $world.architecture.wiring,
                groups: &$world.groups,
                near,
                contagion: $world.setup.climate.contagion,
                seconds,
            },
        }
    }};
}

/// The world as minds and architectures read it.
pub(crate) struct View<'a> {
    pub senses: Senses<'a>,
    pub company: Company<'a>,
    pub channels: Channels<'a>,
}

impl World {
    /// What could be perceived on the last tick.
    pub fn senses(&self) -> Senses<'_> {
        view!(self).senses
    }

    pub(super) fn appraise(&mut self) {
        self.gather_sources();
        self.hush_events();
        let View { senses, company, channels } = view!(self);
        let (appraisals, messages) = self.minds.appraise(senses, &company, &channels);
        self.work.appraisals += appraisals;
        self.work.messages += messages;
    }

    pub(super) fn route(&mut self) {
        self.work.messages += self.minds.route(&view!(self).channels);
    }

    pub(super) fn maintain(&mut self) {
        self.holds.lapse(self.clock.time() + INSTANT);
        self.work.state_updates += self.minds.maintain(&view!(self).channels, &self.holds);
    }

    /// The same perceptions, appraised and maintained under the control.
    pub(super) fn feel_solo(&mut self) {
        if let Some(solo) = &mut self.solo {
            let View { senses, company, channels } = view!(self);
            let channels = Channels { wiring: Wiring::default(), ..channels };
            solo.appraise(senses, &company, &channels);
            solo.route(&channels);
            solo.maintain(&channels, &self.holds);
        }
    }

    /// What the coming tick's appraisals will be made of, by slot. It changes nothing.
    pub fn probe(&mut self) -> Vec<Probe> {
        self.gather_sources();
        let View { senses, company, channels } = view!(self);
        self.minds.probe(senses, &company, &channels)
    }

    pub fn neighbourhood(&self) -> Neighbourhood<'_> {
        view!(self).channels.near
    }

    pub(super) fn behave(&mut self) {
        Minds::behave(
            &*self.minds,
            &view!(self).company,
            &mut self.conduct.intents,
            &mut self.conduct.next.0,
        );
        std::mem::swap(&mut self.conduct.showing, &mut self.conduct.next.0);
    }

    /// Lists what can be perceived on this tick: events, people by their role or side, and acts.
    fn gather_sources(&mut self) {
        let mut sources = std::mem::take(&mut self.sources.0).into_list();
        sources.clear();
        self.sound_events(&mut sources);
        self.sound_people(&mut sources);
        self.manifestations.update(&mut sources, &self.walls, self.clock.tick_seconds());
        self.sources.0 = Sources::new(sources);
    }
}
