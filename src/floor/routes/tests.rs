//! The promise: whoever follows a field arrives, by nearly the shortest way.

use std::sync::Arc;

use geo::algorithm::buffer::{BufferStyle, LineJoin};
use geo::{Buffer, CoordsIter, Intersects, LinesIter, MultiPolygon, Point, Rect, Rotate};
use glam::{Vec2, vec2};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::mesh::{self, coord};
use super::triangle::nearest_on_segment;
use super::{Conditions, Danger, Field, Mesh, Passages, Pathfinder, Spot, Terrain};
use crate::scene::plans::subtract;

const STEP: f32 = 0.05;
const RADIUS: f32 = 0.13;

fn rect(x0: f64, y0: f64, x1: f64, y1: f64) -> MultiPolygon<f64> {
    Rect::new((x0, y0), (x1, y1)).into()
}

fn disc(centre: Vec2, radius: f64) -> MultiPolygon<f64> {
    Point(coord(centre)).buffer(radius)
}

/// Two rooms, parted at x = 10 by a wall 5 cm thick with gaps between the given pairs of y.
fn rooms(gaps: &[(f64, f64)]) -> (MultiPolygon<f64>, Vec<MultiPolygon<f64>>) {
    let doors: Vec<_> = gaps.iter().map(|&(from, to)| rect(10.0, from, 10.05, to)).collect();
    let wall = subtract(&rect(10.0, 0.0, 10.05, 10.0), &doors);
    (subtract(&rect(0.0, 0.0, 20.0, 10.0), &[wall]), doors)
}

impl Mesh {
    fn field(&self, goal: &MultiPolygon<f64>, conditions: &Conditions) -> Option<Field> {
        let (passages, terrain) = (&Passages::find(self), &Terrain::new(self, conditions));
        Pathfinder { mesh: self, passages, terrain, tolls: &[] }.field(goal)
    }
}

#[derive(Debug)]
struct Way {
    direction: Vec2,
    distance: f32,
    barred: bool,
}

fn way(mesh: &Mesh, field: &Field, p: Vec2) -> Way {
    let spot = mesh.locate(p, Spot::default());
    let (distance, barred) = field
        .prospect(mesh, spot, p)
        .map_or((f32::INFINITY, false), |way| (way.length, way.barred));
    Way { direction: field.direction(mesh, spot, p), distance, barred }
}

/// The steps of a disc that follows the field, sliding along walls, until it has no direction.
fn follow(floor: &MultiPolygon<f64>, mesh: &Mesh, field: &Field, mut p: Vec2) -> Vec<Vec2> {
    let walls: Vec<_> =
        floor.lines_iter().map(|wall| [wall.start, wall.end].map(mesh::vec2)).collect();
    let (mut spot, mut path) = (Spot::default(), vec![p]);
    // Where routes part, the way that is taken may be the longer one.
    let mut longest = 0.0f32;
    while path.len() <= (3.0 * longest.min(2000.0) / STEP) as usize + 40 {
        spot = mesh.locate(p, spot);
        longest =
            longest.max(field.prospect(mesh, spot, p).map_or(f32::INFINITY, |way| way.length));
        let direction = field.direction(mesh, spot, p);
        if direction == Vec2::ZERO {
            break;
        }
        assert!(direction.is_normalized(), "{direction} at {p}");
        p += direction * STEP;
        for &wall in &walls {
            let away = p - nearest_on_segment(p, wall);
            if away.length_squared() < RADIUS * RADIUS {
                p += away.normalize() * RADIUS - away;
            }
        }
        path.push(p);
    }
    path
}

fn length(path: &[Vec2]) -> f32 {
    (path.len() - 1) as f32 * STEP
}

fn arrives(path: &[Vec2], goal: &MultiPolygon<f64>) -> bool {
    goal.intersects(&coord(path[path.len() - 1]))
}

