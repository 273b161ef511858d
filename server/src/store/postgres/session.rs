//! A session with PostgreSQL, used from a thread that may block.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use futures::TryStreamExt;
use futures::future::{maybe_done, try_join_all};
use tokio::runtime::{Builder, Runtime};
use tokio_postgres::types::ToSql;
use tokio_postgres::{Client, Statement as Prepared};
use tokio_postgres_rustls::MakeRustlsConnect;

use crate::config::DatabaseUrl;
use crate::store::backend::Statement;
use crate::store::error::RawError;
use crate::store::value::Row;

/// How long the database may say nothing before it counts as lost.
const TIMEOUT: Duration = Duration::from_secs(5);

/// The first to have `idle_session_timeout`.
const OLDEST_VERSION: u32 = 14;

/// Each large table is read by an index. A plan that was made while it was small would not use that,
/// and would be kept. The last setting leaves any stricter one as it is.
const SETTINGS: &str = "
    SET enable_seqscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off;
    SET jit = off; SET plan_cache_mode = force_generic_plan;
    SET default_transaction_isolation = 'read committed';
    SELECT set_config('synchronous_commit', 'on', FALSE)
    WHERE current_setting('synchronous_commit') = 'off'";

/// What a session is for.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::store) enum Role {
    /// It may come to hold the leader's lock. It is never replaced, since the lock ends with it.
    Candidate,
    /// It holds no lock, and is opened anew after a failure.
    Reader,
}

impl Role {
    /// The database ends a candidate's session after 5 s of silence, which frees the lock of a
    /// leader that is frozen or cut off.
    fn settings(self) -> &'static str {
        match self {
            Self::Candidate => {
                "SET idle_session_timeout = '5s'; SET idle_in_transaction_session_timeout = '5s';
                 SET tcp_user_timeout = '5s'; SET tcp_keepalives_idle = 3;
                 SET tcp_keepalives_interval = 1; SET tcp_keepalives_count = 3"
            }
            Self::Reader => {
                "SET idle_session_timeout = 0; SET idle_in_transaction_session_timeout = '60s';
                 SET tcp_keepalives_idle = 60"
            }
        }
    }
}

pub(super) struct Session {
    client: Client,
    prepared: HashMap<String, Prepared>,
    executor: Executor,
}

/// Drives the connection on the caller's own thread, which saves waking another.
struct Executor(Option<Runtime>);

impl Executor {
    fn block_on<T>(&self, work: impl Future<Output = T>) -> T {
        self.0.as_ref().expect("it is there until it is dropped").block_on(work)
    }
}

impl Drop for Executor {
    /// A plain drop would wait for a look-up of the host's name, and panic inside a task.
    fn drop(&mut self) {
        if let Some(runtime) = self.0.take() {
            runtime.shutdown_background();
        }
    }
}

impl Session {
    pub fn open(url: &DatabaseUrl, role: Role) -> Result<Self, RawError> {
        let executor = Executor(Some(Builder::new_current_thread().enable_all().build()?));
        let client = executor.block_on(async {
            let connecting = url.connection.connect(MakeRustlsConnect::new(url.tls.clone()));
            let host_count = url.connection.get_hosts().len() as u32;
            let (client, connection) = within(TIMEOUT * host_count, connecting).await?;
            check_version(connection.parameter("server_version").unwrap_or_default())?;
            check_encoding(connection.parameter("server_encoding").unwrap_or_default())?;

            // If it fails, so does the client's next request.
            tokio::spawn(connection);
            in_time(client.batch_execute(&format!("{}; {SETTINGS}", role.settings()))).await?;
            Ok::<_, RawError>(client)
        })?;
        Ok(Self { client, prepared: HashMap::new(), executor })
    }

    /// Runs statements that have no parameters, however long they take.
    pub fn run_script(&self, sql: &str) -> Result<(), RawError> {
        Ok(self.executor.block_on(self.client.batch_execute(sql))?)
    }

