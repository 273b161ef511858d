//! Makes a panic into an error that stops the server. The exception is a panic in serving one
//! connection, which only closes that connection.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::store::StoreError;

/// Does some work, and gives a panic in it as an error. `thread` names the work for the host.
///
/// Whatever the work had borrowed must not be used after an error.
pub(super) fn catch<T>(thread: &'static str, work: impl FnOnce() -> T) -> Result<T, StoreError> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| panic_error(thread, &*payload))
}

pub(crate) fn panic_error(thread: &'static str, payload: &(dyn Any + Send)) -> StoreError {
    let why = if let Some(text) = payload.downcast_ref::<String>() {
        text
    } else {
        payload.downcast_ref::<&str>().copied().unwrap_or("it gave no reason")
    };
    StoreError::Panicked { thread, why: why.to_owned() }
}
