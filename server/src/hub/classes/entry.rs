//! How pupils come into a class, and leave it.

use std::collections::HashMap;

use nimatron_protocol::{
    ClassRole, ErrorCode, LeftClass, Message, Refusal, Roster, RosterName, TaskResult,
};

use super::room::{ClassRoom, send_soon};
use super::tasks::for_pupil;
use crate::hub::caller::{Caller, ReplyTo};
use crate::hub::context::Context;
use crate::hub::event::{Event, Handled};
use crate::hub::jobs::{ForPupil, Pending, ShowOn};
use crate::hub::rooms::Entry;
use crate::model::{PlayerId, PupilName, RoomId, StoreJob};

/// How many classes one player can be a pupil of.
const MOST_ATTENDED: usize = 8;

const MOST_APPLICANTS: usize = nimatron_protocol::Class::MAX_PUPILS;

const LOCKED: &str =
    "This class is locked. If you are in it, give your whole name. If not, ask your teacher.";

pub(in crate::hub) fn roster(context: &mut Context, room: &ClassRoom, caller: &Caller) -> Handled {
    let details = &room.class.details;
    let offers_names = details.has_roster && !details.is_locked;
    let offered = room.class.pupils.values().filter(|_| offers_names);
    let names = offered.map(|pupil| {
        RosterName::builder().name(&pupil.name.text).claimed(pupil.holder.is_some()).build()
    });
    let roster = Roster::builder()
        .class(room.code())
        .name(&details.name)
        .names(names.collect())
        .locked(details.is_locked)
        .build();
    context.answer(caller, &Message::Roster(roster))
}

/// Shows the class to someone who is in it, or waits to be. Only a teacher needs to subscribe.
pub(in crate::hub) fn watch(context: &mut Context, room: &ClassRoom, caller: &Caller) -> Handled {
    let player = caller.player.id;
    if room.is_taught_by(caller) {
        context.subscriptions.add(caller.connection(), player, room.class.id);
        room.answer_teacher(context, caller)
    } else if let Some(pupil) = room.pupil_of(context, player) {
        prepare_arrival(context, room, pupil, ShowOn::AskingConnection, Some(&caller.reply_to));
        Ok(Vec::new())
    } else if let Some(name) = context.applicants.name_of(room.class.id, player) {
        let view = room.view(context, ClassRole::Applicant, Some(&name.text));
        context.answer(caller, &Message::Class(Box::new(view)))
    } else {
        let why = "That is the code of a class, which only its teacher and its pupils can see.";
        Err(refusal(room, ErrorCode::NotAllowed, why))
    }
}

pub(in crate::hub) fn join(
    context: &mut Context,
    room: &mut ClassRoom,
    caller: &Caller,
    entry: Entry,
) -> Handled {
    let player = caller.player.id;
    let own = room.pupil_of(context, player);
    let gives_no_name = entry.name.as_deref().is_none_or(str::is_empty);
    if room.is_taught_by(caller) || (own.is_some() && gives_no_name) {
        return watch(context, room, caller);
    }

    let name = asked_name(room, caller, &entry)?;
    if own.is_some() && own == room.class.pupil_named(&name).map(|pupil| pupil.id) {
        return watch(context, room, caller);
    }
    let must_apply = needs_teacher(room, &name, entry.reclaims)?;
    if own.is_some() {
        let why = "You have another name in this class. Leave it first, or ask your teacher.";
        return Err(Refusal::new(ErrorCode::BadName, why));
    }
    check_can_attend(context, room, player, &name)?;

    if must_apply {
        return apply(context, room, caller, name);
    }
    end_earlier_wait(context, room, player);
    Ok(vec![enrol(context, room, player, name, Some(&caller.reply_to))])
}

fn asked_name(room: &ClassRoom, caller: &Caller, entry: &Entry) -> Result<PupilName, Refusal> {
    let why = match entry.name.as_deref() {
        None | Some("") if room.class.details.has_roster => {
            "This class has a list of names. Say which one is yours."
        }
        Some("") => "Your teacher needs to know who you are.",
        Some(name) => return PupilName::checked(name),
        None => return PupilName::checked(&caller.player.name),
    };
    Err(refusal(room, ErrorCode::BadName, why))
}

/// Whether the teacher must agree before someone gets a name, or why it cannot be asked for at all.
fn needs_teacher(room: &ClassRoom, name: &PupilName, reclaims: bool) -> Result<bool, Refusal> {
    let details = &room.class.details;
    match room.class.pupil_named(name) {
        Some(pupil) if reclaims && (pupil.holder.is_some() || details.is_locked) => Ok(true),
        _ if details.is_locked => Err(refusal(room, ErrorCode::GameFull, LOCKED)),
        None if details.has_roster => {
            let why = format!("{} is not on this class's list.", name.text);
            Err(refusal(room, ErrorCode::NoSuchPlayer, &why))
        }
        Some(pupil) if pupil.holder.is_some() => {
            let why = format!("Someone is in this class as {} already.", pupil.name.text);
            Err(refusal(room, ErrorCode::BadName, &why))
        }
        _ => Ok(details.needs_approval),
    }
}

fn check_can_attend(
    context: &Context,
    room: &ClassRoom,
    player: PlayerId,
    name: &PupilName,
) -> Result<(), Refusal> {
    if context.players.memberships().pupils(player).count() >= MOST_ATTENDED {
        let why = format!("You are a pupil in {MOST_ATTENDED} classes. Leave one first.");
        return Err(Refusal::new(ErrorCode::LimitReached, why));
    }
    let is_new_name = room.class.pupil_named(name).is_none();
    room.check_growth(context, usize::from(is_new_name), 0)
}

