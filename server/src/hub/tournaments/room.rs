//! One tournament in the hub. After each change it begins the matches that can begin, is saved, and
//! has its standings sent.

use std::collections::{BTreeMap, BTreeSet};

use nimatron_protocol::{Exported, Message, Refusal, Status};

use super::news::{self, News};
use crate::hub::caller::Caller;
use crate::hub::context::Context;
use crate::hub::event::{Event, Forfeit, Handled, MatchResult};
use crate::hub::holdings::Holding;
use crate::hub::limits;
use crate::hub::matches::NewMatch;
use crate::hub::timers::Timer;
use crate::model::{
    Absence, ConnectionId, Footprint, Leg, Owner, PAIRINGS_AT_A_TIME, Pairing, Player, PlayerId,
    Ranking, Record, RoomId, Table, Tournament,
};

/// A timed tournament is saved at least this often, so a crash gives it no more time than this.
const SAVE_EVERY_MS: u64 = 10_000;

/// Hundreds of matches begin a few at a time, and this pause leaves the server to other games.
const BETWEEN_PAIRINGS_MS: u64 = 10;

/// Spreads out neighbouring seeds, so that two tournaments do not share most of their deals.
const SEED_SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

pub(in crate::hub) struct TournamentRoom {
    tournament: Tournament,
    /// Whom it and its games are charged to.
    pub(super) owner: Owner,
    /// Its games in progress, with their players.
    games: BTreeMap<RoomId, [PlayerId; 2]>,
    /// When time last passed for it, on the monotonic clock.
    timed_at_ms: u64,
    /// The entrants whom it awaited when it last advanced.
    awaited: BTreeSet<PlayerId>,
    news: News,
}

/// Showing it.
impl TournamentRoom {
    pub fn new(tournament: Tournament, owner: Owner, now_ms: u64) -> Self {
        Self {
            tournament,
            owner,
            games: BTreeMap::new(),
            timed_at_ms: now_ms,
            awaited: BTreeSet::new(),
            news: News::default(),
        }
    }

    pub fn tournament(&self) -> &Tournament {
        &self.tournament
    }

    /// Answers with the tournament. An entrant gets their placing too.
    pub fn show(&mut self, context: &mut Context, caller: &Caller) {
        let ranking = rank(context, &self.tournament);
        context.output.answer(&caller.reply_to, &self.message(context, &ranking));
        self.news.send_placing(context, &ranking, caller.player.id, caller.connection());
    }

    /// The same, unasked, on an entrant's new connection. One who is dropped gets only their placing.
    pub fn show_on_arrival(&mut self, context: &mut Context, player: PlayerId, to: ConnectionId) {
        let ranking = rank(context, &self.tournament);
        if self.tournament.is_entered(player) {
            context.output.send([to], &self.message(context, &ranking));
        }
        self.news.send_placing(context, &ranking, player, to);
    }

    pub fn show_page(&self, context: &mut Context, caller: &Caller, from: u64) -> Handled {
        let page = rank(context, &self.tournament).standings(&context.codes, from);
        context.answer(caller, &page)
    }

    pub fn export(&self, context: &mut Context, caller: &Caller) -> Handled {
        let exported = Exported::builder().csv(rank(context, &self.tournament).csv()).build();
        context.answer(caller, &Message::Exported(exported))
    }

    /// The placings go first, since a client may leave as soon as it hears that it is all over.
    pub fn send_news(&mut self, context: &mut Context) {
        let ranking = rank(context, &self.tournament);
        self.news.send_placings(context, &ranking);
        let message = self.message(context, &ranking);
        context.output.send(news::audience(context, &self.tournament), &message);
    }

    fn message(&self, context: &Context, ranking: &Ranking) -> Message {
        let games = self.games.iter().map(|(&game, &players)| (game, players));
        let spent_ms = context.now.mono_ms - self.timed_at_ms;
        ranking.message(&context.codes, &context.players, games, spent_ms)
    }
}

/// What players ask of it.
impl TournamentRoom {
    pub fn join(&mut self, context: &mut Context, caller: &Caller) -> Handled {
        let mut events = Vec::new();
        if self.tournament.status() == Status::Playing
            && !self.tournament.is_in_standings(caller.player.id)
        {
            events = limits::find_memory(context, self.owner, Footprint::SMALL.bytes)?;
        }
        events.extend(self.change(context, caller, |tournament| tournament.enter(&caller.player))?);
        Ok(events)
    }

