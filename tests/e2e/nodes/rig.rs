//! Nodes, and waiting for what they report.

use crate::rig::*;

/// Starts a node. Its log joins its standard output.
pub fn node(url: &str, flags: &str) -> Server {
    Server::start_with_log(Home::new(), &format!("--database {url} {flags}"))
}

/// A leader and a follower, both ready for players.
pub fn pair(postgres: &Postgres, flags: &str) -> [Server; 2] {
    let nodes = [(); 2].map(|()| node(&postgres.url(), flags));
    nodes.iter().for_each(wait_until_healthy);
    nodes
}

pub fn metric(node: &Server, name: &str) -> u64 {
    let page = node.get("/metrics", "").body;
    let value = page.lines().find_map(|line| line.strip_prefix(&format!("nimatron_{name} ")));
    value.unwrap().parse().unwrap()
}

pub fn leads(node: &Server) -> bool {
    metric(node, "leader") == 1
}

pub fn health(node: &Server) -> u16 {
    node.get("/healthz", "").status
}

pub fn wait_until_healthy(node: &Server) {
    wait_until(|| health(node) == 200);
}

/// Waits until one of these nodes leads, and all the others follow it.
pub fn wait_until_settled(nodes: &[&Server]) {
    let followers = nodes.len() as u64 - 1;
    wait_until(|| nodes.iter().any(|node| leads(node) && metric(node, "followers") == followers));
    nodes.iter().copied().for_each(wait_until_healthy);
}

/// Ann at one node and Bob at another, at a game with one large heap. Ann is to move.
pub fn duel_across(anns: &Server, bobs: &Server) -> Duel {
    let ann = anns.player(Transport::Tcp, "ann");
    let bob = bobs.player(Transport::WebSocket, "bob");
    Duel::start(ann, bob, &[99])
}
