//! What a typed line does.

use nimatron_protocol::{Chat, GameRef, Request, Status};

use super::{Exit, Phase, Session, narrate};
use crate::text::parse::move_help;
use crate::{Error, parse_move, words};

const COMMANDS: &[&str] = &[
    "board: show the board again.",
    "moves: list the legal moves.",
    "hint: one more step of help. why: the whole reasoning. The table sees that you had help.",
    "review: after a game, mark its moves; review CODE does so for any finished game.",
    "retry N: play the reviewed game again from move N, against the computer.",
    "lobby, history, ratings: who and what is here, your past games, and the leaderboard.",
    "join CODE, watch CODE: go to another table.",
    "say TEXT: talk to the table. mute hides what the others say, and unmute shows it again.",
    "resign: give up this game.",
    "quit: leave. An unfinished game is kept; start again to return to it.",
];

impl Session<'_> {
    pub(super) async fn typed(&mut self, line: &str) -> Result<Option<Exit>, Error> {
        let again = self.phase == Phase::AskingAgain;
        let (word, rest) =
            line.split_once(' ').map_or((line, ""), |(word, rest)| (word, rest.trim()));
        // In the counting game, `say 4` is a move.
        let is_move = self.table.as_ref().is_some_and(|table| {
            table.awaits_our_move() && parse_move(line, &table.state().position).is_ok()
        });
        if word.eq_ignore_ascii_case("say") && !rest.is_empty() && !is_move {
            return self.chat(rest);
        }
        if let Some(exit) = self.ask(&word.to_lowercase(), rest).await? {
            return Ok(exit);
        }
        let is_rated = self.table.as_ref().is_some_and(|table| table.state().rated.is_some());
        let line = line.to_lowercase();
        let command = line.trim_end_matches(['.', '!']);
        let leaves =
            matches!(command, "quit" | "exit" | "q") || again && matches!(command, "n" | "no");
        if leaves && self.warn_host().await? {
            return Ok(None);
        }
        match command {
            "" if !self.console.interactive => return Ok(None),
            _ if leaves => return self.leave(Exit::Done),
            "y" | "yes" if again && is_rated => return self.find_game().map(|()| None),
            "y" | "yes" if again => return self.send_about_game(Request::Rematch),
            "help" | "h" | "?" => self.help()?,
            "say" => self.console.say("Type say and your words, such as: say good luck")?,
            word @ ("mute" | "unmute") => {
                self.muted = word == "mute";
                self.console.say(if self.muted { "Chat is muted." } else { "Chat is shown." })?;
            }
            "board" | "" => self.board()?,
            "resign" if !again => return self.send_about_game(Request::Resign),
            _ if again => {}
            _ => match &mut self.table {
                Some(table) if table.awaits_our_move() => {
                    match parse_move(&line, &table.state().position) {
                        Ok(played) => {
                            self.awaited = Some(self.client.send(table.play(played)));
                            return Ok(None);
                        }
                        Err(why) => self.console.say(why)?,
                    }
                }
                _ => self.console.say("It is not your turn. Type help for what you can do.")?,
            },
        }
        self.prompt()?;
        Ok(None)
    }

    /// Says what is being waited for.
    pub(super) fn prompt(&self) -> Result<(), Error> {
        let line = match (&self.table, self.phase) {
            (_, Phase::AskingAgain) => "Play again? (yes or no, or review)".into(),
            (Some(table), _) if table.state().status == Status::Playing => {
                narrate::turn(table.state())
            }
            _ => "Waiting for an opponent.".into(),
        };
        Ok(self.console.say(line)?)
    }

    fn chat(&mut self, text: &str) -> Result<Option<Exit>, Error> {
        self.send_about_game(|named| {
            Request::Chat(Chat::builder().game(named.game).text(text).build())
        })?;
        self.aside = self.awaited;
        Ok(None)
    }

    fn send_about_game(
        &mut self,
        request: impl FnOnce(GameRef) -> Request,
    ) -> Result<Option<Exit>, Error> {
        match &self.table {
            Some(table) => {
                self.awaited = Some(self.client.send(request(GameRef::new(&table.state().game))))
            }
            None => self.console.say("No game has started. Type quit to leave.")?,
        }
        Ok(None)
    }

    fn help(&self) -> Result<(), Error> {
        if let Some(table) = &self.table {
            self.console.say(narrate::rules(table.state()))?;
            self.console.say(move_help(&table.state().position))?;
        }
        Ok(self.console.say_all(COMMANDS)?)
    }

    fn board(&self) -> Result<(), Error> {
        let Some(table) = &self.table else { return Ok(()) };
        Ok(self.console.say_all(
            words::board(&table.state().position).into_iter().chain(narrate::clocks(table)),
        )?)
    }
}
