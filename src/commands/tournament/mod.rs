//! `nimatron tournament`.

mod export;
mod flags;
mod watch;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Result, bail};
use nimatron_client::{Client, Error, calls, standings};
use nimatron_protocol::{GameRef, Message, Request, Status, Tournament, printable};
use serde_json::json;

pub use flags::Args;

use crate::network::{Connected, Login, Target};
use crate::output::print_lines;
use crate::signals;
use flags::{Action, Locator, Terms};

/// The roles that this command logs in as. Each has saved identities of its own.
const ORGANISER: &str = "organiser";
const ONLOOKER: &str = "onlooker";

pub async fn run(args: Args) -> Result<ExitCode> {
    match args.action {
        Action::Make(terms) => make(&terms).await?,
        Action::Start(locator) => start(&locator).await?,
        Action::Cancel(locator) => cancel(&locator).await?,
        Action::Withdraw { locator, bot } => {
            let mut login = Login::errand(&locator.connection);
            login.identity.bot = bot;
            login.identity.game = Some(locator.code.clone());
            withdraw(&locator, login).await?;
        }
        Action::Watch(locator) => watch(&locator).await?,
        Action::Show { locator, csv, json } => {
            let tournament = fetch(&locator).await?;
            if csv {
                io::stdout().write_all(export::csv(&tournament).as_bytes())?;
            } else if json {
                writeln!(io::stdout(), "{:#}", json!(tournament))?;
            } else {
                print_standings(&tournament)?;
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}

async fn make(terms: &Terms) -> Result<()> {
    let target = Target::find(&terms.connection).await?;
    let organise = async |connected: Connected| {
        Ok(connected.client.call(calls::organise(terms.request())).await?)
    };
    let made = Login::role(&terms.connection, ORGANISER).run(&target, organise).await?;

    let code = printable(&made.tournament);
    let server = match &terms.connection.server {
        Some(address) => format!(" {address}"),
        None => String::new(),
    };
    writeln!(io::stdout(), "{code}")?;
    eprintln!("People enter with:  nimatron play{server} --join {code}");
    eprintln!("Bots enter with:    nimatron bot{server} --join {code} -- COMMAND");
    eprintln!("Then start it with: nimatron tournament start {code}{server}");
    Ok(())
}

async fn start(locator: &Locator) -> Result<()> {
    let login = Login::role(&locator.connection, ORGANISER);
    with_tournament(locator, login, async |connected, _| {
        let started = connected.client.call(calls::start(&locator.code)).await?;
        print_standings(&started)
    })
    .await
}

async fn cancel(locator: &Locator) -> Result<()> {
    let login = Login::role(&locator.connection, ORGANISER);
    with_tournament(locator, login, async |connected, tournament| {
        if tournament.status != Status::Waiting && !tournament.aborted {
            bail!(
                "it is too late for that; the server's host can stop a tournament with \
                 `nimatron admin abort`"
            );
        }
        let called_off = connected.client.call(calls::call_off(&locator.code)).await?;
        print_standings(&called_off)
    })
    .await
}

async fn withdraw(locator: &Locator, login: Login) -> Result<()> {
    with_tournament(locator, login, async |connected, tournament| {
        let name = &connected.welcome.name;
        if !tournament.standings.iter().any(|entrant| entrant.name == *name) {
            bail!(
                "{name} is not in that tournament; stop the entrant's client, and give its --name, \
                 with --bot for a bot"
            );
        }
        connected.client.call(calls::withdraw(&locator.code)).await?;
        print_lines([format!("{name} has withdrawn from {}.", tournament.name)])?;
        Ok(())
    })
    .await
}

async fn watch(locator: &Locator) -> Result<()> {
    let stop = signals::stop_requested()?;
    let login = Login::role(&locator.connection, ONLOOKER);
    let watched = with_tournament(locator, login, async |connected, tournament| {
        let finished = watch::until_over(connected.client, tournament).await?;
        print_standings(&finished)
    });
    tokio::select! {
        watched = watched => watched,
        () = stop => Ok(()),
    }
}

async fn fetch(locator: &Locator) -> Result<Tournament> {
    let login = Login::role(&locator.connection, ONLOOKER);
    with_tournament(locator, login, async |_, tournament| Ok(tournament)).await
}

/// Connects and watches the tournament, then does the work. A game's code gets no further, so no
/// game is resigned by mistake.
async fn with_tournament<T>(
    locator: &Locator,
    login: Login,
    work: impl AsyncFnOnce(Connected, Tournament) -> Result<T>,
) -> Result<T> {
    let target = Target::find(&locator.connection).await?;
    let watch_and_work = async |connected: Connected| {
        let tournament = follow(connected.client, &locator.code).await?;
        work(connected, tournament).await
    };
    login.run(&target, watch_and_work).await
}

/// Sends `watch`, whose answer depends on what the code turns out to name.
async fn follow(client: &mut Client, code: &str) -> Result<Tournament> {
    match client.ask(Request::Watch(GameRef::new(code))).await? {
        Message::Tournament(tournament) => Ok(*tournament),
        Message::State(_) => bail!("that is the code of a game, not of a tournament"),
        _ => Err(Error::Unexpected.into()),
    }
}

fn print_standings(tournament: &Tournament) -> Result<()> {
    Ok(print_lines(standings::tournament(tournament))?)
}
