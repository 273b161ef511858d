//! The live tables: recording what happens at them, and telling their audiences.

use std::collections::BTreeSet;

use nimatron_protocol::{Level, Message, Seat, State, Status};
use rand::RngExt;

use super::tournaments::Running;
use super::{Asker, ConnId, Hub};
use crate::codes::GameId;
use crate::identity::{Player, PlayerId};
use crate::questions::{Question, Thinking};
use crate::store::Record;
use crate::table::{Event, Moment, Place, Setup, Table};

/// An unfinished game, with what is known of it beyond the store.
pub(super) struct Live {
    pub table: Table,
    /// Connections that follow the game and whose players have no seat in it.
    pub watchers: BTreeSet<ConnId>,
    /// When the current turn began, or the wait for players.
    pub turn_since_ms: u64,
    /// When the clock of the seat to move was last charged.
    pub charged_at_ms: u64,
    /// This table's entry in the hub's deadlines.
    pub due_ms: Option<u64>,
}

impl Hub {
    /// Starts a game from a set-up that has been checked.
    pub(super) fn open_table(&mut self, setup: Setup) -> GameId {
        let id = self.next_game;
        self.next_game.0 += 1;
        let event = Event::Created(Box::new(setup.clone()));
        self.out.records.push(Record::Event { game: id, number: 0, event });
        let table = Table::new(id, &self.codes, setup).expect("the set-up was checked");
        tracing::debug!(game = table.code, "game made");
        self.install(table);
        id
    }

    /// Takes on a table, new or recovered.
    pub(super) fn install(&mut self, table: Table) {
        let (id, now_ms) = (table.id, self.now.mono_ms);
        for player in table.players().map(|(_, player)| player).chain(&table.setup.maker) {
            self.attach(player, id);
        }
        for player in table.invited() {
            self.member(player).offers.push(id);
        }
        if let Some(series) = &table.setup.series {
            self.rematches.insert(series.previous, id);
        }
        self.tournament_of(&table).map(|running| running.games.insert(id));
        let watchers = BTreeSet::new();
        let live =
            Live { table, watchers, turn_since_ms: now_ms, charged_at_ms: now_ms, due_ms: None };
        self.tables.insert(id, live);
        self.relist(id);
        self.begin_turn(id);
    }

    fn tournament_of(&mut self, table: &Table) -> Option<&mut Running> {
        self.tournaments.get_mut(&table.setup.rated.as_ref()?.tournament?)
    }

    /// Applies and saves events, and announces them. `asker` gets the first announcement.
    pub(super) fn record(&mut self, id: GameId, events: Vec<Event>, asker: Option<&Asker>) {
        let turn_of = |table: &Table| (table.ply, table.turn());
        let before = turn_of(&self.tables[&id].table);
        let moved = matches!(events.first(), Some(Event::Moved { .. }));
        let leavers = self.leavers(id, &events, asker);
        for event in events {
            self.apply(id, event);
        }
        let table = &self.tables[&id].table;
        let (new_turn, ended) = (turn_of(table) != before, table.ended());
        if let Some(moved) = moved.then(|| table.moved()).flatten() {
            self.tell_table(id, &Message::Moved(Box::new(moved)), asker);
        }
        if let Some(ended) = ended {
            self.tell_table(id, &Message::Ended(ended), asker.filter(|_| !moved));
            return self.retire(id);
        }
        if new_turn {
            self.begin_turn(id);
        } else {
            self.schedule(id);
        }
        if !moved {
            self.relist(id);
            self.tell_state(id, asker);
        }
        if !leavers.is_empty() {
            let state = addressed(self.state(&self.tables[&id].table), None);
            self.out.tell(leavers, &state, None);
        }
    }

    /// The other connections of a player who gets up: they too must hear that the seat is gone.
    fn leavers(&self, id: GameId, events: &[Event], asker: Option<&Asker>) -> Vec<ConnId> {
        let Some(&Event::Stood { seat }) = events.first() else { return Vec::new() };
        let player = self.tables[&id].table.places[seat].occupant.player();
        let conns = player.into_iter().flat_map(|player| &self.members[&player.id].conns);
        conns.copied().filter(|&conn| asker.is_none_or(|asker| asker.conn != conn)).collect()
    }

    pub(super) fn apply(&mut self, id: GameId, event: Event) {
        let table = &self.tables[&id].table;
        match &event {
            Event::Sat { player, .. } => self.attach(player, id),
            Event::Stood { seat } => {
                if let Some(player) = table.places[*seat].occupant.player().cloned() {
                    self.detach(&player, id);
                }
            }
            _ => {}
        }
        let live = self.tables.get_mut(&id).expect("the table is live");
        let number = live.table.events;
        live.table.apply(&event).expect("a table accepts the events that it decided on");
        live.charged_at_ms = self.now.mono_ms;
        self.out.records.push(Record::Event { game: id, number, event });
    }

    pub(super) fn abort(&mut self, id: GameId) {
        let events = self.tables[&id].table.abort(self.moment(id));
        self.record(id, events, None);
    }

    fn begin_turn(&mut self, id: GameId) {
        let live = self.tables.get_mut(&id).expect("the table is live");
        live.turn_since_ms = self.now.mono_ms;
        let table = &live.table;
        if let (Some(level), Some(seat)) = (table.ai_to_move(), table.turn()) {
            self.out.questions.push(Question::Think(Thinking {
                id,
                ply: table.ply,
                seat,
                game: table.game.clone(),
                level,
                players: table.in_play().count(),
                seed: self.dice.random(),
            }));
        }
        self.schedule(id);
    }

