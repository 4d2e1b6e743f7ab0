//! A question on the command line.

use std::str::FromStr;

use clap::{
    Arg,
    builder::{PossibleValue, PossibleValuesParser, TypedValueParser},
};
use goren_solver::Mode;
use serde_json::{Value, json};

use super::SearchKind;

/// For a command's `mut_args`: ends the help of each flag of a question with its default, and
/// leaves a negative number to the flag's own parser, which says what to give instead.
pub fn with_defaults(kind: SearchKind) -> impl Fn(Arg) -> Arg {
    let defaults = json!(kind.defaults());
    move |flag| {
        let default = match defaults.get(flag.get_id().as_str()) {
            Some(Value::String(word)) => word.clone(),
            Some(Value::Number(number)) => number.as_f64().unwrap_or_default().to_string(),
            Some(Value::Null) => return flag.allow_negative_numbers(true),
            _ => return flag,
        };
        let help = flag.get_help().map(ToString::to_string).unwrap_or_default();
        flag.help(format!("{help} [default: {default}]")).allow_negative_numbers(true)
    }
}

/// Parses a flag's whole number.
///
/// # Errors
///
/// What to give instead.
pub fn whole<T: FromStr>(text: &str) -> Result<T, &'static str> {
    text.parse().map_err(
        |_| "give a whole number, 0 or more, in plain digits; leave the option out for no limit",
    )
}

pub(super) fn mode() -> impl TypedValueParser<Value = Mode> {
    let names = [
        PossibleValue::new("vcf").help("every attacking move makes a four"),
        PossibleValue::new("vct").help("every attacking move leaves a win by fours"),
        PossibleValue::new("full").help("any move; also finds losses"),
    ];
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Mode>())
}
