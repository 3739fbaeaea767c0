//! Writes an ONNX graph whose weights stay in a safetensors file. Field numbers are those of `onnx.proto`.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use serde::Deserialize;

/// What the graph calls the weights file. The runtime accepts only ONNX's own extensions.
pub const WEIGHTS: &str = "weights.onnx_data";

const FLOAT: i64 = 1;
const INT64: i64 = 7;

/// A protocol buffer message.
#[derive(Default)]
struct Message(Vec<u8>);

impl Message {
    fn varint(mut self, mut value: u64) -> Self {
        while value >= 0x80 {
            self.0.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.0.push(value as u8);
        self
    }

    fn int(self, field: u64, value: i64) -> Self {
        self.varint(field << 3).varint(value as u64)
    }

    fn ints(self, field: u64, values: &[i64]) -> Self {
        values.iter().fold(self, |message, &value| message.int(field, value))
    }

    fn float(self, field: u64, value: f32) -> Self {
        let mut message = self.varint(field << 3 | 5);
        message.0.extend(value.to_le_bytes());
        message
    }

    fn bytes(self, field: u64, value: impl AsRef<[u8]>) -> Self {
        let mut message = self.varint(field << 3 | 2).varint(value.as_ref().len() as u64);
        message.0.extend(value.as_ref());
        message
    }
}

fn message() -> Message {
    Message::default()
}

#[derive(Clone, Copy)]
pub enum Attribute<'a> {
    Float(f32),
    Int(i64),
    Ints(&'a [i64]),
}

/// An input, a constant or the result of an operator.
#[derive(Clone, Copy)]
pub struct Value(usize);

impl Value {
    fn name(self) -> String {
        format!("v{}", self.0)
    }
}

/// A safetensors header entry. The one entry that is no tensor, `__metadata__`, reads as empty.
#[derive(Deserialize, Default)]
#[serde(default)]
struct Stored {
    shape: Vec<i64>,
    data_offsets: [usize; 2],
}

pub struct Graph {
    stored: HashMap<String, Stored>,
    data_start: usize,
    values: Cell<usize>,
    body: RefCell<Message>,
}

impl Graph {
    /// Starts a graph over a verified safetensors file of 32-bit floats.
    pub fn over(safetensors: &[u8]) -> serde_json::Result<Self> {
        let header_length = safetensors.first_chunk().map_or(0, |&length| u64::from_le_bytes(length) as usize);
        let data_start = 8 + header_length;
        let stored = serde_json::from_slice(safetensors.get(8..data_start).unwrap_or_default())?;
        Ok(Self { stored, data_start, values: Cell::new(0), body: RefCell::default() })
    }

    /// Inputs are given to the runtime in the order in which they were declared.
    pub fn float_input(&self) -> Value {
        self.input(FLOAT)
    }

    pub fn int_input(&self) -> Value {
        self.input(INT64)
    }

    pub fn weight(&self, name: &str) -> Value {
        let Stored { shape, data_offsets: [start, end] } = &self.stored[name];
        let entry = |key, value: &str| message().bytes(1, key).bytes(2, value).0;
        let tensor = message()
            .ints(1, shape)
            .int(2, FLOAT)
            .bytes(13, entry("location", WEIGHTS))
            .bytes(13, entry("offset", &(self.data_start + start).to_string()))
            .bytes(13, entry("length", &(end - start).to_string()))
            .int(14, 1);
        self.add(5, |name| tensor.bytes(8, name))
    }

    pub fn float(&self, value: f32) -> Value {
        self.add(5, |name| message().int(2, FLOAT).bytes(8, name).bytes(9, value.to_le_bytes()))
    }

    pub fn ints(&self, values: &[i64]) -> Value {
        let raw: Vec<u8> = values.iter().flat_map(|value| value.to_le_bytes()).collect();
        self.add(5, |name| message().int(1, values.len() as i64).int(2, INT64).bytes(8, name).bytes(9, raw))
    }

    pub fn op(&self, operator: &str, inputs: &[Value], attributes: &[(&str, Attribute)]) -> Value {
        let node = inputs.iter().fold(message(), |node, input| node.bytes(1, input.name()));
        let node = attributes.iter().fold(node.bytes(4, operator), |node, &(name, value)| {
            let attribute = match value {
                Attribute::Float(value) => message().float(2, value).int(20, 1),
                Attribute::Int(value) => message().int(3, value).int(20, 2),
                Attribute::Ints(values) => message().ints(8, values).int(20, 7),
            };
            node.bytes(5, attribute.bytes(1, name).0)
        });
        self.add(1, |name| node.bytes(2, name))
    }

    /// The bytes of the model, in IR version 9 with operator set 20.
    pub fn finish(self, output: Value) -> Vec<u8> {
        let graph = self.body.take().bytes(12, message().bytes(1, output.name()).0);
        message().int(1, 9).bytes(7, graph.0).bytes(8, message().int(2, 20).0).0
    }

    fn input(&self, element: i64) -> Value {
        let tensor_type = message().bytes(1, message().int(1, element).0);
        self.add(11, |name| message().bytes(1, name).bytes(2, tensor_type.0))
    }

    fn add(&self, field: u64, named: impl FnOnce(String) -> Message) -> Value {
        let value = Value(self.values.replace(self.values.get() + 1));
        self.body.replace(self.body.take().bytes(field, named(value.name()).0));
        value
    }
}
