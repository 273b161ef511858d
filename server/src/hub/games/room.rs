//! One game in the hub. It asks its table what a command leads to, and then saves and announces that.

use nimatron_protocol::{
    CauseKind, Ended, ErrorCode, Listing, Message, Move, Notice, OfferEnded, Reason, Refusal,
    State, Strict,
};

use super::ai::AiRequest;
use super::broadcast;
use super::expiry::{self, Deadline, Expiry};
use super::timing::{ClockRun, Timing};
use crate::hub::caller::Caller;
use crate::hub::context::Context;
use crate::hub::event::{Deserter, Event, Handled};
use crate::hub::input::TimedTurn;
use crate::hub::limits;
use crate::hub::players::Role;
use crate::hub::timers::Timer;
use crate::model::{GameEvent, Moment, PlayerId, Record, RoomId, Table};

/// Changes to who watches are gathered for this long.
const GATHER_MS: u64 = 200;

pub(in crate::hub) struct GameRoom {
    table: Table,
    timing: Timing,
    ai: AiRequest,
    /// Who watches has changed since the players were last told.
    has_watcher_news: bool,
    /// Its class is paused, so nobody can move and no time passes.
    is_paused: bool,
}

impl GameRoom {
    pub fn new(table: Table, now_ms: u64) -> Self {
        let timing = Timing::new(now_ms);
        Self { table, timing, ai: AiRequest::default(), has_watcher_news: false, is_paused: false }
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    pub(super) fn into_table(self) -> Table {
        self.table
    }

    /// The `state` message, as one player sees it.
    pub fn state_for(&self, context: &Context, player: PlayerId) -> Message {
        broadcast::as_seen_from(self.table.acting_seat_of(player), self.state(context))
    }

    /// The game as the lobby lists it.
    pub fn listing(&self, context: &Context) -> Listing {
        self.table.listing(broadcast::seats(context, &self.table))
    }

    /// The message for those for whom the game keeps seats.
    pub fn offer(&self, context: &Context) -> Option<Message> {
        self.table.invited().next()?;
        broadcast::offer(context, &self.table)
    }

    pub(super) fn send_offer(&self, context: &mut Context) {
        if let Some(offer) = self.offer(context) {
            broadcast::to_invited(context, &self.table, &offer, None);
        }
    }

    /// Sends a line of chat. The players are first told who watches, so that nobody hears it
    /// unseen.
    pub fn send_chat(&mut self, context: &mut Context, said: &Message, caller: &Caller) {
        self.send_watchers(context);
        broadcast::chat(context, &self.table, said, caller);
    }

    pub fn broadcast_state(&self, context: &mut Context, caller: Option<&Caller>) {
        self.send_state(context, caller, None);
    }

    /// Shows everyone else that a player has come or gone. That may be what the game waited for.
    pub fn show_presence(&mut self, context: &mut Context, player: PlayerId) -> Vec<Event> {
        if self.is_hold_over(context) {
            return self.record(context, vec![GameEvent::Released], None);
        }
        self.send_state(context, None, Some(player));
        Vec::new()
    }

    fn is_hold_over(&self, context: &Context) -> bool {
        self.table.is_on_hold && self.table.result.is_none() && self.is_everyone_here(context)
    }

    fn is_everyone_here(&self, context: &Context) -> bool {
        self.table.players_in_play().all(|player| context.players.can_play(player.id))
    }

    /// Takes on its players' present names, and has them shown soon.
    pub(super) fn update_names(&mut self, context: &mut Context) {
        context.players.update_names(self.table.players_mut());
        context.timers.set(Timer::Names(self.table.id), context.now.mono_ms);
    }

    /// The state is made only if someone is there to get it.
    fn send_state(
        &self,
        context: &mut Context,
        caller: Option<&Caller>,
        left_out: Option<PlayerId>,
    ) {
        if caller.is_some() || broadcast::has_audience(context, &self.table, left_out) {
            broadcast::state(context, &self.table, self.state(context), caller, left_out);
        }
    }

    /// Seats a player. One who has a seat already is just shown the game.
    pub fn join(&mut self, context: &mut Context, caller: &Caller) -> Handled {
        let player = &caller.player;
        if self.table.seat_of(player.id).is_some() {
            return context.answer(caller, &self.state_for(context, player.id));
        }
        let mut game_events = vec![self.table.join(player)?];
        if self.table.last_free_seat().is_some() && !self.is_everyone_here(context) {
            game_events.push(GameEvent::Held);
        }
        limits::check_game_count(context, player.id)?;

        context.players.add_game(player, &self.table, Role::Seated, context.now.mono_ms);
        for connection in context.players.connections(player.id) {
            context.subscriptions.remove(connection, self.table.id);
        }
        Ok(self.record(context, game_events, Some(caller)))
    }

    /// Plays a player's move. Their latest move, sent again, is answered with the state.
    pub fn play(
        &mut self,
        context: &mut Context,
        caller: &Caller,
        ply: u64,
        played: &Strict<Move>,
    ) -> Handled {
        let seat = self.table.require_seat(caller.player.id)?;
        if self.table.is_retry(caller.player.id, ply, played) {
            return context.answer(caller, &self.state_for(context, caller.player.id));
        }
        if self.is_paused {
            return Err(Refusal::new(ErrorCode::Disabled, "The class is paused."));
        }
        self.make_move(context, seat, ply, played, Some(caller))
    }

    /// Plays the AI's move, which passes the same checks as anyone's.
    pub fn play_for_ai(
        &mut self,
        context: &mut Context,
        seat: usize,
        ply: u64,
        played: Move,
    ) -> Vec<Event> {
        match self.make_move(context, seat, ply, &played.into(), None) {
            Ok(events) => events,
            Err(refusal) if refusal.code == ErrorCode::IllegalMove => {
                tracing::error!(game = self.table.code, %refusal, "the AI chose an illegal move");
                self.abort(context, CauseKind::ProgramFailed)
            }
            // The game has moved on while the AI was thinking.
            Err(_) => Vec::new(),
        }
    }

    /// Applies, saves and announces a move, and the end of the game if it brings that.
    fn make_move(
        &mut self,
        context: &mut Context,
        seat: usize,
        ply: u64,
        played: &Strict<Move>,
        caller: Option<&Caller>,
    ) -> Handled {
        let at = self.moment(context);
        self.apply(context, self.table.play(seat, ply, played, at)?);
        if let Some(end) = self.table.end_after_move(seat, at, context.config.limits.plies) {
            self.apply(context, end);
        }

        broadcast::moved(context, &self.table, caller);
        if let Some(ended) = self.table.ended() {
            return Ok(self.announce_end(context, ended, None));
        }
        self.begin_turn(context);
        Ok(Vec::new())
    }

    pub fn resign(
        &mut self,
        context: &mut Context,
        caller: &Caller,
        forfeit: Option<CauseKind>,
    ) -> Handled {
        self.resign_for(context, caller.player.id, forfeit, Some(caller))
    }

    /// Resigns for a player, whether or not they asked for it.
    pub(super) fn resign_for(
        &mut self,
        context: &mut Context,
        player: PlayerId,
        forfeit: Option<CauseKind>,
        caller: Option<&Caller>,
    ) -> Handled {
        let game_events = self.table.resign(player, forfeit, self.moment(context))?;
        let events = self.record(context, game_events, caller);

        let has_given_up_seat = self.table.result.is_none() && self.table.seat_of(player).is_none();
        if has_given_up_seat {
            // The player's other connections have just left the audience, and must hear of it too.
            let state = self.state_for(context, player);
            let asked_on = caller.map(Caller::connection);
            let others = context.players.connections(player).filter(|&one| Some(one) != asked_on);
            context.output.send(others, &state);
            context.players.remove_game(player, self.table.id);
        }
        Ok(events)
    }

    /// Has a player lose at once, for having deserted the game before this one.
    pub(super) fn drop_deserter(
        &mut self,
        context: &mut Context,
        deserter: Deserter,
    ) -> Vec<Event> {
        let Some(seat) = self.table.seat_of(deserter.player) else { return Vec::new() };
        let game_events =
            self.table.drop_out(seat, Reason::Abandoned, deserter.cause, self.moment(context));
        self.record(context, game_events, None)
    }

    pub fn abort(&mut self, context: &mut Context, cause: CauseKind) -> Vec<Event> {
        let game_events = self.table.abort(cause.into(), self.moment(context));
        self.record(context, game_events, None)
    }

    /// Acts on the game's deadline if that has come, and otherwise waits for it.
    pub fn expire_if_due(&mut self, context: &mut Context) -> Vec<Event> {
        let is_due = |deadline: &Deadline| deadline.at_ms <= context.now.mono_ms;
        let Some(deadline) = self.deadline(context).filter(is_due) else {
            self.set_timer(context);
            return Vec::new();
        };
        let at = self.moment(context);
        let game_events = match deadline.expiry {
            Expiry::Timeout => self.table.time_out(at),
            Expiry::NoFirstMove => self.table.miss_first_move(at),
            Expiry::Absence => self.table.abandon(at),
            Expiry::EndOfExcuse => {
                self.update_wait(context);
                self.broadcast_state(context, None);
                return Vec::new();
            }
            Expiry::Abort(cause) => self.table.abort(cause, at),
        };
        self.record(context, game_events, None)
    }

    pub(super) fn note_help(&mut self, context: &mut Context, player: PlayerId) -> Vec<Event> {
        let seat = self.table.acting_seat_of(player);
        match seat.and_then(|seat| self.table.note_help(seat, self.moment(context))) {
            Some(hinted) => self.record(context, vec![hinted], None),
            None => Vec::new(),
        }
    }

    pub(super) fn pause_clock(&mut self, context: &mut Context) {
        let spent_ms = self.moment(context).spent_ms;
        if self.table.setup.clock.is_some() && spent_ms > 0 {
            self.apply(context, GameEvent::Paused { spent_ms });
        }
    }

    pub fn set_paused(&mut self, context: &mut Context, is_paused: bool) {
        if self.table.result.is_none() {
            self.pause_clock(context);
            self.is_paused = is_paused;
            self.begin_turn(context);
            self.broadcast_state(context, None);
        }
    }

    /// Starts the wait for the next move.
    pub(super) fn begin_turn(&mut self, context: &mut Context) {
        self.timing.turn_began_ms = context.now.mono_ms;
        self.timing.is_recovered = false;
        if self.table.setup.clock.is_some() && self.table.player_to_move().is_some() {
            let event_count = self.table.event_count;
            self.timing.clock = ClockRun::Unannounced { event_count };
            context.output.timed_turns.push(TimedTurn { game: self.table.id, event_count });
        }
        self.ai.cancel(context);
        self.update_wait(context);
    }

    /// Notes that a restart has broken into the present turn, so the limit on a first move is
    /// lifted.
    pub(super) fn note_recovery(&mut self) {
        self.timing.is_recovered = true;
    }

    /// For a while, has the game wait for these of its players whenever they are away and to move.
    pub(super) fn excuse(&mut self, context: &mut Context, is_stranded: impl Fn(PlayerId) -> bool) {
        let seated = self.table.players().map(|player| player.id);
        self.timing.excuse.add(seated.filter(|&id| is_stranded(id)), context.now.mono_ms);
        self.update_wait(context);
    }

    /// A player who has come back is not excused for leaving again.
    pub(super) fn end_excuse(&mut self, player: PlayerId) {
        self.timing.excuse.remove(player);
    }

    /// Starts the clock of the turn that began at this event, unless another has begun since.
    pub(super) fn start_clock(&mut self, context: &mut Context, event_count: u64) {
        if self.timing.clock == (ClockRun::Unannounced { event_count }) {
            self.timing.clock = ClockRun::Running { charged_at_ms: context.now.mono_ms };
            self.update_wait(context);
        }
    }

    /// Leaves the AI's move unplayed, until [`GameRoom::release_ai_move`], and tells the player why.
    pub fn withhold_ai_move(
        &mut self,
        context: &mut Context,
        player: PlayerId,
        other_game: RoomId,
    ) {
        self.ai.is_withheld = true;
        let text = format!(
            "The computer will move in game {} when your game {} is over. No help is allowed in \
             that game, and the computer's moves count as help.",
            self.table.code,
            context.codes.code(other_game)
        );
        context.notify(player, Notice::builder().text(text).game(&self.table.code).build());
    }

    pub(super) fn release_ai_move(&mut self, context: &mut Context) {
        if self.ai.is_withheld {
            self.begin_turn(context);
        }
    }

    /// Has the players told soon who watches now.
    pub fn watchers_changed(&mut self, context: &mut Context) {
        self.has_watcher_news = true;
        self.update_wait(context);
        let due_ms = context.now.mono_ms + GATHER_MS;
        context.timers.set_if_idle(Timer::Watchers(self.table.id), due_ms);
    }

    /// Tells the players who watches now, unless they know.
    pub fn send_watchers(&mut self, context: &mut Context) {
        if std::mem::take(&mut self.has_watcher_news) {
            broadcast::watched(context, &self.table);
        }
    }

    /// Brings the AI's job and the game's timer up to date, after anything that bears on them.
    pub(super) fn update_wait(&mut self, context: &mut Context) {
        self.timing.apply_excuse(context, &self.table);
        self.ai.update(context, &self.table);
        self.set_timer(context);
    }

    /// Has the game woken by its deadline. An earlier timer is left as it is, since one idle check
    /// costs less than moving it for every move.
    fn set_timer(&self, context: &mut Context) {
        if let Some(deadline) = self.deadline(context) {
            context.timers.set_no_later(Timer::Game(self.table.id), deadline.at_ms);
        }
    }

    fn deadline(&self, context: &Context) -> Option<Deadline> {
        if self.is_paused {
            return None;
        }
        expiry::deadline(context, &self.table, &self.timing, &self.ai)
    }

    /// A game can be dropped to make room if it is its maker's alone, and they are not playing it.
    pub(super) fn update_droppable(&self, context: &mut Context) {
        let table = &self.table;
        let is_playing = |id| table.turn().is_some() && context.players.is_connected(id);
        let is_droppable =
            table.players().all(|one| table.is_made_by(one.id) && !is_playing(one.id));
        context.memory.set_droppable(table.id, is_droppable);
    }

    /// Applies, saves and announces what the table has decided, unless that is a move. The first
    /// announcement is the caller's answer.
    fn record(
        &mut self,
        context: &mut Context,
        game_events: Vec<GameEvent>,
        caller: Option<&Caller>,
    ) -> Vec<Event> {
        let turn_before = self.table.turn();
        let was_on_hold = self.table.is_on_hold;
        let mut events = Vec::new();
        for event in game_events {
            if let GameEvent::Dropped { seat, .. } = event
                && let Some(player) = self.table.seats[seat].occupant.player()
            {
                events.push(Event::PlayerOut(player.id));
            }
            self.apply(context, event);
        }
        // The player who is out may be the one whom the others were waiting for.
        if !events.is_empty() && self.is_hold_over(context) {
            self.apply(context, GameEvent::Released);
        }

        if let Some(ended) = self.table.ended() {
            return self.announce_end(context, ended, caller);
        }

        if self.table.turn() != turn_before || self.table.is_on_hold != was_on_hold {
            self.begin_turn(context);
        } else {
            self.update_wait(context);
        }
        self.update_droppable(context);
        self.broadcast_state(context, caller);
        events.push(Event::RoomChanged(self.table.id));
        events
    }

    fn announce_end(
        &mut self,
        context: &mut Context,
        ended: Ended,
        caller: Option<&Caller>,
    ) -> Vec<Event> {
        self.ai.cancel(context);
        let offer_ended = OfferEnded::builder().game(&ended.game).build();
        broadcast::message(context, &self.table, &Message::Ended(ended), caller);
        broadcast::to_invited(context, &self.table, &Message::OfferEnded(offer_ended), caller);
        vec![Event::RoomEnded(self.table.id)]
    }

    fn apply(&mut self, context: &mut Context, event: GameEvent) {
        let number = self.table.event_count;
        self.table.apply(&event).expect("a table accepts the events that it decided on");
        if let ClockRun::Running { charged_at_ms } = &mut self.timing.clock {
            *charged_at_ms = context.now.mono_ms;
        }
        context.output.save(Record::GameEvent { game: self.table.id, number, event });
        if let Some(snapshot) = self.table.due_snapshot() {
            context.output.save(Record::Snapshot(Box::new(snapshot)));
        }
    }

    fn state(&self, context: &Context) -> State {
        let seats = broadcast::seats(context, &self.table);
        let mut state = self.table.state(&context.codes, seats, self.moment(context).spent_ms);
        state.on_hold |= self.is_paused && self.table.result.is_none();
        state.watchers = Some(broadcast::watchers(context, &self.table));
        state
    }

    /// Only a player's clock runs: the AI is charged nothing for the server's own delays.
    fn moment(&self, context: &Context) -> Moment {
        let stands_still = self.table.is_on_hold || self.is_paused;
        let is_charged = self.table.player_to_move().is_some() && !stands_still;
        let spent_ms = match self.timing.clock {
            ClockRun::Running { charged_at_ms } if is_charged => {
                context.now.mono_ms - charged_at_ms
            }
            _ => 0,
        };
        Moment { spent_ms, unix_ms: context.now.unix_ms }
    }
}
