//! `nimatron tournament`.

mod export;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use nimatron_client::{Client, Error, Event, Options, Slot, SlotQuery, parse_clock, standings};
use nimatron_protocol::{
    Clock, Ending, GameRef, Hello, MAX_NUMBER, Message, Organise, Request, Status, Tournament,
    TournamentRef, printable,
};
use serde_json::json;

use crate::flags::Connection;
use crate::output::print_lines;
use crate::programs::parse_variant;
use crate::visit::{Venue, Visitor};
use crate::{home, signals};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nimatron tournament make 192.168.1.20 --title 'Class 4b'    prints the code
  nimatron play 192.168.1.20 --join K7QF2M                    a person enters
  nimatron bot 192.168.1.20 --join K7QF2M -- python3 mybot.py
  nimatron tournament start K7QF2M 192.168.1.20
  nimatron tournament watch K7QF2M 192.168.1.20
  nimatron tournament show K7QF2M 192.168.1.20 --csv > results.csv")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Make a tournament, and print its code
    #[command(after_help = "Examples:\n  nimatron tournament make --variant kayles --clock 1+1")]
    Make(Terms),
    /// Start a tournament that you have made
    #[command(after_help = "Examples:\n  nimatron tournament start K7QF2M")]
    Start(Named),
    /// Call off a tournament that you have made, and not yet started
    #[command(after_help = "Examples:\n  nimatron tournament cancel K7QF2M")]
    Cancel(Named),
    /// Leave a tournament, and forfeit your remaining matches
    #[command(after_help = "Examples:\n  nimatron tournament withdraw K7QF2M --name mybot --bot")]
    Withdraw {
        #[command(flatten)]
        named: Named,

        /// The entrant is one of this machine's bots, which is not running now
        #[arg(long)]
        bot: bool,
    },
    /// Follow the standings until the tournament ends
    #[command(after_help = "Examples:\n  nimatron tournament watch K7QF2M 192.168.1.20")]
    Watch(Named),
    /// Print the standings as they are now: as text, CSV or JSON
    #[command(visible_alias = "export")]
    #[command(after_help = "Examples:\n  nimatron tournament show K7QF2M --csv > results.csv")]
    Show {
        #[command(flatten)]
        named: Named,

        /// As CSV, for a spreadsheet
        #[arg(long, conflicts_with = "json")]
        csv: bool,

        /// As JSON
        #[arg(long)]
        json: bool,
    },
}

#[derive(clap::Args)]
struct Named {
    /// The tournament's code
    code: String,

    #[command(flatten)]
    connection: Connection,
}

#[derive(clap::Args)]
struct Terms {
    #[command(flatten)]
    connection: Connection,

    /// What to call it
    #[arg(long, value_name = "TEXT", default_value = "Tournament")]
    title: String,

    /// The variant that is dealt
    #[arg(long, value_name = "NAME", default_value = "nim", value_parser = parse_variant)]
    variant: String,

    /// normal (the last move wins) or misere (it loses) [default: drawn with each deal]
    #[arg(long)]
    ending: Option<Ending>,

    /// Each game's clock, in minutes and seconds a move [default: 3+2]
    #[arg(long, value_name = "TIME", value_parser = parse_clock)]
    clock: Option<Clock>,

    /// How many times each pair meets [default: 1]
    #[arg(long, value_name = "N")]
    cycles: Option<u64>,

    /// How many matches an entrant may be in at a time; above 1 only for bots [default: 1]
    #[arg(long, value_name = "N")]
    at_once: Option<u64>,

    /// The same seed gives the same deals [default: by lot]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=MAX_NUMBER))]
    seed: Option<u64>,
}

const ORGANISER: &str = "organiser";
const ONLOOKER: &str = "onlooker";

pub async fn run(args: Args) -> Result<ExitCode> {
    match args.action {
        Action::Make(terms) => make(terms).await?,
        Action::Start(named) => {
            let start = Request::Start(TournamentRef::new(&named.code));
            let (mut client, _) = named.find(ORGANISER).await?;
            print_lines(standings::tournament(&ask(&mut client, start).await?))?;
        }
        Action::Cancel(named) => {
            let (mut client, found) = named.find(ORGANISER).await?;
            if found.status != Status::Waiting {
                bail!(
                    "it is too late for that; the server's host can stop a tournament with `nimatron admin abort`"
                );
            }
            let cancelled =
                ask(&mut client, Request::CallOff(TournamentRef::new(&named.code))).await?;
            print_lines(standings::tournament(&cancelled))?;
        }
        Action::Withdraw { named, bot } => withdraw(&named, bot).await?,
        Action::Watch(named) => {
            let stop = signals::stop_requested()?;
            tokio::select! {
                watched = watch(&named) => watched?,
                () = stop => {}
            }
        }
        Action::Show { named, csv, json } => match named.find(ONLOOKER).await?.1 {
            found if csv => export::write_csv(&found, io::stdout())?,
            found if json => writeln!(io::stdout(), "{:#}", json!(found))?,
            found => print_lines(standings::tournament(&found))?,
        },
    }
    Ok(ExitCode::SUCCESS)
}

