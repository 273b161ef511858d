//! Joins the two terminal clients, line mode and the full screen, to a server.

use std::process::ExitCode;

use anyhow::Result;
use nimatron_client::screen::{Left, Look, Opening, Screen};
use nimatron_client::{Error, PlayContext};
use nimatron_protocol::ErrorCode;

use crate::flags::parse_code;
use crate::network::{Connected, Login, Target};
use crate::{home, signals};

const LINK_ADVICE: &str = "On your other device, make a link code under \"Your name and devices\". \
                           If you have no other, the host can make one.";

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

    /// Plays on the full screen until the player leaves, and asks for a key or a link code if need be.
    pub async fn play_on_screen(
        mut self,
        screen: &mut Screen,
        target: &Target,
        mut opening: Opening,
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
                Ok(Left::Link) => {
                    // A player who goes back from here is who they were before.
                    self.login.identity.link = ask_for_link_code(screen, LINK_ADVICE).await?;
                    opening = Opening::Lobby;
                    continue;
                }
                Ok(left) => return Ok(left),
                Err(error) => error,
            };

            let Some(Error::Refused(refusal)) = error.downcast_ref() else { return Err(error) };
            match refusal.code {
                ErrorCode::BadKey => {
                    let question = format!("{} Type it here:", refusal.message);
                    let Some(key) = screen.ask(&question).await? else { return Ok(Left::Back) };
                    self.login.key = Some(key);
                }
                ErrorCode::BadToken if !refusal.removed => {
                    let code = ask_for_link_code(screen, &refusal.message).await?;
                    let Some(code) = code else { return Ok(Left::Back) };
                    self.login.identity.link = Some(code);
                }
                _ => return Err(error),
            }
        }
    }
}

async fn ask_for_link_code(screen: &mut Screen, why: &str) -> Result<Option<String>> {
    let typed = screen.ask(&format!("{why}\n\nType the link code here:")).await?;
    Ok(typed.and_then(|typed| parse_code(&typed).ok()))
}

/// Shows one thing on the full screen, until the player leaves the server.
pub async fn open(look: Look, login: Login, target: &Target, opening: Opening) -> Result<ExitCode> {
    with_screen(look, async |screen| {
        Player { login, explain: false }.play_on_screen(screen, target, opening).await?;
        Ok(())
    })
    .await
}

/// Opens the full screen for some work, and gives the terminal back however that ends.
pub async fn with_screen(
    look: Look,
    work: impl AsyncFnOnce(&mut Screen) -> Result<()>,
) -> Result<ExitCode> {
    let stop = signals::stop_in_any_way()?;
    let mut screen = Screen::open(look)?;
    screen.remember_in(home::folder()?.join("screen.json"));
    tokio::select! {
        result = work(&mut screen) => result?,
        () = stop => {}
    }
    Ok(ExitCode::SUCCESS)
}
