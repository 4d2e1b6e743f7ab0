//! `--campaign FOLDER`: the questions take turns until each is proved and shrunk, or has had its share.

use std::{
    fs::{self, File},
    ops::ControlFlow,
    path::Path,
    time::{Duration, Instant},
};

use anyhow::{Context, bail, ensure};
use cpu_time::ProcessTime;
use goren_rules::{CompactProof, Verification};
use goren_solver::{Answer, AtlasMaker, AtlasQuestion, Book, Cancel, Options, Outcome, Progress};
use goren_study::{Problem, Resources, Seconds};

use super::{
    CampaignArgs, cluster,
    folder::{Folder, Record, Verified},
    listing::{self, Entry},
};
use crate::{
    allocator, book, checkpoint,
    exit::Status,
    progress_log::ProgressLog,
    signals::{self, Catch},
    terminal::{self, duration, plies},
};

// All of these are seconds of processor time.
/// A question is left open after so many.
const SEARCH_SHARE: f64 = 4.0 * 3600.0;
/// An empty board is the one whose length is asked about, so its proof is shrunk for longer.
const SHRINK_SHARE: f64 = 90.0;
const SHRINK_SHARE_OF_EMPTY_BOARD: f64 = 1800.0;
/// Proofs come first: shrinking waits until each open question has had so many.
const SHRINKING_WAITS: f64 = 1200.0;
/// A stretch doubles what its job has had, but is no shorter than this, since starting takes a while.
const SHORTEST_STRETCH: f64 = 120.0;

/// With less of the run's time left, no stretch begins.
const LEAST_TIME: Duration = Duration::from_secs(1);
/// How often a running search brings its record up to date.
const BETWEEN_RECORDS: Duration = Duration::from_secs(30);

/// What a question needs next.
#[derive(Clone, Copy)]
struct Job {
    /// The one with the least goes first.
    rank: f64,
    seconds: f64,
}

impl Job {
    fn of(question: &AtlasQuestion, record: &Record) -> Option<Self> {
        let (spent, share, wait) = match (record.proof, question.opening) {
            _ if record.is_drawn => return None,
            (None, _) => (record.search_seconds, SEARCH_SHARE, 0.0),
            (Some(_), Some(_)) => (record.shrink_seconds, SHRINK_SHARE, SHRINKING_WAITS),
            (Some(_), None) => {
                (record.shrink_seconds, SHRINK_SHARE_OF_EMPTY_BOARD, SHRINKING_WAITS)
            }
        };
        let seconds = spent.max(SHORTEST_STRETCH).min(share - spent);
        // The clock runs on while other programs have the processor, so a share is never quite used up.
        (seconds >= SHORTEST_STRETCH / 4.0).then_some(Self { rank: spent + wait, seconds })
    }
}

pub struct Campaign<'a> {
    args: &'a CampaignArgs,
    folder: Folder,
    book: Book,
    resources: Resources,
    /// One for the whole run, since a stretch may be over before a report is due.
    log: ProgressLog,
    stop: Cancel,
    started: Instant,
}

impl<'a> Campaign<'a> {
    pub fn open(path: &Path, args: &'a CampaignArgs) -> anyhow::Result<Self> {
        allocator::return_large_blocks();
        let folder = Folder::open(path)?;
        Ok(Self {
            args,
            book: book::open(&folder.book())?,
            folder,
            resources: args.threads.with_memory(args.memory),
            log: args.progress.log(),
            stop: signals::catch(Catch::All),
            started: Instant::now(),
        })
    }

    pub fn run(&mut self, questions: &[AtlasQuestion], json: bool) -> anyhow::Result<Status> {
        while self.time_left() >= LEAST_TIME && !self.stop.is_cancelled() {
            let Some((question, _lock)) = self.next_question(questions)? else { break };
            self.work_on(question)?;
            if self.book.failure().is_some() {
                return Ok(book::finish());
            }
        }
        let mut maker = self.gather_proofs()?;
        if self.stop.is_cancelled() {
            terminal::note("interrupted; to go on, run the same command again");
            return Ok(Status::Interrupted);
        }
        let (atlas, bytes) = maker.finish();
        let path = self.folder.save_atlas(bytes)?;
        let mut entries = Vec::new();
        for question in questions {
            entries.push(Entry::new(question, atlas, Some(self.record(question)?)));
        }
        listing::print(&entries, json)?;
        terminal::note(format_args!("the atlas of these proofs is {}", path.display()));
        Ok(Status::Answered)
    }

