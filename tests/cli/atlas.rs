//! `goren atlas`, and what the other commands say of it.

use std::fs;

use serde_json::json;

use crate::run::{Scratch, goren, piped};

/// I9, the opening that is quickest to prove.
const GINGETSU: &str = "h8i9h7";

#[test]
fn each_question_has_a_line_that_solve_reads() {
    let listing = goren(&["atlas", "--json"]).exits(0);
    let lines = listing.json();
    let of = |code: &str| lines.iter().find(|line| line["code"] == code).unwrap();
    assert_eq!(lines.iter().filter(|line| line["name"].is_string()).count(), 26);
    assert_eq!((&of("renju")["winner"], &of("renju")["move"]), (&json!("black"), &json!("h8")));
    assert_eq!((&of("D4")["winner"], &of("I13")["winner"]), (&json!("black"), &json!("white")));
    assert_eq!(
        (of("I1").get("winner"), of("I1").get("plies")),
        (Some(&json!(null)), Some(&json!(null)))
    );

    let answers = piped(&["solve", "--nodes", "0", "--json"], &listing.out).exits(0).json();
    assert_eq!(answers.len(), lines.len());
    for (line, answer) in lines.iter().zip(answers) {
        assert_eq!(
            (&answer["result"], &answer["atlas"]["plies"]),
            (&json!("unknown"), &line["plies"])
        );
    }
    assert_eq!(goren(&["atlas", "d4"]).exits(0).says("Kagetsu").out.lines().count(), 1);
    goren(&["atlas", "D14"]).exits(2).complains("no question D14");
    goren(&["atlas", "--time", "1"]).exits(2).complains("--campaign");
}

#[test]
fn a_claim_is_told_as_one() {
    let brief = ["--rule", "renju", "--nodes", "1000"];
    goren(&[&["solve", GINGETSU], &brief[..]].concat())
        .says("Unknown to this search. By the atlas, Black wins within")
        .says("--hints atlas");
    goren(&[&["moves", "h8h9"], &brief[..]].concat()).says("By the atlas, these win");
    let review = [&["review", "h8i9h7h6a1"], &brief[..]].concat();
    goren(&review).says("By the atlas, after move 4 Black wins");
    let notes = &goren(&[&review[..], &["--json"]].concat()).json()[0]["notes"];
    assert_eq!(
        (&notes[3]["atlas"]["result"], &notes[3]["forced_win"]),
        (&json!("loss"), &json!(null))
    );
    let won = goren(&[&["solve", "h8h9j6"], &brief[..]].concat()).says("* wins by the atlas");
    assert!(!won.out.contains("Estimated"));
    goren(&["solve", "h8a1i8a3j8a5", "--hints", "atlas"]).exits(0).complains("does not have");
}

#[test]
fn a_campaign_goes_on_and_makes_an_atlas_of_what_it_has_verified() {
    let scratch = Scratch::new();
    let (folder, file) = (scratch.path("run"), |name: &str| scratch.path(&format!("run/{name}")));
    let run = |code| goren(&["atlas", code, "--campaign", &folder, "--time", "1.5", "--json"]);
    let nodes = |code| run(code).exits(0).json()[0]["campaign"]["nodes"].as_u64().unwrap();
    let first = nodes("I1");
    run("I1").complains("going on from");
    assert!(nodes("I1") > first);

    // What another search leaves in the book is taken up.
    let book = file("campaign.book");
    goren(&["solve", GINGETSU, "--rule=renju", "--hints=atlas", "--time=0", "--book", &book])
        .says("White loses");
    let proved = &run("I9").exits(0).complains("verified").json()[0];
    let verified = &goren(&["verify", &file("I9.gproof"), "--json"]).exits(0).json()[0];
    assert_eq!((&proved["winner"], &proved["plies"]), (&json!("black"), &verified["plies"]));
    assert!(fs::metadata(file("atlas.bin")).unwrap().len() > 1000);

    fs::copy(file("I9.gproof"), file("I1.gproof")).unwrap();
    run("I1").exits(2).complains("it is no proof of I1");
    fs::write(file("I1.json"), include_bytes!("../fixtures/campaign-1.json")).unwrap();
    fs::remove_file(file("I1.gproof")).unwrap();
    assert!(nodes("I1") > 1_000_000_000);
    fs::write(file("I1.json"), r#"{"version":2}"#).unwrap();
    run("I1").exits(2).complains("needs a newer goren");
}

#[test]
fn a_campaign_leaves_a_folder_of_other_files_alone() {
    let scratch = Scratch::new();
    scratch.file("D4.json", "my notes");
    goren(&["atlas", "--campaign", &scratch.path("")]).exits(2).complains("holds other files");
    assert_eq!(scratch.names(), ["D4.json"]);
}

#[test]
fn a_folder_with_only_hidden_files_may_take_a_campaign() {
    let scratch = Scratch::new();
    scratch.file(".gitignore", "*.checkpoint");
    goren(&["atlas", "I1", "--campaign", &scratch.path(""), "--time", "0.1"]).exits(0);
    assert!(fs::metadata(scratch.path("atlas.bin")).is_ok());
}
