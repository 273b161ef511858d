//! `nimatron grade`, on programs with known faults.

use std::process::Command;
use std::sync::LazyLock;

use serde_json::{Value, json};

use crate::rig::*;

/// Python itself. `python3` may be a version manager's script, which makes each restart slow.
static PYTHON: LazyLock<String> = LazyLock::new(|| {
    let mut ask = Command::new("python3");
    ask.args(["-c", "import sys; print(sys.executable)"]);
    Process::start(ask).finish().out.trim().into()
});

/// The grade of the Python example, after one change to its text.
fn grade_changed(flags: &str, right: &str, wrong: &str) -> Value {
    let home = Home::new();
    home.write("bot.py", changed_example(right, wrong));

    let args = format!("grade --json {flags}");
    let done = home.start_with_program(&args, &[&PYTHON, "bot.py"]).finish();
    let grade = done.json();
    done.assert_status(if grade["perfect"] == false { 1 } else { 0 });
    grade
}

#[test]
#[ignore = "needs Python"]
fn each_usual_mistake_is_named_with_the_smallest_position_that_shows_it() {
    let ending = r#"position["ending"] == "misere""#;
    let mistakes = [
        (ending, "False", "normal_in_misere", 2),
        (ending, "True", "misere_in_normal", 2),
        ("(heaps.count(1) + 1) % 2", "1", "misere_endgame", 3),
        (r#""heap": heap,"#, r#""heap": heap + 1,"#, "counts_from_one", 1),
        ("size - (size ^ nim_sum)", "size ^ nim_sum", "gives_what_stays", 1),
        (r#"return {"heap": largest, "take": 1}"#, "pass", "no_move_when_lost", 2),
        (r#"position["heaps"],"#, r#"[n for n in position["heaps"] if n],"#, "empty_heaps", 1),
        ("reduce(xor, heaps)", "reduce(xor, heaps) % 2**32", "short_integers", 1_u64 << 32),
    ];
    for (right, wrong, habit, stones) in mistakes {
        let grade = grade_changed("", right, wrong);
        let heaps = grade["counterexample"]["position"]["heaps"].as_array().unwrap();
        assert_eq!(grade["habits"], json!([habit]), "{grade}");
        assert_eq!(heaps.iter().filter_map(Value::as_u64).sum::<u64>(), stones, "{grade}");
    }
}

#[test]
#[ignore = "needs Python"]
fn only_what_is_chosen_is_tried_and_a_large_failure_is_shrunk() {
    let grade = grade_changed("--ending normal", r#"position["ending"] == "misere""#, "False");
    assert_eq!(grade["perfect"], true);
    assert_eq!(grade["counterexample"], Value::Null);

    let grade = grade_changed("--max-heap 1000", "reduce(xor, heaps)", "reduce(xor, heaps) % 1024");
    assert_eq!(grade["perfect"], true);

    let grade = grade_changed("", "reduce(xor, heaps)", "reduce(xor, heaps[:5])");
    let heaps = grade["counterexample"]["position"]["heaps"].as_array().unwrap();
    assert!(heaps.len() == 6 && heaps.iter().all(|size| size.as_u64().unwrap() <= 3), "{grade}");
}

#[test]
#[cfg(unix)]
fn a_failure_comes_with_the_right_move_and_a_command_that_repeats_it() {
    let home = Home::new();
    // It takes one stone from the first heap that has any.
    let text = r#"while read turn; do
        case $turn in *'"heaps":[0'*) heap=1;; *) heap=0;; esac
        echo "{\"heap\":$heap,\"take\":1}"
    done"#;
    home.write("my bot.sh", text);
    let run = |args| home.start_with_program(args, &["sh", "my bot.sh"]).finish();

    let grade = run("grade --ending normal --json").json();
    let wrong = &grade["counterexample"];
    assert_eq!(grade["perfect"], false);
    assert_eq!(wrong["position"], nim(&[2]));
    assert_eq!(wrong["played"], json!({"heap": 0, "take": 1}));
    assert_eq!(wrong["winning_moves"], json!([{"heap": 0, "take": 2}]));

    let done = run("grade --ending normal");
    assert!(done.status == Some(1) && done.out.contains("(take 2 from row 1)"), "{done:?}");

    let repeat = done.out.split_once("Repeat it: nimatron").unwrap().1;
    let script = format!("\"$0\"{repeat}");
    let again = Process::start(home.command_through(&["sh", "-c", &script], "")).finish();
    assert!(again.status == Some(1) && again.out.contains("kept: 0 of 1"), "{again:?}");
}

#[test]
#[cfg(unix)]
fn a_program_that_cannot_move_fails_in_every_variant_with_its_standard_error() {
    let program = ["sh", "-c", "echo oops >&2; exit 3"];
    let done = Home::new().start_with_program("grade --variant all --json", &program).finish();
    done.assert_status(1);
    let grade = done.json();
    assert_eq!(grade["positions"], 20);
    assert_eq!(grade["habits"], json!([]));
    assert_eq!(grade["counterexample"]["played"], Value::Null);
    assert_eq!(grade["counterexample"]["stderr"], json!(["oops"]));

    let twice = ["sh", "-c", r#"while read turn; do printf '{"heap":0,"take":1}\nhm\n'; done"#];
    let done = Home::new().start_with_program("grade --variant fibonacci", &twice).finish();
    assert!(done.out.contains("wrote `hm` after its last move"), "{done:?}");
}

#[test]
fn wrong_flags_are_wrong_usage() {
    for args in [
        "grade",
        "grade --variant chess -- bot",
        "grade --position {} -- bot",
        "grade --timeout 0 -- bot",
        "arena hard",
        "arena hard easy --games 0",
        "bot --level easy -- bot",
        "bot --rated --heaps 1,2",
        "tournament",
    ] {
        let done = Home::new().run(args, "");
        assert_eq!((done.status, done.out.as_str()), (Some(2), ""), "{args}");
    }
}
