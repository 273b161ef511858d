//! What only PostgreSQL does. These are ignored unless asked for, with `NIMATRON_TEST_DATABASE` set.

use std::collections::BTreeSet;
use std::thread;

use super::rig::*;
use crate::config::{DatabaseUrl, Node};
use crate::store::copy::TABLES;
use crate::store::for_tests::new_schema;
use crate::store::value::params;
use crate::store::{Candidate, ElectionOutcome, Store, StoreError};

fn schema() -> DatabaseUrl {
    new_schema().expect("NIMATRON_TEST_DATABASE names a database")
}

fn texts(store: &Store, sql: &'static str) -> BTreeSet<String> {
    store.db().run(store.db().query(sql, params![]).values()).unwrap().into_iter().collect()
}

#[test]
#[ignore = "needs PostgreSQL"]
fn both_databases_have_the_same_columns_and_a_copy_takes_every_table() {
    let in_sqlite = texts(
        &Store::in_memory(),
        "SELECT t.name || '.' || c.name FROM sqlite_schema t, pragma_table_info(t.name) c
         WHERE t.type = 'table' AND t.name != 'sqlite_sequence'",
    );
    let in_postgres = texts(
        &Store::in_schema(&schema()),
        "SELECT CAST(table_name || '.' || column_name AS TEXT) FROM information_schema.columns
         WHERE table_schema = current_schema() AND table_name NOT IN ('nimatron', 'room_numbers')",
    );
    assert_eq!(in_sqlite, in_postgres);

    let tables = in_sqlite.iter().map(|column| column.split_once('.').unwrap().0);
    assert_eq!(BTreeSet::from_iter(tables), TABLES.map(|(table, _)| table).into());
}

#[test]
#[ignore = "needs PostgreSQL"]
fn of_nodes_that_start_together_one_makes_the_store_and_leads() {
    let node = Node::new(schema(), "here:1");
    let decide = || {
        let mut candidate = Candidate::new(node.clone());
        let tries = (0..100_000).map(|_| candidate.try_to_lead().unwrap());
        tries.into_iter().find(|outcome| !matches!(outcome, ElectionOutcome::Undecided)).unwrap()
    };
    let outcomes =
        thread::scope(|scope| [(); 4].map(|()| scope.spawn(decide)).map(|one| one.join().unwrap()));

    let winners = outcomes.iter().filter(|outcome| matches!(outcome, ElectionOutcome::Won(..)));
    assert_eq!(winners.count(), 1);
    for outcome in &outcomes {
        let (ElectionOutcome::Won(_, leader) | ElectionOutcome::Lost(leader)) = outcome else {
            panic!("each has waited for a decision");
        };
        assert_eq!(leader.epoch, 1);
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_leader_that_has_lost_its_lock_but_not_its_session_commits_nothing() {
    let url = schema();
    let mut old = Store::in_schema(&url);
    old.commit(vec![created(0)]).unwrap();
    old.execute("SELECT pg_advisory_unlock_all()");
    let mut new = Store::in_schema(&url);

    let error = old.commit(vec![created(1)]).err().unwrap();
    assert!(matches!(error, StoreError::DatabaseUnavailable { .. }));
    assert!(error.to_string().contains("another node has taken the lead"), "{error}");
    assert!(old.commit(Vec::new()).is_err(), "it has made itself a new session");
    new.reopen();
    assert_eq!(new.recover().unwrap().tables.len(), 1);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_statement_that_cannot_be_sent_keeps_the_rest_of_its_batch_from_being_committed() {
    let store = Store::in_schema(&schema());
    let db = store.db();
    db.begin_commit().unwrap();
    for id in [params![1_u64], params!["no number"], params![3_u64]] {
        db.execute("INSERT INTO games (id) VALUES (?1)", id);
    }
    db.commit();
    assert!(db.flush().is_err());

    let reader = store.open_reader().unwrap();
    let db = &reader.database.db;
    assert_eq!(
        db.run(db.query("SELECT count(*) FROM games", params![]).value()).unwrap(),
        Some(0_u64)
    );
}
