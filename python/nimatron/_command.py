"""The `nimatron` command. It undoes what Python has done to the process, and runs the program."""

import os
import signal
import sys
from typing import NoReturn

from nimatron._native import run_command

_STANDARD_ERROR = 2
_FIRST_VARIABLES = "/proc/self/environ"


def main() -> NoReturn:
    _open_closed_streams()
    _restore_signals()
    _restore_locale()
    run_command(["nimatron", *sys.argv[1:]], sys.executable, _isolated_args())


def _open_closed_streams() -> None:
    """Point any closed standard stream at the null device, as a Rust program does when it starts.

    Otherwise a socket could be given the number of standard error, and get the error messages.
    """
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= _STANDARD_ERROR:
        os.set_inheritable(descriptor, True)
    os.close(descriptor)


def _restore_signals() -> None:
    """Python keeps Ctrl-C for its own code, which never runs again, and ignores SIGXFSZ."""
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)


def _restore_locale() -> None:
    """In the C locale Python sets LC_CTYPE to UTF-8, so we would draw more than ASCII there.

    Only Linux still shows the variables with which the process started.
    """
    if sys.platform != "linux" or not os.access(_FIRST_VARIABLES, os.R_OK):
        return
    with open(_FIRST_VARIABLES, "rb") as file:
        first_variables = file.read().split(b"\0")

    os.environb.pop(b"LC_CTYPE", None)
    for variable in first_variables:
        name, _, value = variable.partition(b"=")
        if name == b"LC_CTYPE":
            os.environb[name] = value


def _isolated_args() -> list[str]:
    """The arguments with which Python runs this command again, as one of the sandbox's helpers.

    A helper starts among handed-in files. -I and -S keep Python from importing any of them. They
    also keep it from finding this package, so the code says where that is.
    """
    installed_in = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    code = f"import sys; sys.path.append({installed_in!a}); from {__name__} import main; main()"
    return ["-I", "-S", "-c", code]
