//! Fetches what the server gives a page at a time.

use nimatron_protocol::{
    GameRef, History, HistoryQuery, Message, MovesQuery, PastMove, Position, Request, Review, State,
};

use crate::{Client, Error};

impl Client {
    /// Up to `most` of a player's finished games, the latest first. With no name, one's own.
    pub async fn history(&mut self, name: Option<&str>, most: u64) -> Result<History, Error> {
        let (mut games, mut before) = (Vec::new(), None);
        loop {
            let query = HistoryQuery::builder().maybe_name(name).maybe_before(before);
            let query = query.limit((most - games.len() as u64).min(100)).build();
            let Message::History(mut page) = self.ask(Request::History(query)).await? else {
                return Err(Error::Unexpected);
            };
            games.append(&mut page.games);
            if page.next.is_none() || games.len() as u64 >= most {
                page.games = games;
                return Ok(page);
            }
            before = page.next;
        }
    }

    /// A game's state, and all the moves that led to it.
    pub async fn record(&mut self, code: &str) -> Result<(State, Vec<PastMove>), Error> {
        let Message::State(state) = self.ask(Request::Watch(GameRef::new(code))).await? else {
            return Err(Error::Unexpected);
        };
        let (mut moves, mut from) = (Vec::new(), Some(0));
        while from.is_some_and(|from| from < state.ply) {
            let query = MovesQuery::builder().game(code).maybe_from(from).build();
            let Message::Moves(page) = self.ask(Request::Moves(query)).await? else {
                return Err(Error::Unexpected);
            };
            moves.extend(page.moves.into_iter().filter(|past| past.ply <= state.ply));
            from = page.next;
        }
        Ok((*state, moves))
    }

    /// A finished game's state, and its review with all the moves.
    pub async fn review(&mut self, code: &str) -> Result<(State, Review), Error> {
        let (mut moves, mut from) = (Vec::new(), None);
        let review = loop {
            let query = MovesQuery::builder().game(code).maybe_from(from).build();
            let Message::Review(mut page) = self.ask(Request::Review(query)).await? else {
                return Err(Error::Unexpected);
            };
            moves.append(&mut page.moves);
            from = page.next;
            if from.is_none() {
                page.moves = moves;
                break page;
            }
        };
        match self.ask(Request::Watch(GameRef::new(code))).await? {
            Message::State(state) => Ok((*state, review)),
            _ => Err(Error::Unexpected),
        }
    }
}

/// The position in which a reviewed game's move number `index`, from 0, was made.
pub(crate) fn position_before<'a>(
    state: &'a State,
    review: &'a Review,
    index: usize,
) -> Option<&'a Position> {
    match index.checked_sub(1) {
        Some(earlier) => review.moves.get(earlier).map(|marked| &marked.past.position),
        None => state.start.as_ref(),
    }
}
