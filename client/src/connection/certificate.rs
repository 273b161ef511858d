//! Says what is wrong with a server's certificate, and what to do about it.

use std::path::Path;
use std::time::{Duration, UNIX_EPOCH};

use nimatron_protocol::printable;
use rustls::pki_types::UnixTime;
use rustls::{CertificateError, OtherError};

/// How many of a certificate's names are shown. It may have hundreds.
const NAMES_SHOWN: usize = 3;

/// The cause and the remedy. `ca` is the file of certificates that we trust, if one was given.
pub(super) fn explain(error: &CertificateError, ca: Option<&Path>) -> String {
    match error {
        CertificateError::UnknownIssuer | CertificateError::BadSignature => unknown_authority(ca),
        CertificateError::NotValidForNameContext { expected, presented } => {
            wrong_name(&expected.to_str(), presented)
        }
        CertificateError::ExpiredContext { not_after, .. } => format!(
            "its certificate expired on {}; ask its host to renew it, or check this machine's clock",
            date(*not_after)
        ),
        CertificateError::NotValidYetContext { not_before, .. } => format!(
            "its certificate is not valid until {}; check the clocks of this machine and the server",
            date(*not_before)
        ),
        CertificateError::InvalidPurpose | CertificateError::InvalidPurposeContext { .. } => {
            "its certificate is not meant for a server; ask its host for one with serverAuth".into()
        }
        CertificateError::Other(OtherError(cause))
            if cause.downcast_ref() == Some(&webpki::Error::CaUsedAsEndEntity) =>
        {
            "its certificate is an authority's, not a server's; ask its host to make one with \
             CA:FALSE, or for a copy of this one to give with --ca"
                .into()
        }
        CertificateError::Other(OtherError(cause)) => unusable(cause),
        other => unusable(other),
    }
}

fn unknown_authority(ca: Option<&Path>) -> String {
    let cause = match ca {
        Some(file) => format!("is not in {}, nor signed by an authority there", file.display()),
        None => "is signed by an unknown authority".into(),
    };
    format!("its certificate {cause}; get the certificate from its host, and give it with --ca")
}

fn wrong_name(wanted: &str, presented: &[String]) -> String {
    let names: Vec<&str> = presented.iter().filter_map(|name| bare_name(name)).collect();
    if names.is_empty() {
        return format!(
            "its certificate names no server; ask its host for one with {wanted} as a subjectAltName"
        );
    }

    let mut listed = names[..names.len().min(NAMES_SHOWN)].join(", ");
    if names.len() > NAMES_SHOWN {
        listed += " and others";
    }
    format!(
        "its certificate is for {}, not for {wanted}; connect by a name that it has, or ask its \
         host to add this one",
        printable(&listed)
    )
}

/// The name within `DnsName("example.org")` or `IpAddress(192.168.1.20)`, as rustls gives them.
fn bare_name(name: &str) -> Option<&str> {
    let inner = name.strip_prefix("DnsName(").or_else(|| name.strip_prefix("IpAddress("))?;
    Some(inner.strip_suffix(')')?.trim_matches('"'))
}

fn unusable(cause: impl std::fmt::Display) -> String {
    format!("its certificate cannot be used ({cause}); ask its host to make a new one")
}

/// Such as `2026-03-01 at 12:00 UTC`. A certificate's years have four digits, as the format needs.
fn date(time: UnixTime) -> String {
    let time = UNIX_EPOCH + Duration::from_secs(time.as_secs());
    let text = humantime::format_rfc3339_seconds(time).to_string();
    format!("{} at {} UTC", &text[..10], &text[11..16])
}
