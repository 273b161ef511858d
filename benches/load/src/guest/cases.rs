//! Each way in which the guest does their worst.

use std::cell::Cell;
use std::rc::Rc;
use std::{fmt, io};

use bytes::Bytes;
use clap::ValueEnum;
use futures::future::{join_all, try_join_all};
use nimatron_protocol::Lobby;
use serde_json::json;

use super::link::Protocol::{Http, Lines, WebSocketPings};
use super::link::field;
use super::requests::{self, about_game, about_position, create, get, line};
use super::tactics::{Guest, Player};

const MOST_ENTRANTS: usize = 40;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Case {
    /// Does nothing
    Quiet,
    /// Pipelines requests for the largest QR code
    Qr,
    /// Pipelines requests for the page's files
    Page,
    /// Pipelines requests for /schema.json
    Schema,
    /// Floods `ping`
    Pings,
    /// Floods blank lines
    BlankLines,
    /// Floods WebSocket pings
    WsPings,
    /// Floods a 64 KB `legal` of a 64-part sum, which is refused
    RefusedLegal,
    /// Floods the `legal` with the longest answer
    LargestLegal,
    /// Fills the lobby, and floods `lobby`
    Lobby,
    /// Floods `analyse`s that each use up the budget
    Analyse,
    /// Makes 200 long games between two AI seats, and watches them
    AiGames,
    /// Makes those games, and leaves
    AiGamesLeft,
    /// Makes 200 such games on every connection
    AiGamesMany,
    /// Makes 200 games whose AI must search hard, and watches them
    HardGames,
    /// Makes those games, and leaves
    HardGamesLeft,
    /// Resumes a player with 200 large games, over and over
    Hellos,
    /// Makes a large game and resigns it, over and over
    Resigns,
    /// Moves in a game of 1,000 heaps, which all other connections watch
    Watchers,
    /// Watches the innocents' games on every connection
    Onlookers,
    /// Comes and goes as a player with 200 games, which all other connections watch
    Presence,
    /// Starts a tournament of 640 games at once and withdraws from it, over and over
    Tournaments,
    /// Connects as a new player, over and over
    Identities,
}

