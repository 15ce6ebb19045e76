//! The grid finds the same people as brute force, and looks at few others.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::*;

fn clumps(centres: &[Vec2], each: usize, half_side: f32) -> Vec<Vec2> {
    let mut random = Pcg32::seed_from_u64(1);
    let mut offset = || random.random_range(-half_side..=half_side);
    centres
        .iter()
        .cycle()
        .take(each * centres.len())
        .map(|&c| c + Vec2::new(offset(), offset()))
        .collect()
}

#[test]
fn finds_the_same_people_as_brute_force() {
    let far_apart = [Vec2::new(-5000.0, 3.0), Vec2::new(5000.0, 0.0), Vec2::new(0.0, -4000.0)];
    let crowds = [
        clumps(&[Vec2::ZERO], 5000, 30.0),
        clumps(&far_apart, 900, 8.0),
        clumps(&[Vec2::ONE], 20, 0.0),
        clumps(&[Vec2::ZERO], 300, 100.0),
        Vec::new(),
    ];
    let mut grid = Grid::default();
    for positions in crowds {
        let present: Vec<bool> = (0..positions.len()).map(|slot| slot % 7 != 0).collect();
        grid.rebuild(&positions, &present, 1.5);
        for &p in positions.iter().step_by(13).chain(&[Vec2::splat(9e3), Vec2::splat(-9e3)]) {
            let mut hits = Hits::default();
            let hits = grid.within(p, 1.4, &mut hits).iter();
            let mut found: Vec<_> = hits.map(|&(slot, _)| slot as usize).collect();
            found.sort_unstable();
            let near =
                |&slot: &usize| present[slot] && positions[slot].distance_squared(p) <= 1.4 * 1.4;
            assert_eq!(found, (0..positions.len()).filter(near).collect::<Vec<_>>());
        }
        for first in (0..positions.len()).step_by(97) {
            let lanes = (positions.len() - first).min(8);
            let chosen = (first as u8 | 1) & u8::MAX >> (8 - lanes);
            let (block, mut memory) = (Block::new(&positions, first, chosen), Vec::new());
            let found = grid.near_any(&block, 1.4, &mut memory);
            for (lane, &p) in positions[first..first + lanes].iter().enumerate() {
                let near = found.iter().filter(|&&other| block.measure(lane, other, 1.4).1);
                let mut hits = Hits::default();
                let alone = grid.within(p, 1.4, &mut hits).iter().map(|&(slot, _)| slot);
                let wanted =
                    |&slot: &Slot| chosen >> lane & 1 == 1 && slot as usize != first + lane;
                assert!(near.map(|other| other.slot).eq(alone.filter(wanted)));
            }
        }
    }
}

#[test]
fn clumps_far_apart_keep_searches_short() {
    let positions = clumps(&[Vec2::new(-5000.0, 0.0), Vec2::new(5000.0, 0.0)], 4000, 10.0);
    let mut grid = Grid::default();
    grid.rebuild(&positions, &vec![true; positions.len()], 1.5);
    let row = &grid.rows_across(0.5, 0.5)[0];
    assert!(row.span(&grid.tables, &grid.entries, 4998.5, 5001.5).len() < row.people / 10);
}
