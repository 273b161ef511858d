//! `nimatron play`, and `nimatron` alone.

use std::process::ExitCode;

use anyhow::Result;
use nimatron_client::line::{self, Exit};
use nimatron_client::{First, Start, Wish, parse_clock};
use nimatron_protocol::{Clock, Level, Opponent};

use crate::flags;
use crate::visit::{Venue, Visit, Visitor};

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

    let venue =
        if args.ai.is_some() { Venue::or_built_in(connection) } else { Venue::network(connection) };
    let mut visitor = Visitor::person(connection);
    visitor.wish.game = args.join;
    let exit = visitor.visit(&venue, async |Visit { client, welcome, slot }| {
        let for_friends = match &venue {
            Venue::Network(address) => welcome.address.clone().or(Some(address.to_string())),
            Venue::BuiltIn => None,
        };
        Ok(line::play(client, welcome, slot, &wish, for_friends.as_deref()).await?)
    });
    Ok(if exit.await? == Exit::Done { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
