//! Asking why a person feels so. The answer is worked out on a thread of its own.

use std::sync::Arc;
use std::thread::{self, JoinHandle};

use furor::{Error, Explanation, PersonId, Scene};

use crate::viewer::editor::with_events;
use crate::viewer::session::record::Script;
use crate::viewer::session::report::Pane;

/// A person of a run, at a moment.
#[derive(Clone)]
pub struct Question {
    pub script: Arc<Script>,
    pub person: PersonId,
    pub time: f64,
}

/// The latest answer, and the question being worked on. There is one at a time, since each replays
/// the run.
#[derive(Default)]
pub struct Why {
    answered: Option<(Question, Result<Explanation, Error>)>,
    working: Option<(Question, JoinHandle<Result<Explanation, Error>>)>,
}

impl Why {
    pub fn ask(&mut self, question: Question, path: std::path::PathBuf) {
        let Question { script, person, time } = question.clone();
        let explain = move || {
            let text = with_events(script.scene.text(), &script.directions)?;
            Scene::from_text_at(&text, path)?.explain(person, time)
        };
        self.working = Some((question, thread::spawn(explain)));
    }

    pub fn is_working(&self) -> bool {
        self.working.is_some()
    }

    pub fn collect(&mut self) {
        if let Some((question, thread)) = self.working.take_if(|(_, thread)| thread.is_finished()) {
            let answer =
                thread.join().unwrap_or_else(|_| Err(Error::failure("the tracing failed")));
            self.answered = Some((question, answer));
        }
    }

    /// The answer, if it is about the person selected in this run.
    pub fn about(&self, pane: &Pane) -> Option<&(Question, Result<Explanation, Error>)> {
        let person = pane.details.as_ref()?.id;
        self.answered
            .as_ref()
            .filter(|(q, _)| q.person == person && Arc::ptr_eq(&q.script, &pane.script))
    }
}
