//! The models, each pinned to a revision and to the SHA-256 of its files.

#[derive(Debug)]
pub struct Model {
    /// What the model is for; messages and the command line call it this.
    pub purpose: &'static str,
    /// What results call it in `models`.
    pub name: &'static str,
    pub repository: &'static str,
    pub revision: &'static str,
    pub weights: ModelFile,
    pub tokenizer: ModelFile,
}

#[derive(Debug)]
pub struct ModelFile {
    /// The path inside the repository.
    pub remote: &'static str,
    /// The name inside the model's folder.
    pub local: &'static str,
    pub bytes: u64,
    pub sha256: &'static str,
}

impl Model {
    pub fn files(&self) -> [&ModelFile; 2] {
        [&self.tokenizer, &self.weights]
    }

    pub fn bytes(&self) -> u64 {
        self.weights.bytes + self.tokenizer.bytes
    }
}

pub static MODELS: [&Model; 2] = [&SIMILARITY, &ENTAILMENT];

pub static SIMILARITY: Model = Model {
    purpose: "similarity",
    name: "all-MiniLM-L6-v2",
    repository: "Xenova/all-MiniLM-L6-v2",
    revision: "751bff37182d3f1213fa05d7196b954e230abad9",
    weights: ModelFile {
        remote: "onnx/model_quantized.onnx",
        local: "model_quantized.onnx",
        bytes: 22_972_370,
        sha256: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    },
    tokenizer: ModelFile {
        remote: "tokenizer.json",
        local: "tokenizer.json",
        bytes: 711_661,
        sha256: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    },
};

pub static ENTAILMENT: Model = Model {
    purpose: "entailment",
    name: "nli-deberta-v3-base",
    repository: "cross-encoder/nli-deberta-v3-base",
    revision: "6c749ce3425cd33b46d187e45b92bbf96ee12ec7",
    weights: ModelFile {
        remote: "model.safetensors",
        local: "model.safetensors",
        bytes: 737_726_552,
        sha256: "d8148c6d49e0a7925134294c56326c71fe0ab1dc390e37355e00c7efbb488afa",
    },
    tokenizer: ModelFile {
        remote: "tokenizer.json",
        local: "tokenizer.json",
        bytes: 8_656_624,
        sha256: "5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964",
    },
};
