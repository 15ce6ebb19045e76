//! The form that a key's value takes in the editor, read from the schema, and a value to start it on.

use toml::{Table, Value};

use super::items::Kind;
use super::names::Names;
use super::schema::Key;
use super::shape::{Shape, list, tidy};

#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    Flag,
    Number(Number),
    Text,
    /// One of some words or names.
    Choice(Vec<String>),
    /// A number, or a range or a distribution that it is drawn from.
    Amount(Number),
    /// Above one number, below another, or both.
    Limits(Number),
    /// Not at all, for good, or for so many seconds.
    Hold(Number),
    Goal,
    Point,
    Shape,
    List(Box<Form>),
    Table(Vec<Field>),
    Either(Vec<Form>),
    /// A table of which the schema says nothing, such as a mind's.
    Free,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number {
    pub range: [f64; 2],
    pub unit: Option<&'static str>,
    pub is_whole: bool,
}

/// One key of a table.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub key: String,
    pub help: &'static str,
    pub form: Form,
    pub default: Option<Value>,
    /// What holds while it is not set, in words.
    pub otherwise: &'static str,
    pub is_required: bool,
}

impl Number {
    pub const ANY: Self = Self { range: [f64::MIN, f64::MAX], unit: None, is_whole: false };

    fn of(key: Key, is_whole: bool) -> Self {
        let [least, most] = key.range();
        Self {
            range: [least.unwrap_or(f64::MIN), most.unwrap_or(f64::MAX)],
            unit: key.unit(),
            is_whole,
        }
    }

    /// Whether it is a share, from 0 to 1.
    pub fn is_level(self) -> bool {
        self.range == [0.0, 1.0]
    }

    fn start(self) -> f64 {
        let usual: f64 = match self.unit {
            _ if self.is_level() => 0.5,
            Some("s") => 10.0,
            _ => 1.0,
        };
        usual.clamp(self.range[0], self.range[1])
    }
}

impl Form {
    /// `key` is what the schema says of the key called `name`, or of one of its ways of being written.
    fn of(name: &str, key: Key, names: Names) -> Self {
        let (number, words) = (|is_whole| Number::of(key, is_whole), key.choices());
        match (key.type_name(), key.plain_type()) {
            (Some("Amount"), _) => Self::Amount(number(false)),
            (Some("Limits"), _) => Self::Limits(number(false)),
            (Some("Hold"), _) => Self::Hold(number(false)),
            (Some("Goal" | "GoalLeg"), _) => Self::Goal,
            (Some("Point"), _) => Self::Point,
            (Some("Shape"), _) => Self::Shape,
            _ if !words.is_empty() => Self::Choice(words.into_iter().map(Into::into).collect()),
            (_, Some("boolean")) => Self::Flag,
            (_, Some(kind @ ("number" | "integer"))) => Self::Number(number(kind == "integer")),
            (_, Some("string")) => names.for_key(name).map_or(Self::Text, Self::Choice),
            (_, Some("array")) => Self::List(Box::new(Self::of(name, key.entry(), names))),
            _ if key.keys().next().is_some() => Self::Table(fields_of(key, names)),
            _ => {
                let mut ways = Vec::from_iter(key.ways().map(|way| Self::of(name, way, names)));
                if name == "architecture" {
                    // It may be a file's name, and a number is only an id without its quotes.
                    ways.retain(|way| !matches!(way, Self::Number(_)));
                    ways.insert(1.min(ways.len()), Self::Text);
                }
                if ways.is_empty() { Self::Free } else { Self::Either(ways) }
            }
        }
    }

    /// That of a value of which nothing else is known.
    pub fn like(value: &Value) -> Self {
        match value {
            Value::Boolean(_) => Self::Flag,
            Value::Integer(_) | Value::Float(_) => Self::Number(Number::ANY),
            Value::Array(all) => Self::List(Box::new(all.first().map_or(Self::Text, Self::like))),
            Value::Table(_) => Self::Free,
            Value::String(_) | Value::Datetime(_) => Self::Text,
        }
    }

    /// Whether a value is written in this form.
    pub fn fits(&self, value: &Value) -> bool {
        let is_number = value.is_integer() || value.is_float();
        match self {
            Self::Flag => value.is_bool(),
            Self::Number(_) => is_number,
            Self::Text => value.is_str(),
            Self::Choice(words) => words.iter().any(|word| value.as_str() == Some(word)),
            Self::Amount(_) => is_number || value.is_table(),
            Self::Hold(_) => is_number || value.is_bool(),
            Self::Goal => value.is_str() || value.is_table() || value.is_array(),
            Self::Shape => Shape::read(value).is_some(),
            Self::Point | Self::List(_) => value.is_array(),
            Self::Limits(_) | Self::Table(_) | Self::Free => value.is_table(),
            Self::Either(ways) => ways.iter().any(|way| way.fits(value)),
        }
    }

    /// A value that makes sense, for a key that has just been added.
    pub fn start(&self, names: Names) -> Value {
        match self {
            Self::Flag | Self::Hold(_) => true.into(),
            Self::Number(number) | Self::Amount(number) => tidy(number.start()),
            Self::Text => "".into(),
            Self::Choice(words) => words.first().cloned().unwrap_or_default().into(),
            Self::Limits(number) if number.is_level() => toml::toml! { below = 0.3 }.into(),
            Self::Limits(_) => toml::toml! { above = 0 }.into(),
            Self::Goal => if names.of(Kind::Exit).is_empty() { "stay" } else { "exit" }.into(),
            Self::Point => list(names.somewhere().to_array()),
            Self::Shape => {
                Shape::spanning(names.somewhere(), names.somewhere()).at_least(4.0).write()
            }
            Self::List(entry) => vec![entry.start(names)].into(),
            Self::Table(fields) => {
                let required = fields.iter().filter(|field| field.is_required);
                Table::from_iter(required.map(|field| (field.key.clone(), field.start(names))))
                    .into()
            }
            Self::Either(ways) => ways[0].start(names),
            Self::Free => Table::new().into(),
        }
    }
}

impl Field {
    pub fn start(&self, names: Names) -> Value {
        let is_empty = |value: &&Value| value.as_array().is_some_and(Vec::is_empty);
        self.default
            .as_ref()
            .filter(|value| !is_empty(value))
            .cloned()
            .unwrap_or_else(|| self.form.start(names))
    }
}

/// The keys of a table of the schema, in the order of the reference.
pub fn fields_of(table: Key, names: Names) -> Vec<Field> {
    let field = |(name, key): (&str, Key)| Field {
        key: name.to_owned(),
        help: key.description(),
        form: Form::of(name, key, names),
        default: Value::try_from(key.default()).ok(),
        otherwise: key.otherwise(),
        is_required: table.requires(name),
    };
    table.keys().map(field).collect()
}
