//! The usual mistakes, each known by the pattern that it leaves.

use nimatron_engine::{Accuracy, Board, Ending, Game, Mark, Move, Position};
use serde::Serialize;

use super::{Slip, judge};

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

/// How the moves made under one ending would have done under the other.
#[derive(Default)]
pub(super) struct Crossed {
    normal: Accuracy,
    misere: Accuracy,
}

impl Crossed {
    pub fn count(&mut self, game: &Game, played: &Move) {
        let (tally, ending) = match game.position().ending {
            Ending::Normal => (&mut self.normal, Ending::Misere),
            Ending::Misere => (&mut self.misere, Ending::Normal),
        };
        if let Ok(other) = Game::new(Position { ending, ..game.position().clone() }) {
            tally.count(judge(&other, played));
        }
    }
}

/// Fewer failures than this make no pattern.
const EVIDENCE: usize = 3;

pub(super) fn find(slips: &[Slip], crossed: &Crossed) -> Vec<Habit> {
    let confuses = |ending, tally: Accuracy| {
        let wrong = slips.iter().filter(|slip| slip.failure.is_none());
        tally.percent() == Some(100)
            && wrong.filter(|slip| slip.game.position().ending == ending).count() >= EVIDENCE
    };
    let all = |slips: &[&Slip], fits: &dyn Fn(&Slip) -> bool| {
        slips.len() >= EVIDENCE && slips.iter().all(|slip| fits(slip))
    };
    let every: Vec<&Slip> = slips.iter().collect();
    let (won, lost): (Vec<&Slip>, Vec<&Slip>) = slips.iter().partition(|slip| slip.was_won);
    let heaps = |slip: &Slip| slip.game.position().board.heaps().into_owned();
    let means = |reread: fn(usize, u64, &[u64]) -> Option<Move>| {
        all(&won, &|slip| {
            let Ok(Move::Take { heap, take }) = Move::read(&slip.played) else { return false };
            let meant = reread(heap, take, &heaps(slip));
            meant.is_some_and(|meant| judge(&slip.game, &meant) == Mark::Kept)
        })
    };
    let from_one = means(|heap, take, _| Some(Move::Take { heap: heap.checked_sub(1)?, take }));
    let what_stays = means(|heap, stays, heaps| {
        Some(Move::Take { heap, take: heaps.get(heap)?.checked_sub(stays)? })
    });
    let normal_in_misere = confuses(Ending::Misere, crossed.misere);
    let in_endgame = |slip: &Slip| {
        matches!(slip.game.position(), Position { board: Board::Nim(_), ending: Ending::Misere })
            && heaps(slip).iter().filter(|&&size| size > 1).count() <= 1
    };
    // Such a program is also stuck in the few misère wins that have a nim-sum of 0.
    let stuck_though_won = won.iter().filter(|slip| slip.failure.is_some()).count();
    let signs = [
        (Habit::NormalInMisere, normal_in_misere),
        (Habit::MisereInNormal, confuses(Ending::Normal, crossed.normal)),
        (Habit::CountsFromOne, from_one),
        (Habit::GivesWhatStays, what_stays),
        (Habit::NoMoveWhenLost, lost.len() >= EVIDENCE + 2 * stuck_though_won),
        (Habit::EmptyHeaps, all(&every, &|slip| heaps(slip).contains(&0))),
        (Habit::ShortIntegers, all(&every, &|slip| heaps(slip).iter().any(|size| size >> 31 > 0))),
        (
            Habit::MisereEndgame,
            !normal_in_misere && all(&won, &|slip| slip.failure.is_none() && in_endgame(slip)),
        ),
    ];
    signs.into_iter().filter_map(|(habit, shows)| shows.then_some(habit)).collect()
}
