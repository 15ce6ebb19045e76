//! The files that a scene names: plans, positions and architectures.

use std::path::{Path, PathBuf};

use toml_edit::{DocumentMut, Item};

use super::{Scene, plans};
use crate::{Error, disk};

/// Each table that can name a file, with its key. The scene's own `architecture` can too.
const FILE_KEYS: [(&str, &str); 5] = [
    ("floor", "file"),
    ("storey", "file"),
    ("tracing", "file"),
    ("crowd", "positions_file"),
    ("event", "architecture"),
];

/// No less than any one kind of file may have.
const MOST_BYTES: u64 = 1 << 30;

impl Scene {
    /// The scene and every file that it reads, each as a relative path and its contents. Written
    /// into an empty folder on any machine, the first opens as this scene.
    pub fn files(&self) -> Result<Vec<(String, Vec<u8>)>, Error> {
        self.files_under("")
    }

    /// The same, with `folder` before the path of each file that the scene reads.
    pub(crate) fn files_under(&self, folder: &str) -> Result<Vec<(String, Vec<u8>)>, Error> {
        let (mut named, mut companions) = (Vec::<(String, PathBuf)>::new(), Vec::new());
        let text = self.repointed(|file| {
            if let Some((name, _)) = named.iter().find(|(_, other)| other == file) {
                return name.clone();
            }
            // A folder each, since two may share a name, and an architecture is known by its name.
            let folder = format!("{folder}{}", named.len());
            let name = format!("{folder}/{}", file.file_name().unwrap_or_default().display());
            named.push((name.clone(), file.to_owned()));
            for other in plans::companions(file) {
                let own = other.file_name().unwrap_or_default().display();
                companions.push((format!("{folder}/{own}"), other.clone()));
            }
            name
        })?;
        let mut files = vec![(format!("{}.toml", self.name()), text.into_bytes())];
        for (name, file) in named.into_iter().chain(companions) {
            files.push((name, disk::read_bytes(&file, MOST_BYTES).map_err(Error::bad_input)?));
        }
        Ok(files)
    }

    /// Its text, with the path of each file as `rename` gives it.
    pub(super) fn repointed(
        &self,
        mut rename: impl FnMut(&Path) -> String,
    ) -> Result<String, Error> {
        let mut document: DocumentMut =
            self.text().parse().map_err(|error| Error::bad_input(format!("{error}")))?;
        let mut repoint = |table: &mut Item, key: &str| {
            let item = table.as_table_like_mut().and_then(|table| table.get_mut(key));
            if let Some(value) = item.and_then(Item::as_value_mut)
                && let Some(file) = value.as_str().map(|file| self.source.folder.join(file))
                && file.is_file()
            {
                let decor = value.decor().clone();
                *value = rename(&file).into();
                *value.decor_mut() = decor;
            }
        };
        repoint(document.as_item_mut(), "architecture");
        for (name, key) in FILE_KEYS {
            let Some(item) = document.get_mut(name) else { continue };
            repoint(item, key);
            for index in 0.. {
                let Some(entry) = item.get_mut(index) else { break };
                repoint(entry, key);
            }
        }
        if let Some(options) = document.as_table_mut().get_mut("option") {
            repoint_within(options, &mut repoint);
        }
        Ok(document.to_string())
    }
}

/// Finds the keys that name files at any depth, as an option's settings have them.
fn repoint_within(item: &mut Item, repoint: &mut dyn FnMut(&mut Item, &str)) {
    for index in 0..(0..).take_while(|&index: &usize| item.get(index).is_some()).count() {
        repoint_within(&mut item[index], repoint);
    }
    let keys = item.as_table_like().into_iter().flat_map(|table| table.iter());
    for key in Vec::from_iter(keys.map(|(key, _)| key.to_owned())) {
        if FILE_KEYS.iter().any(|(_, own)| key.rsplit('.').next() == Some(own)) {
            repoint(item, &key);
        }
        repoint_within(&mut item[&key], repoint);
    }
}