    pub fn pause(&mut self, context: &mut Context, caller: &Caller) -> Handled {
        self.change(context, caller, |tournament| tournament.pause(caller.player.id))
    }

    pub fn resign(&mut self, context: &mut Context, caller: &Caller) -> Handled {
        let player = caller.player.id;
        let mut events = self.change(context, caller, |tournament| tournament.resign(player))?;
        events.push(Event::ForfeitGames { player, why: Forfeit::Withdrew(self.tournament.id) });
        Ok(events)
    }

    pub fn start(&mut self, context: &mut Context, caller: &Caller) -> Handled {
        let player = caller.player.id;
        let mut events = Vec::new();
        if self.tournament.status() == Status::Waiting && self.tournament.is_made_by(player) {
            let bytes = self.tournament.most_games() * Footprint::SMALL.bytes;
            events = limits::find_memory(context, self.owner, bytes)?;
            self.timed_at_ms = context.now.mono_ms;
        }
        events.extend(self.change(context, caller, |tournament| tournament.start(player))?);
        Ok(events)
    }

    pub fn finish(&mut self, context: &mut Context, caller: &Caller) -> Handled {
        self.change(context, caller, |tournament| tournament.finish(caller.player.id))
    }

    pub fn call_off(&mut self, context: &mut Context, caller: &Caller) -> Handled {
        self.change(context, caller, |tournament| tournament.call_off(caller.player.id))
    }

    pub fn drop_entrant(&mut self, context: &mut Context, caller: &Caller, name: &str) -> Handled {
        let player = self.tournament.entrant_to_drop(caller.player.id, name)?;
        let mut events =
            self.change(context, caller, |tournament| tournament.drop_entrant(player))?;
        events.push(Event::ForfeitGames { player, why: Forfeit::Dropped(self.tournament.id) });
        Ok(events)
    }

    /// Serves a request for a change. A tournament that is over accepts only what changes nothing.
    fn change(
        &mut self,
        context: &mut Context,
        caller: &Caller,
        change: impl FnOnce(&mut Tournament) -> Result<(), Refusal>,
    ) -> Handled {
        let was_over = self.tournament.is_over();
        change(&mut self.tournament)?;
        if was_over {
            self.show(context, caller);
            return Ok(Vec::new());
        }
        Ok(self.answer_and_advance(context, caller))
    }

    /// Ends a request that has changed the tournament. Its connection watches from now on.
    pub(super) fn answer_and_advance(
        &mut self,
        context: &mut Context,
        caller: &Caller,
    ) -> Vec<Event> {
        context.subscriptions.add(caller.connection(), caller.player.id, self.tournament.id);
        self.show(context, caller);
        self.advance(context)
    }
}

/// What happens to it.
impl TournamentRoom {
    pub(super) fn games(&self) -> impl Iterator<Item = RoomId> {
        self.games.keys().copied()
    }

    pub(super) fn add_game(&mut self, table: &Table) {
        if let Ok(players) = Vec::from_iter(table.players().map(|player| player.id)).try_into() {
            self.games.insert(table.id, players);
        }
    }

    pub(super) fn remove_game(&mut self, game: RoomId) {
        self.games.remove(&game);
    }

    pub fn player_removed(&mut self, context: &mut Context, player: PlayerId) -> Vec<Event> {
        self.tournament.remove(player);
        let mut events = self.advance(context);
        events.push(Event::ForfeitGames { player, why: Forfeit::Withdrew(self.tournament.id) });
        events
    }

    /// The store has the new name apart from the tournament, which therefore need not be saved.
    pub(super) fn player_renamed(&mut self, context: &mut Context, renamed: &Player) {
        for player in self.tournament.players_mut().filter(|player| player.id == renamed.id) {
            player.name.clone_from(&renamed.name);
        }
        if self.tournament.is_in_standings(renamed.id) || self.tournament.is_made_by(renamed.id) {
            News::schedule(context, &self.tournament);
        }
    }

    /// Ends the tournament with no winner.
    pub fn abort(&mut self, context: &mut Context) -> Vec<Event> {
        self.tournament.abort();
        self.advance(context)
    }

