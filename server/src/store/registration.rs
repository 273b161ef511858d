//! Makes a batch's new players, each under a name that nobody else has.

use std::cell::RefCell;
use std::collections::HashMap;

use super::connection::Connection;
use super::error::RawError;
use super::value::params;
use super::{devices, join};
use crate::model::{Claim, Device, PlayerId, Record, StoreJob, likeness};

/// How many suffixes in a row are tried for a name, before the search takes longer steps.
const SUFFIXES_IN_A_ROW: u32 = 8;

/// For each stem, the highest suffix that any new player of the batch has tried.
type TriedSuffixes = RefCell<HashMap<String, u64>>;

/// Makes them all side by side, before the batch's other records. Each then signs in by their token.
pub(super) async fn register_all(db: &Connection, records: &[Record]) -> Result<(), RawError> {
    let tried = &TriedSuffixes::default();
    let registrations = records.iter().filter_map(|record| {
        let Record::Job { job: StoreJob::SignIn { claim, at_ms }, .. } = record else {
            return None;
        };
        let Claim::New { token, name, bot } = claim else { return None };
        Some(async move {
            let player = register(db, tried, name, *bot, *at_ms).await?;
            devices::add(db, Device { player, token: *token }, *at_ms);
            Ok(())
        })
    });
    join::all(registrations).await.map(drop)
}

/// Makes a player. If the name that they asked for is taken, they get it with a suffix.
async fn register(
    db: &Connection,
    tried: &TriedSuffixes,
    asked: &str,
    bot: bool,
    at_ms: u64,
) -> Result<PlayerId, RawError> {
    let stem = likeness(asked);
    let mut name = asked.to_owned();
    let mut suffix = 1_u64;
    let mut tries = 0;
    loop {
        let inserted = db.query(
            "INSERT INTO players (name, likeness, stem, suffix, bot, idle_since_ms)
             SELECT ?1, ?2, ?3, ?4, ?5, ?6
             WHERE NOT EXISTS (SELECT 1 FROM players WHERE likeness = ?2) RETURNING id",
            params![&name, likeness(&name), &stem, suffix, bot, at_ms],
        );
        let highest = db.query("SELECT max(suffix) FROM players WHERE stem = ?1", params![&stem]);
        if let Some(player) = inserted.value().await? {
            return Ok(player);
        }

        // Starting from the highest suffix in use keeps the thousandth guest as cheap as the second.
        let highest = highest.value().await?.unwrap_or(1);
        let mut tried = tried.borrow_mut();
        let latest = tried.entry(stem.clone()).or_default();
        suffix = highest.max(*latest) + suffix_step(tries);
        *latest = suffix;
        name = format!("{asked}-{suffix}");
        tries += 1;
    }
}

/// Others may have asked for `ann-2`, `ann-3` and so on by name. Random steps that double get past
/// any number of those in a few tries.
fn suffix_step(tries: u32) -> u64 {
    let doublings = tries.saturating_sub(SUFFIXES_IN_A_ROW).min(32);
    rand::random_range(1..=1 << doublings)
}
