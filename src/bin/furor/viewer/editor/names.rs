//! What a key may refer to: the things that a scene names, and those that are built in.

use std::sync::LazyLock;

use furor::{Architecture, Measure, MindInfo};
use glam::DVec2;
use toml::Table;

use super::items::{Item, Kind};
use super::storeys::storeys;

static ARCHITECTURES: LazyLock<Vec<String>> =
    LazyLock::new(|| Architecture::catalogue().iter().map(|one| one.id().into()).collect());

#[derive(Clone, Copy)]
pub struct Names<'a> {
    pub scene: &'a Table,
    pub items: &'a [Item],
}

impl Names<'_> {
    pub fn of(self, kind: Kind) -> Vec<String> {
        let alike = self.items.iter().filter(|item| item.target.kind == kind);
        alike.map(|item| item.name.clone()).collect()
    }

    /// What a key of this name may be set to, if it refers to something.
    pub fn for_key(self, key: &str) -> Option<Vec<String>> {
        let minds = MindInfo::built_in;
        Some(match key {
            "door" => self.of(Kind::Door),
            "zone" => self.of(Kind::Zone),
            "exit" | "knows" => self.of(Kind::Exit),
            "crowd" | "source" | "by" | "follow" | "for" => self.of(Kind::Crowd),
            "after" => self.values("event", "name"),
            "opposes" => self.values("crowd", "side"),
            "storey" | "from" | "to" => {
                let all = storeys(self.scene).into_iter();
                distinct(all.flat_map(|storey| [storey.table_name, storey.name]))
            }
            "architecture" | "architectures" => ARCHITECTURES.clone(),
            "measures" => Measure::ALL.iter().map(|measure| measure.name().into()).collect(),
            "mind" => minds().iter().map(|mind| mind.name.into()).collect(),
            "act" => {
                let own = self.scene.get("mind").and_then(|mind| mind.as_str());
                let mind = minds().into_iter().find(|mind| own.is_none_or(|own| own == mind.name));
                mind.into_iter().flat_map(|mind| mind.acts).map(Into::into).collect()
            }
            _ => return None,
        })
    }

    /// A point that is likely on the floor: the middle of a crowd, or else of a room.
    pub fn somewhere(self) -> DVec2 {
        let shape = |kind| {
            let alike = self.items.iter().filter(move |item| item.target.kind == kind);
            alike.filter_map(|item| item.shape.as_ref())
        };
        let first = shape(Kind::Crowd).chain(shape(Kind::Room)).chain(shape(Kind::Exit)).next();
        first.map_or(DVec2::ZERO, |shape| shape.bounds()[0].midpoint(shape.bounds()[1]))
    }

    fn values(self, table: &str, key: &str) -> Vec<String> {
        let tables = self.scene.get(table).and_then(|list| list.as_array()).into_iter().flatten();
        distinct(tables.filter_map(|table| Some(table.get(key)?.as_str()?.to_owned())))
    }
}

fn distinct(names: impl Iterator<Item = String>) -> Vec<String> {
    let mut seen = std::collections::BTreeSet::new();
    names.filter(|name| seen.insert(name.clone())).collect()
}
