//! Routes requests.

use nimatron_protocol::{
    CauseKind, ErrorCode, HistoryQuery, Message, MovesQuery, Received, Refusal, Request,
};

use super::Hub;
use crate::hub::caller::{Caller, ReplyTo};
use crate::hub::connections::Connection;
use crate::hub::event::{Event, Handled};
use crate::hub::jobs::NextStep;
use crate::hub::rooms::{Action, Entry};
use crate::hub::{coach, games, learning, presets};
use crate::model::{Closing, ConnectionId, HistoryOf, MovesPage, RawRequest, StoreJob, Task};

impl Hub {
    pub(super) fn serve(&mut self, id: ConnectionId, raw: RawRequest) {
        let Some(connection) = self.connections.get(id) else { return };
        let Received { id: request_id, request } = match raw {
            Ok(json) => Received::decode(&json),
            Err(refusal) => Received::from(*refusal),
        };

        let address = connection.address;
        let reply_to = ReplyTo { connection: id, id: request_id };
        if let Some((player, token)) = connection.player.clone().zip(connection.token) {
            let caller = Caller { player, token, address, reply_to };
            let handled = match request {
                Ok(request) => self.route_request(&caller, request),
                Err(why) if why.code == ErrorCode::UnsupportedVersion => Err(second_hello()),
                Err(why) => Err(why),
            };
            self.conclude(&caller.reply_to, handled);
        } else {
            let handled = request.and_then(|request| self.route_unsigned(&reply_to, request));
            self.conclude(&reply_to, handled);
        }
    }

    /// Hands on what a request has led to, or answers it with its refusal.
    pub(super) fn conclude(&mut self, reply_to: &ReplyTo, handled: Handled) {
        match handled {
            Ok(events) => self.hand_on(events),
            Err(refusal) => {
                let code = refusal.code;
                tracing::debug!(conn = reply_to.connection.number, %code, "refused");
                if code == ErrorCode::LimitReached {
                    self.warn_of_limit(reply_to.connection, &refusal);
                }
                self.context.output.answer(reply_to, &Message::Error(refusal));
                if code.closes() {
                    let closing = Closing::Refused(code);
                    self.hand_on(vec![Event::ConnectionClosed(reply_to.connection, closing)]);
                }
            }
        }
    }

    /// Tells the host who has met a limit, at most once a minute for an address.
    fn warn_of_limit(&mut self, id: ConnectionId, refusal: &Refusal) {
        let Some(Connection { address, player, .. }) = self.connections.get(id) else { return };
        if self.warned_of.allows(*address, self.context.now.mono_ms) {
            let name = player.as_ref().map(|player| player.name.as_str());
            tracing::warn!(%address, name, told = refusal.message, "a client has met a limit");
        }
    }

