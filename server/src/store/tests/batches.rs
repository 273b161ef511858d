//! Many records in one commit: what they cost, and that each finds what those before it have left.

use std::ops::Range;

use nimatron_protocol::{AccountChanges, PuzzleQuery, SavedSet};
use serde_json::{Value, json};

use super::rig::*;
use crate::model::{
    Claim, Device, JobOutput, LinkCode, NewLink, Player, PlayerId, Record, RequestKind, RetryKey,
    RoomId, SecretHash, StoreJob, Sweep, Token,
};
use crate::store::Store;

fn token(number: u64) -> SecretHash {
    Token(number.to_string()).hash()
}

fn sign_in(claim: Claim) -> Record {
    job(StoreJob::SignIn { claim, at_ms: 0 })
}

fn newcomer(number: u64, name: &str) -> Record {
    sign_in(Claim::New { token: token(number), name: name.into(), bot: false })
}

fn link(device: Device, code: &str) -> Record {
    let link = NewLink { code: LinkCode(code.into()), at_ms: 0, valid_ms: 9 };
    job(StoreJob::Link { device, link })
}

fn linked(code: &str, token: SecretHash) -> Record {
    sign_in(Claim::Linked { code: LinkCode(code.into()).hash(), token })
}

/// Commits a batch, and gives the players that its jobs have found.
fn players_from(store: &mut Store, records: Vec<Record>) -> Vec<Player> {
    let outputs = store.commit(records).unwrap().into_iter().map(|result| result.output);
    let player = |output| if let Ok(JobOutput::Player(found)) = output { found } else { None };
    outputs.filter_map(player).collect()
}

fn guests(store: &mut Store, numbers: Range<u64>) -> Vec<Player> {
    players_from(store, numbers.map(|number| newcomer(number, "guest")).collect())
}

/// A record of most kinds for a player, who has the token of this number.
fn busy_day(store: &Store, number: u64, player: &Player, rival: &Player) -> Vec<Record> {
    let id = player.id;
    let device = Device { player: id, token: token(number) };
    let key = RetryKey { request: RequestKind::Create, player: id, nonce: 0 };
    let set = SavedSet::builder().title("sums").tasks(Vec::new()).build();
    let code = format!("CODE{number}");

    let mut records = Script::with(store, number, against_ai(player)).take(1).end().records();
    records.extend([
        Record::GameMissed { game: RoomId(number), player: id },
        Record::RetryKey { key, room: RoomId(number) },
        won_match(number, [player, rival]),
        newcomer(number + 1_000_000, "guest"),
        sign_in(Claim::Returning { token: device.token }),
        link(device, &code),
        linked(&code, token(number + 2_000_000)),
        job(StoreJob::SignOutOthers(device)),
        job(StoreJob::Rename { player: id, name: format!("player {number}") }),
        job(StoreJob::ChangeAccount { player: id, changes: AccountChanges::default() }),
        job(StoreJob::TakeMissed(id)),
        job(StoreJob::ChoosePuzzle { player: id, query: PuzzleQuery::default(), random: 0 }),
        job(StoreJob::SaveSet { player: id, set }),
        job(StoreJob::DeleteSet { player: id, title: "sums".into() }),
        job(StoreJob::FindRetryKey(key)),
    ]);
    records
}

fn round_trips(store: &mut Store, work: impl FnOnce(&mut Store)) -> u64 {
    store.db().round_trips.set(0);
    work(store);
    store.db().round_trips.get()
}

fn round_trips_of(store: &mut Store, records: Vec<Record>) -> u64 {
    round_trips(store, |store| {
        assert!(store.commit(records).unwrap().iter().all(|result| result.output.is_ok()));
    })
}

#[test]
fn a_batch_takes_as_many_round_trips_whatever_its_size() {
    let mut store = Store::for_test();
    let players = guests(&mut store, 0..102);
    for numbers in [1..2, 2..102] {
        let day = |number: u64| busy_day(&store, number, &players[number as usize], &players[0]);
        let records = numbers.flat_map(day).collect();
        assert_eq!(round_trips_of(&mut store, records), 5);
    }
}

