//! Walking the trainee and acting through it, in either view; and marking it on the floor.

use egui::{Align2, Color32, Context, FontId, Key, Painter, Shape, Vec2, vec2};
use furor::{ActRecord, Command, Goal, MindInfo, Role, Whom};
use glam::DVec2;

use super::{Studio, marks, objectives, theme};
use crate::viewer::camera::View;
use crate::viewer::session::Order;
use crate::viewer::session::report::Pane;

/// An act that is kept up is given again and again: each time for so many seconds, and so long before
/// the last ends, so that a line that is held has no gap.
const ACT_LASTS: f64 = 3.0;
const OVERLAP: f64 = 0.25;
/// The acts that every mind knows, in the order of their keys, and what each is for.
pub const COMMON_ACTS: [(&str, &str); 6] = [
    ("calm", "Reassure those near you"),
    ("direct", "Send those near you to the best way out"),
    ("hold-back", "Keep those beside you from passing"),
    ("cheer", "Lift the spirits of those near you"),
    ("threaten", "Frighten those near you"),
    ("provoke", "Anger those near you"),
];

impl Studio {
    /// The name of the crowd that the user walks.
    pub(super) fn trainee(&self) -> Option<String> {
        self.report.as_ref()?.scenery.crowds(Role::Trainee).next().map(Into::into)
    }

    /// The common ones, and then the mind's own.
    pub(super) fn acts(&self) -> Vec<&'static str> {
        let name = self.report.as_ref().map(|report| report.scenery.scene.mind());
        let mind = MindInfo::built_in().into_iter().find(|mind| Some(mind.name) == name);
        let mut acts = Vec::from_iter(COMMON_ACTS.map(|(act, _)| act));
        for own in mind.into_iter().flat_map(|mind| mind.acts) {
            acts.extend((!acts.contains(&own)).then_some(own));
        }
        acts
    }

    /// Starts an act and keeps it up, or stops it if it is the one that is kept up.
    pub(super) fn toggle_act(&mut self, act: &'static str) {
        let director = &mut self.director;
        (director.keeps_acting, director.act) =
            (!(director.keeps_acting && director.act == act), act);
        if self.since_act().is_none_or(|seconds| seconds >= ACT_LASTS) {
            self.give_act();
        }
    }

    /// Seconds since the last act was given, unless the run has gone back before that.
    fn since_act(&self) -> Option<f64> {
        Some(self.pane()?.frame.time - self.director.acted_at?).filter(|&seconds| seconds >= 0.0)
    }

    fn give_act(&mut self) {
        if self.director.keeps_acting {
            let act = self.director.act;
            self.director.acted_at = self.pane().map(|pane| pane.frame.time);
            self.order_trainee(|crowd| Command::act(crowd, act).lasting(ACT_LASTS));
        }
    }

    /// A jump in time ends an act: given in the past, it would replace what had followed.
    fn keep_acting(&mut self) {
        let (Some(report), true) = (&self.report, self.worker.is_current()) else { return };
        let is_over = self.pane().is_none_or(|pane| pane.result.is_some());
        match self.since_act() {
            Some(seconds) if !is_over && !report.is_seeking => {
                if report.is_playing && seconds >= ACT_LASTS - OVERLAP {
                    self.give_act();
                }
            }
            _ => self.director.keeps_acting = false,
        }
    }

    /// Orders a new heading whenever the keys that are held change, and keeps up the act.
    pub(super) fn steer_trainee(&mut self, context: &Context, is_free: bool) {
        let has_arrows = self.mode.is_training();
        let held = |letter, arrow| {
            let is_down =
                |i: &egui::InputState| i.key_down(letter) || has_arrows && i.key_down(arrow);
            f64::from(is_free && context.input(|i| is_down(i) && !i.modifiers.command))
        };
        let heading = DVec2::new(
            held(Key::D, Key::ArrowRight) - held(Key::A, Key::ArrowLeft),
            held(Key::W, Key::ArrowUp) - held(Key::S, Key::ArrowDown),
        );
        if std::mem::replace(&mut self.director.heading, heading) != heading {
            let goal =
                if heading == DVec2::ZERO { Goal::Stay } else { Goal::Heading(heading.into()) };
            self.order_trainee(|crowd| Command::set_goal(Whom::Crowd(crowd), goal));
            self.director.bound_for = None;
        }
        self.keep_acting();
    }

    pub(super) fn order_trainee(&mut self, command: impl Fn(&str) -> Command) {
        let is_running = self.pane().is_some_and(|pane| pane.result.is_none());
        if let Some(crowd) = self.trainee().filter(|_| is_running) {
            self.order(Order::Do(command(&crowd)));
        }
    }

    /// A pointer at the trainee; and while it acts, whom that reaches and what it does.
    pub(super) fn mark_trainee(&self, painter: &Painter, view: View, pane: &Pane) {
        let place =
            pane.trainee.and_then(|(storey, point)| pane.scenery.arrangement.place(storey, point));
        let Some(centre) = place.map(|place| view.screen(place.into())) else { return };
        if let Some(goal) = self
            .director
            .bound_for
            .map(|goal| view.screen(goal))
            .filter(|goal| goal.distance(centre) > view.points(0.8))
        {
            painter.circle_stroke(goal, 5.0, (1.5, theme::TEXT));
            painter.circle_filled(goal, 1.5, theme::TEXT);
        }
        let ring = view.points(0.4).max(8.0);
        painter.circle_stroke(centre, ring, (2.0, Color32::WHITE));
        let tip = centre - Vec2::Y * (ring + 3.0);
        let name = if self.mode.is_training() { "YOU" } else { "trainee" };
        let text = painter.layout_no_wrap(name.into(), FontId::proportional(12.5), Color32::BLACK);
        let plate =
            Align2::CENTER_BOTTOM.anchor_size(tip - Vec2::Y * 5.0, text.size() + vec2(12.0, 4.0));
        painter.add(Shape::convex_polygon(
            vec![tip, tip + vec2(-5.0, -6.0), tip + vec2(5.0, -6.0)],
            Color32::WHITE,
            egui::Stroke::NONE,
        ));
        painter.rect_filled(plate, 4.0, Color32::WHITE);
        theme::bold(
            painter,
            plate.center(),
            Align2::CENTER_CENTER,
            name,
            FontId::proportional(12.5),
            Color32::BLACK,
        );

        let own = pane.acts.iter().filter(|record| {
            record.by.is_some() && record.by.as_deref() == pane.scenery.crowds(Role::Trainee).next()
        });
        // One that has only just begun has nothing to tell yet, so the one before it still speaks.
        let is_telling = |record: &&ActRecord| pane.frame.time >= record.time + 1.0;
        let lately = own.filter(|record| pane.frame.time < record.until + 2.0);
        if let Some(record) = lately.clone().rfind(is_telling).or(lately.clone().next_back()) {
            let [whom, what] = objectives::effect(record);
            let text = format!("{} {whom}\n{what}", objectives::act_name(&record.act));
            let below = (view.points(4.0) + 6.0).min(view.rect.bottom() - centre.y - 40.0);
            marks::tag(painter, centre + Vec2::Y * below, Align2::CENTER_TOP, &text, theme::TEXT);
        }
    }
}
