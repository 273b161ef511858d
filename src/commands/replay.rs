//! `nimatron replay`.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use nimatron_client::{Error, words};
use nimatron_protocol::{ErrorCode, PastMove, Review, State};
use serde_json::json;

use crate::flags;
use crate::output::print_lines;
use crate::visit::{Venue, Visitor};

#[derive(clap::Args)]
#[command(after_help = "\
With no SERVER, the game is looked for on the built-in server, then on this machine's server.

Examples:
  nimatron replay K7QF2M
  nimatron replay K7QF2M 192.168.1.20 --json > game.json")]
pub struct Args {
    /// The game's code
    code: String,

    #[command(flatten)]
    connection: flags::Connection,

    /// Print the game's state and its moves as JSON
    #[arg(long)]
    json: bool,
}

pub async fn run(args: Args) -> Result<ExitCode> {
    let (mut state, moves, review) = fetch(&args).await?;
    state.you = None;
    if args.json {
        let record = match &review {
            Some(review) => {
                json!({"state": state, "moves": review.moves, "accuracy": review.accuracy})
            }
            None => json!({"state": state, "moves": moves}),
        };
        writeln!(io::stdout(), "{record:#}")?;
    } else {
        print_lines(story(&state, &moves, review.as_ref()))?;
    }
    Ok(ExitCode::SUCCESS)
}

async fn fetch(args: &Args) -> Result<(State, Vec<PastMove>, Option<Review>)> {
    let (visitor, mut missing) = (Visitor::person(&args.connection), None);
    for venue in Venue::all(&args.connection) {
        let error = match visitor
            .visit(&venue, async |visit| {
                let (state, moves) = visit.client.record(&args.code).await?;
                // There is none of a game that goes on, or for a player who may have no help.
                Ok((
                    state,
                    moves,
                    visit.client.review(&args.code).await.ok().map(|(_, review)| review),
                ))
            })
            .await
        {
            Ok(record) => return Ok(record),
            Err(error) => error,
        };
        match error.downcast_ref() {
            Some(Error::Refused(refusal)) if refusal.code == ErrorCode::NoSuchGame => {
                missing = Some(error)
            }
            Some(Error::Unreachable { .. }) if missing.is_some() => {}
            _ => return Err(error),
        }
    }
    let missing = missing.expect("there is always a venue to try");
    Err(match args.connection.server {
        Some(_) => missing,
        None => {
            anyhow::anyhow!("{missing} Only this machine was asked; for another, give its SERVER.")
        }
    })
}

fn story(state: &State, moves: &[PastMove], review: Option<&Review>) -> Vec<String> {
    let players: Vec<String> =
        (0..state.seats.len()).map(|seat| words::name(state, seat)).collect();
    let mut lines = vec![
        format!("Game {}: {}.", state.game, players.join(" against ")),
        format!("{}. {}", state.title, state.rules),
    ];
    let indented = |position| words::board(position).into_iter().map(|row| format!("   {row}"));
    lines.extend(state.start.iter().flat_map(indented));
    for (index, past) in moves.iter().enumerate() {
        let mark = review.and_then(|review| Some(words::mark(review.moves.get(index)?, review)));
        let (who, took) = (words::name(state, past.seat), words::time(past.spent_ms));
        lines.push(format!("{}. {who} {} ({took}).", past.ply, words::did(&past.played)));
        lines.extend(mark.map(|mark| format!("   {mark}")));
        lines.extend(indented(&past.position));
    }
    lines.extend(review.iter().flat_map(|review| words::accuracies(state, review)));
    lines.push(match &state.result {
        Some(result) => {
            format!("{}: {}.", words::verdict(state, result), words::why(state, None, result))
        }
        None => "The game is not over yet.".into(),
    });
    lines
}
