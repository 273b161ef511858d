//! Who may enter a tournament, and the ways out of it.

use nimatron_protocol::{ErrorCode, Refusal};

use super::entrant::{Absence, Entrant};
use super::state::{Stage, Tournament, already_over};
use crate::model::{Player, PlayerId, likeness};

impl Tournament {
    pub fn is_in_standings(&self, player: PlayerId) -> bool {
        self.entrant(player).is_some()
    }

    /// Whether a player is in the standings, and has neither withdrawn nor been dropped.
    pub fn is_entered(&self, player: PlayerId) -> bool {
        self.entrant(player).is_some_and(|entrant| !entrant.has_left())
    }

    pub fn is_dropped(&self, player: PlayerId) -> bool {
        self.entrant(player).is_some_and(Entrant::is_dropped)
    }

    /// Whether an entrant is shown as withdrawn, and not as paused. Nobody is paused in a round
    /// robin, since the others cannot wait.
    pub(super) fn counts_as_withdrawn(&self, entrant: &Entrant) -> bool {
        if self.terms.format.is_round_robin() { !entrant.is_active() } else { entrant.has_left() }
    }

    fn entrant(&self, player: PlayerId) -> Option<&Entrant> {
        self.entrants.index_of(player).map(|index| &self.entrants[index])
    }

    /// Enters a player. One who has paused or withdrawn comes back.
    pub fn enter(&mut self, player: &Player) -> Result<(), Refusal> {
        if let Some(index) = self.entrants.index_of(player.id) {
            return self.come_back(index);
        }

        let refuse =
            |why: &str| Err(Refusal::new(ErrorCode::GameFull, format!("The tournament {why}.")));
        match self.progress.stage {
            Stage::Finished | Stage::Aborted => return refuse("is over"),
            Stage::Finishing => return refuse("is about to end; you can still watch it"),
            Stage::Playing if self.terms.format.is_round_robin() => {
                return refuse("has started; you can still watch it");
            }
            Stage::Playing => {}
            Stage::Waiting => self.free_a_place(),
        }
        self.terms.format.check_entrant_count(self.entrants.len() + 1)?;
        self.entrants.push(Entrant::new(player.clone()));
        Ok(())
    }

    fn come_back(&mut self, index: usize) -> Result<(), Refusal> {
        match self.entrants[index].absence {
            _ if self.is_over() => {}
            None => {}
            Some(Absence::Dropped) => {
                let why = "You have been dropped from this tournament; you can still watch it.";
                return Err(Refusal::new(ErrorCode::NotAllowed, why));
            }
            Some(_) => self.entrants.change(index).absence = None,
        }
        Ok(())
    }

    /// In a full tournament, a newcomer takes the place of someone who has been dropped.
    fn free_a_place(&mut self) {
        if self.entrants.len() == self.terms.format.most_entrants()
            && let Some(index) = self.entrants.iter().position(Entrant::is_dropped)
        {
            self.entrants.remove(index);
        }
    }

    /// An entrant withdraws. Before the start, a maker who never entered calls the tournament off.
    pub fn resign(&mut self, player: PlayerId) -> Result<(), Refusal> {
        let is_waiting = self.progress.stage == Stage::Waiting;
        match self.entrants.index_of(player) {
            Some(_) if self.is_over() => return Err(already_over()),
            Some(index) if is_waiting && !self.entrants[index].is_dropped() => {
                self.entrants.remove(index);
                self.progress.maker_withdrew |= self.is_made_by(player);
            }
            Some(_) => self.note_absence(player, Absence::Withdrew),
            None if is_waiting && self.is_made_by(player) => {
                if !self.progress.maker_withdrew {
                    self.abort();
                }
            }
            None => return Err(not_entered()),
        }
        Ok(())
    }

    /// An entrant asks for no new match. One that is in progress goes on.
    pub fn pause(&mut self, player: PlayerId) -> Result<(), Refusal> {
        if !self.is_in_standings(player) {
            return Err(not_entered());
        }
        if self.is_over() {
            return Err(already_over());
        }
        if self.terms.format.is_round_robin() {
            let why =
                "A round robin cannot wait for anyone. You can withdraw, and come back later.";
            return Err(Refusal::new(ErrorCode::NotAllowed, why));
        }
        self.note_absence(player, Absence::Paused);
        Ok(())
    }

    /// The entrant of this name, for a player who asks to drop them.
    pub fn entrant_to_drop(&self, asker: PlayerId, name: &str) -> Result<PlayerId, Refusal> {
        self.check_maker(asker, "drop an entrant")?;
        let name = name.trim();
        let wanted = likeness(name);
        let exact = self.players().find(|player| player.name == name);
        let found = exact.or_else(|| self.players().find(|one| likeness(&one.name) == wanted));
        found.map(|player| player.id).ok_or_else(|| {
            Refusal::new(ErrorCode::NoSuchPlayer, "The tournament has no entrant of that name.")
        })
    }

    /// Dropping them again changes nothing, even if it has ended the tournament.
    pub fn drop_entrant(&mut self, player: PlayerId) -> Result<(), Refusal> {
        if self.is_over() && !self.is_dropped(player) {
            return Err(already_over());
        }
        self.note_absence(player, Absence::Dropped);
        Ok(())
    }

    /// The host or a teacher has removed a player, who before the start leaves no trace.
    pub fn remove(&mut self, player: PlayerId) {
        match self.entrants.index_of(player) {
            Some(index) if self.progress.stage == Stage::Waiting => self.entrants.remove(index),
            _ => self.note_absence(player, Absence::Dropped),
        }
    }

    /// Gives an entrant no new match, for this reason unless they have a weightier one.
    pub fn note_absence(&mut self, player: PlayerId, absence: Absence) {
        if let Some(index) = self.entrants.index_of(player)
            && self.entrants[index].absence < Some(absence)
        {
            self.entrants.change(index).absence = Some(absence);
        }
    }
}

fn not_entered() -> Refusal {
    Refusal::new(ErrorCode::NotSeated, "You are not in that tournament.")
}
