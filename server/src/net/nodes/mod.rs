//! The link between the leader and a follower. To the hub, a follower is one more IO loop.
//!
//! A follower connects to the leader's usual port, sends a greeting, and begins TLS. Batches then
//! go each way as frames.

mod follower;
mod frames;
mod key;
mod leader;
mod settings;

pub(crate) use follower::follow;
pub(super) use frames::GREETING;
pub(crate) use key::NodeKey;
pub(super) use leader::serve_follower;
