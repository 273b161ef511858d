//! Something that the relay and the server each have, such as a cost.

use anyhow::Result;

use crate::report::{Figure, figure};
use crate::subject::Kind;

pub struct Pair<T> {
    pub relay: T,
    pub server: T,
}

impl<T> Pair<T> {
    /// Makes the relay's, and then the server's.
    pub async fn make(mut make: impl AsyncFnMut(Kind) -> Result<T>) -> Result<Self> {
        let relay = make(Kind::Relay).await?;
        let server = make(Kind::Server).await?;
        Ok(Self { relay, server })
    }

    pub fn map<U>(&self, change: impl Fn(&T) -> U) -> Pair<U> {
        Pair { relay: change(&self.relay), server: change(&self.server) }
    }
}

impl Pair<f64> {
    /// The server's value as a multiple of the relay's.
    pub fn ratio(&self) -> f64 {
        self.server / self.relay
    }

    /// A figure for each of the two.
    pub fn figures(&self, name: &str) -> [Figure; 2] {
        [
            figure(format!("{name}: relay"), self.relay),
            figure(format!("{name}: server"), self.server),
        ]
    }

    /// A figure for each, and one for their ratio, which should be at most `target`.
    pub fn comparison(&self, name: &str, target: f64) -> [Figure; 3] {
        let [relay, server] = self.figures(name);
        [relay, server, figure(format!("{name}: ratio"), self.ratio()).at_most(target)]
    }
}
