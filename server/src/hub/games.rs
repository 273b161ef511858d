//! The requests that make a game or name one.

use nimatron_engine::Game;
use nimatron_protocol::{
    Clock, Create, ErrorCode, Level, MAX_SEATS, Message, Move, Refusal, RematchOffer, SeatRequest,
    Strict,
};
use rand::seq::SliceRandom;

use super::{Asker, ConnId, Hub};
use crate::codes::GameId;
use crate::config::ms;
use crate::identity::Player;
use crate::questions::Query;
use crate::table::{Event, Occupant, Setup, Table};

/// What a player wants of a game or a tournament that they name.
pub(crate) enum Action {
    Join,
    Watch,
    Move(u64, Strict<Move>),
    Resign,
    Rematch,
    Chat(String),
    Hint(u8),
    /// Only for a tournament.
    Start,
}

impl Hub {
    pub(super) fn create(
        &mut self,
        asker: &Asker,
        player: &Player,
        create: Create,
    ) -> Result<(), Refusal> {
        let mut seats = occupants(&create.seats, player)?;
        self.check_clock(create.clock)?;
        let game = Game::start(create.position.into_inner()?, seats.len())?;
        if create.shuffle {
            seats.shuffle(&mut self.dice);
        }
        let promises_perfection = seats.contains(&Occupant::Ai(Level::Hard));
        let setup = Setup {
            maker: Some(player.clone()),
            nonce: create.nonce,
            public: create.public,
            ..Setup::new(game.position().clone(), seats, create.clock, self.now.unix_ms)
        };
        if promises_perfection {
            self.ask(asker, Query::Assess(game, Box::new(setup)));
            Ok(())
        } else {
            self.made(asker, player, setup)
        }
    }

    /// The checks are here since another connection may act while a game is being assessed.
    pub(super) fn made(
        &mut self,
        asker: &Asker,
        maker: &Player,
        setup: Setup,
    ) -> Result<(), Refusal> {
        let made_before = self.members[&maker.id].games.iter().copied().find(|id| {
            let table = &self.tables[id].table;
            setup.nonce.is_some() && table.setup.nonce == setup.nonce && table.is_made_by(maker.id)
        });
        if let Some(id) = made_before {
            return self.watch(asker, maker, id);
        }
        self.check_room(maker)?;
        let id = self.open_table(setup);
        self.add_watcher(asker.conn, maker, id);
        self.tell_state(id, Some(asker));
        Ok(())
    }

    pub(super) fn check_clock(&self, clock: Option<Clock>) -> Result<(), Refusal> {
        let most = ms(self.config.limits.clock);
        if clock.is_none_or(|c| (1..=most).contains(&c.initial_ms) && c.increment_ms <= most) {
            return Ok(());
        }
        let why =
            format!("A clock has 1 to {most} ms at the start, and gains at most {most} ms a move.");
        Err(Refusal::new(ErrorCode::BadMessage, why))
    }

    /// Checks that the player may have one more game or seek.
    pub(super) fn check_room(&self, player: &Player) -> Result<(), Refusal> {
        let (member, most) = (&self.members[&player.id], self.config.limits.games_per_player);
        let seeks = member.conns.iter().filter(|&&conn| self.seeks.has(conn)).count();
        let games: usize = member.games.iter().map(|id| self.tables[id].table.weight).sum();
        if games + seeks < most {
            return Ok(());
        }
        let why = format!(
            "You have as many unfinished games and seeks as are allowed ({most}, or fewer large ones); finish or resign one first."
        );
        Err(Refusal::new(ErrorCode::LimitReached, why))
    }

    /// Acts on a live game, or has a finished one fetched.
    pub(super) fn at_table(
        &mut self,
        asker: &Asker,
        player: &Player,
        code: &str,
        action: Action,
    ) -> Result<(), Refusal> {
        let id = self.find_game(asker, player, code)?;
        if self.tables.contains_key(&id) {
            self.at_live_table(asker, player, id, action)
        } else if self.tournaments.contains_key(&id) {
            self.at_tournament(asker, player, id, &action)
        } else {
            self.ask(asker, Query::Finished(id, action));
            Ok(())
        }
    }

    fn at_live_table(
        &mut self,
        asker: &Asker,
        player: &Player,
        id: GameId,
        action: Action,
    ) -> Result<(), Refusal> {
        if let Action::Chat(text) = &action {
            let said = self.said(&self.tables[&id].table, player, text)?;
            self.say(asker, player, said, None);
            return Ok(());
        }
        let events = self.decide(&self.tables[&id].table, player, &action)?;
        if let Action::Hint(step) = action {
            return self.hint(asker, player, id, step);
        }
        if matches!(events.first(), Some(Event::Sat { .. })) {
            self.check_room(player)?;
        }
        if events.is_empty() {
            self.watch(asker, player, id)
        } else {
            self.record(id, events, Some(asker));
            Ok(())
        }
    }

