//! Sums of different games, solved by Sprague and Grundy's theorem.

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::Serialize;

use super::heaps;
use crate::coach::explanation::Reasoning;
use crate::model::changes::Changes;
use crate::model::fields::Fields;
use crate::model::rules::{Rules, Theory, Variant};
use crate::solve::formulas::nim_sum;
use crate::solve::search::Search;
use crate::{Board, Count, Ending, Move, MoveRange, Nim, Subtraction, TooHard};

const MOST_PARTS: usize = 64;

/// Several games side by side; each turn is a move in one of them.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
pub struct Sum {
    /// The games. None is a sum, and the sum's ending is the only one.
    pub parts: Vec<Board>,
}

impl Sum {
    fn live(&self) -> impl Iterator<Item = (usize, &dyn Theory)> {
        self.parts.iter().map(Board::rules).enumerate().filter(|(_, rules)| rules.has_move())
    }

    /// The only part that has a move. Its own formula then holds, in either ending.
    fn sole(&self) -> Option<(usize, &dyn Theory)> {
        let mut live = self.live();
        live.next().filter(|_| live.next().is_none())
    }
}

impl Variant for Sum {
    fn read(fields: &mut Fields) -> Result<Self, String> {
        let mut parts = Vec::new();
        for (value, number) in fields.list("parts")?.iter().zip(1..) {
            let read = || {
                let mut fields = fields.inner("part", value)?;
                if value["variant"] == "sum" {
                    return Err("A sum cannot hold a sum.".into());
                }
                let part = Board::read(&mut fields)?;
                fields.finish().map(|()| part)
            };
            parts.push(read().map_err(|why| in_game(number, &why))?);
        }
        Ok(Self { parts })
    }

    fn usual(heaps: &[u64]) -> Vec<Self> {
        let [first @ .., last] = heaps else { return Vec::new() };
        let seconds: [Board; 2] = [
            Subtraction { heaps: vec![*last], takes: vec![1, 3, 4] }.into(),
            Count { target: *last, step: 3, said: 0, opening: None }.into(),
        ];
        let sums =
            seconds.map(|second| Self { parts: vec![Nim { heaps: first.into() }.into(), second] });
        sums.into_iter().filter(|_| !first.is_empty()).collect()
    }
}

fn in_game(number: usize, why: &str) -> String {
    format!("Game {number}: {why}")
}

impl Rules for Sum {
    fn board(&self) -> Board {
        self.clone().into()
    }

    fn validate(&self) -> Result<(), String> {
        if self.parts.len() > MOST_PARTS {
            return Err(format!("A sum has at most {MOST_PARTS} parts, not {}.", self.parts.len()));
        }
        for (part, number) in self.parts.iter().zip(1..) {
            let checked = if matches!(part, Board::Sum(_)) {
                Err("A sum cannot hold a sum.".into())
            } else {
                part.validate()
            };
            checked.map_err(|why| in_game(number, &why))?;
        }
        heaps::validate(&self.heaps(), heaps::MOST_HEAPS)?;
        heaps::validate_ranges(self.live().map(|(_, rules)| rules.range_count()).sum())
    }

    fn title(&self) -> String {
        let titles =
            self.parts.iter().map(|part| part.rules().title()).collect::<Vec<_>>().join(" + ");
        if titles.len() <= 48 { titles } else { format!("Sum of {} games", self.parts.len()) }
    }

    fn describe(&self) -> String {
        let each = self
            .parts
            .iter()
            .zip(1..)
            .map(|(part, number)| format!(" {}", in_game(number, &part.rules().describe())));
        format!("Each turn, move in one of the games.{}", each.collect::<String>())
    }

    fn finale(&self) -> [String; 2] {
        ["making the last move", "makes the last move"].map(Into::into)
    }

