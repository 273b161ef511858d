//! Checks a server's proof of its id.

use std::net::IpAddr;

use nimatron_protocol::{Proof, Prove};
use ring::signature::{ED25519, UnparsedPublicKey};

/// A server that has proved which one it is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ProvenServer {
    /// Its id, which stays the same at any address.
    pub id: String,
    /// It saw the connection come from this machine. Otherwise something stands in between, such as
    /// a router or a proxy, or an impostor who has only passed the question on.
    pub is_direct: bool,
}

impl ProvenServer {
    /// The server that a proof shows, unless the proof is false. `own_address` is our end of the
    /// connection that it came on.
    pub(super) fn check(asked: &Prove, proof: &Proof, own_address: Option<IpAddr>) -> Option<Self> {
        let key = hex::decode(&proof.server).ok()?;
        let signature = hex::decode(&proof.signature).ok()?;
        let signed = asked.signed_text(proof.client_address);
        UnparsedPublicKey::new(&ED25519, &key).verify(signed.as_bytes(), &signature).ok()?;

        let is_direct = own_address.is_some_and(|own| own.to_canonical() == proof.client_address);
        Some(Self { id: hex::encode(key), is_direct })
    }

    /// Whether a token that was meant for an `expected` server may be given to this one.
    pub(super) fn is_as_good_as(&self, expected: &Self) -> bool {
        self.id == expected.id && (self.is_direct || !expected.is_direct)
    }
}
