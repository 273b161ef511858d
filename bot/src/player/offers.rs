//! How a bot answers challenges, and offers of a rematch.

use nimatron_client::{Offer, Session};
use nimatron_engine::Game;
use nimatron_protocol::{
    Challenge, GameRef, Opponent, Position, RematchOffer, Request, Seat, SeatKind, Seek, printable,
};

use super::Runner;
use crate::Report;

impl<R: FnMut(Report<'_>)> Runner<'_, R> {
    /// A bot considers one offer at a time, and one that plays rated matches considers no rematch.
    pub(super) fn consider_rematch(&mut self, offer: &RematchOffer) {
        let offer = Offer::Rematch(offer.clone());
        let is_joining =
            self.session.pending_requests().any(|request| matches!(request, Request::Join(_)));
        if self.plan.wish.rated || self.offer.is_some() || is_joining {
            self.session.send(offer.decline());
        } else {
            self.consider(offer);
        }
    }

    /// Watches a challenge that the bot can play, to see when its maker is there. Declines any other.
    pub(super) fn receive_challenge(&mut self, challenge: &Challenge) {
        let Challenge { name, listing, .. } = challenge;
        let game = GameRef::new(&listing.game);
        if self.wanted.as_ref().is_some_and(|seek| suits(challenge, seek)) {
            return self.session.send(Request::Watch(game));
        }
        self.note(printable(&format!("declined {name}'s challenge to {}", listing.title)).into());
        self.session.send(Request::Resign(game));
    }

    /// Takes up the oldest challenge that is ready. While the bot is busy, they wait.
    pub(super) fn consider_challenges(&mut self) {
        if self.offer.is_some() || self.awaits_games() || !self.has_room() {
            return;
        }
        let ready = self.session.offers().iter().find(|offer| is_ready(offer, &self.session));
        if let Some(offer) = ready.cloned() {
            self.consider(offer);
        }
    }

    /// Cancels the bot's seek first, since that could find a game while the offer is being accepted.
    fn consider(&mut self, offer: Offer) {
        self.offer = Some(offer);
        self.session.send(Request::Cancel);
    }

    pub(super) fn decide_on_offer(&mut self) {
        match self.offer.take() {
            Some(offer) if self.has_room() => self.session.send(offer.accept()),
            Some(offer @ Offer::Rematch(_)) => self.session.send(offer.decline()),
            _ => {}
        }
    }
}

/// Whether a challenge is to a game that this seek of the bot's might have found.
fn suits(challenge: &Challenge, seek: &Seek) -> bool {
    let game = &challenge.listing;
    let is_known = Game::new(challenge.position.clone()).is_ok();
    let is_wanted_position = |wanted: &Position| {
        *wanted == challenge.position
            || (seek.dealt && wanted.deal_rules() == challenge.position.deal_rules())
    };

    // The bot would have to wait at a table that others have still to fill.
    let is_last_seat = game.seats.iter().filter(|seat| seat.kind == SeatKind::Open).count() == 1;

    is_known
        && is_last_seat
        && is_wanted_opponent(challenge, seek.opponent.unwrap_or_default())
        && seek.clock.is_none_or(|clock| game.clock == Some(clock))
        && seek.variants.as_ref().is_none_or(|variants| variants.contains(&game.variant))
        && seek.position.as_ref().is_none_or(|wanted| wanted.get().is_ok_and(is_wanted_position))
}

/// Whether a challenge's game would begin at once, as far as the session has followed it.
fn is_ready(offer: &Offer, session: &Session) -> bool {
    let is_there = |seat: &Seat| seat.connected || seat.kind == SeatKind::Open;
    let table = session.table(offer.game());
    matches!(offer, Offer::Challenge(_))
        && table.is_some_and(|table| table.state().seats.iter().all(is_there))
}

fn is_wanted_opponent(challenge: &Challenge, wanted: Opponent) -> bool {
    let is_from = |kind| challenge.listing.seats.iter().any(|seat| seat.kind == kind);
    match wanted {
        Opponent::Human => is_from(SeatKind::Human),
        Opponent::Bot => is_from(SeatKind::Bot),
        _ => true,
    }
}
