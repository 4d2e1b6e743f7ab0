//! The stored samples. There are tens of millions, so they stay packed until they are drawn.

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use goren_solver::train::{sample::Sample, weights::GAMES};
use serde::{Deserialize, Serialize};

use crate::store::Store;

const VERSION: u32 = 1;
/// One study in so many is held out. Its samples are much alike, so it is held out whole.
const HELD_OUT: usize = 50;

/// The studies of one file, which holds the version and then this, as `postcard` writes them.
#[derive(Default, Serialize, Deserialize)]
pub struct Batch {
    pub core_seconds: f64,
    /// Each is its samples, one after another.
    studies: Vec<Vec<u8>>,
}

/// One that is known to be whole.
#[derive(Clone, Copy)]
pub struct Packed<'a>(&'a [u8]);

#[derive(Default)]
pub struct Samples<'a> {
    pub by_game: [Vec<Packed<'a>>; GAMES],
}

pub fn name(number: usize) -> String {
    format!("samples/{number:05}.bin")
}

impl Batch {
    pub fn new(studies: &[Vec<Sample>], core_seconds: f64) -> Result<Self> {
        let pack = |study: &Vec<Sample>| {
            study.iter().try_fold(Vec::new(), |bytes, sample| postcard::to_extend(sample, bytes))
        };
        Ok(Self { core_seconds, studies: studies.iter().map(pack).collect::<Result<_, _>>()? })
    }

    pub fn read(store: &Store, number: usize) -> Result<Option<Self>> {
        store.read(&name(number), |bytes| {
            let (version, rest) = postcard::take_from_bytes::<u32>(bytes)?;
            ensure!(version == VERSION, "it has version {version}; use a newer trainer");
            Ok(postcard::from_bytes(rest)?)
        })
    }

    pub fn write(&self, store: &Store, number: usize) -> Result<()> {
        store.write(&name(number), &postcard::to_stdvec(&(VERSION, self))?)
    }
}

impl Packed<'_> {
    pub fn unpack(self) -> Sample {
        postcard::from_bytes(self.0).expect("it has been read before")
    }
}

impl<'a> Samples<'a> {
    /// Those to learn from, and those that are held out. The first of `batches` has the number `first`.
    pub fn split(batches: &'a [Batch], first: usize) -> Result<[Self; 2]> {
        let mut parts: [Self; 2] = Default::default();
        for (number, batch) in (first..).zip(batches) {
            for (place, study) in batch.studies.iter().enumerate() {
                let added = parts[usize::from(place % HELD_OUT == 0)].add(study);
                added.with_context(|| {
                    format!("{} is damaged; put back a whole copy, or remove it", name(number))
                })?;
            }
        }
        Ok(parts)
    }

    fn add(&mut self, mut study: &'a [u8]) -> Result<()> {
        while !study.is_empty() {
            let (sample, rest) = postcard::take_from_bytes::<Sample>(study)?;
            ensure!(sample.is_sound(), "a sample has a cell or a kind that does not exist");
            self.by_game[usize::from(sample.game)].push(Packed(&study[..study.len() - rest.len()]));
            study = rest;
        }
        Ok(())
    }

    pub fn count(&self) -> usize {
        self.by_game.iter().map(Vec::len).sum()
    }

    /// A kind of game, by how many samples it has, and so many of those. None if there are none at all.
    pub fn draw(&self, count: usize, random: &mut Rng) -> Option<(usize, Vec<Packed<'a>>)> {
        let chosen = random.choice(0..self.count())?;
        let mut passed = 0;
        let game = self.by_game.iter().position(|samples| {
            passed += samples.len();
            passed > chosen
        })?;
        let samples = &self.by_game[game];
        Some((game, (0..count).map(|_| samples[random.usize(..samples.len())]).collect()))
    }
}
