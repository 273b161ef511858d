//! Finds games for a bot, and sees them through.

mod offers;

use std::time::Duration;

use nimatron_client::{Change, Client, Error, Event, Next, Offer, Session, Start, Update};
use nimatron_protocol::{
    ErrorCode, GameRef, Message, Outlook, Placing, Reason, Refusal, Request, Seek, State, Status,
    Tournament, printable,
};
use tokio::time::{Instant, sleep_until};

use crate::seats::{Decision, Seats};
use crate::{Plan, PlayError, Report, Tally};

/// How long a bot waits after a forfeit before it seeks again. It doubles with each one in a row.
const FIRST_BACKOFF: Duration = Duration::from_millis(50);
const MAX_DOUBLINGS: u32 = 8;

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
        forfeits_in_a_row: 0,
        backoff_until: None,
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

    loop {
        client.flush(&mut runner.session);
        if runner.is_done() {
            runner.seats.close().await;
            return Ok(());
        }

        let backoff = sleep_until(runner.backoff_until.unwrap_or_else(Instant::now));
        tokio::select! {
            event = client.next() => runner.handle_event(event?)?,
            Some(answer) = runner.seats.next_answer() => runner.act(&answer.game, answer.decision),
            () = backoff, if runner.backoff_until.is_some() => runner.backoff_until = None,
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
    /// An offer on which the bot decides once its seek is safely gone.
    offer: Option<Offer>,
    forfeits_in_a_row: u32,
    backoff_until: Option<Instant>,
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
            && self.backoff_until.is_none()
            && !self.awaits_games()
            && self.has_room()
    }

    fn is_done(&self) -> bool {
        matches!(self.goal, Goal::Games(_))
            && self.session.seated_tables().next().is_none()
            && !self.awaits_games()
            && !self.wants_more_games()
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
            Message::Tournament(tournament) => self.follow(tournament),
            Message::Placing(placing) if update.change == Change::NewOutlook => {
                self.tell_of(placing)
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

    fn follow(&mut self, tournament: &Tournament) {
        let is_ours =
            matches!(&self.goal, Goal::Tournament(code) if *code == tournament.tournament);
        if is_ours && tournament.status == Status::Over {
            self.goal = Goal::Games(0);
            (self.report)(Report::Placed(tournament));
        }
    }

    /// A bot's log has only the outlooks that its owner may have to act on, and the last.
    fn tell_of(&mut self, placing: &Placing) {
        if matches!(placing.outlook, Outlook::Out | Outlook::Over) || placing.standing.dropped {
            self.note(printable(&placing.text).into_owned());
        }
        if placing.outlook == Outlook::Out {
            self.note("to bring this bot back, start it again".into());
        }
    }

    fn act(&mut self, code: &str, decision: Decision) {
        match decision {
            Decision::Play(played) => self.session.play(code, played),
            Decision::Resign => self.resign(code, false),
            Decision::Forfeit(failure) => {
                self.back_off();
                (self.report)(Report::Forfeit(code, &failure));
                self.resign(code, true);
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

    fn back_off(&mut self) {
        let wait = FIRST_BACKOFF * (1 << self.forfeits_in_a_row.min(MAX_DOUBLINGS));
        self.backoff_until = Some(Instant::now() + wait);
        self.forfeits_in_a_row += 1;
    }

    fn finish(&mut self, state: &State) {
        if let Some(failure) = self.seats.leave(state) {
            (self.report)(Report::Forfeit(&state.game, &failure));
        }
        if state.result.as_ref().is_some_and(|result| result.reason == Reason::NoMoves) {
            self.forfeits_in_a_row = 0;
        }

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
