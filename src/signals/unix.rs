//! The signals of Linux and macOS.

use std::io::{self, IsTerminal};

use tokio::signal::unix::{SignalKind, signal};

/// Starts listening at once, and completes on Ctrl-C or SIGTERM.
pub fn stop_requested() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

/// Like [`stop_requested`], but also completes when our terminal is closed.
///
/// This is for commands that run other programs. Those are in process groups of their own, which
/// get no SIGHUP, so we must stop them. Under `nohup` there is no terminal.
pub fn stop_or_hangup() -> io::Result<impl Future<Output = ()>> {
    let stop = stop_requested()?;
    let hangup =
        if io::stderr().is_terminal() { Some(signal(SignalKind::hangup())?) } else { None };
    Ok(async move {
        let Some(mut hangup) = hangup else { return stop.await };
        tokio::select! {
            () = stop => {}
            Some(()) = hangup.recv() => {}
        }
    })
}

/// Like [`stop_requested`], but also completes on SIGHUP and SIGQUIT. This is for the full screen,
/// which must give the terminal back.
pub fn stop_in_any_way() -> io::Result<impl Future<Output = ()>> {
    let stop = stop_requested()?;
    let mut hangup = signal(SignalKind::hangup())?;
    let mut quit = signal(SignalKind::quit())?;
    Ok(async move {
        tokio::select! {
            () = stop => {}
            _ = hangup.recv() => {}
            _ = quit.recv() => {}
        }
    })
}

/// Starts listening at once, and completes on SIGUSR1, which asks a bot to finish its games.
pub fn finish_requested() -> io::Result<impl Future<Output = ()>> {
    let mut finish = signal(SignalKind::user_defined1())?;
    Ok(async move {
        finish.recv().await;
    })
}

/// From now on, a write past the limit on a file's size fails like any other. Otherwise its
/// signal would end the program without a word.
pub fn survive_file_size_limit() -> io::Result<()> {
    // The handler stays when its listener is dropped.
    signal(SignalKind::from_raw(libc::SIGXFSZ)).map(drop)
}
