//! Starts an arena's tournament, follows it, and drops the entrants who should not play on.

use nimatron_client::{Client, Error, Event, Route, calls};
use nimatron_protocol::{GameRef, Message, Organise, Request, Status, Tournament};
use tokio::sync::mpsc::{self, UnboundedReceiver};
use tokio::task::{AbortHandle, JoinSet};

use super::conduct::Conduct;
use super::player::{Connection, Entrant, Player, PlayerEvent};
use super::progress::Progress;
use super::results::{self, Record, Results};
use crate::{Brain, Failure, PlayError};

pub(super) struct Organiser {
    client: Client,
    tournament: Tournament,
    /// One for each entrant, in the order of entry.
    records: Vec<Record>,
    handles: Vec<AbortHandle>,
    tasks: JoinSet<Result<(), PlayError>>,
    events: UnboundedReceiver<(usize, PlayerEvent)>,
    /// Some programs wait their turn for a core, and their clocks run meanwhile.
    has_queue: bool,
}

impl Organiser {
    pub async fn start(
        route: &Route,
        terms: Organise,
        entrants: Vec<Entrant>,
    ) -> Result<Self, Error> {
        // The entrants connect first, so that the organiser takes none of their names.
        let mut connections = Vec::new();
        for entrant in &entrants {
            connections.push(Connection::open(route, &entrant.name).await?);
        }
        let mut client = Connection::open(route, "arena").await?.client;

        let seed = terms.seed;
        let tournament = client.call(calls::organise(terms)).await?;
        let code = tournament.tournament.clone();
        let (sender, events) = mpsc::unbounded_channel();
        let mut organiser = Self {
            client,
            tournament,
            records: records(&entrants, &connections),
            handles: Vec::new(),
            tasks: JoinSet::new(),
            events,
            has_queue: entrants.iter().any(|entrant| is_handed_in(&entrant.brain)),
        };

        for (index, (entrant, connection)) in entrants.into_iter().zip(connections).enumerate() {
            // The order of entry fixes the schedule, and so who gets which deal.
            let mut client = connection.client;
            client.ask(Request::Join(GameRef::new(&code))).await?;
            let player = Player { index, entrant, client, organiser: sender.clone() };
            organiser.handles.push(organiser.tasks.spawn(player.play(code.clone(), seed)));
        }

        organiser.client.call(calls::start(&code)).await?;
        Ok(organiser)
    }

    /// Reports progress until the tournament is over and every entrant has stopped.
    pub async fn follow(&mut self, mut on_progress: impl FnMut(Progress)) -> Result<(), PlayError> {
        while !self.is_over() || !self.tasks.is_empty() || !self.events.is_empty() {
            tokio::select! {
                Some((index, event)) = self.events.recv() => match event {
                    PlayerEvent::Finished(state) => self.records[index].conduct.note_end(&state),
                    PlayerEvent::Failed(failure) => self.note_failure(index, &failure, &mut on_progress),
                },
                Some(stopped) = self.tasks.join_next() => match stopped {
                    Ok(played) => played?,
                    Err(error) => assert!(error.is_cancelled(), "a player has panicked"),
                },
                event = self.client.next() => {
                    if let Event::Message { message: Message::Tournament(latest), .. } = event? {
                        on_progress(Progress::Played(results::games_played(&latest)));
                        self.tournament = *latest;
                    }
                }
            }
        }
        Ok(())
    }

    fn is_over(&self) -> bool {
        self.tournament.status == Status::Over
    }

    fn note_failure(&mut self, index: usize, failure: &Failure, report: &mut impl FnMut(Progress)) {
        let Record { name, server_name, conduct } = &mut self.records[index];
        report(Progress::Failed { name: name.clone(), failure: failure.to_string() });
        let Some(reason) = conduct.note_failure(failure) else { return };

        let code = &self.tournament.tournament;
        self.client.send(calls::drop_entrant(code, server_name).request().clone());
        self.handles[index].abort();
        report(Progress::SetAside { name: name.clone(), reason });
    }

    /// Ends every entrant's task, and so its processes.
    pub async fn stop_players(&mut self) {
        self.tasks.shutdown().await;
    }

    /// The results so far. A tournament that is not over is called off.
    pub async fn results(mut self) -> Result<Results, Error> {
        if !self.is_over() {
            let code = &self.tournament.tournament;
            // This is refused if it has just ended, and `watch` is answered either way.
            self.client.send(calls::call_off(code).request().clone());
            if let Message::Tournament(last) =
                self.client.ask(Request::Watch(GameRef::new(code))).await?
            {
                self.tournament = *last;
            }
        }

        let tournament = self.client.call(calls::all_standings(self.tournament)).await?;
        let mut results = Results::new(tournament, &self.records);
        if self.has_queue {
            results.rank_without_time();
        }
        Ok(results)
    }
}

fn is_handed_in(brain: &Brain) -> bool {
    matches!(brain, Brain::Program(program) if program.handed_in.is_some())
}

/// An entrant keeps its own name whatever the server has made of it, unless another has it too.
fn records(entrants: &[Entrant], connections: &[Connection]) -> Vec<Record> {
    let is_unique = |name: &str| entrants.iter().filter(|other| other.name == name).count() == 1;
    let record = |(entrant, connection): (&Entrant, &Connection)| {
        let name = if is_unique(&entrant.name) { &entrant.name } else { &connection.name };
        Record {
            name: name.clone(),
            server_name: connection.name.clone(),
            conduct: Conduct::default(),
        }
    };
    entrants.iter().zip(connections).map(record).collect()
}
