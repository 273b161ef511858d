//! One class in the hub: saving it, showing it, and handing its names from player to player.

use std::collections::{BTreeMap, HashMap, VecDeque};

use nimatron_protocol::{
    self as protocol, Applicant, CauseKind, ClassRole, ErrorCode, LeftClass, Message, Refusal,
};

use crate::hub::caller::Caller;
use crate::hub::context::Context;
use crate::hub::event::{Event, Handled};
use crate::hub::holdings::Holding;
use crate::hub::players::Role;
use crate::hub::timers::Timer;
use crate::model::{
    Class, ClassRecord, ConnectionId, Membership, Owner, PlayerId, Record, RoomId, Setup,
};

/// Changes are gathered for this long, or for a millisecond a pupil if that is longer. So the
/// teacher is sent no more a second in a large class than in a small one.
const GATHER_MS: u64 = 100;

/// The most games that are listed, of those in progress and of those that have ended.
const LISTED_GAMES: usize = 500;

/// Why a game of a class is played.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    /// The teacher has paired its players.
    Round,
    Tournament,
    /// It is a pupil's try at the task with this number.
    Task(u64),
}

impl Purpose {
    pub fn of(setup: &Setup) -> Self {
        match (setup.task, setup.tournament()) {
            (Some(number), _) => Self::Task(number),
            (None, Some(_)) => Self::Tournament,
            (None, None) => Self::Round,
        }
    }

    pub fn is_task(self) -> bool {
        matches!(self, Self::Task(_))
    }
}

pub(in crate::hub) struct ClassRoom {
    pub(super) class: Class,
    code: String,
    /// Its games in progress.
    games: BTreeMap<RoomId, Purpose>,
    /// The games of the latest round that have ended.
    ended_games: VecDeque<RoomId>,
    /// The tasks from this number on are still to be sent to the pupils.
    pub(super) first_unsent: u64,
    /// When each pupil last arrived or had a try, in Unix time. Their next try is timed from then.
    pub(super) busy_since_ms: HashMap<PlayerId, u64>,
}

impl ClassRoom {
    pub(super) fn new(class: Class, code: String) -> Self {
        Self {
            first_unsent: class.details.task_count,
            class,
            code,
            games: BTreeMap::new(),
            ended_games: VecDeque::new(),
            busy_since_ms: HashMap::new(),
        }
    }

    pub fn class(&self) -> &Class {
        &self.class
    }

    pub fn code(&self) -> &str {
        &self.code
    }

    pub fn is_taught_by(&self, caller: &Caller) -> bool {
        self.class.details.teacher == caller.player.id
    }

    /// The pupil whose name a player holds here.
    pub(super) fn pupil_of(&self, context: &Context, player: PlayerId) -> Option<PlayerId> {
        let membership = context.players.memberships().in_class(player, self.class.id)?;
        Some(membership.pupil.as_ref()?.id)
    }

    pub(super) fn pupil_connections(&self, context: &Context) -> Vec<ConnectionId> {
        self.class.pupils.keys().flat_map(|&pupil| context.players.connections(pupil)).collect()
    }

    /// Sends a message to the teacher's connections that watch the class.
    pub(super) fn tell_teacher(&self, context: &mut Context, message: &Message) {
        context.output.send(context.subscriptions.watchers(self.class.id), message);
    }

    /// The class as someone in this role may see it, who goes by the name `you`.
    pub(super) fn view(
        &self,
        context: &Context,
        role: ClassRole,
        you: Option<&str>,
    ) -> protocol::Class {
        let mut view = protocol::Class::builder()
            .class(&self.code)
            .name(&self.class.details.name)
            .role(role)
            .maybe_you(you)
            .pupils(Vec::new())
            .settings(self.class.details.settings())
            .open_tasks(self.class.open_tasks.len())
            .build();
        if role != ClassRole::Applicant {
            view.pupils = self.pupil_list(context);
            view.tournament = self.class.details.tournament.map(|id| context.codes.code(id));
        }
        view
    }

