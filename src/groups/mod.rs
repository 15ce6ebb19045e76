//! Groups that form, merge and split as people move. Reads positions, sides and walls; writes who is
//! with whom and who leads. It knows nothing of feelings, so the rule is one for all architectures.
//!
//! Groups are updated, never cut afresh: a crowd that stands or walks as one sees no change.

mod merge;
mod split;
#[cfg(test)]
mod tests;

use glam::Vec2;
use rayon::prelude::*;

use crate::crowd::columns::{BATCH, InBatches, Slot, reorder};
use crate::crowd::{Part, People, Reordering};
use crate::floor::walls::Walls;
use crate::neighbours::tree::Tree;
use crate::terms::GroupId;

/// A link breaks at this multiple of the distance at which it forms, so that membership does not
/// flicker (our choice).
const BREAKING: f32 = 1.2;

/// A leader stays while no further from the centre than the most central member, plus this share of
/// the group's radius, plus `LEADER_SLACK` metres (our choices).
const LEADER_SHARE: f32 = 0.5;
const LEADER_SLACK: f32 = 0.25;

/// The fewest groups worth handing to another thread.
pub(crate) const GROUP_BATCH: usize = 16;

const NONE: u32 = u32::MAX;

/// The scene's `[grouping]`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rule {
    pub link_distance: f32,
    pub max_size: usize,
}

/// What a regrouping looks at.
#[derive(Clone, Copy)]
pub(crate) struct Ground<'a> {
    pub rule: Rule,
    pub people: &'a People,
    pub parts: &'a [Part],
    pub walls: &'a Walls,
}

impl Ground<'_> {
    fn position(&self, slot: Slot) -> Vec2 {
        self.people.bodies.position[slot as usize]
    }

    fn part(&self, slot: Slot) -> &Part {
        &self.parts[self.people.crowd[slot as usize] as usize]
    }

    /// For two people within the link distance.
    fn can_link(&self, a: Slot, b: Slot) -> bool {
        self.part(a).side == self.part(b).side
            && self.walls.in_sight(self.position(a), self.position(b))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Group {
    /// `NONE` while a regrouping is still forming it.
    pub id: GroupId,
    pub leader: Slot,
    pub members: Vec<Slot>,
    centre: Vec2,
    /// The members' root-mean-square distance from the centre.
    radius: f32,
}

impl Group {
    fn new(members: Vec<Slot>, ground: &Ground) -> Self {
        let mut group = Self { id: NONE, leader: NONE, members, centre: Vec2::ZERO, radius: 0.0 };
        group.measure(ground);
        group
    }

    /// One person is no group. Such remnants stay in the table until it is next compacted.
    pub fn exists(&self) -> bool {
        self.members.len() >= 2
    }

    fn measure(&mut self, ground: &Ground) {
        let count = self.members.len().max(1) as f32;
        let positions = || self.members.iter().map(|&member| ground.position(member));
        self.centre = positions().sum::<Vec2>() / count;
        self.radius =
            (positions().map(|p| p.distance_squared(self.centre)).sum::<f32>() / count).sqrt();
    }

    fn choose_leader(&mut self, ground: &Ground) {
        let rank = |slot: Slot| {
            (
                !ground.part(slot).leads,
                ground.position(slot).distance_squared(self.centre).to_bits(),
            )
        };
        let Some(best) = self.members.iter().copied().min_by_key(|&member| rank(member)) else {
            return;
        };
        let off_centre = |slot: Slot| ground.position(slot).distance(self.centre);
        let stays = self.members.contains(&self.leader)
            && (ground.part(self.leader).leads
                || !ground.part(best).leads
                    && off_centre(self.leader)
                        <= off_centre(best) + LEADER_SHARE * self.radius + LEADER_SLACK);
        if !stays {
            self.leader = best;
        }
    }
}

/// One person joining a group, leaving one, or both.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shift {
    pub slot: Slot,
    pub from: Option<GroupId>,
    pub to: Option<GroupId>,
}

#[derive(Clone, Default)]
pub(crate) struct Groups {
    table: Vec<Group>,
    /// For each slot, its row of the table, or `NONE`.
    row: Vec<u32>,
    /// For each slot, its group's id after the last regrouping, or `NONE`.
    last_id: Vec<GroupId>,
    next_id: GroupId,
}

