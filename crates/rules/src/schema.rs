//! The JSON Schema of the types that serialise by hand.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use crate::{Color, Move, Point, Position, Reason, Rule, Size, notation::Setup};

macro_rules! schema {
    ($type:ident, $schema:tt) => {
        impl JsonSchema for $type {
            fn schema_name() -> Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    };
}

schema!(Size, { "type": "integer", "description": "The number of points on a side." });
schema!(Point, { "type": "string", "description": "Such as h8." });
schema!(Move, { "type": "string", "description": "A point, or pass." });
schema!(Color, { "type": "string", "enum": [Color::Black, Color::White] });
schema!(Rule, { "type": "string", "enum": Rule::ALL });
schema!(Reason, { "type": "string", "enum": Reason::ALL });

impl JsonSchema for Position {
    fn schema_name() -> Cow<'static, str> {
        "Position".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        Setup::json_schema(generator)
    }
}
