//! The common currency of appraisals and states. A mind chooses the dimensions; architectures only
//! add and scale.

/// A change of feeling, or a state measured from rest. Any `[f32; N]` is one.
pub trait Vector: Copy + PartialEq + Send + Sync + AsRef<[f32]> + 'static {
    /// Nothing happened; or, as a state, rest.
    const ZERO: Self;

    /// `self + other × factor`.
    fn plus(self, other: Self, factor: f32) -> Self;

    /// `self × factor`.
    fn times(self, factor: f32) -> Self;

    /// The dot product.
    fn dot(self, other: Self) -> f32;

    /// The mean, summed in the order given; zero if there are none.
    fn mean(vectors: impl IntoIterator<Item = Self>) -> Self {
        let (sum, count) = vectors
            .into_iter()
            .fold((Self::ZERO, 0u32), |(sum, n), next| (sum.plus(next, 1.0), n + 1));
        sum.times(1.0 / count.max(1) as f32)
    }
}

impl<const N: usize> Vector for [f32; N] {
    const ZERO: Self = [0.0; N];

    #[inline]
    fn plus(self, other: Self, factor: f32) -> Self {
        std::array::from_fn(|i| self[i] + other[i] * factor)
    }

    #[inline]
    fn times(self, factor: f32) -> Self {
        std::array::from_fn(|i| self[i] * factor)
    }

    #[inline]
    fn dot(self, other: Self) -> f32 {
        self.iter().zip(other).map(|(a, b)| a * b).sum()
    }
}
