//! Tells a submission's language from the names of its files, and so how to build and run it.

use std::path::{Path, PathBuf};

use nimatron_sandbox::SCRATCH_ENTRIES;
use walkdir::{DirEntry, WalkDir};

use super::recipe::{PLACEHOLDER, Recipe};
use super::submission::is_hidden;
use crate::Problem;

/// In a folder with several programs, the one to run has the first of these names that is there.
const MAIN_NAMES: [&str; 5] = ["bot", "mybot", "main", "index", "__main__"];

/// An archive often unpacks into a folder or two of its own, and the source may be further down.
const DEEPEST: usize = 5;
const NOT_OWN_WORK: [&str; 3] = ["node_modules", "venv", "target"];

const LISTED_FILES: usize = 4;

const COMPILED: &str = "./bot.out";

#[derive(Clone, Copy, PartialEq)]
enum Language {
    Python,
    JavaScript,
    Shell,
    Java,
    C,
    Cpp,
}

impl Language {
    fn of(file: &Path) -> Option<Self> {
        Some(match file.extension()?.to_str()?.to_lowercase().as_str() {
            "py" => Self::Python,
            "js" | "cjs" | "mjs" => Self::JavaScript,
            "sh" => Self::Shell,
            "java" => Self::Java,
            "c" => Self::C,
            "cc" | "cpp" | "cxx" => Self::Cpp,
            _ => return None,
        })
    }

    /// Whether all its files make one program, so that none need be the main one.
    fn is_compiled(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }

    fn recipe(self, files: &[String]) -> Recipe {
        let command = |before: &[&str], after: &[&str]| {
            let words = before.iter().copied().chain(files.iter().map(String::as_str));
            words.chain(after.iter().copied()).map(String::from).collect()
        };
        let interpreted = |interpreter| Recipe::new(None, command(&[interpreter], &[]));
        let compiled = |compiler: &[&str]| {
            let build = command(compiler, &["-O2", "-Iinclude", "-lm", "-o", COMPILED]);
            Recipe::new(Some(build), vec![COMPILED.into()])
        };

        match self {
            Self::Python => interpreted(if cfg!(windows) { "python" } else { "python3" }),
            Self::JavaScript => interpreted("node"),
            Self::Shell => interpreted("bash"),
            Self::Java => interpreted("java"),
            Self::C => compiled(&["cc"]),
            Self::Cpp => compiled(&["c++", "-std=gnu++20"]),
        }
    }
}

/// A file of source code, by its path within a submission's folder.
struct Source {
    path: PathBuf,
    language: Language,
}

impl Source {
    /// The file's name in lower case, without its extension.
    fn stem(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
    }

    fn depth(&self) -> usize {
        self.path.components().count()
    }
}

/// The recipe for a file or a folder.
pub(super) fn recipe_for(submission: &Path) -> Result<Recipe, Problem> {
    if !submission.is_dir() {
        let language = Language::of(submission).ok_or_else(unknown_language)?;
        return Ok(language.recipe(&[PLACEHOLDER.into()]));
    }

    let sources = sources_in(submission);
    let main = main_source(&sources)?;
    let is_part = |source: &&Source| {
        let is_sibling =
            source.language == main.language && source.path.parent() == main.path.parent();
        // A test has a `main` of its own.
        let is_test = source.stem().split(['_', '-']).any(|word| matches!(word, "test" | "tests"));
        source.path == main.path || (main.language.is_compiled() && is_sibling && !is_test)
    };
    // With `./` in front, no name can pass for a flag.
    let word = |source: &Source| format!("./{}", source.path.display());
    let files: Vec<String> = sources.iter().filter(is_part).map(word).collect();
    Ok(main.language.recipe(&files))
}

/// The source files of a folder, those nearest its top first.
fn sources_in(folder: &Path) -> Vec<Source> {
    let is_own_work = |entry: &DirEntry| {
        let name = entry.file_name();
        !is_hidden(name) && !NOT_OWN_WORK.iter().any(|other| name == *other)
    };
    let walk = WalkDir::new(folder).min_depth(1).max_depth(DEEPEST).sort_by_file_name();
    let entries = walk.into_iter().filter_entry(is_own_work).take(SCRATCH_ENTRIES).flatten();

    let mut sources = Vec::new();
    for entry in entries.filter(|entry| entry.file_type().is_file()) {
        if let Some(language) = Language::of(entry.path())
            && let Ok(path) = entry.path().strip_prefix(folder)
        {
            sources.push(Source { path: path.into(), language });
        }
    }
    sources.sort_by_key(Source::depth);
    sources
}

fn main_source(sources: &[Source]) -> Result<&Source, Problem> {
    let main_name = MAIN_NAMES.iter().find(|&name| sources.iter().any(|one| one.stem() == *name));
    let mut candidates: Vec<&Source> = sources.iter().collect();
    if let Some(name) = main_name {
        candidates.retain(|source| source.stem() == *name);
        let nearest = candidates[0].depth();
        candidates.retain(|source| source.depth() == nearest);
    }

    let first = *candidates.first().ok_or_else(unknown_language)?;
    let is_part_of_first =
        |other: &&Source| first.language.is_compiled() && other.language == first.language;
    if candidates[1..].iter().all(is_part_of_first) {
        return Ok(first);
    }

    let listed = candidates.iter().take(LISTED_FILES).map(|source| source.path.to_string_lossy());
    Err(Problem::of(format!(
        "It has several programs, such as {}. Call just one of them bot, as in bot.py.",
        listed.collect::<Vec<_>>().join(", ")
    )))
}

fn unknown_language() -> Problem {
    Problem::of(
        "It has no program that ends in .py, .js, .c, .cpp, .java or .sh. An archive must be \
         unpacked first.",
    )
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// The commands for a folder of these files, or else the problem.
    fn commands(files: &[&str]) -> String {
        let folder = tempfile::tempdir().expect("there is a temporary folder");
        for file in files {
            let path = folder.path().join(file);
            fs::create_dir_all(path.parent().expect("it is in a folder")).expect("it is writable");
            fs::write(path, "").expect("it is writable");
        }
        match recipe_for(folder.path()) {
            Ok(recipe) => Vec::from_iter(recipe.words().cloned()).join(" ").replace('\\', "/"),
            Err(problem) => problem.cause,
        }
    }

    #[test]
    fn a_folder_is_run_from_its_only_program_or_its_main_one() {
        let cases: [(&[&str], &str); 9] = [
            (&["-nim.JS", "README.md", "node_modules/x/main.js"], "node ./-nim.JS"),
            (&["hw/test.js", "hw/Bot.js", "__MACOSX/hw/bot.js"], "node ./hw/Bot.js"),
            (&["index.js", "lib/nim.js", "lib/index.js"], "node ./index.js"),
            (&["a/b/c/mybot.sh", "a/b/c/help.sh"], "bash ./a/b/c/mybot.sh"),
            (&["a.c", "a.h", "b.c", "test_b.c"], "cc ./a.c ./b.c -O2"),
            (&["make.sh", "main.cpp", "old/x.cpp"], "c++ -std=gnu++20 ./main.cpp -O2"),
            (&["a.py", "b.py"], "It has several programs, such as a.py, b.py."),
            (
                &["mybot.c", "mybot.py", "x.py"],
                "It has several programs, such as mybot.c, mybot.py.",
            ),
            (&["essay.pdf"], "It has no program"),
        ];
        for (files, start) in cases {
            assert!(commands(files).starts_with(start), "{files:?}: {}", commands(files));
        }
    }
}
