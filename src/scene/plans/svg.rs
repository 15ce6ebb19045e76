//! Reads SVG, in the units of its `viewBox`, with y turned to point up from the foot of the page.
//!
//! usvg does the geometry, but it drops hidden shapes and the names of layers. So it is given a
//! copy that holds the bare shapes alone, each numbered, and their layers are kept here.

use std::collections::BTreeMap;
use std::rc::Rc;

use geo::bool_ops::FillRule;
use geo::{Coord, LineString};
use usvg::roxmltree::{Document, Node, ParsingOptions};
use usvg::tiny_skia_path::{PathSegment, Point};

use super::curve::bezier;
use super::drawing::{DEEPEST, Drawing, Form, MOST_POINTS, Mark, too_detailed};
use super::unit::Measure;

/// SVG's units are usually pixels, so metres are assumed only up to this length.
const LONGEST_UNSTATED: f64 = 100.0;
/// The most bytes that entities and `use` may swell a file to.
const LARGEST_COPY: usize = 64_000_000;
/// The most elements, with each `use` copied out.
const MOST_ELEMENTS: usize = 500_000;

const SHAPES: [&str; 7] = ["path", "rect", "circle", "ellipse", "line", "polyline", "polygon"];
const GEOMETRY: [&str; 18] = [
    "d",
    "points",
    "x",
    "y",
    "width",
    "height",
    "cx",
    "cy",
    "r",
    "rx",
    "ry",
    "x1",
    "y1",
    "x2",
    "y2",
    "viewBox",
    "preserveAspectRatio",
    "transform",
];
/// Attributes whose value alone names a layer; `label` is Inkscape's, `data-name` Illustrator's.
const NAMING: [&str; 3] = ["label", "data-name", "id"];

