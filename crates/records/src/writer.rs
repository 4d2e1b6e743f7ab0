use crate::{Error, ErrorKind, Format, Record, sgf};

/// One record as a whole file, with what the format could not hold.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Written {
    /// The file. Every format but .lib is UTF-8 text.
    pub bytes: Vec<u8>,
    /// What was left out.
    pub losses: Vec<String>,
}

impl Record {
    /// This record as a whole file.
    ///
    /// # Errors
    ///
    /// The format cannot hold it.
    pub fn write(&self, format: Format) -> Result<Written, Error> {
        let mut bytes = Vec::new();
        match format {
            Format::Sgf => sgf::write(self, &mut bytes)?,
            _ => {
                return Err(Error::new(
                    ErrorKind::Unfit,
                    format_args!("{format} cannot be written"),
                ));
            }
        }
        Ok(Written { bytes, losses: Vec::new() })
    }
}
