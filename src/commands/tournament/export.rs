//! A tournament's standings as CSV.

use std::io::{self, Write};

use nimatron_protocol::{SeatKind, Standing, Tournament};

const COLUMNS: &str = "rank,name,kind,points,won,drawn,lost,kept,chances,time_ms,withdrawn";

/// A spreadsheet takes a cell that starts with one of these for a formula.
const FORMULA_STARTS: &str = "=+-@＝＋－＠\t\r";

/// Writes a row for each entrant, which ends with their points against each of the others.
pub fn write_csv(tournament: &Tournament, mut out: impl Write) -> io::Result<()> {
    let mut head: Vec<String> = COLUMNS.split(',').map(String::from).collect();
    for opponent in &tournament.standings {
        head.push(escape_formulas(&format!("against {}", opponent.name)));
    }

    // The table is made in memory, because the CSV writer would hide that a pipe was closed.
    let mut table = csv::Writer::from_writer(Vec::new());
    table.write_record(head)?;
    for standing in &tournament.standings {
        table.write_record(row(standing))?;
    }
    let bytes = table.into_inner().map_err(csv::IntoInnerError::into_error)?;
    out.write_all(&bytes)
}

fn row(standing: &Standing) -> Vec<String> {
    let kind = if standing.kind == SeatKind::Bot { "bot" } else { "human" };
    let mut cells = vec![
        standing.rank.to_string(),
        escape_formulas(&standing.name),
        kind.into(),
        standing.points.to_string(),
        standing.won.to_string(),
        standing.drawn.to_string(),
        standing.lost.to_string(),
        standing.accuracy.kept.to_string(),
        standing.accuracy.chances.to_string(),
        standing.time_ms.to_string(),
        standing.withdrawn.to_string(),
    ];
    cells.extend(standing.against.iter().map(u64::to_string));
    cells
}

/// Players choose their names, and a spreadsheet would run one such as `=1+1`. Where the
/// spreadsheet splits at semicolons, a cell may also begin after one.
fn escape_formulas(text: &str) -> String {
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
    use super::escape_formulas;

    #[test]
    fn no_name_becomes_a_formula() {
        let names = ["ann-2", "=1+1", " @sum(A1)", "-2", "a;=1", "＋1"].map(escape_formulas);
        assert_eq!(names, ["ann-2", "'=1+1", "' @sum(A1)", "'-2", "a;'=1", "'＋1"]);
    }
}
