//! Grades one program.

use std::process::ExitCode;
use std::slice;

use anyhow::{Result, bail};
use indicatif::ProgressBar;
use nimatron_bot::Problem;
use nimatron_bot::grade::{Grade, Marking, Paper};

use super::flags::Args;
use super::row::Row;
use super::{gradebook, gradescope, junit, page};
use crate::flags::Form;
use crate::output::{self, progress_bar};
use crate::signals;

pub async fn run(args: &Args, paper: &Paper, marking: &Marking) -> Result<ExitCode> {
    let stop = signals::stop_or_hangup()?;
    let mut program = args.timeout.program(args.command.clone());
    program.echoes = args.position.is_some();

    // A bar would be drawn over the program's standard error.
    let bar = if program.echoes {
        ProgressBar::hidden()
    } else {
        progress_bar(paper.size(), "positions")
    };
    let (grade, error) = match marking.grade(&program, paper, stop, move || bar.inc(1)).await {
        Ok(grade) => (grade, None),
        Err(why) => (Grade::zero(paper, &marking.weights, Problem::unstarted(&why)), Some(why)),
    };
    let is_perfect = grade.perfect;
    let row = Row::new(program.name(), grade, Some(&program));

    write_reports(args, &row)?;
    let file = args.export.file();
    let printed = match args.export.form() {
        // The error's own line says all that there is to say.
        Form::Text if error.is_some() && file.is_none() => Ok(()),
        Form::Text => output::write_lines(page::lines(&row), file),
        Form::Csv | Form::Json => gradebook::write(slice::from_ref(&row), paper, &args.export),
    };

    if let Some(error) = error {
        bail!(error);
    }
    if row.is_partial() {
        bail!("stopped before the grading was done, so the grade is partial");
    }
    match printed {
        // A reader that has gone must not turn a failing grade into a pass.
        Err(error) if is_perfect || !output::is_broken_pipe(&error) => Err(error),
        _ => Ok(if is_perfect { ExitCode::SUCCESS } else { ExitCode::FAILURE }),
    }
}

fn write_reports(args: &Args, row: &Row) -> Result<()> {
    if let Some(file) = &args.junit {
        junit::write(slice::from_ref(row), file)?;
    }
    if let Some(file) = &args.gradescope {
        output::write_text(&gradescope::results(row), Some(file))?;
    }
    Ok(())
}
