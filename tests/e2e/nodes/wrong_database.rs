//! What a host is told when a node cannot use its database.

use rcgen::{CertifiedKey, generate_simple_self_signed};

use super::rig::*;
use crate::rig::*;

/// Checks that a node ends with one line, which names the cause and not the password.
#[track_caller]
fn assert_refused(home: &Home, url: &str, cause: &str) {
    let finished = home.run(&format!("{SERVE} --database {url}"), "");
    finished.assert_status(1);
    assert!(finished.err.contains(cause) && finished.err.lines().count() == 1, "{finished:?}");
    assert!(finished.out.is_empty() && !finished.err.contains(PASSWORD), "{finished:?}");
}

#[test]
fn a_url_that_cannot_be_read_is_refused_without_being_repeated() {
    assert_refused(
        &Home::new(),
        &format!("mysql://nim:{PASSWORD}@127.0.0.1:1/nim"),
        "postgres://USER",
    );

    let without_flag = Home::new().run(&format!("{SERVE} {}", url_at("127.0.0.1:1")), "");
    assert!(without_flag.err.contains("unexpected argument"), "{without_flag:?}");
    assert!(!without_flag.err.contains(PASSWORD), "{without_flag:?}");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn each_wrong_url_password_and_version_is_named() {
    let postgres = Postgres::start();
    let url = postgres.url();
    let home = Home::new();
    postgres.sql("CREATE DATABASE postgres_latin ENCODING LATIN1 LOCALE 'C' TEMPLATE template0");
    assert_refused(&home, &format!("{url}_latin"), "its encoding is LATIN1");
    assert_refused(&home, &format!("{url}_missing"), "does not exist; make it with createdb");
    assert_refused(&home, &url.replace('@', "x@"), "password authentication failed");
    assert_refused(&home, &url.replace(&format!(":{PASSWORD}"), ""), "password missing");
    assert_refused(&home, &format!("{url}?sslmode=verify-full"), "does not support TLS");

    postgres.sql("CREATE TABLE games (name TEXT)");
    assert_refused(&home, &url, "an empty database of its own");
    postgres.sql("DROP TABLE games");

    // A running node stops too, once a newer one has migrated the store.
    let [_leader, mut follower] = pair(&postgres, "");
    postgres.sql("UPDATE nimatron SET version = 99");
    assert_refused(&home, &url, "newer Nimatron (store version 99");
    let finished = follower.process.finish();
    finished.assert_status(1);
    assert!(finished.out.contains("newer Nimatron"), "{finished:?}");

    postgres.crash();
    assert_refused(&home, &url, "that PostgreSQL is running");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn the_databases_certificate_is_checked() {
    let certify = || generate_simple_self_signed(["127.0.0.1".into()]).unwrap();
    let CertifiedKey { cert, signing_key } = certify();
    let postgres = Postgres::start_with(&[
        ("server.crt", cert.pem()),
        ("server.key", signing_key.serialize_pem()),
    ]);
    let url = postgres.url();
    let home = Home::new();
    home.write("right.pem", cert.pem());
    home.write("wrong.pem", certify().cert.pem());

    for options in ["sslmode=require", "sslmode=prefer", "sslrootcert=wrong.pem"] {
        assert_refused(&home, &format!("{url}?{options}"), "invalid peer certificate");
    }
    let other_name = url.replace("127.0.0.1", "localhost");
    assert_refused(&home, &format!("{other_name}?sslrootcert=right.pem"), "not valid for name");

    let node = node(&format!("{url}?sslrootcert={}", home.path().join("right.pem").display()), "");
    node.player(Transport::Tcp, "ann");
    let is_encrypted = "SELECT bool_and(ssl) FROM pg_stat_ssl JOIN pg_stat_activity USING (pid)
        WHERE application_name = 'nimatron'";
    assert_eq!(postgres.sql(is_encrypted), "t");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_node_does_not_become_an_empty_server_when_its_store_or_its_flag_goes() {
    let postgres = Postgres::start();
    let mut node = node(&postgres.url(), "");
    wait_until_healthy(&node);
    postgres.sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public");
    node.process.finish().assert_status(1);

    let alone = node.home.run(SERVE, "");
    alone.assert_failed(1, "is a node's folder");

    // This one has no commit that could fail, and would find the lock free.
    let [_leader, mut follower] = pair(&postgres, "");
    postgres.sql("UPDATE server SET signing_seed = sha256('another server')");
    assert!(follower.process.finish().out.contains("no longer has this server's store"));
}
