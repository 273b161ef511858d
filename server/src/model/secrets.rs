//! Players' tokens and link codes, the server's own secret, and the comparing of keys.

use std::net::IpAddr;

use nimatron_protocol::{ErrorCode, Proof, Prove, Refusal};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use ring::hmac;
use ring::signature::{Ed25519KeyPair, KeyPair};
use sha2::{Digest, Sha256};

use super::codes::ALPHABET;

pub(crate) const REMOVED: &str = "The host has removed you from this server.";

const LINK_CODE_CHARS: usize = 8;
const PASS_BYTES: usize = 10;

/// A secret of 256 random bits. It has no `Debug`, so it cannot be logged by accident.
pub(crate) struct Token(pub String);

/// All that the store ever sees of a token or a link code.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct SecretHash(pub [u8; 32]);

impl Token {
    pub fn generate(rng: &mut impl Rng) -> Self {
        Self(hex::encode(rng.random::<[u8; 32]>()))
    }

    pub fn hash(&self) -> SecretHash {
        SecretHash(Sha256::digest(&self.0).into())
    }
}

/// A secret that is short enough to type, and is soon exchanged for a token.
pub(crate) struct LinkCode(pub String);

impl LinkCode {
    pub fn generate(rng: &mut impl Rng) -> Self {
        let letters = ALPHABET.choose_iter(rng).into_iter().flatten();
        Self(letters.take(LINK_CODE_CHARS).copied().map(char::from).collect())
    }

    /// A code as someone has typed it, in either letter case and with any spaces or dashes.
    pub fn read(typed: &str) -> Self {
        Self(typed.replace(|c: char| !c.is_alphanumeric(), "").to_uppercase())
    }

    pub fn hash(&self) -> SecretHash {
        SecretHash(Sha256::digest(&self.0).into())
    }
}

/// The secret by which a server proves its id, which is the public half.
pub(crate) struct SigningKey {
    pair: Ed25519KeyPair,
    for_passes: hmac::Key,
}

impl SigningKey {
    pub fn from_seed(seed: &[u8; 32]) -> Self {
        Self {
            pair: Ed25519KeyPair::from_seed_unchecked(seed).expect("any 32 bytes are a seed"),
            for_passes: hmac::Key::new(hmac::HMAC_SHA256, seed),
        }
    }

    /// The secret that stands for the server's key in invites. It tells nothing of the key, and
    /// changes with it.
    pub fn pass_for(&self, key: &str) -> String {
        let tag = hmac::sign(&self.for_passes, key.trim().as_bytes());
        hex::encode(&tag.as_ref()[..PASS_BYTES])
    }

    pub fn server_id(&self) -> String {
        hex::encode(self.pair.public_key())
    }

    pub fn prove(&self, asked: &Prove, client_address: IpAddr) -> Proof {
        let signature = self.pair.sign(asked.signed_text(client_address).as_bytes());
        Proof::builder()
            .server(self.server_id())
            .client_address(client_address)
            .signature(hex::encode(signature))
            .build()
    }
}

/// What a device is told whose token its player has revoked.
pub(crate) fn signed_out() -> Refusal {
    Refusal::new(
        ErrorCode::BadToken,
        "You have been signed out here, from another of your devices.",
    )
}

/// What a player whom the host has removed is told on their return.
pub(crate) fn token_of_removed() -> Refusal {
    let mut refusal = Refusal::new(ErrorCode::BadToken, REMOVED);
    refusal.removed = true;
    refusal
}

/// Compares hashes, so that the time taken tells nothing about the secret.
pub(crate) fn is_same_secret(given: &str, secret: &str) -> bool {
    Sha256::digest(given) == Sha256::digest(secret)
}
