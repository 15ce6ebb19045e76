//! Declares the keys of a file that users write. A key's meaning, default, range and unit are written
//! once, in [`keys!`]; its check and its JSON Schema come from there, and from the schema come the
//! reference and the editor's fields.

use std::ops::RangeInclusive;

use schemars::Schema;
use schemars::transform::Transform;
use serde::Serialize;
use serde_json::Value;

use super::fault::{Fault, check_range};

/// Declares tables of keys, as structs that serde reads and schemars describes.
///
/// ```text
/// keys! {
///     pub struct HazardTable {
///         /// When it breaks out.
///         pub at: f64 = 0.0, range 0.0..=LATEST, unit "s";
///         /// The time inside it until a person is down.
///         pub disables_after: Option<f64>, range 0.01..=LATEST, unit "s", otherwise "never";
///     }
/// }
/// ```
///
/// After its type, a key may have these, in this order:
///
/// | Part | Meaning |
/// |---|---|
/// | `= value` | its default; the field is then an `Option`, which tells whether the file has the key |
/// | `range a..=b` | the limits of its numbers |
/// | `at_most n` | the most entries in its list |
/// | `unit "m"` | for the reference |
/// | `otherwise "words"` | for the reference: a default that is no plain value, or an exception to it |
///
/// A key with any of the first three gets a method of its own name, which gives the checked value.
/// So a check that is forgotten is reported as dead code. `struct Table under "name"` puts `name.`
/// before its keys in messages.
macro_rules! keys {
    ($(
        $(#[$attribute:meta])*
        $visibility:vis struct $table:ident $(under $parent:literal)? {$(
            $(#[$key_attribute:meta])*
            $key_visibility:vis $key:ident: $type:ty $(= $default:expr)?
            $(, range $range:expr)? $(, at_most $most:expr)?
            $(, unit $unit:literal)? $(, otherwise $words:expr)?;
        )*}
    )*) => {$(
        #[derive(serde::Deserialize, schemars::JsonSchema)]
        #[serde(deny_unknown_fields)]
        $(#[$attribute])*
        $visibility struct $table {$(
            $(#[$key_attribute])*
            #[schemars(transform = crate::terms::key::Facts::default()
                $(.value::<$type>($default))? $(.range($range))? $(.at_most($most))?
                $(.unit($unit))? $(.otherwise($words))?)]
            $key_visibility $key: crate::terms::keys!(@field $type $(, $default)?),
        )*}

        impl $table {
            #[allow(dead_code, reason = "a table may have no key that is checked")]
            fn path(key: &str) -> String {
                [$($parent, ".",)? key.trim_start_matches("r#")].concat()
            }

            $(crate::terms::keys! {
                @method $key_visibility $key: $type, [$($default)?] [$($range)?] [$($most)?]
            })*
        }
    )*};

    (@field $type:ty) => { $type };
    (@field $type:ty, $default:expr) => { Option<$type> };

    (@method $visibility:vis $key:ident: $type:ty, [] [] []) => {};
    (@method $visibility:vis $key:ident: $type:ty, [$default:expr] [] []) => {
        $visibility fn $key(&self) -> $type {
            crate::terms::key::given_or(&self.$key, $default)
        }
    };
    (@method $visibility:vis $key:ident: $type:ty, [$($default:expr)?] [$range:expr] []) => {
        $visibility fn $key(
            &self,
        ) -> Result<<$type as crate::terms::Ranged>::Checked, crate::terms::Fault> {
            let value = self.$key$(.unwrap_or($default))?;
            crate::terms::Ranged::within(value, &Self::path(stringify!($key)), $range)
        }
    };
    (@method $visibility:vis $key:ident: $type:ty, [] [] [$most:expr]) => {
        $visibility fn $key(&self) -> Result<&$type, crate::terms::Fault> {
            crate::terms::key::check_length(&Self::path(stringify!($key)), self.$key.len(), $most)?;
            Ok(&self.$key)
        }
    };
}
pub(crate) use keys;

/// A value whose numbers can be held to a range.
pub(crate) trait Ranged {
    /// What it is once it has passed.
    type Checked;

    fn within(self, key: &str, range: RangeInclusive<f64>) -> Result<Self::Checked, Fault>;
}

impl Ranged for f64 {
    type Checked = Self;

    fn within(self, key: &str, range: RangeInclusive<f64>) -> Result<Self, Fault> {
        check_range(key, self, *range.start(), *range.end())
    }
}

impl Ranged for u64 {
    type Checked = Self;

    fn within(self, key: &str, range: RangeInclusive<f64>) -> Result<Self, Fault> {
        (self as f64).within(key, range).map(|_| self)
    }
}

impl<T: Ranged> Ranged for Option<T> {
    type Checked = Option<T::Checked>;

    fn within(self, key: &str, range: RangeInclusive<f64>) -> Result<Self::Checked, Fault> {
        self.map(|value| value.within(key, range)).transpose()
    }
}

pub(crate) fn given_or<T: Clone>(given: &Option<T>, default: T) -> T {
    given.clone().unwrap_or(default)
}

pub(crate) fn check_length(key: &str, length: usize, most: usize) -> Result<(), Fault> {
    if length <= most {
        return Ok(());
    }
    Err(Fault::new(format!("{key}[{most}]"), format!("the scene has {length} of `[[{key}]]`"))
        .remedy(format!("keep to the limit of {most}")))
}

/// What a declaration adds to a key's schema: the standard keywords, the same in words under
/// `x-unit`, `x-range` and `x-default`, and those words again as the description's last paragraph.
#[derive(Default)]
pub(crate) struct Facts {
    keywords: Vec<(&'static str, Value)>,
    unit: Option<String>,
    range: Option<String>,
    default: Option<String>,
}

impl Facts {
    pub fn value<T: Serialize>(mut self, default: T) -> Self {
        let default = tidy(serde_json::to_value(default).unwrap_or_default());
        self.default = toml::Value::try_from(&default).ok().map(|value| value.to_string());
        self.keywords.push(("default", default));
        self
    }

    pub fn range(mut self, range: RangeInclusive<f64>) -> Self {
        let (low, high) = range.into_inner();
        self.range = Some(format!("{} to {}", with_commas(low), with_commas(high)));
        self.keywords.extend([("minimum", tidy(low.into())), ("maximum", tidy(high.into()))]);
        self
    }

    pub fn at_most(mut self, most: usize) -> Self {
        self.range = Some(format!("at most {}", with_commas(most as f64)));
        self.keywords.push(("maxItems", most.into()));
        self
    }

    pub fn unit(self, unit: &str) -> Self {
        Self { unit: Some(unit.into()), ..self }
    }

    pub fn otherwise(self, words: impl Into<String>) -> Self {
        let parts: Vec<String> = self.default.into_iter().chain([words.into()]).collect();
        Self { default: Some(parts.join("; ")), ..self }
    }
}

impl Transform for Facts {
    fn transform(&mut self, schema: &mut Schema) {
        let meaning = schema.get("description").and_then(Value::as_str).unwrap_or_default();
        let (meaning, mut facts) = (meaning.replace('\n', " "), Vec::new());
        for (keyword, value) in &self.keywords {
            schema.insert((*keyword).into(), value.clone());
        }
        for (label, words) in
            [("Unit", &self.unit), ("Range", &self.range), ("Default", &self.default)]
        {
            if let Some(words) = words {
                schema.insert(format!("x-{}", label.to_lowercase()), words.as_str().into());
                facts.push(format!("{label}: {words}."));
            }
        }
        let description = format!("{meaning}\n\n{}", facts.join(" "));
        schema.insert("description".into(), description.trim_end().into());
    }
}

/// Writes whole numbers without a decimal point, as users do.
fn tidy(value: Value) -> Value {
    match value {
        Value::Object(parts) => parts.into_iter().map(|(key, part)| (key, tidy(part))).collect(),
        _ => value.as_f64().filter(|n| n.fract() == 0.0).map_or(value, |n| (n as i64).into()),
    }
}

/// A number with its thousands parted.
fn with_commas(number: f64) -> String {
    let mut text = number.to_string();
    let first = usize::from(number < 0.0);
    let mut end = text.find('.').unwrap_or(text.len());
    while end > first + 3 {
        end -= 3;
        text.insert(end, ',');
    }
    text
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    keys! {
        struct Fire under "fire" {
            /// How long
            /// it burns.
            r#for: f64 = 60.0, range 0.5..=1e4, unit "s", otherwise "longer in wind";
        }
    }

    #[test]
    fn one_declaration_gives_the_default_the_check_and_the_schema() {
        let read = |text: &str| toml::from_str::<Fire>(text).unwrap().r#for();
        assert_eq!((read(""), read("for = 2")), (Ok(60.0), Ok(2.0)));
        assert_eq!(read("for = 0").unwrap_err().cause, "`fire.for` is 0, which is out of range");

        let schema = schemars::schema_for!(Fire).to_value();
        let key = &schema["properties"]["for"];
        assert_eq!(
            json!([key["default"], key["minimum"], key["maximum"]]),
            json!([60, 0.5, 10_000])
        );
        assert_eq!(
            key["description"],
            "How long it burns.\n\nUnit: s. Range: 0.5 to 10,000. Default: 60; longer in wind."
        );
    }
}