/// The exact distances to a point within an area, over the graph of corners in sight of each other.
fn shortest(area: &MultiPolygon<f64>, radius: f64, goal: Vec2, starts: &[Vec2]) -> Vec<f32> {
    let offset = |by| area.buffer_with_style(BufferStyle::new(by).line_join(LineJoin::Miter(1.4)));
    let walls: Vec<_> = offset(1e-4 - radius).lines_iter().collect();
    let corners: Vec<_> = offset(-radius).coords_iter().map(mesh::vec2).collect();
    let points = [&[goal], starts, &corners].concat();
    let mut distances = vec![f32::INFINITY; points.len()];
    distances[0] = 0.0;
    let mut open: Vec<_> = (0..points.len()).collect();
    while let Some(best) =
        (0..open.len()).min_by(|&i, &j| distances[open[i]].total_cmp(&distances[open[j]]))
    {
        let from = open.swap_remove(best);
        for &to in &open {
            let (through, line) = (
                distances[from] + points[from].distance(points[to]),
                [from, to].map(|i| coord(points[i])),
            );
            if through < distances[to]
                && !walls.iter().any(|wall| wall.intersects(&geo::Line::new(line[0], line[1])))
            {
                distances[to] = through;
            }
        }
    }
    distances[1..=starts.len()].to_vec()
}

fn clutter(random: &mut Pcg32) -> Vec<MultiPolygon<f64>> {
    let obstacle = |_| {
        let (x, y) = (random.random_range(-12.0..10.0), random.random_range(-9.0..9.0));
        let (long, thick) =
            (random.random_range(0.3..9.0), [0.05, 0.2, 1.5][random.random_range(0..3)]);
        let turn = [0.0, 90.0, random.random_range(0.0..180.0)][random.random_range(0..3)];
        rect(x, y, x + long, y + thick).rotate_around_center(turn)
    };
    (0..16).map(obstacle).collect()
}

fn cluttered(random: &mut Pcg32) -> MultiPolygon<f64> {
    subtract(&rect(-12.0, -9.0, 12.0, 9.0), &clutter(random))
        .rotate_around_center(random.random_range(0.0..90.0))
}

#[test]
fn everyone_arrives_by_nearly_the_shortest_way_on_random_plans() {
    let (mut walked, mut least) = (0.0, 0.0);
    for seed in 0..20 {
        let mut random = Pcg32::seed_from_u64(seed);
        let floor = cluttered(&mut random);
        let mesh = Mesh::new(&floor, &[]).unwrap();
        let mut anywhere = || mesh.centre(random.random_range(0..mesh.triangles.len() as u32));
        let (centre, starts): (_, Vec<_>) = (anywhere(), (0..30).map(|_| anywhere()).collect());
        let goal = disc(centre, 0.08);
        let field = mesh.field(&goal, &Conditions::default()).unwrap();
        let [tight, easy] = [0.13, 0.23].map(|radius| shortest(&floor, radius, centre, &starts));
        for ((&start, best), without_squeezing) in starts.iter().zip(tight).zip(easy) {
            if best.is_finite() {
                let path = follow(&floor, &mesh, &field, start);
                assert!(
                    arrives(&path, &goal),
                    "seed {seed}: from {start}, stuck at {:?}",
                    path.last()
                );
                assert!(
                    length(&path) < 1.15 * without_squeezing.max(best) + 0.5,
                    "seed {seed}: {} m for {best} m",
                    length(&path)
                );
                (walked, least) = (walked + length(&path), least + best);
            }
        }
    }
    assert!(least > 5000.0 && walked < 1.04 * least, "{walked} m for {least} m");
}

