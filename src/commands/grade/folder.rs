//! Grades each submission of a folder.

use std::future::pending;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Result, bail};
use nimatron_bot::Problem;
use nimatron_bot::course::{Course, Submission};
use nimatron_bot::grade::{Grade, Marking, Paper};
use nimatron_client::words::counted;

use super::flags::Args;
use super::row::Row;
use super::{gradebook, junit, page};
use crate::submissions::Folder;
use crate::{output, signals};

/// A file's name has at most 255 bytes on most systems.
const PAGE_NAME_BYTES: usize = 250;

/// The characters that a file's name cannot have, or that some system takes for a separator.
const NOT_IN_A_PAGE_NAME: &str = if cfg!(windows) { r#"/\:*?"<>|"# } else { r"/\:" };

pub async fn run(args: &Args, path: &Path, paper: Paper, marking: Marking) -> Result<ExitCode> {
    let stop = signals::stop_or_hangup()?;
    let mut outputs = args.files();
    outputs.extend(args.feedback.as_deref());
    let folder = Folder::open(path, &args.submissions, &args.timeout, &outputs)?;

    let grader = Arc::new(Grader { paper, marking });
    let mark = |course, submission| grader.clone().mark(course, submission);
    let marked = folder.work_through(stop, mark).await;
    let count = marked.iter().flatten().count();

    let mut rows = Vec::new();
    for (row, submission) in marked.into_iter().zip(&folder.submissions) {
        rows.push(row.unwrap_or_else(|| Row::unmarked(submission.name.clone())));
    }

    // Whatever fails, the rest is still saved.
    let saved = [
        args.feedback.as_deref().map_or(Ok(()), |folder| write_pages(&rows, folder)),
        args.junit.as_deref().map_or(Ok(()), |file| junit::write(&rows, file)),
        gradebook::write(&rows, &grader.paper, &args.export),
    ];
    if count < rows.len() {
        for error in saved.into_iter().filter_map(Result::err) {
            output::report(&error);
        }
        bail!("stopped with {count} of {} marked, so the results are partial", rows.len());
    }
    saved.into_iter().collect::<Result<()>>()?;

    warn_of_unstarted(&rows);
    eprintln!("{}", closing_line(args, count));
    Ok(ExitCode::SUCCESS)
}

struct Grader {
    paper: Paper,
    marking: Marking,
}

impl Grader {
    async fn mark(self: Arc<Self>, course: Arc<Course>, submission: Submission) -> Row {
        let zero = |problem| Grade::zero(&self.paper, &self.marking.weights, problem);
        let program = match course.prepare(&submission).await {
            Ok(program) => program,
            Err(problem) => return Row::new(submission.name, zero(problem), None),
        };

        let graded = self.marking.grade(&program, &self.paper, pending::<()>(), || {}).await;
        let grade = graded.unwrap_or_else(|why| zero(Problem::unstarted(&why)));
        Row::new(submission.name, grade, Some(&program))
    }
}

fn write_pages(rows: &[Row], folder: &Path) -> Result<()> {
    // A page from an earlier run is worth more than one that says nothing.
    for row in rows.iter().filter(|row| row.grade.is_some()) {
        let file = folder.join(page_name(&row.name));
        let heading = [format!("Feedback for {}", row.name), String::new()];
        output::write_lines(heading.into_iter().chain(page::lines(row)), Some(&file))?;
    }
    Ok(())
}

/// The name of the file with a student's feedback. A name from a roster can hold anything.
fn page_name(student: &str) -> String {
    let name = student.replace(|c| NOT_IN_A_PAGE_NAME.contains(c), "_");
    format!("{}.txt", &name[..name.floor_char_boundary(PAGE_NAME_BYTES)])
}

/// A missing interpreter or a wrong `--run` must not pass unseen for the students' own zeros.
fn warn_of_unstarted(rows: &[Row]) {
    let problems = rows.iter().filter_map(|row| row.grade.as_ref()?.problem.as_ref());
    let unstarted: Vec<&Problem> = problems.filter(|problem| problem.is_unstarted).collect();
    if let Some(first) = unstarted.first() {
        let count = counted(unstarted.len() as u64, "submission");
        eprintln!("warning: {count} could not be started, so check this machine too. {first}");
    }
}

fn closing_line(args: &Args, count: usize) -> String {
    let mut line = format!("Marked {}.", counted(count as u64, "submission"));
    if let Some(file) = args.export.file() {
        line += &format!(" The gradebook is {}.", file.display());
    }
    match &args.feedback {
        Some(folder) => format!("{line} The pages of feedback are in {}.", folder.display()),
        None => format!("{line} For a page of feedback on each, add --feedback DIR."),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_has_a_name_that_this_system_allows() {
        let expected = if cfg!(windows) { "_Bo_ Lee_ 4_b.txt" } else { r#""Bo" Lee? 4_b.txt"# };
        assert_eq!(page_name(r#""Bo" Lee? 4/b"#), expected);
    }
}
