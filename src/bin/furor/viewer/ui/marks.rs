//! What is written over the floor: names, events and any crush.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Vec2, vec2};
use furor::PersonId;

use super::theme::{self, colour};
use crate::palette;
use crate::viewer::camera::{View, bounds};
use crate::viewer::frame::{Frame, Signal};
use crate::viewer::scenery::{Label, Named};
use crate::viewer::session::report::Pane;

/// The most events that are drawn at once. One with a moving source counts once for each carrier.
const MOST_SIGNALS: usize = 200;

/// Text on a dark plate, so that it reads over a crowd.
pub fn tag(painter: &Painter, place: Pos2, anchor: Align2, text: &str, colour: Color32) -> Rect {
    let galley = painter.layout_no_wrap(text.to_owned(), FontId::proportional(12.0), colour);
    let plate = anchor.anchor_size(place, galley.size() + vec2(10.0, 4.0));
    painter.rect_filled(plate, 4.0, theme::BACKGROUND.gamma_multiply(0.9));
    painter.galley(plate.min + vec2(5.0, 2.0), galley, colour);
    plate
}

/// All that is written over one run. Events are named only if there is room.
pub fn run(painter: &Painter, view: View, pane: &Pane, names_events: bool) {
    held_lines(painter, view, &pane.frame);
    rings(
        painter,
        view,
        &pane.frame,
        &pane.reached,
        (view.points(0.21).max(2.0), (1.0, theme::GOOD)),
    );
    let mut taken = signals(painter, view, &pane.frame, names_events);
    taken.extend(crush(painter, view, pane, &taken));
    places(painter, view, pane, taken);
}

/// Names a crush above its people, and gives the room that that takes.
fn crush(painter: &Painter, view: View, pane: &Pane, taken: &[Rect]) -> Option<Rect> {
    /// Metres from the densest place within which people are in the same crush, and points by which
    /// the name moves at a time, so that it does not jitter.
    const SAME: f64 = 6.0;
    const STEP: f32 = 20.0;
    let crush = pane.reading.crush?;
    let worst = glam::DVec2::from(pane.scenery.arrangement.place(crush.place.0, crush.place.1)?);
    let all = pane
        .frame
        .crushed
        .iter()
        .map(|one| pane.frame.origin + glam::Vec2::from(one.position).as_dvec2());
    let [low, high] = bounds(all.filter(|place| place.distance(worst) <= SAME).chain([worst]));
    let top = view.screen(low.midpoint(high).with_y(high.y + 1.0));
    let first = ((top.to_vec2() / STEP).floor() * STEP).to_pos2();
    let is_free = |&at: &Pos2| {
        let plate = Align2::CENTER_BOTTOM.anchor_size(at, vec2(100.0, 18.0));
        taken.iter().all(|other| !other.intersects(plate))
    };
    let place =
        (0..3u8).map(|n| first - Vec2::Y * STEP * f32::from(n)).find(is_free).unwrap_or(first);
    Some(tag(
        painter,
        place,
        Align2::CENTER_BOTTOM,
        &format!("crush: {:.1} per m²", crush.density),
        theme::BAD,
    ))
}

/// Names each storey, exit, door and zone, unless that would cover another name.
fn places(painter: &Painter, view: View, pane: &Pane, mut taken: Vec<Rect>) {
    /// Points across the floor below which names would hide it.
    const SMALLEST_FLOOR: f32 = 260.0;
    let on_screen =
        |[low, high]: [glam::DVec2; 2]| Rect::from_two_pos(view.screen(low), view.screen(high));
    for (name, corner) in pane.scenery.arrangement.captions() {
        let place = view.screen(corner.into()) - vec2(0.0, 8.0);
        taken.push(painter.text(
            place,
            Align2::LEFT_BOTTOM,
            name,
            FontId::proportional(14.0),
            theme::TEXT,
        ));
    }
    for label in pane.scenery.labels.iter().rev() {
        let (area, floor) = (on_screen(label.bounds), on_screen(label.floor));
        let least = if label.of == Named::Exit { SMALLEST_FLOOR / 2.0 } else { SMALLEST_FLOOR };
        if floor.size().max_elem() < least || !view.rect.intersects(area) {
            continue;
        }
        let is_shut = matches!(label.of, Named::Door(door) if !pane.frame.doors_open[door]);
        let text = if is_shut { format!("{} (shut)", label.text) } else { label.text.clone() };
        let size =
            painter.layout_no_wrap(text.clone(), FontId::proportional(12.0), Color32::WHITE).size()
                + vec2(10.0, 4.0);
        let room = view.rect.shrink2(size / 2.0);
        let mut spots = spots(label, area, floor, size);
        spots.sort_by_key(|&centre| !room.contains(centre));
        let mut plates = spots
            .into_iter()
            .map(|centre| Rect::from_center_size(centre.max(room.min).min(room.max), size));
        if let Some(plate) =
            plates.find(|plate| taken.iter().all(|other| !other.intersects(*plate)))
        {
            taken.push(tag(
                painter,
                plate.center(),
                Align2::CENTER_CENTER,
                &text,
                colour(label.colour),
            ));
        }
    }
}

