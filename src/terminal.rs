//! Joins the two terminal clients, line mode and the full screen, to a server.

use std::process::ExitCode;

use anyhow::Result;
use nimatron_client::screen::{Left, Look, Opening, Screen};
use nimatron_client::{Error, PlayContext};
use nimatron_protocol::ErrorCode;

use crate::flags::parse_code;
use crate::network::{Connected, Login, Target};
use crate::{home, signals};

const LINK_ADVICE: &str = "On your other device, make a link code under \"Your name, devices and \
                           settings\". If you have no other, the host can make one.";

/// What a player is asked for before connecting again, and why.
enum Question {
    Key(String),
    LinkCode(String),
}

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
            let question = match self.login.run(target, play).await {
                Ok(Left::Link) => Question::LinkCode(LINK_ADVICE.into()),
                Ok(left) => return Ok(left),
                Err(error) => Self::question_after(error)?,
            };

            match question {
                Question::Key(why) => {
                    let question = format!("{why} Type it here:");
                    let Some(key) = screen.ask(&question).await? else { return Ok(Left::Back) };
                    self.login.key = Some(key);
                }
                Question::LinkCode(why) => {
                    let typed = screen.ask(&format!("{why} Type the link code here:")).await?;
                    self.login.identity.link = typed.and_then(|typed| parse_code(&typed).ok());
                    opening = Opening::Lobby;
                }
            }
        }
    }

    /// What the player could type to get past an error, if anything.
    fn question_after(error: anyhow::Error) -> Result<Question> {
        let Some(Error::Refused(refusal)) = error.downcast_ref() else { return Err(error) };
        match refusal.code {
            ErrorCode::BadKey => Ok(Question::Key(refusal.message.clone())),
            ErrorCode::BadToken => Ok(Question::LinkCode(refusal.message.clone())),
            _ => Err(error),
        }
    }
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
