//! Finds the submissions in a folder, and names them.

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fs, io};

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// What macOS adds to an archive, and Windows to a folder, without showing it.
const SYSTEM_FILES: [&str; 3] = ["__MACOSX", "desktop.ini", "Thumbs.db"];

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
        names[index] = file_name(&paths[index]);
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

/// Adds an empty submission for each student on a roster who has none. If there are any, it gives
/// the names of the submissions that belong to nobody, since those may be theirs.
///
/// A name matches whatever its letter case, accents, punctuation and order of words. A course's site
/// adds a number and more to a name, and all that is passed over. So `Ann Lee` has both `lee_ann.py`
/// and `leeann_48213_bot.py`.
pub fn add_missing(submissions: &mut Vec<Submission>, roster: Vec<String>) -> Vec<String> {
    let owners: Vec<HashSet<String>> = submissions.iter().map(spellings_of_owner).collect();
    let handed_in: HashSet<&String> = owners.iter().flatten().collect();

    let mut on_roster = HashSet::new();
    let mut missing = Vec::new();
    for name in roster {
        let own = spellings(&words_of(&name));
        if !own.iter().any(|spelling| handed_in.contains(spelling)) {
            missing.push(Submission { name, path: None });
        }
        on_roster.extend(own);
    }
    if missing.is_empty() {
        return Vec::new();
    }

    let mut unclaimed = Vec::new();
    for (submission, owner) in submissions.iter().zip(&owners) {
        if owner.is_disjoint(&on_roster) {
            unclaimed.push(submission.name.clone());
        }
    }
    submissions.extend(missing);
    sort(submissions);
    unclaimed
}

/// The spellings of a submission's whole name, and of the part before any number.
fn spellings_of_owner(submission: &Submission) -> HashSet<String> {
    let name = submission.path.as_deref().map(short_name).unwrap_or_default();
    let words = words_of(&name);
    let is_number = |word: &String| word.parse::<u64>().is_ok();
    let before_number = words.split(is_number).next().unwrap_or_default();
    spellings(&words).into_iter().chain(spellings(before_number)).collect()
}

/// Whether a file or a folder is one that its owner's system does not show.
pub(super) fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || SYSTEM_FILES.iter().any(|other| name == *other)
}

/// The name of a file or a folder, as text.
pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// The same, without a file's extension.
fn short_name(path: &Path) -> String {
    if path.is_dir() {
        return file_name(path);
    }
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// The indexes of the names that occur more than once, in any letter case.
fn repeated(names: &[String]) -> Vec<usize> {
    let mut counts: HashMap<String, usize> = HashMap::new();
    for name in names {
        *counts.entry(name.to_lowercase()).or_default() += 1;
    }
    (0..names.len()).filter(|&index| counts[&names[index].to_lowercase()] > 1).collect()
}

/// A name's words, in lower case and without accents or apostrophes.
fn words_of(name: &str) -> Vec<String> {
    let is_kept = |c: &char| !is_combining_mark(*c) && !"'’".contains(*c);
    let plain: String = name.nfd().filter(is_kept).flat_map(char::to_lowercase).collect();
    let words = plain.split(|c: char| !c.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}

/// The words run together: as they are, with the last one first, and in the order of the alphabet.
fn spellings(words: &[String]) -> [String; 3] {
    let (others, last) = words.split_at(words.len().saturating_sub(1));
    let mut sorted = words.to_vec();
    sorted.sort();
    [words.concat(), last.concat() + &others.concat(), sorted.concat()]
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
    fn what_a_system_adds_to_a_folder_is_no_submission() {
        let found = listed(&["ann.py", "__MACOSX/._ann.py", "desktop.ini", "Thumbs.db"]);
        assert_eq!(names(&found), ["ann"]);
    }

    #[test]
    fn only_those_on_the_roster_with_no_work_are_added() {
        let mut found = listed(&[
            "lee_ann.py",
            "lee_ann.js",
            "Zoe\u{308} Ray_48213_assignsubmission_file_/bot.py",
            "obriensean_991_7_mybot.c",
            "bo.py",
        ]);
        let roster = ["Ann Lee", "Bo Lee", "Zoë Ray", "Seán O'Brien"].map(String::from);
        assert_eq!(add_missing(&mut found, roster.to_vec()), ["bo"]);

        let missing: Vec<_> = found.into_iter().filter(|one| one.path.is_none()).collect();
        assert_eq!(names(&missing), ["Bo Lee"]);
    }
}
