//! A bare connection that speaks JSON, with none of the client library's help.

use std::io::{BufRead, BufReader, ErrorKind, Write};
use std::net::TcpStream;

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

use super::PATIENCE;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Transport {
    Tcp,
    WebSocket,
}

pub const TRANSPORTS: [Transport; 2] = [Transport::Tcp, Transport::WebSocket];

enum Link {
    Tcp(BufReader<TcpStream>),
    WebSocket(Box<WebSocket<TcpStream>>),
}

pub struct Peer {
    link: Link,
    pub token: Value,
}

pub fn socket(address: &str) -> TcpStream {
    let stream = TcpStream::connect(address).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.set_write_timeout(Some(PATIENCE)).unwrap();
    stream.set_nodelay(true).unwrap();
    stream
}

impl Peer {
    pub fn connect(address: &str, transport: Transport) -> Self {
        let link = match transport {
            Transport::Tcp => Link::Tcp(BufReader::new(socket(address))),
            Transport::WebSocket => Link::WebSocket(Box::new(
                tungstenite::client(format!("ws://{address}/ws"), socket(address)).unwrap().0,
            )),
        };
        Self { link, token: Value::Null }
    }

    pub fn socket(&mut self) -> &mut TcpStream {
        match &mut self.link {
            Link::Tcp(reader) => reader.get_mut(),
            Link::WebSocket(socket) => socket.get_mut(),
        }
    }

    pub fn hello(&mut self, mut fields: Value) -> Value {
        (fields["type"], fields["version"]) = (json!("hello"), json!(1));
        let welcome = self.ask(&fields, "welcome");
        self.token = welcome["token"].clone();
        welcome
    }

    /// Sends one line or frame, and says whether that worked.
    pub fn send(&mut self, text: &impl ToString) -> bool {
        match &mut self.link {
            Link::Tcp(reader) => {
                reader.get_mut().write_all((text.to_string() + "\n").as_bytes()).is_ok()
            }
            Link::WebSocket(socket) => socket.send(Message::text(text.to_string())).is_ok(),
        }
    }

    /// The next message other than a heartbeat; `None` once the connection has ended.
    pub fn next(&mut self) -> Option<Value> {
        std::iter::from_fn(|| self.next_of_any_kind())
            .find(|message| message["type"] != "heartbeat")
    }

    pub fn next_of_any_kind(&mut self) -> Option<Value> {
        let timed_out = |kind| matches!(kind, ErrorKind::WouldBlock | ErrorKind::TimedOut);
        loop {
            let mut text = String::new();
            match &mut self.link {
                Link::Tcp(reader) => match reader.read_line(&mut text) {
                    Err(error) if timed_out(error.kind()) => panic!("nothing came"),
                    Ok(_) if text.ends_with('\n') => {}
                    _ => return None,
                },
                Link::WebSocket(socket) => match socket.read() {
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

    #[track_caller]
    pub fn ask(&mut self, request: &impl ToString, kind: &str) -> Value {
        assert!(self.send(request));
        self.expect(kind)
    }
}
