//! The jobs that are done inside a commit.
//!
//! A job that a player can ask for queues all its writes before it first waits, so they keep their
//! place in the batch. The host's commands and the sweep read first, and so write after the batch's
//! other records. Two of those may both read before either writes.

use std::cell::RefCell;

use nimatron_protocol::{ErrorCode, Message, Missed, Refusal};

use super::classes::answers;
use super::connection::Connection;
use super::database::Database;
use super::error::RawError;
use super::loaded::Loaded;
use super::players::StoredPlayer;
use super::{devices, history, players, progress, retry_keys, saved_sets, sweep};
use crate::model::{JobOutput, NewLink, StoreJob, no_such_player, signed_out, token_of_removed};

/// A job's output, or the refusal of the request that it was for.
type Outcome = Result<JobOutput, Refusal>;

pub(super) async fn run(
    database: &Database,
    loaded: &RefCell<Loaded>,
    job: StoreJob,
) -> Result<Outcome, RawError> {
    let db = &database.db;
    let output = match job {
        StoreJob::SignIn { claim, at_ms } => match players::sign_in(db, claim, at_ms).await? {
            Some(found) if found.is_removed => return Ok(Err(token_of_removed())),
            found => JobOutput::Player(found.map(|found| found.player)),
        },
        StoreJob::Link { device, link } => {
            match devices::add_link(db, device.player, Some(device.token), link).await {
                Some(link) => Message::Link(link).into(),
                None => return Ok(Err(signed_out())),
            }
        }
        StoreJob::LinkByName { name, link } => return link_by_name(db, &name, link).await,
        StoreJob::SignOutOthers(device) => {
            let revoking = devices::sign_out_others(db, device.token);
            match futures::try_join!(revoking, devices::account(db, device.player))? {
                (Some(revoked), account) => JobOutput::SignedOut { revoked, account },
                (None, _) => return Ok(Err(signed_out())),
            }
        }
        StoreJob::Rename { player, name } => {
            JobOutput::Player(players::rename(db, player, &name).await?)
        }
        StoreJob::ChangeAccount { player, changes } => {
            if let Some(takes) = changes.challenges {
                players::set_challenges(db, player, takes);
            }
            Message::Account(devices::account(db, player).await?).into()
        }
        StoreJob::TakeMissed(player) => {
            let games = history::take_missed(db, &database.codes, player).await?;
            Message::Missed(Missed::builder().games(games).build()).into()
        }
        StoreJob::ChoosePuzzle { player, query, random } => {
            let mut loaded = loaded.borrow_mut();
            let own = loaded.progress.entry(player).or_default();
            let puzzle = own.choose_puzzle(query, random);
            progress::save(db, player, own)?;
            JobOutput::Puzzle(puzzle)
        }
        StoreJob::SaveProgress { player, change, answer } => {
            let mut loaded = loaded.borrow_mut();
            let own = loaded.progress.entry(player).or_default();
            own.apply(change);
            progress::save(db, player, own)?;
            JobOutput::Answer(answer)
        }
        StoreJob::SaveTry(new) => answers::add_try(db, &mut loaded.borrow_mut().tries, new)?,
        StoreJob::OpenResults(pupil) => {
            JobOutput::TaskResults(answers::at_open_tasks(db, pupil).await?)
        }
        StoreJob::SaveSet { player, set } => {
            let saved = saved_sets::save(db, player, &set).await?;
            return Ok(saved.map(|all| Message::SavedSets(all).into()));
        }
        StoreJob::DeleteSet { player, title } => {
            Message::SavedSets(saved_sets::delete(db, player, &title).await?).into()
        }
        StoreJob::RemovePlayer { name } => JobOutput::Player(players::remove(db, &name).await?),
        StoreJob::FindRetryKey(key) => JobOutput::RoomId(retry_keys::find(db, key).await?),
        StoreJob::Sweep(expired) => {
            JobOutput::Swept { has_more: Box::pin(sweep::slice(db, &expired)).await? }
        }
    };
    Ok(Ok(output))
}

async fn link_by_name(db: &Connection, name: &str, link: NewLink) -> Result<Outcome, RawError> {
    let Some(StoredPlayer { player, .. }) = players::named(db, name).await? else {
        return Ok(Err(no_such_player(name)));
    };
    let Some(link) = devices::add_link(db, player.id, None, link).await else {
        let why = format!("{} has been removed from this server.", player.name);
        return Ok(Err(Refusal::new(ErrorCode::NoSuchPlayer, why)));
    };
    Ok(Ok(Message::Link(link).into()))
}