    fn route_request(&mut self, caller: &Caller, request: Request) -> Handled {
        let context = &mut self.context;
        match request {
            Request::Hello(_) => Err(second_hello()),
            Request::Admin(_) | Request::Prove(_) => self.route_unsigned(&caller.reply_to, request),
            Request::Ping => context.answer(caller, &Message::Pong),

            // The player's own name and devices.
            Request::Link => self.accounts.link(context, caller),
            Request::Rename(asked) => self.accounts.rename(context, caller, &asked.name),
            Request::Account(changes) => {
                let job = StoreJob::ChangeAccount { player: caller.player.id, changes };
                context.defer_to_store(caller, job, NextStep::Answer)
            }
            Request::SignOutOthers => {
                let job = StoreJob::SignOutOthers(caller.device());
                context.defer_to_store(caller, job, NextStep::SignOut)
            }

            // Finding or making a game.
            Request::Seek(seek) => {
                let open = self.lobby.open_games();
                self.seeks.seek(context, &mut self.rooms.games, open, caller, seek)
            }
            Request::Cancel => self.seeks.cancel(context, caller),
            Request::Lobby(lobby) => {
                if lobby.follow == Some(false) {
                    self.lobby.unfollow(caller.connection());
                } else {
                    self.lobby.follow(caller.connection());
                }
                self.lobby.show(context, &self.rooms, &self.seeks, caller)
            }
            Request::Presets => presets::list(context, caller),
            Request::Build(build) => presets::build(context, caller, build),
            Request::Create(create) => {
                let new = Box::new(games::checked_game(context, &caller.player, create)?);
                match games::solvability_check(&new.setup)? {
                    Some(search) => {
                        context.defer(caller, Task::Search(search), NextStep::LabelAndMake(new))
                    }
                    None => self.find_players_and_make(caller, new),
                }
            }

            // Acting on a room that is named by its code.
            Request::Watch(named) => self.act_by_code(caller, &named.game, Action::Watch),
            Request::Join(named) => {
                let entry = Entry { name: named.pupil_name, reclaims: named.reclaim };
                self.act_by_code(caller, &named.game, Action::Join(entry))
            }
            Request::Resign(named) => {
                let forfeit =
                    (named.forfeit && caller.player.bot).then_some(CauseKind::ProgramFailed);
                self.act_by_code(caller, &named.game, Action::Resign { forfeit })
            }
            Request::Rematch(named) => {
                self.act_by_code(caller, &named.game, Action::Rematch { nonce: named.nonce })
            }
            Request::Chat(chat) => {
                for class in self.rooms.classes.attended_by(context, caller.player.id) {
                    class.check_chat_allowed()?;
                }
                self.act_by_code(caller, &chat.game.clone(), Action::Chat(chat))
            }
            Request::Move(play) => {
                let action = Action::Move { ply: play.ply, played: play.played };
                self.act_by_code(caller, &play.game, action)
            }
            Request::Hint(query) => {
                let action = Action::Hint { step: query.step.unwrap_or(1) };
                self.act_by_code(caller, &query.game, action)
            }
            Request::Unwatch(named) => {
                // The answer is the same for any code, so this is no way to guess one.
                context.output.answer(&caller.reply_to, &Message::Done);
                let room = context.room_id(&named.game);
                let left = room.filter(|&id| context.subscriptions.remove(caller.connection(), id));
                Ok(Vec::from_iter(left.map(Event::WatchersChanged)))
            }

            // The coach.
            Request::Analyse(asked) => coach::analyse(context, &self.rooms, caller, asked),
            Request::Legal(asked) => coach::legal(context, caller, asked),
            Request::Explore(asked) => coach::explore(context, &self.rooms, caller, asked),
            Request::Tabulate(asked) => coach::tabulate(context, &self.rooms, caller, asked),
            Request::Review(query) => {
                let page = self.moves_page(caller, &query)?;
                coach::review(&mut self.context, &self.rooms, caller, page)
            }

            // The course and the quiz.
            Request::Progress => {
                context.defer(caller, Task::Progress(caller.player.id), NextStep::Answer)
            }
            Request::Course => {
                context.defer(caller, Task::Course(caller.player.id), NextStep::Answer)
            }
            Request::Lesson(query) => learning::lesson(context, &self.rooms, caller, query),
            Request::Attempt(attempt) => learning::attempt(context, &self.rooms, caller, attempt),
            Request::Puzzle(query) => learning::puzzle(context, caller, query),
            Request::Guess(guess) => learning::guess(context, &self.rooms, caller, guess),

            // Reading the store.
            Request::Moves(query) => {
                let page = self.moves_page(caller, &query)?;
                self.context.defer(caller, Task::Moves(page), NextStep::Answer)
            }
            Request::History(query) => self.history(caller, query),
            Request::Missed => {
                let job = StoreJob::TakeMissed(caller.player.id);
                context.defer_to_store(caller, job, NextStep::Answer)
            }
            Request::Profile(query) => {
                let name = query.name.unwrap_or_else(|| caller.player.name.clone());
                let task = Task::Profile { name, caller: caller.player.id };
                context.defer(caller, task, NextStep::Answer)
            }
            Request::Leaderboard => {
                let task = Task::Leaderboard { caller: caller.player.id };
                context.defer(caller, task, NextStep::Answer)
            }

            other => self.route_tournament_request(caller, other),
        }
    }

    /// Routes the requests that need no `hello`.
    fn route_unsigned(&mut self, reply_to: &ReplyTo, request: Request) -> Handled {
        let context = &mut self.context;
        let Some(connection) = self.connections.get_mut(reply_to.connection) else {
            return Ok(Vec::new());
        };
        match request {
            Request::Hello(hello) => self.sign_in.hello(context, reply_to, connection, hello),
            Request::Prove(asked) => self.sign_in.prove(context, reply_to, connection, &asked),
            Request::Admin(admin) => {
                let Self { connections, accounts, rooms, .. } = self;
                self.admin.command(context, connections, accounts, rooms, reply_to, admin)
            }
            _ => Err(hello_first()),
        }
    }

    fn history(&mut self, caller: &Caller, query: HistoryQuery) -> Handled {
        let context = &mut self.context;
        let before = query.before.map(|code| self.rooms.find_cursor(context, caller, &code));
        let before = before.transpose()?;
        let of = match (query.tournament, query.name) {
            (Some(code), _) => HistoryOf::Tournament(self.rooms.find(context, caller, &code)?),
            (None, Some(name)) => HistoryOf::Name(name),
            (None, None) => HistoryOf::Player((*caller.player).clone()),
        };
        context.defer(caller, Task::History { of, before, limit: query.limit }, NextStep::Answer)
    }

    fn moves_page(&mut self, caller: &Caller, query: &MovesQuery) -> Result<MovesPage, Refusal> {
        let game = self.rooms.find(&self.context, caller, &query.game)?;
        let memberships = self.context.players.memberships().of(caller.player.id).to_vec();
        Ok(MovesPage { game, from: query.from, limit: query.limit, memberships })
    }
}

fn hello_first() -> Refusal {
    Refusal::new(ErrorCode::HelloFirst, r#"Begin with {"type":"hello","version":1}."#)
}

fn second_hello() -> Refusal {
    Refusal::new(ErrorCode::BadMessage, "This connection has said hello.")
}
