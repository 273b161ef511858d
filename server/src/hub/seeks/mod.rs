//! Seeks: a player's standing request for an opponent. Two that agree become a game.

mod open_tables;
mod pool;

use foldhash::HashMap;
use nimatron_engine::{Board, Game};
use nimatron_protocol::{ErrorCode, Message, Refusal, Seek};
use rand::RngExt;
use rand::seq::SliceRandom;

use super::caller::Caller;
use super::context::Context;
use super::event::{Event, Handled};
use super::games::Games;
use super::holdings::Holding;
use super::limits;
use super::matches::NewMatch;
use super::presets;
use crate::model::{
    ConnectionId, Deals, Footprint, Leg, Occupant, PlayerId, RoomId, Setup, USUAL_CLOCK,
};
use pool::{Pool, Seeker, Wanted};

/// The seeks that wait for a match. A connection has at most one.
#[derive(Default)]
pub(super) struct Seeks {
    pool: Pool,
    /// The seeks of players whom a tournament needs, and who must not be found another game.
    held: HashMap<ConnectionId, Seeker>,
}

impl Seeks {
    pub fn len(&self) -> usize {
        self.pool.len() + self.held.len()
    }

    /// Replaces the connection's seek, and begins a game at once if another seek agrees with it.
    ///
    /// If the seek allows it, the first of the `open` games that fits is taken instead.
    pub fn seek(
        &mut self,
        context: &mut Context,
        games: &mut Games,
        mut open: impl Iterator<Item = RoomId>,
        caller: &Caller,
        seek: Seek,
    ) -> Handled {
        let takes_open_table = seek.open_tables;
        let seeker = checked_seeker(context, caller, seek)?;
        let fits = |&id: &RoomId| {
            let Some(game) = games.get(id) else { return false };
            open_tables::fits(&seeker, game.table(), &context.players)
        };
        if takes_open_table && let Some(game) = open.find(fits).and_then(|id| games.get_mut(id)) {
            let mut events = game.join(context, caller)?;
            events.extend(self.remove(context, caller.connection()));
            return Ok(events);
        }
        self.place(context, caller, seeker)
    }

    fn place(&mut self, context: &mut Context, caller: &Caller, seeker: Seeker) -> Handled {
        let replaced = self.pool.get(caller.connection()).or(self.held.get(&caller.connection()));
        if replaced.is_none_or(|replaced| replaced.footprint.weight < seeker.footprint.weight) {
            limits::check_game_count(context, caller.player.id)?;
        }
        let mut events = limits::find_memory(context, caller.owner(), seeker.footprint.bytes)?;
        // Whoever names a position pays for saving it, and not whoever comes to match it.
        context.output.charge_for_saving(seeker.footprint.position_bytes);
        self.remove(context, caller.connection());
        context.output.answer(&caller.reply_to, &Message::Seeking);

        let Footprint { weight, bytes, .. } = seeker.footprint;
        context.players.add_seek(seeker.player.id, weight);
        context.memory.add(Holding::Seek(seeker.connection), caller.owner(), bytes);

        events.push(Event::LobbyChanged);
        // A client sends its seek again after a break, perhaps before it has heard of the match.
        if seeker.rated && context.players.is_needed_by_a_tournament(seeker.player.id) {
            self.held.insert(seeker.connection, seeker);
        } else {
            events.extend(self.match_or_list(context, seeker));
        }
        Ok(events)
    }

    fn match_or_list(&mut self, context: &mut Context, seeker: Seeker) -> Option<Event> {
        let Some(other) = self.pool.take_match(&seeker) else {
            self.pool.insert(seeker);
            return None;
        };
        uncount(context, &seeker);
        uncount(context, &other);
        Some(pair(context, seeker, other))
    }

    pub fn cancel(&mut self, context: &mut Context, caller: &Caller) -> Handled {
        context.output.answer(&caller.reply_to, &Message::Cancelled);
        Ok(Vec::from_iter(self.remove(context, caller.connection())))
    }

    /// Keeps a player's seeks from being matched, until [`Seeks::release`].
    pub fn hold(&mut self, context: &Context, player: PlayerId) {
        for connection in context.players.connections(player) {
            if let Some(seeker) = self.pool.remove(connection) {
                self.held.insert(connection, seeker);
            }
        }
    }

