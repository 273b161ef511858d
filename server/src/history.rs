//! Answers `history` and `moves` from the store.

use nimatron_protocol::{ErrorCode, History, HistoryQuery, Message, Moves, PastMove, Refusal};

use crate::codes::GameId;
use crate::hub::no_such_game;
use crate::identity::{Player, no_such_player};
use crate::store::Reader;
use crate::table::Event;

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

pub(crate) fn moves(
    reader: &Reader,
    id: GameId,
    from: u64,
    limit: Option<u64>,
) -> Result<Message, Refusal> {
    let until = from.saturating_add(limit.unwrap_or(MOST_MOVES).clamp(1, MOST_MOVES));
    let (mut moves, mut bytes, mut turn_ms) = (Vec::new(), 0, 0);
    let table = reader.replay(id, |event, table| match event {
        Event::Moved { seat, played, spent_ms } => {
            let spent_ms = spent_ms + std::mem::take(&mut turn_ms);
            if table.ply > from && table.ply <= until && bytes < PAGE_BYTES {
                let past = PastMove::builder().ply(table.ply).seat(*seat).played(played.clone());
                let past = past.position(table.game.position().clone()).spent_ms(spent_ms).build();
                bytes += serde_json::to_vec(&past).map_or(0, |json| json.len());
                moves.push(past);
            }
        }
        Event::Paused { spent_ms } => turn_ms += spent_ms,
        _ => {}
    })?;
    let table = table.ok_or_else(|| no_such_game(&reader.codes.code(id)))?;
    let next = moves.last().map(|last| last.ply).filter(|&ply| ply < table.ply);
    Ok(Message::Moves(Moves::builder().game(table.code).moves(moves).maybe_next(next).build()))
}
