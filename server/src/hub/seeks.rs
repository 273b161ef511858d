//! The `seek` request: from a seek to a game.

use nimatron_engine::{Board, Game, Preset};
use nimatron_protocol::{ErrorCode, Message, Refusal, Seek};
use rand::seq::SliceRandom;

use super::matches::{Deal, USUAL_CLOCK};
use super::seek_pool::{Seeker, Wanted};
use super::{Asker, ConnId, Hub};
use crate::identity::Player;
use crate::table::{Occupant, Setup};
use rand::RngExt;

impl Hub {
    pub(super) fn seek(
        &mut self,
        asker: &Asker,
        player: &Player,
        seek: Seek,
    ) -> Result<(), Refusal> {
        self.check_clock(seek.clock)?;
        let game = match seek.position {
            Some(_) if seek.rated => {
                let why = "The server deals a rated match; name its variant, not a position.";
                return Err(Refusal::new(ErrorCode::BadMessage, why));
            }
            Some(position) => {
                let position = Game::start(position.into_inner()?, 2)?.position().clone();
                if seek.dealt { Wanted::Dealt(position) } else { Wanted::Exactly(position) }
            }
            None => {
                Wanted::AnyOf(known_variants(&seek.variants.unwrap_or_else(|| vec!["nim".into()]))?)
            }
        };
        if !self.seeks.has(asker.conn) {
            self.check_room(player)?;
        }
        self.end_seek(asker.conn);
        self.out.answer(asker, &Message::Seeking);
        self.lobby_changed();
        // Left open, it would let an opponent pick a clock that nobody else can play to.
        let clock = seek.clock.or(seek.rated.then_some(USUAL_CLOCK));
        let opponent = seek.opponent.unwrap_or_default();
        let seeker = Seeker { player: player.clone(), game, clock, opponent, rated: seek.rated };
        match self.seeks.take_match(&seeker) {
            Some(other) => self.pair(seeker, other),
            None => self.seeks.insert(asker.conn, seeker),
        }
        Ok(())
    }

    pub(super) fn end_seek(&mut self, conn: ConnId) {
        if self.seeks.remove(conn).is_some() {
            self.lobby_changed();
        }
    }

    fn pair(&mut self, one: Seeker, other: Seeker) {
        let (mut players, clock) = ([one.player, other.player], one.clock.or(other.clock));
        players.shuffle(&mut self.dice);
        let position = match (one.game, other.game) {
            (Wanted::Exactly(position) | Wanted::Dealt(position), _)
            | (_, Wanted::Exactly(position) | Wanted::Dealt(position)) => position,
            (Wanted::AnyOf(ours), Wanted::AnyOf(theirs)) => {
                let variant =
                    ours.into_iter().find(|variant| theirs.contains(variant)).unwrap_or_default();
                if one.rated {
                    let deal = Deal { variant, ending: None, seed: self.dice.random() };
                    return self.begin_match(players, &deal, clock.unwrap_or(USUAL_CLOCK), None);
                }
                let mut positions =
                    Preset::all(&mut self.dice).into_iter().map(|preset| preset.position);
                positions.find(|position| position.board.variant() == variant).unwrap_or_default()
            }
        };
        let seats = players.map(Occupant::Player).into();
        let id = self.open_table(Setup::new(position, seats, clock, self.now.unix_ms));
        self.tell_state(id, None);
    }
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
