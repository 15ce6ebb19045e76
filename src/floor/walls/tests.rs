//! The index answers as a look at every segment would, and no step passes a wall.

use geo::{Contains, Point, Polygon, Rect, Rotate};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::*;

fn rect(x0: f64, y0: f64, x1: f64, y1: f64) -> Polygon<f64> {
    Rect::new((x0, y0), (x1, y1)).to_polygon()
}

/// A hall with thin partitions in its first 30 m, turned by `degrees`.
fn hall(side: f64, degrees: f64) -> MultiPolygon<f64> {
    let partition = |n: u8| {
        rect(3.0 * f64::from(n), f64::from(n), 3.0 * f64::from(n) + 0.05, 20.0).exterior().clone()
    };
    let hall = Polygon::new(
        rect(0.0, 0.0, side, side).exterior().clone(),
        (1..9).map(partition).collect(),
    );
    MultiPolygon(vec![hall]).rotate_around_point(degrees, Point::new(15.0, 15.0))
}

fn points(seed: u64) -> impl Iterator<Item = Vec2> {
    let mut random = Pcg32::seed_from_u64(seed);
    std::iter::repeat_with(move || {
        Vec2::new(random.random_range(-8.0..38.0), random.random_range(-8.0..38.0))
    })
}

#[test]
fn queries_agree_with_brute_force() {
    for floor in [hall(30.0, 0.0), hall(30.0, 33.0), hall(9000.0, 0.0)] {
        let (walls, segments) =
            (Walls::new(&floor, &[]), Segment::outline(&floor, Kind::Wall).collect::<Vec<_>>());
        for (a, b) in points(1).zip(points(2)).take(5000) {
            let distance =
                segments.iter().map(|wall| wall.offset_of(a).length()).fold(f32::MAX, f32::min);
            assert!(walls.clearance(a) <= distance);
            assert!((walls.nearest(a, NEAR).distance - distance.min(NEAR)).abs() < 1e-5);
            assert_eq!(
                walls.contains(a),
                floor.contains(&Point::new(f64::from(a.x), f64::from(a.y))),
                "{a}"
            );
            for b in [b, a.lerp(b, 0.1)] {
                assert_eq!(
                    walls.in_sight(a, b),
                    !segments.iter().any(|wall| wall.cuts(a, b)),
                    "{a} to {b}"
                );
            }
        }
    }
}

#[test]
fn an_isovist_answers_for_most_points_and_as_a_line_would() {
    for walls in [hall(30.0, 0.0), hall(30.0, 33.0)].map(|floor| Walls::new(&floor, &[])) {
        let mut answered = 0;
        for eye in
            points(3).take(40).chain([Vec2::new(3.0, 10.0), Vec2::new(3.0, 25.0), Vec2::ZERO])
        {
            let isovist = walls.isovist(eye);
            for p in points(4).take(1000).chain([eye, eye + Vec2::X * 9.0, eye - Vec2::X * 9.0]) {
                assert_eq!(walls.in_sight_of(p, &isovist), walls.in_sight(p, eye), "{p} to {eye}");
                answered += usize::from(isovist.contains(p).is_some());
            }
        }
        assert!(answered > 36_000, "{answered}");
    }
}

#[test]
fn clearance_is_large_in_the_open() {
    assert!(Walls::new(&hall(200.0, 0.0), &[]).clearance(Vec2::splat(100.0)) > 60.0);
}

#[test]
fn no_step_passes_a_thin_wall() {
    let walls = Walls::new(&hall(30.0, 33.0), &[]);
    let mut here = Vec2::new(16.0, 15.0);
    for target in points(3).take(300) {
        for _ in 0..20 {
            here = walls.slide(here, (target - here).clamp_length_max(1.0));
            assert!(walls.is_clear(here, TIGHTEST), "{here}");
        }
    }
    let walls = Walls::new(&hall(30.0, 0.0), &[]);
    let end = walls.slide(Vec2::new(2.8, 10.0), Vec2::ONE);
    assert!(end.abs_diff_eq(Vec2::new(3.0 - WALL_GAP, 11.0), 1e-3), "{end}");
}

#[test]
fn a_closed_door_is_a_wall_and_bars_stop_only_bodies() {
    let door = |x: f64, see_through| Barrier {
        area: rect(x, -1.0, x + 0.4, 3.0).into(),
        open: false,
        see_through,
    };
    let mut walls =
        Walls::new(&rect(0.0, 0.0, 9.0, 2.0).into(), &[door(3.0, false), door(6.0, true)]);
    let [west, in_door, middle, east] = [1.0, 3.1, 5.0, 8.0].map(|x| Vec2::new(x, 1.0));
    assert!(!walls.in_sight(west, middle) && !walls.contains(in_door));
    assert!(walls.in_sight(middle, east) && !walls.can_walk(middle, east));
    assert!(
        walls.nearest_free(in_door, 1.0).unwrap().abs_diff_eq(Vec2::new(3.0 - WALL_GAP, 1.0), 1e-3)
    );
    walls.set_open(0, true);
    assert!(walls.is_open(0) && walls.can_walk(west, middle) && walls.is_clear(in_door, 0.5));
}

#[test]
fn a_point_on_a_wall_or_corner_is_moved_onto_the_floor() {
    let walls = Walls::new(&hall(30.0, 0.0), &[]);
    for p in [
        Vec2::ZERO,
        Vec2::new(0.0, 5.0),
        Vec2::new(3.0, 20.0),
        Vec2::new(3.02, 9.0),
        Vec2::splat(30.0),
    ] {
        let free = walls.nearest_free(p, 0.3).unwrap();
        assert!(walls.is_clear(free, TIGHTEST) && free.distance(p) < 0.2, "{p} to {free}");
    }
    assert_eq!(walls.nearest_free(Vec2::splat(-2.0), 0.3), None);
}