    /// Lets a player's seeks be matched again, unless a tournament still needs that player.
    pub fn release(&mut self, context: &mut Context, player: PlayerId) -> Vec<Event> {
        let mut events = Vec::new();
        if !context.players.is_needed_by_a_tournament(player) {
            for connection in Vec::from_iter(context.players.connections(player)) {
                let seeker = self.held.remove(&connection);
                events.extend(seeker.and_then(|seeker| self.match_or_list(context, seeker)));
            }
        }
        events
    }

    /// Ends a connection's seek, if it has one.
    pub fn remove(&mut self, context: &mut Context, connection: ConnectionId) -> Option<Event> {
        let seeker = self.pool.remove(connection).or_else(|| self.held.remove(&connection))?;
        uncount(context, &seeker);
        Some(Event::LobbyChanged)
    }
}

/// Takes a seek that has ended off the limits.
fn uncount(context: &mut Context, seeker: &Seeker) {
    context.players.remove_seek(seeker.player.id, seeker.footprint.weight);
    context.memory.remove(Holding::Seek(seeker.connection));
}

fn checked_seeker(context: &Context, caller: &Caller, seek: Seek) -> Result<Seeker, Refusal> {
    limits::check_clock(context, seek.clock)?;
    let mut footprint = Footprint::SMALL;
    let game = match seek.position {
        Some(_) if seek.rated => {
            let why = "The server deals a rated match; name its variant, not a position.";
            return Err(Refusal::new(ErrorCode::BadMessage, why));
        }
        Some(position) => {
            let game = Game::start(position.into_inner()?, 2)?;
            footprint = Footprint::of(&game, 2);
            let position = game.position().clone();
            if seek.dealt { Wanted::Dealt(position) } else { Wanted::Exactly(position) }
        }
        None => {
            let named = seek.variants.unwrap_or_else(|| vec!["nim".into()]);
            Wanted::AnyOf(known_variants(&named)?)
        }
    };

    Ok(Seeker {
        connection: caller.connection(),
        player: (*caller.player).clone(),
        game,
        // Left open, a rated seek would let an opponent pick a clock that nobody else can play to.
        clock: seek.clock.or(seek.rated.then_some(USUAL_CLOCK)),
        opponent: seek.opponent.unwrap_or_default(),
        rated: seek.rated,
        footprint,
    })
}

/// The named variants that this server has, in its own order. A newer client may name more.
fn known_variants(named: &[String]) -> Result<Vec<&'static str>, Refusal> {
    let mut known = Board::VARIANTS.to_vec();
    known.retain(|variant| named.iter().any(|name| name == variant));
    if known.is_empty() {
        let why = format!("\"variants\" needs at least one of {}.", Board::VARIANTS.join(", "));
        return Err(Refusal::new(ErrorCode::BadPosition, why));
    }
    Ok(known)
}

/// The game of two seeks that agree. It has whatever either of them named.
fn pair(context: &mut Context, one: Seeker, other: Seeker) -> Event {
    let clock = one.clock.or(other.clock);
    let mut players = [one.player, other.player];
    players.shuffle(&mut context.rng);

    let position = match (one.game, other.game) {
        (Wanted::Exactly(position) | Wanted::Dealt(position), _)
        | (_, Wanted::Exactly(position) | Wanted::Dealt(position)) => position,
        (Wanted::AnyOf(ours), Wanted::AnyOf(theirs)) => {
            let shared = ours.into_iter().find(|variant| theirs.contains(variant));
            let variant = shared.unwrap_or_default();
            if one.rated {
                let deals = Deals { variant: variant.into(), ..Deals::default() };
                let new = NewMatch {
                    players,
                    position: deals.deal(context.rng.random()),
                    clock: clock.unwrap_or(USUAL_CLOCK),
                    leg: Leg::default(),
                    class: None,
                };
                return new.first_leg(context);
            }
            presets::usual_position(context, variant)
        }
    };

    let seats = players.map(Occupant::Player).into();
    let setup = Setup::new(position, seats, clock, context.now.unix_ms);
    Event::BeginGame { setup: Box::new(setup), deserter: None }
}
