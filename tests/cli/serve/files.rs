use serde_json::json;

use super::Server;

#[test]
fn a_game_goes_to_the_page_and_back_whole() {
    let server = Server::new(&[]);
    let sgf = r"(;GM[4]SZ[9]RU[Renju]PB[Ann]RE[W+R]BR[3d];B[ee]C[a \] b]TR[aa](;W[fd]LB[cc:A];B[dd])(;W[ed]))";
    let opened = server.post("record", sgf).json();
    assert_eq!(opened["info"], json!({"black": "Ann", "recorded": "white"}));
    let moves = json!([
        {"parent": 0, "move": "e5", "comment": "a ] b", "other": [["TR", "aa"]]},
        {"parent": 1, "move": "f6", "labels": {"c7": "A"}},
        {"parent": 2, "move": "d6"},
        {"parent": 1, "move": "e6"},
    ]);
    assert_eq!(opened["nodes"].as_array().unwrap()[1..], moves.as_array().unwrap()[..]);

    let exported = server.post("export?to=sgf", &opened).text();
    assert!(exported.contains("BR[3d]") && exported.contains("RE[W+R]"), "{exported}");
    assert_eq!(server.post("record", exported).json(), opened);
    assert!(server.post("export?to=svg", &opened).text().contains("<svg"));
}

#[test]
fn what_only_sgf_can_say_is_fitted_to_alternating_moves() {
    let nodes = &Server::new(&[]).post("record", "(;;B[hh];C[empty];B[ih])").json()["nodes"];
    let fitted = json!([
        {"parent": 0},
        {"parent": 0, "move": "h8", "comment": "empty"},
        {"parent": 1, "move": "pass"},
        {"parent": 2, "move": "i8"},
    ]);
    assert_eq!(*nodes, fitted);
}

#[test]
fn each_puzzle_of_a_collection_is_a_part() {
    let (server, sgf) = (Server::new(&[]), "(;(;AB[hh]PL[W];W[aa])(;AB[ii]AW[jj];B[aa];W[bb]))");
    let listed = json!([{"index": 0, "part": 0, "moves": 1}, {"index": 0, "part": 1, "moves": 2}]);
    assert_eq!(server.post("games", sgf).json()["games"], listed);
    let start = &server.post("record?part=1", sgf).json()["start"];
    assert_eq!((&start["black"], &start["white"]), (&json!(["i7"]), &json!(["j6"])));
}

#[test]
fn a_bad_game_does_not_cost_the_rest() {
    let (server, sgf) = (Server::new(&[]), "(;SZ[99];B[hh])(;B[hh])");
    let games = &server.post("games", sgf).json()["games"];
    assert!(games[0]["error"].is_string() && games[1]["moves"] == 1, "{games}");
    assert_eq!(server.post("record?index=1", sgf).status, 200);
    server.post("record?index=2", sgf).refuses(400, "no such game");
}

#[test]
fn defaults_give_way_to_the_file() {
    let server = Server::new(&[]);
    let start = |text| {
        let opened = server.post("record?default_rule=caro&default_size=20", text).json();
        json!([opened["start"]["rule"], opened["start"]["size"], opened["rule_assumed"]])
    };
    assert_eq!(start("h8t20"), json!(["caro", 20, true]));
    assert_eq!(start("(;RU[Renju];B[hh])"), json!(["renju", 15, false]));
}

#[test]
fn a_damaged_tree_is_not_exported() {
    let server = Server::new(&[]);
    let start = json!({"rule": "renju", "size": 9, "black": [], "white": []});
    for node in [json!({"parent": 7, "move": "a1"}), json!({"move": "z9"}), json!({})] {
        let reply = server.post("export?to=sgf", json!({"start": start, "nodes": [{}, node]}));
        reply.refuses(400, "node 1");
    }
}
