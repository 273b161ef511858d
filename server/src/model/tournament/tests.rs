//! The formats, played out with made-up results.

use std::collections::{BTreeMap, BTreeSet};

use nimatron_protocol::{self as protocol, PlanQuery};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::entrant::MATCH_POINTS;
use super::matches::pairs_of;
use super::outlook::ordinal;
use super::*;
use crate::model::{Player, PlayerId, RoomId, Score};

/// Everyone is here, and in no match elsewhere.
pub(crate) struct AllHere;

impl Whereabouts for AllHere {
    fn can_play(&self, _: PlayerId) -> bool {
        true
    }

    fn is_in_a_match(&self, _: PlayerId) -> bool {
        false
    }
}

type Pair = [u64; 2];

fn player(id: u64) -> Player {
    Player { id: PlayerId(id), name: id.to_string(), bot: false }
}

/// Each entrant's number is their index too.
fn started(entrants: u64, format: Format) -> Tournament {
    let terms = Terms {
        name: "cup".into(),
        maker: player(0),
        nonce: None,
        class: None,
        format,
        deals: Deals::default(),
        clock: USUAL_CLOCK,
        first_move_ms: None,
        at_once: 1,
        seed: 0,
    };
    let mut tournament = Tournament::new(RoomId(0), terms);
    (0..entrants).for_each(|id| tournament.enter(&player(id)).unwrap());
    tournament.start(PlayerId(0)).unwrap();
    tournament
}

/// All the matches that can begin now, each with its lower number first.
fn begin_all(tournament: &mut Tournament) -> Vec<Pair> {
    let mut pairs = Vec::new();
    loop {
        let pairings = tournament.advance(&AllHere);
        if pairings.is_empty() {
            return pairs;
        }
        for Pairing { players: [one, other], .. } in pairings {
            pairs.push([one.id.0.min(other.id.0), one.id.0.max(other.id.0)]);
        }
    }
}

fn report(tournament: &mut Tournament, pair: Pair, wins_of_first: u64) {
    let scores = [wins_of_first, 2 - wins_of_first].map(|wins| Score { wins, ..Score::default() });
    tournament.report(pair.map(PlayerId), scores);
}

fn points(tournament: &Tournament, id: u64) -> u64 {
    tournament.entrants[id as usize].points
}

/// The fewest repeats with which these entrants can be paired off, found by trying every way.
fn fewest_repeats(field: &[u64], met: &BTreeSet<Pair>) -> usize {
    let Some((&first, rest)) = field.split_first() else { return 0 };
    let with = |&partner: &u64| {
        let others = Vec::from_iter(rest.iter().copied().filter(|&other| other != partner));
        usize::from(met.contains(&[first, partner])) + fewest_repeats(&others, met)
    };
    rest.iter().map(with).min().unwrap()
}

#[test]
fn a_swiss_round_has_no_more_repeats_than_it_must_and_nobody_has_two_byes() {
    let mut rounds_with_repeats = 0;
    for (count, seed) in (2..=9).flat_map(|count| (0..12).map(move |seed| (count, seed))) {
        let mut rng = StdRng::seed_from_u64(seed);
        let mut tournament = started(count, Format::Swiss { rounds: 10 });
        let mut met = BTreeSet::new();
        let mut had_bye = BTreeSet::new();

        while let pairs @ [_, ..] = &begin_all(&mut tournament)[..] {
            let without = |bye| Vec::from_iter((0..count).filter(|&id| Some(id) != bye));
            let byes = (0..count).filter(|id| !had_bye.contains(id)).map(Some);
            let fields: Vec<_> =
                if count % 2 == 0 { vec![without(None)] } else { byes.map(without).collect() };
            let fewest = fields.iter().map(|field| fewest_repeats(field, &met)).min().unwrap();
            assert_eq!(pairs.iter().filter(|pair| met.contains(*pair)).count(), fewest);
            rounds_with_repeats += usize::from(fewest > 0);

            assert_eq!(pairs.len() as u64, count / 2);
            for bye in (0..count).filter(|id| !pairs.as_flattened().contains(id)) {
                assert!(had_bye.insert(bye), "{bye} has a second bye");
            }
            for &pair in pairs {
                met.insert(pair);
                report(&mut tournament, pair, rng.random_range(0..=2));
            }
        }

        assert!(tournament.is_over());
        assert_eq!(tournament.progress.round, if count % 2 == 0 { 10 } else { count });
        let all_points: u64 = (0..count).map(|id| points(&tournament, id)).sum();
        assert_eq!(all_points, MATCH_POINTS * (tournament.match_count() + had_bye.len() as u64));
    }
    assert!(rounds_with_repeats > 100);
}

