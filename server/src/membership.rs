//! A node's life among the others: it leads or follows, as the database decides, until it stops.

use std::fs::File;
use std::sync::Arc;

use tokio_util::sync::CancellationToken;

use crate::config::{Config, Node};
use crate::folder;
use crate::model::{RoomId, SigningKey};
use crate::net::{self, FollowerAcceptor, NodeKey, Shared};
use crate::runtime::{Driver, DriverContext, Elected, Election, Links, Metrics, OpenedStore};
use crate::store::{Leader, Store, StoreError, lock_folder};

pub(crate) struct Membership {
    node: Node,
    /// What the node found at its start.
    first: Elected,
    _folder_lock: File,
}

impl Membership {
    /// Takes the node's own folder, and finds out who leads.
    pub fn begin(config: &Config, node: &Node) -> Result<Self, StoreError> {
        let data = &config.data;
        let folder_lock = lock_folder(data)?;
        let first = Election::first(node)?;

        folder::note_database(data, &node.database, &first.leader.admin_key)
            .map_err(|why| StoreError::io(data, why))?;
        let is_unused = |opened: &OpenedStore| opened.recovered.next_room == RoomId(0);
        if Store::is_in(data) && first.won.as_deref().is_some_and(is_unused) {
            tracing::warn!(
                data = %data.display(),
                "the database has no games, and the store in this folder is not used; to move it \
                 there, stop every node and run `nimatron admin migrate`"
            );
        }
        Ok(Self { node: node.clone(), first, _folder_lock: folder_lock })
    }

    pub fn signing_key(&self) -> SigningKey {
        self.first.leader.signing_key()
    }

    /// Serves until `stopping` is cancelled, or until something fails that will not pass.
    pub async fn run(
        self,
        shared: Arc<Shared>,
        context: DriverContext,
        stopping: CancellationToken,
    ) -> Result<(), StoreError> {
        let mut elected = self.first;
        loop {
            let Elected { leader, won } = elected;
            let key = node_key(&self.node, &leader)?;
            context.metrics.epoch.set(leader.epoch as i64);

            let is_follower = won.is_none();
            if let Some(opened) = won {
                tracing::info!(epoch = leader.epoch, address = leader.address, "this node leads");
                match lead(*opened, &key, &shared, &context, &stopping).await {
                    Err(error @ StoreError::DatabaseUnavailable { .. }) => {
                        tracing::warn!(%error, "this node has lost the lead");
                    }
                    ended => return ended,
                }
            }
            if stopping.is_cancelled() {
                return Ok(());
            }

            let mut election = Election::start(&self.node, leader.clone());
            elected = if is_follower {
                tokio::select! {
                    next = next_other_leader(&mut election, &leader, &context.metrics) => next?,
                    () = net::follow(&leader.address, &key, &shared, &stopping) => return Ok(()),
                }
            } else {
                let Some(next) = stopping.run_until_cancelled(election.next()).await else {
                    return Ok(());
                };
                next?
            };
        }
    }
}

/// Waits for another node to lead. One that leads again has closed its links itself, and this node
/// may have linked anew and taken players since.
async fn next_other_leader(
    election: &mut Election,
    followed: &Leader,
    metrics: &Metrics,
) -> Result<Elected, StoreError> {
    loop {
        let next = election.next().await?;
        if next.won.is_some() || !next.leader.has_same_address_and_key(followed) {
            return Ok(next);
        }
        metrics.epoch.set(next.leader.epoch as i64);
    }
}

/// Runs the hub for every node, until this one stops or a commit fails.
async fn lead(
    opened: OpenedStore,
    key: &NodeKey,
    shared: &Shared,
    context: &DriverContext,
    stopping: &CancellationToken,
) -> Result<(), StoreError> {
    let links = Links::default();
    let _serving = shared.serve_through(&links.loops);
    shared.accept_followers(FollowerAcceptor {
        tls: key.for_leader.clone(),
        links: links.loops.link_maker(),
    });
    let driver = Driver::new(&shared.config, opened, links, context.clone())?;
    driver.run(stopping.cancelled()).await
}

fn node_key(node: &Node, leader: &Leader) -> Result<NodeKey, StoreError> {
    NodeKey::new(&leader.node_key).map_err(|error| StoreError::DatabaseUnfit {
        database: node.database.to_string(),
        why: format!("its node key is damaged ({error}); restore a backup"),
    })
}
