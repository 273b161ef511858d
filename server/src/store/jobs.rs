//! The jobs that are done inside a commit.

use nimatron_protocol::{ErrorCode, Message, Missed, Refusal};
use rusqlite::Connection;

use super::classes::answers;
use super::database::Database;
use super::error::RawError;
use super::{devices, history, players, progress, retry_keys, saved_sets, sweep};
use crate::model::{JobOutput, NewLink, StoreJob, no_such_player, signed_out, token_of_removed};

/// A job's output, or the refusal of the request that it was for.
type Outcome = Result<JobOutput, Refusal>;

pub(super) fn run(database: &Database, job: StoreJob) -> Result<Outcome, RawError> {
    let db = &database.db;
    let output = match job {
        StoreJob::SignIn { claim, at_ms } => match players::sign_in(db, claim, at_ms)? {
            Some(player) if players::is_removed(db, player.id)? => {
                return Ok(Err(token_of_removed()));
            }
            found => JobOutput::Player(found),
        },
        StoreJob::Link { device, .. } | StoreJob::SignOutOthers(device)
            if !devices::is_signed_in(db, device)? || players::is_removed(db, device.player)? =>
        {
            return Ok(Err(signed_out()));
        }
        StoreJob::Link { device, link } => {
            Message::Link(devices::add_link(db, device.player, link)?).into()
        }
        StoreJob::LinkByName { name, link } => return link_by_name(db, &name, link),
        StoreJob::SignOutOthers(device) => JobOutput::SignedOut {
            revoked: devices::revoke(db, device.player, Some(device.token))?,
            account: devices::account(db, device.player)?,
        },
        StoreJob::Rename { player, name } => JobOutput::Player(players::rename(db, player, &name)?),
        StoreJob::ChangeAccount { player, changes } => {
            if let Some(takes) = changes.challenges {
                players::set_challenges(db, player, takes)?;
            }
            Message::Account(devices::account(db, player)?).into()
        }
        StoreJob::TakeMissed(player) => {
            let games = history::take_missed(db, &database.codes, player)?;
            Message::Missed(Missed::builder().games(games).build()).into()
        }
        StoreJob::ChoosePuzzle { player, query, random } => {
            JobOutput::Puzzle(progress::change(db, player, |own| own.choose_puzzle(query, random))?)
        }
        StoreJob::SaveProgress { player, change, answer } => {
            progress::change(db, player, |own| own.apply(change))?;
            JobOutput::Answer(answer)
        }
        StoreJob::SaveTry(new) => answers::add_try(db, new)?,
        StoreJob::OpenResults(pupil) => JobOutput::TaskResults(answers::at_open_tasks(db, pupil)?),
        StoreJob::SaveSet { player, set } => {
            return Ok(
                saved_sets::save(db, player, &set)?.map(|all| Message::SavedSets(all).into())
            );
        }
        StoreJob::DeleteSet { player, title } => {
            Message::SavedSets(saved_sets::delete(db, player, &title)?).into()
        }
        StoreJob::RemovePlayer { name } => JobOutput::Player(players::remove(db, &name)?),
        StoreJob::FindRetryKey(key) => JobOutput::RoomId(retry_keys::find(db, key)?),
        StoreJob::Sweep(expired) => JobOutput::Swept { has_more: sweep::slice(db, &expired)? },
    };
    Ok(Ok(output))
}

fn link_by_name(db: &Connection, name: &str, link: NewLink) -> Result<Outcome, RawError> {
    let Some(player) = players::named(db, name)?.map(|named| named.player) else {
        return Ok(Err(no_such_player(name)));
    };
    if players::is_removed(db, player.id)? {
        let why = format!("{} has been removed from this server.", player.name);
        return Ok(Err(Refusal::new(ErrorCode::NoSuchPlayer, why)));
    }
    Ok(Ok(Message::Link(devices::add_link(db, player.id, link)?).into()))
}
