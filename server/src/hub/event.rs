//! What one component tells the others, by returning it to the router.

use nimatron_protocol::{CauseKind, Refusal, Said};

use crate::model::{
    Closing, ConnectionId, Player, PlayerId, RetryKey, RoomId, Score, Setup, Table,
};

/// Something that has happened, or must now be done, beyond the component that returns it.
/// `router/events.rs` says who acts on each.
///
/// Events are handled in order, and all that one leads to is done before the next is begun.
/// They last only for the handling of one input. What is saved of a game is a `GameEvent`.
pub(super) enum Event {
    /// A connection has ended, or must end.
    ConnectionClosed(ConnectionId, Closing),
    /// A player has no connection left on which to play.
    PlayerLeft(PlayerId),
    /// The host has removed a player, or a teacher a pupil.
    PlayerRemoved(PlayerId),
    /// A player has a new name.
    PlayerRenamed(Player),
    /// A pupil's name has another holder, or none.
    PupilMoved { pupil: PlayerId, earlier_holder: Option<PlayerId> },
    /// A pupil has been removed and has no game left, so the store can erase them.
    ErasePupil { class: RoomId, pupil: PlayerId },
    /// A pupil has said something at one of their class's games.
    PupilSaid { class: RoomId, game: RoomId, pupil: PlayerId, said: Box<Said> },
    /// A class's game is to stand still, or to go on.
    PauseGame { game: RoomId, is_paused: bool },
    /// A tournament has been made for a class.
    ClassTournamentMade { class: RoomId, tournament: RoomId },
    /// A player gives up games that they are in.
    ForfeitGames { player: PlayerId, why: Forfeit },
    /// A player's games in which only the AI still plays are to be called off.
    AbortAiGames { maker: PlayerId },
    /// Two players are to play each other now. A `deserter` loses the game as soon as it begins.
    BeginGame { setup: Box<Setup>, deserter: Option<Deserter> },
    /// A tournament has paired a player or awaits them, so their seeks must find them no game.
    HoldSeeks(PlayerId),
    /// A tournament may need a player no longer. It comes after any match that begins for them.
    ReleaseSeeks(PlayerId),
    /// The host or a teacher has removed one of a tournament's entrants.
    EntrantRemoved { tournament: RoomId, player: PlayerId },
    /// A player is out of a game that goes on.
    PlayerOut(PlayerId),
    /// A game has ended, and is no longer among the rooms.
    GameEnded(Box<Table>),
    /// A match of a tournament has ended.
    MatchEnded { tournament: RoomId, result: MatchResult },
    /// A game has been made, or recovered from the store.
    GameOpened(RoomId),
    /// A request with a nonce has led to this room.
    RetryKeyUsed { key: RetryKey, room: RoomId },
    /// A room has changed in a way that the lobby may show.
    RoomChanged(RoomId),
    /// A room has lost its purpose, and is to be called off.
    AbortRoom(RoomId, CauseKind),
    /// A room is to be called off, so that a lighter user can have its place.
    DropRoom(RoomId),
    /// Someone has begun or ceased to watch a room.
    WatchersChanged(RoomId),
    /// A room has ended, and is to be dropped from memory.
    RoomEnded(RoomId),
    /// The lobby's players or seeks have changed.
    LobbyChanged,
}

impl Event {
    /// The event for a request that has led to a room, if the request had a key.
    pub fn for_retry_key(key: Option<RetryKey>, room: RoomId) -> Option<Self> {
        Some(Self::RetryKeyUsed { key: key?, room })
    }
}

/// How the two games of a match went.
pub(super) struct MatchResult {
    pub players: [PlayerId; 2],
    pub scores: [Score; 2],
    pub deserter: Option<Deserter>,
}

/// Why a player forfeits games: all of theirs, or those of one tournament.
#[derive(Clone, Copy)]
pub(super) enum Forfeit {
    Removed,
    Withdrew(RoomId),
    Dropped(RoomId),
}

/// A player who has lost a game of a match while they were away, or without making a move in time.
#[derive(Clone, Copy)]
pub(super) struct Deserter {
    pub player: PlayerId,
    pub cause: Option<CauseKind>,
}

/// What comes of a request. With `Ok` it has been answered, or a job has been started that will
/// answer it. With `Err` nothing has changed, and the router sends the refusal.
pub(super) type Handled = Result<Vec<Event>, Refusal>;
