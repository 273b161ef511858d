//! What a client can cause costs about the same, however much the store holds.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::rig::*;
use crate::model::{
    Claim, JobOutput, Player, PlayerId, Record, RequestKind, RetryKey, RoomId, SecretHash, StoreJob,
};
use crate::store::Store;

/// Does some work, and counts the instructions that SQLite runs for it.
fn count_steps<T>(store: &mut Store, work: impl FnOnce(&mut Store) -> T) -> (T, u64) {
    let steps = Arc::new(AtomicU64::new(0));
    let counter = steps.clone();
    let count = move || {
        counter.fetch_add(1, Ordering::Relaxed);
        false
    };
    sqlite(store).progress_handler(1, Some(count)).unwrap();
    let done = work(store);
    (done, steps.load(Ordering::Relaxed))
}

fn sign_in(store: &mut Store, name: &str) -> Player {
    let serial = number(store, "SELECT coalesce(max(id), 0) FROM players");
    let mut token = [0; 32];
    token[..8].copy_from_slice(&serial.to_le_bytes());
    let claim = Claim::New { token: SecretHash(token), name: name.into(), bot: false };
    match run(store, StoreJob::SignIn { claim, at_ms: 0 }) {
        JobOutput::Player(Some(player)) => player,
        _ => panic!("{name} was not signed in"),
    }
}

fn beat(store: &mut Store, winner: &Player, loser: &Player) {
    let game = number(store, "SELECT coalesce(max(game), 0) + 1 FROM matches");
    store.commit(vec![won_match(game, [winner, loser])]).unwrap();
}

#[test]
fn a_leaderboard_costs_no_more_for_a_crowd_of_equal_ratings() {
    let mut store = Store::in_memory();
    let [few, many] = [0..150, 150..1500].map(|pairs| {
        for pair in pairs.clone() {
            let winner = sign_in(&mut store, &format!("winner {pair}"));
            let loser = sign_in(&mut store, &format!("loser {pair}"));
            beat(&mut store, &winner, &loser);
        }
        let (board, steps) =
            count_steps(&mut store, |store| store.reader.leaderboard(PlayerId(2)).unwrap());
        assert_eq!(board.you.unwrap().rank, pairs.end + 1);
        steps
    });
    assert!(many < few + 100, "{few} steps grew to {many}");
}

#[test]
fn every_rank_is_one_more_than_the_players_above() {
    check_ranks_around(Store::for_test(), |store| store);
}

#[test]
fn every_rank_is_right_in_a_store_of_the_first_format() {
    let folder = tempfile::tempdir().unwrap();
    let open_unsynced = || {
        let store = open(folder.path()).unwrap();
        store.stop_syncing().unwrap();
        store
    };
    check_ranks_around(open_unsynced(), |store| {
        store.close().unwrap();
        make_format(folder.path(), 1);
        open_unsynced()
    });
}

/// Plays matches before and after something is done to the store, and checks the ranks throughout.
fn check_ranks_around(mut store: Store, between: impl FnOnce(Store) -> Store) {
    let players: Vec<Player> = (0..90).map(|_| sign_in(&mut store, "ann")).collect();
    let mut rng = StdRng::seed_from_u64(0);
    let mut play = |store: &mut Store| {
        for _ in 0..100 {
            let winner = rng.random_range(0..players.len());
            let loser = (winner + rng.random_range(1..players.len())) % players.len();
            beat(store, &players[winner], &players[loser]);
        }
    };

    play(&mut store);
    check_ranks(&store, &players);
    let mut store = between(store);
    check_ranks(&store, &players);
    for name in ["ann-2", "ann-3", "ann-4", "ann-4"] {
        run(&mut store, StoreJob::RemovePlayer { name: name.into() });
    }
    play(&mut store);
    check_ranks(&store, &players);
}

fn check_ranks(store: &Store, players: &[Player]) {
    for player in players {
        let board = store.reader.leaderboard(player.id).unwrap();
        let listed = board.people.iter().find(|one| one.name == player.name);
        assert_eq!(board.you.as_ref(), listed);

        let above = format!(
            "SELECT count(*) FROM ratings JOIN players ON id = player
             WHERE NOT removed AND rating > (SELECT rating FROM ratings WHERE player = {})",
            player.id.0
        );
        assert!(listed.is_none_or(|listed| listed.rank == number(store, &above) + 1));
    }
}

#[test]
fn a_name_is_found_in_few_tries_though_others_have_taken_its_suffixes() {
    let mut store = Store::in_memory();
    for name in ["ann", "ann-2", "ann-3"] {
        sign_in(&mut store, name);
    }
    let (player, few) = count_steps(&mut store, |store| sign_in(store, "ann"));
    assert_eq!(player.name, "ann-4");

    for suffix in 5..2000 {
        sign_in(&mut store, &format!("ann-{suffix}"));
    }
    let (_, many) = count_steps(&mut store, |store| sign_in(store, "ann"));
    assert!(many < 10 * few, "{few} steps grew to {many}");
}

#[test]
fn a_page_of_history_costs_no_more_for_a_long_one() {
    let mut store = Store::in_memory();
    let ann = sign_in(&mut store, "ann");
    let [few, many] = [0..30, 30..600].map(|games| {
        for game in games {
            Script::with(&store, game, against_ai(&ann)).end().commit(&mut store);
        }
        let page = |store: &mut Store| store.reader.history(ann.id, Some(RoomId(25)), 20).unwrap();
        count_steps(&mut store, page).1
    });
    assert!(many < few + 100, "{few} steps grew to {many}");
}

#[test]
fn a_rooms_many_retry_keys_are_swept_in_slices_and_lead_nowhere_meanwhile() {
    let mut store = Store::for_test();
    Script::new(&store, 0).end().commit(&mut store);
    let key = |nonce| RetryKey { request: RequestKind::Rematch, player: PlayerId(1), nonce };
    let save = |nonce, room| Record::RetryKey { key: key(nonce), room: RoomId(room) };
    store.commit((0..5000).map(|nonce| save(nonce, 0)).collect()).unwrap();

    let swept = run(&mut store, StoreJob::Sweep(sweep_all_games()));
    assert!(matches!(swept, JobOutput::Swept { has_more: true }));
    assert!(number(&store, "SELECT count(*) FROM retry_keys") > 2500);
    assert!(matches!(run(&mut store, StoreJob::FindRetryKey(key(999))), JobOutput::RoomId(None)));

    store.commit(vec![save(999, 1), save(999, 2)]).unwrap();
    while let JobOutput::Swept { has_more: true } =
        run(&mut store, StoreJob::Sweep(sweep_all_games()))
    {}
    let found = run(&mut store, StoreJob::FindRetryKey(key(999)));
    assert!(matches!(found, JobOutput::RoomId(Some(RoomId(1)))));
    assert_eq!(number(&store, "SELECT count(*) FROM retry_keys"), 1);
}