    pub(super) fn at_finished_table(
        &mut self,
        asker: &Asker,
        player: &Player,
        table: &Table,
        action: Action,
    ) -> Result<(), Refusal> {
        match action {
            Action::Rematch => self.rematch(asker, player, table)?,
            Action::Chat(text) => {
                self.say(asker, player, self.said(table, player, &text)?, Some(table))
            }
            action => {
                self.decide(table, player, &action)?;
                let state = self.state_for(table, player.id);
                self.out.answer(asker, &state);
            }
        }
        Ok(())
    }

    /// With no events to record, the answer is the game's state.
    fn decide(
        &self,
        table: &Table,
        player: &Player,
        action: &Action,
    ) -> Result<Vec<Event>, Refusal> {
        let at = self.moment(table.id);
        match action {
            Action::Join => table.join(player),
            Action::Move(ply, played) => {
                table.play(table.seated(player.id)?, *ply, played, at, self.config.limits.plies)
            }
            Action::Resign => table.resign(player.id, at),
            Action::Rematch => table.rematch(player, at.unix_ms).map(|_| Vec::new()),
            Action::Hint(_) => {
                table.check_turn(table.seated(player.id)?, table.ply).map(|()| Vec::new())
            }
            Action::Start => Err(Refusal::new(
                ErrorCode::NoSuchGame,
                "That is the code of a game, not of a tournament.",
            )),
            Action::Watch | Action::Chat(_) => Ok(Vec::new()),
        }
    }

    /// Answers with the state, and has the connection follow the game if its seat does not.
    fn watch(&mut self, asker: &Asker, player: &Player, id: GameId) -> Result<(), Refusal> {
        let table = &self.tables[&id].table;
        if table.seat_of(player.id).is_none() {
            self.check_watching(asker.conn, id)?;
        }
        let state = self.state_for(table, player.id);
        self.out.answer(asker, &state);
        self.add_watcher(asker.conn, player, id);
        Ok(())
    }

    pub(super) fn check_watching(&self, conn: ConnId, id: GameId) -> Result<(), Refusal> {
        let (watching, most) =
            (&self.connections[&conn].watching, self.config.limits.games_per_player);
        if watching.len() < most || watching.contains(&id) {
            return Ok(());
        }
        let why = format!("A connection can watch {most} games; unwatch one first.");
        Err(Refusal::new(ErrorCode::LimitReached, why))
    }

    pub(super) fn unwatch(&mut self, asker: &Asker, code: &str) {
        if let Some(id) = self.codes.id(code) {
            self.remove_watcher(asker.conn, id);
        }
        self.out.answer(asker, &Message::Done);
    }

    fn rematch(&mut self, asker: &Asker, player: &Player, finished: &Table) -> Result<(), Refusal> {
        let setup = finished.rematch(player, self.now.unix_ms)?;
        if let Some(&id) = self.rematches.get(&finished.id) {
            return self.at_live_table(asker, player, id, Action::Join);
        }
        let mut audience = Vec::new();
        for invited in setup.seats.iter().filter_map(Occupant::invited) {
            let Some(member) =
                self.members.get(&invited.id).filter(|member| !member.conns.is_empty())
            else {
                return Err(Refusal::new(
                    ErrorCode::OpponentLeft,
                    format!("{} has left.", invited.name),
                ));
            };
            audience.extend(&member.conns);
        }
        self.check_room(player)?;
        let id = self.open_table(setup);
        self.tell_state(id, Some(asker));
        let offer = RematchOffer::builder()
            .game(&self.tables[&id].table.code)
            .rematch_of(&finished.code)
            .name(&player.name);
        self.out.tell(audience, &Message::RematchOffer(offer.build()), None);
        Ok(())
    }

    /// The AI's move passes the same checks as anyone's; a late one finds the turn gone.
    pub(super) fn ai_moves(&mut self, id: GameId, ply: u64, seat: usize, played: Move) {
        let Some(live) = self.tables.get(&id) else { return };
        match live.table.play(seat, ply, &played.into(), self.moment(id), self.config.limits.plies)
        {
            Ok(events) if !events.is_empty() => self.record(id, events, None),
            Err(refusal) if refusal.code == ErrorCode::IllegalMove => {
                tracing::error!(game = live.table.code, %refusal, "the AI chose an illegal move");
                self.abort(id);
            }
            _ => {}
        }
    }
}

fn occupants(seats: &[SeatRequest], player: &Player) -> Result<Vec<Occupant>, Refusal> {
    let refuse = |why: String| Err(Refusal::new(ErrorCode::BadMessage, why));
    if !(2..=MAX_SEATS).contains(&seats.len()) {
        return refuse(format!("A game has 2 to {MAX_SEATS} seats, not {}.", seats.len()));
    }
    if seats.iter().filter(|&&seat| seat == SeatRequest::Me).count() > 1 {
        return refuse("You can take only one seat in a game.".into());
    }
    let occupant = |seat: &SeatRequest| match *seat {
        SeatRequest::Me => Occupant::Player(player.clone()),
        SeatRequest::Ai { level } => Occupant::Ai(level),
        _ => Occupant::Open,
    };
    Ok(seats.iter().map(occupant).collect())
}
