//! Python's `Game`: a game in progress whose moves are numbered, for loops that must be quick.

use std::sync::Arc;

use nimatron_engine::{Game, Level, Move, Numbering};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyTuple};
use pythonize::pythonize;

use crate::input::{read_game, read_level, read_move, read_players, refusal};
use crate::solving::choose_move;

/// A game in progress, in which each move has a number, called an action.
///
/// Seats count from 0, and seat 0 moves first. A game that needs more than `MAX_ACTIONS` actions
/// is refused.
#[pyclass(name = "Game", module = "nimatron")]
#[derive(Clone)]
pub struct NumberedGame {
    start: Arc<Start>,
    game: Game,
    /// The seat whose turn it is.
    #[pyo3(get)]
    mover: usize,
    /// The number of seats.
    #[pyo3(get)]
    players: usize,
}

/// What the copies of a game share.
struct Start {
    game: Game,
    numbering: Numbering,
}

#[pymethods]
impl NumberedGame {
    #[new]
    #[pyo3(signature = (position, *, players = 2))]
    fn new(
        position: &Bound<PyAny>,
        #[pyo3(from_py_with = read_players)] players: usize,
    ) -> PyResult<Self> {
        let game = read_start(position, players)?;
        let numbering = Numbering::new(&game).map_err(refusal)?;
        let start = Arc::new(Start { game: game.clone(), numbering });
        Ok(Self { start, game, mover: 0, players })
    }

    /// Start again, from the first position or from another that has the same rules and is no larger.
    #[pyo3(signature = (position = None))]
    fn reset(&mut self, position: Option<&Bound<PyAny>>) -> PyResult<()> {
        self.game = match position {
            Some(position) => self.check_covered(read_start(position, self.players)?)?,
            None => self.start.game.clone(),
        };
        self.mover = 0;
        Ok(())
    }

    /// The position now.
    #[getter]
    fn position<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize(py, self.game.position())?)
    }

    /// The number of actions, legal or not.
    #[getter]
    fn action_count(&self) -> usize {
        self.start.numbering.moves().len()
    }

    /// No number in an observation is above this one.
    #[getter]
    fn largest_observed(&self) -> u64 {
        self.start.numbering.largest_observed()
    }

    /// Return the position as a list of numbers, whose length never changes.
    fn observation(&self) -> Vec<u64> {
        self.start.numbering.observation(&self.game)
    }

    /// Return the actions that are legal now.
    fn legal_actions(&self) -> Vec<usize> {
        self.start.numbering.legal_actions(&self.game)
    }

    /// Play an action. One that is refused leaves the game as it was.
    fn play(&mut self, action: &Bound<PyAny>) -> PyResult<()> {
        if self.game.is_over() {
            return Err(refusal("The game is over. Call reset to start another."));
        }
        self.game.play(self.start.read_action(action)?).map_err(refusal)?;
        self.mover = (self.mover + 1) % self.players;
        Ok(())
    }

    /// Return whether no move is left.
    fn is_over(&self) -> bool {
        self.game.is_over()
    }

    /// Return the seats that have won, which are none until the game is over.
    fn winners(&self) -> Vec<usize> {
        if !self.game.is_over() {
            return Vec::new();
        }
        let ending = self.game.position().ending;
        let last_mover = (self.mover + self.players - 1) % self.players;
        (0..self.players).filter(|&seat| ending.is_won(seat == last_mover)).collect()
    }

    /// Return the computer's action at a level: "easy", "medium" or "hard".
    #[pyo3(
        signature = (level = Level::Hard, *, seed = None),
        text_signature = "($self, level='hard', *, seed=None)"
    )]
    fn choose(
        this: &Bound<Self>,
        #[pyo3(from_py_with = read_level)] level: Level,
        seed: Option<&Bound<PyAny>>,
    ) -> PyResult<usize> {
        // The search is on a copy, since another thread may play meanwhile.
        let Self { start, game, players, .. } = this.try_borrow()?.clone();
        start.action(&choose_move(this.py(), &game, level, players, seed)?)
    }

    /// Return the move that an action stands for.
    fn move_of<'py>(&self, action: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize(action.py(), self.start.read_action(action)?)?)
    }

    /// Return the action that stands for a move.
    fn action_of(&self, r#move: &Bound<PyAny>) -> PyResult<usize> {
        self.start.action(&read_move(r#move)?)
    }

    /// Return a game that goes on from here by itself.
    fn copy(&self) -> Self {
        self.clone()
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __deepcopy__(&self, _memo: &Bound<PyDict>) -> Self {
        self.clone()
    }

    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let args = (pythonize(py, self.start.game.position())?,);
        let keywords = [("players", self.players)].into_py_dict(py)?;
        (args, keywords).into_pyobject(py)
    }

    fn __getstate__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (self.position(py)?, self.mover).into_pyobject(py)
    }

    fn __setstate__(&mut self, state: (Bound<PyAny>, usize)) -> PyResult<()> {
        let (position, mover) = state;
        self.game = self.check_covered(read_game(&position)?)?;
        self.mover = mover % self.players;
        Ok(())
    }

    fn __repr__(&self) -> String {
        let turn = if self.game.is_over() {
            "over".into()
        } else {
            format!("seat {} to move", self.mover)
        };
        format!("<Game: {}, {}, {turn}>", self.game.title(), self.game.goal_text())
    }
}

impl NumberedGame {
    fn check_covered(&self, game: Game) -> PyResult<Game> {
        if self.start.numbering.covers(&game) {
            return Ok(game);
        }
        Err(refusal(format!(
            "{} does not fit in {}. It must have the same rules and ending, and be no larger.",
            game.title(),
            self.start.game.title()
        )))
    }
}

impl Start {
    fn read_action(&self, action: &Bound<PyAny>) -> PyResult<&Move> {
        let moves = self.numbering.moves();
        let played = action.extract().ok().and_then(|action: usize| moves.get(action));
        played.ok_or_else(|| {
            let last = moves.len() - 1;
            let is_move = action.is_instance_of::<PyDict>();
            let advice = if is_move { " To get a move's number, call action_of." } else { "" };
            refusal(format!("An action is a number from 0 to {last}, not {action:?}.{advice}"))
        })
    }

    fn action(&self, played: &Move) -> PyResult<usize> {
        let action = self.numbering.action(played);
        action.ok_or_else(|| refusal(format!("This game has no action to {played}.")))
    }
}

fn read_start(position: &Bound<PyAny>, players: usize) -> PyResult<Game> {
    Game::start(read_game(position)?.position().clone(), players).map_err(refusal)
}
