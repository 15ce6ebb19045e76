//! Finds room for new people: on the floor, apart from the others, and with a way to their goal.

use std::ops::Range;

use glam::Vec2;
use rayon::prelude::*;

use super::occupancy::Occupancy;
use crate::floor::order::along_curve;
use crate::floor::routes::Spot;
use crate::navigation::Navigation;
use crate::people::People;
use crate::people::columns::LIGHT_BATCH;
use crate::setup::{Crowd, ROOMY, SpawnArea, Start, TIGHTEST};
use crate::space::Environment;
use crate::terms::{Chance, Fault, Mobility, Purpose};

/// Density × spacing² that random placement reaches without many tries. It jams at 0.70.
const PACKING: f32 = 0.55;
/// Tries for one person after which the spacing gives a little; and after which there is no room.
const PATIENCE: u32 = 100;
const MOST_TRIES: u32 = 5000;
/// Tries for someone arriving, on each tick; and for a place beside one's family.
const FEW_TRIES: u32 = 30;
/// Points sampled to learn whether a crowd's area can reach its goal, and how many of them may
/// fall into closed pockets. Nobody is placed in those.
const PROBES: u32 = 200;
const POCKETS: usize = 6;
/// The same on a floor from a plan, whose sealed rooms nobody chose, and are a warning instead.
const POCKETS_OF_A_PLAN: usize = 180;

/// A place for each of some consecutive members of a crowd.
pub(super) type Places = Vec<(Vec2, Spot)>;

/// What placing people reads.
#[derive(Clone, Copy)]
pub(crate) struct Placement<'a> {
    pub env: &'a Environment,
    pub navigation: &'a Navigation,
}

