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
        let switch = lan.namespace(0);
        ip(&format!("netns add {switch}"));
        ip(&format!("-n {switch} link add switch up type bridge mcast_snooping 0"));

        for number in 1..=machines {
            let machine = lan.namespace(number);
            ip(&format!("netns add {machine}"));
            ip(&format!(
                "-n {switch} link add port{number} up master switch \
                 type veth peer name eth0 netns {machine}"
            ));
            ip(&format!("-n {machine} address add 10.7.0.{number}/24 dev eth0"));
            ip(&format!("-n {machine} link set eth0 up"));
            ip(&format!("-n {machine} link set lo up"));
        }
        lan
    }

    fn namespace(&self, machine: usize) -> String {
        format!("{}{machine}", self.prefix)
    }

    /// Starts the program on one of the machines.
    fn start(&self, machine: usize, home: &Home, args: &str) -> Process {
        let namespace = self.namespace(machine);
        Process::start(home.command_through(&["ip", "netns", "exec", &namespace], args))
    }

    /// Starts a server with a data folder of its own, and waits until it is ready.
    fn serve(&self, machine: usize, home: &Home, flags: &str) -> Process {
        let mut server = self.start(machine, home, &format!("serve --data data{machine} {flags}"));
        server.expect(&format!("From other machines: nimatron play 10.7.0.{machine}:"));
        server
    }
}

impl Drop for Lan {
    fn drop(&mut self) {
        for machine in 0..=self.machines {
            // If the set-up failed, there is less to delete.
            let _ = Command::new("ip").args(["netns", "delete", &self.namespace(machine)]).status();
        }
    }
}

#[test]
#[ignore = "needs root, for network namespaces"]
fn a_player_and_a_bot_find_the_only_server_by_an_address_that_they_can_reach() {
    let home = Home::new();
    let lan = Lan::new("one", 3);
    ip(&format!("-n {} link add docker0 up type bridge", lan.namespace(1)));
    ip(&format!("-n {} address add 10.1.0.1/24 dev docker0", lan.namespace(1)));
    let _server = lan.serve(1, &home, "--listen 0.0.0.0:9000");

    let mut person = lan.start(2, &home, "play");
    let mut bot = lan.start(3, &home, "bot --games 1");
    person.write("resign\n");
    person.expect("You lose");
    assert!(bot.finish().err.contains("connected to 10.7.0.1:9000"));
}

#[test]
#[ignore = "needs root, for network namespaces"]
fn several_servers_are_listed_but_not_a_quiet_one_and_the_one_at_hand_comes_first() {
    let home = Home::new();
    let lan = Lan::new("many", 4);
    let _servers =
        [lan.serve(1, &home, ""), lan.serve(2, &home, ""), lan.serve(3, &home, "--no-announce")];

    let failed = lan.start(4, &home, "play").finish();
    let listed = [1, 2, 3].map(|machine| failed.err.contains(&format!("10.7.0.{machine}:7357")));
    assert_eq!(listed, [true, true, false], "{failed:?}");
    failed.assert_status(1);

    lan.start(3, &home, "play").expect("Waiting for an opponent");
}

#[test]
#[ignore = "needs root, for network namespaces"]
fn where_multicast_is_blocked_that_is_said_and_a_typed_address_reaches_a_hosted_game() {
    let home = Home::new();
    let lan = Lan::new("blocked", 2);
    ip(&format!("-n {} link set port2 type bridge_slave mcast_flood off", lan.namespace(0)));
    let mut host = lan.start(1, &home, "play --host");
    let command = host.expect("To join, run: nimatron play 10.7.0.1 --join");

    assert!(lan.start(2, &home, "play").finish().err.contains("may block multicast"));
    lan.start(2, &home, command.split_once("nimatron ").unwrap().1).expect(" against ");
}
