//! The measured process, from the inside.
//!
//! It prints its address, answers each line of input with its usage, and stops when its input ends.

use std::io;
use std::net::Ipv4Addr;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use core_affinity::CoreId;
use cpu_time::ProcessTime;
use nimatron_server::{Config, Node, Server};
use tokio::net::TcpListener;
use tokio::sync::oneshot;

use super::relay;
use crate::connection::Transport;

#[derive(clap::Subcommand)]
pub enum Role {
    #[command(hide = true)]
    Server { core: usize, data: PathBuf, commit_delay_ms: u64, database: Option<String> },
    #[command(hide = true)]
    Relay { core: usize, transport: Transport },
}

pub fn run(role: Role) -> Result<()> {
    let (Role::Server { core, .. } | Role::Relay { core, .. }) = role;
    // This comes before any thread starts, so that all inherit it.
    core_affinity::set_for_current(CoreId { id: core });
    // The runtime and the settings are those of `nimatron serve`.
    tokio::runtime::Runtime::new()?.block_on(serve(role))
}

async fn serve(role: Role) -> Result<()> {
    let listener = nimatron_server::bind((Ipv4Addr::LOCALHOST, 0).into())?;
    match role {
        Role::Server { data, commit_delay_ms, database, .. } => {
            let mut config = Config::new(data);
            config.commit_delay = Duration::from_millis(commit_delay_ms);
            if let Some(url) = database {
                config.node = Some(Node::new(url.parse()?, listener.local_addr()?.to_string()));
            }
            let mut server = Server::open(config)?;

            let input_ended = start_reporting(&listener)?;
            server.listen(listener);
            server.run(input_ended).await?;
        }
        Role::Relay { transport, .. } => {
            let input_ended = start_reporting(&listener)?;
            tokio::spawn(relay::serve(listener, transport));
            input_ended.await?;
        }
    }
    Ok(())
}

/// Prints the address, then the usage for each line of input. The receiver gets the input's end.
fn start_reporting(listener: &TcpListener) -> Result<oneshot::Receiver<()>> {
    println!("{}", listener.local_addr()?);
    let (sender, input_ended) = oneshot::channel();
    std::thread::spawn(move || {
        for _ in io::stdin().lines().map_while(Result::ok) {
            let cpu = ProcessTime::now().as_duration();
            let memory = memory_stats::memory_stats().expect("the system tells a process its size");
            println!("{} {}", cpu.as_micros(), memory.physical_mem);
        }
        sender.send(())
    });
    Ok(input_ended)
}