#[test]
fn a_thousand_meet_by_score_and_the_best_of_them_wins() {
    let mut tournament = started(1000, Format::Swiss { rounds: 10 });
    let mut met = BTreeSet::new();
    for _ in 0..10 {
        let pairs = begin_all(&mut tournament);
        let is_level =
            |[one, other]: &&Pair| points(&tournament, *one) == points(&tournament, *other);
        assert_eq!(pairs.len(), 500);
        assert!(pairs.iter().filter(is_level).count() >= 480);

        for pair in pairs {
            assert!(met.insert(pair));
            report(&mut tournament, pair, 2);
        }
    }
    assert!(begin_all(&mut tournament).is_empty() && tournament.is_over());
    let standings = tournament.ranking().page(0);
    assert_eq!((standings[0].name.as_str(), standings[0].points, standings[1].rank), ("0", 20, 2));
    assert!(tournament.enter(&player(1000)).is_err());
}

#[test]
fn a_swiss_tie_goes_to_whoever_has_met_the_stronger_opponents() {
    let mut tournament = started(4, Format::Swiss { rounds: 2 });
    assert_eq!(begin_all(&mut tournament), [[0, 1], [2, 3]]);
    report(&mut tournament, [0, 1], 1);
    report(&mut tournament, [2, 3], 0);
    assert_eq!(begin_all(&mut tournament), [[0, 3], [1, 2]]);
    report(&mut tournament, [0, 3], 1);
    report(&mut tournament, [1, 2], 1);

    let standings = tournament.ranking().page(0);
    let rows = standings.iter().map(|one| (&*one.name, one.points, one.opponents_points.unwrap()));
    assert_eq!(Vec::from_iter(rows), [("3", 3, 3), ("0", 2, 5), ("1", 2, 3), ("2", 1, 5)]);
}

#[test]
fn a_swiss_tournament_ends_however_few_are_left() {
    for left in 0..4 {
        let mut tournament = started(60, Format::Swiss { rounds: 30 });
        // Some leave in a match, and some before theirs has begun.
        let first: Vec<Pairing> = tournament.advance(&AllHere);
        (left..60).for_each(|id| tournament.resign(PlayerId(id)).unwrap());
        for pairing in first {
            report(&mut tournament, pairing.players.map(|player| player.id.0), 1);
        }

        while let pairs @ [_, ..] = &begin_all(&mut tournament)[..] {
            assert!(pairs.as_flattened().iter().all(|&id| id < left));
            pairs.iter().for_each(|&pair| report(&mut tournament, pair, 1));
        }
        assert!(tournament.is_over(), "with {left} left");
    }
}

#[test]
fn in_a_timed_tournament_the_free_are_paired_but_never_with_their_last_opponent() {
    for count in [3, 4, 5, 30] {
        let mut rng = StdRng::seed_from_u64(count);
        let mut tournament = started(count, Format::Timed { duration_ms: 60_000 });
        let mut in_play = Vec::new();
        let mut last = BTreeMap::new();

        for _ in 0..300 {
            for [one, other] in begin_all(&mut tournament) {
                assert_ne!(last.insert(one, other), Some(other));
                assert_ne!(last.insert(other, one), Some(one));
                in_play.push([one, other]);
            }
            let free = Vec::from_iter((0..count).filter(|id| !in_play.as_flattened().contains(id)));
            for (place, one) in free.iter().enumerate() {
                let has_just_met = |other: &u64| last[one] == *other || last[other] == *one;
                assert!(free[..place].iter().all(has_just_met), "{free:?} wait for nothing");
            }
            let ended = in_play.swap_remove(rng.random_range(0..in_play.len()));
            report(&mut tournament, ended, rng.random_range(0..=2));
        }
    }
}

