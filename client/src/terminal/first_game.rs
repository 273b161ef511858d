//! Chooses the game that a terminal client starts in: an unfinished one, or a new one.

use nimatron_protocol::{
    GameRef, Opponent, OriginKind, Position, Request, SeatKind, SeatRequest, State, Status, Welcome,
};

use super::shared;
use crate::{Client, Error, First, GameSetup, Session, Start, calls, words};

/// How a player comes by their first game.
pub(super) struct FirstGame {
    /// The request for a new game of the kind that the player has asked for.
    pub new_game: Request,
    /// The code of an unfinished game of the player's that fits, and is joined instead.
    pub existing: Option<String>,
    /// That game is listed, though the player has asked for an unlisted one.
    pub is_listed_anyway: bool,
}

impl FirstGame {
    /// Asks the server whatever is needed to decide.
    pub async fn find(
        client: &mut Client,
        welcome: &Welcome,
        setup: &GameSetup,
    ) -> Result<Self, Error> {
        if matches!(setup.start, Start::Challenge(_) | Start::HotSeat) && welcome.server.is_none() {
            return Err(Error::too_old("that kind of game"));
        }

        let position = setup.position(client).await?;
        let open_tables = !setup.rated;
        let new_game = GameSetup { open_tables, ..setup.clone() }.request(position.clone());

        let mut fitting = Vec::new();
        for code in &welcome.games {
            let state = client.call(calls::watch(code)).await?;
            if fits(setup, position.as_ref(), &state) {
                fitting.push(state);
            }
        }

        // Of those that are equally pressing, the latest is taken.
        let existing = fitting.into_iter().max_by_key(urgency);
        let is_listed_anyway =
            existing.as_ref().is_some_and(|state| setup.unlisted && !state.unlisted);
        Ok(Self { new_game, existing: existing.map(|state| state.game), is_listed_anyway })
    }

    /// Sends the request that gets the game, and returns it.
    pub fn send(&self, session: &mut Session) -> Request {
        let mut request = self.new_game.clone();
        if let Some(code) = &self.existing {
            if let Request::Seek(seek) = request {
                session.set_match_seek(code, seek);
            }
            request = Request::Join(GameRef::new(code));
        }
        session.send(request.clone());
        request
    }
}

/// A running clock counts for more than another player who waits.
fn urgency(state: &State) -> (bool, bool) {
    let is_playing = state.status == Status::Playing;
    (is_playing && state.clock.is_some(), is_playing && shared::has_several_players(state))
}

fn takes_any_game(setup: &GameSetup) -> bool {
    *setup == GameSetup::new(Start::Seek(Opponent::Any))
}

/// Whether an unfinished game is like the one that a player asks for, and so should be resumed.
fn fits(setup: &GameSetup, position: Option<&Position>, state: &State) -> bool {
    if setup.rated && matches!(setup.start, Start::Seek(_)) {
        return state.rated.is_some();
    }
    shared::is_in_play(state)
        && !is_unanswered_challenge(setup, state)
        && has_same_seats(setup, state)
        && has_same_order(setup, state)
        && is_private_enough(setup, state)
        && position.is_none_or(|asked| has_same_start(setup, asked, state))
        && setup.clock.is_none_or(|clock| state.clock == Some(clock))
}

/// A challenge may wait for days, and must not keep its maker from finding another game meanwhile.
fn is_unanswered_challenge(setup: &GameSetup, state: &State) -> bool {
    state.came_from(OriginKind::Challenge)
        && state.status == Status::Waiting
        && !matches!(setup.start, Start::Challenge(_))
}

fn has_same_seats(setup: &GameSetup, state: &State) -> bool {
    let has_rival = shared::has_several_players(state);
    let mut computers = state.seats.iter().filter(|seat| seat.kind == SeatKind::Ai);

    match &setup.start {
        Start::Seek(_) => has_rival || takes_any_game(setup),
        Start::Invite => has_rival && state.seats.len() == setup.players,
        &Start::Ai(level) => {
            !has_rival
                && state.seats.len() == setup.players
                && computers.any(|seat| seat.level == Some(level))
        }
        Start::Seats(seats) => {
            let wanted_computers =
                seats.iter().filter(|seat| matches!(seat, SeatRequest::Ai { .. }));
            has_rival == seats.contains(&SeatRequest::Open)
                && state.seats.len() == seats.len()
                && computers.count() == wanted_computers.count()
        }
        Start::Challenge(name) => {
            let name = name.as_str().to_lowercase();
            let is_theirs =
                |seat| Some(seat) != state.you && words::name(state, seat).to_lowercase() == name;
            has_rival && state.seats.len() == 2 && (0..2).any(is_theirs)
        }
        Start::HotSeat => state.hot_seat,
        Start::Join(_) | Start::Watch(_) => false,
    }
}

fn has_same_order(setup: &GameSetup, state: &State) -> bool {
    let is_servers_choice = matches!(setup.start, Start::Seek(_) | Start::HotSeat)
        || shared::rematch_of(state).is_some()
        || state.came_from(OriginKind::Match);

    match setup.first {
        _ if is_servers_choice => true,
        Some(First::Me) => state.you == Some(0),
        Some(First::Opponent) => state.you != Some(0),
        Some(First::Random) | None => true,
    }
}

/// A server that sends no `origin` is of the first release, so a new game would be listed as well.
fn is_private_enough(setup: &GameSetup, state: &State) -> bool {
    !setup.unlisted || state.unlisted || state.origin.is_none()
}

fn has_same_start(setup: &GameSetup, asked: &Position, state: &State) -> bool {
    let Some(start) = &state.start else { return true };
    let is_another_deal = setup.game.spec().is_dealt() && asked.deal_rules() == start.deal_rules();
    asked == start || is_another_deal
}
