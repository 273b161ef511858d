//! `nimatron arena`.

mod entrant;
mod flags;
mod gather;
mod progress;
mod report;
mod schedule;

use std::pin::pin;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use nimatron_bot::arena::{Entrants, Results};

pub use flags::Args;

use crate::network::built_in;
use crate::{kept_games, output, signals};
use gather::{Gathered, gather};
use progress::ProgressDisplay;
use report::Report;
use schedule::Schedule;

/// How many of an entrant's failures are shown as they happen.
const SHOWN_FAILURES: u64 = 3;
const SHOWN_FAILURES_IN_A_COURSE: u64 = 1;

pub async fn run(args: Args) -> Result<ExitCode> {
    let mut stop = pin!(signals::stop_or_hangup()?);
    if let Some(folder) = &args.keep {
        kept_games::make_folder(folder)?;
    }
    if let Some(file) = args.export.file() {
        output::check_writable(file)?;
    }
    // Each program holds a few files open. With too few, it is set aside with that reason.
    let _ = rlimit::increase_nofile_limit(u64::MAX);

    let (results, is_swiss) = match gather(&args, &mut stop).await? {
        Gathered::Stopped(entrants) => (entrants.unplayed(), false),
        Gathered::All(entrants) => {
            let schedule = Schedule::new(&args, entrants.players() as u64);
            eprintln!("{}", schedule.announcement());
            (play(&args, entrants, &schedule, stop).await?, schedule.is_swiss())
        }
    };

    let written = Report { results: &results, args: &args, is_swiss }.write();
    if let (Some(folder), Some(tournament)) = (&args.keep, &results.tournament) {
        kept_games::write_list(folder, tournament).await?;
        eprintln!("{}", kept_games::how_to_replay(folder));
    }
    if results.partial {
        written.unwrap_or_else(|error| output::report(&error));
        bail!("stopped before the last game, so the results are partial");
    }
    written?;
    Ok(ExitCode::SUCCESS)
}

/// Plays the games on a built-in server. Its store is thrown away, unless they are to be kept.
async fn play(
    args: &Args,
    entrants: Entrants,
    schedule: &Schedule,
    stop: impl Future,
) -> Result<Results> {
    let temporary = tempfile::tempdir().context("cannot make a temporary folder for the arena")?;
    let config = kept_games::config(args.keep.as_deref().unwrap_or(temporary.path()));

    let shown_failures = if args.is_course() { SHOWN_FAILURES_IN_A_COURSE } else { SHOWN_FAILURES };
    let mut display = ProgressDisplay::new(schedule.games(), shown_failures);
    let show = move |progress| display.show(progress);
    let play = async |route| Ok(entrants.play(route, schedule.terms(args), stop, show).await?);
    built_in::serve(config, play).await
}
