//! Line mode: each event is a whole line, for scripts and screen readers.

mod asking;
mod commands;
mod console;
mod narrate;
mod quiz;

use nimatron_protocol::{
    ErrorCode, GameRef, Message, Refusal, Request, Review, State, Status, Tournament,
};

use console::Console;
pub use quiz::quiz;

use crate::{Client, Error, Event, GameSetup, PlayContext, Slot, Start, Table, standings, words};

/// How a sitting ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Exit {
    /// The game is over, or the player chose to leave.
    Done,
    /// The input ended while a game was unfinished.
    InputEnded,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    /// The next new game that we hear of is ours.
    Finding,
    AtTable,
    AskingAgain,
}

struct Session<'a> {
    client: &'a mut Client,
    slot: &'a mut Slot,
    console: Console,
    wish: &'a GameSetup,
    /// The request that gets a game, kept to seek again.
    opening: Request,
    /// What friends should type to reach the server.
    server: Option<String>,
    /// Unfinished games from before, which this sitting leaves alone.
    others: Vec<String>,
    table: Option<Table>,
    phase: Phase,
    /// The request that must be answered before another line is read.
    awaited: Option<u64>,
    /// The latest request that has no bearing on the game, so that its refusal has none either.
    aside: Option<u64>,
    muted: bool,
    explain: bool,
    /// Whether leaving needs a warning, since it would stop the server for others.
    hosting: bool,
    /// The latest hint's game, ply and step.
    hinted: Option<(String, u64, u8)>,
    /// The game that `retry` refers to.
    reviewed: Option<(State, Review)>,
    /// The tournament that we are in or watch, as it last stood.
    tournament: Option<Tournament>,
}

/// Plays on a client that has just connected, until the player leaves.
///
/// An unfinished game that fits the wish is resumed.
pub async fn play(sitting: PlayContext<'_>, wish: &GameSetup) -> Result<Exit, Error> {
    let PlayContext { client, welcome, slot, address, hosting, explain } = sitting;
    let position = wish.position(client).await?;
    let at_hand = wish.at_hand(client, &welcome.games, position.as_ref()).await?;
    let mut session = Session {
        client,
        slot,
        console: Console::open(),
        wish,
        opening: wish.request(position),
        server: address,
        others: welcome.games.clone(),
        table: None,
        phase: Phase::Finding,
        awaited: None,
        aside: None,
        muted: false,
        explain,
        hosting,
        hinted: None,
        reviewed: None,
        tournament: None,
    };
    session.console.say(format!("You are playing as {}.", welcome.name))?;
    match at_hand {
        Some(code) => {
            let is_ours = welcome.games.contains(&code);
            session.console.say(if is_ours {
                "Back to your unfinished game."
            } else {
                "Taking the last seat in an open game."
            })?;
            session.awaited = Some(session.client.send(Request::Join(GameRef::new(code))));
        }
        None => session.find_game()?,
    }
    session.run().await
}

