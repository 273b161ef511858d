//! `nimatron play`, and `nimatron` alone.

use std::net::{Ipv6Addr, SocketAddr};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Result;
use nimatron_client::line::{self, Exit};
use nimatron_client::{Address, First, Route, Slot, Start, Wish, parse_clock};
use nimatron_protocol::{Clock, Level, Opponent};
use nimatron_server::{Config, Server};

use crate::{addresses, flags};

const BUILT_IN: &str = "built-in";

#[derive(clap::Args, Default)]
#[command(after_help = "\
Examples:
  nimatron play --ai hard --heaps 1,3,5,7   play the computer, with no server
  nimatron play 192.168.1.20                be matched with whoever comes next
  nimatron play 192.168.1.20 --invite       get a code for a friend to --join")]
pub struct Args {
    #[command(flatten)]
    connection: flags::Connection,

    /// Play the computer: easy, medium or hard. With no SERVER, a built-in one is used
    #[arg(long, value_name = "LEVEL", group = "start")]
    ai: Option<Level>,

    /// Make a game, and show a code for a friend to join it with
    #[arg(long, group = "start")]
    invite: bool,

    /// Take a seat in the game with this code
    #[arg(long, value_name = "CODE", group = "start", conflicts_with_all = ["game", "clock", "first"])]
    join: Option<String>,

    /// Watch the game with this code
    #[arg(long, value_name = "CODE", group = "start", conflicts_with_all = ["game", "clock", "first"])]
    watch: Option<String>,

    /// Whom to be matched with: human, bot or any [default: any]
    #[arg(long, value_name = "KIND", group = "start")]
    opponent: Option<Opponent>,

    /// Line mode, for scripts and screen readers: each event is a whole line
    #[arg(long)]
    plain: bool,

    #[command(flatten)]
    game: flags::Game,

    /// Who starts: me, opponent or random [default: me with --ai, otherwise random]
    #[arg(long, value_name = "WHO")]
    first: Option<First>,

    /// Minutes each, plus seconds a move: 5+3. Units work too: 30s+1s [default: untimed]
    #[arg(long, value_name = "TIME", value_parser = parse_clock)]
    clock: Option<Clock>,
}

pub async fn at_once() -> Result<ExitCode> {
    run(Args { ai: Some(Level::Medium), ..Args::default() }).await
}

pub async fn run(args: Args) -> Result<ExitCode> {
    let connection = &args.connection;
    let start = match (args.ai, &args.join, args.watch) {
        (Some(level), ..) => Start::Ai(level),
        (_, Some(code), _) => Start::Join(code.clone()),
        (_, _, Some(code)) => Start::Watch(code),
        _ if args.invite => Start::Invite,
        _ => Start::Seek(args.opponent.unwrap_or_default()),
    };
    if matches!(start, Start::Seek(_)) && args.first.is_some_and(|first| first != First::Random) {
        eprintln!("Matched players draw lots to start; to choose, use --invite or --ai.");
    }
    let mut wish = Wish::new(start);
    (wish.game, wish.first, wish.clock) = (args.game.choice(), args.first, args.clock);

    let exit = if args.ai.is_some() && connection.server.is_none() {
        let mut slot = connection.slot(BUILT_IN, false, None)?;
        on_built_in_server(connection, &mut slot, &wish).await?
    } else {
        let address = connection.address();
        let mut slot = connection.slot(&address.identity(), false, args.join.as_ref())?;
        sit(connection, address.clone().into(), &mut slot, &wish, Some(&for_friends(&address)))
            .await?
    };
    Ok(if exit == Exit::Done { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Runs a server inside this process, on the slot's own store and with no port.
async fn on_built_in_server(
    connection: &flags::Connection,
    slot: &mut Slot,
    wish: &Wish,
) -> Result<Exit> {
    let server = Server::open(Config::new(slot.folder().join("server")))?;
    let door = server.door();
    let route = Route::Local(Arc::new(move || door.connect()));
    let mut exit = None;
    server.run(async { exit = Some(sit(connection, route, slot, wish, None).await) }).await?;
    exit.unwrap_or(Ok(Exit::Done))
}

async fn sit(
    connection: &flags::Connection,
    route: Route,
    slot: &mut Slot,
    wish: &Wish,
    server: Option<&str>,
) -> Result<Exit> {
    let (mut client, welcome) = connection.open(route, slot, login_name()).await?;
    let exit = line::play(&mut client, &welcome, slot, wish, server).await;
    client.close().await;
    Ok(exit?)
}

/// The login name, if it is plain enough that no server would refuse it.
fn login_name() -> Option<String> {
    let name = std::env::var("USER").or_else(|_| std::env::var("USERNAME")).ok()?;
    let plain = name.chars().all(|c| c.is_alphanumeric() || "-_. ".contains(c));
    (plain && (1..=20).contains(&name.trim().len()) && !name.to_lowercase().starts_with("computer"))
        .then_some(name)
}

/// `localhost` is no use to a friend, so an invite names this machine as the network knows it.
fn for_friends(address: &Address) -> String {
    let shown = address.to_string();
    let port = shown.strip_prefix("localhost:").and_then(|port| port.parse().ok());
    let others =
        port.map(|port| addresses::reachable(SocketAddr::new(Ipv6Addr::UNSPECIFIED.into(), port)));
    others.and_then(|others| others.first().map(SocketAddr::to_string)).unwrap_or(shown)
}
