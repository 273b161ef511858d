//! The leaderboard and a tournament's standings, as aligned plain text.

use nimatron_protocol::{Ending, Leaderboard, Rating, SeatKind, Standing, Status, Tournament};
use unicode_width::UnicodeWidthStr;

use crate::words;

/// The ratings: people, then bots, then the reader's own.
pub fn leaderboard(board: &Leaderboard) -> Vec<String> {
    let mut lines = Vec::new();
    for (kind, ratings) in [("People", &board.people), ("Bots", &board.bots)] {
        if ratings.is_empty() {
            lines.push(format!("{kind}: none rated yet."));
        } else {
            let head = ["#", kind, "Rating", "±", "Matches", "Accuracy"].map(String::from);
            lines.extend(aligned([head.into()].into_iter().chain(ratings.iter().map(rating_row))));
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
    vec![
        rating.rank.to_string(),
        rating.name.clone(),
        format!("{}{}", rating.rating, if rating.provisional { '?' } else { ' ' }),
        rating.deviation.to_string(),
        rating.matches.to_string(),
        rating.accuracy.to_string(),
    ]
}

/// A tournament: its name, terms and progress, then a line for each entrant.
pub fn tournament(tournament: &Tournament) -> Vec<String> {
    let Tournament { tournament: code, name, variant, standings, .. } = tournament;
    let ending = match tournament.ending {
        Some(Ending::Normal) => "the last move wins",
        Some(_) => "the last move loses",
        None => "the ending drawn with each deal",
    };
    let mut lines = vec![
        format!("{name} ({code}): {}", progress(tournament)),
        format!("{variant}, {ending}; {}", words::clock(tournament.clock)),
    ];
    if !standings.is_empty() {
        let head = ["#", "Name", "Points", "Won", "Drawn", "Lost", "Accuracy", "Time"];
        let rows = standings.iter().map(standing_row);
        lines.push(String::new());
        lines.extend(aligned([head.map(String::from).into()].into_iter().chain(rows)));
    }
    lines
}

fn progress(tournament: &Tournament) -> String {
    let Tournament { maker, matches, matches_done, .. } = tournament;
    let count = format!("{matches_done} of {matches} matches");
    match tournament.status {
        _ if tournament.aborted => format!("called off after {count}"),
        Status::Waiting => format!(
            "{}, waiting for {maker} to start it",
            words::counted(tournament.standings.len() as u64, "entrant")
        ),
        Status::Over => "finished".into(),
        _ => format!("{count} played"),
    }
}

fn standing_row(standing: &Standing) -> Vec<String> {
    let bot = if standing.kind == SeatKind::Bot { " (bot)" } else { "" };
    let withdrawn = if standing.withdrawn { " (withdrawn)" } else { "" };
    let counts = [standing.points, standing.won, standing.drawn, standing.lost];
    [standing.rank.to_string(), format!("{}{bot}{withdrawn}", standing.name)]
        .into_iter()
        .chain(counts.map(|count| count.to_string()))
        .chain([standing.accuracy.to_string(), words::time(standing.time_ms)])
        .collect()
}

/// Lines up a table whose second column holds names, and whose others hold figures.
pub fn aligned(rows: impl IntoIterator<Item = Vec<String>>) -> Vec<String> {
    let rows: Vec<Vec<String>> = rows.into_iter().collect();
    let widest = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max().unwrap_or(0)
    };
    let widths: Vec<usize> =
        (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(widest).collect();
    let padded = |(column, cell): (usize, &String)| {
        let gap = " ".repeat(widths[column] - cell.width());
        if column == 1 { format!("{cell}{gap}") } else { format!("{gap}{cell}") }
    };
    let line = |row: &Vec<String>| {
        row.iter().enumerate().map(padded).collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}

#[cfg(test)]
mod tests {
    use nimatron_protocol::Accuracy;

    use super::*;

    #[test]
    fn wide_letters_keep_the_columns_straight() {
        let rated = |rank, name: &str, provisional| {
            let rating = Rating::builder().rank(rank).name(name).rating(1500).deviation(90);
            let accuracy = Accuracy { kept: 3, chances: 4 };
            rating.provisional(provisional).matches(12).accuracy(accuracy).build()
        };
        let people = vec![rated(1, "山田太郎", false), rated(2, "ann", true)];
        let board = Leaderboard::builder().you(people[1].clone()).people(people).bots(Vec::new());
        assert_eq!(
            leaderboard(&board.build()),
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
