//! The unfinished games: opening them, finding a player's, and dropping those that have ended.

mod ai;
mod broadcast;
mod challenges;
mod create;
mod expiry;
mod room;
mod timing;

use foldhash::HashMap;
use nimatron_engine::Game;
use nimatron_protocol::{CauseKind, ErrorCode, OriginKind, Reason, Refusal};

pub(super) use create::{checked_game, solvability_check};
pub(super) use room::GameRoom;

use super::caller::Caller;
use super::context::Context;
use super::event::{Deserter, Event, Forfeit, Handled};
use super::holdings::Holding;
use super::input::TimedTurn;
use super::limits;
use super::players::Role;
use super::rooms::NewGame;
use super::timers::Timer;
use crate::config::Limits;
use crate::model::{
    DenseMap, Footprint, GameEvent, Occupant, Owner, Player, PlayerId, Record, RoomId, Setup,
    Summary, Table,
};
use challenges::Challenges;

pub(super) struct Games {
    live: DenseMap<RoomId, GameRoom>,
    /// From a finished game to its rematch or its second leg, while that is live.
    rematches: HashMap<RoomId, RoomId>,
    challenges: Challenges,
}

impl Games {
    pub fn new(limits: &Limits) -> Self {
        Self {
            live: DenseMap::default(),
            rematches: HashMap::default(),
            challenges: Challenges::new(limits),
        }
    }

    pub fn len(&self) -> usize {
        self.live.len()
    }

    pub fn get(&self, id: RoomId) -> Option<&GameRoom> {
        self.live.get(&id)
    }

    pub fn get_mut(&mut self, id: RoomId) -> Option<&mut GameRoom> {
        self.live.get_mut(&id)
    }

    #[cfg(test)]
    pub fn rematch_count(&self) -> usize {
        self.rematches.len()
    }

    #[cfg(test)]
    pub fn tables(&self) -> impl Iterator<Item = &Table> {
        self.live.values().map(GameRoom::table)
    }

    /// The games that a player is playing now: those that have started, and that they are not out of.
    pub fn played_by(&self, context: &Context, player: PlayerId) -> impl Iterator<Item = &Table> {
        let is_playing = move |table: &&Table| {
            table.turn().is_some() && table.players_in_play().any(|one| one.id == player)
        };
        let seated_in = context.players.games_as(player, Role::Seated);
        seated_in.filter_map(|id| self.get(id)).map(GameRoom::table).filter(is_playing)
    }

    /// Makes the game that a player has asked for. To ask for a rematch that is there already is to
    /// accept it.
    pub fn create(&mut self, context: &mut Context, caller: &Caller, new: NewGame) -> Handled {
        let setup = challenges::keep_seats(new, caller.player.id)?;
        let retry_key = setup.retry_key();
        if let Some(game) = setup.previous().and_then(|previous| self.rematch_of(previous)) {
            let mut events = game.join(context, caller)?;
            events.extend(Event::for_retry_key(retry_key, game.table().id));
            return Ok(events);
        }

        for player in setup.invited() {
            self.check_offer(context, caller, &setup, player)?;
        }
        limits::check_game_count(context, caller.player.id)?;
        let footprint = Footprint::of(&Game::new(setup.position.clone())?, setup.seats.len());
        let mut events = limits::find_memory(context, caller.owner(), footprint.bytes)?;
        context.output.charge_for_saving(footprint.position_bytes);

        let game = self.open(context, setup, caller.owner());
        let table = game.table();
        if table.seat_of(caller.player.id).is_none() {
            context.subscriptions.add(caller.connection(), caller.player.id, table.id);
        }
        game.broadcast_state(context, Some(caller));
        game.send_offer(context);

        events.push(Event::GameOpened(table.id));
        events.extend(Event::for_retry_key(retry_key, table.id));
        Ok(events)
    }

    /// Checks that a seat may be kept for a player. Only a challenge waits for one who is away.
    fn check_offer(
        &self,
        context: &Context,
        caller: &Caller,
        setup: &Setup,
        invited: &Player,
    ) -> Result<(), Refusal> {
        let memberships = context.players.memberships();
        let is_challenge = setup.origin() == OriginKind::Challenge;
        // A challenge's game is public, so not even a classmate can send a pupil one.
        let may_offer = !is_challenge && memberships.is_in_a_class_of(caller.player.id, invited.id);
        if memberships.holds_a_name(invited.id) && !may_offer {
            Err(challenges::not_taken(invited))
        } else if is_challenge {
            let offered = context.players.games_as(invited.id, Role::Invited);
            let tables = offered.filter_map(|id| self.get(id)).map(GameRoom::table);
            self.challenges.check(context, caller, invited, tables)
        } else if context.players.is_connected(invited.id) {
            Ok(())
        } else {
            Err(Refusal::new(ErrorCode::OpponentLeft, format!("{} has left.", invited.name)))
        }
    }