    /// Sends all the statements, and only then reads their answers.
    pub fn run(&mut self, statements: &[Statement]) -> Result<Vec<Vec<Row>>, RawError> {
        self.prepare(statements)?;
        self.executor.block_on(async {
            let mut sent = Vec::new();
            for statement in statements {
                // A query is sent when it is first polled. If one cannot be, no `COMMIT` may follow.
                let mut query = Box::pin(maybe_done(self.query(statement)));
                if futures::poll!(&mut query).is_ready()
                    && let Some(Err(error)) = query.as_mut().take_output()
                {
                    return Err(error.into());
                }
                sent.push(query);
            }

            let mut answers = Vec::new();
            for mut query in sent {
                let answer = async {
                    query.as_mut().await;
                    query.as_mut().take_output().expect("no answer comes while we are sending")
                };
                answers.push(in_time(answer).await?);
            }
            Ok(answers)
        })
    }

    /// Prepares those that this session has not met before.
    fn prepare(&mut self, statements: &[Statement]) -> Result<(), RawError> {
        let texts = statements.iter().map(|statement| &*statement.sql);
        let new: HashSet<&str> = texts.filter(|sql| !self.prepared.contains_key(*sql)).collect();
        if new.is_empty() {
            return Ok(());
        }

        let prepare = async |sql: &str| {
            Ok((sql.to_owned(), self.client.prepare(&sql.replace('?', "$")).await?))
        };
        let preparing = try_join_all(new.into_iter().map(prepare));
        let prepared = self.executor.block_on(in_time(preparing))?;
        self.prepared.extend(prepared);
        Ok(())
    }

    async fn query(&self, statement: &Statement) -> Result<Vec<Row>, tokio_postgres::Error> {
        let prepared = &self.prepared[&*statement.sql];
        let params = statement.params.iter().map(|value| value as &dyn ToSql);
        let results: Vec<_> = self.client.query_raw(prepared, params).await?.try_collect().await?;

        let columns: Arc<[String]> =
            prepared.columns().iter().map(|column| column.name().to_owned()).collect();
        let read = |result: tokio_postgres::Row| {
            let values = (0..columns.len()).map(|index| result.try_get(index));
            Ok(Row { values: values.collect::<Result<_, _>>()?, columns: columns.clone() })
        };
        results.into_iter().map(read).collect()
    }
}

async fn in_time<T>(
    work: impl Future<Output = Result<T, tokio_postgres::Error>>,
) -> Result<T, RawError> {
    within(TIMEOUT, work).await
}

async fn within<T>(
    limit: Duration,
    work: impl Future<Output = Result<T, tokio_postgres::Error>>,
) -> Result<T, RawError> {
    match tokio::time::timeout(limit, work).await {
        Ok(done) => Ok(done?),
        Err(_) => Err(RawError::Silent(limit)),
    }
}

/// A version is a text such as `15.4 (Debian 15.4-1)` or `18beta1`.
fn check_version(version: &str) -> Result<(), RawError> {
    let major = version.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
    if major.parse().is_ok_and(|major: u32| major >= OLDEST_VERSION) {
        return Ok(());
    }
    Err(RawError::Unfit(format!(
        "it runs on PostgreSQL {version}, and Nimatron needs version {OLDEST_VERSION} or later"
    )))
}

/// In any other encoding, a player's name could fail a commit.
fn check_encoding(encoding: &str) -> Result<(), RawError> {
    if ["UTF8", "SQL_ASCII"].contains(&encoding) {
        return Ok(());
    }
    Err(RawError::Unfit(format!("its encoding is {encoding}; make a database with UTF8")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_old_postgresql_is_named() {
        for version in ["14.0", "15.4 (Debian 15.4-1)", "18beta1"] {
            assert!(check_version(version).is_ok(), "{version}");
        }
        for version in ["13.9", "9.6.24"] {
            let why = check_version(version).unwrap_err().to_string();
            assert!(why.contains(version) && why.contains("14 or later"), "{why}");
        }
    }
}
