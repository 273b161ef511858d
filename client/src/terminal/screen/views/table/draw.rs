//! What a table looks like.

use nimatron_protocol::{Board, Hint, Played, SeatKind, Status};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};

use super::TableView;
use crate::terminal::screen::board_panel::BoardPanel;
use crate::terminal::screen::canvas::{Canvas, bottom, top, wrapped};
use crate::terminal::screen::context::Context;
use crate::terminal::screen::look::{ACCENT, BAD, CHOSEN, FAINT, GOOD, PLAIN, STRONG, inverse};
use crate::terminal::screen::views::invite;
use crate::{Invite, words};

/// With more seats than this, the list starts at the one to move.
const FEW_SEATS: usize = 4;
const SHORT_OF_TIME_MS: u64 = 10_000;

impl TableView {
    pub(super) fn draw_table(&self, canvas: &mut Canvas, mut area: Rect, cx: &Context) {
        let state = self.state();
        if state.status == Status::Waiting {
            return self.draw_waiting(canvas, area, cx);
        }
        let (news, style) = self.headline();
        canvas.banner(top(&mut area, 1), news, style);
        let seats = self.seats(cx);
        let height = seats.width().div_ceil(usize::from(area.width).max(1)).min(3);
        canvas.prose(top(&mut area, height as u16), seats);
        let has_coach = cx.coach && state.status == Status::Playing;
        // The games of a sum need the width, to stand side by side.
        let is_wide =
            matches!(state.position.board, Board::Sum(_)) && area.width < 120 && !has_coach;
        let side =
            if is_wide { bottom(&mut area, 5) } else { BoardPanel::side(&mut area, has_coach) };
        let mut goal = words::goal(state);
        goal.get_mut(..1).map(str::make_ascii_uppercase);
        self.desk.draw_board(canvas, area, &goal, &state.rules);
        if has_coach {
            self.desk.draw_coach(canvas, side, cx, false);
        } else {
            let inside = canvas.panel(side, if cx.muted { "Moves (chat muted)" } else { "Moves" });
            canvas.put(inside, Text::from(self.log(inside)));
        }
    }

    fn headline(&self) -> (String, Style) {
        let state = self.state();
        match (&state.result, state.turn) {
            (Some(result), _) => {
                let style = match state.you {
                    Some(you) if result.winners.contains(&you) => GOOD,
                    Some(_) if !result.winners.is_empty() => BAD,
                    _ => STRONG,
                };
                (
                    format!(
                        "{}: {}.",
                        words::verdict(state, result),
                        words::why(state, state.you, result)
                    ),
                    inverse(style),
                )
            }
            (_, Some(seat)) if state.you == Some(seat) && !self.table.awaits_our_move() => {
                ("Your move is on its way".into(), PLAIN)
            }
            (_, Some(seat)) if state.you == Some(seat) => ("▶ YOUR TURN ◀".into(), inverse(ACCENT)),
            (_, Some(seat)) => (format!("{} is to move", words::name(state, seat)), PLAIN),
            _ => (String::new(), PLAIN),
        }
    }

