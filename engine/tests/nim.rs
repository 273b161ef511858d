//! Plain Nim's refusals, long lists and computer players.
#![allow(clippy::unwrap_used)]

use std::collections::HashSet;

use itertools::Itertools;
use nimatron_engine::{Budget, Ending, Game, Level, MAX_NUMBER, Move, Position};
use rand::SeedableRng;
use rand::rngs::StdRng;

fn game(heaps: &[u64], ending: Ending) -> Game {
    Game::new(Position::nim(heaps, ending)).unwrap()
}

#[test]
fn a_long_list_of_winning_moves_is_cut_and_says_so() {
    let analyse = |count| {
        game(&vec![MAX_NUMBER; count], Ending::Normal).analyse(&mut Budget::default()).unwrap()
    };

    let whole = analyse(99);
    assert_eq!(whole.winning_moves.len(), 99);
    assert!(!whole.more);

    let cut = analyse(999);
    assert_eq!(cut.winning_moves.len(), 100);
    assert!(cut.more);
}

#[test]
fn a_refused_move_says_why_and_changes_nothing() {
    let mut playing = game(&[0, 3, 1], Ending::Normal);
    for (heap, take, why) in [
        (0, 1, "Row 1 is empty."),
        (1, 5, "Row 2 has only 3 stones; you asked for 5."),
        (2, 2, "Row 3 has only 1 stone; you asked for 2."),
        (1, 0, "Take at least 1 stone."),
        (3, 1, "There is no row 4; the rows are 1 to 3."),
    ] {
        assert_eq!(playing.play(&Move::Take { heap, take }).unwrap_err().to_string(), why);
    }
    assert_eq!(playing, game(&[0, 3, 1], Ending::Normal));
}

fn choose(game: &Game, level: Level, rng: &mut StdRng) -> Option<Move> {
    game.choose(level, 2, rng, &mut Budget::default()).unwrap()
}

#[test]
fn hard_varies_among_the_winning_moves() {
    let start = game(&[3, 5, 7], Ending::Misere);
    let mut rng = StdRng::seed_from_u64(1);
    let seen: HashSet<_> = (0..60).filter_map(|_| choose(&start, Level::Hard, &mut rng)).collect();
    assert_eq!(seen, (0..3).map(|heap| Move::Take { heap, take: 1 }).collect());
}

#[test]
fn each_level_finds_the_one_winning_move_at_its_rate() {
    let start = game(&[100], Ending::Normal);
    let mut rng = StdRng::seed_from_u64(2);
    let best = Some(Move::Take { heap: 0, take: 100 });
    for (level, expected) in
        [(Level::Easy, 5..40), (Level::Medium, 1340..1470), (Level::Hard, 2000..2001)]
    {
        let found = (0..2000).filter(|_| choose(&start, level, &mut rng) == best).count();
        assert!(expected.contains(&found), "{level}: {found}");
    }
}

/// Plays a game of normal Nim in which `hard` moves first against `medium`.
fn hard_beats_medium(heaps: &[u64], rng: &mut StdRng) -> bool {
    let mut playing = game(heaps, Ending::Normal);
    let mut ply = 0;
    while let Some(next) = choose(&playing, [Level::Hard, Level::Medium][ply % 2], rng) {
        playing.play(&next).unwrap();
        ply += 1;
    }
    ply % 2 == 1
}

#[test]
fn hard_wins_most_lost_games_against_a_fallible_opponent() {
    let mut rng = StdRng::seed_from_u64(3);
    let lost_starts = (0..=9_u64)
        .combinations_with_replacement(4)
        .filter(|heaps| heaps[3] > 0)
        .filter(|heaps| heaps.iter().fold(0, |sum, size| sum ^ size) == 0);

    let mut won = 0;
    let mut played = 0;
    for heaps in lost_starts {
        for _ in 0..200 {
            won += u32::from(hard_beats_medium(&heaps, &mut rng));
            played += 1;
        }
    }
    // Exact play scores 81.6%; always taking one from a largest heap, 79.0%.
    assert!((805..828).contains(&(won * 1000 / played)), "{won} of {played}");
}
