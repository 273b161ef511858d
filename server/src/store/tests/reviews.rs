//! What a review costs, which reviews are kept, and how they are saved.

use std::sync::Weak;

use nimatron_engine::Budget;
use nimatron_protocol::{Ending, Level, MAX_NUMBER, Move, Position};
use serde_json::{Value, json};

use super::rig::*;
use crate::model::{Job, JobOutput, MovesPage, Occupant, Owner, RoomId, Setup, Task, Ticket};
use crate::runtime::jobs;
use crate::store::Store;

/// A store with one finished game, in which the same move was played each time.
fn finished(position: Position, played: Move, moves: u64) -> Store {
    let mut store = Store::for_test();
    let setup = Setup::new(position, vec![Occupant::Ai(Level::Easy); 2], None, 0);
    let mut script = Script::with(&store, 0, setup);
    for _ in 0..moves {
        script.play(played.clone());
    }
    script.end().commit(&mut store);
    store.reader.take_events_read();
    store
}

fn finished_nim(heaps: &[u64], moves: u64) -> Store {
    finished(Position::nim(heaps, Ending::Normal), Move::Take { heap: 0, take: 1 }, moves)
}

/// Answers a `review`, as a worker does.
fn review(store: &Store, from: u64, limit: u64, budget: &mut Budget) -> Value {
    let task = Task::Review(MovesPage {
        game: RoomId(0),
        from: Some(from),
        limit: Some(limit),
        memberships: Vec::new(),
    });
    let job = Job { ticket: Ticket(0), owner: Owner::SERVER, interest: Weak::new(), task };
    let Ok(JobOutput::Answer(text)) = jobs::run(job, &store.reader, budget).output else {
        panic!("there is no review");
    };
    serde_json::from_slice(&text).unwrap()
}

fn mark(store: &Store, from: u64) -> Value {
    review(store, from, 1, &mut Budget::default())["moves"][0]["mark"].take()
}

#[test]
fn a_review_of_large_better_moves_is_cut_short_the_same_whether_fresh_or_kept() {
    let moore = json!({
        "variant": "moore", "ending": "normal", "heaps": vec![MAX_NUMBER; 100], "k": 100});
    let mut takes = vec![0; 100];
    takes[0] = 1;
    let mut store = finished(Position::read(&moore).unwrap(), Move::Takes { takes }, 4000);

    let page = |store: &Store| review(store, 3600, 50, &mut Budget::default());
    let fresh = page(&store);
    assert_eq!(fresh["moves"][0]["mark"], "mistake");
    assert_eq!(fresh["moves"][49]["mark"], "unknown");
    assert_eq!(page(&store), fresh);

    while store.has_unsaved_reviews() {
        store.commit(Vec::new()).unwrap();
    }
    assert!(number(&store, "SELECT sum(length(judgements)) FROM marks") < 6_300_000);
    assert_eq!(page(&store), fresh);
    assert_eq!(mark(&store, 3999), "unknown");
    assert!(!store.has_unsaved_reviews(), "it was worked out again");
}

#[test]
fn a_review_of_large_positions_does_not_replay_the_whole_game() {
    let store = finished_nim(&[MAX_NUMBER; 1000], 10_000);
    assert_eq!(mark(&store, 0), "lost");
    assert!(store.reader.take_events_read() < 4000);
    assert_eq!(mark(&store, 9999), "unknown");
}

#[test]
fn the_longest_game_of_small_positions_is_judged_to_its_end() {
    let store = finished_nim(&[100_000, 100_000], 100_000);
    assert_eq!(mark(&store, 99_999), "mistake");
}

#[test]
fn a_review_is_kept_if_it_is_longer_than_a_full_page_whatever_the_limit() {
    for (heaps, moves, is_kept) in [
        (&[9000][..], 2, false),
        (&[9000], 1000, false),
        (&[9000], 1001, true),
        (&[MAX_NUMBER; 1000], 8, false),
        (&[MAX_NUMBER; 1000], 9, true),
    ] {
        for limit in [1, 1000] {
            let store = finished_nim(heaps, moves);
            review(&store, 0, limit, &mut Budget::default());
            assert_eq!(store.has_unsaved_reviews(), is_kept, "{moves} moves, {limit} to a page");
        }
    }
}

#[test]
fn a_short_review_that_was_costly_is_searched_only_once() {
    let parts = json!([{"variant": "kayles", "heaps": [12]}, {"variant": "nim", "heaps": [4, 5]}]);
    let sum = Position::read(&json!({"variant": "sum", "ending": "misere", "parts": parts}));
    let store = finished(sum.unwrap(), Move::Take { heap: 0, take: 1 }.in_part(1), 2);
    let first = review(&store, 0, 1000, &mut Budget::default());

    let budget = &mut Budget::default();
    assert_eq!(review(&store, 0, 1000, budget), first);
    assert_eq!(budget.steps_left(), Budget::DEFAULT_STEPS);
}

#[test]
fn a_review_is_saved_in_slices_and_can_be_read_all_the_while() {
    let mut store = Store::for_test();
    Script::new(&store, 0).end().commit(&mut store);
    let review = review_of(10_000);
    store.reader.keep_review(RoomId(0), &review).unwrap();

    let saved_bytes = "SELECT coalesce(sum(length(judgements)), 0) FROM marks";
    while store.has_unsaved_reviews() {
        let before = number(&store, saved_bytes);
        store.commit(Vec::new()).unwrap();
        assert!((1..100_000).contains(&(number(&store, saved_bytes) - before)));

        let found = store.reader.review(RoomId(0), 9700..10_000).unwrap().unwrap();
        assert_eq!(json!(found.judgements), json!(review.judgements[9700..]));
    }

    store.reopen();
    let found = store.reader.review(RoomId(0), 300..301).unwrap().unwrap();
    assert_eq!(
        json!(found.verdict),
        json!({"accuracy": [], "decisive": 7, "judged_moves": 10_000})
    );
    let stored = json!([{"mark": "mistake", "better": {"heap": 0, "take": 300}}]);
    assert_eq!(json!(found.judgements), stored);
}

#[test]
fn reviews_do_not_pile_up_while_the_writer_is_held_up() {
    let store = Store::for_test();
    let mut review = review_of(1);
    review.judgements[0].better = Some(Move::Unknown(json!("x".repeat(6 << 20))));
    let is_kept = |game| {
        store.reader.keep_review(RoomId(game), &review).unwrap();
        store.reader.review(RoomId(game), 0..0).unwrap().is_some()
    };
    assert_eq!([0, 1, 2].map(is_kept), [true, true, false]);
}
