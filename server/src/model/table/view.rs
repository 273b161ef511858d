//! A table in the protocol's terms. Who is connected is the hub's to add.

use nimatron_protocol::{
    Challenge, Ended, Listing, Move, Origin, Played, Rated, Seat, SeatKind, State,
};
use serde::Serialize;

use super::{Leg, Occupant, Table};
use crate::model::names::ai_name;
use crate::model::{Codes, Player};

/// What the second person at one device is called.
const HOT_SEAT_NAME: &str = "Friend";

impl Table {
    /// The state for a spectator, `spent_ms` into the current turn.
    pub fn state(&self, codes: &Codes, seats: Vec<Seat>, spent_ms: u64) -> State {
        let series = self.setup.series.as_ref();
        let last = self
            .last_move()
            .map(|(seat, played)| Played::builder().seat(seat).played(played.clone()).build());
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
            .hot_seat(self.is_hot_seat())
            .on_hold(self.is_on_hold && self.result.is_none())
            .maybe_rated(self.setup.rated.as_ref().map(|leg| leg.rated(codes)))
            .maybe_last(last)
            .maybe_clock(self.setup.clock)
            .maybe_clocks_ms(self.clocks_ms(spent_ms))
            .maybe_rematch_of(series.map(|series| codes.code(series.previous)))
            .maybe_score(series.map(|series| series.score.clone()))
            .maybe_result(self.result.clone())
            .maybe_cause(self.cause)
            .build()
    }

    /// Writes the `moved` message for the move that has just been made.
    ///
    /// This is the one message that is not written from its type, [`nimatron_protocol::Moved`]. That
    /// would copy the position, and look for characters to escape in every field's name.
    pub fn write_moved(&self, json: &mut Vec<u8>) {
        let (seat, played) = self.last_move().expect("a move has been made");
        write_field(json, r#"{"type":"moved","game":"#, &self.code);
        write_field(json, r#","ply":"#, &self.ply);
        write_field(json, r#","seat":"#, &seat);
        write_field(json, r#","move":"#, played);
        write_field(json, r#","turn":"#, &self.turn());
        write_field(json, r#","position":"#, self.game.position());
        if let Some(clocks_ms) = self.clocks_ms(0) {
            write_field(json, r#","clocks_ms":"#, &clocks_ms);
        }
        json.push(b'}');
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

    /// The latest move, and the seat that made it.
    fn last_move(&self) -> Option<(usize, &Move)> {
        self.seats.iter().enumerate().find_map(|(seat, state)| {
            let latest = state.latest.as_ref().filter(|latest| latest.ply + 1 == self.ply)?;
            Some((seat, &latest.played))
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

fn write_field(json: &mut Vec<u8>, before: &str, value: &impl Serialize) {
    json.extend_from_slice(before.as_bytes());
    serde_json::to_writer(json, value).expect("wire types have only string keys");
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

#[cfg(test)]
mod tests {
    use nimatron_protocol::{Clock, Ending, Level, Message, Moved, Position};

    use super::*;
    use crate::model::{GameEvent, RoomId, Setup};

    #[test]
    fn a_move_is_written_just_as_the_protocol_writes_it() {
        let clock = Clock { initial_ms: 900, increment_ms: 0 };
        for (clock, clocks_ms) in [(None, None), (Some(clock), Some(vec![893, 900]))] {
            let seats = vec![Occupant::Ai(Level::Easy); 2];
            let setup = Setup::new(Position::nim([3, 5], Ending::Misere), seats, clock, 0);
            let mut table = Table::new(RoomId(0), &Codes([7; 16]), setup).unwrap();
            let played = Move::Take { heap: 1, take: 2 };
            table
                .apply(&GameEvent::Moved { seat: 0, played: played.clone(), spent_ms: 7 })
                .unwrap();

            let moved = Moved::builder()
                .game(&table.code)
                .ply(1)
                .seat(0)
                .played(played)
                .turn(1)
                .position(Position::nim([3, 3], Ending::Misere))
                .maybe_clocks_ms(clocks_ms)
                .build();
            let mut json = Vec::new();
            table.write_moved(&mut json);
            assert_eq!(str::from_utf8(&json), Ok(&*Message::Moved(Box::new(moved)).encode(None)));
        }
    }
}
