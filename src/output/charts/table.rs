//! A table for a page. Its first column names the rows, and the others are set as numbers.

use super::escape;

#[derive(Clone, Default)]
pub(crate) struct Cell {
    text: String,
    note: String,
    is_strong: bool,
    is_good: Option<bool>,
}

impl Cell {
    /// Small print under it, such as an interval or a unit.
    pub fn note(self, note: &str) -> Self {
        Self { note: note.to_owned(), ..self }
    }

    pub fn strong(self, is_strong: bool) -> Self {
        Self { is_strong, ..self }
    }

    /// Marks it as good or bad news, unless it is neither.
    pub fn verdict(self, is_good: Option<bool>) -> Self {
        Self { is_good, ..self }
    }

    fn html(&self, tag: &str, class: &str) -> String {
        let (text, note) = (escape(&self.text), escape(&self.note).replace('\n', "<br>"));
        let text = match self.is_good {
            Some(true) => format!(r#"<b class="good">{text}</b>"#),
            Some(false) => format!(r#"<b class="bad">{text}</b>"#),
            None if self.is_strong => format!("<b>{text}</b>"),
            None => text,
        };
        let note = if note.is_empty() { note } else { format!("<small>{note}</small>") };
        format!("<{tag}{class}>{text}{note}</{tag}>")
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

pub(crate) struct Table {
    header: Vec<Cell>,
    rows: Vec<Vec<Cell>>,
    prose: Vec<usize>,
}

impl Table {
    pub fn new(header: impl IntoIterator<Item: Into<Cell>>) -> Self {
        let header = header.into_iter().map(Into::into).collect();
        Self { header, rows: Vec::new(), prose: Vec::new() }
    }

    /// Sets these columns, counted from 0, as words: ranged left, and free to wrap.
    pub fn prose(self, columns: &[usize]) -> Self {
        Self { prose: columns.to_vec(), ..self }
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item: Into<Cell>>) -> &mut Self {
        self.rows.push(cells.into_iter().map(Into::into).collect());
        self
    }

    pub(super) fn html(&self) -> String {
        let row = |cells: &[Cell], tag: &str| {
            let class = |n: usize| if self.prose.contains(&n) { r#" class="prose""# } else { "" };
            let cells = cells.iter().enumerate();
            let cells = cells.map(|(n, cell)| cell.html(if n == 0 { "th" } else { tag }, class(n)));
            format!("<tr>{}</tr>\n", cells.collect::<String>())
        };
        let body: String = self.rows.iter().map(|cells| row(cells, "td")).collect();
        format!(
            "<div class=\"table\"><table>\n<thead>{}</thead>\n<tbody>{body}</tbody></table></div>\n",
            row(&self.header, "th")
        )
    }
}
