//! TLS: the manual's certificate, and what people are told when it cannot work.

use std::net::TcpListener;
use std::sync::Arc;

use rcgen::{
    BasicConstraints, CertificateParams, CertifiedIssuer, DnType, ExtendedKeyUsagePurpose, IsCa,
    KeyPair, SanType, date_time_ymd,
};
use rustls::{ServerConfig, ServerConnection};

use crate::rig::*;

const WITH_TLS: &str = "--tls-cert cert.pem --tls-key key.pem";
const SCHEMES: [&str; 2] = ["tls", "wss"];

/// Every command that takes a server's address, which goes after it.
const COMMANDS: [&str; 11] = [
    "play",
    "bot",
    "leaderboard",
    "history",
    "replay AAAAAA",
    "tournament make",
    "tournament show AAAAAA",
    "tournament start AAAAAA",
    "tournament watch AAAAAA",
    "tournament withdraw AAAAAA",
    "tournament cancel AAAAAA",
];

fn authority(name: &str) -> CertifiedIssuer<'static, KeyPair> {
    let mut params = CertificateParams::default();
    params.distinguished_name.push(DnType::CommonName, name);
    params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    CertifiedIssuer::self_signed(params, KeyPair::generate().unwrap()).unwrap()
}

/// Writes a server's certificate for 127.0.0.1, after a change to it, and its authority's as `ca.pem`.
fn certify(home: &Home, change: impl FnOnce(&mut CertificateParams)) {
    let mut params = CertificateParams::new(["127.0.0.1".into()]).unwrap();
    params.extended_key_usages = vec![ExtendedKeyUsagePurpose::ServerAuth];
    change(&mut params);

    let authority = authority("The school");
    let key = KeyPair::generate().unwrap();
    home.write("cert.pem", params.signed_by(&key, &authority).unwrap().pem());
    home.write("key.pem", key.serialize_pem());
    home.write("ca.pem", authority.pem());
}

fn serve(change: impl FnOnce(&mut CertificateParams)) -> Server {
    let home = Home::new();
    certify(&home, change);
    Server::start_in(home, WITH_TLS)
}

/// Checks that every command fails with one line, which holds the cause and the remedy.
#[track_caller]
fn assert_told(home: &Home, target: &str, cause: &str, remedy: &str) {
    for command in COMMANDS {
        let failed = home.run(&format!("{command} {target}"), "");
        failed.assert_status(1);
        assert!(failed.err.contains(cause) && failed.err.contains(remedy), "{command}: {failed:?}");
        assert_eq!(failed.err.lines().count(), 1, "{command}: {failed:?}");
    }
}

#[track_caller]
fn assert_untrusted(server: &Server, flags: &str, cause: &str, remedy: &str) {
    for scheme in SCHEMES {
        assert_told(&server.home, &format!("{scheme}://{} {flags}", server.address), cause, remedy);
    }
}

#[track_caller]
fn assert_playable(server: &Server, ca: &str) {
    for scheme in SCHEMES {
        let target = format!("{scheme}://{} --ca {ca}", server.address);
        let played =
            server.home.run(&format!("play {target} --ai hard --heaps 2 --ending normal"), "2\n");
        assert!(played.out.contains("You win"), "{played:?}");
    }
}

#[test]
fn a_certificate_is_trusted_through_its_own_authority_and_no_other() {
    let server = serve(|_| {});
    assert_playable(&server, "ca.pem");

    server.home.write("other.pem", authority("Another school").pem());
    assert_untrusted(&server, "--ca other.pem", "is not in other.pem", "give it with --ca");

    let mut command = server.home.command(&format!("leaderboard tls://{}", server.address));
    command.env("SSL_CERT_FILE", "other.pem");
    let told = Process::start(command).finish().err;
    assert!(told.contains("an unknown authority") && told.contains("give it with --ca"), "{told}");
}

#[test]
fn a_certificate_for_other_names_is_told_with_them() {
    let names = CertificateParams::new(["nim.example".into(), "192.0.2.5".into()]).unwrap();
    let server = serve(|params| params.subject_alt_names = names.subject_alt_names);
    let cause = "is for nim.example, 192.0.2.5, not for 127.0.0.1";
    assert_untrusted(&server, "--ca ca.pem", cause, "connect by a name that it has");
}

