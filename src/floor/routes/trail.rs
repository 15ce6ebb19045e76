//! What lies along the route from each vertex: its length, its harm, and the passages that it
//! crosses. The march writes it as it goes, and choosing between routes reads it.

use glam::Vec2;

const END: u32 = u32::MAX;

/// One route's going through a passage.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Crossing {
    pub passage: u32,
    /// The side of it that the route comes from.
    pub is_from_left: bool,
    /// Metres from there to the goal.
    pub beyond: f32,
}

/// What lies along the whole route from one place.
#[derive(Clone)]
pub(crate) struct Prospect<C> {
    /// Metres to the goal.
    pub length: f32,
    /// The same, with what corners and dangers add.
    pub cost: f32,
    /// The share of the dose that disables, taken on the way at a metre a second.
    pub dose: f32,
    /// Every route passes a closed door, and this one leads to that door.
    pub barred: bool,
    /// The passages on the way, in order.
    pub crossings: C,
}

#[derive(Clone, Copy)]
pub(super) struct Label {
    /// Metres to the goal.
    pub length: f32,
    /// The share of the dose that disables, taken on the way at a metre a second.
    pub dose: f32,
    /// The part of the route's cost that is tolls.
    pub tolls: f32,
    /// The first of its links.
    link: u32,
}

/// One step of a route, from a vertex to one that is nearer the goal.
pub(super) struct Step {
    pub to: u32,
    pub metres: f32,
    /// Dose a second.
    pub harm: f32,
    /// The passage that it crosses, whether from the left, and that one's toll.
    pub through: Option<(u32, bool, f32)>,
}

#[derive(Default)]
pub(super) struct Trail {
    pub labels: Vec<Label>,
    /// Each crossing, and the link that follows it. Routes that merge share the rest.
    links: Vec<(Crossing, u32)>,
}

impl Trail {
    pub fn new(vertices: usize) -> Self {
        let unreached = Label { length: f32::INFINITY, dose: 0.0, tolls: 0.0, link: END };
        Self { labels: vec![unreached; vertices], links: Vec::new() }
    }

    /// The goal is straight ahead of `vertex`.
    pub fn start(&mut self, vertex: u32, length: f32, harm: f32) {
        self.labels[vertex as usize] = Label { length, dose: length * harm, tolls: 0.0, link: END };
    }

    pub fn extend(&mut self, vertex: u32, Step { to, metres, harm, through }: Step) {
        let mut label = self.labels[to as usize];
        if let Some((passage, is_from_left, toll)) = through {
            self.links.push((
                Crossing { passage, is_from_left, beyond: label.length + metres / 2.0 },
                label.link,
            ));
            (label.link, label.tolls) = (self.links.len() as u32 - 1, label.tolls + toll);
        }
        (label.length, label.dose) = (label.length + metres, (label.dose + metres * harm).max(0.0));
        self.labels[vertex as usize] = label;
    }

    /// The same without the links that no route uses, and with those of a route side by side in memory.
    pub fn compacted(mut self) -> Self {
        let (mut numbers, mut links) = (vec![END; self.links.len()], Vec::new());
        let mut firsts = vec![false; self.links.len()];
        self.labels
            .iter()
            .filter(|label| label.link != END)
            .for_each(|label| firsts[label.link as usize] = true);
        // The longest routes were found last.
        for first in (0..firsts.len()).rev().filter(|&link| firsts[link]) {
            let mut link = first;
            while numbers.get(link) == Some(&END) {
                numbers[link] = links.len() as u32;
                links.push(self.links[link]);
                link = self.links[link].1 as usize;
            }
        }
        let renumber = |link: &mut u32| *link = numbers.get(*link as usize).copied().unwrap_or(END);
        links.iter_mut().for_each(|(_, next)| renumber(next));
        self.labels.iter_mut().for_each(|label| renumber(&mut label.link));
        Self { labels: self.labels, links }
    }

    /// Whether any route may cross each of so many passages.
    pub fn crossed(&self, passages: usize) -> Vec<bool> {
        let mut crossed = vec![false; passages];
        self.links.iter().for_each(|(crossing, _)| crossed[crossing.passage as usize] = true);
        crossed
    }

    /// The passages on the way from a vertex, in order.
    pub fn crossings(&self, vertex: u32) -> impl Iterator<Item = Crossing> + Clone {
        let first = self.links.get(self.labels[vertex as usize].link as usize);
        std::iter::successors(first, |(_, next)| self.links.get(*next as usize)).map(|link| link.0)
    }
}

/// The metres gained along a route by going `offset`, where its direction turns from `from` to `to`.
pub(super) fn gained(offset: Vec2, from: Vec2, to: Vec2) -> f32 {
    let mean = if to == Vec2::ZERO { from } else { (from + to).normalize_or(from) };
    offset.dot(mean).max(0.0)
}
