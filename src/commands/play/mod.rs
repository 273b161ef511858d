//! `nimatron play`, and `nimatron` alone.

mod flags;
pub mod full_screen;

use std::process::ExitCode;

use anyhow::Result;
use nimatron_client::line::{self, Exit};
use nimatron_client::screen::Opening;
use nimatron_client::{First, GameSetup, PlayContext, Start};
use nimatron_protocol::{Level, Opponent, SeatRequest};

pub use flags::Args;

use crate::visit::{Venue, Visit, Visitor};

/// On a terminal it offers a choice, and otherwise it plays the computer.
pub async fn at_once(args: Args) -> Result<ExitCode> {
    match args.display.full_screen() {
        Some(look) => full_screen::offer_choice(&args, look).await,
        None => in_lines(&args, &args.wish(Start::Ai(Level::Medium)), Some(Venue::BuiltIn)).await,
    }
}

pub async fn run(args: Args) -> Result<ExitCode> {
    let wish = args.wish(if args.host { Start::Invite } else { Start::Seek(Opponent::Any) });
    if matches!(wish.start, Start::Seek(_))
        && wish.first.is_some_and(|first| first != First::Random)
    {
        eprintln!("Matched players draw lots to start; to choose, use --invite or --ai.");
    }
    let needs_nobody = match &wish.start {
        Start::Seats(seats) => !seats.contains(&SeatRequest::Open),
        start => matches!(start, Start::Ai(_)),
    };
    let venue = match &args.connection.server {
        Some(address) => Some(Venue::Network(address.clone())),
        None if args.host => Some(Venue::Hosted(args.listen)),
        None => needs_nobody.then_some(Venue::BuiltIn),
    };
    match args.display.full_screen() {
        Some(look) => {
            full_screen::run(
                visitor(&args),
                venue,
                Opening::Game(Box::new(wish)),
                args.explain,
                look,
            )
            .await
        }
        None => in_lines(&args, &wish, venue).await,
    }
}

fn visitor(args: &Args) -> Visitor<'_> {
    let mut visitor = Visitor::person(&args.connection);
    visitor.wish.game.clone_from(&args.join);
    visitor
}

fn sitting<'a>(visit: Visit<'a>, venue: &Venue, explain: bool) -> PlayContext<'a> {
    let mut sitting = PlayContext::new(visit.client, visit.welcome, visit.slot);
    sitting.address = match venue {
        Venue::Network(address) => visit.welcome.address.clone().or(Some(address.to_string())),
        Venue::Hosted(_) => visit.welcome.address.clone(),
        Venue::BuiltIn => None,
    };
    (sitting.hosting, sitting.explain) = (matches!(venue, Venue::Hosted(_)), explain);
    sitting
}

/// With no venue, it looks for a server.
async fn in_lines(args: &Args, wish: &GameSetup, venue: Option<Venue>) -> Result<ExitCode> {
    let venue = match venue {
        Some(venue) => venue,
        None => Venue::find(&args.connection).await?,
    };
    let exit = visitor(args)
        .visit(&venue, async |visit| {
            Ok(line::play(sitting(visit, &venue, args.explain), wish).await?)
        })
        .await?;
    Ok(if exit == Exit::Done { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
