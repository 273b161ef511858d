//! A class, who is in it, and how pupils get in.

use bon::Builder;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::{ErrorCode, Refusal, is_false};

/// A class to open. Its code then works with `join`, `watch`, `unwatch` and `resign`.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct OpenClass {
    /// What to call it.
    pub name: String,
    /// The names that pupils choose from. With none, each pupil gives a name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[builder(default)]
    pub roster: Vec<String>,
    /// Makes a retry safe, as in `create`.
    pub nonce: Option<u64>,
}

/// Names a class.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ClassRef {
    /// Its code, in either letter case.
    pub class: String,
}

impl ClassRef {
    /// The class with this code.
    pub fn new(class: impl Into<String>) -> Self {
        Self { class: class.into() }
    }
}

/// A class now. A teacher who watches it gets this again whenever it changes.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Class {
    /// Its code.
    pub class: String,
    /// Its name.
    pub name: String,
    /// What you are in it.
    pub role: ClassRole,
    /// The name that you have in it as a pupil, or have asked for as an applicant.
    pub you: Option<String>,
    /// Its pupils, in the order in which they were added. An applicant is shown none.
    pub pupils: Vec<Pupil>,
    /// What the teacher has set.
    pub settings: ClassSettings,
    /// How many of its tasks are open. For a pupil, a `task` follows for each.
    pub open_tasks: usize,
    /// For the teacher: who waits to be let in.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[builder(default)]
    pub applicants: Vec<Applicant>,
    /// For the teacher: the codes of the games that are being played, and of those that have ended
    /// since the latest `pair`. A task's or a tournament's game is listed only while it lasts.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[builder(default)]
    pub games: Vec<String>,
    /// For the teacher and the pupils: the code of its latest tournament.
    pub tournament: Option<String>,
}

impl Class {
    /// The most pupils in a class.
    pub const MAX_PUPILS: usize = 500;

    /// Checks that a class can have this many pupils.
    pub fn check_size(pupils: usize) -> Result<(), Refusal> {
        if pupils > Self::MAX_PUPILS {
            let most = Self::MAX_PUPILS;
            let why = format!("A class has at most {most} pupils, and this would have {pupils}.");
            return Err(Refusal::new(ErrorCode::LimitReached, why));
        }
        Ok(())
    }
}

/// What a player is in a class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ClassRole {
    /// They opened it.
    Teacher,
    /// They hold one of its names.
    Pupil,
    /// They wait for the teacher to let them in, for as long as they stay connected.
    Applicant,
    /// A role from a newer server.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// One of the names in a class.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Pupil {
    /// Their number in the class, which stays when their name changes.
    pub pupil: u64,
    /// Their name in the class.
    pub name: String,
    /// Whether a player holds the name.
    pub claimed: bool,
    /// Whether that player has a connection now.
    pub connected: bool,
}

/// Someone who waits for the teacher to let them in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Applicant {
    /// The name that they ask for.
    pub name: String,
    /// Another player holds that name, and they would take it over with its results.
    #[serde(default, skip_serializing_if = "is_false")]
    #[builder(default)]
    pub returning: bool,
}

/// What a teacher has set for a class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[non_exhaustive]
pub struct ClassSettings {
    /// Nobody can join, but for a pupil whom the teacher lets back in.
    pub locked: bool,
    /// Whoever joins waits for the teacher to let them in.
    pub approval: bool,
    /// Pupils can neither answer, move nor chat, and no clock of the class runs.
    pub paused: bool,
    /// Whether pupils may chat.
    pub chat: bool,
    /// When pupils may have the server's help.
    pub help: Help,
}

/// When a class's pupils may have hints, analyses, reviews, lessons and the AI's moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Help {
    /// At no time. The lessons and games that the teacher sets are still open to them.
    Never,
    /// Only while the class has no open task.
    #[default]
    BetweenTasks,
    /// At any time.
    Always,
    /// A choice from a newer server.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// For a class's pupils: the teacher has changed its settings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct SettingsChanged {
    /// The class's code.
    pub class: String,
    /// The settings now.
    pub settings: ClassSettings,
}

/// A class in a `welcome`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct ClassListing {
    /// Its code.
    pub class: String,
    /// Its name.
    pub name: String,
    /// What the player is in it.
    pub role: ClassRole,
}

/// What someone who has the code of a class needs to know to join it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Roster {
    /// The class's code.
    pub class: String,
    /// The class's name.
    pub name: String,
    /// The names to choose from. There are none if pupils give their own, or the class is locked.
    pub names: Vec<RosterName>,
    /// Only a `join` with `reclaim` can get in.
    #[serde(default, skip_serializing_if = "is_false")]
    #[builder(default)]
    pub locked: bool,
}

/// A name on a roster.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct RosterName {
    /// The name.
    pub name: String,
    /// Whether a player holds it.
    pub claimed: bool,
}

/// You are no longer in a class, or no longer wait to get in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct LeftClass {
    /// The class's code.
    pub class: String,
    /// Why, as a sentence.
    pub text: String,
}

/// A list of pupils as a school exports it, or as someone has typed it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct RosterText {
    /// The list: a name a line, or a table with a row for each pupil.
    pub text: String,
}

/// The names that a list of pupils holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[non_exhaustive]
pub struct Names {
    /// The names, in order.
    pub names: Vec<String>,
}
