//! A store in PostgreSQL for nodes to be measured on.

use anyhow::Result;
use tokio_postgres::{Client, NoTls};

/// An empty schema in a database on this machine.
pub struct Schema {
    /// The URL that leads a node to it.
    pub url: String,
    name: String,
    client: Client,
}

impl Schema {
    pub async fn create(database: &str) -> Result<Self> {
        let (client, connection) = tokio_postgres::connect(database, NoTls).await?;
        tokio::spawn(connection);
        let name = format!("bench_{}", std::process::id());
        client.batch_execute(&format!("CREATE SCHEMA {name}")).await?;

        let separator = if database.contains('?') { '&' } else { '?' };
        let url = format!("{database}{separator}options=-csearch_path%3D{name}");
        Ok(Self { url, name, client })
    }

    /// The CPU time of the leader's session so far, in microseconds.
    pub async fn session_cpu_us(&self) -> Result<f64> {
        let sql = "SELECT pid FROM pg_locks, pg_namespace
            WHERE locktype = 'advisory' AND objid = pg_namespace.oid AND nspname = $1";
        let process: i32 = self.client.query_one_scalar(sql, &[&self.name]).await?;
        let times = std::fs::read_to_string(format!("/proc/{process}/schedstat"))?;
        let nanoseconds: f64 = times.split(' ').next().unwrap_or_default().parse()?;
        Ok(nanoseconds / 1e3)
    }

    pub async fn delete(self) -> Result<()> {
        Ok(self.client.batch_execute(&format!("DROP SCHEMA {} CASCADE", self.name)).await?)
    }
}
