//! A simulated client: it resumes as the protocol says, and checks each message that it reads.

use std::collections::{BTreeMap, VecDeque};

use nimatron_engine::Game;
use nimatron_protocol::{ErrorCode, Incoming, Message, Moved, State, Status};
use serde_json::{Value, json};

use super::classes::{self, ClassViews, PUPIL};
use super::guest::is_about_a_full_server;
use super::ledger::Ledger;
use crate::hub::Input;
use crate::hub::tests::rig::{about, received};
use crate::model::{Class, ConnectionEvent, ConnectionId, Delivery, Signal, Table};

/// Both directions keep their order, and each may lag by any amount.
pub struct Link {
    pub connection: ConnectionId,
    pub up: VecDeque<Input>,
    pub down: VecDeque<Delivery>,
}

#[derive(Clone)]
pub struct Identity {
    pub name: String,
    token: String,
}

/// A game as its messages leave it.
pub struct View {
    pub state: State,
    /// The server owes this link the game's every change.
    followed: bool,
}

#[derive(Default)]
pub struct Client {
    pub link: Option<Link>,
    pub identity: Option<Identity>,
    pub views: BTreeMap<String, View>,
    pub classes: ClassViews,
    /// Every `move`, `create` and `rematch` that it has sent, for late duplicates.
    pub repeatable: Vec<Value>,
    unanswered: VecDeque<Value>,
    last_id: u64,
}

impl Client {
    /// Says hello, and without waiting sends again whatever was not answered.
    pub fn connect(&mut self, connection: ConnectionId) {
        self.link = Some(Link { connection, up: VecDeque::new(), down: VecDeque::new() });
        let again = std::mem::take(&mut self.unanswered);
        let token = self.identity.as_ref().map(|identity| &identity.token);
        self.send(
            json!({"type": "hello", "version": 1, "name": "kim", "token": token, "placings": true}),
        );
        for request in again.into_iter().filter(|request| request["type"] != "hello") {
            self.send(request);
        }
    }

    pub fn disconnect(&mut self) -> Option<Link> {
        for view in self.views.values_mut() {
            view.followed = false;
        }
        self.link.take()
    }

    pub fn send(&mut self, mut request: Value) {
        self.last_id += 1;
        request["id"] = self.last_id.into();
        if let Some(link) = &mut self.link {
            link.up.push_back(received(link.connection, &request));
        }
        self.unanswered.push_back(request);
    }

    /// Reads one message, and says whether there was one.
    pub fn read(&mut self, ledger: &mut Ledger) -> bool {
        let Some(link) = &mut self.link else { return false };
        match link.down.pop_front() {
            None => return false,
            Some(Delivery::Signal { signal: Signal::Close(_), .. }) => {
                self.disconnect();
            }
            Some(Delivery::Signal { signal: Signal::AskForReceipt, to }) => {
                link.up.push_back(Input::Connection(to, ConnectionEvent::Delivered));
            }
            Some(Delivery::Signal { .. }) => {}
            Some(Delivery::Send { text, .. }) => {
                ledger.heard(str::from_utf8(&text).unwrap());
                let Incoming { message, re } = Incoming::decode(&text).unwrap();
                let request = re.map_or(Value::Null, |re| {
                    let request = self.unanswered.pop_front().expect("a request has one answer");
                    assert_eq!(request["id"], json!(re), "answers come in order");
                    request
                });
                self.hear(message, &request, ledger);
            }
        }
        true
    }

