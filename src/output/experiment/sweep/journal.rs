//! A sweep's finished runs, one line each, in a file that is only ever added to. A line that a kill
//! or a full disk cut short is passed over, and its run is made again.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use geo::CoordsIter;
use xxhash_rust::xxh3::Xxh3;

use crate::output::files::{JOURNAL, open_to_add};
use crate::setup::Start;
use crate::{Error, Row, Scene};

pub(super) struct Journal {
    path: PathBuf,
    file: File,
}

/// Rows by their scene's fingerprint and their seed.
pub(super) type Kept = BTreeMap<(u64, u64), Row>;

impl Journal {
    pub fn open(folder: &Path) -> Result<(Self, Kept), Error> {
        let path = folder.join(JOURNAL);
        let file = open_to_add(&path)?;
        let mut kept = Kept::new();
        for line in BufReader::new(&file).split(b'\n') {
            let line = line.map_err(|error| Error::io("read", &path, error))?;
            if let Ok((fingerprint, row)) = serde_json::from_slice::<(u64, Row)>(&line) {
                kept.insert((fingerprint, row.summary.seed), row);
            }
        }
        Ok((Self { path, file }, kept))
    }

    pub fn add(&mut self, fingerprint: u64, row: &Row) -> Result<(), Error> {
        // The line break comes first, so that it also ends a line that was cut short.
        let line = format!("\n{}", serde_json::json!([fingerprint, row]));
        self.file.write_all(line.as_bytes()).map_err(|error| Error::io("write", &self.path, error))
    }
}

/// A hash of all that decides a run but its seed: the version, the scene, and what the scene's
/// files held. Comments and layout are no part of it.
pub(super) fn fingerprint(scene: &Scene, observe: bool) -> u64 {
    let mut table: toml::Table = scene.text().parse().unwrap_or_default();
    table.remove("seed");
    let (mut hash, setup) = (Xxh3::new(), &*scene.setup);
    let (version, title, wiring) = (crate::VERSION, scene.title(), scene.architecture().wiring);
    hash.update(format!("{version} {observe} {title:?} {wiring:?} {table}").as_bytes());
    let mut add = |point: [f64; 2]| hash.update(point.map(f64::to_le_bytes).as_flattened());
    add(setup.floor.frame.origin.into());
    setup.floor.walkable.coords_iter().for_each(|corner| add(corner.into()));
    for crowd in &setup.crowds {
        if let Start::Given(positions) = &crowd.start {
            positions.iter().for_each(|position| add(position.as_dvec2().into()));
        }
    }
    for event in &setup.events {
        if let Some(next) = event.effect.architecture() {
            hash.update(format!("{:?}", next.wiring).as_bytes());
        }
    }
    hash.digest()
}
