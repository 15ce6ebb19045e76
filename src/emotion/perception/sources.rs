//! What can be perceived on one tick. In a stand-off every person is a source, so sources are kept in
//! clusters that can be passed over whole.

use std::ops::Range;

use glam::Vec3A;
use rayon::prelude::*;

use crate::floor::sheet::Sheet;
use crate::floor::walls::Isovist;
use crate::setup::Audience;
use crate::space::Environment;
use crate::terms::{Origin, Stimulus};

/// The most sources in a cluster, and clusters in a district.
const CLUSTER: usize = 16;
const DISTRICT: usize = 32;
const MOST_ISOVISTS: usize = 16;

/// Something perceptible, for one tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Source {
    /// As it is perceived from close by. Without a place it reaches everyone, walls or not.
    pub stimulus: Stimulus,
    /// Metres. It is perceived in full to half of this, and fades to nothing at it.
    pub radius: f32,
    pub audience: Audience,
}

impl Source {
    fn is_like(&self, other: &Self) -> bool {
        let class =
            |Self { stimulus, audience, .. }: &Self| (stimulus.kind, stimulus.origin, *audience);
        class(self) == class(other)
    }
}

/// A box in space round some sources, and the most that any of them has.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    min: Vec3A,
    max: Vec3A,
    pub radius: f32,
    pub strength: f32,
}

impl Extent {
    const EMPTY: Self =
        Self { min: Vec3A::INFINITY, max: Vec3A::NEG_INFINITY, radius: 0.0, strength: 0.0 };

    fn of(
        &Source { stimulus: Stimulus { place, strength, .. }, radius, .. }: &Source,
        sheet: &Sheet,
    ) -> Self {
        match place.map(|place| Vec3A::from(sheet.in_space(place.0))) {
            Some(p) => Self { min: p, max: p, radius, strength },
            None => Self { min: Vec3A::MIN, max: Vec3A::MAX, radius: f32::MAX, strength },
        }
    }

    fn with(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
            radius: self.radius.max(other.radius),
            strength: self.strength.max(other.strength),
        }
    }

    /// The squared metres between this box and another.
    #[inline]
    pub fn gap(&self, min: Vec3A, max: Vec3A) -> f32 {
        glam::Vec3::from((self.min - max).max(min - self.max).max(Vec3A::ZERO)).length_squared()
    }

    fn reaches(&self, min: Vec3A, max: Vec3A) -> bool {
        self.gap(min, max) < self.radius * self.radius
    }
}

/// Consecutive sources of one kind, origin and audience.
#[derive(Clone, Copy)]
pub(super) struct Cluster<'a> {
    pub sources: &'a [Source],
    pub extent: Extent,
    /// From the place of its one source.
    pub isovist: Option<&'a Isovist>,
    /// It is a whole event with one source, by nobody and for everyone, so no other can be stronger.
    pub is_plain: bool,
}

/// Searches are quickest if like sources follow each other, and in spatial order.
#[derive(Default)]
pub(crate) struct Sources {
    all: Vec<Source>,
    clusters: Vec<(Range<usize>, Extent)>,
    districts: Vec<Extent>,
    /// With the index of the source of each; and the [`Environment::door_changes`] that they were drawn at.
    isovists: Vec<(usize, Isovist)>,
    door_changes: u64,
}

impl Sources {
    pub fn new(all: Vec<Source>, sheet: &Sheet) -> Self {
        let cluster = |sources: &[Source]| {
            (
                sources.len(),
                sources
                    .iter()
                    .map(|source| Extent::of(source, sheet))
                    .fold(Extent::EMPTY, Extent::with),
            )
        };
        let sized: Vec<_> = (all.par_chunks(CLUSTER * DISTRICT))
            .flat_map_iter(|run| {
                run.chunk_by(Source::is_like).flat_map(|like| like.chunks(CLUSTER))
            })
            .map(cluster)
            .collect();
        let number = |end: &mut usize, (count, extent)| {
            *end += count;
            Some((*end - count..*end, extent))
        };
        let clusters: Vec<_> = sized.into_iter().scan(0, number).collect();
        let district = |clusters: &[(_, Extent)]| {
            clusters.iter().map(|cluster| cluster.1).fold(Extent::EMPTY, Extent::with)
        };
        Self {
            districts: clusters.chunks(DISTRICT).map(district).collect(),
            clusters,
            all,
            ..Self::default()
        }
    }

    pub fn all(&self) -> &[Source] {
        &self.all
    }

    /// Gives up the list, so that its memory can be used again.
    pub fn take_list(&mut self) -> Vec<Source> {
        std::mem::take(&mut self.all)
    }

    /// Gives the first few events that have a fixed place an isovist, as `earlier` had it if it can. It
    /// changes no result.
    pub fn with_isovists(mut self, earlier: Self, env: &Environment) -> Self {
        let mut drawn =
            if earlier.door_changes == env.door_changes { earlier.isovists } else { Vec::new() };
        let fixed = self.clusters.iter().filter(|(sources, _)| sources.len() == 1).filter_map(
            |(sources, _)| {
                let Stimulus { place, by, .. } = self.all[sources.start].stimulus;
                Some((sources.start, place.filter(|_| by.is_none())?.0))
            },
        );
        let isovist = |(source, eye)| match drawn.iter().position(|(_, old)| old.eye == eye) {
            Some(n) => (source, drawn.swap_remove(n).1),
            None => (source, env.walls.isovist(eye)),
        };
        self.isovists = fixed.take(MOST_ISOVISTS).map(isovist).collect();
        Self { door_changes: env.door_changes, ..self }
    }

    /// The clusters that may reach into a box, in order.
    pub(super) fn reaching(&self, min: Vec3A, max: Vec3A) -> impl Iterator<Item = Cluster<'_>> {
        (self.districts.iter().zip(self.clusters.chunks(DISTRICT)))
            .filter(move |(district, _)| district.reaches(min, max))
            .flat_map(|(_, clusters)| clusters)
            .filter(move |(_, extent)| extent.reaches(min, max))
            .map(|(range, extent)| {
                let isovist =
                    self.isovists.iter().find(|one| one.0 == range.start).map(|one| &one.1);
                let sources = &self.all[range.clone()];
                let Source { stimulus: Stimulus { origin, by, .. }, audience, .. } = sources[0];
                let is_own =
                    |n: usize| self.all.get(n).is_some_and(|one| one.stimulus.origin == origin);
                let is_plain =
                    matches!((origin, by, audience), (Origin::Event(_), None, Audience::Everyone))
                        && !is_own(range.start.wrapping_sub(1))
                        && !is_own(range.start + 1);
                Cluster { sources, extent: *extent, isovist, is_plain }
            })
    }
}
