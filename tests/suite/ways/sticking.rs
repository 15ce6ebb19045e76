//! Nobody sticks, however the scene lies; and if people do stop, the run says who and where.

use furor::{Scene, Simulation, Summary};

/// Turns, mirrors or moves a point.
type Placing = fn([f64; 2]) -> [f64; 2];

const AS_DRAWN: Placing = |p| p;
const PLACINGS: [Placing; 4] = [
    AS_DRAWN,
    |[x, y]| [0.8 * x - 0.6 * y, 0.6 * x + 0.8 * y],
    |[x, y]| [y, x],
    |[x, y]| [388_096.0 - x, 5_648_996.0 - y],
];

/// A hall of 20 by 6 m, with an exit at each end.
struct Hall {
    obstacles: Vec<[f64; 4]>,
    /// Each crowd's goal and positions.
    crowds: Vec<(&'static str, Vec<[f64; 2]>)>,
}

impl Hall {
    /// With a wall across the middle, `depth` thick, that has a gap so wide.
    fn with_gap(width: f64, depth: f64, crowds: Vec<(&'static str, Vec<[f64; 2]>)>) -> Self {
        let (west, east) = (10.0 - depth / 2.0, 10.0 + depth / 2.0);
        Self {
            obstacles: vec![
                [west, -1.0, east, 3.0 - width / 2.0],
                [west, 3.0 + width / 2.0, east, 7.0],
            ],
            crowds,
        }
    }

    fn text(&self, place: Placing) -> String {
        let rect = |[x0, y0, x1, y1]: [f64; 4]| {
            format!("{{ polygon = {:?} }}", [[x0, y0], [x1, y0], [x1, y1], [x0, y1]].map(place))
        };
        let obstacles: Vec<_> = self.obstacles.iter().copied().map(rect).collect();
        let mut text = format!(
            "[floor]\nwalkable = {}\nobstacles = [{}]\n",
            rect([0.0, 0.0, 20.0, 6.0]),
            obstacles.join(", ")
        );
        for (name, x) in [("west", 0.0), ("east", 19.5)] {
            text +=
                &format!("[[exit]]\nname = '{name}'\narea = {}\n", rect([x, 0.0, x + 0.5, 6.0]));
        }
        for (n, (goal, positions)) in self.crowds.iter().enumerate() {
            let positions: Vec<_> = positions.iter().copied().map(place).collect();
            text += &format!(
                "[[crowd]]\nname = 'crowd {n}'\ngoal = '{goal}'\npositions = {positions:?}\n"
            );
        }
        text
    }

    fn assert_clears(&self) {
        let staying: usize =
            self.crowds.iter().filter(|crowd| crowd.0 == "stay").map(|crowd| crowd.1.len()).sum();
        for (n, place) in PLACINGS.into_iter().enumerate() {
            let summary = finish(&self.text(place));
            assert_eq!(summary.people.inside, staying as u64, "placing {n}: {:?}", summary.jams);
        }
    }
}

fn finish(text: &str) -> Summary {
    Simulation::new(&Scene::from_text(text).unwrap()).unwrap().finish()
}

/// So many people in ranks of ten across the hall, the first at `x`.
fn ranks(x: f64, people: u8) -> Vec<[f64; 2]> {
    (0..people).map(|n| [x + 0.6 * f64::from(n / 10), 0.3 + 0.6 * f64::from(n % 10)]).collect()
}

#[test]
fn two_pass_head_on_in_a_row_of_seats() {
    for width in [0.4, 0.5, 0.6] {
        Hall::with_gap(width, 8.0, vec![("east", vec![[7.0, 3.0]]), ("west", vec![[13.0, 3.0]])])
            .assert_clears();
    }
}

#[test]
fn two_crowds_pass_in_a_narrow_corridor() {
    for (width, depth) in [(0.5, 4.0), (0.7, 2.0), (0.7, 6.0), (0.9, 4.0)] {
        Hall::with_gap(width, depth, vec![("east", ranks(6.0, 10)), ("west", ranks(14.0, 10))])
            .assert_clears();
    }
}

#[test]
fn two_crowds_pass_through_one_door() {
    Hall::with_gap(0.8, 0.2, vec![("east", ranks(6.0, 30)), ("west", ranks(13.0, 30))])
        .assert_clears();
}

#[test]
fn someone_standing_in_a_doorway_is_passed() {
    Hall::with_gap(0.6, 1.0, vec![("east", vec![[5.0, 3.0]]), ("stay", vec![[10.0, 3.0]])])
        .assert_clears();
}

#[test]
fn a_standing_crowd_is_waded_through() {
    Hall { obstacles: vec![], crowds: vec![("east", vec![[2.0, 3.0]]), ("stay", ranks(8.0, 60))] }
        .assert_clears();
}

#[test]
fn someone_between_equal_exits_picks_one() {
    Hall { obstacles: vec![], crowds: vec![("exit", vec![[10.0, 3.0]])] }.assert_clears();
}

#[test]
fn a_slit_too_narrow_to_pass_is_walked_round() {
    let obstacles = vec![[10.0, -1.0, 10.2, 0.4], [10.0, 0.55, 10.2, 4.8]];
    Hall { obstacles, crowds: vec![("east", ranks(7.0, 30))] }.assert_clears();
}

#[test]
fn a_door_passes_as_many_when_turned_mirrored_or_moved() {
    let hall = Hall::with_gap(1.0, 0.2, vec![("east", ranks(1.0, 120))]);
    let seconds = PLACINGS.map(|place| finish(&hall.text(place)).evacuation_seconds.unwrap());
    assert!(seconds.iter().all(|other| (other / seconds[0] - 1.0).abs() < 0.08), "{seconds:?}");
}

#[test]
fn a_jam_is_reported_and_a_slow_queue_or_a_closed_door_is_not() {
    let hall = Hall::with_gap(0.6, 0.2, vec![("east", ranks(4.0, 60))]).text(AS_DRAWN);
    let behind = |gate: &str| {
        finish(&format!(
            "duration = 150\n{hall}[[door]]\nname = 'gate'\narea = {{ rect = [9.9, 2.7, 10.1, 3.3] }}\n{gate}"
        ))
    };
    let jams = behind("flow = 0.001").jams;
    let [jam] = &jams[..] else { panic!("{jams:?}") };
    assert_eq!(jam.people.len(), 59);
    assert!(
        (jam.position[0] - 9.9).hypot(jam.position[1] - 3.0) < 0.5 && jam.since < 120.0,
        "{jam}"
    );
    assert_eq!(behind("flow = 0.1").jams, []);
    assert_eq!(behind("open = false").jams, []);
}

#[test]
fn a_patient_queue_never_leaves_a_gate_idle() {
    for (gap, flow, people) in [(0.5, 0.1, 30), (0.6, 0.4, 9), (0.9, 0.2, 40), (2.0, 1.0, 80)] {
        let hall = Hall::with_gap(gap, 0.2, vec![("east", ranks(4.0, people))]).text(AS_DRAWN);
        let (area, due) = ([9.9, 3.0 - gap / 2.0, 10.1, 3.0 + gap / 2.0], people as f64 / flow);
        let gate = format!("[[door]]\narea.rect = {area:?}\nflow = {flow}");
        let summary = finish(&format!("duration = {}\n{hall}{gate}", 1.1 * due + 20.0));
        assert_eq!(summary.people.inside, 0, "{gap} m at {flow} a second");
        assert!(summary.crush.peak_density < 4.0, "{:?}", summary.crush);
    }
}

#[test]
fn a_follower_keeps_to_its_guide_when_another_passes_closer() {
    for aside in [2.2, 2.5, 3.5, 3.8] {
        let text = format!(
            "floor.walkable.rect = [0, 0, 30, 6]
             exit = [{{ name = 'west', area.rect = [0, 0, 0.5, 6] }}, {{ name = 'east', area.rect = [29.5, 0, 30, 6] }}]
             crowd = [
               {{ name = 'guides', positions = [[10, 3], [20, {aside}]], speed = 1, goal = 'east' }},
               {{ positions = [[8.5, 3]], speed = 1.3, goal.follow = 'guides' }},
             ]
             event = [{{ kind = 'set-goal', people = [1], goal = 'west' }}]"
        );
        let mut run = Simulation::new(&Scene::from_text(&text).unwrap()).unwrap();
        run.advance(12.0).unwrap();
        let [x, _] = run.person(2).unwrap().position();
        assert!(x > 18.0, "it is at {x} m, after one who passed at {aside} m");
    }
}