pub(super) fn read(text: &str) -> Result<Drawing, String> {
    let wrong = |cause: &dyn std::fmt::Display| {
        format!("the SVG cannot be read ({cause}); save it again as plain SVG")
    };
    check_bulk(text)?;
    let options = ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = Document::parse_with_options(text, options).map_err(|cause| wrong(&cause))?;
    let root = document.root_element();
    if root.tag_name().name() != "svg" {
        return Err(format!(
            "this is XML that starts with <{}>, not SVG; convert it to SVG, GeoJSON or DXF",
            root.tag_name().name()
        ));
    }
    let ids =
        document.descendants().filter_map(|node| Some((node.attribute("id")?, node))).collect();
    let mut copy = Bare { ids, text: String::new(), shapes: Vec::new(), elements: 0 };
    let view = root.attribute("viewBox").and_then(view_box);
    match view {
        Some([_, _, width, height]) => {
            copy.text = format!(r#"<svg width="{width}" height="{height}""#)
        }
        None => copy.open("svg", root, &["width", "height"]),
    }
    copy.text += r#" xmlns="http://www.w3.org/2000/svg">"#;
    let style = Style { layers: [].into(), rule: FillRule::NonZero, depth: 0 };
    copy.children(root, &Style { layers: [].into(), ..style.within(root) })?;
    copy.text += "</svg>";

    let tree =
        usvg::Tree::from_str(&copy.text, &usvg::Options::default(), &usvg::Resolvers::default())
            .map_err(|cause| wrong(&cause))?;
    let (mut marks, mut points) = (Vec::new(), 0);
    collect(tree.root(), &copy.shapes, &mut marks, &mut points)?;
    let foot = view.map_or(tree.size().height().into(), |[_, top, _, height]| top + height);
    marks
        .iter_mut()
        .for_each(|mark| mark.move_points(|point| Coord { x: point.x, y: foot - point.y }));
    Ok(Drawing { marks, measure: Measure::Unstated { longest: LONGEST_UNSTATED }, is_map: false })
}

/// Refuses what would overflow the XML parser's stack, or swell in it.
fn check_bulk(text: &str) -> Result<(), String> {
    let mut depth = 0usize;
    for tag in text.split('<').skip(1) {
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.starts_with(['!', '?'])
            && !tag.split('>').next().is_some_and(|tag| tag.ends_with('/'))
        {
            depth += 1;
        }
        if depth > 4 * DEEPEST {
            return Err(too_detailed());
        }
    }
    let entities = || {
        text.split("<!ENTITY")
            .skip(1)
            .map(|rest| rest.split_once("]>").map_or(rest, |(entity, _)| entity))
    };
    let longest = entities().map(str::len).max().unwrap_or(0);
    if entities().any(|entity| entity.contains('&'))
        || longest.saturating_mul(text.matches('&').count()) > LARGEST_COPY
    {
        return Err("the SVG's entities nest, or expand too far; save it again as plain SVG".into());
    }
    Ok(())
}

fn view_box(text: &str) -> Option<[f64; 4]> {
    let numbers =
        text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty());
    numbers.map(|word| word.parse().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// A property from an element's `style`, or else from its attribute.
fn property<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    let declarations = node
        .attribute("style")
        .unwrap_or("")
        .split(';')
        .filter_map(|declaration| declaration.split_once(':'));
    declarations
        .filter(|(key, _)| key.trim() == name)
        .map(|(_, value)| value.trim())
        .next_back()
        .or(node.attribute(name))
}

/// What a shape takes from the groups round it.
#[derive(Clone)]
struct Style {
    layers: Rc<[String]>,
    rule: FillRule,
    depth: usize,
}

impl Style {
    fn within(&self, node: Node) -> Self {
        let mut own: Vec<String> =
            node.attribute("class").unwrap_or("").split_whitespace().map(String::from).collect();
        for attribute in node.attributes() {
            let name = attribute.name();
            let presents = GEOMETRY.contains(&name)
                || ["class", "style", "href"].contains(&name)
                || name.starts_with("stroke")
                || name.starts_with("fill");
            if NAMING.contains(&name) {
                own.push(attribute.value().to_owned());
            } else if !presents && attribute.namespace().is_none() {
                own.push(format!("{name}={}", attribute.value()));
            }
        }
        own.extend(
            ["fill", "stroke"]
                .iter()
                .filter_map(|paint| Some(format!("{paint}={}", property(node, paint)?))),
        );
        let rule = property(node, "fill-rule").map_or(self.rule, |rule| {
            if rule == "evenodd" { FillRule::EvenOdd } else { FillRule::NonZero }
        });
        let layers = if own.is_empty() {
            self.layers.clone()
        } else {
            self.layers.iter().cloned().chain(own).collect()
        };
        Self { layers, rule, depth: self.depth + 1 }
    }
}

/// The copy for usvg. A shape's `id` there is its index in `shapes`.
struct Bare<'a> {
    ids: BTreeMap<&'a str, Node<'a, 'a>>,
    text: String,
    shapes: Vec<Style>,
    elements: usize,
}

impl<'a> Bare<'a> {
    /// Writes a tag, but for its closing bracket.
    fn open(&mut self, tag: &str, node: Node, attributes: &[&str]) {
        self.text.extend(["<", tag]);
        for (name, value) in
            attributes.iter().filter_map(|&name| Some((name, node.attribute(name)?)))
        {
            self.attribute(name, value);
        }
        if let Some(transform) = property(node, "transform")
            .filter(|&styled| Some(styled) != node.attribute("transform"))
        {
            self.attribute("style", &format!("transform:{transform}"));
        }
    }

    fn children(&mut self, node: Node<'a, 'a>, style: &Style) -> Result<(), String> {
        node.children().filter(Node::is_element).try_for_each(|child| self.element(child, style))
    }

