//! Connections over pipes, from any address, with tokio's clock paused and no hub behind them.

mod deadlines;
mod floods;
mod loops;
mod places;
mod rig;
mod tls;