    /// Begins a game that has no maker: that of two seeks, or a leg of a match. It is charged to
    /// the `owner` of its tournament or its class, if it has one.
    pub fn begin(
        &mut self,
        context: &mut Context,
        setup: Setup,
        deserter: Option<Deserter>,
        owner: Option<Owner>,
    ) -> Vec<Event> {
        let owner = owner.unwrap_or_else(|| usual_owner(context, &setup));
        let game = self.open(context, setup, owner);
        game.broadcast_state(context, None);

        let mut events = vec![Event::GameOpened(game.table().id)];
        if let Some(deserter) = deserter {
            events.extend(game.drop_deserter(context, deserter));
        }
        events
    }

    /// Takes on a game that was unfinished when the server stopped. Its retry key is saved anew,
    /// since a store that began in format 1 may lack it.
    pub fn recover(&mut self, context: &mut Context, table: Table) -> Vec<Event> {
        let mut events = vec![Event::GameOpened(table.id)];
        events.extend(Event::for_retry_key(table.setup.retry_key(), table.id));
        let owner = usual_owner(context, &table.setup);
        let game = self.insert(context, table, owner);
        game.note_recovery();
        if context.config.node.is_some() {
            game.excuse(context, |_| true);
        }
        events
    }

    /// Drops a game that has ended, and has it put in its players' histories.
    pub fn remove(&mut self, context: &mut Context, id: RoomId) -> Option<Event> {
        let table = self.live.swap_remove(&id)?.into_table();
        self.challenges.game_ended(context, &table);
        context.memory.remove(Holding::Room(id));
        context.timers.cancel(Timer::Game(id));
        context.timers.cancel(Timer::Watchers(id));
        context.timers.cancel(Timer::Names(id));
        tracing::debug!(game = table.code, plies = table.ply, "game over");
        if let Some(previous) = table.setup.previous() {
            self.rematches.remove(&previous);
        }
        for player in table.players().chain(table.invited()).chain(&table.setup.maker) {
            context.players.remove_game(player.id, id);
        }

        let summary = Box::new(Summary::of(&table)?);
        context.output.save(Record::GameEnded { game: id, summary, at_ms: context.now.unix_ms });
        for player in missed_by(context, &table) {
            context.output.save(Record::GameMissed { game: id, player });
        }
        Some(Event::GameEnded(Box::new(table)))
    }

    /// A player has come back or gone away. The others are told game by game, in turn with other work.
    pub fn presence_changed(&mut self, context: &mut Context, player: PlayerId) {
        for id in Vec::from_iter(context.players.all_games(player)) {
            let Some(game) = self.get_mut(id) else { continue };
            context.memory.reclaim(id, context.players.owner(player));
            if context.players.can_play(player) {
                game.end_excuse(player);
            }
            game.update_droppable(context);
            game.update_wait(context);
            if game.table().seat_of(player).is_some() {
                context.timers.set(Timer::Presence(id, player), context.now.mono_ms);
            }
        }
    }

    /// Gives a player whose node has gone the time to come back through another.
    pub fn excuse(&mut self, context: &mut Context, player: PlayerId) {
        for identity in Vec::from_iter(context.players.memberships().identities(player)) {
            for id in Vec::from_iter(context.players.games_as(identity, Role::Seated)) {
                if let Some(game) = self.get_mut(id) {
                    game.excuse(context, |id| id == identity);
                }
            }
        }
    }

    /// Shows a player's new name in their games, in turn with other work.
    pub fn player_renamed(&mut self, context: &mut Context, player: PlayerId) {
        for id in Vec::from_iter(context.players.all_games(player)) {
            if let Some(game) = self.get_mut(id) {
                game.update_names(context);
            }
        }
    }

    /// Starts the clocks of the turns that their players have now been told of.
    pub fn start_clocks(&mut self, context: &mut Context, turns: Vec<TimedTurn>) {
        for turn in turns {
            if let Some(game) = self.get_mut(turn.game) {
                game.start_clock(context, turn.event_count);
            }
        }
    }

