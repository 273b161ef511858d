//! The menu that `nimatron` alone shows: play the computer, host, join, learn, and so on.

use anyhow::Result;
use nimatron_client::Start;
use nimatron_client::screen::{Choice, Left, Opening, Screen};
use nimatron_protocol::Level;

use super::Args;
use crate::network::{Target, discovery};

/// Shows the menu again each time the player leaves a server, with whatever went wrong there.
pub async fn run(screen: &mut Screen, args: &Args) -> Result<()> {
    let mut notice: Option<String> = None;
    while let Some(choice) = screen.choose(notice.take().as_deref()).await? {
        let (target, opening) = match choice {
            Choice::Host => (Target::Hosted(args.listen), Opening::Hosting),
            Choice::HotSeat => (Target::BuiltIn, Opening::HotSeat),
            Choice::Join => match screen.find(discovery::search(), false).await? {
                Some(address) => (Target::Remote(address), Opening::Lobby),
                None => continue,
            },
            Choice::Learn => (Target::BuiltIn, Opening::Lesson),
            Choice::Analysis => (Target::BuiltIn, Opening::Analysis(Box::default())),
            _ => (Target::BuiltIn, Opening::Game(Box::new(args.setup(Start::Ai(Level::Medium))))),
        };

        match args.player().play_on_screen(screen, &target, opening).await {
            Ok(Left::Quit) => break,
            Ok(_) => {}
            Err(error) => notice = Some(format!("That did not work: {error}")),
        }
    }
    Ok(())
}
