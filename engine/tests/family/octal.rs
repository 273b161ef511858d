//! Take-and-break games, past the sizes that brute force reaches.

use itertools::{Itertools, iproduct};
use nimatron_engine::{Budget, Ending, Game, MAX_NUMBER, Mark, Move, Period, Position};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use crate::large::assert_consistent;
use crate::{game, mover_wins};

fn octal(code: &str, heaps: &[u64], ending: &str) -> Game {
    game(&json!({"variant": "octal", "code": code, "heaps": heaps}), ending)
}

fn values(code: &str, largest: u64) -> Vec<u64> {
    // The budget is small so that the search for a period is short.
    let budget = &mut Budget::new(4_000_000);
    octal(code, &[], "normal").tabulate(largest, budget).unwrap().unwrap().values.unwrap()
}

/// The values by their definition, trying every move.
fn by_recurrence(code: &str, largest: usize) -> Vec<u64> {
    let mut values: Vec<u64> = Vec::new();
    for pins in 0..=largest {
        let mut is_reached = [false; 4096];
        for (take, digit) in (1..=pins).zip(code.bytes().skip(2)) {
            let left = pins - take;
            for shorter in 0..=left / 2 {
                let rows = u8::from(shorter > 0) + u8::from(left > 0);
                if (digit - b'0') >> rows & 1 == 1 {
                    is_reached[(values[shorter] ^ values[left - shorter]) as usize] = true;
                }
            }
        }
        values.push(is_reached.iter().position(|reached| !reached).unwrap() as u64);
    }
    values
}

#[test]
fn values_follow_their_recurrence_well_past_any_period() {
    let rng = &mut StdRng::seed_from_u64(1);
    let drawn = (0..40).map(|_| rng.random::<u64>() >> rng.random_range(16..56)).collect_vec();
    let short = (0..64).map(|code| format!("0.{code:02o}"));
    for code in short.chain(drawn.iter().map(|code| format!("0.{code:o}"))) {
        assert_eq!(values(&code, 500), by_recurrence(&code, 500), "{code}");
    }
    for code in ["0.6", "0.007", "0.127"] {
        assert_eq!(values(code, 4000), by_recurrence(code, 4000), "{code}");
    }
}

/// The last six are as the OEIS gives them: A125920, A071453, A071434, A071452, A071435, A071464.
#[test]
fn published_periods_are_proved() {
    for (code, last_exception, length) in [
        ("0.77", 70, 12),
        ("0.137", 51, 34),
        ("0.07", 52, 34),
        ("0.176", 23, 8),
        ("0.117", 46, 48),
        ("0.1377", 140, 24),
        ("0.11377", 186, 32),
        ("0.177", 496, 20),
        ("0.127", 46_577, 4),
    ] {
        let table = octal(code, &[], "normal").tabulate(0, &mut Budget::default()).unwrap();
        let period = Period { start: last_exception + 1, length };
        assert_eq!(table.unwrap().period, Some(period), "{code}");
    }
}

#[test]
fn published_values_agree() {
    assert_eq!(values("0.137", 15), [0, 1, 1, 2, 0, 3, 1, 1, 0, 3, 3, 2, 2, 4, 0, 5]);
    assert_eq!(values("0.6", 15), [0, 0, 1, 2, 0, 1, 2, 3, 1, 2, 3, 4, 0, 3, 4, 2]);
}

#[test]
fn a_long_row_lists_the_wins_that_trying_every_move_finds() {
    let codes = ["0.77", "0.137", "0.34", "0.26", "0.4", "0.52", "0.00407"];
    for (code, pins, other) in iproduct!(codes, (150..290).step_by(13), [1, 3, 11, 15, 28]) {
        let game = octal(code, &[other, pins, pins + 204], "normal");
        let wins: Vec<Move> = iproduct!(0..3, 1..=5, 0..pins + 204)
            .map(|(heap, take, at)| Move::Knock { heap, take, at })
            .filter(|played| game.after(played).is_ok_and(|after| !mover_wins(&after)))
            .take(100)
            .collect();
        assert_eq!(game.analyse(&mut Budget::default()).unwrap().winning_moves, wins, "{game:?}");
    }
}

