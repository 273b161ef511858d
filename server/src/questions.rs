//! What the hub cannot work out at once, and how it is worked out elsewhere.

use nimatron_engine::{Budget, Game};
use nimatron_protocol::{ErrorCode, HistoryQuery, Level, Message, Move, Refusal};
use rand::SeedableRng;
use rand::rngs::SmallRng;

use crate::codes::GameId;
use crate::history;
use crate::hub::{Action, Asker, no_such_game};
use crate::identity::{Player, Token};
use crate::store::{Reader, StoreError};
use crate::table::Table;

pub(crate) enum Question {
    /// Which move does the AI make?
    Think(Thinking),
    /// A request, whose connection waits for the answer.
    For { asker: Asker, query: Query },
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
    /// Fetch a finished game, for the hub to act on.
    Finished(GameId, Action),
    History(Player, HistoryQuery),
    Moves {
        id: GameId,
        from: u64,
        limit: Option<u64>,
    },
    Analyse(Game),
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
    /// The answer of a query that needs only the engine.
    pub fn compute(&self, budget: &mut Budget) -> Option<Result<Found, Refusal>> {
        let message = match self {
            Self::Analyse(game) => {
                game.analyse(budget).map(|found| Message::Analysis(Box::new(found)))
            }
            Self::Finished(..) | Self::History(..) | Self::Moves { .. } => return None,
        };
        Some(message.map(Found::Message).map_err(Refusal::from))
    }

    pub fn answer(self, reader: &Reader, budget: &mut Budget) -> Result<Found, Refusal> {
        match self {
            Self::Finished(id, action) => {
                Ok(Found::Finished(Box::new(stored(reader, id)?), action))
            }
            Self::History(player, query) => {
                history::games(reader, player, &query).map(Found::Message)
            }
            Self::Moves { id, from, limit } => {
                history::moves(reader, id, from, limit).map(Found::Message)
            }
            computed => computed.compute(budget).expect("the other queries need only the engine"),
        }
    }
}

fn stored(reader: &Reader, id: GameId) -> Result<Table, Refusal> {
    reader.replay(id, |_, _| {})?.ok_or_else(|| no_such_game(&reader.codes.code(id)))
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
            Self::For { asker, query } => {
                Some(Answer::For { asker, found: query.answer(reader, budget) })
            }
        }
    }
}
