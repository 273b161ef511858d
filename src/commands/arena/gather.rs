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
    let outputs: Vec<&Path> = args.export.file().into_iter().chain(args.keep.as_deref()).collect();
    let open = |path: &_| Folder::open(path, &args.submissions, &args.timeout, &outputs);
    let folder = args.submissions.each.as_deref().map(open).transpose()?;

    let submissions = folder.as_ref().map_or(0, |folder| folder.submissions.len());
    let named = args.entrants.len();
    if submissions + named < 2 || submissions.max(named) > MOST_ENTRANTS {
        bail!(Error::Setup(format!(
            "an arena has 2 to {MOST_ENTRANTS} entrants, as in `nimatron arena easy hard`, and \
             this one has {}",
            submissions + named
        )));
    }

    let mut entrants = Entrants::default();
    if let Some(folder) = folder {
        let trial = Arc::new(trial(args)?);
        let try_out = |course, submission| try_out(course, submission, trial.clone());
        let tried = folder.work_through(stop, try_out).await;

        let is_stopped = tried.iter().any(Option::is_none);
        for (Submission { name, .. }, tried) in folder.submissions.into_iter().zip(tried) {
            match tried {
                Some(Err(problem)) => set_aside(&mut entrants, name, problem.to_string()),
                Some(Ok((program, move_time))) if !is_stopped => {
                    warn_if_slow(&name, move_time);
                    entrants.enter(name, Brain::Program(program))?;
                }
                _ => entrants.set_aside(name, "The arena was stopped before it played.".into()),
            }
        }
        if is_stopped {
            return Ok(Gathered::Stopped(entrants));
        }
    }

    enter_named(args, &mut entrants)?;
    Ok(Gathered::All(entrants))
}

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
        bail!("{why}. An entrant is easy, medium, hard, or a command such as 'python3 mybot.py'");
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
