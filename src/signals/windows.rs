//! The same functions as for Unix. Of those signals, Windows has only Ctrl-C.

use std::future::pending;
use std::io;

use tokio::signal::windows::ctrl_c;

/// Starts listening at once, and completes on Ctrl-C.
pub fn stop_requested() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}

pub fn stop_or_hangup() -> io::Result<impl Future<Output = ()>> {
    stop_requested()
}

pub fn stop_in_any_way() -> io::Result<impl Future<Output = ()>> {
    stop_requested()
}

/// It never completes.
pub fn finish_requested() -> io::Result<impl Future<Output = ()>> {
    Ok(pending())
}

pub fn survive_file_size_limit() -> io::Result<()> {
    Ok(())
}
