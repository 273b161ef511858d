//! Joins the two terminal clients, line mode and the full screen, to a server.

use std::process::ExitCode;

use anyhow::Result;
use nimatron_client::screen::{Left, Look, Opening, Screen};
use nimatron_client::{Error, PlayContext};
use nimatron_protocol::ErrorCode;

use crate::network::{Connected, Login, Target};
use crate::signals;

/// A person who is about to play in this terminal.
pub struct Player {
    pub login: Login,
    /// Whether to show the reasoning behind each of the computer's moves.
    pub explain: bool,
}

impl Player {
    /// What either client starts from, once the server has welcomed the player.
    pub fn context<'a>(&self, connected: Connected<'a>, target: &Target) -> PlayContext<'a> {
        let Connected { client, welcome, slot, .. } = connected;
        let mut context = PlayContext::new(client, welcome, slot);
        if let Target::Remote(address) = target {
            context.fallback_address = Some(address.to_string());
        }
        if !matches!(target, Target::BuiltIn) {
            context.address = welcome.address.clone().or(context.fallback_address.clone());
        }
        context.hosting = matches!(target, Target::Hosted(_));
        context.explain = self.explain;
        context
    }

    /// Plays on the full screen until the player leaves, and asks for the server's key if need be.
    pub async fn play_on_screen(
        mut self,
        screen: &mut Screen,
        target: &Target,
        opening: Opening,
    ) -> Result<Left> {
        self.login.prints_warning = false;
        loop {
            screen.show(&format!("Connecting to {target}…"))?;
            let play = async |mut connected: Connected| {
                let notice = connected.warning.take();
                let context = self.context(connected, target);
                Ok(screen.play(context, opening.clone(), notice).await?)
            };
            let error = match self.login.run(target, play).await {
                Ok(left) => return Ok(left),
                Err(error) => error,
            };

            let question = match error.downcast_ref() {
                Some(Error::Refused(refusal)) if refusal.code == ErrorCode::BadKey => {
                    format!("{} Type it here:", refusal.message)
                }
                _ => return Err(error),
            };
            let Some(key) = screen.ask(&question).await? else { return Ok(Left::Back) };
            self.login.key = Some(key);
        }
    }
}

/// Opens the full screen for some work, and gives the terminal back however that ends.
pub async fn with_screen(
    look: Look,
    work: impl AsyncFnOnce(&mut Screen) -> Result<()>,
) -> Result<ExitCode> {
    let stop = signals::stop_requested()?;
    let mut screen = Screen::open(look)?;
    tokio::select! {
        result = work(&mut screen) => result?,
        () = stop => {}
    }
    Ok(ExitCode::SUCCESS)
}
