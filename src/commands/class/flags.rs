//! The flags of `nimatron class`.

use std::path::PathBuf;

use nimatron_protocol::{ExportBy, TaskAsk};

use crate::flags::{self, Connection, parse_code};

#[derive(clap::Args)]
#[command(after_help = "\
The lesson itself is run from the page, which `class open` and `class link` give you a link to.

Examples:
  nimatron class open --title 4b --roster pupils.csv       prints the code
  nimatron play 192.168.1.20 --join K7QF2M                 a pupil comes in
  nimatron class assign K7QF2M --set positions.txt --homework
  nimatron class results K7QF2M --csv --output results.csv")]
pub struct Args {
    #[command(subcommand)]
    pub action: Action,
}

#[derive(clap::Subcommand)]
pub enum Action {
    /// Open a class, and print its code
    #[command(after_help = "Examples:\n  nimatron class open --title 4b --roster pupils.csv")]
    Open(Open),
    /// Set every pupil the positions in a file
    #[command(
        after_help = "Examples:\n  nimatron class assign K7QF2M --set positions.txt --ask who-wins --ending normal"
    )]
    Assign(Box<Assign>),
    /// Print how a class has done: as text, CSV or JSON
    #[command(
        after_help = "Examples:\n  nimatron class results K7QF2M --csv --by task --output tasks.csv"
    )]
    Results(Results),
    /// List your classes, and print a link that opens them in a browser
    #[command(after_help = "Examples:\n  nimatron class link 192.168.1.20")]
    Link(Connection),
}

#[derive(clap::Args)]
pub struct Open {
    #[command(flatten)]
    pub connection: Connection,
    /// What to call it
    #[arg(long, value_name = "TEXT", default_value = "Class")]
    pub title: String,
    /// The pupils' names: one to a line, or a table with a column of names [default: pupils type theirs]
    #[arg(long, value_name = "FILE")]
    pub roster: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Assign {
    /// The class's code
    #[arg(value_parser = parse_code)]
    pub code: String,
    #[command(flatten)]
    pub connection: Connection,
    /// The positions, one to a line, as `solve --batch` reads them; - is standard input
    #[arg(long, value_name = "FILE")]
    pub set: PathBuf,
    /// What to ask of each: winning-move, who-wins or beat-computer
    #[arg(long, value_name = "WHAT", default_value = "winning-move", value_parser = parse_ask)]
    pub ask: TaskAsk,
    /// What to call the set
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,
    /// The set is for after the lesson, so pupils' screens do not turn to it
    #[arg(long)]
    pub homework: bool,
    #[command(flatten)]
    pub game: flags::Game,
}

#[derive(clap::Args)]
pub struct Results {
    /// The class's code
    #[arg(value_parser = parse_code)]
    pub code: String,
    #[command(flatten)]
    pub connection: Connection,
    /// As CSV, for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
    /// As JSON, with every pupil, task and answer
    #[arg(long)]
    pub json: bool,
    /// With --csv: a row for each pupil, task or answer
    #[arg(long, value_name = "WHAT", default_value = "pupil", requires = "csv", value_parser = parse_by)]
    pub by: ExportBy,
    /// Write to this file, and not to standard output
    #[arg(long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

fn parse_ask(text: &str) -> Result<TaskAsk, &'static str> {
    match text.trim().to_lowercase().replace('_', "-").as_str() {
        "winning-move" => Ok(TaskAsk::WinningMove),
        "who-wins" => Ok(TaskAsk::WhoWins),
        "beat-computer" => Ok(TaskAsk::BeatComputer),
        _ => Err("use winning-move, who-wins or beat-computer"),
    }
}

fn parse_by(text: &str) -> Result<ExportBy, &'static str> {
    serde_json::from_value(text.trim().to_lowercase().into())
        .map_err(|_| "use pupil, task or answer")
}
