//! One tournament in the hub. After each change it begins the matches that can begin, is saved, and
//! has its standings sent.

use std::collections::BTreeSet;

use nimatron_protocol::{Message, Refusal, Status};

use crate::hub::caller::Caller;
use crate::hub::context::Context;
use crate::hub::event::{Event, Handled, MatchResult};
use crate::hub::holdings::Holding;
use crate::hub::limits;
use crate::hub::matches::NewMatch;
use crate::hub::timers::Timer;
use crate::model::{
    ConnectionId, Footprint, Owner, PAIRINGS_AT_A_TIME, Pairing, Player, PlayerId, Record, RoomId,
    Tournament,
};

const LISTED_GAMES: usize = 100;

/// Changes to the standings are gathered for this long.
const GATHER_MS: u64 = 100;

/// Spreads out neighbouring seeds, so that two tournaments do not share most of their deals.
const SEED_SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

pub(in crate::hub) struct TournamentRoom {
    tournament: Tournament,
    /// Whom it and its games are charged to.
    pub(super) owner: Owner,
    /// Its games in progress.
    games: BTreeSet<RoomId>,
}

impl TournamentRoom {
    pub fn new(tournament: Tournament, owner: Owner) -> Self {
        Self { tournament, owner, games: BTreeSet::new() }
    }

    pub fn tournament(&self) -> &Tournament {
        &self.tournament
    }

    pub(super) fn games(&self) -> impl Iterator<Item = RoomId> {
        self.games.iter().copied()
    }

    pub(super) fn add_game(&mut self, game: RoomId) {
        self.games.insert(game);
    }

    pub(super) fn remove_game(&mut self, game: RoomId) {
        self.games.remove(&game);
    }

    /// The `tournament` message.
    pub fn standings(&self, context: &Context) -> Message {
        let listed = if self.tournament.is_over() { 0 } else { LISTED_GAMES };
        let playing = self.games().take(listed).map(|game| context.codes.code(game));
        self.tournament.message(&context.codes, playing.collect())
    }

    /// Sends the standings to the entrants and the watchers.
    pub fn send_standings(&self, context: &mut Context) {
        let mut audience: BTreeSet<ConnectionId> =
            context.subscriptions.watchers(self.tournament.id).collect();
        for player in self.tournament.players() {
            audience.extend(context.players.connections(player.id));
        }
        let standings = self.standings(context);
        context.output.send(audience, &standings);
    }

    pub fn join(&mut self, context: &mut Context, caller: &Caller) -> Handled {
        self.change(context, caller, |tournament| tournament.enter(&caller.player))
    }

    pub fn resign(&mut self, context: &mut Context, caller: &Caller) -> Handled {
        let player = caller.player.id;
        let mut events = self.change(context, caller, |tournament| tournament.resign(player))?;
        events.push(self.forfeit(player));
        Ok(events)
    }

    pub fn start(&mut self, context: &mut Context, caller: &Caller) -> Handled {
        let player = caller.player.id;
        let mut events = Vec::new();
        if self.tournament.status() == Status::Waiting && self.tournament.is_made_by(player) {
            let bytes = self.tournament.most_games() * Footprint::SMALL.bytes;
            events = limits::find_memory(context, self.owner, bytes)?;
        }
        events.extend(self.change(context, caller, |tournament| tournament.start(player))?);
        Ok(events)
    }

    pub fn call_off(&mut self, context: &mut Context, caller: &Caller) -> Handled {
        self.change(context, caller, |tournament| tournament.call_off(caller.player.id))
    }

    /// Withdraws a player who has not asked for it.
    pub(super) fn withdraw(&mut self, context: &mut Context, player: PlayerId) -> Vec<Event> {
        self.tournament.withdraw(player);
        let mut events = self.advance(context);
        events.push(self.forfeit(player));
        events
    }

