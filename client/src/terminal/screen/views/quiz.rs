//! One question of the quiz, and then its answer.

use crossterm::event::KeyCode;
use nimatron_protocol::{Ask, Board, Guess, Move, Posed, PuzzleQuery, Solution};
use ratatui::layout::Rect;
use ratatui::text::{Line, Text};

use super::View;
use crate::terminal::screen::canvas::Canvas;
use crate::terminal::screen::context::Context;
use crate::terminal::screen::destination::Destination;
use crate::terminal::screen::input::{Input, Letter};
use crate::terminal::screen::keys::KeyHint;
use crate::terminal::screen::layout::{cut_bottom, cut_top, wrap};
use crate::terminal::screen::look::{ACCENT, BAD, GOOD, inverse};
use crate::terminal::screen::widgets::{
    BoardPanel, Picked, Subject, cut_coach_area, draw_explanation,
};
use crate::{Pending, Update, calls};

/// The present question, and the score so far.
pub struct QuizView {
    posed: Posed,
    panel: BoardPanel,
    /// The server's verdict, once the question is answered.
    solution: Option<Solution>,
    guess_call: Pending<Solution>,
    next_call: Pending<Posed>,
    right: u64,
    answered: u64,
}

/// A player's answer to a question.
enum Reply {
    Move(Move),
    MoverWins(bool),
    GiveUp,
}

impl QuizView {
    pub fn new(posed: Posed) -> Self {
        let mut panel = BoardPanel::new(posed.posed.position.clone());
        panel.picker.legal = posed.legal.clone();
        Self {
            posed,
            panel,
            solution: None,
            guess_call: Pending::default(),
            next_call: Pending::default(),
            right: 0,
            answered: 0,
        }
    }

    fn wants_move(&self) -> bool {
        self.solution.is_none() && self.posed.posed.ask == Ask::WinningMove
    }

    /// Sends the player's answer. Only the first one to a question counts.
    fn reply(&mut self, reply: Reply, cx: &mut Context) {
        if self.guess_call.is_waiting() {
            return;
        }

        let mut guess = Guess::builder().puzzle(self.posed.puzzle.clone()).build();
        match reply {
            Reply::Move(played) => guess.played = Some(played.into()),
            Reply::MoverWins(wins) => guess.mover_wins = Some(wins),
            Reply::GiveUp => {}
        }
        self.guess_call.start(calls::guess(guess), &mut cx.session);
    }

    fn show_solution(&mut self, solution: Solution, cx: &mut Context) {
        self.answered += 1;
        self.right += u64::from(solution.correct);
        if let Some(refutation) = &solution.refutation {
            self.panel = BoardPanel::refuting(refutation);
        }
        self.solution = Some(solution);
        cx.coach.page = 0;
    }

    fn ask_next_question(&mut self, level: u64, cx: &mut Context) {
        if self.next_call.is_waiting() {
            return;
        }
        let query = PuzzleQuery::builder()
            .maybe_variant(self.posed.puzzle.variant.clone())
            .level(level)
            .build();
        self.next_call.start(calls::puzzle(query), &mut cx.session);
    }

    /// After the last variant comes the first.
    fn ask_next_variant(&mut self, cx: &mut Context) {
        let variant = self.posed.puzzle.variant.as_deref();
        let next = Board::VARIANTS.iter().copied().skip_while(|&name| Some(name) != variant).nth(1);
        let query =
            PuzzleQuery::builder().variant(next.unwrap_or(Board::VARIANTS[0])).resume(true).build();
        self.next_call.start(calls::puzzle(query), &mut cx.session);
    }

    /// Returns whether the key was one of the quiz's own.
    fn key(&mut self, key: KeyCode, cx: &mut Context) -> bool {
        match (key, &self.solution) {
            // The Enter that gave the answer must not skip its explanation too.
            (KeyCode::Enter, Some(_)) if cx.is_double_press => {}
            (KeyCode::Enter, Some(solution)) => self.ask_next_question(solution.next_level, cx),
            (KeyCode::Char('y'), None) if !self.wants_move() => {
                self.reply(Reply::MoverWins(true), cx)
            }
            (KeyCode::Char('n'), None) if !self.wants_move() => {
                self.reply(Reply::MoverWins(false), cx)
            }
            (KeyCode::Char('i'), None) => self.reply(Reply::GiveUp, cx),
            (KeyCode::Char('g'), _) => cx.coach.switch_notation(),
            (KeyCode::Char('e'), _) => cx.coach.page += 1,
            (KeyCode::Char('w'), _) => cx.destination = Some(Destination::Course),
            (KeyCode::Char('v'), _) => self.ask_next_variant(cx),
            _ => return false,
        }
        true
    }
}

