//! On small made-up crates, the check finds each kind of circle and invents none.

use std::path::Path;

use nimatron_layout::{circles, imports};

/// The imports in the circles of a crate that is given as its files' names and texts.
fn circular_imports(files: &[(&str, &str)]) -> Vec<String> {
    let read = |wanted: &Path| {
        let (_, text) = files.iter().find(|(name, _)| Path::new(name) == wanted)?;
        Some(text.to_string())
    };
    let imports = imports(Path::new("lib.rs"), read);
    circles(&imports).iter().flatten().map(ToString::to_string).collect()
}

/// The same for a crate in which `a.rs` imports `b.rs`, and `b.rs` has this text too.
fn with_code_in_b(code: &str) -> Vec<String> {
    circular_imports(&[
        ("lib.rs", "mod a; mod b; pub use a::A as Renamed; pub use a::*;"),
        ("a.rs", "use crate::b::B; pub struct A(B); define!(Generated);"),
        ("b.rs", &format!("pub struct B; {code}")),
    ])
}

#[test]
fn each_way_to_name_an_item_closes_a_circle() {
    for code in [
        "use crate::a::A;",
        "use crate::Renamed;",
        "use crate::A;",
        "use crate::a::*; fn f(_: A) {}",
        "use crate::a::{self}; fn f(_: Vec<a::A>) {}",
        "fn f() { super::a::A::new(); }",
        "fn f() { use crate::a::A; }",
        "fn f() { println!(\"{}\", crate::a::A::new()); }",
        "mod inner { use super::super::Renamed; }",
        "pub use crate::a::A; fn f(_: A) {}",
    ] {
        let expected = ["a.rs imports B from b.rs", "b.rs imports A from a.rs"];
        assert_eq!(with_code_in_b(code), expected, "{code}");
    }
}

#[test]
fn an_item_that_a_macro_defines_closes_a_circle() {
    assert_eq!(with_code_in_b("use crate::a::Generated;")[1], "b.rs imports Generated from a.rs");
}

#[test]
fn re_exports_tests_and_other_crates_close_no_circle() {
    for code in [
        "pub(crate) use crate::a::A;",
        "#[cfg(test)] mod tests { use crate::a::A; }",
        "impl B { #[cfg(test)] fn f(_: crate::a::A) {} }",
        "use other::{A, other}; fn f(_: A) { other!(); }",
    ] {
        assert_eq!(with_code_in_b(code), [""; 0], "{code}");
    }
}

#[test]
fn a_longer_circle_is_reported_once_and_without_the_files_outside_it() {
    let circle = circular_imports(&[
        ("lib.rs", "mod a; mod b; pub struct Top(a::A);"),
        ("a/mod.rs", "mod child; pub struct A(child::Child);"),
        ("a/child.rs", "pub struct Child(crate::b::B);"),
        ("b.rs", "pub struct B(crate::a::A);"),
    ]);
    assert_eq!(
        circle.join("; ").replace('\\', "/"),
        "a/child.rs imports B from b.rs; b.rs imports A from a/mod.rs; \
         a/mod.rs imports Child from a/child.rs"
    );
}
