//! The SQLite store. All SQL is in this module.

mod backup;
mod error;
mod games;
mod history;
mod journal;
mod open;
mod players;
mod ratings;
#[cfg(test)]
mod tests;
mod tournaments;

use std::fs::File;
use std::path::PathBuf;

use nimatron_protocol::{Leaderboard, PastGame};
use rusqlite::Connection;

pub use backup::backup;
pub use error::StoreError;
pub(crate) use history::Sweep;
pub use open::STORE_VERSION;
pub(crate) use players::Claim;

use crate::codes::{Codes, GameId};
use crate::hub::Asker;
use crate::identity::{Player, PlayerId};
use crate::questions::Answer;
use crate::table::{Event, Score, Table};
use crate::tournament::Tournament;
use error::Fault;
use journal::Journal;

/// Something for the store to write.
pub(crate) enum Record {
    /// The `number`th event of a game, counting from 0.
    Event {
        game: GameId,
        number: u64,
        event: Event,
    },
    /// A game has had its last event, and goes into its players' histories.
    Finished {
        table: Box<Table>,
        at_ms: u64,
    },
    /// Finds or makes a player. It is a write so that two who want one name are served in turn.
    SignIn {
        asker: Asker,
        claim: Claim,
        at_ms: u64,
    },
    /// Makes a player's token useless.
    Revoke {
        asker: Asker,
        name: String,
    },
    /// A rated match has ended.
    Rated {
        players: [Player; 2],
        scores: [Score; 2],
        at_ms: u64,
    },
    Tournament {
        tournament: Box<Tournament>,
        at_ms: u64,
    },
    Sweep(Sweep),
}

/// What a hub starts from.
pub(crate) struct Recovered {
    pub codes: Codes,
    pub next_game: GameId,
    pub tables: Vec<Table>,
    pub tournaments: Vec<Tournament>,
}

/// The one writer.
pub(crate) struct Store {
    reader: Reader,
    journal: Journal,
    /// Keeps other servers out of the folder until it is dropped.
    _lock: Option<File>,
}

/// A connection for look-ups, which sees every commit made before them.
pub(crate) struct Reader {
    db: Connection,
    path: PathBuf,
    pub codes: Codes,
}

impl Store {
    /// Writes a batch in one transaction, and returns once it is on disk.
    ///
    /// After a failure, the store must be opened anew.
    pub fn commit(&mut self, records: Vec<Record>) -> Result<Vec<Answer>, StoreError> {
        self.reader.with(|db| {
            let transaction = db.unchecked_transaction()?;
            let mut answers = Vec::new();
            for record in records {
                match record {
                    Record::Event { game, number, event } => {
                        if number == 0 {
                            games::add(db, game)?;
                        }
                        self.journal.append(db, game, number, &event)?;
                    }
                    Record::Finished { table, at_ms } => {
                        self.journal.finish(db, table.id)?;
                        history::file(db, &table, at_ms)?;
                    }
                    Record::Revoke { asker, name } => {
                        answers.push(Answer::For { asker, found: players::revoke(db, &name)? });
                    }
                    Record::Rated { players, scores, at_ms } => {
                        ratings::rate(db, &players, scores, at_ms)?
                    }
                    Record::Tournament { tournament, at_ms } => {
                        tournaments::save(db, &tournament, at_ms)?
                    }
                    Record::Sweep(sweep) => {
                        answers.push(Answer::Swept { more: history::sweep(db, &sweep)? })
                    }
                    Record::SignIn { asker, claim, at_ms } => {
                        answers.push(Answer::For {
                            asker,
                            found: players::sign_in(db, claim, at_ms)?,
                        });
                    }
                }
            }
            self.journal.write(db)?;
            transaction.commit()?;
            Ok(answers)
        })
    }

    /// Replays the unfinished games, and no others.
    pub fn recover(&self) -> Result<Recovered, StoreError> {
        let codes = self.reader.codes;
        self.reader.with(|db| {
            Ok(Recovered {
                codes,
                next_game: games::next_id(db)?,
                tables: games::unfinished(db, &codes, &self.journal)?,
                tournaments: tournaments::unfinished(db)?,
            })
        })
    }
}

impl Reader {
    /// A game as its events leave it; `None` if it has none. `visit` sees it after each event.
    pub fn replay(
        &self,
        id: GameId,
        visit: impl FnMut(&Event, &Table),
    ) -> Result<Option<Table>, StoreError> {
        self.with(|db| games::replay(db, &self.codes, id, visit))
    }

    /// The player with this name, or one that looks like it.
    pub fn player(&self, name: &str) -> Result<Option<Player>, StoreError> {
        self.with(|db| players::named(db, name))
    }

    /// A player's finished games, the newest first.
    pub fn history(
        &self,
        player: PlayerId,
        before: Option<GameId>,
        most: usize,
    ) -> Result<Vec<PastGame>, StoreError> {
        self.with(|db| history::list(db, &self.codes, player, before, most))
    }

    pub fn tournament(&self, id: GameId) -> Result<Option<Tournament>, StoreError> {
        self.with(|db| tournaments::find(db, id))
    }

    pub fn leaderboard(&self, asker: PlayerId) -> Result<Leaderboard, StoreError> {
        self.with(|db| ratings::leaderboard(db, asker))
    }

    fn with<T>(&self, work: impl FnOnce(&Connection) -> Result<T, Fault>) -> Result<T, StoreError> {
        work(&self.db).map_err(|fault| fault.at(&self.path))
    }
}
