//! A term's play among players of known strength, by which the ratings are judged.
//!
//! Thirty players have ten matches a week for twelve weeks, each against someone near them in that
//! week's points. A player finds a winning move with a fixed chance, and otherwise any move will do.

use nimatron_engine::{Budget, Game};
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::model::Deals;

const PLAYERS: usize = 30;
const WEEKS: usize = 12;
const MATCHES_A_WEEK: usize = 10;

type Rule = fn([Glicko2Rating; 2], [u64; 2]) -> [Glicko2Rating; 2];

/// This player learns the nim-sum in this week, and from then on is perfect.
const LEARNER: usize = 5;
const LEARNS_IN_WEEK: usize = 8;

fn skill(player: usize, week: usize) -> f64 {
    if player == LEARNER && week >= LEARNS_IN_WEEK {
        1.0
    } else {
        player as f64 / (PLAYERS - 1) as f64
    }
}

/// The games that each player wins.
fn play_match(skills: [f64; 2], rng: &mut StdRng) -> [u64; 2] {
    let position = Deals { variant: "nim".into(), ..Deals::default() }.deal(rng.random());
    let mut wins = [0; 2];
    for first in 0..2 {
        let mut game = Game::new(position.clone()).unwrap();
        let mut mover = first;
        while !game.is_over() {
            let sees = rng.random_bool(skills[mover]);
            let best =
                sees.then(|| game.winning_move(2, &mut Budget::default()).unwrap()).flatten();
            game.play(&best.or_else(|| game.random_move(rng)).unwrap()).unwrap();
            mover = 1 - mover;
        }
        let last_mover = 1 - mover;
        let winner = if position.ending.is_won(true) { last_mover } else { mover };
        wins[winner] += 1;
    }
    wins
}

/// Everyone's rating at the end of each week.
fn term(seed: u64, rule: Rule) -> Vec<[Glicko2Rating; PLAYERS]> {
    let mut rng = StdRng::seed_from_u64(seed);
    let mut ratings = [Glicko2Rating::default(); PLAYERS];
    let mut weeks = Vec::new();
    for week in 0..WEEKS {
        let mut points = [0; PLAYERS];
        for _ in 0..MATCHES_A_WEEK {
            let mut order = Vec::from_iter(0..PLAYERS);
            order.shuffle(&mut rng);
            order.sort_by_key(|&player| points[player]);
            for &pair in order.as_chunks().0 {
                let wins = play_match(pair.map(|player| skill(player, week)), &mut rng);
                let after = rule(pair.map(|player| ratings[player]), wins);
                for side in 0..2 {
                    ratings[pair[side]] = after[side];
                    points[pair[side]] += wins[side];
                }
            }
        }
        weeks.push(ratings);
        ratings = ratings.map(|rating| after_idling(rating, PERIOD_MS));
    }
    weeks
}

/// Of the pairs who are at least so many places apart in strength, the share in the right order.
fn share_in_order(ratings: &[Glicko2Rating], apart: usize) -> f64 {
    let pairs =
        (0..PLAYERS).flat_map(|weak| (weak + apart..PLAYERS).map(move |strong| (weak, strong)));
    let pairs = pairs.filter(|&(weak, strong)| weak != LEARNER && strong != LEARNER);
    let verdicts =
        Vec::from_iter(pairs.map(|(weak, strong)| ratings[weak].rating < ratings[strong].rating));
    verdicts.iter().filter(|&&is_right| is_right).count() as f64 / verdicts.len() as f64
}

fn learners_rank(ratings: &[Glicko2Rating]) -> f64 {
    ratings.iter().filter(|other| other.rating >= ratings[LEARNER].rating).count() as f64
}

#[test]
fn a_terms_ratings_settle_in_the_order_of_strength() {
    let weeks = term(1, after_match);
    assert!(weeks[1].iter().all(|rating| !is_provisional(rating.deviation)));
    assert!(share_in_order(&weeks[WEEKS - 1], 1) > 0.92);
    assert!(share_in_order(&weeks[WEEKS - 1], 6) > 0.98);
    assert!(
        learners_rank(&weeks[LEARNS_IN_WEEK - 1]) > 15.0 && learners_rank(&weeks[WEEKS - 1]) < 6.0
    );
}

#[test]
fn one_who_always_wins_or_always_loses_stays_within_bounds_and_is_soon_settled() {
    let mut pair = [Glicko2Rating::default(); 2];
    for matches in 1..=5000 {
        pair = after_match(pair, [2, 0]);
        assert!(matches < 16 || pair.iter().all(|one| !is_provisional(one.deviation)));
    }
    assert!(pair[0].rating > 2000.0 && pair[1].rating < 1000.0);

    // Each loser in turn is fed to a newcomer, and each winner meets the winner before them.
    let mut lowest = Glicko2Rating::default();
    let mut highest = Glicko2Rating::default();
    for _ in 0..100 {
        let mut loser = Glicko2Rating::default();
        let mut winner = Glicko2Rating::default();
        for _ in 0..200 {
            loser = after_match([loser, lowest], [0, 2])[0];
            winner = after_match([winner, highest], [2, 0])[0];
        }
        lowest = loser;
        highest = winner;
    }
    assert_eq!(lowest.rating..=highest.rating, RATINGS);
}

/// The present rule, but with a volatility that never changes.
fn with_volatility<const HUNDREDTHS: u8>(
    before: [Glicko2Rating; 2],
    wins: [u64; 2],
) -> [Glicko2Rating; 2] {
    let volatility = f64::from(HUNDREDTHS) / 100.0;
    after_match(before.map(|rating| Glicko2Rating { volatility, ..rating }), wins)
}

/// Prints the figures in `docs/competition.md`.
#[test]
#[ignore = "it takes a while"]
fn the_bounds_cost_the_order_nothing() {
    let measure = |name: &str, rule: Rule| {
        let terms = Vec::from_iter((0..10).map(|seed| term(seed, rule)));
        let mean = |week: usize, of: &dyn Fn(&[Glicko2Rating]) -> f64| {
            terms.iter().map(|weeks| of(&weeks[week - 1])).sum::<f64>() / terms.len() as f64
        };
        let in_order = [1, 4, WEEKS].map(|week| mean(week, &|all| share_in_order(all, 1)));
        let far_apart = mean(WEEKS, &|all| share_in_order(all, 6));
        let learner = mean(WEEKS, &learners_rank);
        println!("{name}: in order {in_order:.3?}, far apart {far_apart:.3}, learner {learner:.1}");
        in_order[2]
    };

    measure("volatility 0.02", with_volatility::<2>);
    measure("volatility 0.15", with_volatility::<15>);
    assert!(measure("bounded", after_match) >= measure("unbounded", unbounded) - 0.005);
}