#[test]
fn a_certificate_with_no_name_is_told() {
    let server = serve(|params| params.subject_alt_names.clear());
    assert_untrusted(&server, "--ca ca.pem", "names no server", "127.0.0.1 as a subjectAltName");
}

#[test]
fn an_expired_certificate_is_told_with_its_date() {
    let server = serve(|params| params.not_after = date_time_ymd(2001, 2, 3));
    assert_untrusted(&server, "--ca ca.pem", "expired on 2001-02-03 at 00:00 UTC", "renew");
}

#[test]
fn a_certificate_that_is_not_yet_valid_is_told_with_its_date() {
    let server = serve(|params| params.not_before = date_time_ymd(3001, 2, 3));
    assert_untrusted(&server, "--ca ca.pem", "not valid until 3001-02-03", "check the clocks");
}

#[test]
fn a_certificate_for_a_client_is_told() {
    let server =
        serve(|params| params.extended_key_usages = vec![ExtendedKeyUsagePurpose::ClientAuth]);
    assert_untrusted(&server, "--ca ca.pem", "not meant for a server", "serverAuth");
}

#[test]
fn an_authoritys_certificate_in_a_server_is_told_and_a_copy_of_it_is_trusted() {
    let server = serve(|params| params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained));
    assert_untrusted(&server, "--ca ca.pem", "an authority's, not a server's", "CA:FALSE");
    assert_playable(&server, "cert.pem");
}

#[test]
fn tls_to_a_plain_port_is_told_the_plain_address() {
    let server = Server::start("");
    certify(&server.home, |_| {});
    for (scheme, plain) in [("tls", ""), ("wss", "ws://")] {
        let target = format!("{scheme}://{} --ca ca.pem", server.address);
        let remedy = format!("unencrypted to {plain}{}", server.address);
        assert_told(&server.home, &target, "does not use TLS", &remedy);
    }
}

/// For some connections, plays a proxy that takes only TLS and hangs up on anything else.
fn accept_only_tls(listener: &TcpListener, connections: usize) {
    let key = KeyPair::generate().unwrap();
    let certificate = CertificateParams::default().self_signed(&key).unwrap();
    #[allow(deprecated, reason = "ring is the provider that builds with a C compiler alone")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let config = ServerConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_single_cert(vec![certificate.into()], key.serialize_der().try_into().unwrap())
        .unwrap();

    let config = Arc::new(config);
    for _ in 0..connections {
        let mut stream = sockets::accept(listener);
        // Every handshake fails, since nobody trusts the certificate.
        let _ = ServerConnection::new(config.clone()).unwrap().complete_io(&mut stream);
    }
}

#[test]
fn plain_to_a_tls_port_is_told_the_tls_address() {
    let (listener, address) = sockets::listen();
    // Each attempt is two connections: the plain one, and the one that asks about TLS.
    let proxy =
        std::thread::spawn(move || accept_only_tls(&listener, 2 * SCHEMES.len() * COMMANDS.len()));

    let home = Home::new();
    for (scheme, secure) in [("tcp", "tls"), ("ws", "wss")] {
        let remedy = format!("connect to {secure}://{address}");
        assert_told(&home, &format!("{scheme}://{address}"), "it needs TLS", &remedy);
    }
    proxy.join().unwrap();
}

/// Starts a player on each transport, who would wait for an opponent for ever.
fn waiting_players(server: &Server) -> [Process; 2] {
    SCHEMES.map(|scheme| {
        let target = format!("{scheme}://{} --ca ca.pem", server.address);
        let mut player = server.home.start(&format!("play {target} --invite"));
        player.invite_code();
        player
    })
}

#[test]
#[ignore = "takes the 30 s for which a player keeps trying"]
fn a_player_stops_trying_when_the_certificate_keeps_failing() {
    let mut server = serve(|_| {});
    let players = waiting_players(&server);
    certify(&server.home, |params| params.not_after = date_time_ymd(2001, 2, 3));
    server.restart();

    for mut player in players {
        let failed = player.finish();
        failed.assert_failed(1, "expired on");
    }
}

#[test]
fn a_player_is_told_that_the_server_has_come_back_without_tls() {
    let mut server = serve(|_| {});
    let players = waiting_players(&server);
    server.flags.clear();
    server.restart();

    for mut player in players {
        assert!(player.expect("does not use TLS").ends_with("trying again."));
    }
}

