//! Reads people's positions from a CSV file, as people and spreadsheets really save one.

use std::path::Path;

use crate::disk::Reader;

const MOST_BYTES: u64 = 256 << 20;
/// How many lines of title and notes may stand above the header.
const MOST_PREAMBLE: usize = 50;

/// What spreadsheets call a last row that sums up the others.
const TOTALS: [&str; 8] =
    ["total", "totals", "grand total", "sum", "summe", "totaal", "mean", "average"];

pub(super) struct Row {
    pub line: u64,
    pub point: [f64; 2],
}

pub(super) fn read(file: &str, reader: &Reader) -> Result<Vec<Row>, String> {
    let name = Path::new(file).file_name().unwrap_or_default().to_string_lossy();
    parse(&reader.text(file, MOST_BYTES)?).map_err(|cause| format!("{name}{cause}"))
}

/// An error continues the file's name.
fn parse(text: &str) -> Result<Vec<Row>, String> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let header = Header::find(&text)?;
    let mut rows = Vec::new();
    let mut decimal_mark = None;
    for record in csv_reader(&text[header.offset..], header.delimiter).records().skip(1) {
        let record = record.map_err(|error| format!(": {error}"))?;
        let start =
            header.offset + record.position().map_or(0, |position| position.byte() as usize);
        // The reader counts a record from the end of the one before, blank lines included.
        let blank_lines = text[start..].bytes().take_while(|&byte| byte == b'\n').count() as u64;
        let line = header.line + record.position().map_or(0, csv::Position::line) + blank_lines;
        let point = header.point(&record, &mut decimal_mark);
        let point = point.map_err(|cause| format!(":{line}: {cause}"))?;
        rows.extend(point.map(|point| Row { line, point }));
    }
    if rows.is_empty() {
        Err(" has a header but no positions; add a row for each person".into())
    } else {
        Ok(rows)
    }
}

fn csv_reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(text.as_bytes())
}

struct Header {
    /// Its first byte, and the number of lines above it.
    offset: usize,
    line: u64,
    delimiter: u8,
    width: usize,
    columns: [usize; 2],
}

impl Header {
    /// A row's point, unless it is empty or a comment. `decimal_mark` is that of the rows above.
    fn point(
        &self,
        row: &csv::StringRecord,
        decimal_mark: &mut Option<char>,
    ) -> Result<Option<[f64; 2]>, String> {
        let cells = self.columns.map(|column| row.get(column).unwrap_or_default());
        let numbers = cells.map(|cell| number(cell, self.delimiter));
        let is_marked = row.iter().next().is_some_and(|cell| cell.starts_with('#'));
        if row.iter().all(str::is_empty) || is_marked && numbers.iter().all(Result::is_err) {
            return Ok(None);
        }
        if row.iter().skip(self.width).any(|cell| !cell.is_empty()) {
            let cause = "this row has more cells than the header";
            return Err(format!("{cause}; with decimal commas, part the cells by semicolons"));
        }
        let is_total = |cell: &&str| TOTALS.contains(&cell.to_lowercase().trim_end_matches(':'));
        if let Some(label) = row.iter().find(is_total) {
            return Err(format!("the row `{label}` looks like no person's; delete or rename it"));
        }
        let mut coordinate = |axis: usize| {
            let refuse = |cause| format!("{} is `{}`, {cause}", ["x", "y"][axis], cells[axis]);
            let number = numbers[axis].map_err(refuse)?;
            let mark = cells[axis].chars().find(|one| ".,".contains(*one));
            if mark.is_some_and(|mark| *decimal_mark.get_or_insert(mark) != mark) {
                return Err(refuse("so the file has both points and commas; part no thousands"));
            }
            Ok(number)
        };
        let point = [coordinate(0)?, coordinate(1)?];
        if is_marked {
            return Err("a row that starts with # could be a comment; delete it or its #".into());
        }
        Ok(Some(point))
    }

    fn find(text: &str) -> Result<Self, String> {
        let mut offset = 0;
        for (line, content) in text.split_inclusive('\n').take(MOST_PREAMBLE).enumerate() {
            for delimiter in *b",;\t|" {
                let Some(Ok(cells)) = csv_reader(content, delimiter).into_records().next() else {
                    continue;
                };
                let named = |axis| -> Vec<usize> {
                    (0..cells.len()).filter(|&column| names_axis(&cells[column], axis)).collect()
                };
                match (&named('x')[..], &named('y')[..]) {
                    (&[x], &[y]) => {
                        return Ok(Self {
                            offset,
                            line: line as u64,
                            delimiter,
                            width: cells.len(),
                            columns: [x, y],
                        });
                    }
                    ([_, ..], [_, ..]) => {
                        return Err(format!(
                            ":{}: more than one column is called x or y; rename the others",
                            line + 1
                        ));
                    }
                    _ => {}
                }
            }
            offset += content.len();
        }
        Err(" has no header that names the columns `x` and `y`, in metres; add the line `x,y` above the positions"
            .into())
    }
}

/// `x`, `X`, `x (m)`, `x/m` and the like.
fn names_axis(cell: &str, axis: char) -> bool {
    let cell = cell.to_lowercase();
    let unit = cell.trim_matches(|c: char| !c.is_alphanumeric()).strip_prefix(axis);
    unit.is_some_and(|unit| {
        unit.is_empty() || unit != "m" && unit.trim_matches(|c: char| !c.is_alphanumeric()) == "m"
    })
}

fn number(cell: &str, delimiter: u8) -> Result<f64, &'static str> {
    let cell = cell.trim_matches(['"', '\'']).replace('\u{2212}', "-");
    if let Some((whole, fraction)) = cell.split_once(',') {
        let whole = whole.trim_start_matches(['-', '+']);
        let may_be_thousands =
            fraction.len() == 3 && (1..=3).contains(&whole.len()) && !whole.starts_with('0');
        // A spreadsheet that parts cells by semicolons writes decimal commas.
        if cell.contains('.') || fraction.contains(',') || may_be_thousands && delimiter != b';' {
            return Err(
                "where the comma could part thousands or decimals; write numbers with a decimal point alone",
            );
        }
    }
    cell.replace(',', ".")
        .parse()
        .ok()
        .filter(|n: &f64| n.is_finite())
        .ok_or("which is not a number; give metres, such as 12.5")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spreadsheets_spellings_give_the_same_points() {
        for text in [
            "x,y\n1.5,-2\n3,4.25\n",
            "id;X;Y\r\n1;1,5;-2\r\n;;\r\n2;3;4,250\r\n",
            "Start positions\n\ny (m)\tx (m)\n\u{2212}2\t1.5\n4.25\t3",
            "sep=,\r\"x\", \"y\",\r\"1,5\",-2,\r\r3e0,\"+4,25\",\r",
        ] {
            let points: Vec<_> = parse(text).unwrap().iter().map(|row| row.point).collect();
            assert_eq!(points, [[1.5, -2.0], [3.0, 4.25]], "{text:?}");
        }
    }

    #[test]
    fn what_is_ambiguous_is_refused_at_its_line() {
        for (text, message) in [
            ("x,y\n1,5,2,5", ":2: this row has more cells"),
            ("title\nx,y\n1,2\n\n\"1,234\",2", ":5: x is `1,234`, where the comma"),
            ("x,y\n1,nan", ":2: y is `nan`, which is not a number"),
            ("x,y,x\n1,2,3", ":1: more than one column"),
            ("x (cm),y (cm)\n1,2", " has no header"),
        ] {
            let error = parse(text).err().unwrap();
            assert!(error.starts_with(message), "{error}");
        }
    }
}
