//! The floor that loose walls enclose. Doors and windows in the outer wall are bridged; the mouth of
//! a yard is not.

use std::collections::BTreeSet;

use geo::{Area, Line, MultiPolygon, Polygon};

use super::area::{subtract, unite};
use super::geometry::{
    CRACK, Locator, along, direction, filled, grow, length, outwards, rings, sides, spot,
};
use super::report::{Report, counted, place, some_of};

// In metres, all our choice.
/// The gaps that are bridged, the narrow ones first: a yard is then judged among rooms that are whole.
const GAPS: [f64; 4] = [1.3, 2.6, 4.0, 6.0];
/// How far beyond an edge the other side is looked for: less than the thinnest wall.
const PROBE: f64 = 0.008;
/// Shorter edges are no gap that anyone passes.
const NARROWEST_GAP: f64 = 0.25;
/// A doorway widens into a room within these depths, by at least this much.
const REVEALS: [f64; 4] = [0.3, 0.6, 1.0, 1.5];
const JAMB: f64 = 0.25;
/// A yard has the building behind this share of its walls, at this depth.
const FLANKED: f64 = 0.85;
const BEHIND_A_WALL: f64 = 0.8;
/// Square metres: smaller rooms do not count, and smaller yards are not reported.
const SMALLEST_SPACE: f64 = 2.0;

/// What walls surround.
pub(super) struct Enclosure {
    /// With the walls, but for a hair at their outer face, so that no film of floor is left there.
    pub ground: MultiPolygon<f64>,
    whole: Locator,
    walls: Locator,
}

impl Enclosure {
    /// `shut` are the walls with their known doors closed, and `open` the same with them open.
    pub fn new(
        shut: &MultiPolygon<f64>,
        open: &MultiPolygon<f64>,
        seeks_yards: bool,
        report: &mut Report,
    ) -> Self {
        let (mut inside, mut yards) = (filled(shut), Vec::new());
        for gap in GAPS {
            let bridged = grow(&filled(&grow(&inside, gap / 2.0)), -gap / 2.0 - CRACK);
            let mut rooms = subtract(&inside, std::slice::from_ref(open));
            rooms.0.retain(|room| room.unsigned_area() >= SMALLEST_SPACE);
            let (whole, rooms) =
                (Locator::new(&unite(bridged.iter().chain(&inside))), Locator::new(&rooms));
            yards = subtract(&bridged, std::slice::from_ref(&inside)).0;
            yards.retain(|piece| seeks_yards && is_yard(piece, &whole, &rooms));
            let gained = subtract(&bridged, &[grow(&MultiPolygon(yards.clone()), CRACK)]);
            inside = unite(gained.iter().chain(&inside));
        }
        yards.retain(|yard| yard.unsigned_area() >= SMALLEST_SPACE);
        if !yards.is_empty() {
            let worded = yards
                .iter()
                .map(|yard| format!("{:.0} m² at {}", yard.unsigned_area(), place(spot(yard))));
            report.doubt(
                format!(
                    "took {} between walls, open at one side, for outdoors: {}",
                    counted(yards.len(), "yard"),
                    some_of(worded)
                ),
                "if it is floor, draw a line across its gap",
            );
        }
        Self {
            ground: grow(&inside, -CRACK),
            whole: Locator::new(&inside),
            walls: Locator::new(shut),
        }
    }

    /// Tells where the finished floor ends at no wall.
    pub fn report_gaps(&self, floor: &MultiPolygon<f64>, report: &mut Report) {
        let mut gaps: Vec<_> = floor.iter().flat_map(|piece| edges(piece, &self.whole).0).collect();
        gaps.retain(|gap| !self.walls.contains(along(*gap, 0.5)));
        gaps.sort_by(|a, b| length(b.delta()).total_cmp(&length(a.delta())));
        if !gaps.is_empty() {
            let worded = gaps
                .iter()
                .map(|gap| format!("{:.1} m at {}", length(gap.delta()), place(along(*gap, 0.5))));
            report.doubt(
                format!("bridged {} in the outer walls: {}", counted(gaps.len(), "gap"), some_of(worded)),
                "put an exit where it is a door; if the floor should not end there, give its outline in `walkable_layers`",
            );
        }
    }
}

/// The edges of a piece that have the outdoors beyond them, and the others.
fn edges(piece: &Polygon<f64>, whole: &Locator) -> (Vec<Line<f64>>, Vec<Line<f64>>) {
    let mut sides = sides(rings(piece), CRACK);
    // Bridging in stages may leave a step of a hair in a mouth.
    sides.retain(|side| length(side.delta()) > 10.0 * CRACK);
    let (open, walls): (Vec<_>, Vec<_>) = sides
        .into_iter()
        .partition(|&side| !whole.contains(along(side, 0.5) + outwards(side) * PROBE));
    let goes_on = |a: &Line<f64>, b: &Line<f64>| {
        length(b.start - a.end) < NARROWEST_GAP
            && length(direction(a.delta()) - direction(b.delta())) < 0.1
    };
    let mouths = open.chunk_by(goes_on).map(|run| Line::new(run[0].start, run[run.len() - 1].end));
    (mouths.filter(|mouth| length(mouth.delta()) >= NARROWEST_GAP).collect(), walls)
}

/// A yard is as wide as its mouth, has the building all round, and is not the only way between rooms.
fn is_yard(piece: &Polygon<f64>, whole: &Locator, rooms: &Locator) -> bool {
    let own = Locator::new(&piece.clone().into());
    let (mouths, walls) = edges(piece, whole);
    let is_doorway = |mouth: &Line<f64>| {
        let aside = direction(mouth.delta()) * JAMB;
        let behind_jambs = |depth: f64| {
            [mouth.start - aside, mouth.end + aside].map(|jamb| jamb - outwards(*mouth) * depth)
        };
        REVEALS.into_iter().flat_map(behind_jambs).any(|point| own.contains(point))
    };
    if mouths.is_empty() || mouths.iter().any(is_doorway) {
        return false;
    }
    let is_flanked = |wall: &&Line<f64>| {
        let behind = along(**wall, 0.5) + outwards(**wall) * BEHIND_A_WALL;
        whole.contains(behind) && !own.contains(behind)
    };
    let metres = |wall: &Line<f64>| length(wall.delta());
    // Doorways are short and may lie anywhere along a side, so each side is tried all along.
    let probes = walls.iter().flat_map(|&wall| {
        let count = (metres(&wall) / NARROWEST_GAP).ceil().min(1000.0);
        (0..count as usize)
            .map(move |step| along(wall, (step as f64 + 0.5) / count) + outwards(wall) * PROBE)
    });
    walls.iter().filter(is_flanked).map(metres).sum::<f64>()
        >= FLANKED * walls.iter().map(metres).sum::<f64>()
        && probes.filter_map(|point| rooms.piece_at(point)).collect::<BTreeSet<_>>().len() < 2
}
