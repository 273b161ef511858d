//! Plain Nim's refusals, long lists and computer players.
#![allow(clippy::unwrap_used)]

use std::collections::HashSet;

use nimatron_engine::{Budget, Ending, Game, Level, MAX_NUMBER, Move, Position};
use rand::SeedableRng;
use rand::rngs::StdRng;

fn game(heaps: &[u64], ending: Ending) -> Game {
    Game::new(Position::nim(heaps, ending)).unwrap()
}

fn every_position(count: u32, most: u64) -> impl Iterator<Item = Vec<u64>> {
    (0..(most + 1).pow(count))
        .map(move |n| (0..count).map(|at| n / (most + 1).pow(at) % (most + 1)).collect())
}

#[test]
fn a_long_list_of_winning_moves_is_cut_and_says_so() {
    let analyse = |count| {
        game(&vec![MAX_NUMBER; count], Ending::Normal).analyse(&mut Budget::default()).unwrap()
    };
    assert_eq!((analyse(99).winning_moves.len(), analyse(99).more), (99, false));
    assert_eq!((analyse(999).winning_moves.len(), analyse(999).more), (100, true));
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
    let (start, mut rng) = (game(&[3, 5, 7], Ending::Misere), StdRng::seed_from_u64(1));
    let seen: HashSet<_> = (0..60).filter_map(|_| choose(&start, Level::Hard, &mut rng)).collect();
    assert_eq!(seen, (0..3).map(|heap| Move::Take { heap, take: 1 }).collect());
}

#[test]
fn each_level_finds_the_one_winning_move_at_its_rate() {
    let (start, mut rng) = (game(&[100], Ending::Normal), StdRng::seed_from_u64(2));
    let best = Some(Move::Take { heap: 0, take: 100 });
    for (level, expected) in
        [(Level::Easy, 5..40), (Level::Medium, 1340..1470), (Level::Hard, 2000..2001)]
    {
        let found = (0..2000).filter(|_| choose(&start, level, &mut rng) == best).count();
        assert!(expected.contains(&found), "{level}: {found}");
    }
}

#[test]
fn hard_wins_most_lost_games_against_a_fallible_opponent() {
    let mut rng = StdRng::seed_from_u64(3);
    let lost = every_position(4, 9)
        .filter(|heaps| heaps.is_sorted() && heaps[3] > 0)
        .filter(|heaps| heaps.iter().fold(0, |sum, size| sum ^ size) == 0);
    let (mut won, mut played) = (0, 0);
    for heaps in lost {
        for _ in 0..200 {
            let (mut playing, mut ply) = (game(&heaps, Ending::Normal), 0);
            while let Some(next) = choose(&playing, [Level::Hard, Level::Medium][ply % 2], &mut rng)
            {
                playing.play(&next).unwrap();
                ply += 1;
            }
            won += ply % 2;
            played += 1;
        }
    }
    // Exact play scores 81.6%; always taking one from a largest heap, 79.0%.
    assert!((805..828).contains(&(won * 1000 / played)), "{won} of {played}");
}
