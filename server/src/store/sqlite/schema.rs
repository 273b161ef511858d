//! The store's tables, and the migrations that bring an older store up to date.

use rusqlite::Connection;

use crate::store::version::{NewSecrets, STORE_VERSION};

/// Migration `n` takes a store from version `n - 1` to `n`. Never edit one that has been released.
const MIGRATIONS: [&str; STORE_VERSION as usize] = [
    include_str!("migrations/1.sql"),
    include_str!("migrations/2.sql"),
    include_str!("migrations/3.sql"),
    include_str!("migrations/4.sql"),
    include_str!("migrations/5.sql"),
    include_str!("migrations/6.sql"),
    include_str!("migrations/7.sql"),
    include_str!("migrations/8.sql"),
];

/// Marks the file as ours: "NIMA".
pub(super) const APPLICATION_ID: u32 = 0x4e49_4d41;

/// Takes a store from an older version to the present one. Call it inside a transaction. A new
/// store has version 0.
pub(super) fn migrate(db: &Connection, from: u32, secrets: &NewSecrets) -> rusqlite::Result<()> {
    for migration in &MIGRATIONS[from as usize..] {
        db.execute_batch(migration)?;
    }
    if from == 0 {
        db.execute("INSERT INTO server (code_key) VALUES (?)", [secrets.code_key])?;
        db.pragma_update(None, "application_id", APPLICATION_ID)?;
    }
    db.execute(
        "UPDATE server SET signing_seed = ? WHERE signing_seed IS NULL",
        [secrets.signing_seed],
    )?;
    db.pragma_update(None, "user_version", STORE_VERSION)
}
