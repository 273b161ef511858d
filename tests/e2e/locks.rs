//! Another program holds the store's write lock, as a backup tool or the `sqlite3` shell does.

use rusqlite::Connection;

use crate::rig::Transport::Tcp;
use crate::rig::*;

const WARNING: &str = "another program has locked the store";
const ERROR: &str = "nimatron.db locked; end that program";

fn lock(home: &Home) -> Connection {
    let db = home.open_store();
    db.execute_batch("BEGIN IMMEDIATE").unwrap();
    db
}

/// Says hello to a server whose store is locked, and waits until the server has noticed.
fn hello_and_wait(server: &mut Server) -> Peer {
    let mut peer = server.connect(Tcp);
    peer.send(&hello());
    server.process.expect(WARNING);
    peer
}

#[test]
fn the_server_warns_and_waits_and_then_goes_on() {
    let mut server = Server::start_with_log(Home::new(), "");
    let Duel { mut ann, bob: _bob, game } = server.duel(TRANSPORTS, &[5]);
    let other = lock(&server.home);
    let mut newcomer = hello_and_wait(&mut server);
    ann.send(&take(&game, 0, 0, 1));

    drop(other);
    newcomer.expect("welcome");
    ann.expect("moved");
}

#[test]
fn a_server_that_waits_can_still_be_stopped() {
    let mut server = Server::start_with_log(Home::new(), "");
    let _other = lock(&server.home);
    let mut newcomer = hello_and_wait(&mut server);

    server.process.signal("TERM");
    let stopped = server.process.finish();
    assert!(stopped.status == Some(1) && stopped.out.contains(ERROR), "{stopped:?}");
    assert_eq!(newcomer.next(), None);
}

#[test]
fn a_start_that_must_write_waits_for_a_while_and_then_names_the_cause() {
    let home = Home::with_store(include_bytes!("promises/store-1.db"));
    let other = lock(&home);
    let refused = home.run(SERVE, "");
    refused.assert_failed(1, ERROR);

    let mut process = home.start_after("exec", SERVE);
    process.expect(WARNING);
    drop(other);
    process.expect("listening on");
}
