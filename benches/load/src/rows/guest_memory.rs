//! How much memory 100 guests can make a server hold, from one address and from an address each.

use std::net::Ipv4Addr;
use std::time::Duration;

use anyhow::Result;
use futures::future::join_all;
use nimatron_server::Limits;

use super::plan::Plan;
use crate::connection::{Connection, Transport};
use crate::guest::{Guest, GuestThread, requests};
use crate::report::{Figure, figure};

const GUESTS: usize = 100;

/// How long answers are left unread. After 25 s a server drops a connection that does not read.
const UNREAD_TIME: Duration = Duration::from_secs(20);

#[derive(Clone, Copy)]
enum Addresses {
    One,
    Many,
}

pub async fn measure(plan: &Plan) -> Result<Vec<Figure>> {
    let mut figures = Vec::new();
    for (name, addresses) in [("one address", Addresses::One), ("many", Addresses::Many)] {
        let unread = leave_answers_unread(plan, addresses).await?;
        let games = leave_games(plan, addresses).await?;
        figures.extend(unread.into_iter().chain(games).map(|figure| figure.in_case(name)));
    }
    Ok(figures)
}

impl Addresses {
    fn guests(self, guest: &Guest, count: usize) -> impl Iterator<Item = Guest> {
        (1..=count as u8).map(move |number| match self {
            Self::One => guest.clone(),
            Self::Many => guest.at(Ipv4Addr::new(127, 0, 2, number)),
        })
    }
}

async fn leave_answers_unread(plan: &Plan, addresses: Addresses) -> Result<Vec<Figure>> {
    let data = plan.launcher.new_folder()?;
    let mut server = plan.serve(data.path())?;
    let count = plan.size(GUESTS);

    let guests = GuestThread::start(server.address, async move |guest| {
        // With larger answers, 32 of them would overflow an outbox, which frees it.
        let legal = requests::about_position("legal", requests::many_ranges(3));
        for guest in addresses.guests(guest, count) {
            let legal = legal.clone();
            guest.spawn(1, async move |guest| {
                guest.sign_in().await?.link.flood_unread(&legal).await
            });
        }
    })
    .await?;
    tokio::time::sleep(plan.time(UNREAD_TIME)).await;
    let (tally, _) = guests.stop().await?;

    Ok(vec![
        figure("peak MiB with answers unread", server.peak_mib()?).at_most(200.0),
        figure("connections lost meanwhile", tally.lost as f64),
    ])
}

async fn leave_games(plan: &Plan, addresses: Addresses) -> Result<Vec<Figure>> {
    let data = plan.launcher.new_folder()?;
    let mut server = plan.serve(data.path())?;
    let count = plan.size(GUESTS);
    let games = plan.size(Limits::default().games_per_player);

    let guests = GuestThread::start(server.address, async move |guest| {
        let game = requests::open_large_game();
        let make_games = async |guest: Guest| {
            guest.persist(async |guest| guest.ask_times(games, &game).await).await;
        };
        join_all(addresses.guests(guest, count).map(make_games)).await;
    })
    .await?;
    let (tally, _) = guests.stop().await?;
    let peak_mib = server.peak_mib()?;

    drop(server);
    let mut server = plan.serve(data.path())?;
    // A server that welcomes a player has loaded its games.
    let mut player = Connection::open(Ipv4Addr::LOCALHOST, server.address, Transport::Tcp).await?;
    player.say_hello("innocent").await?;

    Ok(vec![
        figure("peak MiB with games left", peak_mib).at_most(150.0),
        figure("the same after a restart", server.peak_mib()?).at_most(150.0),
        figure("answers to the makers", tally.received as f64),
        figure("refusals among them", tally.refusals as f64),
    ])
}
