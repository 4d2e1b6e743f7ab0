//! `goren serve`: the study page and its JSON routes.

mod assets;
mod connections;
mod guard;
mod http_error;
mod routes;
mod searches;
mod transfers;
mod workers;

use std::{
    io::ErrorKind,
    net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener},
    sync::Arc,
    time::Duration,
};

use anyhow::anyhow;
use axum::{Router, http::StatusCode, middleware};
use goren_study::{Resources, Seconds, service::Service};

use self::{guard::Hosts, http_error::HttpError, searches::SearchRunner};
use crate::{
    allocator,
    exit::Status,
    options::{BookArg, ThreadArgs, values},
    terminal::{self, STRONG},
};

const EXAMPLES: &str = "\
Examples:
  goren serve                     Then open http://127.0.0.1:5515/
  goren serve --port 0            Take any free port
  goren serve --host 0.0.0.0      Let a phone on your network in; there is no password";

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
    #[arg(long, value_name = "N", default_value_t = 3)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    max_searches: u16,
    /// The memory for each search's tables
    #[arg(long, value_name = "MB", default_value_t = Resources::DEFAULT_MEGABYTES, value_parser = values::megabytes)]
    memory: usize,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    book: BookArg,
}

fn address(text: &str) -> Result<IpAddr, &'static str> {
    match text {
        "localhost" => Ok(Ipv4Addr::LOCALHOST.into()),
        _ => text.parse().map_err(|_| "give an IP address of this machine, or 0.0.0.0 for all"),
    }
}

fn cap(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(Seconds::limit);
    time.ok_or("give a number of seconds above 0, such as 60")
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let listener = listen(SocketAddr::new(args.host, args.port))?;
    let mut address = listener.local_addr()?;
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    if !args.host.is_loopback() {
        terminal::warn("anyone who can reach this machine can open the page and start searches");
    }
    allocator::return_large_blocks();
    let resources = args.threads.with_memory(args.memory);
    let service = Service::new(resources, args.max_time).with_book(args.book.open([])?);
    let searches = SearchRunner::new(service, args.max_searches.into());
    let routes = routes(Hosts::new(args.host, &args.allow_host), searches);
    // One thread serves; everything that takes time is handed to others.
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        let url = format!("http://{address}/");
        terminal::print(&format!("Open {STRONG}{url}{STRONG:#} in a browser. Ctrl-C stops.\n"));
        connections::serve(listener, routes).await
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

fn routes(hosts: Hosts, searches: SearchRunner) -> Router {
    let refuse = |status, message| move || async move { HttpError::new(status, message) };
    assets::routes()
        .merge(routes::routes(searches))
        .fallback(refuse(StatusCode::NOT_FOUND, "nothing is here; the page is at /"))
        .method_not_allowed_fallback(refuse(
            StatusCode::METHOD_NOT_ALLOWED,
            "wrong method; the page and /api/info take GET, and the other routes POST",
        ))
        .layer(middleware::from_fn_with_state(Arc::new(hosts), guard::check))
}
