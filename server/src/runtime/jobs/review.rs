//! Marks each move of a finished game.

use std::ops::{ControlFlow, Range};

use nimatron_engine::{Accuracy, Budget, Game, Mark};
use nimatron_protocol::{MarkedMove, Message, PastMove, Refusal, Review};

use super::history::{Page, page};
use crate::model::{MovesPage, Table, no_such_game};
use crate::store::{Judged, Judgement, Reader, Turn, Verdict};

/// The whole game shares one budget, and what is past it is marked as unknown. The store keeps the
/// result, so this must never be given less than the full budget.
pub(super) fn review(
    reader: &Reader,
    asked: MovesPage,
    budget: &mut Budget,
) -> Result<Message, Refusal> {
    // Asked first, since a game that has ended can gain no move after its page is read.
    let has_ended = reader.has_ended(asked.game)?;
    let Page { table, moves, next } = page(reader, asked)?;
    if !has_ended {
        return Err(table.not_over());
    }

    let first = moves.first().map_or(0, |past| past.ply as usize - 1);
    let Judged { verdict, judgements } =
        judged(reader, &table, first..first + moves.len(), budget)?;

    let review = Review::builder()
        .game(&table.code)
        .moves(moves.into_iter().zip(judgements).map(marked).collect())
        .maybe_next(next)
        .accuracy(verdict.accuracy)
        .maybe_decisive(verdict.decisive)
        .build();
    Ok(Message::Review(review))
}

/// A game's verdict, with the judgements of these moves. Moves count from 0.
fn judged(
    reader: &Reader,
    table: &Table,
    moves: Range<usize>,
    budget: &mut Budget,
) -> Result<Judged, Refusal> {
    if let Some(kept) = reader.review(table.id, moves.clone())? {
        return Ok(kept);
    }

    let whole = judge_game(reader, table, budget)?;
    // A review that fits on its page costs only what that page holds, and is not worth its space.
    if moves.len() < whole.judgements.len() {
        reader.keep_review(table.id, &whole)?;
    }
    Ok(Judged { judgements: whole.judgements[moves].to_vec(), verdict: whole.verdict })
}

fn judge_game(reader: &Reader, table: &Table, budget: &mut Budget) -> Result<Judged, Refusal> {
    let mut judgements = Vec::new();
    let mut accuracy = vec![Accuracy::default(); table.seats.len()];
    let mut last_mistakes = vec![None; table.seats.len()];
    let mut before = table.starting_game();

    let ended = reader.turns(table.id, 0, |turn, after| {
        let judgement = judge_move(&before, &turn, after.seats_in_play().count(), budget);
        accuracy[turn.seat].count(judgement.mark);
        if judgement.mark == Mark::Mistake {
            last_mistakes[turn.seat] = Some(after.ply);
        }
        judgements.push(judgement);
        before = after.game.clone();
        ControlFlow::Continue(())
    })?;
    let ended = ended.ok_or_else(|| no_such_game(&table.code))?;
    let result = ended.result.as_ref().ok_or_else(|| ended.not_over())?;

    // The last mistake of a seat that lost is the move that threw the win away.
    let losers = (0..table.seats.len()).filter(|&seat| result.is_loss_for(seat));
    let decisive = losers.filter_map(|seat| last_mistakes[seat]).max();
    Ok(Judged { verdict: Verdict { accuracy, decisive }, judgements })
}

fn judge_move(game: &Game, turn: &Turn, players: usize, budget: &mut Budget) -> Judgement {
    let mark = game.judge(&turn.played, players, budget);
    let better = match mark {
        Mark::Mistake => game.winning_move(players, budget).ok().flatten(),
        _ => None,
    };
    Judgement { mark, better }
}

fn marked((past, judgement): (PastMove, Judgement)) -> MarkedMove {
    MarkedMove::builder().past(past).mark(judgement.mark).maybe_better(judgement.better).build()
}