#[test]
fn in_a_timed_tournament_the_opponent_is_the_nearest_in_points_and_two_alone_meet_again() {
    let mut tournament = started(6, Format::Timed { duration_ms: 60_000 });
    assert_eq!(begin_all(&mut tournament), [[0, 1], [2, 3], [4, 5]]);
    for (pair, wins) in [([0, 1], 2), ([2, 3], 1), ([4, 5], 0)] {
        report(&mut tournament, pair, wins);
    }
    assert_eq!(begin_all(&mut tournament), [[0, 5], [1, 4]]);

    let mut tournament = started(2, Format::Timed { duration_ms: 60_000 });
    for _ in 0..3 {
        assert_eq!(begin_all(&mut tournament), [[0, 1]]);
        report(&mut tournament, [0, 1], 1);
    }
}

/// A round robin that all but its first entrant have left during its first matches.
fn deserted(entrants: u64, cycles: u64) -> Tournament {
    let mut tournament = started(entrants, Format::RoundRobin { cycles });
    let pairings = tournament.advance(&AllHere);
    (1..entrants).for_each(|id| tournament.resign(PlayerId(id)).unwrap());
    for pairing in pairings {
        tournament.report(pairing.players.map(|player| player.id), Default::default());
    }
    tournament
}

#[test]
fn whole_cycles_of_forfeits_come_out_as_they_would_one_by_one() {
    for entrants in 2..8 {
        let mut one_by_one = deserted(entrants, 4);
        let mut at_once = one_by_one.clone();
        for index in (0..entrants as usize).cycle().take(1000) {
            one_by_one.step(index, 4, &AllHere);
        }
        one_by_one.advance(&AllHere);
        at_once.advance(&AllHere);
        assert!(at_once.is_over());
        assert_eq!(at_once.ranking().page(0), one_by_one.ranking().page(0));
    }
}

#[test]
fn less_than_two_cycles_are_left_to_settle_one_by_one() {
    let mut tournament = deserted(40, 10_000);
    tournament.forfeit_whole_cycles(10_000);
    assert!(tournament.match_count() - tournament.progress.matches_done < 2 * pairs_of(40));
}

#[test]
fn the_plan_is_the_fairest_format_that_fits() {
    use protocol::Format::{RoundRobin, Swiss, Timed};

    for (entrants, minutes, expected) in [
        (2, 5, (RoundRobin, None, None)),
        (6, 15, (RoundRobin, None, None)),
        (30, 15, (Timed, None, Some(13 * 60_000))),
        (30, 3, (Timed, None, Some(60_000))),
        (30, 30, (Swiss, Some(7), None)),
        (30, 90, (RoundRobin, None, None)),
        (41, 600, (Swiss, Some(8), None)),
        (1000, 20, (Timed, None, Some(18 * 60_000))),
    ] {
        let available_ms = minutes * 60_000;
        let plan =
            plan(&PlanQuery::builder().entrants(entrants).available_ms(available_ms).build());
        let plan = plan.unwrap();
        assert_eq!((plan.format, plan.rounds, plan.duration_ms), expected, "{entrants}, {minutes}");
        assert!(plan.estimate_ms <= available_ms);
    }

    let query = |entrants| PlanQuery::builder().entrants(entrants).available_ms(15 * 60_000);
    let too_long = plan(&query(30).format(RoundRobin).build()).unwrap();
    assert!(too_long.text.ends_with("about 65 minutes. That is more time than you have."));
    for entrants in [0, 1, 1001, u64::MAX] {
        assert!(plan(&query(entrants).build()).is_err());
    }
}

#[test]
fn places_are_named_as_in_english() {
    let named = [1, 2, 3, 4, 11, 12, 13, 21, 102, 113].map(ordinal).join(" ");
    assert_eq!(named, "1st 2nd 3rd 4th 11th 12th 13th 21st 102nd 113th");
}
