//! Groups follow the links between people, and change only when the links do.

use super::*;
use crate::terms::{Chance, Purpose};

struct Field {
    people: People,
    crowd_traits: Vec<CrowdTraits>,
    walls: Walls,
    groups: Groups,
}

const RULE: GroupingRule = GroupingRule { link_distance: 1.5, max_size: 24 };

impl Field {
    fn new(positions: impl IntoIterator<Item = Vec2>) -> Self {
        let floor = geo::Rect::new((-200.0, -200.0), (200.0, 200.0)).to_polygon().into();
        let crowd_traits =
            vec![CrowdTraits::default(), CrowdTraits { leads: true, ..CrowdTraits::default() }];
        let people = People::standing(positions.into_iter().map(|p| (p, 0)));
        let (mut groups, walls) = (Groups::default(), Walls::new(&floor, &[]));
        people.id.iter().for_each(|_| groups.add_alone());
        groups.form(&GroupingInput {
            rule: RULE,
            people: &people,
            crowd_traits: &crowd_traits,
            walls: &walls,
        });
        Self { people, crowd_traits, walls, groups }
    }

    fn regroup(&mut self) -> Vec<MembershipChange> {
        self.groups.regroup(
            &GroupingInput {
                rule: RULE,
                people: &self.people,
                crowd_traits: &self.crowd_traits,
                walls: &self.walls,
            },
            &Patches::EVERYWHERE,
        )
    }

    fn id(&self, slot: usize) -> Option<GroupId> {
        self.groups.of(slot).map(|group| group.id)
    }

    fn shift(&mut self, slots: std::ops::Range<usize>, by: Vec2) {
        self.people.bodies.position[slots].iter_mut().for_each(|p| *p += by);
    }
}

fn row(from: f32, count: usize) -> impl Iterator<Item = Vec2> {
    (0..count).map(move |n| Vec2::new(from + n as f32, 0.0))
}

fn scatter(seed: u64, count: usize, side: f32) -> Vec<Vec2> {
    let mut chance = Chance::new(seed, 0, 0, Purpose::Placement);
    (0..count).map(|_| Vec2::new(chance.unit(), chance.unit()) * side).collect()
}

#[test]
fn a_link_breaks_further_out_than_it_forms() {
    let mut field = Field::new([Vec2::ZERO, Vec2::X * 1.6]);
    let mut together_at = |x: f32| {
        field.people.bodies.position[1].x = x;
        field.regroup();
        field.id(0).is_some()
    };
    assert_eq!([1.6, 1.4, 1.7, 1.9, 1.7].map(&mut together_at), [false, true, true, false, false]);
}

#[test]
fn the_larger_part_keeps_the_id_through_a_merger_and_a_split() {
    let mut field = Field::new(row(0.0, 3).chain(row(10.0, 6)));
    let larger = field.id(3);
    field.shift(0..3, Vec2::X * 7.0);
    assert_eq!(field.regroup().len(), 3);
    assert_eq!(field.id(0), larger);
    field.shift(0..3, Vec2::Y * 7.0);
    field.regroup();
    assert!(field.id(3) == larger && field.id(0).is_some() && field.id(0) != larger);
}

#[test]
fn the_leader_is_central_and_stays_unless_the_scene_marks_another() {
    let mut field = Field::new(row(0.0, 9));
    assert_eq!(field.groups.leader_of(0), 4);
    field.shift(4..5, Vec2::Y * 1.2);
    field.regroup();
    assert_eq!(field.groups.leader_of(0), 4);
    field.people.crowd[8] = 1;
    field.regroup();
    assert_eq!(field.groups.leader_of(0), 8);
}

#[test]
fn a_crowd_that_stands_or_walks_as_one_has_no_joinings() {
    for (seed, side) in [(1, 14.0), (2, 22.0), (3, 32.0), (4, 45.0)] {
        let mut field = Field::new(scatter(seed, 1000, side));
        for _ in 0..4 {
            assert_eq!(field.regroup(), [], "on a side of {side} m");
            field.shift(0..1000, Vec2::new(0.5, 0.25));
        }
    }
}

#[test]
fn in_a_milling_crowd_groups_stay_bounded_and_nobody_linked_is_alone() {
    let mut field = Field::new(scatter(5, 600, 22.0));
    for round in 0..40 {
        for (p, step) in field.people.bodies.position.iter_mut().zip(scatter(100 + round, 600, 1.0))
        {
            *p += step - 0.5;
        }
        field.regroup();
        let positions = &field.people.bodies.position;
        for (slot, p) in positions.iter().enumerate() {
            match field.groups.of(slot) {
                Some(group) => {
                    assert!(
                        group.members.len() <= RULE.max_size && group.radius < 6.0,
                        "{group:?}"
                    );
                    assert!(
                        group.members.contains(&(slot as Slot))
                            && group.members.contains(&group.leader)
                    );
                }
                None => assert_eq!(positions.iter().filter(|q| q.distance(*p) < 1.49).count(), 1),
            }
        }
    }
}
