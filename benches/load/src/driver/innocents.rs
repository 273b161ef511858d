//! Players who only play, and note how long the server keeps them waiting.

use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use futures::future::{join_all, try_join_all};
use nimatron_engine::{Ending, Game, Position, Preset};
use nimatron_protocol::{Message, Status};
use rand::SeedableRng;
use rand::rngs::SmallRng;
use serde_json::json;
use tokio::time::{Instant, sleep, sleep_until, timeout_at};

use super::table::{ENDLESS_HEAP, Table, expect_state};
use crate::connection::{Connection, Transport};
use crate::subject::Kind;

const TABLES: u32 = 10;

/// Two for each table, and two that play the AI.
pub const CONNECTIONS: usize = 2 * TABLES as usize + 2;

/// The time from one move to the next, whichever tables they are at.
const GAP: Duration = Duration::from_millis(5);

/// How long a player thinks after the AI has moved.
const THINKING: Duration = Duration::from_millis(200);

pub struct Innocents {
    tables: Vec<Table>,
    /// The AI has a formula for this one's game.
    in_preset: Challenger,
    /// The AI must search this one's game, for a few milliseconds.
    in_sum: Challenger,
}

/// How long the innocents waited. What never came counts until they gave up.
pub struct Waits {
    /// Each move's round trip from when it was due, the shortest first.
    pub moves: Vec<Duration>,
    pub slowest_in_preset: Duration,
    pub slowest_in_sum: Duration,
    /// Why any of them was refused or dropped.
    pub failures: Vec<anyhow::Error>,
}

/// A player who plays one game after another against `hard`.
struct Challenger {
    connection: Connection,
    start: Position,
    rng: SmallRng,
    slowest: Duration,
    waiting_since: Option<Instant>,
}

impl Innocents {
    pub async fn connect(from: Ipv4Addr, server: SocketAddr) -> Result<Self> {
        let connect = async || -> Result<Connection> {
            let mut connection = Connection::open(from, server, Transport::WebSocket).await?;
            connection.say_hello("innocent").await?;
            Ok(connection)
        };

        let mut tables = Vec::new();
        for _ in 0..TABLES {
            let mut table = Table::new([connect().await?, connect().await?], Kind::Server);
            table.start_game(ENDLESS_HEAP).await?;
            tables.push(table);
        }
        Ok(Self {
            tables,
            in_preset: Challenger::new(connect().await?, misere_preset("classic")?),
            in_sum: Challenger::new(connect().await?, misere_preset("sum")?),
        })
    }

    /// Answers the server's pings while something else is done, so that nobody is dropped.
    pub async fn idle_during<T>(&mut self, work: impl Future<Output = Result<T>>) -> Result<T> {
        let seats = self.tables.iter_mut().flat_map(|table| &mut table.seats);
        let all = seats.chain([&mut self.in_preset.connection, &mut self.in_sum.connection]);
        tokio::select! {
            done = work => done,
            heard = try_join_all(all.map(Connection::receive)) => {
                bail!("the idle innocents got {heard:?}")
            }
        }
    }

    /// Plays for a time, and then waits as long again for what is still to come.
    pub async fn play(&mut self, time: Duration) -> Waits {
        let start = Instant::now();
        let end = start + time;
        let give_up = end + time;

        let tables = self.tables.iter_mut().zip(0..).map(|(table, number)| {
            let due_times = (0..).map(move |round| start + (round * TABLES + number) * GAP);
            play_when_due(table, due_times.take_while(move |&due| due < end), give_up)
        });
        let (tables, in_preset, in_sum) = tokio::join!(
            join_all(tables),
            timeout_at(give_up, self.in_preset.play_until(end)),
            timeout_at(give_up, self.in_sum.play_until(end)),
        );

        let mut moves = Vec::new();
        let mut failures =
            Vec::from_iter([in_preset, in_sum].into_iter().flatten().filter_map(Result::err));
        for (round_trips, failure) in tables {
            moves.extend(round_trips);
            failures.extend(failure);
        }
        moves.sort();
        Waits {
            moves,
            slowest_in_preset: self.in_preset.slowest_wait(),
            slowest_in_sum: self.in_sum.slowest_wait(),
            failures,
        }
    }
}

fn misere_preset(name: &str) -> Result<Position> {
    let presets = Preset::all(&mut SmallRng::seed_from_u64(0));
    let preset =
        presets.into_iter().find(|preset| preset.name == name).context("no such preset")?;
    Ok(Position { ending: Ending::Misere, ..preset.position })
}

/// The round trip of each move, and why the table could not go on, if it could not.
async fn play_when_due(
    table: &mut Table,
    mut due_times: impl Iterator<Item = Instant>,
    give_up: Instant,
) -> (Vec<Duration>, Option<anyhow::Error>) {
    let mut round_trips = Vec::new();
    while let Some(due) = due_times.next() {
        sleep_until(due).await;
        match timeout_at(give_up, table.play()).await {
            Ok(Ok(())) => round_trips.push(due.elapsed()),
            unplayed => {
                round_trips.push(give_up - due);
                round_trips.extend(due_times.map(|due| give_up - due));
                return (round_trips, unplayed.ok().and_then(Result::err));
            }
        }
    }
    (round_trips, None)
}

impl Challenger {
    fn new(connection: Connection, start: Position) -> Self {
        let rng = SmallRng::seed_from_u64(0);
        Self { connection, start, rng, slowest: Duration::ZERO, waiting_since: None }
    }

    /// The longest that a game has taken to start, or the AI to reply.
    fn slowest_wait(&self) -> Duration {
        self.slowest.max(self.waiting_since.map(|since| since.elapsed()).unwrap_or_default())
    }

    fn stop_waiting(&mut self) {
        self.slowest = self.slowest_wait();
        self.waiting_since = None;
    }

    async fn play_until(&mut self, end: Instant) -> Result<()> {
        while Instant::now() < end {
            let code = self.start_game().await?;
            let mut position = Some(self.start.clone());
            let mut ply = 0;
            while let Some(before) = position {
                position = self.play_move(&code, ply, before).await?;
                ply += 2;
                if Instant::now() + THINKING >= end {
                    return Ok(());
                }
                sleep(THINKING).await;
            }
        }
        Ok(())
    }

    async fn start_game(&mut self) -> Result<String> {
        let seats = json!([{"kind": "me"}, {"kind": "ai", "level": "hard"}]);
        let create = json!({"type": "create", "position": self.start, "seats": seats});

        self.waiting_since = Some(Instant::now());
        let state = expect_state(self.connection.ask(&create).await?, Status::Playing)?;
        self.stop_waiting();
        Ok(state.game)
    }

    /// Makes any move, and gives the position after the AI's reply; `None` if the game is over.
    async fn play_move(
        &mut self,
        code: &str,
        ply: u64,
        position: Position,
    ) -> Result<Option<Position>> {
        let played = Game::new(position)?.random_move(&mut self.rng);
        let request = json!({"type": "move", "game": code, "ply": ply, "move": played});

        self.waiting_since = Some(Instant::now());
        self.connection.send(request.to_string()).await?;
        let after = loop {
            match self.connection.receive_message().await? {
                Message::Moved(moved) if moved.turn == Some(0) => break Some(moved.position),
                Message::Moved(_) | Message::State(_) => {}
                Message::Ended(_) => break None,
                other => bail!("{request} led to {other:?}"),
            }
        };
        self.stop_waiting();
        Ok(after)
    }
}
