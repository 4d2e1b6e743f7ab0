use std::{fs, net::TcpListener, path::Path};

use serde_json::json;

use super::Server;
use crate::{
    patience::eventually,
    run::{Scratch, goren},
};

#[test]
fn it_listens_on_loopback() {
    assert!(Server::new(&[]).address.starts_with("127.0.0.1:"));
}

#[test]
fn a_busy_port_is_named() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let run = goren(&["serve", "--port", &port]).exits(2);
    run.complains(&format!("port {port} is already in use")).complains("--port");
}

#[test]
fn a_foreign_host_is_refused() {
    let server = Server::new(&["--allow-host", "board.example"]);
    let ask = |host: &str| server.send("GET /", &format!("Host: {host}\r\n"), b"");
    for own in ["localhost:80", "LOCALHOST", "127.0.0.1:1", "[::1]:5515", "board.example:8"] {
        assert_eq!(ask(own).status, 200, "{own}");
    }
    for foreign in ["other.example", "localhost.example", "127.0.0.1.example", "a@localhost", ""] {
        ask(foreign).refuses(403, "Host");
    }
    server.send("GET /api/info", "", b"").refuses(403, "Host");
}

#[test]
fn a_foreign_origin_is_refused() {
    let server = Server::new(&[]);
    let ask = |origin: &str| {
        let headers = format!("Host: localhost:7\r\nOrigin: {origin}\r\nContent-Length: 12\r\n");
        server.send("POST /api/judge", &headers, br#"{"moves":[]}"#)
    };
    assert_eq!(ask("http://localhost:7").status, 200);
    for foreign in ["http://other.example", "http://localhost:8", "http://localhost:70", "null"] {
        ask(foreign).refuses(403, "Origin");
    }
}

#[test]
fn every_file_of_the_page_is_served_as_it_is() {
    let (server, web) = (Server::new(&[]), Path::new(env!("CARGO_MANIFEST_DIR")).join("web"));
    assert!(server.get("/").head.contains("content-security-policy: default-src 'self'"));
    for folder in ["js", "js/panels", "js/text", "style"] {
        for path in fs::read_dir(web.join(folder)).unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.file_name().unwrap().to_str().unwrap();
            if path.is_file() && !["types.js", "keys.d.ts"].contains(&name) {
                let served = server.get(&format!("/{folder}/{name}")).text();
                assert!(served == fs::read_to_string(&path).unwrap(), "assets.rs lacks {name}");
            }
        }
    }
}

#[test]
fn no_path_in_a_request_is_read() {
    let (server, scratch) = (Server::new(&[]), Scratch::new());
    let path = scratch.file("game.txt", "h8i9j8");
    for asked in [&path, "/Cargo.toml", "/js/../../Cargo.toml", "/js/%2e%2e/package.json"] {
        server.get(asked).refuses(404, "nothing is here");
    }
    assert_eq!(server.post("games", &path).status, 400);
    assert_eq!(server.post(&format!("games?name={path}"), "").status, 400);
}

#[test]
fn a_large_body_is_refused_unread() {
    let server = Server::new(&[]);
    for (route, mebibytes) in [("judge", 1), ("solve", 1), ("games", 128), ("export?to=sgf", 128)] {
        let headers = format!("Host: localhost\r\nContent-Length: {}\r\n", (mebibytes << 20) + 1);
        let reply = server.send(&format!("POST /api/{route}"), &headers, b"");
        reply.refuses(413, &format!("over {mebibytes} MiB"));
    }
}

#[test]
fn a_search_ends_at_the_cap_on_time() {
    let server = Server::new(&["--max-time", "0.2"]);
    assert_eq!(server.endless_search().0.answer()["result"], "unknown");
    // Each position of a review is within the cap, and all of them together are not.
    let game = json!({"rule": "caro", "moves": ["a1", "o1", "a15", "o15"], "time": 1e9});
    assert_eq!(server.post("review", game).answer()["interrupted"], true);
}

#[test]
fn a_full_server_refuses_searches_and_answers_the_rest() {
    let server = Server::new(&["--max-searches", "1"]);
    let (mut running, id) = server.endless_search();
    assert!(running.json()["progress"]["nodes"].is_u64());
    server.post("defend", json!({"moves": []})).refuses(429, "too many searches");
    assert_eq!(server.get("/").status, 200);
    assert_eq!(server.post("judge", json!({"moves": []})).json()["result"], "unfinished");

    assert_eq!(server.post("stop", json!({"search": id})).json()["stopped"], true);
    assert_eq!(running.answer()["result"], "unknown");
    assert_eq!(server.post("solve", json!({"moves": [], "depth": 1})).answer()["result"], "none");
}

#[test]
fn a_search_stops_when_its_client_has_gone() {
    let server = Server::new(&[]);
    for route in ["solve", "defend", "review"] {
        let game = json!({"rule": "caro", "moves": ["a1", "o1"], "mode": "full", "time": 0});
        let reply = server.post(route, game);
        assert_eq!(server.get("/api/info").json()["searches"], 1, "{route}");
        drop(reply);
        assert!(eventually(|| server.get("/api/info").json()["searches"] == 0), "{route}");
    }
}
