//! `nimatron solve --table`.

use anyhow::{Result, bail};
use nimatron_client::Error;
use nimatron_engine::{Budget, Game, Tabulation};

const LINE_WIDTH: usize = 78;
const VALUES_A_LINE: usize = 10;

/// The game's table for heaps of up to `largest` stones.
pub fn tabulate(game: &Game, largest: u64) -> Result<Tabulation> {
    match game.tabulate(largest, &mut Budget::default()) {
        Ok(Some(table)) => Ok(table),
        Ok(None) => bail!(Error::Setup("a sum has no table; tabulate each of its games".into())),
        Err(_) => bail!("that table is too large to work out; try a smaller --table"),
    }
}

/// That table as text.
pub fn lines(game: &Game, largest: u64) -> Result<Vec<String>> {
    let table = tabulate(game, largest)?;
    let variant = game.position().board.variant();
    let mut lines = vec![format!("A table of {variant}, in which {}.", game.goal_text())];

    if let Some(values) = &table.values {
        lines.push("Grundy values of one heap, in normal play:".into());
        lines.extend(value_lines(values, largest));
    }
    if let Some(period) = &table.period {
        lines
            .push(format!("The values have period {}, from size {}.", period.length, period.start));
    }
    lines.push("Positions that the player to move loses, by what is left:".into());
    lines.extend(position_lines(&table.losing));
    Ok(lines)
}

/// Grundy values in columns, each line labelled with the size of its first heap.
fn value_lines(values: &[u64], largest: u64) -> Vec<String> {
    let size_width = largest.to_string().len();
    let value_width = values.iter().max().unwrap_or(&0).to_string().len();

    let mut lines = Vec::new();
    for (index, values) in values.chunks(VALUES_A_LINE).enumerate() {
        let size = index * VALUES_A_LINE;
        let cells: String = values.iter().map(|value| format!(" {value:value_width$}")).collect();
        lines.push(format!("  from {size:size_width$}:{cells}"));
    }
    lines
}

/// Positions such as `3-5`, as many to a line as fit.
fn position_lines(positions: &[Vec<u64>]) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = String::from(" ");
    for heaps in positions {
        let sizes: Vec<String> = heaps.iter().map(u64::to_string).collect();
        let word = format!(" {}", sizes.join("-"));
        if line.len() + word.len() > LINE_WIDTH {
            lines.push(line);
            line = String::from(" ");
        }
        line += &word;
    }
    lines.push(line);
    lines
}
