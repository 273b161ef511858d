//! `nimatron replay`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use nimatron_client::{Client, Error, calls, standings, words};
use nimatron_protocol::{
    ErrorCode, GameRef, Message, PastGame, PastMove, Position, Request, Review, State, Tournament,
};
use serde_json::{Value, json};

use crate::network::{Connected, Login, Target};
use crate::output::print_lines;
use crate::{flags, kept_games};

#[derive(clap::Args)]
#[command(after_help = "\
With no SERVER, the game is looked for on the built-in server, then on this machine's server.

Examples:
  nimatron replay K7QF2M
  nimatron replay K7QF2M 192.168.1.20 --json > game.json
  nimatron replay K7QF2M --kept games")]
pub struct Args {
    /// The code or the link of a game, or of a tournament whose games are to be listed
    #[arg(value_parser = flags::parse_code)]
    code: String,

    #[command(flatten)]
    connection: flags::Connection,

    /// Look in this folder, where `nimatron arena --keep` has kept its games, and ask no server
    #[arg(long, value_name = "DIR")]
    kept: Option<PathBuf>,

    /// Print the game's state and its moves as JSON
    #[arg(long)]
    json: bool,
}

/// What a code has turned out to name.
enum Found {
    Game(Box<Replay>),
    /// A tournament, and its finished games in the order that they ended.
    Tournament(Box<Tournament>, Vec<PastGame>),
}

/// A game, and all of its moves.
struct Replay {
    state: State,
    moves: Moves,
}

enum Moves {
    /// The moves with their mistakes marked.
    Reviewed(Review),
    /// The moves alone. A game in progress has no review, and nor has a player who may get no help.
    Plain(Vec<PastMove>),
}

pub async fn run(args: Args) -> Result<ExitCode> {
    let (json, lines) = match find(&args).await? {
        Found::Game(mut replay) => {
            // Every player is called by name, and none is "you".
            replay.state.you = None;
            (replay.json(), replay.lines())
        }
        Found::Tournament(tournament, games) => (
            json!({"tournament": tournament, "games": games}),
            tournament_lines(&tournament, &games),
        ),
    };

    if args.json {
        writeln!(io::stdout(), "{json:#}")?;
    } else {
        print_lines(lines)?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Asks each server that might have the game, until one has it.
async fn find(args: &Args) -> Result<Found> {
    if let Some(folder) = &args.kept {
        return kept_games::read(folder, async |client| Ok(fetch(client, &args.code).await?)).await;
    }

    let login = Login::errand(&args.connection);
    let mut not_found = None;
    for target in Target::for_past_games(&args.connection) {
        let fetch = async |connected: Connected| Ok(fetch(connected.client, &args.code).await?);
        let error = match login.run(&target, fetch).await {
            Ok(found) => return Ok(found),
            Err(error) => error,
        };
        match error.downcast_ref() {
            Some(cause) if is_no_such_game(cause) => not_found = Some(error),
            Some(Error::Unreachable { .. }) if not_found.is_some() => {}
            _ => return Err(error),
        }
    }

    let not_found = not_found.expect("there is always a server to ask");
    if args.connection.server.is_none() {
        bail!("{not_found} Only this machine was asked; for another, give its SERVER.");
    }
    Err(not_found)
}

async fn fetch(client: &mut Client, code: &str) -> Result<Found, Error> {
    match client.ask(Request::Watch(GameRef::new(code))).await? {
        Message::Tournament(tournament) => {
            let games = client.call(calls::tournament_games(code)).await?.games;
            Ok(Found::Tournament(tournament, games.into_iter().rev().collect()))
        }
        _ => Ok(Found::Game(Box::new(fetch_game(client, code).await?))),
    }
}

async fn fetch_game(client: &mut Client, code: &str) -> Result<Replay, Error> {
    if let Ok(game) = client.call(calls::review(code)).await {
        return Ok(Replay { state: game.state, moves: Moves::Reviewed(game.review) });
    }
    let game = client.call(calls::record(code)).await?;
    Ok(Replay { state: game.state, moves: Moves::Plain(game.moves) })
}

fn tournament_lines(tournament: &Tournament, games: &[PastGame]) -> Vec<String> {
    let mut lines = standings::tournament(tournament);
    lines.push(match games {
        [] => "None of its games has ended.".into(),
        _ => "To see a game move by move, replay its code:".into(),
    });
    let line =
        |game: &PastGame| format!("  {}  {}", game.listing.game, words::tournament_game(game));
    lines.extend(games.iter().map(line));
    lines
}

fn is_no_such_game(error: &Error) -> bool {
    matches!(error, Error::Refused(refusal) if refusal.code == ErrorCode::NoSuchGame)
}

impl Replay {
    fn json(&self) -> Value {
        match &self.moves {
            Moves::Reviewed(review) => {
                json!({"state": self.state, "moves": review.moves, "accuracy": review.accuracy})
            }
            Moves::Plain(moves) => json!({"state": self.state, "moves": moves}),
        }
    }

    fn lines(&self) -> Vec<String> {
        let mut lines = self.heading();
        match &self.moves {
            Moves::Reviewed(review) => {
                for marked in &review.moves {
                    lines.push(self.describe_move(&marked.past));
                    lines.push(format!("   {}", words::mark(marked, review)));
                    lines.extend(indented_board(&marked.past.position));
                }
                lines.extend(words::accuracies(&self.state, review));
            }
            Moves::Plain(moves) => {
                for past in moves {
                    lines.push(self.describe_move(past));
                    lines.extend(indented_board(&past.position));
                }
            }
        }
        lines.push(self.describe_result());
        lines
    }

    /// The players, the rules and the starting position.
    fn heading(&self) -> Vec<String> {
        let state = &self.state;
        let players: Vec<String> =
            (0..state.seats.len()).map(|seat| words::name(state, seat)).collect();

        let mut lines = vec![
            format!("Game {}: {}.", state.game, players.join(" against ")),
            format!("{}. {}", state.title, state.rules),
        ];
        if let Some(start) = &state.start {
            lines.extend(indented_board(start));
        }
        lines
    }

    fn describe_move(&self, past: &PastMove) -> String {
        let player = words::name(&self.state, past.seat);
        let time = words::time(past.spent_ms);
        format!("{}. {player} {} ({time}).", past.ply, words::did(&past.played))
    }

    fn describe_result(&self) -> String {
        let Some(result) = &self.state.result else { return "The game is not over yet.".into() };
        let verdict = words::verdict(&self.state, result);
        let why = words::why(&self.state, None, result);
        format!("{verdict}: {why}.")
    }
}

fn indented_board(position: &Position) -> Vec<String> {
    words::board(position).iter().map(|line| format!("   {line}")).collect()
}