impl Groups {
    /// Every row; some may not [`Group::exists`].
    pub fn table(&self) -> &[Group] {
        &self.table
    }

    /// The row of the table that holds a person's group.
    #[inline]
    pub fn row_of(&self, slot: usize) -> Option<usize> {
        let row = self.row[slot] as usize;
        self.table.get(row).is_some_and(Group::exists).then_some(row)
    }

    #[inline]
    pub fn of(&self, slot: usize) -> Option<&Group> {
        self.row_of(slot).map(|row| &self.table[row])
    }

    /// A person's leader. Someone alone leads itself.
    #[inline]
    pub fn leader_of(&self, slot: usize) -> usize {
        self.of(slot).map_or(slot, |group| group.leader as usize)
    }

    pub fn push(&mut self) {
        self.row.push(NONE);
        self.last_id.push(NONE);
    }

    /// Takes out someone who has left the floor. A leader is replaced at once.
    pub fn remove(&mut self, slot: usize, ground: &Ground) {
        self.last_id[slot] = NONE;
        let row = std::mem::replace(&mut self.row[slot], NONE);
        if let Some(group) = self.table.get_mut(row as usize) {
            group.members.retain(|&member| member as usize != slot);
            if group.leader as usize == slot {
                group.measure(ground);
                group.choose_leader(ground);
            }
        }
    }

    /// Brings the groups up to date, and tells who joined or left one.
    pub fn regroup(&mut self, ground: &Ground) -> Vec<Shift> {
        let tree = Tree::new(ground.people);
        self.regroup_with(&tree, ground)
    }

    /// Forms the first groups, and lets them settle so that standing still changes nothing.
    pub fn form(&mut self, ground: &Ground) {
        const MOST_ROUNDS: usize = 20;
        let tree = Tree::new(ground.people);
        for _ in 0..MOST_ROUNDS {
            if self.regroup_with(&tree, ground).is_empty() {
                break;
            }
        }
    }

    fn regroup_with(&mut self, tree: &Tree, ground: &Ground) -> Vec<Shift> {
        self.table.par_iter_mut().in_batches(GROUP_BATCH).for_each(|group| group.measure(ground));
        self.split(tree, ground);
        self.merge(tree, ground);
        self.table
            .par_iter_mut()
            .in_batches(GROUP_BATCH)
            .for_each(|group| group.choose_leader(ground));
        for group in self.table.iter_mut().filter(|group| group.id == NONE && group.exists()) {
            group.id = self.next_id;
            self.next_id = (self.next_id + 1) % NONE;
        }
        self.shifts()
    }

    fn shifts(&mut self) -> Vec<Shift> {
        let known = |id: GroupId| (id != NONE).then_some(id);
        let (table, rows) = (&self.table, &self.row);
        let shift = |(slot, last): (usize, &mut GroupId)| {
            let now = table.get(rows[slot] as usize).map_or(NONE, |group| group.id);
            let before = std::mem::replace(last, now);
            (before != now).then(|| Shift {
                slot: slot as Slot,
                from: known(before),
                to: known(now),
            })
        };
        self.last_id.par_iter_mut().enumerate().in_batches(16 * BATCH).filter_map(shift).collect()
    }

    /// Adds a row for `members`; a single person is left alone instead.
    fn found(&mut self, members: Vec<Slot>, ground: &Ground) {
        let row = if members.len() >= 2 { self.table.len() as u32 } else { NONE };
        for &member in &members {
            self.row[member as usize] = row;
        }
        if row != NONE {
            self.table.push(Group::new(members, ground));
        }
    }

    /// Follows the slots to their new numbers, and drops the empty rows.
    pub fn reorder(&mut self, order: &Reordering) {
        self.table.par_iter_mut().in_batches(GROUP_BATCH).for_each(|group| {
            group.members.iter_mut().for_each(|member| *member = order.new[*member as usize]);
            group.leader = order.new.get(group.leader as usize).copied().unwrap_or(NONE);
        });
        self.table.retain(|group| !group.members.is_empty());
        self.table.par_sort_unstable_by_key(|group| group.leader);
        reorder(&mut self.last_id, &order.old);
        self.row.clear();
        self.row.resize(order.old.len(), NONE);
        for (row, group) in self.table.iter().enumerate() {
            group.members.iter().for_each(|&member| self.row[member as usize] = row as u32);
        }
    }
}
