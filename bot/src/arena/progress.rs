//! What an arena reports while it runs.

/// What an arena reports while it runs.
#[derive(Debug)]
#[non_exhaustive]
pub enum Progress {
    /// So many games have been played.
    Played(u64),
    /// A program failed a turn.
    Failed {
        /// Its name.
        name: String,
        /// The cause and the position, on several lines.
        failure: String,
    },
    /// A program plays no more.
    SetAside {
        /// Its name.
        name: String,
        /// Why, on one line.
        reason: String,
    },
}
