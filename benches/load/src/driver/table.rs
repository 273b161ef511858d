//! Two connections that play each other.

use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use nimatron_protocol::{Clock, Ending, Message, Position, State, Status};
use serde_json::json;

use super::script::{Receiver, Script};
use super::tasks;
use crate::connection::Connection;
use crate::subject::{Kind, Subject};

/// No game of heaps this large ends during a run.
pub const ENDLESS_HEAP: u64 = 1_000_000;

/// Two players and their game. On a relay, the game is a room.
pub struct Table {
    pub seats: [Connection; 2],
    pub script: Script,
    /// The longest that one of their moves has taken to reach both.
    pub longest_wait: Duration,
    /// How many games they have started, which is the nonce of the next.
    games: u64,
    /// The clock of the games that they start.
    clock: Option<Clock>,
}

impl Table {
    /// Two players who are connected already, with no game yet.
    pub fn new(seats: [Connection; 2], kind: Kind) -> Self {
        let script = Script { kind, code: String::new(), heap: 0, ply: 0 };
        Self { seats, script, longest_wait: Duration::ZERO, games: 0, clock: None }
    }

    /// Two new players, with no game yet.
    pub async fn connect(subject: &Subject) -> Result<Self> {
        let seats = [subject.connect().await?, subject.connect().await?];
        Ok(Self::new(seats, subject.kind))
    }

    /// Two players at a game that is ready for its first move, and never ends.
    pub async fn open(subject: &Subject) -> Result<Self> {
        let mut table = Self::connect(subject).await?;
        match subject.kind {
            Kind::Server => table.start_game(ENDLESS_HEAP).await?,
            Kind::Relay => {
                table.script.code = subject.new_room();
                table.script.heap = ENDLESS_HEAP;
                for seat in &mut table.seats {
                    watch(seat, &table.script).await?;
                }
            }
        }
        Ok(table)
    }

    /// The same on a server, with a clock.
    pub async fn open_timed(server: &Subject, clock: Clock) -> Result<Self> {
        let mut table = Self::connect(server).await?;
        table.clock = Some(clock);
        table.start_game(ENDLESS_HEAP).await?;
        Ok(table)
    }

    pub async fn open_many(subject: &Subject, count: usize) -> Result<Vec<Self>> {
        tasks::set_up_many(count, async || Self::open(subject).await).await
    }

    /// Starts a game on a server, with three heaps of this size. As with our clients, the request
    /// has a nonce, which the server must look up and store.
    pub async fn start_game(&mut self, heap: u64) -> Result<()> {
        let [maker, joiner] = &mut self.seats;
        let create = json!({
            "type": "create",
            "position": Position::nim([heap; 3], Ending::Normal),
            "seats": [{"kind": "me"}, {"kind": "open"}],
            "clock": self.clock,
            "nonce": self.games,
        });
        self.games += 1;
        let code = expect_state(maker.ask(&create).await?, Status::Waiting)?.game;

        let join = json!({"type": "join", "game": code});
        expect_state(joiner.ask(&join).await?, Status::Playing)?;
        expect_state(maker.receive_message().await?, Status::Playing)?;

        self.script = Script { kind: Kind::Server, code, heap, ply: 0 };
        Ok(())
    }

    /// Makes one move, and returns once both seats have received it.
    pub async fn play(&mut self) -> Result<()> {
        let began = Instant::now();
        let mover = self.script.mover();
        self.seats[mover].send(self.script.request()).await?;

        for (seat, receiver) in [(mover, Receiver::Mover), (1 - mover, Receiver::Other)] {
            let message = self.seats[seat].receive().await?;
            self.script.check(&message, receiver)?;
        }
        self.script.ply += 1;
        self.longest_wait = self.longest_wait.max(began.elapsed());
        Ok(())
    }
}

/// Plays in a closed loop: each table moves again as soon as it has received its last move.
pub async fn play_all(tables: &mut Vec<Table>, plies: usize) -> Result<()> {
    let games = tables.drain(..).map(|mut table| async move {
        for _ in 0..plies {
            table.play().await?;
        }
        Ok(table)
    });
    *tables = tasks::without_sleeping(tasks::run_all(games)).await?;
    Ok(())
}

/// Has a connection follow a game.
pub async fn watch(connection: &mut Connection, script: &Script) -> Result<()> {
    match script.kind {
        Kind::Server => {
            let watch = json!({"type": "watch", "game": script.code});
            expect_state(connection.ask(&watch).await?, Status::Playing)?;
        }
        Kind::Relay => {
            connection.send(script.code.clone()).await?;
            ensure!(connection.receive().await? == script.code, "the relay did not echo the room");
        }
    }
    Ok(())
}

pub fn expect_state(message: Message, status: Status) -> Result<State> {
    match message {
        Message::State(state) if state.status == status => Ok(*state),
        other => bail!("no game that is {status:?}, but {other:?}"),
    }
}
