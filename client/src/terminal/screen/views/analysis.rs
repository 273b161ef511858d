//! The analysis board: any position, with moves for both sides and each one judged.

use crossterm::event::KeyCode;
use nimatron_protocol::{Explore, Explored, JudgedMove, Move};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span, Text};

use super::View;
use crate::terminal::screen::canvas::Canvas;
use crate::terminal::screen::context::Context;
use crate::terminal::screen::destination::{Destination, Purpose};
use crate::terminal::screen::input::{Input, Letter};
use crate::terminal::screen::keys::KeyHint;
use crate::terminal::screen::layout::{cut_bottom, cut_top, first_visible, wrap};
use crate::terminal::screen::look::{ACCENT, BAD, FAINT, GOOD, PLAIN, inverse};
use crate::terminal::screen::widgets::{
    BoardPanel, Dialog, Picked, Prompt, Subject, cut_coach_area,
};
use crate::{Invite, Pending, Update, calls};

/// One position of a line.
pub struct AnalysisView {
    line: Explored,
    panel: BoardPanel,
    /// The link is shown in place of the board, until the next key.
    shows_link: bool,
    line_call: Pending<Explored>,
}

impl AnalysisView {
    pub fn new(line: Explored) -> Self {
        let mut panel = BoardPanel::new(line.position.clone());
        panel.last_move = line.moves.get(..line.ply).and_then(<[Move]>::last).cloned();
        Self { line, panel, shows_link: false, line_call: Pending::default() }
    }

    fn options(&self) -> &[JudgedMove] {
        self.line.judged.as_ref().map_or(&[], |judged| &judged.options)
    }

    /// The index among the options of the move that is selected.
    fn selected_option(&self) -> Option<usize> {
        let selected = self.panel.picker.selected.as_ref()?;
        self.options().iter().position(|option| option.played == *selected)
    }

    fn explore(&mut self, moves: Vec<Move>, ply: usize, cx: &mut Context) {
        if ply <= moves.len() && !self.line_call.is_waiting() {
            let line = Explore::line(self.line.start.clone(), moves, ply);
            self.line_call.start(calls::explore(line), &mut cx.session);
        }
    }

    /// A move other than the line's next one replaces the rest of it.
    fn play(&mut self, played: Move, cx: &mut Context) {
        let Explored { mut moves, ply, .. } = self.line.clone();
        if moves.get(ply) != Some(&played) {
            moves.truncate(ply);
            moves.push(played);
        }
        self.explore(moves, ply + 1, cx);
    }

    /// Selects the next winning move in the list, or after the last the first.
    fn select_winning_move(&mut self, cx: &mut Context) {
        let from = self.selected_option().map_or(0, |index| index + 1);
        let (earlier, later) = self.options().split_at(from);
        match later.iter().chain(earlier).find(|option| option.wins) {
            Some(option) => self.panel.picker.selected = Some(option.played.clone()),
            None => cx.notify("No winning move is known here."),
        }
    }

    fn command(&mut self, input: Input, cx: &mut Context) -> bool {
        let ply = self.line.ply;
        match input {
            Input::Item(index) if !cx.is_double_press => {
                if let Some(option) = self.options().get(index) {
                    self.play(option.played.clone(), cx);
                }
            }
            Input::Key(KeyCode::Char('u') | KeyCode::Backspace) => {
                self.explore(self.line.moves.clone(), ply.saturating_sub(1), cx);
            }
            Input::Key(KeyCode::Char('f')) => self.explore(self.line.moves.clone(), ply + 1, cx),
            Input::Key(KeyCode::Char('w')) => self.select_winning_move(cx),
            Input::Key(KeyCode::Char('n')) => {
                cx.destination = Some(Destination::NewGame(Purpose::Analysis));
            }
            Input::Key(KeyCode::Char('o')) => cx.dialog = Some(Dialog::ask(Prompt::Analysis)),
            Input::Key(KeyCode::Char('y')) => self.shows_link = true,
            _ => return cx.coach.input(input),
        }
        true
    }

