//! What a game looks like once it has started.

use nimatron_protocol::{Board, Hint, Outlook, State, Status};
use ratatui::layout::Rect;
use ratatui::text::{Line, Text};

use super::log::{chat_entries, draw_entries};
use super::seats::seat_lines;
use super::state::TableView;
use crate::terminal::screen::canvas::Canvas;
use crate::terminal::screen::context::Context;
use crate::terminal::screen::layout::{cut_bottom, cut_top};
use crate::terminal::screen::look::{ACCENT, BAD, CHOSEN, GOOD, PLAIN, STRONG, inverse};
use crate::terminal::screen::widgets::{cut_coach_area, cut_side_area};
use crate::terminal::shared;
use crate::words;

/// From this size on, the moves and the chat have a panel each, even beside the coach.
const LARGE_WIDTH: u16 = 140;
const LARGE_HEIGHT: u16 = 30;

impl TableView {
    pub(super) fn draw_game(&self, canvas: &mut Canvas, mut area: Rect, cx: &Context) {
        let state = self.state();
        self.draw_headline(canvas, cut_top(&mut area, 1));

        let seats = seat_lines(&self.shown, cx.now, area.width, area.height / 3);
        canvas.put(cut_top(&mut area, seats.len() as u16), Text::from(seats));

        let shows_coach = cx.coach.is_open && state.status == Status::Playing;
        let is_large = area.width >= LARGE_WIDTH && area.height >= LARGE_HEIGHT;
        if is_large {
            self.draw_moves_above_chat(canvas, cut_side_area(&mut area), cx);
        }
        if shows_coach {
            self.panel.draw_coach(canvas, cut_coach_area(&mut area), &cx.coach);
        } else if !is_large {
            self.draw_moves_with_chat(canvas, &mut area, cx);
        }
        self.panel.draw_board(canvas, area, &capitalised(words::goal(state)), &state.rules);
    }

    fn draw_moves_above_chat(&self, canvas: &mut Canvas, mut area: Rect, cx: &Context) {
        let state = self.state();
        if shared::has_several_players(state) && cx.session.has_chat() {
            let height = area.height * 2 / 5;
            let title = if cx.is_muted { "Chat (muted)" } else { "Chat" };
            let chat_area = cut_bottom(&mut area, height);
            draw_entries(canvas, chat_area, title, chat_entries(state, cx));
        }
        draw_entries(canvas, area, "Moves", self.log.entries(state));
    }

    /// Draws one list of both, and cuts its part off the board's area.
    fn draw_moves_with_chat(&self, canvas: &mut Canvas, area: &mut Rect, cx: &Context) {
        let state = self.state();
        // The games of a sum need the width, to stand side by side.
        let is_below = matches!(state.position.board, Board::Sum(_)) && area.width < 120;
        let list_area = if is_below { cut_bottom(area, 5) } else { cut_side_area(area) };

        let mut entries = self.log.entries(state);
        entries.extend(chat_entries(state, cx));
        let title = if cx.is_muted { "Moves (chat muted)" } else { "Moves" };
        draw_entries(canvas, list_area, title, entries);
    }

    /// Draws whose turn it is, or the result.
    fn draw_headline(&self, canvas: &mut Canvas, area: Rect) {
        let state = self.state();
        if let Some(result) = words::match_result(state) {
            let style = match words::games_won(state) {
                Some(0) => BAD,
                Some(2) => GOOD,
                _ => STRONG,
            };
            canvas.banner(area, result, inverse(style));
        } else if let Some(result) = &state.result {
            let style = match words::reader(state) {
                Some(you) if result.winners.contains(&you) => GOOD,
                Some(you) if result.is_loss_for(you) => BAD,
                _ => STRONG,
            };
            let verdict = words::verdict(state, result);
            let why = words::why(state, state.you, result);
            canvas.banner(area, &format!("{verdict}: {why}."), inverse(style));
        } else if let Some(seat) = state.turn.filter(|_| state.hot_seat && state.you.is_some()) {
            let text = format!("▶ YOUR TURN, {} ◀", words::name(state, seat));
            canvas.banner(area, &text, inverse(if seat == 0 { ACCENT } else { CHOSEN }));
        } else if self.shown.awaits_our_move() {
            canvas.banner(area, "▶ YOUR TURN ◀", inverse(ACCENT));
        } else if let Some(seat) = state.turn {
            if state.you == Some(seat) {
                canvas.banner(area, "Your move is on its way", PLAIN);
            } else {
                canvas.banner(area, &format!("{} is to move", words::name(state, seat)), PLAIN);
            }
        }
    }

    /// The most pressing thing that there is to say about the game.
    pub(super) fn status_line(&self, cx: &Context) -> Line<'static> {
        let state = self.state();
        if let Some(text) = after_match(state, cx) {
            return Line::styled(text, STRONG);
        }
        if let Some(moved) = self.held_move(cx) {
            let name = words::name(state, moved.seat);
            let text = format!("{name} is about to {}. Press Space to go on.", moved.played);
            return Line::styled(text, CHOSEN);
        }
        if let Some(offer) = cx.session.offer_after(&state.game) {
            let text = format!("{} would like a rematch: r accepts, and Esc declines.", offer.name);
            return Line::styled(text, ACCENT);
        }
        if let Some(why) = words::on_hold(state).filter(|_| self.panel.picker.is_empty()) {
            return Line::styled(why, STRONG);
        }
        if let Some(hint) = self.visible_hint() {
            let text = format!("Hint {} of {}: {}", hint.step, Hint::LAST_STEP, hint.text);
            return Line::styled(text, GOOD);
        }

        let is_our_turn = self.shown.awaits_our_move();
        let mut line = Line::default();
        if let Some(last) = &state.last
            && (!is_our_turn || self.panel.picker.is_empty())
        {
            line.push_span(format!("{} ", words::moved(state, last)));
        }
        if is_our_turn {
            if self.panel.picker.is_empty()
                && let Some(limit) = words::first_move_limit(state)
            {
                line.push_span(format!("{limit} "));
            }
            line.extend(self.panel.prompt());
        }
        line
    }

    /// The hint, until the player selects a move of their own.
    fn visible_hint(&self) -> Option<&Hint> {
        let picker = &self.panel.picker;
        let hint = self.hint.as_ref()?;
        let is_selected = hint.played.is_some() && picker.selected == hint.played;
        (picker.is_empty() || is_selected).then_some(hint)
    }
}

/// Once a match is over: the player's rating, and what comes next in its tournament or else how its
/// last game went.
fn after_match(state: &State, cx: &Context) -> Option<String> {
    let unrated = words::why_unrated(state);
    if unrated.is_none() && words::match_result(state).is_none() {
        return None;
    }

    let next = match cx.session.placing_at(state) {
        Some(placing) if placing.outlook != Outlook::Playing => placing.text.clone(),
        _ => format!("This game: {}.", words::outcome(state)?),
    };
    Some(match unrated.or(cx.rating_news.as_deref()) {
        Some(rating) => format!("{rating} {next}"),
        None => next,
    })
}

fn capitalised(mut text: String) -> String {
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}
