//! How the calling program is started again, as a helper.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;
use std::sync::OnceLock;

static INTERPRETER: OnceLock<(PathBuf, Vec<OsString>)> = OnceLock::new();

/// Says that the calling program runs within an interpreter, which starts it again when given
/// these arguments. Only the first call counts.
///
/// A helper starts outside the sandbox, with its working folder and its `HOME` among the command's
/// own files. So the arguments must keep the interpreter from loading anything there.
pub fn set_interpreter(program: PathBuf, args: Vec<OsString>) {
    INTERPRETER.get_or_init(|| (program, args));
}

/// A command that starts this very program.
#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only Linux has helpers"))]
pub(crate) fn own_command() -> Command {
    let Some((program, args)) = INTERPRETER.get() else { return Command::new("/proc/self/exe") };
    let mut command = Command::new(program);
    command.args(args);
    command
}
