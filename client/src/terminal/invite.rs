//! How others can get to a server, or to one game on it.

use nimatron_protocol::DEFAULT_PORT;
use qrcode::render::unicode::Dense1x2;
use qrcode::{EcLevel, QrCode};

use crate::Address;

/// The ways to reach a server or a game, for showing to friends.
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
        let mut command = format!("nimatron play {}", without_default_port(server));
        let mut link = match server.parse::<Address>() {
            Ok(address) => address.page(),
            Err(_) => server.into(),
        };

        if let Some(code) = code {
            command.push_str(&format!(" --join {code}"));
            link.push_str(&format!("#{code}"));
        }
        Self { command, link }
    }

    /// The ways for another device to become the player whom a link code was made for.
    pub fn with_link_code(server: &str, code: &str) -> Self {
        let Self { command, link } = Self::new(server, None);
        Self { command: format!("{command} --link {code}"), link: format!("{link}#link/{code}") }
    }

    /// The ways into a class. Its link asks a pupil for no name but the one that they have there.
    pub fn to_class(server: &str, code: &str) -> Self {
        let link = format!("{}#class/{code}", Self::new(server, None).link);
        Self { link, ..Self::new(server, Some(code)) }
    }

    /// The same invite, which also gets its reader past the key of a server that has given a pass.
    pub fn with_pass(mut self, pass: Option<&str>) -> Self {
        if let Some(pass) = pass {
            // A code is read from the end of whatever is pasted, so it must stay there.
            let flags_begin = self.command.find(" --").unwrap_or(self.command.len());
            self.command.insert_str(flags_begin, &format!(" --key {pass}"));
            let page_ends = self.link.find('#').unwrap_or(self.link.len());
            self.link.insert_str(page_ends, &format!("?pass={pass}"));
        }
        self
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

/// Shortens `host:7357` to `host`. A URL or an IPv6 address stays as it is.
fn without_default_port(server: &str) -> &str {
    match server.strip_suffix(&format!(":{DEFAULT_PORT}")) {
        Some(host) if !host.contains(['/', ':']) => host,
        _ => server,
    }
}
