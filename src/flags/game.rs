//! The flags that describe a game.

use nimatron_client::{GameChoice, Heaps};
use nimatron_protocol::{Board, Ending, Position};
use serde_json::Value;

/// A preset, a variant or a position, and any changes to it.
#[derive(clap::Args, Clone, Default)]
#[group(id = "game")]
#[command(next_help_heading = "The game")]
pub struct Game {
    /// A game by name, such as classic, marienbad, 21 or thai-21; a wrong name lists them all
    #[arg(long, value_name = "NAME", conflicts_with = "variant")]
    preset: Option<String>,

    #[arg(long, value_name = "NAME", help = format!("{} [default: nim]", Board::VARIANTS.join(", ")))]
    variant: Option<String>,

    /// The heaps, such as 3,5,7, or random
    #[arg(long, value_name = "SIZES", allow_hyphen_values = true)]
    heaps: Option<Heaps>,

    /// normal (taking the last stone wins) or misere (it loses) [default: the preset's]
    #[arg(long)]
    ending: Option<Ending>,

    /// Subtraction: the allowed counts, such as 1,3,4 or 1..5
    #[arg(long, value_name = "COUNTS", value_parser = parse_takes)]
    takes: Option<Value>,

    /// Fibonacci: the most that the first move takes [default: the preset's, fitted to the heap]
    #[arg(long, value_name = "N")]
    limit: Option<u64>,

    /// Moore: the most heaps that one move takes from
    #[arg(long, value_name = "N")]
    k: Option<u64>,

    /// Count: the number that ends the game
    #[arg(long, value_name = "N")]
    target: Option<u64>,

    /// Count: the most that one move adds
    #[arg(long, value_name = "N")]
    step: Option<u64>,

    /// Octal: the rules, such as 0.137; digit N says what taking N pins may leave of a row: add 1
    /// for nothing, 2 for one row and 4 for two
    #[arg(long = "code", value_name = "0.DIGITS")]
    octal_code: Option<String>,

    /// Any position, as the protocol writes it; this is how to set up a sum
    #[arg(
        long,
        value_name = "JSON",
        value_parser = parse_position,
        conflicts_with_all = ["preset", "variant"]
    )]
    position: Option<Position>,
}

impl Game {
    pub fn choice(self) -> GameChoice {
        let mut choice = GameChoice::default();
        choice.preset = self.preset;
        choice.variant = self.variant;
        choice.position = self.position;
        choice.heaps = self.heaps;
        choice.ending = self.ending;

        let rules = [
            ("limit", self.limit.map(Value::from)),
            ("k", self.k.map(Value::from)),
            ("target", self.target.map(Value::from)),
            ("step", self.step.map(Value::from)),
            ("takes", self.takes),
            ("code", self.octal_code.map(Value::from)),
        ];
        for (name, value) in rules {
            if let Some(value) = value {
                choice.rules.insert(name.into(), value);
            }
        }
        choice
    }
}

fn parse_takes(text: &str) -> Result<Value, String> {
    nimatron_sheets::read_takes(text).map(Value::from)
}

pub fn parse_position(text: &str) -> Result<Position, String> {
    let value = serde_json::from_str(text).map_err(|why| format!("that is not JSON ({why})"))?;
    Position::read(&value).map_err(|why| why.to_string())
}
