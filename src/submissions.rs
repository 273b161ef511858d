//! Opens a folder of submissions, and works through them several at a time.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use nimatron_bot::course::{self, Course, SetupError, Submission};
use nimatron_protocol::printable;
use tokio::task::JoinSet;

use crate::output::progress_bar;
use crate::{flags, input};

/// A folder whose submissions are ready to be prepared.
pub struct Folder {
    pub submissions: Vec<Submission>,
    course: Arc<Course>,
    jobs: NonZeroUsize,
}

impl Folder {
    /// `outputs` are the files and folders that the command writes, which are no submissions.
    pub fn open(
        path: &Path,
        flags: &flags::Submissions,
        timeout: &flags::Timeout,
        outputs: &[&Path],
    ) -> Result<Self> {
        let own_files = outputs.iter().copied().chain(flags.roster.as_deref());
        let own_files: Vec<PathBuf> = own_files.flat_map(Path::canonicalize).collect();

        let mut submissions =
            course::submissions(path, &own_files).map_err(|why| input::unreadable(path, &why))?;
        ensure!(!submissions.is_empty(), "{} has no submissions", path.display());
        if let Some(roster) = &flags.roster {
            let unclaimed = course::add_missing(&mut submissions, input::read_roster(roster)?);
            if !unclaimed.is_empty() {
                let names = printable(&unclaimed.join(", ")).into_owned();
                eprintln!(
                    "warning: some students seem to have handed in nothing. Their work may be \
                     among these submissions, which match no name on the roster: {names}"
                );
            }
        }
        let has_file = submissions.iter().flat_map(|one| &one.path).any(|path| path.is_file());
        if has_file && flags.lacks_placeholder() {
            eprintln!("warning: no command has {{}}, which stands for a submission's path");
        }

        let course = match Course::new(flags.settings(timeout.timeout, own_files)?) {
            Err(SetupError::Sandbox(why)) => bail!(
                "there can be no sandbox here ({why}). Add --no-sandbox to run the submissions \
                 with all of your own rights, if you trust them or this machine can be thrown away"
            ),
            course => course?,
        };
        if course.sandbox().is_some_and(|sandbox| !sandbox.contains_signals()) {
            eprintln!("warning: before Linux 6.12, a submission can kill your other programs");
        }
        Ok(Self { submissions, course: Arc::new(course), jobs: flags.jobs() })
    }

    /// Does some work on each submission, with a progress bar. The results are in the order of the
    /// submissions, and have gaps if `stop` completes first or some work has panicked.
    pub async fn work_through<T, Work>(
        &self,
        stop: impl Future,
        work: impl Fn(Arc<Course>, Submission) -> Work,
    ) -> Vec<Option<T>>
    where
        T: Send + 'static,
        Work: Future<Output = T> + Send + 'static,
    {
        let bar = progress_bar(self.submissions.len() as u64, "submissions");
        bar.tick();
        let mut results: Vec<Option<T>> = self.submissions.iter().map(|_| None).collect();
        let mut waiting = self.submissions.iter().cloned().enumerate();
        let mut running = JoinSet::new();

        let all = async {
            loop {
                for (index, submission) in waiting.by_ref().take(self.jobs.get() - running.len()) {
                    let job = work(self.course.clone(), submission);
                    running.spawn(async move { (index, job.await) });
                }
                let Some(done) = running.join_next().await else { return };
                if let Ok((index, result)) = done {
                    results[index] = Some(result);
                }
                bar.inc(1);
            }
        };
        tokio::select! {
            () = all => {}
            _ = stop => {}
        }

        running.shutdown().await;
        results
    }
}
