//! A list of positions, one to a line: as JSON, or as the sizes of their heaps.

use nimatron_engine::{BadPosition, Game, MAX_NUMBER, Position, PositionSpec, Preset};
use serde_json::{Value, json};

use crate::text::{Unreadable, check_is_text, rows, trimmed};

/// These fields are ignored, so that a file of positions with their answers can be read again.
const ANSWER_FIELDS: [&str; 4] = ["mover_wins", "grundy", "winning_moves", "more"];

/// The first of these that a line has is its separator.
const SEPARATORS: [u8; 4] = *b"\t;|,";

/// A position as a line gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Written {
    /// Only its heaps. The rules come from elsewhere.
    Heaps(Vec<u64>),
    /// The word `random`, for heaps that are dealt.
    Random,
    /// All of it, as JSON that is still to be checked.
    Json(Value),
}

impl Written {
    /// The game that it means. Heaps take the place of those in the game that `rules` describes.
    pub fn game(self, rules: &PositionSpec, presets: &[Preset]) -> Result<Game, BadPosition> {
        let heaps = match self {
            Self::Json(value) => return Game::new(Position::read(&value)?),
            Self::Heaps(sizes) => json!(sizes),
            Self::Random => json!("random"),
        };
        let mut spec = rules.clone();
        spec.changes.insert("heaps".into(), heaps);
        Game::new(spec.resolve(presets)?)
    }
}

/// Reads a list of up to `most` positions, and stops at the first line that is at fault. See
/// [`Written::game`].
pub fn read_positions(
    text: &str,
    rules: &PositionSpec,
    presets: &[Preset],
    most: usize,
) -> Result<Vec<Game>, Unreadable> {
    let mut reader = PositionReader::default();
    let mut games = Vec::new();
    for (number, line) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
        if let Some(written) = reader.read(line).map_err(|why| why.on_line(number))? {
            if games.len() == most {
                let why = format!("A set has at most {most} tasks. Put the rest in another.");
                return Err(Unreadable(why).on_line(number));
            }
            let game = written.game(rules, presets);
            games.push(game.map_err(|why| Unreadable(why.to_string()).on_line(number))?);
        }
    }
    if games.is_empty() {
        return Err(Unreadable(
            "There is no position here. Write one to a line, such as 3 5 7.".into(),
        ));
    }
    Ok(games)
}

/// Reads a list a line at a time, so that a list of any length can stream through.
#[derive(Default)]
pub struct PositionReader {
    /// Whether any line so far was JSON. If that is spread over lines, a bare number is no heap.
    is_json: bool,
    /// Whether any line so far was more than a title or a header.
    has_begun: bool,
}

impl PositionReader {
    /// Whether the list has turned out to be JSON.
    pub fn is_json(&self) -> bool {
        self.is_json
    }

    /// The position on the next line. An empty row, a comment, a title and a header have none.
    pub fn read(&mut self, line: &str) -> Result<Option<Written>, Unreadable> {
        if is_comment(trimmed(line)) {
            return Ok(None);
        }
        check_is_text(line)?;
        self.is_json |= line.contains('{') || trimmed(line) == "[";
        if self.is_json {
            return read_json(trimmed(line));
        }

        let cells = cells(line);
        if cells.len() == 1 && cells[0].eq_ignore_ascii_case("random") {
            return Ok(Some(Written::Random));
        }
        if cells.is_empty() || (!self.has_begun && is_heading(&cells)) {
            return Ok(None);
        }
        self.has_begun = true;
        heaps_in(&cells).map(|heaps| Some(Written::Heaps(heaps)))
    }
}

/// A spreadsheet's errors, such as `#N/A`, start as comments do.
fn is_comment(line: &str) -> bool {
    let first_cell = line.split([',', ';', '\t', ' ']).next().unwrap_or_default();
    let is_error = first_cell == "#N/A"
        || first_cell.ends_with(['!', '?']) && first_cell == first_cell.to_uppercase();
    line.starts_with('#') && !is_error
}

