//! Requests for the coach's help, and who may have it. The workers do the mathematics.

use nimatron_engine::Game;
use nimatron_protocol::{
    Analyse, DraftQuery, ErrorCode, Explore, Hint, PositionRef, Refusal, Tabulate,
};

use super::caller::Caller;
use super::context::Context;
use super::event::Handled;
use super::games::Games;
use super::jobs::NextStep;
use super::rooms::Rooms;
use crate::model::{
    Class, HintTurn, MovesPage, Player, PlayerId, RoomId, Search, Setup, Table, Task,
};

/// An analysis counts as help in every game that the player is playing.
pub(super) fn analyse(
    context: &mut Context,
    rooms: &Rooms,
    caller: &Caller,
    analyse: Analyse,
) -> Handled {
    let mut game = Game::new(analyse.position.into_inner()?)?;
    if let Some(played) = &analyse.played {
        game.play(played.get()?)?;
    }
    check_help_allowed(context, rooms, caller.player.id)?;

    let wants_explanation = analyse.explain || analyse.played.is_some();
    let explain_for = wants_explanation.then_some(analyse.players.unwrap_or(2));
    let search = Search::Analyse { game, explain_for };
    context.defer(caller, Task::Search(search), NextStep::AnswerAsHelp { game: None })
}

/// The turn that a player wants a hint for, which must be their own.
pub(super) fn own_turn(table: &Table, player: PlayerId) -> Result<HintTurn, Refusal> {
    let seat = table.require_seat(player)?;
    table.check_turn(seat, table.ply)?;
    Ok(HintTurn {
        code: table.code.clone(),
        ply: table.ply,
        game: table.game.clone(),
        players: table.seats_in_play().count(),
    })
}

pub(super) fn hint(
    context: &mut Context,
    rooms: &Rooms,
    caller: &Caller,
    game: RoomId,
    turn: HintTurn,
    step: u8,
) -> Handled {
    if !(1..=Hint::LAST_STEP).contains(&step) {
        let why = format!("A hint's step is 1 to {}.", Hint::LAST_STEP);
        return Err(Refusal::new(ErrorCode::BadMessage, why));
    }
    check_help_allowed(context, rooms, caller.player.id)?;

    let search = Search::Hint { turn, step };
    context.defer(caller, Task::Search(search), NextStep::AnswerAsHelp { game: Some(game) })
}

/// A review is help too, since the second leg of a match has the same deal as the first.
pub(super) fn review(
    context: &mut Context,
    rooms: &Rooms,
    caller: &Caller,
    page: MovesPage,
) -> Handled {
    check_help_allowed(context, rooms, caller.player.id)?;
    context.defer(caller, Task::Review(page), NextStep::Answer)
}

/// The legal moves are only the rules, so they are no help.
pub(super) fn legal(context: &mut Context, caller: &Caller, asked: PositionRef) -> Handled {
    let game = Game::new(asked.position.into_inner()?)?;
    context.defer(caller, Task::Legal(game), NextStep::Answer)
}

/// The analysis board is help, as an analysis is.
pub(super) fn explore(
    context: &mut Context,
    rooms: &Rooms,
    caller: &Caller,
    asked: Explore,
) -> Handled {
    check_help_allowed(context, rooms, caller.player.id)?;
    let search = Search::Explore(asked);
    context.defer(caller, Task::Search(search), NextStep::AnswerAsHelp { game: None })
}

/// A tabulation is help, since it lists the lost positions.
pub(super) fn tabulate(
    context: &mut Context,
    rooms: &Rooms,
    caller: &Caller,
    asked: Tabulate,
) -> Handled {
    let Tabulate { position, rows, largest, .. } = asked;
    let game = Game::new(position.into_inner()?)?;
    let fits = match rows {
        1 => largest <= Tabulate::MAX_ONE_ROW,
        2 => largest <= Tabulate::MAX_TWO_ROWS,
        _ => false,
    };
    if !fits {
        let why = format!(
            "A table has one row of up to {}, or two of up to {}.",
            Tabulate::MAX_ONE_ROW,
            Tabulate::MAX_TWO_ROWS
        );
        return Err(Refusal::new(ErrorCode::BadMessage, why));
    }
    check_help_allowed(context, rooms, caller.player.id)?;

    let search = Search::Tabulate { game, rows, largest };
    context.defer(caller, Task::Search(search), NextStep::AnswerAsHelp { game: None })
}

