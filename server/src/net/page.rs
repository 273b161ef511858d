//! The browser page: its files, and the policy that they run under.

use hyper::HeaderMap;
use hyper::header::{self, HeaderName, HeaderValue};

/// A script, style sheet or picture that is opened on its own may do nothing.
pub(super) const POLICY_FOR_PARTS: &str = "default-src 'none'";

/// Nothing runs or loads but the page's own files, and no string can become markup.
///
/// The sockets at `own_sites` are named, since in Safari before 15.4 `'self'` does not cover them.
pub(super) fn policy(own_sites: &[String]) -> HeaderValue {
    let is_nameable = |site: &&String| {
        !site.is_empty() && site.chars().all(|c| c.is_ascii_alphanumeric() || ".-:".contains(c))
    };
    let sites = own_sites.iter().filter(is_nameable);
    let sockets: String = sites.map(|site| format!(" ws://{site} wss://{site}")).collect();

    let policy = format!(
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
         connect-src 'self'{sockets}; base-uri 'none'; form-action 'none'; \
         frame-ancestors 'none'; require-trusted-types-for 'script'"
    );
    policy.try_into().expect("it is printable ASCII")
}

/// A file in `web/`, which `build.rs` has built into the program.
struct Source {
    path: &'static str,
    content_type: &'static str,
    plain: Encoded,
    gzip: Encoded,
}

/// A file's bytes in one encoding, with their ETag.
struct Encoded {
    bytes: &'static [u8],
    tag: &'static str,
}

static SOURCES: &[Source] = include!(concat!(env!("OUT_DIR"), "/web.rs"));

/// One of the page's files, in the form in which it is sent to one client.
pub(super) struct File {
    pub content_type: &'static str,
    /// There is none if the client has it already.
    pub body: Option<&'static [u8]>,
    /// The headers that say which version of the file this is, and how it is encoded.
    pub headers: HeaderMap,
}

/// Whether the page loads a file from this path.
pub(super) fn is_part(path: &str) -> bool {
    path != "/index.html" && SOURCES.iter().any(|source| source.path == path)
}

/// The file at a path, in gzip if the request's headers accept that.
pub(super) fn file(path: &str, request_headers: &HeaderMap) -> Option<File> {
    let path = if path == "/" { "/index.html" } else { path };
    let source = SOURCES.iter().find(|source| source.path == path)?;
    let is_gzipped = accepts_gzip(request_headers);
    let encoded = if is_gzipped { &source.gzip } else { &source.plain };
    let body = (!is_cached(request_headers, encoded.tag)).then_some(encoded.bytes);

    let mut headers = HeaderMap::new();
    headers.insert(header::VARY, HeaderValue::from_static("Accept-Encoding"));
    headers.insert(header::ETAG, HeaderValue::from_static(encoded.tag));
    if is_gzipped && body.is_some() {
        headers.insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
    }
    Some(File { content_type: source.content_type, body, headers })
}

/// Whether `If-None-Match` names this tag. A proxy may have marked it as weak, with `W/`.
fn is_cached(request_headers: &HeaderMap, tag: &str) -> bool {
    entries(request_headers, header::IF_NONE_MATCH)
        .any(|entry| entry == "*" || entry.trim_start_matches("W/") == tag)
}

/// The entries of a header that is a list.
fn entries(headers: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    let lines = headers.get_all(name).into_iter().filter_map(|line| line.to_str().ok());
    lines.flat_map(|line| line.split(',')).map(str::trim)
}

/// Whether `Accept-Encoding` allows gzip, by name or by `*`, and does not prefer the plain text.
fn accepts_gzip(request_headers: &HeaderMap) -> bool {
    let weight = |coding| encoding_weight(request_headers, coding);
    let gzip = weight("gzip").or(weight("*")).unwrap_or(0.0);
    gzip > 0.0 && gzip >= weight("identity").unwrap_or(0.0)
}

/// The weight that `Accept-Encoding` gives a coding, as in `gzip;q=0.5`, if it lists that coding.
fn encoding_weight(request_headers: &HeaderMap, coding: &str) -> Option<f32> {
    for entry in entries(request_headers, header::ACCEPT_ENCODING) {
        let (name, parameter) = entry.split_once(';').unwrap_or((entry, "q=1"));
        if name.trim().eq_ignore_ascii_case(coding) {
            let weight = parameter.trim().trim_start_matches(['q', 'Q', '=']);
            return Some(weight.parse().unwrap_or(0.0));
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use flate2::read::GzDecoder;

    use super::*;

    fn accepting(encodings: &'static str) -> HeaderMap {
        HeaderMap::from_iter([(header::ACCEPT_ENCODING, HeaderValue::from_static(encodings))])
    }

    /// It fetches all but what `lazy.js` loads. The browser's tests measure one on the wire.
    #[test]
    fn a_first_visit_needs_under_120_kb_of_files() {
        let lazy = ["/js/views/teach/", "/js/views/pupil/", "/css/class.css"];
        let first =
            SOURCES.iter().filter(|one| !lazy.iter().any(|path| one.path.starts_with(path)));
        let bytes: usize = first.map(|source| source.gzip.bytes.len()).sum();
        assert!(bytes < 120_000, "{bytes} bytes");
    }

    #[test]
    fn each_file_has_the_same_text_compressed_and_plain() {
        for source in SOURCES {
            let compressed = file(source.path, &accepting("gzip")).unwrap();
            let mut unpacked = Vec::new();
            GzDecoder::new(compressed.body.unwrap()).read_to_end(&mut unpacked).unwrap();

            let plain = file(source.path, &HeaderMap::new()).unwrap();
            let on_disk = format!("{}/web{}", env!("CARGO_MANIFEST_DIR"), source.path);
            assert_eq!(plain.body.unwrap(), std::fs::read(on_disk).unwrap());
            assert_eq!(plain.body.unwrap(), unpacked);
        }
    }

    #[test]
    fn a_file_is_not_sent_to_a_client_that_names_its_tag() {
        let tag = |path, encodings| {
            let headers = file(path, &accepting(encodings)).unwrap().headers;
            headers[header::ETAG].to_str().unwrap().to_owned()
        };
        let own = tag("/", "gzip");
        for (named, is_sent) in [
            (own.clone(), false),
            (format!("\"old\", W/{own}"), false),
            ("*".into(), false),
            (tag("/", "identity"), true),
            (tag("/icon.svg", "gzip"), true),
        ] {
            let mut headers = accepting("gzip");
            headers.insert(header::IF_NONE_MATCH, named.parse().unwrap());
            assert_eq!(file("/", &headers).unwrap().body.is_some(), is_sent, "{named}");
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
    fn the_policy_names_the_sockets_of_our_own_sites_and_no_other_text() {
        let sites = ["10.0.0.5:7357", "nim.example.org", "x; script-src *", "[::1]:7357", ""];
        let policy = policy(&sites.map(String::from));
        let expected = "connect-src 'self' ws://10.0.0.5:7357 wss://10.0.0.5:7357 \
            ws://nim.example.org wss://nim.example.org; base-uri";
        assert!(policy.to_str().unwrap().contains(expected), "{policy:?}");
    }

    #[test]
    fn only_the_listed_files_are_served() {
        let no_headers = HeaderMap::new();
        assert_eq!(file("/", &no_headers).unwrap().content_type, "text/html; charset=utf-8");
        for path in ["", "/js", "/../Cargo.toml", "//index.html"] {
            assert!(file(path, &no_headers).is_none(), "{path}");
        }
    }
}
