//! Explanations, hints, marks, puzzles, deals and presets.

use itertools::iproduct;
use nimatron_engine::{
    Ask, Board, Budget, Ending, Figure, Game, Mark, Mistake, Move, Position, Preset, Puzzle,
};
use rand::SeedableRng;
use rand::rngs::StdRng;
use serde_json::json;

use crate::{game, mover_wins};

fn nim(heaps: &[u64], ending: &str) -> Game {
    game(&json!({"variant": "nim", "heaps": heaps}), ending)
}

#[test]
fn columns_show_the_odd_groups_and_the_winning_move_evens_them() {
    let explained = nim(&[3, 5, 7], "normal").explain(2, &mut Budget::default()).unwrap();
    let [Figure::Columns(before)] = &explained.figures[..] else { panic!("{explained:?}") };
    let counts: Vec<_> =
        before.columns.iter().map(|column| (column.size, column.count, column.balanced)).collect();
    assert_eq!(counts, [(4, 2, true), (2, 2, true), (1, 3, false)]);
    assert_eq!(before.sum, 1);

    let groups: Vec<_> =
        before.rows[2].groups.iter().map(|group| (group.size, group.spare)).collect();
    assert_eq!(groups, [(4, false), (2, false), (1, true)]);

    let winning = explained.winning.unwrap();
    assert_eq!(winning.text, "Take 1 from row 1. That leaves a nim-sum of 0.");
    assert!(matches!(&winning.figures[0], Figure::Columns(after) if after.sum == 0));
}

#[test]
fn the_twist_comes_when_one_row_is_above_1() {
    let explain =
        |heaps: &[u64], ending| nim(heaps, ending).explain(2, &mut Budget::default()).unwrap();
    assert_eq!(explain(&[1, 1, 3], "normal").twist, None);
    assert!(!explain(&[1, 2, 3], "misere").twist.unwrap().now);
    let endgame = explain(&[1, 1, 3], "misere");
    assert!(endgame.twist.unwrap().now);
    assert_eq!(
        endgame.winning.unwrap().text,
        "Take 2 from row 3. That leaves an odd number of single stones."
    );
}

#[test]
fn what_a_move_leaves_is_not_described_by_a_rule_that_was_never_given() {
    let count = json!({"variant": "count", "target": 2, "step": 3, "said": 0, "opening": 1});
    let sum = json!({"variant": "sum", "parts": [{"variant": "nim", "heaps": [1]}, count]});
    let explained = game(&sum, "normal").explain(2, &mut Budget::default()).unwrap();
    assert!(explained.winning.unwrap().text.ends_with("That leaves a lost position."));
}

#[test]
fn each_variant_has_its_own_figure() {
    for (board, figure) in [
        (
            json!({"variant": "fibonacci", "heaps": [17], "limit": 4}),
            json!({"kind": "zeckendorf", "number": 17, "terms": [13, 3, 1], "limit": 4}),
        ),
        (
            json!({"variant": "count", "target": 100, "step": 10, "said": 0}),
            json!({"kind": "remainders", "modulus": 11, "sizes": [100], "remainders": [1]}),
        ),
        (
            json!({"variant": "wythoff", "heaps": [3, 4]}),
            json!({"kind": "pairs", "pairs": [[0, 0], [1, 2], [3, 5], [4, 7], [6, 10]]}),
        ),
        (
            json!({"variant": "subtraction", "heaps": [4], "takes": [1, 3, 4]}),
            json!({"kind": "mex", "label": "Row 1", "options": [0, 1], "value": 2}),
        ),
    ] {
        let figures = game(&board, "normal").explain(2, &mut Budget::default()).unwrap().figures;
        assert!(figures.iter().any(|found| json!(found) == figure), "{figures:?}");
    }
}

#[test]
fn only_the_last_hint_gives_the_move() {
    let hints = [1, 2, 3]
        .map(|step| nim(&[3, 4, 5], "normal").hint(step, 2, &mut Budget::default()).unwrap());
    assert_eq!(hints[0].text, "You can win from here.");
    assert_eq!(hints[1].text, "There is a winning move: look at row 1.");
    assert_eq!(hints.map(|hint| hint.played), [None, None, Some(Move::Take { heap: 0, take: 2 })]);
}

#[test]
fn moves_are_marked() {
    let mark = |heaps: &[u64], take| {
        nim(heaps, "normal").judge(&Move::Take { heap: 0, take }, 2, &mut Budget::default())
    };
    assert_eq!(mark(&[3, 2], 1), Mark::Kept);
    assert_eq!(mark(&[3, 2], 2), Mark::Mistake);
    assert_eq!(mark(&[2, 2], 1), Mark::Lost);
    assert_eq!(mark(&[2, 2], 3), Mark::Unknown);
}

