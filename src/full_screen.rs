//! Joins the full-screen client to servers: built in, hosted, or found.

use std::process::ExitCode;

use anyhow::Result;
use nimatron_client::screen::{Choice, Left, Look, Opening, Screen};
use nimatron_client::{Error, Start};
use nimatron_protocol::{ErrorCode, Level};

use super::Args;
use crate::visit::{Venue, Visitor};
use crate::{lan, signals};

/// Goes straight to a server; with no venue, to one that is found.
pub async fn run(
    visitor: Visitor<'_>,
    venue: Option<Venue>,
    opening: Opening,
    explain: bool,
    look: Look,
) -> Result<ExitCode> {
    on_screen(look, async |screen| {
        let venue = match venue {
            Some(venue) => Some(venue),
            None => screen.find(lan::nearest(), true).await?.map(Venue::Network),
        };
        match venue {
            Some(venue) => sit(screen, visitor, &venue, opening, explain).await.map(drop),
            None => Ok(()),
        }
    })
    .await
}

/// Comes back to the first choice after each visit, with whatever went wrong.
pub async fn offer_choice(args: &Args, look: Look) -> Result<ExitCode> {
    on_screen(look, async |screen| {
        let mut notice = None::<String>;
        while let Some(choice) = screen.choose(notice.take().as_deref()).await? {
            let game = |start| {
                let mut wish = args.wish(start);
                wish.public = true;
                Opening::Game(Box::new(wish))
            };
            let (venue, opening) = match choice {
                Choice::Host => (Venue::Hosted(args.listen), game(Start::Invite)),
                Choice::Join => match screen.find(lan::search(), false).await? {
                    Some(address) => (Venue::Network(address), Opening::Lobby),
                    None => continue,
                },
                Choice::Learn => (Venue::BuiltIn, Opening::Lesson),
                _ => (Venue::BuiltIn, game(Start::Ai(Level::Medium))),
            };
            match sit(screen, super::visitor(args), &venue, opening, args.explain).await {
                Ok(Left::Quit) => break,
                Ok(_) => {}
                Err(error) => notice = Some(format!("That did not work: {error}")),
            }
        }
        Ok(())
    })
    .await
}

/// The terminal is given back however the work ends, and if the program is told to stop.
async fn on_screen(
    look: Look,
    work: impl AsyncFnOnce(&mut Screen) -> Result<()>,
) -> Result<ExitCode> {
    let (stop, mut screen) = (signals::stop_requested()?, Screen::open(look)?);
    tokio::select! {
        done = work(&mut screen) => done.map(|()| ExitCode::SUCCESS),
        () = stop => Ok(ExitCode::SUCCESS),
    }
}

async fn sit(
    screen: &mut Screen,
    mut visitor: Visitor<'_>,
    venue: &Venue,
    opening: Opening,
    explain: bool,
) -> Result<Left> {
    visitor.quiet = true;
    loop {
        screen.show(&format!("Connecting to {venue}…"))?;
        let visited = visitor
            .visit(venue, async |mut visit| {
                let notice = visit.warning.take();
                Ok(screen
                    .play(super::sitting(visit, venue, explain), opening.clone(), notice)
                    .await?)
            })
            .await;
        let question = match visited.as_ref().err().and_then(|error| error.downcast_ref()) {
            Some(Error::Refused(refusal)) if refusal.code == ErrorCode::BadKey => {
                format!("{} Type it here:", refusal.message)
            }
            _ => return visited,
        };
        visitor.key = screen.ask(&question).await?;
        if visitor.key.is_none() {
            return Ok(Left::Back);
        }
    }
}