fn read_json(line: &str) -> Result<Option<Written>, Unreadable> {
    if line.is_empty() {
        return Ok(None);
    }
    if line == "[" || line.starts_with("[{") {
        let why = "This starts a JSON array. Write one position a line, as `jq -c '.[]'` does.";
        return Err(Unreadable(why.into()));
    }

    let mut value: Value = serde_json::from_str(line).map_err(|why| {
        let why = why.to_string().replace("at line 1 column", "at column");
        Unreadable(format!("That is not one JSON object ({why})."))
    })?;
    if let Some(fields) = value.as_object_mut() {
        fields.retain(|name, _| !ANSWER_FIELDS.contains(&name.as_str()));
    }
    Ok(Some(Written::Json(value)))
}

fn cells(line: &str) -> Vec<String> {
    let separator = SEPARATORS.into_iter().find(|separator| line.as_bytes().contains(separator));
    let row = rows(line, separator.unwrap_or(b',')).pop();
    row.map(|row| row.cells).unwrap_or_default()
}

/// A title or a header starts with a word, and has no cell that gives heaps.
fn is_heading(cells: &[String]) -> bool {
    let first = cells.iter().find(|cell| !cell.is_empty());
    let starts_with_word = first.is_some_and(|cell| cell.starts_with(char::is_alphabetic));
    starts_with_word && cells.iter().all(|cell| read_heaps(cell).is_err())
}

/// The heaps of a row: one to a cell, or all in its only cell.
fn heaps_in(cells: &[String]) -> Result<Vec<u64>, Unreadable> {
    let first_filled = cells.iter().position(|cell| !cell.is_empty()).unwrap_or(0);
    if let [cell] = &cells[first_filled..] {
        return read_heaps(cell).map_err(Unreadable);
    }

    let heap = |cell: &String| match read_heaps(cell).as_deref() {
        _ if cell.is_empty() => {
            Err("A cell is empty. Write 0 for an empty row, or delete the cell.".into())
        }
        Ok(&[size]) => Ok(size),
        Ok(_) => {
            Err(format!("\"{cell}\" may be one number or several. Write a large one as 1500."))
        }
        Err(why) => Err(why.clone()),
    };
    cells.iter().map(heap).collect::<Result<_, String>>().map_err(Unreadable)
}

/// Reads sizes as in `3,5,7`, `3 5 7`, `3-5-7` or `[3, 5, 7]`, or says what is wrong with them.
pub fn read_heaps(text: &str) -> Result<Vec<u64>, String> {
    if text.contains("#N/A") {
        return Err("#N/A is a spreadsheet's error, and not the size of a row".into());
    }
    let listed = text.trim().trim_matches(['[', ']', '(', ')']);
    let words = listed
        .split(|c: char| c.is_whitespace() || ",;/，、".contains(c))
        .filter(|word| !word.is_empty());

    let mut sizes = Vec::new();
    for word in words {
        for digits in word.split('-') {
            sizes.push(read_size(digits, word)?);
        }
    }
    if sizes.is_empty() {
        return Err("give sizes such as 3,5,7, or random".into());
    }
    Ok(sizes)
}

/// Reads one size. A complaint quotes the whole `word` that the digits came from.
fn read_size(digits: &str, word: &str) -> Result<u64, String> {
    // A spreadsheet may write 4 as 4.0 or 4.00, but 4.000 is four thousand in much of the world.
    let digits = [".0", ".00"].iter().find_map(|end| digits.strip_suffix(end)).unwrap_or(digits);
    match digits.parse::<u64>() {
        Ok(_) if digits.len() == 3 && digits.starts_with('0') => {
            Err("write large rows without separators, as in 1000".to_owned())
        }
        Ok(size) if size <= MAX_NUMBER => Ok(size),
        _ => Err(format!("a row is a whole number from 0 to {MAX_NUMBER}, not \"{word}\"")),
    }
}
