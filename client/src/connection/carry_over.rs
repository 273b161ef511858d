//! Carries identities over from a server's address to its id.
//!
//! The first release filed them by address, as is still done for a server that has no id. An address
//! may have led to several servers in turn, so each that is met there gets a copy. Once a server has
//! accepted a token, the token is taken out of the address's folder, and no other is offered it.

use std::io;
use std::path::Path;

use super::identity::{Identity, Reached};
use super::slots::{Slots, hold};

/// Copies each identity in an address's folder, named `from`, that these slots do not have yet.
pub(super) fn copy(players: &Path, from: &str, to: &Slots, reached: Reached) -> io::Result<()> {
    if !players.join(from).exists() {
        return Ok(());
    }
    let mut known = Vec::new();
    for folder in to.folders() {
        known.extend(Identity::load(&folder)?.unwrap_or_default().tokens().cloned());
    }

    for folder in Slots::open(players.join(from))?.folders() {
        let Some(mut identity) = Identity::load(&folder)? else { continue };
        if identity.token.as_ref().is_none_or(|token| known.contains(token)) {
            continue;
        }
        if identity.tls_hosts.is_empty() {
            identity.note_origin(reached);
        }
        identity.copied_from = folder.strip_prefix(players).ok().map(Path::to_owned);
        identity.save(&to.take_unused()?.folder)?;
    }
    Ok(())
}

/// Takes a token out of the slot that it was copied from. Says whether it could, which it cannot
/// while another client holds that slot.
pub(super) fn forget(folder: &Path, token: &str) -> io::Result<bool> {
    let Some(mut slot) = hold(folder)? else { return Ok(false) };
    let identity = &mut slot.identity;
    identity.old_tokens.retain(|old| old != token);
    if identity.token.as_deref() == Some(token) {
        identity.token = identity.old_tokens.pop();
    }
    identity.save(folder)?;
    Ok(true)
}
