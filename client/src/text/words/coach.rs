//! Explanations and reviews in words.

use nimatron_protocol::{Columns, Explanation, Figure, Mark, MarkedMove, Review, Row, State};

use super::{did, name};

/// With more columns than this, the digits are packed and the groups left out.
const ROOMY_COLUMNS: usize = 8;

/// An explanation, a line at a time.
pub fn explanation(explanation: &Explanation) -> Vec<String> {
    let drawn = |figures: &[Figure]| -> Vec<String> {
        figures.iter().flat_map(figure).map(|line| format!("  {line}")).collect()
    };
    let mut lines = vec![explanation.summary.clone()];
    lines.extend(explanation.reasons.iter().cloned());
    lines.extend(drawn(&explanation.figures));
    lines.extend(explanation.twist.iter().map(|twist| twist.text.clone()));
    if let Some(winning) = &explanation.winning {
        lines.push(winning.text.clone());
        // The other figures are the same after the move, or are said in its text.
        let columns: Vec<Figure> = winning
            .figures
            .iter()
            .filter(|figure| matches!(figure, Figure::Columns(_)))
            .cloned()
            .collect();
        lines.extend(drawn(&columns));
    }
    lines
}

fn joined(numbers: &[u64], between: &str) -> String {
    numbers.iter().map(u64::to_string).collect::<Vec<_>>().join(between)
}

pub(crate) fn figure(figure: &Figure) -> Vec<String> {
    match figure {
        Figure::Columns(columns) => table(columns),
        Figure::Remainders { modulus, sizes, remainders } => sizes
            .iter()
            .zip(remainders)
            .map(|(size, left)| format!("{size} mod {modulus} = {left}"))
            .collect(),
        Figure::Values { values, period } => {
            let repeats = period.map(|period| {
                format!("They repeat every {} from size {}.", period.length, period.start)
            });
            [format!("Values from size 0: {} …", joined(values, " "))]
                .into_iter()
                .chain(repeats)
                .collect()
        }
        Figure::Mex { label, options, value } => {
            vec![format!("{label}: mex{{{}}} = {value}", joined(options, ", "))]
        }
        Figure::Zeckendorf { number, terms, limit } if !terms.is_empty() => {
            vec![format!("{number} = {}, and the limit is {limit}", joined(terms, " + "))]
        }
        Figure::Pairs { pairs } => {
            let pairs: Vec<String> = pairs.iter().map(|pair| joined(pair, "-")).collect();
            vec![format!("Losing pairs: {}", pairs.join(", "))]
        }
        _ => Vec::new(),
    }
}

/// The binary digits, and beside them the same rows as groups, with those left over in brackets.
fn table(table: &Columns) -> Vec<String> {
    let is_roomy = table.columns.len() <= ROOMY_COLUMNS;
    let total = if table.modulus == 2 { "Nim-sum" } else { "Left over" };
    let label_width = table
        .rows
        .iter()
        .map(|row| row.label.chars().count())
        .fold(total.len(), usize::max)
        .min(24);
    let width =
        table.columns.first().map_or(1, |column| column.size.saturating_mul(2).to_string().len());
    let line = |label: &str, value: String, cell: &dyn Fn(usize) -> String| {
        let pad =
            |at: usize| if is_roomy { table.columns[at].size.to_string().len() + 1 } else { 1 };
        let cells: String =
            (0..table.columns.len()).map(|at| format!("{:>1$}", cell(at), pad(at))).collect();
        format!("{label:label_width$} {value:>width$} |{cells}")
    };
    let row = |row: &Row| {
        let has = |at: usize| row.groups.iter().any(|group| group.size == table.columns[at].size);
        let digits = line(&row.label, row.value.to_string(), &|at| u8::from(has(at)).to_string());
        let groups = row.groups.iter().map(|group| {
            if group.spare { format!("[{}]", group.size) } else { group.size.to_string() }
        });
        let groups = groups.collect::<Vec<_>>().join(" + ");
        if is_roomy && !groups.is_empty() { format!("{digits} | {groups}") } else { digits }
    };
    let mut lines = Vec::from_iter(is_roomy.then(|| {
        line("", String::new(), &|at| table.columns[at].size.to_string()) + " | groups, [left over]"
    }));
    lines.extend(table.rows.iter().map(row));
    let sum = if table.modulus == 2 { table.sum.to_string() } else { String::new() };
    lines
        .push(line(total, sum, &|at| (table.columns[at].count % table.modulus.max(1)).to_string()));
    lines
}

/// What a review makes of one move.
pub fn mark(marked: &MarkedMove, review: &Review) -> String {
    let better = marked
        .better
        .as_ref()
        .map(|better| format!(" The winning move was to {better}."))
        .unwrap_or_default();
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
    let each = review.accuracy.iter().enumerate().map(|(seat, accuracy)| match accuracy.chances {
        0 => format!("{} made no move from a won position.", name(state, seat)),
        chances => {
            format!("{} kept {} of {chances} wins ({accuracy}).", name(state, seat), accuracy.kept)
        }
    });
    each.collect()
}

/// A finished game's moves, marked, and then each player's accuracy.
pub(crate) fn review(state: &State, review: &Review) -> Vec<String> {
    let each = review.moves.iter().map(|marked| {
        let past = &marked.past;
        format!(
            "{}. {} {}. {}",
            past.ply,
            name(state, past.seat),
            did(&past.played),
            mark(marked, review)
        )
    });
    each.chain(accuracies(state, review)).collect()
}
