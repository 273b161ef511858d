//! Every command's flags, and what is made from them.

use crate::rig::*;

/// Each command's words, with its help.
fn pages(home: &Home, words: &str) -> Vec<(String, String)> {
    let help = home.run(&format!("{words} --help"), "").out;
    let listed = help
        .split("Commands:\n")
        .nth(1)
        .unwrap_or_default()
        .lines()
        .take_while(|line| !line.is_empty());
    let names = listed
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|&name| !["", "help"].contains(&name));
    let inner: Vec<_> = names.flat_map(|name| pages(home, &format!("{words} {name}"))).collect();
    [vec![(format!("nimatron{words}"), help)], inner].concat()
}

#[test]
fn every_help_matches_its_snapshot() {
    let pages = pages(&Home::new(), "");
    assert!(pages.len() > 20, "{}", pages.len());
    for (command, help) in pages {
        assert!(command.matches(' ').count() > 1 || help.contains("Examples:"), "{command}");
        insta::with_settings!({prepend_module_to_snapshot => false, omit_expression => true, snapshot_path => "help"}, {
            insta::assert_snapshot!(command.replace(' ', "-"), help);
        });
    }
}

#[test]
fn the_program_gives_its_versions_its_completions_and_its_man_pages() {
    let home = Home::new();
    let version = format!("nimatron {} (protocol 1, store 2)\n", env!("CARGO_PKG_VERSION"));
    assert_eq!(home.run("--version", "").out, version);
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(
            home.run(&format!("completions {shell}"), "").out.contains("max-per-address"),
            "{shell}"
        );
    }
    assert!(home.run("man", "").out.contains(".TH nimatron 1"));
    home.run("man --into pages", "");
    assert!(
        std::fs::read_to_string(home.path().join("pages/nimatron-serve.1"))
            .unwrap()
            .contains("grace")
    );
}
