//! How others can get to a server, or to one game on it.

use nimatron_protocol::DEFAULT_PORT;
use qrcode::render::unicode::Dense1x2;
use qrcode::{EcLevel, QrCode};

use crate::Address;

/// The ways in, for showing to friends.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Invite {
    /// What to run in a terminal.
    pub command: String,
    /// What to open in a browser.
    pub link: String,
}

impl Invite {
    /// `server` is an address as people type it; `code` names a game or a tournament there.
    pub fn new(server: &str, code: Option<&str>) -> Self {
        let page = server.parse().map_or_else(|_| server.into(), |address: Address| address.page());
        let is_plain = |host: &&str| !host.contains('/') && !host.contains(':');
        let server =
            server.strip_suffix(&format!(":{DEFAULT_PORT}")).filter(is_plain).unwrap_or(server);
        match code {
            Some(code) => Self {
                command: format!("nimatron play {server} --join {code}"),
                link: format!("{page}#{code}"),
            },
            None => Self { command: format!("nimatron play {server}"), link: page },
        }
    }

    /// The link as a QR code, whose blocks are its light modules: draw it light on dark.
    pub fn qr(&self) -> Vec<String> {
        let Ok(code) = QrCode::with_error_correction_level(&self.link, EcLevel::L) else {
            return Vec::new();
        };
        let drawn = code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
        // Half of the usual margin still scans, and fits a terminal of 24 lines.
        let lines: Vec<&str> = drawn.lines().collect();
        lines[1..lines.len() - 1]
            .iter()
            .map(|line| line.chars().skip(2).take(code.width() + 4).collect())
            .collect()
    }
}
