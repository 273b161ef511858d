//! What `/metrics` reports.

use nimatron_protocol::ErrorCode;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Registry, Unit};

pub(crate) struct Metrics {
    pub connections: Gauge,
    pub players: Gauge,
    pub seeks: Gauge,
    pub live_games: Gauge,
    pub moves: Counter,
    pub commit_seconds: Histogram,
    refusals: Family<[(&'static str, String); 1], Counter>,
    drops: Family<[(&'static str, &'static str); 1], Counter>,
    registry: Registry,
}

impl Metrics {
    pub fn new() -> Self {
        let mut made = Self {
            connections: Gauge::default(),
            players: Gauge::default(),
            seeks: Gauge::default(),
            live_games: Gauge::default(),
            moves: Counter::default(),
            commit_seconds: Histogram::new(exponential_buckets(0.000_125, 2.0, 15)),
            refusals: Family::default(),
            drops: Family::default(),
            registry: Registry::with_prefix("nimatron"),
        };
        let registry = &mut made.registry;
        registry.register(
            "connections",
            "Open TCP and WebSocket connections",
            made.connections.clone(),
        );
        registry.register(
            "players",
            "Players who are connected or in a game",
            made.players.clone(),
        );
        registry.register("seeks", "Seeks that wait for a match", made.seeks.clone());
        registry.register(
            "live_games",
            "Games that are waiting or being played",
            made.live_games.clone(),
        );
        registry.register("moves", "Moves saved", made.moves.clone());
        registry.register("refusals", "Errors sent, by code", made.refusals.clone());
        registry.register(
            "drops",
            "Connections that the server dropped, by cause",
            made.drops.clone(),
        );
        registry.register_with_unit(
            "commit",
            "The time to save a batch",
            Unit::Seconds,
            made.commit_seconds.clone(),
        );
        made
    }

    pub fn refused(&self, code: ErrorCode) {
        self.refusals.get_or_create(&[("code", code.to_string())]).inc();
    }

    pub fn dropped(&self, cause: &'static str) {
        self.drops.get_or_create(&[("cause", cause)]).inc();
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.registry)
            .expect("a string takes any text");
        text
    }
}
