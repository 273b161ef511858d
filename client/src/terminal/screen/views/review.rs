//! Stepping through a finished game.

use crossterm::event::KeyCode;
use nimatron_protocol::{Mark, Message, Request, Review, State};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span, Text};

use super::View;
use crate::session::paging::position_before;
use crate::session::setup;
use crate::terminal::screen::board::Alleys;
use crate::terminal::screen::board_panel::BoardPanel;
use crate::terminal::screen::canvas::{Canvas, Key, bottom, escape, letter, window, wrapped};
use crate::terminal::screen::context::{Context, Input};
use crate::terminal::screen::look::{ACCENT, BAD, FAINT, GOOD, PLAIN, STRONG};
use crate::words;

pub(in crate::terminal::screen) struct ReviewView {
    state: State,
    review: Review,
    /// The move that is shown, on the board from before it.
    at: usize,
    desk: BoardPanel,
}

impl ReviewView {
    /// Opens at the move that threw the win away, if one did.
    pub fn new(state: State, review: Review) -> Self {
        let (at, desk) = (
            review.decisive.map_or(0, |ply| ply.saturating_sub(1) as usize),
            BoardPanel::new(state.position.clone()),
        );
        let mut view = Self { state, review, at, desk };
        view.go(at);
        view
    }

    fn go(&mut self, at: usize) {
        self.at = at.min(self.review.moves.len().saturating_sub(1));
        let (Some(position), Some(start)) =
            (position_before(&self.state, &self.review, self.at), &self.state.start)
        else {
            return;
        };
        self.desk = BoardPanel::new(position.clone());
        self.desk.picker.chosen =
            self.review.moves.get(self.at).map(|marked| marked.past.played.clone());
        self.desk.alleys = Alleys::new(
            start,
            self.review.moves[..self.at]
                .iter()
                .map(|marked| (&marked.past.played, &marked.past.position)),
        );
    }

    fn draw_list(&self, canvas: &mut Canvas, area: Rect) {
        let mut inside = canvas.panel(area, "Moves (?? is a mistake)");
        let totals = words::accuracies(&self.state, &self.review);
        let mut totals: Vec<Line> =
            totals.iter().flat_map(|line| wrapped(line, inside.width, STRONG)).collect();
        totals.truncate(usize::from(inside.height / 2));
        canvas.put(bottom(&mut inside, totals.len() as u16), Text::from(totals));
        let first = window(self.at, self.review.moves.len(), inside.height);
        for (row, (at, marked)) in
            inside.rows().zip(self.review.moves.iter().enumerate().skip(first))
        {
            let (mark, style) = match marked.mark {
                Mark::Kept => ("ok", GOOD),
                Mark::Mistake => ("??", BAD),
                _ => ("  ", FAINT),
            };
            let (cursor, emphasis) = if at == self.at { ("▶", ACCENT) } else { (" ", PLAIN) };
            let text = format!(
                " {}. {:.10}: {}",
                marked.past.ply,
                words::name(&self.state, marked.past.seat),
                marked.past.played
            );
            canvas.put(
                row,
                Line::from(vec![
                    Span::styled(cursor, ACCENT),
                    Span::styled(format!(" {mark}"), style),
                    Span::styled(text, emphasis),
                ]),
            );
            canvas.target(row, Input::Item(at));
        }
    }
}

impl View for ReviewView {
    fn title(&self) -> String {
        format!("Review of {} · {}", self.state.title, self.state.game)
    }

    fn keys(&self, cx: &Context) -> Vec<Key> {
        [
            vec![
                ("←→", "step", Some(KeyCode::Right)),
                letter("n", "next mistake"),
                letter("r", "retry from here"),
            ],
            BoardPanel::coach_keys(cx),
            vec![escape("back")],
        ]
        .concat()
    }

    fn status(&self, _: &Context) -> Line<'static> {
        let Some(marked) = self.review.moves.get(self.at) else {
            return "No move was made in this game.".into();
        };
        let did = format!(
            "{} {}. ",
            words::name(&self.state, marked.past.seat),
            words::did(&marked.past.played)
        );
        Line::from(vec![
            Span::raw(did),
            Span::styled(
                words::mark(marked, &self.review),
                if marked.mark == Mark::Mistake { BAD } else { STRONG },
            ),
        ])
    }

    fn draw(&self, canvas: &mut Canvas, mut area: Rect, cx: &Context) {
        let side = BoardPanel::side(&mut area, true);
        let title = format!(
            "Move {} of {}",
            self.review.moves.len().min(self.at + 1),
            self.review.moves.len()
        );
        self.desk.draw_board(canvas, area, &title, &self.state.rules);
        if cx.coach {
            self.desk.draw_coach(canvas, side, cx, true)
        } else {
            self.draw_list(canvas, side)
        }
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> bool {
        let count = self.review.moves.len();
        match input.arrows() {
            Input::Key(KeyCode::Left | KeyCode::Up) => self.go(self.at.saturating_sub(1)),
            Input::Key(KeyCode::Right | KeyCode::Down | KeyCode::Char(' ')) => self.go(self.at + 1),
            Input::Key(KeyCode::Home) => self.go(0),
            Input::Key(KeyCode::End) => self.go(count),
            Input::Item(at) => self.go(at),
            Input::Key(KeyCode::Char('n')) => match (1..=count)
                .map(|step| (self.at + step) % count)
                .find(|&at| self.review.moves[at].mark == Mark::Mistake)
            {
                Some(at) => self.go(at),
                None => cx.say("Nobody made a mistake."),
            },
            Input::Key(KeyCode::Char('r')) => {
                cx.ask(setup::retry(self.desk.position.clone(), self.state.seats.len()))
            }
            _ => return BoardPanel::coach_input(cx, input),
        }
        true
    }

    fn answered(&mut self, message: &Message, asked: &Request, _: &mut Context) {
        self.desk.heard(message, asked);
    }

    fn refresh(&mut self, cx: &mut Context) {
        self.desk.ask_coach(cx, self.state.seats.len(), false);
    }
}