    /// Resigns a player's games, or only those of one tournament.
    ///
    /// It resigns one, and then asks to be called again, since the end of a match's first leg
    /// begins its second.
    pub fn forfeit(&mut self, context: &mut Context, player: PlayerId, why: Forfeit) -> Vec<Event> {
        let (cause, tournament) = match why {
            Forfeit::Removed if player.is_pupil() => (CauseKind::Teacher, None),
            Forfeit::Removed => (CauseKind::Removed, None),
            Forfeit::Withdrew(tournament) => (CauseKind::Withdrew, Some(tournament)),
            Forfeit::Dropped(tournament) => (CauseKind::Dropped, Some(tournament)),
        };
        for id in Vec::from_iter(context.players.all_games(player)) {
            if let Some(game) = self.get_mut(id)
                && (tournament.is_none() || game.table().setup.tournament() == tournament)
                && let Ok(mut events) = game.resign_for(context, player, Some(cause), None)
            {
                events.push(Event::ForfeitGames { player, why });
                return events;
            }
        }
        Vec::new()
    }

    /// The games that a player has made, in which only the AI still plays.
    pub fn left_to_the_ai(
        &self,
        context: &Context,
        maker: PlayerId,
    ) -> impl Iterator<Item = RoomId> {
        let own = context.players.own_games(maker).filter_map(|id| self.get(id));
        let tables = own.map(GameRoom::table).filter(move |table| table.is_made_by(maker));
        tables.filter(|table| table.is_left_to_the_ai()).map(|table| table.id)
    }

    /// Asks again for any moves of the AI that were withheld from a player, who is in one game less.
    pub fn release_ai_moves(&mut self, context: &mut Context, player: PlayerId) {
        for id in Vec::from_iter(context.players.games_as(player, Role::Seated)) {
            if let Some(game) = self.get_mut(id) {
                game.release_ai_move(context);
            }
        }
    }

    /// Notes that a player had the coach's help: in one game, or in all that they are playing.
    pub fn note_help(
        &mut self,
        context: &mut Context,
        player: PlayerId,
        only: Option<RoomId>,
    ) -> Vec<Event> {
        let mut events = Vec::new();
        for player in Vec::from_iter(context.players.memberships().identities(player)) {
            let played = self.played_by(context, player).map(|table| table.id);
            for id in Vec::from_iter(played.filter(|&id| only.is_none_or(|only| only == id))) {
                if let Some(game) = self.get_mut(id) {
                    events.extend(game.note_help(context, player));
                }
            }
        }
        events
    }

    /// Saves the time used so far on each running clock, since the server is stopping.
    pub fn pause_clocks(&mut self, context: &mut Context) {
        for game in self.live.values_mut() {
            game.pause_clock(context);
        }
    }

    fn rematch_of(&mut self, previous: RoomId) -> Option<&mut GameRoom> {
        self.live.get_mut(self.rematches.get(&previous)?)
    }

    fn open(&mut self, context: &mut Context, mut setup: Setup, owner: Owner) -> &mut GameRoom {
        context.players.update_names(setup.players_mut());
        let id = context.new_room_id();
        let event = GameEvent::Created(Box::new(setup.clone()));
        context.output.save(Record::GameEvent { game: id, number: 0, event });

        let table = Table::new(id, &context.codes, setup).expect("the set-up has been checked");
        tracing::debug!(game = table.code, "game made");
        self.insert(context, table, owner)
    }

    fn insert(&mut self, context: &mut Context, table: Table, owner: Owner) -> &mut GameRoom {
        let now_ms = context.now.mono_ms;
        if let Some(maker) = &table.setup.maker {
            context.players.add_game(maker, &table, Role::Maker, now_ms);
        }
        for player in table.players() {
            context.players.add_game(player, &table, Role::Seated, now_ms);
        }
        for player in table.invited() {
            context.players.add_game(player, &table, Role::Invited, now_ms);
        }
        if let Some(previous) = table.setup.previous() {
            self.rematches.insert(previous, table.id);
        }

        context.memory.add(Holding::Room(table.id), owner, table.footprint.bytes);
        let game = self.live.entry(table.id).or_insert(GameRoom::new(table, now_ms));
        game.update_droppable(context);
        game.begin_turn(context);
        game
    }
}

/// A game is charged to its maker, or else to its first player.
fn usual_owner(context: &Context, setup: &Setup) -> Owner {
    let player = setup.maker.iter().chain(setup.seats.iter().filter_map(Occupant::player)).next();
    player.map_or(Owner::SERVER, |player| context.players.owner(player.id))
}

/// The people who are away at a game's end, and had not given it up before. A class's games are in
/// nobody's history, so they are not missed.
fn missed_by(context: &Context, table: &Table) -> Vec<PlayerId> {
    if table.setup.class.is_some() {
        return Vec::new();
    }
    let involved = table.seats.iter().filter(|seat| seat.out != Some(Reason::Resigned));
    let people = involved.filter_map(|seat| seat.occupant.player()).filter(|player| !player.bot);
    people.map(|player| player.id).filter(|&id| !context.players.is_connected(id)).collect()
}
