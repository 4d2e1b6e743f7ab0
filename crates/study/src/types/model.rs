//! Reads the part of JSON Schema that goren's types use.

use schemars::{JsonSchema, generate::SchemaSettings};
use serde_json::{Map, Value};

/// Named types, each after those that it uses.
#[derive(Default)]
pub struct Model {
    pub definitions: Vec<Definition>,
}

pub struct Definition {
    pub name: String,
    pub doc: String,
    pub body: Body,
}

pub enum Body {
    Alias(Shape),
    /// An object that goren reads.
    Question(Vec<Key>),
    /// An object that goren writes.
    Answer(Vec<Key>),
}

pub struct Key {
    pub name: String,
    pub doc: String,
    pub shape: Shape,
    pub may_be_absent: bool,
}

pub enum Shape {
    Anything,
    Flag,
    Whole,
    Number,
    Text,
    /// One of these strings, each in its quotes.
    Words(Vec<String>),
    Named(String),
    List(Box<Shape>),
    /// An object with any keys.
    Map(Box<Shape>),
    Tuple(Vec<Shape>),
    OrNull(Box<Shape>),
}

impl Model {
    pub fn add_question<T: JsonSchema>(&mut self) {
        self.add::<T>(SchemaSettings::default().for_deserialize(), Body::Question);
    }

    pub fn add_answer<T: JsonSchema>(&mut self) {
        self.add::<T>(SchemaSettings::default().for_serialize(), Body::Answer);
    }

    pub fn definition(&self, name: &str) -> &Definition {
        self.find(name).unwrap_or_else(|| panic!("{name} is not defined"))
    }

    fn find(&self, name: &str) -> Option<&Definition> {
        self.definitions.iter().find(|definition| definition.name == name)
    }

    fn add<T: JsonSchema>(&mut self, settings: SchemaSettings, object: fn(Vec<Key>) -> Body) {
        let mut generator = settings.into_generator();
        let root = generator.subschema_for::<T>();
        Reader { model: self, schemas: generator.definitions(), object }.shape(root.as_value());
    }
}

struct Reader<'a> {
    model: &'a mut Model,
    schemas: &'a Map<String, Value>,
    object: fn(Vec<Key>) -> Body,
}

impl Reader<'_> {
    fn define(&mut self, name: &str) {
        if self.model.find(name).is_some() {
            return;
        }
        let schema = &self.schemas[name];
        let body = match schema["properties"].as_object() {
            Some(properties) => (self.object)(self.keys(properties, items(&schema["required"]))),
            None => Body::Alias(self.shape(schema)),
        };
        self.model.definitions.push(Definition { name: name.to_owned(), doc: doc(schema), body });
    }

    fn keys(&mut self, properties: &Map<String, Value>, required: &[Value]) -> Vec<Key> {
        let key = |(name, schema): (&String, &Value)| Key {
            name: name.clone(),
            doc: doc(schema),
            shape: self.shape(schema),
            may_be_absent: !required.iter().any(|other| other == name),
        };
        properties.iter().map(key).collect()
    }

    fn shape(&mut self, schema: &Value) -> Shape {
        if let Some(path) = schema["$ref"].as_str() {
            let name = path.trim_start_matches("#/$defs/");
            self.define(name);
            return Shape::Named(name.to_owned());
        }
        if let [some, null] = items(&schema["anyOf"])
            && null["type"] == "null"
        {
            return Shape::OrNull(self.shape(some).into());
        }
        let words = words(schema);
        match (&schema["type"], items(&schema["type"])) {
            _ if !words.is_empty() => Shape::Words(words),
            (Value::String(kind), _) => self.shape_of_kind(kind, schema),
            (_, [Value::String(kind), null]) if null == "null" => {
                Shape::OrNull(self.shape_of_kind(kind, schema).into())
            }
            _ if schema["anyOf"].is_null() && schema["oneOf"].is_null() => Shape::Anything,
            _ => panic!("no type can be generated for {schema}"),
        }
    }

    fn shape_of_kind(&mut self, kind: &str, schema: &Value) -> Shape {
        match kind {
            "boolean" => Shape::Flag,
            "integer" => Shape::Whole,
            "number" => Shape::Number,
            "string" => Shape::Text,
            "object" => Shape::Map(self.shape(&schema["additionalProperties"]).into()),
            "array" if schema["prefixItems"].is_array() => {
                let parts = items(&schema["prefixItems"]);
                Shape::Tuple(parts.iter().map(|part| self.shape(part)).collect())
            }
            "array" => match schema["maxItems"].as_u64() {
                Some(length) => {
                    Shape::Tuple((0..length).map(|_| self.shape(&schema["items"])).collect())
                }
                None => Shape::List(self.shape(&schema["items"]).into()),
            },
            _ => panic!("no type can be generated for {schema}"),
        }
    }
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// The variants of an enum. Those with a comment have a schema each.
fn words(schema: &Value) -> Vec<String> {
    let plain = items(&schema["enum"]).iter().chain(schema.get("const")).map(Value::to_string);
    plain.chain(items(&schema["oneOf"]).iter().flat_map(words)).collect()
}

/// The comment on one line, without rustdoc's links: "[`a`](b)" becomes "`a`".
fn doc(schema: &Value) -> String {
    let comment = schema["description"].as_str().unwrap_or_default().replace('\n', " ");
    let mut pieces = comment.split("`](");
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        text += "`";
        text += piece.split_once(')').map_or(piece, |(_, rest)| rest);
    }
    text.replace("[`", "`").replace("`]", "`")
}
