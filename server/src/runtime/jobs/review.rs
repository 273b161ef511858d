//! Marks each move of a finished game.

use nimatron_engine::{Accuracy, Budget, Game, Mark};
use nimatron_protocol::{MarkedMove, Message, Move, Outcome, PastMove, Refusal, Review};

use super::history::{Replayed, replay};
use crate::model::{GameEvent, MovesPage};
use crate::store::Reader;

/// What one move did to its player's chances.
struct Judgement {
    seat: usize,
    mark: Mark,
    /// After a mistake: what would have won.
    better: Option<Move>,
}

/// The whole game shares one budget, and what is past it is marked as unknown.
pub(super) fn review(
    reader: &Reader,
    page: MovesPage,
    budget: &mut Budget,
) -> Result<Message, Refusal> {
    let mut judgements = Vec::new();
    let mut after_last_move = None;
    let Replayed { table, moves, next } = replay(reader, page, |event, table| {
        let GameEvent::Moved { seat, played, .. } = event else { return };
        let before =
            after_last_move.replace(table.game.clone()).unwrap_or_else(|| table.starting_game());
        judgements.push(judge(&before, *seat, played, table.seats_in_play().count(), budget));
    })?;
    let result = table.result.as_ref().ok_or_else(|| table.not_over())?;

    let mut accuracy = vec![Accuracy::default(); table.seats.len()];
    for judgement in &judgements {
        accuracy[judgement.seat].count(judgement.mark);
    }

    let review = Review::builder()
        .game(&table.code)
        .moves(moves.into_iter().map(|past| marked(past, &judgements)).collect())
        .maybe_next(next)
        .accuracy(accuracy)
        .maybe_decisive(decisive_ply(&judgements, result))
        .build();
    Ok(Message::Review(review))
}

fn judge(
    game: &Game,
    seat: usize,
    played: &Move,
    players: usize,
    budget: &mut Budget,
) -> Judgement {
    let mark = game.judge(played, players, budget);
    let better = match mark {
        Mark::Mistake => game.winning_move(players, budget).ok().flatten(),
        _ => None,
    };
    Judgement { seat, mark, better }
}

fn marked(past: PastMove, judgements: &[Judgement]) -> MarkedMove {
    let Judgement { mark, better, .. } = &judgements[past.ply as usize - 1];
    MarkedMove::builder().past(past).mark(*mark).maybe_better(better.clone()).build()
}

/// The last mistake of a seat that lost, which is the move that threw the win away.
fn decisive_ply(judgements: &[Judgement], result: &Outcome) -> Option<u64> {
    let index = judgements
        .iter()
        .rposition(|one| one.mark == Mark::Mistake && result.is_loss_for(one.seat))?;
    Some(index as u64 + 1)
}