    fn heaps(&self) -> Cow<'_, [u64]> {
        self.parts.iter().flat_map(|part| part.heaps().into_owned()).collect()
    }

    fn weight(&self) -> u64 {
        self.parts.iter().map(|part| part.rules().weight() + 8).sum()
    }

    fn has_move(&self) -> bool {
        self.live().next().is_some()
    }

    fn legal(&self) -> Vec<MoveRange> {
        let within = |(part, rules): (usize, &dyn Theory)| {
            rules
                .legal()
                .into_iter()
                .map(move |range| MoveRange::Part { part, range: Box::new(range) })
        };
        self.live().flat_map(within).collect()
    }

    fn check(&self, played: &Move) -> Result<(), String> {
        let Move::Part { part, played } = played else {
            return Err("A move in a sum names a \"part\" and the \"move\" there.".into());
        };
        let number = part.saturating_add(1);
        let board = self.parts.get(*part).ok_or_else(|| {
            format!("There is no game {number}; the games are 1 to {}.", self.parts.len())
        })?;
        board.rules().check(played).map_err(|why| in_game(number, &why))
    }

    fn apply(&mut self, played: &Move) {
        if let Move::Part { part, played } = played {
            self.parts[*part].apply(played);
        }
    }

    fn normalise(&mut self) {
        self.parts.iter_mut().filter_map(Board::rules_mut).for_each(Rules::normalise);
    }

    fn complete(&self, changes: &mut Changes) -> Result<(), String> {
        match changes.heaps()? {
            Some(_) => Err("A sum has no heaps of its own; give its parts in a position.".into()),
            None => Ok(()),
        }
    }
}

impl Theory for Sum {
    fn values(&self, search: &mut Search) -> Result<Vec<u64>, TooHard> {
        let each: Result<Vec<_>, _> = self.live().map(|(_, rules)| rules.values(search)).collect();
        Ok(each?.concat())
    }

    fn moves_to(
        &self,
        mut targets: &[u64],
        most: usize,
        search: &mut Search,
    ) -> Result<Vec<Move>, TooHard> {
        let mut found = Vec::new();
        for (part, rules) in self.live() {
            let own;
            (own, targets) = targets.split_at(rules.values(search)?.len());
            found.extend(
                rules
                    .moves_to(own, most - found.len(), search)?
                    .into_iter()
                    .map(|played| played.in_part(part)),
            );
        }
        Ok(found)
    }

    fn is_tame(&self) -> bool {
        self.live().all(|(_, rules)| rules.is_tame())
    }

    fn mover_wins(&self, ending: Ending, search: &mut Search) -> Result<bool, TooHard> {
        match self.sole() {
            Some((_, rules)) => rules.mover_wins(ending, search),
            None => nim_sum::mover_wins(self, ending, search),
        }
    }

    fn winning_moves(
        &self,
        ending: Ending,
        most: usize,
        search: &mut Search,
    ) -> Result<Vec<Move>, TooHard> {
        let Some((part, rules)) = self.sole() else {
            return nim_sum::winning_moves(self, ending, most, search);
        };
        Ok(rules
            .winning_moves(ending, most, search)?
            .into_iter()
            .map(|played| played.in_part(part))
            .collect())
    }

    fn lists_every_win(&self) -> bool {
        self.sole().is_none_or(|(_, rules)| rules.lists_every_win())
    }

    fn explain(&self, ending: Ending, search: &mut Search) -> Result<Reasoning, TooHard> {
        if let Some((part, rules)) = self.sole() {
            let mut reasoning = rules.explain(ending, search)?;
            reasoning.reasons.insert(0, format!("Only game {} has a move left.", part + 1));
            // The rows of one part are not the rows of the whole board.
            for figure in &mut reasoning.figures {
                if let crate::Figure::Columns(columns) = figure {
                    columns.stones = false;
                }
            }
            return Ok(reasoning);
        }
        if ending == Ending::Misere && !self.is_tame() {
            return Ok(Reasoning::searched(
                "Grundy values do not decide this mix of games in misère",
            ));
        }
        let (mut values, mut labels) = (Vec::new(), Vec::new());
        for (part, rules) in self.live() {
            let own = rules.values(search)?;
            let row = |row| if own.len() > 1 { format!(" row {row}") } else { String::new() };
            labels
                .extend((1..=own.len()).map(|number| format!("Game {}{}", part + 1, row(number))));
            values.extend(own);
        }
        let mut reasoning = nim_sum::explain(&values, false, ending, |at| labels[at].clone());
        let why = "Each game plays like a Nim row the size of its Grundy value: the least number (the mex) that is not the value of a position it can move to.";
        reasoning.reasons.insert(0, why.into());
        Ok(reasoning)
    }
}
