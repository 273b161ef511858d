//! A tournament among levels and programs, each of which joins it as any bot would.

mod score;

use std::collections::HashMap;

use nimatron_client::{Client, Error, Event, GameSetup, Options, Route, Start, words};
use nimatron_protocol::{
    GameRef, Hello, Message, Organise, Reason, Request, Standing, State, Status, Tournament,
    TournamentRef,
};
use serde::Serialize;
use tokio::sync::mpsc;
use tokio::task::JoinSet;

pub use score::Score;

use crate::{Brain, Plan, PlayError, Report, Tally};

/// The outcome of an arena.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Results {
    /// How many games were played.
    pub games: u64,
    /// The entrants, the winner first.
    pub standings: Vec<Placing>,
}

/// One entrant's results.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Placing {
    /// As in any tournament.
    #[serde(flatten)]
    pub standing: Standing,
    /// Their share of the points.
    pub score: Score,
    /// Games that they lost other than on the board.
    pub forfeits: u64,
}

/// What an arena tells while it runs.
#[derive(Debug)]
#[non_exhaustive]
pub enum News {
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
    tell: impl FnMut(News),
) -> Result<Option<Results>, PlayError> {
    let mut players = JoinSet::new();
    let results = tokio::select! {
        results = hold(route, terms, entrants, &mut players, tell) => results.map(Some),
        _ = stop => Ok(None),
    };
    players.shutdown().await;
    results
}

/// Each gives its name and its forfeits.
type Players = JoinSet<Result<(String, u64), PlayError>>;

async fn hold(
    route: Route,
    terms: Organise,
    entrants: Vec<(String, Brain)>,
    players: &mut Players,
    mut tell: impl FnMut(News),
) -> Result<Results, PlayError> {
    let connect = async |name: &str| {
        let hello = Hello::builder().name(name).bot(true).build();
        Client::connect(Options::new(route.clone(), hello)).await
    };
    // The entrants choose their names first.
    let mut connected = Vec::new();
    for (name, brain) in entrants {
        connected.push((connect(&name).await?, brain));
    }
    let ((mut organiser, _), seed) = (connect("arena").await?, terms.seed);
    let Message::Tournament(made) = organiser.ask(Request::Organise(terms)).await? else {
        return Err(Error::Unexpected.into());
    };
    let (sender, mut news) = mpsc::unbounded_channel();
    for ((mut client, welcome), brain) in connected {
        // The order of entry fixes the schedule, and so who gets which deal.
        client.ask(Request::Join(GameRef::new(&made.tournament))).await?;
        let plan =
            Plan { brain, seed, ..Plan::new(GameSetup::new(Start::Join(made.tournament.clone()))) };
        players.spawn(compete(client, welcome.name, plan, sender.clone()));
    }
    organiser.ask(Request::Start(TournamentRef::new(&made.tournament))).await?;
    drop(sender);

    let (mut forfeits, mut latest) = (HashMap::new(), made);
    while latest.status != Status::Over || !players.is_empty() || !news.is_empty() {
        tokio::select! {
            Some(item) = news.recv() => tell(item),
            Some(done) = players.join_next() => {
                forfeits.extend([done.expect("a player has panicked")?]);
            }
            event = organiser.next() => {
                if let Event::Message { message: Message::Tournament(now), .. } = event? {
                    tell(News::Played(now.matches_done * 2));
                    latest = now;
                }
            }
        }
    }
    Ok(results(*latest, &forfeits))
}

async fn compete(
    mut client: Client,
    name: String,
    plan: Plan,
    news: mpsc::UnboundedSender<News>,
) -> Result<(String, u64), PlayError> {
    let mut forfeits = 0;
    let report = |report: Report| match report {
        Report::Finished(state) => forfeits += u64::from(is_forfeit(state)),
        Report::Forfeit(_, failure) => {
            drop(news.send(News::Failed { name: name.clone(), failure: failure.to_string() }));
        }
        _ => {}
    };
    crate::play(&mut client, &plan, &mut Tally::default(), report).await?;
    Ok((name, forfeits))
}

fn is_forfeit(state: &State) -> bool {
    state.result.as_ref().zip(state.you).is_some_and(|(result, you)| {
        result.reason != Reason::NoMoves && words::fate(result, you) == "lost"
    })
}

fn results(tournament: Tournament, forfeits: &HashMap<String, u64>) -> Results {
    let placing = |standing: Standing| Placing {
        score: Score::of(&standing),
        forfeits: forfeits.get(&standing.name).copied().unwrap_or(0),
        standing,
    };
    let standings = tournament.standings.into_iter().map(placing).collect();
    Results { games: tournament.matches_done * 2, standings }
}
