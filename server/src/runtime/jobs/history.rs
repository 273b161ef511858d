//! Answers `history` and `moves` from the store, a page at a time.

use std::ops::ControlFlow;

use nimatron_protocol::{ErrorCode, History, Message, Moves, PastMove, Refusal};

use crate::model::{HistoryOf, MovesPage, RoomId, Table, json_bytes, no_such_game, no_such_player};
use crate::store::{Reader, Turn};

const USUAL_GAMES: u64 = 20;
const MOST_GAMES: u64 = 100;
const MOST_MOVES: u64 = 1000;

/// A page of moves ends once it is this large, which bounds the work and the memory for one answer.
const PAGE_BYTES: usize = 128 * 1024;

/// One page of a game's moves.
pub(super) struct Page {
    /// The game as far as it was replayed.
    pub table: Table,
    pub moves: Vec<PastMove>,
    /// Where the next page begins, if there is one.
    pub next: Option<u64>,
}

/// How much some moves take up on pages.
#[derive(Default)]
pub(super) struct Extent {
    moves: u64,
    pub bytes: usize,
}

impl Extent {
    pub fn add(&mut self, past: &PastMove) {
        self.moves += 1;
        self.bytes += json_bytes(past);
    }

    /// Whether no page could hold one more.
    pub fn fills_page(&self) -> bool {
        self.moves >= MOST_MOVES || self.bytes >= PAGE_BYTES
    }
}

pub(super) fn games(
    reader: &Reader,
    of: HistoryOf,
    before: Option<RoomId>,
    limit: Option<u64>,
) -> Result<Message, Refusal> {
    let most = limit.unwrap_or(USUAL_GAMES).clamp(1, MOST_GAMES) as usize;

    // One game more than the page holds shows whether there is another page.
    let (name, mut games) = match of {
        HistoryOf::Player(player) => (player.name, reader.history(player.id, before, most + 1)?),
        HistoryOf::Name(name) => {
            let player = reader.player(&name)?.ok_or_else(|| no_such_player(&name))?.player;
            (player.name, reader.history(player.id, before, most + 1)?)
        }
        HistoryOf::Tournament(id) => {
            let public = reader.tournament(id)?.filter(|found| found.terms.class.is_none());
            let tournament = public.ok_or_else(|| {
                Refusal::new(ErrorCode::NoSuchGame, "That is not the code of a tournament.")
            })?;
            (tournament.terms.name, reader.tournament_games(id, before, most + 1)?)
        }
    };
    let next = (games.len() > most).then(|| games[most - 1].listing.game.clone());
    games.truncate(most);
    Ok(Message::History(History::builder().name(name).games(games).maybe_next(next).build()))
}

pub(super) fn moves(reader: &Reader, asked: &MovesPage) -> Result<Message, Refusal> {
    let Page { table, moves, next } = page(reader, asked)?;
    Ok(Message::Moves(Moves::builder().game(table.code).moves(moves).maybe_next(next).build()))
}

/// Gathers a page of moves. It replays one move more, which shows whether there is another page.
pub(super) fn page(reader: &Reader, asked: &MovesPage) -> Result<Page, Refusal> {
    let most = asked.limit.unwrap_or(MOST_MOVES).clamp(1, MOST_MOVES) as usize;

    let mut moves = Vec::new();
    let mut extent = Extent::default();
    let table = reader.turns(asked.game, asked.from.unwrap_or(0), |turn, table| {
        if moves.len() == most || extent.fills_page() {
            return ControlFlow::Break(());
        }
        let past = past_move(turn, table);
        extent.add(&past);
        moves.push(past);
        ControlFlow::Continue(())
    })?;

    let is_shown = |table: &Table| {
        table.setup.class.is_none() || asked.memberships.iter().any(|one| one.shows(table))
    };
    let table =
        table.filter(is_shown).ok_or_else(|| no_such_game(&reader.codes().code(asked.game)))?;
    let next = moves.last().map(|last| last.ply).filter(|&ply| ply < table.ply);
    Ok(Page { table, moves, next })
}

/// A move as a page shows it, with the position of the table that it has left.
pub(super) fn past_move(turn: Turn, after: &Table) -> PastMove {
    PastMove::builder()
        .ply(after.ply)
        .seat(turn.seat)
        .played(turn.played)
        .position(after.game.position().clone())
        .spent_ms(turn.spent_ms)
        .build()
}
