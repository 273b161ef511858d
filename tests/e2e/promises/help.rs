//! Every command's flags, and what is made from them.

use crate::rig::*;

/// The help of one command, such as `nimatron admin players`.
struct Page {
    command: String,
    help: String,
}

/// The help of the command with these words after `nimatron`, and of every command under it.
fn pages(home: &Home, words: &str) -> Vec<Page> {
    let help = home.run(&format!("{words} --help"), "").out;
    let mut found = vec![Page { command: format!("nimatron{words}"), help: help.clone() }];
    for name in subcommands(&help) {
        found.extend(pages(home, &format!("{words} {name}")));
    }
    found
}

fn subcommands(help: &str) -> Vec<&str> {
    let Some((_, list)) = help.split_once("Commands:\n") else { return Vec::new() };
    list.lines()
        .take_while(|line| !line.is_empty())
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|&name| !["", "help"].contains(&name))
        .collect()
}

#[test]
fn every_help_matches_its_snapshot() {
    let pages = pages(&Home::new(), "");
    assert!(pages.len() > 20, "{}", pages.len());

    let mut settings = insta::Settings::clone_current();
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.set_snapshot_path("help");
    let _scope = settings.bind_to_scope();

    for Page { command, help } in pages {
        assert!(command.matches(' ').count() > 1 || help.contains("Examples:"), "{command}");
        insta::assert_snapshot!(command.replace(' ', "-"), help);
    }
}

#[test]
fn the_program_gives_its_versions_its_completions_and_its_man_pages() {
    let home = Home::new();
    let version = format!("nimatron {} (protocol 1, store 8)\n", env!("CARGO_PKG_VERSION"));
    assert_eq!(home.output("--version"), version);

    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = home.run(&format!("completions {shell}"), "").out;
        assert!(script.contains("max-per-address"), "{shell}");
    }

    assert!(home.output("man").contains(".TH nimatron 1"));
    home.run("man --into pages", "");
    assert!(home.read("pages/nimatron-serve.1").contains("grace"));
}
