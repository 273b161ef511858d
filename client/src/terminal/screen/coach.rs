//! Draws an explanation beside the board.

use nimatron_protocol::{Column, Columns, Explanation, Figure, Row};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::canvas::{Canvas, wrapped};
use super::context::Context;
use super::look::{BAD, CHOSEN, FAINT, GOOD, PLAIN, STRONG};
use crate::words;

/// What an explanation is of.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Subject {
    /// The position on the board, with its winning move kept back.
    Now,
    /// What the chosen move would leave.
    Choice,
    /// The position on the board, and how to win it.
    Answer,
}

pub(super) fn draw(
    canvas: &mut Canvas,
    area: Rect,
    explanation: &Explanation,
    subject: Subject,
    cx: &Context,
) {
    let text = |text: &str, style| wrapped(text, area.width, style);
    let mut lines = match (subject, explanation.mover_wins) {
        (Subject::Choice, false) => text("Good: the next player then loses.", GOOD),
        (Subject::Choice, true) => text("The next player can then win.", BAD),
        _ => text(&explanation.summary, STRONG),
    };
    let twist = explanation.twist.as_ref();
    lines
        .extend(twist.iter().filter(|twist| twist.now).flat_map(|twist| text(&twist.text, CHOSEN)));
    let room = usize::from(area.height).saturating_sub(lines.len() + 4).max(1);
    let (tables, others): (Vec<&Figure>, _) =
        explanation.figures.iter().partition(|figure| matches!(figure, Figure::Columns(_)));
    for figure in tables.into_iter().chain(others) {
        lines.push(Line::default());
        match figure {
            Figure::Columns(columns) => lines.extend(table(columns, cx.groups, area.width, room)),
            _ => lines
                .extend(words::figure(figure).iter().take(room).flat_map(|line| text(line, PLAIN))),
        }
    }
    lines.push(Line::default());
    lines.extend(
        explanation
            .winning
            .iter()
            .filter(|_| subject == Subject::Answer)
            .flat_map(|winning| text(&winning.text, GOOD)),
    );
    let later = twist.filter(|twist| !twist.now).map(|twist| &twist.text);
    lines.extend(explanation.reasons.iter().chain(later).flat_map(|reason| text(reason, PLAIN)));
    if lines.len() > usize::from(area.height) {
        let shown = usize::from(area.height).saturating_sub(1);
        lines.drain(..if cx.rest { lines.len() - shown } else { 0 });
        lines.truncate(shown);
        lines.push(Line::styled(
            if cx.rest { "e shows the top again" } else { "… e shows the rest" },
            FAINT,
        ));
    }
    canvas.put(area, ratatui::text::Text::from(lines));
}

/// Binary digits or groups of stones, with the unbalanced columns marked.
fn table(table: &Columns, groups: bool, width: u16, most_rows: usize) -> Vec<Line<'static>> {
    let short = |label: &str| label.replace("Game ", "").replace(" row ", ".").replace("Row ", "");
    let margin = table
        .rows
        .iter()
        .map(|row| short(&row.label).len() + row.value.to_string().len() + 4)
        .fold(4, usize::max)
        .min(12);
    let label = |row: &Row| {
        let (name, value) = (short(&row.label), format!("[{}]", row.value));
        let pad = margin.saturating_sub(name.len() + 1);
        Span::raw(if value.len() <= pad {
            format!("{name}{value:>pad$} ")
        } else {
            format!("{name:margin$}")
        })
    };
    let room = usize::from(width).saturating_sub(margin);
    let digits = |column: &Column| column.size.to_string().len();
    let fits = |cell: &dyn Fn(&Column) -> usize| {
        table
            .columns
            .iter()
            .map(|column| cell(column).saturating_add(2))
            .fold(0, usize::saturating_add)
            <= room
    };
    let groups = groups && fits(&|column| column.size as usize);
    let has_heads = groups || fits(&digits);
    let style = if table.sum == 0 { GOOD } else { BAD };
    let sum = (table.modulus == 2).then(|| Line::styled(format!("Nim-sum {}", table.sum), style));
    if table.columns.len() > room {
        let note = format!("{} binary columns are too many to draw here.", table.columns.len());
        return wrapped(&note, width, FAINT).into_iter().chain(sum).collect();
    }
    let cell = |column: &Column, text: &str, style| {
        let width = if groups {
            column.size as usize + 2
        } else if has_heads {
            digits(column) + 2
        } else {
            1
        };
        Span::styled(format!("{text:^width$}"), style)
    };
    let across = |first: Span<'static>, each: &dyn Fn(&Column) -> Span<'static>| {
        Line::from_iter([first].into_iter().chain(table.columns.iter().map(each)))
    };
    let mut lines = Vec::from_iter(has_heads.then(|| {
        across(
            Span::styled(format!("{:margin$}", if table.stones { "" } else { "value" }), FAINT),
            &|column| cell(column, &column.size.to_string(), FAINT),
        )
    }));
    lines.extend(table.rows.iter().take(most_rows).map(|row| {
        across(
            label(row),
            &|column| match row.groups.iter().find(|group| group.size == column.size) {
                Some(group) if groups && group.spare => {
                    cell(column, &format!("[{}]", "●".repeat(group.size as usize)), BAD)
                }
                Some(group) if groups => cell(column, &"●".repeat(group.size as usize), PLAIN),
                Some(_) => cell(column, "1", if column.balanced { STRONG } else { BAD }),
                None => cell(column, if groups { "" } else { "0" }, FAINT),
            },
        )
    }));
    lines.extend((table.rows.len() > most_rows).then(|| Line::styled("…", FAINT)));
    lines.push(across(
        Span::styled(format!("{:margin$}", if table.modulus == 2 { "odd" } else { "over" }), FAINT),
        &|column| match column.count % table.modulus.max(1) {
            0 => cell(column, "·", FAINT),
            over => cell(column, &over.to_string(), BAD),
        },
    ));
    lines.extend(sum);
    lines
}
