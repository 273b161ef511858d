//! A class's games: rounds, the games of tasks, its tournament, and what is said at them.

use std::collections::HashMap;

use nimatron_engine::Game;
use nimatron_protocol::{ErrorCode, Level, Message, Pair, PairBy, Refusal, Said, Strict};
use rand::seq::SliceRandom;

use super::room::{ClassRoom, Purpose};
use super::tasks::require_open_task;
use crate::hub::caller::Caller;
use crate::hub::context::Context;
use crate::hub::event::{Event, Handled};
use crate::hub::jobs::NextStep;
use crate::hub::limits;
use crate::hub::rooms::NewRound;
use crate::model::{
    ClassRecord, Footprint, Occupant, Player, PlayerId, Question, RoomId, Setup, Task,
};

/// It slips now and then, so the odd one out has a chance from either seat.
const ODD_ONES_OPPONENT: Occupant = Occupant::Ai(Level::Medium);

/// The game in which a pupil tries a task.
pub(in crate::hub) enum TaskGame {
    Running(RoomId),
    New(Box<Setup>),
}

/// Begins a round, after asking a worker for the pupils' levels if it goes by those.
pub(in crate::hub) fn pair(
    context: &mut Context,
    room: &mut ClassRoom,
    caller: &Caller,
    asked: Pair,
) -> Handled {
    let position = asked.position.map(Strict::into_inner).transpose()?.unwrap_or_default();
    let by = asked.by.unwrap_or_default();
    let round = NewRound { class: room.class.id, by, position, nonce: asked.nonce };
    if by == PairBy::Level {
        return context.defer(caller, Task::Levels(room.class.id), NextStep::Pair(Box::new(round)));
    }
    pair_round(context, room, caller, round, &HashMap::new())
}

pub(in crate::hub) fn pair_round(
    context: &mut Context,
    room: &mut ClassRoom,
    caller: &Caller,
    round: NewRound,
    levels: &HashMap<PlayerId, u64>,
) -> Handled {
    if room.class.details.has_served(round.nonce) {
        return room.answer_teacher(context, caller);
    }
    Question::check_position(&round.position)?;
    let footprint = Footprint::of(&Game::start(round.position.clone(), 2)?, 2);

    let mut pupils = free_pupils(context, room)?;
    pupils.shuffle(&mut context.rng);
    pupils.sort_by_key(|pupil| levels.get(&pupil.id));
    let tables = match round.by {
        PairBy::Teacher => against_teacher(context, pupils, &caller.player)?,
        _ => in_pairs(context, &pupils),
    };
    let mut events =
        limits::find_memory(context, room.owner(context), tables.len() * footprint.bytes)?;

    room.class.details.note_served(round.nonce);
    room.begin_round(context);
    room.answer_teacher(context, caller)?;
    for seats in tables {
        let setup = Setup {
            class: Some(room.class.id),
            ..Setup::new(round.position.clone(), seats, None, context.now.unix_ms)
        };
        events.push(Event::BeginGame { setup: Box::new(setup), deserter: None });
    }
    Ok(events)
}

fn present_pupils(context: &Context, room: &ClassRoom) -> Vec<Player> {
    let present = room.class.pupils.values().filter(|pupil| context.players.can_play(pupil.id));
    present.map(|pupil| pupil.player()).collect()
}

/// Whether a pupil is in no game of the class but a task's.
fn is_free(context: &Context, room: &ClassRoom, pupil: &Player) -> bool {
    room.games_of(context, pupil.id).all(|(_, purpose)| purpose.is_task())
}

fn free_pupils(context: &Context, room: &ClassRoom) -> Result<Vec<Player>, Refusal> {
    let mut pupils = present_pupils(context, room);
    pupils.retain(|pupil| is_free(context, room, pupil));
    if pupils.is_empty() {
        let why = "Every pupil is away, or is playing already.";
        return Err(Refusal::new(ErrorCode::NotStarted, why));
    }
    Ok(pupils)
}

