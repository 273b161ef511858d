//! The classes, which are all in memory: opening them, finding a player's, and deleting them.
//!
//! `room.rs` has one class, and who hears of it. The other files serve its requests.

mod entry;
mod games;
mod manage;
mod room;
mod tasks;

use std::collections::BTreeMap;

use nimatron_protocol::{ClassListing, ClassRole, ErrorCode, OpenClass, Refusal};

pub(super) use entry::{join, leave, roster, show_on_arrival, watch};
pub(super) use games::{TaskGame, entrants, note_said, pair, pair_round, task_game};
pub(super) use manage::manage;
pub(super) use room::ClassRoom;
pub(super) use tasks::{add_set, announce, answer, assign, checked_set, save_answer, tell_of_try};

use self::room::Purpose;
use super::caller::Caller;
use super::context::Context;
use super::event::{Event, Handled};
use super::holdings::Holding;
use super::sweep;
use crate::model::{
    Class, ClassRecord, Given, Membership, NewClass, Owner, PlayerId, ProgressChange, PupilName,
    REMOVED, RoomId, Table, Try, check_title, no_such_class,
};

#[derive(Default)]
pub(super) struct Classes {
    live: BTreeMap<RoomId, ClassRoom>,
}

pub(super) fn checked_class(teacher: PlayerId, asked: OpenClass) -> Result<NewClass, Refusal> {
    nimatron_protocol::Class::check_size(asked.roster.len())?;
    Ok(NewClass {
        name: check_title(&asked.name)?,
        teacher,
        roster: PupilName::checked_list(&asked.roster)?,
        nonce: asked.nonce,
    })
}

impl Classes {
    pub fn get_mut(&mut self, id: RoomId) -> Option<&mut ClassRoom> {
        self.live.get_mut(&id)
    }

    /// The class with this number, or the refusal for one that is not there.
    pub fn require(&mut self, id: RoomId) -> Result<&mut ClassRoom, Refusal> {
        self.get_mut(id).ok_or_else(no_such_class)
    }

    #[cfg(test)]
    pub fn all(&self) -> impl Iterator<Item = &Class> {
        self.live.values().map(ClassRoom::class)
    }

    /// The classes in which a player is a pupil.
    pub fn attended_by(&self, context: &Context, player: PlayerId) -> impl Iterator<Item = &Class> {
        let pupils = context.players.memberships().pupils(player);
        pupils.filter_map(|(class, _)| self.live.get(&class)).map(ClassRoom::class)
    }

    /// A player's classes, as a `welcome` lists them.
    pub fn listings(&self, context: &Context, player: PlayerId) -> Vec<ClassListing> {
        let listing = |membership: &Membership| {
            let room = self.live.get(&membership.class)?;
            let role =
                if membership.pupil.is_some() { ClassRole::Pupil } else { ClassRole::Teacher };
            let name = &room.class().details.name;
            Some(ClassListing::builder().class(room.code()).name(name).role(role).build())
        };
        context.players.memberships().of(player).iter().filter_map(listing).collect()
    }

    /// Opens the class that a player has asked for. Their connection watches it from now on.
    pub fn create(&mut self, context: &mut Context, caller: &Caller, new: NewClass) -> Handled {
        let most = context.config.limits.classes_per_teacher;
        let own = context.players.memberships().of(caller.player.id);
        if own.iter().filter(|membership| membership.pupil.is_none()).count() >= most {
            let why = format!("You have {most} classes. Delete one that you no longer need.");
            return Err(Refusal::new(ErrorCode::LimitReached, why));
        }
        room::check_memory(context, caller.owner(), Class::bytes_with(new.roster.len(), 0))?;

        let id = context.new_room_id();
        let retry = Event::for_retry_key(new.retry_key(), id);
        let room = self.insert(context, Class::new(id, new), caller.owner());
        let address = caller.address;
        tracing::info!(teacher = caller.player.name, %address, "a class was opened");
        room.save_details(context);
        room.save(context, ClassRecord::Pupils(room.class().pupils.values().cloned().collect()));
        watch(context, room, caller)?;
        Ok(Vec::from_iter(retry))
    }

    pub fn recover(&mut self, context: &mut Context, class: Class) {
        let owner = context.players.owner(class.details.teacher);
        self.insert(context, class, owner);
    }

