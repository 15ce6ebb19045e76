//! A scene's options: named sets of changes, each of which gives another scene.

use super::{Scene, Source};
use crate::Error;
use crate::terms::{Fault, document, unknown};

impl Scene {
    /// The names of its options.
    pub fn options(&self) -> impl ExactSizeIterator<Item = &str> {
        self.options.iter().map(|option| option.name.as_str())
    }

    /// The scene with the option of this name taken. It has no options of its own, and its title
    /// ends in that name.
    pub fn with_option(&self, name: &str) -> Result<Self, Error> {
        let Some(index) = self.options().position(|other| other == name) else {
            return Err(self.error(unknown("", "option", name, self.options())));
        };
        let mut document = document::parse(self.text(), "option")?;
        document.remove("option");
        let source = Source { text: document.to_string().into(), ..Source::clone(&self.source) };
        let title = toml::Value::from(format!("{}: {name}", self.title())).to_string();
        let own = self.options[index].settings.iter().map(|(key, value)| (&**key, &**value));
        let settings = Vec::from_iter([("title", title.as_str())].into_iter().chain(own));
        Self::build(source, &settings, Some(self)).map_err(|error| {
            let cause = format!("in the option `{name}`: {}", error.cause());
            let remedy = error.remedy().map(str::to_owned);
            self.error(Fault { key: format!("option[{index}].set"), cause, remedy })
        })
    }
}
