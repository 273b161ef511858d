//! What the server's messages do: which view takes them, and which they open.

use nimatron_protocol::{
    ErrorCode, GameRef, Message, MovesQuery, Request, Review, State, Status, Tournament,
};

use super::{App, Layer, table_mut};
use crate::terminal::screen::dialog::{Dialog, Outcome};
use crate::terminal::screen::views::{
    Form, HistoryView, Page, QuizView, ReviewView, TableView, View,
};
use crate::words;

impl App {
    /// Takes in a message, with the request that it answers.
    pub fn heard(&mut self, message: Message, asked: Option<Request>) {
        if let Some(asked) = &asked {
            self.lobby.answered(&message, asked, &mut self.cx);
            self.layers
                .iter_mut()
                .for_each(|layer| layer.view_mut().answered(&message, asked, &mut self.cx));
        }
        match (message, asked) {
            // The view shows these where the answer would have been.
            (
                Message::Error(_),
                Some(Request::Analyse(_) | Request::Legal(_) | Request::Build(_)),
            ) => {}
            (Message::Error(refusal), Some(Request::Join(game)))
                if refusal.code == ErrorCode::GameFull =>
            {
                self.cx.dialog = Some(Dialog::Confirm(
                    format!("{} Watch it?", refusal.message),
                    Outcome::Ask(Request::Watch(game)),
                ));
            }
            (Message::Error(refusal), _) => self.cx.say(refusal.message),
            (Message::Lobby(lobby), _) => self.lobby.lobby = lobby,
            (Message::Seeking, _) => while self.close() {},
            (Message::Presets(listed), _) => {
                Form::new(listed.presets).into_iter().for_each(|form| self.open(form))
            }
            (Message::History(history), Some(Request::History(query)))
                if query.before.is_none() =>
            {
                self.open(HistoryView::new(history))
            }
            (Message::Leaderboard(board), _) => self.open(Page::leaderboard(&board)),
            (Message::Puzzle(posed), _) if self.layers.is_empty() => {
                self.open(QuizView::new(*posed));
                if std::mem::take(&mut self.teaches) {
                    self.open(Page::lesson());
                }
            }
            (Message::Review(page), _) => self.gather(page),
            (Message::Tournament(tournament), asked) => {
                self.show_tournament(*tournament, asked.is_some())
            }
            (Message::RematchOffer(offer), _) => match table_mut(&mut self.layers)
                .filter(|table| table.state().game == offer.rematch_of)
            {
                Some(table) => table.offer = Some(offer),
                None => self.cx.ask(Request::Resign(GameRef::new(offer.game))),
            },
            (Message::State(state), asked) => self.heard_state(*state, asked),
            (message, _) => self.pass_to_table(message),
        }
    }

    fn pass_to_table(&mut self, message: Message) {
        let game = match &message {
            Message::State(state) => &state.game,
            Message::Moved(moved) => &moved.game,
            Message::Said(said) => &said.game,
            Message::Ended(ended) => {
                self.lobby.ours.remove(&ended.game);
                &ended.game
            }
            _ => return,
        };
        match table_mut(&mut self.layers).filter(|table| table.state().game == *game) {
            // A game that never began has no board worth showing.
            Some(table)
                if table.state().status == Status::Waiting
                    && matches!(message, Message::Ended(_)) =>
            {
                let before = table.state().rematch_of.clone();
                self.cx.say(if before.is_some() {
                    "There is no rematch: it was declined, or called off."
                } else {
                    "The game was called off."
                });
                self.cx.requests.extend(before.map(|code| Request::Watch(GameRef::new(code))));
                self.layers.retain(|layer| !matches!(layer, Layer::Table(_)));
            }
            Some(table) => table.receive(message, &mut self.cx),
            None if matches!(message, Message::Moved(_)) && self.lobby.ours.contains_key(game) => {
                self.cx.rings |= self.cx.bell;
                self.cx.say(format!("There was a move in your game {game}; it is in the lobby."));
            }
            None => {}
        }
    }

    fn heard_state(&mut self, state: State, asked: Option<Request>) {
        let is_new = state.you.is_some()
            && state.status != Status::Over
            && !self.lobby.ours.contains_key(&state.game);
        self.lobby.note(&state);
        if let Some(review) =
            self.review.take_if(|review| review.game == state.game && asked.is_some())
        {
            return self.open(ReviewView::new(state, review));
        }
        let current = self.table().map(TableView::state);
        let is_wanted = matches!(
            asked,
            Some(Request::Create(_) | Request::Join(_) | Request::Watch(_) | Request::Rematch(_))
        );
        if current.is_some_and(|current| current.game == state.game) {
            self.pass_to_table(Message::State(Box::new(state)));
        } else if is_wanted || is_new {
            // The next game of a match comes at once, with no time to read how the last one ended.
            if let Some((before, result)) = current
                .and_then(|before| Some((before, before.result.as_ref()?)))
                .filter(|_| !is_wanted)
            {
                self.cx.say(format!(
                    "The last game: {}, since {}.",
                    words::verdict(before, result).replace("You", "you"),
                    words::why(before, before.you, result)
                ));
            }
            self.sit(state);
        }
    }

    fn sit(&mut self, state: State) {
        if self.lobby.seeking.take().is_some() {
            self.cx.ask(Request::Cancel);
        }
        while self
            .layers
            .last()
            .is_some_and(|layer| !matches!(layer, Layer::Page(page) if page.code().is_some()))
        {
            self.close();
        }
        // Help is seen by the table, so it is never carried over unasked.
        (self.cx.coach, self.cx.dialog) = (self.cx.explain && state.rated.is_none(), None);
        self.layers.retain(|layer| !matches!(layer, Layer::Table(_)));
        self.layers.push(Layer::Table(Box::new(TableView::new(state, &mut self.cx))));
    }

    fn gather(&mut self, mut page: Review) {
        if let Some(mut earlier) =
            self.review.take().filter(|earlier| earlier.game == page.game && earlier.next.is_some())
        {
            earlier.moves.append(&mut page.moves);
            page.moves = earlier.moves;
        }
        self.cx.ask(match page.next {
            Some(from) => {
                Request::Review(MovesQuery::builder().game(&page.game).from(from).build())
            }
            None => Request::Watch(GameRef::new(&page.game)),
        });
        self.review = Some(page);
    }

    fn show_tournament(&mut self, tournament: Tournament, is_wanted: bool) {
        let newer = Page::tournament(tournament, &self.cx);
        let shown = self.layers.iter_mut().find_map(|layer| match layer {
            Layer::Page(page) if page.code() == newer.code() => Some(page),
            _ => None,
        });
        match shown {
            Some(page) => page.replace(newer),
            None if is_wanted => self.layers.push(Layer::Page(Box::new(newer))),
            None => {}
        }
    }
}
