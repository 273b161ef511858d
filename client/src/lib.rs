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

mod connection;
mod error;
mod session;
#[cfg(feature = "terminal")]
mod terminal;
mod text;

pub use connection::address::Address;
pub use connection::client::{Client, Event, Options};
pub use connection::route::Route;
pub use connection::slot::{Slot, SlotQuery};
pub use error::Error;
pub use nimatron_protocol as protocol;
pub use session::choice::{GameChoice, Heaps};
pub use session::setup::{First, GameSetup, Start};
pub use session::table::Table;
#[cfg(feature = "terminal")]
pub use terminal::{context::PlayContext, invite::Invite, line, screen};
pub use text::parse::{parse_clock, parse_move};
pub use text::{standings, words};

/// The former name of [`GameSetup`].
#[deprecated(note = "renamed to `GameSetup`")]
pub type Wish = GameSetup;

/// The former name of [`SlotQuery`].
#[deprecated(note = "renamed to `SlotQuery`")]
pub type SlotWish = SlotQuery;

/// The former name of [`PlayContext`].
#[cfg(feature = "terminal")]
#[deprecated(note = "renamed to `PlayContext`")]
pub type Sitting<'a> = PlayContext<'a>;