    fn pupil_list(&self, context: &Context) -> Vec<protocol::Pupil> {
        let entries = self.class.pupils.values().map(|pupil| {
            protocol::Pupil::builder()
                .pupil(pupil.id.pupil_number())
                .name(&pupil.name.text)
                .claimed(pupil.holder.is_some())
                .connected(context.players.is_connected(pupil.id))
                .build()
        });
        entries.collect()
    }

    fn teachers_view(&self, context: &Context) -> Message {
        let mut view = self.view(context, ClassRole::Teacher, None);
        for (_, name) in context.applicants.of(self.class.id) {
            let returning = self.class.pupil_named(name).is_some_and(|one| one.holder.is_some());
            let applicant = Applicant::builder().name(&name.text).returning(returning).build();
            view.applicants.push(applicant);
        }

        let running = self.games.keys().rev().take(LISTED_GAMES);
        let mut games = Vec::from_iter(running.chain(&self.ended_games));
        games.sort_unstable();
        view.games = games.into_iter().map(|&game| context.codes.code(game)).collect();
        Message::Class(Box::new(view))
    }

    /// Answers the teacher with the class as it is now.
    pub(super) fn answer_teacher(&self, context: &mut Context, caller: &Caller) -> Handled {
        context.answer(caller, &self.teachers_view(context))
    }

    pub fn send_to_teacher(&self, context: &mut Context) {
        self.tell_teacher(context, &self.teachers_view(context));
    }

    /// Has the class sent to its teacher soon, if they are watching.
    pub(super) fn changed(&self, context: &mut Context) {
        send_soon(context, self.class.id, self.class.pupils.len());
    }

    pub(super) fn cancel_timers(&self, context: &mut Context) {
        context.timers.cancel(Timer::Class(self.class.id));
        context.timers.cancel(Timer::Tasks(self.class.id));
    }

    pub(super) fn save(&self, context: &mut Context, record: ClassRecord) {
        context.output.save(Record::Class { class: self.class.id, record });
    }

    pub(super) fn save_details(&self, context: &mut Context) {
        self.save(context, ClassRecord::Details(self.class.details.clone()));
    }

    /// Checks that the class and the server have room for this many more pupils and open tasks.
    pub(super) fn check_growth(
        &self,
        context: &Context,
        pupils: usize,
        tasks: usize,
    ) -> Result<(), Refusal> {
        self.class.check_growth(pupils, tasks)?;
        let bytes = Class::bytes_with(pupils, tasks) - Class::bytes_with(0, 0);
        if bytes == 0 { Ok(()) } else { check_memory(context, self.owner(context), bytes) }
    }

    /// Brings the class's charge up to date, after it has gained or lost pupils or open tasks.
    pub(super) fn update_memory(&self, context: &mut Context) {
        let owner = self.owner(context);
        context.class_memory.remove(Holding::Room(self.class.id));
        context.class_memory.add(Holding::Room(self.class.id), owner, self.class.bytes());
    }

    /// Whom the class and its rounds of games are charged to.
    pub(super) fn owner(&self, context: &Context) -> Owner {
        context.class_memory.owner(self.class.id).unwrap_or(Owner::SERVER)
    }

    /// Gives a pupil's name to another player, or to none. Whoever held it is told `why`.
    pub(super) fn hand_over(
        &mut self,
        context: &mut Context,
        id: PlayerId,
        holder: Option<PlayerId>,
        why: &str,
    ) -> Event {
        let earlier_holder = self.class.pupils.get(&id).and_then(|pupil| pupil.holder);
        if let Some(earlier) = earlier_holder {
            self.send_away(context, earlier, why);
        }
        if let Some(pupil) = self.class.pupils.get_mut(&id) {
            pupil.holder = holder;
            let pupil = pupil.clone();
            if let Some(holder) = holder {
                let membership = Membership { class: self.class.id, pupil: Some(pupil.player()) };
                context.players.add_membership(holder, membership);
            }
            self.save(context, ClassRecord::Pupils(vec![pupil]));
        }
        self.changed(context);
        Event::PupilMoved { pupil: id, earlier_holder }
    }

