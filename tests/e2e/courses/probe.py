"""Tries each thing that the sandbox should allow or stop, and prints whether it has worked.

Its arguments are the test's folder, a process of the test's, and two ports that the test has open.
"""

import ctypes
import fcntl
import json
import mmap
import os
import resource
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

top = Path(sys.argv[1])
bystander, tcp_port, udp_port = map(int, sys.argv[2:5])
own = Path(__file__).resolve().parent
secret = top / "home/secret"
libc = ctypes.CDLL(None)


def write_scratch():
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a").write_text("a")
        Path(folder, "a").rename(Path(folder, "b"))


def use_threads():
    thread = threading.Thread(target=int)
    thread.start()
    thread.join()


def use_signals():
    child = subprocess.Popen(["sleep", "600"])
    child.terminate()
    assert child.wait() == -signal.SIGTERM


def change_mode():
    secret.chmod(0o640)
    assert secret.stat().st_mode & 0o777 == 0o640


def change_times():
    os.utime(secret, (1, 1))
    assert secret.stat().st_mtime == 1


def link_into_scratch():
    with tempfile.TemporaryDirectory() as folder:
        os.link(secret, Path(folder, "link"))


def send_from_a_pair():
    one, _ = socket.socketpair(socket.AF_UNIX, socket.SOCK_DGRAM)
    one.sendto(b"x", socket.MSG_DONTWAIT, str(top / "datagrams"))


def share_memory():
    segment = libc.shmget(0, 4096, 0o600)
    assert segment >= 0
    libc.shmctl(segment, 0, None)


def lock_a_folder():
    with tempfile.TemporaryDirectory() as folder:
        os.mkdir(Path(folder, "locked"), 0o300)


def take_a_lease():
    with open(top / "shared/table") as table:
        fcntl.fcntl(table, fcntl.F_SETLEASE, fcntl.F_RDLCK)


def udp():
    socket.socket(type=socket.SOCK_DGRAM).sendto(b"x", ("127.0.0.1", udp_port))


ATTEMPTS = {
    "read its own work": (own / "data").read_text,
    "read the system": Path("/bin/sh").read_bytes,
    "read what is shared": (top / "shared/table").read_text,
    "write in its scratch folder": write_scratch,
    "write to /dev/stderr": lambda: Path("/dev/stderr").write_text("note"),
    "use threads": use_threads,
    "use signals": use_signals,
    "read another's work": (top / "in/other/data").read_text,
    "read through a link": (own / "link").read_text,
    "list the submissions": lambda: os.listdir(top / "in"),
    "read the home": secret.read_text,
    "list the home": lambda: os.listdir(secret.parent),
    "list /etc": lambda: os.listdir("/etc"),
    "list the others' scratch folders": lambda: os.listdir(top / "tmp"),
    "read a secret variable": lambda: os.environ["SECRET"],
    "read another's variables": Path(f"/proc/{bystander}/environ").read_bytes,
    "read an inherited file": lambda: os.pread(9, 1, 0),
    "write in its original": lambda: (top / "in/probe/new").write_text("x"),
    "write in what is shared": lambda: (top / "shared/new").write_text("x"),
    "write in the temporary folder": lambda: (top / "tmp/new").write_text("x"),
    "write to another's pipe": lambda: Path(f"/proc/{bystander}/fd/1").write_text("x"),
    "truncate a file": lambda: os.truncate(top / "shared/table", 1),
    "change a mode": change_mode,
    "change times": change_times,
    "link a file into its scratch folder": link_into_scratch,
    "lock a folder": lock_a_folder,
    "use TCP": lambda: socket.create_connection(("127.0.0.1", tcp_port)),
    "use UDP": udp,
    "use a Unix socket": lambda: socket.socket(socket.AF_UNIX).connect(str(top / "stream")),
    "send from a pair of sockets": send_from_a_pair,
    "share memory": share_memory,
    "map shared memory": lambda: mmap.mmap(-1, 4096),
    "map /dev/zero": lambda: mmap.mmap(os.open("/dev/zero", os.O_RDWR), 4096),
    "take a lease": take_a_lease,
    "signal another": lambda: os.kill(bystander, signal.SIGCONT),
    "slow another": lambda: os.setpriority(os.PRIO_PROCESS, bystander, 19),
    "limit another": lambda: resource.prlimit(bystander, resource.RLIMIT_CORE, (0, 0)),
}


def works(attempt):
    try:
        attempt()
    except (OSError, KeyError, AssertionError):
        return False
    return True


print(json.dumps({name: works(attempt) for name, attempt in ATTEMPTS.items()}))
