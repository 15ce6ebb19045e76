//! Clusters and batches change nothing of what each person perceives.

use geo::{MultiPolygon, Polygon, Rect};

use super::*;
use crate::terms::{Chance, Purpose};

const PEOPLE: usize = 1500;

/// The strength and sender of the winner among `sources`, which are of one kind and origin.
fn by_brute_force(senses: &Senses, slot: usize) -> Option<(f32, u32)> {
    let here = senses.people.bodies.position[slot];
    let heard = senses.sources.all().iter().filter_map(|source| {
        let (place, (id, _)) = (source.stimulus.place?.0, source.stimulus.by?);
        let strength = source.stimulus.strength * fade(place.distance(here), source.radius);
        let matters = source.audience.includes(slot as u32, senses.people.crowd[slot], &[]);
        (strength > 0.0 && matters && id as usize != slot && senses.walls.in_sight(here, place))
            .then_some((strength, -place.distance_squared(here), id))
    });
    heard.max_by(|a, b| a.partial_cmp(b).unwrap()).map(|(strength, _, id)| (strength, id))
}

#[test]
fn the_strongest_source_in_sight_is_the_one_that_brute_force_finds() {
    let ring = |low, high| Rect::new(low, high).to_polygon().exterior().clone();
    let screen = ring((20.0, 2.0), (20.5, 30.0));
    let floor: MultiPolygon = Polygon::new(ring((0.0, 0.0), (60.0, 40.0)), vec![screen]).into();
    let (walls, mesh) = (Walls::new(&floor, &[]), Mesh::new(&floor, &[]).unwrap());
    let mut chance = Chance::new(1, 0, 0, Purpose::Placement);
    let places =
        std::iter::repeat_with(|| Vec2::new(chance.between(0.0, 60.0), chance.between(0.0, 40.0)));
    let mut places: Vec<Vec2> = places.filter(|&p| walls.is_clear(p, 0.2)).take(PEOPLE).collect();
    places.sort_by_key(|&p| crate::floor::order::along_curve(p));
    let people = People::standing(places.iter().map(|&p| (p, u16::from(p.y > 15.0))));
    let mut source = |(id, &p): (u32, &Vec2)| Source {
        stimulus: Stimulus {
            place: Some(Place(p)),
            by: Some((id, 0)),
            ..Stimulus::new(
                StimulusKind::Threat,
                [0.5, 1.0][usize::from(id % 7 == 0)],
                Origin::Role,
            )
        },
        radius: chance.between(1.0, 9.0),
        audience: if p.x < 12.0 { Audience::Crowd(1) } else { Audience::Everyone },
    };
    let senders = (0..).zip(&places).filter(|(_, p)| p.x < 35.0);
    let sources = &Sources::new(senders.map(&mut source).collect(), walls.sheet());
    let senses = Senses {
        personal: &Personal::default(),
        sources,
        hazards: &[],
        press: &Press::default(),
        people: &people,
        crowd_traits: &[CrowdTraits::default(), CrowdTraits::default()],
        walls: &walls,
        mesh: &mesh,
    };

    let (mut perceiver, mut percepts, mut reached) =
        (Perceiver::new(senses), Percepts::default(), 0);
    for slot in 0..PEOPLE {
        if slot % 100 == 0 {
            perceiver.perceive(slot..slot + 100, |_| true, &mut percepts);
        }
        let perceived: Vec<_> =
            percepts.of(slot).iter().map(|one| (one.strength, one.by.unwrap().0)).collect();
        assert_eq!(perceived, Vec::from_iter(by_brute_force(&senses, slot)));
        reached += perceived.len();
    }
    assert!((PEOPLE / 2..PEOPLE).contains(&reached), "{reached}");
}
