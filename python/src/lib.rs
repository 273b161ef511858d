//! The module `nimatron._native`, which joins Python to the engine and to the `nimatron` program.
//!
//! The doc comments of what it exports are Python's docstrings, and `_native.pyi` has their types.
#![cfg(feature = "extension")]

mod command;
mod game;
mod input;
mod positions;
mod solving;

#[pyo3::pymodule]
mod _native {
    use nimatron_engine::{Board, Level, Numbering};
    use pyo3::prelude::*;
    use pyo3::types::PyTuple;

    #[pymodule_export]
    use crate::command::run_command;
    #[pymodule_export]
    use crate::game::NumberedGame;
    #[pymodule_export]
    use crate::positions::{is_over, legal_moves, legal_ranges, play, preset, presets, render};
    #[pymodule_export]
    use crate::solving::{analyse, choose, explain, is_solved};

    #[pymodule_export]
    const MAX_ACTIONS: usize = Numbering::MAX_ACTIONS;

    #[pymodule_init]
    fn add_constants(module: &Bound<'_, PyModule>) -> PyResult<()> {
        let py = module.py();
        module.add("VARIANTS", PyTuple::new(py, Board::VARIANTS)?)?;
        module.add("LEVELS", PyTuple::new(py, Level::ALL.iter().map(Level::to_string))?)?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
