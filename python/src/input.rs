//! Reads Python's values as the engine's. Every refusal is a `ValueError` with one sentence.

use std::fmt::Display;

use nimatron_engine::{Game, Level, Move, Position};
use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};
use rand::SeedableRng;
use rand::rngs::StdRng;
use serde_json::{Map, Value};

/// No position is nested this deep, but a list that holds itself is.
const MOST_DEPTH: usize = 16;

const POSITION_EXAMPLES: &str =
    r#"{"variant": "nim", "ending": "misere", "heaps": [3, 5, 7]}, or preset("classic")"#;
const MOVE_EXAMPLE: &str = r#"{"heap": 0, "take": 1}"#;

pub fn refusal(sentence: impl Display) -> PyErr {
    PyValueError::new_err(sentence.to_string())
}

pub fn read_game(position: &Bound<PyAny>) -> PyResult<Game> {
    let fields = read_dict(position, "position", POSITION_EXAMPLES)?;
    Position::read(&fields).and_then(Game::new).map_err(refusal)
}

pub fn read_move(played: &Bound<PyAny>) -> PyResult<Move> {
    Move::read(&read_dict(played, "move", MOVE_EXAMPLE)?).map_err(refusal)
}

/// Reads a dict that the caller knows as `what`.
fn read_dict(object: &Bound<PyAny>, what: &str, example: &str) -> PyResult<Value> {
    if object.is_instance_of::<PyDict>() {
        return read_json(object);
    }
    let kind = object.get_type().name()?;
    Err(refusal(format!("A {what} must be a dict, not {kind}. For example: {example}.")))
}

pub fn read_level(level: &Bound<PyAny>) -> PyResult<Level> {
    let name = level.str()?;
    let name = name.to_string_lossy();
    name.parse().map_err(|advice| refusal(format!("There is no level \"{name}\"; {advice}.")))
}

pub fn read_players(players: &Bound<PyAny>) -> PyResult<usize> {
    let sentence = || format!("The number of players is a whole number from 2, not {players:?}.");
    players.extract().map_err(|_| refusal(sentence()))
}

/// With no seed, one is drawn from Python's `random`. So `random.seed` makes a run repeat, and a
/// forked worker does not copy its parent.
pub fn read_rng(py: Python, seed: Option<&Bound<PyAny>>) -> PyResult<StdRng> {
    let seed = match seed {
        Some(seed) => read_seed(seed)?,
        None => py.import("random")?.call_method1("getrandbits", (u64::BITS,))?.extract()?,
    };
    Ok(StdRng::seed_from_u64(seed))
}

fn read_seed(seed: &Bound<PyAny>) -> PyResult<u64> {
    let sentence = || format!("A seed is a whole number from 0 to 2**64 - 1, not {seed:?}.");
    seed.extract().map_err(|_| refusal(sentence()))
}

/// The engine reads JSON. `pythonize` could make that, but it refuses NumPy's numbers, and
/// overflows the stack on a list that holds itself.
pub fn read_json(object: &Bound<PyAny>) -> PyResult<Value> {
    read_nested(object, 0)
}

fn read_nested(object: &Bound<PyAny>, depth: usize) -> PyResult<Value> {
    if depth > MOST_DEPTH {
        return Err(refusal("These lists or dicts are nested too deeply."));
    }
    let read_inner = |inner: Bound<PyAny>| read_nested(&inner, depth + 1);

    if let Ok(flag) = object.cast::<PyBool>() {
        Ok(flag.is_true().into())
    } else if let Ok(number) = object.cast::<PyInt>() {
        Ok(read_int(number))
    } else if let Ok(text) = object.cast::<PyString>() {
        Ok(text.to_string_lossy().into())
    } else if let Ok(list) = object.cast::<PyList>() {
        list.iter().map(read_inner).collect()
    } else if let Ok(tuple) = object.cast::<PyTuple>() {
        tuple.iter().map(read_inner).collect()
    } else if let Ok(dict) = object.cast::<PyDict>() {
        let mut fields = Map::new();
        for (name, value) in dict {
            fields.insert(name.str()?.to_string_lossy().into(), read_inner(value)?);
        }
        Ok(fields.into())
    } else if object.is_none() {
        Ok(Value::Null)
    } else if let Ok(number) = object.cast::<PyFloat>() {
        Ok(number.value().into())
    } else if let Some(to_list) = object.getattr_opt(intern!(object.py(), "tolist"))? {
        // This turns NumPy's arrays and numbers, and PyTorch's, into Python's own.
        read_inner(to_list.call0()?)
    } else {
        let kind = object.get_type().name()?;
        Err(refusal(format!(
            "A position or a move is made of dicts, lists, numbers and text, not {kind}."
        )))
    }
}

/// A number that is too large is kept roughly, for the engine to refuse in its own words.
fn read_int(number: &Bound<PyInt>) -> Value {
    match number.extract::<i64>() {
        Ok(number) => number.into(),
        Err(_) => number.extract().unwrap_or(f64::MAX).into(),
    }
}
