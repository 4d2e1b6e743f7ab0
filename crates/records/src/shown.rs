//! A guessed encoding is named where its text reaches the user, and nowhere else.

use crate::{Annotation, Error, Format, Hint, Record, text::Decoding};

/// Which of a record's text a caller hands on to the user.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shown {
    /// The players, title, event and date.
    Names,
    /// Whatever this format holds.
    In(Format),
}

impl Record {
    /// Adds a warning if some of the text that is `shown` was decoded by a guess, or holds bytes
    /// that fit no character. Returns whether it did.
    pub fn warn_of_guessed_encoding(&mut self, shown: Shown) -> bool {
        let decoding = self.provenance.0.as_ref().map(|reading| reading.decoding);
        let Some(decoding) = decoding.filter(|decoding| decoding.is_doubtful()) else {
            return false;
        };
        let info = &self.info;
        let all = [&info.black, &info.white, &info.title, &info.event, &info.date];
        let (names, shows_notes) = match shown {
            Shown::Names | Shown::In(Format::Svg) => (&all[..], false),
            Shown::In(Format::Sgf) => (&all[..], true),
            Shown::In(Format::Lib | Format::Db) => (&all[..0], true),
            Shown::In(Format::Psq) => (&all[..2], false),
            Shown::In(Format::Jsonl) => (&all[2..3], false),
            Shown::In(_) => return false,
        };
        let notes =
            self.tree.all_notes().take_while(|_| shows_notes).filter_map(|note| match note {
                Annotation::Comment(text) | Annotation::Label(_, text) => Some(text.as_str()),
                Annotation::Other(property) => Some(property.value()),
                _ => None,
            });
        let mut texts = names.iter().filter_map(|name| name.as_deref()).chain(notes);
        let doubt = texts.find_map(|text| decoding.doubt(text));
        drop(texts);
        doubt.is_some_and(|doubt| self.warn_of_encoding(doubt))
    }

    /// Whether some bytes of its input fitted no character, so that writing it cannot give them back.
    pub fn has_undecoded_bytes(&self) -> bool {
        self.provenance.0.as_ref().is_some_and(|reading| reading.decoding.is_damaged())
    }

    fn warn_of_encoding(&mut self, doubt: String) -> bool {
        let is_new = self.warnings.iter().all(|warning| warning.message != doubt);
        if is_new {
            self.warn(doubt, &[Hint::Encoding]);
        }
        is_new
    }
}

/// Notes a doubt about how the text of `read` was decoded. Messages and ids reach the user in any case.
pub(crate) fn attribute(read: &mut Result<Record, Error>, decoding: Decoding) {
    match read {
        _ if !decoding.is_doubtful() => {}
        Ok(record) => {
            record.provenance.edit().decoding = decoding;
            let id = record.id.as_ref().and_then(|id| id.as_str());
            let doubt = record
                .warnings
                .iter()
                .map(|warning| warning.message.as_str())
                .chain(id)
                .find_map(|text| decoding.doubt(text));
            if let Some(doubt) = doubt {
                record.warn_of_encoding(doubt);
            }
        }
        Err(error) => *error = attribute_error(error.clone(), decoding),
    }
}

/// A wrong guess may be the cause of any refusal, whatever that quotes.
pub(crate) fn attribute_error(error: Error, decoding: Decoding) -> Error {
    use Hint::{Encoding, From, Rule, Size, SkipI, SwapSigns, ToMove};
    const WITH_ENCODING: [&[Hint]; 7] = [
        &[From, Encoding],
        &[Rule, Encoding],
        &[Size, Encoding],
        &[SkipI, Encoding],
        &[SkipI, Size, Encoding],
        &[SwapSigns, ToMove, Encoding],
        &[ToMove, Encoding],
    ];
    let Some(doubt) = decoding.guess().or_else(|| decoding.doubt(&error.to_string())) else {
        return error;
    };
    let hints = WITH_ENCODING.into_iter().find(|all| all[..all.len() - 1] == *error.hints());
    error.adding(doubt).with_hints(hints.unwrap_or(&[Encoding]))
}
