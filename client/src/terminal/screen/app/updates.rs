//! Which views the server's messages open and close.

use nimatron_protocol::{
    ErrorCode, GameRef, Message, Outlook, Placing, Refusal, Request, State, Status, Tournament,
};

use super::App;
use super::layer::Layer;
use crate::terminal::news::News;
use crate::terminal::screen::views::{TableView, TournamentView};
use crate::terminal::screen::widgets::Dialog;
use crate::terminal::shared;
use crate::{Change, Offer, Pending, Update, words};

impl App {
    /// Shows an update that the session has made of a message.
    pub fn receive(&mut self, update: &Update) {
        let reason = self.latest_notice.take();
        if update.is_listed_anyway() {
            self.cx.notify(words::LISTED_ANYWAY);
        }

        if let Some(news) = self.news_finder.read(update, &mut self.cx.session) {
            self.show_news(news);
        }
        match self.loading.receive(update, &mut self.cx.session) {
            Some(Ok(loaded)) => return self.open_loaded(loaded),
            Some(Err(error)) => return self.cx.notify(error.to_string()),
            None => {}
        }
        if let Some(Err(error)) = self.confirmed.receive(update, &mut self.cx.session) {
            return self.cx.notify(error.to_string());
        }

        self.show_message(update, reason);
    }

    /// Opens or closes whatever a message calls for, and passes it on to the views unless it has
    /// opened a table. `reason` is the text of the message before, if that was a `notice`.
    fn show_message(&mut self, update: &Update, reason: Option<String>) {
        let is_on_table = update.game().is_some_and(|code| self.shows_game(code));
        match &update.message {
            _ if let Some(code) = update.class() => self.receive_for_class(code, update),
            Message::Error(refusal) => self.show_refusal(refusal, update),
            Message::Notice(notice) => {
                self.cx.notify(&notice.text);
                self.latest_notice = Some(notice.text.clone());
            }
            Message::Address(new) => {
                self.cx.address = new.address.clone().or(self.cx.fallback_address.clone());
            }
            Message::Seeking if update.request.is_some() => self.close_all(),
            Message::Tournament(made) if matches!(update.request, Some(Request::Organise(_))) => {
                self.close_all();
                self.open_tournament(made);
            }
            Message::Tournament(tournament) if update.answers_game_request() => {
                self.open_tournament(tournament);
            }
            Message::Placing(placing) if update.change == Change::NewOutlook => {
                self.show_outlook(placing);
            }
            Message::Ended(_) if is_on_table => {
                // What was said of a match's first leg is past.
                if self.table().is_some_and(|table| table.state().rated.is_some()) {
                    self.cx.notice = None;
                }
                self.close_table_if_never_started(reason);
            }
            _ if is_on_table => {}
            Message::State(state) if update.answers_game_request() => {
                return self.open_table(state);
            }
            Message::State(state) if self.opens_unasked(state, update) => {
                self.recall_last_result();
                return self.open_table(state);
            }
            Message::State(state) if update.change == Change::Started && self.layers.is_empty() => {
                self.cx.notice = None;
                return self.open_table(state);
            }
            _ => {}
        }

        for layer in &mut self.layers {
            layer.view_mut().receive(update, &mut self.cx);
        }
    }

    /// Whether a game that the player has not just asked for takes the screen. It may come from a
    /// seek, a match, a teacher, or the player's other device.
    fn opens_unasked(&self, state: &State, update: &Update) -> bool {
        let is_new = update.change == Change::Seated && state.status == Status::Playing;
        shared::is_set_by_teacher(state, update)
            || (is_new && !shared::is_in_urgent_game(&self.cx.session))
    }

    fn show_news(&mut self, news: News) {
        match news {
            News::Missed(games) if self.cx.dialog.is_none() => {
                self.cx.dialog = Some(Dialog::Missed(games));
            }
            News::Missed(games) => self.cx.notify(games.join(" ")),
            // The table says so itself.
            News::Offer(Offer::Rematch(offer)) if self.shows_game(&offer.rematch_of) => {
                self.cx.ring()
            }
            News::Offer(offer) => self.call_to_lobby(&words::offer(&offer)),
            News::Turn { text, .. } => self.call_to_lobby(&text),
            // A notice would hide what the table says comes next.
            News::Match { game, rating, .. } if self.shows_game(&game) => {
                self.cx.rating_news = Some(rating);
            }
            News::Match { result, rating, .. } => self.recall_match(result, Some(rating)),
            News::Other(text) => self.cx.notify(text),
        }
    }

    fn call_to_lobby(&mut self, text: &str) {
        self.cx.notify(format!("{text} It is at the top of the lobby."));
        self.lobby.go_to_top();
        self.cx.ring();
    }

