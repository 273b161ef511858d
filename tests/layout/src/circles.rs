//! Finds files that import each other, directly or by way of others.

use std::collections::{BTreeSet, VecDeque};
use std::path::Path;

use crate::imports::Import;

/// The shortest circle through each file that is in one, as the imports that make it.
pub fn circles(imports: &[Import]) -> BTreeSet<Vec<&Import>> {
    let files: BTreeSet<&Path> = imports.iter().map(|import| import.user.as_path()).collect();
    files.into_iter().filter_map(|file| shortest_circle(imports, file)).collect()
}

/// Searches breadth first for a way from a file back to itself.
fn shortest_circle<'a>(imports: &'a [Import], start: &'a Path) -> Option<Vec<&'a Import>> {
    let mut reached = BTreeSet::new();
    let mut queue = VecDeque::from([(start, Vec::new())]);

    while let Some((file, way)) = queue.pop_front() {
        for import in imports.iter().filter(|import| import.user == file) {
            let mut way = way.clone();
            way.push(import);

            if import.source == start {
                // A circle is the same from whichever of its files it was found.
                let first = (0..way.len()).min_by_key(|&index| way[index])?;
                way.rotate_left(first);
                return Some(way);
            }
            if reached.insert(&import.source) {
                queue.push_back((&import.source, way));
            }
        }
    }
    None
}
