//! The manual's table of limits.

use crate::rig::*;

#[test]
fn the_table_has_every_limit() {
    let manual = read_source("docs/reliability.md");
    let limits = format!("{:#?}", nimatron_server::Limits::default());
    let fields: Vec<_> = limits.lines().filter_map(|line| line.trim().split_once(':')).collect();
    assert!(!fields.is_empty());
    for (field, _) in fields {
        assert!(manual.contains(&format!("| `{field}`")), "the manual does not list {field}");
    }
}
