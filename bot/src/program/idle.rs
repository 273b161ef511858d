//! The copies of a program that are between games.

use super::Process;

/// Running copies that wait for another game, which saves starting one for each.
#[derive(Default)]
pub(crate) struct IdleProcesses {
    processes: Vec<Process>,
}

impl IdleProcesses {
    /// Takes a copy that can play. Any that cannot, and is met on the way, is killed.
    pub fn take(&mut self) -> Option<Process> {
        while let Some(mut process) = self.processes.pop() {
            if process.is_reusable() {
                return Some(process);
            }
        }
        None
    }

    pub fn keep(&mut self, process: Option<Process>) {
        self.processes.extend(process);
    }

    /// Lets each see the end of its input, and save whatever it has learnt.
    pub async fn finish_all(mut self) {
        futures::future::join_all(self.processes.iter_mut().map(Process::finish)).await;
    }
}
