//! What a metre costs, place by place, as things stand: corners, closed doors, hazards and threats.
//! Every route and path is drawn over a terrain. How dangers are shunned is our choice.

use std::sync::{Arc, OnceLock};

use glam::Vec2;

use super::mesh::{Mesh, Spot};
use super::spread::Spread;
use crate::terms::Mobility;

/// The berth that routes give any hazard, in metres, on top of half a triangle.
const BERTH: f32 = 1.5;
/// The extra cost of a metre at a hazard's edge. It rises from nothing across the berth.
const DANGER_COST: f32 = 20.0;
/// Inside, it goes on rising to this many times as much, so that the way out leads outwards.
const DEEPEST_DANGER: f32 = 3.0;
/// The detour, in metres, that is as bad as being put down: longer than any floor is wide. A hazard
/// that disables is thus a wall while there is another way.
const DISABLING_COST: f32 = 20_000.0;
/// The most that a metre costs. More, and an `f32` would lose the steps of the route beyond it.
const HIGHEST_COST: f32 = 5000.0;
/// Metres outside such a hazard at which that cost begins, on top of half a triangle.
const MARGIN: f32 = 0.3;
/// The dose a second that stands for a hazard which disables nobody, so that crossing it shows.
pub(super) const HARMLESS: f32 = 1e-6;
/// The extra cost of a metre right beside a full threat. It falls to nothing at the threat's range.
const THREAT_COST: f32 = 100.0;

/// A hazard, as routes know it.
#[derive(Clone)]
pub(crate) struct Danger {
    pub spread: Arc<Spread>,
    /// Metres that it has spread.
    pub reach: f32,
    /// Seconds inside it until a person is down.
    pub disables_after: Option<f32>,
}

/// Something frightening, which those who know of it keep away from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Threat {
    pub position: Vec2,
    /// Metres.
    pub range: f32,
    /// From 0 to 1.
    pub strength: f32,
}

/// What stands in the way just now.
#[derive(Clone, Default)]
pub(crate) struct Conditions {
    /// Whether each door is closed; one that is not listed is open.
    pub closed: Vec<bool>,
    pub dangers: Vec<Danger>,
}

pub(crate) struct Terrain {
    /// Whom it is for.
    pub(super) mobility: Mobility,
    /// By triangle: whether it lies in a closed door, or is barred to such a body.
    pub(super) closed: Vec<bool>,
    /// By vertex: the cost of a metre, which is 1 in the open.
    pub(super) costs: Vec<f32>,
    /// By vertex: the share of the dose that disables, taken over a metre by someone who would
    /// walk a metre a second on the level.
    pub(super) harm: Vec<f32>,
    /// By triangle: a number shared by all that can be walked between.
    parts: OnceLock<Vec<u32>>,
}

impl Terrain {
    pub(crate) fn new(mesh: &Mesh, conditions: &Conditions) -> Self {
        let (mut costs, mut harm) = (mesh.costs.clone(), vec![0.0; mesh.costs.len()]);
        let (berth, margin) = (BERTH + mesh.coarsest / 2.0, MARGIN + mesh.coarsest / 2.0);
        for Danger { spread, reach, disables_after } in &conditions.dangers {
            let rate = disables_after.map_or(HARMLESS, f32::recip);
            let disabling = (DISABLING_COST * rate).min(HIGHEST_COST);
            for ((cost, harm), distance) in costs.iter_mut().zip(&mut harm).zip(spread.distances())
            {
                let depth = ((reach + berth - distance) / berth).clamp(0.0, DEEPEST_DANGER);
                let nearness = ((reach + margin - distance) / margin).clamp(0.0, 1.0);
                *cost += DANGER_COST * depth * depth.min(1.0) + disabling * nearness * nearness;
                *harm += rate * (2.0 * nearness - 1.0).max(0.0);
            }
        }
        harm.iter_mut().zip(mesh.slowness()).for_each(|(harm, slowness)| *harm *= slowness);
        let closed = mesh.closed(&conditions.closed);
        Self { mobility: Mobility::OnFoot, closed, costs, harm, parts: OnceLock::new() }
    }

    /// The same for those who get about in another way.
    pub(crate) fn with_mobility(&self, mesh: &Mesh, mobility: Mobility) -> Self {
        let closed = self.closed.iter().zip(0..);
        let closed = closed.map(|(&shut, triangle)| shut || mesh.is_barred(triangle, mobility));
        let (costs, harm) = (self.costs.clone(), self.harm.clone());
        Self { mobility, closed: closed.collect(), costs, harm, parts: OnceLock::new() }
    }

    /// The same for those who know of `threats`. Out of a threat's sight there is nothing to fear.
    pub(crate) fn with_threats(
        &self,
        mesh: &Mesh,
        threats: &[Threat],
        in_sight: impl Fn(Vec2, Vec2) -> bool,
    ) -> Self {
        let dread = |p: Vec2, threat: &Threat| {
            let nearness = 1.0
                - mesh.sheet.distance(p, threat.position) / (threat.range + mesh.coarsest / 2.0);
            let is_felt = nearness > 0.0 && in_sight(p, threat.position);
            if is_felt { THREAT_COST * threat.strength * nearness * nearness } else { 0.0 }
        };
        let worst = |p: Vec2| threats.iter().map(|threat| dread(p, threat)).fold(0.0, f32::max);
        let costs = self.costs.iter().zip(mesh.places()).map(|(cost, p)| cost + worst(p)).collect();
        let (closed, harm) = (self.closed.clone(), self.harm.clone());
        Self { mobility: self.mobility, closed, costs, harm, parts: OnceLock::new() }
    }

    /// The part of the floor that someone at `p` can walk about in without opening a door.
    pub(crate) fn part_at(&self, mesh: &Mesh, spot: Spot, p: Vec2) -> Option<u32> {
        self.part_of(mesh, self.open_triangle(mesh, spot, mesh.plan(p))?)
    }

    /// None in a closed door.
    pub(super) fn part_of(&self, mesh: &Mesh, triangle: u32) -> Option<u32> {
        (!self.closed[triangle as usize]).then(|| self.parts(mesh)[triangle as usize])
    }

    pub(super) fn parts(&self, mesh: &Mesh) -> &[u32] {
        self.parts.get_or_init(|| match self.closed.contains(&true) {
            true => mesh.number_parts(&self.closed),
            false => mesh.pieces.clone(),
        })
    }

    /// The triangle of `spot`; for someone who leans on a closed door, the nearest outside it.
    pub(super) fn open_triangle(&self, mesh: &Mesh, spot: Spot, p: Vec2) -> Option<u32> {
        let triangle = mesh.triangles.get(spot.0 as usize)?;
        if !self.closed[spot.0 as usize] {
            return Some(spot.0);
        }
        let around = triangle.corners.iter().flat_map(|&vertex| mesh.fan(vertex)).copied();
        let open = around.filter(|&other| !self.closed[other as usize]);
        open.min_by_key(|&other| mesh.nearest_in(other, p).distance_squared(p).to_bits())
    }
}
