//! How many batches a round makes before it fits.

/// A round adds a quarter to the batches, but at least and at most so many.
#[derive(Clone, Copy)]
pub struct Growth {
    pub fewest: usize,
    pub most: usize,
}

impl Growth {
    /// The batches that the run has at its next fit, when the last one had so many `fitted`.
    pub fn next_fit(self, fitted: usize, is_untaught: bool) -> usize {
        // A fit to a few batches makes good weights worse.
        if fitted == 0 && !is_untaught {
            return self.most;
        }
        fitted + (fitted / 4).clamp(self.fewest, self.most)
    }
}

/// A round may take an hour, so it says how far it is.
pub fn tell_progress(stored: usize, wanted: usize) {
    eprintln!("Stored {stored} of the {wanted} files for the next fit.");
}

pub fn tell_of_fit() {
    eprintln!("Fitting new weights and testing them, which may take ten minutes.");
}

#[cfg(test)]
mod tests {
    use super::Growth;

    #[test]
    fn rounds_grow_by_a_quarter_within_bounds_and_given_weights_get_a_large_one_first() {
        let growth = Growth { fewest: 3, most: 40 };
        let fits = |untaught| [0, 3, 100, 400].map(|fitted| growth.next_fit(fitted, untaught));
        assert_eq!(fits(true), [3, 6, 125, 440]);
        assert_eq!(fits(false), [40, 6, 125, 440]);
    }
}
