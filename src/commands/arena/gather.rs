//! Gathers an arena's entrants, and sets aside those who cannot play.

use std::future::pending;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};
use nimatron_bot::arena::Entrants;
use nimatron_bot::course::{Course, Submission};
use nimatron_bot::grade::{Exam, Marking, Paper};
use nimatron_bot::{Brain, Problem, Program};
use nimatron_client::Error;
use nimatron_protocol::printable;

use super::flags::Args;
use super::progress::tell_of_set_aside;
use crate::submissions::Folder;

const MOST_ENTRANTS: usize = 300;

/// At this pace, the several thousand moves of one entrant take a quarter of an hour.
const SLOW_MOVE: Duration = Duration::from_millis(250);

/// The entrants, or as many as were ready when a stop came.
pub enum Gathered {
    All(Entrants),
    Stopped(Entrants),
}

pub async fn gather(args: &Args, stop: impl Future) -> Result<Gathered> {
    let folder = open_folder(args)?;
    let submissions = folder.as_ref().map_or(0, |folder| folder.submissions.len());
    check_count(submissions, args.entrants.len())?;

    let mut gathered = match folder {
        Some(folder) => gather_submissions(folder, trial(args)?, stop).await?,
        None => Gathered::All(Entrants::default()),
    };
    if let Gathered::All(entrants) = &mut gathered {
        enter_named(args, entrants)?;
    }
    Ok(gathered)
}

/// The folder of submissions, if there is one.
fn open_folder(args: &Args) -> Result<Option<Folder>> {
    let Some(path) = &args.submissions.each else { return Ok(None) };
    let outputs: Vec<&Path> = args.export.file().into_iter().chain(args.keep.as_deref()).collect();
    Folder::open(path, &args.submissions, &args.timeout, &outputs).map(Some)
}

/// The limit holds for each kind of entrant, so that the largest course can still meet a level.
fn check_count(submissions: usize, named: usize) -> Result<()> {
    let count = submissions + named;
    if count < 2 || submissions.max(named) > MOST_ENTRANTS {
        bail!(Error::Setup(format!(
            "an arena has 2 to {MOST_ENTRANTS} entrants, as in `nimatron arena easy hard`, and \
             this one has {count}"
        )));
    }
    Ok(())
}

/// Enters each submission that passes the trial.
async fn gather_submissions(folder: Folder, trial: Paper, stop: impl Future) -> Result<Gathered> {
    let trial = Arc::new(trial);
    let try_out = |course, submission| try_out(course, submission, trial.clone());
    let outcomes = folder.work_through(stop, try_out).await;
    let is_stopped = outcomes.iter().any(Option::is_none);

    let mut entrants = Entrants::default();
    for (Submission { name, .. }, outcome) in folder.submissions.into_iter().zip(outcomes) {
        match outcome {
            Some(Err(problem)) => set_aside(&mut entrants, name, problem.to_string()),
            Some(Ok((program, move_time))) if !is_stopped => {
                warn_if_slow(&name, move_time);
                entrants.enter(name, Brain::Program(program))?;
            }
            _ => entrants.set_aside(name, "The arena was stopped before it played.".into()),
        }
    }
    Ok(if is_stopped { Gathered::Stopped(entrants) } else { Gathered::All(entrants) })
}

/// A few positions of the kind that the arena deals.
fn trial(args: &Args) -> Result<Paper> {
    let mut exam = Exam::default();
    exam.variants = vec![args.variant.clone()];
    exam.endings.retain(|&ending| args.ending.is_none_or(|only| only == ending));
    Ok(exam.trial()?)
}

/// Builds a submission, and sees whether it can make a legal move at all, and in what time.
async fn try_out(
    course: Arc<Course>,
    submission: Submission,
    trial: Arc<Paper>,
) -> Result<(Program, Duration), Problem> {
    let program = course.prepare(&submission).await?;
    let graded = Marking::default().grade(&program, &trial, pending::<()>(), || {}).await;
    let grade = graded.map_err(|why| Problem::unstarted(&why))?;
    if !grade.has_moved()
        && let Some(problem) = grade.problem
    {
        return Err(problem);
    }
    Ok((program, Duration::from_micros(grade.median_move_us)))
}

fn warn_if_slow(name: &str, move_time: Duration) {
    if move_time > SLOW_MOVE {
        eprintln!(
            "warning: {} takes {move_time:.1?} a move, and may hold up the arena for long. A \
             shorter --timeout would set it aside",
            printable(name)
        );
    }
}

/// Adds the entrants on the command line. It fails if that leaves fewer than two to play.
fn enter_named(args: &Args, entrants: &mut Entrants) -> Result<()> {
    let mut unstarted = Vec::new();
    for entrant in &args.entrants {
        let (name, brain) = entrant.player(&args.timeout);
        if let Err(why) = entrants.enter(name.clone(), brain) {
            unstarted.push((name, why));
        }
    }

    if entrants.players() < 2 {
        let Some((_, why)) = unstarted.first() else {
            bail!("fewer than two entrants can play; add a level, such as `hard`");
        };
        bail!("{why}. An entrant is easy, medium, hard, or a command such as \"python3 mybot.py\"");
    }
    for (name, why) in unstarted {
        set_aside(entrants, name, why.to_string());
    }
    Ok(())
}

fn set_aside(entrants: &mut Entrants, name: String, reason: String) {
    tell_of_set_aside(&name, &reason);
    entrants.set_aside(name, reason);
}
