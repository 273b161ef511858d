//! The PostgreSQL database that a server's nodes share, and how safely it is reached.

use std::error::Error;
use std::fmt;
use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use percent_encoding::percent_decode_str;
use rustls::{ClientConfig, RootCertStore};
use tokio_postgres::config::{Host, LoadBalanceHosts, SslMode, TargetSessionAttrs};

use super::tls::{provider, read_chain};

const USUAL_PORT: u16 = 5432;

/// How long each of a URL's hosts has to take a connection.
const CONNECT_WAIT: Duration = Duration::from_secs(3);

/// A PostgreSQL database, read from a URL such as `postgres://user:password@host/name`.
///
/// It is shown without its password.
#[derive(Clone)]
pub struct DatabaseUrl {
    pub(crate) connection: tokio_postgres::Config,
    /// It always checks the database's certificate and name.
    pub(crate) tls: ClientConfig,
}

/// Why a text is not a [`DatabaseUrl`]. It does not repeat the text, which may hold a password.
#[derive(Debug, thiserror::Error)]
#[error("cannot read the database's URL: {0}")]
pub struct DatabaseUrlError(String);

impl DatabaseUrlError {
    fn new(why: impl ToString) -> Self {
        Self(why.to_string())
    }
}

impl FromStr for DatabaseUrl {
    type Err = DatabaseUrlError;

    fn from_str(text: &str) -> Result<Self, DatabaseUrlError> {
        let text = text.trim();
        check_form(text)?;
        let (rest, tls_options) = TlsOptions::take_from(text)?;
        let mut connection = tokio_postgres::Config::from_str(&rest)
            .map_err(|error| DatabaseUrlError::new(error.source().unwrap_or(&error)))?;
        if connection.get_hosts().is_empty() {
            return Err(DatabaseUrlError::new("it names no host, such as localhost"));
        }

        let is_local = connection.get_hosts().iter().all(is_this_machine)
            && connection.get_hostaddrs().iter().all(IpAddr::is_loopback);
        let usual_mode = if is_local { SslMode::Disable } else { SslMode::Require };
        let mode = tls_options.mode.unwrap_or(usual_mode);
        connection.ssl_mode(mode).target_session_attrs(TargetSessionAttrs::ReadWrite);
        // In a fixed order, a first host that hangs would keep every try from reaching the others.
        connection.load_balance_hosts(LoadBalanceHosts::Random);
        if connection.get_connect_timeout().is_none() {
            connection.connect_timeout(CONNECT_WAIT);
        }
        if connection.get_application_name().is_none() {
            connection.application_name("nimatron");
        }
        Ok(Self { connection, tls: tls_config(mode, tls_options.authorities.as_deref())? })
    }
}

/// Refuses a URL in which a part of the password could be taken for a name, and so be shown.
fn check_form(text: &str) -> Result<(), DatabaseUrlError> {
    if text.is_empty() {
        return Err(DatabaseUrlError::new("it is empty; check --database and NIMATRON_DATABASE"));
    }
    let Some(("postgres" | "postgresql", rest)) = text.split_once("://") else {
        return Err(DatabaseUrlError::new("write it as postgres://USER:PASSWORD@HOST:PORT/NAME"));
    };
    match rest.split_once('@') {
        Some((user, place)) if place.contains('@') || user.contains('?') => {
            Err(DatabaseUrlError::new("in a password, write each @ as %40, and each ? as %3F"))
        }
        _ => Ok(()),
    }
}

/// The options that `tokio_postgres` knows only in part.
#[derive(Default)]
struct TlsOptions {
    mode: Option<SslMode>,
    authorities: Option<PathBuf>,
}

impl TlsOptions {
    /// Gives the URL without them too.
    fn take_from(url: &str) -> Result<(String, Self), DatabaseUrlError> {
        let (base, query) = url.split_once('?').unwrap_or((url, ""));
        let mut options = Self::default();
        let mut others = Vec::new();
        for option in query.split('&').filter(|option| !option.is_empty()) {
            match option.split_once('=') {
                Some(("sslmode", mode)) => options.mode = Some(parse_mode(mode)?),
                Some(("sslrootcert", file)) => {
                    let file = percent_decode_str(file).decode_utf8_lossy();
                    options.authorities = (file != "system").then(|| file.into_owned().into());
                    options.mode.get_or_insert(SslMode::Require);
                }
                _ => others.push(option),
            }
        }
        Ok((format!("{base}?{}", others.join("&")), options))
    }
}

