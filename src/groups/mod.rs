//! Groups that form, merge and split as people move. Reads positions, sides and walls; writes who is
//! with whom and who leads. It knows nothing of feelings, so the rule is one for all architectures.
//!
//! Groups are updated, never cut afresh: a crowd that stands or walks as one sees no change.

mod merge;
mod split;
#[cfg(test)]
mod tests;

use glam::Vec2;
use prefetch_index::prefetch_index;
use rayon::prelude::*;

use crate::floor::sheet::TILES_APART;
use crate::floor::walls::Walls;
use crate::people::columns::{BATCH, InBatches, Slot, reorder};
use crate::people::{Newcomer, People, PerPerson, Reordering};
use crate::setup::{CrowdTraits, GroupingRule, Setup};
use crate::space::Environment;
use crate::space::stirring::{DRIFT, Patches};
use crate::space::tree::Tree;
use crate::terms::{GroupId, Role};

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

/// What a regrouping looks at.
#[derive(Clone, Copy)]
pub(crate) struct GroupingInput<'a> {
    pub rule: GroupingRule,
    pub people: &'a People,
    pub crowd_traits: &'a [CrowdTraits],
    pub walls: &'a Walls,
}

impl<'a> GroupingInput<'a> {
    pub fn new(env: &'a Environment, people: &'a People) -> Self {
        Self { walls: &env.walls, ..Self::at_the_start(&env.setup, people) }
    }

    /// With the doors as they were then, which is enough for choosing a leader.
    fn at_the_start(setup: &'a Setup, people: &'a People) -> Self {
        let Setup { grouping, crowd_traits, floor, .. } = setup;
        Self { rule: *grouping, people, crowd_traits, walls: &floor.walls }
    }

    /// On the sheet.
    #[inline(always)]
    fn position(&self, slot: Slot) -> Vec2 {
        self.people.bodies.position[slot as usize]
    }

    /// In plan, where a group that is partly on a flight has its shape.
    #[inline(always)]
    fn place(&self, slot: Slot) -> Vec2 {
        self.walls.sheet().plan(self.position(slot))
    }

    /// Where groups may change, if something has `stirred`.
    fn awake_round(&self, stirred: &Patches) -> Patches {
        stirred.widened(BREAKING * self.rule.link_distance + DRIFT)
    }

    /// Visits everyone within the link distance of a person, over seams too.
    fn for_each_near(&self, tree: &Tree, slot: Slot, mut visit: impl FnMut(Slot)) {
        let (sheet, reach) = (self.walls.sheet(), self.rule.link_distance);
        if !sheet.is_near_seam(self.position(slot), reach) {
            return tree.for_each_within(self.position(slot), reach, visit);
        }
        for (tile, p) in sheet.views(self.position(slot), reach) {
            tree.for_each_within(p, reach, |other| {
                if sheet.tile_at(self.position(other)) == tile {
                    visit(other);
                }
            });
        }
    }

    /// Visits everyone near those of a group's `members` who are `chosen`, and perhaps some more, each with
    /// a test of whether it can link with one of them.
    fn for_each_near_any(
        &self,
        tree: &Tree,
        members: &[Slot],
        is_chosen: impl Fn(Slot) -> bool,
        mut visit: impl FnMut(Slot, &dyn Fn() -> bool),
    ) {
        let Some((middle, radius)) =
            self.huddle(members).filter(|_| members.iter().any(|&one| is_chosen(one)))
        else {
            for &me in members.iter().filter(|&&me| is_chosen(me)) {
                self.for_each_near(tree, me, |other| visit(other, &|| self.can_link(me, other)));
            }
            return;
        };
        let reach = self.rule.link_distance;
        tree.for_each_within(middle, radius, |other| {
            let is_near = |me: Slot| {
                self.position(me).distance_squared(self.position(other)) <= reach * reach
            };
            visit(other, &|| {
                members.iter().any(|&me| is_near(me) && is_chosen(me) && self.can_link(me, other))
            });
        });
    }

