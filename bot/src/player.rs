//! Finds games, and sees them through.

use std::collections::HashMap;
use std::time::Duration;

use nimatron_client::{Client, Error, Event, Start};
use nimatron_protocol::{
    ErrorCode, GameRef, Message, Reason, Refusal, Request, State, Status, Tournament,
};
use tokio::time::{Instant, sleep_until};

use crate::seats::{Seats, Step};
use crate::{Plan, PlayError, Report, Tally};

const FIRST_REST: Duration = Duration::from_millis(50);
const DOUBLINGS: u32 = 8;

/// Plays on a client that has just connected.
///
/// If the future is dropped, `tally` stays true and every process that it started is killed.
pub async fn play(
    client: &mut Client,
    plan: &Plan,
    tally: &mut Tally,
    report: impl FnMut(Report<'_>),
) -> Result<(), PlayError> {
    let seats = Seats::new(&plan.brain, plan.seed).map_err(PlayError::Program)?;
    let goal = match &plan.wish.start {
        Start::Join(_) => Goal::Games(plan.games.unwrap_or(1)),
        _ => Goal::Games(plan.games.unwrap_or(u64::MAX)),
    };
    let (moves, errand) = (HashMap::new(), Errand::None);
    let mut bot = Bot {
        client,
        plan,
        tally,
        report,
        seats,
        goal,
        moves,
        errand,
        pause: None,
        forfeits: 0,
        rest_until: None,
    };
    if bot.seeks() {
        // The states of the games that we left unfinished are on their way.
        bot.catch_up();
    } else {
        bot.find_game().await?;
    }
    while !bot.is_done() {
        tokio::select! {
            event = bot.client.next() => bot.heard(event?)?,
            Some(step) = bot.seats.next() => bot.take(step),
            () = sleep_until(bot.rest_until.unwrap_or_else(Instant::now)), if bot.rest_until.is_some() => bot.rest_until = None,
        }
        if bot.has_room() {
            bot.find_game().await?;
        }
    }
    bot.seats.dismiss().await;
    Ok(())
}

enum Goal {
    Games(u64),
    /// The end of the tournament with this code.
    Tournament(String),
}

/// The request, other than a move, whose outcome the bot is waiting for.
enum Errand {
    None,
    Finding(u64),
    /// A rematch is on offer, and our seek must be safely gone before we take it.
    Cancelling(u64, String),
    Accepting(u64),
}

struct Bot<'a, R> {
    client: &'a mut Client,
    plan: &'a Plan,
    tally: &'a mut Tally,
    report: R,
    seats: Seats<'a>,
    goal: Goal,
    /// The game of each move that is on its way.
    moves: HashMap<u64, String>,
    errand: Errand,
    /// A ping, before whose answer the bot may not know of all its games.
    pause: Option<u64>,
    /// Forfeits in a row, each of which makes the bot wait longer before it seeks again.
    forfeits: u32,
    rest_until: Option<Instant>,
}

