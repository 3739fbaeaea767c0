//! DeBERTa-v3-base with a classifier, as a graph. Hidden states are laid out as [pair, token, feature].

use super::onnx::Attribute::{Float, Int, Ints};
use super::onnx::{Graph, Value};

const LAYERS: usize = 12;
const HEADS: i64 = 12;
const HEAD_WIDTH: i64 = 64;
const WIDTH: i64 = HEADS * HEAD_WIDTH;
pub const MAX_TOKENS: usize = 512;

/// The graph's inputs, in order.
struct Inputs {
    /// [pair, token]
    ids: Value,
    /// [pair, 1, 1, token]: 0 for a token, and very negative for padding.
    padding: Value,
    /// [2 × tokens]: `position_row` of each distance from -tokens up.
    position_rows: Value,
    /// [token, token]: where distance i - j stands in `position_rows`.
    forward: Value,
    /// The same for j - i.
    backward: Value,
}

/// The row of the position table for a distance between tokens: exact up to 128, logarithmic beyond.
pub fn position_row(distance: i32) -> i32 {
    const EXACT: f32 = 128.0;
    let far = distance.abs() as f32;
    let growth = ((MAX_TOKENS as f32 - 1.0) / EXACT).ln();
    let bucket = if far <= EXACT { far } else { ((far / EXACT).ln() / growth * (EXACT - 1.0)).ceil() + EXACT };
    (256 + distance.signum() * bucket as i32).clamp(0, 511)
}

/// The ONNX model, which gives three logits for each pair.
pub fn model(safetensors: &[u8]) -> serde_json::Result<Vec<u8>> {
    let g = Graph::over(safetensors)?;
    let inputs = Inputs {
        ids: g.int_input(),
        padding: g.float_input(),
        position_rows: g.int_input(),
        forward: g.int_input(),
        backward: g.int_input(),
    };
    let positions = g.norm(g.weight("deberta.encoder.rel_embeddings.weight"), "deberta.encoder.LayerNorm");
    let positions = g.reshape(positions, &[1, -1, WIDTH]);
    let words = g.op("Gather", &[g.weight("deberta.embeddings.word_embeddings.weight"), inputs.ids], &[]);
    let mut x = g.norm(words, "deberta.embeddings.LayerNorm");
    for layer in 0..LAYERS {
        let part = |name| format!("deberta.encoder.layer.{layer}.{name}");
        let mut attended = g.attention(x, positions, &inputs, &part("attention.self"));
        if layer == LAYERS - 1 {
            // The classifier reads the first token alone.
            [x, attended] = [x, attended].map(|all| g.op("Gather", &[all, g.ints(&[0])], &[("axis", Int(1))]));
        }
        x = g.norm(g.sum(g.linear(attended, &part("attention.output.dense")), x), &part("attention.output.LayerNorm"));
        let widened = g.op("Gelu", &[g.linear(x, &part("intermediate.dense"))], &[]);
        x = g.norm(g.sum(g.linear(widened, &part("output.dense")), x), &part("output.LayerNorm"));
    }
    let logits = g.linear(g.op("Gelu", &[g.linear(x, "pooler.dense")], &[]), "classifier");
    Ok(g.finish(logits))
}

impl Graph {
    /// Disentangled attention: content to content, content to position, and position to content.
    fn attention(&self, x: Value, positions: Value, inputs: &Inputs, name: &str) -> Value {
        let project =
            |x, role| self.reshape(self.linear(x, &format!("{name}.{role}_proj")), &[0, 0, HEADS, HEAD_WIDTH]);
        let by_head = |x| self.transpose(x, &[0, 2, 1, 3]);
        let scores = |left, right| self.op("MatMul", &[by_head(left), self.transpose(right, &[0, 2, 3, 1])], &[]);
        let [query, key, value] = ["query", "key", "value"].map(|role| project(x, role));
        let content = scores(query, key);
        let shape = self.op("Shape", &[content], &[]);
        let to_position = |content, role, distances| {
            // The table's projection is constant, so the runtime works it out once, at load.
            let rows = self.op("Gather", &[project(positions, role), inputs.position_rows], &[("axis", Int(1))]);
            let distances = self.op("Expand", &[distances, shape], &[]);
            self.op("GatherElements", &[scores(content, rows), distances], &[("axis", Int(3))])
        };
        let from_position = self.transpose(to_position(key, "query", inputs.backward), &[0, 1, 3, 2]);
        let total = self.sum(self.sum(content, to_position(query, "key", inputs.forward)), from_position);
        let scaled = self.op("Mul", &[total, self.float((3.0 * HEAD_WIDTH as f32).sqrt().recip())], &[]);
        let shares = self.op("Softmax", &[self.sum(scaled, inputs.padding)], &[("axis", Int(-1))]);
        self.reshape(by_head(self.op("MatMul", &[shares, by_head(value)], &[])), &[0, 0, WIDTH])
    }

    /// Computes (W·xᵀ)ᵀ rather than x·Wᵀ. The runtime reads a left operand where it lies, so the weights stay in
    /// the mapped file, shared between processes, and are neither transposed nor packed.
    fn linear(&self, x: Value, name: &str) -> Value {
        let rows = self.op("Flatten", &[x], &[("axis", Int(2))]);
        let product = self.op("Gemm", &[self.weight(&format!("{name}.weight")), rows], &[("transB", Int(1))]);
        let leading = self.op("Shape", &[x], &[("end", Int(2))]);
        let shape = self.op("Concat", &[leading, self.ints(&[-1])], &[("axis", Int(0))]);
        let restored = self.op("Reshape", &[self.transpose(product, &[1, 0]), shape], &[]);
        self.sum(restored, self.weight(&format!("{name}.bias")))
    }

    fn norm(&self, x: Value, name: &str) -> Value {
        let [weight, bias] = ["weight", "bias"].map(|part| self.weight(&format!("{name}.{part}")));
        self.op("LayerNormalization", &[x, weight, bias], &[("epsilon", Float(1e-7)), ("axis", Int(-1))])
    }

    fn sum(&self, a: Value, b: Value) -> Value {
        self.op("Add", &[a, b], &[])
    }

    fn reshape(&self, x: Value, shape: &[i64]) -> Value {
        self.op("Reshape", &[x, self.ints(shape)], &[])
    }

    fn transpose(&self, x: Value, order: &[i64]) -> Value {
        self.op("Transpose", &[x], &[("perm", Ints(order))])
    }
}
