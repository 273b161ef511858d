//! `nimatron completions` and `nimatron man`, both made from the flags themselves.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, anyhow};
use clap::Command;
use clap_complete::Shell;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nimatron completions bash > ~/.local/share/bash-completion/completions/nimatron
  nimatron completions fish > ~/.config/fish/completions/nimatron.fish")]
pub struct CompletionsArgs {
    /// The shell to write them for
    #[arg(ignore_case = true)]
    shell: Shell,
}

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nimatron man | man -l -
  nimatron man --into ~/.local/share/man/man1")]
pub struct ManArgs {
    /// Write a page for each command into this folder, instead of printing the first
    #[arg(long, value_name = "DIR")]
    into: Option<PathBuf>,
}

pub fn completions(args: &CompletionsArgs, mut program: Command) -> Result<ExitCode> {
    // The script is made in memory, because the generator would panic on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut program, "nimatron", &mut script);
    io::stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}

pub fn man(args: &ManArgs, program: Command) -> Result<ExitCode> {
    match &args.into {
        Some(folder) => std::fs::create_dir_all(folder)
            .and_then(|()| clap_mangen::generate_to(program, folder))
            .map_err(|error| anyhow!("cannot write into {} ({error})", folder.display()))?,
        None => clap_mangen::Man::new(program).render(&mut io::stdout())?,
    }
    Ok(ExitCode::SUCCESS)
}
