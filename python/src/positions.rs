//! The functions that make positions and play in them. None of them searches.

use nimatron_client::words;
use nimatron_engine::{Game, Numbering, PositionSpec, Preset};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use pythonize::pythonize;
use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::input::{read_game, read_json, read_move, read_rng, refusal};

/// Return the well-known games, each with its `name`, `title`, `rules`, `position` and
/// `max_players`.
#[pyfunction]
pub fn presets(py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
    Ok(pythonize(py, &Preset::all(&mut fixed_rng()))?)
}

/// Return the position of a well-known game, with any of its fields changed.
///
/// For example: `preset("marienbad")`, or `preset("kayles", heaps=[9], ending="misere")`.
#[pyfunction]
#[pyo3(signature = (name, **changes))]
pub fn preset<'py>(
    name: &Bound<'py, PyAny>,
    changes: Option<&Bound<PyDict>>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = name.py();
    let mut spec = PositionSpec::default();
    spec.preset = Some(name.str()?.to_string());
    for (field, value) in changes.into_iter().flatten() {
        spec.changes.insert(field.to_string(), read_json(&value)?);
    }

    let mut rng = if spec.is_dealt() { read_rng(py, None)? } else { fixed_rng() };
    let presets = Preset::all(&mut rng);
    let game = spec.resolve(&presets).and_then(Game::new).map_err(refusal)?;
    Ok(pythonize(py, game.position())?)
}

/// A generator for when nobody has asked for a deal. It draws nothing from Python's `random`.
fn fixed_rng() -> StdRng {
    StdRng::seed_from_u64(0)
}

/// Return every legal move. If there are more than `MAX_ACTIONS`, use `legal_ranges`.
#[pyfunction]
pub fn legal_moves<'py>(position: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let most = Numbering::MAX_ACTIONS;
    let moves = read_game(position)?.legal_moves(most).ok_or_else(|| {
        refusal(format!("This position has more than {most} moves; legal_ranges describes them."))
    })?;
    Ok(pythonize(position.py(), &moves)?)
}

/// Return the legal moves as ranges, each a move with `[least, most]` in place of its counts.
#[pyfunction]
pub fn legal_ranges<'py>(position: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    // By way of JSON a span becomes a list, as in the protocol, and not a tuple.
    let ranges = serde_json::json!(read_game(position)?.legal());
    Ok(pythonize(position.py(), &ranges)?)
}

/// Return the position after a move. The position that was passed stays as it is.
#[pyfunction]
pub fn play<'py>(
    position: &Bound<'py, PyAny>,
    r#move: &Bound<PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    let mut game = read_game(position)?;
    game.play(&read_move(r#move)?).map_err(refusal)?;
    Ok(pythonize(position.py(), game.position())?)
}

/// Return whether no move is left.
#[pyfunction]
pub fn is_over(position: &Bound<PyAny>) -> PyResult<bool> {
    Ok(read_game(position)?.is_over())
}

/// Return the position as text, with a line for each heap.
#[pyfunction]
pub fn render(position: &Bound<PyAny>) -> PyResult<String> {
    Ok(words::board(read_game(position)?.position()).join("\n"))
}
