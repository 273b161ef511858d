//! What can go wrong for a client, each in one line that says what to try.

use std::io;
use std::path::PathBuf;

use nimatron_protocol::{ErrorCode, Refusal, VERSION, printable};

/// Why a client cannot go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Nothing answers there.
    #[error(
        "no server at {server} ({why}); check the address and port, or start one with `nimatron serve`"
    )]
    Unreachable {
        /// The address that was tried.
        server: String,
        /// What the network said.
        why: String,
    },
    /// Something answers there, but not in this protocol.
    #[error(
        "{server} does not answer as a Nimatron server ({why}); check the port against the one that \
         `nimatron serve` prints"
    )]
    Stranger {
        /// The address that was tried.
        server: String,
        /// What it did instead.
        why: String,
    },
    /// The server's certificate is not one that we trust.
    #[error("cannot trust {server}: {why}")]
    Untrusted {
        /// The address that was tried.
        server: String,
        /// What is wrong with the certificate, and what to do about it.
        why: String,
    },
    /// Only one end uses TLS, or the two cannot agree on how.
    #[error("cannot connect to {server}: {why}")]
    Tls {
        /// The address that was tried.
        server: String,
        /// What went wrong, and what to do about it.
        why: String,
    },
    /// The server speaks other versions of the protocol.
    #[error(
        "{server} speaks protocol version {supported}, and this program speaks {VERSION}; install the \
         same Nimatron release on both machines"
    )]
    Version {
        /// The address that was tried.
        server: String,
        /// The versions that it speaks.
        supported: String,
    },
    /// The server refused a request.
    #[error("{}{}", printable(&.0.message), advice(.0))]
    Refused(#[from] Refusal),
    /// What was asked for cannot be set up.
    #[error("{0}")]
    Setup(String),
    /// The saved identities cannot be read or written.
    #[error("cannot use {path} ({source}); set NIMATRON_HOME to a folder that you can write")]
    Slot {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// The terminal or pipe cannot be written.
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
    /// The server answered a request with the wrong kind of message.
    #[error("the server gave an answer that this program does not understand; update Nimatron")]
    Unexpected,
    /// The client has already failed, or was closed.
    #[error("the connection is closed")]
    Closed,
    /// What answers there cannot prove that it is the server that was meant, or that it says it is.
    #[error(
        "{server} cannot prove that it is the same server as before, so it is not told who you are; \
         ask the host for the server's address"
    )]
    OtherServer {
        /// The address that was tried.
        server: String,
    },
    /// None of a server's several addresses would serve, each for one of these reasons.
    #[error("none of the server's addresses works: {}", causes(.0))]
    EveryAddress(Vec<Error>),
}

/// Each address's failure in a few words.
fn causes(failures: &[Error]) -> String {
    let cause = |failure: &Error| match failure {
        Error::Unreachable { server, why } | Error::Stranger { server, why } => {
            format!("{server} ({why})")
        }
        other => other.to_string().trim_end_matches('.').into(),
    };
    Vec::from_iter(failures.iter().map(cause)).join("; ")
}

/// What to try after a refusal, where the server cannot know it.
fn advice(refusal: &Refusal) -> &'static str {
    match refusal.code {
        ErrorCode::BadKey => " A server's key goes after --key.",
        _ => "",
    }
}

impl Error {
    /// A server of the first release has been asked for a feature that came later.
    pub(crate) fn too_old(feature: &str) -> Self {
        Self::Setup(format!("This server is too old for {feature}. Its host can upgrade it."))
    }
}
