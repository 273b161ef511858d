//! JUnit XML and Gradescope's `results.json`.

use std::process::Command;

use serde_json::json;

use super::rig::*;
use crate::rig::*;

/// Prints each element's tag, its attributes, and its text.
const READ_XML: &str = "
import json, sys, xml.etree.ElementTree as xml
print(json.dumps([[e.tag, e.attrib, e.text] for e in xml.parse(sys.argv[1]).iter()]))";

/// The attributes that the JUnit schema of Jenkins, `junit-10.xsd`, allows or needs.
fn attributes_of(tag: &str) -> &[&str] {
    match tag {
        "testsuite" => &["errors", "failures", "name", "tests"],
        "testcase" => &["classname", "name"],
        "failure" => &["message"],
        "testsuites" | "system-out" => &[],
        other => panic!("there is no element {other}"),
    }
}

#[test]
#[ignore = "needs Python"]
fn junit_has_a_test_for_each_category_and_keeps_output_as_text() {
    let home = Home::new();
    home.write("in/<a>&.sh", r"printf '</failure>]]>\033[2J\357\277\277\n' >&2; exit 1");
    home.write("in/b.sh", LEGAL);
    grades(&home, "--no-sandbox --junit report.xml", &[]);

    let mut read = Command::new("python3");
    read.args(["-c", READ_XML]).arg(home.path().join("report.xml"));
    let elements = Process::start(read).finish().json();
    let elements = elements.as_array().unwrap();
    for element in elements {
        let attributes = Vec::from_iter(element[1].as_object().unwrap().keys());
        assert_eq!(attributes, attributes_of(element[0].as_str().unwrap()));
    }

    let first = |tag: &str| elements.iter().find(|element| element[0] == tag).unwrap();
    let suite = json!({"name": "<a>&", "tests": "5", "failures": "5", "errors": "0"});
    assert_eq!(first("testsuite")[1], suite);
    assert_eq!(first("testcase")[1], json!({"name": "legal", "classname": "<a>&"}));
    assert_holds(&first("failure")[2], "stderr: </failure>]]>");
}

#[test]
fn gradescope_gets_the_score_in_points_that_add_up() {
    let home = Home::new();
    let flags = "grade --json --gradescope results.json --weights large=120";
    let grade = home.start_with_program(flags, &["sh", "-c", LEGAL]).finish().json();
    let results = home.read_json("results.json");

    let tests = results["tests"].as_array().unwrap();
    let sum = |field| tests.iter().map(|test| test[field].as_f64().unwrap()).sum::<f64>();
    assert_eq!(results["score"], grade["score"]);
    assert_eq!(json!(sum("score") as u64), grade["score"]);
    assert_eq!(sum("max_score"), 100.0);
    assert_eq!(results["output_format"], "text");
    assert_holds(&results["output"], "The smallest failure");

    let legal = json!({
        "name": "Legal moves", "score": 5.0, "max_score": 5.0, "status": "passed",
        "output": "Right in 5696 of 5696 positions.",
    });
    assert_eq!(tests[0], legal);
    assert_eq!(tests[1]["status"], "failed");
}

#[test]
fn a_program_that_is_not_found_still_gets_every_report() {
    let home = Home::new();
    let done = home.run("grade --json --junit report.xml --gradescope results.json -- ./none", "");
    done.assert_status(1);

    let grade = done.json();
    assert_eq!(json!([grade["name"], grade["score"], grade["perfect"]]), json!(["none", 0, false]));
    assert_holds(&grade["reason"], "`./none` cannot be started");
    assert!(home.read("report.xml").contains(r#"tests="5" failures="5""#));
    assert!(home.read("results.json").contains("cannot be started"));
}
