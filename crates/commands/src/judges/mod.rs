//! Assembles the cascade from the options.

pub(crate) mod custom;
mod options;
pub(crate) mod preview;
mod stock;

use std::sync::{Arc, OnceLock};

use jev_embedded::EmbeddedJudge;
use jev_hosted::{Attempts, Client, Engine, EngineJudge, Fault};
use jev_judge::replay::{Replay, ReplayMode};
use jev_judge::{Cascade, Judge, Tier};
use jev_operations::{Code, Driver, Error, Operation, Result, Session, Settings};

use custom::CustomEngine;
pub use options::JudgeOptions;
use options::{EngineChoice, EngineName, Recordings, from_env};
use preview::{LookOnly, Preview, Recipient};
pub use stock::decide;

/// The judges that last for a session.
pub struct Judges {
    engine: EngineChoice,
    /// A bad setting is reported at first use, so that it stops no step that needs no provider.
    client: std::result::Result<Client, Fault>,
    names_provider: bool,
    recordings: Option<Recordings>,
}

/// The judges of one call.
pub struct Panel {
    pub cascade: Cascade,
    pub driver: Arc<dyn Driver>,
    replay: Option<Arc<Replay>>,
    preview: Option<Arc<Preview>>,
}

impl Judges {
    pub fn new(options: JudgeOptions, settings: &Settings) -> Result<Judges> {
        let provider = options.provider.settings(settings.timeout_ms)?;
        Ok(Judges {
            engine: options.engine.unwrap_or(EngineChoice::Named(EngineName::Auto)),
            client: provider.endpoint(&from_env).map(Client::new),
            names_provider: provider.names_provider(&from_env),
            recordings: options.replay.unwrap_or_default().recordings()?,
        })
    }

    /// Keeps the judges with their session, where commands find them.
    pub fn join(self, session: &Session) {
        session.extension::<OnceLock<Arc<Judges>>>().get_or_init(|| Arc::new(self));
    }

    pub fn of(session: &Session) -> Arc<Judges> {
        Arc::clone(session.extension::<OnceLock<Arc<Judges>>>().get().expect("a core gives its session judges"))
    }

    pub fn uses_embedded(&self) -> bool {
        matches!(self.engine, EngineChoice::Named(EngineName::Auto | EngineName::Embedded))
    }

    /// The engine behind the embedded judge, if any. One that lives in JavaScript is reached through `driver`.
    pub fn engine(&self, driver: &Arc<dyn Driver>) -> Option<(Arc<dyn Engine>, Tier)> {
        match self.engine {
            EngineChoice::Custom(engine) => {
                Some((Arc::new(CustomEngine { engine, driver: Arc::clone(driver) }), Tier::Custom))
            }
            EngineChoice::Named(EngineName::Embedded) => None,
            EngineChoice::Named(EngineName::Auto) if !self.names_provider => None,
            EngineChoice::Named(_) => Some((Arc::new(self.client.clone()), Tier::Hosted)),
        }
    }

    /// Stands in for the engine. It needs no key, so that requests can be read before anyone decides to get one.
    pub fn preview(&self) -> Result<Preview> {
        Ok(Preview::of(match self.engine {
            EngineChoice::Named(EngineName::Embedded) => Recipient::Nobody,
            EngineChoice::Custom(_) => Recipient::Custom,
            EngineChoice::Named(_) => Recipient::Hosted(self.client.clone().map_err(error_of)?.into()),
        }))
    }

    /// With `shows_request`, the call only looks at the page, and stops where it would ask a provider.
    pub fn panel(
        &self,
        session: &Arc<Session>,
        mut driver: Arc<dyn Driver>,
        retries: Option<u32>,
        shows_request: bool,
    ) -> Result<Panel> {
        let mut engine = self.engine(&driver);
        let preview = shows_request.then(|| self.preview()).transpose()?.map(Arc::new);
        if let Some(preview) = &preview {
            engine = preview.has_engine().then(|| (Arc::clone(preview) as Arc<dyn Engine>, Tier::Hosted));
            driver = Arc::new(LookOnly { driver, halt: preview.halt.clone() });
        }
        let retries = retries.unwrap_or(Attempts::default().retries);
        let mut judges = Vec::from_iter(self.uses_embedded().then(|| Arc::new(EmbeddedJudge) as Arc<dyn Judge>));
        judges.extend(engine.map(|(engine, tier)| Arc::new(EngineJudge { engine, tier, retries }) as Arc<dyn Judge>));
        let mut cascade = Cascade { judges };
        let replay = self.recordings.as_ref().map(|Recordings { dir, mode }| {
            let session = Arc::clone(session);
            let live = (*mode == ReplayMode::Auto).then(|| cascade.clone());
            let replay = Replay::new(dir.clone(), live, Box::new(move || session.latest()));
            Arc::new(if shows_request { replay.read_only() } else { replay })
        });
        if let Some(replay) = &replay {
            cascade = Cascade { judges: vec![Arc::clone(replay) as Arc<dyn Judge>] };
        }
        Ok(Panel { cascade, driver, replay, preview })
    }
}

impl Panel {
    /// Runs the call's work, and settles what the judges make of its outcome.
    pub async fn attend(&self, op: &Operation, work: impl Future<Output = Result<String>>) -> Result<String> {
        let Some(preview) = &self.preview else { return self.conclude(op, work.await) };
        preview.halt.run_until_cancelled(work).await.transpose()?;
        Ok(serde_json::to_string(&preview.take()).expect("results serialise"))
    }

    /// Under a frozen replay, a question that went unanswered fails the call: a null plan or an absent optional value
    /// would otherwise pass for a finding.
    fn conclude(&self, op: &Operation, outcome: Result<String>) -> Result<String> {
        let misses = self.replay.as_ref().map_or(Ok(Vec::new()), |replay| replay.finish())?;
        let explain = |error: Error| {
            let advice = "Record again with replay mode 'auto' (JEV_REPLAY=auto).";
            error.listing(misses.iter().map(|miss| format!("frozen replay: {miss}"))).advice(advice)
        };
        match outcome {
            _ if misses.is_empty() => outcome,
            Err(error) => Err(explain(error)),
            Ok(result) if op.has_effects() => Ok(result),
            Ok(_) => Err(explain(Code::NoMatch.error("no recorded verdict holds"))),
        }
    }
}

pub(crate) fn error_of(fault: Fault) -> Error {
    match fault {
        Fault::Request(flaw) => Code::InvalidArgument.error(flaw),
        fault => jev_judge::JudgeError::from(fault).into(),
    }
}
