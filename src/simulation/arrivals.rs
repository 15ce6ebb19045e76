//! Bringing people onto the floor: those there at the start, and those who come later.

use std::sync::Arc;

use glam::Vec2;
use rayon::prelude::*;

use super::World;
use super::placement::{Occupancy, ROOMY, TIGHTEST};
use super::setup::{Crowd, MOST_PEOPLE, Patch, Setup, Start};
use crate::crowd::columns::LIGHT_BATCH;
use crate::floor::order::z_order;
use crate::floor::routes::Spot;
use crate::mind::Profile;
use crate::terms::{Amount, Chance, CrowdId, Emotions, Fault, PersonId, Personality, Purpose};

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

#[derive(Clone, Default)]
pub(crate) struct Arrivals {
    /// For each crowd, how many of its `count` have come.
    pub come: Vec<u32>,
    /// For each crowd, its ticket of `hold`.
    tickets: Vec<u32>,
    /// For each crowd, how many commands have added.
    added: Vec<u32>,
    /// The id of the next person whom a command adds.
    pub next_id: PersonId,
}

impl Arrivals {
    pub fn entered(&self, crowd: usize) -> u64 {
        u64::from(self.come[crowd]) + u64::from(self.added[crowd])
    }

    /// How many are due but have had no room yet.
    pub fn waiting(&self, crowd: usize, setup: &Setup, time: f64) -> u32 {
        let Crowd { arrivals, count, .. } = setup.crowds[crowd];
        arrivals.map_or(0, |timetable| {
            (timetable.due(time) as u32).min(count).saturating_sub(self.come[crowd])
        })
    }

    pub fn are_over(&self, setup: &Setup) -> bool {
        self.come.iter().zip(&setup.crowds).all(|(&come, crowd)| come == crowd.count)
    }
}

impl Crowd {
    /// The first of a member's family, unless that is the member itself.
    fn head_of_family(&self, member: u32) -> Option<u32> {
        Some(member - member % self.party).filter(|&head| head != member)
    }
}

impl World {
    /// Places everyone who is there at the start.
    pub(super) fn populate(&mut self) -> Result<(), Fault> {
        let setup = Arc::clone(&self.setup);
        let target = |crowd: &Crowd| Emotions::from(crowd.emotion.map(Amount::typical));
        self.arrivals = Arrivals {
            come: vec![0; setup.crowds.len()],
            tickets: setup
                .crowds
                .iter()
                .map(|crowd| self.holds.issue(target(crowd), crowd.hold, 0.0))
                .collect(),
            added: vec![0; setup.crowds.len()],
            next_id: setup.crowds.last().map_or(0, |last| last.first_id + last.count),
        };
        let at_the_start = || setup.crowds.iter().filter(|crowd| crowd.arrivals.is_none());
        let mut taken = Occupancy::new(at_the_start().map(|crowd| crowd.count as usize).sum());
        for crowd in at_the_start() {
            if let Start::Given(positions) = &crowd.start {
                positions.iter().for_each(|&p| taken.insert(p));
            }
        }
        for (index, crowd) in setup.crowds.iter().enumerate() {
            let under = |fault: Fault| fault.under(&format!("crowd[{index}]"));
            self.check_goal(index).map_err(under)?;
            match &crowd.start {
                _ if crowd.arrivals.is_some() => {}
                Start::Given(positions) => {
                    positions.iter().for_each(|&p| self.admit_next(index, p, self.locate(p)))
                }
                Start::Within(patch) => self.scatter(index, patch, &mut taken).map_err(under)?,
            }
        }
        self.arrive();
        Ok(())
    }

    fn locate(&self, p: Vec2) -> Spot {
        self.setup.floor.mesh.locate(p, Spot::default())
    }

