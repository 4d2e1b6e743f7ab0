//! The bytes under the readers: looked into before they are used, and unpacked if gzipped.

use std::io::{self, BufReader, Read};

use flate2::bufread::MultiGzDecoder;

use crate::{Error, ErrorKind, db, limits};

pub const CHUNK: usize = 16 << 10;

/// An input whose start can be looked at. Reading it gives everything, from the first byte.
pub struct Peeked<R> {
    pub start: Vec<u8>,
    pub ended: bool,
    pub rest: R,
    /// How much of `start` has been read.
    used: usize,
}

impl<R: Read> Peeked<R> {
    pub fn new(rest: R) -> Self {
        Self { start: Vec::new(), ended: false, rest, used: 0 }
    }

    /// Reads on until the start is `enough`, but never waits for more than that.
    pub fn look(&mut self, enough: impl Fn(&[u8]) -> bool) -> io::Result<()> {
        let mut chunk = [0; CHUNK];
        while !self.ended && !enough(&self.start) {
            match self.rest.read(&mut chunk) {
                Ok(count) => {
                    self.ended = count == 0;
                    self.start.extend(&chunk[..count]);
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    pub fn whole(mut self) -> Result<Vec<u8>, Error> {
        self.look(|start| start.len() > limits::FILE_BYTES)?;
        match self.ended {
            true => Ok(self.start),
            false => Err(limits::too_long("the file", limits::FILE_BYTES)),
        }
    }
}

impl<R: Read> Read for Peeked<R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        match &self.start[self.used..] {
            // A terminal that has ended is not asked again.
            [] if self.ended || into.is_empty() => Ok(0),
            [] => self.rest.read(into).inspect(|&count| self.ended = count == 0),
            unread => (&*unread).read(into).inspect(|count| self.used += count),
        }
    }
}

/// `input` itself, or what it holds if its first bytes show it to be gzipped. A [`Reader`] does
/// this by itself.
///
/// # Errors
///
/// The first bytes cannot be read. Later reads fail if the gzip file is cut off, damaged, or past
/// [`limits::GZIP_RATIO`].
///
/// [`Reader`]: crate::Reader
pub fn unpacked<'a>(input: impl Read + Send + 'a) -> io::Result<Box<dyn Read + Send + 'a>> {
    let mut peeked = Peeked::new(input);
    peeked.look(|start| start.len() >= 2)?;
    // A .db begins with a count, which may happen to be the same two bytes.
    let is_marked = peeked.start.starts_with(&[0x1f, 0x8b]);
    peeked.look(|start| !is_marked || start.len() >= db::SIGNATURE_BYTES)?;
    if !is_marked || db::has_bare_signature(&peeked.start) {
        return Ok(Box::new(peeked));
    }
    let packed = BufReader::new(peeked.take(u64::MAX));
    Ok(Box::new(Gunzip { decoder: MultiGzDecoder::new(packed), unpacked: 0 }))
}

struct Gunzip<R> {
    /// What the `Take` has left tells how much has been read.
    decoder: MultiGzDecoder<BufReader<io::Take<R>>>,
    unpacked: u64,
}

impl<R: Read> Read for Gunzip<R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let count = self.decoder.read(into).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof
            | io::ErrorKind::InvalidInput
            | io::ErrorKind::InvalidData => io::Error::other(Error::invalid(format_args!(
                "the gzip file is cut off or damaged ({error}); download or pack it again"
            ))),
            _ => error,
        })?;
        self.unpacked += count as u64;
        let packed = u64::MAX - self.decoder.get_ref().get_ref().limit();
        if self.unpacked
            > (limits::FILE_BYTES as u64).max(packed.saturating_mul(limits::GZIP_RATIO))
        {
            let message = format!(
                "the gzip file unpacks to over {} times its size, past the limit; \
                 if it is sound, unpack it first",
                limits::GZIP_RATIO
            );
            return Err(io::Error::other(Error::new(ErrorKind::Limit, message)));
        }
        Ok(count)
    }
}
