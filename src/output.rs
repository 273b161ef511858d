//! Results on standard output, and errors and progress on standard error.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Result, anyhow};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use nimatron_protocol::printable;
use nimatron_sheets::BYTE_ORDER_MARK;

/// The end of the year 9999, which is the last that can be formatted.
const LATEST_UNIX_MS: u64 = 253_402_300_799_000;

/// Prints lines with their control characters made harmless, since they may hold others' text.
pub fn print_lines(lines: impl IntoIterator<Item = String>) -> io::Result<()> {
    io::stdout().write_all(text_of(lines).as_bytes())
}

/// The same, to a file if there is one.
pub fn write_lines(lines: impl IntoIterator<Item = String>, file: Option<&Path>) -> Result<()> {
    write_text(&text_of(lines), file)
}

/// Writes a result to a file, or with none to standard output.
pub fn write_text(text: &str, file: Option<&Path>) -> Result<()> {
    write_all(open(file)?, text)
}

/// The same for CSV.
pub fn write_csv(csv: &str, file: Option<&Path>) -> Result<()> {
    write_all(open_csv(file)?, csv)
}

fn write_all(mut out: impl Write, text: &str) -> Result<()> {
    out.write_all(text.as_bytes())?;
    Ok(out.flush()?)
}

/// A file for results, or with none standard output. It must be flushed.
pub fn open(file: Option<&Path>) -> Result<Box<dyn Write>> {
    let Some(path) = file else { return Ok(Box::new(BufWriter::new(io::stdout()))) };
    let file = File::create(path).map_err(|error| unwritable(path, &error))?;
    Ok(Box::new(BufWriter::new(NamedFile { file, path: path.into() })))
}

/// The same for CSV. A spreadsheet needs a byte-order mark to read accents, and a program at the
/// end of a pipe does not.
pub fn open_csv(file: Option<&Path>) -> Result<Box<dyn Write>> {
    let mut out = open(file)?;
    if file.is_some() || is_redirected_to_file() {
        write!(out, "{BYTE_ORDER_MARK}")?;
    }
    Ok(out)
}

#[cfg(unix)]
fn is_redirected_to_file() -> bool {
    fs::metadata("/dev/stdout").is_ok_and(|out| out.is_file())
}

#[cfg(windows)]
fn is_redirected_to_file() -> bool {
    winapi_util::file::typ(winapi_util::HandleRef::stdout()).is_ok_and(|kind| kind.is_disk())
}

/// A file whose errors say which it is.
struct NamedFile {
    file: File,
    path: PathBuf,
}

impl Write for NamedFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let named = |error: io::Error| io::Error::other(unwritable(&self.path, &error));
        self.file.write(bytes).map_err(named)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Finds out before a long run whether its results can be written. It changes no file.
pub fn check_writable(path: &Path) -> Result<()> {
    let tried = match fs::metadata(path) {
        Err(_) => File::create(path).and_then(|_| fs::remove_file(path.canonicalize()?)),
        // The reader of a pipe would take its closing for the end.
        Ok(found) if !found.is_file() && !found.is_dir() => Ok(()),
        Ok(_) => File::options().append(true).open(path).map(drop),
    };
    tried.map_err(|error| unwritable(path, &error))
}

/// Copies a file that partial results are about to replace, as `grades.csv` to `grades.csv.1`.
pub fn keep_earlier(file: Option<&Path>) -> Result<()> {
    let has_results = |path: &&Path| path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0);
    let Some(file) = file.filter(has_results) else { return Ok(()) };

    let mut names = (1_u64..).map(|number| file.with_added_extension(number.to_string()));
    let kept = names.find(|name| !name.exists()).expect("a folder has only so many files");
    fs::copy(file, &kept).map_err(|error| unwritable(&kept, &error))?;
    // The terminal may have been closed.
    let _ = writeln!(io::stderr(), "The earlier {} is now {}.", file.display(), kept.display());
    Ok(())
}

/// Makes a folder for results, unless it is there.
pub fn make_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).map_err(|error| unwritable(path, &error))
}

fn unwritable(path: &Path, error: &io::Error) -> anyhow::Error {
    anyhow!("cannot write {} ({error})", path.display())
}

/// Whether the reader of our output has gone, as in `nimatron history | head`.
pub fn is_broken_pipe(error: &anyhow::Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// The lines as one text, with their control characters made harmless.
pub fn text_of(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().map(|line| format!("{}\n", printable(&line))).collect()
}

/// A time such as `2025-03-01 14:05 UTC`.
pub fn date(unix_ms: u64) -> String {
    let time = SystemTime::UNIX_EPOCH + Duration::from_millis(unix_ms.min(LATEST_UNIX_MS));
    let stamp = humantime::format_rfc3339_seconds(time).to_string();
    format!("{} {} UTC", &stamp[..10], &stamp[11..16])
}

/// The line that says why a command has failed.
pub fn error_line(error: &anyhow::Error) -> String {
    format!("error: {}\n", printable(&error.to_string()))
}

/// Prints that line.
pub fn report(error: &anyhow::Error) {
    // There is nowhere left to report that standard error is closed.
    let _ = io::stderr().write_all(error_line(error).as_bytes());
}

/// A bar that shows only on a terminal, and is gone once it is dropped.
pub fn progress_bar(total: u64, unit: &str) -> ProgressBar {
    let template = format!("{{wide_bar}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left");
    let style = ProgressStyle::with_template(&template).expect("the template is sound");
    ProgressBar::new(total).with_style(style).with_finish(ProgressFinish::AndClear)
}
