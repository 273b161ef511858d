//! Answers `history`, `moves` and `review` from the store.

use nimatron_engine::{Accuracy, Budget, Game, Mark};
use nimatron_protocol::{
    ErrorCode, History, HistoryQuery, MarkedMove, Message, Moves, PastMove, Refusal, Review,
};

use crate::codes::GameId;
use crate::hub::no_such_game;
use crate::identity::{Player, no_such_player};
use crate::store::Reader;
use crate::table::{Event, Table};

const USUAL_GAMES: u64 = 20;
const MOST_GAMES: u64 = 100;
const MOST_MOVES: u64 = 1000;

/// A page of moves ends once it is this large, so that a window of them fits in an outbox.
const PAGE_BYTES: usize = 128 * 1024;

pub(crate) fn games(
    reader: &Reader,
    asker: Player,
    query: &HistoryQuery,
) -> Result<Message, Refusal> {
    let player = match &query.name {
        Some(name) => reader.player(name)?.ok_or_else(|| no_such_player(name))?,
        None => asker,
    };
    let cursor = |code: &String| {
        let why = "\"before\" takes the \"next\" of an earlier page.";
        reader.codes.id(code).ok_or_else(|| Refusal::new(ErrorCode::BadMessage, why))
    };
    let most = query.limit.unwrap_or(USUAL_GAMES).clamp(1, MOST_GAMES) as usize;
    let mut games =
        reader.history(player.id, query.before.as_ref().map(cursor).transpose()?, most + 1)?;
    let next = (games.len() > most).then(|| games[most - 1].listing.game.clone());
    games.truncate(most);
    Ok(Message::History(History::builder().name(player.name).games(games).maybe_next(next).build()))
}

/// Which moves of which game.
#[derive(Clone, Copy)]
pub(crate) struct Page {
    pub id: GameId,
    pub from: Option<u64>,
    pub limit: Option<u64>,
}

/// Replays a game, and gathers a page of its moves. `visit` sees the table after every event.
fn gather(
    reader: &Reader,
    page: Page,
    mut visit: impl FnMut(&Event, &Table),
) -> Result<(Table, Vec<PastMove>, Option<u64>), Refusal> {
    let from = page.from.unwrap_or(0);
    let until = from.saturating_add(page.limit.unwrap_or(MOST_MOVES).clamp(1, MOST_MOVES));
    let (mut moves, mut bytes, mut turn_ms) = (Vec::new(), 0, 0);
    let table = reader.replay(page.id, |event, table| {
        visit(event, table);
        match event {
            Event::Moved { seat, played, spent_ms } => {
                let spent_ms = spent_ms + std::mem::take(&mut turn_ms);
                if table.ply > from && table.ply <= until && bytes < PAGE_BYTES {
                    let past =
                        PastMove::builder().ply(table.ply).seat(*seat).played(played.clone());
                    let past =
                        past.position(table.game.position().clone()).spent_ms(spent_ms).build();
                    bytes += serde_json::to_vec(&past).map_or(0, |json| json.len());
                    moves.push(past);
                }
            }
            Event::Paused { spent_ms } | Event::Hinted { spent_ms, .. } => turn_ms += spent_ms,
            _ => {}
        }
    })?;
    let table = table.ok_or_else(|| no_such_game(&reader.codes.code(page.id)))?;
    let next = moves.last().map(|last| last.ply).filter(|&ply| ply < table.ply);
    Ok((table, moves, next))
}

pub(crate) fn moves(reader: &Reader, page: Page) -> Result<Message, Refusal> {
    let (table, moves, next) = gather(reader, page, |_, _| {})?;
    Ok(Message::Moves(Moves::builder().game(table.code).moves(moves).maybe_next(next).build()))
}

/// The whole game shares one budget, and what is past it is marked as unknown.
pub(crate) fn review(reader: &Reader, page: Page, budget: &mut Budget) -> Result<Message, Refusal> {
    let (mut before, mut judged) = (None, Vec::new());
    let (table, moves, next) = gather(reader, page, |event, table| {
        let Event::Moved { seat, played, .. } = event else { return };
        let game = before
            .replace(table.game.clone())
            .or_else(|| Game::new(table.setup.position.clone()).ok());
        let players = table.in_play().count();
        let mark = game.as_ref().map_or(Mark::Unknown, |game| game.judge(played, players, budget));
        let better = game
            .filter(|_| mark == Mark::Mistake)
            .and_then(|game| game.winning_move(players, budget).ok()?);
        judged.push((*seat, mark, better));
    })?;
    let Some(result) = &table.result else {
        return Err(Refusal::new(
            ErrorCode::NotOver,
            format!("Game {} has not ended yet.", table.code),
        ));
    };
    let mut accuracy = vec![Accuracy::default(); table.places.len()];
    judged.iter().for_each(|&(seat, mark, _)| accuracy[seat].count(mark));
    let lost = |seat: &usize| !result.winners.is_empty() && !result.winners.contains(seat);
    let decisive = judged.iter().rposition(|(seat, mark, _)| *mark == Mark::Mistake && lost(seat));
    let marked = |past: PastMove| {
        let (_, mark, better) = judged[past.ply as usize - 1].clone();
        MarkedMove::builder().past(past).mark(mark).maybe_better(better).build()
    };
    let review = Review::builder()
        .game(&table.code)
        .moves(moves.into_iter().map(marked).collect())
        .maybe_next(next);
    Ok(Message::Review(
        review.accuracy(accuracy).maybe_decisive(decisive.map(|at| at as u64 + 1)).build(),
    ))
}
