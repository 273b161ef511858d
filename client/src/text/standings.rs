//! The leaderboard and a tournament's standings, as aligned plain text.

use nimatron_protocol::{
    Format, Leaderboard, Rating, SeatKind, Standing, Status, Tournament, TournamentListing,
};
use unicode_width::UnicodeWidthStr;

use super::words;

/// The column that holds names, which alone is aligned to the left.
const NAME_COLUMN: usize = 1;

/// In a Swiss tournament, the first tie-break follows the points.
const OPPONENTS_COLUMN: usize = 3;

/// The ratings: people, then bots, then the reader's own.
pub fn leaderboard(board: &Leaderboard) -> Vec<String> {
    let mut lines = Vec::new();
    for (kind, ratings) in [("People", &board.people), ("Bots", &board.bots)] {
        if ratings.is_empty() {
            lines.push(format!("{kind}: none rated yet."));
        } else {
            let headings = ["#", kind, "Rating", "±", "Matches", "Accuracy"];
            lines.extend(table(&headings, ratings.iter().map(rating_row)));
        }
        lines.push(String::new());
    }

    if board.people.iter().chain(&board.bots).any(|rating| rating.provisional) {
        lines.push("A rating marked ? is provisional: its ± is still wide.".into());
    }
    if let Some(Rating { rank, name, rating, .. }) = &board.you {
        lines.push(format!("You ({name}) are number {rank}, rated {rating}."));
    }
    lines.pop_if(|line| line.is_empty());
    lines
}

fn rating_row(rating: &Rating) -> Vec<String> {
    let mark = if rating.provisional { '?' } else { ' ' };
    vec![
        rating.rank.to_string(),
        rating.name.clone(),
        format!("{}{mark}", rating.rating),
        rating.deviation.to_string(),
        rating.matches.to_string(),
        rating.accuracy.to_string(),
    ]
}

/// A tournament: its name, terms and progress, then a line for each entrant.
pub fn tournament(tournament: &Tournament) -> Vec<String> {
    [heading(tournament), entrants(tournament)].concat()
}

pub(crate) fn heading(tournament: &Tournament) -> Vec<String> {
    let Tournament { tournament: code, name, .. } = tournament;
    vec![format!("{name} ({code}): {}", progress(tournament)), terms(tournament)]
}

/// A blank line and the table of a tournament's entrants, or nothing if it has none.
pub(crate) fn entrants(tournament: &Tournament) -> Vec<String> {
    let standings = &tournament.standings;
    if standings.is_empty() {
        return Vec::new();
    }

    let mut headings = vec!["#", "Name", "Points", "Won", "Drawn", "Lost", "Accuracy", "Time"];
    if tournament.format == Some(Format::Swiss) {
        headings.insert(OPPONENTS_COLUMN, "Tie-break");
    }
    let mut lines = vec![String::new()];
    lines.extend(table(&headings, standings.iter().map(|one| standing_row(one, &tournament.away))));

    let unlisted = tournament.entrant_count().saturating_sub(standings.len() as u64);
    if unlisted > 0 {
        lines.push(format!("and {unlisted} more"));
    }
    lines
}

/// A tournament in a list: `Friday cup (K7QF2M): Swiss, 30 entrants, won by ann`.
pub fn listed_tournament(listed: &TournamentListing) -> String {
    let stage = match listed.status {
        _ if listed.aborted => "called off".into(),
        Status::Waiting => "open".into(),
        Status::Over if listed.winners.is_empty() => "finished".into(),
        Status::Over => format!("won by {}", listed.winners.join(" and ")),
        _ => "under way".into(),
    };
    let entrants = words::counted(listed.entrants as u64, "entrant");
    let format = format_name(listed.format.unwrap_or_default());
    format!("{} ({}): {format}, {entrants}, {stage}", listed.name, listed.tournament)
}

pub(crate) fn format_name(format: Format) -> &'static str {
    match format {
        Format::RoundRobin => "round robin",
        Format::Swiss => "Swiss",
        Format::Timed => "timed",
        _ => "another format",
    }
}

fn terms(tournament: &Tournament) -> String {
    let format = match (tournament.rounds, tournament.duration_ms) {
        (Some(rounds), _) => format!("Swiss, {}", words::counted(rounds, "round")),
        (_, Some(duration_ms)) => format!("timed, {}", words::span(duration_ms)),
        _ => format_name(tournament.format.unwrap_or_default()).into(),
    };
    let mut game = tournament.title.clone().unwrap_or(tournament.variant.clone());
    if let Some(most) = tournament.most_stones {
        game.push_str(&format!(" of up to {most} stones"));
    }
    let ending = tournament.ending.map_or("the ending drawn with each deal", words::ending);
    format!("{game}, {ending}; {}; {format}", words::clock(tournament.clock))
}

