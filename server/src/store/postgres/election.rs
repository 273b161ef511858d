//! Which node leads. PostgreSQL decides: the leader is whoever holds its advisory lock.
//!
//! The lock belongs to the session that also commits, so the two are lost together. A new leader
//! raises the epoch too, and each commit checks that.

use super::backend::Postgres;
use super::schema;
use super::session::Role;
use crate::config::Node;
use crate::model::SigningKey;
use crate::store::Store;
use crate::store::error::{RawError, StoreError};
use crate::store::value::params;
use crate::store::version::NewSecrets;

/// Who leads, with the secrets that all the nodes share. It has no `Debug`, so it cannot be logged.
#[derive(Clone, PartialEq)]
pub(crate) struct Leader {
    /// It rises whenever a node takes the lead.
    pub epoch: u64,
    /// Where the other nodes reach it.
    pub address: String,
    /// The private key by which nodes know each other, in PKCS #8.
    pub node_key: Vec<u8>,
    pub admin_key: String,
    signing_seed: [u8; 32],
}

impl Leader {
    /// Whether a follower would link to both with the same address and node key.
    pub fn has_same_address_and_key(&self, other: &Self) -> bool {
        self.address == other.address && self.node_key == other.node_key
    }

    pub fn signing_key(&self) -> SigningKey {
        SigningKey::from_seed(&self.signing_seed)
    }
}

/// A node that does not lead, with the session in which it may come to.
pub(crate) struct Candidate {
    node: Node,
    db: Option<Postgres>,
    /// The secret of the server that the node has belonged to, if it has.
    signing_seed: Option<[u8; 32]>,
}

/// What has come of trying to take the lead.
pub(crate) enum ElectionOutcome {
    Won(Box<Store>, Leader),
    /// Another holds the lock. If it has only just taken it, this is still the leader before it.
    Lost(Leader),
    /// Another holds the lock, and is making the store.
    Undecided,
}

impl Candidate {
    pub fn new(node: Node) -> Self {
        Self { node, db: None, signing_seed: None }
    }

    /// A node that has known this leader, and will join no other server in the same database.
    pub fn after(node: Node, known: &Leader) -> Self {
        Self { signing_seed: Some(known.signing_seed), ..Self::new(node) }
    }

    /// Takes the lead if it is free. After a failure, the next try has a new session.
    pub fn try_to_lead(&mut self) -> Result<ElectionOutcome, StoreError> {
        self.try_with(&NewSecrets::random()).map_err(|error| error.in_database(&self.node.database))
    }

    pub(in crate::store) fn try_with(
        &mut self,
        secrets: &NewSecrets,
    ) -> Result<ElectionOutcome, RawError> {
        let db = match self.db.take() {
            Some(db) => db,
            None => Postgres::connect(&self.node.database, Role::Candidate)?,
        };
        let has_store = schema::version(&db)? > 0;
        if let Some(own) = self.signing_seed
            && !(has_store && read_signing_seed(&db)? == own)
        {
            let why =
                "it no longer has this server's store; restore that, and start the node again";
            return Err(RawError::Unfit(why.into()));
        }
        if try_lock(&db)? {
            return self.lead(db, secrets);
        }

        let leader = if has_store { read_leader(&db)? } else { None };
        self.db = Some(db);
        Ok(leader.map_or(ElectionOutcome::Undecided, ElectionOutcome::Lost))
    }

    /// Only the leader migrates. So nodes that start together do it once, and a newer node can
    /// follow an older leader until its own turn comes.
    fn lead(&self, mut db: Postgres, secrets: &NewSecrets) -> Result<ElectionOutcome, RawError> {
        db.execute("BEGIN", params![])?;
        schema::migrate(&db, secrets)?;
        // This waits for any commit of an earlier leader, which holds the row.
        db.execute(
            "UPDATE nimatron SET epoch = epoch + 1, leader = ?1",
            params![&self.node.address],
        )?;
        let leader = read_leader(&db)?.ok_or_else(RawError::missing_row)?;
        db.execute("COMMIT", params![])?;

        db.epoch = leader.epoch;
        Ok(ElectionOutcome::Won(Box::new(Store::load(Box::new(db))?), leader))
    }
}

/// Takes the leader's lock if it is free. Each schema has its own, and 1313426753 is "NIMA".
pub(in crate::store) fn try_lock(db: &Postgres) -> Result<bool, RawError> {
    let sql = "SELECT pg_try_advisory_lock(1313426753, CAST(oid AS INTEGER))
        FROM pg_namespace WHERE nspname = current_schema()";
    let no_schema = || RawError::Unfit("its search_path names no schema that exists".into());
    db.row(sql, params![])?.ok_or_else(no_schema)?.into_first()
}

fn read_signing_seed(db: &Postgres) -> Result<[u8; 32], RawError> {
    db.value("SELECT signing_seed FROM server")
}

/// There is none in a store that has been copied here and never served.
fn read_leader(db: &Postgres) -> Result<Option<Leader>, RawError> {
    let sql = "SELECT epoch, leader, node_key, admin_key, signing_seed FROM nimatron, server
        WHERE leader IS NOT NULL";
    let Some(row) = db.row(sql, params![])? else { return Ok(None) };
    Ok(Some(Leader {
        epoch: row.get("epoch")?,
        address: row.get("leader")?,
        node_key: row.get("node_key")?,
        admin_key: row.get("admin_key")?,
        signing_seed: row.get("signing_seed")?,
    }))
}