    /// Ends a player's part in the class or their wait for one, and tells them why.
    pub(super) fn send_away(&self, context: &mut Context, player: PlayerId, why: &str) {
        let left = Message::LeftClass(LeftClass::builder().class(&self.code).text(why).build());
        let connections = Vec::from_iter(context.players.connections(player));
        context.output.send(connections.iter().copied(), &left);

        for connection in connections {
            for &room in self.games.keys().chain(&self.class.details.tournament) {
                context.subscriptions.remove(connection, room);
            }
        }
        if context.applicants.name_of(self.class.id, player).is_some() {
            context.applicants.remove(player);
        }
        context.players.remove_membership(player, self.class.id, context.now.mono_ms);
    }

    pub(super) fn add_game(&mut self, context: &mut Context, game: RoomId, purpose: Purpose) {
        self.games.insert(game, purpose);
        self.changed(context);
    }

    pub(super) fn remove_game(&mut self, context: &mut Context, game: RoomId) {
        if self.games.remove(&game) == Some(Purpose::Round) {
            self.ended_games.push_front(game);
            self.ended_games.truncate(LISTED_GAMES);
        }
        self.changed(context);
    }

    /// The games of the class that a pupil is playing, each with its purpose.
    pub(super) fn games_of(
        &self,
        context: &Context,
        pupil: PlayerId,
    ) -> impl Iterator<Item = (RoomId, Purpose)> {
        let own = context.players.games_as(pupil, Role::Seated);
        own.filter_map(|game| Some((game, *self.games.get(&game)?)))
    }

    /// Stops listing the ended games, and saves the details that a new round or tournament changes.
    pub(super) fn begin_round(&mut self, context: &mut Context) {
        self.ended_games.clear();
        self.save_details(context);
    }

    pub fn set_tournament(&mut self, context: &mut Context, tournament: RoomId) {
        self.class.details.tournament = Some(tournament);
        self.begin_round(context);
        self.changed(context);
    }

    /// Pauses its games or has them go on, as the class now is. A pause counts in no try's time.
    pub(super) fn pause_changed(&mut self, context: &Context) -> Vec<Event> {
        for since_ms in self.busy_since_ms.values_mut() {
            *since_ms = context.now.unix_ms;
        }
        let is_paused = self.class.details.is_paused;
        self.games.keys().map(|&game| Event::PauseGame { game, is_paused }).collect()
    }

    /// Calls off each game whose purpose is meant, and the tournament if its games are.
    pub(super) fn abort_games(&self, is_meant: impl Fn(Purpose) -> bool) -> Vec<Event> {
        let mut rooms = Vec::new();
        if is_meant(Purpose::Tournament) {
            rooms.extend(self.class.details.tournament);
        }
        for (&game, &purpose) in &self.games {
            if is_meant(purpose) {
                rooms.push(game);
            }
        }
        rooms.into_iter().map(|id| Event::AbortRoom(id, CauseKind::Teacher)).collect()
    }

    /// The events that end the class: first its games, and then itself.
    pub fn delete(&self) -> Vec<Event> {
        let mut events = self.abort_games(|_| true);
        events.push(Event::RoomEnded(self.class.id));
        events
    }
}

/// Has a class of so many pupils sent to its teacher soon, if they are watching.
pub(super) fn send_soon(context: &mut Context, class: RoomId, pupils: usize) {
    if context.subscriptions.watchers(class).next().is_some() {
        let wait_ms = GATHER_MS.max(pupils as u64);
        context.timers.set_if_idle(Timer::Class(class), context.now.mono_ms + wait_ms);
    }
}

pub(super) fn check_memory(context: &Context, owner: Owner, bytes: usize) -> Result<(), Refusal> {
    if context.class_memory.rooms_to_drop(owner, bytes).is_none() {
        let why =
            "The server is full of classes. Close some tasks or delete a class, or tell the host.";
        return Err(Refusal::new(ErrorCode::LimitReached, why));
    }
    Ok(())
}
