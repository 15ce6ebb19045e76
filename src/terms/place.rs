//! A point that minds can hold without seeing its coordinates.

use glam::Vec2;

/// A point on the floor, as a mind holds it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Place(pub(crate) Vec2);

impl Place {
    /// Metres to `other`, as the crow flies.
    pub fn distance(self, other: Self) -> f32 {
        self.0.distance(other.0)
    }
}
