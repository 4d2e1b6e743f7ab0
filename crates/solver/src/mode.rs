//! The kinds of win.

use serde::{Deserialize, Serialize};

use crate::support::names::named;

/// Which moves the winner may use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Mode {
    /// Every attacking move makes a four.
    Vcf,
    /// Every attacking move leaves a VCF if the defender passes.
    Vct,
    /// Any move. This mode alone also finds losses.
    #[default]
    Full,
}

named!(Mode, "a mode", Vcf = "vcf", Vct = "vct", Full = "full");

impl Mode {
    /// Whether every win in `other` is one in this mode too.
    pub(crate) fn allows(self, other: Self) -> bool {
        self as u8 >= other as u8
    }
}
