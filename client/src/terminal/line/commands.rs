//! What a typed line does.

use nimatron_protocol::{Chat, GameRef, Name, Request};

use super::narrate;
use super::view::{Exit, LineView, Phase};
use crate::{Code, Error, Next, Offer, Start, calls, parse_move, words};

const HELP: &[&str] = &[
    "board: show the board again, and who is watching.",
    "moves: list the legal moves.",
    "hint: one more step of help. why: the whole reasoning. The table sees that you had help.",
    "review: after a game, mark its moves; review CODE does so for any finished game.",
    "retry N: play the reviewed game again from move N, against the computer.",
    "lobby, history, ratings: your games and who is here, your past games, and the leaderboard.",
    "challenge NAME: offer a player this game. accept NAME and decline NAME answer an offer.",
    "challenges off, challenges on: refuse all challenges, or allow them again.",
    "hotseat: start a game for two people at this keyboard.",
    "profile NAME: a player's rating and results; profile alone shows your own.",
    "name NAME: change your name. link: get a code that makes another device you.",
    "devices: count your devices. signout others: sign all but this one out.",
    "join CODE, watch CODE: go to another table.",
    "pause, resume: take no new match in a tournament, or come back to it.",
    "say TEXT: talk to the table. mute hides what the others say, and unmute shows it again.",
    "resign: give up this game.",
    "quit: leave. An unfinished game is kept; start again to return to it.",
];

/// The commands that a server of the first release cannot carry out.
const LATER_COMMANDS: [&str; 9] = [
    "challenge",
    "challenges",
    "devices",
    "hotseat",
    "link",
    "name",
    "pause",
    "profile",
    "signout",
];

impl LineView<'_> {
    /// Carries out a typed line.
    pub async fn handle_line(&mut self, line: &str) -> Result<(), Error> {
        let is_in_class = matches!(self.phase, Phase::Naming | Phase::InClass);
        if is_in_class && self.handle_class_line(line).await? {
            return Ok(());
        }

        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        let word = word.to_lowercase();
        let rest = rest.trim();

        // In the counting game, `say 4` is a move.
        if word == "say" && !rest.is_empty() && !self.is_move(line) {
            return self.chat(rest);
        }

        let done = if LATER_COMMANDS.contains(&word.as_str()) && !self.session.has_later_features()
        {
            Err(Error::too_old("that command"))
        } else if let Some(request) = self.request_for(&word, rest).await {
            request.map(|request| self.session.send(request))
        } else if let Some(lines) = self.query(&word, rest).await {
            lines.and_then(|lines| self.console.print_all(lines)).and_then(|()| self.prompt())
        } else {
            return self.handle_command(&line.to_lowercase()).await;
        };

        match done {
            Err(error @ (Error::Refused(_) | Error::Setup(_))) => {
                self.console.print(error.to_string())?;
                self.prompt()
            }
            done => done,
        }
    }

    /// The request of a command whose answer is shown when it comes, as another table is. An
    /// unfinished game stays on the server.
    async fn request_for(&mut self, word: &str, rest: &str) -> Option<Result<Request, Error>> {
        Some(match (word, rest) {
            ("join", pasted) => Ok(Code::read(pasted).request()),
            ("watch", pasted) => Ok(Request::Watch(GameRef::new(Code::read(pasted).text))),
            ("pause", "") => self.pause_request(),
            ("resume", "") => self.resume_request(),
            ("retry", number) => self.retry_request(number).await,
            ("challenge", name) => self.challenge(name).await,
            ("hotseat", "") => self.game_of_two(Start::HotSeat).await,
            ("accept", name) => self.answer_offer(name, Offer::accept),
            ("decline", name) => self.answer_offer(name, Offer::decline),
            ("name", "") => Err(Error::Setup("Type name and the name that you would like.".into())),
            ("name", name) => Ok(Request::Rename(Name::new(name))),
            _ => return None,
        })
    }

    /// The lines of a command that waits for the server's answer.
    async fn query(&mut self, word: &str, rest: &str) -> Option<Result<Vec<String>, Error>> {
        Some(match (word, rest.to_lowercase().as_str()) {
            ("hint", "") => self.hint().await,
            ("why" | "explain", "") => self.reasoning().await,
            ("moves", "") => self.legal_moves().await,
            ("review", _) => self.review(&Code::read(rest).text).await,
            ("lobby", "") => self.lobby().await,
            ("history", "") => self.history().await,
            ("ratings", "") => self.ratings().await,
            ("profile", _) => self.profile(rest).await,
            ("link", "") => self.link().await,
            ("devices" | "challenges", "") => self.account(calls::account()).await,
            ("challenges", "on") => self.account(calls::take_challenges(true)).await,
            ("challenges", "off") => self.account(calls::take_challenges(false)).await,
            ("signout", "others") => self.account(calls::sign_out_others()).await,
            ("challenges", _) => Ok(vec!["Type challenges on, or challenges off.".into()]),
            ("signout", _) => {
                Ok(vec!["To sign your other devices out, type: signout others".into()])
            }
            _ => return None,
        })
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

        let offer = self.state().and_then(|state| self.session.offer_after(&state.game));
        if let Some(offer) = offer {
            // If this fails, the offer has lapsed already.
            let _ = self.client.ask(Request::Resign(GameRef::new(&offer.game))).await;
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
