//! The debrief's section on hazards: when each came to each place.

use geo::{Area as _, LineString, Polygon};
use glam::Vec2;

use super::finished_run::FinishedRun;
use crate::floor::routes::Spot;
use crate::floor::walls::WALL_GAP;
use crate::output::charts::{Colour, INK, Map, Page, Ring, Svg, clock};
use crate::output::floor_maps::{DOOR, WHOLE, name, plan, rings};
use crate::output::words::{list, quoted};
use crate::scene::plans::unite;
use crate::setup::NamedArea;
use crate::space::hazard::ActiveHazard;

/// From the earliest to the latest: Brewer's OrRd.
const BANDS: [Colour; 6] = ["#d7301f", "#ef6548", "#fc8d59", "#fdbb84", "#fdd49e", "#fef0d9"];
const SOURCE: Colour = "#7f0000";
/// Seconds that one band may stand for; beyond the last, whole hours.
const BAND_SECONDS: [f64; 12] =
    [1.0, 2.0, 5.0, 10.0, 15.0, 20.0, 30.0, 60.0, 120.0, 300.0, 600.0, 1800.0];
/// The most m² that rounding leaves between triangles that should meet.
const CRACK: f64 = 0.005;
const MOST_MAPS: usize = 4;
const MOST_PLACES: usize = 12;
/// The tint of all that hazards have reached, in a picture of one moment.
const REACHED: Colour = "#fde2d4";

