//! Moves and positions as numbers of a fixed shape, which is how a learning program takes them.

use foldhash::HashMap;

use crate::{BadPosition, Board, Game, Move, MoveRange};

/// Numbers for all that can happen in a game that starts from one position.
///
/// An *action* is the number of a move, and means that same move for the whole game. An
/// *observation* is a list of a fixed length, which tells the game's positions apart.
///
/// ```
/// use nimatron_engine::{Ending, Game, Move, Numbering, Position};
///
/// let mut game = Game::new(Position::nim([1, 3], Ending::Normal))?;
/// let numbering = Numbering::new(&game)?;
/// assert_eq!(numbering.moves()[2], Move::Take { heap: 1, take: 2 });
///
/// game.play(&numbering.moves()[2])?;
/// assert_eq!(numbering.legal_actions(&game), [0, 1]);
/// assert_eq!(numbering.observation(&game), [1, 1]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Numbering {
    moves: Vec<Move>,
    actions: HashMap<Move, usize>,
    /// How many of an observation's numbers belong to each part of the board.
    widths: Vec<usize>,
    largest_observed: u64,
}

impl Numbering {
    /// The most actions in a numbering.
    pub const MAX_ACTIONS: usize = 100_000;

    /// Numbers a game, unless it needs more than [`Numbering::MAX_ACTIONS`].
    pub fn new(start: &Game) -> Result<Self, BadPosition> {
        let most = Self::MAX_ACTIONS;
        let ranges: Vec<MoveRange> = start.rules().possible_moves().take(most + 1).collect();
        let moves = MoveRange::list(&ranges, most).ok_or_else(|| {
            BadPosition(format!(
                "This game needs more than {most} actions, which is the most that can be \
                 numbered. Use fewer stones."
            ))
        })?;

        let widths = parts(start).iter().map(|part| part.rules().most_observed() as usize);
        Ok(Self {
            actions: moves.iter().cloned().zip(0..).collect(),
            moves,
            widths: widths.collect(),
            largest_observed: largest_heap(start),
        })
    }

    /// The move of each action. Some of them may never become legal.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The action of a move, if it has one.
    pub fn action(&self, played: &Move) -> Option<usize> {
        self.actions.get(played).copied()
    }

    /// No number in an observation is above this one.
    pub fn largest_observed(&self) -> u64 {
        self.largest_observed
    }

    /// Whether these numbers also serve a game from another position. They serve every position
    /// that play can reach from the start.
    pub fn covers(&self, game: &Game) -> bool {
        let is_numbered = |range: MoveRange| range.moves().all(|it| self.actions.contains_key(&it));
        let fits = |(part, &width): (&Board, &usize)| part.rules().most_observed() <= width as u64;

        largest_heap(game) <= self.largest_observed
            && parts(game).len() == self.widths.len()
            && parts(game).iter().zip(&self.widths).all(fits)
            && game.rules().possible_moves().all(is_numbered)
    }

    /// The actions that are legal in a game.
    ///
    /// # Panics
    ///
    /// It may, if these numbers do not [cover](Numbering::covers) the game.
    pub fn legal_actions(&self, game: &Game) -> Vec<usize> {
        let legal = game.legal();
        let mut actions = Vec::with_capacity(MoveRange::total(&legal) as usize);
        for range in &legal {
            match range.as_run() {
                // Moves that follow each other have actions that do, so one look-up finds them all.
                Some((first, count)) => {
                    actions.extend((self.actions[&first]..).take(count as usize))
                }
                None => actions.extend(range.moves().map(|played| self.actions[&played])),
            }
        }
        actions
    }

    /// The observation of a game that these numbers cover.
    ///
    /// It is the size of each heap, and a 0 for each further row that pins may be split into.
    /// Fibonacci Nim adds the most that the mover may take. A sum has each of its parts in turn.
    pub fn observation(&self, game: &Game) -> Vec<u64> {
        let mut observation = Vec::new();
        for (part, &width) in parts(game).iter().zip(&self.widths) {
            let end = observation.len() + width;
            observation.extend_from_slice(&part.rules().observed());
            observation.resize(end, 0);
        }
        observation
    }
}

/// The boards of a sum, or else the one board.
fn parts(game: &Game) -> &[Board] {
    match &game.position().board {
        Board::Sum(sum) => &sum.parts,
        board => std::slice::from_ref(board),
    }
}

fn largest_heap(game: &Game) -> u64 {
    game.rules().heaps().iter().copied().max().unwrap_or(0)
}
