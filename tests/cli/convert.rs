use std::{fs, path::Path};

use serde_json::json;

use crate::run::{Scratch, goren, piped};

#[test]
fn the_extension_or_the_flag_names_the_format() {
    let folder = Scratch::new();
    for name in ["a.sgf", "a.PSQ", "a.lib", "a.jsonl", "a.moves"] {
        assert_eq!(goren(&["convert", "h8i9j8", "-o", &folder.path(name)]).exits(0).err, "");
        assert_eq!(
            goren(&["judge", "--json", &folder.path(name)]).json()[0]["moves"],
            json!(["h8", "i9", "j8"])
        );
    }
    goren(&["convert", "h8", "-o", &folder.path("a.txt")]).exits(2).complains("--to");
    goren(&["convert", "h8", "-o", &folder.path("a.txt"), "--to=svg"]).exits(0);
    assert!(fs::read_to_string(folder.path("a.txt")).unwrap().starts_with("<svg"));
}

#[test]
fn what_is_lost_is_named() {
    let games = "(;RU[Renju];B[hh]C[x](;W[aa])(;W[bb]))(;B[hh];W[ig])";
    let run = piped(&["convert", "--to=moves"], games).exits(0).says("h8a15\nh8i9\n");
    run.complains("variations, in 1 game").complains("comments").complains("the rule");
    piped(&["convert", "--to=psq"], games).exits(0).complains("only the first is written");
}

#[test]
fn a_file_is_replaced_only_by_force_and_only_by_a_whole_one() {
    let folder = Scratch::new();
    let (old, new) = (folder.file("old.moves", "a1\n"), folder.path("new.moves"));
    goren(&["convert", "h8", "-o", &old]).exits(2).complains("--force");
    goren(&["convert", "h8i9", "z9z8", "-o", &old, "--force"]).exits(2).complains("left as it is");
    assert_eq!(fs::read_to_string(&old).unwrap(), "a1\n");
    goren(&["convert", &old, "h8i9", "-o", &old, "--force"]).exits(0);
    assert_eq!(fs::read_to_string(&old).unwrap(), "a1\nh8i9\n");

    goren(&["convert", "z9z8", "-o", &new]).exits(2);
    assert!(!Path::new(&new).exists());
    goren(&["convert", "z9z8", "h8i9", "-o", &new]).exits(2).complains("wrote 1 game");
    assert_eq!(fs::read_to_string(&new).unwrap(), "h8i9\n");
}

#[test]
fn the_output_is_not_read_as_input_when_it_lies_in_the_folder() {
    let folder = Scratch::new();
    fs::create_dir(folder.path("out")).unwrap();
    folder.file("games.txt", "h8i9j8k8\n".repeat(3000));
    goren(&["convert", &folder.path(""), "-o", &folder.path("out/all.moves")]).exits(0);
    assert_eq!(fs::read_to_string(folder.path("out/all.moves")).unwrap().lines().count(), 3000);
}

#[test]
fn at_keeps_the_start_of_the_main_line_with_its_comments() {
    let game = "(;RE[B+R]AB[aa]AW[ab];B[hh]C[first](;W[ig]C[second];B[jh]C[third])(;W[bb]))";
    let cut = piped(&["convert", "--to=sgf", "--at=2"], game).exits(0).says("C[first]").out;
    assert!(cut.contains("C[second]") && !cut.contains("third") && !cut.contains("W[bb]"));
    assert!(cut.contains("AB[aa]") && !cut.contains("RE["));
    assert_eq!(piped(&["judge", "--json"], &cut).json()[0]["moves"], json!(["h8", "i9"]));
    piped(&["convert", "--to=sgf", "--at=4"], game).exits(2).complains("give at most 3");
}
