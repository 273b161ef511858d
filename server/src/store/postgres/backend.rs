//! One connection to a PostgreSQL database.

use std::cell::{RefCell, RefMut};

use super::failure;
use super::session::{Role, Session};
use crate::config::DatabaseUrl;
use crate::store::backend::{Backend, Counter, Dialect, Statement};
use crate::store::error::{RawError, StoreError};
use crate::store::value::{FromValue, Row, Value, params};

const DIALECT: Dialect = Dialect {
    begin_reading: "BEGIN ISOLATION LEVEL REPEATABLE READ",
    // A kind of room that is left out here would have its codes used again.
    rooms: Counter {
        get: "SELECT greatest(highest_deleted_room, (SELECT max(id) FROM games),
                  (SELECT max(id) FROM tournaments), (SELECT max(id) FROM classes))
              FROM room_numbers",
        set: "UPDATE room_numbers SET highest_deleted_room = ?1",
    },
    players: Counter {
        get: "SELECT last_value FROM players_id_seq WHERE is_called",
        set: "SELECT setval('players_id_seq', greatest(CAST(?1 AS BIGINT), 1))",
    },
};

pub(in crate::store) struct Postgres {
    url: DatabaseUrl,
    role: Role,
    session: RefCell<Option<Session>>,
    /// The epoch in which this node leads. A commit fails in any other.
    pub epoch: u64,
}

impl Postgres {
    pub fn connect(url: &DatabaseUrl, role: Role) -> Result<Self, RawError> {
        let session = RefCell::new(Some(Session::open(url, role)?));
        Ok(Self { url: url.clone(), role, session, epoch: 0 })
    }

    /// Runs statements that have no parameters, however long they take.
    pub fn run_script(&self, sql: &str) -> Result<(), RawError> {
        self.session()?.run_script(sql)
    }

    /// Runs one statement whose rows are not needed.
    pub fn execute(&self, sql: &'static str, params: Vec<Value>) -> Result<(), RawError> {
        self.row(sql, params).map(drop)
    }

    /// Runs one statement, and gives its first row.
    pub fn row(&self, sql: &'static str, params: Vec<Value>) -> Result<Option<Row>, RawError> {
        Ok(self.run(&[Statement { sql: sql.into(), params }])?.into_iter().flatten().next())
    }

    /// The one value that a query selects.
    pub fn value<T: FromValue>(&self, sql: &'static str) -> Result<T, RawError> {
        self.row(sql, params![])?.ok_or_else(RawError::missing_row)?.into_first()
    }

    fn session(&self) -> Result<RefMut<'_, Session>, RawError> {
        let mut session = self.session.borrow_mut();
        if session.is_none() && self.role == Role::Reader {
            *session = Some(Session::open(&self.url, self.role)?);
        }
        RefMut::filter_map(session, Option::as_mut).map_err(|_| RawError::SessionEnded)
    }
}

impl Backend for Postgres {
    fn run(&self, statements: &[Statement]) -> Result<Vec<Vec<Row>>, RawError> {
        let rows = self.session()?.run(statements);
        if rows.as_ref().is_err_and(failure::is_transient) {
            self.session.take();
        }
        rows
    }

    fn begin_commit(&self) -> Result<Vec<Statement>, RawError> {
        Ok(vec![
            Statement { sql: "BEGIN".into(), params: params![] },
            Statement { sql: "SELECT check_epoch(?1)".into(), params: params![self.epoch] },
        ])
    }

    fn roll_back(&self) {
        let rollback = [Statement { sql: "ROLLBACK".into(), params: params![] }];
        // Ending the session rolls back too.
        self.session.borrow_mut().take_if(|session| session.run(&rollback).is_err());
    }

    /// Only the database's owner can do that, as `docs/nodes.md` explains.
    fn wipe_deleted(&self) -> Result<bool, RawError> {
        Ok(true)
    }

    /// It connects when it is first used, so that a new leader can begin sooner.
    fn open_reader(&self) -> Result<Box<dyn Backend>, RawError> {
        let url = self.url.clone();
        Ok(Box::new(Self { url, role: Role::Reader, session: RefCell::new(None), epoch: 0 }))
    }

    fn close(&self) -> Result<(), RawError> {
        self.session.take();
        Ok(())
    }

    fn explain(&self, error: RawError) -> StoreError {
        error.in_database(&self.url)
    }

    fn dialect(&self) -> &'static Dialect {
        &DIALECT
    }
}
