//! A checked position, which changes only by legal moves.

use crate::solve::theory::Theory;
use crate::{BadPosition, Ending, IllegalMove, Move, MoveRange, Position};

/// A position that is known to be sound.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    position: Position,
}

impl Game {
    /// Checks a position. One with no move left is sound: its game is over.
    pub fn new(position: Position) -> Result<Self, BadPosition> {
        position.board.validate().map_err(BadPosition)?;
        Ok(Self { position })
    }

    /// Checks that this many players can start a game from a position.
    pub fn start(position: Position, players: usize) -> Result<Self, BadPosition> {
        let game = Self::new(position)?;
        if game.is_over() {
            return Err(BadPosition(
                "A game cannot start from a position that has no move.".into(),
            ));
        }
        game.check_players(players)?;
        Ok(game)
    }

    /// Checks that the variant seats this many players.
    pub fn check_players(&self, players: usize) -> Result<(), BadPosition> {
        let most = self.max_players();
        if (2..=most).contains(&players) {
            Ok(())
        } else if most == 2 {
            Err(BadPosition(format!("This game is for 2 players, not {players}.")))
        } else {
            Err(BadPosition(format!("This game is for 2 to {most} players, not {players}.")))
        }
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The most players that the variant seats.
    pub fn max_players(&self) -> usize {
        self.rules().max_players()
    }

    /// A short name for lists, such as `Nim 3-5-7`.
    pub fn title(&self) -> String {
        self.rules().title()
    }

    /// The rules in a sentence or two, the ending included.
    pub fn rules_text(&self) -> String {
        let does = self.rules().last_move().does;
        format!("{} Whoever {does} {}.", self.rules().describe(), self.last_move_outcome())
    }

    /// The ending in a few words, such as `taking the last stone loses`.
    pub fn goal_text(&self) -> String {
        let doing = self.rules().last_move().doing;
        format!("{doing} {}", self.last_move_outcome())
    }

    fn last_move_outcome(&self) -> &'static str {
        match self.ending() {
            Ending::Normal => "wins",
            Ending::Misere => "loses",
        }
    }

    /// Every legal move, as ranges.
    ///
    /// ```
    /// use nimatron_engine::{Ending, Game, MoveRange, Position, Span};
    ///
    /// let game = Game::new(Position::nim([0, 1_000_000], Ending::Normal))?;
    /// assert_eq!(game.legal(), [MoveRange::Take { heap: 1, take: Span(1, 1_000_000) }]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn legal(&self) -> Vec<MoveRange> {
        self.rules().legal()
    }

    /// Every legal move, one by one, unless there are more than `most`.
    pub fn legal_moves(&self, most: usize) -> Option<Vec<Move>> {
        MoveRange::list(&self.legal(), most)
    }

    /// Whether play has left more heaps, or more ranges of legal moves, than a position may have.
    /// [`Game::new`] refuses such a position. Only games of pins and sums can reach one.
    pub fn has_outgrown(&self) -> bool {
        self.rules().has_outgrown()
    }

    /// Whether no move is left.
    pub fn is_over(&self) -> bool {
        !self.rules().has_move()
    }

    /// Says whether a move is legal, and if not, why.
    pub fn check(&self, played: &Move) -> Result<(), IllegalMove> {
        self.rules().check(played).map_err(IllegalMove)
    }

    /// Plays a move. A refused move leaves the game as it was.
    pub fn play(&mut self, played: &Move) -> Result<(), IllegalMove> {
        self.check(played)?;
        self.position.board.apply(played);
        Ok(())
    }

    /// The game after a move.
    pub fn after(&self, played: &Move) -> Result<Self, IllegalMove> {
        let mut after = self.clone();
        after.play(played)?;
        Ok(after)
    }

    /// The game after a move that is known to be legal.
    pub(crate) fn after_legal(&self, played: &Move) -> Self {
        let board = self.position.board.after(played);
        Self { position: Position { board, ending: self.ending() } }
    }

    /// The same board, under the other ending.
    pub(crate) fn with_other_ending(&self) -> Self {
        let mut other = self.clone();
        other.position.ending = match self.ending() {
            Ending::Normal => Ending::Misere,
            Ending::Misere => Ending::Normal,
        };
        other
    }

    /// The nearest number of players that the variant seats.
    pub(crate) fn clamp_players(&self, players: usize) -> usize {
        players.clamp(2, self.max_players())
    }

    pub(crate) fn ending(&self) -> Ending {
        self.position.ending
    }

    pub(crate) fn rules(&self) -> &dyn Theory {
        self.position.board.rules()
    }
}
