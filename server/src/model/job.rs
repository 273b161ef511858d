//! Jobs, which are work too slow for the hub to do itself, and their results.
//!
//! A job carries a ticket, and its result comes back with the same one. What the hub means to do
//! with the result stays in the hub.

use std::net::IpAddr;

use nimatron_engine::Game;
use nimatron_protocol::{Guess, HistoryQuery, Level, Message, Move, PuzzleQuery, Refusal};

use super::{Player, PlayerId, RoomId, Table, Tournament};

/// Pairs a result with its job. It means nothing outside the hub.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Ticket(pub u64);

/// Work for a worker thread.
pub(crate) struct Job {
    pub ticket: Ticket,
    /// The address of the client that asked. The AI's moves have none.
    pub owner: Option<IpAddr>,
    pub task: Task,
}

/// What a worker is to do. Each task gives a `Message`, unless it says otherwise.
pub(crate) enum Task {
    Search(Search),
    /// Gives `Room`.
    LoadRoom(RoomId),
    History {
        caller: Player,
        query: HistoryQuery,
        /// The game that the query's `before` names.
        before: Option<RoomId>,
    },
    Moves(MovesPage),
    Review(MovesPage),
    Leaderboard {
        caller: PlayerId,
    },
    Puzzle(PuzzleQuery),
    Guess(Guess),
}

/// A task that needs only the engine, and whose work a budget bounds.
pub(crate) enum Search {
    /// Gives `Move`.
    AiMove(AiTurn),
    /// Can `hard` be perfect all through this game? Gives `IsSolved`.
    IsSolved {
        game: Game,
        players: usize,
    },
    /// Solves a position, and with `explain_for` also explains it for that many players.
    Analyse {
        game: Game,
        explain_for: Option<usize>,
    },
    Hint {
        turn: HintTurn,
        step: u8,
    },
}

/// A turn that the AI is to play.
pub(crate) struct AiTurn {
    pub game: Game,
    pub level: Level,
    pub players: usize,
    pub seed: u64,
}

/// A turn that a player wants help with.
pub(crate) struct HintTurn {
    pub code: String,
    pub ply: u64,
    pub game: Game,
    pub players: usize,
}

/// Which moves of which game.
#[derive(Clone, Copy)]
pub(crate) struct MovesPage {
    pub game: RoomId,
    pub from: Option<u64>,
    pub limit: Option<u64>,
}

/// What comes back for a job.
pub(crate) struct JobResult {
    pub ticket: Ticket,
    pub output: Result<JobOutput, Refusal>,
}

/// What a job has found. Each kind of job says which of these it gives.
pub(crate) enum JobOutput {
    /// The whole answer to a request.
    Message(Message),
    Move(Move),
    IsSolved(bool),
    Room(FinishedRoom),
    RoomId(Option<RoomId>),
    Player(Option<Player>),
    Swept {
        has_more: bool,
    },
    Done,
}

/// A room that has ended, as the store has it.
pub(crate) enum FinishedRoom {
    Game(Box<Table>),
    Tournament(Box<Tournament>),
}
