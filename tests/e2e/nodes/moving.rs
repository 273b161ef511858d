//! `admin migrate` and `admin backup`, which move a store into PostgreSQL and out of it.

use std::fs;
use std::path::Path;

use rusqlite::Connection;
use rusqlite::types::Value;

use super::rig::*;
use crate::rig::*;

/// Every row of every table but SQLite's own, in order.
fn contents(store: &Path) -> Vec<String> {
    let db = Connection::open(store).unwrap();
    let sql = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name != 'sqlite_sequence'";
    let mut tables = db.prepare(sql).unwrap();
    let mut contents = Vec::new();
    for table in tables.query_map([], |row| row.get::<_, String>(0)).unwrap().flatten() {
        let mut select = db.prepare(&format!("SELECT * FROM {table}")).unwrap();
        let columns = select.column_count();
        let read = |row: &rusqlite::Row| (0..columns).map(|index| row.get(index)).collect();
        for row in select.query_map([], read).unwrap() {
            let values: Vec<Value> = row.unwrap();
            contents.push(format!("{table} {values:?}"));
        }
    }
    contents.sort();
    contents
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_store_goes_to_postgresql_and_back_whole() {
    let postgres = Postgres::start();
    let url = postgres.url();
    let migrate = format!("admin migrate --database {url}");
    let mut server =
        Server::start_alone(Home::with_store(include_bytes!("../promises/store-6.db")), "");
    let mut load = Load::new();
    load.resume(&[&server]);
    load.play_until(1500, || ());
    assert!(server.home.run(&migrate, "").err.contains("stop it first"));
    server.process.kill();

    // These fill more than a page, and leave the highest number to a player who has gone.
    let add_guests = "WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < 1200)
        INSERT INTO players (id, name, likeness, stem, suffix, bot) SELECT n + 1000, n, n, n, 1, 0 FROM up;
        DELETE FROM players WHERE id = 2200";
    server.home.open_store().execute_batch(add_guests).unwrap();

    let home = &server.home;
    let migrated = home.run(&migrate, "");
    assert!(migrated.out.contains("Copied") && !migrated.out.contains(PASSWORD), "{migrated:?}");
    home.run(&format!("admin backup copy.db --database {url}"), "").assert_status(0);
    assert_eq!(contents(&home.path().join("copy.db")), contents(&home.store()));
    home.shell("test $(ls | grep -c copy) = 1");

    let again = home.run(&migrate, "");
    again.assert_failed(1, "give an empty database");

    let node = node(&url, "");
    let restored = Server::start_alone(Home::with_store(home.read_bytes("copy.db")), "");
    node.player(Transport::Tcp, "newcomer");
    assert_eq!(postgres.sql("SELECT id FROM players WHERE name = 'newcomer'"), "2201");
    assert_eq!(node.id(), restored.id());
    load.check_all(&[&node]);
    assert!(home.run(&migrate, "").err.contains("a node is running"));
    assert!(node.home.run("admin backup other.db", "").err.contains("--database"));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn the_first_releases_store_is_copied_and_left_as_it_was() {
    let postgres = Postgres::start();
    let original = include_bytes!("../promises/store-1.db");
    let home = Home::with_store(original);
    home.run(&format!("admin migrate --database {}", postgres.url()), "").assert_status(0);

    let store = home.store();
    let games = contents(&store).iter().filter(|row| row.starts_with("games ")).count();
    assert_eq!(postgres.sql("SELECT count(*) FROM games"), games.to_string());
    assert!(fs::read(store).unwrap() == original, "the file was changed");
}
