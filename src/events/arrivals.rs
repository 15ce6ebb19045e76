//! Who comes onto the floor, and when: those there at the start, later arrivals, and those whom a
//! command adds.

use glam::Vec2;

use super::occupancy::Occupancy;
use super::placement::{Placement, Places};
use crate::people::{Arrival, People};
use crate::setup::{Crowd, MOST_PEOPLE, Setup, Start};
use crate::space::Environment;
use crate::terms::{CrowdId, Fault, PersonId};

#[derive(Clone)]
pub(crate) struct Arrivals {
    /// For each crowd, how many of its `count` have come.
    pub come: Vec<u32>,
    /// For each crowd, how many commands have added.
    added: Vec<u32>,
    /// The id of the next person whom a command adds.
    pub next_id: PersonId,
}

impl Arrivals {
    pub fn new(setup: &Setup) -> Self {
        Self {
            come: vec![0; setup.crowds.len()],
            added: vec![0; setup.crowds.len()],
            next_id: setup.crowds.last().map_or(0, |last| last.first_id + last.count),
        }
    }

    /// Everyone who is there at the start, in order of id.
    pub fn at_the_start(&mut self, placement: Placement) -> Result<Vec<Arrival>, Fault> {
        let crowds = &placement.env.setup.crowds;
        let present = || crowds.iter().filter(|crowd| crowd.arrivals.is_none());
        let count = present().map(|crowd| crowd.count as usize).sum();
        let (mut taken, mut arrivals) = (Occupancy::new(count), Vec::with_capacity(count));
        for crowd in present() {
            if let Start::Given(positions) = &crowd.start {
                positions.iter().for_each(|&p| taken.insert(p));
            }
        }
        for (index, crowd) in crowds.iter().enumerate() {
            let under = |fault: Fault| fault.under(&format!("crowd[{index}]"));
            placement.check_goal(index).map_err(under)?;
            let places = match &crowd.start {
                _ if crowd.arrivals.is_some() => continue,
                Start::Given(positions) => {
                    positions.iter().map(|&p| (p, placement.locate(p))).collect()
                }
                Start::Within(area) => placement.scatter(index, area, &mut taken).map_err(under)?,
            };
            arrivals.extend(self.enrol(index, crowd, places));
        }
        Ok(arrivals)
    }

    /// Those of one crowd who are due, as far as there is room for them.
    pub fn due(&mut self, crowd: usize, placement: Placement, people: &People) -> Vec<Arrival> {
        let Environment { setup, clock, .. } = placement.env;
        let room = MOST_PEOPLE.saturating_sub(people.by_id().len()) as u32;
        let (first, count) = (self.come[crowd], self.waiting(crowd, setup, clock.time()).min(room));
        if count == 0 {
            return Vec::new();
        }
        let places = placement.squeeze_in(crowd, first..first + count, people);
        self.enrol(crowd, &setup.crowds[crowd], places).collect()
    }

    /// One more person like those of `crowd`, unless the floor is full.
    pub fn extra(
        &mut self,
        crowd: CrowdId,
        position: Vec2,
        placement: Placement,
        people: &People,
    ) -> Option<Arrival> {
        self.has_room(people).then(|| {
            self.added[usize::from(crowd)] += 1;
            self.next_id += 1;
            Arrival { id: self.next_id - 1, crowd, position, spot: placement.locate(position) }
        })
    }

    /// Whether a command can add someone.
    pub fn has_room(&self, people: &People) -> bool {
        people.by_id().len() < MOST_PEOPLE && self.next_id < PersonId::MAX
    }

    /// Gives a crowd's next ids to those who take these places.
    fn enrol(
        &mut self,
        index: usize,
        crowd: &Crowd,
        places: Places,
    ) -> impl Iterator<Item = Arrival> + use<> {
        let first = crowd.first_id + self.come[index];
        self.come[index] += places.len() as u32;
        let crowd = index as CrowdId;
        (first..).zip(places).map(move |(id, (position, spot))| Arrival {
            id,
            crowd,
            position,
            spot,
        })
    }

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
