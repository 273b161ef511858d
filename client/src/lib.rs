//! Nimatron's client library, and the terminal client that is built on it.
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

mod address;
mod choice;
mod client;
mod dial;
mod error;
mod invite;
mod keeper;
pub mod line;
mod records;
mod resume;
pub mod screen;
mod setup;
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
pub use invite::Invite;
pub use nimatron_protocol as protocol;
pub use setup::{First, Start, Wish};
pub use sitting::Sitting;
pub use slots::{Slot, SlotWish};
pub use table::Table;
pub use typed::{parse_clock, parse_move};
