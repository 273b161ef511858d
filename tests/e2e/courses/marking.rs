//! `nimatron grade --each`.

use serde_json::json;

use super::rig::*;
use crate::rig::*;

#[test]
#[ignore = "needs Landlock, Python, Node and a C compiler"]
fn python_javascript_and_c_go_to_a_gradebook_and_a_ranking_in_two_commands() {
    let home = Home::new();
    let ignores_misere = changed_example(r#"position["ending"] == "misere""#, "False");
    home.write("in/Zoë.js", read_source("examples/program.js"));
    home.write("in/half/hw1/bot.py", ignores_misere);
    home.write("in/half/hw1/test_bot.py", "raise SystemExit");
    home.write("in/start.c", read_source("examples/assignment/starter/mybot.c"));
    home.write("in/typo.c", "int main( {");

    start(&home, "grade --csv --output grades.csv --feedback pages", &[]).finish().assert_status(0);
    let gradebook = home.read("grades.csv");
    let starts = [
        "\u{feff}name,score,legal,normal,misere,misere_endgame,large,reason,partial",
        "half,75,100,100,100,0,100,\"It plays the normal strategy in misère",
        "start,17,100,13,14,3,0,\"It throws away a win in Nim 2,",
        "typo,0,0,0,0,0,0,The build failed (exit status: 1). It wrote: typo.c:1:11: error:",
        "Zoë,100,100,100,100,100,100,,false",
    ];
    assert_eq!(gradebook.lines().count(), starts.len());
    for (row, start) in gradebook.lines().zip(starts) {
        assert!(row.starts_with(start), "{row}");
    }

    let page = home.read("pages/half.txt");
    assert!(page.contains("The smallest failure: Nim 2, where taking the last stone loses."));
    assert!(page.ends_with("-- python3 ./hw1/bot.py\n"), "{page}");
    assert!(home.read("pages/typo.txt").contains("$ cc ./typo.c -O2"));

    let ranking = start(&home, "arena --csv", &[]).finish();
    ranking.assert_status(0);
    let rows: Vec<&str> = ranking.out.lines().collect();
    assert!(rows.len() == 5 && rows[1].starts_with("Zoë,"), "{ranking:?}");
    assert!(rows[4].starts_with("typo,0.0,4,") && rows[4].contains("The build failed"));
    assert_eq!(home.path().join("in").read_dir().unwrap().count(), 4);
}

#[test]
#[ignore = "needs Python, Node and a C compiler"]
fn every_starter_is_legal_and_the_weights_can_be_changed() {
    let home = Home::new();
    for file in ["mybot.c", "mybot.js", "mybot.py"] {
        home.write(
            format!("in/{file}"),
            read_source(&format!("examples/assignment/starter/{file}")),
        );
    }
    let weights = "--weights legal=3,Normal=0,misère=0,misere-endgame=0,large=1";
    let marked = grades(&home, &format!("--no-sandbox {weights}"), &[]);

    let scores: Vec<_> =
        marked.iter().map(|grade| json!([grade["name"], grade["score"]])).collect();
    assert_eq!(json!(scores), json!([["mybot.c", 75], ["mybot.js", 75], ["mybot.py", 75]]));
}

#[test]
fn each_broken_submission_gets_its_row_and_its_reason() {
    let home = Home::new();
    let broken = [
        ("absent", "", "Nothing was handed in."),
        ("crashes", "echo 'BadError: no' >&2; exit 3", "(exit status: 3). It wrote: BadError: no"),
        ("empty", "", "Nothing was handed in: it is empty."),
        ("floods", "cat /dev/zero", "too long for a move"),
        ("hangs", "sleep 600", "it hangs or is too slow"),
        ("link", "", "A link is not followed"),
    ];
    for (name, script, _) in &broken[1..5] {
        home.write(format!("in/{name}.sh"), script);
    }
    home.write("in/works.sh", LEGAL);
    home.write("in/.hidden.sh", LEGAL);
    home.shell("ln -s works.sh in/link.sh");
    home.write("in/students.csv", "Name\nabsent\nWorks\n");

    let flags = "--no-sandbox --timeout 3s --roster in/students.csv --feedback in/pages";
    let marked = grades(&home, flags, &["--run", "sh {}"]);
    assert_eq!(marked.len(), 7);
    for (grade, (name, _, reason)) in marked.iter().zip(broken) {
        assert_eq!((&grade["name"], &grade["score"]), (&json!(name), &json!(0)));
        assert_eq!(grade["categories"].as_array().unwrap().len(), 5);
        assert_holds(&grade["reason"], reason);
        assert!(home.read(format!("in/pages/{name}.txt")).contains("Score: 0 out of 100"));
    }
    assert_eq!(marked[6]["categories"][0]["score"], 100);
}

#[test]
fn a_command_that_is_not_there_gives_rows_and_a_warning() {
    let home = Home::new();
    home.write("in/a.sh", LEGAL);
    let done = start(&home, "grade --no-sandbox --json", &["--run", "pyhton3 {}"]).finish();
    done.assert_status(0);
    assert_eq!(done.json()["score"], 0);
    assert!(done.err.contains("warning: 1 submission could not be started"), "{done:?}");
}

#[test]
fn a_build_runs_on_a_copy_and_has_its_limits() {
    let home = Home::new();
    home.write("in/fails/make", "echo 'x.c:1: error: no'; exit 2");
    home.write("in/floods/make", "yes");
    home.write("in/hangs/make", "sleep 600");
    home.write("in/works/make", "cp source bot");
    home.write("in/works/source", LEGAL);

    let recipe = ["--build", "sh make", "--run", "sh bot", "--build-timeout", "3s"];
    let marked = grades(&home, &format!("--no-sandbox {FEW_POSITIONS}"), &recipe);
    assert_holds(&marked[0]["reason"], "failed (exit status: 2). It wrote: x.c:1: error: no");
    assert_holds(&marked[1]["reason"], "The build flooded its output");
    assert_holds(&marked[2]["reason"], "The build did not end in 3.0s");
    assert_eq!(marked[3]["categories"][0]["score"], 100);
    assert!(!home.path().join("in/works/bot").exists());
}

#[test]
fn a_path_is_one_argument_and_a_name_stays_text_whatever_they_hold() {
    let home = Home::new();
    let name = "=1+1 $(touch x); 'a\" {}";
    home.write(format!("in/{name}.sh"), "echo \"$# $(basename \"$0\")\" >&2; exit 1");
    home.write("in/folder.v2/bot.sh", "echo \"$# $(basename \"$PWD\")\" >&2; exit 1");
    let run = ["--run", r#"sh -c 'test -d "$0" && exec sh bot.sh || exec sh "$0" "$@"' {}"#];

    let flags = format!("--no-sandbox {FEW_POSITIONS}");
    let marked = grades(&home, &flags, &run);
    assert_eq!(marked[0]["name"], name);
    assert_eq!(marked[0]["problem"]["output"], json!([format!("0 {name}.sh")]));
    assert_eq!(marked[1]["name"], "folder.v2");
    assert_eq!(marked[1]["problem"]["output"], json!(["0 folder.v2"]));

    let csv = start(&home, &format!("grade --csv {flags}"), &run).finish().out;
    assert!(csv.starts_with("name,score,legal,fibonacci,reason,partial\n\"'=1+1 "), "{csv}");
}

#[test]
fn a_slow_program_is_told_so_and_not_told_to_flush() {
    // The answer comes while its input is open, just after that is closed, and not at all.
    for seconds in ["0.3", "1.1", "600"] {
        let script = format!("while read t; do sleep {seconds}; echo '{{}}'; done");
        let program = ["sh", "-c", &script];
        let done = Home::new().start_with_program("grade --timeout 100ms", &program).finish();
        assert!(done.out.contains("too slow") && !done.out.contains("flush"), "{done:?}");
    }
}

#[test]
fn past_the_time_limit_a_program_is_marked_on_a_sample() {
    let home = Home::new();
    home.write("in/slow.sh", LEGAL);
    let grade = grades(&home, "--no-sandbox --time-limit 2ms", &[]).remove(0);
    assert_eq!(grade["sampled"], true);
    assert_eq!(grade["categories"][0]["score"], 100);
    assert!(grade["untried"].as_u64() > Some(0), "{grade}");
    assert_holds(&grade["reason"], "It is slow");
}

#[test]
fn a_stop_saves_what_has_been_marked_as_partial() {
    for signal in ["INT", "TERM"] {
        let home = Home::new();
        let pipe = Pipe::new(&home);
        home.write("in/a.sh", LEGAL);
        home.write("in/b.sh", format!("sleep 600 < {}", pipe.0));
        home.write("out.csv", "earlier marks");
        home.write("pages/b.txt", "earlier feedback");
        let flags = "--no-sandbox --jobs 1 --timeout 10m --feedback pages --output out.csv";
        let mut marker = start(&home, &format!("grade {flags} {FEW_POSITIONS}"), &[]);

        let open = pipe.wait_for_reader();
        marker.signal(signal);
        let done = marker.finish();
        Pipe::wait_for_no_reader(open);

        done.assert_failed(1, "1 of 2 marked");
        let gradebook = home.read("out.csv");
        let rows: Vec<&str> = gradebook.lines().collect();
        assert!(rows[1].starts_with("a,61,100,") && rows[1].ends_with(",true"), "{gradebook}");
        assert!(rows[2].starts_with("b,,,,\"It was not marked"), "{gradebook}");
        assert!(home.read("pages/a.txt").contains("Score: 61 out of 100"));
        assert_eq!(
            [home.read("out.csv.1"), home.read("pages/b.txt")],
            ["earlier marks", "earlier feedback"]
        );
    }
}

#[test]
fn a_stop_gives_one_program_its_grade_so_far() {
    let home = Home::new();
    let pipe = Pipe::new(&home);
    let script = format!(r#"read t; echo '{{"heap":0,"take":1}}'; read t; sleep 600 < {}"#, pipe.0);
    let mut grader = home.start_with_program("grade --json --timeout 10m", &["sh", "-c", &script]);

    let _open = pipe.wait_for_reader();
    grader.signal("INT");
    let done = grader.finish();
    done.assert_status(1);
    let grade = done.json();
    assert_eq!(
        json!([grade["partial"], grade["perfect"], grade["positions"]]),
        json!([true, false, 1])
    );
}

#[test]
fn what_would_waste_a_long_run_is_refused_before_it() {
    let home = Home::new();
    home.write("in/a.sh", "touch ran");
    home.write("kept/old", "");
    let refused = [
        ("grade --each in --output no/such.csv", 1, "cannot write no/such.csv"),
        ("grade --each none", 1, "cannot read none"),
        ("grade --each in --weights speed=1", 2, "no category `speed`"),
        ("grade --each in --weights kayles=1", 2, "has a weight but no positions"),
        ("grade --each in --ending normal --weights legal=0,normal=0,large=0", 2, "above 0"),
        ("grade --each in --build make", 2, "--run"),
        ("grade --each in --gradescope results.json", 2, "cannot be used with"),
        ("grade --each in --run &&", 2, "no shell reads it"),
        ("grade --run x -- y", 2, "cannot be used with"),
        ("arena --each in --no-sandbox", 2, "this one has 1"),
        ("arena easy hard --keep kept", 1, "kept is not empty"),
        ("replay AAAAAA --kept kept", 1, "has no games.csv"),
    ];
    for (args, status, why) in refused {
        let done = home.run(args, "");
        assert!(done.status == Some(status) && done.err.contains(why), "{args}: {done:?}");
    }
}
