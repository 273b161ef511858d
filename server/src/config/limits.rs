//! The limits that a host can set.

use std::time::Duration;

const MINUTE: Duration = Duration::from_secs(60);
const DAY: Duration = Duration::from_secs(24 * 60 * 60);

/// The bounds on what clients can make a server do. Each default is above what real use brings.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// Connections in all; 0 for no limit.
    pub connections: usize,
    /// Connections from one address. 0 lifts this and every other limit by address.
    pub connections_per_address: usize,
    /// Requests a second on one connection, past which it is slowed; 0 for no limit.
    pub requests_per_second: u32,
    /// Requests of one connection whose answers are not yet written, past which it is not read.
    pub requests_in_flight: usize,
    /// Unsent bytes for one connection, past which it is dropped.
    pub outbox_bytes: usize,
    /// Unsent bytes in all, past which the connections that are furthest behind are dropped.
    pub unsent_bytes: usize,
    /// A player's unfinished games and seeks together, and the games that one connection watches.
    pub games_per_player: usize,
    /// About how much memory all unfinished games and seeks may take, in bytes; 0 for no limit.
    pub game_bytes: usize,
    /// Unfinished tournaments in all.
    pub tournaments: usize,
    /// Unfinished tournaments that one player has made.
    pub tournaments_per_player: usize,
    /// About how much memory all classes may take, in bytes.
    pub class_bytes: usize,
    /// Classes that one player teaches.
    pub classes_per_teacher: usize,
    /// Moves in one game, at which it is aborted.
    pub plies: u64,
    /// Characters in a name.
    pub name_chars: usize,
    /// Characters in a line of chat.
    pub chat_chars: usize,
    /// Lines of chat a minute from one player.
    pub chat_lines: u32,
    /// Wrong game codes a minute from one player.
    pub guesses_per_player: u32,
    /// Wrong game codes a minute from one address, and as many wrong keys up to 300. The default
    /// is more than thirty players can use up.
    pub guesses_per_address: u32,
    /// Wrong link codes a minute from one address, even if its other limits are lifted.
    pub link_guesses: u32,
    /// Changes of name a minute by one player.
    pub renames: u32,
    /// Unanswered challenges to one player. Half of them may be from one address, and three from
    /// one player.
    pub challenges: usize,
    /// Challenges a minute from one address to one player that end without being accepted.
    pub failed_challenges: u32,
    /// Steps of search for one analysis or one move of the AI.
    pub search_steps: u64,
    /// The longest initial time or increment on a clock.
    pub clock: Duration,
    /// The time to say `hello`, or to send the head of an HTTP request.
    pub hello: Duration,
    /// The time between heartbeats on a connection that answers them.
    pub heartbeat: Duration,
    /// How long such a connection may be silent, and how long any may refuse what is written.
    pub silence: Duration,
    /// How long a table waits for an absent player on their turn; zero for no limit.
    pub grace: Duration,
    /// How long a game waits when nobody else is kept waiting, and how long seats stay open.
    pub deserted: Duration,
    /// How long the offer of a rematch stands.
    pub rematch: Duration,
    /// How long a challenge stands, and how long its game then waits for a player who is away.
    pub challenge: Duration,
    /// How long a link code is good for.
    pub link: Duration,
    /// How long a player who never finished a game is remembered.
    pub idle_guest: Duration,
}

impl Limits {
    /// The most wrong keys a minute from one address, however many wrong codes it may try.
    pub const MOST_KEY_GUESSES: u32 = 300;

    /// Whether an address has limits of its own, beside those on its players.
    pub(crate) fn has_address_limits(&self) -> bool {
        self.connections_per_address > 0
    }

    /// How many wrong codes an address may try in a minute.
    pub(crate) fn address_guesses(&self) -> u32 {
        if self.has_address_limits() { self.guesses_per_address } else { u32::MAX }
    }

    /// How many wrong keys it may try.
    pub(crate) fn key_guesses(&self) -> u32 {
        if self.has_address_limits() {
            self.guesses_per_address.min(Self::MOST_KEY_GUESSES)
        } else {
            u32::MAX
        }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            connections: 20_000,
            connections_per_address: 512,
            requests_per_second: 10_000,
            requests_in_flight: 32,
            outbox_bytes: 8 << 20,
            unsent_bytes: 64 << 20,
            games_per_player: 200,
            game_bytes: 96 << 20,
            tournaments: 200,
            tournaments_per_player: 5,
            class_bytes: 64 << 20,
            classes_per_teacher: 50,
            plies: 100_000,
            name_chars: 32,
            chat_chars: 280,
            chat_lines: 30,
            guesses_per_player: 30,
            guesses_per_address: 1000,
            link_guesses: 30,
            renames: 5,
            challenges: 20,
            failed_challenges: 10,
            search_steps: nimatron_engine::Budget::DEFAULT_STEPS,
            clock: 30 * DAY,
            hello: Duration::from_secs(30),
            heartbeat: Duration::from_secs(10),
            silence: Duration::from_secs(25),
            grace: 5 * MINUTE,
            deserted: DAY,
            rematch: 2 * MINUTE,
            challenge: 7 * DAY,
            link: 10 * MINUTE,
            idle_guest: 30 * DAY,
        }
    }
}
