//! Takes each connection's requests in order, and sends each to its handler.

use nimatron_engine::Preset;
use nimatron_protocol::{ErrorCode, Message, MovesQuery, Presets, Received, Refusal, Request};

use super::games::Action;
use super::{Asker, ConnId, Hub};
use crate::build_position::build_position;
use crate::history::Page;
use crate::identity::Player;
use crate::questions::{Found, Query, Question};

impl Hub {
    /// Takes a request, or with `None` the end of the connection's input.
    pub(super) fn enqueue(&mut self, conn: ConnId, next: Option<Received>) {
        let Some(connection) = self.connections.get_mut(&conn) else { return };
        if connection.parked {
            connection.backlog.push_back(next);
        } else {
            self.take(conn, next);
        }
    }

    /// Holds the connection's later requests until [`Hub::resume`].
    pub(super) fn park(&mut self, asker: &Asker) {
        if let Some(connection) = self.connections.get_mut(&asker.conn) {
            connection.parked = true;
        }
    }

    /// Leaves a request to be answered from outside the hub.
    pub(super) fn ask(&mut self, asker: &Asker, query: Query) {
        self.park(asker);
        let from = self.connections[&asker.conn].address;
        self.out.questions.push(Question::For { asker: asker.clone(), from, query });
    }

    /// Finishes a parked request, then takes those that waited behind it.
    pub(super) fn resume(&mut self, asker: &Asker, found: Result<Found, Refusal>) {
        let Some(connection) = self.connections.get_mut(&asker.conn) else { return };
        connection.parked = false;
        let player = connection.player.clone();
        let done = found.and_then(|found| match (found, player) {
            (Found::Player(player, token), _) => {
                self.welcome(asker, player, token);
                Ok(())
            }
            (Found::Finished(table, action), Some(player)) => {
                self.at_finished_table(asker, &player, &table, action)
            }
            (Found::Revoked(player), _) => {
                self.remove(asker, &player);
                Ok(())
            }
            (Found::FinishedTournament(tournament, action), Some(player)) => {
                self.at_finished_tournament(asker, &player, *tournament, &action)
            }
            (Found::Assessed(setup), Some(player)) => self.made(asker, &player, *setup),
            (Found::Help(message, game), Some(player)) => {
                self.out.answer(asker, &message);
                self.note_help(&player, game);
                Ok(())
            }
            (Found::Message(message), _) => {
                self.out.answer(asker, &message);
                Ok(())
            }
            (_, None) => Err(hello_first()),
        });
        self.conclude(asker, done);
        while let Some(connection) = self.connections.get_mut(&asker.conn)
            && !connection.parked
            && let Some(next) = connection.backlog.pop_front()
        {
            self.take(asker.conn, next);
        }
    }

    fn take(&mut self, conn: ConnId, next: Option<Received>) {
        let Some(Received { id, request }) = next else { return self.close(conn) };
        let asker = Asker { conn, id };
        let second_hello =
            || Refusal::new(ErrorCode::BadMessage, "This connection has said hello.");
        let done = match (request, self.connections[&conn].player.clone()) {
            (Ok(Request::Hello(hello)), None) => self.hello(&asker, hello),
            (Ok(Request::Hello(_)), Some(_)) => Err(second_hello()),
            (Err(why), Some(_)) if why.code == ErrorCode::UnsupportedVersion => Err(second_hello()),
            (Err(why), _) => Err(why),
            (Ok(Request::Admin(admin)), _) => self.admin(&asker, admin),
            (Ok(_), None) => Err(hello_first()),
            (Ok(request), Some(player)) => self.dispatch(&asker, &player, request),
        };
        self.conclude(&asker, done);
    }

    fn conclude(&mut self, asker: &Asker, done: Result<(), Refusal>) {
        let Err(refusal) = done else { return };
        let code = refusal.code;
        tracing::debug!(conn = asker.conn.0, %code, "refused");
        self.out.answer(asker, &Message::Error(refusal));
        if code.closes() {
            self.close(asker.conn);
        }
    }

    fn dispatch(
        &mut self,
        asker: &Asker,
        player: &Player,
        request: Request,
    ) -> Result<(), Refusal> {
        match request {
            Request::Seek(seek) => self.seek(asker, player, seek)?,
            Request::Cancel => {
                self.end_seek(asker.conn);
                self.out.answer(asker, &Message::Cancelled);
            }
            Request::Create(create) => self.create(asker, player, create)?,
            Request::Join(named) => self.at_table(asker, player, &named.game, Action::Join)?,
            Request::Watch(named) => self.at_table(asker, player, &named.game, Action::Watch)?,
            Request::Unwatch(named) => self.unwatch(asker, &named.game),
            Request::Move(play) => {
                self.at_table(asker, player, &play.game, Action::Move(play.ply, play.played))?;
            }
            Request::Resign(named) => self.at_table(asker, player, &named.game, Action::Resign)?,
            Request::Rematch(named) => {
                self.at_table(asker, player, &named.game, Action::Rematch)?
            }
            Request::Chat(chat) => {
                self.at_table(asker, player, &chat.game, Action::Chat(chat.text))?
            }
            Request::History(query) => self.ask(asker, Query::History(player.clone(), query)),
            Request::Moves(query) => {
                let page = self.page(asker, player, &query)?;
                self.ask(asker, Query::Moves(page));
            }
            Request::Review(query) => {
                let page = self.page(asker, player, &query)?;
                // The second game of a rated match has the same deal as the first.
                self.check_help(player)?;
                self.ask(asker, Query::Review(page));
            }
            Request::Lobby(follow) => self.show_lobby(asker, follow.follow.unwrap_or(true)),
            Request::Presets => {
                let presets = Presets::builder().presets(Preset::all(&mut self.dice)).build();
                self.out.answer(asker, &Message::Presets(presets));
            }
            Request::Build(build) => {
                let built = build_position(build, &mut self.dice)?;
                self.out.answer(asker, &built);
            }
            Request::Analyse(asked) => self.analyse(asker, player, asked)?,
            Request::Legal(asked) => self.legal(asker, asked)?,
            Request::Hint(query) => {
                self.at_table(asker, player, &query.game, Action::Hint(query.step.unwrap_or(1)))?
            }
            Request::Puzzle(named) => self.puzzle(asker, named),
            Request::Guess(guess) => self.ask(asker, Query::Guess(guess)),
            Request::Leaderboard => self.ask(asker, Query::Leaderboard(player.id)),
            Request::Organise(asked) => self.organise(asker, player, asked)?,
            Request::Start(named) => {
                self.at_table(asker, player, &named.tournament, Action::Start)?
            }
            Request::Ping => self.out.answer(asker, &Message::Pong),
            _ => return Err(Refusal::new(ErrorCode::UnknownType, "There is no such request.")),
        }
        Ok(())
    }

    fn page(
        &mut self,
        asker: &Asker,
        player: &Player,
        query: &MovesQuery,
    ) -> Result<Page, Refusal> {
        Ok(Page {
            id: self.find_game(asker, player, &query.game)?,
            from: query.from,
            limit: query.limit,
        })
    }
}

fn hello_first() -> Refusal {
    Refusal::new(ErrorCode::HelloFirst, r#"Begin with {"type":"hello","version":1}."#)
}
