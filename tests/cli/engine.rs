//! `goren engine`, with the lines that real clients send.

use std::{
    collections::BTreeSet,
    io::{BufRead, BufReader, Write},
    process::{Command, Stdio},
};

use goren_rules::{Action, Match, Point, Procedure, Rule, Size};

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
        "YXBALANCEONE even",
        "SWAP2BOARD\n7,7\nDONE",
        "SWAP2BOARD 7,7 7,7 8,8 DONE",
        "SWAP2BOARD 7,7 7,8 8,15 DONE",
        "yxswap2step2",
        "yxsoosorvstep2\n0,0\n1,1\n2,2\ndone",
        "yxsoosorvstep4\n7,7\n7,8\n8,8\n6,6\ndone",
        "yxsoosorvstep5 9\n7,7\n7,8\n8,8\n6,6\ndone",
        "yxsoosorvstep6\n7,7\n7,8\n8,8\n6,6\ndone",
        "INFO strength half\nBEGIN",
        &long,
    ];
    let unknown = ["HELLO \u{1b}[2J", "yxhashdump\nfile", "DONE"];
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
    run("info timeout_turn 0\nturn 0,0").says("is a guess");
    run("info timeout_turn 0\nbegin").says("h8 wins within").says("by the atlas");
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
    let alone = "yxblockpathreset yxsavedatabase yxdbcheck yxshowhashusage yxdraw yxresign";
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

/// What the engine prints for `script`, with a limit on nodes that ends each search first.
fn output(flags: &[&str], script: &str) -> String {
    let settings = "INFO timeout_turn 1000000\nINFO max_node 30000\nSTART 15\n";
    piped(&[&["engine"], flags].concat(), format!("{settings}{script}\n")).exits(0).out
}

/// What follows `start` in each line that begins with it.
fn after<'a>(text: &'a str, start: &str) -> Vec<&'a str> {
    text.lines().filter_map(|line| line.strip_prefix(start)).collect()
}

fn last_line(text: &str) -> &str {
    text.lines().last().unwrap()
}

const EVEN: &str = "7,7,1 8,6,2 9,9,1 6,6,2";

#[test]
fn a_lower_level_varies_unless_it_has_a_seed_and_strength_sets_it_too() {
    let moves = |flags: &[&str], strength: u32| {
        let script =
            format!("INFO strength {strength}\n") + &format!("BOARD {EVEN} DONE\n").repeat(12);
        let text = output(flags, &script);
        let moves = text.lines().filter(|line| !line.starts_with("MESSAGE"));
        moves.map(str::to_owned).collect::<Vec<_>>()
    };
    let seeded = moves(&["--level=1", "--seed=5"], 100);
    assert_eq!(seeded.len(), 13);
    assert_eq!(seeded, moves(&["--level=1", "--seed=5"], 50));
    assert_eq!(seeded, moves(&["--seed=5"], 0));
    assert_ne!(seeded, moves(&["--level=1", "--seed=6"], 100));
    assert_ne!(moves(&["--level=1"], 100), moves(&["--level=1"], 100));
    assert_eq!(moves(&["--level=4", "--seed=5"], 100), moves(&["--seed=5"], 50));
    for level in ["0", "9", "-1", "easy"] {
        piped(&["engine", "--level", level], "").exits(2).complains("from 1");
    }
}

#[test]
fn values_and_lines_are_shown_while_it_thinks() {
    let text = output(&[], &format!("INFO show_detail 2\nBOARD {EVEN} DONE"));
    let depths: Vec<u32> =
        after(&text, "INFO DEPTH ").iter().map(|it| it.parse().unwrap()).collect();
    assert!(
        depths.len() > 3 && depths.is_sorted() && depths[0] < depths[depths.len() - 1],
        "{text}"
    );
    assert!(after(&text, "INFO BESTLINE ").pop().unwrap().starts_with(last_line(&text)));
}

#[test]
fn each_further_move_has_a_value_and_a_line_of_its_own() {
    let three = "6,7,2 0,0,1 7,7,2 1,14,1 8,7,2";
    for (stones, ask, count) in [(EVEN, "YXNBEST 3", 3), (three, "YXSEARCHDEFEND", 2)] {
        let script =
            format!("INFO max_node 200000\nINFO show_detail 2\nYXBOARD {stones} DONE\n{ask}");
        let text = output(&[], &script);
        let lines = after(&text, "INFO BESTLINE ");
        let lines = &lines[lines.len() - count..];
        let firsts: BTreeSet<_> =
            lines.iter().map(|line| line.split_once(' ').unwrap().0).collect();
        assert!(firsts.len() == count && lines[0].starts_with(last_line(&text)), "{text}");
        assert!(
            after(&text, "INFO EVAL ").iter().rev().take(count).all(|&value| value != "0"),
            "{text}"
        );
        assert_eq!(after(&text, "INFO NUMPV ").pop(), Some(&*count.to_string()));
    }
    // Only two moves win at once, and the lines that follow theirs are proved or weighed as well.
    let text = output(&[], "YXBOARD 6,7,1 0,0,2 7,7,1 0,14,2 8,7,1 14,0,2 DONE\nYXNBEST 3");
    assert_eq!(text.matches("is proved to win within 3 plies: ").count(), 2, "{text}");
}

