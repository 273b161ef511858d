//! What a store of any kind starts with: its version and its secrets.

/// The version of the stores that this program writes.
pub const STORE_VERSION: u32 = 8;

/// The secrets that a store is given if it has none yet.
pub(super) struct NewSecrets {
    pub code_key: [u8; 16],
    pub signing_seed: [u8; 32],
}

impl NewSecrets {
    pub fn random() -> Self {
        Self { code_key: rand::random(), signing_seed: rand::random() }
    }
}

/// With these, a test's codes are the same in every run.
#[cfg(test)]
pub(super) const FIXED_SECRETS: NewSecrets =
    NewSecrets { code_key: [7; 16], signing_seed: [7; 32] };
