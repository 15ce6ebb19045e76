//! The shapes of a scene file: read from its values, moved and resized, and written back.

use geo::{Distance, Euclidean, LineString, MultiPolygon, Point, Polygon};
use glam::DVec2;
use toml::Value;
use wkt::{ToWkt, TryFromWkt};

use crate::viewer::camera::bounds;

/// The least width of anything, in metres.
const THINNEST: f64 = 0.05;
/// A shape with more corners can be moved, but has no handles.
const MOST_HANDLES: usize = 200;

/// An outline followed by its holes. A ring does not repeat its first corner.
pub type Rings = Vec<Vec<DVec2>>;

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// The lowest and the highest corner.
    Rect([DVec2; 2]),
    Circle(DVec2, f64),
    Polygons(Vec<Rings>),
    Points(Vec<DVec2>),
}

pub fn number(value: &Value) -> Option<f64> {
    value.as_float().or(value.as_integer().map(|whole| whole as f64)).filter(|n| n.is_finite())
}

fn numbers<const N: usize>(value: &Value) -> Option<[f64; N]> {
    value.as_array()?.iter().map(number).collect::<Option<Vec<_>>>()?.try_into().ok()
}

pub fn point(value: &Value) -> Option<DVec2> {
    numbers(value).map(DVec2::from)
}

pub fn points(value: &Value) -> Option<Vec<DVec2>> {
    value.as_array()?.iter().map(point).collect()
}

fn millimetres(metres: f64) -> f64 {
    (metres * 1000.0).round() / 1000.0 + 0.0
}

/// To the millimetre, and as a whole number if it is one.
pub fn tidy(number: f64) -> Value {
    let number = millimetres(number);
    if number.fract() == 0.0 { Value::Integer(number as i64) } else { number.into() }
}

pub fn list(numbers: impl IntoIterator<Item = f64>) -> Value {
    Value::Array(numbers.into_iter().map(tidy).collect())
}

impl Shape {
    pub fn read(value: &Value) -> Option<Self> {
        if let Some(text) = value.as_str() {
            let one = || Polygon::try_from_wkt_str(text).map(MultiPolygon::from);
            let area = MultiPolygon::try_from_wkt_str(text).or_else(|_| one()).ok()?;
            let ring =
                |ring: &LineString| ring.lines().map(|line| line.start.x_y().into()).collect();
            let rings =
                |p: &Polygon| [p.exterior()].into_iter().chain(p.interiors()).map(ring).collect();
            return Some(Self::Polygons(area.iter().map(rings).collect()));
        }
        let rect = |[x0, y0, x1, y1]: [f64; 4]| Self::spanning([x0, y0].into(), [x1, y1].into());
        let circle = |[x, y, radius]: [f64; 3]| Self::Circle([x, y].into(), radius);
        (value.get("rect").and_then(numbers).map(rect))
            .or_else(|| value.get("circle").and_then(numbers).map(circle))
            .or_else(|| Some(Self::Polygons(vec![vec![points(value.get("polygon")?)?]])))
    }

    pub fn write(&self) -> Value {
        let table = |key: &str, value| toml::Table::from_iter([(key.to_owned(), value)]).into();
        let lists =
            |points: &[DVec2]| Value::Array(points.iter().map(|p| list(p.to_array())).collect());
        match self {
            Self::Rect([low, high]) => table("rect", list([low.x, low.y, high.x, high.y])),
            Self::Circle(centre, radius) => table("circle", list([centre.x, centre.y, *radius])),
            Self::Points(points) => lists(points),
            Self::Polygons(all) if all.len() == 1 && all[0].len() == 1 => {
                table("polygon", lists(&all[0][0]))
            }
            Self::Polygons(_) => self.area().wkt_string().into(),
        }
    }

    pub fn spanning(one: DVec2, other: DVec2) -> Self {
        Self::Rect([one.min(other), one.max(other)])
    }

    /// One shape for each polygon, as a rectangle where it is one.
    pub fn parts(self) -> Vec<Self> {
        let Self::Polygons(polygons) = self else { return vec![self] };
        let part = |rings: Rings| {
            let rect = Self::Rect(bounds(rings.concat()));
            let is_rect =
                rings.concat().len() == 4 && rect.handles().iter().all(|c| rings[0].contains(c));
            if is_rect { rect } else { Self::Polygons(vec![rings]) }
        };
        polygons.into_iter().map(part).collect()
    }

