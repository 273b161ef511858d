//! The JSON Schema, generated from the types.

use schemars::generate::SchemaSettings;
use schemars::transform::{RecursiveTransform, Transform};
use schemars::{JsonSchema, Schema};
use serde_json::Value;

use crate::{MAX_NUMBER, Message, Request, RequestId, VERSION};

/// What a client sends.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "only its schema is used")]
struct ClientMessage {
    #[serde(flatten)]
    request: Request,
    /// Repeated as `re` on the answer.
    id: Option<RequestId>,
}

/// What a server sends.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "only its schema is used")]
struct ServerMessage {
    #[serde(flatten)]
    message: Message,
    /// The `id` of the request that this answers.
    re: Option<RequestId>,
}

#[derive(JsonSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "only its schema is used")]
enum AnyMessage {
    Client(ClientMessage),
    Server(ServerMessage),
}

/// The schema of every message. `#/$defs/ClientMessage` and `#/$defs/ServerMessage` each hold one
/// direction.
pub fn schema() -> Value {
    let mut schema =
        SchemaSettings::draft2020_12().into_generator().into_root_schema_for::<AnyMessage>();
    RecursiveTransform(bound_integer).transform(&mut schema);
    schema.insert("title".into(), format!("Nimatron protocol, version {VERSION}").into());
    schema.to_value()
}

/// Replaces a whole number's Rust type by the protocol's own limit.
fn bound_integer(schema: &mut Schema) {
    if schema.get("format").and_then(Value::as_str).is_some_and(|name| name.starts_with("uint")) {
        schema.remove("format");
        schema.insert("maximum".into(), MAX_NUMBER.into());
    }
}
