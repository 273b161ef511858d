//! CSV for a spreadsheet.

use std::io::{self, Write};

/// At the start of a file, it tells a spreadsheet that the text is UTF-8.
pub const BYTE_ORDER_MARK: char = '\u{feff}';

/// A spreadsheet takes a cell that starts with one of these for a formula.
const FORMULA_STARTS: &str = "=+-@＝＋－＠\t\r";

/// Writes CSV in which no cell can run as a formula.
pub struct CsvWriter<W: Write>(csv::Writer<W>);

impl<W: Write> CsvWriter<W> {
    /// Starts a table.
    pub fn new(out: W) -> Self {
        Self(csv::WriterBuilder::new().flexible(true).from_writer(out))
    }

    /// Adds a row, which may wait in a buffer.
    pub fn write_row(&mut self, cells: impl IntoIterator<Item: AsRef<str>>) -> io::Result<()> {
        let written =
            self.0.write_record(cells.into_iter().map(|cell| without_formulas(cell.as_ref())));
        // The usual conversion would hide the kind of error, such as a closed pipe.
        written.map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        })
    }

    /// Writes out all the rows so far.
    pub fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Some rows as such CSV.
pub fn csv_text(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = CsvWriter::new(Vec::new());
    for row in rows {
        table.write_row(row).expect("memory takes any row");
    }
    let bytes = table.0.into_inner().expect("memory takes any row");
    String::from_utf8(bytes).expect("every cell was text")
}

/// Puts an apostrophe before what a spreadsheet would run, such as the name `=1+1`. Where the
/// spreadsheet splits at semicolons, a cell may also begin after one.
fn without_formulas(text: &str) -> String {
    let mut cells = Vec::new();
    for cell in text.split(';') {
        let is_formula =
            cell.trim_start_matches([' ', '"']).starts_with(|c| FORMULA_STARTS.contains(c));
        cells.push(if is_formula { format!("'{cell}") } else { cell.into() });
    }
    cells.join(";")
}

#[cfg(test)]
mod tests {
    use super::without_formulas;

    #[test]
    fn no_name_becomes_a_formula() {
        let names = ["ann-2", "=1+1", " @sum(A1)", "-2", "a;=1", "＋1"].map(without_formulas);
        assert_eq!(names, ["ann-2", "'=1+1", "' @sum(A1)", "'-2", "a;'=1", "'＋1"]);
    }
}
