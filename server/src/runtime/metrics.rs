//! What `/metrics` reports.

use nimatron_protocol::ErrorCode;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Metric, Registry, Unit};

pub(crate) struct Metrics {
    pub connections: Gauge,
    pub players: Gauge,
    pub seeks: Gauge,
    pub live_games: Gauge,
    pub moves: Counter,
    pub commit_seconds: Histogram,
    pub leader: Gauge,
    pub followers: Gauge,
    pub epoch: Gauge,
    refusals: Family<[(&'static str, String); 1], Counter>,
    drops: Family<[(&'static str, &'static str); 1], Counter>,
    registry: Registry,
}

impl Metrics {
    pub fn new() -> Self {
        let mut registry = Registry::with_prefix("nimatron");
        let connections =
            register(&mut registry, "connections", "Open TCP and WebSocket connections");
        let players = register(&mut registry, "players", "Players who are connected or in a game");
        let seeks = register(&mut registry, "seeks", "Seeks that wait for a match");
        let live_games =
            register(&mut registry, "live_games", "Games that are waiting or being played");
        let moves = register(&mut registry, "moves", "Moves saved");
        let refusals = register(&mut registry, "refusals", "Errors sent, by code");
        let drops =
            register(&mut registry, "drops", "Connections that the server dropped, by cause");

        let leader = register(&mut registry, "leader", "1 if this node runs the games, or else 0");
        let followers = register(&mut registry, "followers", "Nodes that are linked to this one");
        let epoch = register(&mut registry, "epoch", "How often a node has taken the lead");

        let commit_seconds = Histogram::new(exponential_buckets(0.000_125, 2.0, 15));
        let help = "The time to save a batch";
        registry.register_with_unit("commit", help, Unit::Seconds, commit_seconds.clone());

        Self {
            connections,
            players,
            seeks,
            live_games,
            moves,
            commit_seconds,
            leader,
            followers,
            epoch,
            refusals,
            drops,
            registry,
        }
    }

    pub fn count_refusal(&self, code: ErrorCode) {
        self.refusals.get_or_create(&[("code", code.to_string())]).inc();
    }

    pub fn count_drop(&self, cause: &'static str) {
        self.drops.get_or_create(&[("cause", cause)]).inc();
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.registry)
            .expect("a string takes any text");
        text
    }
}

fn register<M: Metric + Clone + Default>(registry: &mut Registry, name: &str, help: &str) -> M {
    let metric = M::default();
    registry.register(name, help, metric.clone());
    metric
}
