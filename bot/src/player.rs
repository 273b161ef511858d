//! Finds games and plays them at a level.

use std::collections::HashMap;
use std::fmt;

use nimatron_client::{Client, Error, Event, Start, Table, Wish};
use nimatron_engine::{Budget, Game};
use nimatron_protocol::{
    ErrorCode, GameRef, Level, Message, Move, Refusal, Request, State, Status, Welcome,
};

/// What a bot is to do.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan {
    /// The games to find. One that joins by code plays that game, and any rematches within `games`.
    pub wish: Wish,
    /// How well to play.
    pub level: Level,
    /// How many games to play; `None` for no end.
    pub games: Option<u64>,
}

impl Plan {
    /// Plays such games perfectly, until stopped.
    pub fn new(wish: Wish) -> Self {
        Self { wish, level: Level::Hard, games: None }
    }
}

/// Something that a bot has to tell its owner.
#[derive(Debug)]
#[non_exhaustive]
pub enum Report<'a> {
    /// A game has ended.
    Finished(&'a State),
    /// Anything else worth a line in a log.
    Note(String),
}

/// The results so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Games won.
    pub won: u64,
    /// Games lost.
    pub lost: u64,
    /// Games that ended with no winner.
    pub aborted: u64,
}

impl Tally {
    /// All games that have ended.
    pub fn games(&self) -> u64 {
        self.won + self.lost + self.aborted
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let games = nimatron_client::words::counted(self.games(), "game");
        write!(f, "{games}, {} won, {} lost", self.won, self.lost)?;
        if self.aborted > 0 { write!(f, ", {} aborted", self.aborted) } else { Ok(()) }
    }
}

/// Plays on a client that has just connected. `tally` stays true if the future is dropped.
pub async fn play(
    client: &mut Client,
    welcome: &Welcome,
    plan: &Plan,
    tally: &mut Tally,
    mut report: impl FnMut(Report<'_>),
) -> Result<(), Error> {
    let mut bot =
        Bot { client, plan, tables: HashMap::new(), moves: HashMap::new(), errand: Errand::None };
    // The states of the games that we left unfinished are on their way; we seek after those.
    if welcome.games.is_empty() || matches!(plan.wish.start, Start::Join(_)) {
        bot.find_game().await?;
    }
    while plan.games.is_none_or(|games| tally.games() < games) || !bot.tables.is_empty() {
        let finished = match bot.client.next().await? {
            Event::Message { message: Message::Error(refusal), re } => {
                report(Report::Note(bot.refused(refusal, re).await?));
                continue;
            }
            Event::Message { message, re } => bot.heard(message, re),
            Event::Lost(why) => {
                report(Report::Note(format!("connection lost: {why}; trying again")));
                continue;
            }
            _ => continue,
        };
        let Some(state) = finished else { continue };
        match (&state.result, state.you) {
            (Some(result), Some(you)) if result.winners.contains(&you) => tally.won += 1,
            (Some(result), _) if !result.winners.is_empty() => tally.lost += 1,
            _ => tally.aborted += 1,
        }
        report(Report::Finished(&state));
        let wants_more = plan.games.is_none_or(|games| tally.games() < games);
        if wants_more && bot.tables.is_empty() && matches!(plan.wish.start, Start::Seek(_)) {
            bot.find_game().await?;
        }
    }
    Ok(())
}

/// The request, other than a move, whose answer the bot is waiting for.
enum Errand {
    None,
    Finding(u64),
    /// A rematch is on offer, and our seek must be safely gone before we take it.
    Cancelling(u64, String),
    Accepting(u64),
}

struct Bot<'a> {
    client: &'a mut Client,
    plan: &'a Plan,
    tables: HashMap<String, Table>,
    /// The game of each move that is on its way.
    moves: HashMap<u64, String>,
    errand: Errand,
}

impl Bot<'_> {
    async fn find_game(&mut self) -> Result<(), Error> {
        let position = self.plan.wish.position(self.client).await?;
        self.errand = Errand::Finding(self.client.send(self.plan.wish.request(position)));
        Ok(())
    }

    /// Returns a game that this message has ended.
    fn heard(&mut self, message: Message, re: Option<u64>) -> Option<State> {
        re.map(|id| self.moves.remove(&id));
        let asked_for = matches!(self.errand, Errand::Finding(id) if re == Some(id));
        let code = match &message {
            Message::State(state)
                if state.you.is_some() && (state.status != Status::Over || asked_for) =>
            {
                self.tables.entry(state.game.clone()).or_insert_with(|| Table::new(*state.clone()));
                &state.game
            }
            Message::State(state) => &state.game,
            Message::Moved(moved) => &moved.game,
            Message::Ended(ended) => &ended.game,
            _ => {
                self.consider_rematch(message, re);
                return None;
            }
        };
        let table = self.tables.get_mut(code)?;
        table.update(&message);
        if table.state().status == Status::Over {
            return self.tables.remove(code).map(|table| table.state().clone());
        }
        if table.awaits_our_move() {
            let request = match choose(table.state(), self.plan.level) {
                Some(played) => table.play(played),
                None => Request::Resign(GameRef::new(code)),
            };
            self.moves.insert(self.client.send(request), code.clone());
        }
        None
    }

    /// A bot that is between games takes a rematch, and a busy one declines it.
    fn consider_rematch(&mut self, message: Message, re: Option<u64>) {
        match (message, &self.errand) {
            (Message::RematchOffer(offer), Errand::Cancelling(..)) => {
                self.client.send(Request::Resign(GameRef::new(offer.game)));
            }
            (Message::RematchOffer(offer), _) => {
                self.errand = Errand::Cancelling(self.client.send(Request::Cancel), offer.game);
            }
            (Message::Cancelled, Errand::Cancelling(id, game)) if re == Some(*id) => {
                let answer = if self.tables.is_empty() { Request::Join } else { Request::Resign };
                self.errand = Errand::Accepting(self.client.send(answer(GameRef::new(game))));
            }
            _ => {}
        }
    }

    /// Carries on if it can, and returns a line for the log.
    async fn refused(&mut self, refusal: Refusal, re: Option<u64>) -> Result<String, Error> {
        match self.errand {
            Errand::Finding(id) if re == Some(id) => return Err(refusal.into()),
            Errand::Accepting(id) if re == Some(id) && self.tables.is_empty() => {
                if matches!(self.plan.wish.start, Start::Seek(_)) {
                    self.find_game().await?;
                }
            }
            _ => {}
        }
        let game = re.and_then(|id| self.moves.remove(&id));
        if let Some(game) = game.filter(|_| refusal.code == ErrorCode::IllegalMove) {
            self.client.send(Request::Resign(GameRef::new(game)));
        }
        Ok(format!("refused: {}", Error::from(refusal)))
    }
}

/// `None` for a variant that this program does not know.
fn choose(state: &State, level: Level) -> Option<Move> {
    let (game, mut rng) = (Game::new(state.position.clone()).ok()?, rand::rng());
    let players = state.seats.iter().filter(|seat| seat.out.is_none()).count();
    game.choose(level, players, &mut rng, &mut Budget::default())
        .unwrap_or_else(|_| game.random_move(&mut rng))
}
