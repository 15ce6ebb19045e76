//! The tests of IMO, RiMEA and ISO 20414 that have stairs, and two measurements of real ones.

use furor::{Person, Scene};

use super::{Verdict, evacuation, first_times, flow, list, over_seeds, peak_densities, run, scene};

pub const TRIALS: [fn() -> Verdict; 9] =
    [imo_2_and_3, imo_11, rimea_8, rimea_14, iso_7, iso_12, stairwell, merging, escalator];

fn imo_2_and_3() -> Verdict {
    let scene = scene("imo-02-03-stair", &[]);
    let mut seconds = [0.0; 2];
    run(&scene, |simulation| {
        for person in simulation.people().filter(|person| person.stair().is_some()) {
            seconds[usize::from(person.velocity()[0] < 0.0)] += scene.step();
        }
    });
    Verdict::new(
        "IMO and RiMEA 2 and 3: 10 m up and down at 1 m/s",
        "10 s each",
        format!("{} s", list(&seconds, 1)),
        seconds.iter().all(|seconds| (seconds - 10.0).abs() < 0.5),
    )
}

fn imo_11() -> Verdict {
    let peaks =
        peak_densities(&scene("imo-11-stair-queue", &[]), [[4.0, 4.0], [16.0, 4.0], [23.0, 4.0]]);
    Verdict::new(
        "IMO 11, RiMEA 13: a room, a corridor, a stair up",
        "queues at the door and the foot, none above",
        format!("up to {} per m²", list(&peaks, 1)),
        peaks[0] >= 3.0 && peaks[1] >= 3.0 && peaks[2] < 2.5,
    )
}

fn rimea_8() -> Verdict {
    let seconds = |key, value| evacuation(&scene("rimea-08-three-storeys", &[(key, value)]));
    let by_speed = ["0.5", "0.75", "1", "1.5"].map(|speed| seconds("crowd.people.speed", speed));
    Verdict::new(
        "RiMEA 8: three storeys at 0.5, 0.75, 1 and 1.5 m/s",
        "no pass mark; we ask for ever sooner",
        format!("{} s", list(&by_speed, 0)),
        by_speed.is_sorted_by(|a, b| a > b) && by_speed[0].is_finite(),
    )
}

fn rimea_14() -> Verdict {
    let over =
        first_times(&scene("rimea-14-route-choice", &[]), |person| person.storey() == 1).len();
    Verdict::new(
        "RiMEA 14: the long way round, or two stairs",
        "no pass mark; we ask for the quicker",
        format!("{over} of 10 take the stairs"),
        over >= 8,
    )
}

fn iso_7() -> Verdict {
    let alike = [("crowd.first.body", "adult"), ("crowd.first.speed", "1.25")];
    let others_out = |scene: &Scene| {
        let mut last = 0.0;
        run(scene, |simulation| {
            if simulation.people().any(|person| person.crowd() == 1) {
                last = simulation.time();
            }
        });
        last
    };
    let seconds =
        [&[][..], &alike].map(|keys| over_seeds(&scene("iso-07-ramp", keys), 3, others_out));
    Verdict::new(
        "ISO 7: 24 on a ramp behind a wheelchair, then a walker",
        "the first takes longer",
        format!("{} s", list(&seconds, 1)),
        seconds[0] > seconds[1],
    )
}

/// People a second from a room on to a flight of this width, with these keys set besides.
fn flow_on(width: f64, keys: &[(&str, &str)]) -> f64 {
    let [from, to] = [0, 6].map(|x| format!("[[{x}, {}], [{x}, {}]]", -width / 2.0, width / 2.0));
    let count = format!("{}", (100.0 * width).round());
    let own =
        [("stair.0.from.edge", &*from), ("stair.0.to.edge", &to), ("crowd.people.count", &count)];
    flow(&scene("iso-12-stair-width", &[&own, keys].concat()), 3.0)
}

const UP: (&str, &str) = ("storey.end.height", "7");

fn iso_12() -> Verdict {
    const WIDTHS: [f64; 3] = [1.0, 1.4, 2.0];
    let [down, up] = [&[][..], &[UP]].map(|keys| WIDTHS.map(|width| flow_on(width, keys)));
    let is_near = |flows: [f64; 3], capacity: f64| {
        flows.iter().zip(WIDTHS).all(|(flow, width)| (flow / width / capacity - 1.0).abs() < 0.2)
    };
    Verdict::new(
        "ISO 12: stairs 1, 1.4 and 2 m wide (fitted)",
        "flow rises; IMO gives 1.1 down and 0.88 up for each metre",
        format!("{} down, {} up a second", list(&down, 2), list(&up, 2)),
        down.is_sorted() && up.is_sorted() && is_near(down, 1.1) && is_near(up, 0.88),
    )
}

fn stairwell() -> Verdict {
    const WIDTH: f64 = 1.2;
    let flow = |scene: &Scene| run(scene, |_| {}).summary().stairs[0].mean_flow;
    let flow = over_seeds(&scene("stair-merge", &[]), 3, flow) / WIDTH;
    Verdict::new(
        "Down a stairwell with half landings (fitted)",
        "IMO gives 1.1 for each metre; we allow 5% more or less",
        format!("{flow:.2}"),
        (flow / 1.1 - 1.0).abs() <= 0.05,
    )
}

/// Of those who pass the flight below the landing while both streams queue, the share who joined there.
fn merging() -> Verdict {
    let share = |scene: &Scene| {
        let is_below = |person: Person| person.height() < 2.0;
        let mut passed: Vec<_> = first_times(scene, is_below).into_iter().collect();
        passed.sort_by(|a, b| a.1.total_cmp(&b.1));
        let middle = &passed[30..150];
        middle.iter().filter(|(id, _)| *id >= 120).count() as f64 / middle.len() as f64
    };
    let share = over_seeds(&scene("stair-merge", &[]), 2, share);
    Verdict::new(
        "Merging at a landing",
        "about half and half",
        format!("{:.0}% from the storey", 100.0 * share),
        (0.35..=0.65).contains(&share),
    )
}

fn escalator() -> Verdict {
    let minute =
        |belt| 60.0 * flow_on(1.0, &[UP, ("stair.0.kind", "escalator"), ("stair.0.belt", belt)]);
    let flows = ["0.5", "0.75"].map(minute);
    Verdict::new(
        "An escalator 1 m wide, at 0.5 and 0.75 m/s",
        "81 to 112 a minute; we allow 12% more or less",
        format!("{} a minute", list(&flows, 0)),
        flows.iter().all(|flow| (70.0..=125.0).contains(flow)),
    )
}
