//! A call for code that cannot await its answer.

use super::Session;
use super::call::{Call, Progress};
use super::update::Update;
use crate::Error;

/// Holds a [`Call`] while its answer is on its way. By default it holds none.
pub struct Pending<T>(Option<Call<T>>);

impl<T> Default for Pending<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Pending<T> {
    /// Sends a call. The answer to any different call that this held is no longer wanted.
    pub fn start(&mut self, call: Call<T>, session: &mut Session) {
        session.send_for_call(call.request().clone());
        self.0 = Some(call);
    }

    /// Whether an answer is still to come.
    pub fn is_waiting(&self) -> bool {
        self.0.is_some()
    }

    /// Returns the call's result if this update completes it. If the call needs another request,
    /// that is sent.
    pub fn receive(&mut self, update: &Update, session: &mut Session) -> Option<Result<T, Error>> {
        let call = self.0.take_if(|call| update.request.as_ref() == Some(call.request()))?;
        match call.read(update.message.clone()) {
            Progress::Done(answer) => Some(Ok(answer)),
            Progress::Failed(error) => Some(Err(error)),
            Progress::Continue(rest) => {
                self.start(rest, session);
                None
            }
        }
    }
}