/// Connects under an identity that is kept for this role, so that the user's own stays free to play.
async fn connect_as(role: &str, connection: &Connection) -> Result<Client> {
    let address = connection.address().await?;
    let shelf = format!("{}-{role}", address.identity());
    let mut slot = Slot::take(&home::folder()?, &shelf, &SlotQuery::default())?;
    let name = connection.name.as_deref().unwrap_or(role);
    let hello = Hello::builder().name(name).maybe_key(connection.key.clone());
    let mut options = Options::new(address, hello.build());
    options.ca.clone_from(&connection.ca);
    Ok(slot.connect(options, |warning| eprintln!("{warning}")).await?.0)
}

impl Named {
    async fn find(&self, role: &str) -> Result<(Client, Tournament)> {
        let mut client = connect_as(role, &self.connection).await?;
        let found = ask(&mut client, Request::Watch(GameRef::new(&self.code))).await?;
        Ok((client, found))
    }
}

async fn ask(client: &mut Client, request: Request) -> Result<Tournament> {
    match client.ask(request).await? {
        Message::Tournament(tournament) => Ok(*tournament),
        Message::State(_) => bail!("that is the code of a game, not of a tournament"),
        _ => Err(Error::Unexpected.into()),
    }
}

async fn make(terms: Terms) -> Result<()> {
    let organise = Organise::builder()
        .name(terms.title)
        .variant(terms.variant)
        .maybe_ending(terms.ending)
        .maybe_clock(terms.clock)
        .maybe_cycles(terms.cycles)
        .maybe_at_once(terms.at_once)
        .maybe_seed(terms.seed);
    let mut client = connect_as(ORGANISER, &terms.connection).await?;
    let code = ask(&mut client, Request::Organise(organise.build())).await?.tournament;
    let server = terms.connection.server.map(|server| format!(" {server}")).unwrap_or_default();
    let code = printable(&code);
    writeln!(io::stdout(), "{code}")?;
    eprintln!("People enter with:  nimatron play{server} --join {code}");
    eprintln!("Bots enter with:    nimatron bot{server} --join {code} -- COMMAND");
    eprintln!("Then start it with: nimatron tournament start {code}{server}");
    Ok(())
}

async fn withdraw(named: &Named, bot: bool) -> Result<()> {
    let mut visitor = Visitor::person(&named.connection);
    (visitor.wish.bot, visitor.wish.game) = (bot, Some(named.code.clone()));
    let (venue, code) = (Venue::find(&named.connection).await?, GameRef::new(&named.code));
    let left = visitor.visit(&venue, async |visit| {
        // A game with this code must not be resigned by mistake.
        let found = ask(visit.client, Request::Watch(code.clone())).await?;
        let name = &visit.welcome.name;
        if found.standings.iter().all(|entrant| entrant.name != *name) {
            bail!("{name} is not in that tournament; stop the entrant's client, and give its --name, with --bot for a bot");
        }
        ask(visit.client, Request::Resign(code)).await?;
        Ok(format!("{name} has withdrawn from {}.", found.name))
    });
    Ok(print_lines([left.await?])?)
}

/// On a terminal the standings are redrawn in place, and only the last are printed.
async fn watch(named: &Named) -> Result<()> {
    let (mut client, mut tournament) = named.find(ONLOOKER).await?;
    let screen = ProgressBar::no_length().with_style(ProgressStyle::with_template("{msg}")?);
    let screen = screen.with_finish(ProgressFinish::AndClear);
    let mut shown = Vec::new();
    while tournament.status != Status::Over {
        let lines = standings::tournament(&tournament);
        if lines != shown && screen.is_hidden() {
            print_lines(lines.iter().cloned().chain([String::new()]))?;
        } else if lines != shown {
            screen.set_message(
                lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n"),
            );
            screen.force_draw();
        }
        shown = lines;
        match client.next().await? {
            Event::Message { message: Message::Tournament(news), .. } => tournament = *news,
            Event::Message { message: Message::Error(refusal), .. } => bail!(Error::from(refusal)),
            Event::Lost(why) => {
                screen.suspend(|| eprintln!("connection lost: {why}; trying again"))
            }
            _ => {}
        }
    }
    drop(screen);
    Ok(print_lines(standings::tournament(&tournament))?)
}
