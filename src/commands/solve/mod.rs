//! `nimatron solve`.

mod answers;
mod batch;
mod chart;
mod table;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use nimatron_client::{Error, GameChoice, words};
use nimatron_engine::{Analysis, Budget, Game, MAX_PLAYERS};
use nimatron_protocol::Analysed;

use crate::chosen_game::ChosenGame;
use crate::flags::{self, Form};
use crate::output;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nimatron solve 3 5 7                                       who wins, how, and why
  nimatron solve 9 13 --variant wythoff --json
  nimatron solve --batch positions.csv --csv                 an answer for each row
  nimatron solve --variant subtraction --takes 2,4,7 --table 30
  nimatron solve --variant octal --code 0.137 --table 140    values, a chart and the period")]
pub struct Args {
    /// The size of each heap
    #[arg(value_name = "HEAPS", conflicts_with = "heaps", allow_negative_numbers = true)]
    sizes: Vec<String>,

    /// Solve each line of a file, or of - for standard input: a position as JSON, or heaps
    #[arg(long, value_name = "FILE", conflicts_with_all = ["sizes", "heaps", "players"])]
    batch: Option<PathBuf>,

    /// That file gives the number of cases, and then for each a count and that many heaps
    #[arg(long, requires = "batch", conflicts_with_all = ["sizes", "heaps", "table", "players"])]
    counts: bool,

    /// Tabulate the Grundy values and losing positions, for heaps up to this size (1000000 at most)
    #[arg(long, value_name = "SIZE", conflicts_with_all = ["sizes", "heaps", "batch", "players"])]
    table: Option<u64>,

    /// Explain a game of this many players, under the preference rule
    #[arg(
        long,
        value_name = "N",
        default_value_t = 2,
        value_parser = clap::value_parser!(u8).range(2..=MAX_PLAYERS as i64)
    )]
    players: u8,

    #[command(flatten)]
    export: flags::Export,

    #[command(flatten)]
    game: flags::Game,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let mut choice = args.game.choice();
    if !args.sizes.is_empty() {
        let heaps = args.sizes.join(" ").parse().map_err(Error::Setup)?;
        choice.heaps = Some(heaps);
    }
    if choice == GameChoice::default() && args.batch.is_none() && args.table.is_none() {
        bail!(Error::Setup("give the heaps to solve, as in: nimatron solve 3 5 7".into()));
    }

    let chosen = ChosenGame::new(&choice);
    let game = chosen.game().map_err(Error::Setup)?;
    let players = usize::from(args.players);
    if players > game.max_players() {
        bail!(Error::Setup(format!("{} is for 2 players", game.title())));
    }

    if let Some(file) = args.batch {
        return batch::run(&file, args.counts, &chosen, &args.export);
    }
    if let Some(largest) = args.table {
        return table::run(&game, largest, &args.export);
    }
    solve_one(&game, players, &args.export)?;
    Ok(ExitCode::SUCCESS)
}

fn solve_one(game: &Game, players: usize, export: &flags::Export) -> Result<()> {
    let lines = match export.form() {
        Form::Text => explain(game, players)?,
        Form::Json => vec![serde_json::to_string(&analyse(game, players)?)?],
        Form::Csv => bail!(Error::Setup("CSV is for a --table or a --batch".into())),
    };
    output::write_lines(lines, export.file())
}

/// The answer that a server would give to `analyse`.
fn analyse(game: &Game, players: usize) -> Result<Analysed> {
    Ok(Analysed::builder()
        .explanation(game.explain(players, &mut Budget::default())?)
        .analysis(game.analyse(&mut Budget::default())?)
        .position(game.position().clone())
        .build())
}

/// The rules, the board, who wins and why, and in a game of two the winning moves.
fn explain(game: &Game, players: usize) -> Result<Vec<String>> {
    let explanation = game.explain(players, &mut Budget::default())?;
    let analysis = game.analyse(&mut Budget::default())?;

    let mut lines = vec![format!("{}. {}", game.title(), game.rules_text())];
    lines.extend(words::board(game.position()));
    lines.push(String::new());
    lines.extend(words::explanation(&explanation));
    if players == 2 && !game.is_over() {
        lines.push(String::new());
        lines.extend(describe_analysis(&analysis));
    }
    Ok(lines)
}

fn describe_analysis(analysis: &Analysis) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(value) = analysis.grundy {
        lines.push(format!("Grundy value: {value}"));
    } else if analysis.grundy_unknown {
        lines.push("Grundy value: unknown, since the position is too large to search.".into());
    }

    let count = words::counted(analysis.winning_moves.len() as u64, "winning move");
    if analysis.winning_moves.is_empty() {
        lines.push("No winning move.".into());
    } else if analysis.more {
        lines.push(format!("{count}, and there may be more:"));
    } else {
        lines.push(format!("{count}:"));
    }
    lines.extend(analysis.winning_moves.iter().map(|played| format!("  {played}")));
    lines
}
