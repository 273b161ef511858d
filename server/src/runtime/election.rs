//! The thread on which a node that does not lead keeps asking the database who does.

use std::thread;
use std::time::{Duration, Instant};

use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use super::driver::OpenedStore;
use super::panics;
use crate::config::Node;
use crate::store::{Candidate, ElectionOutcome, Leader, StoreError};

/// The pause between tries. Once a leader has let go of its lock, another node takes it within
/// about this time.
const PAUSE: Duration = Duration::from_millis(100);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(500);

/// How long a starting node waits for another to make the store.
const FIRST_WAIT: Duration = Duration::from_secs(30);

/// Who leads. If it is this node, it has the store, with its rooms recovered.
pub(crate) struct Elected {
    pub leader: Leader,
    pub won: Option<Box<OpenedStore>>,
}

/// The thread ends once this node leads, or when this is dropped.
pub(crate) struct Election {
    changes: UnboundedReceiver<Result<Elected, StoreError>>,
}

impl Election {
    /// Finds out who leads, or takes the lead. Any failure is final, since it may be a wrong URL.
    pub fn first(node: &Node) -> Result<Elected, StoreError> {
        // The database must not be waited for on a thread of tokio's.
        let joined = thread::scope(|scope| scope.spawn(|| try_until_decided(node)).join());
        joined.map_err(|cause| panics::panic_error("election", &*cause))?
    }

    /// Keeps trying to lead. Any leader but the `known` one is reported.
    pub fn start(node: &Node, known: Leader) -> Self {
        let (sender, changes) = unbounded_channel();
        let candidate = Candidate::after(node.clone(), &known);
        thread::spawn(move || {
            let ended = panics::catch("election", || keep_trying(candidate, known, &sender));
            if let Err(error) = ended.flatten() {
                let _ = sender.send(Err(error));
            }
        });
        Self { changes }
    }

    /// Waits for another leader. An error means that this node can never use the database.
    pub async fn next(&mut self) -> Result<Elected, StoreError> {
        self.changes.recv().await.expect("the thread ends only after a win or an error")
    }
}

fn try_until_decided(node: &Node) -> Result<Elected, StoreError> {
    let mut candidate = Candidate::new(node.clone());
    let began = Instant::now();
    while began.elapsed() < FIRST_WAIT {
        if let Some(elected) = try_to_lead(&mut candidate)? {
            return Ok(elected);
        }
        thread::sleep(PAUSE);
    }
    let why = "another node, or `admin migrate`, is still making its store; try again later";
    Err(StoreError::DatabaseUnavailable { database: node.database.to_string(), why: why.into() })
}

fn keep_trying(
    mut candidate: Candidate,
    mut known: Leader,
    changes: &UnboundedSender<Result<Elected, StoreError>>,
) -> Result<(), StoreError> {
    let mut latest_failure = None;
    while !changes.is_closed() {
        let elected = match try_to_lead(&mut candidate) {
            Err(error @ StoreError::DatabaseUnavailable { .. }) => {
                let failure = Some(error.to_string());
                if latest_failure != failure {
                    tracing::warn!(%error, "waiting for the database");
                }
                latest_failure = failure;
                thread::sleep(PAUSE_AFTER_FAILURE);
                continue;
            }
            tried => tried?,
        };
        if latest_failure.take().is_some() {
            tracing::info!("the database is back");
        }

        match elected {
            Some(elected) if elected.won.is_some() => {
                let _ = changes.send(Ok(elected));
                break;
            }
            // The epoch alone would not do: it goes back if the database is restored.
            Some(elected) if elected.leader != known => {
                known = elected.leader.clone();
                let _ = changes.send(Ok(elected));
            }
            _ => {}
        }
        thread::sleep(PAUSE);
    }
    Ok(())
}

fn try_to_lead(candidate: &mut Candidate) -> Result<Option<Elected>, StoreError> {
    Ok(match candidate.try_to_lead()? {
        ElectionOutcome::Won(store, leader) => {
            let opened = OpenedStore::recover(*store, leader.admin_key.clone())?;
            Some(Elected { leader, won: Some(Box::new(opened)) })
        }
        ElectionOutcome::Lost(leader) => Some(Elected { leader, won: None }),
        ElectionOutcome::Undecided => None,
    })
}
