//! What a teacher does with a class, beside setting it tasks.

use bon::Builder;
use nimatron_engine::Position;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::{Help, Strict};

/// A change to a class that you teach. Making it twice does no more than making it once.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Manage {
    /// The class's code.
    pub class: String,
    /// What to do.
    pub change: ClassChange,
}

/// What a teacher can change.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum ClassChange {
    /// Changes some of the settings.
    Settings(SettingChanges),
    /// Adds those of these names that the class lacks. From then on it has a roster.
    Add {
        /// The names.
        names: Vec<String>,
    },
    /// Lets applicants in.
    Admit {
        /// The names that they have asked for.
        names: Vec<String>,
    },
    /// Sends an applicant away.
    TurnAway {
        /// The name that they have asked for.
        name: String,
    },
    /// Gives a pupil another name.
    Rename {
        /// The pupil's number.
        pupil: u64,
        /// The new name.
        name: String,
    },
    /// Takes names from the players who hold them, so that they can be claimed again.
    Release {
        /// The pupils' numbers.
        pupils: Vec<u64>,
    },
    /// Erases a pupil, with their answers, games and chat.
    Remove {
        /// The pupil's number.
        pupil: u64,
    },
    /// Takes no more answers to some tasks.
    Close {
        /// Their numbers.
        tasks: Vec<u64>,
    },
    /// Calls off the class's tournament, and its games but for those of tasks.
    EndGames,
    /// Erases the class and all that is in it. Answered with `done`.
    Delete,
}

/// Changes to a class's settings. What is left out stays as it is.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[non_exhaustive]
pub struct SettingChanges {
    /// Whether nobody can join.
    pub locked: Option<bool>,
    /// Whether whoever joins waits to be let in.
    pub approval: Option<bool>,
    /// Whether the pupils' screens are paused.
    pub paused: Option<bool>,
    /// Whether pupils may chat.
    pub chat: Option<bool>,
    /// When pupils may have the server's help.
    pub help: Option<Help>,
}

/// A round of games, for the pupils who are connected and not playing one already.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Pair {
    /// The class's code.
    pub class: String,
    /// Who plays whom; by default, `random`.
    pub by: Option<PairBy>,
    /// Where each game starts; by default, the default game.
    #[builder(into)]
    pub position: Option<Strict<Position>>,
    /// Makes a retry safe.
    pub nonce: Option<u64>,
}

/// Who plays whom in a round. An odd one out plays the AI.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PairBy {
    /// By lot.
    #[default]
    Random,
    /// Those who have had about as many tasks right at the first try play each other.
    Level,
    /// Each pupil plays the teacher, and moves first.
    Teacher,
}

/// Which page of a class's chat.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct ClassChatQuery {
    /// The class's code.
    pub class: String,
    /// The `next` of the page before.
    pub before: Option<u64>,
}

/// A page of what has been said in a class's games.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct ClassChat {
    /// The class's code.
    pub class: String,
    /// The lines, the latest first.
    pub lines: Vec<ClassChatLine>,
    /// If there are earlier ones: what to send as `before`.
    pub next: Option<u64>,
}

/// A line that a pupil has said in one of a class's games.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct ClassChatLine {
    /// The game's code.
    pub game: String,
    /// The pupil's name.
    pub name: String,
    /// What they said.
    pub text: String,
    /// When, in Unix time.
    pub at_ms: u64,
}
