//! Fills a schema: one round of questions for each level of arrays, however many records there are.

use std::ops::Range;
use std::sync::Arc;

use futures::future::BoxFuture;
use jev_judge::source::{Candidates, Sort, SourceQuestion};
use jev_judge::{Outcome, Verdict};
use jev_language::datum::terms;
use jev_page::sources::{Column, List, Reader, Source};
use jev_page::{NodeId, Page};
use serde_json::Value;

use super::assemble::{Found, assemble};
use super::copy::{Customs, Fault};
use super::filter::Table;
use super::locate::{rivals, settle};
use super::records;
use super::schema::{Shape, Slot, child_path};
use super::wants::{Asking, Leaf, leaves};
use crate::{Code, Error, Operation, Result};

const FLOOR: f64 = 0.8;

/// The records of one array, or of like arrays within other records.
struct Records {
    nodes: Vec<Range<NodeId>>,
    columns: Vec<Column>,
    candidates: Arc<Candidates>,
    /// The index and the path of each record that is kept.
    kept: Vec<(usize, String)>,
}

pub(super) struct Filler<'a> {
    pub op: &'a Operation,
    pub page: &'a Arc<Page>,
    pub instruction: &'a str,
    pub has_records_scope: bool,
    pub verdicts: Vec<Verdict>,
    /// Each copied value by path, with its source.
    pub copied: Vec<(String, Source, Value)>,
    pub is_incomplete: bool,
}

fn missing(path: &str, why: &str) -> Error {
    Code::ExtractionMissing.error(format!("{}: {why}", if path.is_empty() { "the value" } else { path }))
}

fn joined(record: &str, leaf: &str) -> String {
    [record, leaf].join(if record.is_empty() || leaf.is_empty() { "" } else { "." })
}

