//! Writes the words on the screen, and where each is, to the file that `FUROR_TRANSCRIPT` names. So
//! a test can read the window, and click a button by its name.

use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

use egui::{Context, Shape};

pub struct Transcript {
    path: PathBuf,
    frames: u64,
}

impl Transcript {
    pub fn if_asked() -> Option<Self> {
        env::var_os("FUROR_TRANSCRIPT").map(|path| Self { path: path.into(), frames: 0 })
    }

    /// The frame's number, and then a line for each text, from the lowest layer up: the pixel at its
    /// middle, and the text, with tabs between.
    pub fn write(&mut self, context: &Context) {
        self.frames += 1;
        let (mut lines, density) = (format!("{}\n", self.frames), context.pixels_per_point());
        let mut layers = context.memory(|memory| Vec::from_iter(memory.layer_ids()));
        layers.sort_by_key(|layer| layer.order);
        context.graphics(|graphics| {
            let lists = layers.iter().filter_map(|&layer| graphics.get(layer));
            for clipped in lists.flat_map(|list| list.all_entries()) {
                let Shape::Text(text) = &clipped.shape else { continue };
                let seen = text.visual_bounding_rect().intersect(clipped.clip_rect);
                if seen.is_positive() {
                    let (at, words) =
                        (seen.center() * density, text.galley.text().replace('\n', " "));
                    let _ = writeln!(lines, "{:.0}\t{:.0}\t{words}", at.x, at.y);
                }
            }
        });
        let draft = self.path.with_extension("draft");
        let _ = fs::write(&draft, lines).and_then(|()| fs::rename(&draft, &self.path));
    }
}
