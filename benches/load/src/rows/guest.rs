//! What innocent players see while one address does its worst, in one way at a time.

use std::net::Ipv4Addr;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use nimatron_server::Limits;

use super::plan::Plan;
use crate::driver::innocents::{self, Innocents};
use crate::guest::{Case, GuestThread};
use crate::report::{Figure, figure};

pub async fn measure(plan: &Plan) -> Result<Vec<Figure>> {
    let chosen = &plan.guest.cases;
    let cases = if chosen.is_empty() { Case::value_variants() } else { chosen };

    let mut figures = Vec::new();
    // Deleting a store can stall the disk, so all are kept until the last case is done.
    let stores = plan.launcher.new_folder()?;
    for &case in cases {
        let data = stores.path().join(case.to_string());
        let measured =
            measure_case(plan, case, &data).await.with_context(|| format!("in `{case}`"))?;
        figures.extend(measured.into_iter().map(|figure| figure.in_case(&case.to_string())));
    }
    Ok(figures)
}

async fn measure_case(plan: &Plan, case: Case, data: &Path) -> Result<Vec<Figure>> {
    let mut server = plan.serve(data)?;
    let from = if plan.guest.same_address { GuestThread::ADDRESS } else { Ipv4Addr::LOCALHOST };
    let mut innocents = Innocents::connect(from, server.address).await?;

    let connections = guest_connections(plan);
    let games = plan.size(Limits::default().games_per_player);
    let preparing = GuestThread::start(server.address, async move |guest| {
        case.start(guest, connections, games).await;
    });
    let guest = innocents.idle_during(preparing).await?;

    let began = Instant::now();
    let cpu_before = server.cpu()?;
    let waits = innocents.play(plan.time(Duration::from_secs(plan.guest.seconds))).await;
    let server_cpu = server.cpu()? - cpu_before;
    let took = began.elapsed();
    let (tally, guest_cpu) = guest.stop().await?;

    for failure in &waits.failures {
        eprintln!("warning: in `{case}` an innocent could not go on: {failure:#}");
    }
    ensure!(case != Case::Quiet || waits.failures.is_empty(), "the innocents cannot play");

    let ms = |time: Duration| time.as_secs_f64() * 1e3;
    let percentile_ms = |rank: usize| ms(waits.moves[waits.moves.len() * rank / 100]);
    Ok(vec![
        figure("move p50, ms", percentile_ms(50)),
        figure("move p99, ms", percentile_ms(99)).at_most(25.0),
        figure("slowest AI in a preset, ms", ms(waits.slowest_in_preset)).at_most(1000.0),
        figure("slowest AI in a sum, ms", ms(waits.slowest_in_sum)).at_most(1000.0),
        figure("innocents refused or dropped", waits.failures.len() as f64).at_most(0.0),
        figure("server's peak MiB", server.peak_mib()?),
        figure("server's cores", server_cpu.div_duration_f64(took)),
        figure("guest's cores", guest_cpu.div_duration_f64(took)),
        figure("guest's messages received", tally.received as f64),
        figure("guest's refusals among them", tally.refusals as f64),
        figure("guest's connections lost", tally.lost as f64),
        figure("guest's MiB in and out", tally.bytes as f64 / f64::from(1 << 20)),
    ])
}

fn guest_connections(plan: &Plan) -> usize {
    let taken = if plan.guest.same_address { innocents::CONNECTIONS } else { 0 };
    let free = plan.size(Limits::default().connections_per_address - taken);
    plan.guest.connections.unwrap_or(free).max(1)
}
