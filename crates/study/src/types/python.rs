//! The types as a Python module: a `TypedDict` for the question, and a `Report` for each answer.

use super::{
    NOTICE,
    model::{Body, Definition, Key, Model, Shape},
};

const IMPORTS: &str = "\
from typing import Literal, TypedDict

from goren._report import Report, key
";

pub fn module(model: &Model) -> String {
    let about = "The keywords of a search, and the keys of its answer.";
    let mut text = format!("\"\"\"{about}\n\n{NOTICE}\n\"\"\"\n\n{IMPORTS}");
    for Definition { name, doc, body } in &model.definitions {
        text += &match body {
            Body::Alias(shape) => format!("\n{name} = {}\n", type_of(shape)),
            Body::Question(keys) => typed_dict(name, keys),
            Body::Answer(keys) => {
                let keys: String = keys.iter().map(|key| attribute(model, key)).collect();
                format!("\n\nclass {name}(Report):\n{}\n{keys}\n", docstring(doc))
            }
        };
    }
    text.trim_end().replace("\n\n\n\n", "\n\n\n") + "\n"
}

/// Its docstring lists the keys, for `help` to show.
fn typed_dict(name: &str, keys: &[Key]) -> String {
    let mut help = String::from("\n");
    let mut fields = String::new();
    for Key { name, doc, shape, .. } in keys {
        help += &format!("    {name}: {doc}\n");
        fields += &format!("    {name}: {}\n", type_of(shape));
    }
    format!(
        "\n\nclass {name}(TypedDict, total=False):\n{}\n{fields}\n",
        docstring(&(help + "    "))
    )
}

fn attribute(model: &Model, Key { name, doc, shape, may_be_absent }: &Key) -> String {
    let absent =
        may_be_absent.then(|| empty_value(shape)).flatten().map(|kind| format!("absent={kind}"));
    let class = class_within(model, shape).map(|class| format!("of={class}"));
    let arguments = Vec::from_iter(absent.into_iter().chain(class)).join(", ");
    format!("    {name}: {} = key({arguments})\n{}", type_of(shape), docstring(doc))
}

/// What makes the value of a key that is left out, unless that is None.
fn empty_value(shape: &Shape) -> Option<&'static str> {
    match shape {
        Shape::OrNull(_) => None,
        Shape::Flag => Some("bool"),
        Shape::Whole => Some("int"),
        Shape::Number => Some("float"),
        Shape::Text => Some("str"),
        Shape::List(_) => Some("list"),
        Shape::Map(_) => Some("dict"),
        _ => panic!("{} has no empty value; make it an Option", type_of(shape)),
    }
}

/// The class that wraps the value, or each item of it.
fn class_within<'a>(model: &Model, shape: &'a Shape) -> Option<&'a str> {
    match shape {
        Shape::List(inner) | Shape::OrNull(inner) => class_within(model, inner),
        Shape::Named(name) => {
            matches!(model.definition(name).body, Body::Answer(_)).then_some(name)
        }
        _ => None,
    }
}

fn docstring(doc: &str) -> String {
    if doc.is_empty() { String::new() } else { format!("    \"\"\"{doc}\"\"\"\n") }
}

fn type_of(shape: &Shape) -> String {
    match shape {
        Shape::Anything => "object".to_owned(),
        Shape::Flag => "bool".to_owned(),
        Shape::Whole => "int".to_owned(),
        Shape::Number => "float".to_owned(),
        Shape::Text => "str".to_owned(),
        Shape::Words(words) => format!("Literal[{}]", words.join(", ")),
        Shape::Named(name) => name.clone(),
        Shape::List(item) => format!("list[{}]", type_of(item)),
        Shape::Map(value) => format!("dict[str, {}]", type_of(value)),
        // JSON has no tuples.
        Shape::Tuple(_) => "list[object]".to_owned(),
        Shape::OrNull(shape) => format!("{} | None", type_of(shape)),
    }
}
