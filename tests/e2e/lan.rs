//! Finding servers by mDNS, and following their addresses, on a network made out of namespaces.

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

    /// Runs `ip` on one of the machines.
    fn ip(&self, machine: usize, args: &str) {
        ip(&format!("-n {} {args}", self.namespace(machine)));
    }

    /// Gives a machine the address 10.7.0.`to` in place of the one that it had.
    fn renumber(&self, machine: usize, to: usize) {
        self.ip(machine, "-4 address flush dev eth0");
        self.ip(machine, &format!("address add 10.7.0.{to}/24 dev eth0"));
    }

    /// The command in the invite of a player who connects on the server's own machine.
    fn invite_on(&self, machine: usize) -> String {
        self.start(machine, &Home::new(), "play localhost --invite").expect("To join, run:")
    }

    /// Has a player search for a server, and returns the command in their invite.
    fn invite_after_search(&self, machine: usize) -> String {
        self.start(machine, &Home::new(), "play --invite").expect("To join, run:")
    }

    /// Starts the program on one of the machines.
    fn start(&self, machine: usize, home: &Home, args: &str) -> Process {
        let namespace = self.namespace(machine);
        Process::start(home.command_through(&["ip", "netns", "exec", &namespace], args))
    }

    /// Starts a Python script on one of the machines.
    fn python(&self, machine: usize, script: &str) -> Process {
        let args = ["netns", "exec", &self.namespace(machine), "python3", "-c", script];
        Process::start(Command::new("ip").args(args))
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
    lan.ip(1, "link add docker0 up type bridge");
    lan.ip(1, "address add 10.1.0.1/24 dev docker0");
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
    lan.ip(0, "link set port2 type bridge_slave mcast_flood off");
    let mut host = lan.start(1, &home, "play --host");
    let command = host.expect("To join, run: nimatron play 10.7.0.1 --join");

    assert!(lan.start(2, &home, "play").finish().err.contains("may block multicast"));
    lan.start(2, &home, command.split_once("nimatron ").unwrap().1).expect(" against ");
}

#[test]
#[ignore = "needs root, for network namespaces"]
fn the_banner_invites_and_searches_follow_a_change_of_address() {
    let home = Home::new();
    let lan = Lan::new("moves", 2);
    let mut server = lan.serve(1, &home, "");
    assert!(lan.invite_after_search(2).contains("play 10.7.0.1 "));

    lan.renumber(1, 51);
    server.expect("From other machines: nimatron play 10.7.0.51:7357");
    assert!(server.expect("In a browser:").ends_with("http://10.7.0.51:7357/"));
    assert!(lan.invite_on(1).contains("play 10.7.0.51 "));
    assert!(lan.invite_after_search(2).contains("play 10.7.0.51 "));
}

#[test]
#[ignore = "needs root, for network namespaces"]
fn a_server_that_starts_with_no_network_is_found_once_it_has_one() {
    let home = Home::new();
    let lan = Lan::new("late", 2);
    lan.ip(1, "link set eth0 down");
    let mut server = lan.start(1, &home, "serve");
    server.expect("There is no network");
    assert!(lan.invite_on(1).contains("play localhost "));

    lan.ip(1, "link set eth0 up");
    server.expect("From other machines: nimatron play 10.7.0.1:7357");
    assert!(lan.invite_on(1).contains("play 10.7.0.1 "));
    assert!(lan.invite_after_search(2).contains("play 10.7.0.1 "));
}

/// Takes mDNS's port, for IPv4 and IPv6, without sharing it.
const HOLD_MDNS_PORT: &str = "
import socket, sys
held = socket.socket(socket.AF_INET6, socket.SOCK_DGRAM)
held.bind(('::', 5353))
print('held', flush=True)
sys.stdin.read()
";

#[test]
#[ignore = "needs root, for network namespaces, and Python"]
fn a_failed_announcement_is_tried_again() {
    let home = Home::new();
    let lan = Lan::new("retried", 2);
    let mut holder = lan.python(1, HOLD_MDNS_PORT);
    holder.expect("held");

    let mut server = home.start_after(&format!("exec ip netns exec {}", lan.namespace(1)), "serve");
    server.expect("cannot announce the server");
    holder.kill();
    server.expect("the server is now announced");
    assert!(lan.invite_after_search(2).contains("play 10.7.0.1 "));
}

