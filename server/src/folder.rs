//! The files that a server keeps beside its store, for the host's tools to find it by.

use std::fs;
use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};

use nimatron_files::replace_private_file;

use crate::model::Token;

const KEY_FILE: &str = "admin.key";
const ADDRESS_FILE: &str = "address";

/// How the host's tools reach the server of a data folder.
#[non_exhaustive]
pub struct AdminAccess {
    /// Where it listens, or last did.
    pub address: SocketAddr,
    /// The admin key.
    pub key: String,
}

impl AdminAccess {
    /// Reads it from a data folder.
    pub fn read(data: &Path) -> io::Result<Self> {
        let address = read(&address_file(data))?.parse().map_err(io::Error::other)?;
        Ok(Self { address, key: read(&data.join(KEY_FILE))? })
    }
}

fn read(path: &Path) -> io::Result<String> {
    Ok(fs::read_to_string(path)?.trim().into())
}

/// The folder's admin key, which is made if it has none.
pub(crate) fn admin_key(data: &Path) -> io::Result<String> {
    let path = data.join(KEY_FILE);
    match read(&path) {
        Ok(key) if !key.is_empty() => return Ok(key),
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        _ => {}
    }
    let Token(key) = Token::generate(&mut rand::rng());
    replace_private_file(&path, format!("{key}\n").as_bytes())?;
    Ok(key)
}

pub(crate) fn address_file(data: &Path) -> PathBuf {
    data.join(ADDRESS_FILE)
}

pub(crate) fn note_address(data: &Path, mut address: SocketAddr) -> io::Result<()> {
    if address.ip().is_unspecified() {
        // A listener on `[::]` takes IPv4 too, and some containers have no `::1`.
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    replace_private_file(&address_file(data), format!("{address}\n").as_bytes())
}
