//! `nimatron tournament`.

mod flags;
mod terms;
mod watch;

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::{Duration, UNIX_EPOCH};

use anyhow::{Result, bail};
use nimatron_client::{Call, Client, Error, Invite, calls, standings};
use nimatron_protocol::{
    GameRef, Message, Organise, PlanQuery, Request, Status, Tournament, TournamentListing,
    printable,
};
use serde_json::json;

pub use flags::Args;

use crate::flags::Connection;
use crate::network::{Connected, Login, Target};
use crate::output::{self, print_lines};
use crate::signals;
use flags::{Action, List, Locator, Plan, Show};
use terms::Terms;

/// The roles that this command logs in as. Each has saved identities of its own.
const ORGANISER: &str = "organiser";
const ONLOOKER: &str = "onlooker";

pub async fn run(args: Args) -> Result<ExitCode> {
    match args.action {
        Action::Plan(flags) => plan(&flags).await?,
        Action::Make(terms) => make(&terms).await?,
        Action::Start(locator) => start(&locator).await?,
        Action::Finish(locator) => as_organiser(&locator, calls::finish(&locator.code)).await?,
        Action::Drop(mut locator) => {
            let name = locator.connection.name.take().unwrap_or_default();
            as_organiser(&locator, calls::drop_entrant(&locator.code, &name)).await?;
        }
        Action::Cancel(locator) => as_organiser(&locator, calls::call_off(&locator.code)).await?,
        Action::Withdraw { locator, bot } => {
            let mut login = Login::errand(&locator.connection);
            login.identity.bot = bot;
            login.identity.game = Some(locator.code.clone());
            withdraw(&locator, login).await?;
        }
        Action::Watch(locator) => watch(&locator).await?,
        Action::Show(flags) => show(&flags).await?,
        Action::List(flags) => list(&flags).await?,
    }
    Ok(ExitCode::SUCCESS)
}

async fn plan(flags: &Plan) -> Result<()> {
    let query = PlanQuery::builder()
        .entrants(flags.players)
        .available_ms(flags.time)
        .maybe_format(flags.format)
        .maybe_clock(flags.clock)
        .build();
    let plan = look_up(&flags.connection, calls::plan(query)).await?;

    let time =
        |ms| humantime::format_duration(Duration::from_millis(ms)).to_string().replace(' ', "");
    let mut command = format!("nimatron tournament make{}", server_argument(&flags.connection));
    if let Some(rounds) = plan.rounds {
        command.push_str(&format!(" --format swiss --rounds {rounds}"));
    }
    if let Some(duration_ms) = plan.duration_ms {
        command.push_str(&format!(" --format timed --duration {}", time(duration_ms)));
    }
    if let Some(clock) = flags.clock {
        command.push_str(&format!(
            " --clock {}+{}",
            time(clock.initial_ms),
            time(clock.increment_ms)
        ));
    }
    Ok(print_lines([plan.text, format!("Make it with: {command}")])?)
}

async fn make(terms: &Terms) -> Result<()> {
    let request = terms.request()?;
    let target = Target::find(&terms.connection).await?;
    let organise = async |connected: Connected| {
        let made = connected.client.call(calls::organise(request.clone())).await?;
        if !has_terms(&made, &request) {
            connected.client.call(calls::call_off(&made.tournament)).await?;
            bail!("this server is too old for that; it has only round robins on its usual deals");
        }

        let code = printable(&made.tournament);
        let server = server_argument(&terms.connection);
        let invite = Invite::new(&target.for_others(connected.welcome), Some(&code))
            .with_pass(connected.welcome.pass.as_deref());
        writeln!(io::stdout(), "{code}")?;
        eprintln!("People open:        {}", invite.link);
        eprintln!("Or they run:        {}", invite.command);
        eprintln!("Bots enter with:    {} -- COMMAND", invite.command.replacen("play", "bot", 1));
        eprintln!("For a projector:    {}", invite.link.replace('#', "#wall/"));
        let key = connected
            .welcome
            .pass
            .as_ref()
            .map(|pass| format!(" --key {pass}"))
            .unwrap_or_default();
        eprintln!("Then start it with: nimatron tournament start {code}{server}{key}");
        Ok(())
    };
    Login::role(&terms.connection, ORGANISER).run(&target, organise).await
}

