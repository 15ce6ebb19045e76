//! An explanation as a W3C PROV-JSON document. PROV's own times are dates, so simulated time is the
//! attribute `furor:seconds`.

use serde_json::{Value, json};

use super::explanation::{Explanation, Reason};
use crate::terms::PersonId;

pub(super) fn document(explanation: &Explanation) -> Value {
    let mut document = Document(json!({ "prefix": { "furor": "urn:furor:" } }));
    let agent = document.person(explanation.person);
    let plan = format!("furor:action-{}", explanation.action);
    let kind = json!({ "$": "prov:Plan", "type": "prov:QUALIFIED_NAME" });
    document.record(
        "entity",
        &plan,
        json!({ "prov:type": kind, "prov:label": explanation.action }),
    );
    document.record(
        "activity",
        "furor:behaviour",
        json!({ "prov:label": "behaviour", "furor:seconds": explanation.time, "furor:why": explanation.why_action }),
    );
    document.relate(
        "wasAssociatedWith",
        json!({ "prov:activity": "furor:behaviour", "prov:agent": agent, "prov:plan": plan }),
    );
    for reasons in explanation.reasons.chunk_by(|a, b| a.emotion == b.emotion) {
        let (emotion, level) =
            (reasons[0].emotion.name(), explanation.emotions[reasons[0].emotion]);
        let feeling = format!("furor:{emotion}");
        let attributes = json!({ "prov:label": emotion, "prov:value": rounded(level), "furor:seconds": explanation.time });
        document.record("entity", &feeling, attributes);
        document.relate("wasAttributedTo", json!({ "prov:entity": feeling, "prov:agent": agent }));
        document
            .relate("used", json!({ "prov:activity": "furor:behaviour", "prov:entity": feeling }));
        for (index, reason) in reasons.iter().enumerate() {
            let cause = explanation
                .reasons
                .iter()
                .position(|other| other.cause == reason.cause)
                .unwrap_or_default();
            let part = document.chain(
                reason,
                &format!("furor:cause-{}", cause + 1),
                &format!("{feeling}-{}", index + 1),
            );
            let share = rounded(reason.share);
            document.relate("wasDerivedFrom", json!({ "prov:generatedEntity": feeling, "prov:usedEntity": part, "furor:share": share }));
        }
    }
    document.0
}

fn rounded(value: f32) -> f64 {
    (f64::from(value) * 1e4).round() / 1e4
}

struct Document(Value);

impl Document {
    fn record(&mut self, kind: &str, id: &str, attributes: Value) {
        self.0[kind][id] = attributes;
    }

    fn relate(&mut self, kind: &str, ends: Value) {
        let number = self.0[kind].as_object().map_or(0, serde_json::Map::len) + 1;
        self.record(kind, &format!("_:{kind}-{number}"), ends);
    }

    fn person(&mut self, person: PersonId) -> String {
        let id = format!("furor:person-{person}");
        let kind = json!({ "$": "prov:Person", "type": "prov:QUALIFIED_NAME" });
        self.record(
            "agent",
            &id,
            json!({ "prov:type": kind, "prov:label": format!("person {person}") }),
        );
        id
    }

    /// The feeling as each in the chain had it, each derived from the last. Gives the id of the last.
    fn chain(&mut self, reason: &Reason, cause: &str, prefix: &str) -> String {
        self.record("activity", cause, json!({ "prov:label": reason.cause }));
        let mut before = String::new();
        for (index, handover) in reason.chain.iter().enumerate() {
            let (feeling, agent) =
                (format!("{prefix}-{}", index + 1), self.person(handover.person));
            let label = format!("{} of person {}", reason.emotion.name(), handover.person);
            self.record("entity", &feeling, json!({ "prov:label": label, "furor:seconds": handover.time, "furor:channel": handover.channel }));
            self.relate("wasAttributedTo", json!({ "prov:entity": feeling, "prov:agent": agent }));
            if index == 0 {
                self.relate(
                    "wasGeneratedBy",
                    json!({ "prov:entity": feeling, "prov:activity": cause }),
                );
            } else {
                self.relate(
                    "wasDerivedFrom",
                    json!({ "prov:generatedEntity": feeling, "prov:usedEntity": before }),
                );
            }
            before = feeling;
        }
        before
    }
}
