//! One entrant's connection to the arena's server, and the task in which it plays.

use std::future::pending;

use nimatron_client::{Client, Error, GameSetup, Options, Route, Start};
use nimatron_protocol::{ErrorCode, Hello, State};
use tokio::sync::mpsc::UnboundedSender;

use crate::program::Process;
use crate::{Brain, Failure, Plan, PlayError, Report, Tally};

/// The name on the server of one whose own name it refuses.
const STAND_IN_NAME: &str = "entrant";

/// One who is ready to play.
pub(super) struct Entrant {
    pub name: String,
    pub brain: Brain,
    pub first_copy: Option<Process>,
}

/// What an entrant tells the organiser.
pub(super) enum PlayerEvent {
    Failed(Failure),
    Finished(Box<State>),
}

/// A connection, with the name that the server has given it.
pub(super) struct Connection {
    pub client: Client,
    pub name: String,
}

impl Connection {
    pub async fn open(route: &Route, name: &str) -> Result<Self, Error> {
        match Self::open_as(route, name).await {
            Err(Error::Refused(refusal)) if refusal.code == ErrorCode::BadName => {
                Self::open_as(route, STAND_IN_NAME).await
            }
            opened => opened,
        }
    }

    async fn open_as(route: &Route, name: &str) -> Result<Self, Error> {
        let hello = Hello::builder().name(name).bot(true).build();
        let (client, welcome) = Client::connect(Options::new(route.clone(), hello)).await?;
        Ok(Self { client, name: welcome.name })
    }
}

/// An entrant who has joined a tournament.
pub(super) struct Player {
    /// Its place in the order of entry, by which the organiser knows it.
    pub index: usize,
    pub entrant: Entrant,
    pub client: Client,
    pub organiser: UnboundedSender<(usize, PlayerEvent)>,
}

impl Player {
    /// Plays until the tournament is over. The organiser decides how many failures are too many.
    pub async fn play(mut self, tournament: String, seed: Option<u64>) -> Result<(), PlayError> {
        let Entrant { brain, first_copy, .. } = self.entrant;
        let setup = GameSetup::new(Start::Join(tournament));
        let plan = Plan { brain, seed, most_failures: None, ..Plan::new(setup) };

        let tell = |report: Report| {
            let event = match report {
                Report::Finished(state) => PlayerEvent::Finished(Box::new(state.clone())),
                Report::Forfeit(_, failure) => PlayerEvent::Failed(failure.clone()),
                _ => return,
            };
            // Nobody receives it if the arena is being stopped.
            let _ = self.organiser.send((self.index, event));
        };
        let tally = &mut Tally::default();
        crate::player::run(&mut self.client, &plan, first_copy, tally, pending::<()>(), tell).await
    }
}
