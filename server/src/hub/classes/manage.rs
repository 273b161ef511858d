//! The changes that a teacher makes to a class.

use nimatron_protocol::{
    Class, ClassChange, ErrorCode, Help, Message, Refusal, SettingChanges, SettingsChanged,
};

use super::room::ClassRoom;
use super::{entry, tasks};
use crate::hub::caller::Caller;
use crate::hub::context::Context;
use crate::hub::event::{Event, Handled};
use crate::hub::jobs::ShowOn;
use crate::model::{ClassRecord, FORMER_PUPIL, Player, PupilName};

pub(in crate::hub) fn manage(
    context: &mut Context,
    room: &mut ClassRoom,
    caller: &Caller,
    change: ClassChange,
) -> Handled {
    let events = match change {
        ClassChange::Settings(changes) => change_settings(context, room, changes)?,
        ClassChange::Add { names } => add(context, room, &names)?,
        ClassChange::Admit { names } => admit(context, room, &names)?,
        ClassChange::TurnAway { name } => turn_away(context, room, &name)?,
        ClassChange::Rename { pupil, name } => rename(context, room, pupil, &name)?,
        ClassChange::Release { pupils } => release(context, room, &pupils),
        ClassChange::Remove { pupil } => remove(context, room, pupil),
        ClassChange::Close { tasks } => tasks::close(context, room, tasks)?,
        ClassChange::EndGames => room.abort_games(|purpose| !purpose.is_task()),
        ClassChange::Delete => {
            context.output.answer(&caller.reply_to, &Message::Done);
            return Ok(room.delete());
        }
        _ => return Err(Refusal::new(ErrorCode::BadMessage, "There is no such change.")),
    };
    room.changed(context);
    room.answer_teacher(context, caller)?;
    Ok(events)
}

fn change_settings(
    context: &mut Context,
    room: &mut ClassRoom,
    changes: SettingChanges,
) -> Handled {
    if changes.help == Some(Help::Unknown) {
        let why = "\"help\" is never, between_tasks or always.";
        return Err(Refusal::new(ErrorCode::BadMessage, why));
    }

    let before = room.class.details.settings();
    room.class.details.change_settings(changes);
    let settings = room.class.details.settings();
    if settings == before {
        return Ok(Vec::new());
    }

    room.save_details(context);
    let changed = SettingsChanged::builder().class(room.code()).settings(settings).build();
    context.output.send(room.pupil_connections(context), &Message::ClassSettings(changed));
    Ok(if settings.paused == before.paused { Vec::new() } else { room.pause_changed(context) })
}

fn add(context: &mut Context, room: &mut ClassRoom, names: &[String]) -> Handled {
    Class::check_size(names.len())?;
    let mut names = PupilName::checked_list(names)?;
    names.retain(|name| room.class.pupil_named(name).is_none());
    room.check_growth(context, names.len(), 0)?;

    let mut added = Vec::new();
    for name in names {
        let id = room.class.add_pupil(name);
        added.push(room.class.pupils[&id].clone());
    }
    room.class.details.has_roster = !room.class.pupils.is_empty();
    room.save_details(context);
    room.save(context, ClassRecord::Pupils(added));
    room.update_memory(context);
    Ok(Vec::new())
}

/// A name for which nobody waits any more is passed over.
fn admit(context: &mut Context, room: &mut ClassRoom, names: &[String]) -> Handled {
    Class::check_size(names.len())?;
    let mut admitted = Vec::new();
    for name in PupilName::checked_list(names)? {
        if let Some(player) = context.applicants.named(room.class.id, &name) {
            admitted.push((player, name));
        }
    }
    let new = admitted.iter().filter(|(_, name)| room.class.pupil_named(name).is_none());
    room.check_growth(context, new.count(), 0)?;

    let mut events = Vec::new();
    for (player, name) in admitted {
        context.applicants.remove(player);
        events.push(entry::enrol(context, room, player, name, None));
    }
    Ok(events)
}

fn turn_away(context: &mut Context, room: &ClassRoom, name: &str) -> Handled {
    if let Some(player) = context.applicants.named(room.class.id, &PupilName::checked(name)?) {
        room.send_away(context, player, "Your teacher has not let you in under that name.");
    }
    Ok(Vec::new())
}

fn rename(context: &mut Context, room: &mut ClassRoom, number: u64, name: &str) -> Handled {
    let name = PupilName::checked(name)?;
    let missing = || Refusal::new(ErrorCode::NoSuchPlayer, "The class has no such pupil.");
    let mut pupil = room.class.pupil_numbered(number).ok_or_else(missing)?.clone();
    if room.class.pupil_named(&name).is_some_and(|other| other.id != pupil.id) {
        let why = format!("Another pupil is called {}. Add an initial.", name.text);
        return Err(Refusal::new(ErrorCode::BadName, why));
    }

    pupil.name = name;
    let renamed = pupil.player();
    room.class.pupils.insert(pupil.id, pupil.clone());
    room.save(context, ClassRecord::Pupils(vec![pupil]));
    context.players.rename(&renamed);
    entry::prepare_arrival(context, room, renamed.id, ShowOn::AllConnections, None);
    Ok(vec![Event::PlayerRenamed(renamed)])
}

fn release(context: &mut Context, room: &mut ClassRoom, numbers: &[u64]) -> Vec<Event> {
    let mut events = Vec::new();
    for &number in numbers {
        if let Some(pupil) = room.class.pupil_numbered(number).filter(|one| one.holder.is_some()) {
            let why = "Your teacher has freed your name. Choose it again to go on.";
            events.push(room.hand_over(context, pupil.id, None, why));
        }
    }
    events
}

/// The pupil's games end first, so that the store can erase those too.
fn remove(context: &mut Context, room: &mut ClassRoom, number: u64) -> Vec<Event> {
    let Some(id) = room.class.pupil_numbered(number).map(|pupil| pupil.id) else {
        return Vec::new();
    };
    let moved = room.hand_over(context, id, None, "Your teacher has taken you out of this class.");
    room.class.pupils.remove(&id);
    room.busy_since_ms.remove(&id);
    room.update_memory(context);

    let nameless = Player { id, name: FORMER_PUPIL.into(), bot: false };
    context.players.rename(&nameless);
    vec![
        moved,
        Event::PlayerRenamed(nameless),
        Event::PlayerRemoved(id),
        Event::ErasePupil { class: room.class.id, pupil: id },
    ]
}