    /// Forgets a finished game, which from now on is only in the store.
    fn retire(&mut self, id: GameId) {
        self.schedule(id);
        self.relist(id);
        let Some(Live { table, watchers, .. }) = self.tables.remove(&id) else { return };
        let sequel = self.sequel(&table);
        self.tournament_of(&table).map(|running| running.games.remove(&id));
        for conn in watchers {
            self.remove_watcher(conn, id);
        }
        let seated = table.players().map(|(_, player)| player);
        for player in seated.chain(table.invited()).chain(&table.setup.maker) {
            self.detach(player, id);
        }
        if let Some(series) = &table.setup.series {
            self.rematches.remove(&series.previous);
        }
        tracing::debug!(game = table.code, plies = table.ply, "game over");
        self.out.records.push(Record::Finished { table: Box::new(table), at_ms: self.now.unix_ms });
        if let Some(sequel) = sequel {
            self.follow_up(sequel);
        }
    }

    fn attach(&mut self, player: &Player, id: GameId) {
        let member = self.member(player);
        member.offers.retain(|&offer| offer != id);
        if !member.games.contains(&id) {
            member.games.push(id);
        }
        for conn in member.conns.clone() {
            self.remove_watcher(conn, id);
        }
    }

    fn detach(&mut self, player: &Player, id: GameId) {
        self.release(player, |member| {
            member.games.retain(|game| *game != id);
            member.offers.retain(|&offer| offer != id);
        });
    }

    pub(super) fn add_watcher(&mut self, conn: ConnId, player: &Player, id: GameId) {
        if let (Some(live), Some(connection)) =
            (self.tables.get_mut(&id), self.connections.get_mut(&conn))
            && live.table.seat_of(player.id).is_none()
            && live.watchers.insert(conn)
        {
            connection.watching.push(id);
        }
    }

    pub(super) fn remove_watcher(&mut self, conn: ConnId, id: GameId) {
        self.tables.get_mut(&id).map(|live| live.watchers.remove(&conn));
        self.tournaments.get_mut(&id).map(|running| running.watchers.remove(&conn));
        if let Some(connection) = self.connections.get_mut(&conn) {
            connection.watching.retain(|&watched| watched != id);
        }
    }

    pub(super) fn presence_changed(&mut self, id: GameId) {
        self.schedule(id);
        self.tell_state(id, None);
    }

    /// Only a player's clock runs: the AI is charged nothing for the server's own delays.
    pub(super) fn moment(&self, id: GameId) -> Moment {
        let running = self.tables.get(&id).filter(|live| {
            live.table.status() == Status::Playing && live.table.ai_to_move().is_none()
        });
        let spent_ms = running.map_or(0, |live| self.now.mono_ms - live.charged_at_ms);
        Moment { spent_ms, unix_ms: self.now.unix_ms }
    }

    /// Sends one message to the seated players, the watchers and the asker.
    pub(super) fn tell_table(&mut self, id: GameId, message: &Message, asker: Option<&Asker>) {
        let live = &self.tables[&id];
        let seated = live.table.players().flat_map(|(_, player)| &self.members[&player.id].conns);
        let audience = seated.chain(&live.watchers).copied().chain(self.outsider(live, asker));
        self.out.tell(audience, message, asker);
    }

    /// The asker's connection, if it is not among those that follow the table.
    fn outsider(&self, live: &Live, asker: Option<&Asker>) -> Option<ConnId> {
        let conn = asker?.conn;
        let player = self.connections[&conn].player.as_ref()?;
        (live.table.seat_of(player.id).is_none() && !live.watchers.contains(&conn)).then_some(conn)
    }

    /// Sends the state to the seated players, each with their own `you`, and to the watchers.
    pub(super) fn tell_state(&mut self, id: GameId, asker: Option<&Asker>) {
        let live = &self.tables[&id];
        let state = self.state(&live.table);
        for (seat, player) in live.table.players() {
            let conns = self.members[&player.id].conns.iter().copied();
            self.out.tell(conns, &addressed(state.clone(), Some(seat)), asker);
        }
        let others = live.watchers.iter().copied().chain(self.outsider(live, asker));
        self.out.tell(others, &addressed(state, None), asker);
    }

    pub(super) fn state_for(&self, table: &Table, player: PlayerId) -> Message {
        addressed(self.state(table), table.seat_of(player))
    }

    fn state(&self, table: &Table) -> State {
        table.state(&self.codes, self.seats(table), self.moment(table.id).spent_ms)
    }

    pub(super) fn seats(&self, table: &Table) -> Vec<Seat> {
        let with_presence = |place: &Place| {
            let mut seat = place.occupant.seat();
            seat.out = place.out;
            seat.hints = (place.hints > 0).then_some(place.hints);
            seat.imperfect = table.setup.unsolved && seat.level == Some(Level::Hard);
            if let Some(member) =
                place.occupant.player().and_then(|player| self.members.get(&player.id))
            {
                seat.connected = !member.conns.is_empty();
                if let (Some(since_ms), None, None) =
                    (member.away_since_ms(), &table.result, place.out)
                {
                    seat.away_ms = Some(self.now.mono_ms - since_ms);
                    seat.grace_ms = self.grace_ms(table);
                }
            }
            seat
        };
        table.places.iter().map(with_presence).collect()
    }
}

fn addressed(mut state: State, you: Option<usize>) -> Message {
    state.you = you;
    Message::State(Box::new(state))
}
