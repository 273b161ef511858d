//! A tournament's standings as CSV.

use nimatron_protocol::{SeatKind, Standing, Tournament};

const COLUMNS: &str = "rank,name,kind,points,won,drawn,lost,kept,chances,time_ms,withdrawn";

/// A row for each entrant, which ends with their points against each of the others.
pub fn csv(tournament: &Tournament) -> String {
    let mut head: Vec<String> = COLUMNS.split(',').map(String::from).collect();
    for opponent in &tournament.standings {
        head.push(format!("against {}", opponent.name));
    }
    nimatron_sheets::csv_text([head].into_iter().chain(tournament.standings.iter().map(row)))
}

fn row(standing: &Standing) -> Vec<String> {
    let kind = if standing.kind == SeatKind::Bot { "bot" } else { "human" };
    let mut cells = vec![
        standing.rank.to_string(),
        standing.name.clone(),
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
