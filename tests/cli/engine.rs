//! `goren engine`, with the lines that real clients send.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Command, Stdio},
};

use crate::run::{Run, Scratch, piped, start};

/// The engine's lines, without those for the user.
fn replies(script: &str) -> Vec<String> {
    let run = piped(&["engine"], format!("INFO timeout_turn 200\n{script}")).exits(0);
    assert_eq!(run.err, "");
    run.out.lines().filter(|line| !line.starts_with("MESSAGE")).map(str::to_owned).collect()
}

const OWN_FOUR: &str = "3,3,1\n2,3,2\n4,3,1\n0,9,2\n5,3,1\n0,11,2\n6,3,1\n0,13,2\n";

#[test]
fn a_game_is_played_taken_back_and_begun_again() {
    let script = format!(
        "ABOUT\r\nSTART 20\r\nBOARD\n{OWN_FOUR}DONE\nTAKEBACK 7,3\nTAKEBACK 0,13\nTURN 9,9\nRESTART\nTURN 7,3\nEND\nABOUT\n"
    );
    let lines = replies(&script);
    assert!(lines[0].starts_with("name=\"goren\", version=\""));
    assert_eq!(lines[1..7], ["OK", "7,3", "OK", "OK", "7,3", "OK"]);
    assert!(
        lines.len() == 8
            && lines[7] != "7,3"
            && lines[7].split(',').all(|number| number.parse::<u8>().is_ok())
    );
}

#[test]
fn each_rule_has_its_own_fives() {
    // 6,3 makes six; 6,8 makes five that White has closed at both ends.
    let six = "3,3,1 2,3,2 4,3,1 0,9,2 5,3,1 0,11,2 7,3,1 0,13,2 8,3,1 14,14,2";
    let closed = "3,8,1 2,8,2 4,8,1 8,8,2 5,8,1 0,11,2 7,8,1 0,13,2";
    for (rule, wins) in [
        (0, [true, true]),
        (1, [false, true]),
        (2, [false, true]),
        (4, [false, true]),
        (8, [true, false]),
        (9, [false, false]),
    ] {
        for (stones, wins) in [six, closed].into_iter().zip(wins) {
            let run = piped(
                &["engine"],
                format!("info rule {rule}\ninfo timeout_turn 0\nstart 15\nboard {stones} done\n"),
            );
            assert_eq!(
                run.out.contains("proved to win within 1 ply"),
                wins,
                "{rule}: {stones}: {}",
                run.out
            );
        }
    }
}

#[test]
fn a_forbidden_block_is_shown_and_not_played() {
    // Black's only block of White's four, 10,8, is a double-three.
    let stones = "9,7,1 10,9,2 11,9,1 10,10,2 10,13,1 10,11,2 11,8,1 0,14,2 9,8,1 10,12,2";
    let lines = replies(&format!(
        "INFO rule 4\nSTART 15\nYXBOARD {stones} DONE\nYXSHOWFORBID\nYXNBEST 1\nYXSHOWFORBID\n"
    ));
    assert!(lines[1].starts_with("FORBID ") && lines[1].contains("1008"), "{lines:?}");
    assert!(lines[2] != "10,8" && lines[3] == "FORBID .", "{lines:?}");
}

#[test]
fn a_malformed_command_gets_one_line_and_changes_nothing() {
    let long = "9".repeat(100_000);
    let errors = [
        "START 4",
        "START x",
        "RECTSTART 15,16",
        "TURN 7",
        "TURN 15,0",
        "TURN 3,3",
        "TURN 99999999999999999999,1",
        "TAKEBACK 9,9",
        "BOARD\n1,1,1\n1,1,2\nDONE",
        "BOARD\n1,1,3\nDONE",
        "BOARD\n1,1\noops\nDONE",
        "INFO timeout_turn soon\nBEGIN",
        "INFO rule 77\nBEGIN\nINFO rule 0\nINFO folder x",
        "YXNBEST",
        &long,
    ];
    let unknown = ["HELLO \u{1b}[2J", "SWAP2BOARD\n7,7\nDONE", "yxhashdump\nfile", "DONE"];
    for (bad, reply) in
        errors.iter().map(|&bad| (bad, "ERROR ")).chain(unknown.map(|bad| (bad, "UNKNOWN ")))
    {
        let lines = replies(&format!("START 15\nYXBOARD\n{OWN_FOUR}DONE\n{bad}\nYXNBEST 1\n"));
        assert!(lines.len() == 3 && lines[1].starts_with(reply) && lines[2] == "7,3", "{lines:?}");
    }
    assert!(replies("BEGIN\n")[0].contains("START"));
    assert_eq!(replies("START 15\nBOARD\n1,1,1\nRESTART\n")[2], "OK");
}