    /// One who has deserted a match gets no other, or each opponent would wait for them in turn.
    pub fn match_ended(&mut self, context: &mut Context, result: MatchResult) -> Vec<Event> {
        self.tournament.report(result.players, result.scores);
        if let Some(deserter) = result.deserter {
            self.tournament.note_absence(deserter.player, Absence::Deserted);
        }
        self.advance(context)
    }

    /// Begins the matches that can begin, or the first of them if they are many.
    pub fn advance(&mut self, context: &mut Context) -> Vec<Event> {
        let id = self.tournament.id;
        let now = context.now;
        self.tournament.pass_time(now.mono_ms - self.timed_at_ms);
        self.timed_at_ms = now.mono_ms;

        let pairings = self.tournament.advance(&context.players);
        let change = Box::new(self.tournament.take_change());
        context.output.save(Record::Tournament { change, at_ms: now.unix_ms });
        context.output.charge_for_pairings(pairings.len());
        self.plan_next_advance(context, pairings.len());

        if self.tournament.status() != Status::Waiting {
            context.timers.cancel(Timer::Start(id));
        }
        if self.tournament.is_over() {
            context.timers.cancel(Timer::Standings(id));
            self.send_news(context);
            let mut events = vec![Event::RoomEnded(id)];
            events.extend(self.update_awaited(context));
            return events;
        }
        News::schedule(context, &self.tournament);

        let mut events = vec![Event::RoomChanged(id)];
        for pairing in pairings {
            events.extend(pairing.players.iter().map(|player| Event::HoldSeeks(player.id)));
            events.push(self.new_match(pairing).first_leg(context));
        }
        events.extend(self.update_awaited(context));
        events
    }

    /// Holds the seeks of those whom it has come to await, and releases those of the others.
    fn update_awaited(&mut self, context: &mut Context) -> Vec<Event> {
        let awaited = self.tournament.awaited();
        let mut events = Vec::new();
        for &player in awaited.symmetric_difference(&self.awaited) {
            let is_awaited = awaited.contains(&player);
            context.players.set_awaited(player, self.tournament.id, is_awaited);
            if is_awaited {
                events.push(Event::HoldSeeks(player));
            } else {
                events.push(Event::ReleaseSeeks(player));
            }
        }
        self.awaited = awaited;
        events
    }

    /// If more matches may be ready than the `paired` that begin now, they begin in a later step.
    /// Their memory is held meanwhile, or many tournaments could start on the same free memory.
    fn plan_next_advance(&self, context: &mut Context, paired: usize) {
        let id = self.tournament.id;
        let now_ms = context.now.mono_ms;
        context.memory.remove(Holding::ComingGames(id));

        if paired >= PAIRINGS_AT_A_TIME {
            let games = self.tournament.most_games().saturating_sub(self.games.len() + paired);
            let bytes = games * Footprint::SMALL.bytes;
            context.memory.add(Holding::ComingGames(id), self.owner, bytes);
            context.timers.set(Timer::Pairings(id), now_ms + BETWEEN_PAIRINGS_MS);
        } else if let Some(left_ms) = self.tournament.time_left_ms() {
            context.timers.set(Timer::Pairings(id), now_ms + left_ms.min(SAVE_EVERY_MS));
        } else {
            context.timers.cancel(Timer::Pairings(id));
        }
    }

    fn new_match(&self, pairing: Pairing) -> NewMatch {
        let terms = &self.tournament.terms;
        let seed = terms.seed.wrapping_mul(SEED_SPREAD).wrapping_add(pairing.deal);
        let leg = Leg {
            tournament: Some(self.tournament.id),
            tournament_name: Some(terms.name.clone()),
            first_move_ms: Some(terms.first_move_ms()),
            first: None,
        };
        NewMatch {
            players: pairing.players,
            position: terms.deals.deal(seed),
            clock: terms.clock,
            leg,
            class: terms.class,
        }
    }
}

/// Sorts the standings, at the cost of whoever the present step is charged to.
fn rank<'a>(context: &mut Context, tournament: &'a Tournament) -> Ranking<'a> {
    context.output.charge_for_ranking(tournament.entrant_count());
    tournament.ranking()
}