impl<R: FnMut(Report<'_>)> Bot<'_, R> {
    fn seeks(&self) -> bool {
        matches!(self.plan.wish.start, Start::Seek(_))
    }

    fn catch_up(&mut self) {
        self.pause = Some(self.client.send(Request::Ping));
    }

    fn wants_more(&self) -> bool {
        matches!(self.goal, Goal::Games(games) if self.tally.games() + self.seats.games_owed() < games)
    }

    fn has_room(&self) -> bool {
        let is_free = matches!(self.errand, Errand::None)
            && self.pause.is_none()
            && self.rest_until.is_none();
        is_free && self.seeks() && self.seats.len() < self.plan.at_once && self.wants_more()
    }

    fn is_done(&self) -> bool {
        let is_idle = self.seats.len() == 0 && self.pause.is_none();
        is_idle && matches!(self.goal, Goal::Games(_)) && !self.wants_more()
    }

    async fn find_game(&mut self) -> Result<(), Error> {
        let mut request = self.plan.wish.request(self.plan.wish.position(self.client).await?);
        if let Request::Seek(seek) = &mut request {
            seek.variants = self.plan.variants.clone().or(seek.variants.take());
        }
        self.errand = Errand::Finding(self.client.send(request));
        Ok(())
    }

    fn heard(&mut self, event: Event) -> Result<(), Error> {
        match event {
            Event::Message { message: Message::Error(refusal), re } => self.refused(refusal, re)?,
            Event::Message { message, re } => self.read(message, re),
            Event::Lost(why) => {
                (self.report)(Report::Note(format!("connection lost: {why}; trying again")));
            }
            Event::Restored => self.carry_on(),
            _ => {}
        }
        Ok(())
    }

    fn carry_on(&mut self) {
        if let Goal::Tournament(code) = &self.goal {
            // A long absence has withdrawn us.
            self.client.send(Request::Join(GameRef::new(code)));
        } else if self.plan.wish.rated && self.seats.len() > 0 {
            // The client takes a second game that began meanwhile for our seek's match.
            self.errand = Errand::None;
            self.pause = Some(self.client.send(Request::Cancel));
        }
    }

    fn read(&mut self, message: Message, re: Option<u64>) {
        re.map(|id| self.moves.remove(&id));
        self.pause.take_if(|id| re == Some(*id));
        let asked_for = matches!(self.errand, Errand::Finding(id) if re == Some(id));
        let code = match &message {
            Message::State(state) => {
                self.consider_seat(state, asked_for, re);
                &state.game
            }
            Message::Moved(moved) => &moved.game,
            Message::Ended(ended) => &ended.game,
            Message::Tournament(tournament) => return self.follow(tournament, asked_for),
            _ => return self.consider_rematch(message, re),
        };
        if let Some(step) = self.seats.update(code, &message) {
            self.take(step);
        }
    }

    fn consider_seat(&mut self, state: &State, asked_for: bool, re: Option<u64>) {
        let is_new = state.you.is_some()
            && (state.status != Status::Over || asked_for)
            && self.seats.sit(state);
        let is_owed =
            state.rated.as_ref().is_some_and(|rated| rated.leg > 1 || rated.tournament.is_some());
        let is_outcome = match self.errand {
            Errand::Finding(_) => asked_for || self.seeks() && is_new && !is_owed,
            Errand::Accepting(id) => re == Some(id),
            _ => false,
        };
        if is_outcome {
            self.errand = Errand::None;
        }
    }

    fn follow(&mut self, tournament: &Tournament, asked_for: bool) {
        if asked_for {
            (self.goal, self.errand) =
                (Goal::Tournament(tournament.tournament.clone()), Errand::None);
            (self.report)(Report::Entered(tournament));
        }
        let is_ours =
            matches!(&self.goal, Goal::Tournament(code) if *code == tournament.tournament);
        if is_ours && tournament.status == Status::Over {
            self.goal = Goal::Games(0);
            (self.report)(Report::Placed(tournament));
        }
    }

    fn take(&mut self, step: Step) {
        match step {
            Step::Send(game, request) => drop(self.moves.insert(self.client.send(request), game)),
            Step::Forfeit(game, failure) => {
                let rest = FIRST_REST * (1 << self.forfeits.min(DOUBLINGS));
                (self.forfeits, self.rest_until) = (self.forfeits + 1, Some(Instant::now() + rest));
                (self.report)(Report::Forfeit(&game, &failure));
                self.client.send(Request::Resign(GameRef::new(game)));
            }
            Step::Finished(state, failure) => {
                if let Some(failure) = failure {
                    (self.report)(Report::Forfeit(&state.game, &failure));
                }
                if state.result.as_ref().is_some_and(|result| result.reason == Reason::NoMoves) {
                    self.forfeits = 0;
                }
                self.tally.count(&state);
                (self.report)(Report::Finished(&state));
                let has_sequel = state.rated.as_ref().is_some_and(|rated| rated.leg == 1);
                if has_sequel && matches!(self.goal, Goal::Games(_)) {
                    self.catch_up();
                }
            }
        }
    }

    /// A bot with a place free takes a rematch, and any other declines it. None is ever rated.
    fn consider_rematch(&mut self, message: Message, re: Option<u64>) {
        let is_busy = matches!(self.errand, Errand::Cancelling(..) | Errand::Accepting(_));
        match (message, &self.errand) {
            (Message::RematchOffer(offer), _) if is_busy || self.plan.wish.rated => {
                self.client.send(Request::Resign(GameRef::new(offer.game)));
            }
            (Message::RematchOffer(offer), _) => {
                self.errand = Errand::Cancelling(self.client.send(Request::Cancel), offer.game);
            }
            (Message::Cancelled, Errand::Cancelling(id, game)) if re == Some(*id) => {
                let game = GameRef::new(game);
                self.errand = if self.seats.len() < self.plan.at_once && self.wants_more() {
                    Errand::Accepting(self.client.send(Request::Join(game)))
                } else {
                    self.client.send(Request::Resign(game));
                    Errand::None
                };
            }
            _ => {}
        }
    }

    /// Carries on if it can.
    fn refused(&mut self, refusal: Refusal, re: Option<u64>) -> Result<(), Error> {
        match self.errand {
            Errand::Finding(id) if re == Some(id) => return Err(refusal.into()),
            Errand::Accepting(id) if re == Some(id) => self.errand = Errand::None,
            _ => {}
        }
        let game = re.and_then(|id| self.moves.remove(&id));
        if let Some(game) = game.filter(|_| refusal.code == ErrorCode::IllegalMove) {
            self.client.send(Request::Resign(GameRef::new(game)));
        }
        // A game may well end while our move is on its way.
        if refusal.code != ErrorCode::GameOver {
            (self.report)(Report::Note(format!("refused: {}", Error::from(refusal))));
        }
        Ok(())
    }
}
