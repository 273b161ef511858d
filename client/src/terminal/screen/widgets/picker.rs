//! Builds a move from keys and clicks, out of the ranges that the server calls legal.

use crossterm::event::KeyCode;
use nimatron_protocol::{Move, MoveRange, Position};

use super::adjustment::Adjustment;
use super::field::Field;
use super::selection::HeapMoves;
use crate::parse_move;
use crate::terminal::screen::input::Input;

/// What an input has done to a picker.
pub enum Picked {
    /// The input is not one of the picker's.
    Ignored,
    Changed,
    /// The player wants to play this move.
    Confirmed(Move),
    /// The input makes no sense now, as this sentence explains.
    Refused(String),
}

/// The move that a player is selecting or typing.
#[derive(Default)]
pub struct Picker {
    pub legal: Vec<MoveRange>,
    /// The heap that the cursor is on, counted through all the games of a sum.
    pub cursor: Option<usize>,
    pub selected: Option<Move>,
    /// The text of the move, if it is being typed.
    pub typed: Option<Field>,
}

impl Picker {
    pub fn is_legal(&self, played: &Move) -> bool {
        self.legal.iter().any(|range| range.contains(played))
    }

    /// Whether nothing is selected or typed.
    pub fn is_empty(&self) -> bool {
        self.selected.is_none() && self.typed.is_none()
    }

    /// Forgets what is selected or typed, and takes the cursor off the board.
    pub fn clear(&mut self) {
        self.cursor = None;
        self.selected = None;
        self.typed = None;
    }

    /// The other kind of move that the space bar offers in the cursor's heap, if there is one.
    pub fn toggle_action(&self, position: &Position) -> Option<&'static str> {
        HeapMoves::all(&position.board, &self.legal).get(self.cursor?)?.toggle_action()
    }

    pub fn input(&mut self, position: &Position, input: Input) -> Picked {
        if let Some(picked) = self.type_move(position, input) {
            return picked;
        }

        match input {
            Input::Key(KeyCode::Enter) => match &self.selected {
                Some(played) => Picked::Confirmed(played.clone()),
                None => Picked::Refused(
                    "Choose a move first: use the arrows, click, or type it.".into(),
                ),
            },
            Input::Key(KeyCode::Esc) if !self.is_empty() => {
                self.clear();
                Picked::Changed
            }
            _ => self.select(position, input),
        }
    }

    /// Deals with an input if it begins, edits or ends a typed move.
    fn type_move(&mut self, position: &Position, input: Input) -> Option<Picked> {
        // These small letters are no command's, so `take 3 from row 2` and `both 3` can be typed.
        if let Input::Key(KeyCode::Char(
            '0'..='9' | 'A'..='Z' | 'a' | 'b' | 'r' | 's' | 't' | '{',
        )) = input
        {
            self.typed.get_or_insert_default();
        }
        let field = self.typed.as_mut()?;

        if input == Input::Key(KeyCode::Enter) {
            return match parse_move(&field.text, position) {
                Ok(played) => Some(Picked::Confirmed(played)),
                Err(why) => Some(Picked::Refused(why)),
            };
        }
        if !field.input(input) {
            return None;
        }

        self.selected = parse_move(&field.text, position).ok();
        if field.text.is_empty() {
            self.typed = None;
        }
        Some(Picked::Changed)
    }

    /// Moves the cursor or changes the selection. A click that changes nothing confirms.
    fn select(&mut self, position: &Position, input: Input) -> Picked {
        let Some(adjustment) = Adjustment::from_input(input) else { return Picked::Ignored };
        let heaps = HeapMoves::all(&position.board, &self.legal);
        let playable: Vec<usize> =
            (0..heaps.len()).filter(|&heap| heaps[heap].has_move()).collect();

        if let Input::Stone { heap, .. } = input
            && !playable.contains(&heap)
        {
            return Picked::Refused("There is no move in that row.".into());
        }
        let Some(heap) = self.next_cursor(input, &playable) else { return Picked::Ignored };

        let before = self.selected.take();
        self.selected = heaps[heap].adjust(before.as_ref(), adjustment);
        self.cursor = Some(heap);
        self.typed = None;

        match (input, before) {
            (Input::Stone { .. }, Some(before)) if self.selected.as_ref() == Some(&before) => {
                Picked::Confirmed(before)
            }
            _ => Picked::Changed,
        }
    }

    /// The heap that an input acts on, among those that have a move.
    fn next_cursor(&self, input: Input, playable: &[usize]) -> Option<usize> {
        let first = playable.first().copied();
        let last = playable.last().copied();
        let mut heaps = playable.iter().copied();

        match input.with_vi_keys() {
            Input::Stone { heap, .. } => Some(heap),
            Input::Key(KeyCode::Down | KeyCode::Tab) => {
                heaps.find(|&heap| Some(heap) > self.cursor).or(first)
            }
            Input::Key(KeyCode::Up | KeyCode::BackTab) => {
                heaps.rfind(|&heap| Some(heap) < self.cursor).or(last)
            }
            _ => self.cursor.or(first),
        }
    }
}