    fn time_left(&self) -> Duration {
        let limit = self.args.time.and_then(Seconds::limit);
        limit.map_or(Duration::MAX, |limit| limit.saturating_sub(self.started.elapsed()))
    }

    /// A proof whose file has gone is sought again, which the book makes quick.
    fn record(&self, question: &AtlasQuestion) -> anyhow::Result<Record> {
        let mut record = self.folder.record(&question.code)?;
        if record.proof.is_some() && !self.folder.file(&question.code, "gproof").exists() {
            (record.proof, record.shrink_seconds) = (None, 0.0);
        }
        Ok(record)
    }

    /// The one that is furthest behind, of those that no other run is working on.
    fn next_question<'q>(
        &self,
        questions: &'q [AtlasQuestion],
    ) -> anyhow::Result<Option<(&'q AtlasQuestion, File)>> {
        let mut waiting = Vec::new();
        for question in questions {
            waiting
                .extend(Job::of(question, &self.record(question)?).map(|job| (job.rank, question)));
        }
        waiting.sort_by(|one, other| one.0.total_cmp(&other.0));
        for (_, question) in waiting {
            if let Some(lock) = self.folder.lock(&question.code)? {
                return Ok(Some((question, lock)));
            }
        }
        Ok(None)
    }

    fn work_on(&mut self, question: &AtlasQuestion) -> anyhow::Result<()> {
        let mut record = self.record(question)?;
        let Some(job) = Job::of(question, &record) else { return Ok(()) };
        let mut options = Options::default();
        let time = Duration::from_secs_f64(job.seconds / self.resources.threads as f64);
        options.time = Some(time.min(self.time_left()));
        options.cancel = self.stop.clone();
        let better = match self.verified_proof(question, &mut record)? {
            Some((proof, _)) => self.shrink(question, &mut record, &proof, &options),
            None => self.search(question, &mut record, options)?,
        };
        self.folder.save_record(&question.code, &record)?;
        better.map_or(Ok(()), |proof| self.keep(question, record, proof))
    }

    fn search(
        &mut self,
        question: &AtlasQuestion,
        record: &mut Record,
        mut options: Options,
    ) -> anyhow::Result<Option<CompactProof>> {
        let time = duration(options.time.unwrap_or_default().as_secs_f64() * 1e3);
        terminal::note(format_args!("{}: searching for up to {time}", question.code));
        options.proof = true;
        options.book = Some(self.book.clone());
        let answer = match &self.args.cluster {
            Some(address) => self.search_on_cluster(address, question, record, options)?,
            None => self.search_here(question, record, options)?,
        };
        record.is_drawn = answer.result == Outcome::None;
        if answer.result != Outcome::Unknown {
            record.open_lines.clear();
        }
        Ok(answer.proof)
    }

    fn search_here(
        &mut self,
        question: &AtlasQuestion,
        record: &mut Record,
        options: Options,
    ) -> anyhow::Result<Answer> {
        let (code, clock, before) = (&question.code, ProcessTime::now(), record.clone());
        let count = |record: &mut Record, nodes: u64| {
            record.nodes = before.nodes + nodes;
            record.search_seconds = before.search_seconds + clock.elapsed().as_secs_f64();
        };
        let mut recorded = Instant::now();
        let watch = &mut |progress: &Progress| {
            self.log.report_if_due(code, progress);
            if !progress.open_lines.is_empty() {
                record.open_lines.clone_from(&progress.open_lines);
            }
            if recorded.elapsed() >= BETWEEN_RECORDS {
                recorded = Instant::now();
                count(record, progress.nodes);
                // A failure shows when the stretch ends.
                _ = self.folder.save_record(code, record);
            }
        };
        let problem = Problem::of_game(question.game.clone(), options);
        let path = self.folder.file(code, "checkpoint");
        let mut solver = self.resources.solver();
        let (report, saved) = checkpoint::solve(&path, problem, &mut solver, watch)?;
        count(record, report.answer.nodes);
        // The book has a win, so only an open search needs its checkpoint.
        if report.answer.result == Outcome::Unknown {
            saved.context("the checkpoint was not saved")?;
        }
        Ok(report.answer)
    }

    fn search_on_cluster(
        &self,
        address: &str,
        question: &AtlasQuestion,
        record: &mut Record,
        mut options: Options,
    ) -> anyhow::Result<Answer> {
        let time = options.time.unwrap_or_default();
        let spent = cluster::search(address, question, &self.folder.book(), time, &self.stop)?;
        record.nodes += spent.nodes;
        record.search_seconds += spent.seconds;
        options.nodes = Some(0);
        Ok(self.resources.solver().solve(&question.game, &options))
    }

    fn shrink(
        &mut self,
        question: &AtlasQuestion,
        record: &mut Record,
        proof: &CompactProof,
        options: &Options,
    ) -> Option<CompactProof> {
        terminal::note(format_args!("{}: shrinking its proof", question.code));
        let clock = ProcessTime::now();
        let watch = &mut |progress: &Progress| self.log.report_if_due(&question.code, progress);
        let shrunk = self.resources.solver().shrink_watched(proof, options, watch);
        record.shrink_seconds += clock.elapsed().as_secs_f64();
        (shrunk != *proof).then_some(shrunk)
    }

    /// Verifies a new proof, and puts it in place of any older one.
    fn keep(
        &self,
        question: &AtlasQuestion,
        mut record: Record,
        mut proof: CompactProof,
    ) -> anyhow::Result<()> {
        let code = &question.code;
        let verified = self.verify(question, &proof);
        let length = verified.context("a new proof is not kept; this is a bug in goren")?;
        proof.id = Some(code.as_str().into());
        proof.played = question.game.moves().to_vec();
        record.proof = Some(self.folder.save_proof(code, &proof, length)?);
        self.folder.save_record(code, &record)?;
        // It may never have been written.
        _ = fs::remove_file(self.folder.file(code, "checkpoint"));
        let winner = proof.winner.title();
        terminal::note(format_args!("{code}: {winner} wins within {}, verified", plies(length)));
        Ok(())
    }

    /// The plies of `proof`. A signal does not stop this, or what has been gained would be lost.
    fn verify(&self, question: &AtlasQuestion, proof: &CompactProof) -> anyhow::Result<u32> {
        let code = &question.code;
        ensure!(proof.position() == question.game.position(), "it is no proof of {code}");
        match proof.verify_watched(self.resources.threads, |_| ControlFlow::Continue(())) {
            Verification::Valid(plies) => Ok(plies),
            Verification::Invalid(error) => bail!("the proof of {code} fails {error}"),
            Verification::Cancelled => unreachable!("nothing stops the check"),
        }
    }

    /// The folder's proof with its plies. A file that is not the one in `record` is verified first.
    fn verified_proof(
        &self,
        question: &AtlasQuestion,
        record: &mut Record,
    ) -> anyhow::Result<Option<(CompactProof, u32)>> {
        let code = &question.code;
        let Some((proof, file)) = self.folder.proof(code)? else { return Ok(None) };
        let known = record.proof.filter(|&known| known == Verified::of(&file, known.plies));
        let plies = match known {
            Some(known) => known.plies,
            None => self.verify(question, &proof).with_context(|| {
                let path = self.folder.file(code, "gproof");
                format!(
                    "{} cannot be used; delete it, and the next run makes it anew",
                    path.display()
                )
            })?,
        };
        record.proof = Some(Verified::of(&file, plies));
        Ok(Some((proof, plies)))
    }

    /// Every proof of the folder, whichever questions this run has worked on.
    fn gather_proofs(&self) -> anyhow::Result<AtlasMaker> {
        let mut maker = AtlasMaker::default();
        for question in AtlasQuestion::all().iter().take_while(|_| !self.stop.is_cancelled()) {
            if let Some((proof, plies)) =
                self.verified_proof(question, &mut self.record(question)?)?
            {
                maker.add(question, &proof, plies);
            }
        }
        Ok(maker)
    }
}
