//! One question of the quiz, and then its answer.

use crossterm::event::KeyCode;
use nimatron_protocol::{Ask, Board, Guess, Message, Posed, PuzzleQuery, Request, Solution};
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::View;
use crate::terminal::screen::board_panel::BoardPanel;
use crate::terminal::screen::canvas::{Canvas, Key, enter, escape, letter, top};
use crate::terminal::screen::coach::{self, Subject};
use crate::terminal::screen::context::{Context, Go, Input};
use crate::terminal::screen::look::{ACCENT, BAD, GOOD, inverse};
use crate::terminal::screen::picker::Picked;

pub(in crate::terminal::screen) struct QuizView {
    posed: Posed,
    desk: BoardPanel,
    solution: Option<Solution>,
    right: u64,
    answered: u64,
}

impl QuizView {
    pub fn new(posed: Posed) -> Self {
        let mut desk = BoardPanel::new(posed.posed.position.clone());
        desk.picker.legal.clone_from(&posed.legal);
        Self { posed, desk, solution: None, right: 0, answered: 0 }
    }

    fn wants_move(&self) -> bool {
        self.solution.is_none() && self.posed.posed.ask == Ask::WinningMove
    }

    fn next(&self, variant: Option<&str>, level: Option<u64>) -> Request {
        Request::Puzzle(PuzzleQuery::builder().maybe_variant(variant).maybe_level(level).build())
    }
}

impl View for QuizView {
    fn title(&self) -> String {
        format!(
            "Quiz · level {} of {} · {} of {} right",
            self.posed.puzzle.level.unwrap_or(1),
            self.posed.top_level,
            self.right,
            self.answered
        )
    }

    fn keys(&self, cx: &Context) -> Vec<Key> {
        let answering = match &self.solution {
            Some(_) => {
                vec![enter("next"), letter("g", if cx.groups { "binary" } else { "groups" })]
            }
            None if self.wants_move() => {
                [self.desk.picking_keys("answer"), vec![letter("i", "show me")]].concat()
            }
            None => vec![letter("y", "yes"), letter("n", "no"), letter("i", "show me")],
        };
        [answering, vec![letter("w", "how to win"), letter("v", "variant"), escape("back")]]
            .concat()
    }

    fn status(&self, _: &Context) -> Line<'static> {
        match &self.solution {
            Some(solution) => solution.text.clone().into(),
            None if self.wants_move() => self.desk.prompt(),
            None => Line::default(),
        }
    }

    fn draw(&self, canvas: &mut Canvas, mut area: Rect, cx: &Context) {
        let (news, style) = match &self.solution {
            Some(solution) if solution.correct => ("Right!".into(), GOOD),
            Some(_) => ("Not this time. Here is why.".into(), BAD),
            None => (self.posed.posed.question.clone(), ACCENT),
        };
        canvas.banner(top(&mut area, 1), news, inverse(style));
        if let Some(solution) = &self.solution {
            let inside = canvas.panel(BoardPanel::side(&mut area, true), "Why");
            coach::draw(canvas, inside, &solution.explanation, Subject::Answer, cx);
        }
        self.desk.draw_board(canvas, area, "The board", &self.posed.posed.rules);
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> bool {
        let (guess, variant) = (
            Guess::builder().puzzle(self.posed.puzzle.clone()),
            self.posed.puzzle.variant.as_deref(),
        );
        let picked = if self.wants_move() {
            self.desk.picker.input(&self.desk.position, input)
        } else {
            Picked::Ignored
        };
        match (picked, input, &self.solution) {
            (Picked::Changed, ..) => {}
            (Picked::Confirmed(played), ..) => cx.ask(Request::Guess(guess.played(played).build())),
            (Picked::Refused(why), ..) => cx.say(why),
            (_, Input::Key(KeyCode::Enter), Some(solution)) => {
                cx.ask(self.next(variant, Some(solution.next_level)))
            }
            (_, Input::Key(KeyCode::Char(key @ ('y' | 'n'))), None) if !self.wants_move() => {
                cx.ask(Request::Guess(guess.mover_wins(key == 'y').build()))
            }
            (_, Input::Key(KeyCode::Char('i')), None) => cx.ask(Request::Guess(guess.build())),
            (_, Input::Key(KeyCode::Char('g')), _) => cx.groups = !cx.groups,
            (_, Input::Key(KeyCode::Char('e')), _) => cx.rest = !cx.rest,
            (_, Input::Key(KeyCode::Char('w')), _) => cx.go = Some(Go::Lesson),
            (_, Input::Key(KeyCode::Char('v')), _) => {
                let mut later =
                    Board::VARIANTS.iter().copied().skip_while(|&name| Some(name) != variant);
                cx.ask(self.next(later.nth(1), None));
            }
            _ => return false,
        }
        true
    }

    fn answered(&mut self, message: &Message, asked: &Request, cx: &mut Context) {
        cx.rest &= !matches!(message, Message::Solution(_));
        match (message, asked) {
            (Message::Puzzle(posed), _) => {
                *self =
                    Self { right: self.right, answered: self.answered, ..Self::new(*posed.clone()) }
            }
            (Message::Solution(solution), Request::Guess(guess))
                if guess.puzzle == self.posed.puzzle && self.solution.is_none() =>
            {
                (self.right, self.answered) =
                    (self.right + u64::from(solution.correct), self.answered + 1);
                self.solution = Some(*solution.clone());
            }
            _ => {}
        }
    }
}
