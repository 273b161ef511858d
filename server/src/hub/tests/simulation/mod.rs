//! The real hub and store among simulated clients, links, clocks and crashes, and a hostile guest.
//!
//! A seed decides everything. `NIMATRON_SEEDS=7` runs one again, and `NIMATRON_SEEDS=0..100000`
//! runs many.

mod classes;
mod client;
mod guest;
mod ledger;
mod requests;
mod server;
mod world;

use std::collections::BTreeMap;
use std::ops::Range;

use world::World;

const USUAL_SEEDS: Range<u64> = 0..100;

/// What the usual seeds must meet with, or the checks have had nothing to find.
const MET: &[&str] = &[
    "class compared",
    "class game",
    "class left",
    "class try",
    "crash before a commit",
    "crash between a commit and its news",
    "ended: Abandoned",
    "ended: Aborted",
    "ended: NoMoves",
    "ended: Resigned",
    "ended: Timeout",
    "guest held up",
    "guest refused",
    "guest's room dropped",
    "link cut",
    "move",
    "refused: not_your_turn",
    "refused: stale_ply",
    "retry answered with state",
    "stop",
    "tournament match: RoundRobin",
    "tournament match: Swiss",
    "tournament match: Timed",
    "view compared",
];

fn seeds() -> Range<u64> {
    let Ok(text) = std::env::var("NIMATRON_SEEDS") else { return USUAL_SEEDS };
    let number = |text: &str| text.parse::<u64>().expect("NIMATRON_SEEDS is N or FROM..TO");
    match text.split_once("..") {
        Some((from, to)) => number(from)..number(to),
        None => number(&text)..number(&text) + 1,
    }
}

#[test]
fn no_mishap_loses_a_move_or_leaves_anything_behind() {
    let mut tally = BTreeMap::<String, u64>::new();
    for seed in seeds() {
        let Ok(ledger) = std::panic::catch_unwind(|| World::new(seed).run()) else {
            panic!("the simulation failed; run it again with NIMATRON_SEEDS={seed}");
        };
        for (what, count) in ledger.tally {
            *tally.entry(what).or_default() += count;
        }
    }
    println!("seeds {:?}: {tally:#?}", seeds());
    if seeds() == USUAL_SEEDS {
        for &what in MET {
            assert!(tally.contains_key(what), "no seed met: {what}");
        }
    }
}

#[test]
fn a_seed_decides_every_message() {
    let transcript = |seed| World::new(seed).run().transcript();
    assert_eq!(transcript(1), transcript(1));
    assert_ne!(transcript(1), transcript(2));
}
