//! A tournament's standings as CSV.

use std::io::{self, Write};

use nimatron_protocol::{SeatKind, Tournament};

const HEAD: &str = "rank,name,kind,points,won,drawn,lost,kept,chances,time_ms,withdrawn";

/// A row for each entrant, which ends with their points against each of the others.
pub fn write_csv(tournament: &Tournament, mut out: impl Write) -> io::Result<()> {
    let mut table = csv::Writer::from_writer(Vec::new());
    let rivals = tournament.standings.iter().map(|rival| inert(&format!("against {}", rival.name)));
    table.write_record(HEAD.split(',').map(String::from).chain(rivals))?;
    for row in &tournament.standings {
        let kind = if row.kind == SeatKind::Bot { "bot" } else { "human" };
        let (kept, chances) = (row.accuracy.kept, row.accuracy.chances);
        let counts = [row.points, row.won, row.drawn, row.lost, kept, chances, row.time_ms];
        let cells = [row.rank.to_string(), inert(&row.name), kind.into()]
            .into_iter()
            .chain(counts.iter().map(u64::to_string))
            .chain([row.withdrawn.to_string()])
            .chain(row.against.iter().map(u64::to_string));
        table.write_record(cells)?;
    }
    out.write_all(&table.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

/// Players choose their names, and a spreadsheet would run one such as `=1+1`. Where the
/// spreadsheet splits at semicolons, a cell may also begin after one.
fn inert(text: &str) -> String {
    let guard = |cell: &str| {
        let is_formula =
            cell.trim_start_matches([' ', '"']).starts_with(|c| "=+-@＝＋－＠\t\r".contains(c));
        format!("{}{cell}", if is_formula { "'" } else { "" })
    };
    text.split(';').map(guard).collect::<Vec<_>>().join(";")
}

#[cfg(test)]
mod tests {
    use super::inert;

    #[test]
    fn no_name_becomes_a_formula() {
        let names = ["ann-2", "=1+1", " @sum(A1)", "-2", "a;=1", "＋1"].map(inert);
        assert_eq!(names, ["ann-2", "'=1+1", "' @sum(A1)", "'-2", "a;'=1", "'＋1"]);
    }
}
