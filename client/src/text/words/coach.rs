//! Explanations and reviews in words.

use nimatron_protocol::{Explanation, Figure, Mark, MarkedMove, Review, State};

use super::boards::did;
use super::columns;
use super::game::name;

/// An explanation, a line at a time.
pub fn explanation(explanation: &Explanation) -> Vec<String> {
    let twist = |now| explanation.twist.iter().filter(move |twist| twist.now == now);
    let mut lines = vec![explanation.summary.clone()];
    lines.extend(twist(true).map(|twist| twist.text.clone()));
    lines.extend(explanation.reasons.iter().cloned());
    lines.extend(explanation.figures.iter().flat_map(indented));
    lines.extend(twist(false).map(|twist| twist.text.clone()));

    if let Some(winning) = &explanation.winning {
        lines.extend(winning.finding.iter().cloned());
        lines.push(winning.text.clone());
        // The other figures are the same after the move, or are given in its text.
        let tables = winning.figures.iter().filter(|figure| matches!(figure, Figure::Columns(_)));
        lines.extend(tables.flat_map(indented));
    }
    lines
}

fn indented(drawn: &Figure) -> Vec<String> {
    figure(drawn).iter().map(|line| format!("  {line}")).collect()
}

/// One figure of an explanation. A kind that this client does not know has no lines.
pub(crate) fn figure(figure: &Figure) -> Vec<String> {
    match figure {
        Figure::Columns(table) => columns::table(table),
        Figure::Remainders { modulus, sizes, remainders } => sizes
            .iter()
            .zip(remainders)
            .map(|(size, left)| format!("{size} divided by {modulus} leaves {left}"))
            .collect(),
        Figure::Values { values, period } => {
            let mut lines = vec![format!("Values from size 0: {} …", joined(values, " "))];
            if let Some(period) = period {
                lines.push(format!(
                    "They repeat every {} from size {}.",
                    period.length, period.start
                ));
            }
            lines
        }
        Figure::Mex { label, options, value } => {
            let moves = match options[..] {
                [] => "has no move".into(),
                [only] => format!("can reach only the value {only}"),
                _ => format!("can reach the values {}", joined(options, ", ")),
            };
            vec![format!("{label} {moves}, so its value is {value}.")]
        }
        Figure::Zeckendorf { number, terms, limit } if terms.len() > 1 => {
            vec![format!("{number} = {}, and the limit is {limit}", joined(terms, " + "))]
        }
        Figure::Pairs { pairs } => {
            let pairs: Vec<String> = pairs.iter().map(|pair| joined(pair, "-")).collect();
            vec![format!("Some losing pairs: {}", pairs.join(", "))]
        }
        _ => Vec::new(),
    }
}

fn joined(numbers: &[u64], between: &str) -> String {
    numbers.iter().map(u64::to_string).collect::<Vec<_>>().join(between)
}

/// What a review makes of one move.
pub fn mark(marked: &MarkedMove, review: &Review) -> String {
    let better = match &marked.better {
        Some(better) => format!(" A winning move was to {better}."),
        None => String::new(),
    };
    match marked.mark {
        Mark::Kept => "It keeps the win.".into(),
        Mark::Mistake if review.decisive == Some(marked.past.ply) => {
            format!("This threw the win away.{better}")
        }
        Mark::Mistake => format!("A mistake.{better}"),
        Mark::Lost => "No move could win here.".into(),
        _ => "This position is too hard to judge.".into(),
    }
}

/// Each seat's share of won positions kept.
pub fn accuracies(state: &State, review: &Review) -> Vec<String> {
    let mut lines = Vec::new();
    for (seat, accuracy) in review.accuracy.iter().enumerate() {
        let name = name(state, seat);
        lines.push(match accuracy.chances {
            0 => format!("{name} made no move from a won position."),
            chances => format!("{name} kept {} of {chances} wins ({accuracy}).", accuracy.kept),
        });
    }
    lines
}

/// A finished game's moves, marked, and then each player's accuracy.
pub(crate) fn review(state: &State, review: &Review) -> Vec<String> {
    let mut lines = Vec::new();
    for marked in &review.moves {
        let past = &marked.past;
        let mover = name(state, past.seat);
        let mark = mark(marked, review);
        lines.push(format!("{}. {mover} {}. {mark}", past.ply, did(&past.played)));
    }
    lines.extend(accuracies(state, review));
    lines
}
