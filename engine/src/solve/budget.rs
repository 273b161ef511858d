//! A bound on work, counted in steps so that an answer never depends on the machine's speed.

use crate::TooHard;

/// How much work a question may take. A step is about one look at one heap.
#[derive(Clone, Debug)]
pub struct Budget {
    steps: u64,
    ran_out: bool,
}

impl Budget {
    /// The steps in [`Budget::default`].
    pub const DEFAULT_STEPS: u64 = 50_000_000;

    /// A budget of this many steps.
    pub fn new(steps: u64) -> Self {
        Self { steps, ran_out: false }
    }

    /// The steps that are not yet spent.
    pub fn steps_left(&self) -> u64 {
        self.steps
    }

    /// Whether any search was cut short, so that a larger budget might say more.
    pub fn ran_out(&self) -> bool {
        self.ran_out
    }

    /// Does some work with only half of the steps, and keeps the other half for later.
    pub(crate) fn with_half<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let kept = self.steps / 2;
        self.steps -= kept;
        let done = work(self);
        self.steps += kept;
        done
    }

    pub(crate) fn spend(&mut self, steps: u64) -> Result<(), TooHard> {
        if steps > self.steps {
            self.ran_out = true;
            return Err(TooHard);
        }
        self.steps -= steps;
        Ok(())
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::new(Self::DEFAULT_STEPS)
    }
}
