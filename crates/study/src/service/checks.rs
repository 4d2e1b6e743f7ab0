//! The check of a proof that a request brings.

use goren_rules::within_limits;

use super::{error::Error, position, request::Request, searches::Search, state::Service};
use crate::read_proofs;

/// The body is a file with one proof, in any form.
pub fn verify(_: &Service, request: &Request<'_>) -> Result<Search, Error> {
    let mut proofs = read_proofs(request.body).map_err(Error::invalid)?;
    let first = proofs.next().ok_or_else(|| Error::invalid("the body holds no proof"))?;
    let proof = first.and_then(|stored| stored.parse()).map_err(Error::invalid)?;
    if proofs.next().is_some() {
        return Err(Error::invalid("the body goes on after its first proof; send one at a time"));
    }
    let cancel = request.cancel.clone();
    Ok(Search::new(move |_, _| {
        let report = within_limits(|_| cancel.go_on(), |watch| proof.verify(1, watch));
        let report = report.map_err(Error::too_large)?;
        let report =
            report.ok_or_else(|| Error::invalid("the check was stopped before its end"))?;
        position::answer(proof.id().cloned(), report)
    }))
}