impl Session<'_> {
    async fn run(&mut self) -> Result<Exit, Error> {
        loop {
            let asked = self.phase == Phase::AskingAgain
                || self.table.as_ref().is_some_and(Table::awaits_our_move);
            let reads = self.awaited.is_none() && (asked || self.console.interactive);
            let exit = tokio::select! {
                biased;
                event = self.client.next() => self.heard(event?).await?,
                line = self.console.read(), if reads => match line {
                    Some(line) => self.typed(&line).await?,
                    None => self.leave(Exit::InputEnded)?,
                },
            };
            if let Some(exit) = exit {
                return Ok(exit);
            }
        }
    }

    fn find_game(&mut self) -> Result<(), Error> {
        if !matches!(self.wish.start, Start::Join(_) | Start::Watch(_)) && !self.others.is_empty() {
            let codes = self.others.join(", ");
            self.console.say(format!(
                "Still unfinished: {codes}. To return to a game, use --join with its code."
            ))?;
        }
        (self.table, self.phase) = (None, Phase::Finding);
        self.awaited = Some(self.client.send(self.opening.clone()));
        Ok(())
    }

    async fn heard(&mut self, event: Event) -> Result<Option<Exit>, Error> {
        let (message, re) = match event {
            Event::Message { message, re } => (message, re),
            Event::Lost(why) => {
                return self
                    .say(&format!("Connection lost: {why}. Your game is saved; trying again."));
            }
            Event::Restored => return self.say("Connected again."),
        };
        let answers =
            re.is_some() && self.awaited.take_if(|awaited| Some(*awaited) == re).is_some();
        let current = self.table.as_ref().map(|table| table.state().game.as_str());
        match message {
            Message::Error(refusal) if answers && re == self.aside => self.say(&refusal.message),
            Message::Error(refusal) => self.refused(refusal),
            Message::Said(said) if answers || !self.muted => {
                self.say(&format!("{} says: {}", said.name, said.text))
            }
            Message::Seeking if answers => self.say("Waiting for an opponent."),
            Message::RematchOffer(offer)
                if current == Some(&offer.rematch_of) && self.awaited.is_none() =>
            {
                self.console.say(format!("{} would like a rematch.", offer.name))?;
                self.prompt().map(|()| None)
            }
            Message::Tournament(tournament)
                if answers
                    || self
                        .tournament
                        .as_ref()
                        .is_some_and(|ours| ours.tournament == tournament.tournament) =>
            {
                self.follow(*tournament)
            }
            Message::State(state) if current != Some(&state.game) => {
                let matched = self.phase == Phase::Finding
                    && self.awaited.is_none()
                    && !self.others.contains(&state.game);
                if answers || matched || self.is_owed(&state) { self.sit(*state) } else { Ok(None) }
            }
            message => {
                let before = self.table.as_ref().map(|table| table.state().clone());
                if !self.table.as_mut().is_some_and(|table| table.update(&message)) {
                    return Ok(None);
                }
                if let (Message::Moved(moved), Some(before), true) =
                    (&message, &before, self.explain)
                {
                    self.explain_move(before, moved).await?;
                }
                self.show(before.as_ref())
            }
        }
    }

    /// Whether a game is the second of our match, or one of the tournament that we came for.
    fn is_owed(&self, state: &State) -> bool {
        let Some(rated) =
            state.rated.as_ref().filter(|_| state.you.is_some() && state.status == Status::Playing)
        else {
            return false;
        };
        let current = self.table.as_ref().map(|table| &table.state().game);
        let came_for = |code: &String| matches!(&self.wish.start, Start::Join(ours) if ours.trim().eq_ignore_ascii_case(code));
        current.is_some() && state.rematch_of.as_ref() == current
            || rated.tournament.as_ref().is_some_and(came_for)
    }

    /// Shows the standings when they change, but not in the middle of a game.
    fn follow(&mut self, now: Tournament) -> Result<Option<Exit>, Error> {
        let progress = |it: &Tournament| (it.status, it.matches_done, it.standings.len());
        let is_news =
            self.tournament.as_ref().is_none_or(|before| progress(before) != progress(&now));
        if is_news
            && (now.status == Status::Over
                || self.table.as_ref().is_none_or(|table| table.state().status == Status::Over))
        {
            self.console.say_all(standings::tournament(&now))?;
        }
        let exit = (now.status == Status::Over).then_some(Exit::Done);
        self.tournament = Some(now);
        Ok(exit)
    }

    fn sit(&mut self, state: State) -> Result<Option<Exit>, Error> {
        if state.you.is_some() {
            self.slot.set_game(Some(&state.game))?;
        }
        self.others.retain(|code| *code != state.game);
        (self.table, self.phase) = (Some(Table::new(state)), Phase::AtTable);
        self.show(None)
    }

    fn show(&mut self, before: Option<&State>) -> Result<Option<Exit>, Error> {
        let Some(table) = self.table.as_ref().filter(|_| self.phase == Phase::AtTable) else {
            return Ok(None);
        };
        self.console.say_all(narrate::changes(before, table, self.server.as_deref()))?;
        let state = table.state();
        if state.you.is_none() && before.is_some_and(|before| before.you.is_some()) {
            self.slot.set_game(self.others.last().map(String::as_str))?;
            return self.say("You have left the table.").map(|_| Some(Exit::Done));
        }
        let Some(result) = &state.result else { return Ok(None) };
        self.slot.set_game(self.others.last().map(String::as_str))?;
        let never_started = before.is_some_and(|before| before.status == Status::Waiting);
        if never_started && state.rematch_of.is_some() {
            return self.no_rematch("it was not accepted.");
        }
        self.console
            .announce(&words::verdict(state, result), &words::why(state, state.you, result))?;
        if state.you.is_none() && self.tournament.is_none() || never_started {
            return Ok(Some(Exit::Done));
        }
        self.console.say_all(words::match_result(state))?;
        if let Some(rated) = &state.rated {
            if rated.tournament.is_some() || rated.leg == 1 && !result.winners.is_empty() {
                self.phase = Phase::Finding;
                return self.say(if rated.leg == 1 {
                    "Now the same deal from the other seat."
                } else {
                    "Waiting for your next match."
                });
            }
            self.console.say("Type ratings for the leaderboard.")?;
        }
        (self.phase, self.reviewed) = (Phase::AskingAgain, None);
        self.prompt().map(|()| None)
    }

    fn refused(&mut self, refusal: Refusal) -> Result<Option<Exit>, Error> {
        match (self.phase, &mut self.table) {
            // A move or a resignation that crossed with the end of the game.
            (Phase::AskingAgain, _) if refusal.code == ErrorCode::GameOver => Ok(None),
            (Phase::AskingAgain, _) => self.no_rematch(&refusal.message),
            (Phase::AtTable, Some(table)) => {
                table.refused();
                self.console.say(refusal.message)?;
                self.prompt().map(|()| None)
            }
            _ => Err(refusal.into()),
        }
    }

    fn no_rematch(&mut self, why: &str) -> Result<Option<Exit>, Error> {
        self.console.say(format!("No rematch: {why}"))?;
        if !matches!(self.wish.start, Start::Seek(_)) {
            return Ok(Some(Exit::Done));
        }
        self.find_game().map(|()| None)
    }

    /// `mid_game` is the exit if a game is unfinished.
    fn leave(&mut self, mid_game: Exit) -> Result<Option<Exit>, Error> {
        let state = self.table.as_ref().map(Table::state);
        let Some(state) = state.filter(|state| state.you.is_some() && state.status != Status::Over)
        else {
            return Ok(Some(Exit::Done));
        };
        self.console
            .say(format!("Game {} is saved. Run the same command to return to it.", state.game))?;
        Ok(Some(mid_game))
    }

    fn say(&self, line: &str) -> Result<Option<Exit>, Error> {
        self.console.say(line)?;
        Ok(None)
    }
}
