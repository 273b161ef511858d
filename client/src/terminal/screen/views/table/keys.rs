//! The keys at a table.

use crossterm::event::KeyCode;
use nimatron_protocol::{GameRef, Outlook, Request, Status, TournamentRef};

use super::state::TableView;
use crate::terminal::screen::context::Context;
use crate::terminal::screen::destination::Destination;
use crate::terminal::screen::input::Input;
use crate::terminal::screen::keys::KeyHint;
use crate::terminal::screen::widgets::{Dialog, Picked, Prompt};
use crate::terminal::shared;
use crate::{Next, calls, words};

impl TableView {
    pub(super) fn key_hints(&self, cx: &Context) -> Vec<KeyHint> {
        let state = self.state();
        let mut keys = match state.status {
            Status::Waiting if shared::is_in_play(state) => vec![KeyHint::letter("x", "cancel")],
            Status::Waiting => Vec::new(),
            Status::Over => self.keys_after_game(cx),
            _ => self.keys_during_game(cx),
        };

        if state.you.is_some() && shared::has_several_players(state) {
            keys.push(KeyHint::letter("/", "talk"));
        }
        keys.push(KeyHint::letter("?", "help"));
        if shared::is_in_play(state) && state.status == Status::Playing {
            keys.push(KeyHint::letter("x", "resign"));
        }
        let behind = match cx.session.placing_at(state) {
            _ if state.class.is_some() => "class",
            Some(_) => "back",
            None => "lobby",
        };
        keys.extend([KeyHint::escape(behind), KeyHint::letter("q", "quit")]);
        keys
    }

    fn keys_during_game(&self, cx: &Context) -> Vec<KeyHint> {
        let is_our_turn = self.shown.awaits_our_move();
        let allows_help = self.state().rated.is_none() || self.state().you.is_none();

        let mut keys = Vec::new();
        if is_our_turn {
            keys.extend(self.panel.picking_keys("play"));
        }
        if allows_help {
            keys.extend(cx.coach.keys());
        }
        if allows_help && is_our_turn {
            keys.push(KeyHint::letter("i", "hint"));
        }
        keys
    }

    fn keys_after_game(&self, cx: &Context) -> Vec<KeyHint> {
        let review = KeyHint::letter("v", "review");
        match Next::after(self.state()) {
            _ if self.tournament_to_rejoin(cx).is_some() => {
                vec![KeyHint::letter("r", "come back"), review]
            }
            _ if self.tournament_to_pause(cx).is_some() => {
                vec![KeyHint::letter("p", "pause"), review]
            }
            Next::Rematch => vec![KeyHint::letter("r", "rematch"), review],
            Next::AnotherMatch => vec![KeyHint::letter("r", "another match"), review],
            Next::SecondLeg | Next::TournamentMatch | Next::Task | Next::Nothing => vec![review],
        }
    }

    /// The code of the game's tournament, if the player is out of it and can come back.
    fn tournament_to_rejoin(&self, cx: &Context) -> Option<String> {
        let placing = cx.session.placing_at(self.state())?;
        (placing.outlook == Outlook::Out).then(|| placing.tournament.clone())
    }

    /// The same, if the player awaits another match there and need not take it.
    fn tournament_to_pause(&self, cx: &Context) -> Option<String> {
        let placing = cx.session.placing_at(self.state())?;
        let tournament = cx.session.tournament(&placing.tournament)?;
        let awaits_match = matches!(placing.outlook, Outlook::Waiting | Outlook::Bye);
        (awaits_match && !tournament.is_round_robin()).then(|| placing.tournament.clone())
    }

    /// Returns whether the input was for the table.
    pub(super) fn handle_input(&mut self, input: Input, cx: &mut Context) -> bool {
        let goes_on = matches!(input, Input::Key(KeyCode::Char(' ') | KeyCode::Enter));
        if goes_on && self.held_move(cx).is_some() {
            self.show_next(cx);
            return true;
        }

        let picked =
            if self.shown.awaits_our_move() { self.panel.pick(input) } else { Picked::Ignored };
        match picked {
            Picked::Changed => {}
            Picked::Confirmed(played) => cx.send(self.shown.play(played)),
            Picked::Refused(why) => cx.notify(why),
            Picked::Ignored => return cx.coach.input(input) || self.command(input, cx),
        }
        true
    }

    /// Returns whether the input was a letter that has a meaning now.
    fn command(&mut self, input: Input, cx: &mut Context) -> bool {
        let Input::Key(KeyCode::Char(letter)) = input else { return false };
        let state = self.shown.state();
        let code = &state.game;

        match letter {
            'i' if self.shown.awaits_our_move() && !self.hint_call.is_waiting() => {
                let step = shared::next_hint_step(self.hint.as_ref());
                self.hint_call.start(calls::hint(code, step), &mut cx.session);
            }
            'x' if shared::is_in_play(state) => {
                let resign = Request::Resign(GameRef::new(code));
                if state.status == Status::Waiting {
                    cx.send(resign);
                } else {
                    let question = match state.turn.filter(|_| state.hot_seat) {
                        Some(seat) => format!("Does {} resign?", words::name(state, seat)),
                        None => "Resign this game?".into(),
                    };
                    cx.dialog = Some(Dialog::confirm(question, resign));
                }
            }
            'r' if let Some(tournament) = self.tournament_to_rejoin(cx) => {
                cx.send(Request::Join(GameRef::new(tournament)));
            }
            'p' if let Some(tournament) = self.tournament_to_pause(cx) => {
                cx.send(Request::Pause(TournamentRef::new(tournament)));
            }
            'r' if cx.is_double_press => {}
            'r' => cx.session.play_again(state),
            'v' if state.status == Status::Over => {
                cx.destination = Some(Destination::Review(code.clone()));
            }
            '/' if state.you.is_some() => {
                cx.dialog = Some(Dialog::ask(Prompt::Chat(code.clone())));
            }
            'm' => {
                cx.is_muted = !cx.is_muted;
                cx.notify(if cx.is_muted { "Chat is muted." } else { "Chat is shown." });
            }
            '!' => {
                cx.preferences.bell = !cx.preferences.bell;
                cx.notify(if cx.preferences.bell {
                    "The bell rings on your turn."
                } else {
                    "The bell is off."
                });
            }
            _ => return false,
        }
        true
    }
}