impl Placement<'_> {
    pub(super) fn locate(&self, p: Vec2) -> Spot {
        self.env.setup.floor.mesh.locate(p, Spot::default())
    }

    /// Where `p` is in the mesh, if the crowd's goal can be reached from there.
    fn with_way_out(&self, crowd: usize, p: Vec2, hint: Spot) -> Option<Spot> {
        let spot = self.env.setup.floor.mesh.locate(p, hint);
        // A wheelchair with no way of its own is no mistake in a scene, but a finding.
        self.navigation.can_reach_goal(self.env, crowd, spot, Mobility::OnFoot).then_some(spot)
    }

    /// Whether the walls leave room for one of the crowd at a random point `p`.
    fn has_room(&self, crowd: &Crowd, p: Vec2) -> bool {
        crowd.body.mobility() == Mobility::OnFoot
            || self.env.mesh().fits_wheelchair(self.locate(p), p)
    }

    /// The same for many places, visited in spatial order so that each is a hint for the next.
    fn with_ways_out(&self, crowd: usize, places: &[Vec2]) -> Vec<Option<Spot>> {
        let mut visits: Vec<_> =
            (0u32..).zip(places).map(|(n, &p)| (along_curve(p), n, None)).collect();
        visits.par_sort_unstable_by_key(|&(order, n, _)| (order, n));
        visits.par_chunks_mut(LIGHT_BATCH).for_each(|visits| {
            let mut hint = Spot::default();
            for (_, n, spot) in visits {
                *spot = self.with_way_out(crowd, places[*n as usize], hint);
                hint = spot.unwrap_or_default();
            }
        });
        let mut spots = vec![None; places.len()];
        visits.into_iter().for_each(|(_, n, spot)| spots[n as usize] = spot);
        spots
    }

    /// Refuses a crowd that cannot reach its goal with every door open, whatever the seed.
    pub(super) fn check_goal(&self, index: usize) -> Result<(), Fault> {
        let crowd = &self.env.setup.crowds[index];
        let is_cut_off = |p: &Vec2| self.with_way_out(index, *p, Spot::default()).is_none();
        let cut_off = match &crowd.start {
            Start::Given(positions) => positions.iter().copied().find(is_cut_off),
            Start::Within(_) if crowd.count == 0 => None,
            Start::Within(area) => {
                let mut chance = Chance::new(0, 0, 0, Purpose::Placement);
                let probes: Vec<Vec2> =
                    (0..PROBES).map_while(|_| area.point(&self.env.walls, &mut chance)).collect();
                if probes.is_empty() {
                    let cause = format!(
                        "the area of crowd `{}` has no place wide enough for people",
                        crowd.name
                    );
                    return Err(Fault::new("area", cause)
                        .remedy("make it larger, or move it away from walls"));
                }
                let pockets = if self.env.setup.has_plan { POCKETS_OF_A_PLAN } else { POCKETS };
                probes.into_iter().filter(is_cut_off).nth(pockets)
            }
        };
        cut_off.map_or(Ok(()), |p| {
            let (name, place) = (&crowd.name, self.env.setup.floor.frame.show(p));
            if self.navigation.is_cut_off(self.env, self.env.sheet().storey_at(p)) {
                let cause = format!("people of crowd `{name}` start at {place}, which has no way out");
                return Err(Fault::new("storey", cause)
                    .remedy("give that storey an exit, or a stair to one that has; an escalator runs only from `from` to `to`"));
            }
            Err(Fault::new(
                "goal",
                format!("people of crowd `{name}` at {place} cannot reach their goal, even with every door open"),
            )
            .remedy("open a gap of 0.5 m or more, keep the crowd's area out of closed rooms, or set `goal = \"stay\"`"))
        })
    }

    /// Places a whole crowd at random, as far apart as its density allows. Few places lie in closed
    /// pockets, so all are drawn first and checked together, and only those few are drawn again.
    pub(super) fn scatter(
        &self,
        index: usize,
        area: &SpawnArea,
        taken: &mut Occupancy,
    ) -> Result<Places, Fault> {
        let crowd = &self.env.setup.crowds[index];
        let mut spacing = (PACKING * area.area / crowd.count as f32).sqrt().clamp(TIGHTEST, ROOMY);
        let mut draw = |member: u32, places: &[Vec2], suits: &dyn Fn(Vec2) -> bool| {
            let mut chance = self.placement_chance(index, member);
            let kin = crowd.head_of_family(member).map(|head| places[head as usize]);
            let room = (0..MOST_TRIES).find_map(|attempt| {
                if attempt % PATIENCE == PATIENCE - 1 {
                    spacing = (spacing * 0.98).max(TIGHTEST);
                }
                let p = area.point_for(
                    kin.filter(|_| attempt < FEW_TRIES),
                    &self.env.walls,
                    &mut chance,
                )?;
                (taken.is_free(p, spacing) && self.has_room(crowd, p) && suits(p)).then_some(p)
            });
            room.inspect(|&p| taken.insert(p)).ok_or_else(|| {
                let Crowd { name, count, .. } = crowd;
                Fault::new("count", format!("only {member} of the {count} people of crowd `{name}` fit into its area"))
                    .remedy("lower the count, or give it an area that is larger or that other crowds do not fill")
            })
        };
        let mut places = Vec::with_capacity(crowd.count as usize);
        for member in 0..crowd.count {
            places.push(draw(member, &places, &|_| true)?);
        }
        let mut spots = self.with_ways_out(index, &places);
        for (member, spot) in spots.iter_mut().enumerate().filter(|(_, spot)| spot.is_none()) {
            let has_way_out = |p| self.with_way_out(index, p, Spot::default()).is_some();
            places[member] = draw(member as u32, &places, &has_way_out)?;
            *spot = Some(self.locate(places[member]));
        }
        Ok(places.into_iter().zip(spots.into_iter().flatten()).collect())
    }

    fn placement_chance(&self, crowd: usize, member: u32) -> Chance {
        let id = self.env.setup.crowds[crowd].first_id + member;
        Chance::new(self.env.setup.seed, id, self.env.clock.steps, Purpose::Placement)
    }

    /// Places for `members` who arrive among others, up to the first for whom there is no room.
    pub(super) fn squeeze_in(&self, index: usize, members: Range<u32>, people: &People) -> Places {
        let (crowd, walls) = (&self.env.setup.crowds[index], &self.env.walls);
        let is_near = |&p: &Vec2| !matches!(&crowd.start, Start::Within(area) if !area.is_near(p));
        let near = people.select(|slot| Some(people.bodies.position[slot]).filter(is_near));
        let mut taken = Occupancy::new(near.len() + members.len());
        near.into_iter().for_each(|p| taken.insert(p));
        let mut places = Places::new();
        for member in members.clone() {
            let mut chance = self.placement_chance(index, member);
            let kin = crowd.head_of_family(member).and_then(|head| {
                match head.checked_sub(members.start) {
                    Some(earlier) => Some(places[earlier as usize].0),
                    None => {
                        people.find(crowd.first_id + head).map(|slot| people.bodies.position[slot])
                    }
                }
            });
            let room = (0..FEW_TRIES).find_map(|attempt| {
                let p = match &crowd.start {
                    Start::Given(positions) => Some(positions[member as usize]),
                    Start::Within(area) => area
                        .point_for(kin.filter(|_| attempt < FEW_TRIES / 2), walls, &mut chance)
                        .filter(|&p| self.has_room(crowd, p)),
                };
                let p = p.filter(|&p| taken.is_free(p, ROOMY) && walls.contains(p))?;
                Some((p, self.with_way_out(index, p, Spot::default())?))
            });
            let Some(place) = room else { break };
            taken.insert(place.0);
            places.push(place);
        }
        places
    }
}
