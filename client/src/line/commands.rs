//! What a typed line does.

use nimatron_protocol::{Chat, GameRef, Request, Status};

use super::{Exit, Phase, Session, narrate};
use crate::typed::move_help;
use crate::{Error, parse_move, words};

const COMMANDS: &[&str] = &[
    "board: show the board again.",
    "say TEXT: talk to the table. mute hides what the others say, and unmute shows it again.",
    "resign: give up this game.",
    "quit: leave. An unfinished game is kept; start again to return to it.",
];

impl Session<'_> {
    pub(super) fn typed(&mut self, line: &str) -> Result<Option<Exit>, Error> {
        let again = self.phase == Phase::AskingAgain;
        if let Some((_, text)) =
            line.split_once(' ').filter(|(word, _)| word.eq_ignore_ascii_case("say"))
        {
            return self.chat(text);
        }
        match line.to_lowercase().trim_end_matches(['.', '!']) {
            "" if !self.console.interactive => return Ok(None),
            "quit" | "exit" | "q" => return self.leave(Exit::Done),
            "n" | "no" if again => return Ok(Some(Exit::Done)),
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
                    match parse_move(line, &table.state().position) {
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
            (_, Phase::AskingAgain) => "Play again? (yes or no)".into(),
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
        Ok(COMMANDS.iter().try_for_each(|line| self.console.say(line))?)
    }

    fn board(&self) -> Result<(), Error> {
        let Some(table) = &self.table else { return Ok(()) };
        let mut lines =
            words::board(&table.state().position).into_iter().chain(narrate::clocks(table));
        Ok(lines.try_for_each(|line| self.console.say(line))?)
    }
}