#[test]
fn a_balancing_move_comes_near_the_value_that_is_asked() {
    for (command, points) in [("YXBALANCEONE", 1), ("YXBALANCETWO", 2)] {
        for aim in [-200, 0] {
            let settings = "INFO max_node 100000\nINFO show_detail 2";
            let script = format!("{settings}\nYXBOARD 7,7,1 8,6,2 DONE\n{command} {aim}");
            let text = output(&[], &script);
            let value: i32 = after(&text, "INFO EVAL ").pop().unwrap().parse().unwrap();
            assert!((value - aim).abs() < 100, "{text}");
            assert_eq!(last_line(&text).split(' ').count(), points, "{text}");
        }
    }
}

/// Black's stones are close together and White's in the corners, or the other way round.
const GOOD_FOR_BLACK: [&str; 2] = ["7,7 0,0 8,8", "7,7 0,0 8,8 14,0 8,6"];
const GOOD_FOR_WHITE: [&str; 2] = ["0,0 7,7 14,0", "0,0 7,7 14,0 8,8 0,14"];

#[test]
fn in_swap2_it_opens_and_takes_the_better_side() {
    let opened = output(&[], "SWAP2BOARD\nDONE");
    let stones: BTreeSet<_> = last_line(&opened).split(' ').collect();
    assert_eq!(stones.len(), 3, "{opened}");
    let text = output(&[], "yxswap2step1");
    assert!((1..=3).all(|number| after(&text, &format!("MESSAGE SWAP2 MOVE{number} ")).len() == 1));

    for (positions, takes_black) in [(GOOD_FOR_BLACK, true), (GOOD_FOR_WHITE, false)] {
        for (choice, stones) in (1..).zip(positions) {
            let text = output(&[], &format!("SWAP2BOARD\n{}\nDONE", stones.replace(' ', "\n")));
            let is_one_point =
                last_line(&text).split(',').all(|number| number.parse::<u8>().is_ok());
            assert!(if takes_black { last_line(&text) == "SWAP" } else { is_one_point }, "{text}");

            let fields = stones.split(' ').zip([2, 1].into_iter().cycle());
            let board: String = fields.map(|(stone, field)| format!("{stone},{field}\n")).collect();
            let text = output(&[], &format!("yxboard\n{board}done\nyxswap2step{}", choice + 1));
            let word = if takes_black { "YES" } else { "NO" };
            assert_eq!(after(&text, "MESSAGE SWAP2 "), [format!("SWAP{choice} {word}")]);
        }
    }
    // After its swap it is Black, with a three to make.
    let text = output(&[], "SWAP2BOARD 7,7 0,0 8,8 14,0 9,9 DONE\nTURN 0,14");
    assert!(text.contains("\nSWAP\n") && text.contains("proved to win within 3"), "{text}");
}

#[test]
fn it_takes_every_step_of_soosyrv_as_the_referee_allows() {
    let step = |command: &str, stones: &[String]| {
        let list = if stones.is_empty() { String::new() } else { stones.join("\n") + "\ndone" };
        let text = output(&["--seed=1"], &format!("INFO rule 2\nyxsoosorvstep{command}\n{list}"));
        after(&text, "MESSAGE SOOSORV ").into_iter().map(str::to_owned).collect::<Vec<_>>()
    };
    let place = |message: &String| message.split(' ').skip(1).take(2).collect::<Vec<_>>().join(",");
    let point = |place: &String| {
        let (x, y) = place.split_once(',').unwrap();
        Point::new(x.parse().unwrap(), 14 - y.parse::<u8>().unwrap()).unwrap()
    };
    let mut stones: Vec<_> = step("1", &[]).iter().map(place).collect();
    assert!(matches!(&*step("2", &stones).join("\n"), "SWAP1 YES" | "SWAP1 NO"));
    let fourth = &step("3", &stones)[0];
    let declared: usize = fourth.rsplit(' ').next().unwrap().parse().unwrap();
    assert!(fourth.starts_with("MOVE4 ") && (1..=8).contains(&declared), "{fourth}");
    stones.push(place(fourth));
    assert!(matches!(&*step("4 3", &stones).join("\n"), "SWAP2 YES" | "SWAP2 NO"));
    let messages = step("5 3", &stones);
    assert_eq!([&messages[0], &messages[4]], ["MOVE5 REFRESH", "MOVE5 DONE"]);
    let offers: Vec<_> = messages[1..4].iter().map(place).collect();
    let picked = &step("6", &[&stones[..], &offers].concat())[0];
    assert!(picked.starts_with("MOVE5C "));

    let mut referee = Match::new(Rule::Renju, Size::default(), Some(Procedure::Soosyrv8)).unwrap();
    let plays = stones.iter().map(|stone| Action::Play(point(stone).into()));
    let offers = offers.iter().map(|offer| Action::Offer(point(offer)));
    let pick = Action::Pick(point(&place(picked)));
    for action in plays.chain([Action::Declare(3)]).chain(offers).chain([pick]) {
        referee.act(referee.turn().unwrap().player, action).unwrap();
    }
    // Of a good fifth move, its mirror image and one in the corner, White keeps the last.
    let stones = ["7,7", "7,6", "7,8", "7,9", "8,7", "6,7", "0,0"].map(str::to_owned);
    assert_eq!(step("6", &stones), ["MOVE5C 0 0"]);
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
        for arguments in
            [&[][..], &["--force-utf8"], &["--level", "3"], &["engine", "--force-utf8"]]
        {
            assert_eq!(output(arguments).out, "OK\n");
        }
        output(&["--version"]).says("goren 0.");
        output(&["judge", "h8"]).says("White");
    }
}
