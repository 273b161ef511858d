//! How a server shows which one it is, before a client gives it a token.

use std::net::IpAddr;

use bon::Builder;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Asks the server to prove its id. It needs no `hello`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Prove {
    /// Text that nobody could have foreseen, so that no earlier proof will do.
    pub random: String,
}

impl Prove {
    /// A request for a proof with this text in it.
    pub fn new(random: impl Into<String>) -> Self {
        Self { random: random.into() }
    }

    /// The text that the server signs for a client at this address.
    pub fn signed_text(&self, client_address: IpAddr) -> String {
        format!("nimatron proof {client_address} {}", self.random)
    }
}

/// A server's id, and a signature that only that server can have made.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Proof {
    /// The id, which is an Ed25519 public key in hexadecimal.
    pub server: String,
    /// Where the server sees the connection come from. If that is not the client's own address,
    /// then something stands between the two.
    pub client_address: IpAddr,
    /// The signature of `nimatron proof CLIENT_ADDRESS RANDOM`, in hexadecimal.
    pub signature: String,
}
