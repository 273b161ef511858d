//! Two connections that play each other.

use anyhow::{Result, bail, ensure};
use futures::{StreamExt, TryStreamExt, stream};
use nimatron_protocol::{Ending, Message, Position, State, Status};
use serde_json::json;
use tokio::task::JoinSet;

use crate::link::Link;
use crate::script::Script;
use crate::subject::{Kind, Subject};

/// No game of heaps this large ends during a run.
const ENDLESS: u64 = 1_000_000;

/// How many connections are being opened at one time.
const ARRIVING: usize = 64;

pub struct Table {
    pub seats: [Link; 2],
    pub script: Script,
}

impl Table {
    /// Two players, with no game yet.
    pub async fn connect(subject: &Subject) -> Result<Self> {
        let seats = [subject.connect().await?, subject.connect().await?];
        let script = Script { kind: subject.kind, code: String::new(), heap: 0, ply: 0 };
        Ok(Self { seats, script })
    }

    /// Games that are ready for their first move.
    pub async fn many(subject: &Subject, count: usize) -> Result<Vec<Self>> {
        arrive(count, async |_| {
            let mut table = Self::connect(subject).await?;
            if subject.kind == Kind::Server {
                table.begin(ENDLESS).await?;
            } else {
                table.script = Script { code: subject.new_room(), heap: ENDLESS, ..table.script };
                for seat in &mut table.seats {
                    watch(seat, &table.script).await?;
                }
            }
            Ok(table)
        })
        .await
    }

    /// Starts a game on a server.
    pub async fn begin(&mut self, heap: u64) -> Result<()> {
        let [maker, joiner] = &mut self.seats;
        let create = json!({
            "type": "create",
            "position": Position::nim([heap; 3], Ending::Normal),
            "seats": [{"kind": "me"}, {"kind": "open"}],
        });
        let code = state(maker.ask(&create).await?, Status::Waiting)?.game;
        state(joiner.ask(&json!({"type": "join", "game": code})).await?, Status::Playing)?;
        state(maker.message().await?, Status::Playing)?;
        self.script = Script { kind: Kind::Server, code, heap, ply: 0 };
        Ok(())
    }

    /// Makes one move, and returns once both seats have heard of it.
    pub async fn play(&mut self) -> Result<()> {
        let mover = self.script.mover();
        self.seats[mover].send(self.script.request()).await?;
        for seat in [mover, 1 - mover] {
            self.script.check(&self.seats[seat].receive().await?, seat == mover)?;
        }
        self.script.ply += 1;
        Ok(())
    }
}

/// Has a connection follow a game.
pub async fn watch(link: &mut Link, script: &Script) -> Result<()> {
    if script.kind == Kind::Server {
        state(link.ask(&json!({"type": "watch", "game": script.code})).await?, Status::Playing)?;
    } else {
        link.send(script.code.clone()).await?;
        ensure!(link.receive().await? == script.code, "the relay did not echo the room");
    }
    Ok(())
}

fn state(message: Message, status: Status) -> Result<State> {
    match message {
        Message::State(state) if state.status == status => Ok(*state),
        other => bail!("no game that is {status:?}, but {other:?}"),
    }
}

/// Sets up many of something, a few at a time.
pub async fn arrive<T>(count: usize, one: impl AsyncFn(usize) -> Result<T>) -> Result<Vec<T>> {
    stream::iter(0..count).map(|number| one(number)).buffer_unordered(ARRIVING).try_collect().await
}

/// Runs each as a task, and stops at the first failure.
pub async fn together<T: Send + 'static>(
    tasks: impl IntoIterator<Item = impl Future<Output = Result<T>> + Send + 'static>,
) -> Result<Vec<T>> {
    let (mut tasks, mut results) = (JoinSet::from_iter(tasks), Vec::new());
    while let Some(result) = tasks.join_next().await {
        results.push(result??);
    }
    Ok(results)
}

/// A closed loop: each table plays on as soon as it has heard its last move.
pub async fn play(tables: &mut Vec<Table>, plies: usize) -> Result<()> {
    let play_on = |mut table: Table| async move {
        for _ in 0..plies {
            table.play().await?;
        }
        Ok(table)
    };
    *tables = awake(together(tables.drain(..).map(play_on))).await?;
    Ok(())
}

/// Keeps the driver from sleeping. On loopback a sender pays for waking its reader, which no
/// server does for clients on other machines, and the slower subject would pay more often.
pub async fn awake<T>(work: impl Future<Output = T>) -> T {
    let spin = async {
        loop {
            tokio::task::yield_now().await;
        }
    };
    tokio::select! {
        done = work => done,
        never = spin => never,
    }
}
