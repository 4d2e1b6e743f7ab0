//! Generates Python's and JavaScript's types from those of the question and the answers, and tests
//! that the files are current. To write them anew:
//!
//!     UPDATE_EXPECT=1 cargo test -p goren-study --lib types

mod model;
mod python;
mod typescript;

use std::collections::BTreeSet;

use expect_test::expect_file;

use self::model::{Body, Model};
use crate::{
    AttemptReport, AuditReport, DefendReport, EvenStartReport, Limits, MovesReport, PuzzleReport,
    Question, ReviewReport, SolveReport, VerifyReport,
    service::{
        Error, ROUTES,
        shapes::{Answers, Progresses},
    },
};

const NOTICE: &str =
    "Generated from the Rust types by `UPDATE_EXPECT=1 cargo test -p goren-study --lib types`.";

fn expect(path: &str, text: &str) {
    expect_file![format!("{}/../../{path}", env!("CARGO_MANIFEST_DIR"))].assert_eq(text);
}

#[test]
fn those_of_python_are_current() {
    let mut model = Model::default();
    model.add_question::<Question>();
    model.add_question::<Limits>();
    model.add_answer::<SolveReport>();
    model.add_answer::<MovesReport>();
    model.add_answer::<DefendReport>();
    model.add_answer::<ReviewReport>();
    model.add_answer::<VerifyReport>();
    model.add_answer::<EvenStartReport>();
    model.add_answer::<PuzzleReport>();
    model.add_answer::<AttemptReport>();
    model.add_answer::<AuditReport>();
    expect("python/goren/keys.py", &python::module(&model));
}

#[test]
fn those_of_the_page_are_current() {
    let mut model = Model::default();
    model.add_question::<Question>();
    model.add_answer::<Answers>();
    model.add_answer::<Progresses>();
    model.add_answer::<Error>();
    expect("web/js/keys.d.ts", &typescript::declarations(&model));

    let searches = ROUTES.iter().filter(|route| route.is_search()).map(|route| route.name);
    let list = serde_json::to_string(&Vec::from_iter(searches)).unwrap();
    expect("web/site/searches.js", &format!("// {NOTICE}\n\nexport const SEARCHES = {list};\n"));
}

#[test]
fn every_route_that_answers_json_has_one() {
    let mut model = Model::default();
    model.add_answer::<Answers>();
    let Body::Answer(keys) = &model.definition("Answers").body else { panic!("it is an object") };
    let typed = keys.iter().map(|key| key.name.as_str()).chain(["export"]);
    assert_eq!(BTreeSet::from_iter(typed), ROUTES.iter().map(|route| route.name).collect());
}
