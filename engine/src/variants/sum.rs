//! Sums of different games, solved by Sprague and Grundy's theorem.

use std::borrow::Cow;

use itertools::Itertools;
use rand::Rng;
use serde_json::Value;

use super::heaps;
use crate::coach::method::Method;
use crate::coach::methods::common::CommonStep;
use crate::coach::methods::values::{self, ValuedGame};
use crate::model::changes::Changes;
use crate::model::fields::Fields;
use crate::model::rules::{LastMove, Named, Rules, Variant};
use crate::solve::search::Search;
use crate::solve::theory::{Theory, general_mover_wins, general_winning_moves, method_by_search};
use crate::{
    Board, Count, Ending, Figure, Kayles, Move, MoveRange, Nim, Subtraction, Sum, TooHard,
};

/// The most games in a sum.
const MOST_PARTS: usize = 64;

const NESTED_SUM: &str = "A sum cannot hold a sum.";

/// One of the games in a sum.
struct Part<'a> {
    index: usize,
    rules: &'a dyn Theory,
}

impl Part<'_> {
    /// Some of this game's moves, as moves in the sum.
    fn in_sum(&self, moves: Vec<Move>) -> Vec<Move> {
        moves.into_iter().map(|played| played.in_part(self.index)).collect()
    }

    /// The method for a sum in which no other game has a move.
    fn method_alone(&self, ending: Ending, search: &mut Search) -> Result<Method, TooHard> {
        let mut method = self.rules.method(ending, search)?;
        // The heaps of one part are not the heaps of the whole board.
        for figure in &mut method.figures {
            if let Figure::Columns(columns) = figure {
                columns.stones = false;
            }
        }
        method.part = Some(self.index);
        method.begin_with(CommonStep::OnlyGame { game: self.index });
        Ok(method)
    }
}

impl Sum {
    fn heap_count(&self) -> usize {
        self.parts.iter().map(|part| part.heaps().len()).sum()
    }

    /// The games that have a move.
    fn playable_parts(&self) -> impl Iterator<Item = Part<'_>> {
        self.parts
            .iter()
            .enumerate()
            .map(|(index, board)| Part { index, rules: board.rules() })
            .filter(|part| part.rules.has_move())
    }

    /// Some ranges of moves from each game that has a move, as moves in the sum.
    fn ranges_of_parts(&self, ranges_of: impl Fn(&dyn Theory) -> Vec<MoveRange>) -> Vec<MoveRange> {
        let mut ranges = Vec::new();
        for part in self.playable_parts() {
            for range in ranges_of(part.rules) {
                ranges.push(MoveRange::Part { part: part.index, range: Box::new(range) });
            }
        }
        ranges
    }

    /// The only game that has a move. Its own formula then holds, in either ending.
    fn only_playable_part(&self) -> Option<Part<'_>> {
        self.playable_parts().exactly_one().ok()
    }
}

/// A sentence about the game at an index, with that game's number before it.
fn about_part(index: usize, sentence: &str) -> String {
    format!("Game {}: {sentence}", index + 1)
}

fn read_part(sum: &Fields, value: &Value) -> Result<Board, String> {
    let mut fields = sum.inner("part", value)?;
    if value["variant"] == "sum" {
        return Err(NESTED_SUM.into());
    }
    let part = Board::read(&mut fields)?;
    fields.finish()?;
    Ok(part)
}

impl Variant for Sum {
    fn read(fields: &mut Fields) -> Result<Self, String> {
        let mut parts = Vec::new();
        for (index, value) in fields.list("parts")?.iter().enumerate() {
            parts.push(read_part(fields, value).map_err(|why| about_part(index, &why))?);
        }
        Ok(Self { parts })
    }

    fn presets(_: &mut dyn Rng) -> Vec<Named<Self>> {
        let parts = vec![
            Nim { heaps: vec![3, 5] }.into(),
            Subtraction { heaps: vec![10], takes: vec![1, 2, 3] }.into(),
            Kayles { heaps: vec![7] }.into(),
        ];
        vec![Named::new("sum", "Three games at once", Self { parts }, Ending::Normal)]
    }

    /// Nim on all the heaps but the last, and another game on that one.
    fn usual(heaps: &[u64]) -> Vec<Self> {
        let &[_, .., last] = heaps else {
            return Vec::new();
        };
        let nim = Nim { heaps: heaps[..heaps.len() - 1].into() };
        let others: [Board; 2] = [
            Subtraction { heaps: vec![last], takes: vec![1, 3, 4] }.into(),
            Count { target: last, step: 3, said: 0, opening: None }.into(),
        ];
        others.map(|other| Self { parts: vec![nim.clone().into(), other] }).into()
    }
}

impl Rules for Sum {
    fn validate(&self) -> Result<(), String> {
        if self.parts.len() > MOST_PARTS {
            return Err(format!("A sum has at most {MOST_PARTS} parts, not {}.", self.parts.len()));
        }
        if let Some(index) = self.parts.iter().position(|part| matches!(part, Board::Sum(_))) {
            return Err(about_part(index, NESTED_SUM));
        }
        heaps::validate_count(self.heap_count(), heaps::MOST_HEAPS)?;

        for (index, part) in self.parts.iter().enumerate() {
            part.validate().map_err(|why| about_part(index, &why))?;
        }
        heaps::validate_ranges(self.range_count())
    }