    fn shows_game(&self, code: &str) -> bool {
        self.table().is_some_and(|table| table.state().game == code)
    }

    fn show_refusal(&mut self, refusal: &Refusal, update: &Update) {
        if let Some(game) = update.game_to_end_first() {
            let why = refusal.message.clone();
            self.cx.dialog = Some(Dialog::OtherGame { game: game.into(), why });
            return;
        }

        match &update.request {
            // The player did not ask for these, and can do without them.
            Some(Request::Missed | Request::Profile(_)) => {}
            Some(Request::Watch(_)) if update.is_for_call => {}
            // The view shows these where the answer would have been.
            Some(Request::Analyse(_) | Request::Legal(_) | Request::Build(_) | Request::Course) => {
            }
            // An older server does not know this request, so its call has gone on to another.
            Some(Request::CallOff(_)) => {}
            Some(Request::Join(game)) if refusal.code == ErrorCode::GameFull => {
                let question = format!("{} Watch it?", refusal.message);
                self.cx.dialog = Some(Dialog::confirm(question, Request::Watch(game.clone())));
            }
            request => {
                self.cx.notify(&refusal.message);
                if self.cx.dialog.is_none() {
                    self.cx.dialog = request.as_ref().and_then(Dialog::retry);
                }
            }
        }
    }

    /// Shows a game in front. Only a tournament or a class stays open behind it.
    pub(super) fn open_table(&mut self, state: &State) {
        self.cx.session.cancel_seek();
        self.lobby.go_to_top();
        // A view that is still on its way must not open over a game whose clock may be running.
        self.loading = Pending::default();
        let stays_open = |layer: &Layer| matches!(layer, Layer::Tournament(_) | Layer::Class(_));
        while self.layers.last().is_some_and(|layer| !stays_open(layer)) {
            self.close_front();
        }
        self.remove_table();

        self.cx.rating_news = None;
        self.cx.dialog.take_if(|dialog| !matches!(dialog, Dialog::Missed(_)));
        // The table sees when a player has help, so the coach is never carried over unasked.
        self.cx.coach.is_open = self.cx.explains_ai && state.rated.is_none();
        let table = TableView::new(state.clone(), &mut self.cx);
        self.layers.push(Layer::Table(Box::new(table)));
    }

    /// Closes the table, whether or not it is in front.
    fn remove_table(&mut self) {
        if let Some(index) = self.layers.iter().position(|layer| layer.as_table().is_some()) {
            self.layers.remove(index).view_mut().close(&mut self.cx);
        }
    }

    /// Says that the player is out of a tournament or that it is over, unless a view does.
    fn show_outlook(&mut self, placing: &Placing) {
        let shows_placings =
            |layer: &Layer| matches!(layer, Layer::Tournament(_) | Layer::Table(_));
        let is_pressing = matches!(placing.outlook, Outlook::Out | Outlook::Over);
        if is_pressing && !self.layers.iter().any(shows_placings) {
            self.cx.notify(&placing.text);
        }
    }

    /// The next game of a match comes at once, with no time to read how the last one ended.
    fn recall_last_result(&mut self) {
        let Some(state) = self.table().map(TableView::state) else { return };
        if let Some(result) = words::match_result(state) {
            self.recall_match(result, self.cx.rating_news.clone());
        } else if let Some(outcome) = words::outcome(state) {
            self.cx.notify(format!("The last game: {outcome}."));
        }
    }

    fn recall_match(&mut self, result: &str, rating: Option<String>) {
        let news = format!("Just before: {result} {}", rating.unwrap_or_default());
        self.cx.notify(news.trim_end());
    }

    /// A game that ends before it starts has no board worth showing. `reason` is the server's, if it
    /// has given one.
    fn close_table_if_never_started(&mut self, reason: Option<String>) {
        let Some(state) = self.table().map(TableView::state) else { return };
        if state.status != Status::Waiting {
            return;
        }

        let ended = self.cx.session.current().map(|table| table.state().clone());
        self.remove_table();
        let Some(ended) = ended else { return };

        let usual_notice = match shared::rematch_of(&ended) {
            Some(game_before) => {
                self.cx.send(Request::Watch(GameRef::new(game_before)));
                format!("There is no rematch: {}", shared::why_no_rematch(&ended))
            }
            None => format!("There is no game: {}.", words::outcome(&ended).unwrap_or_default()),
        };
        self.cx.notify(reason.unwrap_or(usual_notice));
    }

    fn open_tournament(&mut self, tournament: &Tournament) {
        let is_open = self.layers.iter().any(|layer| match layer {
            Layer::Tournament(view) => view.code() == tournament.tournament,
            _ => false,
        });
        if !is_open {
            let view = TournamentView::new(tournament, &self.cx);
            self.layers.push(Layer::Tournament(Box::new(view)));
        }
    }
}
