//! `nimatron class`.

mod flags;
mod results;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Result, anyhow};
use nimatron_client::{Client, Error, Invite, calls, words};
use nimatron_engine::Game;
use nimatron_protocol::{Assign, ClassRole, ErrorCode, NewTask, OpenClass, Welcome, printable};

pub use flags::Args;

use crate::chosen_game::ChosenGame;
use crate::flags::Connection;
use crate::input;
use crate::network::{Connected, Login, Target};
use crate::output::print_lines;
use flags::Action;

/// The role that this command logs in as, which has saved identities of its own.
const TEACHER: &str = "teacher";

const NOT_YOURS: &str = "this command is not that class's teacher. If you opened it in the page, \
    make a link code there under \"Your name and devices\", and add --link with that code once";

pub async fn run(args: Args) -> Result<ExitCode> {
    match args.action {
        Action::Open(flags) => open(&flags).await?,
        Action::Assign(flags) => assign(*flags).await?,
        Action::Results(flags) => {
            as_teacher(&flags.connection, Some(&flags.code), async |connected, _| {
                results::write(connected.client, &flags).await
            })
            .await?;
        }
        Action::Link(connection) => link(&connection).await?,
    }
    Ok(ExitCode::SUCCESS)
}

async fn open(flags: &flags::Open) -> Result<()> {
    let roster = match &flags.roster {
        Some(path) => input::read_roster(path)?,
        None => Vec::new(),
    };
    nimatron_protocol::Class::check_size(roster.len())?;
    let request = OpenClass::builder().name(&flags.title).roster(roster).build();

    as_teacher(&flags.connection, None, async |connected, target| {
        let class = connected.client.call(calls::open_class(request)).await?;
        let code = printable(&class.class);
        writeln!(io::stdout(), "{code}")?;
        connected.slot.add_class(&class.class)?;

        if let (Some(first), Some(last)) = (class.pupils.first(), class.pupils.last()) {
            let count = words::counted(class.pupils.len() as u64, "pupil");
            eprintln!("{count}, from {} to {}.", printable(&first.name), printable(&last.name));
        }
        let invite = Invite::to_class(&target.for_others(connected.welcome), &code)
            .with_pass(connected.welcome.pass.as_deref());
        eprintln!("Pupils open:   {}", invite.link);
        eprintln!("Or they run:   {}", invite.command);
        eprintln!("{}", page_link(connected.client, connected.welcome, target).await?);
        Ok(())
    })
    .await
}

async fn assign(flags: flags::Assign) -> Result<()> {
    let chosen = ChosenGame::new(&flags.game.choice());
    chosen.game().map_err(Error::Setup)?;
    let games = nimatron_sheets::read_positions(
        &input::read(&flags.set)?,
        &chosen.rules,
        &chosen.presets,
        Assign::MAX_TASKS,
    )
    .map_err(|why| anyhow!("{}: {why}", flags.set.display()))?;

    let task =
        |game: &Game| NewTask::builder().ask(flags.ask).position(game.position().clone()).build();
    let set = Assign::builder()
        .class(&flags.code)
        .tasks(games.iter().map(task).collect())
        .maybe_title(flags.title)
        .homework(flags.homework)
        .build();

    as_teacher(&flags.connection, Some(&flags.code), async |connected, _| {
        let class = connected.client.call(calls::assign(set)).await?;
        let count = words::counted(games.len() as u64, "task");
        let first = format!("{}, in which {}", games[0].title(), games[0].goal_text());
        Ok(print_lines([format!("{} has been set {count}. The first is {first}.", class.name)])?)
    })
    .await
}

async fn link(connection: &Connection) -> Result<()> {
    as_teacher(connection, None, async |connected, target| {
        let taught =
            connected.welcome.classes.iter().filter(|class| class.role == ClassRole::Teacher);
        print_lines(taught.map(|class| format!("{}  {}", class.class, class.name)))?;
        Ok(print_lines([page_link(connected.client, connected.welcome, target).await?])?)
    })
    .await
}

/// A line with the link that makes a browser this teacher.
async fn page_link(client: &mut Client, welcome: &Welcome, target: &Target) -> Result<String> {
    let link = client.call(calls::link()).await?;
    let url = Invite::with_link_code(&target.to_string(), &link.code)
        .with_pass(welcome.pass.as_deref())
        .link;
    Ok(format!(
        "You open:      {url}  (yours alone, and good once for {})",
        words::span(link.valid_ms)
    ))
}

/// Does some work as the saved teacher who has this class, or else as the usual one.
async fn as_teacher(
    connection: &Connection,
    class: Option<&str>,
    work: impl AsyncFnOnce(Connected, &Target) -> Result<()>,
) -> Result<()> {
    let target = Target::find(connection).await?;
    let mut login = Login::role(connection, TEACHER);
    login.identity.game = class.map(String::from);
    let done = login.run(&target, async |connected| work(connected, &target).await).await;
    done.map_err(|error| match error.downcast_ref() {
        Some(Error::Refused(refusal)) if refusal.code == ErrorCode::NotAllowed => {
            anyhow!(NOT_YOURS)
        }
        _ => error,
    })
}
