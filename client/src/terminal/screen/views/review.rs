//! Stepping through a finished game.

use crossterm::event::KeyCode;
use nimatron_protocol::{Mark, MarkedMove};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span, Text};

use super::View;
use crate::calls::ReviewedGame;
use crate::terminal::screen::board::PinLayout;
use crate::terminal::screen::canvas::Canvas;
use crate::terminal::screen::context::Context;
use crate::terminal::screen::destination::Destination;
use crate::terminal::screen::input::Input;
use crate::terminal::screen::keys::KeyHint;
use crate::terminal::screen::layout::{cut_bottom, first_visible, wrap};
use crate::terminal::screen::look::{ACCENT, BAD, FAINT, GOOD, PLAIN, STRONG};
use crate::terminal::screen::widgets::{BoardPanel, Subject, cut_coach_area};
use crate::terminal::shared;
use crate::{Update, words};

/// One move of a finished game at a time, on the board from before it.
pub struct ReviewView {
    game: ReviewedGame,
    /// The index of the move that is shown.
    cursor: usize,
    panel: BoardPanel,
}

impl ReviewView {
    /// Opens at the move that threw the win away, if one did.
    pub fn new(game: ReviewedGame) -> Self {
        let decisive = game.review.decisive.map_or(0, |ply| ply.saturating_sub(1) as usize);
        let panel = BoardPanel::new(game.state.position.clone());

        let mut view = Self { game, cursor: 0, panel };
        view.show_move(decisive);
        view
    }

    fn moves(&self) -> &[MarkedMove] {
        &self.game.review.moves
    }

    /// Goes to the move with this index, or to the last.
    fn show_move(&mut self, index: usize) {
        self.cursor = index.min(self.moves().len().saturating_sub(1));
        let Some(position) = self.game.position_before(self.cursor) else { return };
        let Some(start) = &self.game.state.start else { return };
        let (earlier, later) = self.moves().split_at(self.cursor);

        let mut panel = BoardPanel::new(position.clone());
        panel.pins = PinLayout::replay(start, earlier.iter().map(|marked| &marked.past));
        panel.picker.selected = later.first().map(|marked| marked.past.played.clone());
        self.panel = panel;
    }

    fn show_next_mistake(&mut self, cx: &mut Context) {
        let count = self.moves().len();
        let mut later = (1..=count).map(|step| (self.cursor + step) % count);
        match later.find(|&index| self.moves()[index].mark == Mark::Mistake) {
            Some(index) => self.show_move(index),
            None => cx.notify("Nobody made a mistake."),
        }
    }

    fn draw_list(&self, canvas: &mut Canvas, area: Rect) {
        let mut inside = canvas.panel(area, "Moves (?? is a mistake)");

        let mut totals = Vec::new();
        for accuracy in words::accuracies(&self.game.state, &self.game.review) {
            totals.extend(wrap(&accuracy, inside.width, STRONG));
        }
        totals.truncate(usize::from(inside.height / 2));
        canvas.put(cut_bottom(&mut inside, totals.len() as u16), Text::from(totals));

        let count = self.moves().len();
        let is_cut = count > usize::from(inside.height);
        let note = cut_bottom(&mut inside, is_cut.into());
        let first = first_visible(self.cursor, count, inside.height);
        let last = count.min(first + usize::from(inside.height));
        canvas.put(
            note,
            Line::styled(format!("Moves {} to {last} of {count}; ↑↓ scroll", first + 1), FAINT),
        );

        for (row, index) in inside.rows().zip(first..count) {
            canvas.put(row, self.list_line(index));
            canvas.on_click(row, Input::Item(index));
        }
    }

    fn list_line(&self, index: usize) -> Line<'static> {
        let MarkedMove { past, mark, .. } = &self.moves()[index];
        let is_shown = index == self.cursor;
        let mark = match mark {
            Mark::Kept => Span::styled(" ok", GOOD),
            Mark::Mistake => Span::styled(" ??", BAD),
            _ => Span::styled("   ", FAINT),
        };
        let name = words::name(&self.game.state, past.seat);
        let text = format!(" {}. {} · {name}", past.ply, past.played);

        Line::from(vec![
            Span::styled(if is_shown { "▶" } else { " " }, ACCENT),
            mark,
            Span::styled(text, if is_shown { ACCENT } else { PLAIN }),
        ])
    }
}

impl View for ReviewView {
    fn title(&self) -> String {
        format!("Review of {} · {}", self.game.state.title, self.game.state.game)
    }

    fn keys(&self, cx: &Context) -> Vec<KeyHint> {
        let mut keys = vec![KeyHint::left_right("step"), KeyHint::letter("n", "next mistake")];
        if self.game.won_position_before(self.cursor).is_some() {
            keys.push(KeyHint::letter("r", "retry from here"));
        }
        if self.game.state.seats.len() == 2 {
            keys.push(KeyHint::letter("a", "analyse"));
        }
        keys.extend(cx.coach.keys());
        keys.push(KeyHint::escape("back"));
        keys
    }

    fn status(&self, _: &Context) -> Line<'static> {
        let Some(marked) = self.moves().get(self.cursor) else {
            return "No move was made in this game.".into();
        };
        let name = words::name(&self.game.state, marked.past.seat);
        let style = if marked.mark == Mark::Mistake { BAD } else { STRONG };

        Line::from(vec![
            Span::raw(format!("{name} {}. ", words::did(&marked.past.played))),
            Span::styled(words::mark(marked, &self.game.review), style),
        ])
    }

    fn draw(&self, canvas: &mut Canvas, mut area: Rect, cx: &Context) {
        let side = cut_coach_area(&mut area);
        let count = self.moves().len();
        let title = format!("Move {} of {count}", count.min(self.cursor + 1));
        self.panel.draw_board(canvas, area, &title, &self.game.state.rules);

        if cx.coach.is_open {
            self.panel.draw_coach(canvas, side, &cx.coach);
        } else {
            self.draw_list(canvas, side);
        }
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> bool {
        match input.with_vi_keys() {
            Input::Key(KeyCode::Left | KeyCode::Up) => {
                self.show_move(self.cursor.saturating_sub(1))
            }
            Input::Key(KeyCode::Right | KeyCode::Down | KeyCode::Char(' ')) => {
                self.show_move(self.cursor + 1);
            }
            Input::Key(KeyCode::Home) => self.show_move(0),
            Input::Key(KeyCode::End) => self.show_move(self.moves().len()),
            Input::Item(index) => self.show_move(index),
            Input::Key(KeyCode::Char('n')) => self.show_next_mistake(cx),
            Input::Key(KeyCode::Char('r')) => {
                match shared::retry_request(&self.game, self.cursor) {
                    Ok(request) => cx.send(request),
                    Err(why) => cx.notify(why),
                }
            }
            Input::Key(KeyCode::Char('a')) => {
                cx.destination = self.game.line_at(self.cursor).map(Destination::analysis);
            }
            _ => return cx.coach.input(input),
        }
        true
    }

    fn receive(&mut self, update: &Update, cx: &mut Context) {
        self.panel.receive(update, &mut cx.session);
    }

    fn refresh(&mut self, cx: &mut Context) {
        if cx.coach.is_open {
            self.panel.ask_coach(Subject::Solution, self.game.state.seats.len(), &mut cx.session);
        }
    }
}
