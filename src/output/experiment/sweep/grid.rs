//! The combinations of a sweep's settings, numbered with the first key changing slowest.

#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    /// Each key with its values.
    pub varied: Vec<(String, Vec<String>)>,
}

impl Grid {
    pub fn combinations(&self) -> usize {
        self.varied.iter().map(|(_, values)| values.len()).product()
    }

    /// Which of its values each key has in a combination.
    pub fn choices(&self, combination: usize) -> impl Iterator<Item = usize> {
        let mut stride = self.combinations();
        self.varied.iter().map(move |(_, values)| {
            stride /= values.len();
            combination / stride % values.len()
        })
    }

    pub fn settings(&self, combination: usize) -> impl Iterator<Item = (&str, &str)> {
        let pairs = self.varied.iter().zip(self.choices(combination));
        pairs.map(|((key, values), choice)| (key.as_str(), values[choice].as_str()))
    }
}
