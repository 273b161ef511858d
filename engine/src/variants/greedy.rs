//! Greedy Nim, solved by Albert and Nowakowski: count the largest heaps.

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::Serialize;

use super::heaps;
use crate::coach::explanation::Reasoning;
use crate::coach::figures::counted;
use crate::model::fields::Fields;
use crate::model::rules::{Rules, Theory, Variant};
use crate::solve::search::Search;
use crate::{Board, Ending, Move, MoveRange, TooHard, Twist};

/// Take any number of stones from a largest heap.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
pub struct Greedy {
    /// The stones in each heap.
    pub heaps: Vec<u64>,
}

/// The largest size, and how many heaps have it: none, on an empty board.
fn largest(heaps: &[u64]) -> (u64, u64) {
    let most = heaps.iter().copied().max().unwrap_or(0);
    (most, heaps.iter().filter(|&&size| size == most && size > 0).count() as u64)
}

fn mover_wins(heaps: &[u64], ending: Ending) -> bool {
    let (most, count) = largest(heaps);
    count % 2 != u64::from(ending == Ending::Misere && most <= 1)
}

impl Variant for Greedy {
    fn read(fields: &mut Fields) -> Result<Self, String> {
        Ok(Self { heaps: fields.numbers("heaps")? })
    }

    fn usual(heaps: &[u64]) -> Vec<Self> {
        vec![Self { heaps: heaps.into() }]
    }
}

impl Rules for Greedy {
    fn board(&self) -> Board {
        self.clone().into()
    }

    fn validate(&self) -> Result<(), String> {
        heaps::validate(&self.heaps, heaps::MANY_HEAPS)
    }

    fn title(&self) -> String {
        format!("Greedy Nim {}", heaps::sizes(&self.heaps))
    }

    fn describe(&self) -> String {
        "Take any number of stones from a largest row.".into()
    }

    fn heaps(&self) -> Cow<'_, [u64]> {
        Cow::Borrowed(&self.heaps)
    }

    fn legal(&self) -> Vec<MoveRange> {
        let (most, _) = largest(&self.heaps);
        heaps::ranges(&self.heaps, |size| if size == most { size } else { 0 })
    }

    fn check(&self, played: &Move) -> Result<(), String> {
        let ((heap, _), (most, _)) =
            (heaps::check_move(&self.heaps, played)?, largest(&self.heaps));
        if self.heaps[heap] == most {
            return Ok(());
        }
        Err(format!(
            "Take from a largest row, which has {most}; row {} has {}.",
            heap + 1,
            self.heaps[heap]
        ))
    }

    fn apply(&mut self, played: &Move) {
        heaps::apply(&mut self.heaps, played);
    }

    fn normalise(&mut self) {
        heaps::normalise(&mut self.heaps);
    }
}

impl Theory for Greedy {
    fn mover_wins(&self, ending: Ending, _: &mut Search) -> Result<bool, TooHard> {
        Ok(mover_wins(&self.heaps, ending))
    }

    fn winning_moves(
        &self,
        ending: Ending,
        most: usize,
        search: &mut Search,
    ) -> Result<Vec<Move>, TooHard> {
        search.spend(self.weight() * 8)?;
        let (top, _) = largest(&self.heaps);
        let rows = (0..self.heaps.len()).filter(|&heap| self.heaps[heap] == top && top > 0);
        let Some(first) = rows.clone().next() else { return Ok(Vec::new()) };
        let mut after = self.heaps.clone();
        after[first] = 0;
        // What is left matters only by how it compares with 1 and with the next largest heap.
        let (next, _) = largest(&after);
        let mut edges = [0, 1, 2, next, next + 1, top].map(|edge| edge.min(top));
        edges.sort_unstable();
        let mut wins = Vec::new();
        for stretch in edges.windows(2).rev() {
            after[first] = stretch[0];
            wins.extend(
                (!mover_wins(&after, ending)).then(|| top + 1 - stretch[1]..=top - stretch[0]),
            );
        }
        let takes =
            |heap| wins.iter().cloned().flatten().map(move |take| Move::Take { heap, take });
        Ok(rows.flat_map(takes).take(most).collect())
    }

    fn explain(&self, ending: Ending, _: &mut Search) -> Result<Reasoning, TooHard> {
        let (most, count) = largest(&self.heaps);
        let is_endgame = ending == Ending::Misere && most <= 1;
        let rule = if is_endgame {
            "Only single stones are left, so an odd number of them loses."
        } else {
            "An even number of largest rows loses: cutting one leaves an odd number, and from there an even number can always be left."
        };
        let text = "Misère differs only once no row is above 1: then leave an odd number of stones, not an even one.";
        let twist = Twist {
            now: self.heaps.iter().filter(|&&size| size > 1).count() < 2,
            text: text.into(),
        };
        Ok(Reasoning {
            reasons: vec![
                format!("The largest size is {most}, in {}.", counted(count, "row")),
                rule.into(),
            ],
            figures: Vec::new(),
            twist: (ending == Ending::Misere).then_some(twist),
            lost: if is_endgame {
                "an odd number of single stones"
            } else {
                "an even number of largest rows"
            }
            .into(),
        })
    }

    fn resized(&self, heaps: &[u64]) -> Option<Board> {
        Some(Self { heaps: heaps.into() }.into())
    }

    fn table_heaps(&self) -> usize {
        3
    }
}
