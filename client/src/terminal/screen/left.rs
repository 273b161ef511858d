//! The ways out of a server.

/// How a player left a server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Left {
    /// Back to whatever came before.
    Back,
    /// Out of the program.
    Quit,
    /// To come back as another player, with a link code.
    Link,
}
