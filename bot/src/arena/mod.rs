//! A tournament among levels and programs, each of which joins it as any bot would.

mod results;
mod score;

use std::collections::HashMap;

use nimatron_client::{Client, Error, Event, GameSetup, Options, Route, Start, calls};
use nimatron_protocol::{
    GameRef, Hello, Message, Organise, Reason, Request, State, Status, Tournament,
};
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};
use tokio::task::JoinSet;

/// The former name of [`Progress`].
pub use Progress as News;
pub use results::{Placing, Results};
pub use score::Score;

use crate::{Brain, Plan, PlayError, Report, Tally};

/// What an arena reports while it runs.
#[derive(Debug)]
#[non_exhaustive]
pub enum Progress {
    /// So many games have been played.
    Played(u64),
    /// A program failed a turn.
    Failed {
        /// Its name.
        name: String,
        /// The cause and the position, on several lines.
        failure: String,
    },
}

/// Makes a tournament on these terms, and has the named entrants play it out.
///
/// Gives `None` if `stop` completes first. Either way, no process is left running.
pub async fn run(
    route: Route,
    terms: Organise,
    entrants: Vec<(String, Brain)>,
    stop: impl Future,
    on_progress: impl FnMut(Progress),
) -> Result<Option<Results>, PlayError> {
    let mut players = Players::new();
    let play = async {
        let arena = Arena::start(&route, terms, entrants, &mut players).await?;
        arena.follow(&mut players, on_progress).await
    };
    let results = tokio::select! {
        results = play => results.map(Some),
        _ = stop => Ok(None),
    };
    players.shutdown().await;
    results
}

/// The tasks in which the entrants play.
type Players = JoinSet<Result<Forfeits, PlayError>>;

/// How many games an entrant has lost other than on the board.
struct Forfeits {
    name: String,
    count: u64,
}

/// A tournament that has started, as its organiser sees it.
struct Arena {
    organiser: Client,
    tournament: Tournament,
    /// The entrants' reports of failed turns.
    failures: UnboundedReceiver<Progress>,
}

impl Arena {
    async fn start(
        route: &Route,
        terms: Organise,
        entrants: Vec<(String, Brain)>,
        players: &mut Players,
    ) -> Result<Self, Error> {
        // The entrants connect first, so that the organiser takes none of their names.
        let mut connected = Vec::new();
        for (name, brain) in entrants {
            connected.push((Bot::connect(route, &name).await?, brain));
        }
        let mut organiser = Bot::connect(route, "arena").await?.client;

        let seed = terms.seed;
        let tournament = organiser.call(calls::organise(terms)).await?;
        let code = &tournament.tournament;

        let (sender, failures) = mpsc::unbounded_channel();
        for (mut bot, brain) in connected {
            // The order of entry fixes the schedule, and so who gets which deal.
            bot.client.ask(Request::Join(GameRef::new(code))).await?;
            let setup = GameSetup::new(Start::Join(code.clone()));
            let plan = Plan { brain, seed, ..Plan::new(setup) };
            players.spawn(bot.play(plan, sender.clone()));
        }

        organiser.call(calls::start(code)).await?;
        Ok(Self { organiser, tournament, failures })
    }

    /// Reports progress until the tournament is over and every entrant has stopped.
    async fn follow(
        mut self,
        players: &mut Players,
        mut on_progress: impl FnMut(Progress),
    ) -> Result<Results, PlayError> {
        let mut forfeits = HashMap::new();
        while self.tournament.status != Status::Over
            || !players.is_empty()
            || !self.failures.is_empty()
        {
            tokio::select! {
                Some(failure) = self.failures.recv() => on_progress(failure),
                Some(stopped) = players.join_next() => {
                    let Forfeits { name, count } = stopped.expect("a player has panicked")?;
                    forfeits.insert(name, count);
                }
                event = self.organiser.next() => {
                    if let Event::Message { message: Message::Tournament(latest), .. } = event? {
                        on_progress(Progress::Played(results::games_played(&latest)));
                        self.tournament = *latest;
                    }
                }
            }
        }
        Ok(Results::new(self.tournament, &forfeits))
    }
}

/// A connection, with the name that the server has given it.
struct Bot {
    client: Client,
    name: String,
}

impl Bot {
    async fn connect(route: &Route, name: &str) -> Result<Self, Error> {
        let hello = Hello::builder().name(name).bot(true).build();
        let (client, welcome) = Client::connect(Options::new(route.clone(), hello)).await?;
        Ok(Self { client, name: welcome.name })
    }

    async fn play(
        mut self,
        plan: Plan,
        failures: UnboundedSender<Progress>,
    ) -> Result<Forfeits, PlayError> {
        let mut count = 0;
        let on_report = |report: Report| match report {
            Report::Finished(state) if is_forfeit(state) => count += 1,
            Report::Forfeit(_, failure) => {
                let failed =
                    Progress::Failed { name: self.name.clone(), failure: failure.to_string() };
                // Nobody receives it if the arena is being stopped.
                let _ = failures.send(failed);
            }
            _ => {}
        };
        crate::play(&mut self.client, &plan, &mut Tally::default(), on_report).await?;
        Ok(Forfeits { name: self.name, count })
    }
}

fn is_forfeit(state: &State) -> bool {
    let (Some(result), Some(you)) = (&state.result, state.you) else { return false };
    result.is_loss_for(you) && result.reason != Reason::NoMoves
}
