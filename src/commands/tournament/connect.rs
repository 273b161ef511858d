//! How the commands of `nimatron tournament` reach their server.

use anyhow::{Result, bail};
use nimatron_client::{Call, Client, Error};
use nimatron_protocol::{GameRef, Message, Request, Tournament};

use super::flags::Locator;
use crate::flags::Connection;
use crate::network::{Connected, Login, Target};

/// The roles that this command logs in as. Each has saved identities of its own.
pub const ORGANISER: &str = "organiser";
pub const ONLOOKER: &str = "onlooker";

/// The server as the user has named it, after a space.
pub fn server_argument(connection: &Connection) -> String {
    connection.server.as_ref().map(|address| format!(" {address}")).unwrap_or_default()
}

/// Finds the server, and makes one call as an onlooker.
pub async fn look_up<T>(connection: &Connection, call: Call<T>) -> Result<T> {
    let target = Target::find(connection).await?;
    Login::role(connection, ONLOOKER).call(&target, call).await
}

/// Connects and watches the tournament, then does the work. A game's code gets no further, so no
/// game is resigned by mistake.
pub async fn with_tournament<T>(
    locator: &Locator,
    login: Login,
    work: impl AsyncFnOnce(Connected, Tournament) -> Result<T>,
) -> Result<T> {
    let target = Target::find(&locator.connection).await?;
    let watch_and_work = async |connected: Connected| {
        let tournament = follow(connected.client, &locator.code).await?;
        work(connected, tournament).await
    };
    login.run(&target, watch_and_work).await
}

/// Sends `watch`, whose answer depends on what the code turns out to name.
async fn follow(client: &mut Client, code: &str) -> Result<Tournament> {
    match client.ask(Request::Watch(GameRef::new(code))).await? {
        Message::Tournament(tournament) => Ok(*tournament),
        Message::State(_) => bail!("that is the code of a game, not of a tournament"),
        _ => Err(Error::Unexpected.into()),
    }
}
