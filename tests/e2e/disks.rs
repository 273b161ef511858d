//! Data folders that cannot be used: each gets a clear message, and its data is left alone.

use std::fs;

#[cfg(unix)]
use serde_json::{Value, json};

use crate::rig::*;

/// What a server that must not start says, having checked that the store and its log are unchanged.
fn refusal(server: &Server) -> String {
    let files = [server.home.store(), server.home.store().with_extension("db-wal")];
    let contents = || files.each_ref().map(|file| fs::read(file).unwrap_or_default());
    let before = contents();

    let refused = server.home.run(SERVE, "");
    assert_eq!((refused.status, refused.out.as_str()), (Some(1), ""), "{refused:?}");
    assert!(contents() == before, "the data was touched");
    refused.err
}

/// A killed server, whose latest game is still in the log beside its store.
fn killed() -> Server {
    let mut server = Server::start("");
    server.duel(TRANSPORTS, &[5]);
    server.process.kill();
    server
}

#[test]
fn a_second_server_on_the_folder_is_turned_away_and_the_first_goes_on() {
    let server = Server::start("");
    let Duel { mut ann, bob: _bob, game } = server.duel(TRANSPORTS, &[5]);

    // A running server writes to its store in its own time, which would look like the second's doing.
    #[cfg(unix)]
    server.process.signal("STOP");
    assert!(refusal(&server).contains("another server is using"));
    #[cfg(unix)]
    server.process.signal("CONT");

    ann.ask(&take(&game, 0, 0, 1), "moved");
    assert!(server.home.output("admin players").contains("ann"));
}

#[test]
fn a_damaged_store_is_named_and_left_alone() {
    let server = killed();
    let db = server.home.open_store();
    db.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)").unwrap();
    drop(db);
    let sound = fs::read(server.home.store()).unwrap();

    let damages: [fn(&mut Vec<u8>); 3] = [
        |bytes| bytes[..16].fill(b'x'),
        |bytes| bytes.truncate(bytes.len() / 2),
        |bytes| bytes[3 * 4096..][..4096].fill(0xff),
    ];
    for damage in damages {
        let mut bytes = sound.clone();
        damage(&mut bytes);
        fs::write(server.home.store(), bytes).unwrap();

        let why = refusal(&server);
        assert!(why.contains("nimatron.db is damaged") && why.contains("backup"), "{why}");
    }
}

#[test]
fn a_newer_store_is_named_and_left_alone_log_and_all() {
    let server = killed();
    let db = server.home.open_store();
    db.set_db_config(rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true).unwrap();
    db.pragma_update(None, "user_version", nimatron_server::STORE_VERSION + 1).unwrap();
    drop(db);

    assert!(refusal(&server).contains("written by a newer Nimatron"));
}

/// Plays until the server can save no more, and returns the last ply that the players saw.
#[cfg(unix)]
fn play_until_it_stops(duel: &mut Duel) -> u64 {
    for ply in 0..5000 {
        duel.send_move(ply);
        if [duel.ann.next(), duel.bob.next()] == [None, None] {
            return ply;
        }
    }
    panic!("the disk never filled");
}

#[cfg(unix)]
fn ply_on_return(server: &Server, token: &Value) -> Value {
    server.resume(Transport::Tcp, token).expect("state")["ply"].take()
}

#[cfg(unix)]
#[test]
fn a_failed_write_stops_the_server_and_nobody_is_told_that_it_worked() {
    let mut server = Server::start_after(Home::new(), "ulimit -f 1024; exec");
    let mut duel = server.duel(TRANSPORTS, &[10_000]);
    let seen = play_until_it_stops(&mut duel);
    let stopped = server.process.finish();
    assert!(stopped.status == Some(1) && stopped.out.contains("free space"), "{stopped:?}");

    server.start_again();
    assert_eq!(ply_on_return(&server, &duel.ann.token), seen);
}

#[test]
fn each_file_that_cannot_be_written_stops_the_start() {
    for file in ["lock", "nimatron.db", "nimatron.db-wal", "admin.key.partial", "address"] {
        let home = Home::new();
        fs::create_dir_all(home.path().join("server").join(file)).unwrap();
        let refused = home.run(SERVE, "");
        refused.assert_status(1);
        let folder = home.path().join("server").display().to_string();
        assert!(refused.err.contains("error: ") && refused.err.contains(&folder), "{refused:?}");
        assert!(refused.out.is_empty() && !refused.err.contains("ready"), "{refused:?}");
    }

    let home = Home::new();
    home.write("file", "");
    let refused = home.run(&format!("{SERVE} --data file/server"), "");
    refused.assert_failed(1, "cannot use file");
}

