//! Grades as JUnit XML: a suite for each program, and a test for each category.
//!
//! It has only the plainest attributes of Jenkins's schema, `junit-10.xsd`, since editions of that
//! differ. The crate `quick-junit` always adds one that some edition refuses.

use std::io;
use std::path::Path;

use nimatron_bot::grade::CategoryScore;
use nimatron_protocol::printable;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::page;
use super::row::Row;
use crate::output::{text_of, write_text};

type Writer = quick_xml::Writer<Vec<u8>>;

pub fn write(rows: &[Row], file: &Path) -> anyhow::Result<()> {
    write_text(&report(rows)?, Some(file))
}

fn report(rows: &[Row]) -> io::Result<String> {
    let mut xml = Writer::new_with_indent(Vec::new(), b' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.create_element("testsuites")
        .write_inner_content(|xml| rows.iter().try_for_each(|row| write_suite(xml, row)))?;

    // XML forbids these two as well as the control characters, which `printable` has replaced.
    let text = String::from_utf8_lossy(xml.get_ref()).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    Ok(text + "\n")
}

fn write_suite(xml: &mut Writer, row: &Row) -> io::Result<()> {
    let name = printable(&row.name);
    let feedback = text_of(page::lines(row));
    let categories = row.grade.as_ref().map_or(&[][..], |grade| &grade.categories);
    let failures = categories.iter().filter(|category| category.score < 100).count();
    let errors = usize::from(row.is_partial());

    let suite = xml.create_element("testsuite").with_attributes([
        ("name", &*name),
        ("tests", &(categories.len() + errors).to_string()),
        ("failures", &failures.to_string()),
        ("errors", &errors.to_string()),
    ]);
    suite.write_inner_content(|xml| {
        for category in categories {
            write_category(xml, &name, category, &feedback)?;
        }
        if row.is_partial() {
            write_unfinished(xml, &name)?;
        }
        xml.create_element("system-out").write_text_content(BytesText::new(&feedback)).map(drop)
    })?;
    Ok(())
}

/// Viewers show a failure's own text and seldom its suite's, so each has the whole feedback.
fn write_category(
    xml: &mut Writer,
    suite: &str,
    category: &CategoryScore,
    feedback: &str,
) -> io::Result<()> {
    let name = category.name.to_string();
    let case =
        xml.create_element("testcase").with_attributes([("name", &*name), ("classname", suite)]);
    if category.score == 100 {
        return case.write_empty().map(drop);
    }

    case.write_inner_content(|xml| {
        let failure =
            xml.create_element("failure").with_attribute(("message", &*page::tally(category)));
        failure.write_text_content(BytesText::new(feedback)).map(drop)
    })?;
    Ok(())
}

fn write_unfinished(xml: &mut Writer, suite: &str) -> io::Result<()> {
    let message = "The marking was stopped, so this report is partial.";
    let case = xml
        .create_element("testcase")
        .with_attributes([("name", "finished"), ("classname", suite)]);
    case.write_inner_content(|xml| {
        xml.create_element("error").with_attribute(("message", message)).write_empty().map(drop)
    })?;
    Ok(())
}
