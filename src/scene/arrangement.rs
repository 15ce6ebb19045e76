//! Storeys laid out for a picture: one alone, or all side by side, each with its stairs.

use geo::{BooleanOps, BoundingRect, MultiPolygon, Polygon};
use glam::DVec2;

use super::layout::{Area, Flight, Layout, Stair};
use crate::floor::building::StairKind;

/// The gap between storeys, as a share of the larger side of one.
const GAP: f64 = 0.12;
/// Metres between the treads that are drawn, and along the barbs of an arrow.
const TREAD: f64 = 0.28;
const BARB: f64 = 0.3;

/// A line through some points.
type Line = Vec<[f64; 2]>;

/// A layout as one picture, in which no two storeys overlap.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Arrangement {
    /// The layout with every area moved to its place in the picture; those that are not shown are
    /// empty. Its `floor` is all the floor that is shown, stairs included, and `bounds` is round that.
    pub layout: Layout,
    /// The sides of the stairs, which are walls.
    pub railings: Vec<Line>,
    /// Their steps.
    pub treads: Vec<Line>,
    /// An arrow on each flight, which points up it, or the way that an escalator runs.
    pub arrows: Vec<Line>,
    /// By storey: what is added to its points, unless it is not shown.
    offsets: Vec<Option<DVec2>>,
    /// Round any one storey, before it is moved.
    cell: [DVec2; 2],
    /// By storey, if there are several: the top left corner of it and its stairs.
    corners: Vec<Option<[f64; 2]>>,
}

impl Layout {
    /// All storeys side by side, from the lowest at the bottom left, in rows that suit a picture `aspect`
    /// times as wide as it is high. One storey stays where it is.
    pub fn side_by_side(&self, aspect: f64) -> Arrangement {
        let ([min, max], count) = (self.bounds.map(DVec2::from), self.storeys.len());
        let pitch = max - min + GAP * (max - min).max_element();
        let height = |columns: &usize| {
            (*columns as f64 * pitch.x / aspect).max(count.div_ceil(*columns) as f64 * pitch.y)
        };
        let columns = (1..=count).min_by(|a, b| height(a).total_cmp(&height(b))).unwrap_or(1);
        let mut offsets = vec![None; count];
        for (n, storey) in self.storeys_by_height().into_iter().enumerate() {
            offsets[storey] = Some(pitch * DVec2::new((n % columns) as f64, (n / columns) as f64));
        }
        Arrangement::new(self, offsets)
    }

    /// The same for a picture that nobody points at. Each storey takes only the room that it needs,
    /// and they are stacked in columns, from the lowest at the bottom left.
    pub(crate) fn packed(&self, aspect: f64) -> Arrangement {
        if self.storeys.len() == 1 {
            return self.one_storey(0);
        }
        let (order, boxes) = (self.storeys_by_height(), self.storey_bounds());
        let gap =
            GAP * boxes.iter().map(|[min, max]| (max - min).max_element()).fold(0.0, f64::max);
        let pack = |tallest: f64| {
            let (mut offsets, mut corner, mut size) =
                (vec![None; boxes.len()], DVec2::ZERO, DVec2::ZERO);
            for &storey in &order {
                let [min, max] = boxes[storey];
                if corner.y > 0.0 && corner.y + max.y - min.y > tallest {
                    corner = DVec2::new(size.x + gap / 2.0, 0.0);
                }
                offsets[storey] = Some(corner - min);
                size = size.max(corner + max - min);
                corner.y += max.y - min.y + gap;
            }
            (offsets, size)
        };
        let heights = order.iter().scan(0.0, |height, &storey| {
            *height += boxes[storey][1].y - boxes[storey][0].y + gap;
            Some(*height)
        });
        let height = |size: DVec2| size.y.max(size.x / aspect);
        let best = heights.map(pack).min_by(|a, b| height(a.1).total_cmp(&height(b.1)));
        let (offsets, size) = best.unwrap_or_default();
        let mut arrangement = Arrangement::new(self, offsets);
        arrangement.layout.bounds = [[0.0; 2], size.into()];
        arrangement
    }

    /// The lowest and highest corner of each storey, with the stairs that are drawn on it.
    fn storey_bounds(&self) -> Vec<[DVec2; 2]> {
        let mut boxes = vec![[DVec2::MAX, DVec2::MIN]; self.storeys.len()];
        let mut grow = |storeys: &[usize], points: &[[f64; 2]]| {
            for (&storey, &point) in
                storeys.iter().flat_map(|one| points.iter().map(move |p| (one, p)))
            {
                let [min, max] = boxes[storey];
                boxes[storey] = [min.min(point.into()), max.max(point.into())];
            }
        };
        for (index, storey) in self.storeys.iter().enumerate() {
            storey.floor.polygons.iter().flatten().for_each(|ring| grow(&[index], ring));
        }
        for stair in &self.stairs {
            stair.flights.iter().for_each(|one| grow(&one.storeys, one.edges.as_flattened()));
            stair.half_landings.iter().for_each(|one| grow(&one.storeys, &one.corners));
        }
        boxes
    }

    /// One storey, by its index, where it is.
    pub fn one_storey(&self, storey: usize) -> Arrangement {
        Arrangement::new(
            self,
            (0..self.storeys.len()).map(|n| (n == storey).then_some(DVec2::ZERO)).collect(),
        )
    }

    /// The indices of the storeys, from the lowest up.
    fn storeys_by_height(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.storeys.len()).collect();
        order.sort_by(|&a, &b| self.storeys[a].height.total_cmp(&self.storeys[b].height));
        order
    }
}

