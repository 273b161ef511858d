//! Lists and compresses the files in `web/`, so that the page is built into the program.

use std::hash::{DefaultHasher, Hasher};
use std::io::Write;
use std::path::Path;
use std::{env, fs, io};

use flate2::Compression;
use flate2::write::GzEncoder;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=web");
    let web = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("web");
    let output = Path::new(&env::var("OUT_DIR")?).join("web.rs");

    let mut sources = Vec::new();
    list_sources(&web, "", &mut sources)?;
    sources.sort();
    fs::write(output, format!("&[{}]", sources.join(",\n")))?;
    Ok(())
}

/// Adds the Rust expression for each file under `folder`, which is served at `folder_path`.
fn list_sources(folder: &Path, folder_path: &str, sources: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let file = entry.path();
        let path = format!("{folder_path}/{}", entry.file_name().display());

        if file.is_dir() {
            list_sources(&file, &path, sources)?;
        } else if let Some(content_type) = content_type(&file) {
            let bytes = fs::read(&file)?;
            let plain = encoded(&bytes);
            let gzip = encoded(&gzip(&bytes)?);
            sources.push(format!(
                "Source {{ path: {path:?}, content_type: {content_type:?}, plain: {plain}, gzip: {gzip} }}"
            ));
        }
    }
    Ok(())
}

/// The Rust expression for some bytes with their ETag.
fn encoded(bytes: &[u8]) -> String {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    let tag = format!("\"{:016x}\"", hasher.finish());
    format!("Encoded {{ bytes: b\"{}\", tag: {tag:?} }}", bytes.escape_ascii())
}

fn gzip(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes)?;
    encoder.finish()
}

/// The content type of a file, if it is of a kind that is served.
fn content_type(file: &Path) -> Option<&'static str> {
    match file.extension()?.to_str()? {
        "html" => Some("text/html; charset=utf-8"),
        "css" => Some("text/css; charset=utf-8"),
        "js" => Some("text/javascript; charset=utf-8"),
        "svg" => Some("image/svg+xml"),
        _ => None,
    }
}