#[test]
fn a_game_with_a_period_is_exact_at_any_size() {
    let rng = &mut StdRng::seed_from_u64(1);
    for (code, below) in iproduct!(["0.137", "0.07", "0.34", "0.177", "0.3303"], 0..34) {
        let heaps = [MAX_NUMBER - below, rng.random_range(0..=MAX_NUMBER), below];
        assert_consistent(&octal(code, &heaps, "normal"), rng);
    }

    let like_the_largest = 52 + (MAX_NUMBER - 52) % 34;
    let analysis = octal("0.137", &[MAX_NUMBER], "normal").analyse(&mut Budget::default());
    assert_eq!(analysis.unwrap().grundy, by_recurrence("0.137", like_the_largest as usize).pop());
}

#[test]
fn past_its_table_or_its_search_a_game_is_too_hard() {
    let is_known = |code, pins, ending| {
        octal(code, &[pins], ending).mover_wins(2, &mut Budget::new(1_000_000)).is_ok()
    };
    assert!(is_known("0.6", 2000, "normal") && is_known("0.6", 12, "misere"));
    assert!(!is_known("0.6", MAX_NUMBER, "normal") && !is_known("0.137", 200, "misere"));
    // No pin of this row can ever fall.
    assert!(is_known("0.1", 2000, "misere"));
    // This is Kayles, which has a formula.
    assert!(is_known("0.77", MAX_NUMBER, "misere"));
}

#[test]
fn a_table_that_another_question_has_grown_gives_a_small_budget_no_more() {
    let game = octal("0.60001", &[3000], "normal");
    let is_known_in = |steps| game.mover_wins(2, &mut Budget::new(steps)).is_ok();
    assert_eq!([20_000, 2_000_000, 20_000].map(is_known_in), [false, true, false]);
}

#[test]
fn a_lost_game_is_not_solved_if_a_winning_move_may_later_be_too_long_to_find() {
    let is_solved = |rows: usize| {
        octal("0.6", &vec![2000; rows], "normal").is_solved(2, &mut Budget::new(800_000))
    };
    assert!(is_solved(2) && !is_solved(1000));
}

/// A server marks each move of a rated match with this many steps.
#[test]
fn every_dealt_misere_game_is_quick_to_mark() {
    let rng = &mut StdRng::seed_from_u64(1);
    let mut draw = || Position::draw("octal", Ending::Misere, 2..=9, 1..=MAX_NUMBER, rng).unwrap();
    let most_pins = (0..200).map(|_| draw().board.stones()).max().unwrap();
    let mut largest = Position::all("octal", Ending::Misere, most_pins);
    largest.retain(|position| position.board.heaps().is_sorted());
    assert!(largest.len() > 100);

    for dealt in largest {
        let game = Game::start(dealt, 2).unwrap();
        let played = game.random_move(rng).unwrap();
        assert_ne!(game.judge(&played, 2, &mut Budget::new(100_000)), Mark::Unknown, "{game:?}");
    }
}

#[test]
fn the_rules_are_told_in_words() {
    for (code, title, rules) in [
        (
            "0.137",
            "Dawson's chess 9-4",
            "Knock down 1 pin, only if that is the whole row; or 2 pins side by side, at either \
             end of a row; or 3 pins side by side, anywhere in a row. A gap splits a row in two. \
             Whoever takes the last pin wins.",
        ),
        (
            "0.020",
            "Take and break (0.020) 9-4",
            "Knock down 2 pins side by side, at either end of a row, but never the whole row. \
             Whoever makes the last move wins.",
        ),
    ] {
        let game = octal(code, &[9, 4], "normal");
        assert_eq!([game.title(), game.rules_text()], [title, rules]);
    }
}

#[test]
fn a_code_is_text_with_1_to_16_octal_digits() {
    let too_long = format!("0.{}", "7".repeat(17));
    let texts = ["", "0.", "137", ".137", "0.8", "4.7", "0.1 ", "0.٣", &too_long];
    for code in texts.map(|text| json!(text)).into_iter().chain([json!(0.137)]) {
        let position = json!({"variant": "octal", "code": code, "ending": "normal", "heaps": [1]});
        let why = Position::read(&position).unwrap_err().to_string();
        assert!(why.contains("code") && why.contains(&code.to_string()), "{why}");
    }
}