impl Arrangement {
    fn new(layout: &Layout, offsets: Vec<Option<DVec2>>) -> Self {
        let (railings, treads, arrows, corners) = Default::default();
        let cell = layout.bounds.map(DVec2::from);
        let mut all =
            Self { layout: layout.clone(), railings, treads, arrows, offsets, cell, corners };
        if layout.storeys.len() > 1 {
            all.move_areas();
            all.add_stairs(&layout.stairs);
        }
        all
    }

    /// Where a point of a storey is in the picture, unless that storey is not shown.
    #[inline]
    pub fn place(&self, storey: usize, point: [f64; 2]) -> Option<[f64; 2]> {
        Some((DVec2::from(point) + (*self.offsets.get(storey)?)?).into())
    }

    /// The storey that is shown nearest to a point of the picture, and which point of it that is.
    pub fn locate(&self, point: [f64; 2]) -> (usize, [f64; 2]) {
        let on = |storey: usize| Some((storey, DVec2::from(point) - self.offsets[storey]?));
        let gap =
            |(_, p): &(usize, DVec2)| p.distance(p.clamp(self.cell[0], self.cell[1])).to_bits();
        let nearest = (0..self.offsets.len()).filter_map(on).min_by_key(gap);
        nearest.map_or((0, point), |(storey, p)| (storey, p.into()))
    }

    /// The name of each storey that is shown, and the top left corner of its part of the picture;
    /// nothing if the scene has only one.
    pub fn captions(&self) -> impl Iterator<Item = (&str, [f64; 2])> {
        let storeys = self.layout.storeys.iter().zip(&self.corners);
        storeys.filter_map(|(storey, &corner)| Some((storey.name.as_str(), corner?)))
    }

    fn move_areas(&mut self) {
        let Layout { storeys, exits, zones, doors, hazards, crowds, bounds, .. } = &mut self.layout;
        let floors = storeys.iter_mut().map(|storey| &mut storey.floor);
        let others = (doors.iter_mut().map(|door| &mut door.area))
            .chain(crowds.iter_mut().filter_map(|crowd| crowd.area.as_mut()));
        for area in floors.chain(exits).chain(zones).chain(hazards).chain(others) {
            match self.offsets[area.storey] {
                Some(offset) => {
                    let points = area.polygons.iter_mut().flatten().flatten();
                    points.for_each(|point| *point = (DVec2::from(*point) + offset).into());
                }
                None => area.polygons.clear(),
            }
        }
        let shown = || self.offsets.iter().flatten().copied();
        let [low, high] = [shown().reduce(DVec2::min), shown().reduce(DVec2::max)];
        *bounds = [self.cell[0] + low.unwrap_or_default(), self.cell[1] + high.unwrap_or_default()]
            .map(Into::into);
    }

    fn add_stairs(&mut self, stairs: &[Stair]) {
        let mut floors: Vec<MultiPolygon<f64>> =
            self.layout.storeys.iter().map(|storey| storey.floor.shape()).collect();
        let mut add = |storey: usize, corners: [[f64; 2]; 4]| {
            floors[storey] =
                floors[storey].union(&Polygon::new(corners.to_vec().into(), Vec::new()));
        };
        for stair in stairs {
            for flight in &stair.flights {
                let mut storeys = flight.storeys.to_vec();
                storeys.dedup();
                for (end, storey) in storeys.into_iter().enumerate() {
                    let Some(offset) = self.offsets[storey] else { continue };
                    let edges = flight.edges.map(|edge| edge.map(|p| DVec2::from(p) + offset));
                    add(
                        storey,
                        [edges[0][0], edges[1][0], edges[1][1], edges[0][1]].map(Into::into),
                    );
                    self.mark(stair.kind, flight, edges, end);
                }
            }
            for landing in &stair.half_landings {
                for storey in landing.storeys {
                    let Some(offset) = self.offsets[storey] else { continue };
                    let corners = landing.corners.map(|p| (DVec2::from(p) + offset).into());
                    add(storey, corners);
                    self.railings.push(corners.to_vec());
                }
            }
        }
        let bounds = floors.iter().map(BoundingRect::bounding_rect);
        self.corners = bounds.map(|rect| rect.map(|rect| [rect.min().x, rect.max().y])).collect();
        self.layout.floor = Area::of("floor", 0, &floors.into_iter().flatten().collect());
    }

    /// Draws a flight as it is seen from the storey at one `end`.
    fn mark(&mut self, kind: StairKind, flight: &Flight, edges: [[DVec2; 2]; 2], end: usize) {
        let line = |points: &[DVec2]| points.iter().map(|&p| p.into()).collect::<Line>();
        let ([a, b], [c, d]) = (edges[end], edges[1 - end]);
        match flight.storeys[0] == flight.storeys[1] {
            true => self.railings.extend([line(&[a, c]), line(&[b, d])]),
            false => self.railings.push(line(&[a, c, d, b])),
        }
        let [from, to] = edges.map(|[right, left]| right.midpoint(left));
        let treads = if kind == StairKind::Ramp {
            1.0
        } else {
            (from.distance(to) / TREAD).round().clamp(1.0, 200.0)
        };
        let tread =
            |n: u32| line(&[a.lerp(c, f64::from(n) / treads), b.lerp(d, f64::from(n) / treads)]);
        self.treads.extend((0..=treads as u32).map(tread));

        let is_forwards = kind == StairKind::Escalator || flight.heights[0] <= flight.heights[1];
        let shares = if is_forwards { [0.2, 0.8] } else { [0.8, 0.2] };
        let [tail, tip] = shares.map(|share| from.lerp(to, share));
        let back = (tail - tip).clamp_length_max(BARB);
        let barb = |side: f64| tip + back + back.perp() * side;
        self.arrows.extend([line(&[tail, tip]), line(&[barb(0.7), tip, barb(-0.7)])]);
    }
}
