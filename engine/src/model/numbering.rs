//! Moves and positions as numbers of a fixed shape, which is how a learning program takes them.

use foldhash::HashMap;

use crate::variants::MOST_HEAPS;
use crate::{BadPosition, Board, Fibonacci, Game, Move, MoveRange, Position};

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
    /// The rules that a position must share with the start.
    settings: Position,
}

impl Numbering {
    /// The most actions in a numbering.
    pub const MAX_ACTIONS: usize = 100_000;

    /// Numbers a game, unless it needs more than [`Numbering::MAX_ACTIONS`], or its pins could be
    /// split into more rows than a position may have.
    pub fn new(start: &Game) -> Result<Self, BadPosition> {
        let too_large = |why| BadPosition(format!("This game is too large to number: {why}."));

        let width: u64 = parts(start).iter().map(|part| part.rules().most_observed()).sum();
        if width > MOST_HEAPS as u64 {
            let why = format!("it could come to have {width} rows, and {MOST_HEAPS} is the most");
            return Err(too_large(why));
        }
        let most = Self::MAX_ACTIONS;
        let moves = MoveRange::list(&start.rules().possible_moves(), most)
            .ok_or_else(|| too_large(format!("it needs more than {most} actions")))?;

        Ok(Self {
            actions: moves.iter().cloned().zip(0..).collect(),
            moves,
            widths: parts(start).iter().map(|part| part.rules().most_observed() as usize).collect(),
            largest_observed: largest_heap(start),
            settings: settings(start),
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

    /// Whether these numbers also serve a game from another position: one that has the same rules,
    /// and is no larger. They serve every position that play can reach from the start.
    pub fn covers(&self, game: &Game) -> bool {
        let has_action = |played: Move| self.actions.contains_key(&played);
        let is_numbered = |range: &MoveRange| range.moves().all(has_action);
        let fits = |(part, &width): (&Board, &usize)| part.rules().most_observed() <= width as u64;

        settings(game) == self.settings
            && largest_heap(game) <= self.largest_observed
            && parts(game).iter().zip(&self.widths).all(fits)
            && game.rules().possible_moves().iter().all(is_numbered)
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
                    let start = self.actions[&first];
                    actions.extend(start..start + count as usize);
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

/// A position without all that play changes. It is only for comparing.
fn settings(game: &Game) -> Position {
    let mut position = game.position().clone();
    forget_play(&mut position.board);
    position
}

fn forget_play(board: &mut Board) {
    match board {
        Board::Sum(sum) => sum.parts.iter_mut().for_each(forget_play),
        Board::Count(count) => count.said = 0,
        Board::Fibonacci(game) => *game = Fibonacci { heaps: Vec::new(), limit: 0 },
        // In the others, play changes only the heaps.
        _ => board.forget_deal(),
    }
}

fn largest_heap(game: &Game) -> u64 {
    game.rules().heaps().iter().copied().max().unwrap_or(0)
}
