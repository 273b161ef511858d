//! Awaitable forms of common calls, for programs that need no session.

use nimatron_protocol::{History, Message, PastMove, Position, Request, Review, State};

use super::handshake;
use crate::session::call::Progress;
use crate::{Call, Client, Error, GameChoice, GameSetup, Options, calls};

impl Client {
    /// Up to `most` of a player's finished games, the latest first. With no name, one's own.
    pub async fn history(&mut self, name: Option<&str>, most: u64) -> Result<History, Error> {
        self.call(calls::history(name, most)).await
    }

    /// A game's state, and all the moves that led to it.
    pub async fn record(&mut self, code: &str) -> Result<(State, Vec<PastMove>), Error> {
        let record = self.call(calls::record(code)).await?;
        Ok((record.state, record.moves))
    }

    /// A finished game's state, and its review with all the moves.
    pub async fn review(&mut self, code: &str) -> Result<(State, Review), Error> {
        let game = self.call(calls::review(code)).await?;
        Ok((game.state, game.review))
    }
}

impl GameSetup {
    /// The position asked for, as the server builds it; `None` if any will do.
    pub async fn position(&self, client: &mut Client) -> Result<Option<Position>, Error> {
        if self.game == GameChoice::default() {
            return Ok(None);
        }
        let built = client.call(calls::build(&self.game)).await?;
        Ok(Some(built.position))
    }
}

impl Options {
    /// Sends one request on a connection of its own, with no `hello`, as the host's commands need.
    pub async fn ask_once(&self, request: Request) -> Result<Message, Error> {
        handshake::ask_once(self, request).await
    }

    /// Makes a call in the same way, with a connection for each of its requests.
    pub async fn call_once<T>(&self, mut call: Call<T>) -> Result<T, Error> {
        // `Client::call` has the same loop. Sharing it through an async closure would keep the
        // compiler from proving some callers' futures `Send`, so that they could not be spawned.
        loop {
            let request = call.request().clone();
            match call.read(self.ask_once(request).await?) {
                Progress::Done(answer) => return Ok(answer),
                Progress::Failed(error) => return Err(error),
                Progress::Continue(next) => call = next,
            }
        }
    }
}
