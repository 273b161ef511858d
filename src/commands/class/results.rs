//! `nimatron class results`.

use anyhow::Result;
use nimatron_client::{Client, calls, standings, words};
use nimatron_protocol::{Results, Tasks, Totals};
use serde_json::json;

use super::flags;
use crate::output;

const TOTALS: [&str; 8] = [
    "Answered",
    "Right first",
    "Solved",
    "Tries",
    "Time",
    "Other ending",
    "Wrong row",
    "Wrong count",
];

pub async fn write(client: &mut Client, flags: &flags::Results) -> Result<()> {
    let file = flags.output.as_deref();
    if flags.csv {
        let exported = client.call(calls::export(&flags.code, flags.by)).await?;
        return output::write_csv(&exported.csv, file);
    }

    let results = client.call(calls::results(&flags.code)).await?;
    let tasks = client.call(calls::tasks(&flags.code)).await?;
    let text = if flags.json {
        let all = json!({"class": results.class, "pupils": results.pupils, "tasks": tasks.tasks});
        format!("{all:#}\n")
    } else {
        tables(&results, &tasks)
    };
    output::write_text(&text, file)
}

/// One table by pupil, and one by task.
fn tables(results: &Results, tasks: &Tasks) -> String {
    let pupils =
        (1..).zip(&results.pupils).map(|(number, pupil)| row(number, &pupil.name, &pupil.totals));
    let tasks =
        tasks.tasks.iter().map(|one| row(one.task.task + 1, &one.task.problem.title, &one.totals));

    let mut lines = standings::aligned([headings("Pupil")].into_iter().chain(pupils));
    lines.push(String::new());
    lines.extend(standings::aligned([headings("Task")].into_iter().chain(tasks)));
    output::text_of(lines)
}

fn headings(subject: &str) -> Vec<String> {
    ["#", subject].into_iter().chain(TOTALS).map(String::from).collect()
}

fn row(number: u64, name: &str, totals: &Totals) -> Vec<String> {
    let counts = [totals.answered, totals.right_first, totals.solved, totals.tries];
    let mistakes = [totals.other_ending, totals.wrong_row, totals.wrong_count];

    let mut cells = vec![number.to_string(), name.into()];
    cells.extend(counts.iter().map(u64::to_string));
    cells.push(words::time(totals.time_ms));
    cells.extend(mistakes.iter().map(u64::to_string));
    cells
}
