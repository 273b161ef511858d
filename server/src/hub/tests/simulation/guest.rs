//! A hostile guest: one address with many players, who ask for costly things and may read nothing.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv4Addr};

use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, IteratorRandom};
use serde_json::{Value, json};

use super::ledger::Ledger;
use crate::hub::Input;
use crate::hub::tests::rig::{bulky_sum, create, create_from, opened, received, too_hard_sum};
use crate::model::{ConnectionEvent, ConnectionId, Delivery, Signal};

pub const ADDRESS: IpAddr = IpAddr::V4(Ipv4Addr::new(10, 0, 0, 66));

/// As many as a connection may have unanswered.
const MOST_REQUESTS: usize = 32;

/// The most that is answered on a connection which reads nothing: short answers, and one long one.
const MOST_UNREAD_BYTES: usize = 128 * 1024;

/// The guest's numbers for connections are far from the clients'.
const FIRST_CONNECTION: u64 = 1 << 32;

#[derive(Default)]
pub struct Guest {
    links: BTreeMap<ConnectionId, Link>,
    opened: u64,
}

struct Link {
    reads: bool,
    unread_bytes: usize,
}

impl Guest {
    /// Loses a connection, or opens one as a new player and sends a burst of one request.
    pub fn act(&mut self, rng: &mut StdRng) -> Vec<Input> {
        if rng.random_bool(0.4)
            && let Some(&connection) = self.links.keys().choose(rng)
        {
            self.links.remove(&connection);
            return vec![Input::Connection(connection, ConnectionEvent::Lost)];
        }

        let connection = ConnectionId {
            number: FIRST_CONNECTION + self.opened,
            io_loop: 1,
            index: self.opened as u32,
        };
        self.opened += 1;
        self.links.insert(connection, Link { reads: rng.random_bool(0.7), unread_bytes: 0 });

        let send = |request: &Value| received(connection, request);
        let mut inputs =
            vec![opened(connection, ADDRESS), send(&json!({"type": "hello", "version": 1}))];
        let request = costly_request(rng);
        inputs.extend((1..MOST_REQUESTS).map(|_| send(&request)));
        inputs
    }

    /// Takes what is for one of the guest's connections, and gives the receipt if one is sent.
    pub fn take(&mut self, delivery: &Delivery, ledger: &mut Ledger) -> Option<Input> {
        let connection = delivery.to();
        let link = self.links.get_mut(&connection)?;
        match delivery {
            Delivery::Send { text, is_answer: true, .. } if !link.reads => {
                link.unread_bytes += text.len();
                assert!(link.unread_bytes < MOST_UNREAD_BYTES, "answers pile up unread");
            }
            Delivery::Send { text, is_answer, .. }
                if is_about_a_full_server(str::from_utf8(text).unwrap()) =>
            {
                ledger.count(if *is_answer { "guest refused" } else { "guest's room dropped" });
            }
            Delivery::Signal { signal: Signal::AskForReceipt, .. } if link.reads => {
                return Some(Input::Connection(connection, ConnectionEvent::Delivered));
            }
            Delivery::Signal { signal: Signal::AskForReceipt, .. } => ledger.count("guest held up"),
            _ => {}
        }
        None
    }

    /// Loses every connection.
    pub fn leave(&mut self) -> Vec<Input> {
        let connections = std::mem::take(&mut self.links).into_keys();
        connections.map(|connection| Input::Connection(connection, ConnectionEvent::Lost)).collect()
    }
}

pub fn is_about_a_full_server(text: &str) -> bool {
    text.contains("The server is full")
}

fn costly_request(rng: &mut StdRng) -> Value {
    let requests = [
        create_from(bulky_sum(), &["me", "open"]),
        create_from(bulky_sum(), &["me", "open"]),
        create(&[9, 9], &["easy", "easy"]),
        create_from(too_hard_sum(), &["hard", "me"]),
        json!({"type": "analyse", "position": too_hard_sum()}),
        json!({"type": "organise"}),
    ];
    requests.choose(rng).unwrap().clone()
}
