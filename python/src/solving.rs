//! The functions that may search. Each lets Python's other threads run meanwhile.

use nimatron_engine::{Budget, Game, Level, Move};
use pyo3::prelude::*;
use pythonize::pythonize;

use crate::input::{read_game, read_level, read_players, read_rng, refusal};

/// Return who wins a game of two, and how: `mover_wins`, `winning_moves` and, in normal play,
/// `grundy`.
#[pyfunction]
pub fn analyse<'py>(position: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let py = position.py();
    let game = read_game(position)?;
    let analysis = py.detach(|| game.analyse(&mut Budget::default())).map_err(refusal)?;
    Ok(pythonize(py, &analysis)?)
}

/// Return why a position is won or lost: a `summary`, its `reasons`, and any `winning` move.
#[pyfunction]
#[pyo3(signature = (position, *, players = 2))]
pub fn explain<'py>(
    position: &Bound<'py, PyAny>,
    #[pyo3(from_py_with = read_players)] players: usize,
) -> PyResult<Bound<'py, PyAny>> {
    let py = position.py();
    let game = read_game_for(position, players)?;
    let explanation = py.detach(|| game.explain(players, &mut Budget::default()));
    let explanation = explanation.map_err(refusal)?;
    // By way of JSON its pairs become lists, as in the protocol, and not tuples.
    Ok(pythonize(py, &serde_json::json!(explanation))?)
}

/// Return the computer's move at a level: "easy", "medium" or "hard".
///
/// Where the best move is too hard to find, it is any legal move; see `is_solved`.
#[pyfunction]
#[pyo3(
    signature = (position, level = Level::Hard, *, players = 2, seed = None),
    text_signature = "(position, level='hard', *, players=2, seed=None)"
)]
pub fn choose<'py>(
    position: &Bound<'py, PyAny>,
    #[pyo3(from_py_with = read_level)] level: Level,
    #[pyo3(from_py_with = read_players)] players: usize,
    seed: Option<&Bound<PyAny>>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = position.py();
    let game = read_game_for(position, players)?;
    Ok(pythonize(py, &choose_move(py, &game, level, players, seed)?)?)
}

/// Return whether "hard" finds the best move here and in every position to come.
#[pyfunction]
#[pyo3(signature = (position, *, players = 2))]
pub fn is_solved(
    position: &Bound<PyAny>,
    #[pyo3(from_py_with = read_players)] players: usize,
) -> PyResult<bool> {
    let game = read_game_for(position, players)?;
    Ok(position.py().detach(|| game.is_solved(players, &mut Budget::default())))
}

pub fn choose_move(
    py: Python,
    game: &Game,
    level: Level,
    players: usize,
    seed: Option<&Bound<PyAny>>,
) -> PyResult<Move> {
    let mut rng = read_rng(py, seed)?;
    py.detach(|| game.choose_or_random(level, players, &mut rng, &mut Budget::default()))
        .ok_or_else(|| refusal("The game is over, so there is no move to choose."))
}

fn read_game_for(position: &Bound<PyAny>, players: usize) -> PyResult<Game> {
    let game = read_game(position)?;
    game.check_players(players).map_err(refusal)?;
    Ok(game)
}