/// Where a name of this size may be centred, the best first: for an exit, outside it; for a door, on the
/// wall beside it, where it hides nobody; for a zone, in a corner.
fn spots(label: &Label, area: Rect, floor: Rect, size: Vec2) -> Vec<Pos2> {
    let beside = |side: Vec2| area.center() + side * (area.size() + size + vec2(14.0, 14.0)) / 2.0;
    match label.of {
        Named::Zone if area.width() >= size.x && area.height() >= 3.0 * size.y => {
            let inner = area.shrink2(size / 2.0 + vec2(3.0, 3.0));
            vec![inner.min, inner.max, beside(-Vec2::Y)]
        }
        Named::Door(_) if let Some(way) = label.downstream => {
            let [across, up] = [Vec2::X * way.x.signum() as f32, -Vec2::Y * way.y.signum() as f32];
            vec![beside(if area.width() > area.height() { up } else { across })]
        }
        Named::Door(_) if area.width() > area.height() => [Vec2::X, -Vec2::X].map(beside).into(),
        Named::Zone | Named::Door(_) => [-Vec2::Y, Vec2::Y].map(beside).into(),
        Named::Exit => {
            let outwards = (area.center() - floor.center()) / floor.size();
            let [across, up] = [Vec2::X * outwards.x.signum(), Vec2::Y * outwards.y.signum()];
            let is_across = outwards.x.abs() > outwards.y.abs();
            if is_across { [across, up] } else { [up, across] }.map(beside).into()
        }
    }
}

/// A ring of some radius and stroke round each of some people, who are in order of id.
pub fn rings(
    painter: &Painter,
    view: View,
    frame: &Frame,
    ids: &[PersonId],
    (radius, stroke): (f32, (f32, Color32)),
) {
    const MOST_RINGS: usize = 3000;
    let chosen = frame.places().filter(|(id, _)| ids.binary_search(id).is_ok());
    for (_, place) in chosen.take(ids.len().min(MOST_RINGS)) {
        painter.circle_stroke(view.screen(place), radius, stroke);
    }
}

/// A dashed ring round each who holds people back, and a tape between those whose reaches meet.
fn held_lines(painter: &Painter, view: View, frame: &Frame) {
    let holders =
        Vec::from_iter(frame.signals.iter().filter(|signal| signal.holds).take(MOST_SIGNALS));
    for (index, one) in holders.iter().enumerate() {
        let (centre, radius) = (view.screen(one.position), view.points(one.radius.into()));
        let ring = (0..=32u8)
            .map(|n| centre + radius * Vec2::angled(f32::from(n) * std::f32::consts::TAU / 32.0));
        painter.circle_filled(centre, radius, theme::GOOD.gamma_multiply(0.05));
        painter.extend(Shape::dashed_line(
            &Vec::from_iter(ring),
            (1.2, theme::GOOD.gamma_multiply(0.7)),
            5.0,
            4.0,
        ));
        let gap = |other: &&&Signal| other.position.distance(one.position);
        let next = holders[index + 1..].iter().min_by(|a, b| gap(a).total_cmp(&gap(b)));
        if let Some(other) = next.filter(|other| gap(other) <= f64::from(one.radius + other.radius))
        {
            let ends = [centre, view.screen(other.position)];
            painter.line_segment(ends, (3.0, theme::GOOD));
            painter.extend(Shape::dashed_line(&ends, (3.0, Color32::WHITE), 4.0, 4.0));
        }
    }
}

/// Each event is a ring at the edge of its reach, with ripples running out to it. Gives the room that
/// their names take.
fn signals(painter: &Painter, view: View, frame: &Frame, has_names: bool) -> Vec<Rect> {
    /// With more carriers than this, an event's ripples would be a thicket.
    const MOST_RIPPLING: usize = 3;
    let shown =
        Vec::from_iter(frame.signals.iter().filter(|signal| !signal.holds).take(MOST_SIGNALS));
    let mut taken: Vec<Rect> = Vec::new();
    for carriers in shown.chunk_by(|a, b| a.name == b.name && a.evokes == b.evokes) {
        let tone = carriers[0].evokes.map_or(colour(palette::EXIT), theme::emotion);
        // A ring wider than a body, so that whoever stands at the centre is seen through it.
        let (ring, is_many) = (view.points(0.3).max(3.5), carriers.len() > MOST_RIPPLING);
        for signal in carriers {
            let (centre, radius) =
                (view.screen(signal.position), view.points(signal.radius.into()));
            painter.circle_stroke(
                centre,
                radius,
                (1.0, tone.gamma_multiply(if is_many { 0.08 } else { 0.3 })),
            );
            painter.circle_stroke(centre, ring + 1.5, (1.5, tone));
            for ripple in [0.0, 0.5].into_iter().filter(|_| !is_many) {
                let out = (0.7 * frame.time + ripple).fract() as f32;
                painter.circle_stroke(
                    centre,
                    out * radius,
                    (1.5, tone.gamma_multiply(0.6 * (1.0 - out))),
                );
            }
        }
        let Signal { name, position, radius, .. } = carriers[0];
        if has_names && !name.is_empty() && view.points((*radius).into()) > 24.0 {
            let place = view.screen(*position) - vec2(0.0, ring + 5.0);
            taken.push(tag(painter, place, Align2::CENTER_BOTTOM, name, tone));
        }
    }
    taken
}
