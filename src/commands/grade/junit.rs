//! Grades as JUnit XML: a suite for each program, and a test for each category.

use anyhow::Result;
use nimatron_bot::grade::CategoryScore;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::page;
use super::row::Row;
use crate::output::text_of;

pub fn report(rows: &[Row]) -> Result<String> {
    let mut report = Report::new("nimatron grade");
    report.add_test_suites(rows.iter().map(suite));
    Ok(report.to_string()?)
}

fn suite(row: &Row) -> TestSuite {
    let name = xml_text(&nimatron_protocol::printable(&row.name));
    let feedback = xml_text(&text_of(page::lines(row)));
    let mut suite = TestSuite::new(&name);

    let mut cases = Vec::new();
    if let Some(grade) = &row.grade {
        suite.add_property(("score", grade.score.to_string().as_str()));
        cases.extend(grade.categories.iter().map(|category| case(category, &feedback)));
    }
    if row.is_partial() {
        let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
        status.set_message("The marking was stopped, so this report is partial.");
        cases.push(TestCase::new("finished", status));
    }

    for mut case in cases {
        case.set_classname(&name);
        suite.add_test_case(case);
    }
    suite.set_system_out(feedback);
    suite
}

/// Viewers show a failure's own text and seldom its suite's, so each has the whole feedback.
fn case(category: &CategoryScore, feedback: &str) -> TestCase {
    let mut status = TestCaseStatus::success();
    if category.score < 100 {
        status = TestCaseStatus::non_success(NonSuccessKind::Failure);
        status.set_message(page::tally(category)).set_description(feedback);
    }
    TestCase::new(category.name.to_string(), status)
}

/// The library takes out control characters, but not these two, which XML forbids as well.
fn xml_text(text: &str) -> String {
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