fn apply(context: &mut Context, room: &ClassRoom, caller: &Caller, name: PupilName) -> Handled {
    let player = caller.player.id;
    if context.applicants.named(room.class.id, &name).is_some_and(|other| other != player) {
        let why = format!("Someone else is waiting to get in as {}. Tell your teacher.", name.text);
        return Err(refusal(room, ErrorCode::BadName, &why));
    }
    if context.applicants.of(room.class.id).count() >= MOST_APPLICANTS {
        let why = "Too many are waiting to get in. Tell your teacher.";
        return Err(Refusal::new(ErrorCode::LimitReached, why));
    }

    end_earlier_wait(context, room, player);
    let known = room.class.pupil_named(&name).map(|pupil| pupil.name.clone());
    context.applicants.add(room.class.id, player, known.unwrap_or(name));
    room.changed(context);
    watch(context, room, caller)
}

/// A player waits for one class at a time, and is told if asking for this one ends another wait.
fn end_earlier_wait(context: &mut Context, room: &ClassRoom, player: PlayerId) {
    if let Some(other) = withdraw_application(context, player).filter(|&id| id != room.class.id) {
        let why = "You have asked to join another class, so you no longer wait for this one.";
        let left = LeftClass::builder().class(context.codes.code(other)).text(why).build();
        context.output.send(context.players.connections(player), &Message::LeftClass(left));
    }
}

/// Ends a player's wait for a class, and gives that class if there was one.
pub(super) fn withdraw_application(context: &mut Context, player: PlayerId) -> Option<RoomId> {
    let class = context.applicants.remove(player)?;
    // The class's size is not known here, so the wait is that of the largest.
    send_soon(context, class, MOST_APPLICANTS);
    Some(class)
}

/// Gives a player a name, which is added if the class lacks it, and has them shown the class.
pub(super) fn enrol(
    context: &mut Context,
    room: &mut ClassRoom,
    player: PlayerId,
    name: PupilName,
    reply_to: Option<&ReplyTo>,
) -> Event {
    let known = room.class.pupil_named(&name).map(|pupil| pupil.id);
    let pupil = known.unwrap_or_else(|| room.class.add_pupil(name));
    if known.is_none() {
        room.save_details(context);
        room.update_memory(context);
    }

    let why = "Your teacher has moved your name to another tablet or computer.";
    let moved = room.hand_over(context, pupil, Some(player), why);
    prepare_arrival(context, room, pupil, ShowOn::AllConnections, reply_to);
    moved
}

/// Asks the store how a pupil has done, after which comes [`show_on_arrival`].
pub(super) fn prepare_arrival(
    context: &mut Context,
    room: &ClassRoom,
    pupil: PlayerId,
    show_on: ShowOn,
    reply_to: Option<&ReplyTo>,
) {
    let to = ForPupil { class: room.class.id, pupil, reply_to: reply_to.cloned() };
    context.start_store_job(
        context.players.owner(pupil),
        StoreJob::OpenResults(pupil),
        Pending::Arrival { to, show_on },
    );
}

/// Sends a pupil the class, and then its open tasks with how they have done at each.
pub(in crate::hub) fn show_on_arrival(
    context: &mut Context,
    room: &mut ClassRoom,
    to: &ForPupil,
    show_on: ShowOn,
    results: Vec<TaskResult>,
) -> Handled {
    let asked_on = to.reply_to.as_ref().map(|reply_to| reply_to.connection);
    let mut audience = Vec::from_iter(context.players.connections(to.pupil));
    if show_on == ShowOn::AskingConnection {
        audience.retain(|&connection| asked_on == Some(connection));
    }
    let is_holder = asked_on.is_none_or(|connection| audience.contains(&connection));
    let Some(pupil) = room.class.pupils.get(&to.pupil).filter(|_| is_holder) else {
        return Err(refusal(room, ErrorCode::NotAllowed, "You are no longer in this class."));
    };

    let view = room.view(context, ClassRole::Pupil, Some(&pupil.name.text));
    let class = Message::Class(Box::new(view));
    context.output.broadcast(audience.iter().copied(), &class, to.reply_to.as_ref());

    let mut results: HashMap<u64, TaskResult> =
        results.into_iter().map(|one| (one.task, one)).collect();
    for (number, task) in room.class.open_tasks.range(..room.first_unsent) {
        let mut view = task.view(room.code());
        view.progress = results.remove(number).map(for_pupil);
        context.output.send(audience.iter().copied(), &Message::Task(Box::new(view)));
    }
    room.busy_since_ms.insert(to.pupil, context.now.unix_ms);
    Ok(Vec::new())
}

/// A pupil gives up their name, which keeps its results, or an applicant stops waiting.
pub(in crate::hub) fn leave(
    context: &mut Context,
    room: &mut ClassRoom,
    caller: &Caller,
) -> Handled {
    const WHY: &str = "You have left the class.";
    if room.is_taught_by(caller) {
        let why = "A teacher cannot leave their class, but can delete it.";
        return Err(Refusal::new(ErrorCode::NotAllowed, why));
    }

    let pupil = room.pupil_of(context, caller.player.id);
    if pupil.is_some() {
        room.class.check_not_paused()?;
    }

    context.output.answer(&caller.reply_to, &Message::Done);
    if let Some(pupil) = pupil {
        return Ok(vec![room.hand_over(context, pupil, None, WHY)]);
    }
    room.send_away(context, caller.player.id, WHY);
    room.changed(context);
    Ok(Vec::new())
}

/// A refusal that tells a client to offer the way into this class.
fn refusal(room: &ClassRoom, code: ErrorCode, why: &str) -> Refusal {
    let mut refusal = Refusal::new(code, why);
    refusal.class = Some(room.code().into());
    refusal
}