    fn draw_options(&self, canvas: &mut Canvas, area: Rect) {
        let options = self.options();
        let is_whole = self.line.judged.as_ref().is_some_and(|judged| !judged.more);
        let winning = options.iter().filter(|option| option.wins).count();
        let title = if is_whole {
            format!("Moves: {winning} of {} win", options.len())
        } else {
            "Some of the moves".into()
        };
        let mut inside = canvas.panel(area, &title);
        if options.len() > usize::from(inside.height) {
            let note = Line::styled("The list follows your selection.", FAINT);
            canvas.put(cut_bottom(&mut inside, 1), note);
        }

        let selected = self.selected_option();
        let first = first_visible(selected.unwrap_or(0), options.len(), inside.height);
        for (row, (index, option)) in inside.rows().zip(options.iter().enumerate().skip(first)) {
            let is_selected = selected == Some(index);
            let line = Line::from(vec![
                Span::styled(if is_selected { "▶" } else { " " }, ACCENT),
                if option.wins {
                    Span::styled("wins  ", GOOD)
                } else {
                    Span::styled("loses ", BAD)
                },
                Span::styled(option.played.to_string(), if is_selected { ACCENT } else { PLAIN }),
            ]);
            canvas.put(row, line);
            canvas.on_click(row, Input::Item(index));
        }
    }

    /// The link has no border around it, so that it can be selected and copied.
    fn draw_link(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        let (advice, page) = match &cx.address {
            Some(address) => ("Open this in a browser", Invite::new(address, None).link),
            None => ("Add this to the address of any Nimatron page", String::new()),
        };
        let advice = format!(
            "\n{advice}, or paste it after pressing o on another analysis board. To select it, \
             hold Shift and drag.\n"
        );
        let mut lines = wrap(&advice, area.width, PLAIN);
        let link: Vec<char> = format!("{page}#analysis/{}", self.line.link).chars().collect();
        let pieces = link.chunks(usize::from(area.width).max(1));
        lines.extend(pieces.map(|piece| Line::styled(String::from_iter(piece), ACCENT)));
        canvas.put(area, Text::from(lines));
    }
}

impl View for AnalysisView {
    fn title(&self) -> String {
        format!("Analysis of {}", self.line.title)
    }

    fn keys(&self, _: &Context) -> Vec<KeyHint> {
        if self.shows_link {
            return vec![KeyHint::escape("back to the board")];
        }
        vec![
            KeyHint::letter("u", "undo"),
            KeyHint::letter("f", "redo"),
            KeyHint::letter("w", "find a win"),
            KeyHint::letter("n", "set up"),
            KeyHint::letter("o", "open"),
            KeyHint::letter("y", "share"),
            KeyHint::letter("c", "coach"),
            KeyHint::escape("back"),
        ]
    }

    fn status(&self, _: &Context) -> Line<'static> {
        if self.shows_link || self.panel.picker.legal.is_empty() {
            return Line::default();
        }
        self.panel.prompt()
    }

    fn draw(&self, canvas: &mut Canvas, mut area: Rect, cx: &Context) {
        if self.shows_link {
            return self.draw_link(canvas, area, cx);
        }
        canvas.banner(cut_top(&mut area, 1), &self.line.verdict, inverse(ACCENT));

        let side = cut_coach_area(&mut area);
        let title = format!("After {} of {} moves", self.line.ply, self.line.moves.len());
        self.panel.draw_board(canvas, area, &title, &self.line.rules);
        if cx.coach.is_open {
            self.panel.draw_coach(canvas, side, &cx.coach);
        } else {
            self.draw_options(canvas, side);
        }
    }

    fn reads(&self, letter: char) -> Letter {
        self.panel.reads(letter)
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> bool {
        if std::mem::take(&mut self.shows_link) {
            return true;
        }
        match self.panel.pick(input) {
            Picked::Changed => {}
            Picked::Confirmed(played) => self.play(played, cx),
            Picked::Refused(why) => cx.notify(why),
            Picked::Ignored => return self.command(input, cx),
        }
        true
    }

    fn receive(&mut self, update: &Update, cx: &mut Context) {
        self.panel.receive(update, &mut cx.session);
        match self.line_call.receive(update, &mut cx.session) {
            Some(Ok(line)) => {
                *self = Self::new(line);
                cx.coach.page = 0;
            }
            Some(Err(_)) => self.panel.picker.clear(),
            None => {}
        }
    }

    fn refresh(&mut self, cx: &mut Context) {
        self.panel.ask_legal(&mut cx.session);
        if cx.coach.is_open {
            let subject =
                if self.panel.picker.is_empty() { Subject::Solution } else { Subject::Selection };
            self.panel.ask_coach(subject, 2, &mut cx.session);
        }
    }
}