#[test]
fn doors_put_anywhere_bar_just_those_whom_walls_would() {
    let (mut free, mut barred) = (0, 0);
    for seed in 0..10 {
        let mut random = Pcg32::seed_from_u64(seed);
        let (floor, doors) = (cluttered(&mut random), clutter(&mut random));
        let shut = subtract(&floor, &doors);
        let (mesh, walled) = (Mesh::new(&floor, &doors).unwrap(), Mesh::new(&shut, &[]).unwrap());
        let mut anywhere = || walled.centre(random.random_range(0..walled.triangles.len() as u32));
        let goal = disc(anywhere(), 0.08);
        let field = mesh
            .field(&goal, &Conditions { closed: vec![true; doors.len()], ..Default::default() })
            .unwrap();
        let plain = walled.field(&goal, &Conditions::default()).unwrap();
        for start in (0..20).map(|_| anywhere()) {
            let path = follow(&shut, &mesh, &field, start);
            if way(&walled, &plain, start).distance.is_finite() {
                assert!(
                    !way(&mesh, &field, start).barred && arrives(&path, &goal),
                    "seed {seed}: from {start}"
                );
                free += 1;
            } else {
                barred += usize::from(way(&mesh, &field, start).barred);
            }
        }
    }
    assert!(free > 100 && barred > 10, "{free} free, {barred} barred");
}

#[test]
fn a_short_detour_is_preferred_to_a_squeeze() {
    let (floor, goal) = (rooms(&[(4.0, 4.3), (6.0, 7.0)]).0, rect(13.0, 4.0, 13.3, 4.3));
    let mesh = Mesh::new(&floor, &[]).unwrap();
    let path =
        follow(&floor, &mesh, &mesh.field(&goal, &Conditions::default()).unwrap(), vec2(7.0, 4.15));
    assert!(arrives(&path, &goal) && path.iter().any(|p| p.y > 6.0));
}

#[test]
fn a_vast_hall_leads_straight_to_the_nearest_small_exit() {
    let hall = rect(-500.0, -500.0, 500.0, 500.0);
    let exits =
        MultiPolygon([rect(-500.0, -2.0, -499.5, 2.0).0, rect(499.5, -2.0, 500.0, 2.0).0].concat());
    let mesh = Mesh::new(&hall, &[]).unwrap();
    let field = mesh.field(&exits, &Conditions::default()).unwrap();
    for start in [
        vec2(0.0, 0.0),
        vec2(480.0, 30.0),
        vec2(-499.8, 400.0),
        vec2(-300.0, -450.0),
        vec2(497.0, -5.0),
    ] {
        let best = start.abs().distance(vec2(499.5, start.y.abs().min(2.0)));
        let path = follow(&hall, &mesh, &field, start);
        assert!(
            arrives(&path, &exits) && length(&path) < 1.01 * best + 0.1,
            "{} m for {best} m",
            length(&path)
        );
        assert!((way(&mesh, &field, start).distance / best - 1.0).abs() < 0.02);
    }
}

#[test]
fn a_corridor_leads_straight_on_across_its_width() {
    let mesh = Mesh::new(&rect(0.0, 0.0, 40.0, 1.8), &[]).unwrap();
    let field = mesh.field(&rect(39.0, 0.0, 40.0, 1.8), &Conditions::default()).unwrap();
    for (x, y) in (0..76).flat_map(|x| (0..10).map(move |y| (0.5 * x as f32 + 0.2, 0.2 * y as f32)))
    {
        let way = way(&mesh, &field, vec2(x, y.clamp(0.13, 1.67)));
        assert!(
            way.direction.x > 0.998 && (way.distance - (39.0 - x)).abs() < 0.1,
            "{way:?} at {x}, {y}"
        );
    }
}

#[test]
fn only_gaps_that_fit_a_body_are_routes() {
    for (width, passes) in [(0.15, false), (0.25, false), (0.3, true), (0.5, true)] {
        let (floor, goal) = (rooms(&[(5.0, 5.0 + width)]).0, rect(19.5, 0.0, 21.0, 10.0));
        let mesh = Mesh::new(&floor, &[]).unwrap();
        let field = mesh.field(&goal, &Conditions::default()).unwrap();
        assert_eq!(
            arrives(&follow(&floor, &mesh, &field, vec2(9.0, 1.0)), &goal),
            passes,
            "{width} m"
        );
        assert!(mesh.field(&rect(30.0, 0.0, 31.0, 1.0), &Conditions::default()).is_none());
    }
}

