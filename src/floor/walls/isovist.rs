//! What can be seen from one place, as Benedikt's isovist ("To take hold of space"), in sectors. It
//! answers for nearly every point without following a line, and says when it cannot.

use crate::terms::branchless::rounded;
use glam::Vec2;

use super::segment::Segment;

/// A whole turn has so many sectors. They are equal along a diamond, which needs no arctangent.
const SECTORS: usize = 1024;
const QUARTER: f32 = SECTORS as f32 / 4.0;
/// Metres by which bounds are loosened, to cover rounding. Nothing is known past a wall so near the eye.
const SLACK: f32 = 0.02;

pub(crate) struct Isovist {
    pub eye: Vec2,
    /// The squared metres within which all is seen, whatever the direction.
    clear: f32,
    /// By sector: the squared metres within which all is seen, and beyond which nothing is.
    depths: Box<[[f32; 2]; SECTORS]>,
}

impl Isovist {
    pub(super) fn new<'a>(eye: Vec2, walls: impl Iterator<Item = &'a Segment>) -> Self {
        let depths = Box::new([[f32::INFINITY; 2]; SECTORS]);
        let mut isovist = Self { eye, clear: 0.0, depths };
        walls.for_each(|wall| isovist.add(wall.start - eye, wall.end - eye));
        isovist.clear =
            isovist.depths.iter().fold(f32::INFINITY, |least, depth| least.min(depth[0]));
        isovist
    }

    /// Whether `p` is nearer to the eye than any wall is.
    #[inline(always)]
    pub(super) fn is_plainly_seen(&self, p: Vec2) -> bool {
        p.distance_squared(self.eye) < self.clear
    }

    /// None near the edge of a shadow.
    #[inline(always)]
    pub(super) fn contains(&self, p: Vec2) -> Option<bool> {
        let offset = p - self.eye;
        let ([seen, hidden], squared) =
            (self.depths[rounded(turn(offset) - 0.5) as usize % SECTORS], offset.length_squared());
        ((squared < seen) | (squared > hidden)).then_some(squared < seen)
    }

    /// Casts the shadow of a wall between two offsets from the eye.
    fn add(&mut self, a: Vec2, b: Vec2) {
        let nearest = |a: Vec2, b: Vec2| {
            if a == b { a.length() } else { Segment::wall(a, b).offset_of(Vec2::ZERO).length() }
        };
        if nearest(a, b) < SLACK {
            return self.depths.iter_mut().for_each(|[seen, _]| *seen = 0.0);
        }
        let (a, b) = if a.perp_dot(b) >= 0.0 { (a, b) } else { (b, a) };
        let (first, last) = (turn(a) as i32, turn(b) as i32);
        // Rounding may turn a wall that is seen end on a little backwards.
        let sectors = (last - first + 1).rem_euclid(SECTORS as i32).max(1) - 1;
        let meeting = |edge: i32| match edge - first {
            ..=0 => a,
            n if n > sectors => b,
            _ => {
                let ray = direction(edge);
                a.lerp(
                    b,
                    if ray.perp_dot(a - b) == 0.0 {
                        0.0
                    } else {
                        (ray.perp_dot(a) / ray.perp_dot(a - b)).clamp(0.0, 1.0)
                    },
                )
            }
        };
        // Each sector is bounded along with its two neighbours, in case a point is rounded into it.
        for sector in first - 1..=first + sectors + 1 {
            let (from, to) = (meeting(sector - 1), meeting(sector + 2));
            let [seen, hidden] = &mut self.depths[sector.rem_euclid(SECTORS as i32) as usize];
            *seen = seen.min((nearest(from, to) - SLACK).max(0.0).powi(2));
            if sector - 1 > first && sector + 2 <= first + sectors {
                *hidden = hidden.min((from.length().max(to.length()) + SLACK).powi(2));
            }
        }
    }
}

/// How many sectors an offset is turned from the east.
#[inline(always)]
fn turn(offset: Vec2) -> f32 {
    let eastwards = offset.x / (offset.x.abs() + offset.y.abs() + f32::MIN_POSITIVE);
    QUARTER * (2.0 - (1.0 + eastwards).copysign(offset.y))
}

/// The offset along the diamond at which a sector starts.
fn direction(sector: i32) -> Vec2 {
    let quarters = 2.0 - sector.rem_euclid(SECTORS as i32) as f32 / QUARTER;
    let eastwards = quarters.abs() - 1.0;
    Vec2::new(eastwards, (1.0 - eastwards.abs()).copysign(quarters))
}