    fn seats(&self, cx: &Context) -> Line<'static> {
        let (state, mut spans) = (self.state(), Vec::new());
        let count = state.seats.len();
        let first = state.turn.filter(|_| count > FEW_SEATS).unwrap_or(0);
        for at in (0..count).map(|step| (first + step) % count) {
            let (seat, is_to_move) = (&state.seats[at], state.turn == Some(at));
            let just_won = state.result.as_ref().is_some_and(|result| result.winners.contains(&at));
            let wins = state
                .score
                .as_ref()
                .and_then(|score| score.get(at))
                .map(|wins| wins + u64::from(just_won));
            let notes = [
                (state.you == Some(at)).then(|| "you".into()),
                (seat.kind == SeatKind::Bot).then(|| "bot".into()),
                seat.imperfect.then(|| "may err: too large to solve".into()),
                wins.map(|wins| words::counted(wins, "win")),
                seat.hints.map(|hints| words::counted(hints, "hint")),
                seat.out.map(|reason| words::left_by(reason).into()),
            ];
            let notes = notes.into_iter().flatten().collect::<Vec<String>>().join(", ");
            let style = if is_to_move {
                ACCENT
            } else if seat.out.is_some() {
                FAINT
            } else {
                PLAIN
            };
            spans.push(Span::styled(
                format!(" {} {}", if is_to_move { "▶" } else { " " }, words::name(state, at)),
                style,
            ));
            spans.extend((!notes.is_empty()).then(|| Span::styled(format!(" ({notes})"), FAINT)));
            spans.extend(self.table.clock_ms(at, cx.now).map(|ms| {
                Span::styled(
                    format!(" {}", words::time(ms)),
                    if ms < SHORT_OF_TIME_MS { BAD } else { STRONG },
                )
            }));
            if seat.away_ms.is_some() && state.result.is_none() {
                let grace = seat
                    .grace_ms
                    .map(|ms| format!(", has {}", words::span(ms)))
                    .unwrap_or_default();
                spans.push(Span::styled(format!(" away{grace}"), BAD));
            }
            spans.push(Span::raw("  "));
        }
        Line::from(spans)
    }

    /// The end of the list of moves, with the chat among them.
    fn log(&self, area: Rect) -> Vec<Line<'static>> {
        let (state, room) = (self.state(), usize::from(area.height));
        let moves = self.moves.iter().rev().take(room).map(|past| {
            let text = format!(
                "{}. {} {}",
                past.ply,
                words::who(state, past.seat),
                words::did(&past.played)
            );
            (past.ply, text, if past.ply == state.ply { STRONG } else { PLAIN })
        });
        let mut entries: Vec<_> =
            moves.chain(self.chat.iter().map(|(ply, line)| (*ply, line.clone(), CHOSEN))).collect();
        entries.sort_by_key(|(ply, ..)| *ply);
        let mut lines: Vec<Line> =
            entries.iter().flat_map(|(_, text, style)| wrapped(text, area.width, *style)).collect();
        lines.split_off(lines.len().saturating_sub(room))
    }

    pub(super) fn status_line(&self, cx: &Context) -> Line<'static> {
        let state = self.state();
        let last = |last: &Played| Span::raw(format!("{} ", words::moved(state, last)));
        match (&self.offer, &self.hint) {
            _ if let Some(result) = words::match_result(state) => {
                Line::styled(format!("{result} The lobby has the leaderboard."), STRONG)
            }
            _ if let Some(moved) = self.held(cx) => Line::styled(
                format!(
                    "{} is about to {}. Press Space to go on.",
                    words::name(state, moved.seat),
                    moved.played
                ),
                CHOSEN,
            ),
            (Some(offer), _) => {
                Line::styled(format!("{} would like a rematch: press r.", offer.name), ACCENT)
            }
            (_, Some(hint))
                if self.desk.picker.chosen.is_none() && self.desk.picker.typed.is_none()
                    || self.desk.picker.chosen == hint.played && hint.played.is_some() =>
            {
                Line::styled(
                    format!("Hint {} of {}: {}", hint.step, Hint::LAST_STEP, hint.text),
                    GOOD,
                )
            }
            _ if self.table.awaits_our_move() => {
                let is_idle = self.desk.picker.chosen.is_none() && self.desk.picker.typed.is_none();
                Line::from_iter(
                    state
                        .last
                        .as_ref()
                        .filter(|_| is_idle)
                        .map(last)
                        .into_iter()
                        .chain(self.desk.prompt()),
                )
            }
            _ => Line::from_iter(state.last.as_ref().map(last)),
        }
    }

    fn draw_waiting(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        let state = self.state();
        let open = state.seats.iter().filter(|seat| seat.kind == SeatKind::Open);
        let invited: Vec<&str> = open.clone().filter_map(|seat| seat.name.as_deref()).collect();
        if !invited.is_empty() {
            let inside = canvas.panel(area, "Rematch");
            return canvas.prose(inside, format!("Waiting for {} to accept.", invited.join(", ")));
        }
        let mut inside = canvas.panel(
            area,
            &format!("Waiting for {}", words::counted(open.count() as u64, "more player")),
        );
        let mut lines = vec![
            Line::default(),
            Line::from(vec![
                Span::raw("Invite code: "),
                Span::styled(format!(" {} ", state.game), inverse(ACCENT)),
            ]),
            Line::default(),
        ];
        if let Some(invite) =
            cx.address.as_deref().map(|address| Invite::new(address, Some(&state.game)))
        {
            invite::draw_qr(canvas, &mut inside, &invite);
            lines.extend(invite::lines(&invite));
        }
        let seated: Vec<&str> =
            state.seats.iter().filter_map(|seat| seat.name.as_deref()).collect();
        lines.extend([
            Line::default(),
            Line::raw(format!("Seated: {}", seated.join(", "))),
            Line::default(),
            Line::styled(state.rules.clone(), FAINT),
        ]);
        canvas.prose(inside, lines);
    }
}
