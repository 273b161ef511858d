//! A board with its selection and its coach, as every view that shows a position has.

use nimatron_protocol::{Analyse, Analysed, Explanation, LegalMoves, Move, Position, Refutation};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span, Text};

use super::coach::{CoachSettings, Subject, draw_explanation};
use super::picker::{Picked, Picker};
use crate::terminal::screen::board::{BoardView, PinLayout, parts};
use crate::terminal::screen::canvas::Canvas;
use crate::terminal::screen::input::{Input, Letter};
use crate::terminal::screen::keys::KeyHint;
use crate::terminal::screen::layout::{cut_bottom, cut_right, wrap};
use crate::terminal::screen::look::{BAD, CHOSEN, FAINT, STRONG};
use crate::{Error, Pending, Session, Update, calls, words};

/// One position on the screen. A view makes a new panel for each position that it shows.
pub struct BoardPanel {
    pub position: Position,
    /// The move that led here.
    pub last_move: Option<Move>,
    pub pins: PinLayout,
    pub picker: Picker,

    has_asked_legal: bool,
    legal_call: Pending<LegalMoves>,

    /// The latest question to the coach.
    question: Option<Question>,
    coach_call: Pending<Analysed>,
    /// The latest answer, which stays in view until the next one comes.
    advice: Advice,
}

#[derive(PartialEq)]
struct Question {
    request: Analyse,
    subject: Subject,
}

/// What the coach's panel shows.
enum Advice {
    Awaited,
    Given(Box<Explanation>, Subject),
    /// The server will not explain, for this reason.
    Refused(String),
}

impl BoardPanel {
    pub fn new(position: Position) -> Self {
        Self {
            position,
            last_move: None,
            pins: PinLayout::default(),
            picker: Picker::default(),
            has_asked_legal: false,
            legal_call: Pending::default(),
            question: None,
            coach_call: Pending::default(),
            advice: Advice::Awaited,
        }
    }

    /// The board that a losing move leaves, with the reply selected on it.
    pub fn refuting(refutation: &Refutation) -> Self {
        let mut panel = Self::new(refutation.position.clone());
        panel.last_move = Some(refutation.played.clone());
        panel.picker.selected.clone_from(&refutation.reply);
        panel
    }

    /// Asks which moves are legal, unless that has been asked.
    pub fn ask_legal(&mut self, session: &mut Session) {
        if !self.has_asked_legal {
            self.has_asked_legal = true;
            self.legal_call.start(calls::legal(self.position.clone()), session);
        }
    }

    /// Asks the coach about a subject, unless that was the latest question. Where no legal move is
    /// selected, a question about the selection is one about the position.
    pub fn ask_coach(&mut self, mut subject: Subject, players: usize, session: &mut Session) {
        let mut played = None;
        if subject == Subject::Selection {
            played = self.picker.selected.clone().filter(|played| self.picker.is_legal(played));
            if played.is_none() {
                subject = Subject::Position;
            }
        }

        let request = Analyse::builder()
            .position(self.position.clone())
            .maybe_played(played)
            .explain(true)
            .players(players)
            .build();
        let question = Question { request, subject };
        if self.question.as_ref() != Some(&question) {
            self.coach_call.start(calls::analyse(question.request.clone()), session);
            self.question = Some(question);
        }
    }

    /// Takes in the answers to those two questions.
    pub fn receive(&mut self, update: &Update, session: &mut Session) {
        if let Some(Ok(moves)) = self.legal_call.receive(update, session) {
            self.picker.legal = moves.legal;
        }

        if let Some(answer) = self.coach_call.receive(update, session)
            && let Some(question) = &self.question
        {
            let explanation = answer.and_then(|found| found.explanation.ok_or(Error::Unexpected));
            self.advice = match explanation {
                Ok(explanation) => Advice::Given(Box::new(explanation), question.subject),
                Err(error) => Advice::Refused(error.to_string()),
            };
        }
    }

    /// Passes an input to the picker.
    pub fn pick(&mut self, input: Input) -> Picked {
        self.picker.input(&self.position, input)
    }

    /// What a letter means while a move is being picked.
    pub fn reads(&self, letter: char) -> Letter {
        let board = &self.position.board;
        let named = board.heaps().len().max(parts(board).len());
        if self.picker.typed.is_some() {
            Letter::Text
        } else if ('A'..='Z').take(named).any(|row| row == letter) {
            Letter::RowOrShortcut
        } else {
            Letter::Shortcut
        }
    }

    /// The keys that select a move. `confirm` is the word for what Enter does with it.
    pub fn picking_keys(&self, confirm: &'static str) -> Vec<KeyHint> {
        let mut keys = vec![KeyHint::arrows("select"), KeyHint::enter(confirm)];
        if let Some(action) = self.picker.toggle_action(&self.position) {
            keys.push(KeyHint::space(action));
        }
        keys
    }

    /// What is selected or typed, or how to do either.
    pub fn prompt(&self) -> Line<'static> {
        let mut spans = Vec::new();
        if let Some(field) = &self.picker.typed {
            spans.push(Span::styled("> ", STRONG));
            spans.extend(field.spans(30));
            spans.push(Span::raw("  "));
        }

        match &self.picker.selected {
            Some(played) if self.picker.is_legal(played) => {
                spans.push(Span::styled(played.to_string(), CHOSEN));
                spans.push(Span::raw(": Enter or a second click confirms."));
            }
            Some(played) => spans.push(Span::styled(format!("{played}: not allowed."), BAD)),
            None if self.picker.typed.is_some() => {
                spans.push(Span::styled(words::move_help(&self.position.board), FAINT));
            }
            None => {
                spans.push(Span::raw("Select with the arrows or the mouse, or type your move."))
            }
        }
        Line::from(spans)
    }

    /// Draws the board in a panel, with the rules below it.
    pub fn draw_board(&self, canvas: &mut Canvas, area: Rect, title: &str, rules: &str) {
        let mut inside = canvas.panel(area, title);
        let view = BoardView {
            board: &self.position.board,
            cursor: self.picker.cursor,
            selected: self.picker.selected.as_ref(),
            last_move: self.last_move.as_ref(),
            pins: &self.pins,
        };

        let mut rules = wrap(rules, inside.width, FAINT);
        rules.truncate(usize::from(inside.height * 2 / 5));
        let mut board_area = inside;
        cut_bottom(&mut board_area, rules.len() as u16);

        // The rules give way to a board that would otherwise have to scroll.
        let height = view.height(board_area);
        if height > board_area.height.into() && height <= inside.height.into() {
            rules.clear();
        }
        canvas.put(cut_bottom(&mut inside, rules.len() as u16), Text::from(rules));
        view.draw(canvas, inside);
    }

    pub fn draw_coach(&self, canvas: &mut Canvas, area: Rect, settings: &CoachSettings) {
        let inside = canvas.panel(area, "Coach");
        match &self.advice {
            Advice::Awaited => canvas.paragraph(inside, Line::styled("Thinking…", FAINT)),
            Advice::Given(explanation, subject) => {
                draw_explanation(canvas, inside, explanation, *subject, settings);
            }
            Advice::Refused(why) => canvas.paragraph(inside, why.as_str()),
        }
    }
}

/// Cuts the area for the coach off the right of a board's area.
pub fn cut_coach_area(area: &mut Rect) -> Rect {
    cut_right(area, (area.width / 2).min(64))
}

/// Cuts the area for a list off the right of a board's area. A narrow screen has none to spare.
pub fn cut_side_area(area: &mut Rect) -> Rect {
    let width = if area.width >= 60 { (area.width * 3 / 8).min(48) } else { 0 };
    cut_right(area, width)
}