/// The seats of each game in which neighbours in the list meet.
fn in_pairs(context: &mut Context, pupils: &[Player]) -> Vec<Vec<Occupant>> {
    let seats = |pair: &[Player]| {
        let mut seats = Vec::from_iter(pair.iter().cloned().map(Occupant::Player));
        seats.shuffle(&mut context.rng);
        seats.resize(2, ODD_ONES_OPPONENT);
        seats
    };
    pupils.chunks(2).map(seats).collect()
}

fn against_teacher(
    context: &Context,
    pupils: Vec<Player>,
    teacher: &Player,
) -> Result<Vec<Vec<Occupant>>, Refusal> {
    let most = context.config.limits.games_per_player;
    let count = context.players.games_and_seeks(teacher.id) + pupils.len();
    if count > most {
        let why = format!("You can have {most} games at once, and this would make {count}.");
        return Err(Refusal::new(ErrorCode::LimitReached, why));
    }
    let seats = |pupil| vec![Occupant::Player(pupil), Occupant::Player(teacher.clone())];
    Ok(pupils.into_iter().map(seats).collect())
}

/// The pupils whom a new tournament of the class begins with.
pub(in crate::hub) fn entrants(
    context: &Context,
    room: &ClassRoom,
) -> Result<Vec<Player>, Refusal> {
    let pupils = present_pupils(context, room);
    if !pupils.iter().all(|pupil| is_free(context, room, pupil)) {
        let why = "Some pupils are still playing. Wait for them, or end the games first.";
        return Err(Refusal::new(ErrorCode::NotOver, why));
    }
    if pupils.len() < 2 {
        let why = "A tournament needs at least 2 pupils who are here.";
        return Err(Refusal::new(ErrorCode::NotStarted, why));
    }
    Ok(pupils)
}

/// The game for a `beat_computer` task, with the pupil who is to play it.
pub(in crate::hub) fn task_game(
    context: &Context,
    room: &ClassRoom,
    caller: &Caller,
    number: u64,
) -> Result<(Player, TaskGame), Refusal> {
    let (id, task) = require_open_task(context, room, caller, number)?;
    let pupil = room.class.pupils[&id].player();
    let Question::BeatComputer { position, pupil_starts } = &task.question else {
        return Err(Refusal::new(ErrorCode::BadMessage, "That task is not a game."));
    };
    let mut own_games = room.games_of(context, id);
    if let Some((game, _)) = own_games.find(|&(_, purpose)| purpose == Purpose::Task(number)) {
        return Ok((pupil, TaskGame::Running(game)));
    }

    let mut seats = vec![Occupant::Player(pupil.clone()), Occupant::Ai(Level::Hard)];
    if !pupil_starts {
        seats.reverse();
    }
    let setup = Setup {
        maker: Some(pupil.clone()),
        class: Some(room.class.id),
        task: Some(number),
        ..Setup::new(position.clone(), seats, None, context.now.unix_ms)
    };
    Ok((pupil, TaskGame::New(Box::new(setup))))
}

/// Keeps what a pupil has said for the teacher, who hears it now if they watch the class.
pub(in crate::hub) fn note_said(
    context: &mut Context,
    room: &ClassRoom,
    game: RoomId,
    pupil: PlayerId,
    said: Said,
) {
    let text = said.text.clone();
    room.save(context, ClassRecord::Said { game, pupil, text, at_ms: context.now.unix_ms });

    // A teacher who sits at the game, or watches it, has heard the line there.
    let is_seated = context.players.all_games(room.class.details.teacher).any(|own| own == game);
    if !is_seated {
        let watchers = context.subscriptions.watchers(room.class.id);
        let not_at_game = watchers.filter(|&one| !context.subscriptions.contains(one, game));
        context.output.send(not_at_game, &Message::Said(said));
    }
}
