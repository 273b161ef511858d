//! One connection to an SQLite file.

use std::cell::Cell;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::{ArcRwLockReadGuard, RawRwLock, RwLock};
use rusqlite::config::DbConfig;
use rusqlite::functions::FunctionFlags;
use rusqlite::types::{Assign, ValueRef};
use rusqlite::{Connection, OpenFlags, ToSql, params_from_iter};
use tokio_util::sync::CancellationToken;

use super::{busy, log};
use crate::store::backend::{Backend, Counter, Dialect, Statement};
use crate::store::error::{RawError, StoreError};
use crate::store::value::{Row, Value};

/// More than the store has statements, so that none is prepared twice.
const CACHED_STATEMENTS: usize = 192;

const DIALECT: Dialect = Dialect {
    begin_reading: "BEGIN",
    // A kind of room that is left out here would have its codes used again.
    rooms: Counter {
        get: "SELECT max(seq) FROM sqlite_sequence WHERE name IN ('games', 'tournaments', 'classes')",
        set: "INSERT INTO sqlite_sequence (name, seq) VALUES ('games', ?1)",
    },
    players: Counter {
        get: "SELECT max(seq) FROM sqlite_sequence WHERE name = 'players'",
        set: "INSERT INTO sqlite_sequence (name, seq) VALUES ('players', ?1)",
    },
};

pub(in crate::store) struct Sqlite {
    pub db: Connection,
    path: PathBuf,
    /// Each read of any connection holds it. The writer takes it alone when it needs a moment with
    /// no reads.
    reading: Arc<RwLock<()>>,
    /// This connection's hold on that, for as long as a transaction is open.
    hold: Cell<Option<ArcRwLockReadGuard<RawRwLock, ()>>>,
    /// Once this is cancelled, a commit gives up on another program's lock.
    pub stopping: CancellationToken,
    /// Keeps other servers out of the folder until it is dropped.
    pub folder_lock: Option<Arc<File>>,
}

impl Sqlite {
    pub fn new(db: Connection, path: &Path) -> Result<Self, RawError> {
        db.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
        // PostgreSQL has this function, and SQLite is built without it.
        let flags = FunctionFlags::SQLITE_DETERMINISTIC;
        db.create_scalar_function("trunc", 1, flags, |call| Ok(call.get::<f64>(0)?.trunc()))?;
        hold_files(&db)?;

        Ok(Self {
            db,
            path: path.to_owned(),
            reading: Arc::default(),
            hold: Cell::new(None),
            stopping: CancellationToken::new(),
            folder_lock: None,
        })
    }

    fn run_one(&self, statement: &Statement) -> Result<Vec<Row>, RawError> {
        let mut prepared = self.db.prepare_cached(&statement.sql)?;
        let mut results = prepared.query(params_from_iter(&statement.params))?;

        let mut rows: Vec<Row> = Vec::new();
        while let Some(result) = results.next()? {
            let columns: Arc<[String]> = match rows.first() {
                Some(first) => first.columns.clone(),
                None => result.as_ref().column_names().map(String::from).collect(),
            };
            let values = (0..columns.len()).map(|index| read(result.get_ref(index)?));
            rows.push(Row { values: values.collect::<Result<_, _>>()?, columns });
        }
        Ok(rows)
    }
}

impl Backend for Sqlite {
    fn run(&self, statements: &[Statement]) -> Result<Vec<Vec<Row>>, RawError> {
        let hold = self.hold.take().unwrap_or_else(|| self.reading.read_arc());
        let rows = statements.iter().map(|one| self.run_one(one)).collect::<Result<_, _>>()?;
        if !self.db.is_autocommit() {
            self.hold.set(Some(hold));
        }
        Ok(rows)
    }

    /// Takes the write lock at once. SQLite would not wait for it in a transaction that has read.
    fn begin_commit(&self) -> Result<Vec<Statement>, RawError> {
        let keeps_waiting = || !self.stopping.is_cancelled();
        busy::retry(&self.path, keeps_waiting, || {
            log::fold_if_long(&self.db, &self.path, &self.reading)?;
            self.db.prepare_cached("BEGIN IMMEDIATE")?.execute([])?;
            Ok(Vec::new())
        })
    }

    fn roll_back(&self) {
        // This fails if there is no transaction. After any other failure, closing ends it.
        let _ = self.db.execute_batch("ROLLBACK");
        self.hold.take();
    }

    /// What is deleted from the file is overwritten at once, so only the log can still have it.
    fn wipe_deleted(&self) -> Result<bool, RawError> {
        log::empty(&self.db, &self.reading)
    }

    fn open_reader(&self) -> Result<Box<dyn Backend>, RawError> {
        let reader = Self::new(open_read_only(&self.path)?, &self.path)?;
        Ok(Box::new(Self { reading: self.reading.clone(), ..reader }))
    }

    /// Folds the log into the file, so that a stopped server's store is that one file.
    fn close(&self) -> Result<(), RawError> {
        self.db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
        if !log::empty(&self.db, &self.reading)? {
            tracing::warn!(
                log = %log::path(&self.path).display(),
                "another program is using the store, so its log stays; keep the two together"
            );
        }
        Ok(())
    }

    fn explain(&self, error: RawError) -> StoreError {
        error.at(&self.path)
    }

    fn dialect(&self) -> &'static Dialect {
        &DIALECT
    }
}

impl ToSql for Value {
    fn to_sql(&self, parameter: Assign) -> rusqlite::Result<()> {
        match self {
            Self::Null => parameter.assign_null(),
            Self::Integer(number) => number.to_sql(parameter),
            Self::Real(number) => number.to_sql(parameter),
            Self::Text(text) => text.to_sql(parameter),
            Self::Bytes(bytes) => bytes.to_sql(parameter),
        }
    }
}

fn read(value: ValueRef) -> Result<Value, RawError> {
    Ok(match value {
        ValueRef::Null => Value::Null,
        ValueRef::Integer(number) => Value::Integer(number),
        ValueRef::Real(number) => Value::Real(number),
        ValueRef::Text(_) => {
            value.as_str().map_err(|why| RawError::Damaged(why.to_string()))?.into()
        }
        ValueRef::Blob(bytes) => bytes.into(),
    })
}

/// SQLite would read a name that starts with `file:` as a URI, and use another file.
pub(super) fn not_a_uri(path: &Path) -> io::Result<PathBuf> {
    std::path::absolute(path)
}

pub(super) fn open_read_only(path: &Path) -> Result<Connection, RawError> {
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    Ok(Connection::open_with_flags(not_a_uri(path)?, flags)?)
}

/// Opens now every file that a connection will need: later there may be no descriptor to spare.
fn hold_files(db: &Connection) -> Result<(), RawError> {
    db.pragma_update(None, "temp_store", "MEMORY")?;
    // The log is opened by the first read.
    Ok(db.query_row("SELECT count(*) FROM sqlite_schema", [], |_| Ok(()))?)
}
