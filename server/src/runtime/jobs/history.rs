//! Answers `history` and `moves` from the store, a page at a time.

use nimatron_protocol::{History, HistoryQuery, Message, Moves, PastMove, Refusal};

use crate::model::{GameEvent, MovesPage, Player, RoomId, Table, no_such_game, no_such_player};
use crate::store::Reader;

const USUAL_GAMES: u64 = 20;
const MOST_GAMES: u64 = 100;
const MOST_MOVES: u64 = 1000;

/// A page of moves ends once it is this large, so that all of a connection's answers in flight fit
/// in its outbox.
const PAGE_BYTES: usize = 128 * 1024;

/// A game after its last event, with one page of its moves.
pub(super) struct Replayed {
    pub table: Table,
    pub moves: Vec<PastMove>,
    /// Where the next page begins, if there is one.
    pub next: Option<u64>,
}

pub(super) fn games(
    reader: &Reader,
    caller: Player,
    query: &HistoryQuery,
    before: Option<RoomId>,
) -> Result<Message, Refusal> {
    let player = match &query.name {
        Some(name) => reader.player(name)?.ok_or_else(|| no_such_player(name))?,
        None => caller,
    };
    let most = query.limit.unwrap_or(USUAL_GAMES).clamp(1, MOST_GAMES) as usize;

    // One game more than the page holds shows whether there is another page.
    let mut games = reader.history(player.id, before, most + 1)?;
    let next = (games.len() > most).then(|| games[most - 1].listing.game.clone());
    games.truncate(most);
    Ok(Message::History(History::builder().name(player.name).games(games).maybe_next(next).build()))
}

pub(super) fn moves(reader: &Reader, page: MovesPage) -> Result<Message, Refusal> {
    let Replayed { table, moves, next } = replay(reader, page, |_, _| {})?;
    Ok(Message::Moves(Moves::builder().game(table.code).moves(moves).maybe_next(next).build()))
}

/// Replays a whole game, and gathers a page of its moves. `visit` sees the table after every event.
pub(super) fn replay(
    reader: &Reader,
    page: MovesPage,
    mut visit: impl FnMut(&GameEvent, &Table),
) -> Result<Replayed, Refusal> {
    let from = page.from.unwrap_or(0);
    let until = from.saturating_add(page.limit.unwrap_or(MOST_MOVES).clamp(1, MOST_MOVES));

    let mut moves = Vec::new();
    let mut bytes = 0;
    // A turn's time may be charged in parts: at a hint, at a stop, and at the move.
    let mut earlier_ms = 0;
    let table = reader.replay(page.game, |event, table| {
        visit(event, table);
        match event {
            GameEvent::Paused { spent_ms } | GameEvent::Hinted { spent_ms, .. } => {
                earlier_ms += spent_ms;
            }
            GameEvent::Moved { seat, played, spent_ms } => {
                let turn_ms = spent_ms + std::mem::take(&mut earlier_ms);
                if table.ply > from && table.ply <= until && bytes < PAGE_BYTES {
                    let past = PastMove::builder()
                        .ply(table.ply)
                        .seat(*seat)
                        .played(played.clone())
                        .position(table.game.position().clone())
                        .spent_ms(turn_ms)
                        .build();
                    bytes += serde_json::to_vec(&past).map_or(0, |json| json.len());
                    moves.push(past);
                }
            }
            _ => {}
        }
    })?;

    let table = table.ok_or_else(|| no_such_game(&reader.codes.code(page.game)))?;
    let next = moves.last().map(|last| last.ply).filter(|&ply| ply < table.ply);
    Ok(Replayed { table, moves, next })
}
