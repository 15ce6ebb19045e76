//! Sorts a drawing's marks into floor, obstacles, walls and openings by the layers that a scene
//! names. Where that would take a guess, it says which layers there are instead.

use std::collections::BTreeMap;

use super::drawing::{Drawing, Mark, bounds, quoted};
use super::options::PlanOptions;

/// The marks for each purpose. With no `walkable` ones, the floor is what the others enclose.
pub(super) struct Chosen<'a> {
    pub walkable: Vec<&'a Mark>,
    pub obstacles: Vec<&'a Mark>,
    pub walls: Vec<&'a Mark>,
    pub openings: Vec<&'a Mark>,
}

impl<'a> Chosen<'a> {
    pub fn new(drawing: &'a Drawing, options: &PlanOptions) -> Result<Self, String> {
        let mut chosen = Self {
            walkable: pick(drawing, "walkable_layers", &options.walkable_layers)?,
            obstacles: pick(drawing, "obstacle_layers", &options.obstacle_layers)?,
            walls: pick(drawing, "wall_layers", &options.wall_layers)?,
            openings: pick(drawing, "opening_layers", &options.opening_layers)?,
        };
        if !chosen.walkable.is_empty() || (!drawing.is_map && !chosen.walls.is_empty()) {
            return Ok(chosen);
        }
        let named = || options.obstacle_layers.iter().chain(&options.opening_layers);
        let rest: Vec<_> =
            drawing.marks.iter().filter(|mark| !named().any(|name| is_on(mark, name))).collect();
        if drawing.is_map || is_plainly_floor(&rest) {
            chosen.walkable = rest.into_iter().filter(|mark| mark.is_closed()).collect();
        }
        if chosen.walkable.is_empty()
            && chosen.walls.is_empty()
            && chosen.obstacles.iter().all(|mark| mark.is_closed())
        {
            return Err(format!(
                "the plan does not say what is floor; set `walkable_layers` to the layers that hold its areas, or \
                 `wall_layers` to those that hold its walls as lines, and `obstacle_layers` to any solid things. {}",
                listing(drawing)
            ));
        }
        Ok(chosen)
    }

    pub fn all(&self) -> Vec<&'a Mark> {
        [&self.walkable, &self.obstacles, &self.walls].into_iter().flatten().copied().collect()
    }
}

/// Areas that are all drawn alike, none within another as a table or a room would be.
fn is_plainly_floor(marks: &[&Mark]) -> bool {
    /// More areas than this are not a plain outline.
    const MOST: usize = 1000;
    if marks.len() > MOST
        || !marks.iter().all(|mark| mark.is_closed() && mark.layers == marks[0].layers)
    {
        return false;
    }
    let boxes: Vec<_> = marks.iter().filter_map(|&mark| bounds([mark])).collect();
    let within = |inner: &geo::Rect, outer: &geo::Rect| {
        inner != outer && geo::Contains::contains(outer, inner)
    };
    !boxes.iter().any(|inner| boxes.iter().any(|outer| within(inner, outer)))
}

/// A layer's name without the prefix that CAD programs give to those of a referenced drawing.
fn short(layer: &str) -> &str {
    layer.rsplit_once("$0$").or(layer.rsplit_once('|')).map_or(layer, |(_, name)| name)
}

fn is_on(mark: &Mark, name: &str) -> bool {
    let value = |layer: &'_ str| {
        layer.split_once('=').is_some_and(|(key, value)| {
            key.eq_ignore_ascii_case("layer") && value.eq_ignore_ascii_case(name)
        })
    };
    name == "*"
        || mark.layers.iter().any(|layer| {
            layer.eq_ignore_ascii_case(name)
                || short(layer).eq_ignore_ascii_case(name)
                || value(layer)
        })
}

fn pick<'a>(drawing: &'a Drawing, key: &str, names: &[String]) -> Result<Vec<&'a Mark>, String> {
    if let Some(name) =
        names.iter().find(|name| !drawing.marks.iter().any(|mark| is_on(mark, name)))
    {
        return Err(format!(
            "`{key}` names {name:?}, but the plan has no area or line on such a layer. {}",
            listing(drawing)
        ));
    }
    Ok(drawing.marks.iter().filter(|mark| names.iter().any(|name| is_on(mark, name))).collect())
}

/// The layers, fullest first.
fn listing(drawing: &Drawing) -> String {
    let mut counts: BTreeMap<&str, (usize, usize)> = BTreeMap::new();
    for (order, layer) in drawing.marks.iter().flat_map(|mark| mark.layers.iter()).enumerate() {
        counts.entry(short(layer)).or_insert((0, order)).0 += 1;
    }
    let mut layers: Vec<_> = counts.into_iter().collect();
    layers.sort_by_key(|&(_, (count, order))| (std::cmp::Reverse(count), order));
    if layers.is_empty() {
        return "It has no named layers; \"*\" stands for everything in it".into();
    }
    format!("Its layers are {}", quoted(layers.into_iter().map(|(name, _)| name)))
}
