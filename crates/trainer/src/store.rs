//! Step 2: the folder of a run. Each file is written whole or not at all, so a run may be stopped anywhere.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use bytemuck::Pod;
use fastrand::Rng;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::game::Game;

/// The best weights so far, as the solver holds them.
pub const WEIGHTS: &str = "weights.bin";
/// The weights that are being fitted, in real numbers.
pub const MODEL: &str = "model.bin";
const ROUNDS: &str = "rounds.json";
const GAMES: &str = "games";
/// It names the job whose run the folder holds, and is locked while that is running.
const LOCK: &str = "goren-trainer.lock";
/// Where a file is written before it gets its name.
const DRAFT: &str = "draft.part";
/// That of the files of JSON.
const VERSION: u32 = 1;
/// That is about 20 million asides, which take 2 GB while they are fitted.
const BATCHES_WITH_ASIDES: usize = 200;

/// The games of one file.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Batch {
    /// Those of each move.
    pub nodes: u64,
    pub core_seconds: f64,
    pub games: Vec<Game>,
}

/// What a round came to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Round {
    /// Those of the whole run, up to its end.
    pub batches: usize,
    /// Those of fitting and of the gate.
    pub core_seconds: f64,
    /// On the games that are held out: the losses for the expected score, the draw and the move.
    pub losses: [f64; 3],
    /// What the new weights scored against the best, from 0 to 1.
    pub score: f32,
}

#[derive(Serialize, Deserialize)]
struct Rounds {
    rounds: Vec<Round>,
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

/// A network as a folder holds it.
pub struct Network<M, W> {
    /// There is none before the first fit.
    pub model: Option<Box<M>>,
    pub best: Box<W>,
    /// Whether those are still the weights that a run from nothing begins with.
    pub is_untaught: bool,
}

pub struct Store {
    folder: PathBuf,
    _lock: File,
}

impl Store {
    /// `folder` is new, empty, or that of an earlier run of the same `job`.
    pub fn open(folder: &Path, job: &str) -> Result<Self> {
        let place = folder.display();
        fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {place}"))?;
        // A start that failed has left only the lock, and has no claim to the folder.
        let is_empty = fs::read_dir(folder)?.flatten().all(|file| file.file_name() == LOCK);
        ensure!(
            is_empty || folder.join(LOCK).exists(),
            "{place} holds other files; name a new folder, or that of a run"
        );
        let opened = File::options().read(true).append(true).create(true).open(folder.join(LOCK));
        let mut lock = opened.with_context(|| format!("cannot write in {place}"))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => {
                bail!("another trainer is running in {place}; stop it first")
            }
            locked => locked.with_context(|| format!("cannot lock {place}"))?,
        }
        if is_empty {
            lock.set_len(0)?;
        }
        match io::read_to_string(&lock)?.as_str() {
            "" => lock.write_all(job.as_bytes())?,
            owner => ensure!(
                owner == job,
                "{place} holds a run of `{owner}`; give `{job}` a folder of its own"
            ),
        }
        Ok(Self { folder: folder.to_owned(), _lock: lock })
    }

    pub fn batches(&self) -> Result<Vec<Batch>> {
        let mut batches = Vec::new();
        while let Some(batch) = self.read_json(&batch_name(batches.len()))? {
            keep(&mut batches, batch);
        }
        let missing = self.folder.join(batch_name(batches.len()));
        let files = fs::read_dir(self.folder.join(GAMES)).into_iter().flatten().flatten();
        let count =
            files.filter(|file| file.path().extension().is_some_and(|end| end == "json")).count();
        ensure!(
            count == batches.len(),
            "{} is missing; put it back, or give the last file its name",
            missing.display()
        );
        Ok(batches)
    }

    pub fn add_batch(&self, number: usize, batch: &Batch) -> Result<()> {
        self.write_json(&batch_name(number), batch)
    }

    pub fn rounds(&self) -> Result<Vec<Round>> {
        Ok(self.read_json(ROUNDS)?.map_or(Vec::new(), |all: Rounds| all.rounds))
    }

    pub fn set_rounds(&self, rounds: &[Round]) -> Result<()> {
        self.write_json(ROUNDS, &Rounds { rounds: rounds.to_vec() })
    }