#[test]
fn someone_in_a_slit_stays_on_their_own_side_of_the_wall() {
    let walls = [rect(10.0, 0.0, 10.05, 10.0), rect(9.0, 0.0, 9.85, 2.0)];
    let floor = subtract(&rect(0.0, 0.0, 20.0, 10.0), &walls);
    let mesh = Mesh::new(&floor, &[]).unwrap();
    let elsewhere = mesh.locate(vec2(10.3, 1.0), Spot::default());
    for p in [vec2(9.95, 1.0), vec2(10.0, 5.0), vec2(9.99, 0.1)] {
        assert!(mesh.centre(mesh.locate(p, elsewhere).0).x < 10.0, "{p}");
    }
    assert_eq!(mesh.locate(Vec2::NAN, elsewhere), Spot::default());
}

#[test]
fn closed_doors_turn_people_away_or_gather_them() {
    let (upright, doors) = rooms(&[(1.0, 2.0), (8.0, 9.0)]);
    for degrees in [0.0, 17.0, 45.0, 90.0] {
        let turn =
            |area: &MultiPolygon<f64>| area.rotate_around_point(degrees, Point::new(0.0, 0.0));
        let (floor, goal) = (turn(&upright), turn(&rect(19.5, 0.0, 20.0, 3.0)));
        let doors =
            [turn(&doors[0]), turn(&doors[1]), turn(&rect(9.9, 7.5, 10.5, 9.5)), goal.clone()];
        let mesh = Mesh::new(&floor, &doors).unwrap();
        let start = Vec2::from_angle(degrees.to_radians() as f32).rotate(vec2(8.0, 1.0));
        let walk = |closed: &[bool]| {
            let field = mesh
                .field(&goal, &Conditions { closed: closed.to_vec(), ..Default::default() })
                .unwrap();
            let shut: Vec<_> = doors
                .iter()
                .zip(closed)
                .filter(|door| *door.1)
                .map(|door| door.0.clone())
                .collect();
            (way(&mesh, &field, start), follow(&subtract(&floor, &shut), &mesh, &field, start))
        };
        let ((_, direct), (open, detour)) = (walk(&[]), walk(&[true]));
        assert!(arrives(&direct, &goal) && length(&direct) < 12.0);
        assert!(!open.barred && arrives(&detour, &goal) && length(&detour) > 17.0);
        for (closed, door) in [
            ([true, true, false, false], 0),
            ([true, false, true, false], 0),
            ([false, false, false, true], 3),
        ] {
            let (way, path) = walk(&closed);
            assert!(
                way.barred && way.distance.is_finite() && arrives(&path, &doors[door].buffer(0.3)),
                "{degrees}° {closed:?}"
            );
        }
    }
}

#[test]
fn routes_go_round_a_hazard_and_out_of_it() {
    let (floor, goal, fire) =
        (rect(0.0, 0.0, 40.0, 20.0), rect(39.5, 0.0, 40.0, 20.0), vec2(20.0, 10.0));
    let mesh = Mesh::new(&floor, &[]).unwrap();
    let spread = Arc::new(mesh.spread(&disc(fire, 1.0), &[]).unwrap());
    let field = mesh
        .field(
            &goal,
            &Conditions {
                dangers: vec![Danger { spread, reach: 3.0, disables_after: None }],
                ..Default::default()
            },
        )
        .unwrap();
    for (start, metres_inside) in [(vec2(2.0, 10.0), 0.0), (vec2(18.0, 10.0), 2.5)] {
        let path = follow(&floor, &mesh, &field, start);
        let inside = path.iter().filter(|p| p.distance(fire) < 4.0).count() as f32 * STEP;
        assert!(arrives(&path, &goal) && inside <= metres_inside, "{inside} m in the fire");
    }
}

