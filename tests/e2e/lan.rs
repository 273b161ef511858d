//! Finding servers by mDNS, on a network that the test makes out of namespaces.

use std::process::Command;

use crate::rig::*;

/// Machines on one switch. Machine `n` has the address 10.7.0.`n`; 0 is the switch.
struct Lan {
    prefix: String,
    machines: usize,
}

fn ip(args: &str) {
    assert!(Command::new("ip").args(args.split(' ')).status().unwrap().success(), "ip {args}");
}

impl Lan {
    fn new(name: &str, machines: usize) -> Self {
        let lan = Self { prefix: format!("nimatron-{}-{name}-", std::process::id()), machines };
        let switch = format!("{}0", lan.prefix);
        ip(&format!("netns add {switch}"));
        ip(&format!("-n {switch} link add switch up type bridge mcast_snooping 0"));
        for number in 1..=machines {
            let machine = format!("{}{number}", lan.prefix);
            ip(&format!("netns add {machine}"));
            ip(&format!(
                "-n {switch} link add port{number} up master switch type veth peer name eth0 netns {machine}"
            ));
            for step in [
                &format!("address add 10.7.0.{number}/24 dev eth0"),
                "link set eth0 up",
                "link set lo up",
            ] {
                ip(&format!("-n {machine} {step}"));
            }
        }
        lan
    }

    fn start(&self, machine: usize, home: &Home, args: &str) -> Process {
        let mut command = Command::new("ip");
        command.args([
            "netns",
            "exec",
            &format!("{}{machine}", self.prefix),
            env!("CARGO_BIN_EXE_nimatron"),
        ]);
        command.args(args.split(' ')).env("NIMATRON_HOME", home.path());
        Process::start(command)
    }

    fn serve(&self, machine: usize, flags: &str) -> (Process, Home) {
        let home = Home::new();
        let mut server = self.start(machine, &home, &format!("serve{flags}"));
        server.expect(&format!("From other machines: nimatron play 10.7.0.{machine}:"));
        (server, home)
    }
}

impl Drop for Lan {
    fn drop(&mut self) {
        for number in 0..=self.machines {
            drop(
                Command::new("ip")
                    .args(["netns", "delete", &format!("{}{number}", self.prefix)])
                    .status(),
            );
        }
    }
}

#[test]
#[ignore = "needs root, for network namespaces"]
fn a_player_and_a_bot_find_the_only_server_by_an_address_that_they_can_reach() {
    let (lan, home) = (Lan::new("one", 3), Home::new());
    ip(&format!("-n {}1 link add docker0 up type bridge", lan.prefix));
    ip(&format!("-n {}1 address add 10.1.0.1/24 dev docker0", lan.prefix));
    let _server = lan.serve(1, " --listen 0.0.0.0:9000");
    let (mut person, mut bot) = (lan.start(2, &home, "play"), lan.start(3, &home, "bot --games 1"));
    person.write("resign\n");
    person.expect("You lose");
    assert!(bot.finish().err.contains("connected to 10.7.0.1:9000"));
}

#[test]
#[ignore = "needs root, for network namespaces"]
fn several_servers_are_listed_but_not_a_quiet_one_and_the_one_at_hand_comes_first() {
    let (lan, home) = (Lan::new("many", 4), Home::new());
    let _servers = [lan.serve(1, ""), lan.serve(2, ""), lan.serve(3, " --no-announce")];
    let failed = lan.start(4, &home, "play").finish();
    let listed = [1, 2, 3].map(|machine| failed.err.contains(&format!("10.7.0.{machine}:7357")));
    assert_eq!((listed, failed.status), ([true, true, false], Some(1)), "{failed:?}");
    lan.start(3, &home, "play").expect("Waiting for an opponent");
}

#[test]
#[ignore = "needs root, for network namespaces"]
fn where_multicast_is_blocked_that_is_said_and_a_typed_address_reaches_a_hosted_game() {
    let (lan, home) = (Lan::new("blocked", 2), Home::new());
    ip(&format!("-n {}0 link set port2 type bridge_slave mcast_flood off", lan.prefix));
    let mut host = lan.start(1, &home, "play --host");
    let command = host.expect("To join, run: nimatron play 10.7.0.1 --join");
    assert!(lan.start(2, &home, "play").finish().err.contains("may block multicast"));
    lan.start(2, &home, command.split_once("nimatron ").unwrap().1).expect(" against ");
}
