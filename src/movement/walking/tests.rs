//! Bodies keep apart, stand still when left alone and stay behind walls; the lanes do as plain code does.

use geo::{Polygon, Rect};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::figures::Window;
use super::stride::stride;
use super::surroundings::{Sighting, Surroundings};
use super::walker::Walker;
use super::*;
use crate::floor::walls::WALL_GAP;
use crate::people::bodies::Body;
use crate::people::bodies::Wish;
use crate::people::columns::Slot;
use crate::space::grid::Hits;
use crate::terms::BodyKind;
use glam::Vec2;

const DT: f32 = 0.05;

/// A room 20 m square, nearly cut in two at x = 10 by a wall 5 cm thick.
fn room() -> Walls {
    let ring = |low, high| Rect::new(low, high).to_polygon().exterior().clone();
    Walls::new(
        &Polygon::new(ring((0.0, 0.0), (20.0, 20.0)), vec![ring((10.0, 0.05), (10.05, 19.95))])
            .into(),
        &[],
    )
}

fn crowd(positions: impl IntoIterator<Item = Vec2>, wish: Wish) -> Bodies {
    let (mut bodies, mut random) = (Bodies::default(), Pcg32::seed_from_u64(1));
    positions
        .into_iter()
        .for_each(|position| bodies.push(Body::standing(position, 1.0, random.random())));
    bodies.wish.fill(wish);
    bodies
}

fn block(side: u16, gap: f32) -> impl Iterator<Item = Vec2> {
    (0..side * side)
        .map(move |n| Vec2::ONE + gap * Vec2::new(f32::from(n % side), f32::from(n / side)))
}

fn walk(bodies: &mut Bodies, seconds: f32, dt: f32) {
    let (mut movement, walls) = (Walking::new(Preset::Measured), room());
    for step in 0..(seconds / dt) as u64 {
        if step.is_multiple_of((0.1001 / dt) as u64) {
            movement.notice(bodies, &walls, &[], &Patches::EVERYWHERE);
        }
        movement.step(bodies, &walls, dt, step);
    }
}

fn closest(bodies: &Bodies) -> f32 {
    let positions = &bodies.position;
    let pairs = positions
        .iter()
        .enumerate()
        .flat_map(|(n, a)| positions[..n].iter().map(|b| a.distance(*b)));
    pairs.fold(f32::MAX, f32::min)
}

