//! Marks each move of a finished game.

use std::iter;
use std::ops::{ControlFlow, Range};

use nimatron_engine::{Accuracy, Budget, Game, Mark};
use nimatron_protocol::{MarkedMove, Message, PastMove, Refusal, Review};

use super::history::{Extent, Page, page, past_move};
use crate::model::{FinishedRoom, MovesPage, RoomId, json_bytes, no_such_game};
use crate::store::{Judged, Judgement, Reader, Verdict};

/// Judging stops after moves that take up this much on pages. A formula spends little or none of
/// the budget, but its time goes with the size of its position, so this is what bounds that time.
const MOST_JUDGED_BYTES: usize = 16 << 20;

/// It also stops once the judgements are this large, which bounds their memory and their rows.
const MOST_JUDGEMENT_BYTES: usize = 6 << 20;

/// A review that took this many steps costs more to repeat than to keep.
const COSTLY_STEPS: u64 = 100_000;

/// What is said of a move after judging has stopped.
const NOT_JUDGED: Judgement = Judgement { mark: Mark::Unknown, better: None };

/// A game's review, freshly worked out.
struct FreshReview {
    review: Judged,
    /// Whether it was costly, or is longer than a full page.
    is_worth_keeping: bool,
}

/// The whole game shares one budget, and what is past it is marked as unknown. The store keeps the
/// result, so this must never be given less than the full budget.
pub(super) fn review(
    reader: &Reader,
    asked: &MovesPage,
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
        judged(reader, table.id, first..first + moves.len(), budget)?;
    let judgements = judgements.into_iter().chain(iter::repeat(NOT_JUDGED));

    let review = Review::builder()
        .game(&table.code)
        .moves(moves.into_iter().zip(judgements).map(marked).collect())
        .maybe_next(next)
        .accuracy(verdict.accuracy)
        .maybe_decisive(verdict.decisive)
        .build();
    Ok(Message::Review(review))
}

/// A game's verdict, with the judgements of those of these moves that have one. Moves count from 0.
fn judged(
    reader: &Reader,
    game: RoomId,
    moves: Range<usize>,
    budget: &mut Budget,
) -> Result<Judged, Refusal> {
    if let Some(kept) = reader.review(game, moves.clone())? {
        return Ok(kept);
    }

    let FreshReview { review, is_worth_keeping } = judge_game(reader, game, budget)?;
    if is_worth_keeping {
        reader.keep_review(game, &review)?;
    }
    let judgements = review.judgements[review.verdict.judged_among(moves)].to_vec();
    Ok(Judged { verdict: review.verdict, judgements })
}

fn judge_game(reader: &Reader, game: RoomId, budget: &mut Budget) -> Result<FreshReview, Refusal> {
    let missing = || no_such_game(&reader.codes().code(game));
    let Some(FinishedRoom::Game(table)) = reader.finished_room(game)? else {
        return Err(missing());
    };
    let result = table.result.as_ref().ok_or_else(|| table.not_over())?;

    let steps_at_start = budget.steps_left();
    let mut judgements = Vec::new();
    let mut judgement_bytes = 0;
    let mut extent = Extent::default();
    let mut is_long = false;
    let mut accuracy = vec![Accuracy::default(); table.seats.len()];
    let mut last_mistake = None;
    let mut before = table.starting_game();

    let replayed = reader.turns(game, 0, |turn, after| {
        is_long = extent.fills_page();
        if extent.bytes >= MOST_JUDGED_BYTES || judgement_bytes >= MOST_JUDGEMENT_BYTES {
            return ControlFlow::Break(());
        }

        let past = past_move(turn, after);
        let judgement = judge_move(&before, &past, after.seats_in_play().count(), budget);
        accuracy[past.seat].count(judgement.mark);
        match judgement.mark {
            Mark::Mistake => last_mistake = Some((past.seat, past.ply)),
            Mark::Unknown => last_mistake = None,
            _ => {}
        }

        extent.add(&past);
        judgement_bytes += json_bytes(&judgement);
        judgements.push(judgement);
        before = after.game.clone();
        ControlFlow::Continue(())
    })?;
    replayed.ok_or_else(missing)?;

    // A mistake has decided a game only if the win is known never to have come back. With three or
    // more seats, any move of the others may bring it back.
    let is_known = table.seats.len() == 2 && judgements.len() as u64 == table.ply;
    let decisive = last_mistake.filter(|&(seat, _)| is_known && result.is_loss_for(seat));
    let decisive = decisive.map(|(_, ply)| ply);
    let verdict = Verdict { accuracy, decisive, judged_moves: judgements.len() };

    let is_costly = steps_at_start - budget.steps_left() >= COSTLY_STEPS;
    Ok(FreshReview {
        review: Judged { verdict, judgements },
        is_worth_keeping: is_long || is_costly,
    })
}

fn judge_move(game: &Game, past: &PastMove, players: usize, budget: &mut Budget) -> Judgement {
    let mark = game.judge(&past.played, players, budget);
    let better = match mark {
        Mark::Mistake => game.winning_move(players, budget).ok().flatten(),
        _ => None,
    };
    Judgement { mark, better }
}

fn marked((past, judgement): (PastMove, Judgement)) -> MarkedMove {
    MarkedMove::builder().past(past).mark(judgement.mark).maybe_better(judgement.better).build()
}
