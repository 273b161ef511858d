//! Finds the submissions in a folder, and names them.

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fs, io};

use unicode_normalization::UnicodeNormalization;

/// One student's work.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Submission {
    /// The name of its folder, or of its file without the extension.
    pub name: String,
    /// Its absolute path, unless nothing was handed in.
    pub path: Option<PathBuf>,
}

/// Each entry of a folder that is neither hidden nor `left_out`, in the order of their names.
///
/// Entries that would share a name, such as `ann.py` and `ann.js`, keep their extensions.
pub fn submissions(folder: &Path, left_out: &[PathBuf]) -> io::Result<Vec<Submission>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder.canonicalize()?)? {
        let entry = entry?;
        if !is_hidden(&entry.file_name()) && !left_out.contains(&entry.path()) {
            paths.push(entry.path());
        }
    }
    paths.sort();

    let mut names: Vec<String> = paths.iter().map(|path| short_name(path)).collect();
    for index in repeated(&names) {
        names[index] = text_of(paths[index].file_name());
    }
    // Some names differ only in letter case, or in bytes that are not text.
    for (count, index) in repeated(&names).into_iter().enumerate() {
        names[index] += &format!(" ({})", count + 1);
    }

    let named = names.into_iter().zip(paths);
    let mut found: Vec<_> =
        named.map(|(name, path)| Submission { name, path: Some(path) }).collect();
    sort(&mut found);
    Ok(found)
}

/// Adds an empty submission for each student on a roster who has none. A name matches whatever its
/// letter case, punctuation and order of words: `Ann Lee` has `lee_ann.py`.
pub fn add_missing(submissions: &mut Vec<Submission>, roster: Vec<String>) {
    let mut handed_in = HashSet::new();
    for path in submissions.iter().filter_map(|submission| submission.path.as_ref()) {
        handed_in.extend(spellings(&short_name(path)));
    }

    let is_missing = |name: &String| !spellings(name).iter().any(|one| handed_in.contains(one));
    let missing = roster.into_iter().filter(is_missing);
    submissions.extend(missing.map(|name| Submission { name, path: None }));
    sort(submissions);
}

pub(super) fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

fn short_name(path: &Path) -> String {
    text_of(if path.is_dir() { path.file_name() } else { path.file_stem() })
}

fn text_of(name: Option<&OsStr>) -> String {
    name.unwrap_or_default().to_string_lossy().into()
}

/// The indexes of the names that occur more than once, in any letter case.
fn repeated(names: &[String]) -> Vec<usize> {
    let mut counts: HashMap<String, usize> = HashMap::new();
    for name in names {
        *counts.entry(name.to_lowercase()).or_default() += 1;
    }
    (0..names.len()).filter(|&index| counts[&names[index].to_lowercase()] > 1).collect()
}

/// A name's words run together, in their own order and in the alphabet's.
fn spellings(name: &str) -> [String; 2] {
    let name: String = name.nfc().flat_map(char::to_lowercase).collect();
    let mut words: Vec<&str> = name.split(|c: char| !c.is_alphanumeric()).collect();
    let as_written = words.concat();
    words.sort_unstable();
    [as_written, words.concat()]
}

fn sort(submissions: &mut [Submission]) {
    submissions.sort_by_cached_key(|submission| submission.name.to_lowercase());
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listed(files: &[&str]) -> Vec<Submission> {
        let folder = tempfile::tempdir().expect("there is a temporary folder");
        for file in files {
            let path = folder.path().join(file);
            fs::create_dir_all(path.parent().expect("it is in a folder")).expect("it is writable");
            fs::write(path, "").expect("it is writable");
        }
        submissions(folder.path(), &[]).expect("it is readable")
    }

    fn names(submissions: &[Submission]) -> Vec<&str> {
        submissions.iter().map(|submission| submission.name.as_str()).collect()
    }

    #[test]
    fn each_entry_that_is_not_hidden_has_a_name_of_its_own() {
        let found = listed(&["Cy.v2.c", ".git/x", "ann.py", "Ann.js", "b.lee/bot.py", "ann/x"]);
        assert_eq!(names(&found), ["ann", "Ann.js", "ann.py", "b.lee", "Cy.v2"]);
    }

    #[test]
    fn only_those_on_the_roster_with_no_work_are_added() {
        let mut found = listed(&["lee_ann.py", "lee_ann.js", "Zoe\u{308}Ray/bot.py"]);
        add_missing(&mut found, ["Ann Lee", "Bo Lee", "Zoë Ray"].map(String::from).to_vec());

        let missing: Vec<_> = found.into_iter().filter(|one| one.path.is_none()).collect();
        assert_eq!(names(&missing), ["Bo Lee"]);
    }
}