#[test]
fn a_spread_is_round_in_the_open_however_large_the_hall() {
    for half in [30.0, 300.0] {
        let mesh = Mesh::new(&rect(-half, -half, half, half), &[]).unwrap();
        let spread = mesh.spread(&disc(Vec2::ONE, 1.0), &[]).unwrap();
        for i in 0..250 {
            let p = Vec2::ONE + Vec2::from_angle(i as f32) * 0.1 * i as f32;
            let distance = spread.distance(&mesh, mesh.locate(p, Spot::default()), p);
            assert!(
                (distance - (0.1 * i as f32 - 1.0).max(0.0)).abs() < 0.3,
                "{distance} m at {p}"
            );
        }
        let drawn: f32 =
            spread.outline(&mesh, 4.0).iter().map(|&[a, b, c]| (b - a).perp_dot(c - a) / 2.0).sum();
        assert!((drawn / (25.0 * std::f32::consts::PI) - 1.0).abs() < 0.03, "{drawn} m²");
    }
}

#[test]
fn a_spread_goes_round_walls_and_stops_at_closed_doors() {
    let (floor, doors) = rooms(&[(8.0, 9.0)]);
    let (mesh, behind) = (Mesh::new(&floor, &doors).unwrap(), vec2(10.3, 1.0));
    let distance = |closed| {
        let spread = mesh.spread(&disc(vec2(9.5, 1.0), 0.3), &[closed]);
        spread.unwrap().distance(&mesh, mesh.locate(behind, Spot::default()), behind)
    };
    assert!((distance(false) - 14.3).abs() < 0.3, "{} m", distance(false));
    assert_eq!(distance(true), f32::INFINITY);
}

#[test]
fn every_route_through_a_doorway_crosses_a_passage_of_its_width() {
    for (degrees, width) in [(0.0, 0.7), (17.0, 1.0), (45.0, 3.0), (90.0, 0.5)] {
        let turn =
            |area: &MultiPolygon<f64>| area.rotate_around_point(degrees, Point::new(0.0, 0.0));
        let mesh = Mesh::new(&turn(&rooms(&[(4.0, 4.0 + width)]).0), &[]).unwrap();
        let (passages, goal) = (Passages::find(&mesh), turn(&rect(19.0, 0.0, 20.0, 10.0)));
        let field = mesh.field(&goal, &Conditions::default()).unwrap();
        for (x, y) in (1..10).flat_map(|x| (1..10).map(move |y| (x as f32, y as f32))) {
            let p = Vec2::from_angle(degrees.to_radians() as f32).rotate(vec2(x, y));
            let crossings =
                field.prospect(&mesh, mesh.locate(p, Spot::default()), p).unwrap().crossings;
            let narrowest = crossings
                .map(|one| passages.all()[one.passage as usize].width())
                .fold(f32::MAX, f32::min);
            assert!(
                (narrowest + 2.0 * RADIUS - width as f32).abs() < 0.02,
                "{narrowest} m from {p}"
            );
        }
    }
}

#[test]
fn a_toll_turns_routes_away_only_where_the_detour_is_shorter_than_it() {
    let (floor, goal) = (rooms(&[(1.0, 2.0), (8.0, 9.0)]).0, rect(19.0, 1.0, 20.0, 2.0));
    let mesh = Mesh::new(&floor, &[]).unwrap();
    let (passages, terrain) =
        (&Passages::find(&mesh), &Terrain::new(&mesh, &Conditions::default()));
    let (start, spot) = (vec2(5.0, 1.5), mesh.locate(vec2(5.0, 1.5), Spot::default()));
    let free = mesh.field(&goal, &Conditions::default()).unwrap();
    let near = free.prospect(&mesh, spot, start).unwrap().crossings.next().unwrap().passage;
    for (toll, metres) in [(3.0, 14.0), (10.0, 19.3)] {
        let mut tolls = vec![0.0; passages.all().len()];
        tolls[near as usize] = toll;
        let pathfinder = Pathfinder { mesh: &mesh, passages, terrain, tolls: &tolls };
        let (field, path) = (
            pathfinder.field(&goal).unwrap(),
            pathfinder.to_point(spot, start, vec2(19.0, 1.9)).unwrap(),
        );
        let lengths = [
            length(&follow(&floor, &mesh, &field, start)),
            way(&mesh, &field, start).distance,
            path.length,
        ];
        assert!(lengths.iter().all(|length| (length - metres).abs() < 0.8), "{lengths:?}");
    }
}

