//! Runs the program and looks at what it did.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, Command, Output, Stdio},
    thread,
};

use serde_json::Value;

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let run = Self {
            status: output.status.code(),
            out: text(output.stdout),
            err: text(output.stderr),
        };
        assert!(!run.err.contains("panicked"), "{}", run.err);
        run
    }
}

impl From<Child> for Run {
    /// Closes its input, and waits for its end.
    fn from(child: Child) -> Self {
        child.wait_with_output().unwrap().into()
    }
}

impl Run {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{self:#?}");
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.out.contains(text), "no {text:?} in\n{}", self.out);
        self
    }

    #[track_caller]
    pub fn complains(self, text: &str) -> Self {
        assert!(self.err.contains(text), "no {text:?} in\n{}", self.err);
        self
    }

    pub fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

pub fn start(args: &[&str]) -> Child {
    spawn(Command::new(env!("CARGO_BIN_EXE_goren")), args)
}

/// Starts the program after a shell command that sets its limits, signals or output.
#[cfg(unix)]
pub fn start_after(setup: &str, args: &[&str]) -> Child {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{setup} && exec \"$0\" \"$@\""), env!("CARGO_BIN_EXE_goren")]);
    spawn(shell, args)
}

/// Reads byte by byte, so that the rest stays in the pipe.
pub fn next_line(child: &mut Child) -> String {
    let mut line = String::new();
    BufReader::with_capacity(1, child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    line
}

/// The most memory that a running program has held.
#[cfg(target_os = "linux")]
pub fn peak_megabytes(child: &Child) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    peak.trim_end_matches("kB").trim().parse::<u64>().unwrap() >> 10
}

fn spawn(mut command: Command, args: &[&str]) -> Child {
    command.args(args).env_remove("CLICOLOR_FORCE").env_remove("GOREN_BOOK");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

pub fn goren(args: &[&str]) -> Run {
    piped(args, "")
}

pub fn piped(args: &[&str], input: impl AsRef<[u8]>) -> Run {
    let (mut child, input) = (start(args), input.as_ref());
    let mut stdin = child.stdin.take().unwrap();
    thread::scope(|scope| {
        // The program may rightly end before it has read everything.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap().into()
    })
}

/// A folder that goes when the test ends.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().to_owned()
    }

    /// The names of all that is in it, hidden or not.
    pub fn names(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn file(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        std::fs::write(self.path(name), content).unwrap();
        self.path(name)
    }
}

/// SIGHUP is left out where the program cannot watch it, and where the tests run under `nohup`.
#[cfg(unix)]
pub fn ending_signals() -> impl Iterator<Item = rustix::process::Signal> {
    use rustix::process::Signal;
    let hung_up = Command::new("sh").args(["-c", "kill -HUP $$"]).status().unwrap();
    let is_watched = cfg!(target_os = "linux") && !hung_up.success();
    [Signal::INT, Signal::TERM].into_iter().chain(is_watched.then_some(Signal::HUP))
}
