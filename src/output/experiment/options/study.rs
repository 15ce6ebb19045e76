//! A study's runs, and what reports ask of them. Variants go by their index, and 0 is the baseline.

use super::course::Course;
use crate::Scene;
use crate::output::experiment::contrast::Contrast;
use crate::output::experiment::quantity::Quantity;
use crate::output::experiment::{Row, results};
use crate::output::occasion::Occasion;

/// The scene as it is, or with one option.
pub(super) struct Variant<'a> {
    pub name: &'a str,
    pub scene: &'a Scene,
    /// In order of seed.
    pub rows: &'a [Row],
    pub course: Course,
}

pub(super) struct Study<'a> {
    pub variants: Vec<Variant<'a>>,
    /// What is shown, in the order of the tables.
    pub quantities: Vec<Quantity>,
    pub occasion: Occasion,
}

impl<'a> Study<'a> {
    pub fn new(variants: Vec<Variant<'a>>) -> Self {
        let quantities = results::of_note(variants.iter().flat_map(|one| one.rows));
        Self { quantities, occasion: Occasion::of(&variants[0].scene.setup), variants }
    }

    pub fn options(&self) -> std::ops::Range<usize> {
        1..self.variants.len()
    }

    pub fn sets(&self) -> Vec<&[Row]> {
        self.variants.iter().map(|one| one.rows).collect()
    }

    pub fn mean(&self, variant: usize, quantity: Quantity) -> Option<f64> {
        quantity.estimate(self.variants[variant].rows).map(|estimate| estimate.mean)
    }

    pub fn contrast(&self, variant: usize, other: usize, quantity: Quantity) -> Option<Contrast> {
        Contrast::all(&self.sets(), other, quantity)[variant]
    }

    /// Whether a variant is clearly better than another or clearly worse; none if neither.
    pub fn is_better(&self, variant: usize, other: usize, quantity: Quantity) -> Option<bool> {
        let contrast = self.contrast(variant, other, quantity).filter(|one| one.is_clear)?;
        Some((contrast.estimate.mean > 0.0) == quantity.is_more_better())
    }

    /// A quantity as the subject or object of a sentence.
    pub fn subject(&self, quantity: Quantity) -> String {
        match quantity {
            Quantity::Crush => "the time spent in a crush".into(),
            Quantity::Down => "the number of casualties".into(),
            Quantity::Missing => format!("the number {}", self.words(quantity)),
            Quantity::Afraid => "the peak number afraid".into(),
            Quantity::Angry => "the peak number angry".into(),
            _ => format!("the {}", self.words(quantity)),
        }
    }

    /// A quantity's name in this scene's words.
    pub fn words(&self, quantity: Quantity) -> String {
        match quantity {
            Quantity::Clearance => self.occasion.time().replace("were", "are"),
            Quantity::Missing => format!("not {} at the end", self.occasion.there()),
            _ => quantity.words(),
        }
    }
}
