//! The files that a server keeps beside its store, for the host's tools to find it by.

use std::fmt::Display;
use std::fs;
use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};

use nimatron_files::replace_private_file;

use crate::config::DatabaseUrl;
use crate::model::Token;

const KEY_FILE: &str = "admin.key";
const ADDRESS_FILE: &str = "address";
const DATABASE_FILE: &str = "database";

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

fn write(path: &Path, line: impl Display) -> io::Result<()> {
    replace_private_file(path, format!("{line}\n").as_bytes())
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
    write(&path, &key)?;
    Ok(key)
}

/// If a folder is a node's: the database that has its store, without the password.
pub fn database_of(data: &Path) -> Option<String> {
    read(&data.join(DATABASE_FILE)).ok()
}

/// Makes a folder a node's, with the admin key that all the nodes share.
pub(crate) fn note_database(data: &Path, url: &DatabaseUrl, admin_key: &str) -> io::Result<()> {
    write(&data.join(KEY_FILE), admin_key)?;
    write(&data.join(DATABASE_FILE), url)
}

/// Makes a folder that was a node's an ordinary one.
pub(crate) fn forget_database(data: &Path) -> io::Result<()> {
    let Some(database) = database_of(data) else { return Ok(()) };
    tracing::warn!(
        database,
        "this folder was a node's; without --database, it serves its older store by itself"
    );
    fs::remove_file(data.join(DATABASE_FILE))
}

pub(crate) fn address_file(data: &Path) -> PathBuf {
    data.join(ADDRESS_FILE)
}

pub(crate) fn note_address(data: &Path, mut address: SocketAddr) -> io::Result<()> {
    if address.ip().is_unspecified() {
        // A listener on `[::]` takes IPv4 too, and some containers have no `::1`.
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    write(&address_file(data), address)
}
