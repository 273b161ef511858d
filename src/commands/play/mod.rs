//! `nimatron play`, and `nimatron` alone.

mod flags;
mod menu;

use std::process::ExitCode;

use anyhow::Result;
use nimatron_client::line::{self, Exit};
use nimatron_client::screen::{Opening, Screen};
use nimatron_client::{First, GameSetup, Start};
use nimatron_protocol::{Level, Opponent, SeatRequest};

pub use flags::Args;

use crate::flags::Mode;
use crate::network::{Connected, Target, discovery};
use crate::terminal;

pub async fn run(args: Args) -> Result<ExitCode> {
    let default = if args.host { Start::Invite } else { Start::Seek(Opponent::Any) };
    let setup = args.setup(default);
    flags::check_unlisted(&setup)?;

    let chooses_first = setup.first.is_some_and(|first| first != First::Random);
    if chooses_first && matches!(setup.start, Start::Seek(_)) {
        eprintln!("Matched players draw lots to start; to choose, use --invite or --ai.");
    }

    match args.display.mode() {
        Mode::FullScreen(look) => {
            terminal::with_screen(look, async |screen| play_on_screen(screen, &args, setup).await)
                .await
        }
        Mode::Lines => {
            let target = match implied_target(&args, &setup) {
                Some(target) => target,
                None => Target::find(&args.connection).await?,
            };
            play_in_lines(&args, &setup, &target).await
        }
    }
}

/// `nimatron` alone shows a menu on the full screen, and in line mode plays the computer.
pub async fn run_with_no_command(args: Args) -> Result<ExitCode> {
    match args.display.mode() {
        Mode::FullScreen(look) => {
            terminal::with_screen(look, async |screen| menu::run(screen, &args).await).await
        }
        Mode::Lines => {
            let setup = args.setup(Start::Ai(Level::Medium));
            play_in_lines(&args, &setup, &Target::BuiltIn).await
        }
    }
}

/// The server that follows from the flags, unless one must be searched for.
fn implied_target(args: &Args, setup: &GameSetup) -> Option<Target> {
    let plays_alone = match &setup.start {
        Start::Ai(_) | Start::HotSeat => true,
        Start::Seats(seats) => !seats.contains(&SeatRequest::Open),
        _ => false,
    };
    match &args.connection.server {
        Some(address) => Some(Target::Remote(address.clone())),
        None if args.host => Some(Target::Hosted(args.listen)),
        None if plays_alone && args.connection.link.is_none() => Some(Target::BuiltIn),
        None => None,
    }
}

async fn play_on_screen(screen: &mut Screen, args: &Args, setup: GameSetup) -> Result<()> {
    let target = match implied_target(args, &setup) {
        Some(target) => target,
        None => match screen.find(discovery::nearest(), true).await? {
            Some(address) => Target::Remote(address),
            None => return Ok(()),
        },
    };
    // A player who has only come to link this terminal has asked for no game.
    let only_links = args.connection.link.is_some() && args.start().is_none();
    let opening = if only_links { Opening::Lobby } else { Opening::Game(Box::new(setup)) };
    args.player().play_on_screen(screen, &target, opening).await?;
    Ok(())
}

async fn play_in_lines(args: &Args, setup: &GameSetup, target: &Target) -> Result<ExitCode> {
    let player = args.player();
    let play = async |connected: Connected| {
        let context = player.context(connected, target);
        Ok(line::play(context, setup).await?)
    };
    match player.login.run(target, play).await? {
        Exit::Done => Ok(ExitCode::SUCCESS),
        _ => Ok(ExitCode::FAILURE),
    }
}