/// A draft has the answers to its tasks.
pub(super) fn draft(
    context: &mut Context,
    rooms: &Rooms,
    caller: &Caller,
    query: DraftQuery,
) -> Handled {
    check_help_allowed(context, rooms, caller.player.id)?;
    context.defer(caller, Task::Draft(query), NextStep::AnswerAsHelp { game: None })
}

/// The AI's moves are help too, since a player can give it the position of another game. A class's
/// game has its teacher's position, and a pupil of two classes must be able to do the tasks of both.
pub(super) fn check_new_game(
    context: &Context,
    rooms: &Rooms,
    caller: &Caller,
    setup: &Setup,
) -> Result<(), Refusal> {
    if !setup.has_skilled_ai() || setup.class.is_some() {
        return Ok(());
    }
    check_help_allowed(context, rooms, caller.player.id).map_err(|mut refusal| {
        let advice = match refusal.game {
            Some(_) => "Playing the computer counts as help, so finish or resign that game first.",
            None => "Playing the computer counts as help.",
        };
        refusal.message = format!("{} {advice}", refusal.message);
        refusal
    })
}

/// Why the AI must wait with a move: its opponent is in another game, which allows no help.
pub(super) struct Withheld {
    pub player: PlayerId,
    pub other_game: RoomId,
}

/// Says whether the AI must wait with its move in a game. No clock runs meanwhile.
pub(super) fn withheld(context: &Context, games: &Games, table: &Table) -> Option<Withheld> {
    if !table.setup.has_skilled_ai() {
        return None;
    }
    let find = |player: &Player, must_end_first: &dyn Fn(&Table) -> bool| {
        let mut played = games.played_by(context, player.id);
        let other = played.find(|other| forbids_help(context, other) && must_end_first(other))?;
        Some(Withheld { player: player.id, other_game: other.id })
    };

    let mut in_play = table.players_in_play();
    match (in_play.next(), in_play.next()) {
        // Of two games against the AI, the older goes on.
        (Some(player), None) => {
            find(player, &|other| !other.setup.has_skilled_ai() || other.id < table.id)
        }
        // To resign and watch two AI seats play on would be help all the same.
        (None, _) => table.players().find_map(|player| find(player, &|_| true)),
        (Some(_), Some(_)) => None,
    }
}

/// Whether the players of a game may have no help while it lasts.
fn forbids_help(context: &Context, table: &Table) -> bool {
    table.setup.rated.is_some() || !context.config.hints
}

pub(super) fn check_help_allowed(
    context: &Context,
    rooms: &Rooms,
    player: PlayerId,
) -> Result<(), Refusal> {
    check_classes_allow_help(context, rooms, player)?;
    check_games_allow_help(context, &rooms.games, player)
}

pub(super) fn check_classes_allow_help(
    context: &Context,
    rooms: &Rooms,
    player: PlayerId,
) -> Result<(), Refusal> {
    rooms.classes.attended_by(context, player).try_for_each(Class::check_help_allowed)
}

/// A step of the course is help, but not to a class that has been set that step.
pub(super) fn check_step_allowed(
    context: &Context,
    rooms: &Rooms,
    player: PlayerId,
    step: Option<&str>,
) -> Result<(), Refusal> {
    let is_set =
        |class: &Class| step.is_some_and(|step| class.tasks_of_step(step).next().is_some());
    if !rooms.classes.attended_by(context, player).any(is_set) {
        return check_help_allowed(context, rooms, player);
    }
    rooms.classes.attended_by(context, player).try_for_each(Class::check_not_paused)?;
    check_games_allow_help(context, &rooms.games, player)
}

fn check_games_allow_help(
    context: &Context,
    games: &Games,
    player: PlayerId,
) -> Result<(), Refusal> {
    let identities = context.players.memberships().identities(player);
    let mut played = identities.flat_map(|id| games.played_by(context, id));
    let Some(table) = played.find(|table| forbids_help(context, table)) else {
        return Ok(());
    };

    let rule = match table.setup.rated {
        Some(_) => "There is no help during a rated match",
        None => "The host allows no help during a game",
    };
    let why = format!("{rule}, and you are in game {}.", table.code);
    let mut refusal = Refusal::new(ErrorCode::Disabled, why);
    refusal.game = Some(table.code.clone());
    Err(refusal)
}
