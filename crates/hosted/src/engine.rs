//! Anything that answers System One requests, and how a large request is put to it.

use std::time::Instant;

use async_trait::async_trait;
use futures::{StreamExt, TryStreamExt, stream};
use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Value;

use crate::Fault;
use crate::wire::{DecisionRequest, Reply};

const MAX_QUESTIONS: usize = 64;
/// Several questions share a request up to this size, which keeps dense JSON under the model's token limit.
const SHARED_BYTES: usize = 64 * 1024;
const MAX_BYTES: usize = 128 * 1024;
/// Room for the model's name and the punctuation around the state and the questions.
const ENVELOPE_BYTES: usize = 256;
const CONCURRENT_REQUESTS: usize = 8;

/// How hard to try. Dropping the future cancels a request.
#[derive(Debug, Clone, Copy)]
pub struct Attempts {
    pub retries: u32,
    /// No attempt outlasts it, and no retry is waited for that would start after it.
    pub deadline: Option<Instant>,
}

impl Default for Attempts {
    fn default() -> Self {
        Self { retries: 2, deadline: None }
    }
}

#[async_trait]
pub trait Engine: Send + Sync {
    /// The reply to one request, as yet unchecked.
    async fn decide(&self, request: &DecisionRequest, attempts: Attempts) -> Result<Value, Fault>;

    /// Told of all the chunks of a round before it is asked any.
    fn foresee(&self, _chunks: &[DecisionRequest]) {}
}

/// An engine that could not be set up fails when it is first needed.
#[async_trait]
impl<E: Engine> Engine for Result<E, Fault> {
    async fn decide(&self, request: &DecisionRequest, attempts: Attempts) -> Result<Value, Fault> {
        self.as_ref().map_err(Fault::clone)?.decide(request, attempts).await
    }
}

/// Answers every question of `request`, in concurrent chunks if there are many. One bad chunk fails the whole.
pub async fn consult(engine: &dyn Engine, request: DecisionRequest, attempts: Attempts) -> Result<Reply, Fault> {
    let chunks = chunks(request)?;
    engine.foresee(&chunks);
    stream::iter(chunks)
        .map(|chunk| async move { Reply::read(&chunk, &engine.decide(&chunk, attempts).await?) })
        .buffered(CONCURRENT_REQUESTS)
        .try_fold(Reply::default(), |all, reply| async { Ok(all.merge(reply)) })
        .await
}

/// The requests that carry `request`: each has the whole state and some of the questions, in order.
pub fn chunks(request: DecisionRequest) -> Result<Vec<DecisionRequest>, Fault> {
    request.check()?;
    let fixed = json_len(&request.state) + ENVELOPE_BYTES;
    let mut chunks: Vec<DecisionRequest> = Vec::new();
    let mut used = 0;
    // A large state is billed once a request, so it is not repeated for the sake of each small question.
    let room = SHARED_BYTES.max(fixed + SHARED_BYTES / 4).min(MAX_BYTES);
    for (id, question) in request.questions {
        let size = json_len(&(&id, &question));
        if fixed + size > MAX_BYTES {
            return Err(Fault::TooLarge(format!("the state and question {id:?} take more than {MAX_BYTES} bytes")));
        }
        match chunks.last_mut().filter(|chunk| chunk.questions.len() < MAX_QUESTIONS && used + size <= room) {
            Some(chunk) => {
                chunk.questions.insert(id, question);
                used += size;
            }
            None => {
                let questions = IndexMap::from([(id, question)]);
                chunks.push(DecisionRequest { state: request.state.clone(), questions });
                used = fixed + size;
            }
        }
    }
    Ok(chunks)
}

pub(crate) fn json_len(value: &impl Serialize) -> usize {
    serde_json::to_vec(value).map_or(0, |json| json.len())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wire::DecisionQuestion;

    fn sizes(state_bytes: usize, questions: usize, question_bytes: usize) -> Result<Vec<usize>, Fault> {
        let question = DecisionQuestion::Noul { instructions: "?".repeat(question_bytes).into(), criteria: None };
        let questions = (0..questions).map(|i| (format!("q{i}"), question.clone())).collect();
        let chunks = chunks(DecisionRequest { state: "s".repeat(state_bytes).into(), questions })?;
        assert!(chunks.iter().all(|chunk| json_len(chunk) <= MAX_BYTES));
        Ok(chunks.iter().map(|chunk| chunk.questions.len()).collect())
    }

    #[test]
    fn chunks_are_bounded_by_count_and_size() {
        assert_eq!(sizes(10, 130, 10).unwrap(), [64, 64, 2]);
        assert_eq!(sizes(10, 5, 30_000).unwrap(), [2, 2, 1]);
        assert_eq!(sizes(100_000, 20, 100).unwrap(), [20]);
        assert!(matches!(sizes(100_000, 1, 40_000), Err(Fault::TooLarge(_))));
    }
}
