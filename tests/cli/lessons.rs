//! What `review` and `contest` teach.

use serde_json::{Value, json};

use crate::run::{Scratch, goren, piped};

const CASES: &str = "examples/hdu3683.txt";

fn marks(args: &[&str]) -> Vec<Value> {
    let notes = goren(&[&["review", "--json"], args].concat()).exits(0).json()[0]["notes"].take();
    notes.as_array().unwrap().iter().filter(|note| note["mark"].is_object()).cloned().collect()
}

#[test]
fn a_win_missed_five_times_running_is_one_turning_point() {
    let game = "g8 a1 h8 o15 i8 a15 o1 c1 o4 e1 o7 a4 o10 a7 l1 a10 j8 k8 f8";
    let found = marks(&[game, "--depth", "3"]);
    let summary: Vec<_> = found
        .iter()
        .map(|note| json!([note["number"], note["mark"]["kind"], note["mark"]["again"]]))
        .collect();
    assert_eq!(
        summary,
        [
            json!([6, "allowed-win", null]),
            json!([7, "missed-win", [9, 11, 13, 15]]),
            json!([16, "allowed-win", null])
        ]
    );
    assert_eq!(found[0]["mark"]["threat"][0], "f8");
    goren(&["review", game, "--depth", "3"])
        .says("It failed to stop Black's threat to win with f8.")
        .says("Black missed a win 5 times running, from move 7 to move 15.");
}

#[test]
fn beside_a_deep_loss_the_last_visible_mistake_is_marked_alike_on_every_run() {
    let game = goren(&["convert", "examples/game.sgf", "--at", "13", "--to", "moves"])
        .out
        .trim()
        .to_owned()
        + " e6 a15";
    let on = |threads| {
        let mut found =
            marks(&[&game, "--rule", "renju", "--nodes", "200000", "--threads", threads]);
        found.iter_mut().for_each(|note| note["before"]["ms"] = Value::Null);
        found
    };
    let (found, last) = (on("1"), on("2").pop().unwrap());
    assert_eq!(found.last(), Some(&last));
    assert_eq!((&last["number"], &last["mark"]["kind"]), (&json!(15), &json!("hastened-loss")));
    assert_eq!(found[found.len() - 2]["number"], 11);
}

#[test]
fn one_case_is_picked_and_explained() {
    let plain = goren(&["contest", "hdu3683", CASES]).out;
    for (number, line) in (1..).zip(plain.lines()) {
        let args = ["contest", "hdu3683", CASES, "--case", &number.to_string(), "--explain"];
        assert_eq!(goren(&args[..5]).exits(0).out, format!("{line}\n"));
        goren(&args).says(&format!("of the input)\n{line}\nBlack has "));
    }
    goren(&["contest", "hdu3683", CASES, "--explain"])
        .says("(7,3) makes 5 in a row, from (7,3) to (7,7).")
        .says("Black threatens five at (7,3) and (7,8), and White can block only one.");
    goren(&["contest", "hdu3683", CASES, "--case", "99"]).exits(2).complains("has only");
    goren(&["contest", "blind", "examples/blind.txt", "--explain"])
        .says("A 5\nB has the higher die");
}

#[test]
fn the_first_difference_from_a_students_output_is_explained() {
    let plain = goren(&["contest", "hdu3683", CASES]).out;
    let against = |output: &str| {
        let status = i32::from(output != plain);
        piped(&["contest", "hdu3683", CASES, "--against", "-"], output).exits(status)
    };
    against(&plain).says("agrees on every case");
    against(&plain.replace("(5,8)", "(9,8)"))
        .says("Case 4")
        .says("the least x")
        .says("Your (9,8) wins in 3 moves.");
    against(&plain.replace("(5,8)", "(4,8)"))
        .says("Your (4,8) threatens only the five at (5,8), which Black blocks.");
    against(&plain.replace("1 move.", "1 move"))
        .says("Case 2")
        .says("Only spaces, capitals or punctuation differ");
    against("Invalid.\n").says("Case 2").says("your output ends before this case");
    against(&format!("{plain}Invalid.\n")).says("1 line too many");
    assert!(!against("\x1b[2J").out.contains('\x1b'));
    let (scratch, windows) = (Scratch::new(), format!("\u{feff}{}", plain.replace('\n', "\r\n")));
    let file = scratch
        .file("out.txt", windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    goren(&["contest", "hdu3683", CASES, "--against", &file]).says("agrees on every case");
    goren(&["contest", "hdu3683", "--against", "-"]).exits(2).complains("name a file");
}