#[test]
#[ignore = "needs root, for network namespaces"]
fn an_adapter_that_is_unplugged_is_not_named_though_it_keeps_its_address() {
    let home = Home::new();
    let lan = Lan::new("unplugged", 1);
    lan.ip(1, "link add wlan0 up type veth peer name router");
    lan.ip(1, "link set router up");
    lan.ip(1, "address add 10.8.0.1/24 dev wlan0");
    let mut server = lan.serve(1, &home, "");

    lan.ip(0, "link set port1 down");
    server.expect("In a browser:        http://10.8.0.1:7357/");
    assert!(lan.invite_on(1).contains("play 10.8.0.1 "));

    lan.ip(1, "link set router down");
    server.expect("There is no network");
    assert!(lan.invite_on(1).contains("play localhost "));
}

#[test]
#[ignore = "needs root, for network namespaces"]
fn a_host_who_listens_on_one_address_is_told_when_it_is_gone() {
    let home = Home::new();
    let lan = Lan::new("fixed", 1);
    let mut server = lan.serve(1, &home, "--listen 10.7.0.1:7357");

    lan.renumber(1, 51);
    server.expect("10.7.0.1 is on no network");
}

#[test]
#[ignore = "needs root, for network namespaces"]
fn a_hosted_game_is_found_at_its_new_address() {
    let home = Home::new();
    let lan = Lan::new("hosted", 2);
    let mut host = lan.start(1, &home, "play --host");
    host.invite_code();

    lan.renumber(1, 51);
    host.expect("To join, run: nimatron play 10.7.0.51 ");
    // The announcement may follow the invite. A search before it waits, and then fails.
    wait_until(|| lan.start(2, &home, "leaderboard").finish().status == Some(0));
    assert!(lan.invite_on(1).contains("play 10.7.0.51 "));
}

#[test]
#[ignore = "needs root, for network namespaces"]
fn another_machine_that_comes_without_tls_is_told_to_use_it() {
    let home = Home::new();
    let lan = Lan::new("tls", 2);
    let made = rcgen::generate_simple_self_signed(["10.7.0.1".into()]).unwrap();
    home.write("cert.pem", made.cert.pem());
    home.write("key.pem", made.signing_key.serialize_pem());

    let mut plain = lan.serve(1, &home, "");
    let players = ["10.7.0.1", "ws://10.7.0.1:7357"].map(|address| {
        let mut player = lan.start(2, &home, &format!("play {address} --invite"));
        player.invite_code();
        player
    });
    plain.kill();
    let mut server = lan.start(1, &home, "serve --tls-cert cert.pem --tls-key key.pem");
    server.expect("From other machines: nimatron play tls://10.7.0.1:7357");

    let newcomer = lan.start(2, &home, "play 10.7.0.1");
    for mut player in players.into_iter().chain([newcomer]) {
        let failed = player.finish();
        assert!(failed.err.contains("needs TLS") && failed.err.contains("tls://"), "{failed:?}");
    }
}

#[test]
#[ignore = "needs root, for network namespaces"]
fn a_player_is_the_same_at_the_servers_new_address_and_follows_it_there_in_mid_game() {
    let home = Home::new();
    let lan = Lan::new("followed", 2);
    let mut server = lan.serve(1, &home, "");
    let mut bob = lan.start(2, &home, "play 10.7.0.1 --name bob --ai hard --heaps 2,2");
    bob.expect("Your turn");

    server.signal("TERM");
    server.finish();
    lan.renumber(1, 51);
    let mut server = lan.start(1, &home, "serve --data data1");
    server.expect("From other machines: nimatron play 10.7.0.51:7357");
    bob.expect("Connected again.");
    bob.write("1 1\n");
    bob.expect("You took 1 stone");
    bob.kill();

    lan.start(2, &home, "play 10.7.0.51 --name bob").expect("You are playing as bob.");
}

/// Passes each connection on to the real server, and prints what the client sends.
const GO_BETWEEN: &str = "
import socket, threading
def copy(source, sink, show):
    while data := source.recv(4096):
        show(data.decode())
        sink.sendall(data)
listener = socket.create_server(('', 7357))
print('listening', flush=True)
for _ in range(2):
    client, server = listener.accept()[0], socket.create_connection(('10.7.0.1', 7357))
    threading.Thread(target=copy, args=(client, server, lambda text: print(text, flush=True))).start()
    threading.Thread(target=copy, args=(server, client, len)).start()
";

#[test]
#[ignore = "needs root, for network namespaces, and Python"]
fn a_machine_that_only_passes_the_proof_on_is_not_given_the_token() {
    let home = Home::new();
    let lan = Lan::new("between", 3);
    let _server = lan.serve(1, &home, "");
    lan.start(2, &home, "play 10.7.0.1 --name bob").expect("You are playing as bob.");

    let mut go_between = lan.python(3, GO_BETWEEN);
    go_between.expect("listening");

    let mut bob = lan.start(2, &home, "play 10.7.0.3 --name bob");
    assert!(!go_between.expect("hello").contains("token"));
    bob.expect("You are playing as bob-2.");
}