#[test]
fn moves_take_one_round_trip_and_recovery_a_few() {
    let mut store = Store::for_test();
    let mut scripts = Vec::from_iter((0..100).map(|game| Script::new(&store, game)));
    let [few, many] = [1, 100].map(|games| {
        let records = scripts[..games].iter_mut().flat_map(|one| one.take(600).records()).collect();
        assert_eq!(round_trips_of(&mut store, records), 1);
        round_trips(&mut store, |store| assert_eq!(store.recover().unwrap().tables.len(), games))
    });
    assert!(many <= few + 2, "{few} round trips grew to {many}");
}

#[test]
fn a_sweep_takes_as_many_round_trips_whatever_has_expired() {
    let mut store = Store::for_test();
    let [few, many] = [0..1, 1..101].map(|numbers| {
        for (number, player) in numbers.clone().zip(guests(&mut store, numbers)) {
            Script::with(&store, number, against_ai(&player)).take(1).end().commit(&mut store);
        }
        let sweep = Sweep { guests_before_ms: 99, ..sweep_all_games() };
        let round_trips = round_trips_of(&mut store, vec![job(StoreJob::Sweep(sweep))]);
        assert_eq!(number(&store, "SELECT count(*) FROM players"), 0);
        round_trips
    });
    assert_eq!(few, many);

    store.reopen();
    assert_eq!(store.recover().unwrap().next_room, RoomId(101), "no number is used twice");
    assert_eq!(guests(&mut store, 0..1)[0].id, PlayerId(102));
}

#[test]
fn newcomers_of_one_batch_get_names_in_turn() {
    let mut store = Store::for_test();
    let asked = ["ann", "Ann", "ann-3", "ann", "bob"];
    let records = (0..).zip(asked).map(|(number, name)| newcomer(number, name)).collect();
    let names = Vec::from_iter(players_from(&mut store, records).into_iter().map(|one| one.name));
    assert_eq!(names, ["ann", "Ann-2", "ann-3", "ann-4", "bob"]);
}

#[test]
fn one_players_matches_count_the_same_in_one_batch_as_in_many() {
    let [together, apart] = [3, 1].map(|batch_size| -> Value {
        let mut store = Store::for_test();
        let [ann, bob] = &guests(&mut store, 0..2)[..] else { panic!("there are two") };
        let mut matches =
            vec![won_match(0, [ann, bob]), won_match(1, [ann, bob]), won_match(2, [bob, ann])];
        while !matches.is_empty() {
            store.commit(matches.drain(..batch_size).collect()).unwrap();
        }
        json!(store.reader.profile(&ann.name, bob.id).unwrap())
    });
    assert_eq!(together["rating"]["matches"], 3);
    assert_eq!(together, apart);
}

#[test]
fn a_device_that_is_signed_out_earlier_in_the_batch_can_do_nothing_more() {
    let mut store = Store::for_test();
    let player = guests(&mut store, 0..1)[0].id;
    let own = Device { player, token: token(0) };
    let thiefs = Device { player, token: token(1) };
    store.commit(vec![link(own, "FIRST"), linked("FIRST", thiefs.token)]).unwrap();

    let records = vec![
        link(thiefs, "BEFORE"),
        job(StoreJob::SignOutOthers(own)),
        link(thiefs, "AFTER"),
        job(StoreJob::SignOutOthers(thiefs)),
    ];
    let results = store.commit(records).unwrap();
    let accepted = Vec::from_iter(results.iter().map(|result| result.output.is_ok()));
    assert_eq!(accepted, [true, true, false, false]);
    assert_eq!(number(&store, "SELECT count(*) FROM links"), 0);
    assert_eq!(number(&store, "SELECT count(*) FROM devices"), 1);
}

#[test]
fn a_zero_in_a_players_text_fails_neither_a_commit_nor_a_look_up() {
    let mut store = Store::for_test();
    let player = guests(&mut store, 0..1)[0].id;
    run(&mut store, StoreJob::DeleteSet { player, title: "a\0b".into() });
    run(&mut store, StoreJob::RemovePlayer { name: "\0".into() });
    assert!(store.reader.player("\0").unwrap().is_none());
    assert!(store.reader.saved_set(player, "\0").unwrap().is_none());
}
