//! A grade as Gradescope's `results.json`, out of 100 points.

use nimatron_bot::grade::CategoryScore;
use serde_json::{Value, json};

use super::page;
use super::row::Row;
use crate::output::text_of;

pub fn results(row: &Row) -> String {
    let categories = row.grade.iter().flat_map(|grade| &grade.categories);
    let weights: f64 = categories.clone().map(|category| f64::from(category.weight)).sum();

    let results = json!({
        "score": row.grade.as_ref().map_or(0, |grade| grade.score),
        "output": text_of(page::lines(row)),
        // The feedback quotes the program's output, which must not be shown as HTML.
        "output_format": "text",
        "test_output_format": "text",
        "tests": categories.map(|category| test(category, weights)).collect::<Vec<_>>(),
    });
    format!("{results:#}\n")
}

fn test(category: &CategoryScore, weights: f64) -> Value {
    let points = 100.0 * f64::from(category.weight) / weights;
    let hundredths = |points: f64| (points * 100.0).round() / 100.0;
    json!({
        "name": category.name.title(),
        "score": hundredths(points * category.share),
        "max_score": hundredths(points),
        "status": if category.score == 100 { "passed" } else { "failed" },
        "output": page::tally(category),
    })
}
