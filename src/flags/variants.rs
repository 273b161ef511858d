//! Reads the names of variants.

use nimatron_engine::Board;

/// Reads a variant's name in any letter case.
pub fn parse_variant(text: &str) -> Result<String, String> {
    let name = text.trim().to_lowercase();
    if !Board::VARIANTS.contains(&name.as_str()) {
        return Err(format!("use {}", Board::VARIANTS.join(", ")));
    }
    Ok(name)
}

/// Reads names with commas between them, or `all`.
pub fn parse_variants(text: &str) -> Result<Vec<String>, String> {
    if text.trim().eq_ignore_ascii_case("all") {
        return Ok(Board::VARIANTS.iter().map(|&name| name.into()).collect());
    }
    text.split(',').map(|name| parse_variant(name).map_err(|why| why + " or all")).collect()
}
