//! The commands about players: who you are, and whom you play.

use nimatron_protocol::{Account, Request};

use super::view::LineView;
use crate::terminal::news::News;
use crate::{Call, Error, GameSetup, Invite, Offer, Start, calls, words};

/// What a player can do about a name that was taken.
pub(super) const NAME_ADVICE: &str = "To choose again, type name and another name. If that player \
    is you, type link on your other device, and start here with --link and its code.";

impl LineView<'_> {
    pub fn print_news(&mut self, news: News) -> Result<(), Error> {
        match news {
            News::Missed(lines) => self.console.print_all(lines),
            News::Offer(Offer::Rematch(offer))
                if self.state().is_some_and(|state| state.game == offer.rematch_of) =>
            {
                let has_asked_too = |request: &Request| matches!(request, Request::Rematch(_));
                if self.session.pending_requests().any(has_asked_too) {
                    return Ok(());
                }
                self.console.print(words::offer(&Offer::Rematch(offer)))?;
                self.prompt()
            }
            News::Offer(offer) => self.console.print_all(offer_lines(&offer)),
            News::Turn { game, text } => {
                self.console.print(format!("{text} To go there, type: join {game}"))
            }
            News::Match { rating: text, .. } | News::Other(text) => self.console.print(text),
        }
    }

    /// The request that `answer` makes of the offer from this player, or with no name, of the only one.
    pub fn answer_offer(
        &self,
        name: &str,
        answer: fn(&Offer) -> Request,
    ) -> Result<Request, Error> {
        let is_meant =
            |offer: &&Offer| name.is_empty() || offer.name().to_lowercase() == name.to_lowercase();
        let mut offers = self.session.offers().iter().filter(is_meant);
        match (offers.next(), offers.next()) {
            (None, _) => {
                Err(Error::Setup("There is no such offer. Type lobby to see yours.".into()))
            }
            (Some(first), Some(_)) if name.is_empty() => Err(Error::Setup(format!(
                "You have several offers, so add a name, such as: accept {}",
                first.name()
            ))),
            (Some(offer), _) => Ok(answer(offer)),
        }
    }

    /// The request that challenges a player to the game that the flags describe.
    pub async fn challenge(&mut self, name: &str) -> Result<Request, Error> {
        if name.is_empty() {
            return Err(Error::Setup(
                "Type challenge and a name. Type lobby to see who is here.".into(),
            ));
        }
        let name =
            name.parse().map_err(|why| Error::Setup(format!("That is no player: {why}.")))?;
        self.game_of_two(Start::Challenge(name)).await
    }

    /// The request for the game that the flags describe, with another opponent.
    pub async fn game_of_two(&mut self, start: Start) -> Result<Request, Error> {
        let setup =
            GameSetup { start, players: 2, public: false, rated: false, ..self.setup.clone() };
        Ok(setup.request(setup.position(self.client).await?))
    }

    /// The profile of the player with this name, or with none, our own.
    pub async fn profile(&mut self, name: &str) -> Result<Vec<String>, Error> {
        let name = Some(name).filter(|name| !name.is_empty());
        Ok(words::profile(&self.client.call(calls::profile(name)).await?))
    }

    pub async fn link(&mut self) -> Result<Vec<String>, Error> {
        let link = self.client.call(calls::link()).await?;
        let mut lines = vec![format!("Link code: {}", link.code), words::link_warning(&link)];
        if let Some(address) = &self.address {
            let invite = Invite::with_link_code(address, &link.code).with_pass(self.session.pass());
            lines.push(format!("On your other device, run: {}", invite.command));
            lines.push(format!("Or open: {}", invite.link));
        }
        Ok(lines)
    }

    /// Makes a call that reads or changes the player's account, and says how that then stands.
    pub async fn account(&mut self, call: Call<Account>) -> Result<Vec<String>, Error> {
        let account = self.client.call(call).await?;
        let challenges = if account.challenges {
            "Others may challenge you."
        } else {
            "You refuse all challenges."
        };
        Ok(vec![words::devices(&account), challenges.into()])
    }
}

/// An offer, the rules of its game, and how to answer it.
pub(super) fn offer_lines(offer: &Offer) -> Vec<String> {
    let mut lines = vec![words::offer(offer)];
    if let Offer::Challenge(challenge) = offer {
        lines.push(challenge.rules.clone());
    }
    lines.push(format!("Type accept {0} or decline {0}.", offer.name()));
    lines
}
