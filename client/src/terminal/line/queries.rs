//! The commands that ask the server something, and the lines that their answers make.

use nimatron_protocol::{
    Analyse, Explanation, Hint, Moved, PastGame, Position, Request, SeatKind, State,
};

use super::people::offer_lines;
use super::view::LineView;
use crate::terminal::shared;
use crate::{Error, Table, calls, standings, words};

const HISTORY_GAMES: u64 = 20;

impl LineView<'_> {
    fn started_game(&self) -> Result<State, Error> {
        self.state().cloned().ok_or_else(|| Error::Setup("No game has started.".into()))
    }

    /// The next step of help with this turn.
    pub async fn hint(&mut self) -> Result<Vec<String>, Error> {
        let State { game, ply, .. } = self.started_game()?;
        let this_turn = self.last_hint.as_ref().filter(|last| last.game == game && last.ply == ply);
        let step = shared::next_hint_step(this_turn.map(|last| &last.hint));
        let hinted = self.client.call(calls::hint(&game, step)).await?;

        let Hint { text, explanation, .. } = &hinted.hint;
        let mut lines = explanation.as_ref().map(words::explanation).unwrap_or_default();
        if !lines.contains(text) {
            lines.push(format!("Hint {step} of {}: {text}", Hint::LAST_STEP));
        }
        self.last_hint = Some(hinted);
        Ok(lines)
    }

    /// The whole reasoning about the current position.
    pub async fn reasoning(&mut self) -> Result<Vec<String>, Error> {
        let state = self.started_game()?;
        let explanation = self.explain(&state.position, state.seats_in_play()).await?;
        Ok(words::explanation(&explanation))
    }

    async fn explain(&mut self, position: &Position, players: usize) -> Result<Explanation, Error> {
        let question =
            Analyse::builder().position(position.clone()).explain(true).players(players).build();
        let analysed = self.client.call(calls::analyse(question)).await?;
        analysed.explanation.ok_or(Error::Unexpected)
    }

    /// If a move is the AI's, prints what it saw before the move, and what it left.
    pub async fn explain_move(&mut self, before: &State, moved: &Moved) -> Result<(), Error> {
        if before.seats.get(moved.seat).is_none_or(|seat| seat.kind != SeatKind::Ai) {
            return Ok(());
        }
        let players = before.seats_in_play();
        let mut seen = match self.explain(&before.position, players).await {
            Ok(seen) => seen,
            Err(error @ Error::Refused(_)) => {
                return self.console.print(format!("No reasoning: {error}"));
            }
            Err(error) => return Err(error),
        };
        let left = self.explain(&moved.position, players).await.ok();

        let misses_win =
            before.seats.len() == 2 && left.as_ref().is_some_and(|left| left.mover_wins);
        let verdict = match seen.winning.take() {
            None => "No move wins, so it plays on and hopes for a slip.",
            Some(_) if misses_win => "It misses the win, and leaves:",
            Some(_) => "Its move leaves:",
        };
        let name = words::name(before, moved.seat);
        let outlook = if seen.mover_wins { "won" } else { "lost" };
        seen.summary = format!("{name} sees a {outlook} position.");
        self.console.print_all(words::explanation(&seen))?;
        self.console.print(verdict)?;

        if let Some(left) = left.filter(|_| seen.mover_wins) {
            let lines = left.figures.last().map_or(left.reasons, words::figure);
            self.console.print_all(lines.iter().map(|line| format!("  {line}")))?;
        }
        Ok(())
    }

    pub async fn legal_moves(&mut self) -> Result<Vec<String>, Error> {
        let position = self.started_game()?.position;
        let moves = self.client.call(calls::legal(position)).await?;
        Ok(moves.legal.iter().map(|range| format!("Legal: {}.", words::legal(range))).collect())
    }

    /// The review of the game with this code, or with none, of the current game.
    pub async fn review(&mut self, code: &str) -> Result<Vec<String>, Error> {
        let code = if code.is_empty() { self.started_game()?.game } else { code.into() };
        let game = self.client.call(calls::review(&code)).await?;

        let mut lines = words::review(&game.state, &game.review);
        let first_won =
            (0..game.review.moves.len()).find(|&index| game.won_position_before(index).is_some());
        if let Some(example) = game.review.decisive.or(first_won.map(|index| index as u64 + 1)) {
            lines.push(format!(
                "To play on from a won position, type retry and its move's number, such as: retry \
                 {example}"
            ));
        }
        self.reviewed = Some(game);
        Ok(lines)
    }

    /// The request for a game that starts at the move with this typed number in the reviewed game.
    pub async fn retry_request(&mut self, number: &str) -> Result<Request, Error> {
        let game = match self.reviewed.take() {
            Some(game) => game,
            None => {
                let code = self.started_game()?.game;
                self.client.call(calls::review(&code)).await?
            }
        };
        let game = self.reviewed.insert(game);

        let move_count = game.review.moves.len();
        let Some(number) = number.parse().ok().filter(|number| (1..=move_count).contains(number))
        else {
            let why = format!("Type retry and a move's number, from 1 to {move_count}.");
            return Err(Error::Setup(why));
        };
        shared::retry_request(game, number - 1).map_err(|why| Error::Setup(why.into()))
    }

    pub async fn lobby(&mut self) -> Result<Vec<String>, Error> {
        let lobby = self.client.call(calls::lobby()).await?;

        let mut lines = vec![format!("Here: {}.", words::presences(&lobby).join(", "))];
        lines.extend(self.session.offers().iter().flat_map(offer_lines));
        for state in self.session.seated_tables().map(Table::state) {
            lines.push(format!("Your game: {}, {}.", state.game, words::own_game(state)));
        }
        for listing in &lobby.open {
            lines.push(format!("To join: {}, {}.", listing.game, words::listing(listing)));
        }
        for listing in &lobby.playing {
            lines.push(format!("To watch: {}, {}.", listing.game, words::listing(listing)));
        }
        for listed in &lobby.tournaments {
            lines.push(format!("Tournament {}.", standings::listed_tournament(listed)));
        }
        Ok(lines)
    }

    pub async fn history(&mut self) -> Result<Vec<String>, Error> {
        let games = self.client.call(calls::history(None, HISTORY_GAMES)).await?.games;
        if games.is_empty() {
            return Ok(vec!["No finished games.".into()]);
        }
        let line = |game: &PastGame| format!("{}: {}", game.listing.game, words::past_game(game));
        Ok(games.iter().map(line).collect())
    }

    pub async fn ratings(&mut self) -> Result<Vec<String>, Error> {
        let board = self.client.call(calls::leaderboard()).await?;
        Ok(standings::leaderboard(&board))
    }
}
