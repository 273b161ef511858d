//! Any text as the code of a take-and-break game, with two short rows in either ending.
#![no_main]

use nimatron_engine::{Board, Budget, Ending, Game, Octal, OctalCode, Position};

const LONGEST_ROW: u8 = 24;
const STEPS: u64 = 20_000;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [first, second, ending, text @ ..] = input else { return };
    let Ok(code) = String::from_utf8_lossy(text).parse::<OctalCode>() else { return };
    assert_eq!(code.to_string().parse(), Ok(code), "a code is read as it is written");

    let heaps = [first, second].map(|pins| u64::from(pins % (LONGEST_ROW + 1))).into();
    let ending = if ending % 2 == 0 { Ending::Normal } else { Ending::Misere };
    if let Ok(game) = Game::new(Position { board: Board::Octal(Octal { code, heaps }), ending }) {
        assert!(!game.rules_text().is_empty());
        check_verdict(&game);
    }
});

/// A position is won exactly when some move leaves a lost one. `None` means that the budget ran out.
fn check_verdict(game: &Game) -> Option<()> {
    let mover_wins = |game: &Game| game.mover_wins(2, &mut Budget::new(STEPS)).ok();
    let moves = game.legal_moves(usize::MAX).expect("short rows have few moves");
    assert_eq!(moves.is_empty(), game.is_over());

    let verdict = mover_wins(game)?;
    let mut has_winning_move = game.is_over() && game.position().ending == Ending::Misere;
    for played in &moves {
        let after = game.after(played).expect("a listed move is legal");
        has_winning_move |= !mover_wins(&after)?;
    }
    assert_eq!(verdict, has_winning_move);
    Some(())
}
