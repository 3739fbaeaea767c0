//! Recorded verdicts: used where their evidence still matches the live page, and otherwise decided again.

mod evidence;
mod identity;
mod store;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use async_trait::async_trait;
use indexmap::IndexMap;
use jev_page::{Page, Secrets, clip, quoted};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Cascade, Inquiry, Judge, JudgeError, Offer, Outcome, Question, Tier, Verdict};
use evidence::{Evidence, inventory, vocabulary};
use store::{Entry, FORMAT, Store, Stored};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ReplayMode {
    /// Use what is recorded; decide and record the rest.
    Auto,
    /// Use what is recorded; never write, and ask no model.
    Frozen,
    Off,
}

/// Gives the latest observation.
pub type Latest = Box<dyn Fn() -> Option<Arc<Page>> + Send + Sync>;

/// The replay tier of one call. It stands in front of the other judges, so that it sees what they conclude.
pub struct Replay {
    store: Store,
    /// None when frozen.
    judges: Option<Cascade>,
    writes: bool,
    latest: Latest,
    open: Mutex<Open>,
}

/// What a later look at the page may yet settle, by wording.
#[derive(Default)]
struct Open {
    /// A step is declined many times while its target is awaited. Only the last refusal is worth a file.
    declined: IndexMap<String, Entry>,
    misses: IndexMap<String, (Option<Arc<Page>>, String)>,
}

/// A question as it is stored.
struct Case<'a> {
    question: &'a Question,
    offer: Offer,
    route: &'a str,
}

/// Why no recorded verdict holds: what has changed, if one was recorded on this page.
struct Miss(Option<String>);

impl Replay {
    pub fn new(dir: PathBuf, judges: Option<Cascade>, latest: Latest) -> Replay {
        Replay { store: Store { dir }, judges, writes: true, latest, open: Mutex::default() }
    }

    pub fn read_only(self) -> Replay {
        Replay { writes: false, ..self }
    }

    /// Ends the call. When frozen, it gives what went unanswered on the last look at the page.
    pub fn finish(&self) -> Result<Vec<String>, JudgeError> {
        let Open { declined, misses } = std::mem::take(&mut *self.open());
        declined.values().try_for_each(|entry| self.store.write(entry))?;
        let latest = (self.latest)().map(|page| page.digest());
        let stands = |page: &Option<Arc<Page>>| page.as_ref().map(|page| page.digest()) == latest;
        Ok(misses.into_values().filter(|(page, _)| stands(page)).map(|(_, miss)| miss).collect())
    }

    fn open(&self) -> MutexGuard<'_, Open> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn recall(&self, case: &Case) -> Result<Result<Verdict, Miss>, JudgeError> {
        let Case { question, offer, route } = case;
        let mut entries = self.store.read(question.kind(), &offer.subject)?;
        let (names, options) = (vocabulary(offer), inventory(offer));
        // The same words may mean something else on another page.
        entries.retain(|entry| entry.route == *route || entry.vocabulary == names);
        let (mut holding, mut change) = (Vec::new(), None);
        for entry in &entries {
            let outcome = match &entry.verdict {
                Stored::Picked(evidence) => evidence.find(offer).map(|option| Outcome::Picked(option.index)),
                declined if declined.turned_down() != Some(&options) => continue,
                Stored::NoneFits(_) => Ok(Outcome::NoneFits),
                Stored::Ambiguous(_) => Ok(Outcome::Ambiguous),
                Stored::Unsure(_) => Ok(Outcome::Unsure),
            };
            match outcome {
                Ok(outcome) => holding.push((outcome, entry)),
                Err(changed) => change = change.or(Some(changed)),
            }
        }
        // A judge that is at hand may do better than an unsure verdict.
        let is_sure =
            |(outcome, entry): &(Outcome, &Entry)| *outcome != Outcome::Unsure && entry.confidence >= question.floor();
        if self.judges.is_some() || holding.iter().any(is_sure) {
            holding.retain(is_sure);
        }
        let closeness =
            |entry: &Entry| (entry.vocabulary == names, entry.route == *route, entry.verdict.turned_down().is_some());
        let closest = holding.iter().map(|(_, entry)| closeness(entry)).max();
        holding.retain(|(_, entry)| Some(closeness(entry)) == closest);
        Ok(match holding.as_slice() {
            [] => Err(Miss(change)),
            [(outcome, entry), rest @ ..] if rest.iter().all(|(other, _)| other == outcome) => {
                Ok(Verdict::new(*outcome, entry.confidence, Tier::Replay))
            }
            _ => Err(Miss(Some("several recorded verdicts fit this page, and they disagree".into()))),
        })
    }

    fn record(&self, case: &Case, verdict: &Verdict) -> Result<(), JudgeError> {
        let Case { question, offer, route } = case;
        let is_sure = verdict.confidence >= question.floor();
        let stored = match verdict.outcome {
            Outcome::Picked(index) => match offer.options.iter().find(|option| option.index == index) {
                Some(pick) => Stored::Picked(Evidence::of(offer, pick)),
                None => return Ok(()),
            },
            Outcome::NoneFits if is_sure => Stored::NoneFits(inventory(offer)),
            Outcome::Ambiguous if is_sure => Stored::Ambiguous(inventory(offer)),
            _ => Stored::Unsure(inventory(offer)),
        };
        let entry = Entry {
            format: FORMAT,
            kind: question.kind().into(),
            subject: offer.subject.clone(),
            route: route.to_string(),
            vocabulary: vocabulary(offer),
            verdict: stored,
            // Rounded up, so that a verdict that met its floor still does.
            confidence: (verdict.confidence * 1000.0).ceil().clamp(0.0, 1000.0) / 1000.0,
            models: verdict.models.clone(),
        };
        if verdict.picked().is_none() && matches!(question, Question::Action(_)) {
            self.open().declined.insert(entry.subject.clone(), entry);
            return Ok(());
        }
        self.open().declined.shift_remove(&entry.subject);
        self.store.write(&entry)
    }
}

