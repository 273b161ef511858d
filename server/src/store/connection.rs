//! Gathers statements, so that many go to the database in one round trip.
//!
//! A statement is queued when its method is called, and a query gives a future of its rows. When
//! all the work that is under way waits for rows, the whole queue is run, in order. So a thousand
//! pieces of work that are joined take no more round trips than one of them does.

use std::borrow::Cow;
use std::cell::RefCell;
use std::pin::pin;

use futures::FutureExt;
use futures::channel::oneshot;

use super::backend::{Backend, Statement};
use super::error::{RawError, StoreError};
use super::value::{FromValue, Row, Value, params};

pub(super) struct Connection {
    pub backend: Box<dyn Backend>,
    queue: RefCell<Queue>,
    #[cfg(test)]
    pub round_trips: std::cell::Cell<u64>,
}

#[derive(Default)]
struct Queue {
    statements: Vec<Statement>,
    /// For each statement, where its rows go if it is a query.
    replies: Vec<Option<oneshot::Sender<Vec<Row>>>>,
}

impl Connection {
    pub fn new(backend: Box<dyn Backend>) -> Self {
        Self {
            backend,
            queue: RefCell::default(),
            #[cfg(test)]
            round_trips: 0.into(),
        }
    }

    /// Does some work to its end, and runs all that it has queued. If a statement fails, the work
    /// goes no further, and its transaction is rolled back.
    pub fn run<T>(&self, work: impl Future<Output = Result<T, RawError>>) -> Result<T, StoreError> {
        self.run_raw(work).map_err(|error| self.backend.explain(error))
    }

    /// The same, for a caller who explains the error.
    pub fn run_raw<T>(
        &self,
        work: impl Future<Output = Result<T, RawError>>,
    ) -> Result<T, RawError> {
        self.drive(work).inspect_err(|_| {
            self.queue.take();
            self.backend.roll_back();
        })
    }

    /// Runs what has been queued.
    pub fn flush(&self) -> Result<(), StoreError> {
        self.run(async { Ok(()) })
    }

    fn drive<T>(&self, work: impl Future<Output = Result<T, RawError>>) -> Result<T, RawError> {
        let mut work = pin!(work);
        loop {
            let output = work.as_mut().now_or_never().transpose()?;
            self.run_queue()?;
            if let Some(output) = output {
                return Ok(output);
            }
        }
    }

    fn run_queue(&self) -> Result<(), RawError> {
        let Queue { statements, replies } = self.queue.take();
        if statements.is_empty() {
            return Ok(());
        }
        #[cfg(test)]
        self.round_trips.update(|count| count + 1);

        for (rows, reply) in self.backend.run(&statements)?.into_iter().zip(replies) {
            if let Some(reply) = reply {
                // The work may have found that it does not need them.
                let _ = reply.send(rows);
            }
        }
        Ok(())
    }

    /// Queues a statement whose rows nobody waits for.
    pub fn execute(&self, sql: impl Into<Cow<'static, str>>, params: Vec<Value>) {
        self.push(Statement { sql: sql.into(), params }, None);
    }

    fn push(&self, statement: Statement, reply: Option<oneshot::Sender<Vec<Row>>>) {
        let mut queue = self.queue.borrow_mut();
        queue.statements.push(statement);
        queue.replies.push(reply);
    }

    /// Queues a query.
    pub fn query(&self, sql: impl Into<Cow<'static, str>>, params: Vec<Value>) -> Query {
        let (reply, rows) = oneshot::channel();
        self.push(Statement { sql: sql.into(), params }, Some(reply));
        Query(rows)
    }

    /// Begins the transaction of a commit.
    pub fn begin_commit(&self) -> Result<(), RawError> {
        for statement in self.backend.begin_commit()? {
            self.push(statement, None);
        }
        Ok(())
    }

    pub fn commit(&self) {
        self.execute("COMMIT", params![]);
    }

    /// Has all the reads of some work see one moment. An SQLite commit may have to wait for it.
    pub async fn at_one_moment<T>(
        &self,
        work: impl Future<Output = Result<T, RawError>>,
    ) -> Result<T, RawError> {
        self.execute(self.backend.dialect().begin_reading, params![]);
        let output = work.await?;
        self.commit();
        Ok(output)
    }
}

/// A query that has been queued.
#[must_use]
pub(super) struct Query(oneshot::Receiver<Vec<Row>>);

impl Query {
    pub async fn rows(self) -> Vec<Row> {
        self.0.await.expect("work goes on only after its queue has been run")
    }

    /// The first row, if there is one.
    pub async fn row(self) -> Option<Row> {
        self.rows().await.into_iter().next()
    }

    pub async fn has_rows(self) -> bool {
        self.row().await.is_some()
    }

    /// The first column of each row.
    pub async fn values<T: FromValue>(self) -> Result<Vec<T>, RawError> {
        self.rows().await.into_iter().map(Row::into_first).collect()
    }

    /// The first column of the first row, unless there is no row or it is null.
    pub async fn value<T: FromValue>(self) -> Result<Option<T>, RawError> {
        self.row().await.map_or(Ok(None), Row::into_first)
    }

    /// The same, where only damage could leave it missing.
    pub async fn required<T: FromValue>(self) -> Result<T, RawError> {
        self.value().await?.ok_or_else(RawError::missing_row)
    }

    /// What the first column of the first row holds as JSON, if there is a row.
    pub async fn json<T: serde::de::DeserializeOwned>(self) -> Result<Option<T>, RawError> {
        let json: Option<String> = self.value().await?;
        Ok(json.as_deref().map(serde_json::from_str).transpose()?)
    }
}
