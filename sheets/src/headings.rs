//! Which columns of a roster hold the names, going by their headings.

// Headings are compared in lower case, and by their letters alone.
const WHOLE_NAME: &[&str] = &[
    "",
    "s",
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

/// The columns whose cells make a name, in the order in which to join them, if this row is a header.
pub(crate) fn name_columns(row: &[String]) -> Option<Vec<usize>> {
    let headings: Vec<Option<String>> = row.iter().map(|cell| heading(cell)).collect();
    let find = |known: &[&str]| {
        // "Name" comes before a bare "Student", which may hold a number.
        known
            .iter()
            .rev()
            .find_map(|&word| headings.iter().position(|one| one.as_deref() == Some(word)))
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

/// What is left of a cell to compare, if it could be a heading. "Pupil 1" is somebody's name.
fn heading(cell: &str) -> Option<String> {
    let before_any_note = cell.split('(').next().unwrap_or(cell).to_lowercase().replace("'s", "");
    let letters: String = before_any_note.chars().filter(|c| c.is_alphanumeric()).collect();
    if letters.len() < 3 || cell.contains('#') {
        return None;
    }
    let rest = PUPIL.iter().find_map(|word| letters.strip_prefix(word)).unwrap_or(&letters);
    let is_initial = rest.len() == 1 && cell.contains(' ');
    let rest =
        ["legal", "preferred"].iter().find_map(|word| rest.strip_prefix(word)).unwrap_or(rest);
    (!is_initial).then(|| rest.into())
}
