//! Environment variables that stand for flags.

use std::env;

use clap::builder::BoolishValueParser;
use clap::{Arg, ArgAction, Command};

/// The flags that mean the same in every command that has them.
const SHARED: [&str; 9] =
    ["name", "key", "ca", "data", "database", "listen", "plain", "ascii", "bell"];

/// An empty variable counts as one that is not set, except for these flags. A script that has lost
/// one of their values must not go on with less security, or with another store.
const NEVER_EMPTY: [&str; 7] = ["key", "ca", "tls-cert", "tls-key", "listen", "data", "database"];

/// Lets an environment variable stand for those flags, and for each of `serve`'s: so
/// `NIMATRON_MAX_RATE` is `--max-rate`.
pub fn with_variables(command: Command) -> Command {
    let is_serve = command.get_name() == "serve";
    command
        .mut_args(|arg| match arg.get_long() {
            Some(flag) if is_serve || SHARED.contains(&flag) => {
                let variable = format!("NIMATRON_{}", flag.to_uppercase().replace('-', "_"));
                let is_empty = env::var_os(&variable).is_some_and(|value| value.is_empty());
                if is_empty && !NEVER_EMPTY.contains(&flag) {
                    return arg;
                }
                with_variable(arg, variable)
            }
            _ => arg,
        })
        .mut_subcommands(with_variables)
}

fn with_variable(arg: Arg, variable: String) -> Arg {
    let arg = arg.env(variable).hide_env(true);
    match arg.get_action() {
        // A switch's variable may say 1, yes or on.
        ArgAction::SetTrue => arg.value_parser(BoolishValueParser::new()),
        _ => arg,
    }
}