#[test]
fn a_player_comes_back_after_a_strangers_certificate_has_been_in_the_way() {
    let mut server = serve(|_| {});
    let mut player =
        server.home.start(&format!("play tls://{} --ca ca.pem --invite", server.address));
    let game = player.invite_code().into();

    server.process.kill();
    accept_only_tls(&TcpListener::bind(&server.address).unwrap(), 4);

    server.restart();
    let mut bob = server.player(Transport::Tcp, "bob");
    bob.ask(&join(&game), "state");
    player.expect(" against ");
}

#[test]
fn a_player_comes_back_to_a_port_that_for_a_while_seemed_to_need_tls() {
    let (listener, address) = sockets::listen();
    let home = Home::new();
    let mut player = home.start(&format!("play {address} --invite"));

    drop(StandIn::meet(&listener));
    // Each attempt is two connections: the plain one, and the one that asks about TLS.
    accept_only_tls(&listener, 2 * 4);
    let _server = StandIn::welcome(&listener);
    player.expect("it needs TLS");
}

#[test]
fn a_token_that_was_made_over_tls_goes_nowhere_else_unasked() {
    let server = serve(|params| {
        params.subject_alt_names.push(SanType::DnsName("localhost".try_into().unwrap()));
    });
    let name_at = |target: &str| {
        let played = server.home.run(&format!("play {target} --ca ca.pem --ai easy"), "quit\n");
        (played.out.lines().next().unwrap().to_owned(), played.err.contains("--trust-address"))
    };
    let by_number = format!("tls://{}", server.address);
    let by_name = by_number.replace("127.0.0.1", "localhost");
    assert_eq!(name_at(&by_number), ("You are playing as kim.".into(), false));
    let token = server.identity_in(&server.home)["token"].take();

    for _ in 0..2 {
        assert_eq!(name_at(&by_name), ("You are playing as kim-2.".into(), true));
    }
    let relay = Relay::to(&server.address);
    assert_eq!(name_at(&relay.address), ("You are playing as kim-3.".into(), true));
    assert!(!relay.requests().contains(token.as_str().unwrap()));

    assert_eq!(name_at(&format!("{by_name} --trust-address")).0, "You are playing as kim.");
}

/// Connects with Python's strictest checks, to the address that the manual's certificate names.
const STRICT_PYTHON: &str = "
import socket, ssl, sys
context = ssl.create_default_context(cafile='cert.pem')
context.verify_flags |= ssl.VERIFY_X509_STRICT
host, port = sys.argv[1].split(':')
context.wrap_socket(socket.create_connection((host, port)), server_hostname='192.168.1.20').close()
";

#[test]
#[ignore = "needs openssl and Python"]
fn the_manuals_certificate_is_a_servers_for_openssl_python_and_our_client() {
    let home = Home::new();
    let manual = read_source("docs/hosting.md");
    home.shell(manual.lines().find(|line| line.starts_with("openssl ")).unwrap());

    home.shell(
        "openssl verify -x509_strict -purpose sslserver -verify_ip 192.168.1.20 \
         -CAfile cert.pem cert.pem",
    );
    // That check also passes a certificate that names no purpose, which Apple's systems refuse.
    home.shell("openssl x509 -in cert.pem -noout -text > cert.txt");
    let described = home.read("cert.txt");
    assert!(described.contains("TLS Web Server Authentication"), "{described}");
    assert!(!described.contains("CA:TRUE"), "{described}");

    let server = Server::start_in(home, WITH_TLS);
    assert_playable(&server, "cert.pem");
    server.home.write("strict.py", STRICT_PYTHON);
    server.home.shell(&format!("python3 strict.py {}", server.address));
}

#[test]
fn a_server_names_the_file_that_it_cannot_use() {
    let home = Home::new();
    certify(&home, |_| {});
    home.write("other.pem", KeyPair::generate().unwrap().serialize_pem());
    home.write("cut.pem", "-----BEGIN CERTIFICATE-----\nMIIB\n-----END CERTIFICATE-----\n");

    for (certificate, key, why) in [
        ("key.pem", "cert.pem", "key.pem for TLS: it holds no certificate"),
        ("cert.pem", "other.pem", "other.pem for TLS: it does not fit the certificate"),
        ("cut.pem", "key.pem", "cut.pem for TLS: it is damaged"),
    ] {
        let failed = home.run(&format!("{SERVE} --tls-cert {certificate} --tls-key {key}"), "");
        assert!(failed.err.contains(why), "{failed:?}");
    }
}
