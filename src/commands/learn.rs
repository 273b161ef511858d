//! `nimatron learn`.

use std::process::ExitCode;

use anyhow::Result;
use nimatron_client::line;
use nimatron_client::screen::Opening;
use nimatron_protocol::LessonQuery;

use crate::flags;
use crate::network::{Connected, Login, Target};
use crate::terminal;

#[derive(clap::Args)]
#[command(after_help = "\
The course begins with four stones, and ends with beating the hard computer. It goes on where you \
left it. With no SERVER, your progress is kept on this machine.

Examples:
  nimatron learn
  nimatron learn 192.168.1.20 --step nim-sum")]
pub struct Args {
    #[command(flatten)]
    connection: flags::Connection,

    /// Begin at this step, as the page's address names it, such as nim-sum
    #[arg(long, value_name = "NAME")]
    step: Option<String>,

    #[command(flatten)]
    display: flags::Display,
}

pub async fn run(args: Args) -> Result<ExitCode> {
    let first = LessonQuery::builder().maybe_step(args.step).build();
    let login = Login::person(&args.connection);
    let target = Target::named_or_built_in(&args.connection);

    match args.display.mode() {
        flags::Mode::FullScreen(look) => {
            terminal::open(look, login, &target, Opening::Step(first)).await
        }
        flags::Mode::Lines => {
            let course =
                async |connected: Connected| Ok(line::course(connected.client, first).await?);
            login.run(&target, course).await?;
            Ok(ExitCode::SUCCESS)
        }
    }
}
