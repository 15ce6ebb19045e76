//! Scenes to start from: a commented one, on a plain room or on a user's plan, or a copy of another.

use std::path::{Component, Path, PathBuf};

use geo::MultiPolygon;

use super::{Scene, Source};
use crate::Error;
use crate::floor::Floor;
use crate::terms::document;

const TEMPLATE: &str = include_str!("starter.toml.in");

const ROOM: &str = "\
walkable = { rect = [0, 0, 30, 20] }      # or a plan: file = \"plan.dxf\"
obstacles = [{ rect = [8, 13, 22, 13.3] }]";
const ANYWHERE: &str =
    "# area = { rect = [2, 2, 12, 12] }        # where they start; the default is the whole floor";

// What a first scene on a plan holds is our choice: quick to run, and sure to end.
const PEOPLE_PER_SQUARE_METRE: f32 = 0.2;
const MOST_PEOPLE: f32 = 300.0;
const EXIT_RADIUS: f64 = 1.5;
/// The time allowed: seconds for queueing, and for each metre of the longest route.
const QUEUE_SECONDS: f32 = 600.0;
const SECONDS_A_METRE: f32 = 3.0;

/// What fills the template's gaps.
struct Filling {
    floor: String,
    exit: String,
    people: f32,
    start: String,
    threat: [f64; 2],
    duration: f32,
}

impl Scene {
    /// A small, commented scene to edit, as if it were the file at `path`. Nothing is written.
    ///
    /// Its floor is a room, or else the `plan` file, with an exit at a guessed place. Settings are as
    /// for [`Scene::with`]; those such as `floor.unit` say how to read the plan.
    pub fn starter(
        path: impl AsRef<Path>,
        plan: Option<&Path>,
        settings: &[(&str, &str)],
    ) -> Result<Self, Error> {
        let path = path.as_ref();
        let filling = match plan {
            Some(plan) => Filling::on_plan(plan, path, settings)?,
            None => Filling {
                floor: ROOM.into(),
                exit: "{ rect = [14, 19.5, 16, 20] }".into(),
                people: 200.0,
                start: ANYWHERE.into(),
                threat: [15.0, 5.0],
                duration: 300.0,
            },
        };
        Self::build(
            Source::new(&path.to_string_lossy(), folder_of(path), &filling.text()),
            settings,
            None,
        )
    }

    /// The same scene as if it were the file at `path`, with the paths in it changed to suit.
    pub fn moved_to(&self, path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let text = self.repointed(|file| seen_from(folder_of(path), file))?;
        let source = Source::new(&path.to_string_lossy(), folder_of(path), &text);
        Self::build(Source { own_mind: self.source.own_mind, ..source }, &[], None)
    }
}

impl Filling {
    fn on_plan(plan: &Path, path: &Path, settings: &[(&str, &str)]) -> Result<Self, Error> {
        let file =
            |name: &str| document::write_keys(&toml::toml! { file = name }).trim_end().to_owned();
        let name = plan.to_string_lossy().into_owned();
        let bare = document::write_keys(&toml::toml! {
            floor = { file = name }
            crowd = [{ count = 1 }]
        });
        let settings: Vec<_> =
            settings.iter().copied().filter(|(key, _)| key.starts_with("floor.")).collect();
        // The bare scene is not the user's, so an error should not quote it.
        let scene = Scene::build(Source::new("", "", &bare), &settings, None).map_err(|error| {
            let remedy = error.remedy().unwrap_or("a key of the floor is set like `--set floor.unit=mm` or `--set 'floor.wall_layers=[\"Walls\"]'`");
            Error::bad_input(error.cause()).with_remedy(remedy)
        })?;
        let Floor { mesh, frame, .. } = &*scene.setup.floor;
        let survey = mesh.survey();
        let exit = crate::floor::region::disc(
            survey.south.x.into(),
            survey.south.y.into(),
            EXIT_RADIUS,
            16,
        );
        let longest =
            mesh.spread(&MultiPolygon::from(exit), &[]).map_or(0.0, |spread| spread.furthest());
        let [x, y] = frame.scene(survey.south);
        let middle @ [middle_x, middle_y] = frame.scene(survey.middle);
        let circle = format!("[{middle_x:.1}, {middle_y:.1}, {:.1}]", survey.radius);
        let clear_of_islands =
            format!("area = {{ circle = {circle} }}   # some of the floor has no way to the exit");
        Ok(Self {
            start: if survey.radius.is_finite() { clear_of_islands } else { ANYWHERE.into() },
            floor: file(&seen_from(folder_of(path), plan)),
            exit: format!(
                "{{ circle = [{x:.1}, {y:.1}, {EXIT_RADIUS}] }}   # a guess: move it to a real door"
            ),
            people: (survey.area * PEOPLE_PER_SQUARE_METRE).clamp(1.0, MOST_PEOPLE),
            threat: middle,
            duration: ((QUEUE_SECONDS + SECONDS_A_METRE * longest) / 100.0).ceil() * 100.0,
        })
    }

    fn text(&self) -> String {
        // The floor goes in last, as its file's name could look like a gap.
        TEMPLATE
            .replace("$duration", &self.duration.to_string())
            .replace("$exit", &self.exit)
            .replace("$people", &format!("{:.0}", self.people))
            .replace("$start", &self.start)
            .replace("$threat", &format!("{:.1?}", self.threat))
            .replace("$floor", &self.floor)
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// The path to a file from a folder: relative, unless the two have only the root in common.
fn seen_from(folder: &Path, file: &Path) -> String {
    let whole = |folder: &Path| {
        Path::new(".").join(folder).canonicalize().unwrap_or_else(|_| folder.to_owned())
    };
    let (folder, file) =
        (whole(folder), whole(folder_of(file)).join(file.file_name().unwrap_or_default()));
    let shared = folder.components().zip(file.components()).take_while(|(a, b)| a == b).count();
    if !folder.components().take(shared).any(|part| matches!(part, Component::Normal(_))) {
        return file.to_string_lossy().into_owned();
    }
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let relative: PathBuf = up.chain(file.components().skip(shared)).collect();
    relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
