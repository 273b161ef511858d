//! `nimatron solve`.

mod batch;
mod table;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use nimatron_client::{Error, GameChoice, words};
use nimatron_engine::{Analysis, Budget, Explanation, Game, MAX_PLAYERS, Preset};
use nimatron_protocol::Analysed;

use crate::flags;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nimatron solve 3 5 7                                       who wins, how, and why
  nimatron solve 9 13 --variant wythoff --json
  nimatron solve --batch positions.jsonl                     an analysis for each line
  nimatron solve --variant subtraction --takes 2,4,7 --table 30")]
pub struct Args {
    /// The size of each heap
    #[arg(value_name = "HEAPS", conflicts_with = "heaps", allow_negative_numbers = true)]
    sizes: Vec<String>,

    /// Print JSON: the protocol's analysis, with its position and explanation
    #[arg(long)]
    json: bool,

    /// Solve each line of a file, or of - for standard input: a position as JSON, or heaps
    #[arg(long, value_name = "FILE", conflicts_with_all = ["sizes", "heaps", "players"])]
    batch: Option<PathBuf>,

    /// Tabulate the Grundy values and losing positions, for heaps up to this size
    #[arg(long, value_name = "SIZE", conflicts_with_all = ["sizes", "heaps", "batch", "players"])]
    table: Option<u64>,

    /// Explain a game of this many players, under the preference rule
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(2..=MAX_PLAYERS as i64))]
    players: u8,

    #[command(flatten)]
    game: flags::Game,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (mut choice, presets) = (args.game.choice(), Preset::all(&mut rand::rng()));
    if !args.sizes.is_empty() {
        choice.heaps = Some(args.sizes.join(" ").parse().map_err(Error::Setup)?);
    }
    if choice == GameChoice::default() && args.batch.is_none() && args.table.is_none() {
        return Err(
            Error::Setup("give the heaps to solve, as in: nimatron solve 3 5 7".into()).into()
        );
    }
    let game = game(&choice, &presets).map_err(Error::Setup)?;
    let players = usize::from(args.players);
    if players > game.max_players() {
        return Err(Error::Setup(format!("{} is for 2 players", game.title())).into());
    }
    let lines = match (args.batch, args.table) {
        (Some(file), _) => return batch::run(&file, &choice, &presets),
        (_, Some(largest)) => table::lines(&game, largest, args.json)?,
        _ => {
            let (explanation, analysis) = (
                game.explain(players, &mut Budget::default())?,
                game.analyse(&mut Budget::default())?,
            );
            if args.json {
                let analysed =
                    Analysed::builder().analysis(analysis).position(game.position().clone());
                vec![serde_json::to_string(&analysed.explanation(explanation).build())?]
            } else {
                story(&game, (players == 2).then_some(&analysis), &explanation)
            }
        }
    };
    writeln!(io::stdout(), "{}", lines.join("\n"))?;
    Ok(ExitCode::SUCCESS)
}

fn game(choice: &GameChoice, presets: &[Preset]) -> Result<Game, String> {
    choice.spec().resolve(presets).and_then(Game::new).map_err(|why| why.to_string())
}

fn story(game: &Game, analysis: Option<&Analysis>, explanation: &Explanation) -> Vec<String> {
    let mut lines = vec![format!("{}. {}", game.title(), game.rules_text())];
    lines.extend(words::board(game.position()));
    lines.push(String::new());
    lines.extend(words::explanation(explanation));
    let Some(Analysis { winning_moves, more, grundy, .. }) = analysis.filter(|_| !game.is_over())
    else {
        return lines;
    };
    lines.push(String::new());
    lines.extend(grundy.map(|value| format!("Grundy value: {value}")));
    let count = words::counted(winning_moves.len() as u64, "winning move");
    lines.push(match (winning_moves.len(), more) {
        (0, _) => "No winning move.".into(),
        (_, true) => format!("{count}, and there may be more:"),
        _ => format!("{count}:"),
    });
    lines.extend(winning_moves.iter().map(|played| format!("  {played}")));
    lines
}
