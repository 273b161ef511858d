//! The usual mistakes, each known by the pattern that it leaves.

use nimatron_engine::{Accuracy, Board, Ending, Game, Mark, Move, Position};
use serde::Serialize;

use super::mistake::{Mistake, judge};

/// Fewer mistakes than this make no pattern.
const EVIDENCE: usize = 3;

/// A mistake that many programs make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Habit {
    /// Every misère move would be right in normal play.
    #[error(
        "It plays the normal strategy in misère, where the last move loses. Look at the \
         position's \"ending\"."
    )]
    NormalInMisere,
    /// Every normal move would be right in misère.
    #[error(
        "It plays the misère strategy in normal play, where the last move wins. Look at the \
         position's \"ending\"."
    )]
    MisereInNormal,
    /// Every failure is a right move in the heap before.
    #[error("It counts heaps from 1. In a move, the first heap is 0.")]
    CountsFromOne,
    /// Every failure is a right move, if `take` is read as what stays.
    #[error("It gives the stones to leave. In a move, \"take\" is the stones to remove.")]
    GivesWhatStays,
    /// It fails to move where no move wins.
    #[error("It has no move for a lost position. When nothing wins, play any legal move.")]
    NoMoveWhenLost,
    /// It fails only where a heap is 0.
    #[error("It trips over empty heaps. An emptied heap keeps its place, as 0.")]
    EmptyHeaps,
    /// It fails only on numbers of 32 bits or more.
    #[error(
        "It goes wrong only with numbers past 31 bits, and a heap may have 53. Use 64-bit \
         integers; in JavaScript, ^ needs BigInt."
    )]
    ShortIntegers,
    /// It fails only at the end of misère Nim.
    #[error(
        "It misplays the end of misère Nim. Once at most one heap has more than 1 stone, leave \
         an odd number of heaps of 1."
    )]
    MisereEndgame,
}

/// How the moves that were made under each ending would have done under the other.
#[derive(Default)]
pub(super) struct OtherEnding {
    normal_as_misere: Accuracy,
    misere_as_normal: Accuracy,
}

impl OtherEnding {
    pub fn count(&mut self, game: &Game, played: &Move) {
        let (accuracy, ending) = match game.position().ending {
            Ending::Normal => (&mut self.normal_as_misere, Ending::Misere),
            Ending::Misere => (&mut self.misere_as_normal, Ending::Normal),
        };
        if let Ok(other) = Game::new(Position { ending, ..game.position().clone() }) {
            accuracy.count(judge(&other, played));
        }
    }
}

/// The habits that a program's mistakes show.
pub(super) fn find(mistakes: &[Mistake], other_ending: &OtherEnding) -> Vec<Habit> {
    let every: Vec<&Mistake> = mistakes.iter().collect();
    let (won, lost): (Vec<_>, Vec<_>) = mistakes.iter().partition(|mistake| mistake.was_won);

    let normal_in_misere = confuses_ending(mistakes, Ending::Misere, other_ending.misere_as_normal);
    let misere_in_normal = confuses_ending(mistakes, Ending::Normal, other_ending.normal_as_misere);
    // A program with no move for a lost position is also stuck in the few misère wins that have a
    // nim-sum of 0.
    let stuck_though_won = won.iter().filter(|mistake| mistake.failure.is_some()).count();

    let signs = [
        (Habit::NormalInMisere, normal_in_misere),
        (Habit::MisereInNormal, misere_in_normal),
        (Habit::CountsFromOne, is_pattern(&won, is_right_in_the_heap_before)),
        (Habit::GivesWhatStays, is_pattern(&won, is_right_as_what_stays)),
        (Habit::NoMoveWhenLost, lost.len() >= EVIDENCE + 2 * stuck_though_won),
        (Habit::EmptyHeaps, is_pattern(&every, has_an_empty_heap)),
        (Habit::ShortIntegers, is_pattern(&every, has_a_heap_past_31_bits)),
        (Habit::MisereEndgame, !normal_in_misere && is_pattern(&won, is_in_misere_endgame)),
    ];
    signs.into_iter().filter_map(|(habit, is_shown)| is_shown.then_some(habit)).collect()
}

/// Whether there are enough of these mistakes, and every one fits.
fn is_pattern(mistakes: &[&Mistake], fits: fn(&Mistake) -> bool) -> bool {
    mistakes.len() >= EVIDENCE && mistakes.iter().all(|mistake| fits(mistake))
}

/// Whether several legal moves under this ending were wrong, and all are right under the other.
fn confuses_ending(mistakes: &[Mistake], ending: Ending, under_the_other: Accuracy) -> bool {
    let wrong_moves = mistakes
        .iter()
        .filter(|mistake| mistake.failure.is_none() && mistake.game.position().ending == ending)
        .count();
    wrong_moves >= EVIDENCE && under_the_other.percent() == Some(100)
}

fn is_right_in_the_heap_before(mistake: &Mistake) -> bool {
    let Ok(Move::Take { heap, take }) = Move::read(&mistake.played) else { return false };
    let Some(heap) = heap.checked_sub(1) else { return false };
    judge(&mistake.game, &Move::Take { heap, take }) == Mark::Kept
}

fn is_right_as_what_stays(mistake: &Mistake) -> bool {
    let Ok(Move::Take { heap, take: stays }) = Move::read(&mistake.played) else { return false };
    let heaps = mistake.game.position().board.heaps();
    let Some(take) = heaps.get(heap).and_then(|size| size.checked_sub(stays)) else { return false };
    judge(&mistake.game, &Move::Take { heap, take }) == Mark::Kept
}

fn has_an_empty_heap(mistake: &Mistake) -> bool {
    mistake.game.position().board.heaps().contains(&0)
}

fn has_a_heap_past_31_bits(mistake: &Mistake) -> bool {
    mistake.game.position().board.heaps().iter().any(|&size| size >= 1 << 31)
}

/// Whether this was a legal move in misère Nim, with at most one heap of more than one stone.
fn is_in_misere_endgame(mistake: &Mistake) -> bool {
    let position = mistake.game.position();
    let is_misere_nim =
        matches!(position, Position { board: Board::Nim(_), ending: Ending::Misere });
    let large_heaps = position.board.heaps().iter().filter(|&&size| size > 1).count();
    mistake.failure.is_none() && is_misere_nim && large_heaps <= 1
}
