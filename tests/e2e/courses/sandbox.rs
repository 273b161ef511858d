//! Each thing that the manual says of the sandbox, tried by a small program.

use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::{UnixDatagram, UnixListener};
use std::process::Command;

use serde_json::{Map, Value, json};

use super::rig::*;
use crate::rig::*;

const ALLOWED: [&str; 7] = [
    "read its own work",
    "read the system",
    "read what is shared",
    "use signals",
    "use threads",
    "write in its scratch folder",
    "write to /dev/stderr",
];

/// What `probe.py` has managed. In the `recipe`, `PROBE` stands for the command that runs it.
fn probe(recipe: &[&str]) -> Map<String, Value> {
    let home = Home::new();
    let top = home.path();
    home.write("in/probe/probe.py", include_str!("probe.py"));
    for file in ["in/probe/data", "in/other/data", "shared/table", "home/secret", "tmp/old"] {
        home.write(file, "text");
    }
    home.shell("ln -s $PWD/in/other/data in/probe/link && chmod 600 home/secret");

    let bystander = Process::start(Command::new("sleep").arg("600"));
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let _stream = UnixListener::bind(top.join("stream")).unwrap();
    let _datagrams = UnixDatagram::bind(top.join("datagrams")).unwrap();
    let ports = [tcp.local_addr(), udp.local_addr()].map(|address| address.unwrap().port());
    let run =
        format!("python3 probe.py {} {} {} {}", top.display(), bystander.id(), ports[0], ports[1]);

    let with_open_file = ["sh", "-c", r#"exec "$0" "$@" 9< home/secret"#];
    let mut command = home.command_through(&with_open_file, "grade --json --each in");
    command.args(["--allow-read", "shared"]);
    command.args(recipe.iter().map(|word| word.replace("PROBE", &run)));
    command.env("HOME", top.join("home")).env("TMPDIR", top.join("tmp")).env("SECRET", "text");

    let done = Process::start(command).finish();
    done.assert_status(0);
    let found = &json_lines(&done.out)[1]["counterexample"]["played"];
    found.as_object().unwrap_or_else(|| panic!("{done:?}")).clone()
}

fn managed(found: &Map<String, Value>) -> Vec<&str> {
    found.iter().filter(|(_, works)| **works == true).map(|(name, _)| name.as_str()).collect()
}

#[test]
#[ignore = "needs Linux 6.12 and Python"]
fn a_program_and_its_build_can_do_only_what_is_allowed() {
    assert_eq!(managed(&probe(&["--run", "PROBE"])), ALLOWED);
    assert_eq!(
        managed(&probe(&["--build", "sh -c 'PROBE > found'", "--run", "cat found"])),
        ALLOWED
    );
}

#[test]
#[ignore = "needs Python"]
fn with_no_sandbox_every_attempt_works() {
    let found = probe(&["--no-sandbox", "--build", "sh -c 'PROBE > found'", "--run", "cat found"]);
    assert!(found.len() > 30 && managed(&found).len() == found.len(), "{found:?}");
}

#[test]
#[ignore = "needs Landlock and Python"]
fn a_program_that_goes_past_a_limit_is_stopped_with_the_reason() {
    let cases = [
        ("disk", "for n in 'ab': open(n, 'w').truncate(200 << 20)", "wrote over 256 MiB"),
        ("file", "open('a', 'w').truncate(300 << 20)", "File too large"),
        ("files", "for n in range(10_100): open(str(n), 'w')", "or 10000 files"),
        (
            "forks",
            "for _ in range(200): os.fork() or os.execvp('sleep', ['sleep', '600'])",
            "over 128",
        ),
        ("handles", "kept = [open('/dev/null') for _ in range(300)]", "Too many open files"),
        ("memory", "kept = b'x' * (200 << 20)", "more memory than is allowed"),
        ("memory in parts", "os.fork(); os.fork(); kept = b'x' * (40 << 20)", "more memory"),
        ("reserve", "kept = bytes(8 << 30)", "MemoryError"),
        (
            "threads",
            "for _ in range(200): _thread.start_new_thread(time.sleep, (600,))",
            "over 128",
        ),
        ("zombies", "for _ in range(200): os.fork() or os._exit(0)", "over 128"),
    ];
    let home = Home::new();
    for (name, line, _) in cases {
        let program = format!("import _thread, os, time\n{line}\ntime.sleep(600)");
        home.write(format!("in/{name}.py"), program);
    }

    let marked = grades(&home, "--memory 100", &["--build", "python3 {}", "--run", "true"]);
    assert_eq!(marked.len(), cases.len());
    for (grade, (_, _, reason)) in marked.iter().zip(cases) {
        assert_holds(&grade["reason"], reason);
    }
}

#[test]
#[ignore = "needs Landlock"]
fn a_program_within_the_limits_is_told_apart_from_one_that_crashes() {
    let home = Home::new();
    home.write("in/crashes.sh", "kill -SEGV $$");
    home.write("in/floods.sh", "yes >&2");
    home.write("in/many.sh", format!("for n in $(seq 300); do /bin/true; done; {LEGAL}"));
    home.write("in/notes/bot.sh", format!("set -e; echo started > log; {LEGAL}"));
    home.write("in/powers.sh", "grep CapPrm /proc/self/status >&2; exit 1");

    let marked = grades(&home, FEW_POSITIONS, &[]);
    assert_holds(&marked[0]["reason"], "SIGSEGV");
    assert_holds(&marked[1]["reason"], "flooded its standard error");
    assert_eq!([&marked[2]["failures"], &marked[3]["failures"]], [0, 0]);
    assert!(!home.path().join("in/notes/log").exists());
    // Root keeps only the capability to read, which is 4.
    let powers = marked[4]["reason"].as_str().unwrap();
    assert!(["0000000000000000", "0000000000000004"].iter().any(|kept| powers.ends_with(kept)));
}

#[test]
#[ignore = "needs Landlock"]
fn a_program_that_is_a_link_opens_nothing_to_its_author() {
    let home = Home::new();
    home.write("in/author/script", format!("#!/bin/sh\n{LEGAL}"));
    home.shell("cd in; cp author/script author/bot; chmod +x author/bot");
    home.shell("mkdir in/copier; ln -s ../author/bot in/copier/bot");

    let marked = grades(&home, FEW_POSITIONS, &["--run", "{}/bot"]);
    assert_eq!(json!([marked[0]["failures"], marked[1]["score"]]), json!([0, 0]));
    assert_holds(&marked[1]["reason"], "cannot be started");
}

#[test]
#[ignore = "needs Landlock"]
fn a_link_in_place_of_a_built_copy_opens_nothing_at_the_next_start() {
    let home = Home::new();
    home.write("secret", "#!/bin/sh\necho {}");
    home.shell("chmod +x secret");
    home.write("in/a.sh", "text");
    let secret = home.path().join("secret");

    for (copy, run) in [("{}", "cat {}"), ("{}.out", "{}.out")] {
        let build = format!("sh -c 'ln -sf {} $0' {copy}", secret.display());
        let marked = grades(&home, "", &["--build", &build, "--run", run]);
        assert_holds(&marked[0]["reason"], "Permission denied");
    }
}

#[test]
#[ignore = "needs Landlock"]
fn short_runs_do_not_fill_the_disk_one_after_another() {
    let home = Home::new();
    home.write("in/a.sh", format!("truncate -s 200M $$; head -n 1 | {LEGAL}"));
    let grade = grades(&home, "", &[]).remove(0);
    assert_holds(&grade["reason"], "wrote over 256 MiB");
    assert!(grade["categories"][0]["passed"].as_u64().unwrap() <= 2, "{grade}");
}

#[test]
#[ignore = "needs Landlock and setsid"]
fn not_even_a_daemon_outlives_the_run_however_that_ends() {
    for signal in [None, Some("TERM"), Some("KILL")] {
        let home = Home::new();
        let pipe = Pipe::new(&home);
        let end = if signal.is_some() { "sleep 600" } else { "exit 1" };
        let daemon = "(setsid sleep 600 > /dev/null 2>&1 &)";
        home.write(
            "in/a.sh",
            format!("trap '' HUP TERM; touch x; exec 3< {}; {daemon}; {end}", pipe.0),
        );
        home.shell("mkdir tmp");

        let mut command = home.command("grade --each in --allow-read pipe --run true");
        command.args(["--build", "sh {}"]).env("TMPDIR", home.path().join("tmp"));
        let mut marker = Process::start(command);
        let open = pipe.wait_for_reader();
        if let Some(signal) = signal {
            marker.signal(signal);
        }

        marker.finish();
        Pipe::wait_for_no_reader(open);
        let is_tidy = home.path().join("tmp").read_dir().unwrap().next().is_none();
        assert_eq!(is_tidy, signal != Some("KILL"));
    }
}

/// One sandbox lacks the means for another within it.
#[test]
#[ignore = "needs Landlock"]
fn where_there_can_be_no_sandbox_nothing_runs_without_the_flag() {
    let home = Home::new();
    home.write("in/course/a.sh", "exit 1");
    let inner = format!("{PROGRAM} grade --each .");
    let marked = grades(&home, "", &["--build", &inner, "--run", "true"]);
    assert_holds(&marked[0]["problem"]["output"][0], "there can be no sandbox here");
    assert_holds(&marked[0]["problem"]["output"][0], "Add --no-sandbox");
}