#[test]
fn a_path_stays_on_the_floor_and_is_nearly_as_short_as_the_route() {
    let (mut by_path, mut by_field) = (0.0, 0.0);
    for seed in 0..10 {
        let mut random = Pcg32::seed_from_u64(seed);
        let floor = cluttered(&mut random);
        let mesh = Mesh::new(&floor, &[]).unwrap();
        let (passages, terrain) =
            (&Passages::find(&mesh), &Terrain::new(&mesh, &Conditions::default()));
        let pathfinder = Pathfinder { mesh: &mesh, passages, terrain, tolls: &[] };
        let mut anywhere = || mesh.centre(random.random_range(0..mesh.triangles.len() as u32));
        let end = anywhere();
        let field = pathfinder.field(&disc(end, 0.08)).unwrap();
        for start in (0..30).map(|_| anywhere()) {
            let (path, metres) = (
                pathfinder.to_point(mesh.locate(start, Spot::default()), start, end),
                way(&mesh, &field, start).distance,
            );
            assert_eq!(path.is_some(), metres.is_finite(), "seed {seed}: from {start}");
            let Some(path) = path else { continue };
            let line: geo::LineString = std::iter::once(start)
                .chain(path.points.iter().map(|point| point.0))
                .map(coord)
                .collect();
            assert!(
                !floor.lines_iter().any(|wall| wall.intersects(&line)),
                "seed {seed}: from {start}"
            );
            (by_path, by_field) = (by_path + path.length, by_field + metres);
        }
    }
    assert!(by_field > 2000.0 && by_path < 1.06 * by_field, "{by_path} m for {by_field} m");
}

#[test]
fn steep_costs_round_deadly_hazards_trap_nobody() {
    let mut stuck = Vec::new();
    for seed in 0..30 {
        let mut random = Pcg32::seed_from_u64(seed);
        let floor = cluttered(&mut random);
        let mesh = Mesh::new(&floor, &[]).unwrap();
        let mut anywhere = || mesh.centre(random.random_range(0..mesh.triangles.len() as u32));
        let mut danger = |disables_after| Danger {
            spread: Arc::new(mesh.spread(&disc(anywhere(), 0.6), &[]).unwrap()),
            reach: 0.2,
            disables_after,
        };
        let dangers = [Some(1.0), Some(5.0), Some(5.0), Some(20.0), None].map(&mut danger).into();
        let goal = disc(anywhere(), 0.3);
        let field = mesh.field(&goal, &Conditions { dangers, ..Default::default() }).unwrap();
        for start in
            (0..20).map(|_| anywhere()).filter(|&p| way(&mesh, &field, p).distance.is_finite())
        {
            let path = follow(&floor, &mesh, &field, start);
            // A body that turns back loses its pace, so it cannot tremble its way along as this disc can.
            let turns_back = |three: &[Vec2]| {
                (three[1] - three[0]).dot(three[2] - three[1]) < -0.2 * STEP * STEP
            };
            if !arrives(&path, &goal.buffer(0.01))
                || path.windows(3).filter(|three| turns_back(three)).count() > 6
            {
                stuck.push((seed, start, path[path.len() - 1]));
            }
        }
    }
    assert!(stuck.is_empty(), "{} are stuck: {stuck:?}", stuck.len());
}
