//! The seats that are kept for us: rematches and challenges.

use nimatron_protocol::{Challenge, GameRef, RematchOffer, Request};

/// A game that waits for our yes or no.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Offer {
    /// An opponent would like to play again.
    Rematch(RematchOffer),
    /// Someone has challenged us by name.
    Challenge(Box<Challenge>),
}

impl Offer {
    /// The code of the game that is offered.
    pub fn game(&self) -> &str {
        match self {
            Self::Rematch(offer) => &offer.game,
            Self::Challenge(challenge) => &challenge.listing.game,
        }
    }

    /// Who offers it.
    pub fn name(&self) -> &str {
        match self {
            Self::Rematch(offer) => &offer.name,
            Self::Challenge(challenge) => &challenge.name,
        }
    }

    /// The request that accepts it.
    pub fn accept(&self) -> Request {
        Request::Join(GameRef::new(self.game()))
    }

    /// The request that declines it.
    pub fn decline(&self) -> Request {
        Request::Resign(GameRef::new(self.game()))
    }

    pub(super) fn as_rematch(&self) -> Option<&RematchOffer> {
        match self {
            Self::Rematch(offer) => Some(offer),
            Self::Challenge(_) => None,
        }
    }
}