impl Filler<'_> {
    pub async fn fill(&mut self, slot: &Slot) -> Result<Value> {
        let leaves = leaves(slot, Asking { instruction: self.instruction, list: None });
        let arrays = leaves.iter().filter(|leaf| leaf.want.sort == Sort::List).count();
        let marked = self.has_records_scope.then(|| records::marked(self.page));
        let within = marked.as_deref().filter(|_| arrays == 0);
        let values = (arrays < leaves.len()).then(|| Arc::new(Candidates::values(self.page, within)));
        let given = marked.filter(|_| arrays == 1);
        let lists =
            if arrays == 0 || given.is_some() { Vec::new() } else { records::lists(self.page, self.has_records_scope) };
        let (list_candidates, list_indices) = Candidates::lists(self.page, &lists);
        let questions = questions(&leaves, values, list_candidates);
        let verdicts = self.settle(&questions).await?;
        let mut found: Vec<Found> = Vec::new();
        for ((leaf, question), verdict) in leaves.iter().zip(&questions).zip(&verdicts) {
            found.push(match (&leaf.slot.shape, &given) {
                (Shape::Array(item), Some(marked)) => Ok(self.array(item, leaf, marked.clone(), None).await?),
                // A page with no list but its menus has no records.
                (Shape::Array(_), None)
                    if question.candidates.options.iter().all(|list| list.setting.is_furniture)
                        && verdict.picked().is_none() =>
                {
                    Ok(Value::Array(Vec::new()))
                }
                (shape, _) => match (self.picked(leaf, &leaf.path, question, verdict)?, shape) {
                    (Err(absent), _) => Err(absent),
                    (Ok(index), Shape::Array(item)) => {
                        let list = &lists[list_indices[index]];
                        Ok(self.array(item, leaf, list.records.clone(), Some(list)).await?)
                    }
                    (Ok(index), _) => {
                        let source = &question.candidates.options[index].source;
                        self.copy(&Customs::new(self.page, [source]), Some(source), leaf, leaf.path.clone())?
                    }
                },
            });
        }
        assemble(slot, &mut found.into_iter())
    }

    async fn settle(&mut self, questions: &[SourceQuestion]) -> Result<Vec<Verdict>> {
        let verdicts = settle(self.op, questions).await?;
        self.verdicts.extend(verdicts.iter().cloned());
        Ok(verdicts)
    }

    /// The candidate that was picked, or that there surely is none. Doubt fails the call: null would be a guess.
    fn picked(
        &self,
        leaf: &Leaf,
        path: &str,
        question: &SourceQuestion,
        verdict: &Verdict,
    ) -> Result<std::result::Result<usize, Error>> {
        let is_list = leaf.want.sort == Sort::List;
        let noun = if is_list { "list" } else { "source" };
        let advice = if is_list {
            "Name the list as the page titles it, or pass recordsScope."
        } else {
            "Describe the field in the page's own words, name its row or section, or pass scope."
        };
        let refusal = |why: String| missing(path, &why).listing(rivals(self.op, question, verdict)).advice(advice);
        match verdict.outcome {
            Outcome::Picked(index) => Ok(Ok(index)),
            Outcome::NoneFits if verdict.confidence >= FLOOR || leaf.want.is_required => {
                Ok(Err(refusal(format!("no {noun} on the page fits"))))
            }
            Outcome::Ambiguous => Err(refusal(format!("several {noun}s fit equally well"))),
            _ => Err(refusal(format!("no {noun} fits surely enough"))),
        }
    }

    fn copy(&mut self, customs: &Customs, source: Option<&Source>, leaf: &Leaf, path: String) -> Result<Found> {
        let Some(source) = source else {
            return Ok(Err(missing(&path, "this record does not show it")
                .advice("Make the field optional or nullable, or narrow recordsScope.")));
        };
        match customs.copy(source, &leaf.want) {
            Ok(value) => {
                self.copied.push((
                    if leaf.path.is_empty() { joined(&path, "value") } else { path },
                    source.clone(),
                    value.clone(),
                ));
                Ok(Ok(value))
            }
            Err(Fault::Blank) => {
                Ok(Err(missing(&path, "the page leaves it empty").advice("Make the field optional or nullable.")))
            }
            Err(Fault::Unreadable(why)) => Err(missing(&path, &self.op.mask(&why))),
        }
    }

    fn read(&self, nodes: Vec<Range<NodeId>>) -> Records {
        let columns = Reader::new(self.page).columns(&nodes);
        let candidates = Arc::new(Candidates::columns(self.page, &columns, nodes.len()));
        Records { nodes, columns, candidates, kept: Vec::new() }
    }

    /// An array that is in no other: the instruction may filter it.
    async fn array(
        &mut self,
        item: &Slot,
        leaf: &Leaf<'_>,
        nodes: Vec<Range<NodeId>>,
        list: Option<&List>,
    ) -> Result<Value> {
        let Some(first) = nodes.first().cloned() else { return Ok(Value::Array(Vec::new())) };
        self.is_incomplete |= records::is_partial(self.page, &first);
        let mut records = self.read(nodes);
        let mut reader = Reader::new(self.page);
        let titles = [
            reader.titles(first.start),
            reader.topics(),
            list.map(|list| reader.list_hints(list).into()).into_iter().collect(),
        ]
        .concat();
        let table = Table {
            columns: &records.columns,
            candidates: &records.candidates,
            records: records.nodes.len(),
            fields: leaf.want.fields.iter().flat_map(|field| field.terms()).cloned().collect(),
            titles: titles.iter().flat_map(|title| terms(title)).collect(),
            is_scoped: list.is_none(),
        };
        // Where the instruction also asks for other things, only the array's own description can filter it.
        let own = if leaf.want.ends_with_name {
            &leaf.slot.description
        } else {
            &format!("{}. {}", self.instruction, leaf.slot.description)
        };
        let refusal = |what: String| {
            let error = missing(
                &leaf.path,
                &format!("the records cannot be filtered: could not work out {}", self.op.mask(&what)),
            );
            error.advice("Name a value as its column shows it, narrow recordsScope, or read all the records and filter them in code.")
        };
        let kept = table.select(own).map_err(refusal)?;
        if leaf.want.ends_with_name && table.select(self.instruction).is_ok_and(|by_all| by_all.len() < kept.len()) {
            return Err(refusal(
                "whether the instruction's condition is meant for this array; put it in the array's description".into(),
            ));
        }
        records.kept =
            kept.into_iter().enumerate().map(|(at, record)| (record, joined(&leaf.path, &at.to_string()))).collect();
        Ok(Value::Array(self.items(item, leaf, records).await?))
    }

    /// One value for each record that is kept.
    fn items<'f>(&'f mut self, item: &'f Slot, array: &'f Leaf, records: Records) -> BoxFuture<'f, Result<Vec<Value>>> {
        Box::pin(async move {
            if records.kept.is_empty() {
                return Ok(Vec::new());
            }
            let leaves = leaves(item, Asking { instruction: self.instruction, list: Some(&array.path) });
            let has_arrays = leaves.iter().any(|leaf| leaf.want.sort == Sort::List);
            let (lists, owners): (Vec<List>, Vec<Vec<usize>>) = if has_arrays {
                records::nested(self.page, &records.nodes).into_iter().unzip()
            } else {
                Default::default()
            };
            let (list_candidates, list_indices) = Candidates::lists(self.page, &lists);
            let questions = questions(&leaves, Some(Arc::clone(&records.candidates)), list_candidates);
            let verdicts = self.settle(&questions).await?;
            let mut by_leaf: Vec<std::vec::IntoIter<Found>> = Vec::new();
            for ((leaf, question), verdict) in leaves.iter().zip(&questions).zip(&verdicts) {
                let paths = records.kept.iter().map(|(record, path)| (*record, joined(path, &leaf.path)));
                let found: Vec<Found> = match (
                    self.picked(leaf, &joined(&child_path(&array.path, "*"), &leaf.path), question, verdict)?,
                    &leaf.slot.shape,
                ) {
                    (Err(_), Shape::Array(_)) if lists.is_empty() => {
                        paths.map(|_| Ok(Value::Array(Vec::new()))).collect()
                    }
                    (Err(absent), _) => paths.map(|_| Err(absent.clone())).collect(),
                    (Ok(index), Shape::Array(inner)) => {
                        let at = list_indices[index];
                        self.inner_arrays(inner, leaf, &lists[at], &owners[at], paths.collect()).await?
                    }
                    (Ok(index), _) => {
                        let column = &records.columns[index];
                        let customs = Customs::new(self.page, column.sources());
                        paths
                            .map(|(record, path)| self.copy(&customs, column.in_record(record), leaf, path))
                            .collect::<Result<_>>()?
                    }
                };
                by_leaf.push(found.into_iter());
            }
            let mut one = || assemble(item, &mut by_leaf.iter_mut().filter_map(Iterator::next));
            records.kept.iter().map(|_| one()).collect()
        })
    }

    /// The array within each outer record, given by its index and path. All are decided together.
    async fn inner_arrays(
        &mut self,
        item: &Slot,
        leaf: &Leaf<'_>,
        list: &List,
        owners: &[usize],
        outer: Vec<(usize, String)>,
    ) -> Result<Vec<Found>> {
        let own = |record: usize| {
            owners.partition_point(|&owner| owner < record)..owners.partition_point(|&owner| owner <= record)
        };
        let mut records = self.read(list.records.clone());
        for (record, path) in &outer {
            records.kept.extend(own(*record).enumerate().map(|(at, inner)| (inner, joined(path, &at.to_string()))));
        }
        let mut values = self.items(item, leaf, records).await?.into_iter();
        Ok(outer.iter().map(|(record, _)| Ok(values.by_ref().take(own(*record).len()).collect())).collect())
    }
}

fn questions(leaves: &[Leaf], values: Option<Arc<Candidates>>, lists: Candidates) -> Vec<SourceQuestion> {
    let lists = Arc::new(lists);
    let among = |leaf: &Leaf| Arc::clone(values.as_ref().filter(|_| leaf.want.sort != Sort::List).unwrap_or(&lists));
    leaves.iter().map(|leaf| SourceQuestion::new(Arc::clone(&leaf.want), among(leaf), FLOOR)).collect()
}
