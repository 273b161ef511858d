//! Follows each path in a crate to the file that defines the item it names.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::{Path, PathBuf};

use crate::modules::{self, Modules, Segments};

/// All that one file imports from another.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Import {
    /// The file that names the items.
    pub user: PathBuf,
    /// The file that defines them.
    pub source: PathBuf,
    /// The items' names.
    pub items: BTreeSet<String>,
}

impl fmt::Display for Import {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let items = Vec::from_iter(self.items.iter().cloned()).join(", ");
        write!(f, "{} imports {items} from {}", self.user.display(), self.source.display())
    }
}

/// Every import among the files of the crate whose first file is `root`, such as `lib.rs`.
///
/// `read` gives a file's text by its path from the root's folder, or `None` if there is none.
pub fn imports(root: &Path, read: impl Fn(&Path) -> Option<String>) -> Vec<Import> {
    let modules = modules::parse(root, &read);
    let mut resolver = Resolver { modules: &modules, in_progress: Vec::new() };

    let mut by_files = BTreeMap::<_, BTreeSet<String>>::new();
    for (location, module) in &modules {
        for path in &module.paths {
            if let Some(Target::Item { file, name }) = resolver.resolve(location, path)
                && file != module.file
            {
                by_files.entry((module.file.clone(), file)).or_default().insert(name);
            }
        }
    }
    by_files.into_iter().map(|((user, source), items)| Import { user, source, items }).collect()
}

/// What a name stands for.
enum Target {
    Module(Segments),
    Item { file: PathBuf, name: String },
    OtherCrate,
}

struct Resolver<'a> {
    modules: &'a Modules,
    /// The names being looked up, with their modules. `use anyhow::anyhow` leads back to itself.
    in_progress: Vec<(Segments, String)>,
}

impl Resolver<'_> {
    /// What a path means in the module at `location`. Of `Hub::new`, it is `Hub` that counts.
    fn resolve(&mut self, location: &Segments, path: &[String]) -> Option<Target> {
        let mut location = location.clone();
        for (index, name) in path.iter().enumerate() {
            // A function may have the name of a module, but only a module has segments after it.
            let is_last = index + 1 == path.len();
            let target = match self.child(&location, name) {
                Some(child) if !is_last => Some(child),
                child => self.look_up(&location, name).or(child),
            };
            match target {
                Some(Target::Module(module)) => location = module,
                // The module has no such name in its source, so a macro there must define it.
                None if index > 0 => return Some(self.item(&location, name)),
                other => return other,
            }
        }
        Some(Target::Module(location))
    }

    fn child(&self, location: &Segments, name: &str) -> Option<Target> {
        let module = match name {
            "crate" => Segments::new(),
            "self" => location.clone(),
            "super" => location.split_last()?.1.to_vec(),
            _ => [location.clone(), vec![name.into()]].concat(),
        };
        self.modules.contains_key(&module).then_some(Target::Module(module))
    }

    fn item(&self, location: &Segments, name: &str) -> Target {
        Target::Item { file: self.modules[location].file.clone(), name: name.into() }
    }

    /// Finds a name that a module defines or imports.
    fn look_up(&mut self, location: &Segments, name: &str) -> Option<Target> {
        if self.modules[location].items.contains(name) {
            return Some(self.item(location, name));
        }

        let key = (location.clone(), name.to_owned());
        if self.in_progress.contains(&key) {
            return None;
        }
        self.in_progress.push(key);
        let target = self.follow_imports(location, name);
        self.in_progress.pop();
        target
    }

    fn follow_imports(&mut self, location: &Segments, name: &str) -> Option<Target> {
        let module = &self.modules[location];
        if let Some(path) = module.aliases.get(name) {
            return self.resolve(location, path).or(Some(Target::OtherCrate));
        }
        module.globs.iter().find_map(|glob| match self.resolve(location, glob)? {
            Target::Module(source) => self.look_up(&source, name).or(self.child(&source, name)),
            _ => None,
        })
    }
}
