//! Carries identities over from a server's address to its id.
//!
//! The first release filed them by address, as is still done for a server that has no id. An address
//! may have led to several servers in turn, so each that is met there gets a copy. Once a server has
//! accepted a token, no other is offered it. The original stays, for programs of the first release.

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
        identity.drop_carried_tokens();
        if identity.token.as_ref().is_none_or(|token| known.contains(token)) {
            continue;
        }
        if identity.tls_hosts.is_empty() {
            identity.note_first_route(reached);
        }
        identity.copied_from = folder.strip_prefix(players).ok().map(Path::to_owned);
        identity.save(&to.take_unused()?.folder)?;
    }
    Ok(())
}

/// Notes, in the slot that a token was copied from, that it has found its server. Says whether it
/// could, which it cannot while another client holds that slot.
pub(super) fn mark_carried(folder: &Path, token: &str) -> io::Result<bool> {
    let Some(mut slot) = hold(folder)? else { return Ok(false) };
    if slot.identity.tokens().any(|own| own == token) {
        slot.identity.carried_tokens.push(token.into());
        slot.identity.save(folder)?;
    }
    Ok(true)
}
