//! A table in the protocol's terms. Who is connected is the hub's to add.

use nimatron_protocol::{
    Challenge, Ended, Listing, Moved, Origin, Played, Rated, Seat, SeatKind, State,
};

use super::{Leg, Occupant, Table};
use crate::model::names::ai_name;
use crate::model::{Codes, Player};

/// What the second person at one device is called.
const HOT_SEAT_NAME: &str = "Friend";

impl Table {
    /// The state for a spectator, `spent_ms` into the current turn.
    pub fn state(&self, codes: &Codes, seats: Vec<Seat>, spent_ms: u64) -> State {
        let series = self.setup.series.as_ref();
        State::builder()
            .game(&self.code)
            .status(self.status())
            .ply(self.ply)
            .maybe_turn(self.turn())
            .seats(number_ai_seats(seats))
            .position(self.game.position().clone())
            .start(self.setup.position.clone())
            .title(&self.title)
            .rules(&self.rules)
            .goal(&self.goal)
            .origin(Origin::builder().kind(self.setup.origin()).build())
            .maybe_class(self.setup.class.map(|class| codes.code(class)))
            .maybe_task(self.setup.task)
            .unlisted(self.setup.unlisted)
            .hot_seat(self.setup.is_hot_seat())
            .on_hold(self.is_on_hold && self.result.is_none())
            .maybe_rated(self.setup.rated.as_ref().map(|leg| leg.rated(codes)))
            .maybe_last(self.last_move())
            .maybe_clock(self.setup.clock)
            .maybe_clocks_ms(self.clocks_ms(spent_ms))
            .maybe_rematch_of(series.map(|series| codes.code(series.previous)))
            .maybe_score(series.map(|series| series.score.clone()))
            .maybe_result(self.result.clone())
            .maybe_cause(self.cause)
            .build()
    }

    /// The announcement of the latest move, if there is one.
    pub fn moved(&self) -> Option<Moved> {
        let last = self.last_move()?;
        let moved = Moved::builder()
            .game(&self.code)
            .ply(self.ply)
            .seat(last.seat)
            .played(last.played)
            .maybe_turn(self.turn())
            .position(self.game.position().clone())
            .maybe_clocks_ms(self.clocks_ms(0))
            .build();
        Some(moved)
    }

    /// The announcement of the result, if there is one.
    pub fn ended(&self) -> Option<Ended> {
        let ended = Ended::builder()
            .result(self.result.clone()?)
            .maybe_cause(self.cause)
            .game(&self.code)
            .ply(self.ply)
            .maybe_clocks_ms(self.clocks_ms(0))
            .build();
        Some(ended)
    }

    /// The game as the lobby lists it.
    pub fn listing(&self, seats: Vec<Seat>) -> Listing {
        Listing::builder()
            .game(&self.code)
            .title(&self.title)
            .variant(self.setup.position.board.variant())
            .ending(self.setup.position.ending)
            .seats(number_ai_seats(seats))
            .maybe_clock(self.setup.clock)
            .build()
    }

    /// The message for those whom the game's maker has challenged.
    pub fn challenge(&self, seats: Vec<Seat>, maker: &Player) -> Challenge {
        Challenge::builder()
            .listing(self.listing(seats))
            .name(&maker.name)
            .position(self.setup.position.clone())
            .rules(&self.rules)
            .build()
    }

    fn last_move(&self) -> Option<Played> {
        self.seats.iter().enumerate().find_map(|(seat, state)| {
            let latest = state.latest.as_ref().filter(|latest| latest.ply + 1 == self.ply)?;
            Some(Played::builder().seat(seat).played(latest.played.clone()).build())
        })
    }

    fn clocks_ms(&self, spent_ms: u64) -> Option<Vec<u64>> {
        self.setup.clock?;
        let mut clocks: Vec<u64> = self.seats.iter().map(|seat| seat.clock_ms).collect();
        if let Some(turn) = self.turn() {
            clocks[turn] = clocks[turn].saturating_sub(spent_ms);
        }
        Some(clocks)
    }
}

impl Leg {
    fn rated(&self, codes: &Codes) -> Rated {
        Rated::builder()
            .leg(if self.first.is_none() { 1 } else { 2 })
            .maybe_tournament(self.tournament.map(|id| codes.code(id)))
            .maybe_tournament_name(self.tournament_name.clone())
            .maybe_first_move_ms(self.first_move_ms)
            .build()
    }
}

impl Occupant {
    /// The seat, with a player in it shown as not connected.
    pub fn seat(&self) -> Seat {
        let seat = Seat::builder();
        match self {
            Self::Open => seat.kind(SeatKind::Open).build(),
            Self::Kept(player) => seat.kind(SeatKind::Open).name(&player.name).build(),
            Self::Player(player) => seat.kind(player.kind()).name(&player.name).build(),
            Self::HotSeat => seat.kind(SeatKind::Human).name(HOT_SEAT_NAME).build(),
            &Self::Ai(level) => {
                seat.kind(SeatKind::Ai).name(ai_name(level)).level(level).connected(true).build()
            }
        }
    }
}

/// Where there are several AI seats, adds a number to each one's name.
fn number_ai_seats(mut seats: Vec<Seat>) -> Vec<Seat> {
    let is_ai = |seat: &Seat| seat.kind == SeatKind::Ai;
    if seats.iter().filter(|seat| is_ai(seat)).count() < 2 {
        return seats;
    }
    let ai_seats = seats.iter_mut().filter(|seat| is_ai(seat));
    for (seat, number) in ai_seats.zip(1..) {
        if let Some(name) = &mut seat.name {
            name.push_str(&format!(" {number}"));
        }
    }
    seats
}