    /// Where `p` is in the mesh, if the crowd's goal can be reached from there.
    fn with_way_out(&self, crowd: usize, p: Vec2, hint: Spot) -> Option<Spot> {
        let spot = self.setup.floor.mesh.locate(p, hint);
        self.wayfinding.can_reach(&self.setup, crowd, spot, p).then_some(spot)
    }

    /// The same for many places, visited in spatial order so that each is a hint for the next.
    fn with_ways_out(&self, crowd: usize, places: &[Vec2]) -> Vec<Option<Spot>> {
        let mut visits: Vec<_> =
            (0u32..).zip(places).map(|(n, &p)| (z_order(p), n, None)).collect();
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
    fn check_goal(&self, index: usize) -> Result<(), Fault> {
        let crowd = &self.setup.crowds[index];
        let is_cut_off = |p: &Vec2| self.with_way_out(index, *p, Spot::default()).is_none();
        let cut_off = match &crowd.start {
            Start::Given(positions) => positions.iter().copied().find(is_cut_off),
            Start::Within(_) if crowd.count == 0 => None,
            Start::Within(patch) => {
                let mut chance = Chance::new(0, 0, 0, Purpose::Placement);
                let probes: Vec<Vec2> =
                    (0..PROBES).map_while(|_| patch.point(&self.walls, &mut chance)).collect();
                if probes.is_empty() {
                    let cause = format!(
                        "the area of crowd `{}` has no place wide enough for people",
                        crowd.name
                    );
                    return Err(Fault::new("area", cause)
                        .remedy("make it larger, or move it away from walls"));
                }
                probes.into_iter().filter(is_cut_off).nth(POCKETS)
            }
        };
        cut_off.map_or(Ok(()), |p| {
            let (name, place) = (&crowd.name, self.setup.floor.frame.show(p));
            Err(Fault::new(
                "goal",
                format!("people of crowd `{name}` at {place} cannot reach their goal, even with every door open"),
            )
            .remedy("open a gap of 0.5 m or more, keep the crowd's area out of closed rooms, or set `goal = \"stay\"`"))
        })
    }

    /// Places a whole crowd at random, as far apart as its density allows. Few places lie in closed
    /// pockets, so all are drawn first and checked together, and only those few are drawn again.
    fn scatter(&mut self, index: usize, patch: &Patch, taken: &mut Occupancy) -> Result<(), Fault> {
        let crowd = &self.setup.crowds[index];
        let mut spacing = (PACKING * patch.area / crowd.count as f32).sqrt().clamp(TIGHTEST, ROOMY);
        let mut draw = |member: u32, places: &[Vec2], suits: &dyn Fn(Vec2) -> bool| {
            let mut chance = self.placement_chance(index, member);
            let kin = crowd.head_of_family(member).map(|head| places[head as usize]);
            let room = (0..MOST_TRIES).find_map(|attempt| {
                if attempt % PATIENCE == PATIENCE - 1 {
                    spacing = (spacing * 0.98).max(TIGHTEST);
                }
                let p = patch.point_for(
                    kin.filter(|_| attempt < FEW_TRIES),
                    &self.walls,
                    &mut chance,
                )?;
                (taken.is_free(p, spacing) && suits(p)).then_some(p)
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
        for (p, spot) in places.into_iter().zip(spots.into_iter().flatten()) {
            self.admit_next(index, p, spot);
        }
        Ok(())
    }

    fn placement_chance(&self, crowd: usize, member: u32) -> Chance {
        let id = self.setup.crowds[crowd].first_id + member;
        Chance::new(self.setup.seed, id, self.clock.steps, Purpose::Placement)
    }

    /// Lets in those who are due, while there is room.
    pub(super) fn arrive(&mut self) {
        let setup = Arc::clone(&self.setup);
        for (index, crowd) in setup.crowds.iter().enumerate() {
            let waiting = self.arrivals.waiting(index, &setup, self.clock.time());
            if waiting == 0 {
                continue;
            }
            let is_near =
                |&p: &Vec2| !matches!(&crowd.start, Start::Within(patch) if !patch.is_near(p));
            let near =
                self.people.select(|slot| Some(self.people.bodies.position[slot]).filter(is_near));
            let mut taken = Occupancy::new(near.len() + (waiting as usize).min(MOST_PEOPLE));
            near.into_iter().for_each(|p| taken.insert(p));
            for _ in
                0..(waiting as usize).min(MOST_PEOPLE.saturating_sub(self.people.by_id().len()))
            {
                let member = self.arrivals.come[index];
                let mut chance = self.placement_chance(index, member);
                let head = crowd
                    .head_of_family(member)
                    .and_then(|head| self.people.find(crowd.first_id + head));
                let kin = head.map(|slot| self.people.bodies.position[slot]);
                let room = (0..FEW_TRIES).find_map(|attempt| {
                    let p = match &crowd.start {
                        Start::Given(positions) => Some(positions[member as usize]),
                        Start::Within(patch) => patch.point_for(
                            kin.filter(|_| attempt < FEW_TRIES / 2),
                            &self.walls,
                            &mut chance,
                        ),
                    };
                    let p = p.filter(|&p| taken.is_free(p, ROOMY) && self.walls.contains(p))?;
                    Some((p, self.with_way_out(index, p, Spot::default())?))
                });
                let Some((p, spot)) = room else { break };
                taken.insert(p);
                self.admit_next(index, p, spot);
            }
        }
    }

    fn admit_next(&mut self, crowd: usize, position: Vec2, spot: Spot) {
        let id = self.setup.crowds[crowd].first_id + self.arrivals.come[crowd];
        self.arrivals.come[crowd] += 1;
        self.admit(id, crowd, position, spot);
    }

    /// Whether a command can add someone.
    pub fn has_room(&self) -> bool {
        self.people.by_id().len() < MOST_PEOPLE && self.arrivals.next_id < PersonId::MAX
    }

    /// Adds one more person like those of `crowd`, if the floor is not full.
    pub(super) fn add(&mut self, crowd: usize, position: Vec2) {
        let id = self.arrivals.next_id;
        if self.has_room() {
            self.arrivals.next_id += 1;
            self.arrivals.added[crowd] += 1;
            self.admit(id, crowd, position, self.locate(position));
        }
    }

    /// A person's personality, which follows from the seed and the id alone.
    pub fn personality(&self, id: PersonId, crowd: usize) -> Personality {
        let mut chance = Chance::new(self.setup.seed, id, 0, Purpose::Personality);
        let [openness, conscientiousness, extraversion, agreeableness, neuroticism] =
            self.setup.crowds[crowd].personality.map(|amount| amount.draw(&mut chance));
        Personality { openness, conscientiousness, extraversion, agreeableness, neuroticism }
    }

    /// Gives a new person a row in every column.
    fn admit(&mut self, id: PersonId, index: usize, position: Vec2, spot: Spot) {
        let (setup, crowd) = (&*self.setup, &self.setup.crowds[index]);
        let role = setup.parts[index].role;
        let profile = Profile::new(
            id,
            index as CrowdId,
            self.personality(id, index),
            role,
            setup.climate.half_life,
            setup.seed,
        );
        let mut chance = Chance::new(setup.seed, id, 0, Purpose::Gait);
        let (speed, delay) = (crowd.speed.draw(&mut chance), crowd.delay.draw(&mut chance));
        let feeling = Emotions::from(crowd.emotion.map(|amount| amount.draw(&mut chance)));
        self.people.push(id, index as CrowdId, position, spot, chance.bits());
        self.groups.push();
        self.minds.push(&profile, feeling);
        self.solo.iter_mut().for_each(|solo| solo.push(&profile, feeling));
        self.conduct.push(feeling);
        self.holds.push(self.arrivals.tickets[index]);
        self.wayfinding.push(setup, index, speed, delay, self.clock.time() as f32);
    }
}
