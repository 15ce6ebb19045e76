//! The minds that a scene can name, and the acts that they know.

use super::minds::{Cast, CastEntry, FourAxis, Mind, Occ, Pad, Sentiment, Tendency, everyday};
use super::phases::Minds;
use super::population::Population;
use crate::setup::{MindData, NamedArea, Setup};
use crate::terms::{ActKind, Fault, Place};

/// A mind with its types erased, so that it is chosen at run time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MindKind {
    pub name: &'static str,
    pub summary: &'static str,
    pub acts: &'static [ActKind],
    pub reads_neighbours: bool,
    pub memories: &'static str,
    populate: fn(&Cast) -> Result<Box<dyn Minds>, Fault>,
}

pub(crate) const MINDS: &[MindKind] = &[
    MindKind::of::<Pad>(),
    MindKind::of::<Occ>(),
    MindKind::of::<FourAxis>(),
    MindKind::of::<Tendency>(),
    MindKind::of::<Sentiment>(),
];

impl MindKind {
    pub const fn of<M: Mind>() -> Self {
        Self {
            name: M::NAME,
            summary: M::SUMMARY,
            acts: M::ACTS,
            reads_neighbours: M::READS_NEIGHBOURS,
            memories: M::MEMORIES,
            populate: |cast| {
                Ok(Box::new(Population::new(M::new(cast).map_err(|misfit| misfit.0)?)))
            },
        }
    }

    /// This mind as the scene sets it up, with nobody in it yet.
    pub fn populate(&self, setup: &Setup) -> Result<Box<dyn Minds>, Fault> {
        let entry = |name: &str, data: &MindData| CastEntry {
            name: name.to_owned(),
            data: data.get(self.name).cloned(),
        };
        let doors = setup.doors.iter().map(|door| &door.place);
        let middle = |NamedArea { name, region }: &NamedArea| {
            (name.clone(), Place(region.nearest(region.min.midpoint(region.max))))
        };
        (self.populate)(&Cast {
            mind: self.name,
            crowds: setup.crowds.iter().map(|crowd| entry(&crowd.name, &crowd.mind)).collect(),
            events: setup.events.iter().map(|event| entry(&event.name, &event.mind)).collect(),
            places: setup.zones.iter().chain(doors).chain(&setup.exits).map(middle).collect(),
            people: setup.crowds.iter().map(|crowd| crowd.count).sum(),
        })
    }

    /// Every act that a scene may name under this mind: its own first, so that it wins a clash of names.
    pub fn known_acts(&self) -> impl Iterator<Item = &'static ActKind> + Clone {
        self.acts.iter().chain(everyday::ACTS).chain(MINDS.iter().flat_map(|mind| mind.acts))
    }
}
