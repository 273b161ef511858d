//! What a server prints as it starts, and when its addresses change: the ways to reach it.

use std::io::{self, IsTerminal};
use std::net::SocketAddr;

use nimatron_client::Invite;
use nimatron_client::screen::Look;

use crate::network::discovery::Transport;
use crate::network::listen;

const WHITE_ON_BLACK: &str = "\x1b[97;40m";
const RESET_COLOURS: &str = "\x1b[0m";

/// What stays the same in a server's banners.
pub struct Banner {
    pub listening: SocketAddr,
    pub transport: Transport,
    /// The host's own choice of address, which is shown in place of the machine's.
    pub public_url: Option<String>,
    /// What the links have in place of the server's key.
    pub pass: Option<String>,
}

impl Banner {
    /// The first banner. `addresses` are those that work from other machines, the best first.
    pub fn at_start(&self, addresses: &[SocketAddr]) -> String {
        let local = listen::local_address(self.listening);
        let mut lines = vec![format!("listening on {}", self.listening)];
        if self.listening.ip().is_unspecified() {
            lines.push(format!("On this machine:     nimatron play {local}"));
        } else if self.listening.ip().is_loopback() {
            lines.push(format!("On this machine only: nimatron play {local}"));
        }

        lines.extend(self.invitation(addresses));
        lines.join("\n") + "\n"
    }

    /// The banner for new addresses. There is none if a public URL is shown in their place.
    pub fn after_change(&self, addresses: &[SocketAddr]) -> Option<String> {
        if self.public_url.is_some() {
            return None;
        }
        Some(format!("\nThe network has changed.\n{}\n", self.invitation(addresses).join("\n")))
    }

    /// The lines that depend on the network.
    fn invitation(&self, addresses: &[SocketAddr]) -> Vec<String> {
        let urls: Vec<String> = match &self.public_url {
            Some(url) => vec![url.clone()],
            None => addresses.iter().map(|&address| self.transport.url(address)).collect(),
        };
        let mut lines: Vec<String> =
            urls.iter().map(|url| format!("From other machines: nimatron play {url}")).collect();

        let ip = self.listening.ip();
        if urls.is_empty() && ip.is_unspecified() {
            lines.push("There is no network. Once there is, its address is shown here.".into());
        } else if urls.is_empty() && !ip.is_loopback() {
            lines.push(format!(
                "{ip} is on no network. To use another address, start again without --listen."
            ));
            return lines;
        }

        let local = listen::local_address(self.listening);
        let invite =
            Invite::new(urls.first().unwrap_or(&local), None).with_pass(self.pass.as_deref());
        lines.push(format!("In a browser:        {}", invite.link));
        lines.push(format!("For a projector:     {}#wall", invite.link));
        if !urls.is_empty() {
            lines.extend(qr_code(&invite));
        }
        lines
    }
}

/// The lines of a QR code, or none where standard output cannot show one.
fn qr_code(invite: &Invite) -> Vec<String> {
    if !io::stdout().is_terminal() || Look::detect().ascii {
        Vec::new()
    } else if !console::colors_enabled() {
        invite.qr()
    } else {
        invite.qr().iter().map(|line| format!("{WHITE_ON_BLACK}{line}{RESET_COLOURS}")).collect()
    }
}