    fn has_outgrown(&self) -> bool {
        self.heap_count() > heaps::MOST_HEAPS || self.range_count() > heaps::MOST_RANGES
    }

    fn title(&self) -> String {
        let titles = self.parts.iter().map(|part| part.rules().title()).join(" + ");
        if titles.len() <= 48 { titles } else { format!("Sum of {} games", self.parts.len()) }
    }

    fn describe(&self) -> String {
        let mut sentences = vec!["Each turn, move in one of the games.".to_owned()];
        for (index, part) in self.parts.iter().enumerate() {
            sentences.push(about_part(index, &part.rules().describe()));
        }
        sentences.join(" ")
    }

    fn last_move(&self) -> LastMove {
        LastMove::of_any_kind()
    }

    fn heaps(&self) -> Cow<'_, [u64]> {
        self.parts.iter().flat_map(|part| part.heaps().into_owned()).collect()
    }

    fn weight(&self) -> u64 {
        self.parts.iter().map(|part| part.rules().weight() + 8).sum()
    }

    fn settings_weight(&self) -> u64 {
        self.parts.iter().map(|part| part.rules().settings_weight()).sum()
    }

    fn has_move(&self) -> bool {
        self.playable_parts().next().is_some()
    }

    fn legal(&self) -> Vec<MoveRange> {
        self.ranges_of_parts(|rules| rules.legal())
    }

    fn range_count(&self) -> usize {
        self.playable_parts().map(|part| part.rules.range_count()).sum()
    }

    fn possible_moves(&self) -> Vec<MoveRange> {
        self.ranges_of_parts(|rules| rules.possible_moves())
    }

    fn check(&self, played: &Move) -> Result<(), String> {
        let Move::Part { part, played } = played else {
            return Err("A move in a sum names a \"part\" and the \"move\" there.".into());
        };
        let Some(board) = self.parts.get(*part) else {
            let number = part.saturating_add(1);
            let count = self.parts.len();
            return Err(format!("There is no game {number}; the games are 1 to {count}."));
        };
        board.rules().check(played).map_err(|why| about_part(*part, &why))
    }

    fn apply(&mut self, played: &Move) {
        if let Move::Part { part, played } = played {
            self.parts[*part].apply(played);
        }
    }

    fn forget_deal(&mut self) {
        for part in &mut self.parts {
            part.forget_deal();
        }
    }

    fn normalise(&mut self) {
        for part in &mut self.parts {
            part.normalise();
        }
    }

    fn complete(&self, changes: &mut Changes) -> Result<(), String> {
        match changes.heaps()? {
            Some(_) => Err("A sum has no rows of its own to set.".into()),
            None => Ok(()),
        }
    }
}

impl Theory for Sum {
    fn values(&self, search: &mut Search) -> Result<Vec<u64>, TooHard> {
        let mut values = Vec::new();
        for part in self.playable_parts() {
            values.extend(part.rules.values(search)?);
        }
        Ok(values)
    }

    fn moves_to(
        &self,
        targets: &[u64],
        most: usize,
        search: &mut Search,
    ) -> Result<Vec<Move>, TooHard> {
        let mut found = Vec::new();
        let mut start = 0;
        for part in self.playable_parts() {
            let end = start + part.rules.values(search)?.len();
            let moves = part.rules.moves_to(&targets[start..end], most - found.len(), search)?;
            found.extend(part.in_sum(moves));
            start = end;
        }
        Ok(found)
    }

    fn spend_worst_moves_to(&self, search: &mut Search) -> Result<(), TooHard> {
        self.playable_parts().try_for_each(|part| part.rules.spend_worst_moves_to(search))
    }

    fn is_tame(&self) -> bool {
        self.playable_parts().all(|part| part.rules.is_tame())
    }

    fn mover_wins(&self, ending: Ending, search: &mut Search) -> Result<bool, TooHard> {
        match self.only_playable_part() {
            Some(part) => part.rules.mover_wins(ending, search),
            None => general_mover_wins(self, ending, search),
        }
    }

    fn winning_moves(
        &self,
        ending: Ending,
        most: usize,
        search: &mut Search,
    ) -> Result<Vec<Move>, TooHard> {
        match self.only_playable_part() {
            Some(part) => Ok(part.in_sum(part.rules.winning_moves(ending, most, search)?)),
            None => general_winning_moves(self, ending, most, search),
        }
    }

    fn lists_every_win(&self) -> bool {
        self.only_playable_part().is_none_or(|part| part.rules.lists_every_win())
    }

    fn method(&self, ending: Ending, search: &mut Search) -> Result<Method, TooHard> {
        if let Some(part) = self.only_playable_part() {
            return part.method_alone(ending, search);
        }
        if !self.is_decided_by_values(ending) {
            return method_by_search(self, ending, search);
        }

        let games = self
            .playable_parts()
            .map(|part| ValuedGame { game: Some(part.index), board: part.rules });
        values::method(&games.collect_vec(), ending, search)
    }
}