fn progress(tournament: &Tournament) -> String {
    let Tournament { maker, matches, matches_done, .. } = tournament;
    let noun = if *matches == 1 { "match" } else { "matches" };
    let count = format!("{matches_done} of {matches} {noun}");
    let left_ms = tournament.estimate_ms.unwrap_or(0);
    // An estimate is not given to the second.
    let time = if left_ms < 120_000 { "a minute".into() } else { words::span(left_ms) };
    match (tournament.status, tournament.round.zip(tournament.rounds)) {
        _ if tournament.aborted => format!("called off after {count}"),
        (Status::Waiting, _) => {
            let entrants = words::counted(tournament.entrant_count(), "entrant");
            format!("{entrants}, waiting for {maker} to start it")
        }
        (Status::Over, _) => "finished".into(),
        _ if tournament.finishing => "the last matches are being played".into(),
        _ if tournament.format == Some(Format::Timed) => format!("{} left", words::time(left_ms)),
        (_, Some((round, rounds))) => format!("round {round} of {rounds}, about {time} left"),
        _ if tournament.estimate_ms.is_none() => format!("{count} played"),
        _ => format!("{count} played, about {time} left"),
    }
}

fn standing_row(standing: &Standing, away: &[String]) -> Vec<String> {
    let notes = [
        (standing.kind == SeatKind::Bot, " (bot)"),
        (standing.dropped, " (dropped)"),
        (standing.withdrawn && !standing.dropped, " (withdrawn)"),
        (standing.paused, " (paused)"),
        (away.contains(&standing.name), " (away)"),
    ];
    let notes: String =
        notes.into_iter().filter_map(|(holds, note)| holds.then_some(note)).collect();

    let mut cells = vec![
        standing.rank.to_string(),
        format!("{}{notes}", standing.name),
        standing.points.to_string(),
        standing.won.to_string(),
        standing.drawn.to_string(),
        standing.lost.to_string(),
        standing.accuracy.to_string(),
        words::time(standing.time_ms),
    ];
    if let Some(points) = standing.opponents_points {
        cells.insert(OPPONENTS_COLUMN, points.to_string());
    }
    cells
}

fn table(headings: &[&str], rows: impl Iterator<Item = Vec<String>>) -> Vec<String> {
    let headings = headings.iter().map(|&heading| heading.to_owned()).collect();
    aligned(std::iter::once(headings).chain(rows))
}

/// Lines up a table whose second column holds names, and whose others hold figures.
pub fn aligned(rows: impl IntoIterator<Item = Vec<String>>) -> Vec<String> {
    let rows: Vec<Vec<String>> = rows.into_iter().collect();
    let column_count = rows.iter().map(Vec::len).max().unwrap_or(0);

    let mut widths = vec![0; column_count];
    for row in &rows {
        for (column, cell) in row.iter().enumerate() {
            widths[column] = widths[column].max(cell.width());
        }
    }
    rows.iter().map(|row| padded(row, &widths)).collect()
}

fn padded(row: &[String], widths: &[usize]) -> String {
    let mut cells = Vec::new();
    for (column, cell) in row.iter().enumerate() {
        let gap = " ".repeat(widths[column] - cell.width());
        if column == NAME_COLUMN {
            cells.push(format!("{cell}{gap}"));
        } else {
            cells.push(format!("{gap}{cell}"));
        }
    }
    cells.join("  ").trim_end().to_owned()
}

#[cfg(test)]
mod tests {
    use nimatron_protocol::Accuracy;

    use super::*;

    #[test]
    fn wide_letters_keep_the_columns_straight() {
        let rated = |rank, name: &str, provisional| {
            Rating::builder()
                .rank(rank)
                .name(name)
                .rating(1500)
                .deviation(90)
                .provisional(provisional)
                .matches(12)
                .accuracy(Accuracy { kept: 3, chances: 4 })
                .build()
        };
        let people = vec![rated(1, "山田太郎", false), rated(2, "ann", true)];
        let board =
            Leaderboard::builder().you(people[1].clone()).people(people).bots(Vec::new()).build();
        assert_eq!(
            leaderboard(&board),
            [
                "#  People    Rating   ±  Matches  Accuracy",
                "1  山田太郎   1500   90       12       75%",
                "2  ann        1500?  90       12       75%",
                "",
                "Bots: none rated yet.",
                "",
                "A rating marked ? is provisional: its ± is still wide.",
                "You (ann) are number 2, rated 1500.",
            ]
        );
    }
}
