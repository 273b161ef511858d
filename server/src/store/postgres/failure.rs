//! What a failure of PostgreSQL means, and what its host can do about it.

use std::error::Error;
use std::io;

use tokio_postgres::error::SqlState;

use crate::config::DatabaseUrl;
use crate::store::error::{RawError, StoreError};
use crate::store::version::STORE_VERSION;

/// The classes of error that a statement would meet again: bad data, a broken constraint, and a
/// table that is missing, in the way or forbidden.
const PERMANENT_CLASSES: [&str; 3] = ["22", "23", "42"];

/// Whether the same work may succeed in a new session.
pub(super) fn is_transient(error: &RawError) -> bool {
    match error {
        RawError::Postgres(error) => {
            let class = error.code().map(|state| &state.code()[..2]);
            class.is_none_or(|class| !PERMANENT_CLASSES.contains(&class))
        }
        RawError::Silent(_) | RawError::SessionEnded | RawError::Io(_) => true,
        _ => false,
    }
}

impl RawError {
    /// The error for a host, about this database.
    pub(in crate::store) fn in_database(self, url: &DatabaseUrl) -> StoreError {
        let why = match &self {
            Self::Postgres(error) => describe(error),
            Self::Newer(version) => format!(
                "it was written by a newer Nimatron (store version {version}; this one reads up to \
                 {STORE_VERSION}); upgrade the program. Nothing was changed"
            ),
            Self::Damaged(_) | Self::Json(_) => format!("it is damaged ({self}); restore a backup"),
            other => other.to_string(),
        };
        let database = url.to_string();
        if is_transient(&self) {
            StoreError::DatabaseUnavailable { database, why }
        } else {
            StoreError::DatabaseUnfit { database, why }
        }
    }
}

/// The cause in PostgreSQL's or the system's own words, and any advice.
fn describe(error: &tokio_postgres::Error) -> String {
    let cause = match (error.as_db_error(), error.source()) {
        (Some(reported), _) => reported.message().to_owned(),
        (None, Some(source)) => format!("{error}: {source}"),
        (None, None) => error.to_string(),
    };
    match advice(error, &cause) {
        Some(advice) => format!("{cause}; {advice}"),
        None => cause,
    }
}

fn advice(error: &tokio_postgres::Error, cause: &str) -> Option<&'static str> {
    let system_error = error.source().and_then(|source| source.downcast_ref::<io::Error>());
    let tls_error = system_error.and_then(|error| error.get_ref()?.downcast_ref());
    Some(match error.code() {
        Some(&SqlState::INVALID_PASSWORD) => "check the user and the password in the URL",
        Some(&SqlState::INVALID_CATALOG_NAME) => "make it with createdb, or check its name",
        Some(&SqlState::INSUFFICIENT_PRIVILEGE) => "make the URL's user the database's owner",
        Some(&SqlState::DUPLICATE_TABLE) => "give Nimatron an empty database of its own",
        Some(_) => return None,
        None if matches!(tls_error, Some(rustls::Error::InvalidCertificate(_))) => {
            "its certificate must name that host, have CA:FALSE, and be signed by an authority that the system \
             knows or that ?sslrootcert=FILE names"
        }
        // The library gives these two no type of their own.
        None if cause.contains("server does not support TLS") => {
            "turn on its TLS, or add ?sslmode=disable on a network that you trust"
        }
        None if cause.contains("password missing") => {
            "give it as postgres://USER:PASSWORD@HOST/NAME"
        }
        None if system_error?.kind() == io::ErrorKind::ConnectionRefused => {
            "check the host and the port, and that PostgreSQL is running"
        }
        None => return None,
    })
}