    /// A network's model, if it is stored, and its best weights so far, which are then stored too.
    /// Those are the stored ones unless they are random, or the model's, or those in the file `from`, or a random model's.
    pub fn network<M: Pod, W: Pod>(
        &self,
        [weights_name, model_name]: [&str; 2],
        from: Option<&Path>,
        random: fn(&mut Rng) -> Box<M>,
        weights_of: fn(&M) -> Box<W>,
    ) -> Result<Network<M, W>> {
        let mend = || {
            format!(
                "remove {weights_name} and {model_name}, and they are fitted anew to what is stored"
            )
        };
        let model: Option<Box<M>> = self.numbers(model_name).with_context(mend)?;
        let untaught = weights_of(&random(&mut Rng::with_seed(1)));
        let stored: Option<Box<W>> = self.numbers(weights_name).with_context(mend)?;
        let own = stored.filter(|stored| !are_same(&**stored, &untaught));
        let own = own.or_else(|| model.as_deref().map(weights_of));
        let given: Option<Box<W>> = from.map(read_given).transpose()?;
        if let (Some(own), Some(given)) = (&own, &given)
            && !are_same(&**own, given)
        {
            eprintln!("The run goes on with the weights in its folder, not with those of --from.");
        }
        let is_untaught = own.is_none() && given.is_none();
        let best = own.or(given).unwrap_or(untaught);
        self.write(weights_name, bytemuck::bytes_of(&*best))?;
        Ok(Network { model, best, is_untaught })
    }

    fn numbers<T: Pod>(&self, name: &str) -> Result<Option<Box<T>>> {
        let path = self.folder.join(name);
        path.exists().then(|| read_numbers(&path)).transpose()
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.folder.join(name);
        let draft = self.folder.join(DRAFT);
        let write = || -> Result<()> {
            let mut file = File::create(&draft)?;
            file.write_all(bytes)?;
            file.sync_data()?;
            fs::create_dir_all(path.parent().unwrap_or(&self.folder))?;
            Ok(fs::rename(&draft, &path)?)
        };
        write().with_context(|| format!("cannot write {}", path.display()))
    }

    /// What `decode` makes of the file `name`, if it is there.
    pub fn read<T>(
        &self,
        name: &str,
        decode: impl FnOnce(&[u8]) -> Result<T>,
    ) -> Result<Option<T>> {
        let path = self.folder.join(name);
        path.exists().then(|| decode(&fs::read(&path)?)).transpose().with_context(|| {
            format!("cannot read {}; put back a whole copy, or remove it", path.display())
        })
    }

    pub fn read_json<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        self.read(name, |bytes| {
            let Versioned { version, content } = serde_json::from_slice(bytes)?;
            ensure!(version == VERSION, "it has version {version}; use a newer trainer");
            Ok(content)
        })
    }

    pub fn write_json(&self, name: &str, content: &impl Serialize) -> Result<()> {
        self.write(name, &serde_json::to_vec(&Versioned { version: VERSION, content })?)
    }
}

/// Adds `batch` to those in memory. Asides take most of the room, so only the newest batches keep theirs.
pub fn keep(batches: &mut Vec<Batch>, batch: Batch) {
    batches.push(batch);
    if let Some(old) = batches.iter_mut().nth_back(BATCHES_WITH_ASIDES) {
        old.games.iter_mut().for_each(|game| game.asides = Vec::new());
    }
}

fn batch_name(number: usize) -> String {
    format!("{GAMES}/{number:05}.json")
}

fn are_same<W: Pod>(one: &W, other: &W) -> bool {
    bytemuck::bytes_of(one) == bytemuck::bytes_of(other)
}

fn read_given<W: Pod>(file: &Path) -> Result<Box<W>> {
    read_numbers(file).context("--from takes weights of the same job, from this version of goren")
}

/// A file that is the memory of one `T`.
pub fn read_numbers<T: Pod>(path: &Path) -> Result<Box<T>> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let wanted = size_of::<T>();
    ensure!(
        bytes.len() == wanted,
        "{} has {} bytes, where this design of the network has {wanted}",
        path.display(),
        bytes.len()
    );
    let mut numbers: Box<T> = bytemuck::zeroed_box();
    bytemuck::bytes_of_mut(&mut *numbers).copy_from_slice(&bytes);
    Ok(numbers)
}
