//! The quality measures by name, and what they have come to.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value};

/// Declares `Measure` from one entry for each: its name in outputs, its meaning, and what it counts.
macro_rules! measures {
    ($($(#[$doc:meta])* $variant:ident: $name:literal, $meaning:literal, $counts:literal;)*) => {
        /// One measure of how well a group's feelings hang together, and at what price.
        ///
        /// The distance between two feelings is their largest difference in any one emotion. A group is
        /// *stirred* when it has three or more members and one has an emotion of 0.2 or more.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Measure {
            $($(#[$doc])* $variant,)*
        }

        impl Measure {
            /// All of them, in the order of every table.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its name in outputs.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// A few words on what it tells.
            pub fn meaning(self) -> &'static str {
                match self { $(Self::$variant => $meaning,)* }
            }

            /// What its cases are, in the plural.
            pub fn counts(self) -> &'static str {
                match self { $(Self::$variant => $counts,)* }
            }
        }
    };
}

// The order is that of JSON keys and CSV columns, so a new one goes last.
measures! {
    /// 1 − the mean distance of a stirred group's member from that group's mean. A shared state
    /// scores 1 by construction, so read it with distortion and intensity.
    Consistency: "consistency", "how alike a stirred group feels", "member samples";
    /// The mean of each person's strongest emotion.
    Intensity: "intensity", "how strongly people feel", "person samples";
    /// The mean distance from what the person would feel by its own appraisal alone, where either
    /// feeling has an emotion of 0.2 or more.
    Distortion: "distortion", "how far people are from their own feeling", "person samples";
    /// The share of stirred groups with a member further than 0.4 from the mean.
    OutlierRate: "outlier_rate", "stirred groups with an odd one out", "group samples";
    /// The share of people, once for each event that reaches them at strength 0.5 or more, whose
    /// matching emotion stays under 0.1 for the next 2 s.
    MissRate: "miss_rate", "events that reach a person and are not felt", "encounters";
    /// The share of joinings and leavings that move the person's feeling by over 0.3 in one tick.
    JumpRate: "jump_rate", "joinings and leavings that jolt the feeling",
        "joinings and leavings";
    /// Distortion just after a stay of under 10 s in a group.
    CarryOver: "carry_over", "distortion just after a short stay in a group", "short stays";
    /// The mean distance of a held crowd's mean from its target.
    TargetError: "target_error", "how far a held crowd is from its target", "crowd samples";
    /// The mean share of a stirred group's members not doing its commonest action.
    Variety: "variety", "members not doing their group's commonest action", "group samples";
}

const COUNT: usize = Measure::ALL.len();

/// Every quality measure of a run, each with the number of cases that it counted.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Quality {
    values: [Option<f64>; COUNT],
    cases: [u64; COUNT],
}

impl Quality {
    /// A measure's value, from 0 to 1; none if it had no case to count.
    pub fn get(&self, measure: Measure) -> Option<f64> {
        self.values[measure as usize]
    }

    /// How many cases a measure counted.
    pub fn cases(&self, measure: Measure) -> u64 {
        self.cases[measure as usize]
    }

    /// The measures over only the cases counted since an earlier reading of the same run.
    pub fn since(&self, earlier: &Self) -> Self {
        let sum = |of: &Self, n: usize| of.values[n].unwrap_or(0.0) * of.cases[n] as f64;
        let cases = std::array::from_fn(|n| self.cases[n].saturating_sub(earlier.cases[n]));
        let mean = |n: usize| ((sum(self, n) - sum(earlier, n)) / cases[n] as f64).clamp(0.0, 1.0);
        Self { values: std::array::from_fn(|n| (cases[n] > 0).then(|| mean(n))), cases }
    }
}

impl Serialize for Quality {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let by_name = |value: &dyn Fn(Measure) -> Value| -> Map<String, Value> {
            Measure::ALL.iter().map(|&measure| (measure.name().into(), value(measure))).collect()
        };
        let mut map = by_name(&|measure| self.get(measure).into());
        map.insert("cases".into(), by_name(&|measure| self.cases(measure).into()).into());
        map.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Quality {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Written {
            cases: BTreeMap<String, u64>,
            #[serde(flatten)]
            values: BTreeMap<String, Option<f64>>,
        }
        let Written { cases, values } = Written::deserialize(deserializer)?;
        let name = |n: usize| Measure::ALL[n].name();
        Ok(Self {
            values: std::array::from_fn(|n| values.get(name(n)).copied().flatten()),
            cases: std::array::from_fn(|n| cases.get(name(n)).copied().unwrap_or(0)),
        })
    }
}

/// Running sums for every measure. They are whole numbers, so the order of adding cannot matter.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    sums: [u64; COUNT],
    cases: [u64; COUNT],
}

/// What a case of 1 adds to a sum. That resolves a millionth, and leaves room for 2⁴⁴ cases.
const UNIT: f32 = (1 << 20) as f32;

impl Tally {
    /// Counts one case, whose value is from 0 to 1.
    #[inline]
    pub fn count(&mut self, measure: Measure, value: f32) {
        self.sums[measure as usize] += u64::from((value * UNIT + 0.5) as u32);
        self.cases[measure as usize] += 1;
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            sums: std::array::from_fn(|n| self.sums[n] + other.sums[n]),
            cases: std::array::from_fn(|n| self.cases[n] + other.cases[n]),
        }
    }

    pub fn quality(&self) -> Quality {
        let mean = |n: usize| self.sums[n] as f64 / f64::from(UNIT) / self.cases[n] as f64;
        let values = std::array::from_fn(|n| (self.cases[n] > 0).then(|| mean(n)));
        Quality { values, cases: self.cases }
    }
}
