//! What the manual gives a host to copy: the compose file, the systemd unit and nginx's settings.

use std::net::TcpStream;
use std::process::Command;

use serde_json::json;

use crate::rig::*;

#[test]
#[ignore = "needs curl"]
fn the_compose_commands_serve_pass_the_health_check_and_attach_a_bot() {
    let home = Home::new();
    let serve = compose_list("server", "command: ").join(" ").replace("/data", "data");
    let mut command = home.command(&serve);
    command.env("NIMATRON_LISTEN", "127.0.0.1:0").env("NIMATRON_PUBLIC_URL", "");
    let mut server = Process::start(command);
    let address = server.listening();
    assert!(home.path().join("data/nimatron.db").exists());

    let check = compose_list("server", "test: ");
    let args = check[2..].iter().map(|arg| arg.replace("127.0.0.1:7357", &address));
    assert_eq!(Command::new(&check[1]).args(args).output().unwrap().stdout, b"ok\n");

    let bot = compose_list("bot", "command: ").join(" ").replace("server", &address);
    let _bot = home.start(&bot);
    let mut ann = Peer::player(&address, Transport::Tcp, "ann");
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

#[test]
fn an_empty_variable_is_not_set_unless_that_would_open_or_move_the_server() {
    let home = Home::new();
    let serve_with = |variables: &[&str]| {
        let mut command = home.command(SERVE);
        command.envs(variables.iter().map(|name| (format!("NIMATRON_{name}"), "")));
        Process::start(command)
    };

    serve_with(&["PUBLIC_URL", "GRACE", "NO_CHAT", "TRUSTED_PROXY", "KEEP_GAMES"]).listening();
    for name in ["KEY", "TLS_CERT", "TLS_KEY", "DATA", "DATABASE"] {
        let refused = serve_with(&[name]).finish();
        assert!(refused.status != Some(0) && refused.err.contains("error: "), "{refused:?}");
    }
}

#[test]
#[ignore = "needs nginx and curl"]
fn the_nginx_example_passes_on_the_page_and_a_game() {
    let address = sockets::free_address();
    let url = format!("http://{address}/nim");
    let server = Server::start(&format!("--public-url {url} --trusted-proxy 127.0.0.1"));

    let manual = read_source("docs/hosting.md");
    let (_, rest) = manual.split_once("```nginx").unwrap();
    let example = rest.split_once("```").unwrap().0.replace("127.0.0.1:7357", &server.address);
    let home = Home::new();
    let settings = format!(
        "daemon off; master_process off; pid nginx.pid; events {{}}
         http {{ access_log off; server {{ listen {address}; {example} }} }}"
    );
    home.write("nginx.conf", settings);
    let mut nginx = Command::new("/usr/sbin/nginx");
    nginx.args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(home.path());
    let _proxy = Process::start(nginx);
    wait_until(|| TcpStream::connect(&address).is_ok());

    // With no `/` at its end, the address is redirected.
    let page = Command::new("curl").args(["-fsSLi", &url]).output().unwrap().stdout;
    let page = String::from_utf8(page).unwrap();
    assert!(page.contains("<title>Nimatron</title>"), "{page}");
    assert!(page.contains(&format!(" ws://{address} ")), "{page}");

    let mut ann = home.start(&format!("play {url} --invite --first me --heaps 2 --ending normal"));
    let code = ann.invite_code();
    let mut bob = home.start(&format!("play {url} --name bob --join {code}"));
    ann.write("1 1\n");
    bob.write("1 1\n");
    bob.expect("You win");

    // nginx forwards 127.0.0.1, and a forwarded loopback address is listed as 0.0.0.0.
    let listed = server.home.run("admin players", "");
    assert!(listed.out.contains("bob: from 0.0.0.0"), "{listed:?}");
}
