//! The types as TypeScript's declarations.

use super::{
    NOTICE,
    model::{Body, Definition, Key, Model, Shape},
};

pub fn declarations(model: &Model) -> String {
    let mut text = format!("// {NOTICE}\n");
    for Definition { name, doc, body } in &model.definitions {
        text += "\n";
        text += &comment("", doc);
        text += &match body {
            Body::Alias(shape) => format!("export type {name} = {};\n", type_of(shape)),
            Body::Question(keys) | Body::Answer(keys) => {
                let keys: String = keys.iter().map(property).collect();
                format!("export type {name} = {{\n{keys}}};\n")
            }
        };
    }
    text
}

fn property(Key { name, doc, shape, may_be_absent }: &Key) -> String {
    let line = match (may_be_absent, shape) {
        // Such a key is left out, and never null.
        (true, Shape::OrNull(shape)) => format!("{name}?: {}", type_of(shape)),
        (true, shape) => format!("{name}?: {}", type_of(shape)),
        (false, shape) => format!("{name}: {}", type_of(shape)),
    };
    format!("{}  {line};\n", comment("  ", doc))
}

fn comment(indent: &str, doc: &str) -> String {
    if doc.is_empty() { String::new() } else { format!("{indent}/** {doc} */\n") }
}

fn type_of(shape: &Shape) -> String {
    match shape {
        Shape::Anything => "unknown".to_owned(),
        Shape::Flag => "boolean".to_owned(),
        Shape::Whole | Shape::Number => "number".to_owned(),
        Shape::Text => "string".to_owned(),
        Shape::Words(words) => words.join(" | "),
        Shape::Named(name) => name.clone(),
        Shape::List(item) => format!("Array<{}>", type_of(item)),
        Shape::Map(value) => format!("Record<string, {}>", type_of(value)),
        Shape::Tuple(parts) => {
            format!("[{}]", Vec::from_iter(parts.iter().map(type_of)).join(", "))
        }
        Shape::OrNull(shape) => format!("{} | null", type_of(shape)),
    }
}