    /// Erases a class whose games have all ended, and tells those who were in it.
    pub fn remove(&mut self, context: &mut Context, id: RoomId) -> Option<Event> {
        const WHY: &str = "This class has been deleted.";
        let room = self.live.remove(&id)?;
        let class = room.class();
        let holders = class.pupils.values().filter_map(|pupil| pupil.holder);
        let applicants = Vec::from_iter(context.applicants.of(id).map(|(player, _)| player));
        for player in holders.chain(applicants).chain([class.details.teacher]) {
            room.send_away(context, player, WHY);
        }

        context.class_memory.remove(Holding::Room(id));
        room.cancel_timers(context);
        room.save(context, ClassRecord::Erased);
        sweep::schedule_soon(context);
        Some(Event::LobbyChanged)
    }

    /// A player has come back or gone away. An applicant who goes stops waiting, a pupil's teacher
    /// is told, and a teacher who is back after a restart is charged for their classes again.
    pub fn presence_changed(&mut self, context: &mut Context, player: PlayerId) {
        if !context.players.is_connected(player) {
            entry::withdraw_application(context, player);
        }
        for Membership { class, pupil } in context.players.memberships().of(player).to_vec() {
            match (self.live.get(&class), pupil) {
                (Some(room), Some(_)) => room.changed(context),
                _ => context.class_memory.reclaim(class, context.players.owner(player)),
            }
        }
    }

    /// The classes of a player whom the host has removed are deleted, and their names are freed.
    pub fn player_removed(&mut self, context: &mut Context, player: PlayerId) -> Vec<Event> {
        let mut events = Vec::new();
        for Membership { class, pupil } in context.players.memberships().of(player).to_vec() {
            let Some(room) = self.get_mut(class) else { continue };
            match pupil {
                Some(pupil) => events.push(room.hand_over(context, pupil.id, None, REMOVED)),
                None => events.extend(room.delete()),
            }
        }
        events
    }

    /// Lists a game with its class, if it has one.
    pub fn game_opened(&mut self, context: &mut Context, table: &Table) -> Option<Event> {
        let room = self.get_mut(table.setup.class?)?;
        room.add_game(context, table.id, Purpose::of(&table.setup));
        let is_paused = room.class().details.is_paused;
        is_paused.then_some(Event::PauseGame { game: table.id, is_paused })
    }

    /// A task's game that has a winner is a try at that task.
    pub fn game_ended(&mut self, context: &mut Context, table: &Table) {
        let Some(room) = table.setup.class.and_then(|id| self.get_mut(id)) else { return };
        room.remove_game(context, table.id);
        if let Some(task) = table.setup.task
            && let Some(pupil) = &table.setup.maker
            && let Some((result, seat)) = table.result.as_ref().zip(table.seat_of(pupil.id))
            && !table.was_aborted()
        {
            let is_correct = !result.is_loss_for(seat);
            let text =
                if is_correct { "You have beaten the computer." } else { "The computer has won." };
            let marked = Try { given: Given::Game(table.id), is_correct, mistake: None };
            tasks::save_unasked(context, room, pupil.id, task, marked, text);
        }
    }

    /// If a change was a try at a step of the course, counts it in each class that has set the
    /// player that step.
    pub fn progress_made(
        &mut self,
        context: &mut Context,
        player: PlayerId,
        change: &ProgressChange,
    ) {
        let &ProgressChange::Studied { ref bookmark, is_done, attempt: Some(ref given) } = change
        else {
            return;
        };
        let step = &bookmark.step;
        let text = if is_done { "You have finished this step." } else { "That was not right." };
        let pupils = context.players.memberships().pupils(player);
        for (class, pupil) in Vec::from_iter(pupils.map(|(class, pupil)| (class, pupil.id))) {
            let Some(room) = self.get_mut(class) else { continue };
            for task in Vec::from_iter(room.class().tasks_of_step(step).map(|task| task.number)) {
                let marked = Try { given: given.clone(), is_correct: is_done, mistake: None };
                tasks::save_unasked(context, room, pupil, task, marked, text);
            }
        }
    }

    fn insert(&mut self, context: &mut Context, class: Class, owner: Owner) -> &mut ClassRoom {
        let id = class.id;
        let teaching = Membership { class: id, pupil: None };
        context.players.add_membership(class.details.teacher, teaching);
        for pupil in class.pupils.values() {
            if let Some(holder) = pupil.holder {
                let attending = Membership { class: id, pupil: Some(pupil.player()) };
                context.players.add_membership(holder, attending);
            }
        }
        context.class_memory.add(Holding::Room(id), owner, class.bytes());
        self.live.entry(id).or_insert(ClassRoom::new(class, context.codes.code(id)))
    }
}
