//! The browser page: its files, the policy that they run under, and the QR codes that it shows.

use percent_encoding::percent_decode_str;
use qrcode::QrCode;
use qrcode::render::svg;

/// Nothing runs or loads but the page's own files, and no string can become markup.
pub(super) const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'; require-trusted-types-for 'script'";

/// Room for any invite, and a bound on the work that a request can cause.
const MAX_LINK_BYTES: usize = 300;

/// The path, content type and text of each file in `web/`.
const FILES: &[(&str, &str, &str)] = include!(concat!(env!("OUT_DIR"), "/web.rs"));

/// The content type and text of the file at a path.
pub(super) fn file(path: &str) -> Option<(&'static str, &'static str)> {
    let path = if path == "/" { "/index.html" } else { path };
    FILES.iter().find(|file| file.0 == path).map(|&(_, content_type, text)| (content_type, text))
}

/// A percent-encoded web link as a QR code, in SVG.
pub(super) fn qr_code(query: &str) -> Option<String> {
    let link = percent_decode_str(query).decode_utf8().ok()?;
    let is_link = link.starts_with("http://") || link.starts_with("https://");
    if !is_link || link.len() > MAX_LINK_BYTES {
        return None;
    }
    Some(QrCode::new(&*link).ok()?.render::<svg::Color>().module_dimensions(1, 1).build())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_page_is_under_150_kb() {
        let bytes: usize = FILES.iter().map(|file| file.2.len()).sum();
        assert!(bytes < 150_000, "{bytes} bytes");
    }

    #[test]
    fn only_the_listed_files_are_served() {
        assert_eq!(file("/").unwrap().0, "text/html; charset=utf-8");
        for path in ["", "/js", "/../Cargo.toml", "//index.html"] {
            assert_eq!(file(path), None, "{path}");
        }
    }

    #[test]
    fn a_qr_code_is_drawn_for_a_short_web_link_alone() {
        let drawn = qr_code("http%3A%2F%2Fnim.example%2F%23K7QF2M").unwrap();
        assert_eq!(Some(&drawn), qr_code("http://nim.example/#K7QF2M").as_ref());
        assert_ne!(Some(&drawn), qr_code("http://nim.example/").as_ref());
        for query in ["", "words", "http://%ff", &format!("http://{}", "a".repeat(MAX_LINK_BYTES))]
        {
            assert_eq!(qr_code(query), None, "{query}");
        }
    }
}