#[async_trait]
impl Judge for Replay {
    async fn decide(&self, questions: &[&Question], inquiry: &Inquiry) -> Result<Vec<Verdict>, JudgeError> {
        let page = (self.latest)();
        let route = page.as_deref().map(|page| route_of(page, &inquiry.secrets)).unwrap_or_default();
        let mut verdicts = vec![Verdict::unsure(Tier::Replay); questions.len()];
        let mut missed = Vec::new();
        for (position, question) in questions.iter().enumerate() {
            let case = Case { question, offer: identity::identify(question, &inquiry.secrets), route: &route };
            match self.recall(&case)? {
                Ok(verdict) => {
                    let mut open = self.open();
                    open.misses.shift_remove(&case.offer.subject);
                    open.declined.shift_remove(&case.offer.subject);
                    verdicts[position] = verdict;
                }
                Err(Miss(change)) => missed.push((position, case, change)),
            }
        }
        let said =
            |case: &Case, change: &str| format!("{}: {}", quoted(&clip(&case.offer.subject, 200)), clip(change, 600));
        let Some(judges) = &self.judges else {
            for (_, case, change) in missed {
                let miss = said(&case, change.as_deref().unwrap_or("nothing is recorded for the page as it is now"));
                self.open().misses.insert(case.offer.subject, (page.clone(), miss));
            }
            return Ok(verdicts);
        };
        let asked: Vec<Question> = missed.iter().map(|(_, case, _)| case.question.clone()).collect();
        for ((position, case, change), mut verdict) in missed.into_iter().zip(judges.decide(&asked, inquiry).await?) {
            if self.writes {
                self.record(&case, &verdict)?;
            }
            verdict.repair = change.map(|change| said(&case, &change).into());
            verdicts[position] = verdict;
        }
        Ok(verdicts)
    }
}

/// The page's path, with `*` for each part that may be an id. A local file is known by its name alone.
fn route_of(page: &Page, secrets: &Secrets) -> String {
    let Some(url) = page.frames.first().and_then(|frame| url::Url::parse(&frame.url).ok()) else {
        return String::new();
    };
    let mut parts: Vec<&str> = url.path_segments().into_iter().flatten().collect();
    if url.scheme() == "file" {
        parts = parts.split_off(parts.len().saturating_sub(1));
    }
    // Routers that work without a server keep the path in the fragment.
    let routed =
        url.fragment().and_then(|fragment| fragment.trim_start_matches('!').strip_prefix('/')?.split('?').next());
    parts.extend(routed.into_iter().flat_map(|path| path.split('/')));
    let is_id =
        |part: &str| part.len() > 24 || part.contains(|c: char| c.is_ascii_digit()) || secrets.mask(part) != part;
    let route: String = parts.into_iter().flat_map(|part| ["/", if is_id(part) { "*" } else { part }]).collect();
    secrets.mask(&route)
}
