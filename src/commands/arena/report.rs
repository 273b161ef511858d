//! An arena's results, as text, CSV or JSON.

use anyhow::Result;
use nimatron_bot::arena::{Placing, Results};
use nimatron_client::{standings, words};
use nimatron_sheets::csv_text;
use serde_json::{Value, json};

use super::flags::Args;
use crate::flags::Form;
use crate::output;

const COLUMNS: &str = "name,score,rank,points,opponents_points,won,drawn,lost,kept,chances,\
                       forfeits,set_aside,thrown_game,partial";

/// With more students than this, a cross table is too wide to read.
const MOST_IN_A_COURSE_CROSS_TABLE: usize = 10;

pub struct Report<'a> {
    pub results: &'a Results,
    pub args: &'a Args,
    pub is_swiss: bool,
}

impl Report<'_> {
    pub fn write(&self) -> Result<()> {
        let file = self.args.export.file();
        if self.results.partial {
            output::keep_earlier(file)?;
        }

        match self.args.export.form() {
            Form::Text => output::write_lines(self.lines(), file),
            Form::Csv => output::write_csv(&self.csv(), file),
            Form::Json => output::write_text(&format!("{}\n", self.json()), file),
        }
    }

    /// A code is of use only if its game is kept.
    fn thrown_game(&self, placing: &Placing) -> Option<String> {
        placing.thrown_game.clone().filter(|_| self.args.keep.is_some())
    }

    fn json(&self) -> Value {
        let mut report = json!(self.results);
        report["variant"] = self.args.variant.clone().into();
        report["seed"] = self.args.seed.into();
        report["format"] = if self.is_swiss { "swiss" } else { "round_robin" }.into();
        if self.args.keep.is_some() {
            report["tournament"] = self.results.tournament.clone().into();
        }
        for (index, placing) in self.results.standings.iter().enumerate() {
            report["standings"][index]["thrown_game"] = self.thrown_game(placing).into();
        }
        report
    }

    fn csv(&self) -> String {
        let head = COLUMNS.split(',').map(String::from).collect();
        let cells = |placing: &Placing| {
            let standing = &placing.standing;
            vec![
                standing.name.clone(),
                format!("{:.1}", placing.score.share * 100.0),
                standing.rank.to_string(),
                standing.points.to_string(),
                opponents_points(placing),
                standing.won.to_string(),
                standing.drawn.to_string(),
                standing.lost.to_string(),
                standing.accuracy.kept.to_string(),
                standing.accuracy.chances.to_string(),
                placing.forfeits.to_string(),
                placing.set_aside.clone().unwrap_or_default(),
                self.thrown_game(placing).unwrap_or_default(),
                self.results.partial.to_string(),
            ]
        };
        csv_text([head].into_iter().chain(self.results.standings.iter().map(cells)))
    }

    fn lines(&self) -> Vec<String> {
        let mut blocks = vec![vec![self.heading()], self.scores(), self.set_aside()];
        let players = self.players();
        let is_too_wide = self.args.is_course() && players.len() > MOST_IN_A_COURSE_CROSS_TABLE;
        if !self.is_swiss && !is_too_wide && !players.is_empty() {
            blocks.push(vec!["Games won, by each row against each column:".into()]);
            blocks.push(cross_table(&players));
        }

        blocks.retain(|block| !block.is_empty());
        blocks.join(&String::new())
    }

    fn heading(&self) -> String {
        let games = words::counted(self.results.games, "game");
        let partial = if self.results.partial { " (partial: the arena was stopped)" } else { "" };
        format!("{games} of {}, seed {}{partial}", self.args.variant, self.args.seed)
    }

    /// The entrants who have played. Those who were set aside before any match stand below them.
    fn players(&self) -> Vec<&Placing> {
        let has_played = |placing: &&Placing| {
            let standing = &placing.standing;
            placing.set_aside.is_none() || standing.won + standing.drawn + standing.lost > 0
        };
        self.results.standings.iter().take_while(has_played).collect()
    }

    fn scores(&self) -> Vec<String> {
        type Cell<'a> = &'a dyn Fn(&Placing) -> String;
        // A submission's clock runs while it waits for a core.
        let has_times = !self.args.is_course();
        // Each column has a title, whether it is shown, and the way to make its cells.
        let columns: [(&str, bool, Cell); 10] = [
            ("#", true, &|one| one.standing.rank.to_string()),
            ("Name", true, &|one| one.standing.name.clone()),
            ("Score", true, &|one| format!("{:.1}%", one.score.share * 100.0)),
            ("95% interval", !self.is_swiss, &interval),
            ("Points", true, &|one| one.standing.points.to_string()),
            ("Opponents' points", self.is_swiss, &opponents_points),
            ("Accuracy", true, &|one| one.standing.accuracy.to_string()),
            ("Forfeits", true, &|one| one.forfeits.to_string()),
            ("Time", has_times, &|one| words::time(one.standing.time_ms)),
            ("Thrown game", self.args.keep.is_some(), &|one| {
                self.thrown_game(one).unwrap_or_default()
            }),
        ];
        let shown = || columns.iter().filter(|(_, is_shown, _)| *is_shown);

        let mut rows = vec![shown().map(|(title, ..)| title.to_string()).collect()];
        for placing in self.players() {
            rows.push(shown().map(|(.., cell)| cell(placing)).collect());
        }
        standings::aligned(rows)
    }

    fn set_aside(&self) -> Vec<String> {
        let line = |placing: &Placing| {
            let reason = placing.set_aside.as_ref()?;
            Some(format!("{} was set aside: {reason}", placing.standing.name))
        };
        self.results.standings.iter().filter_map(line).collect()
    }
}

fn interval(placing: &Placing) -> String {
    format!("{:.1} to {:.1}", placing.score.low * 100.0, placing.score.high * 100.0)
}

fn opponents_points(placing: &Placing) -> String {
    placing.standing.opponents_points.map(|points| points.to_string()).unwrap_or_default()
}

fn cross_table(players: &[&Placing]) -> Vec<String> {
    let mut head = vec!["#".into(), String::new()];
    head.extend(players.iter().map(|placing| placing.standing.name.clone()));
    let mut rows = vec![head];

    for (entrant, Placing { standing, .. }) in players.iter().enumerate() {
        let mut row = vec![standing.rank.to_string(), standing.name.clone()];
        for (opponent, won) in standing.against.iter().take(players.len()).enumerate() {
            row.push(if opponent == entrant { "-".into() } else { won.to_string() });
        }
        rows.push(row);
    }
    standings::aligned(rows)
}
