//! `goren serve`: the study page and its JSON routes.

mod assets;
mod files;
mod guard;
mod proofs;
mod questions;
mod request;
mod searches;
mod study;
mod walk;

use std::{
    io::ErrorKind,
    net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener},
    sync::Arc,
    time::Duration,
};

use anyhow::{Context, anyhow};
use axum::{
    Json, Router,
    extract::State,
    http::StatusCode,
    middleware,
    routing::{get, post},
};
use serde_json::{Value, json};
use tokio::sync::Semaphore;

use self::{guard::Hosts, proofs::Proofs, request::Refusal, searches::Searches};
use crate::{
    exit::Status,
    limits::{self, Threads},
    terminal::{self, STRONG},
};

const EXAMPLES: &str = "\
Examples:
  goren serve                     Then open http://127.0.0.1:5515/
  goren serve --port 0            Take any free port
  goren serve --host 0.0.0.0      Let a phone on your network in; there is no password";

/// Each file being read or written may take many times its size in memory.
const FILES_AT_ONCE: usize = 2;
/// Searches recurse, and run on the runtime's threads.
const STACK_BYTES: usize = 16 << 20;

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The port to listen on; 0 takes any free one
    #[arg(long, default_value_t = 5515)]
    port: u16,
    /// The address to listen on
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1", value_parser = address)]
    host: IpAddr,
    /// Answer to this host name too; may be repeated
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,
    /// The longest that a search may run
    #[arg(long, value_name = "SECONDS", default_value = "300", value_parser = cap)]
    max_time: Duration,
    /// How many searches may run at once
    #[arg(long, value_name = "N", default_value_t = 2)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    max_searches: u16,
    /// The memory for each search's tables
    #[arg(long, value_name = "MB", default_value = "256", value_parser = limits::positive)]
    memory: usize,
    #[command(flatten)]
    threads: Threads,
}

fn address(text: &str) -> Result<IpAddr, &'static str> {
    match text {
        "localhost" => Ok(Ipv4Addr::LOCALHOST.into()),
        _ => text.parse().map_err(|_| "give an IP address of this machine, or 0.0.0.0 for all"),
    }
}

fn cap(text: &str) -> Result<Duration, &'static str> {
    let time = limits::seconds(text).ok().filter(|time| !time.is_zero());
    time.ok_or("give a number of seconds above 0, such as 60")
}

/// What the routes share.
struct Server {
    hosts: Hosts,
    searches: Searches,
    proofs: Proofs,
    files: Arc<Semaphore>,
    memory: usize,
    threads: usize,
}

type Shared = State<Arc<Server>>;

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let listener = listen(SocketAddr::new(args.host, args.port))?;
    let mut address = listener.local_addr()?;
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    if !args.host.is_loopback() {
        terminal::warn("anyone who can reach this machine can open the page and start searches");
    }
    let server = Arc::new(Server {
        hosts: Hosts::new(args.host, &args.allow_host),
        searches: Searches::new(args.max_searches.into(), args.max_time),
        proofs: Proofs::default(),
        files: Arc::new(Semaphore::new(FILES_AT_ONCE)),
        memory: args.memory,
        threads: args.threads.get(),
    });
    // One thread serves; everything that takes time is handed to others.
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    runtime.enable_all().thread_stack_size(STACK_BYTES).build()?.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        let url = format!("http://{address}/");
        terminal::print(&format!("Open {STRONG}{url}{STRONG:#} in a browser. Ctrl-C stops.\n"))?;
        axum::serve(listener, routes(server)).await.context("the server failed")?;
        Ok(Status::Answered)
    })
}

fn listen(address: SocketAddr) -> anyhow::Result<TcpListener> {
    let listener = TcpListener::bind(address).map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => anyhow!(
            "port {} is already in use, perhaps by another goren; stop that program, or choose \
             another port with --port (0 takes any free one)",
            address.port()
        ),
        _ => anyhow!("cannot listen on {address}: {error}; check --host and --port"),
    })?;
    listener.set_nonblocking(true)?;
    Ok(listener)
}

fn routes(server: Arc<Server>) -> Router {
    let refuse = |status, message| move || async move { Refusal::new(status, message) };
    assets::routes()
        .route("/api/info", get(info))
        .route("/api/judge", post(questions::judge))
        .route("/api/solve", post(questions::solve))
        .route("/api/defend", post(questions::defend))
        .route("/api/review", post(questions::review))
        .route("/api/stop", post(searches::stop))
        .route("/api/proof", post(proofs::explore))
        .route("/api/games", post(files::games))
        .route("/api/record", post(files::record))
        .route("/api/export", post(files::export))
        .fallback(refuse(StatusCode::NOT_FOUND, "nothing is here; the page is at /"))
        .method_not_allowed_fallback(refuse(
            StatusCode::METHOD_NOT_ALLOWED,
            "wrong method; the page and /api/info take GET, and the other routes POST",
        ))
        .layer(middleware::from_fn_with_state(server.clone(), guard::check))
        .with_state(server)
}

async fn info(State(server): Shared) -> Json<Value> {
    Json(json!({
        "version": env!("CARGO_PKG_VERSION"),
        "searches": server.searches.running(),
        "max_searches": server.searches.most,
        "max_time": server.searches.max_time.as_secs_f64(),
        "max_file_bytes": request::FILE_BYTES,
    }))
}
