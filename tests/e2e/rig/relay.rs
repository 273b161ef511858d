//! A relay whose connections can go silent, as real ones do: with no word to either end.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

/// The directions in which nothing gets through any more.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Silence {
    ToServer,
    ToClient,
    Both,
}

/// Passes each connection that it accepts on to a server.
pub struct Relay {
    pub address: String,
    connections: Arc<Mutex<Vec<Connection>>>,
}

struct Connection {
    to_server: Arc<Direction>,
    to_client: Arc<Direction>,
}

impl Relay {
    pub fn to(server: &str) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap().to_string();
        let relay = Self { address, connections: Arc::default() };

        let connections = Arc::downgrade(&relay.connections);
        let server = server.to_owned();
        std::thread::spawn(move || {
            for client in listener.incoming().map_while(Result::ok) {
                let Some(connections) = connections.upgrade() else { return };
                // The lock is held until the connection is listed, so `silence` cannot miss it.
                let mut connections = connections.lock().unwrap();
                let server = TcpStream::connect(&server).unwrap();
                connections.push(Connection {
                    to_server: Direction::start(&client, &server),
                    to_client: Direction::start(&server, &client),
                });
            }
        });
        relay
    }

    /// Silences the connections that there are now. Later ones work.
    pub fn silence(&self, silence: Silence) {
        for connection in self.connections.lock().unwrap().iter() {
            connection.to_server.is_muted.store(silence != Silence::ToClient, Ordering::SeqCst);
            connection.to_client.is_muted.store(silence != Silence::ToServer, Ordering::SeqCst);
        }
    }

    /// All that clients have sent.
    pub fn requests(&self) -> String {
        let mut bytes = Vec::new();
        for connection in self.connections.lock().unwrap().iter() {
            bytes.extend_from_slice(&connection.to_server.received.lock().unwrap());
        }
        String::from_utf8_lossy(&bytes).into()
    }
}

impl Drop for Relay {
    /// Wakes the thread that accepts, so that it ends.
    fn drop(&mut self) {
        self.connections = Arc::default();
        let _ = TcpStream::connect(&self.address);
    }
}

/// One direction of a connection. It outlives the copying, so no close reaches the other end.
struct Direction {
    from: TcpStream,
    to: TcpStream,
    is_muted: AtomicBool,
    received: Mutex<Vec<u8>>,
}

impl Direction {
    fn start(from: &TcpStream, to: &TcpStream) -> Arc<Self> {
        let direction = Arc::new(Self {
            from: from.try_clone().unwrap(),
            to: to.try_clone().unwrap(),
            is_muted: AtomicBool::new(false),
            received: Mutex::default(),
        });
        let copier = direction.clone();
        std::thread::spawn(move || copier.copy());
        direction
    }

    fn copy(&self) {
        let mut buffer = [0; 4096];
        while let Ok(count @ 1..) = (&self.from).read(&mut buffer) {
            self.received.lock().unwrap().extend(&buffer[..count]);
            if !self.is_muted.load(Ordering::SeqCst) {
                // The sender is not told if the other end has gone.
                let _ = (&self.to).write_all(&buffer[..count]);
            }
        }
    }
}
