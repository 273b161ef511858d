//! Connections, the players behind them, and who is away.

use std::collections::VecDeque;
use std::net::IpAddr;

use nimatron_protocol::{ErrorCode, Hello, Message, Received, Refusal, Welcome};
use smallvec::SmallVec;

use super::{Asker, ConnId, Delivery, Due, Hub};
use crate::codes::GameId;
use crate::config::ms;
use crate::identity::{Player, Token, check_name};
use crate::store::{Claim, Record};

const SUFFIX_CHARS: usize = 12;

pub(super) struct Connection {
    pub address: IpAddr,
    pub player: Option<Player>,
    pub watching: Vec<GameId>,
    /// A question is out on its behalf, so later requests wait in `backlog`.
    pub parked: bool,
    /// `None` marks the end of the connection's input.
    pub backlog: VecDeque<Option<Received>>,
    hello_by_ms: u64,
}

/// A player who has a connection or an unfinished game. All others are only in the store.
pub(super) struct Member {
    pub player: Player,
    pub conns: SmallVec<[ConnId; 2]>,
    /// The unfinished games that they sit at or made.
    pub games: SmallVec<[GameId; 2]>,
    /// Rematches on offer to them.
    pub offers: Vec<GameId>,
    left_at_ms: u64,
}

impl Member {
    pub fn away_since_ms(&self) -> Option<u64> {
        self.conns.is_empty().then_some(self.left_at_ms)
    }
}

impl Hub {
    pub(super) fn opened(&mut self, conn: ConnId, address: IpAddr) {
        let hello_by_ms = self.now.mono_ms + ms(self.config.limits.hello);
        self.deadlines.insert((hello_by_ms, Due::Hello(conn)));
        let connection = Connection {
            address,
            player: None,
            watching: Vec::new(),
            parked: false,
            backlog: VecDeque::new(),
            hello_by_ms,
        };
        self.connections.insert(conn, connection);
    }

    pub(super) fn hello_overdue(&mut self, conn: ConnId) {
        let why = format!("No hello came within {} seconds.", self.config.limits.hello.as_secs());
        self.out.tell([conn], &Message::Error(Refusal::new(ErrorCode::LimitReached, why)), None);
        self.close(conn);
    }

    /// Has the store find the player, or make one.
    pub(super) fn hello(&mut self, asker: &Asker, hello: Hello) -> Result<(), Refusal> {
        self.check_key(asker, hello.key.as_deref())?;
        // A returning player may repeat the name that they were given, suffix and all.
        let most_chars =
            self.config.limits.name_chars + if hello.token.is_some() { SUFFIX_CHARS } else { 0 };
        let name = hello.name.map(|name| check_name(&name, most_chars)).transpose();
        let claim = match hello.token {
            Some(token) => Claim::Returning { token: Token(token), fault: name.err() },
            None => Claim::New {
                name: name?.unwrap_or_else(|| if hello.bot { "bot" } else { "guest" }.into()),
                token: Token::generate(&mut self.secrets),
                bot: hello.bot,
            },
        };
        self.park(asker);
        self.out.records.push(Record::SignIn {
            asker: asker.clone(),
            claim,
            at_ms: self.now.unix_ms,
        });
        Ok(())
    }

    pub(super) fn welcome(&mut self, asker: &Asker, player: Player, token: Token) {
        let Some(connection) = self.connections.get_mut(&asker.conn) else { return };
        connection.player = Some(player.clone());
        self.deadlines.remove(&(connection.hello_by_ms, Due::Hello(asker.conn)));
        let is_local = connection.address.is_loopback();
        let member = self.member(&player);
        member.conns.push(asker.conn);
        let (returned, mut games) = (member.conns.len() == 1, member.games.clone());
        games.retain(|id| self.tables[id].table.seat_of(player.id).is_some());
        let codes = games.iter().map(|id| self.tables[id].table.code.clone()).collect();
        let (config, tournaments) = (&self.config, self.tournaments_of(player.id));
        let switches = [("chat", config.chat), ("hints", config.hints)];
        let welcome = Welcome::builder()
            .name(&player.name)
            .token(token.0)
            .games(codes)
            .tournaments(tournaments.iter().map(|&id| self.codes.code(id)).collect())
            .maybe_address(
                config.public_url.as_ref().or(config.lan_address.as_ref().filter(|_| is_local)),
            )
            .disabled(switches.iter().filter(|(_, on)| !on).map(|&(name, _)| name.into()).collect())
            .build();
        self.out.answer(asker, &Message::Welcome(welcome));
        for id in games {
            if returned {
                self.presence_changed(id);
            } else {
                let state = self.state_for(&self.tables[&id].table, player.id);
                self.out.tell([asker.conn], &state, None);
            }
        }
        for id in tournaments {
            let standings = self.standings(id);
            self.out.tell([asker.conn], &standings, None);
        }
        self.lobby.present.insert(player.id);
        self.lobby_changed();
        tracing::debug!(conn = asker.conn.0, name = player.name, "hello");
    }

    pub(super) fn member(&mut self, player: &Player) -> &mut Member {
        self.members.entry(player.id).or_insert_with(|| Member {
            player: player.clone(),
            conns: SmallVec::new(),
            games: SmallVec::new(),
            offers: Vec::new(),
            left_at_ms: self.now.mono_ms,
        })
    }

    /// Changes a member, and forgets them if nothing then holds them here.
    pub(super) fn release(&mut self, player: &Player, change: impl FnOnce(&mut Member)) {
        let member = self.member(player);
        change(member);
        if member.conns.is_empty() && member.games.is_empty() && member.offers.is_empty() {
            self.members.remove(&player.id);
        }
    }

    pub(super) fn close(&mut self, conn: ConnId) {
        let Some(connection) = self.connections.remove(&conn) else { return };
        self.out.deliveries.push(Delivery::Close { to: conn });
        self.deadlines.remove(&(connection.hello_by_ms, Due::Hello(conn)));
        self.lobby.followers.remove(&conn);
        self.end_seek(conn);
        for &id in &connection.watching {
            self.remove_watcher(conn, id);
        }
        let Some(player) = connection.player else { return };
        let now_ms = self.now.mono_ms;
        let (mut games, mut offers, mut gone) = (SmallVec::new(), Vec::new(), false);
        self.release(&player, |member| {
            member.conns.retain(|other| *other != conn);
            member.left_at_ms = now_ms;
            gone = member.conns.is_empty();
            (games, offers) = (member.games.clone(), member.offers.clone());
        });
        if gone {
            self.lobby.present.remove(&player.id);
            self.lobby_changed();
            games.retain(|id| self.tables[id].table.seat_of(player.id).is_some());
            games.into_iter().for_each(|id| self.presence_changed(id));
            offers.into_iter().for_each(|id| self.abort(id));
        }
    }

    pub(super) fn dismiss_everyone(&mut self) {
        let mut everyone: Vec<ConnId> = self.connections.keys().copied().collect();
        everyone.sort_unstable();
        self.out.tell(everyone.iter().copied(), &Message::Stopping, None);
        self.out.deliveries.extend(everyone.into_iter().map(|to| Delivery::Close { to }));
    }
}
