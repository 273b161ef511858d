//! `nimatron tournament`.

mod connect;
mod flags;
mod list;
mod make;
mod plan;
mod terms;
mod watch;

use std::process::ExitCode;

use anyhow::{Result, bail};
use nimatron_client::{Call, Client, calls, standings};
use nimatron_protocol::{Status, Tournament};
use serde_json::json;

pub use flags::Args;

use crate::flags::Form;
use crate::network::Login;
use crate::output::{self, print_lines};
use crate::signals;
use connect::{ONLOOKER, ORGANISER, with_tournament};
use flags::{Action, Locator, Show};

pub async fn run(args: Args) -> Result<ExitCode> {
    match args.action {
        Action::Plan(flags) => plan::run(&flags).await?,
        Action::Make(terms) => make::run(&terms).await?,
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
        Action::List(flags) => list::run(&flags).await?,
    }
    Ok(ExitCode::SUCCESS)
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
    let Show { locator, export } = flags;
    let file = export.file();
    let login = Login::role(&locator.connection, ONLOOKER);
    with_tournament(locator, login, async |connected, tournament| {
        if export.form() == Form::Csv {
            let exported = connected.client.call(calls::export_standings(&locator.code)).await?;
            return output::write_csv(&exported.csv, file);
        }
        let tournament = with_all_standings(connected.client, tournament).await?;
        let text = if export.form() == Form::Json {
            format!("{:#}\n", json!(tournament))
        } else {
            output::text_of(standings::tournament(&tournament))
        };
        output::write_text(&text, file)
    })
    .await
}

async fn with_all_standings(client: &mut Client, tournament: Tournament) -> Result<Tournament> {
    if tournament.entrant_count() == tournament.standings.len() as u64 {
        return Ok(tournament);
    }
    Ok(client.call(calls::all_standings(tournament)).await?)
}

fn print_standings(tournament: &Tournament) -> Result<()> {
    Ok(print_lines(standings::tournament(tournament))?)
}