    /// A circle that holds everyone within the link distance of several `members`, if they stand so close
    /// together, and so far from any seam, that one search of it is quicker than one for each.
    fn huddle(&self, members: &[Slot]) -> Option<(Vec2, f32)> {
        /// Metres, to cover rounding.
        const SLACK: f32 = 0.01;
        (members.len() > 1).then_some(())?;
        let widen = |(min, max): (Vec2, Vec2), p: Vec2| (min.min(p), max.max(p));
        let (min, max) =
            members.iter().map(|&one| self.position(one)).fold((Vec2::MAX, Vec2::MIN), widen);
        let (middle, reach) = (min.midpoint(max), self.rule.link_distance);
        let radius = middle.distance(min) + reach + SLACK;
        let is_small = radius * radius <= 2.0 * members.len() as f32 * reach * reach
            && radius < TILES_APART / 2.0;
        (is_small && !self.walls.sheet().is_near_seam(middle, radius)).then_some((middle, radius))
    }

    fn traits(&self, slot: Slot) -> &CrowdTraits {
        &self.crowd_traits[self.people.crowd[slot as usize] as usize]
    }

    /// For two people within the link distance.
    fn can_link(&self, a: Slot, b: Slot) -> bool {
        let bodies = &self.people.bodies;
        self.traits(a).side == self.traits(b).side
            && [a, b].iter().all(|&slot| self.traits(slot).role != Role::Attacker)
            && !bodies.is_down(a as usize)
            && !bodies.is_down(b as usize)
            && self.walls.in_sight(self.position(a), self.position(b))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Group {
    /// `NONE` while a regrouping is still forming it.
    pub id: GroupId,
    pub leader: Slot,
    pub members: Vec<Slot>,
    /// In plan.
    centre: Vec2,
    /// The members' root-mean-square distance from the centre.
    radius: f32,
    /// Nothing near it has stirred since it was last measured.
    is_asleep: bool,
}

impl Group {
    fn new(members: Vec<Slot>, input: &GroupingInput) -> Self {
        let mut group = Self {
            id: NONE,
            leader: NONE,
            members,
            centre: Vec2::ZERO,
            radius: 0.0,
            is_asleep: false,
        };
        group.measure(input);
        group
    }

    /// One person is no group. Such remnants stay in the table until it is next compacted.
    pub fn exists(&self) -> bool {
        self.members.len() >= 2
    }

    fn measure(&mut self, input: &GroupingInput) {
        self.is_asleep = false;
        let count = self.members.len().max(1) as f32;
        let positions = || self.members.iter().map(|&member| input.place(member));
        self.centre = positions().sum::<Vec2>() / count;
        self.radius =
            (positions().map(|p| p.distance_squared(self.centre)).sum::<f32>() / count).sqrt();
    }

    fn choose_leader(&mut self, input: &GroupingInput) {
        let leads = |slot: Slot| input.traits(slot).leads;
        let offset = |slot: Slot| input.place(slot) - self.centre;
        let rank = |&slot: &Slot| (!leads(slot), offset(slot).length_squared().to_bits());
        let Some(best) = self.members.iter().copied().min_by_key(rank) else { return };
        let near_enough = offset(best).length() + LEADER_SHARE * self.radius + LEADER_SLACK;
        let stays = self.members.contains(&self.leader)
            && (leads(self.leader) || !leads(best) && offset(self.leader).length() <= near_enough);
        if !stays {
            self.leader = best;
        }
    }
}

/// One person joining a group, leaving one, or both.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct MembershipChange {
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

    /// In a pass over the table that has come to `row`, starts to fetch the members of a later one.
    #[inline(always)]
    pub fn prefetch_after(&self, row: usize) {
        const AHEAD: usize = 3;
        if let Some(group) = self.table.get(row + AHEAD) {
            prefetch_index(&group.members, 0);
            prefetch_index(&group.members, group.members.len().wrapping_sub(1));
        }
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

    fn add_alone(&mut self) {
        self.row.push(NONE);
        self.last_id.push(NONE);
    }

    /// Takes whoever has just gone down out of its group, so that it leads nobody. The next
    /// regrouping tells of it as a leaving.
    pub fn drop_the_fallen(&mut self, input: &GroupingInput) {
        let people = input.people;
        let has_fallen = |&slot: &usize| people.bodies.is_down(slot) && self.row[slot] != NONE;
        for slot in people.select(|slot| Some(slot).filter(has_fallen)) {
            self.take_out(slot, input);
        }
    }

    /// A leader is replaced at once.
    fn take_out(&mut self, slot: usize, input: &GroupingInput) {
        let row = std::mem::replace(&mut self.row[slot], NONE);
        if let Some(group) = self.table.get_mut(row as usize) {
            group.members.retain(|&member| member as usize != slot);
            if group.leader as usize == slot {
                group.measure(input);
                group.choose_leader(input);
            }
        }
    }

    /// Brings the groups up to date wherever anything has `stirred`, and tells who joined or left one.
    pub fn regroup(&mut self, input: &GroupingInput, stirred: &Patches) -> Vec<MembershipChange> {
        if stirred.is_empty() {
            return Vec::new();
        }
        let awake = input.awake_round(stirred);
        let tree = Tree::new(input.people, &awake.widened(input.rule.link_distance));
        self.regroup_with(&tree, input, &awake)
    }

    /// Forms the first groups, and lets them settle so that standing still changes nothing.
    pub fn form(&mut self, input: &GroupingInput) {
        const MOST_ROUNDS: usize = 20;
        let tree = Tree::new(input.people, &Patches::EVERYWHERE);
        let mut stirred = Patches::EVERYWHERE;
        for _ in 0..MOST_ROUNDS {
            let changes = self.regroup_with(&tree, input, &input.awake_round(&stirred));
            if changes.is_empty() {
                break;
            }
            stirred = Patches::at(changes.iter().map(|change| input.position(change.slot)));
        }
    }

    fn regroup_with(
        &mut self,
        tree: &Tree,
        input: &GroupingInput,
        awake: &Patches,
    ) -> Vec<MembershipChange> {
        self.table.par_iter_mut().in_batches(GROUP_BATCH).for_each(|group| {
            group.is_asleep = group.exists()
                && !group.members.iter().any(|&one| awake.contains(input.position(one)));
            if !group.is_asleep {
                group.measure(input);
            }
        });
        self.split(tree, input);
        self.merge(tree, input, awake);
        let groups = self.table.par_iter_mut().in_batches(GROUP_BATCH);
        groups.filter(|group| !group.is_asleep).for_each(|group| group.choose_leader(input));
        for group in self.table.iter_mut().filter(|group| group.id == NONE && group.exists()) {
            group.id = self.next_id;
            self.next_id = (self.next_id + 1) % NONE;
        }
        self.changes()
    }

    fn changes(&mut self) -> Vec<MembershipChange> {
        let known = |id: GroupId| (id != NONE).then_some(id);
        let (table, rows) = (&self.table, &self.row);
        let change = |(slot, last): (usize, &mut GroupId)| {
            let now = table.get(rows[slot] as usize).map_or(NONE, |group| group.id);
            let before = std::mem::replace(last, now);
            (before != now).then(|| MembershipChange {
                slot: slot as Slot,
                from: known(before),
                to: known(now),
            })
        };
        self.last_id.par_iter_mut().enumerate().in_batches(16 * BATCH).filter_map(change).collect()
    }

    /// Adds a row for `members`; a single person is left alone instead.
    fn found(&mut self, members: Vec<Slot>, input: &GroupingInput) {
        let row = if members.len() >= 2 { self.table.len() as u32 } else { NONE };
        for &member in &members {
            self.row[member as usize] = row;
        }
        if row != NONE {
            self.table.push(Group::new(members, input));
        }
    }
}

impl PerPerson for Groups {
    fn add(&mut self, _: &Newcomer, _: &Setup) {
        self.add_alone();
    }

    fn remove(&mut self, slot: usize, people: &People, setup: &Setup) {
        self.last_id[slot] = NONE;
        self.take_out(slot, &GroupingInput::at_the_start(setup, people));
    }

    fn bytes(&self) -> usize {
        self.row.len() * size_of::<(u32, GroupId, Slot)>() + size_of_val(&self.table[..])
    }

    /// Follows the slots to their new numbers, and drops the empty rows.
    fn reorder(&mut self, order: &Reordering) {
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
