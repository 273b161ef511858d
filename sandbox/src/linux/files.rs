//! Has Landlock keep this process to its own files and signals.

use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    RulesetError, Scope, path_beneath_rules,
};

/// The first Landlock that can stop a file from being truncated, which came with Linux 6.2.
const NEEDED: ABI = ABI::V3;

/// Devices that hold nobody's data. `/dev/zero` is not for writing, since mapping it so would give
/// memory that cannot be measured.
const READABLE_DEVICES: [&str; 3] = ["/dev/zero", "/dev/random", "/dev/urandom"];

/// From now on, this process and its children can open only these paths and what lies below them.
pub(super) fn restrict(readable: &[PathBuf], scratch: &Path) -> Result<(), RulesetError> {
    let read = AccessFs::from_read(NEEDED);
    let read_and_write = AccessFs::from_all(NEEDED);

    Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(read_and_write)?
        .set_compatibility(CompatLevel::BestEffort)
        .scope(Scope::Signal)?
        .create()?
        .add_rules(path_beneath_rules(readable, read))?
        .add_rules(path_beneath_rules(READABLE_DEVICES, read))?
        .add_rules(path_beneath_rules([scratch, Path::new("/dev/null")], read_and_write))?
        .restrict_self()?;
    Ok(())
}

pub(super) fn can_scope_signals() -> bool {
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement).scope(Scope::Signal).is_ok()
}
