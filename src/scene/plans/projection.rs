//! Turns longitude and latitude into metres of the Universal Transverse Mercator zone that holds
//! the plan, so that results lie over other maps, and do not move when the plan is edited.

use geo::Coord;

use super::drawing::{Drawing, bounds};
use super::unit::Measure;

// The WGS 84 ellipsoid, and the conventions of UTM.
const EQUATORIAL_RADIUS: f64 = 6_378_137.0;
const FLATTENING: f64 = 1.0 / 298.257_223_563;
const CENTRAL_SCALE: f64 = 0.9996;
const FALSE_EASTING: f64 = 500_000.0;
const SOUTHERN_FALSE_NORTHING: f64 = 10_000_000.0;
const ZONE_DEGREES: f64 = 6.0;

/// Projects a drawing that is in degrees or web-map metres, and says whether it was.
pub(super) fn project(drawing: &mut Drawing) -> Result<bool, String> {
    match drawing.measure {
        Measure::WebMercator => {
            drawing.marks.iter_mut().for_each(|mark| mark.move_points(from_web_mercator))
        }
        Measure::Degrees => {}
        _ => return Ok(false),
    }
    let Some(bounds) = bounds(&drawing.marks) else { return Ok(false) };
    // Half a degree is over the limit of a floor anywhere short of the poles.
    if bounds.width().max(bounds.height()) > 0.5 || !is_on_the_globe(bounds.center()) {
        return Err(format!(
            "taken as longitude and latitude, the plan spans {:.1}° by {:.1}°, which is no floor; \
             if its coordinates are lengths, set `unit`, such as unit = \"m\"",
            bounds.width(),
            bounds.height()
        ));
    }
    drawing.marks.iter_mut().for_each(|mark| mark.move_points(|point| utm(point, bounds.center())));
    Ok(true)
}

pub(super) fn is_on_the_globe(point: Coord<f64>) -> bool {
    point.x.abs() <= 180.0 && point.y.abs() <= 90.0
}

fn from_web_mercator(point: Coord<f64>) -> Coord<f64> {
    let radians = point / EQUATORIAL_RADIUS;
    Coord { x: radians.x.to_degrees(), y: libm::atan(libm::sinh(radians.y)).to_degrees() }
}

/// Krüger's series to the third order, good to a millimetre, in the zone of `centre` (Karney,
/// "Transverse Mercator with an accuracy of a few nanometers").
fn utm(point: Coord<f64>, centre: Coord<f64>) -> Coord<f64> {
    let n = FLATTENING / (2.0 - FLATTENING);
    let radius = CENTRAL_SCALE * EQUATORIAL_RADIUS / (1.0 + n) * (1.0 + n * n / 4.0);
    let terms = [
        n / 2.0 - 2.0 * n * n / 3.0 + 5.0 * n * n * n / 16.0,
        13.0 * n * n / 48.0 - 0.6 * n * n * n,
        61.0 * n * n * n / 240.0,
    ];
    let eccentricity = 2.0 * n.sqrt() / (1.0 + n);

    let meridian = ((centre.x / ZONE_DEGREES).floor() + 0.5) * ZONE_DEGREES;
    let (longitude, sine) = ((point.x - meridian).to_radians(), libm::sin(point.y.to_radians()));
    let t = libm::sinh(libm::atanh(sine) - eccentricity * libm::atanh(eccentricity * sine));
    let (north, east) = (
        libm::atan2(t, libm::cos(longitude)),
        libm::atanh(libm::sin(longitude) / libm::hypot(1.0, t)),
    );
    let series =
        terms.iter().zip([2.0, 4.0, 6.0]).fold(Coord { x: east, y: north }, |sum, (term, k)| {
            Coord {
                x: sum.x + term * libm::cos(k * north) * libm::sinh(k * east),
                y: sum.y + term * libm::sin(k * north) * libm::cosh(k * east),
            }
        });
    series * radius
        + Coord { x: FALSE_EASTING, y: if centre.y < 0.0 { SOUTHERN_FALSE_NORTHING } else { 0.0 } }
}
