//! What a player must be told beside the game that they are looking at.

use nimatron_protocol::{Message, Profile, Request, State};

use super::shared;
use crate::{Change, Offer, Pending, Session, Table, Update, calls, words};

/// One piece of news.
pub(super) enum News {
    /// These sentences tell of games that ended while the player was away.
    Missed(Vec<String>),
    /// A game waits for the player's yes or no.
    Offer(Offer),
    /// The game with this code has begun, or it has become the player's turn there.
    Turn {
        game: String,
        text: String,
    },
    /// How a match that has just ended went, and what it did to the player's rating.
    Match {
        /// The code of its second leg.
        game: String,
        result: &'static str,
        rating: String,
    },
    Other(String),
}

/// Finds the news in a session's updates.
#[derive(Default)]
pub(super) struct NewsFinder {
    /// The offers that the player has been told of, and has not answered.
    told_offers: Vec<Offer>,
    /// What the latest rated match did to the player's rating.
    rating_call: Pending<News>,
}

impl NewsFinder {
    pub fn read(&mut self, update: &Update, session: &mut Session) -> Option<News> {
        if let Some(answer) = self.rating_call.receive(update, session) {
            return answer.ok();
        }
        if update.change == Change::Finished {
            self.ask_for_rating(update.game()?, session);
        }

        match &update.message {
            Message::Missed(missed) => {
                let unseen = session.unseen(missed);
                let lines: Vec<String> = unseen.into_iter().map(words::missed_game).collect();
                (!lines.is_empty()).then_some(News::Missed(lines))
            }
            Message::Renamed(renamed) => {
                Some(News::Other(format!("You are now {}.", renamed.name)))
            }
            Message::Challenge(_) | Message::RematchOffer(_) => self.new_offer(session),
            Message::Said(said) if update.request.is_some() => {
                words::who_cannot_hear(session.table(&said.game)?.state()).map(News::Other)
            }
            Message::OfferEnded(ended) => self.lapsed_offer(&ended.game),
            _ if update.change == Change::NewSet && shared::is_in_urgent_game(session) => {
                Some(News::Other("Your teacher has set a task, for after this game.".into()))
            }
            _ => self.other_game(update, session),
        }
    }

    /// Whether the news of a match that has ended is still to come.
    pub fn awaits_rating(&self) -> bool {
        self.rating_call.is_waiting()
    }

    fn ask_for_rating(&mut self, code: &str, session: &mut Session) {
        let state = session
            .table(code)
            .map(Table::state)
            .filter(|state| words::why_unrated(state).is_none());
        if let Some(result) = state.and_then(words::match_result)
            && session.has_later_features()
        {
            let code = code.to_owned();
            let news = move |own: Profile| News::Match {
                rating: words::rating_change(&own, &code),
                game: code,
                result,
            };
            self.rating_call.start(calls::profile(None).map(news), session);
        }
    }

    /// The latest offer, unless the server has only repeated it after a break.
    fn new_offer(&mut self, session: &Session) -> Option<News> {
        let offer = session.offers().last()?;
        if self.told_offers.iter().any(|told| told.game() == offer.game()) {
            return None;
        }
        self.told_offers.push(offer.clone());
        Some(News::Offer(offer.clone()))
    }

    fn lapsed_offer(&mut self, code: &str) -> Option<News> {
        let offer = self.forget_offer(code)?;
        Some(News::Other(format!("The offer from {} no longer stands.", offer.name())))
    }

    fn forget_offer(&mut self, code: &str) -> Option<Offer> {
        let index = self.told_offers.iter().position(|told| told.game() == code)?;
        Some(self.told_offers.remove(index))
    }

    /// What has happened in one of our games that is not the current one.
    fn other_game(&mut self, update: &Update, session: &Session) -> Option<News> {
        let code = update.game()?;
        if matches!(update.request, Some(Request::Join(_) | Request::Resign(_))) {
            self.forget_offer(code);
        }
        let is_current = session.current().is_some_and(|table| table.state().game == code);
        let table =
            session.table(code).filter(|_| !is_current && !update.answers_game_request())?;

        match (update.change, &update.message) {
            (Change::Finished, _) => ending(table.state()),
            (Change::Started, _) => Some(turn(table, "has begun")),
            (Change::Seated, _)
                if shared::is_in_urgent_game(session) && table.state().turn.is_some() =>
            {
                Some(turn(table, "has begun"))
            }
            (_, Message::Moved(_)) if table.awaits_our_move() => {
                Some(turn(table, "has had a move"))
            }
            _ => None,
        }
    }
}

fn turn(table: &Table, what: &str) -> News {
    let game = table.state().game.clone();
    let mut text = format!("Your game {game} {what}: {}.", words::own_game(table.state()));
    if table.is_our_clock_running() {
        text.push_str(" Your clock is running.");
    }
    News::Turn { game, text }
}

fn ending(state: &State) -> Option<News> {
    let outcome = words::outcome(state)?;
    Some(News::Other(format!("Your game {} is over: {outcome}.", state.game)))
}
