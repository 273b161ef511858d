//! Requests for the coach's help, and who may have it. The workers do the mathematics.

use nimatron_engine::Game;
use nimatron_protocol::{Analyse, ErrorCode, Hint, MAX_NUMBER, PositionRef, PuzzleQuery, Refusal};
use rand::RngExt;

use super::caller::Caller;
use super::context::Context;
use super::event::Handled;
use super::games::Games;
use super::jobs::NextStep;
use crate::model::{HintTurn, MovesPage, PlayerId, RoomId, Search, Setup, Table, Task};

const PLAYING_THE_AI: &str =
    " Playing the computer counts as help, so finish or resign that game first.";

/// An analysis counts as help in every game that the player is playing.
pub(super) fn analyse(
    context: &mut Context,
    games: &Games,
    caller: &Caller,
    analyse: Analyse,
) -> Handled {
    let mut game = Game::new(analyse.position.into_inner()?)?;
    if let Some(played) = &analyse.played {
        game.play(played.get()?)?;
    }
    check_help_allowed(context, games, caller.player.id)?;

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
    games: &Games,
    caller: &Caller,
    game: RoomId,
    turn: HintTurn,
    step: u8,
) -> Handled {
    if !(1..=Hint::LAST_STEP).contains(&step) {
        let why = format!("A hint's step is 1 to {}.", Hint::LAST_STEP);
        return Err(Refusal::new(ErrorCode::BadMessage, why));
    }
    check_help_allowed(context, games, caller.player.id)?;

    let search = Search::Hint { turn, step };
    context.defer(caller, Task::Search(search), NextStep::AnswerAsHelp { game: Some(game) })
}

/// A review is help too, since the second leg of a match has the same deal as the first.
pub(super) fn review(
    context: &mut Context,
    games: &Games,
    caller: &Caller,
    page: MovesPage,
) -> Handled {
    check_help_allowed(context, games, caller.player.id)?;
    context.defer(caller, Task::Review(page), NextStep::Answer)
}

/// The legal moves are only the rules, so they are no help.
pub(super) fn legal(context: &mut Context, caller: &Caller, asked: PositionRef) -> Handled {
    let game = Game::new(asked.position.into_inner()?)?;
    context.defer(caller, Task::Legal(game), NextStep::Answer)
}

/// A puzzle is the server's choice of position, so it is no help in any game.
pub(super) fn puzzle(context: &mut Context, caller: &Caller, mut query: PuzzleQuery) -> Handled {
    if query.seed.is_none() {
        query.seed = Some(context.rng.random_range(0..=MAX_NUMBER));
    }
    context.defer(caller, Task::Puzzle(query), NextStep::Answer)
}

/// The AI's moves are help too, since a player can give it the position of another game.
pub(super) fn check_new_game(
    context: &Context,
    games: &Games,
    caller: &Caller,
    setup: &Setup,
) -> Result<(), Refusal> {
    if !setup.has_skilled_ai() {
        return Ok(());
    }
    check_no_game_forbids(context, games.played_by(context, caller.player.id), PLAYING_THE_AI)
}

/// For the same reason, a game against the AI that began before one without help must wait for it.
pub(super) fn check_move(
    context: &Context,
    games: &Games,
    caller: &Caller,
    game: RoomId,
) -> Result<(), Refusal> {
    let player = caller.player.id;
    let is_own_against_ai =
        |table: &Table| table.setup.has_skilled_ai() && table.seat_of(player).is_some();
    if !games.get(game).is_some_and(|game| is_own_against_ai(game.table())) {
        return Ok(());
    }
    // Two games against the AI must not each wait for the other.
    let others = games.played_by(context, player).filter(|table| !table.setup.has_skilled_ai());
    check_no_game_forbids(context, others, PLAYING_THE_AI)
}

fn check_help_allowed(context: &Context, games: &Games, player: PlayerId) -> Result<(), Refusal> {
    check_no_game_forbids(context, games.played_by(context, player), "")
}

/// Refuses help to someone who is playing these games. `advice` ends the refusal.
fn check_no_game_forbids<'a>(
    context: &Context,
    played: impl Iterator<Item = &'a Table>,
    advice: &str,
) -> Result<(), Refusal> {
    for table in played {
        let rule = if table.setup.rated.is_some() {
            "There is no help during a rated match"
        } else if !context.config.hints {
            "The host allows no help during a game"
        } else {
            continue;
        };
        let why = format!("{rule}, and you are in game {}.{advice}", table.code);
        return Err(Refusal::new(ErrorCode::Disabled, why));
    }
    Ok(())
}