fn parse_mode(mode: &str) -> Result<SslMode, DatabaseUrlError> {
    match mode {
        "disable" => Ok(SslMode::Disable),
        "prefer" => Ok(SslMode::Prefer),
        "require" | "verify-ca" | "verify-full" => Ok(SslMode::Require),
        _ => Err(DatabaseUrlError::new(
            "sslmode can be verify-full, verify-ca, require, prefer or disable",
        )),
    }
}

fn is_this_machine(host: &Host) -> bool {
    match host {
        Host::Tcp(name) => {
            name == "localhost" || name.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
        }
        #[cfg(unix)]
        Host::Unix(_) => true,
    }
}

/// Trusts the certificates in a PEM file, or else the system's.
fn tls_config(mode: SslMode, authorities: Option<&Path>) -> Result<ClientConfig, DatabaseUrlError> {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(match authorities {
        _ if mode == SslMode::Disable => Vec::new(),
        Some(file) => read_chain(file).map_err(DatabaseUrlError::new)?,
        None => rustls_native_certs::load_native_certs().certs,
    });
    let builder = ClientConfig::builder_with_provider(provider())
        .with_safe_default_protocol_versions()
        .expect("ring has ciphers for the default versions");
    Ok(builder.with_root_certificates(roots).with_no_client_auth())
}

impl fmt::Display for DatabaseUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let connection = &self.connection;
        let ports = connection.get_ports().iter().copied().chain(std::iter::repeat(USUAL_PORT));
        let hosts = connection.get_hosts().iter().zip(ports).map(|(host, port)| match host {
            Host::Tcp(name) if name.contains(':') => format!("[{name}]:{port}"),
            Host::Tcp(name) => format!("{name}:{port}"),
            #[cfg(unix)]
            Host::Unix(folder) => folder.display().to_string().replace('/', "%2F"),
        });
        let user = connection.get_user().map(|user| format!("{user}@")).unwrap_or_default();
        let name = connection.get_dbname().unwrap_or_default();
        write!(f, "postgres://{user}{}/{name}", Vec::from_iter(hosts).join(","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_password_is_shown_neither_in_a_url_nor_in_its_refusal() {
        for (text, shown) in [
            ("postgres://ann:hush@db/nim", "postgres://ann@db:5432/nim"),
            (" postgresql://ann:hush%40hush@[::1]:9,db/nim ", "postgres://ann@[::1]:9,db:5432/nim"),
            ("postgres://db/nim?user=ann&password=hush", "postgres://ann@db:5432/nim"),
            ("postgres://ann:hush/hush@db", "postgres://ann@db:5432/"),
            ("postgres://ann:hush@hush@db/nim", "%40"),
            ("postgres://db/nim?password=hush@hush", "%40"),
            ("postgres://ann:hush/nim", "port"),
            ("postgres://ann:hush@/nim", "no host"),
            ("postgres://ann:hush@db/nim?sslmode=hush", "verify-full"),
            ("postgres://ann:hush@db/nim?colour=hush", "colour"),
            ("postgres://ann:hush@db/nim?sslrootcert=no%20file", "no file"),
            ("mysql://ann:hush@db/nim", "postgres://USER"),
        ] {
            let parsed = text.parse::<DatabaseUrl>();
            let said = parsed.map_or_else(|error| error.to_string(), |url| url.to_string());
            assert!(said.contains(shown) && !said.contains("hush"), "{text}: {said}");
        }
    }

    #[test]
    fn tls_is_needed_beyond_this_machine_unless_it_is_turned_off() {
        for (text, mode) in [
            ("postgres://localhost/nim", SslMode::Disable),
            ("postgres://[::1],127.0.0.1/nim", SslMode::Disable),
            ("postgres://localhost,db/nim", SslMode::Require),
            ("postgres://localhost/nim?hostaddr=192.0.2.1", SslMode::Require),
            ("postgres://localhost/nim?sslrootcert=system", SslMode::Require),
            ("postgres://db/nim?sslmode=disable", SslMode::Disable),
            ("postgres://localhost/nim?sslmode=verify-full", SslMode::Require),
        ] {
            assert_eq!(
                text.parse::<DatabaseUrl>().unwrap().connection.get_ssl_mode(),
                mode,
                "{text}"
            );
        }
    }
}
