//! `furor new`: writes a scene to start from.

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use furor::{Error, Options, Scene, Simulation};

use crate::arguments::key_and_value;
use crate::terminal;

/// Write a commented scene to start from
#[derive(clap::Args)]
#[command(after_help = "Examples:
  furor new hall.toml
  furor new mine.toml --from titanic
  furor new office.toml --plan office.dxf --set floor.unit=mm --set 'floor.wall_layers=[\"A-WALL\"]'")]
pub struct New {
    /// The file to write; it must not exist yet
    file: PathBuf,
    /// Copy this scene, a file or a built-in name
    #[arg(long, value_name = "SCENE", conflicts_with = "plan")]
    from: Option<PathBuf>,
    /// Take the floor from this plan: WKT, GeoJSON, DXF or SVG
    #[arg(long, value_name = "PLAN")]
    plan: Option<PathBuf>,
    /// Set any key of the scene, as in floor.unit=mm; repeatable
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_and_value)]
    set: Vec<(String, String)>,
}

pub fn new(new: &New) -> Result<(), Error> {
    let folder =
        new.file.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    if new.file.symlink_metadata().is_ok() {
        return Err(taken(&new.file));
    }
    if !folder.is_dir() {
        return Err(Error::bad_input(format!("there is no folder {}", folder.display()))
            .with_remedy("make it first"));
    }
    let settings: Vec<_> =
        new.set.iter().map(|(key, value)| (key.as_str(), value.as_str())).collect();
    let scene = match &new.from {
        Some(other) => Scene::open_with(other, &settings)?.moved_to(&new.file)?,
        None => Scene::starter(&new.file, new.plan.as_deref(), &settings)?,
    };
    // Placing the people is the last check that it will run.
    Simulation::with_options(&scene, Options::default().observe(false))?;
    write(&new.file, folder, scene.text())?;

    let (file, layout) = (new.file.display(), scene.layout());
    let [[x0, y0], [x1, y1]] = layout.bounds;
    terminal::print(format!(
        "Wrote {file}, with a floor of {:.0} m² that spans {:.0} by {:.0} m. See it with `furor view {file}`.",
        layout.floor.square_metres,
        x1 - x0,
        y1 - y0
    ))
}

fn taken(file: &Path) -> Error {
    Error::bad_input(format!("{} already exists", file.display()))
        .with_remedy("choose another name, or move it")
}

/// The file appears whole or not at all, and never in place of another.
fn write(file: &Path, folder: &Path, text: &str) -> Result<(), Error> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let written = builder.tempfile_in(folder).and_then(|mut draft| {
        draft.write_all(text.as_bytes())?;
        draft.persist_noclobber(file).map(drop).map_err(|failure| failure.error)
    });
    written.map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => taken(file),
        _ => Error::failure(format!("cannot write {}: {error}", file.display())),
    })
}