#[test]
fn analysis_names_the_best_moves_the_defences_and_a_guess() {
    let three = "yxboard 6,7,2 0,0,1 7,7,2 0,14,1 8,7,2 done";
    let run = |ask: &str| {
        piped(
            &["engine"],
            format!("info timeout_turn 1000\ninfo show_detail 3\nstart 15 15\n{ask}\n"),
        )
    };
    let defended = run(&format!("{three}\nyxsearchdefend"))
        .says("no win by threats: f8 j8.")
        .says("REALTIME LOST 4,7");
    assert!(defended.out.ends_with("\n5,7\n") || defended.out.ends_with("\n9,7\n"));
    run(&format!("{three}\nyxblock 5,7 done\nyxnbest 1")).says("\n9,7\n");
    run("yxboard 6,7,1 0,0,2 7,7,1 0,14,2 8,7,1 14,0,2 done\nyxnbest 2")
        .says("INFO PV 1\nINFO NUMPV 2")
        .says("EVAL +M3");
    run("info timeout_turn 0\nbegin").says("is a guess");
}

#[test]
fn a_search_is_stopped_with_one_move_and_ended_with_none() {
    let mut child = start(&["engine"]);
    let (mut input, output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    let mut lines = output.lines().map(Result::unwrap).filter(|line| !line.starts_with("MESSAGE"));
    input
        .write_all(b"INFO rule 9\nINFO timeout_turn 100000000\nSTART 15\nBEGIN\nYXSTOP\nTURN 0,0\n")
        .unwrap();
    assert_eq!(lines.next().unwrap(), "OK");
    assert!(lines.next().unwrap().contains(','));
    std::thread::sleep(std::time::Duration::from_millis(200));
    input.write_all(b"END\n").unwrap();
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_stopped_analysis_still_gives_a_searched_move() {
    let script =
        "INFO timeout_turn 100000\nSTART 15\nYXBOARD 1,13,1 2,12,2 DONE\nYXNBEST 5\nYXSTOP\n";
    piped(&["engine"], script).says("estimated to score").says("%: ");
}

/// 7,7 makes six, which wins in freestyle and is a foul in renju.
const OVERLINE: &str = "4,7,1 0,0,2 5,7,1 0,2,2 6,7,1 0,4,2 8,7,1 14,6,2 9,7,1 14,14,2";

#[test]
fn a_rules_number_is_read_as_its_client_means_it() {
    let (plain, piskvork, yixin) = ("", "INFO game_type 1\n", "yxshowinfo\n");
    let continuous = Err("continuous game");
    for (client, number, meant) in [
        (plain, 5, Ok("renju")),
        ("YXSTOP\n", 5, Ok("renju")),
        (piskvork, 5, Ok("renju")),
        (yixin, 5, Ok("freestyle")),
        (yixin, 6, Ok("freestyle")),
        (plain, 2, Ok("renju")),
        (yixin, 2, Ok("renju")),
        (piskvork, 4, Ok("renju")),
        (piskvork, 8, Ok("caro-overline")),
        (piskvork, 2, continuous),
        (piskvork, 3, continuous),
        (piskvork, 6, continuous),
        (plain, 6, continuous),
        (yixin, 7, continuous),
        (plain, 11, continuous),
        (plain, 12, Err("not known")),
        (plain, 16, Err("not known")),
        (plain, -1, Err("not known")),
    ] {
        let rule = format!("INFO rule {number}\n");
        for settings in [format!("{client}{rule}"), format!("{rule}{client}")] {
            let script = format!("START 15\nINFO max_node 1\n{settings}BOARD {OVERLINE} DONE\n");
            let run = piped(&["engine"], &script);
            let reply = run.out.lines().last().unwrap().to_owned();
            match meant {
                Ok(rule) => {
                    let six_wins = matches!(rule, "freestyle" | "caro-overline");
                    assert_eq!(reply == "7,7", six_wins, "{script}");
                    run.says(&format!("MESSAGE The rule is {rule}.\n"));
                }
                Err(cause) => {
                    assert!(reply.starts_with("ERROR") && reply.contains(cause), "{run:?}")
                }
            }
        }
    }
}

#[test]
fn the_time_left_holds_across_a_start() {
    // Had it been forgotten, this move would take days.
    let script =
        "INFO timeout_match 2000000000\nINFO time_left 2000\nstart 15\nboard\n7,7,2\ndone\n";
    piped(&["engine"], script).says("is a guess");
}

#[test]
fn a_command_is_read_to_its_last_line_and_gets_one_reply() {
    let long = "end ".repeat(50_000);
    let mut commands = vec![
        "yxedittextdatabase \"Main line\nend of the forcing moves\"\n7,7\ndone".to_owned(),
        // As Yixin-Board sends it, with the first point right after the quote.
        "yxedittextdatabase \"a \\\"done\\\"\n\ndone\nEND \\\\\"7,7\n8,8\ndone".to_owned(),
        "yxedittextdatabase \"\"done".to_owned(),
        format!("yxedittextdatabase \"{long}\nend\"7,7\ndone"),
        "yxeditlabeldatabase 7,7 done \"\n7,7\ndone".to_owned(),
        "yxedittvddatabase 2 -1 5 0\n7,7\ndone".to_owned(),
        "yxdeletedatabaseall wlinstep 3\n7,7\ndone".to_owned(),
        format!("yxhashload\n{long}"),
        "yxdbmerge other.db".to_owned(),
    ];
    let with_name = "yxhashdump yxhashload yxsetdatabase yxdbmerge yxdbsplit yxtxttodb yxlibtodb \
        yxdbtotxt yxdbtotxtall yxdbtopos yxdbtolib";
    let with_points = "yxblockpath yxblockpathundo yxquerydatabaseone yxquerydatabaseallt \
        yxquerydatabasetext yxdeletedatabaseone yxsetbestmovedatabase yxclearbestmovedatabase";
    let alone = "yxblockpathreset yxsavedatabase yxdbcheck yxshowhashusage yxdraw yxresign \
        yxswap2step1 yxswap2step2 yxswap2step3 yxsoosorvstep1";
    commands.extend(with_name.split(' ').map(|name| format!("{name}\nend game.db")));
    commands.extend(with_points.split(' ').map(|name| format!("{name}\n7,7\n8,8\ndone")));
    commands.extend(alone.split(' ').map(str::to_owned));
    for command in commands {
        for script in
            [format!("{command}\nRESTART\n"), format!("{command}\nRESTART\n").replace('\n', "\r\n")]
        {
            let lines = replies(&format!("START 15\n{script}"));
            let is_right = lines.len() == 3 && lines[1].starts_with("UNKNOWN") && lines[2] == "OK";
            assert!(is_right, "{command:.60}: {lines:?}");
        }
    }
}

#[test]
fn the_last_message_has_the_value_and_line_of_the_move() {
    let three = "6,7,1 0,0,2 7,7,1 0,14,2 8,7,1 14,0,2";
    for ask in ["YXNBEST 1", "INFO show_detail 3\nYXNBEST 3"] {
        let script = format!("INFO max_node 50000\nSTART 15\nYXBOARD {three} DONE\n{ask}\n");
        let run = piped(&["engine"], script);
        let [reply, message] = run.out.lines().rev().take(2).collect::<Vec<_>>()[..] else {
            panic!()
        };
        let (value, line) = message.split_once(" pv ").unwrap();
        assert!(value.starts_with("MESSAGE depth 3-3 ev +M3 n "), "{message}");
        assert!(line.starts_with(reply) && line.split(' ').count() == 3, "{message}");
    }
}

#[cfg(unix)]
#[test]
fn under_an_engines_name_it_needs_no_command() {
    let scratch = Scratch::new();
    for name in ["pbrain-goren", "engine", "Engine.exe"] {
        std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_goren"), scratch.path(name)).unwrap();
        let output = |arguments: &[&str]| {
            let script = std::fs::File::open(scratch.file("script", "START 15\n")).unwrap();
            let mut program = Command::new(scratch.path(name));
            Run::from(program.args(arguments).stdin(Stdio::from(script)).output().unwrap()).exits(0)
        };
        for arguments in [&[][..], &["--force-utf8"], &["engine", "--force-utf8"]] {
            assert_eq!(output(arguments).out, "OK\n");
        }
        output(&["--version"]).says("goren 0.");
        output(&["judge", "h8"]).says("White");
    }
}
