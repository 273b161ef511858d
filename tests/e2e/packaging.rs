//! The commands of the compose file and the systemd unit, run without a container or systemd.

use std::process::Command;

use serde_json::json;

use crate::rig::*;

#[test]
#[ignore = "needs curl"]
fn the_compose_commands_serve_pass_the_health_check_and_attach_a_bot() {
    let home = Home::new();
    let serve = compose_list("server", "command: ").join(" ").replace("/data", "data");
    let mut command = home.command(&serve);
    command.env("NIMATRON_LISTEN", "127.0.0.1:0");
    let mut server = Process::start(command);
    let address = server.listening();
    assert!(home.path().join("data/nimatron.db").exists());

    let check = compose_list("server", "test: ");
    let args = check[2..].iter().map(|arg| arg.replace("127.0.0.1:7357", &address));
    assert_eq!(Command::new(&check[1]).args(args).output().unwrap().stdout, b"ok\n");

    let bot = compose_list("bot", "command: ").join(" ").replace("server", &address);
    let _bot = home.start(&bot);
    let mut ann = Peer::connect(&address, Transport::Tcp);
    ann.hello(json!({}));
    ann.ask(&json!({"type": "seek", "opponent": "bot"}), "seeking");
    assert_eq!(ann.expect("state")["status"], "playing");
}

#[test]
fn the_systemd_unit_waits_for_the_network_and_its_command_serves() {
    let manual = read_source("docs/hosting.md");
    let setting = |key| manual.lines().find_map(|line| line.strip_prefix(key));
    // `After` alone orders the two units, but does not have the network's started.
    assert_eq!(setting("Wants="), Some("network-online.target"));
    assert_eq!(setting("After="), Some("network-online.target"));

    let home = Home::new();
    let args = setting("ExecStart=/usr/local/bin/nimatron ").unwrap().replace("/var/lib/", "");
    home.start(&format!("{args} --listen 127.0.0.1:0")).listening();
    assert!(home.path().join("nimatron/nimatron.db").exists());
}
