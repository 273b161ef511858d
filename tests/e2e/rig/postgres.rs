//! PostgreSQL for tests, from Debian's package.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use super::sockets;

/// The password of each test's own PostgreSQL.
pub const PASSWORD: &str = "hush-hush";

/// A PostgreSQL on loopback that one test may do anything to. It is stopped on drop.
pub struct Postgres {
    folder: TempDir,
    pub address: String,
}

impl Postgres {
    pub fn start() -> Self {
        Self::start_with(&[])
    }

    /// Puts these files in its data folder first. With a `server.crt`, it serves TLS.
    pub fn start_with(files: &[(&str, String)]) -> Self {
        let mut postgres = Self { folder: tempfile::tempdir().unwrap(), address: String::new() };
        let folder = postgres.folder.path();
        if is_root() {
            succeed(Command::new("chown").arg("postgres").arg(folder));
        }
        fs::write(folder.join("password"), PASSWORD).unwrap();
        postgres.as_owner(
            "initdb -D data -U nim --pwfile password --auth password -E UTF8 --no-locale -N",
        );

        for (name, text) in files {
            fs::write(folder.join(name), text).unwrap();
            postgres.as_owner(&format!("install -m 600 {name} data/"));
        }
        // The port is chosen late, so that nothing else takes it first.
        postgres.address = sockets::free_address();
        let (_, port) = postgres.address.split_once(':').unwrap();
        let has_tls = folder.join("server.crt").exists();
        let settings = format!(
            "listen_addresses = '127.0.0.1'\nport = {port}\nunix_socket_directories = ''\n\
             fsync = off\nssl = {has_tls}\n"
        );
        fs::write(folder.join("data/postgresql.auto.conf"), settings).unwrap();
        postgres.start_again();
        postgres
    }

    pub fn url(&self) -> String {
        url_at(&self.address)
    }

    pub fn sql(&self, sql: &str) -> String {
        run_sql(&self.url(), sql)
    }

    pub fn run_file(&self, file: &Path) {
        let mut psql = Command::new(programs().join("psql"));
        succeed(psql.args([&self.url(), "-Xv", "ON_ERROR_STOP=1", "-f"]).arg(file));
    }

    /// Ends it with no warning, so that it must recover at its next start.
    pub fn crash(&self) {
        self.as_owner("pg_ctl -D data -m immediate stop");
    }

    pub fn start_again(&self) {
        self.as_owner("pg_ctl -D data -l log start");
    }

    #[track_caller]
    fn as_owner(&self, script: &str) {
        succeed(&mut self.owners_command(script));
    }

    /// PostgreSQL refuses to run as root.
    fn owners_command(&self, script: &str) -> Command {
        let wrapper = if is_root() { "runuser -u postgres --" } else { "" };
        let path = format!("{}:{}", programs().display(), std::env::var("PATH").unwrap());
        let mut command = Command::new("sh");
        command
            .args(["-c", &format!("{wrapper} {script}")])
            .env("PATH", path)
            .current_dir(&self.folder);
        command
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        // It may have been ended already.
        let _ = self.owners_command("pg_ctl -D data -m immediate stop").output();
    }
}

/// The URL of a test's own PostgreSQL, by way of this address.
pub fn url_at(address: &str) -> String {
    format!("postgres://nim:{PASSWORD}@{address}/postgres")
}

/// The URL of an empty schema, if `NIMATRON_TEST_DATABASE` asks for the tests to run on PostgreSQL.
pub fn new_schema() -> Option<String> {
    let url = std::env::var("NIMATRON_TEST_DATABASE").ok()?;
    let schema = format!("test_{}", rand::random::<u64>());
    run_sql(&url, &format!("CREATE SCHEMA {schema}"));
    Some(format!("{url}?options=-csearch_path%3D{schema}"))
}

fn run_sql(url: &str, sql: &str) -> String {
    succeed(Command::new(programs().join("psql")).args([url, "-XAtc", sql])).trim().into()
}

fn programs() -> PathBuf {
    let versions = Path::new("/usr/lib/postgresql").read_dir().expect("PostgreSQL is installed");
    versions.map(|entry| entry.unwrap().path()).max().unwrap().join("bin")
}

fn is_root() -> bool {
    succeed(Command::new("id").arg("-u")).trim() == "0"
}

#[track_caller]
fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}
