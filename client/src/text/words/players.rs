//! A player's profile, name and devices in words.

use nimatron_protocol::{Account, Link, PastMatch, Profile, SeatKind, Welcome, counted, span};

use super::lists::past_game;

/// A profile, a line at a time.
pub fn profile(profile: &Profile) -> Vec<String> {
    let name = &profile.name;
    let kind = if profile.kind == SeatKind::Bot { " (a bot)" } else { "" };
    let mut lines = vec![match &profile.rating {
        Some(rated) => format!(
            "{name}{kind} is rated {}{}, and is number {} on the leaderboard.",
            rated.rating,
            if rated.provisional { ", which is still uncertain" } else { "" },
            rated.rank
        ),
        None => format!("{name}{kind} has no rating yet."),
    }];

    match &profile.against_you {
        Some(results) if results.won + results.lost > 0 => lines.push(format!(
            "Against you, {name} has won {} and lost {}.",
            counted(results.won, "game"),
            results.lost
        )),
        Some(_) => lines.push("You have not played each other yet.".into()),
        None => {}
    }

    if !profile.matches.is_empty() {
        lines.push("Rated matches, the latest first:".into());
        lines.extend(profile.matches.iter().map(|past| format!("  {}", past_match(past))));
    }
    if !profile.games.is_empty() {
        lines.push("Recent games:".into());
        let games = profile.games.iter();
        lines.extend(games.map(|game| format!("  {}  {}", game.listing.game, past_game(game))));
    }
    lines
}

/// Such as `won 2-0 against bob: 1662 (+162)`.
fn past_match(past: &PastMatch) -> String {
    let result = match past.won {
        0 => "lost 0-2",
        1 => "drew 1-1",
        _ => "won 2-0",
    };
    format!("{result} against {}: {}", past.opponent, new_rating(past))
}

fn new_rating(past: &PastMatch) -> String {
    let change = past.rating_after.cast_signed() - past.rating_before.cast_signed();
    format!("{} ({change:+})", past.rating_after)
}

/// What the match that ended with this game did to the player's own rating.
pub(crate) fn rating_change(own: &Profile, game: &str) -> String {
    match own.matches.iter().find(|past| past.game == game) {
        Some(past) => format!("Your rating is now {}.", new_rating(past)),
        None => "No move was made, so the match is not rated.".into(),
    }
}

/// Why a new player has a suffix, if they have one.
pub fn name_taken(welcome: &Welcome) -> Option<String> {
    let asked = welcome.taken.as_ref()?;
    Some(format!("The name {asked} is taken, so you are {}.", welcome.name))
}

/// What a player must know about a link code.
pub fn link_warning(link: &Link) -> String {
    format!(
        "It works once, within {}. Whoever uses it becomes this player, so show it to nobody else.",
        span(link.valid_ms)
    )
}

/// How many devices a player has.
pub(crate) fn devices(account: &Account) -> String {
    match account.devices {
        1 => "This is your only device.".into(),
        count => format!("You are signed in on {count} devices, this one included."),
    }
}
