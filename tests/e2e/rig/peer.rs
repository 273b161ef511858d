//! A bare connection that sends and receives JSON, with none of the client library's help.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

use super::sockets;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Transport {
    Tcp,
    WebSocket,
}

pub const TRANSPORTS: [Transport; 2] = [Transport::Tcp, Transport::WebSocket];

enum Connection {
    Tcp(BufReader<TcpStream>),
    WebSocket(Box<WebSocket<Uninterrupted>>),
}

/// A socket with a time limit is interrupted when any test's child process ends, and tungstenite
/// would take that for the end of the connection.
#[derive(Debug)]
struct Uninterrupted(TcpStream);

impl Read for Uninterrupted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        again_if_interrupted(|| self.0.read(buffer))
    }
}

impl Write for Uninterrupted {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        again_if_interrupted(|| self.0.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

fn again_if_interrupted(mut call: impl FnMut() -> io::Result<usize>) -> io::Result<usize> {
    loop {
        match call() {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            done => return done,
        }
    }
}

pub struct Peer {
    connection: Connection,
    /// The token from the server's welcome.
    pub token: Value,
}

impl Peer {
    pub fn connect(address: &str, transport: Transport) -> Self {
        let socket = sockets::connect(address);
        let connection = match transport {
            Transport::Tcp => Connection::Tcp(BufReader::new(socket)),
            Transport::WebSocket => {
                let url = format!("ws://{address}/ws");
                let (websocket, _) = tungstenite::client(url, Uninterrupted(socket)).unwrap();
                Connection::WebSocket(Box::new(websocket))
            }
        };
        Self { connection, token: Value::Null }
    }

    /// Connects as a new player.
    pub fn player(address: &str, transport: Transport, name: &str) -> Self {
        let mut peer = Self::connect(address, transport);
        peer.hello(json!({"name": name}));
        peer
    }

    pub fn socket(&mut self) -> &mut TcpStream {
        match &mut self.connection {
            Connection::Tcp(reader) => reader.get_mut(),
            Connection::WebSocket(socket) => &mut socket.get_mut().0,
        }
    }

    /// Sends a `hello` with these fields, and returns the welcome.
    pub fn hello(&mut self, mut fields: Value) -> Value {
        fields["type"] = json!("hello");
        fields["version"] = json!(1);
        let welcome = self.ask(&fields, "welcome");
        self.token = welcome["token"].clone();
        welcome
    }

    /// Sends one line or frame, and says whether that worked.
    pub fn send(&mut self, text: &impl ToString) -> bool {
        match &mut self.connection {
            Connection::Tcp(reader) => {
                reader.get_mut().write_all((text.to_string() + "\n").as_bytes()).is_ok()
            }
            Connection::WebSocket(socket) => socket.send(Message::text(text.to_string())).is_ok(),
        }
    }

    /// The next message other than a heartbeat; `None` once the connection has ended.
    pub fn next(&mut self) -> Option<Value> {
        std::iter::from_fn(|| self.next_of_any_kind())
            .find(|message| message["type"] != "heartbeat")
    }

    /// The next message, even if it is a heartbeat.
    pub fn next_of_any_kind(&mut self) -> Option<Value> {
        let timed_out = |kind| matches!(kind, ErrorKind::WouldBlock | ErrorKind::TimedOut);
        loop {
            let mut text = String::new();
            match &mut self.connection {
                Connection::Tcp(reader) => match reader.read_line(&mut text) {
                    Err(error) if timed_out(error.kind()) => panic!("nothing came"),
                    Ok(_) if text.ends_with('\n') => {}
                    _ => return None,
                },
                Connection::WebSocket(socket) => match socket.read() {
                    Ok(Message::Text(frame)) => text = frame.as_str().into(),
                    Ok(_) => continue,
                    Err(tungstenite::Error::Io(error)) if timed_out(error.kind()) => {
                        panic!("nothing came")
                    }
                    Err(_) => return None,
                },
            }
            return Some(serde_json::from_str(&text).unwrap());
        }
    }

    /// Skips a WebSocket's messages up to its close frame, and gives the code in that.
    pub fn close_code(&mut self) -> u16 {
        let Connection::WebSocket(socket) = &mut self.connection else { panic!("TCP has no code") };
        loop {
            if let Message::Close(frame) = socket.read().unwrap() {
                return frame.unwrap().code.into();
            }
        }
    }

    /// The next message, which must have this type or, if it is an error, this code.
    #[track_caller]
    pub fn expect(&mut self, kind: &str) -> Value {
        let message = self.next().unwrap_or_default();
        assert!(
            message["type"] == kind || message["code"] == kind,
            "expected {kind}, not {message}"
        );
        message
    }

    /// Skips messages until one passes the test.
    pub fn until(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        std::iter::from_fn(|| self.next()).find(wanted).expect("the connection ended")
    }

    /// Skips messages up to one of this type.
    pub fn skip_to(&mut self, kind: &str) -> Value {
        self.until(|message| message["type"] == kind)
    }

    /// All that it is still sent before its connection ends.
    pub fn rest(&mut self) -> Vec<Value> {
        std::iter::from_fn(|| self.next()).collect()
    }

    /// Sends a request, and returns its answer whatever comes before that.
    pub fn call(&mut self, mut request: Value) -> Value {
        request["id"] = json!("call");
        self.send(&request);
        self.until(|message| message["re"] == "call")
    }

    /// Sends a request, and expects the next message to be of this kind.
    #[track_caller]
    pub fn ask(&mut self, request: &impl ToString, kind: &str) -> Value {
        assert!(self.send(request));
        self.expect(kind)
    }
}
