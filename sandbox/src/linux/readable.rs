//! Chooses the paths that a command may read, beside its own work.

use std::path::{Path, PathBuf};
use std::{env, fs};

const SYSTEM: [&str; 11] = [
    "/bin",
    "/lib",
    "/lib32",
    "/lib64",
    "/nix/store",
    "/opt",
    "/proc",
    "/sbin",
    "/sys/devices/system/cpu",
    "/sys/fs/cgroup",
    "/usr",
];

/// `/etc` holds passwords and keys too, so it is open only where a name begins with one of these.
const IN_ETC: [&str; 12] = [
    "alternatives",
    "group",
    "java",
    "ld.so.",
    "locale",
    "localtime",
    "mono",
    "nsswitch.conf",
    "os-release",
    "passwd",
    "perl",
    "python",
];
/// Node does not start if this is there and cannot be read.
const OPENSSL_SETTINGS: [&str; 2] = ["/etc/ssl/openssl.cnf", "/etc/pki/tls/openssl.cnf"];

/// What an interpreter or a compiler keeps beside its `bin` folder.
const BESIDE_BIN: [&str; 6] = ["conf", "include", "lib", "lib64", "libexec", "pyvenv.cfg"];

#[derive(Debug)]
pub(super) struct Readable {
    /// What every command may read.
    common: Vec<PathBuf>,
    /// The folders that stay closed, with the user's home.
    private: Vec<PathBuf>,
    /// The same without the home. A program there may have been handed in, as a link to anything.
    untrusted: Vec<PathBuf>,
    /// The folders of the `PATH`.
    program_folders: Vec<PathBuf>,
}

impl Readable {
    pub fn new(shared: Vec<PathBuf>, private: Vec<PathBuf>) -> Self {
        let untrusted = resolved(private);
        let private = [untrusted.clone(), resolved(env::home_dir())].concat();

        let path = env::var_os("PATH").unwrap_or_default();
        let program_folders = resolved(env::split_paths(&path).filter(|path| path.is_absolute()));

        let mut common = shared;
        common.extend(SYSTEM.iter().chain(&OPENSSL_SETTINGS).map(PathBuf::from));
        common.extend(children(Path::new("/etc")).filter(|path| is_needed_in_etc(path)));
        common.extend(program_folders.iter().flat_map(|folder| installation(folder, &private)));
        Self { common: without(&private, common), private, untrusted, program_folders }
    }

    /// Adds the program itself, and the installation that it belongs to. It may be a link to one
    /// that is not on the `PATH`, as the Python of a virtual environment is.
    pub fn for_program(&self, program: Option<&Path>) -> Vec<PathBuf> {
        let mut wanted = Vec::new();
        if let Some(program) = program.and_then(|name| self.find(name))
            && !self.untrusted.iter().any(|folder| program.starts_with(folder))
        {
            for file in [program.clone()].into_iter().chain(program.canonicalize()) {
                if let Some(folder) = file.parent() {
                    wanted.extend(installation(folder, &self.private));
                }
                wanted.push(file);
            }
        }
        [self.common.clone(), without(&self.private, wanted)].concat()
    }

    fn find(&self, program: &Path) -> Option<PathBuf> {
        // An absolute path takes the place of the folder that it is joined to.
        self.program_folders.iter().map(|folder| folder.join(program)).find(|file| file.is_file())
    }
}

fn is_needed_in_etc(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    IN_ETC.iter().any(|start| name.starts_with(start))
}

fn is_program_folder(folder: &Path) -> bool {
    folder.ends_with("bin") || folder.ends_with("shims")
}

/// What the programs in a folder need in order to run.
fn installation(programs: &Path, private: &[PathBuf]) -> Vec<PathBuf> {
    let Some(parent) = programs.parent().filter(|_| is_program_folder(programs)) else {
        return Vec::new();
    };
    if private.iter().any(|private| private == parent) {
        vec![programs.into()]
    } else if programs.ends_with("shims") {
        // A manager of versions, such as pyenv, keeps them all beside its shims.
        vec![parent.into()]
    } else {
        BESIDE_BIN.iter().map(|name| parent.join(name)).chain([programs.into()]).collect()
    }
}

/// Landlock cannot make an exception within a folder. So a path that holds a private folder is
/// replaced by all else that it holds.
fn without(private: &[PathBuf], paths: Vec<PathBuf>) -> Vec<PathBuf> {
    let mut allowed = Vec::new();
    for path in resolved(paths) {
        if !private.iter().any(|private| private.starts_with(&path)) {
            allowed.push(path);
        } else if !private.contains(&path) {
            let others = children(&path).filter(|child| !child.is_symlink());
            allowed.extend(without(private, others.collect()));
        }
    }
    allowed.sort();
    allowed.dedup_by(|later, earlier| later.starts_with(earlier));
    allowed
}

/// Those of the paths that exist, as absolute ones with no link in them.
fn resolved(paths: impl IntoIterator<Item = PathBuf>) -> Vec<PathBuf> {
    paths.into_iter().filter_map(|path| path.canonicalize().ok()).collect()
}

fn children(folder: &Path) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tree(folders: &[&str]) -> (tempfile::TempDir, PathBuf) {
        let top = tempfile::tempdir().expect("there is a temporary folder");
        for folder in folders {
            fs::create_dir_all(top.path().join(folder)).expect("it can be written");
        }
        let root = top.path().canonicalize().expect("it exists");
        (top, root)
    }

    #[test]
    fn a_private_folder_is_cut_out_of_one_that_may_be_read() {
        let (_top, root) = tree(&["lib", "src/app/handed-in/ann", "src/other"]);
        let private = root.join("src/app/handed-in");
        std::os::unix::fs::symlink(private.join("ann"), root.join("src/link")).expect("it is new");

        let allowed = without(&[private], vec![root.clone()]);
        assert_eq!(allowed, [root.join("lib"), root.join("src/other")]);
    }

    #[test]
    fn of_a_home_only_its_programs_and_their_libraries_may_be_read() {
        let (_top, home) = tree(&[
            "bin",
            "lib",
            "notes",
            ".local/bin",
            ".local/lib",
            ".local/share",
            ".env/shims",
        ]);
        let private = [home.clone()];
        let path = ["bin", "notes", ".local/bin", ".env/shims"].map(|folder| home.join(folder));

        let wanted = path.iter().flat_map(|folder| installation(folder, &private)).collect();
        let expected = [".env", ".local/bin", ".local/lib", "bin"].map(|name| home.join(name));
        assert_eq!(without(&private, wanted), expected);
    }
}