#[test]
fn lanes_match_plain_code_bit_for_bit() {
    let (walls, time_gap, mut random) =
        (room(), Preset::Measured.time_gap(), Pcg32::seed_from_u64(2));
    // The last crowd is of adults who go much the same way.
    for (people, turn, bodies_in_use) in [(5, 6.3, 4), (61, 6.3, 4), (1203, 6.3, 4), (500, 1.1, 1)]
    {
        let spots = std::iter::repeat_with(|| Vec2::new(random.random(), random.random()) * 20.0);
        let mut bodies =
            crowd(spots.filter(|&p| walls.is_clear(p, WALL_GAP)).take(people), Wish::default());
        for wish in bodies.wish.iter_mut().skip(people.min(100) / 5) {
            let direction = Vec2::from_angle(random.random_range(0.0..turn));
            *wish = Wish {
                direction,
                speed: random.random_range(0.5..3.0),
                push: random.random(),
                patience: random.random(),
            };
        }
        let kinds = [BodyKind::Adult, BodyKind::Child, BodyKind::Adult, BodyKind::Wheelchair];
        bodies
            .kind
            .iter_mut()
            .for_each(|kind| *kind = kinds[random.random_range(0..bodies_in_use)]);
        walk(&mut bodies, 0.5, DT);

        let mut walking = Walking::new(Preset::Measured);
        walking.notice(&bodies, &walls, &[], &Patches::EVERYWHERE);
        let Walking { figures: Scratch(figures), grid: Scratch(grid), notices, .. } = &mut walking;
        figures.fill(&bodies, walls.sheet(), notices);
        let scene = Scene { time_gap, figures, is_fresh: true, time: 1.0, dt: DT };
        let figure = |slot: Slot| {
            let mut window = [Window::EMPTY];
            figures.show(&[[slot; 8]], &mut window);
            window[0].get(0)
        };
        let everyone = grid.within(Vec2::ZERO, 100.0, &mut Hits::default()).to_vec();
        let (tie_breakers, mut plain) = (bodies.tie_breaker.clone(), bodies.clone());
        let batches = Batch::all(&mut bodies).zip(notices);
        batches.for_each(|(batch, notice)| lanes::decide(&scene, batch, notice, Some(&walls)));
        Batch::all(&mut plain).enumerate().for_each(|(number, mut batch)| {
            for n in 0..batch.present.len().min(BATCH) {
                let slot = (number * BATCH + n) as Slot;
                let me = Walker::new(
                    figure(slot),
                    batch.gaits(n).0[0],
                    tie_breakers[slot as usize],
                    1.0,
                );
                let mut around = Surroundings::EMPTY;
                if let Ok(vicinity) = walls.vicinity(me.position) {
                    walls.for_each_facing((me.position, vicinity), 0.0, |wall, _| {
                        around = around.with_wall(&me, wall)
                    });
                }
                let others = everyone.iter().map(|&(other, _)| figure(other));
                for other in others.filter(|other| walls.can_walk(me.position, other.position)) {
                    let sighting = Sighting::of(other.position, me.position);
                    around = around.with::<false>(&me, &other, sighting, around.passing());
                    around = around.with_contact::<false>(&me, &other, sighting, around.passing());
                }
                batch.advance::<1>(n, |_| stride(&me, &around, time_gap, DT), &walls, DT);
            }
        });
        let columns =
            |Bodies { position, velocity, heading, pace, pressure, hindrance, density, .. }| {
                ([position, velocity, heading], [pace, pressure, hindrance, density])
            };
        assert_eq!(columns(bodies), columns(plain));
    }
}

#[test]
fn a_standing_crowd_stays_exactly_still() {
    let mut bodies = crowd(block(10, 0.6), Wish::default());
    walk(&mut bodies, 5.0, DT);
    assert!(bodies.position.iter().copied().eq(block(10, 0.6)));
    assert!(bodies.pressure.iter().all(|&pressure| pressure == 0.0));
    assert!((bodies.density[55] - 1.0 / 0.36).abs() < 0.1, "{}", bodies.density[55]);
}

#[test]
fn people_on_one_point_separate() {
    let mut bodies = crowd([Vec2::splat(5.0); 20], Wish::default());
    walk(&mut bodies, 5.0, DT);
    assert!(closest(&bodies) > 0.3, "{}", closest(&bodies));
}

#[test]
fn a_stampede_neither_passes_a_thin_wall_nor_merges_bodies() {
    for dt in [0.02, 0.1] {
        let mut bodies = crowd(
            block(17, 0.5),
            Wish { direction: Vec2::X, speed: 10.0, push: 1.0, patience: 0.0 },
        );
        walk(&mut bodies, 20.0, dt);
        assert!(bodies.position.iter().all(|p| p.x < 9.9));
        assert!(closest(&bodies) > 0.18, "{}", closest(&bodies));
        // Pressure builds from the back of the crowd to its front.
        let mut slots: Vec<usize> = (0..bodies.len()).collect();
        slots.sort_by(|&a, &b| bodies.position[a].x.total_cmp(&bodies.position[b].x));
        let borne = |slots: &[usize]| slots.iter().map(|&slot| bodies.pressure[slot]).sum::<f32>();
        let (back, front) = (borne(&slots[..50]), borne(&slots[slots.len() - 50..]));
        assert!(front > 3.0 * back && front > 50.0 * 0.05, "{back} and {front}");
    }
}

#[test]
fn a_wish_into_a_wall_slides_along_it() {
    let mut bodies = crowd(
        [Vec2::new(9.5, 2.0)],
        Wish { direction: Vec2::ONE.normalize(), speed: 1.3, ..Wish::default() },
    );
    walk(&mut bodies, 5.0, DT);
    assert!(bodies.position[0].x < 9.9 && bodies.position[0].y > 6.0, "{}", bodies.position[0]);
}