/// A server of the first release passes over the terms that it does not know.
fn has_terms(made: &Tournament, asked: &Organise) -> bool {
    made.format.unwrap_or_default() == asked.format.unwrap_or_default()
        && made.most_stones == asked.most_stones
        && made.position.is_some() == asked.position.is_some()
}

/// The server as the user has named it, after a space.
fn server_argument(connection: &Connection) -> String {
    connection.server.as_ref().map(|address| format!(" {address}")).unwrap_or_default()
}

async fn start(locator: &Locator) -> Result<()> {
    let login = Login::role(&locator.connection, ORGANISER);
    with_tournament(locator, login, async |connected, tournament| {
        if tournament.status == Status::Over {
            let end = if tournament.aborted { "has been called off" } else { "is finished" };
            bail!("that tournament {end}; make a new one");
        }
        print_standings(&connected.client.call(calls::start(&locator.code)).await?)
    })
    .await
}

/// Makes one of the organiser's calls, and prints the standings that it leaves.
async fn as_organiser(locator: &Locator, call: Call<Tournament>) -> Result<()> {
    let login = Login::role(&locator.connection, ORGANISER);
    with_tournament(locator, login, async |connected, _| {
        print_standings(&connected.client.call(call).await?)
    })
    .await
}

async fn withdraw(locator: &Locator, login: Login) -> Result<()> {
    with_tournament(locator, login, async |connected, tournament| {
        let tournament = with_all_standings(connected.client, tournament).await?;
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
        print_standings(&with_all_standings(connected.client, finished).await?)
    });
    tokio::select! {
        watched = watched => watched,
        () = stop => Ok(()),
    }
}

async fn show(flags: &Show) -> Result<()> {
    let Show { locator, .. } = flags;
    let file = flags.output.as_deref();
    let login = Login::role(&locator.connection, ONLOOKER);
    with_tournament(locator, login, async |connected, tournament| {
        if flags.csv {
            let exported = connected.client.call(calls::export_standings(&locator.code)).await?;
            return output::write_csv(&exported.csv, file);
        }
        let tournament = with_all_standings(connected.client, tournament).await?;
        let text = if flags.json {
            format!("{:#}\n", json!(tournament))
        } else {
            output::text_of(&standings::tournament(&tournament))
        };
        output::write_text(&text, file)
    })
    .await
}

async fn list(flags: &List) -> Result<()> {
    let mut listed = look_up(&flags.connection, calls::tournaments(flags.limit)).await?.tournaments;
    listed.truncate(flags.limit);
    if flags.json {
        return Ok(writeln!(io::stdout(), "{:#}", json!(listed))?);
    }
    if listed.is_empty() {
        eprintln!("There has been no tournament yet.");
    }
    Ok(print_lines(listed.iter().map(dated))?)
}

/// A tournament's line in the list, with the day on which it ended.
fn dated(listed: &TournamentListing) -> String {
    let line = standings::listed_tournament(listed);
    let Some(ended_at_ms) = listed.ended_at_ms else { return line };
    let ended_at = humantime::format_rfc3339(UNIX_EPOCH + Duration::from_millis(ended_at_ms));
    format!("{line}, on {:.10}", ended_at.to_string())
}

/// Connects just to make one call.
async fn look_up<T: 'static>(connection: &Connection, call: Call<T>) -> Result<T> {
    let target = Target::find(connection).await?;
    let make_call = async |connected: Connected| Ok(connected.client.call(call).await?);
    Login::role(connection, ONLOOKER).run(&target, make_call).await
}

async fn with_all_standings(client: &mut Client, tournament: Tournament) -> Result<Tournament> {
    if tournament.entrant_count() == tournament.standings.len() as u64 {
        return Ok(tournament);
    }
    Ok(client.call(calls::all_standings(tournament)).await?)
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
