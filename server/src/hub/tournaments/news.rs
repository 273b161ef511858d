//! Tells a tournament's audience of its standings, and each entrant of their own placing.

use std::collections::BTreeSet;

use foldhash::HashMap;
use nimatron_protocol::{Message, Placing};

use crate::hub::context::Context;
use crate::hub::timers::Timer;
use crate::model::{ConnectionId, PlayerId, Ranking, STANDINGS_A_PAGE, Tournament};

/// Changes are gathered for at least this long.
const GATHER_MS: u64 = 100;

/// With a large audience they are gathered for longer, to send about this many rows a millisecond.
const ROWS_PER_MS: usize = 20;

#[derive(Default)]
pub(super) struct News {
    /// What each entrant was last told.
    told: HashMap<PlayerId, Placing>,
}

impl News {
    /// Has the standings sent soon.
    pub fn schedule(context: &mut Context, tournament: &Tournament) {
        let entrants = tournament.entrant_count();
        let audience = entrants.max(context.subscriptions.players(tournament.id).len());
        let rows = audience * entrants.min(STANDINGS_A_PAGE);
        let wait_ms = GATHER_MS.max((rows / ROWS_PER_MS) as u64);
        context.timers.set_if_idle(Timer::Standings(tournament.id), context.now.mono_ms + wait_ms);
    }

    /// Sends the placings that have changed.
    pub fn send_placings(&mut self, context: &mut Context, ranking: &Ranking) {
        let Context { players, subscriptions, codes, output, .. } = context;
        let listeners = |player| {
            players.connections(player).filter(|&id| subscriptions.is_told_of_placings(id))
        };
        let placings =
            ranking.placings(codes, players, |player| listeners(player).next().is_some());

        let earlier = std::mem::take(&mut self.told);
        for (player, placing) in placings {
            if earlier.get(&player) != Some(&placing) {
                let message = Message::Placing(Box::new(placing.clone()));
                output.send(listeners(player), &message);
            }
            self.told.insert(player, placing);
        }
    }

    /// Sends a player's placing to one of their connections, if they are in the standings.
    pub fn send_placing(
        &mut self,
        context: &mut Context,
        ranking: &Ranking,
        player: PlayerId,
        to: ConnectionId,
    ) {
        if !context.subscriptions.is_told_of_placings(to) {
            return;
        }
        let mut own = ranking.placings(&context.codes, &context.players, |one| one == player);
        if let Some((_, placing)) = own.pop() {
            context.output.send([to], &Message::Placing(Box::new(placing)));
            // Their connections may now differ in what they know, so all are told next time.
            self.told.remove(&player);
        }
    }
}

/// The connections of the entrants and the watchers.
pub(super) fn audience(context: &Context, tournament: &Tournament) -> BTreeSet<ConnectionId> {
    let entrants = tournament.players().flat_map(|player| context.players.connections(player.id));
    entrants.chain(context.subscriptions.watchers(tournament.id)).collect()
}