impl FinishedRun<'_> {
    pub(super) fn hazards(&self, page: &mut Page) {
        let mut spreading =
            self.simulation.world.env.hazards.iter().filter(|one| one.reach > 0.0).peekable();
        if spreading.peek().is_some() {
            page.heading("How hazards spread");
        }
        for front in spreading.take(MOST_MAPS) {
            let reached = self.places_reached(front);
            if !reached.is_empty() {
                page.paragraph(&format!(
                    "{} reached {reached}.",
                    quoted(&self.setup.hazards[front.hazard].place.name)
                ));
            }
            page.figures([self.spread_map(front)]);
        }
    }

    /// Tints what hazards had reached by a time.
    pub(super) fn stain_hazards(&self, map: &mut Map, time: f64) {
        let fronts = self.simulation.world.env.hazards.iter();
        let reached = Vec::from_iter(fronts.flat_map(|front| self.reach(front, time)));
        map.stain(&reached, WALL_GAP.into(), REACHED);
        if !reached.is_empty() {
            map.key("hazard", REACHED);
        }
    }

    /// The outlines and holes, on the maps, of what it had reached by a time. A door that held it up has
    /// added to the distances beyond, so the last ones tell of every earlier moment.
    fn reach(&self, front: &ActiveHazard, time: f64) -> Vec<Ring> {
        let (hazard, floor) = (&self.setup.hazards[front.hazard], &*self.setup.floor);
        if time < hazard.at {
            return Vec::new();
        }
        let reach = (hazard.spread * (time - hazard.at) as f32).min(front.reach);
        let place = |corners @ [a, b, c]: [Vec2; 3]| {
            let storey = floor.sheet().storey_at((a + b + c) / 3.0);
            let ring = corners.map(|p| self.notes.heat_map.place(storey, floor.frame.scene(p)));
            Polygon::new(ring.to_vec().into(), Vec::new())
        };
        let triangles = front.spread.outline(&floor.mesh, reach);
        let area = unite(&Vec::from_iter(triangles.into_iter().map(place)));
        let rings =
            area.iter().flat_map(|part| [part.exterior()].into_iter().chain(part.interiors()));
        let is_whole =
            |ring: &&LineString| Polygon::new((*ring).clone(), Vec::new()).unsigned_area() > CRACK;
        rings.filter(is_whole).map(|ring| ring.coords().map(|&p| p.into()).collect()).collect()
    }

    fn spread_map(&self, front: &ActiveHazard) -> (Svg, String) {
        let (hazard, arrangement) =
            (&self.setup.hazards[front.hazard], &self.notes.heat_map.arrangement);
        let end = hazard.at + f64::from(front.reach.min(front.spread.furthest()) / hazard.spread);
        let first_band = |step: f64| (hazard.at / step).floor() + 1.0;
        let fits = |&step: &f64| (first_band(step) + BANDS.len() as f64 - 1.0) * step >= end;
        let hours = || 3600.0 * ((end - hazard.at) / 3600.0 / (BANDS.len() - 1) as f64).ceil();
        let step = BAND_SECONDS.into_iter().find(fits).unwrap_or_else(hours);
        let times = (0..BANDS.len()).map(|band| (first_band(step) + band as f64) * step);
        let times =
            Vec::from_iter(times.filter(|time| time - step < end).map(|time| time.min(end)));

        let mut map = plan(arrangement, &format!("Spread of {}", hazard.place.name), WHOLE, &[]);
        for (&time, colour) in times.iter().zip(BANDS).rev() {
            map.stain(&self.reach(front, time), WALL_GAP.into(), colour);
        }
        times
            .iter()
            .zip(BANDS)
            .for_each(|(&time, colour)| map.key(&format!("by {}", clock(time)), colour));
        let layout = &arrangement.layout;
        map.place(rings(&layout.hazards[front.hazard]), SOURCE);
        name(&mut map, [&layout.hazards[front.hazard]], INK);
        name(&mut map, layout.doors.iter().map(|door| &door.area), DOOR);
        name(&mut map, self.plain_zones(), INK);
        let (name, start) = (quoted(&hazard.place.name), clock(hazard.at));
        (
            map.svg(),
            format!(
                "When {name} came to each place. It broke out at {start}, and never got to where the floor is white."
            ),
        )
    }

    /// Such as "“hall” at 0:20 and “gate” at 1:05".
    fn places_reached(&self, front: &ActiveHazard) -> String {
        let (setup, hazard) = (self.setup, &self.setup.hazards[front.hazard]);
        let (floor, mesh) = (&*setup.floor, &setup.floor.mesh);
        let arrival = |place: &NamedArea| {
            let metres = outline_points(place).filter_map(|p| floor.standing_place(p, 0.3));
            let metres =
                metres.map(|p| front.spread.distance(mesh, mesh.locate(p, Spot::default()), p));
            let is_within = place.region.contains(hazard.place.region.centre());
            let metres =
                metres.reduce(f32::min).filter(|&metres| metres <= front.reach && !is_within)?;
            Some((hazard.at + f64::from(metres / hazard.spread), quoted(&place.name)))
        };
        let places = setup
            .exits
            .iter()
            .chain(setup.doors.iter().map(|door| &door.place))
            .chain(&setup.zones);
        let mut arrivals = Vec::from_iter(places.filter_map(arrival));
        arrivals.sort_by(|a, b| a.0.total_cmp(&b.0));
        let others = arrivals.len().checked_sub(MOST_PLACES).filter(|&n| n > 0);
        let named = arrivals
            .iter()
            .take(MOST_PLACES)
            .map(|(time, name)| format!("{name} at {}", clock(*time)));
        list(named.chain(others.map(|n| format!("{n} more later"))))
    }
}

/// Points along a place's edge, about a metre apart unless it is very large.
fn outline_points(place: &NamedArea) -> impl Iterator<Item = Vec2> {
    const MOST_ON_A_SIDE: f64 = 50.0;
    let sides = place.region.area.iter().flat_map(|part| part.exterior().lines());
    sides.flat_map(|side| {
        let points = libm::hypot(side.dx(), side.dy()).ceil().clamp(1.0, MOST_ON_A_SIDE);
        let along = move |n: u32| side.start + side.delta() * (f64::from(n) / points);
        (0..points as u32).map(along).map(|p| Vec2::new(p.x as f32, p.y as f32))
    })
}
