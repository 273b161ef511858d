//! The commands that ask the server something and print its answer.

use nimatron_protocol::{
    Analyse, Explanation, Follow, GameRef, Hint, HintQuery, Lobby, Message, Moved, PositionRef,
    Request, SeatKind, State,
};

use super::{Exit, Session};
use crate::session::paging::position_before;
use crate::session::setup;
use crate::{Error, Table, standings, words};

const HISTORY_GAMES: u64 = 20;

impl Session<'_> {
    /// `None` if the word is no such command; otherwise what the command leads to.
    pub(super) async fn ask(
        &mut self,
        word: &str,
        rest: &str,
    ) -> Result<Option<Option<Exit>>, Error> {
        let answer = match (word, rest) {
            ("hint", "") => self.hint().await,
            ("why" | "explain", "") => self.why().await,
            ("moves", "") => self.legal().await,
            ("review", code) => self.review(code).await,
            ("lobby", "") => self.lobby().await.map(|lobby| lobby_lines(&lobby)),
            ("history", "") => self.history().await,
            ("ratings", "") => self.ratings().await,
            ("retry" | "join" | "watch", _) => match self.go(word, rest).await {
                Ok(exit) => return Ok(Some(exit)),
                Err(error) => Err(error),
            },
            _ => return Ok(None),
        };
        match answer {
            Ok(lines) => self.console.say_all(lines)?,
            Err(error @ (Error::Refused(_) | Error::Setup(_))) => {
                self.console.say(error.to_string())?
            }
            Err(error) => return Err(error),
        }
        self.prompt().map(|()| Some(None))
    }

    fn state(&self) -> Result<State, Error> {
        self.table
            .as_ref()
            .map(Table::state)
            .cloned()
            .ok_or_else(|| Error::Setup("No game has started.".into()))
    }

    async fn hint(&mut self) -> Result<Vec<String>, Error> {
        let State { game, ply, .. } = self.state()?;
        let earlier = self.hinted.as_ref().filter(|hinted| (&hinted.0, hinted.1) == (&game, ply));
        let step = earlier.map_or(1, |hinted| Hint::LAST_STEP.min(hinted.2 + 1));
        let query = HintQuery::builder().game(&game).step(step).build();
        let Message::Hint(hinted) = self.client.ask(Request::Hint(query)).await? else {
            return Err(Error::Unexpected);
        };
        self.hinted = Some((game, ply, step));
        let Hint { text, explanation, .. } = hinted.hint;
        let mut lines = explanation.as_ref().map(words::explanation).unwrap_or_default();
        if !lines.contains(&text) {
            lines.push(format!("Hint {step} of {}: {text}", Hint::LAST_STEP));
        }
        Ok(lines)
    }

    async fn explanation(&mut self, state: &State) -> Result<Explanation, Error> {
        let players = state.seats_in_play();
        let asked = Analyse::builder()
            .position(state.position.clone())
            .explain(true)
            .players(players)
            .build();
        match self.client.ask(Request::Analyse(asked)).await? {
            Message::Analysis(analysed) => analysed.explanation.ok_or(Error::Unexpected),
            _ => Err(Error::Unexpected),
        }
    }

    async fn why(&mut self) -> Result<Vec<String>, Error> {
        Ok(words::explanation(&self.explanation(&self.state()?).await?))
    }

    /// Shows what the AI saw before a move, and what it left.
    pub(super) async fn explain_move(
        &mut self,
        before: &State,
        moved: &Moved,
    ) -> Result<(), Error> {
        if before.seats.get(moved.seat).is_none_or(|seat| seat.kind != SeatKind::Ai) {
            return Ok(());
        }
        let mut explanation = match self.explanation(before).await {
            Err(error @ Error::Refused(_)) => {
                return Ok(self.console.say(format!("No reasoning: {error}"))?);
            }
            explained => explained?,
        };
        let mut after = before.clone();
        after.position.clone_from(&moved.position);
        let left = self.explanation(&after).await.ok();
        let name = words::name(before, moved.seat);
        explanation.summary = format!(
            "{name} sees a {} position.",
            if explanation.mover_wins { "won" } else { "lost" }
        );
        let verdict = match (explanation.winning.take(), &left) {
            (None, _) => "No move wins, so it plays on and hopes for a slip.",
            (_, Some(left)) if left.mover_wins && before.seats.len() == 2 => {
                "It misses the win, and leaves:"
            }
            _ => "Its move leaves:",
        };
        self.console.say_all(words::explanation(&explanation))?;
        self.console.say(verdict)?;
        if let Some(left) = left.filter(|_| explanation.mover_wins) {
            let drawn = left.figures.last().map(words::figure).unwrap_or(left.reasons);
            self.console.say_all(drawn.iter().map(|line| format!("  {line}")))?;
        }
        Ok(())
    }

    async fn legal(&mut self) -> Result<Vec<String>, Error> {
        match self.client.ask(Request::Legal(PositionRef::new(self.state()?.position))).await? {
            Message::Legal(moves) => Ok(moves
                .legal
                .iter()
                .map(|range| format!("Legal: {}.", words::legal(range)))
                .collect()),
            _ => Err(Error::Unexpected),
        }
    }

    async fn review(&mut self, code: &str) -> Result<Vec<String>, Error> {
        let code = if code.is_empty() { self.state()?.game } else { code.into() };
        let (state, review) = self.client.review(&code).await?;
        let mut lines = words::review(&state, &review);
        lines.push(format!(
            "To play on from a move, type retry and its number, such as: retry {}",
            review.decisive.unwrap_or(1)
        ));
        self.reviewed = Some((state, review));
        Ok(lines)
    }

    async fn retry(&mut self, number: &str) -> Result<Request, Error> {
        if self.reviewed.is_none() {
            self.review("").await?;
        }
        let (state, review) = self.reviewed.as_ref().ok_or(Error::Unexpected)?;
        let index = number
            .parse::<usize>()
            .ok()
            .and_then(|number| number.checked_sub(1))
            .filter(|&index| index < review.moves.len());
        let position = index.and_then(|index| position_before(state, review, index));
        let position = position.ok_or_else(|| {
            Error::Setup(format!(
                "Type retry and a move's number, from 1 to {}.",
                review.moves.len()
            ))
        })?;
        Ok(setup::retry(position.clone(), state.seats.len()))
    }

    /// Goes to another table. An unfinished game stays on the server.
    async fn go(&mut self, word: &str, rest: &str) -> Result<Option<Exit>, Error> {
        let request = match word {
            "retry" => self.retry(rest).await?,
            "join" => Request::Join(GameRef::new(rest)),
            _ => Request::Watch(GameRef::new(rest)),
        };
        let answer = self.client.ask(request).await?;
        self.client.send(Request::Cancel);
        match answer {
            Message::State(state) => self.sit(*state),
            Message::Tournament(tournament) => {
                (self.table, self.phase) = (None, super::Phase::Finding);
                self.follow(*tournament)
            }
            _ => Err(Error::Unexpected),
        }
    }

    async fn lobby(&mut self) -> Result<Lobby, Error> {
        match self.client.ask(Request::Lobby(Follow::builder().follow(false).build())).await? {
            Message::Lobby(lobby) => Ok(lobby),
            _ => Err(Error::Unexpected),
        }
    }

    /// Says, once, that leaving would stop the server under others. Returns whether it did.
    pub(super) async fn warn_host(&mut self) -> Result<bool, Error> {
        let warns = self.hosting && self.lobby().await?.player_count > 1;
        if warns {
            self.hosting = false;
            self.console.say("Others are still on your server, which stops when you leave. Type quit to leave anyway.")?;
        }
        Ok(warns)
    }

    async fn history(&mut self) -> Result<Vec<String>, Error> {
        let games = self.client.history(None, HISTORY_GAMES).await?.games;
        let lines =
            games.iter().map(|game| format!("{}: {}", game.listing.game, words::past_game(game)));
        Ok(lines.chain(games.is_empty().then(|| "No finished games.".into())).collect())
    }

    async fn ratings(&mut self) -> Result<Vec<String>, Error> {
        match self.client.ask(Request::Leaderboard).await? {
            Message::Leaderboard(board) => Ok(standings::leaderboard(&board)),
            _ => Err(Error::Unexpected),
        }
    }
}

fn lobby_lines(lobby: &Lobby) -> Vec<String> {
    let mut lines = vec![format!("Here: {}.", words::presences(lobby).join(", "))];
    lines.extend(
        lobby.open.iter().map(|game| format!("To join: {}, {}.", game.game, words::listing(game))),
    );
    lines.extend(
        lobby
            .playing
            .iter()
            .map(|game| format!("To watch: {}, {}.", game.game, words::listing(game))),
    );
    lines.extend(lobby.tournaments.iter().map(|listed| {
        format!(
            "Tournament {}: {}, with {}.",
            listed.tournament,
            listed.name,
            words::counted(listed.entrants as u64, "entrant")
        )
    }));
    lines
}