impl View for QuizView {
    fn title(&self) -> String {
        let Self { right, answered, .. } = self;
        let level = self.posed.puzzle.level.unwrap_or(1);
        format!("Quiz · level {level} of {} · {right} of {answered} right", self.posed.top_level)
    }

    fn keys(&self, cx: &Context) -> Vec<KeyHint> {
        let mut keys = Vec::new();
        if self.solution.is_some() {
            keys.extend([KeyHint::enter("next"), cx.coach.notation_key()]);
        } else {
            if self.wants_move() {
                keys.extend(self.panel.picking_keys("answer"));
            } else {
                keys.extend([KeyHint::letter("y", "yes"), KeyHint::letter("n", "no")]);
            }
            keys.push(KeyHint::letter("i", "show me"));
        }

        keys.extend([
            KeyHint::letter("w", "lessons"),
            KeyHint::letter("v", "variant"),
            KeyHint::escape("back"),
        ]);
        keys
    }

    fn status(&self, _: &Context) -> Line<'static> {
        match &self.solution {
            Some(solution) if solution.refutation.is_some() => Line::default(),
            Some(solution) => solution.text.clone().into(),
            None if self.wants_move() => self.panel.prompt(),
            None => Line::default(),
        }
    }

    fn draw(&self, canvas: &mut Canvas, mut area: Rect, cx: &Context) {
        let top = cut_top(&mut area, 1);
        match &self.solution {
            Some(solution) if solution.correct => canvas.banner(top, "Right!", inverse(GOOD)),
            Some(_) => canvas.banner(top, "Not this time. Here is why.", inverse(BAD)),
            None => canvas.banner(top, &self.posed.posed.question, inverse(ACCENT)),
        }

        if let Some(solution) = &self.solution {
            let inside = canvas.panel(cut_coach_area(&mut area), "Why, from the puzzle's position");
            draw_explanation(canvas, inside, &solution.explanation, Subject::Solution, &cx.coach);
        }

        let puzzle = &self.posed.posed;
        match &self.solution {
            Some(Solution { refutation: Some(_), text, .. }) => {
                let lines = wrap(text, area.width.saturating_sub(4), BAD);
                let inside =
                    canvas.panel(cut_bottom(&mut area, lines.len() as u16 + 2), "Your answer");
                canvas.put(inside, Text::from(lines));
                self.panel.draw_board(canvas, area, "After that move, with the reply", "");
            }
            _ => {
                let rules =
                    format!("{} {}", puzzle.rules, puzzle.practice.as_deref().unwrap_or_default());
                self.panel.draw_board(canvas, area, "The board", rules.trim_end());
            }
        }
    }

    fn reads(&self, letter: char) -> Letter {
        if self.wants_move() { self.panel.reads(letter) } else { Letter::Shortcut }
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> bool {
        let picked = if self.wants_move() { self.panel.pick(input) } else { Picked::Ignored };
        match picked {
            Picked::Changed => {}
            Picked::Confirmed(played) => self.reply(Reply::Move(played), cx),
            Picked::Refused(why) => cx.notify(why),
            Picked::Ignored => {
                let Input::Key(key) = input else { return false };
                return self.key(key, cx);
            }
        }
        true
    }

    fn receive(&mut self, update: &Update, cx: &mut Context) {
        match self.guess_call.receive(update, &mut cx.session) {
            Some(Ok(solution)) => self.show_solution(solution, cx),
            Some(Err(_)) => self.panel.picker.clear(),
            None => {}
        }

        if let Some(Ok(posed)) = self.next_call.receive(update, &mut cx.session) {
            *self = Self { right: self.right, answered: self.answered, ..Self::new(posed) };
        }
    }
}
