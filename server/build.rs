//! Lists the files in `web/`, so that the page is built into the program.

use std::path::Path;
use std::{env, fs, io};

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
            sources.push(format!(
                "Source {{ path: {path:?}, content_type: {content_type:?}, text: include_str!({file:?}) }}"
            ));
        }
    }
    Ok(())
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
