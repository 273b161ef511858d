//! Nimatron's client library, and with the `terminal` feature the clients that are built on it.
//!
//! A [`Client`] is a connection that looks after itself: it notices a dead link, reconnects,
//! resumes by token and sends again whatever was not answered. Nothing here decides a rule.
//!
//! ```no_run
//! use nimatron_client::protocol::{Hello, Message, Request, Seek};
//! use nimatron_client::{Address, Client, Event, Options};
//!
//! # async fn play() -> Result<(), Box<dyn std::error::Error>> {
//! let options = Options::new("localhost".parse::<Address>()?, Hello::builder().name("ann").build());
//! let (mut client, _welcome) = Client::connect(options).await?;
//! client.send(Request::Seek(Seek::default()));
//! loop {
//!     if let Event::Message { message: Message::State(state), .. } = client.next().await? {
//!         println!("{}: {}", state.title, state.rules);
//!     }
//! }
//! # }
//! ```
#![cfg_attr(
    not(feature = "terminal"),
    allow(dead_code, unused_imports, reason = "shared by the terminal clients")
)]

mod address;
mod choice;
mod client;
mod dial;
mod error;
#[cfg(feature = "terminal")]
mod invite;
mod keeper;
#[cfg(feature = "terminal")]
pub mod line;
mod records;
mod resume;
#[cfg(feature = "terminal")]
pub mod screen;
mod setup;
#[cfg(feature = "terminal")]
mod sitting;
mod slots;
pub mod standings;
mod table;
mod trust;
mod typed;
pub mod words;

pub use address::Address;
pub use choice::{GameChoice, Heaps};
pub use client::{Client, Event, Options};
pub use dial::Route;
pub use error::Error;
#[cfg(feature = "terminal")]
pub use invite::Invite;
pub use nimatron_protocol as protocol;
pub use setup::{First, Start, Wish};
#[cfg(feature = "terminal")]
pub use sitting::Sitting;
pub use slots::{Slot, SlotWish};
pub use table::Table;
pub use typed::{parse_clock, parse_move};
