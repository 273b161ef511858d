//! Small decisions that line mode and the full screen must make alike.

use nimatron_protocol::{
    ClassTask, Hint, LessonPage, LessonQuery, Level, Move, OriginKind, Request, Seat, SeatKind,
    State, Status, TaskAnswer, TaskRef,
};

use crate::calls::ReviewedGame;
use crate::session::origin;
use crate::{Call, Change, GameSetup, Session, Start, Table, Update, calls, words};

/// The code of the game that this one is a rematch of. A match's second leg is not a rematch.
pub(super) fn rematch_of(state: &State) -> Option<&str> {
    state.rematch_of.as_deref().filter(|_| origin::may_be(state, OriginKind::Rematch))
}

/// The seats that nobody has taken yet.
pub(super) fn open_seats(state: &State) -> impl Iterator<Item = &Seat> {
    state.seats.iter().filter(|seat| seat.kind == SeatKind::Open)
}

/// Whom a rematch or a challenge waits for, as a sentence. A game with open seats has an invite instead.
pub(super) fn who_must_accept(state: &State) -> Option<String> {
    let offer = match rematch_of(state) {
        Some(_) => "rematch",
        None if open_seats(state).all(|seat| seat.name.is_some()) => "challenge",
        None => return None,
    };
    let names: Vec<&str> = open_seats(state).filter_map(|seat| seat.name.as_deref()).collect();
    Some(format!("Waiting for {} to accept the {offer}.", names.join(", ")))
}

/// Why a rematch that has ended before it began is off.
pub(super) fn why_no_rematch(state: &State) -> String {
    format!("{}.", words::cause_of(state).as_deref().unwrap_or("it was not accepted"))
}

/// Whether we have a seat in a game, and have not dropped out of it.
pub(super) fn is_in_play(state: &State) -> bool {
    let own_seat = state.you.and_then(|you| state.seats.get(you));
    state.result.is_none() && own_seat.is_some_and(|seat| seat.out.is_none())
}

/// Whether a seat is for a person or a bot on another device.
pub(super) fn has_several_players(state: &State) -> bool {
    !state.hot_seat && state.seats.iter().filter(|seat| seat.kind != SeatKind::Ai).count() > 1
}

/// Whether a clock or another player waits for us in the current game, so that no other may take
/// its place unasked.
pub(super) fn is_in_urgent_game(session: &Session) -> bool {
    session.current().map(Table::state).is_some_and(|state| {
        state.status == Status::Playing
            && is_in_play(state)
            && (state.clock.is_some() || has_several_players(state))
    })
}

/// The step of help to ask for, given the last one on this turn.
pub(super) fn next_hint_step(last: Option<&Hint>) -> u8 {
    last.map_or(1, |hint| Hint::LAST_STEP.min(hint.step + 1))
}

/// The request for a game from before the move with this index on, in which the player moves first
/// against `hard`; or why there is no point in that.
pub(super) fn retry_request(game: &ReviewedGame, index: usize) -> Result<Request, &'static str> {
    let position = game.won_position_before(index).ok_or(
        "No win is known from there, so there is none to find. Retry from a move that kept a win \
         or threw it away.",
    )?;
    let setup = GameSetup {
        players: game.state.seats.len(),
        unlisted: game.state.unlisted,
        ..GameSetup::new(Start::Ai(Level::Hard))
    };
    Ok(setup.request(Some(position.clone())))
}

/// Opens a step of the course, where the player left it.
pub(super) fn open_step(step: &str) -> Call<LessonPage> {
    calls::lesson(LessonQuery::builder().step(step).build())
}

/// Begins a page's step afresh.
pub(super) fn restart_step(page: &LessonPage) -> Call<LessonPage> {
    calls::lesson(LessonQuery::builder().step(&page.bookmark.step).again(true).build())
}

/// The request that answers a task with a move.
pub(super) fn answer_with_move(task: &ClassTask, played: Move) -> Request {
    let answer = TaskAnswer::builder().class(&task.class).task(task.task);
    Request::Answer(answer.played(played).build())
}

/// The request that answers a task by saying whether the player to move wins.
pub(super) fn answer_who_wins(task: &ClassTask, mover_wins: bool) -> Request {
    let answer = TaskAnswer::builder().class(&task.class).task(task.task);
    Request::Answer(answer.mover_wins(mover_wins).build())
}

/// The request for a task's game against the AI.
pub(super) fn play_task(task: &ClassTask) -> Request {
    Request::PlayTask(TaskRef::builder().class(&task.class).task(task.task).build())
}

/// A game of this class in which we have a seat.
pub(super) fn game_in_class(session: &Session, class: &str) -> Option<State> {
    let mut states = session.seated_tables().map(Table::state);
    states.find(|state| state.class.as_deref() == Some(class)).cloned()
}

/// Whether the teacher has just begun this game for us, so that it takes the place of any other.
pub(super) fn is_set_by_teacher(state: &State, update: &Update) -> bool {
    let is_new = update.change == Change::Seated && state.status == Status::Playing;
    is_new && state.class.is_some() && state.task.is_none()
}

/// Has a session catch up on what happened during a break.
pub(super) fn note_restored(session: &mut Session) {
    session.connection_restored();
    session.ask_for_missed_games();
}

/// What a player reads while the client reconnects.
pub(super) fn connection_lost(why: &str) -> String {
    format!("Connection lost: {why}. Your game is saved; trying again.")
}
