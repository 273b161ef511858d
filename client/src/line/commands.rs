//! What a typed line does.

use nimatron_protocol::{GameRef, Request, Status};

use super::{Exit, Phase, Session, narrate};
use crate::typed::move_help;
use crate::{Error, parse_move, words};

const COMMANDS: &[&str] = &[
    "board: show the board again.",
    "resign: give up this game.",
    "quit: leave. An unfinished game is kept; start again to return to it.",
];

impl Session<'_> {
    pub(super) fn typed(&mut self, line: &str) -> Result<Option<Exit>, Error> {
        let again = self.phase == Phase::AskingAgain;
        match line.to_lowercase().trim_end_matches(['.', '!']) {
            "" if !self.console.interactive => return Ok(None),
            "quit" | "exit" | "q" => return self.leave(Exit::Done),
            "n" | "no" if again => return Ok(Some(Exit::Done)),
            "y" | "yes" if again => return self.send_about_game(Request::Rematch),
            "help" | "h" | "?" => self.help()?,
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

    fn send_about_game(&mut self, request: fn(GameRef) -> Request) -> Result<Option<Exit>, Error> {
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
