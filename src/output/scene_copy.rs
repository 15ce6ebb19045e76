//! The scene as it ran, kept among its results: `scene.toml`, and under `scene-files/` what it reads.

use super::files::{Draft, OutputFolder};
use crate::{Error, Scene};

/// The second is for a folder in which the user's own scene has the first.
const NAMES: [&str; 2] = ["scene.toml", "scene-as-run.toml"];
const FILES: &str = "scene-files/";

/// The name that the scene gets in this folder.
pub(super) fn name(folder: &OutputFolder) -> Result<&'static str, Error> {
    let free = |name| folder.check_free(&[name]).map(|()| name);
    free(NAMES[0]).or_else(|_| free(NAMES[1]))
}

/// Whether a file is one that [`drafts`] might write.
pub(super) fn includes(name: &str) -> bool {
    NAMES.contains(&name) || name.starts_with(FILES)
}

/// Refuses to take the place of any file that is someone else's.
pub(super) fn drafts(folder: &OutputFolder, scene: &Scene) -> Result<Vec<Draft>, Error> {
    let mut files = scene.files_under(FILES)?;
    files[0].0 = name(folder)?.to_owned();
    if scene.setup.title.is_empty() {
        files[0].1 = titled(&files[0].1, scene.title());
    }
    let draft = |(name, bytes): &(String, Vec<u8>)| {
        folder.check_free(&[name])?;
        folder.draft_of(name, bytes)
    };
    files.iter().map(draft).collect()
}

/// A scene that was known by its file's name keeps that as its title.
fn titled(text: &[u8], title: &str) -> Vec<u8> {
    let Ok(mut document) = String::from_utf8_lossy(text).parse::<toml_edit::DocumentMut>() else {
        return text.to_owned();
    };
    document["title"] = toml_edit::value(title);
    document.to_string().into_bytes()
}
