//! A bot on the client library, which reconnects by itself:
//! `cargo run --example client -- [SERVER] [GAMES]`

use std::time::Instant;

use anyhow::{Context, Result};
use nimatron_client::protocol::{Hello, Request, Seek, State};
use nimatron_client::{Address, Change, Client, Event, Options, Session, words};
use nimatron_engine::{Budget, Game, Move};

#[tokio::main]
async fn main() -> Result<()> {
    let mut args = std::env::args().skip(1);
    let server = args.next().unwrap_or_else(|| "localhost".into());
    let games = args.next().unwrap_or_else(|| "1".into());
    let server = server.parse().map_err(anyhow::Error::msg)?;

    for state in play(server, games.parse()?).await? {
        if let Some(result) = &state.result {
            println!("{}: {}", state.game, words::verdict(&state, result));
        }
    }
    Ok(())
}

/// Plays so many games of Nim with whoever seeks one, and returns how each ended.
pub async fn play(server: Address, games: usize) -> Result<Vec<State>> {
    let hello = Hello::builder().name("rust").bot(true).build();
    let (mut client, welcome) = Client::connect(Options::new(server, hello)).await?;
    let mut session = Session::new(&welcome);

    let mut finished = Vec::new();
    for _ in 0..games {
        client.ask(Request::Seek(Seek::default())).await?;
        finished.push(play_game(&mut client, &mut session).await?);
    }
    client.close().await;
    Ok(finished)
}

/// Waits to be given a seat, and plays that game to its end.
async fn play_game(client: &mut Client, session: &mut Session) -> Result<State> {
    loop {
        let Event::Message { message, re } = client.next().await? else { continue };
        let update = session.receive(message, re, Instant::now());
        let Some(code) = update.game() else { continue };
        let Some(table) = session.table(code) else { continue };

        if update.change == Change::Finished {
            return Ok(table.state().clone());
        }
        if table.awaits_our_move() {
            let chosen = choose(table.state())?;
            session.play(code, chosen);
            client.flush(session);
        }
    }
}

/// Your own strategy goes here.
fn choose(state: &State) -> Result<Move> {
    let game = Game::new(state.position.clone())?;
    match game.winning_move(2, &mut Budget::default())? {
        Some(winning) => Ok(winning),
        None => game.random_move(&mut rand::rng()).context("it is our turn, and there is no move"),
    }
}
