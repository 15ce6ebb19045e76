//! One HTML file, built from the top down. It has no script and fetches nothing.

use super::{Svg, Table, escape};

/// Two figures of this many pixels stand side by side, and shrink together.
const HALF: f64 = 500.0;

pub(crate) struct Page {
    title: String,
    body: String,
    figures: usize,
}

impl Page {
    pub fn new(title: &str, subtitle: &str) -> Self {
        let (title, subtitle) = (escape(title), escape(subtitle));
        let body = format!("<h1>{title}</h1>\n<p class=\"subtitle\">{subtitle}</p>\n");
        Self { title, body, figures: 0 }
    }

    pub fn heading(&mut self, text: &str) -> &mut Self {
        self.add("<h2>", &escape(text), "</h2>")
    }

    pub fn paragraph(&mut self, text: &str) -> &mut Self {
        self.add("<p>", &escape(text), "</p>")
    }

    /// What the reader came for, set large.
    pub fn lead(&mut self, text: &str) -> &mut Self {
        self.add("<p class=\"lead\">", &escape(text), "</p>")
    }

    /// Someone's own text under a heading, with its paragraphs and lists; nothing if it is empty.
    pub fn section(&mut self, heading: &str, text: &str) -> &mut Self {
        if text.trim().is_empty() {
            return self;
        }
        self.heading(heading);
        let lines = Vec::from_iter(text.lines().map(str::trim));
        for paragraph in lines.split(|line| line.is_empty()).filter(|lines| !lines.is_empty()) {
            let html = escape(&paragraph.join("\n")).replace("\n- ", "<br>- ");
            self.add("<p>", &html, "</p>");
        }
        self
    }

    /// Small print, as under a table.
    pub fn note(&mut self, text: &str) -> &mut Self {
        self.add("<p class=\"note\">", &escape(text), "</p>")
    }

    /// A command or a file's text, as it is.
    pub fn code(&mut self, text: &str) -> &mut Self {
        self.add("<pre>", &escape(text), "</pre>")
    }

    /// The same, folded away under a line that opens it.
    pub fn folded(&mut self, line: &str, text: &str) -> &mut Self {
        self.add("<details><summary>", &escape(line), "</summary>").code(text).add(
            "",
            "",
            "</details>",
        )
    }

    /// A list, in which each point opens with a few words in bold.
    pub fn points(&mut self, points: impl Pairs) -> &mut Self {
        let points = points.html(|lead, text| format!("<li><b>{lead}</b> {text}</li>"));
        self.add("<ul>", &points, "</ul>")
    }

    /// Names and their values, one to a line.
    pub fn facts(&mut self, facts: impl Pairs) -> &mut Self {
        let facts = facts.html(|name, value| format!("<dt>{name}</dt><dd>{value}</dd>"));
        self.add("<dl>", &facts, "</dl>")
    }

    /// Headline figures, each a name and a short value.
    pub fn tiles(&mut self, tiles: impl Pairs) -> &mut Self {
        let tiles = tiles.html(|name, value| format!("<div><b>{value}</b>{name}</div>"));
        self.add("<div class=\"tiles\">", &tiles, "</div>")
    }

    pub fn table(&mut self, table: &Table) -> &mut Self {
        self.add("", &table.html(), "")
    }

    /// Numbered figures with their captions, side by side as far as they fit.
    pub fn figures<T: AsRef<str>>(
        &mut self,
        figures: impl IntoIterator<Item = (Svg, T)>,
    ) -> &mut Self {
        let mut html = String::new();
        for (svg, caption) in figures {
            self.figures += 1;
            let class = if svg.width <= HALF { " class=\"half\"" } else { "" };
            let (svg, n, caption) = (svg.text(), self.figures, escape(caption.as_ref()));
            html += &format!(
                "<figure{class}>{svg}<figcaption><b>Figure {n}.</b> {caption}</figcaption></figure>\n"
            );
        }
        self.add("<div class=\"figures\">", &html, "</div>")
    }

    pub fn html(&self) -> String {
        format!(
            "<!doctype html>\n<html lang=\"en-GB\">\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{}</title>\n<style>\n{}</style>\n<main>\n{}</main>\n</html>\n",
            self.title,
            include_str!("page.css"),
            self.body
        )
    }

    fn add(&mut self, open: &str, html: &str, close: &str) -> &mut Self {
        self.body.extend([open, html, close, "\n"]);
        self
    }
}

/// Any list of pairs of texts.
pub(crate) trait Pairs {
    /// Joins what `item` makes of each pair, once escaped.
    fn html(self, item: fn(String, String) -> String) -> String;
}

impl<A: AsRef<str>, B: AsRef<str>, I: IntoIterator<Item = (A, B)>> Pairs for I {
    fn html(self, item: fn(String, String) -> String) -> String {
        self.into_iter().map(|(a, b)| item(escape(a.as_ref()), escape(b.as_ref())) + "\n").collect()
    }
}
