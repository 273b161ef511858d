//! A server that has TLS, before any handshake is done.

use std::sync::Arc;

use rustls::ServerConfig;
use rustls::server::ResolvesServerCertUsingSni;
use tokio::time::{Instant, sleep};

use super::rig::Net;
use crate::config::{Limits, Tls, provider};

const LOOPBACK: &str = "127.0.0.1";
const ANN: &str = "192.0.2.1";

/// It has no certificate, since no test here gets that far. Its proxy is on the same machine.
fn with_tls() -> Net {
    let tls = ServerConfig::builder_with_provider(provider())
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_cert_resolver(Arc::new(ResolvesServerCertUsingSni::new()));
    Net::new(|config| {
        config.tls = Some(Tls(Arc::new(tls).into()));
        config.trusted_proxies = vec![LOOPBACK.parse().unwrap()];
    })
}

#[tokio::test(start_paused = true)]
async fn a_handshake_has_only_what_is_left_of_the_time_for_hello() {
    let net = with_tls();
    let hello_wait = Limits::default().hello;
    let began = Instant::now();
    let mut pipe = net.connect(ANN);
    sleep(hello_wait / 2).await;
    pipe.send("\x16\x03\x01").await;

    net.all_closed().await;
    assert_eq!(began.elapsed(), hello_wait);
}

#[tokio::test(start_paused = true)]
async fn only_this_machine_may_do_without_it_and_never_a_forwarded_client() {
    let net = with_tls();
    assert_eq!(net.connect(LOOPBACK).get("/", "").await, 200);
    assert_eq!(net.connect(ANN).get("/", "").await, 503);
    for (peer, client) in [(LOOPBACK, ANN), (LOOPBACK, LOOPBACK), (ANN, LOOPBACK)] {
        let header = format!("X-Forwarded-For: {client}\r\n");
        assert_eq!(net.connect(peer).get("/", &header).await, 503, "{peer} for {client}");
    }

    let mut typed = net.connect(ANN);
    typed.send("help\n").await;
    assert!(typed.line().await.contains("needs TLS"));
}
