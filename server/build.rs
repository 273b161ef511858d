//! Lists the files in `web/`, so that the page is built into the program.

use std::path::Path;
use std::{env, fs, io};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=web");
    let mut entries = Vec::new();
    list(&Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("web"), "", &mut entries)?;
    entries.sort();
    fs::write(Path::new(&env::var("OUT_DIR")?).join("web.rs"), format!("&[{}]", entries.concat()))?;
    Ok(())
}

fn list(folder: &Path, route: &str, entries: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (file, route) = (entry.path(), format!("{route}/{}", entry.file_name().display()));
        let content_type = match file.extension().and_then(|extension| extension.to_str()) {
            _ if file.is_dir() => {
                list(&file, &route, entries)?;
                continue;
            }
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("js") => "text/javascript; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => continue,
        };
        entries.push(format!("({route:?}, {content_type:?}, include_str!({file:?})),\n"));
    }
    Ok(())
}
