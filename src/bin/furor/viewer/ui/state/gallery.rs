//! The gallery's sections, and its cards, which are made in the background from the built-in scenes.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, Receiver};

use egui::{ColorImage, Context, TextureHandle};
use furor::{Options, Role, Scene, Simulation};

use crate::render::Painter;

/// Pixels.
pub const PICTURE: [u32; 2] = [440, 224];
/// A card shows its scene this far into its run, as a share and in seconds, unless that takes more
/// steps of one person than this.
const SHOWN_AT: (f64, f64) = (0.2, 45.0);
const MOST_WORK: u64 = 250_000;

pub struct Section {
    pub title: &'static str,
    pub about: &'static str,
    pub scenes: &'static [&'static str],
    /// Whether each of its scenes leads on to the next.
    pub is_series: bool,
}

pub const SECTIONS: [Section; 5] = [
    Section {
        title: "Train as a steward",
        about: "You are in the crowd. Walk, act, and meet the objectives in time.",
        scenes: &["steward-training", "flooding-ship"],
        is_series: false,
    },
    Section {
        title: "Evacuations",
        about: "Buildings that must empty. Watch, step in, and read the debrief.",
        scenes: &[
            "night-club",
            "school-drill",
            "office-tower",
            "shopping-centre",
            "station",
            "underground",
        ],
        is_series: false,
    },
    Section {
        title: "Crowds at events",
        about: "Joy, impatience and anger among thousands, and what stewards can do about them.",
        scenes: &["festival", "concert-entrance", "protest", "city-square"],
        is_series: false,
    },
    Section {
        title: "The four problems",
        about: "What goes wrong when a group shares its feelings. Each shows two architectures side by side.",
        scenes: &["titanic", "leader-selection", "temporary-member", "group-configuration"],
        is_series: true,
    },
    Section {
        title: "Other minds",
        about: "Each plays on what one model of a person's emotion can do.",
        scenes: &["derby", "reputation", "face-off", "haunted-door"],
        is_series: false,
    },
];

pub struct Card {
    pub title: String,
    pub description: String,
    pub people: u64,
    pub has_trainee: bool,
    /// None if it could not be drawn.
    pub picture: Option<TextureHandle>,
}

#[derive(Default)]
pub struct Gallery {
    pub section: usize,
    pub cards: BTreeMap<&'static str, Card>,
    /// By section, from when it was first shown.
    coming: BTreeMap<usize, Receiver<(&'static str, Card)>>,
}

/// The section that a built-in scene is in, and its place there.
pub fn find(name: &str) -> Option<(&'static Section, usize)> {
    SECTIONS
        .iter()
        .find_map(|section| Some((section, section.scenes.iter().position(|one| *one == name)?)))
}

impl Gallery {
    /// Takes in the cards that have been made, and starts on those of a section that is new.
    pub fn collect(&mut self, context: &Context) {
        let names = SECTIONS[self.section].scenes;
        self.coming.entry(self.section).or_insert_with(|| {
            let ((sender, coming), context) = (mpsc::channel(), context.clone());
            std::thread::spawn(move || {
                // Every card first shows its start, so that none is long in coming.
                let mut runs =
                    Vec::from_iter(names.iter().filter_map(|&name| Some((name, start(name)?))));
                for is_late in [false, true] {
                    for (name, run) in &mut runs {
                        is_late.then(|| advance(run));
                        sender.send((*name, Card::of(run, &context))).ok()?;
                    }
                }
                Some(())
            });
            coming
        });
        self.cards.extend(self.coming.values().flat_map(Receiver::try_iter));
    }
}

fn start(name: &str) -> Option<Simulation> {
    Simulation::with_options(&Scene::built_in(name).ok()?, Options::default().observe(false)).ok()
}

fn advance(run: &mut Simulation) {
    let (until, mut work) = ((SHOWN_AT.0 * run.scene().duration()).min(SHOWN_AT.1), 0);
    while !run.is_finished() && run.time() < until && work < MOST_WORK {
        work += run.people().len() as u64;
        run.step();
    }
}

impl Card {
    fn of(run: &Simulation, context: &Context) -> Self {
        let (scene, layout) = (run.scene(), run.scene().layout());
        let arrangement = layout.side_by_side(f64::from(PICTURE[0]) / f64::from(PICTURE[1]));
        let frame =
            scene.lesson().and_then(|lesson| lesson.frame).unwrap_or(arrangement.layout.bounds);
        Self {
            title: scene.title().into(),
            description: scene.description().into(),
            people: layout.crowds.iter().map(|crowd| u64::from(crowd.count)).sum(),
            has_trainee: layout.crowds.iter().any(|crowd| crowd.role == Role::Trainee),
            picture: Painter::thumbnail(arrangement, frame, PICTURE, run)
                .map(|one| texture(context, &one)),
        }
    }
}

pub fn texture(context: &Context, picture: &tiny_skia::Pixmap) -> TextureHandle {
    let size = [picture.width(), picture.height()].map(|pixels| pixels as usize);
    let image = ColorImage::from_rgba_premultiplied(size, picture.data());
    context.load_texture("thumbnail", image, Default::default())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_scene_is_in_one_section() {
        let mut listed =
            Vec::from_iter(SECTIONS.iter().flat_map(|section| section.scenes).copied());
        let mut built_in = Vec::from_iter(Scene::built_in_names());
        listed.sort_unstable();
        built_in.sort_unstable();
        assert_eq!(listed, built_in);
    }
}
