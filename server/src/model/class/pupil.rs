//! A pupil is a name in a class, which one player at a time may hold.

use nimatron_protocol::{ErrorCode, Refusal};
use unicode_normalization::UnicodeNormalization;

use crate::model::{Player, PlayerId, check_name};

/// What a pupil who has been removed is called in their class's tournaments.
pub(crate) const FORMER_PUPIL: &str = "Former pupil";

/// Real names are longer than those that players choose.
const NAME_CHARS: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Pupil {
    pub id: PlayerId,
    pub name: PupilName,
    /// The player whose connections act for the pupil.
    pub holder: Option<PlayerId>,
}

impl Pupil {
    /// The pupil, as games and tournaments refer to them.
    pub fn player(&self) -> Player {
        Player { id: self.id, name: self.name.text.clone(), bot: false }
    }
}

/// A pupil's name. Two are the same if they differ only in letter case. A roster may well have both
/// an Ian and a Lan, so names that merely look alike are not.
#[derive(Clone, Debug)]
pub(crate) struct PupilName {
    pub text: String,
    folded: String,
}

impl PupilName {
    /// Tidies a name, or says what is wrong with it.
    pub fn checked(asked: &str) -> Result<Self, Refusal> {
        check_name(asked, NAME_CHARS).map(Self::new)
    }

    /// The names of a roster, of which no two may be the same.
    pub fn checked_list(asked: &[String]) -> Result<Vec<Self>, Refusal> {
        let mut names = Vec::new();
        for (number, text) in (1..).zip(asked) {
            let name = Self::checked(text).map_err(|why| {
                Refusal::new(why.code, format!("Name {number} in the list: {why}"))
            })?;
            if names.contains(&name) {
                let why = format!(
                    "The list has {} twice. If they are two pupils, add an initial to one.",
                    name.text
                );
                return Err(Refusal::new(ErrorCode::BadName, why));
            }
            names.push(name);
        }
        Ok(names)
    }

    pub fn new(text: String) -> Self {
        // A tablet's keyboard curls an apostrophe.
        let folded = text.nfkc().collect::<String>().to_lowercase().replace('’', "'");
        Self { text, folded }
    }
}

impl PartialEq for PupilName {
    fn eq(&self, other: &Self) -> bool {
        self.folded == other.folded
    }
}
