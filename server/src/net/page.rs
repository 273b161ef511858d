//! The browser page: its files, the policy that they run under, and the QR codes that it shows.

use std::collections::HashMap;
use std::io::{self, Write};
use std::sync::LazyLock;

use flate2::Compression;
use flate2::write::GzEncoder;
use hyper::HeaderMap;
use hyper::header::{self, HeaderValue};
use percent_encoding::percent_decode_str;
use qrcode::QrCode;
use qrcode::render::svg;

/// Nothing runs or loads but the page's own files, and no string can become markup.
pub(super) const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'; require-trusted-types-for 'script'";

/// Room for any invite, and a bound on the work that a request can cause.
const MAX_LINK_BYTES: usize = 300;

/// A file in `web/`, which `build.rs` has built into the program.
struct Source {
    path: &'static str,
    content_type: &'static str,
    text: &'static str,
}

const SOURCES: &[Source] = include!(concat!(env!("OUT_DIR"), "/web.rs"));

/// Each file's text in gzip, by path. All are compressed once, when the first is asked for.
static GZIPPED: LazyLock<HashMap<&str, Vec<u8>>> = LazyLock::new(|| {
    SOURCES
        .iter()
        .map(|source| (source.path, gzip(source.text).expect("writing to memory cannot fail")))
        .collect()
});

/// One of the page's files, in the form in which it is sent to one client.
pub(super) struct File {
    pub content_type: &'static str,
    pub body: &'static [u8],
    /// The headers that say how the body is encoded.
    pub headers: HeaderMap,
}

/// The file at a path, in gzip if the request's headers accept that.
pub(super) fn file(path: &str, request_headers: &HeaderMap) -> Option<File> {
    let path = if path == "/" { "/index.html" } else { path };
    let source = SOURCES.iter().find(|source| source.path == path)?;

    let mut headers = HeaderMap::new();
    headers.insert(header::VARY, HeaderValue::from_static("Accept-Encoding"));
    let body = if accepts_gzip(request_headers) {
        headers.insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
        &GZIPPED[source.path]
    } else {
        source.text.as_bytes()
    };
    Some(File { content_type: source.content_type, body, headers })
}

fn gzip(text: &str) -> io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(text.as_bytes())?;
    encoder.finish()
}

/// Whether `Accept-Encoding` allows gzip, by name or by `*`, and does not prefer the plain text.
fn accepts_gzip(request_headers: &HeaderMap) -> bool {
    let weight = |coding| encoding_weight(request_headers, coding);
    let gzip = weight("gzip").or(weight("*")).unwrap_or(0.0);
    gzip > 0.0 && gzip >= weight("identity").unwrap_or(0.0)
}

/// The weight that `Accept-Encoding` gives a coding, as in `gzip;q=0.5`, if it lists that coding.
fn encoding_weight(request_headers: &HeaderMap, coding: &str) -> Option<f32> {
    let entries = request_headers
        .get_all(header::ACCEPT_ENCODING)
        .iter()
        .filter_map(|line| line.to_str().ok())
        .flat_map(|line| line.split(','));
    for entry in entries {
        let (name, parameter) = entry.split_once(';').unwrap_or((entry, "q=1"));
        if name.trim().eq_ignore_ascii_case(coding) {
            let weight = parameter.trim().trim_start_matches(['q', 'Q', '=']);
            return Some(weight.parse().unwrap_or(0.0));
        }
    }
    None
}

/// A percent-encoded web link as a QR code, in SVG.
pub(super) fn qr_code(query: &str) -> Option<String> {
    let link = percent_decode_str(query).decode_utf8().ok()?;
    let is_link = link.starts_with("http://") || link.starts_with("https://");
    if !is_link || link.len() > MAX_LINK_BYTES {
        return None;
    }
    let code = QrCode::new(&*link).ok()?;
    Some(code.render::<svg::Color>().module_dimensions(1, 1).build())
}

#[cfg(test)]
mod tests {
    use flate2::read::GzDecoder;

    use super::*;

    fn accepting(encodings: &'static str) -> HeaderMap {
        HeaderMap::from_iter([(header::ACCEPT_ENCODING, HeaderValue::from_static(encodings))])
    }

    /// A first visit fetches every file. The browser's tests measure one on the wire.
    #[test]
    fn the_files_are_under_120_kb_as_a_browser_gets_them() {
        let browser = accepting("gzip, deflate");
        let bytes: usize =
            SOURCES.iter().map(|source| file(source.path, &browser).unwrap().body.len()).sum();
        assert!(bytes < 120_000, "{bytes} bytes");
    }

    #[test]
    fn each_file_has_the_same_text_compressed_and_plain() {
        for source in SOURCES {
            let compressed = file(source.path, &accepting("gzip")).unwrap();
            assert_eq!(io::read_to_string(GzDecoder::new(compressed.body)).unwrap(), source.text);

            let plain = file(source.path, &HeaderMap::new()).unwrap();
            assert_eq!(plain.body, source.text.as_bytes());
        }
    }

    #[test]
    fn gzip_is_sent_only_to_a_client_that_accepts_it() {
        for (encodings, is_gzipped) in [
            ("gzip, deflate, br, zstd", true),
            ("br;q=1.0, GZIP ; Q=0.5", true),
            ("*", true),
            ("", false),
            ("br", false),
            ("gzip;q=0", false),
            ("*, gzip;q=0.000", false),
            ("gzip;q=much", false),
            ("gzip;q=0.1, identity", false),
        ] {
            let headers = file("/", &accepting(encodings)).unwrap().headers;
            assert_eq!(headers.contains_key(header::CONTENT_ENCODING), is_gzipped, "{encodings}");
            assert_eq!(headers[header::VARY], "Accept-Encoding");
        }
    }

    #[test]
    fn only_the_listed_files_are_served() {
        let no_headers = HeaderMap::new();
        assert_eq!(file("/", &no_headers).unwrap().content_type, "text/html; charset=utf-8");
        for path in ["", "/js", "/../Cargo.toml", "//index.html"] {
            assert!(file(path, &no_headers).is_none(), "{path}");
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
