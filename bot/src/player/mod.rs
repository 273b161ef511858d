//! Finds games for a bot, and sees them through.

mod failures;
mod offers;

use std::future::pending;
use std::mem;
use std::pin::pin;

use nimatron_client::{Change, Client, Error, Event, Next, Offer, Session, Start, Update};
use nimatron_protocol::{
    ErrorCode, GameRef, Message, Outlook, Placing, Refusal, Request, Seek, State, Status,
    Tournament, printable,
};
use tokio::time::Instant;

use crate::program::Process;
use crate::seats::{Decision, Seats};
use crate::{Failure, Plan, PlayError, Report, Tally};
use failures::Failures;

/// Plays on a client that has just connected.
///
/// If the future is dropped, `tally` stays true and every process that it started is killed.
pub async fn play(
    client: &mut Client,
    plan: &Plan,
    tally: &mut Tally,
    report: impl FnMut(Report<'_>),
) -> Result<(), PlayError> {
    play_until(client, plan, tally, pending::<()>(), report).await
}

/// The same, but once `enough` completes, the bot takes no new game. It stops when it has played
/// those that it is in, with the rest of any match or tournament.
pub async fn play_until(
    client: &mut Client,
    plan: &Plan,
    tally: &mut Tally,
    enough: impl Future,
    report: impl FnMut(Report<'_>),
) -> Result<(), PlayError> {
    let first_copy = plan.brain.start_first().map_err(PlayError::Program)?;
    run(client, plan, first_copy, tally, enough, report).await
}

/// The same, with the result of [`Brain::start_first`](crate::Brain::start_first).
pub(crate) async fn run(
    client: &mut Client,
    plan: &Plan,
    first_copy: Option<Process>,
    tally: &mut Tally,
    enough: impl Future,
    report: impl FnMut(Report<'_>),
) -> Result<(), PlayError> {
    let seats = Seats::new(&plan.brain, first_copy, plan.seed);
    let usual_games = if matches!(plan.wish.start, Start::Join(_)) { 1 } else { u64::MAX };
    let mut runner = Runner {
        session: Session::default(),
        plan,
        tally,
        report,
        seats,
        goal: Goal::Games(plan.games.unwrap_or(usual_games)),
        game_request: None,
        wanted: None,
        offer: None,
        failures: Failures::new(plan.most_failures),
        is_finishing: false,
    };

    if runner.seeks() {
        if let Request::Seek(seek) = new_game_request(plan, client).await? {
            runner.wanted = Some(seek);
        }
        // The states of the games that we left unfinished are on their way.
        runner.catch_up();
    } else {
        runner.find_game(client).await?;
    }

    let mut enough = pin!(enough);
    loop {
        client.flush(&mut runner.session);
        if runner.is_done() {
            runner.seats.close().await;
            return runner.failures.check();
        }

        tokio::select! {
            event = client.next() => runner.handle_event(event?)?,
            Some(answer) = runner.seats.next_answer() => runner.act(&answer.game, answer.decision),
            () = runner.failures.end_of_backoff() => {}
            _ = &mut enough, if !runner.is_finishing => runner.take_no_new_game(),
        }

        runner.consider_challenges();
        if runner.should_seek() {
            runner.find_game(client).await?;
        }
    }
}

/// The request for a game of the kind that a plan asks for.
async fn new_game_request(plan: &Plan, client: &mut Client) -> Result<Request, Error> {
    let setup = &plan.wish;
    let mut request = setup.request(setup.position(client).await?);
    if let Request::Seek(seek) = &mut request
        && plan.variants.is_some()
    {
        seek.variants = plan.variants.clone();
    }
    Ok(request)
}

/// When a bot stops.
enum Goal {
    /// After this many games.
    Games(u64),
    /// At the end of the tournament with this code.
    Tournament(String),
}

/// Decides which games a bot plays. The session knows those that it is in, and the seats choose
/// its moves.
struct Runner<'a, R> {
    session: Session,
    plan: &'a Plan,
    tally: &'a mut Tally,
    report: R,
    seats: Seats<'a>,
    goal: Goal,
    /// The plan's request for a game, until it is answered. Its refusal ends the bot.
    game_request: Option<Request>,
    /// The seek that says which games the bot plays, if it seeks any.
    wanted: Option<Seek>,
    /// An offer on which the bot decides once the server has cancelled its seek.
    offer: Option<Offer>,
    failures: Failures,
    /// It takes no new game.
    is_finishing: bool,
}

impl<R: FnMut(Report<'_>)> Runner<'_, R> {
    fn seeks(&self) -> bool {
        matches!(self.plan.wish.start, Start::Seek(_))
    }

    /// Sends a ping, by whose answer the session knows of every game that has started so far.
    fn catch_up(&mut self) {
        self.session.send(Request::Ping);
    }

    /// Whether an answer that may bring news of another game is still to come.
    fn awaits_games(&self) -> bool {
        let is_about_one_game =
            |request: &Request| matches!(request, Request::Move(_) | Request::Resign(_));
        !self.session.pending_requests().all(is_about_one_game)
    }

    fn wants_more_games(&self) -> bool {
        if self.is_finishing {
            return false;
        }
        match self.goal {
            Goal::Games(games) => self.tally.games() + self.session.games_to_finish() < games,
            Goal::Tournament(_) => false,
        }
    }

    fn has_room(&self) -> bool {
        // A game that waits for an absent player takes no work.
        let active = self.session.seated_tables().filter(|table| !table.state().on_hold);
        active.count() < self.plan.at_once && self.wants_more_games()
    }

    fn should_seek(&self) -> bool {
        self.seeks()
            && self.session.seek().is_none()
            && !self.failures.is_backing_off()
            && !self.awaits_games()
            && self.has_room()
    }

    fn is_done(&self) -> bool {
        matches!(self.goal, Goal::Games(_))
            && self.session.seated_tables().next().is_none()
            && !self.awaits_games()
            && !self.wants_more_games()
    }

    fn take_no_new_game(&mut self) {
        self.is_finishing = true;
        // By its answer, the session knows of any game that a seek has found meanwhile.
        self.session.send(Request::Cancel);
    }

    async fn find_game(&mut self, client: &mut Client) -> Result<(), Error> {
        let request = new_game_request(self.plan, client).await?;
        self.session.send(request.clone());
        self.game_request = Some(request);
        Ok(())
    }

    fn handle_event(&mut self, event: Event) -> Result<(), Error> {
        match event {
            Event::Message { message, re } => {
                let update = self.session.receive(message, re, Instant::now().into_std());
                self.handle_update(&update)?;
            }
            Event::Lost(why) => {
                self.note(format!("connection lost: {}; trying again", printable(&why)))
            }
            Event::Restored => {
                self.note("connected again".into());
                self.session.connection_restored();
                // A long absence withdraws an entrant.
                if let Goal::Tournament(code) = &self.goal {
                    self.session.send(Request::Join(GameRef::new(code)));
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn handle_update(&mut self, update: &Update) -> Result<(), Error> {
        if self.game_request.is_some() && self.game_request == update.request {
            self.game_request = None;
            self.handle_game_answer(&update.message)?;
        }

        match &update.message {
            Message::Error(refusal) => self.handle_refusal(refusal, update),
            Message::Notice(notice) => {
                self.note(format!("the server says: {}", printable(&notice.text)));
            }
            Message::Tournament(tournament) => self.handle_tournament(tournament),
            Message::Placing(placing) if update.change == Change::NewOutlook => {
                self.handle_placing(placing)
            }
            Message::RematchOffer(offer) => self.consider_rematch(offer),
            Message::Challenge(challenge) => self.receive_challenge(challenge),
            Message::Cancelled => self.decide_on_offer(),
            _ => {}
        }

        if let Some(code) = update.game()
            && let Some(table) = self.session.table(code)
        {
            if update.change == Change::Finished {
                self.finish(&table.state().clone());
            } else if self.session.has_seat(code)
                && let Some(decision) = self.seats.consider(table)
            {
                self.act(code, decision);
            }
        }
        Ok(())
    }

    /// Deals with what is special about the answer to the plan's own request.
    fn handle_game_answer(&mut self, answer: &Message) -> Result<(), Error> {
        match answer {
            Message::Error(refusal) => return Err(refusal.clone().into()),
            Message::Tournament(tournament) => {
                self.goal = Goal::Tournament(tournament.tournament.clone());
                (self.report)(Report::Entered(tournament));
            }
            // The bot has joined a game of its own that ended while it was not running.
            Message::State(state) if state.status == Status::Over && state.you.is_some() => {
                self.finish(state);
            }
            _ => {}
        }
        Ok(())
    }

    fn handle_refusal(&mut self, refusal: &Refusal, update: &Update) {
        if let Some(Request::Move(play)) = &update.request
            && refusal.code == ErrorCode::IllegalMove
        {
            self.resign(&play.game, true);
        }
        // A challenge that could not be accepted must not be tried again and again.
        if let Some(Request::Join(game)) = &update.request
            && self.session.offers().iter().any(|offer| offer.game() == game.game)
        {
            self.session.send(Request::Resign(game.clone()));
        }
        // A game may well end while our move is on its way.
        if refusal.code != ErrorCode::GameOver {
            self.note(format!("refused: {}", Error::from(refusal.clone())));
        }
    }

    fn is_entered_in(&self, tournament: &str) -> bool {
        matches!(&self.goal, Goal::Tournament(code) if code == tournament)
    }

    fn handle_tournament(&mut self, tournament: &Tournament) {
        if self.is_entered_in(&tournament.tournament) && tournament.status == Status::Over {
            self.goal = Goal::Games(0);
            (self.report)(Report::Placed(tournament));
        }
    }

    /// Logs a placing only if the bot is out or the tournament is over, and comes back after a failure.
    fn handle_placing(&mut self, placing: &Placing) {
        if matches!(placing.outlook, Outlook::Out | Outlook::Over) || placing.standing.dropped {
            self.note(printable(&placing.text).into_owned());
        }
        if placing.outlook != Outlook::Out || !self.is_entered_in(&placing.tournament) {
            return;
        }

        // The server leaves out whoever misses a first move. That is one failure like any other.
        if self.failures.has_just_failed() {
            self.note("coming back for another try".into());
            self.session.send(Request::Join(GameRef::new(&placing.tournament)));
        } else {
            self.note("to bring this bot back, start it again".into());
        }
    }

    fn act(&mut self, code: &str, decision: Decision) {
        match decision {
            Decision::Play(played) => self.session.play(code, played),
            Decision::Resign => self.resign(code, false),
            Decision::Forfeit(failure) => {
                self.resign(code, true);
                self.count_failure(code, &failure);
            }
        }
    }

    /// A `forfeit` tells the table that the bot has failed, and has not chosen to give up.
    fn resign(&mut self, code: &str, forfeit: bool) {
        let mut game = GameRef::new(code);
        game.forfeit = forfeit;
        self.seats.give_up(code);
        self.session.send(Request::Resign(game));
    }

    fn count_failure(&mut self, code: &str, failure: &Failure) {
        (self.report)(Report::Forfeit(code, failure));
        self.failures.count();
        if !self.failures.are_too_many() {
            return;
        }

        if let Goal::Tournament(code) = mem::replace(&mut self.goal, Goal::Games(0)) {
            self.session.send(Request::Resign(GameRef::new(code)));
        }
        self.take_no_new_game();
    }

    fn finish(&mut self, state: &State) {
        if let Some(failure) = self.seats.leave(state) {
            self.count_failure(&state.game, &failure);
        }
        self.failures.note_end(state);

        self.tally.count(state);
        (self.report)(Report::Finished(state));

        if Next::after(state) == Next::SecondLeg && matches!(self.goal, Goal::Games(_)) {
            self.catch_up();
        }
    }

    fn note(&mut self, text: String) {
        (self.report)(Report::Note(text));
    }
}
