//! Measures the server beside a bare relay. `docs/performance.md` explains the rows.

mod connection;
mod driver;
mod guest;
mod report;
mod rows;
mod subject;

use std::path::PathBuf;
use std::time::Duration;
use std::{panic, thread};

use anyhow::{Context, Result};
use clap::{Parser, ValueEnum};

use report::{Figure, Report};
use rows::{GuestFlags, Plan, Row};
use subject::{Launcher, child};

/// A row that takes this long is stuck.
const ROW_TIMEOUT: Duration = Duration::from_secs(30 * 60);

/// Measures Nimatron's server beside a bare relay, and prints medians with their range.
#[derive(Parser)]
#[command(args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
struct Cli {
    /// What to measure [default: everything]
    rows: Vec<Row>,

    /// How often to measure each row, but for `churn`, which runs once
    #[arg(long, value_name = "N", default_value_t = 5)]
    rounds: usize,

    /// One small round, which shows only that the benchmark works
    #[arg(long, conflicts_with = "rounds")]
    brief: bool,

    /// Where to make the temporary stores: a real disk [default: beside this program]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,

    /// A PostgreSQL database on this machine, without which `nodes` is left out
    #[arg(long, value_name = "URL", env = "NIMATRON_TEST_DATABASE", hide_env_values = true)]
    database: Option<String>,

    #[command(flatten)]
    guest: GuestFlags,

    #[command(subcommand)]
    child: Option<child::Role>,
}

fn main() -> Result<()> {
    let cli = Cli::parse();
    rlimit::increase_nofile_limit(u64::MAX)?;
    if let Some(role) = cli.child {
        return child::run(role);
    }

    let mut rows = cli.rows;
    if rows.is_empty() {
        rows.extend(Row::value_variants());
        rows.retain(|&row| row != Row::Nodes || cli.database.is_some());
    }
    let launcher = Launcher::new(cli.data)?;
    let plan = Plan { launcher, brief: cli.brief, database: cli.database, guest: cli.guest };
    let rounds = if cli.brief { 1 } else { cli.rounds };

    print!("{}", measure(&plan, &rows, rounds)?);
    Ok(())
}

fn measure(plan: &Plan, rows: &[Row], rounds: usize) -> Result<Report> {
    let mut report = Report::default();
    for round in 1..=rounds {
        for &row in rows {
            if row == Row::Churn && round > 1 {
                continue;
            }
            eprintln!("round {round} of {rounds}: {row}");
            // A thread cannot leave the core that it is kept on, so each row has a new thread.
            let figures = thread::scope(|scope| scope.spawn(|| measure_row(plan, row)).join())
                .unwrap_or_else(|cause| panic::resume_unwind(cause))
                .with_context(|| format!("the row `{row}` failed"))?;
            report.add(row.to_string(), figures);
        }
    }
    Ok(report)
}

fn measure_row(plan: &Plan, row: Row) -> Result<Vec<Figure>> {
    if !row.shares_cores() {
        plan.launcher.keep_to_driver_core();
    }
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async { tokio::time::timeout(ROW_TIMEOUT, row.measure(plan)).await? })
}
