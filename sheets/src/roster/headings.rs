//! Which columns of a roster hold the names, going by their headings.

// Headings are compared in lower case, and by their letters alone.
const WHOLE_NAME: &[&str] = &[
    BARE_PUPIL,
    "name",
    "names",
    "fullname",
    "displayname",
    "nom",
    "nomcomplet",
    "élève",
    "nombre",
    "alumno",
    "naam",
    "leerling",
    "nome",
    "schüler",
];
const FIRST_NAME: &[&str] = &[
    "first",
    "firstname",
    "firstnames",
    "forename",
    "forenames",
    "givenname",
    "vorname",
    "prénom",
    "prenom",
    "voornaam",
];
const LAST_NAME: &[&str] = &[
    "last",
    "lastname",
    "surname",
    "familyname",
    "nachname",
    "familienname",
    "nomdefamille",
    "apellido",
    "apellidos",
    "achternaam",
    "cognome",
];

/// Words that may stand before any of those, as in "Student name".
const PUPIL: &[&str] = &["student", "pupil", "learner", "child"];
const PUPILS: &[&str] = &["students", "pupils", "learners", "children"];

/// What each of those is compared as when it stands alone.
const BARE_PUPIL: &str = "pupil";

/// Headings that are also people's surnames.
const ALSO_SURNAMES: &[&str] = &["child", "first", "last"];

/// What a row says if it is taken as a header.
pub(super) struct Header {
    /// The columns whose cells make a name, in the order in which to join them.
    pub columns: Vec<usize>,
    /// It could not be a pupil's row, as `Julia,Child` and `Ann Adler,Student` could.
    pub is_sure: bool,
}

impl Header {
    /// Reads a row as a header; `None` if none of its cells heads a column of names.
    pub fn read(row: &[String]) -> Option<Self> {
        let columns = name_columns(row)?;
        let could_be_data = |&column: &usize| {
            let is_surname = ALSO_SURNAMES.contains(&row[column].to_lowercase().as_str());
            let is_role = row.len() > 1 && heading(&row[column]) == BARE_PUPIL;
            is_surname || is_role
        };
        Some(Self { is_sure: !columns.iter().all(could_be_data), columns })
    }
}

fn name_columns(row: &[String]) -> Option<Vec<usize>> {
    let headings = Vec::from_iter(row.iter().map(|cell| heading(cell)));
    // The later words of a list are preferred. So "Name" beats a bare "Student", whose column may
    // hold numbers.
    let find = |known: &[&str]| {
        known.iter().rev().find_map(|word| headings.iter().position(|one| one == word))
    };

    match (find(FIRST_NAME), find(LAST_NAME), find(WHOLE_NAME)) {
        (Some(first), Some(last), _) => Some(vec![first, last]),
        // Beside one half of a name, "Name" is the other half.
        (Some(first), None, Some(last)) | (None, Some(last), Some(first)) => {
            Some(vec![first, last])
        }
        (Some(only), None, None) | (None, Some(only), None) | (None, None, Some(only)) => {
            Some(vec![only])
        }
        (None, None, None) => None,
    }
}

/// What is left of a cell to compare. "Pupil 1" and "Student #" leave nothing that is known.
fn heading(cell: &str) -> String {
    let before_any_note = cell.split('(').next().unwrap_or(cell);
    let text = before_any_note.to_lowercase().replace("'s", "");
    let text = text.trim_matches([' ', ':', '*']);
    if PUPIL.contains(&text) || PUPILS.contains(&text) {
        return BARE_PUPIL.into();
    }

    let letters: String = text.chars().filter(|&c| c.is_alphanumeric() || c == '#').collect();
    let rest = without_prefix(&letters, PUPIL);
    without_prefix(rest, &["legal", "preferred"]).into()
}

fn without_prefix<'a>(text: &'a str, prefixes: &[&str]) -> &'a str {
    prefixes.iter().find_map(|prefix| text.strip_prefix(prefix)).unwrap_or(text)
}
