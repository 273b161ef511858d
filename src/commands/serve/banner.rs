//! What a server prints as it starts: the ways to reach it.

use std::io::{self, IsTerminal, Write};
use std::net::SocketAddr;

use nimatron_client::Invite;
use nimatron_client::screen::Look;

use crate::network::listen;

const WHITE_ON_BLACK: &str = "\x1b[97;40m";
const RESET_COLOURS: &str = "\x1b[0m";

/// Prints the addresses. `public_urls` are those that work from other machines, the best first.
pub fn print(listening: SocketAddr, public_urls: &[String]) -> io::Result<()> {
    let local = listen::local_address(listening);
    let mut out = io::stdout().lock();

    writeln!(out, "listening on {listening}")?;
    if listening.ip().is_unspecified() {
        writeln!(out, "On this machine:     nimatron play {local}")?;
    } else if listening.ip().is_loopback() {
        writeln!(out, "On this machine only: nimatron play {local}")?;
    }
    for url in public_urls {
        writeln!(out, "From other machines: nimatron play {url}")?;
    }

    let invite = Invite::new(public_urls.first().unwrap_or(&local), None);
    writeln!(out, "In a browser:        {}", invite.link)?;
    writeln!(out, "For a projector:     {}#wall", invite.link)?;

    let look = Look::detect();
    if out.is_terminal() && !public_urls.is_empty() && !look.ascii {
        for line in invite.qr() {
            if look.monochrome {
                writeln!(out, "{line}")?;
            } else {
                writeln!(out, "{WHITE_ON_BLACK}{line}{RESET_COLOURS}")?;
            }
        }
    }
    Ok(())
}
