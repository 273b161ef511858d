//! The folder in which an arena keeps its games. It is a server's data folder, with a list added.

use std::fs;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use nimatron_bot::Shell;
use nimatron_client::{Client, Options, calls};
use nimatron_protocol::{Hello, PastGame};
use nimatron_server::{Config, StoreError};
use nimatron_sheets::csv_text;
use serde_json::{Value, json};

use crate::network::built_in;
use crate::output;

const LIST: &str = "games.csv";
const COLUMNS: &str = "game,first,second,winner,loser,reason,moves,start,ending";

/// As long as a file's name can be, so that each submission plays under its own.
const NAME_CHARS: usize = 255;

/// The settings of an arena's server, which no stranger can reach.
pub fn config(folder: &Path) -> Config {
    let mut config = Config::new(folder);
    config.disposable = true;
    config.limits.requests_per_second = 0;
    config.limits.connections_per_address = 0;
    config.limits.name_chars = NAME_CHARS;
    config
}

/// Makes the folder, unless it is there and empty.
pub fn make_folder(folder: &Path) -> Result<()> {
    output::make_folder(folder)?;
    let is_empty = fs::read_dir(folder)?.next().is_none();
    ensure!(is_empty, "{} is not empty; keep the games in a new folder", folder.display());
    Ok(())
}

/// Writes a row for each game of the tournament, in the order that they ended.
pub async fn write_list(folder: &Path, tournament: &str) -> Result<()> {
    let fetch =
        async |client: &mut Client| Ok(client.call(calls::tournament_games(tournament)).await?);
    let games = connect(folder, fetch).await?.games;

    let head = COLUMNS.split(',').map(String::from).collect();
    let rows = [head].into_iter().chain(games.iter().rev().map(cells));
    output::write_csv(&csv_text(rows), Some(&folder.join(LIST)))
}

fn cells(game: &PastGame) -> Vec<String> {
    let listing = &game.listing;
    let name = |seat: Option<usize>| {
        seat.and_then(|seat| listing.seats.get(seat)?.name.clone()).unwrap_or_default()
    };
    let word = |value: Value| value.as_str().unwrap_or_default().to_owned();
    vec![
        listing.game.clone(),
        name(Some(0)),
        name(Some(1)),
        name(game.result.winners.first().copied()),
        name((0..2).find(|&seat| game.result.is_loss_for(seat))),
        word(json!(game.result.reason)),
        game.ply.to_string(),
        listing.title.clone(),
        word(json!(listing.ending)),
    ]
}

/// The sentence that tells how to see the games.
pub fn how_to_replay(folder: &Path) -> String {
    let quoted = Shell::NATIVE.quote(&folder.to_string_lossy());
    let list = folder.join(LIST);
    format!("{} lists the games. To see one: nimatron replay CODE --kept {quoted}", list.display())
}

/// Opens a folder of kept games for as long as `work` needs it.
pub async fn read<T>(folder: &Path, work: impl AsyncFnOnce(&mut Client) -> Result<T>) -> Result<T> {
    let name = folder.display();
    ensure!(folder.join(LIST).is_file(), "{name} has no {LIST}, so `arena --keep` has not made it");
    connect(folder, work).await.map_err(|error| match error.downcast_ref() {
        Some(StoreError::InUse(_)) => {
            anyhow!("{name} is in use; if it is being served, give that SERVER in place of --kept")
        }
        _ => error,
    })
}

async fn connect<T>(folder: &Path, work: impl AsyncFnOnce(&mut Client) -> Result<T>) -> Result<T> {
    built_in::serve(config(folder), async |route| {
        let hello = Hello::builder().errand(true).build();
        let (mut client, _) = Client::connect(Options::new(route, hello)).await?;
        work(&mut client).await
    })
    .await
}
