//! The Compose profile's nodes and its load balancer, run without containers.

use std::net::TcpStream;
use std::process::Command;

use super::rig::*;
use crate::rig::*;

#[test]
#[ignore = "needs PostgreSQL and HAProxy"]
fn the_balancer_serves_both_transports_with_either_node() {
    let postgres = Postgres::start();
    let command = compose_list("node-1", "command: ").join(" ").replace("/data", "data");
    let mut nodes = Vec::from(pair(&postgres, command.strip_prefix("serve").unwrap()));

    let address = sockets::free_address();
    let settings = read_source("deploy/haproxy.cfg")
        .replace("node-1:7357", &nodes[0].address)
        .replace("node-2:7357", &nodes[1].address)
        .replace(":7357", &address)
        .replace("parse-resolv-conf", "");
    let home = Home::new();
    home.write("haproxy.cfg", settings);
    let mut haproxy = Command::new("/usr/sbin/haproxy");
    haproxy.args(["-db", "-n", "100", "-f", "haproxy.cfg"]).current_dir(home.path());
    let _balancer = Process::start(haproxy);
    wait_until(|| TcpStream::connect(&address).is_ok());

    let mut ann = home.start(&format!(
        "play http://{address} --name ann --invite --first me --heaps 2 --ending normal"
    ));
    let code = ann.invite_code();
    let mut bob = home.start(&format!("play {address} --name bob --join {code}"));
    bob.expect("ann");
    // HAProxy forwards 127.0.0.1, and a forwarded loopback address is listed as 0.0.0.0.
    let listed = nodes[1].home.run("admin players --data data", "");
    assert!(listed.out.contains("ann: from 0.0.0.0"), "{listed:?}");

    drop(nodes.remove(0));
    ann.write("1 1\n");
    bob.write("1 1\n");
    bob.expect("You win");
}
