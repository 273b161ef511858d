//! What the hub cannot work out at once, and how it is worked out elsewhere.

use std::net::IpAddr;

use nimatron_engine::{Budget, Game};
use nimatron_protocol::{
    ErrorCode, Guess, HistoryQuery, Level, Message, Move, PuzzleQuery, Refusal,
};
use rand::SeedableRng;
use rand::rngs::SmallRng;

use crate::coach::{self, Turn};
use crate::codes::GameId;
use crate::history::{self, Page};
use crate::hub::{Action, Asker, no_such_game};
use crate::identity::{Player, PlayerId, Token};
use crate::store::{Reader, StoreError};
use crate::table::{Setup, Table};
use crate::tournament::Tournament;

pub(crate) enum Question {
    /// Which move does the AI make?
    Think(Thinking),
    /// A request, whose connection waits for the answer.
    For { asker: Asker, from: IpAddr, query: Query },
}

pub(crate) struct Thinking {
    pub id: GameId,
    pub ply: u64,
    pub seat: usize,
    pub game: Game,
    pub level: Level,
    pub players: usize,
    pub seed: u64,
}

pub(crate) enum Query {
    /// Fetch a finished game or tournament, for the hub to act on.
    Finished(GameId, Action),
    History(Player, HistoryQuery),
    Moves(Page),
    Review(Page),
    Leaderboard(PlayerId),
    /// Can `hard` be perfect all through a game that is about to be made?
    Assess(Game, Box<Setup>),
    Analyse {
        game: Game,
        explain_for: Option<usize>,
    },
    Hint {
        id: GameId,
        turn: Turn,
        step: u8,
    },
    Puzzle(PuzzleQuery),
    Guess(Guess),
}

pub(crate) enum Answer {
    Thought { game: GameId, ply: u64, seat: usize, played: Move },
    For { asker: Asker, found: Result<Found, Refusal> },
    Swept { more: bool },
}

pub(crate) enum Found {
    Player(Player, Token),
    Revoked(Player),
    Finished(Box<Table>, Action),
    FinishedTournament(Box<Tournament>, Action),
    Assessed(Box<Setup>),
    /// An answer that counts as a hint: in one game, or with `None` in all of the player's.
    Help(Message, Option<GameId>),
    /// The whole answer, to be passed on.
    Message(Message),
}

impl Thinking {
    /// Where the best move is past the budget, any legal one: a game must go on.
    pub fn answer(&self, budget: &mut Budget) -> Option<Answer> {
        let mut rng = SmallRng::seed_from_u64(self.seed);
        let chosen = self.game.choose(self.level, self.players, &mut rng, budget);
        let played = chosen.unwrap_or_else(|_| self.game.random_move(&mut rng))?;
        Some(Answer::Thought { game: self.id, ply: self.ply, seat: self.seat, played })
    }
}

impl Query {
    /// The answer of a query whose work a budget bounds, and that needs no store.
    pub fn compute(&self, budget: &mut Budget) -> Option<Result<Found, Refusal>> {
        Some(match self {
            Self::Assess(game, setup) => {
                let unsolved = !game.is_solved(setup.seats.len(), budget);
                Ok(Found::Assessed(Box::new(Setup { unsolved, ..*setup.clone() })))
            }
            Self::Analyse { game, explain_for } => {
                coach::analysis(game, *explain_for, budget).map(|help| Found::Help(help, None))
            }
            Self::Hint { id, turn, step } => {
                coach::hint(turn, *step, budget).map(|help| Found::Help(help, Some(*id)))
            }
            _ => return None,
        })
    }

    pub fn answer(self, reader: &Reader, budget: &mut Budget) -> Result<Found, Refusal> {
        Ok(Found::Message(match self {
            Self::Finished(id, action) => return finished(reader, id, action),
            Self::History(player, query) => history::games(reader, player, &query)?,
            Self::Moves(page) => history::moves(reader, page)?,
            Self::Review(page) => history::review(reader, page, budget)?,
            Self::Leaderboard(player) => {
                Message::Leaderboard(Box::new(reader.leaderboard(player)?))
            }
            Self::Puzzle(named) => coach::puzzle(&named)?,
            Self::Guess(guess) => coach::solution(&guess, budget)?,
            computed => {
                return computed.compute(budget).expect("the other queries need only the engine");
            }
        }))
    }
}

fn finished(reader: &Reader, id: GameId, action: Action) -> Result<Found, Refusal> {
    if let Some(table) = reader.replay(id, |_, _| {})? {
        return Ok(Found::Finished(Box::new(table), action));
    }
    let tournament = reader.tournament(id)?.ok_or_else(|| no_such_game(&reader.codes.code(id)))?;
    Ok(Found::FinishedTournament(Box::new(tournament), action))
}

impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Self {
        tracing::error!(%error, "cannot read the store");
        Self::new(ErrorCode::StoreFailed, "The server could not read its store; tell its host.")
    }
}

impl Question {
    pub fn answer(self, reader: &Reader, budget: &mut Budget) -> Option<Answer> {
        match self {
            Self::Think(thinking) => thinking.answer(budget),
            Self::For { asker, query, .. } => {
                Some(Answer::For { asker, found: query.answer(reader, budget) })
            }
        }
    }
}