    fn element(&mut self, node: Node<'a, 'a>, outer: &Style) -> Result<(), String> {
        self.elements += 1;
        if outer.depth > DEEPEST || self.elements > MOST_ELEMENTS || self.text.len() > LARGEST_COPY
        {
            return Err(too_detailed());
        }
        let (tag, style) = (node.tag_name().name(), outer.within(node));
        match tag {
            _ if SHAPES.contains(&tag) => {
                self.open(tag, node, &GEOMETRY);
                self.text += &format!(r#" id="{}" stroke="red"/>"#, self.shapes.len());
                self.shapes.push(style);
            }
            "g" | "a" | "switch" | "svg" => {
                let tag = if tag == "svg" { "svg" } else { "g" };
                self.open(tag, node, &GEOMETRY);
                self.text += ">";
                self.children(node, &style)?;
                self.text.extend(["</", tag, ">"]);
            }
            "use" => self.reuse(node, &style)?,
            _ => {}
        }
        Ok(())
    }

    /// Copies out what a `use` refers to. A nested `svg` places it just as `use` would.
    fn reuse(&mut self, node: Node<'a, 'a>, style: &Style) -> Result<(), String> {
        let link = node
            .attributes()
            .find(|attribute| attribute.name() == "href")
            .map_or("", |attribute| attribute.value());
        let Some(&target) = link.strip_prefix('#').and_then(|id| self.ids.get(id)) else {
            return Err(format!(
                "the SVG uses {link:?}, which is not in the file; embed it, or remove that `use`"
            ));
        };
        self.open("g", node, &["transform"]);
        self.text += ">";
        let frame = ["x", "y", "width", "height"]
            .map(|name| node.attribute(name).map(|value| (name, value)));
        self.text += "<svg";
        let is_symbol = target.tag_name().name() == "symbol";
        let view = ["viewBox", "preserveAspectRatio"]
            .map(|name| target.attribute(name).filter(|_| is_symbol).map(|value| (name, value)));
        frame
            .into_iter()
            .chain(view)
            .flatten()
            .for_each(|(name, value)| self.attribute(name, value));
        self.text += ">";
        if is_symbol {
            self.children(target, &style.within(target))
        } else {
            self.element(target, style)
        }?;
        self.text += "</svg></g>";
        Ok(())
    }

    fn attribute(&mut self, name: &str, value: &str) {
        self.text.extend([" ", name, "=\"", &value.replace(['"', '<', '&'], " "), "\""]);
    }
}

fn collect(
    group: &usvg::Group,
    shapes: &[Style],
    marks: &mut Vec<Mark>,
    points: &mut usize,
) -> Result<(), String> {
    for node in group.children() {
        match node {
            usvg::Node::Group(group) => collect(group, shapes, marks, points)?,
            usvg::Node::Path(path) => {
                let Some(style) = path.id().parse().ok().and_then(|index: usize| shapes.get(index))
                else {
                    continue;
                };
                let (closed, open): (Vec<_>, Vec<_>) = flatten(path, points)?
                    .into_iter()
                    .partition(|line| line.0.len() > 3 && line.is_closed());
                marks.push(Mark::new(Form::Filled(style.rule), closed, &style.layers));
                marks.extend(
                    open.into_iter().map(|line| Mark::new(Form::Line, vec![line], &style.layers)),
                );
            }
            _ => {}
        }
    }
    Ok(())
}

fn flatten(path: &usvg::Path, points: &mut usize) -> Result<Vec<LineString<f64>>, String> {
    let t = path.abs_transform();
    let [sx, kx, tx, ky, sy, ty] = [t.sx, t.kx, t.tx, t.ky, t.sy, t.ty].map(f64::from);
    let place = |p: Point| Coord {
        x: sx * f64::from(p.x) + kx * f64::from(p.y) + tx,
        y: ky * f64::from(p.x) + sy * f64::from(p.y) + ty,
    };
    let mut lines: Vec<LineString<f64>> = Vec::new();
    for segment in path.data().segments() {
        if let PathSegment::MoveTo(to) = segment {
            lines.push(LineString(vec![place(to)]));
        }
        let Some(line) = lines.last_mut() else { continue };
        let (from, before) = (line.0[line.0.len() - 1], line.0.len());
        match segment {
            PathSegment::MoveTo(_) => {}
            PathSegment::LineTo(to) => line.0.push(place(to)),
            PathSegment::QuadTo(by, to) => line.0.extend(bezier([from, place(by), place(to)])),
            PathSegment::CubicTo(first, second, to) => {
                line.0.extend(bezier([from, place(first), place(second), place(to)]))
            }
            PathSegment::Close => line.close(),
        }
        *points += line.0.len() - before;
        if *points > MOST_POINTS {
            return Err(too_detailed());
        }
    }
    Ok(lines)
}
