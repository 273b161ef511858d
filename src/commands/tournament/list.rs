//! `nimatron tournament list`.

use anyhow::Result;
use nimatron_client::{calls, standings};
use nimatron_protocol::TournamentListing;
use serde_json::json;

use super::connect::look_up;
use super::flags;
use crate::output::{date, print_lines, write_text};

pub async fn run(flags: &flags::List) -> Result<()> {
    let mut listed = look_up(&flags.connection, calls::tournaments(flags.limit)).await?.tournaments;
    listed.truncate(flags.limit);
    if flags.json {
        return write_text(&format!("{:#}\n", json!(listed)), None);
    }

    if listed.is_empty() {
        eprintln!("There has been no tournament yet.");
    }
    Ok(print_lines(listed.iter().map(line))?)
}

fn line(listed: &TournamentListing) -> String {
    let line = standings::listed_tournament(listed);
    match listed.ended_at_ms {
        Some(ended_at_ms) => format!("{line}; it ended {}", date(ended_at_ms)),
        None => line,
    }
}
