//! A client against a server that follows a script.

use std::time::Duration;

use nimatron_protocol::{Hello, Message, Request, Seek};
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};

use crate::{Address, Client, Event, Options};

/// The server's end of one connection, which is cut when this is dropped.
struct Peer(BufReader<TcpStream>);

impl Peer {
    /// Takes the next connection, and welcomes it to these unfinished games.
    async fn welcome(listener: &TcpListener, games: &[&str]) -> Self {
        let mut peer = Self(BufReader::new(listener.accept().await.unwrap().0));
        assert_eq!(peer.receive().await["type"], "hello");
        let welcome =
            json!({"type": "welcome", "version": 1, "name": "ann", "token": "t", "games": games});
        peer.send(welcome).await;
        peer
    }

    async fn send(&mut self, message: Value) {
        self.0.write_all(format!("{message}\n").as_bytes()).await.unwrap();
    }

    async fn receive(&mut self) -> Value {
        let mut line = String::new();
        self.0.read_line(&mut line).await.unwrap();
        serde_json::from_str(&line).unwrap()
    }
}

#[tokio::test]
async fn a_matched_seek_is_not_sent_again_after_a_break_between_a_welcome_and_its_states() {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address: Address = format!("tcp://{}", listener.local_addr().unwrap()).parse().unwrap();

    let server = async {
        let mut first = Peer::welcome(&listener, &[]).await;
        let seek = first.receive().await;
        first.send(json!({"type": "seeking", "re": seek["id"]})).await;
        drop(first);

        drop(Peer::welcome(&listener, &["NEW"]).await);

        let mut third = Peer::welcome(&listener, &["NEW"]).await;
        let state = json!({
            "type": "state", "game": "NEW", "status": "playing", "you": 0, "ply": 0, "turn": 0,
            "seats": [], "position": {"variant": "nim", "ending": "normal", "heaps": [3]},
            "origin": {"kind": "seek"},
        });
        third.send(json!({"type": "heartbeat"})).await;
        third.send(state).await;
        third.receive().await
    };

    let client = async {
        let options = Options::new(address, Hello::builder().name("ann").build());
        let (mut client, _) = Client::connect(options).await.unwrap();
        client.send(Request::Seek(Seek::default()));
        while !matches!(
            client.next().await.unwrap(),
            Event::Message { message: Message::State(_), .. }
        ) {}
        client.send(Request::Presets);
        client.close().await;
    };

    let both = async { tokio::join!(server, client) };
    let (first_request, ()) = tokio::time::timeout(Duration::from_secs(60), both).await.unwrap();
    assert_eq!(first_request["type"], "presets");
}
