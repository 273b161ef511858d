//! `cargo bench --bench course`: marks folders of small Python submissions, through the real
//! program and its sandbox.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde_json::Value;

const SIZES: [usize; 3] = [50, 100, 200];
const TARGET_SIZE: usize = 100;
const TARGET: Duration = Duration::from_secs(120);

/// The most that the time for each submission may grow from the smallest folder to the largest.
const MOST_GROWTH: f64 = 1.25;

const PERFECT: &str = include_str!("../examples/program.py");
const STARTER: &str = include_str!("../examples/assignment/starter/mybot.py");

/// One submission in twenty is the next of these. They do not compile, spin, flood, never flush and
/// crash.
const BROKEN: [&str; 5] = [
    "def choose(:",
    "while True: pass",
    "import sys\nwhile True: print('x' * 999, file=sys.stderr)",
    "import sys\nfor line in sys.stdin: print('{}')",
    "import sys\nfor line in sys.stdin: line.heaps",
];

fn main() -> Result<()> {
    let mut seconds_each = Vec::new();
    for size in SIZES {
        let took = mark(size)?;
        let each = took.as_secs_f64() / size as f64;
        println!("{size} submissions in {took:.1?}, which is {each:.2} s each");
        ensure!(size != TARGET_SIZE || took < TARGET, "the target is {TARGET:?}");
        seconds_each.push(each);
    }

    let growth = seconds_each[SIZES.len() - 1] / seconds_each[0];
    ensure!(growth < MOST_GROWTH, "the time for each has grown {growth:.2} times");
    Ok(())
}

/// A submission's text, and the score that it should get.
fn submission(number: usize) -> (String, u64) {
    if number % 20 == 19 {
        return (BROKEN[number / 20 % BROKEN.len()].into(), 0);
    }
    match number % 3 {
        0 => (PERFECT.into(), 100),
        1 => (PERFECT.replace(r#"== "misere""#, "== None"), 75),
        _ => (STARTER.into(), 17),
    }
}

fn mark(size: usize) -> Result<Duration> {
    let top = tempfile::tempdir()?;
    let folder = top.path().join("handed-in");
    fs::create_dir(&folder)?;
    for number in 0..size {
        fs::write(folder.join(format!("{number:03}.py")), submission(number).0)?;
    }

    let began = Instant::now();
    let scores = scores(&folder, &top.path().join("feedback"))?;
    let took = began.elapsed();

    let expected: Vec<u64> = (0..size).map(|number| submission(number).1).collect();
    ensure!(scores == expected, "the scores are wrong: {scores:?}");
    Ok(took)
}

fn scores(folder: &Path, feedback: &Path) -> Result<Vec<u64>> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nimatron"));
    command.args(["grade", "--json", "--each"]).arg(folder).arg("--feedback").arg(feedback);
    let output = command.output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    let grades = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    grades.map(|grade| Ok(serde_json::from_value(grade?["score"].take())?)).collect()
}