#[test]
fn puzzles_have_right_and_wrong_answers_and_no_one_answer_passes_them() {
    for (&variant, level) in iproduct!(Board::VARIANTS, 1..=Puzzle::TOP_LEVEL) {
        let mut who_wins_answers = Vec::new();
        for seed in 0..40 {
            let puzzle = Puzzle::new(variant, level, seed).unwrap();
            let game = Game::start(puzzle.position, 2).unwrap();
            if puzzle.ask == Ask::WhoWins {
                who_wins_answers.push(mover_wins(&game));
                continue;
            }
            let options = game.options(&mut Budget::default()).unwrap().options;
            for wins in [true, false] {
                assert!(options.iter().any(|one| one.wins == wins), "{variant} {level} {seed}");
            }
        }

        assert!(who_wins_answers.contains(&true), "{variant} {level}");
        assert!(who_wins_answers.contains(&false) || variant != "nim", "{variant} {level}");
    }
}

#[test]
fn a_puzzle_for_practice_has_its_kind_of_mistake() {
    let kinds = [Mistake::OtherEnding, Mistake::WrongRow, Mistake::WrongCount];
    for (&variant, kind, level) in iproduct!(Board::VARIANTS, kinds, [1, 5, 10]) {
        let puzzle = Puzzle::new(variant, level, Puzzle::seed(3, Some(kind))).unwrap();
        if puzzle.practice.is_none() {
            // These have no wrong row, since they have one row, or rows that are all alike to move
            // in. A short row of an octal game has too few moves for a wrong count.
            let has_none = match kind {
                Mistake::WrongRow => ["fibonacci", "count", "greedy"].contains(&variant),
                Mistake::WrongCount => variant == "octal" && level < 10,
                _ => false,
            };
            assert!(has_none, "{variant} {kind:?} {level}");
            continue;
        }
        let game = Game::new(puzzle.position).unwrap();
        let budget = &mut Budget::default();
        let options = game.options(budget).unwrap().options;
        let is_that_kind = |played| game.mistake(played, budget) == Some(kind);
        assert!(options.iter().map(|one| &one.played).any(is_that_kind), "{game:?} {kind:?}");
    }
}

#[test]
fn a_wrong_place_is_named_so_that_no_winning_move_is_in_it() {
    let parts = json!([{"variant": "nim", "heaps": [1]}, {"variant": "nim", "heaps": [2, 4]}]);
    for (board, played, place) in [
        (json!({"variant": "nim", "heaps": [2, 4]}), json!({"heap": 0, "take": 1}), "from row 1"),
        (
            json!({"variant": "wythoff", "heaps": [2, 4]}),
            json!({"both": true, "take": 1}),
            "from both rows at once",
        ),
        (
            json!({"variant": "moore", "heaps": [2, 2, 3], "k": 2}),
            json!({"takes": [1, 0, 1]}),
            "from each of rows 1 and 3 and no other",
        ),
        (
            json!({"variant": "sum", "parts": parts}),
            json!({"part": 0, "move": {"heap": 0, "take": 1}}),
            "in game 1",
        ),
    ] {
        let game = game(&board, "normal");
        let played = Move::read(&played).unwrap();
        let text =
            game.mistake(&played, &mut Budget::default()).unwrap().text(&game, Some(&played));
        assert!(text.ends_with(&format!("no move {place} wins.")), "{text}");
    }
}

#[test]
fn a_long_list_of_options_still_has_the_winning_move() {
    let found = nim(&[1000, 1], "normal").options(&mut Budget::default()).unwrap();
    let winning = found.options.iter().filter(|one| one.wins).map(|one| one.played.clone());
    assert_eq!(winning.collect::<Vec<_>>(), [Move::Take { heap: 0, take: 999 }]);
    assert!(found.more);
}

#[test]
fn deals_and_presets_are_games_that_hard_plays_perfectly() {
    let rng = &mut StdRng::seed_from_u64(1);
    let presets = Preset::all(rng);
    let mut positions: Vec<Position> =
        presets.iter().map(|preset| preset.position.clone()).collect();
    for variant in Board::VARIANTS {
        assert!(presets.iter().any(|preset| preset.position.board.variant() == *variant));
        positions.extend((0..20).map(|_| Position::deal(variant, Ending::Normal, rng).unwrap()));
    }

    for position in positions {
        for ending in [Ending::Normal, Ending::Misere] {
            let game = Game::start(Position { ending, ..position.clone() }, 2).unwrap();
            assert!(game.is_solved(2, &mut Budget::default()), "{game:?}");
        }
    }
    assert!(Position::deal("chomp", Ending::Normal, rng).is_err());
}
