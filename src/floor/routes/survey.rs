//! Sizes up an unknown floor, so that a first scene can be put on it.

use glam::Vec2;

use super::mesh::Mesh;

/// About how many centres are tried for the circle.
const TRIALS: usize = 64;
/// Metres kept between the circle and another piece's triangles, which stop short of its walls.
const MARGIN: f32 = 0.3;

/// The largest piece of a floor within which people can walk from anywhere to anywhere.
pub(crate) struct Survey {
    /// Its southernmost place that is not in a squeeze or at a corner.
    pub south: Vec2,
    /// The centre of a circle that holds much of it, and nothing of any other piece.
    pub middle: Vec2,
    /// The circle's radius in metres: infinite if there is no other piece.
    pub radius: f32,
    /// The square metres of it in the circle.
    pub area: f32,
}

impl Mesh {
    pub(crate) fn survey(&self) -> Survey {
        let mut triangles: Vec<u32> = (0..self.triangles.len() as u32).collect();
        let piece_of = |triangle: &u32| self.pieces[*triangle as usize];
        triangles.sort_by_key(piece_of);
        let mut pieces: Vec<_> = triangles.chunk_by(|a, b| piece_of(a) == piece_of(b)).collect();
        pieces
            .sort_by_cached_key(|piece| piece.iter().map(|&t| self.area(t)).sum::<f32>().to_bits());
        let (piece, others) = (pieces.pop().unwrap_or_default(), pieces.concat());
        let cramped = |t: u32| {
            self.triangles[t as usize].corners.iter().any(|&v| self.costs[v as usize] > 1.0)
        };
        let by_room_and_latitude = |&&a: &&u32, &&b: &&u32| {
            cramped(a).cmp(&cramped(b)).then(self.centre(a).y.total_cmp(&self.centre(b).y))
        };
        let south =
            piece.iter().min_by(by_room_and_latitude).map_or(Vec2::ZERO, |&t| self.centre(t));

        let centred_on = |&triangle: &u32| {
            let middle = self.centre(triangle);
            let gaps = others.iter().map(|&t| self.nearest_in(t, middle).distance(middle) - MARGIN);
            let radius = gaps.fold(f32::INFINITY, f32::min);
            let within = piece.iter().filter(|&&t| self.centre(t).distance(middle) < radius);
            Survey { south, middle, radius, area: within.map(|&t| self.area(t)).sum() }
        };
        let centre = piece.iter().map(|&t| self.centre(t)).sum::<Vec2>() / piece.len() as f32;
        let off_centre = |survey: &Survey| survey.middle.distance(centre);
        let trials = piece.iter().step_by(piece.len() / TRIALS + 1).map(centred_on);
        let best = trials
            .max_by(|a, b| a.area.total_cmp(&b.area).then(off_centre(b).total_cmp(&off_centre(a))));
        best.unwrap_or(Survey { south, middle: south, radius: f32::INFINITY, area: 0.0 })
    }
}
