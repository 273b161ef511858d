//! Routes the requests that make a room or name one, in the same way for every kind of room.

use super::Hub;
use crate::hub::caller::Caller;
use crate::hub::coach;
use crate::hub::event::Handled;
use crate::hub::jobs::NextStep;
use crate::hub::rooms::{Action, LoadedRoom, NewGame, NewRoom};
use crate::hub::timers::Timer;
use crate::model::{RoomId, Task, no_such_class};

/// The room that an action is for.
pub(super) enum Target {
    /// It is in memory if it is live, and must be loaded if not.
    Numbered(RoomId),
    Loaded(LoadedRoom),
}

impl Hub {
    pub(super) fn act_by_code(&mut self, caller: &Caller, code: &str, action: Action) -> Handled {
        let id = self.rooms.find(&self.context, caller, code)?;
        // Whether a move is late must not depend on whose turn on the agenda came first.
        if self.agenda.has_timer(Timer::Game(id)) {
            self.act_on_timer(Timer::Game(id));
        }
        self.act(caller, Target::Numbered(id), action)
    }

    /// Acts on a room. If it has to be loaded first, the result of that job comes back here.
    pub(super) fn act(&mut self, caller: &Caller, mut target: Target, action: Action) -> Handled {
        if let (Target::Numbered(id), Action::Join(_)) = (&target, &action) {
            self.rooms.tournaments.check_entry(caller.player.id, *id)?;
        }

        let context = &mut self.context;
        let room = match &mut target {
            Target::Loaded(loaded) => loaded.room(),
            Target::Numbered(id) => match self.rooms.get(*id) {
                Some(room) => room,
                None => {
                    // A rematch carries on the score, whichever of the earlier games it names.
                    let task = match action {
                        Action::Rematch { .. } => Task::LoadLatestRematch(*id),
                        _ => Task::LoadRoom(*id),
                    };
                    return context.defer(caller, task, NextStep::Act(action));
                }
            },
        };

        let as_pupil = room.as_pupil(context, caller)?;
        let caller = as_pupil.as_ref().unwrap_or(caller);
        match action {
            Action::Watch => room.watch(context, caller),
            Action::Join(entry) => room.join(context, caller, entry),
            Action::Resign { forfeit } => room.resign(context, caller, forfeit),
            Action::Move { ply, played } => room.game()?.play(context, caller, ply, &played),
            Action::Chat(line) => self.chat.send(context, caller, room.game()?, line),
            Action::Hint { step } => {
                let id = room.id();
                let turn = coach::own_turn(room.game()?.table(), caller.player.id)?;
                coach::hint(context, &self.rooms, caller, id, turn, step)
            }
            Action::Rematch { nonce } => {
                let table = room.game()?.table();
                let setup = table.rematch(&caller.player, nonce, context.now.unix_ms)?;
                let new = NewGame { setup, challenged: Vec::new() };
                self.make_once(caller, NewRoom::Game(Box::new(new)))
            }
            Action::Start => room.tournament()?.start(context, caller),
            Action::CallOff => room.tournament()?.call_off(context, caller),
            Action::Finish => room.tournament()?.finish(context, caller),
            Action::Pause => room.tournament()?.pause(context, caller),
            Action::Drop { name } => room.tournament()?.drop_entrant(context, caller, &name),
            Action::Standings { from } => room.tournament()?.show_page(context, caller, from),
            Action::ExportStandings => room.tournament()?.export(context, caller),
        }
    }

    /// Makes a game, after asking the store for any players whom it names.
    pub(super) fn find_players_and_make(&mut self, caller: &Caller, new: Box<NewGame>) -> Handled {
        if new.challenged.is_empty() {
            return self.make_once(caller, NewRoom::Game(new));
        }
        let names = new.challenged.iter().map(|seat| seat.name.clone()).collect();
        self.context.defer(caller, Task::FindPlayers(names), NextStep::SeatAndMake(new))
    }

    /// Makes a room, unless the same request has made one before. If the request has a nonce, the
    /// store is asked about that first, and its result goes to [`Hub::make_unless_made`].
    pub(super) fn make_once(&mut self, caller: &Caller, new: NewRoom) -> Handled {
        let Some(key) = new.retry_key() else { return self.make(caller, new) };
        self.retries.look_up(&mut self.context, caller, key, NextStep::MakeUnlessMade(new))
    }

    /// `stored` is the room that the store has under the request's key.
    pub(super) fn make_unless_made(
        &mut self,
        caller: &Caller,
        new: NewRoom,
        stored: Option<RoomId>,
    ) -> Handled {
        let made = new.retry_key().and_then(|key| self.retries.end_look_up(key, stored));
        // The caller may have been removed or signed out while the store was asked.
        if self.connections.get(caller.connection()).is_none() {
            return Ok(Vec::new());
        }
        match made {
            Some(id) => self.act(caller, Target::Numbered(id), Action::Watch),
            None => self.make(caller, new),
        }
    }

    fn make(&mut self, caller: &Caller, new: NewRoom) -> Handled {
        let context = &mut self.context;
        match new {
            NewRoom::Game(new) => {
                if let Some(class) = new.setup.class {
                    // The class or the pupil may have been erased while the store was asked.
                    let membership =
                        context.players.memberships().in_class(caller.player.id, class);
                    membership.ok_or_else(no_such_class)?;
                }
                coach::check_new_game(context, &self.rooms, caller, &new.setup)?;
                self.rooms.games.create(context, caller, *new)
            }
            NewRoom::Tournament(terms) => {
                let entrants = match terms.class {
                    Some(class) => self.rooms.class_entrants(context, class, terms.format)?,
                    None => Vec::new(),
                };
                self.rooms.tournaments.create(context, caller, *terms, &entrants)
            }
            NewRoom::Class(new) => self.rooms.classes.create(context, caller, *new),
        }
    }
}
