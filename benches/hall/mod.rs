//! The scene that the benchmarks share: a square hall with an exit 4 m wide in each wall, and a
//! threat that frightens most of the crowd, so that no part of the emotion layer idles.

use furor::{Error, Scene};

/// The hall for so many people, at so many per m².
pub fn hall(people: usize, density: f64) -> Result<Scene, Error> {
    let inner = (people as f64 / density).sqrt().ceil();
    let (side, middle) = (inner + 2.0, inner / 2.0 + 1.0);
    let (low, high, far) = (middle - 2.0, middle + 2.0, side - 0.5);
    Scene::from_text(&format!(
        "floor.walkable = {{ rect = [0, 0, {side}, {side}] }}
        exit = [
            {{ area = {{ rect = [0, {low}, 0.5, {high}] }} }},
            {{ area = {{ rect = [{far}, {low}, {side}, {high}] }} }},
            {{ area = {{ rect = [{low}, 0, {high}, 0.5] }} }},
            {{ area = {{ rect = [{low}, {far}, {high}, {side}] }} }},
        ]
        [[crowd]]
        count = {people}
        area = {{ rect = [1, 1, {edge}, {edge}] }}
        [[event]]
        kind = 'threat'
        until = 300
        position = [{middle}, {middle}]
        radius = {radius}
        intensity = 0.6",
        edge = side - 1.0,
        radius = 0.6 * side,
    ))
}
