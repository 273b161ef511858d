//! Connections that go silent, and people who do.
//!
//! The server runs in this process, with its times cut to a tenth. `NIMATRON_REAL_TIME=1` leaves
//! them whole, to measure how long each end takes to notice.

use std::io::{BufRead, BufReader};
use std::time::{Duration, Instant};

use nimatron_client::{Address, Client, Event, Options};
use nimatron_protocol::{GameRef, Hello, Message, Request};
use nimatron_server::{Config, Limits};
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, Interest};
use tokio::net::TcpStream;
use tokio::runtime::Runtime;
use tokio::time::timeout;

use crate::rig::*;

/// The limit on silence for the end that must not be the one to notice.
const NEVER: Duration = Duration::from_secs(3600);

fn scaled(time: Duration) -> Duration {
    if std::env::var_os("NIMATRON_REAL_TIME").is_some() { time } else { time / 10 }
}

/// Starts a server, and gives its address.
fn serve(runtime: &Runtime, config: Config) -> String {
    let any_port = ([127, 0, 0, 1], 0).into();
    let listener = runtime.block_on(async { nimatron_server::bind(any_port).unwrap() });
    let address = listener.local_addr().unwrap().to_string();
    let mut server = nimatron_server::Server::open(config).unwrap();
    server.listen(listener);
    runtime.spawn(server.run(std::future::pending::<()>()));
    address
}

/// A server, and a game in which Bob waits for someone to take the first seat.
struct Fixture {
    runtime: Runtime,
    address: String,
    bob: Peer,
    game: Value,
    _home: Home,
}

impl Fixture {
    fn new(silence: Duration) -> Self {
        let home = Home::new();
        let mut config = Config::new(home.path());
        config.limits.heartbeat = scaled(config.limits.heartbeat);
        config.limits.silence = silence;

        let runtime = Runtime::new().unwrap();
        let address = serve(&runtime, config);

        let mut bob = Peer::player(&address, Transport::Tcp, "bob");
        let game = bob.ask(&invite_to_start(&[9]), "state")["game"].take();
        Self { runtime, address, bob, game, _home: home }
    }

    /// Seats a client of the library behind a relay.
    fn seat(&mut self, scheme: &str, adjust: impl FnOnce(&mut Options)) -> (Client, Relay) {
        let relay = Relay::to(&self.address);
        let address: Address = format!("{scheme}://{}", relay.address).parse().unwrap();
        let mut options = Options::new(address, Hello::builder().name("ann").build());
        adjust(&mut options);

        let (mut ann, _) = self.runtime.block_on(Client::connect(options)).unwrap();
        let join = Request::Join(GameRef::new(self.game.as_str().unwrap()));
        self.runtime.block_on(ann.ask(join)).unwrap();
        self.bob.expect("state");
        (ann, relay)
    }

    fn next(&self, client: &mut Client) -> Event {
        let next = async { timeout(TIMEOUT, client.next()).await };
        self.runtime.block_on(next).expect("nothing came").unwrap()
    }
}

/// Runs a case on each transport, with each way to go silent.
fn for_every_silence(case: impl Fn(&str, Silence) + Sync) {
    let silences = [Silence::ToServer, Silence::ToClient, Silence::Both];
    side_by_side(["tcp", "ws"], |scheme| side_by_side(silences, |silence| case(scheme, silence)));
}

#[test]
fn the_server_notices_and_the_table_sees_who_is_away() {
    for_every_silence(|scheme, silence| {
        let mut fixture = Fixture::new(scaled(Limits::default().silence));
        let (_ann, relay) = fixture.seat(scheme, |options| options.silence = NEVER);

        relay.silence(silence);
        let since = Instant::now();
        let seat = fixture.bob.expect("state")["seats"][0].take();
        println!("{scheme} {silence:?}: the server noticed after {:.1?}", since.elapsed());
        assert!(seat["connected"] == false && seat["away_ms"].is_u64(), "{seat}");
        assert_eq!(seat["grace_ms"], 300_000);
    });
}

#[test]
fn the_client_notices_resumes_and_has_its_move_played_once() {
    for_every_silence(|scheme, silence| {
        let mut fixture = Fixture::new(NEVER);
        let (mut ann, relay) =
            fixture.seat(scheme, |options| options.silence = scaled(options.silence));

        relay.silence(silence);
        let since = Instant::now();
        let id = ann.send(serde_json::from_value(take(&fixture.game, 0, 0, 2)).unwrap());
        assert_eq!(fixture.next(&mut ann), Event::Lost("the link has gone silent".into()));
        println!("{scheme} {silence:?}: the client noticed after {:.1?}", since.elapsed());
        assert_eq!(fixture.next(&mut ann), Event::Restored);

        let answer = loop {
            match fixture.next(&mut ann) {
                Event::Message { message, re } if re == Some(id) => break message,
                _ => {}
            }
        };
        match (silence, answer) {
            (Silence::ToClient, Message::State(state)) => assert_eq!(state.ply, 1),
            (Silence::ToServer | Silence::Both, Message::Moved(moved)) => assert_eq!(moved.ply, 1),
            unexpected => panic!("{unexpected:?}"),
        }

        fixture.bob.expect("moved");
        let reply = fixture.bob.ask(&take(&fixture.game, 1, 0, 1), "moved");
        assert_eq!(reply["position"]["heaps"], json!([6]));
    });
}

#[test]
fn those_who_only_think_stay_connected_and_their_connections_are_never_idle_for_long() {
    let mut fixture = Fixture::new(scaled(Limits::default().silence));
    let (mut ann, _relay) = fixture.seat("ws", |options| options.silence = scaled(options.silence));

    // Bob is like a person in `nc`: his first heartbeat comes well after the limit on silence.
    let since = Instant::now();
    let mut line = String::new();
    BufReader::new(fixture.bob.socket()).read_line(&mut line).unwrap();
    println!("a quiet connection was idle for {:.1?}", since.elapsed());
    assert_eq!(line, "{\"type\":\"heartbeat\"}\n");

    let id = ann.send(serde_json::from_value(take(&fixture.game, 0, 0, 2)).unwrap());
    assert!(matches!(fixture.next(&mut ann), Event::Message { re, .. } if re == Some(id)));
    fixture.bob.expect("moved");
    fixture.bob.ask(&take(&fixture.game, 1, 0, 1), "moved");
}

/// A browser's spare connection is silent too, and Chromium gives one up only if a write fails.
#[test]
fn a_connection_that_sends_nothing_is_told_why_and_then_reset() {
    let home = Home::new();
    let mut config = Config::new(home.path());
    config.limits.hello = Duration::from_millis(50);
    let runtime = Runtime::new().unwrap();
    let address = serve(&runtime, config);

    let mut heard = String::new();
    runtime.block_on(async {
        let mut socket = TcpStream::connect(address).await.unwrap();
        socket.read_to_string(&mut heard).await.unwrap();
        timeout(TIMEOUT, socket.ready(Interest::ERROR)).await.unwrap().unwrap();
    });
    assert_eq!(serde_json::from_str::<Value>(&heard).unwrap()["code"], "limit_reached");
}
