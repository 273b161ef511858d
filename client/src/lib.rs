//! Nimatron's client library, and with the `terminal` feature the clients that are built on it.
//!
//! - A [`Client`] is a connection that looks after itself. It notices when it is cut off,
//!   reconnects, resumes by token and sends again whatever was not answered.
//! - A [`Session`] knows a player's games, seek, offers and tournaments. It does no IO.
//! - A [`Call`] is a request together with the type of its answer. [`calls`] lists them.
//!
//! Nothing here decides a rule of a game.
//!
//! ```no_run
//! use std::time::Instant;
//!
//! use nimatron_client::protocol::{Hello, Request, Seek};
//! use nimatron_client::{Address, Client, Event, Options, Session, calls};
//!
//! # async fn play() -> Result<(), Box<dyn std::error::Error>> {
//! let hello = Hello::builder().name("ann").build();
//! let options = Options::new("localhost".parse::<Address>()?, hello);
//! let (mut client, welcome) = Client::connect(options).await?;
//!
//! let lobby = client.call(calls::lobby()).await?;
//! println!("{} players are here.", lobby.player_count);
//!
//! let mut session = Session::new(&welcome);
//! session.send(Request::Seek(Seek::default()));
//! loop {
//!     client.flush(&mut session);
//!     if let Event::Message { message, re } = client.next().await? {
//!         session.receive(message, re, Instant::now());
//!     }
//!     for table in session.seated_tables() {
//!         println!("{}: {}", table.state().title, table.state().rules);
//!     }
//! }
//! # }
//! ```

#![cfg_attr(
    not(feature = "terminal"),
    allow(dead_code, unused_imports, reason = "some wording is only for the terminal clients")
)]

mod connection;
mod error;
mod session;
#[cfg(feature = "terminal")]
mod terminal;
mod text;

pub use connection::address::Address;
pub use connection::client::Client;
pub use connection::event::Event;
pub use connection::options::{Options, Search};
pub use connection::proof::ProvenServer;
pub use connection::route::Route;
pub use connection::slot::Slot;
pub use connection::slots::SlotQuery;
pub use error::Error;
pub use nimatron_protocol as protocol;
pub use session::call::Call;
pub use session::choice::{GameChoice, Heaps};
pub use session::class::Attended;
pub use session::next::Next;
pub use session::offers::Offer;
pub use session::pending::Pending;
pub use session::setup::{First, GameSetup, Start};
pub use session::table::Table;
pub use session::update::{Change, Update};
pub use session::{Session, calls};
#[cfg(feature = "terminal")]
pub use terminal::{context::PlayContext, invite::Invite, line, screen};
pub use text::clock::{parse_clock, parse_minutes, parse_seconds};
pub use text::code::Code;
pub use text::moves::parse_move;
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