    /// The store has the new name apart from the tournament, which therefore need not be saved.
    pub(super) fn player_renamed(&mut self, context: &mut Context, renamed: &Player) {
        let id = self.tournament.id;
        for player in self.tournament.players_mut().filter(|player| player.id == renamed.id) {
            player.name.clone_from(&renamed.name);
            context.timers.set_if_idle(Timer::Standings(id), context.now.mono_ms);
        }
    }

    /// Ends the tournament with the standings as they are.
    pub fn abort(&mut self, context: &mut Context) -> Vec<Event> {
        self.tournament.abort();
        self.advance(context)
    }

    /// One who has deserted a match is withdrawn, or each opponent would wait for them in turn.
    pub fn match_ended(&mut self, context: &mut Context, result: MatchResult) -> Vec<Event> {
        self.tournament.report(result.players, result.scores);
        if let Some(player) = result.deserter {
            self.tournament.withdraw(player);
        }
        self.advance(context)
    }

    /// Ends a request that has changed the tournament. Its connection watches from now on.
    pub(super) fn answer_and_advance(
        &mut self,
        context: &mut Context,
        caller: &Caller,
    ) -> Vec<Event> {
        context.subscriptions.add(caller.connection(), caller.player.id, self.tournament.id);
        let standings = self.standings(context);
        context.output.answer(&caller.reply_to, &standings);
        self.advance(context)
    }

    /// Serves a request for a change. One that is over accepts only what changes nothing.
    fn change(
        &mut self,
        context: &mut Context,
        caller: &Caller,
        change: impl FnOnce(&mut Tournament) -> Result<(), Refusal>,
    ) -> Handled {
        let was_over = self.tournament.is_over();
        change(&mut self.tournament)?;
        if was_over {
            return context.answer(caller, &self.standings(context));
        }
        Ok(self.answer_and_advance(context, caller))
    }

    /// Begins the matches that can begin, or the first of them if they are many.
    pub fn advance(&mut self, context: &mut Context) -> Vec<Event> {
        let id = self.tournament.id;
        let pairings = self.tournament.advance();
        let tournament = Box::new(self.tournament.clone());
        context.output.save(Record::Tournament { tournament, at_ms: context.now.unix_ms });
        self.plan_more_pairings(context, pairings.len());

        if self.tournament.is_over() {
            context.timers.cancel(Timer::Standings(id));
            context.timers.cancel(Timer::Start(id));
            self.send_standings(context);
            return vec![Event::RoomEnded(id)];
        }
        if self.tournament.status() == Status::Playing {
            context.timers.cancel(Timer::Start(id));
        }
        context.timers.set_if_idle(Timer::Standings(id), context.now.mono_ms + GATHER_MS);

        let mut events = vec![Event::RoomChanged(id)];
        for pairing in pairings {
            events.push(self.new_match(pairing).first_leg(context));
        }
        events
    }

    /// If more matches may be ready than the `paired` that begin now, they begin in a later step.
    /// Their memory is held meanwhile, or many tournaments could start on the same free memory.
    fn plan_more_pairings(&self, context: &mut Context, paired: usize) {
        let id = self.tournament.id;
        context.memory.remove(Holding::ComingGames(id));
        if paired >= PAIRINGS_AT_A_TIME {
            let games = self.tournament.most_games().saturating_sub(self.games.len() + paired);
            let bytes = games * Footprint::SMALL.bytes;
            context.memory.add(Holding::ComingGames(id), self.owner, bytes);
            context.timers.set(Timer::Pairings(id), context.now.mono_ms);
        }
    }

    /// Every match of a round has the same deal.
    fn new_match(&self, pairing: Pairing) -> NewMatch<'_> {
        let terms = &self.tournament.terms;
        NewMatch {
            players: pairing.players,
            variant: &terms.variant,
            ending: terms.ending,
            seed: terms.seed.wrapping_mul(SEED_SPREAD).wrapping_add(pairing.round),
            clock: terms.clock,
            tournament: Some(self.tournament.id),
            class: terms.class,
        }
    }

    fn forfeit(&self, player: PlayerId) -> Event {
        Event::ForfeitGames { player, tournament: Some(self.tournament.id) }
    }
}
