//! Stores and games for the tests of this folder.

use std::any::Any;
use std::path::Path;

use nimatron_engine::Mark;
use nimatron_protocol::{Ending, Level, Move, Outcome, Position, Reason};
use rusqlite::Connection;
use tempfile::TempDir;
use tokio_util::sync::CancellationToken;

use crate::model::{
    GameEvent, JobOutput, Occupant, Player, Record, RoomId, Score, Setup, StoreJob, Summary, Sweep,
    Table, Ticket,
};
use crate::store::for_tests::new_schema;
use crate::store::sqlite::Sqlite;
use crate::store::sqlite::open::FILE_NAME;
use crate::store::value::params;
use crate::store::{Judged, Judgement, Store, StoreError, Verdict};

pub fn created(game: u64) -> Record {
    let setup = Setup::new(Position::default(), vec![Occupant::Open; 2], None, 0);
    Record::GameEvent { game: RoomId(game), number: 0, event: GameEvent::Created(Box::new(setup)) }
}

/// A match in which the first player has won both games.
pub fn won_match(game: u64, players: [&Player; 2]) -> Record {
    let scores = [Score { wins: 2, ..Score::default() }, Score::default()];
    Record::MatchEnded { game: RoomId(game), players: players.map(Player::clone), scores, at_ms: 0 }
}

pub fn job(job: StoreJob) -> Record {
    Record::Job { ticket: Ticket(0), job }
}

/// A game between a player and the AI.
pub fn against_ai(player: &Player) -> Setup {
    let seats = vec![Occupant::Player(player.clone()), Occupant::Ai(Level::Easy)];
    Setup::new(Position::default(), seats, None, 0)
}

pub fn open(folder: &Path) -> Result<Store, StoreError> {
    Store::open(folder, CancellationToken::new())
}

/// A new store that can have readers, in this folder unless the tests are run on PostgreSQL.
pub fn with_readers(folder: &TempDir) -> Store {
    new_schema().map_or_else(|| open(folder.path()).unwrap(), |url| Store::in_schema(&url))
}

/// The writer's own connection, if it is SQLite's.
pub fn try_sqlite(store: &mut Store) -> Option<&mut Connection> {
    let backend: &mut dyn Any = &mut *store.reader.database.db.backend;
    backend.downcast_mut::<Sqlite>().map(|sqlite| &mut sqlite.db)
}

pub fn sqlite(store: &mut Store) -> &mut Connection {
    try_sqlite(store).unwrap()
}

/// A closed store that holds one waiting game.
pub fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let mut store = open(folder.path()).unwrap();
    store.commit(vec![created(0)]).unwrap();
    store.close().unwrap();
    folder
}

/// Opens a store as another program would.
pub fn connect(folder: &Path) -> Connection {
    Connection::open(folder.join(FILE_NAME)).unwrap()
}

pub fn tamper(folder: &Path, sql: &str) {
    connect(folder).execute_batch(sql).unwrap();
}

/// Takes from a closed store all that was added after format 1 or 2.
pub fn make_format(folder: &Path, version: u32) {
    assert!(matches!(version, 1 | 2), "it cannot make format {version}");
    tamper(
        folder,
        "DROP TABLE classes; DROP TABLE pupils; DROP TABLE tasks; DROP TABLE answers;
         DROP TABLE class_chat; DROP TABLE saved_sets; DROP INDEX tournaments_by_class;
         DROP TABLE erased_pupils; ALTER TABLE tournaments DROP class; DROP TABLE progress;
         DROP TABLE entrants",
    );
    tamper(folder, include_str!("undo-4.sql"));
    tamper(
        folder,
        "DROP TABLE snapshots; DROP TABLE reviews; DROP TABLE marks; DROP TABLE deleted_rooms;
         DROP TABLE rating_counts; DROP TABLE point_counts; PRAGMA user_version = 2",
    );
    if version == 1 {
        tamper(
            folder,
            "ALTER TABLE players DROP removed; DROP TABLE retry_keys; PRAGMA user_version = 1",
        );
    }
}

/// The one number that a query selects.
pub fn number(store: &Store, sql: &str) -> u64 {
    let query = store.db().query(format!("SELECT CAST(({sql}) AS BIGINT)"), params![]);
    store.db().run(query.required()).unwrap()
}

/// Does a job in a commit of its own.
pub fn run(store: &mut Store, work: StoreJob) -> JobOutput {
    let mut results = store.commit(vec![job(work)]).unwrap();
    results.remove(0).output.unwrap()
}

pub fn sweep_all_games() -> Sweep {
    Sweep { now_ms: 9, guests_before_ms: 0, games_before_ms: Some(9), present: [].into() }
}

/// Plays a game as the hub would, and gathers its records.
pub struct Script {
    pub table: Table,
    records: Vec<Record>,
}

impl Script {
    /// A game of Nim that is as long as a test wants.
    pub fn new(store: &Store, game: u64) -> Self {
        let position = Position::nim([1_000_000], Ending::Normal);
        Self::with(store, game, Setup::new(position, vec![Occupant::Ai(Level::Easy); 2], None, 0))
    }

    pub fn with(store: &Store, game: u64, setup: Setup) -> Self {
        let game = RoomId(game);
        let table = Table::new(game, store.reader.codes(), setup.clone()).unwrap();
        let event = GameEvent::Created(Box::new(setup));
        Self { table, records: vec![Record::GameEvent { game, number: 0, event }] }
    }

    pub fn apply(&mut self, event: GameEvent) -> &mut Self {
        let number = self.table.event_count;
        self.table.apply(&event).unwrap();
        self.records.push(Record::GameEvent { game: self.table.id, number, event });
        self.records.extend(self.table.due_snapshot().map(Box::new).map(Record::Snapshot));
        self
    }

    pub fn play(&mut self, played: Move) -> &mut Self {
        self.apply(GameEvent::Moved { seat: self.table.turn().unwrap(), played, spent_ms: 1 })
    }

    /// Takes one stone, this many times.
    pub fn take(&mut self, moves: u64) -> &mut Self {
        for _ in 0..moves {
            self.play(Move::Take { heap: 0, take: 1 });
        }
        self
    }

    pub fn end(&mut self) -> &mut Self {
        let result = Outcome::builder().winners(vec![0]).reason(Reason::Resigned).build();
        self.apply(GameEvent::Ended { result, cause: None, at_ms: 1 });
        let summary = Box::new(Summary::of(&self.table).unwrap());
        self.records.push(Record::GameEnded { game: self.table.id, summary, at_ms: 1 });
        self
    }

    /// The records that are not yet taken.
    pub fn records(&mut self) -> Vec<Record> {
        std::mem::take(&mut self.records)
    }

    pub fn commit(&mut self, store: &mut Store) {
        store.commit(self.records()).unwrap();
    }
}

/// A review in which each move's better one takes as many stones as the move's index.
pub fn review_of(moves: u64) -> Judged {
    let mistake =
        |take| Judgement { mark: Mark::Mistake, better: Some(Move::Take { heap: 0, take }) };
    let verdict = Verdict { accuracy: Vec::new(), decisive: Some(7), judged_moves: moves as usize };
    Judged { verdict, judgements: (0..moves).map(mistake).collect() }
}
