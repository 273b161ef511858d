//! What a typed line does.

use nimatron_protocol::{Chat, GameRef, Request};

use super::narrate;
use super::view::{Exit, LineView, Phase};
use crate::{Error, Next, calls, parse_move, words};

const HELP: &[&str] = &[
    "board: show the board again, and who is watching.",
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

impl LineView<'_> {
    /// Carries out a typed line.
    pub async fn handle_line(&mut self, line: &str) -> Result<(), Error> {
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        let rest = rest.trim();

        let answer = match (word.to_lowercase().as_str(), rest) {
            // In the counting game, `say 4` is a move.
            ("say", text) if !text.is_empty() && !self.is_move(line) => return self.chat(text),
            ("join", code) => return self.go_to(Request::Join(GameRef::new(code))),
            ("watch", code) => return self.go_to(Request::Watch(GameRef::new(code))),
            ("retry", number) => match self.retry_request(number).await {
                Ok(request) => return self.go_to(request),
                Err(error) => Err(error),
            },
            ("hint", "") => self.hint().await,
            ("why" | "explain", "") => self.reasoning().await,
            ("moves", "") => self.legal_moves().await,
            ("review", code) => self.review(code).await,
            ("lobby", "") => self.lobby().await,
            ("history", "") => self.history().await,
            ("ratings", "") => self.ratings().await,
            _ => return self.handle_command(&line.to_lowercase()).await,
        };

        match answer {
            Ok(lines) => self.console.print_all(lines)?,
            Err(error @ (Error::Refused(_) | Error::Setup(_))) => {
                self.console.print(error.to_string())?;
            }
            Err(error) => return Err(error),
        }
        self.prompt()
    }

    /// Carries out a command of one word, or else plays the line as a move.
    async fn handle_command(&mut self, line: &str) -> Result<(), Error> {
        let is_asking_again = self.phase == Phase::AskingAgain;
        match line.trim_end_matches(['.', '!']) {
            "" if !self.console.is_interactive => return Ok(()),
            "quit" | "exit" | "q" => return self.quit().await,
            "n" | "no" if is_asking_again => return self.quit().await,
            "y" | "yes" if is_asking_again => return self.play_again(),
            "resign" if !is_asking_again => return self.resign(),
            "help" | "h" | "?" => self.print_help()?,
            "board" | "" => self.print_board()?,
            "say" => self.console.print("Type say and your words, such as: say good luck")?,
            "mute" => {
                self.is_muted = true;
                self.console.print("Chat is muted.")?;
            }
            "unmute" => {
                self.is_muted = false;
                self.console.print("Chat is shown.")?;
            }
            _ if is_asking_again => {}
            _ => return self.play_move(line),
        }
        self.prompt()
    }

    fn is_move(&self, line: &str) -> bool {
        self.session.current().is_some_and(|table| {
            table.awaits_our_move() && parse_move(line, &table.state().position).is_ok()
        })
    }

    fn play_move(&mut self, line: &str) -> Result<(), Error> {
        let Some(table) = self.session.current().filter(|table| table.awaits_our_move()) else {
            self.console.print("It is not your turn. Type help for what you can do.")?;
            return self.prompt();
        };

        match parse_move(line, &table.state().position) {
            Ok(played) => {
                let code = table.state().game.clone();
                self.session.play(&code, played);
                Ok(())
            }
            Err(why) => {
                self.console.print(why)?;
                self.prompt()
            }
        }
    }

    fn play_again(&mut self) -> Result<(), Error> {
        let Some(finished) = self.state().cloned() else { return Ok(()) };
        self.session.play_again(&finished);
        if Next::after(&finished) == Next::AnotherMatch {
            self.list_unfinished()?;
            self.wait_for_game();
        }
        Ok(())
    }

    /// Asks for another table, which opens when the answer comes. An unfinished game stays on the
    /// server.
    fn go_to(&mut self, request: Request) -> Result<(), Error> {
        self.session.send(request);
        Ok(())
    }

    /// Sends a line of chat, unless a person has typed it in the belief that nobody is watching.
    fn chat(&mut self, text: &str) -> Result<(), Error> {
        let is_unaware =
            self.state().is_some_and(|state| self.watcher_news.is_watched_unawares(state));
        let news = self.take_watcher_news();
        self.console.print_all(news)?;
        if is_unaware && self.console.is_interactive {
            return self.console.print("Your words were not sent. To send them, type them again.");
        }

        self.send_about_game(|code| Request::Chat(Chat::builder().game(code).text(text).build()))
    }

    fn resign(&mut self) -> Result<(), Error> {
        self.send_about_game(|code| Request::Resign(GameRef::new(code)))
    }

    /// Sends the request that is made from the current game's code, if there is a current game.
    fn send_about_game(&mut self, request: impl FnOnce(&str) -> Request) -> Result<(), Error> {
        let Some(state) = self.state() else {
            return self.console.print("No game has started. Type quit to leave.");
        };
        let request = request(&state.game);
        self.session.send(request);
        Ok(())
    }

    /// Leaves, unless that would stop the server under others and the host has yet to be warned.
    async fn quit(&mut self) -> Result<(), Error> {
        if self.warns_host && self.client.call(calls::lobby()).await?.player_count > 1 {
            self.warns_host = false;
            return self.console.print(
                "Others are still on your server, which stops when you leave. Type quit to leave \
                 anyway.",
            );
        }
        self.leave(Exit::Done)
    }

    fn print_help(&self) -> Result<(), Error> {
        if let Some(state) = self.state() {
            self.console.print(narrate::rules(state))?;
            self.console.print(words::move_help(&state.position.board))?;
        }
        self.console.print_all(HELP)
    }

    /// Prints the board, and has the prompt that follows it say who is watching.
    fn print_board(&mut self) -> Result<(), Error> {
        let Some(table) = self.session.current() else { return Ok(()) };
        self.watcher_news.repeat(table.state());
        self.console.print_all(narrate::board(table))
    }
}
