//! A tournament's standings as CSV.

use super::ranking::{Ranking, Row};

const COLUMNS: &str = "rank,name,kind,points,won,drawn,lost,kept,chances,time_ms,withdrawn";
const SWISS_COLUMNS: &str = "opponents_points,bye_round";

impl Ranking<'_> {
    /// A row for each entrant, which ends with their points against each of the others.
    pub fn csv(&self) -> String {
        let mut head: Vec<String> = COLUMNS.split(',').map(String::from).collect();
        if self.tournament.terms.format.is_swiss() {
            head.extend(SWISS_COLUMNS.split(',').map(String::from));
        }
        head.extend(self.opponents().map(|row| format!("against {}", row.entrant.player.name)));

        let rows = self.rows.iter().map(|row| self.cells(row));
        nimatron_sheets::csv_text([head].into_iter().chain(rows))
    }

    /// The entrants who have a column.
    fn opponents(&self) -> impl Iterator<Item = &Row<'_>> {
        self.rows.iter().filter(|_| self.tournament.has_cross_table())
    }

    fn cells(&self, row: &Row) -> Vec<String> {
        let entrant = row.entrant;
        let mut cells = vec![
            row.rank.to_string(),
            entrant.player.name.clone(),
            if entrant.player.bot { "bot" } else { "human" }.into(),
            entrant.points.to_string(),
            entrant.won.to_string(),
            entrant.drawn.to_string(),
            entrant.lost.to_string(),
            entrant.accuracy.kept.to_string(),
            entrant.accuracy.chances.to_string(),
            entrant.time_ms.to_string(),
            self.tournament.counts_as_withdrawn(entrant).to_string(),
        ];
        if let Some(points) = row.opponents_points {
            cells.extend([points.to_string(), cell(entrant.bye)]);
        }
        cells.extend(self.cross_row(row).into_iter().map(cell));
        cells
    }

    /// Scripts expect a finished round robin to have a number in every cell, an entrant's own too.
    fn cross_row(&self, row: &Row) -> Vec<Option<u64>> {
        let mut cells = Vec::from_iter(self.opponents().map(|other| points_against(row, other)));
        let blank_count = cells.iter().filter(|cell| cell.is_none()).count();
        if blank_count == 1 {
            // The one blank is the entrant's own column, so they have met everyone.
            for cell in &mut cells {
                cell.get_or_insert(0);
            }
        }
        cells
    }
}

/// An entrant's points against another. If neither has won a game from the other, they have not
/// played, and there is no number.
fn points_against(own: &Row, opponent: &Row) -> Option<u64> {
    let won = own.entrant.points_against(opponent.index);
    let lost = opponent.entrant.points_against(own.index);
    (won + lost > 0).then_some(won)
}

fn cell(number: Option<u64>) -> String {
    number.map(|number| number.to_string()).unwrap_or_default()
}
