//! The rows whose new values are worked out in Rust, and not in SQL.
//!
//! All that a batch will change are read before its first record, in one round trip. Each change is
//! then made here too, so that a later record finds what an earlier one has left.

use std::collections::HashMap;
use std::hash::Hash;

use super::classes::answers;
use super::connection::Connection;
use super::error::RawError;
use super::ratings::{self, SavedRating};
use super::{join, progress};
use crate::model::{PlayerId, Progress, Record, StoreJob, Tries};

/// Each map has a key only if the store has its row.
pub(super) struct Loaded {
    pub ratings: HashMap<PlayerId, SavedRating>,
    pub progress: HashMap<PlayerId, Progress>,
    /// By pupil and task.
    pub tries: HashMap<(PlayerId, u64), Tries>,
}

impl Loaded {
    pub async fn for_batch(db: &Connection, records: &[Record]) -> Result<Self, RawError> {
        let mut rated = Vec::new();
        let mut learners = Vec::new();
        let mut tried = Vec::new();
        for record in records {
            match record {
                Record::MatchEnded { players, .. } => rated.extend([players[0].id, players[1].id]),
                Record::Job { job: StoreJob::SaveTry(new), .. } => {
                    tried.push((new.pupil, new.task))
                }
                Record::Job {
                    job:
                        StoreJob::ChoosePuzzle { player, .. } | StoreJob::SaveProgress { player, .. },
                    ..
                } => learners.push(*player),
                _ => {}
            }
        }

        let (ratings, progress, tries) = futures::try_join!(
            load(rated, |player| ratings::saved(db, player)),
            load(learners, |player| progress::find(db, player)),
            load(tried, |(pupil, task)| answers::tries(db, pupil, task)),
        )?;
        Ok(Self { ratings, progress, tries })
    }
}

async fn load<Key: Copy + Eq + Hash, T, Finding: Future<Output = Result<Option<T>, RawError>>>(
    keys: Vec<Key>,
    find: impl Fn(Key) -> Finding,
) -> Result<HashMap<Key, T>, RawError> {
    let found = join::all(keys.iter().copied().map(find)).await?;
    Ok(keys.into_iter().zip(found).filter_map(|(key, found)| Some((key, found?))).collect())
}
