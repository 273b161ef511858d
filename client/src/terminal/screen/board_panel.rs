//! A board with its selection and its coach, as the table, the review and the quiz all have.

use crossterm::event::KeyCode;
use nimatron_protocol::{Analyse, Explanation, Message, Move, Position, PositionRef, Request};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span, Text};

use super::board::{Alleys, Scene};
use super::canvas::{Canvas, Key, bottom, enter, letter, right, wrapped};
use super::coach::{self, Subject};
use super::context::{Context, Input};
use super::look::{BAD, CHOSEN, FAINT, STRONG};
use super::picker::Picker;
use crate::text::parse::move_help;

pub(super) struct BoardPanel {
    pub position: Position,
    pub last: Option<Move>,
    pub alleys: Alleys,
    pub picker: Picker,
    asked_legal: bool,
    /// The latest question to the coach.
    asked_coach: Option<Request>,
    /// The latest answer, which stays in view until the next one comes.
    coached: Option<Result<(Explanation, Subject), String>>,
}

impl BoardPanel {
    pub fn new(position: Position) -> Self {
        Self {
            position,
            last: None,
            alleys: Alleys::default(),
            picker: Picker::default(),
            asked_legal: false,
            asked_coach: None,
            coached: None,
        }
    }

    /// Asks, once, which moves are legal.
    pub fn ask_legal(&mut self, cx: &mut Context) {
        if !std::mem::replace(&mut self.asked_legal, true) {
            cx.ask(Request::Legal(PositionRef::new(self.position.clone())));
        }
    }

    /// If the coach is open, asks about the position, or with `previews` about what is selected.
    pub fn ask_coach(&mut self, cx: &mut Context, players: usize, previews: bool) {
        let played =
            self.picker.chosen.clone().filter(|played| previews && self.picker.is_legal(played));
        let question = Request::Analyse(
            Analyse::builder()
                .position(self.position.clone())
                .maybe_played(played)
                .explain(true)
                .players(players)
                .build(),
        );
        if cx.coach && self.asked_coach.as_ref() != Some(&question) {
            cx.ask(self.asked_coach.insert(question).clone());
        }
    }

    pub fn heard(&mut self, message: &Message, asked: &Request) {
        match (message, asked) {
            (Message::Legal(moves), Request::Legal(about))
                if about.position.get() == Ok(&self.position) =>
            {
                self.picker.legal.clone_from(&moves.legal)
            }
            _ if Some(asked) != self.asked_coach.as_ref() => {}
            (Message::Analysis(found), Request::Analyse(question)) => {
                let subject =
                    if question.played.is_some() { Subject::Choice } else { Subject::Now };
                self.coached =
                    found.explanation.clone().map(|explanation| Ok((explanation, subject)));
            }
            (Message::Error(refusal), _) => self.coached = Some(Err(refusal.message.clone())),
            _ => {}
        }
    }

    /// Returns whether the input was one of the coach's keys.
    pub fn coach_input(cx: &mut Context, input: Input) -> bool {
        match input {
            Input::Key(KeyCode::Char('c')) => cx.coach = !cx.coach,
            Input::Key(KeyCode::Char('g')) => (cx.groups, cx.coach) = (!cx.groups, true),
            Input::Key(KeyCode::Char('e')) => cx.rest = !cx.rest,
            _ => return false,
        }
        true
    }

    pub fn coach_keys(cx: &Context) -> Vec<Key> {
        let view = letter("g", if cx.groups { "binary" } else { "groups" });
        [letter("c", "coach")].into_iter().chain(cx.coach.then_some(view)).collect()
    }

    pub fn picking_keys(&self, confirm: &'static str) -> Vec<Key> {
        let toggle = self
            .picker
            .toggle(&self.position)
            .map(|does| ("Space", does, Some(KeyCode::Char(' '))));
        [("↑↓←→", "select", None), enter(confirm)].into_iter().chain(toggle).collect()
    }

    /// What is selected or typed, or how to do either.
    pub fn prompt(&self) -> Line<'static> {
        let mut spans = Vec::new();
        if let Some(field) = &self.picker.typed {
            spans.extend(
                [vec![Span::styled("> ", STRONG)], field.spans(30), vec![Span::raw("  ")]].concat(),
            );
        }
        spans.extend(match &self.picker.chosen {
            Some(played) if self.picker.is_legal(played) => vec![
                Span::styled(played.to_string(), CHOSEN),
                Span::raw(": Enter or a second click confirms."),
            ],
            Some(played) => vec![Span::styled(format!("{played}: not allowed."), BAD)],
            None if self.picker.typed.is_some() => {
                vec![Span::styled(move_help(&self.position), FAINT)]
            }
            None => vec![Span::raw("Select with the arrows or the mouse, or type your move.")],
        });
        Line::from(spans)
    }

    /// Cuts the room for a panel beside the board.
    pub fn side(area: &mut Rect, is_coach: bool) -> Rect {
        let width = if is_coach { (area.width / 2).min(64) } else { (area.width * 3 / 8).min(48) };
        right(area, if is_coach || area.width >= 60 { width } else { 0 })
    }

    pub fn draw_board(&self, canvas: &mut Canvas, area: Rect, title: &str, rules: &str) {
        let mut inside = canvas.panel(area, title);
        let mut rules = wrapped(rules, inside.width, FAINT);
        rules.truncate(usize::from(inside.height * 2 / 5));
        canvas.put(bottom(&mut inside, rules.len() as u16), Text::from(rules));
        let (cursor, chosen, last) =
            (self.picker.lane, self.picker.chosen.as_ref(), self.last.as_ref());
        Scene { position: &self.position, cursor, chosen, last, alleys: &self.alleys }
            .draw(canvas, inside);
    }

    /// With `answers`, it gives the winning move too.
    pub fn draw_coach(&self, canvas: &mut Canvas, area: Rect, cx: &Context, answers: bool) {
        let inside = canvas.panel(area, "Coach");
        match &self.coached {
            Some(Ok((explanation, subject))) => coach::draw(
                canvas,
                inside,
                explanation,
                if answers { Subject::Answer } else { *subject },
                cx,
            ),
            Some(Err(why)) => canvas.prose(inside, why.as_str()),
            None => canvas.prose(inside, Line::styled("Thinking…", FAINT)),
        }
    }
}
