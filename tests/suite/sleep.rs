//! Whoever stands calmly is passed over to save time, and nobody can tell: it answers to whatever
//! comes, as if it had been awake.

use furor::{Command, Scene, Simulation, Whom};

/// A calm crowd that has stood for 20 s, and whatever `more` adds to its scene.
fn settled(seed: u64, more: &str) -> Simulation {
    let text = format!(
        "seed = {seed}\nduration = 200\nfloor.walkable.rect = [0, 0, 40, 20]
        [[crowd]]\nname = 'calm'\ncount = 700\narea.rect = [5, 0, 35, 20]\ngoal = 'stay'\n{more}"
    );
    let mut run = Simulation::new(&Scene::from_text(&text).unwrap()).unwrap();
    run.advance(20.0).unwrap();
    run
}

fn distance([ax, ay]: [f64; 2], [bx, by]: [f64; 2]) -> f64 {
    (ax - bx).hypot(ay - by)
}

#[test]
fn nobody_walks_through_a_sleeper() {
    for seed in 1..3 {
        let walker = "[[crowd]]\npositions = [[1, 10]]\ndelay = 20\ngoal.position = [39, 10]";
        let mut run = settled(seed, walker);
        for _ in 0..600 {
            run.advance(0.15).unwrap();
            let walker = run.person(700).unwrap().position();
            let others = run.people().filter(|person| person.id() != 700);
            let closest =
                others.map(|person| distance(person.position(), walker)).fold(f64::MAX, f64::min);
            assert!(closest > 0.2, "{closest} m at {} s", run.time());
        }
        assert!(run.person(700).unwrap().position()[0] > 36.0);
    }
}

#[test]
fn whoever_is_left_behind_is_alone_and_has_room() {
    let mut run = settled(1, "");
    let grouped = run.people().find(|person| person.group().is_some() && person.density() > 1.0);
    let (id, here) = grouped.map(|person| (person.id(), person.position())).unwrap();
    let near =
        run.people().filter(|person| person.id() != id && distance(person.position(), here) < 4.0);
    let near = Vec::from_iter(near.map(|person| person.id()));
    run.command(&Command::remove(Whom::People(&near))).unwrap();
    run.advance(1.0).unwrap();
    let left = run.person(id).unwrap();
    assert!(left.group().is_none() && left.density() == 0.0);
}

#[test]
fn feeling_spreads_into_a_sleeping_crowd() {
    let joy = "[[event]]\nkind = 'delight'\nat = 20\nlasts = 20\nposition = [20, 10]\nradius = 3";
    let mut run = settled(1, joy);
    let before = Vec::from_iter(run.people().map(|person| person.position()));
    run.advance(15.0).unwrap();
    assert!(run.people().map(|person| person.position()).eq(before));
    let mut beyond = run
        .people()
        .filter(|person| (3.0..5.0).contains(&distance(person.position(), [20.0, 10.0])));
    assert!(beyond.all(|person| person.emotions().joy > 0.0));
}
