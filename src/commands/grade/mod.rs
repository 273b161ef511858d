//! `nimatron grade`.

mod flags;
mod folder;
mod gradebook;
mod gradescope;
mod junit;
mod page;
mod row;
mod single;

use std::process::ExitCode;

use anyhow::Result;

pub use flags::Args;

use crate::output;

pub async fn run(args: Args) -> Result<ExitCode> {
    let paper = args.paper()?;
    let marking = args.marking(&paper)?;
    if let Some(folder) = &args.feedback {
        output::make_folder(folder)?;
    }
    for file in args.files() {
        output::check_writable(file)?;
    }

    match &args.submissions.each {
        Some(path) => folder::run(&args, path, paper, marking).await,
        None => single::run(&args, &paper, &marking).await,
    }
}
