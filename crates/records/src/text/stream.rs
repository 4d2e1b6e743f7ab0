use std::io::{self, BufRead, Read};

use encoding_rs::Decoder;

use super::{Encoding, unicode_form};

const CHUNK: usize = 64 << 10;

/// Reads text as it arrives, without its byte-order mark and with UTF-16 turned into UTF-8.
/// Any other bytes pass as they are.
///
/// ```
/// use std::io::BufRead;
///
/// let saved_by_notepad = b"\xff\xfe3\x00\r\x00\n\x00";
/// let mut lines = goren_records::TextReader::new(&saved_by_notepad[..]).lines();
/// assert_eq!(lines.next().unwrap()?, "3");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct TextReader<R> {
    input: R,
    given: Option<Encoding>,
    started: bool,
    ended: bool,
    unicode: bool,
    utf16: Option<Decoder>,
    buffer: Vec<u8>,
    /// The part of `buffer` that has not been handed out.
    ready: std::ops::Range<usize>,
}

impl<R: Read> TextReader<R> {
    /// Nothing is read until it is asked for.
    pub fn new(input: R) -> Self {
        Self::with_encoding(input, None)
    }

    pub(crate) fn with_encoding(input: R, given: Option<Encoding>) -> Self {
        let (buffer, ready) = (Vec::new(), 0..0);
        Self {
            input,
            given,
            started: false,
            ended: false,
            unicode: false,
            utf16: None,
            buffer,
            ready,
        }
    }

    /// Whether what is handed out is known to be UTF-8.
    pub(crate) const fn is_unicode(&self) -> bool {
        self.unicode
    }

    fn read_chunk(&mut self, from: usize) -> io::Result<usize> {
        self.buffer.resize(CHUNK, 0);
        loop {
            match self.input.read(&mut self.buffer[from..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => return result.inspect(|&count| self.ended = count == 0),
            }
        }
    }

    fn refill(&mut self) -> io::Result<()> {
        let mut range = 0..self.read_chunk(0)?;
        if !self.started {
            while !self.ended && range.end < 4 && !self.buffer[range.clone()].ends_with(b"\n") {
                range.end += self.read_chunk(range.end)?;
            }
            self.started = true;
            if let Some((encoding, mark)) = unicode_form(&self.buffer[range.clone()], self.given) {
                (range.start, self.unicode) = (mark, true);
                self.utf16 =
                    encoding.is_utf16().then(|| encoding.0.new_decoder_without_bom_handling());
            }
        }
        if let Some(decoder) = &mut self.utf16 {
            let mut text = vec![0; decoder.max_utf8_buffer_length(range.len()).unwrap_or(0)];
            let (_, _, written, _) =
                decoder.decode_to_utf8(&self.buffer[range], &mut text, self.ended);
            (self.buffer, range) = (text, 0..written);
        }
        self.ready = range;
        Ok(())
    }
}

impl<R: Read> BufRead for TextReader<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.ready.is_empty() && !self.ended {
            self.refill()?;
        }
        Ok(&self.buffer[self.ready.clone()])
    }

    fn consume(&mut self, amount: usize) {
        self.ready.start = self.ready.end.min(self.ready.start + amount);
    }
}

impl<R: Read> Read for TextReader<R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        if self.started && !self.ended && self.utf16.is_none() && self.ready.is_empty() {
            return self.input.read(into);
        }
        let count = self.fill_buf()?.read(into)?;
        self.consume(count);
        Ok(count)
    }
}
