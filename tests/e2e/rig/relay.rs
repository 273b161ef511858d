//! A relay whose connections can go silent, as real ones do: with no word to either end.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use super::sockets;

/// The directions in which nothing gets through any more.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Silence {
    ToServer,
    ToClient,
    /// The same, from when the client sends this text.
    ToClientAfter(&'static str),
    Both,
}

/// Passes each connection that it accepts on to a server.
pub struct Relay {
    pub address: String,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    server: String,
    connections: Vec<Connection>,
    /// New connections are closed at once.
    is_shut: bool,
}

struct Connection {
    to_server: Arc<Direction>,
    to_client: Arc<Direction>,
}

impl Relay {
    pub fn to(server: &str) -> Self {
        let relay = Self::new();
        relay.point_to(server);
        relay
    }

    /// A relay for a server whose address is not known yet.
    pub fn new() -> Self {
        let (listener, address) = sockets::listen();
        let relay = Self { address, state: Arc::default() };

        let state = Arc::downgrade(&relay.state);
        std::thread::spawn(move || {
            for client in listener.incoming().map_while(Result::ok) {
                let Some(state) = state.upgrade() else { return };
                // The lock is held until the connection is listed, so `silence` cannot miss it.
                let mut state = state.lock().unwrap();
                if !state.is_shut {
                    let server = TcpStream::connect(&state.server).unwrap();
                    let to_client = Direction::start(&server, &client, None);
                    let to_server = Direction::start(&client, &server, Some(to_client.clone()));
                    state.connections.push(Connection { to_server, to_client });
                }
            }
        });
        relay
    }

    pub fn point_to(&self, server: &str) {
        self.state.lock().unwrap().server = server.into();
    }

    /// Silences the connections that there are now. Later ones work.
    pub fn silence(&self, silence: Silence) {
        for Connection { to_server, to_client } in &self.state.lock().unwrap().connections {
            match silence {
                Silence::ToServer => to_server.mute(),
                Silence::ToClient => to_client.mute(),
                Silence::ToClientAfter(text) => *to_server.trigger.lock().unwrap() = Some(text),
                Silence::Both => {
                    to_server.mute();
                    to_client.mute();
                }
            }
        }
    }

    /// While it is shut, no new connection gets through.
    pub fn set_shut(&self, is_shut: bool) {
        self.state.lock().unwrap().is_shut = is_shut;
    }

    /// All that clients have sent.
    pub fn requests(&self) -> String {
        let mut bytes = Vec::new();
        for connection in &self.state.lock().unwrap().connections {
            bytes.extend_from_slice(&connection.to_server.received.lock().unwrap());
        }
        String::from_utf8_lossy(&bytes).into()
    }
}

impl Drop for Relay {
    /// Wakes the thread that accepts, so that it ends.
    fn drop(&mut self) {
        self.state = Arc::default();
        let _ = TcpStream::connect(&self.address);
    }
}

/// One direction of a connection. It outlives the copying, so no close reaches the other end.
struct Direction {
    from: TcpStream,
    to: TcpStream,
    is_muted: AtomicBool,
    received: Mutex<Vec<u8>>,
    /// A text whose passing mutes the opposite direction.
    trigger: Mutex<Option<&'static str>>,
}

impl Direction {
    fn start(from: &TcpStream, to: &TcpStream, opposite: Option<Arc<Self>>) -> Arc<Self> {
        to.set_nodelay(true).unwrap();
        let direction = Arc::new(Self {
            from: from.try_clone().unwrap(),
            to: to.try_clone().unwrap(),
            is_muted: AtomicBool::new(false),
            received: Mutex::default(),
            trigger: Mutex::default(),
        });
        let copier = direction.clone();
        std::thread::spawn(move || copier.copy(opposite));
        direction
    }

    fn mute(&self) {
        self.is_muted.store(true, Ordering::SeqCst);
    }

    fn copy(&self, opposite: Option<Arc<Self>>) {
        let mut buffer = [0; 4096];
        while let Ok(count @ 1..) = (&self.from).read(&mut buffer) {
            self.received.lock().unwrap().extend(&buffer[..count]);
            if let Some((trigger, opposite)) = self.trigger.lock().unwrap().zip(opposite.as_ref())
                && String::from_utf8_lossy(&buffer[..count]).contains(trigger)
            {
                opposite.mute();
            }
            if !self.is_muted.load(Ordering::SeqCst) {
                // The sender is not told if the other end has gone.
                let _ = (&self.to).write_all(&buffer[..count]);
            }
        }
    }
}
