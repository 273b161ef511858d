//! Shows a tournament's standings as they change.

use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use nimatron_client::{Client, Error, Event, standings};
use nimatron_protocol::{Message, Status, Tournament, printable};

use crate::output::print_lines;

/// Follows a tournament that the client is watching, and returns it once it is over.
pub async fn until_over(client: &mut Client, mut tournament: Tournament) -> Result<Tournament> {
    // A progress bar that is all message redraws the standings, and clears them at the end.
    let display = ProgressBar::no_length()
        .with_style(ProgressStyle::with_template("{msg}")?)
        .with_finish(ProgressFinish::AndClear);

    let mut shown = Vec::new();
    while tournament.status != Status::Over {
        let lines = standings::tournament(&tournament);
        if lines != shown {
            show(&display, &lines)?;
            shown = lines;
        }

        match client.next().await? {
            Event::Message { message: Message::Tournament(latest), .. } => tournament = *latest,
            Event::Message { message: Message::Error(refusal), .. } => bail!(Error::from(refusal)),
            Event::Lost(why) => {
                display.suspend(|| eprintln!("connection lost: {why}; trying again"))
            }
            _ => {}
        }
    }
    Ok(tournament)
}

/// On a terminal the new standings replace the old. Anywhere else they follow them.
fn show(display: &ProgressBar, lines: &[String]) -> Result<()> {
    if display.is_hidden() {
        print_lines(lines.to_vec())?;
        print_lines([String::new()])?;
    } else {
        let lines: Vec<_> = lines.iter().map(|line| printable(line)).collect();
        display.set_message(lines.join("\n"));
        display.force_draw();
    }
    Ok(())
}
