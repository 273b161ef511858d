//! `nimatron tournament plan`.

use std::time::Duration;

use anyhow::Result;
use nimatron_client::calls;
use nimatron_protocol::{Plan, PlanQuery};

use super::connect::{look_up, server_argument};
use super::flags;
use crate::output::print_lines;

pub async fn run(flags: &flags::Plan) -> Result<()> {
    let query = PlanQuery::builder()
        .entrants(flags.players)
        .available_ms(flags.time)
        .maybe_format(flags.format)
        .maybe_clock(flags.clock)
        .build();
    let plan = look_up(&flags.connection, calls::plan(query)).await?;

    let command = make_command(&plan, flags);
    Ok(print_lines([plan.text, format!("Make it with: {command}")])?)
}

fn make_command(plan: &Plan, flags: &flags::Plan) -> String {
    let mut command = format!("nimatron tournament make{}", server_argument(&flags.connection));
    if let Some(rounds) = plan.rounds {
        command.push_str(&format!(" --format swiss --rounds {rounds}"));
    }
    if let Some(duration_ms) = plan.duration_ms {
        command.push_str(&format!(" --format timed --duration {}", time_argument(duration_ms)));
    }
    if let Some(clock) = flags.clock {
        let initial = time_argument(clock.initial_ms);
        let increment = time_argument(clock.increment_ms);
        command.push_str(&format!(" --clock {initial}+{increment}"));
    }
    command
}

/// A time as one word, such as `1h30m`.
fn time_argument(ms: u64) -> String {
    humantime::format_duration(Duration::from_millis(ms)).to_string().replace(' ', "")
}
