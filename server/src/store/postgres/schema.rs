//! The store's tables in PostgreSQL, and the migrations that bring older ones up to date.

use ring::rand::SystemRandom;
use ring::signature::Ed25519KeyPair;

use super::backend::Postgres;
use crate::model::Token;
use crate::store::error::RawError;
use crate::store::value::params;
use crate::store::version::{NewSecrets, STORE_VERSION};

/// Each brings a store to its version. Never edit one that has been released.
const MIGRATIONS: &[(u32, &str)] = &[(8, include_str!("migrations/8.sql"))];

const _: () = assert!(MIGRATIONS[MIGRATIONS.len() - 1].0 == STORE_VERSION);

/// The store's version, unless it is too new. A database without a store has version 0.
pub(in crate::store) fn version(db: &Postgres) -> Result<u32, RawError> {
    let exists = "SELECT EXISTS (SELECT 1 FROM pg_tables
        WHERE schemaname = current_schema() AND tablename = 'nimatron')";
    if !db.value::<bool>(exists)? {
        return Ok(0);
    }
    match db.value("SELECT version FROM nimatron")? {
        version @ ..=STORE_VERSION => Ok(version),
        version => Err(RawError::Newer(version)),
    }
}

/// Brings the store up to date, or makes it. Call it in a transaction, with the leader's lock.
pub(in crate::store) fn migrate(db: &Postgres, secrets: &NewSecrets) -> Result<(), RawError> {
    let from = version(db)?;
    if from == STORE_VERSION {
        return Ok(());
    }
    for (_, script) in MIGRATIONS.iter().filter(|&&(version, _)| version > from) {
        db.run_script(script)?;
    }
    if from == 0 {
        add_secrets(db, secrets)?;
    }
    db.execute("UPDATE nimatron SET version = ?1", params![u64::from(STORE_VERSION)])?;
    tracing::info!(from, to = STORE_VERSION, "migrated the database");
    Ok(())
}

fn add_secrets(db: &Postgres, secrets: &NewSecrets) -> Result<(), RawError> {
    let node_key = Ed25519KeyPair::generate_pkcs8(&SystemRandom::new());
    let node_key = node_key.expect("the system has random numbers");
    let Token(admin_key) = Token::generate(&mut rand::rng());
    db.execute(
        "INSERT INTO nimatron (version, node_key, admin_key) VALUES (0, ?1, ?2)",
        params![node_key.as_ref(), admin_key],
    )?;
    db.execute(
        "INSERT INTO server (code_key, signing_seed) VALUES (?1, ?2)",
        params![&secrets.code_key[..], &secrets.signing_seed[..]],
    )?;
    Ok(())
}
