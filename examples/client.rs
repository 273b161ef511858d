//! A bot on the client library, which reconnects by itself:
//! `cargo run --example client -- [SERVER] [GAMES]`

use anyhow::{Context, Result};
use nimatron_client::protocol::{Hello, Message, Request, Seek, State, Status};
use nimatron_client::{Address, Client, Event, Options, Table, words};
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
    let (mut client, _welcome) = Client::connect(Options::new(server, hello)).await?;

    let mut finished = Vec::new();
    for _ in 0..games {
        client.ask(Request::Seek(Seek::default())).await?;
        finished.push(play_game(&mut client).await?);
    }
    client.close().await;
    Ok(finished)
}

async fn play_game(client: &mut Client) -> Result<State> {
    let mut seated = None;
    loop {
        let Event::Message { message, .. } = client.next().await? else { continue };
        if let Message::State(state) = &message
            && state.status == Status::Playing
        {
            seated.get_or_insert_with(|| Table::new(*state.clone()));
        }
        let Some(table) = &mut seated else { continue };

        table.update(&message);
        if table.state().status == Status::Over {
            return Ok(table.state().clone());
        }
        if table.awaits_our_move() {
            let chosen = choose(table.state())?;
            client.send(table.play(chosen));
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
