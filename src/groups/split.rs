//! The first half of a regrouping: what has come apart is taken out of its group.

use glam::{Vec2, Vec4};
use rayon::prelude::*;

use super::{BREAKING, GROUP_BATCH, Group, GroupingInput, Groups};
use crate::people::columns::{InBatches, Slot};
use crate::space::tree::Tree;
use crate::terms::branchless::greater;

/// A member further out than this multiple of the group's radius may be a stray (our choice; an
/// even disc ends at 1.41).
const OUTLYING: f32 = 1.5;

/// It is one, if linked to a group whose centre is at most this share as far as its own (our choice).
const MUCH_NEARER: f32 = 0.5;

impl Groups {
    /// The largest part of each group keeps its row and id.
    pub(super) fn split(&mut self, tree: &Tree, input: &GroupingInput) {
        let rows = self.table.par_iter().enumerate().in_batches(GROUP_BATCH);
        let broken: Vec<(usize, Vec<Vec<Slot>>)> = rows
            .map_init(Vec::new, |scratch, (row, group)| {
                (!group.is_asleep).then_some(())?;
                Some((row, self.pieces(group, tree, input, scratch)?))
            })
            .flatten_iter()
            .collect();
        for (row, mut pieces) in broken {
            pieces.sort_by_key(Vec::len);
            let largest = pieces.pop_if(|piece| piece.len() >= 2).unwrap_or_default();
            self.table[row].members = largest;
            self.table[row].measure(input);
            pieces.into_iter().for_each(|piece| self.found(piece, input));
        }
    }

    /// The linked sets that a group has fallen into, strays each alone; none if it is whole.
    fn pieces(
        &self,
        group: &Group,
        tree: &Tree,
        input: &GroupingInput,
        rest: &mut Vec<(Slot, Vec2)>,
    ) -> Option<Vec<Vec<Slot>>> {
        let mut pieces = Vec::new();
        rest.clear();
        for &member in &group.members {
            if group.exists() && !self.strays(member, group, tree, input) {
                rest.push((member, input.position(member)));
            } else {
                pieces.push(vec![member]);
            }
        }
        if pieces.is_empty() && are_plainly_linked(rest, input) {
            return None;
        }
        let mut rest = &mut rest[..];
        while !rest.is_empty() {
            let linked = gather_linked(rest, input);
            if linked == group.members.len() {
                return None;
            }
            pieces.push(rest[..linked].iter().map(|&(member, _)| member).collect());
            rest = &mut rest[linked..];
        }
        (!pieces.is_empty()).then_some(pieces)
    }

    /// Whether a member has drifted into the midst of another group. Without this rule, groups in
    /// a dense crowd would thread through each other and never break.
    fn strays(&self, member: Slot, group: &Group, tree: &Tree, input: &GroupingInput) -> bool {
        let here = input.place(member);
        let own = here.distance_squared(group.centre);
        let outlying = (OUTLYING * group.radius).max(input.rule.link_distance);
        let mut strays = false;
        if own > outlying * outlying {
            input.for_each_near(tree, member, |other| {
                let nearer = |theirs: &Group| {
                    here.distance_squared(theirs.centre) < MUCH_NEARER * MUCH_NEARER * own
                };
                strays = strays
                    || self.of(other as usize).is_some_and(nearer) && input.can_link(member, other);
            });
        }
        strays
    }
}

/// Whether a few people stand far from any wall, and are all linked. Most groups are, and this tells so
/// with no branch on who is near whom.
fn are_plainly_linked(people: &[(Slot, Vec2)], input: &GroupingInput) -> bool {
    const MOST: usize = u32::BITS as usize;
    let Some(&(_, first)) = people.first().filter(|_| people.len() <= MOST) else { return false };
    let reach = input.rule.link_distance * BREAKING;
    let (mut xs, mut ys, mut furthest) = ([f32::INFINITY; MOST], [f32::INFINITY; MOST], 0.0);
    for (n, &(_, p)) in people.iter().enumerate() {
        (xs[n], ys[n], furthest) = (p.x, p.y, greater(furthest, p.distance_squared(first)));
    }
    if !input.walls.are_beyond(first, furthest.sqrt() + reach) {
        return false;
    }
    let (all, mut linked, mut pending) = (u32::MAX >> (MOST - people.len()), 1, 1u32);
    while pending != 0 && linked != all {
        let here = people[pending.ilog2() as usize].1;
        let four = |n: usize| {
            let (east, north) =
                (Vec4::from_slice(&xs[n..]) - here.x, Vec4::from_slice(&ys[n..]) - here.y);
            (east * east + north * north).cmple(Vec4::splat(reach * reach)).bitmask() << n
        };
        let near = (0..people.len()).step_by(4).fold(0, |near, n| near | four(n));
        pending = pending & !(1 << pending.ilog2()) | near & !linked;
        linked |= near;
    }
    linked == all
}

/// Moves all who are linked to the first person, directly or not, to the front, and counts them.
fn gather_linked(people: &mut [(Slot, Vec2)], input: &GroupingInput) -> usize {
    let reach = input.rule.link_distance * BREAKING;
    let (mut searched, mut linked) = (0, 1);
    while searched < linked && linked < people.len() {
        let here = people[searched].1;
        let in_the_open = input.walls.are_beyond(here, reach);
        let unlinked = linked..people.len();
        for other in unlinked {
            let there = people[other].1;
            // In the open, nobody on another tile is linked.
            let offset =
                if in_the_open { there - here } else { input.walls.sheet().offset(here, there) };
            if offset.length_squared() <= reach * reach
                && (in_the_open || input.walls.in_sight(here, there))
            {
                people.swap(linked, other);
                linked += 1;
            }
        }
        searched += 1;
    }
    linked
}
