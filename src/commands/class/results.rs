//! `nimatron class results`.

use std::fs;
use std::io::{self, Write};

use anyhow::{Result, anyhow};
use nimatron_client::{Client, calls, standings, words};
use nimatron_protocol::{Results, Tasks, Totals, printable};
use nimatron_sheets::BYTE_ORDER_MARK;
use serde_json::json;

use super::flags;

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
    let mut text = if flags.csv {
        client.call(calls::export(&flags.code, flags.by)).await?.csv
    } else {
        let results = client.call(calls::results(&flags.code)).await?;
        let tasks = client.call(calls::tasks(&flags.code)).await?;
        if flags.json {
            format!(
                "{:#}\n",
                json!({"class": results.class, "pupils": results.pupils, "tasks": tasks.tasks})
            )
        } else {
            tables(&results, &tasks)
        }
    };

    // A spreadsheet needs the mark to read accents, and a program at the end of a pipe does not.
    let is_redirected_to_file = fs::metadata("/dev/stdout").is_ok_and(|out| out.is_file());
    if flags.csv && (flags.output.is_some() || is_redirected_to_file) {
        text.insert(0, BYTE_ORDER_MARK);
    }
    match &flags.output {
        Some(path) => fs::write(path, text)
            .map_err(|error| anyhow!("cannot write {} ({error})", path.display())),
        None => Ok(io::stdout().write_all(text.as_bytes())?),
    }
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
    lines.iter().map(|line| format!("{}\n", printable(line))).collect()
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