    fn hear(&mut self, message: Message, request: &Value, ledger: &mut Ledger) {
        match message {
            Message::Welcome(welcome) => {
                let identity = Identity { name: welcome.name, token: welcome.token };
                let before = self.identity.replace(identity.clone());
                assert!(before.is_none_or(|before| before.name == identity.name));
                let unlisted = self.views.values().map(|view| &view.state).filter(|state| {
                    state.status != Status::Over && !welcome.games.contains(&state.game)
                });
                for code in unlisted.map(|state| json!(state.game)).collect::<Vec<_>>() {
                    self.send(about("watch", &code));
                }
                self.classes.clear();
                for listing in welcome.classes {
                    self.send(about("watch", &json!(listing.class)));
                }
            }
            Message::LeftClass(left) => {
                self.classes.remove(&left.class);
                self.views.retain(|_, view| view.state.class.as_ref() != Some(&left.class));
                ledger.count("class left");
            }
            Message::Lobby(_) | Message::Leaderboard(_) => {
                assert!(!json!(message).to_string().contains(PUPIL), "a pupil is in public");
            }
            Message::State(state) => {
                if request["type"] == "move" {
                    ledger.count("retry answered with state");
                }
                self.replace_view(*state, ledger);
            }
            Message::Moved(moved) => self.follow_move(*moved, ledger),
            Message::Ended(ended) => {
                ledger.game(&ended.game).ended(ended.ply, &ended.result);
                // One who calls a game off need not have been following it.
                if let Some(View { state, followed }) = self.views.get_mut(&ended.game) {
                    assert!(!*followed || state.ply == ended.ply, "a move was not announced");
                    state.status = Status::Over;
                    state.turn = None;
                    state.result = Some(ended.result);
                }
            }
            Message::RematchOffer(offer) => {
                ledger.game(&offer.game);
                let reply = ["join", "join", "resign", "watch"][self.last_id as usize % 4];
                self.send(about(reply, &json!(offer.game)));
            }
            Message::Tournament(standings) => ledger.standings(*standings),
            Message::Done if request["type"] == "unwatch" => {
                self.views.retain(|code, view| request["game"] != **code || view.is_seated());
            }
            Message::Error(refusal) => {
                ledger.count(format!("refused: {}", refusal.code));
                assert_ne!(refusal.code, ErrorCode::StoreFailed);
                assert!(!is_about_a_full_server(&refusal.message), "the guest has taken all");
                if refusal.code == ErrorCode::BadToken {
                    let name = self.identity.take().unwrap().name;
                    assert!(ledger.removed.contains(&name), "{name}'s token was lost");
                    self.views.clear();
                    self.repeatable.clear();
                    for request in &mut self.unanswered {
                        *request = json!({"type": "ping", "id": request["id"]});
                    }
                    self.send(json!({"type": "hello", "version": 1}));
                }
            }
            other => classes::hear(&mut self.classes, other, ledger),
        }
    }

    fn replace_view(&mut self, state: State, ledger: &mut Ledger) {
        let seen = ledger.game(&state.game);
        seen.class.clone_from(&state.class);
        if let Some(last) = &state.last {
            seen.moved(state.ply, last.seat, &last.played);
        }
        if let Some(result) = &state.result {
            seen.ended(state.ply, result);
        }
        let mut followed = true;
        if let Some(old) = self.views.get(&state.game) {
            assert!(old.state.ply <= state.ply, "{} went back", state.game);
            assert!(!old.followed || old.state.ply == state.ply, "a move was not announced");
            assert!(old.state.result.is_none() || state.result.is_some(), "a result was undone");
            let got_up = old.is_seated() && state.you.is_none();
            followed = !got_up;
        }
        self.views.insert(state.game.clone(), View { state, followed });
    }

    fn follow_move(&mut self, moved: Moved, ledger: &mut Ledger) {
        ledger.game(&moved.game).moved(moved.ply, moved.seat, &moved.played);
        let state = &mut self.views.get_mut(&moved.game).expect("a state comes first").state;
        assert_eq!((moved.ply, Some(moved.seat)), (state.ply + 1, state.turn), "out of turn");
        let mut game = Game::new(state.position.clone()).unwrap();
        game.play(&moved.played).expect("an announced move is legal");
        assert_eq!(game.position(), &moved.position);
        state.ply = moved.ply;
        state.turn = moved.turn;
        state.position = moved.position;
    }

    /// Holds once nothing is on its way.
    pub fn check_converged(
        &self,
        stored: &BTreeMap<String, Table>,
        classes: &BTreeMap<String, Class>,
        ledger: &mut Ledger,
    ) {
        assert_eq!(self.unanswered.front(), None, "a request has no answer");
        let name = &self.identity.as_ref().expect("it has been welcomed").name;
        for (code, table) in stored {
            let class = ledger.games[code].class.as_ref();
            let pupil = class.and_then(|code| self.classes.get(code)?.own_pupil(&classes[code]));
            let player = table.players().find(|player| player.name == *name);
            let seat = pupil.or(player.map(|player| player.id)).and_then(|id| table.seat_of(id));
            let Some(View { state, .. }) = self.views.get(code).filter(|view| view.followed) else {
                assert!(seat.is_none() || table.result.is_some(), "{name} is not told of {code}");
                continue;
            };
            assert_eq!(
                (state.status, state.ply, state.turn, state.you, &state.position, &state.result),
                (
                    table.status(),
                    table.ply,
                    table.turn(),
                    seat,
                    table.game.position(),
                    &table.result
                ),
                "{name}'s view of {code} differs from the store"
            );
            ledger.count("view compared");
        }
        for (code, view) in &self.classes {
            view.check_converged(&classes[code]);
            ledger.count("class compared");
        }
    }
}

impl View {
    fn is_seated(&self) -> bool {
        self.followed && self.state.you.is_some()
    }
}