    /// The reverse of `parts`.
    pub fn joined(mut parts: Vec<Self>) -> Option<Self> {
        if parts.len() <= 1 {
            return parts.pop();
        }
        Some(Self::Polygons(parts.iter().flat_map(Self::polygons).collect()))
    }

    pub fn polygons(&self) -> Vec<Rings> {
        const SIDES: u32 = 48;
        let way = |k| DVec2::from_angle(std::f64::consts::TAU * f64::from(k) / f64::from(SIDES));
        match self {
            Self::Rect(_) => vec![vec![self.handles()]],
            Self::Circle(centre, radius) => {
                vec![vec![(0..SIDES).map(|k| centre + way(k) * radius).collect()]]
            }
            Self::Polygons(polygons) => polygons.clone(),
            Self::Points(_) => Vec::new(),
        }
    }

    pub fn bounds(&self) -> [DVec2; 2] {
        match self {
            Self::Points(points) => bounds(points.iter().copied()),
            _ => bounds(self.polygons().concat().concat()),
        }
    }

    /// Whether a point is inside it, or within `reach` metres.
    pub fn touches(&self, point: DVec2, reach: f64) -> bool {
        if let Self::Points(points) = self {
            return points.iter().any(|other| other.distance(point) <= reach.max(0.3));
        }
        let (area, point) = (self.area(), Point::from(point.to_array()));
        !area.0.is_empty() && Euclidean.distance(&point, &area) <= reach
    }

    /// The points by which it is resized.
    pub fn handles(&self) -> Vec<DVec2> {
        let handles = match self {
            &Self::Rect([low, high]) => vec![low, low.with_x(high.x), high, low.with_y(high.y)],
            Self::Circle(centre, radius) => vec![centre + DVec2::X * radius],
            Self::Polygons(polygons) => polygons.concat().concat(),
            Self::Points(points) => points.clone(),
        };
        if handles.len() > MOST_HANDLES { Vec::new() } else { handles }
    }

    pub fn with_handle_at(&self, handle: usize, to: DVec2) -> Self {
        match self {
            Self::Rect(_) => {
                Self::spanning(self.handles()[(handle + 2) % 4], to).at_least(THINNEST)
            }
            Self::Circle(centre, _) => Self::Circle(*centre, centre.distance(to).max(THINNEST)),
            _ => self.mapped(|index, corner| if index == handle { to } else { corner }),
        }
    }

    pub fn moved(&self, by: DVec2) -> Self {
        self.mapped(|_, corner| corner + by)
    }

    /// Moved and scaled, so that its bounds start at a corner and have a size.
    pub fn stretched(&self, corner: DVec2, size: DVec2) -> Self {
        let [low, high] = self.bounds();
        self.mapped(|_, point| corner + (point - low) * size / (high - low).max(DVec2::splat(1e-9)))
    }

    /// A rectangle grown about its middle until each side has this length.
    pub fn at_least(self, metres: f64) -> Self {
        let Self::Rect([low, high]) = self else { return self };
        let growth = (metres - (high - low)).max(DVec2::ZERO) / 2.0;
        Self::Rect([low - growth, high + growth])
    }

    fn mapped(&self, change: impl Fn(usize, DVec2) -> DVec2) -> Self {
        let mut shape = self.clone();
        let corners: Vec<&mut DVec2> = match &mut shape {
            Self::Rect(corners) => corners.iter_mut().collect(),
            Self::Circle(centre, _) => vec![centre],
            Self::Polygons(polygons) => polygons.iter_mut().flatten().flatten().collect(),
            Self::Points(points) => points.iter_mut().collect(),
        };
        corners
            .into_iter()
            .enumerate()
            .for_each(|(index, corner)| *corner = change(index, *corner));
        shape
    }

    fn area(&self) -> MultiPolygon {
        let ring = |ring: &Vec<DVec2>| ring.iter().map(|p| p.map(millimetres).to_array()).collect();
        let polygon = |rings: &Rings| {
            let (outline, holes) = rings.split_first().filter(|(outline, _)| outline.len() > 2)?;
            Some(Polygon::new(ring(outline), holes.iter().map(ring).collect()))
        };
        self.polygons().iter().filter_map(polygon).collect()
    }
}
