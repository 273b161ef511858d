//! In each of our crates, imports go one way.

use std::fs;
use std::path::Path;

use nimatron_layout::{Import, circles, imports};

/// Each layer of the server, with the others that it may import.
const SERVER_LAYERS: [(&str, &[&str]); 6] = [
    ("net", &["runtime", "model", "config"]),
    ("runtime", &["hub", "store", "course", "model", "config"]),
    ("course", &["model"]),
    ("hub", &["model", "config"]),
    ("store", &["model", "config"]),
    ("model", &["config"]),
];

/// The imports of the crate whose first file is `root`, a path from the top of the repository.
fn imports_of(root: &str) -> Vec<Import> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(root);
    let name = root.file_name().expect("the root is a file");
    imports(name.as_ref(), |file| fs::read_to_string(root.with_file_name(file)).ok())
}

#[track_caller]
fn assert_no_circle(root: &str) {
    let mut report = String::new();
    for circle in circles(&imports_of(root)) {
        report += &format!("\nA circle of {} files:\n", circle.len());
        for import in circle {
            report += &format!("  {import}\n");
        }
    }
    assert!(report.is_empty(), "the files of {root} import each other\n{report}");
}

/// The layer of `hub/games.rs` is `hub`, and that of `config.rs` is `config`.
fn layer(file: &Path) -> &str {
    let path = file.to_str().expect("our files have plain names");
    path.split(['/', '\\', '.']).next().unwrap_or(path)
}

#[test]
fn the_servers_layers_import_only_those_below() {
    let imports = imports_of("server/src/lib.rs");

    let mut report = String::new();
    for import in &imports {
        let user = layer(&import.user);
        let source = layer(&import.source);
        if let Some((_, allowed)) = SERVER_LAYERS.iter().find(|(name, _)| *name == user)
            && source != user
            && !allowed.contains(&source)
        {
            report += &format!("  {import}\n");
        }
    }
    assert!(report.is_empty(), "these imports cross the server's layers\n{report}");

    for (name, _) in SERVER_LAYERS {
        let exists = imports.iter().any(|import| layer(&import.source) == name);
        assert!(exists, "nothing imports a layer called {name}");
    }
}

#[test]
fn the_load_benchmark_has_no_circle() {
    assert_no_circle("benches/load/src/main.rs");
}

#[test]
fn the_bot_has_no_circle() {
    assert_no_circle("bot/src/lib.rs");
}

#[test]
fn the_client_has_no_circle() {
    assert_no_circle("client/src/lib.rs");
}

#[test]
fn the_e2e_tests_have_no_circle() {
    assert_no_circle("tests/e2e/main.rs");
}

#[test]
fn the_engine_has_no_circle() {
    assert_no_circle("engine/src/lib.rs");
}

#[test]
fn the_files_crate_has_no_circle() {
    assert_no_circle("files/src/lib.rs");
}

#[test]
fn the_layout_check_has_no_circle() {
    assert_no_circle("tests/layout/src/lib.rs");
}

#[test]
fn the_program_has_no_circle() {
    assert_no_circle("src/lib.rs");
}

#[test]
fn the_protocol_has_no_circle() {
    assert_no_circle("protocol/src/lib.rs");
}

#[test]
fn the_python_extension_has_no_circle() {
    assert_no_circle("python/src/lib.rs");
}

#[test]
fn the_server_has_no_circle() {
    assert_no_circle("server/src/lib.rs");
}

#[test]
fn the_sandbox_crate_has_no_circle() {
    assert_no_circle("sandbox/src/lib.rs");
}

#[test]
fn the_sheets_crate_has_no_circle() {
    assert_no_circle("sheets/src/lib.rs");
}