#[cfg(unix)]
#[test]
fn a_log_that_cannot_be_folded_in_at_the_stop_is_named_and_kept() {
    let mut server = Server::start("");
    server.process.kill();
    let db = server.home.open_store();
    db.execute_batch("INSERT INTO runs VALUES (-1, 1, hex(zeroblob(1 << 20)))").unwrap();
    drop(db);

    // The log has room, but the store cannot grow.
    let mut server = Server::start_after(server.home, "ulimit -f 2048; exec");
    let mut ann = server.player(Transport::Tcp, "ann");
    let game = ann.ask(&invite(&[1_000_000_000_000; 1000]), "state")["game"].take();
    server.process.signal("TERM");
    let stopped = server.process.finish();
    assert!(stopped.status == Some(1) && stopped.out.contains("free space"), "{stopped:?}");

    server.start_again();
    assert_eq!(server.resume(Transport::Tcp, &ann.token).expect("state")["game"], game);
}

#[cfg(unix)]
#[test]
fn a_backup_that_cannot_be_written_is_named_and_leaves_no_file() {
    let server = Server::start("");
    fs::create_dir(server.home.path().join("copies")).unwrap();
    for (script, file) in
        [("ulimit -f 64; exec", "copies/large.db"), ("exec", "copies/none/lost.db")]
    {
        let failed = server.home.start_after(script, &format!("admin backup {file}")).finish();
        failed.assert_status(1);
        assert!(failed.out.contains(&format!("cannot use {file}")), "{failed:?}");
    }
    assert_eq!(fs::read_dir(server.home.path().join("copies")).unwrap().count(), 0);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs root, to mount a small disk in a namespace of its own"]
fn a_full_disk_is_named_and_costs_no_move_that_was_seen() {
    let home = Home::new();
    let data = home.path().join("server");
    fs::create_dir(&data).unwrap();
    let mut mount = std::process::Command::new("unshare");
    let script = "mount -t tmpfs -o size=2m tmpfs \"$0\" && echo mounted && exec cat";
    mount.args(["--mount", "sh", "-c", script]).arg(&data);
    let mut disk = Process::start(mount);
    disk.expect("mounted");

    let enter = format!("exec nsenter --mount --target {}", disk.id());
    let filler = format!("/proc/{}/root{}/filler", disk.id(), data.display());
    let fill = || assert!(fs::write(&filler, vec![1; 4 << 20]).is_err());
    let free = || fs::remove_file(&filler).unwrap();
    let assert_full = |process: &mut Process| {
        let stopped = process.finish();
        assert!(stopped.status == Some(1) && stopped.out.contains("disk is full"), "{stopped:?}");
    };

    fill();
    assert_full(&mut home.start_after(&enter, SERVE));
    free();

    let mut server = Server::start_after(home, &enter);
    let mut duel = server.duel(TRANSPORTS, &[10_000]);
    fill();
    let seen = play_until_it_stops(&mut duel);
    assert_full(&mut server.process);
    free();

    let server = Server::start_after(server.home, &enter);
    assert_eq!(ply_on_return(&server, &duel.ann.token), seen);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs root, to mount a folder read-only in a namespace of its own"]
fn a_read_only_folder_or_store_is_named() {
    let server = killed();
    for (read_only, args, why) in [
        ("server", SERVE, "Read-only file system"),
        ("server/nimatron.db", SERVE, "it is read-only"),
        ("server", "admin backup server/copy.db", "Read-only file system"),
    ] {
        let script = format!("mount --bind -o ro {read_only} {read_only} && exec \"$0\" \"$@\"");
        let wrapper = ["unshare", "--mount", "sh", "-c", &script];
        let refused = Process::start(server.home.command_through(&wrapper, args)).finish();
        refused.assert_failed(1, why);
    }
}

#[cfg(unix)]
#[test]
fn a_server_that_is_stopped_leaves_its_store_as_one_file() {
    let mut server = Server::start_alone(Home::new(), "");
    server.player(Transport::Tcp, "ann").call(json!({"type": "leaderboard"}));
    server.process.signal("TERM");
    server.process.finish().assert_status(0);

    let files = fs::read_dir(server.home.path().join("server")).unwrap();
    let mut names = Vec::from_iter(files.map(|file| file.unwrap().file_name()));
    names.retain(|name| name.to_string_lossy().starts_with("nimatron.db"));
    assert_eq!(names, ["nimatron.db"]);
}
