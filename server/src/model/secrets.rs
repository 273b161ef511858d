//! Players' tokens, and the comparing of keys.

use rand::{Rng, RngExt};
use sha2::{Digest, Sha256};

/// A secret of 256 random bits. It has no `Debug`, so it cannot be logged by accident.
pub(crate) struct Token(pub String);

/// All that the store ever sees of a token.
pub(crate) struct TokenHash(pub [u8; 32]);

impl Token {
    pub fn generate(rng: &mut impl Rng) -> Self {
        Self(hex::encode(rng.random::<[u8; 32]>()))
    }

    pub fn hash(&self) -> TokenHash {
        TokenHash(Sha256::digest(&self.0).into())
    }
}

/// Compares hashes, so that the time taken tells nothing about the secret.
pub(crate) fn is_same_secret(given: &str, secret: &str) -> bool {
    Sha256::digest(given) == Sha256::digest(secret)
}
