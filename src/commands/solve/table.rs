//! `nimatron solve --table`.

use anyhow::{Result, anyhow};
use nimatron_client::Error;
use nimatron_engine::{Budget, Game, Tabulation};

const WIDTH: usize = 78;
const VALUES_A_LINE: usize = 10;

pub fn lines(game: &Game, largest: u64, json: bool) -> Result<Vec<String>> {
    let table = game
        .tabulate(largest, &mut Budget::default())
        .map_err(|_| anyhow!("that table is too large to work out; try a smaller --table"))?;
    let table = table
        .ok_or_else(|| Error::Setup("a sum has no table; tabulate each of its games".into()))?;
    if json {
        return Ok(vec![serde_json::to_string(&table)?]);
    }
    let Tabulation { values, period, losing, .. } = table;
    let mut lines = vec![format!(
        "A table of {}, in which {}.",
        game.position().board.variant(),
        game.goal_text()
    )];
    if let Some(values) = values {
        let width = |most: Option<&u64>| most.unwrap_or(&0).to_string().len();
        let (label, cell) = (width(Some(&largest)), width(values.iter().max()));
        lines.push("Grundy values of one heap, in normal play:".into());
        lines.extend(values.chunks(VALUES_A_LINE).enumerate().map(|(line, values)| {
            let cells: String = values.iter().map(|value| format!(" {value:cell$}")).collect();
            format!("  from {:label$}:{cells}", line * VALUES_A_LINE)
        }));
    }
    lines.extend(period.map(|period| {
        format!("The values have period {}, from size {}.", period.length, period.start)
    }));
    lines.extend(["Positions that the player to move loses, by what is left:".into(), " ".into()]);
    for heaps in losing {
        let word = format!(" {}", heaps.iter().map(u64::to_string).collect::<Vec<_>>().join("-"));
        match lines.last_mut().filter(|line| line.len() + word.len() <= WIDTH) {
            Some(line) => line.push_str(&word),
            None => lines.push(format!(" {word}")),
        }
    }
    Ok(lines)
}