impl Case {
    /// Prepares what the case needs, and sets the guest to work. `all` is how many connections
    /// they may have, and `games` how many games a player may have.
    pub async fn start(self, guest: &Guest, all: usize, games: usize) {
        let ai_game = || create(requests::slow_to_draw(), &["easy", "easy"]);
        let hard_game = || create(requests::too_hard_sum(0), &["hard", "hard"]);
        let legal = |position| [about_position("legal", position)];
        // Each hard game has a maker of its own, since a connection waits for its `create`.
        let makers = games.min(all);

        match self {
            Self::Quiet => {}
            Self::Qr => guest.flood(all, Http, &[get(&format!("/qr.svg?http://{:a<293}", ""))]),
            Self::Page => guest.flood(all, Http, &["/", "/js/main.js", "/css/views.css"].map(get)),
            Self::Schema => guest.flood(all, Http, &[get("/schema.json")]),
            Self::Pings => guest.flood(all, Lines, &[requests::ping()]),
            Self::BlankLines => guest.flood(all, Lines, &["\n".into()]),
            Self::WsPings => guest.flood(all, WebSocketPings, &[requests::websocket_ping()]),
            Self::RefusedLegal => guest.flood(all, Lines, &legal(requests::too_many_ranges())),
            Self::LargestLegal => guest.flood(all, Lines, &legal(requests::many_ranges(8))),
            Self::Lobby => {
                fill_lobby(guest, games).await;
                guest.flood(all, Lines, &[requests::lobby()]);
            }
            Self::Analyse => {
                let analyse = |number| about_position("analyse", requests::too_hard_sum(number));
                guest.flood(all, Lines, &Vec::from_iter((0..100).map(analyse)));
            }
            Self::AiGames => make_and_stay(guest, 1, games, ai_game()),
            Self::AiGamesLeft => make_and_leave(guest, 1, games, ai_game()).await,
            Self::AiGamesMany => make_and_stay(guest, all, games, ai_game()),
            Self::HardGames => make_and_stay(guest, makers, games / makers, hard_game()),
            Self::HardGamesLeft => make_and_leave(guest, makers, games / makers, hard_game()).await,
            Self::Hellos => {
                let game = requests::open_large_game();
                let maker = guest.persist(async |guest| guest.ask_times(games, &game).await).await;
                guest.come_and_go(all, requests::resume(&maker.token));
            }
            Self::Resigns => make_and_resign(guest, all),
            Self::Watchers => play_before_watchers(guest, all.saturating_sub(2)).await,
            Self::Onlookers => {
                let playing = guest.persist(games_in_play).await;
                watch_all(guest, all, &playing);
            }
            Self::Presence => come_and_go_before_watchers(guest, all - 1, games).await,
            Self::Tournaments => hold_tournaments(guest, all),
            Self::Identities => guest.come_and_go(all, requests::hello("guest")),
        }
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

/// Leaves games of 20 seats, half of them open and half in play.
async fn fill_lobby(guest: &Guest, games: usize) {
    for last_seat in ["open", "medium"] {
        let seats = [&["me"][..], &["medium"; 18], &[last_seat]].concat();
        let game = create(requests::long_titled_nim(), &seats);
        guest.persist(async |guest| guest.ask_times(games / 2, &game).await).await;
    }
}

fn make_and_stay(guest: &Guest, makers: usize, games_each: usize, game: Bytes) {
    guest.spawn(makers, async move |guest| {
        guest.sign_in().await?.link.send_and_stay(&game, games_each).await
    });
}

/// Returns once all the makers have left.
async fn make_and_leave(guest: &Guest, makers: usize, games_each: usize, game: Bytes) {
    let make = async |guest: &Guest| {
        let mut maker = guest.sign_in().await?;
        for _ in 0..games_each {
            // The maker stops watching each game, lest its moves have them dropped too soon.
            if let Some(code) = maker.link.create(&game).await? {
                maker.link.ask(&about_game("unwatch", &code)).await?;
            }
        }
        Ok(())
    };
    join_all((0..makers).map(|_| guest.persist(&make))).await;
}

fn make_and_resign(guest: &Guest, makers: usize) {
    let game = create(requests::large_nim(), &["me", "easy"]);
    guest.spawn(makers, async move |guest| {
        let mut maker = guest.sign_in().await?;
        loop {
            if let Some(code) = maker.link.create(&game).await? {
                maker.link.ask(&about_game("resign", &code)).await?;
            }
        }
    });
}

/// Two players move as fast as the server lets them, and resume if they are dropped.
async fn play_before_watchers(guest: &Guest, watchers: usize) {
    let (code, tokens) = guest.persist(start_large_game).await;

    watch_all(guest, watchers, std::slice::from_ref(&code));

    let ply = Rc::new(Cell::new(0));
    guest.spawn(1, async move |guest| {
        let mut seats = [guest.resume(&tokens[0]).await?, guest.resume(&tokens[1]).await?];
        loop {
            let played = json!({"heap": 0, "take": 1});
            let request = json!({"type": "move", "game": code, "ply": ply.get(), "move": played});
            if seats[ply.get() % 2].ask(&line(request)).await?.is_some() {
                ply.set(ply.get() + 1);
            }
        }
    });
}

/// Gives the game's code and its players' tokens.
async fn start_large_game(guest: &Guest) -> io::Result<(String, [String; 2])> {
    let mut maker = guest.sign_in().await?;
    let mut joiner = guest.sign_in().await?;
    let code = maker.link.create(&requests::open_large_game()).await?;
    let code = code.ok_or_else(|| io::Error::other("no game"))?;
    joiner.link.ask(&about_game("join", &code)).await?;
    Ok((code, [maker.token, joiner.token]))
}

fn watch_all(guest: &Guest, watchers: usize, codes: &[String]) {
    let watches = Bytes::from_iter(codes.iter().flat_map(|code| about_game("watch", code)));
    guest.spawn(watchers, async move |guest| {
        guest.sign_in().await?.link.send_and_stay(&watches, 1).await
    });
}

async fn games_in_play(guest: &Guest) -> io::Result<Vec<String>> {
    let lobby = guest.sign_in().await?.link.ask(&requests::lobby()).await?;
    let lobby: Lobby = serde_json::from_slice(&lobby.unwrap_or_default())?;
    Ok(lobby.playing.into_iter().map(|listing| listing.game).collect())
}

async fn come_and_go_before_watchers(guest: &Guest, watchers: usize, games: usize) {
    let game = create(requests::long_titled_nim(), &["me", "open"]);
    let make = async |guest: &Guest| {
        let mut maker = guest.sign_in().await?;
        let mut codes = Vec::new();
        for _ in 0..games {
            codes.extend(maker.link.create(&game).await?);
        }
        Ok((maker.token, codes))
    };
    let (token, codes) = guest.persist(make).await;
    watch_all(guest, watchers, &codes);
    guest.come_and_go(1, requests::resume(&token));
}

/// Each group of connections has its own tournaments, one after another.
fn hold_tournaments(guest: &Guest, connections: usize) {
    let entrants = MOST_ENTRANTS.min(connections);
    let organise = line(json!({"type": "organise", "at_once": 32}));
    guest.spawn(connections / entrants, async move |guest| {
        let mut players = try_join_all((0..entrants).map(|_| guest.sign_in())).await?;
        loop {
            let made = players[0].link.ask(&organise).await?;
            let Some(code) = made.and_then(|made| field(&made, "tournament")) else { continue };
            ask_all(&mut players, &about_game("join", &code)).await?;
            players[0].link.ask(&line(json!({"type": "start", "tournament": code}))).await?;
            ask_all(&mut players, &about_game("resign", &code)).await?;
        }
    });
}

async fn ask_all(players: &mut [Player], request: &[u8]) -> io::Result<()> {
    try_join_all(players.iter_mut().map(|player| player.link.ask(request))).await?;
    Ok(())
}
