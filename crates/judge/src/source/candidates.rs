//! The options of a source question, each read into terms once however many questions there are.

use std::ops::Range;
use std::sync::Arc;

use jev_language::datum::{Concepts, Term, is_blank, key, looks, only_number, terms};
use jev_page::sources::{Bond, Column, Content, List, Part, Reader, Setting, Source};
use jev_page::{NodeId, Page};
use rustc_hash::{FxHashMap, FxHashSet};

/// How many records stand for a column or a list.
const SAMPLES: usize = 12;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Value,
    Column,
    List,
}

#[derive(Debug)]
pub struct Candidate {
    pub role: Role,
    /// For a column or a list, its first source.
    pub source: Source,
    pub setting: Setting,
    pub label: Arc<str>,
    pub bond: Bond,
    /// Its value, or those of its first records. Blank ones are left out.
    pub samples: Vec<String>,
    /// What most of its values look like.
    pub looks: Concepts,
    pub is_numeric: bool,
    /// Other records have a value in the same place, so a request must say which record.
    pub repeats: bool,
    /// Other records have a value in the same place, perhaps under other words.
    pub has_likes: bool,
    /// The share of the records that have it.
    pub fill: f32,
    /// From 0 to 1: how surely it is what its record or page is called.
    pub prominence: f32,
    /// For a list: its columns, the number of its records, and whether the markup declares it.
    pub list: Option<(Arc<Candidates>, usize, bool)>,
    pub label_terms: Arc<[Term]>,
    pub(super) outer_terms: Arc<[Term]>,
    pub(super) hint_terms: [Arc<[Term]>; 2],
    pub(super) title_terms: Vec<Arc<[Term]>>,
    /// Its own words, and those of each text in its record.
    pub(super) words: String,
    pub(super) row_words: Arc<[String]>,
}

impl Candidate {
    pub fn noun(&self) -> &'static str {
        match (self.role, &self.source.content) {
            (Role::List, _) => "list",
            (Role::Column, Content::Link) => "column of link addresses",
            (Role::Column, _) => "column",
            (_, Content::Link) => "link address",
            (_, Content::Field) => "field",
            (_, Content::Toggle(_)) => "checkbox",
            (_, Content::Text) => "text",
        }
    }
}

#[derive(Debug)]
pub struct Candidates {
    pub page: Arc<Page>,
    pub options: Vec<Candidate>,
    /// The page's title and main headings.
    pub(super) topics: Vec<Term>,
    /// Each word on the page, and whether it tells one record from another.
    pub(super) vocabulary: FxHashMap<String, bool>,
}

struct Builder<'a> {
    page: &'a Arc<Page>,
    reader: Reader<'a>,
    terms: FxHashMap<String, Arc<[Term]>>,
    rows: FxHashMap<NodeId, Arc<[String]>>,
}

impl Candidates {
    /// Every value in scope, or among `within`.
    pub fn values(page: &Arc<Page>, within: Option<&[Range<NodeId>]>) -> Candidates {
        let mut builder = Builder::new(page);
        let roots = within.map_or_else(|| page.scope_roots().map(|root| page.subtree(root)).collect(), <[_]>::to_vec);
        let sources: Vec<Source> = roots.into_iter().flat_map(|root| builder.reader.sources(root)).collect();
        let mut options: Vec<Candidate> = sources
            .iter()
            .map(|source| builder.candidate(Role::Value, &[source], &source.label, source.bond))
            .collect();
        let slot = |option: &Candidate| {
            let (record, source) = (option.setting.record?, &option.source);
            let shape = if option.bond >= Bond::Wording { 0 } else { page.shape(source.owner) };
            let label = if option.bond == Bond::Near && !source.is_secondary || option.bond >= Bond::Wording {
                option.label.clone()
            } else {
                Arc::default()
            };
            Some((page[record].parent, label, shape, source.part))
        };
        let mut records: FxHashMap<_, (Option<NodeId>, bool)> = FxHashMap::default();
        for (slot, option) in options.iter().filter_map(|option| Some((slot(option)?, option))) {
            let (first, repeats) = records.entry(slot).or_insert((option.setting.record, false));
            *repeats |= *first != option.setting.record;
        }
        let like = |option: &Candidate| Some((page[option.setting.record?].parent, page.shape(option.source.owner)));
        let mut likes: FxHashMap<_, FxHashSet<Option<NodeId>>> = FxHashMap::default();
        for option in options.iter().filter(|option| option.bond <= Bond::Near) {
            likes.entry(like(option)).or_default().insert(option.setting.record);
        }
        let mut vocabulary: FxHashMap<String, bool> = FxHashMap::default();
        for option in &mut options {
            option.repeats = slot(option).is_some_and(|slot| records[&slot].1);
            option.has_likes = option.bond <= Bond::Near && likes[&like(option)].len() > 2;
            for word in option.words.split(' ') {
                *vocabulary.entry(word.to_owned()).or_default() |= option.repeats && !option.setting.is_furniture;
            }
        }
        Candidates { vocabulary, ..builder.finish(options) }
    }

    pub fn columns(page: &Arc<Page>, columns: &[Column], records: usize) -> Candidates {
        Builder::new(page).columns(columns, records)
    }

    /// One option for each list, in order.
    pub fn lists(page: &Arc<Page>, lists: &[List]) -> (Candidates, Vec<usize>) {
        let mut builder = Builder::new(page);
        let (options, indices) =
            lists.iter().enumerate().filter_map(|(at, list)| Some((builder.list(list)?, at))).unzip();
        (builder.finish(options), indices)
    }
}

impl<'a> Builder<'a> {
    fn new(page: &'a Arc<Page>) -> Self {
        Builder { page, reader: Reader::new(page), terms: FxHashMap::default(), rows: FxHashMap::default() }
    }

    fn finish(&mut self, options: Vec<Candidate>) -> Candidates {
        let topics = self.reader.topics().iter().flat_map(|topic| self.terms(topic).to_vec()).collect();
        Candidates { page: Arc::clone(self.page), options, topics, vocabulary: FxHashMap::default() }
    }

    /// A heading that a menu repeats names a part of the site, not the thing that the page shows.
    fn is_in_menu(&self, heading: &str) -> bool {
        let page = self.page;
        let is_menu = |id: NodeId| {
            page.closest(id, |node| node.role == "navigation" || node.tag == "aside")
                .is_some_and(|menu| page.text_count(menu) > 6)
        };
        page.controls()
            .take(300)
            .any(|id| page[id].role == "link" && page[id].name.trim().eq_ignore_ascii_case(heading) && is_menu(id))
    }

    fn terms(&mut self, text: &str) -> Arc<[Term]> {
        if !self.terms.contains_key(text) {
            self.terms.insert(text.to_owned(), text.split(" ; ").take(24).flat_map(terms).take(48).collect());
        }
        self.terms[text].clone()
    }

    fn candidate(&mut self, role: Role, sources: &[&Source], label: &Arc<str>, bond: Bond) -> Candidate {
        let source = sources[0];
        let mut setting = self.reader.setting(source);
        let samples: Vec<String> =
            sources.iter().map(|source| source.value()).filter(|value| !is_blank(value)).map(str::to_owned).collect();
        let each: Vec<Concepts> = samples.iter().map(|value| looks(value)).collect();
        let looks = match source.content {
            Content::Link => Concepts::named("link"),
            Content::Toggle(_) => Concepts::named("flag"),
            // What it looks like is a matter for the part after its label.
            _ if source.holds_label => Concepts::common(&each) & Concepts::named("text message description"),
            _ if Concepts::common(&each).has("proper-name") && each.iter().any(|looks| looks.has("person")) => {
                Concepts::common(&each) | Concepts::named("person full-name")
            }
            _ if setting.heading.is_some() && source.part == Part::Whole => {
                Concepts::common(&each) | Concepts::named("heading")
            }
            _ => Concepts::common(&each),
        };
        let is_value = role == Role::Value;
        if !is_value {
            let over_all = self.reader.titles(sources[sources.len() - 1].nodes.start);
            setting.titles.retain(|title| over_all.contains(title));
        }
        // The label of a part of a cell's text stays with the column; the name of a row does not.
        let is_shared = sources.iter().all(|other| other.outer_label == source.outer_label)
            && (sources.len() > 1 || source.part != Part::Whole);
        let outer = match () {
            // The words after a figure, as in "$9 / month".
            () if source.part == Part::Whole
                && source.outer_label.is_empty()
                && looks.has("number")
                && samples[0].contains(char::is_alphabetic) =>
            {
                samples[0].trim_start_matches(|c: char| !c.is_alphabetic())
            }
            () if is_shared || (is_value && source.outer_label.contains(char::is_alphabetic)) => &source.outer_label,
            () => "",
        };
        let outer_terms = self.terms(outer);
        let row = setting.record.filter(|_| is_value);
        Candidate {
            role,
            looks,
            // A number amid other words is offered by itself, under those words.
            is_numeric: (bond >= Bond::Wording || looks.has("number") || samples.is_empty())
                && samples.iter().filter(|value| only_number(value).is_some()).count() * 5 >= samples.len() * 3,
            repeats: false,
            has_likes: false,
            fill: 1.0,
            prominence: match setting.heading.filter(|_| {
                source.part == Part::Whole && (row.is_none() || setting.place.1 <= 2 || setting.heading == Some(1))
            }) {
                Some(1) if self.is_in_menu(source.value()) => 0.4,
                Some(1) => 0.9,
                Some(2 | 3) => 0.75,
                Some(_) => 0.6,
                None => 0.0,
            },
            list: None,
            label_terms: self.terms(label),
            outer_terms,
            hint_terms: [self.terms(&setting.hints[0]), self.terms(&setting.hints[1])],
            title_terms: setting.titles.iter().take(5).map(|title| self.terms(title)).collect(),
            words: if is_value && source.content != Content::Link {
                key(&source.value()[..source.value().floor_char_boundary(400)])
            } else {
                String::new()
            },
            row_words: row
                .map(|row| {
                    self.rows.entry(row).or_insert_with(|| setting.row.iter().map(|text| key(text)).collect()).clone()
                })
                .unwrap_or_default(),
            source: source.clone(),
            label: label.clone(),
            bond,
            samples,
            setting,
        }
    }

    fn columns(&mut self, columns: &[Column], records: usize) -> Candidates {
        let mut options: Vec<Candidate> = Vec::new();
        for column in columns {
            let filled = column.sources().filter(|source| !is_blank(source.value())).take(SAMPLES);
            let mut sources: Vec<&Source> = filled.collect();
            sources.extend(column.sources().take(usize::from(sources.is_empty())));
            let mut option = self.candidate(Role::Column, &sources, &column.label, column.bond);
            option.fill = column.cells.len() as f32 / records as f32;
            option.source.is_struck = sources.iter().all(|source| source.is_struck);
            // Only words that every record repeats are a label; otherwise they are what the record is called.
            option.source.is_label &= records == 1 || option.samples.iter().all(|value| *value == option.samples[0]);
            option.prominence = 0.0;
            options.push(option);
        }
        let page = self.page;
        let rank = |option: &Candidate| {
            let is_linked = page.closest(option.source.owner, |node| node.role == "link").is_some();
            let varies = option.samples.iter().collect::<FxHashSet<_>>().len() > 1;
            (
                !option.setting.is_action,
                option.setting.heading.is_some() && (varies || records == 1),
                varies,
                is_linked && option.bond == Bond::None && option.source.holder().is_none(),
            )
        };
        let may_name = |option: &&mut Candidate| {
            let is_text =
                matches!(option.source.content, Content::Text | Content::Field) && option.source.part == Part::Whole;
            let is_main = option.fill > 0.9
                && !option.source.is_secondary
                && !option.source.is_label
                && !option.setting.is_unseen;
            is_text && is_main && option.looks.has("text") && !option.looks.has("status")
        };
        // The last of equals wins, so going backwards gives the first.
        if let Some(lead) = options.iter_mut().rev().filter(may_name).max_by_key(|option| rank(option)) {
            lead.prominence = if lead.bond == Bond::Declared { 0.8 } else { 0.95 };
        }
        self.finish(options)
    }

    fn list(&mut self, list: &List) -> Option<Candidate> {
        let sample =
            if list.records.is_empty() { &list.head } else { &list.records[..list.records.len().min(SAMPLES)] };
        let columns =
            if list.records.is_empty() { self.reader.empty_columns(sample) } else { self.reader.columns(sample) };
        let columns = self.columns(&columns, sample.len());
        let first = &columns.options.first()?.source;
        let mut option = self.candidate(Role::List, &[first], &Arc::default(), Bond::None);
        option.setting.titles = self.reader.titles(sample[0].start);
        option.title_terms = option.setting.titles.iter().take(5).map(|title| self.terms(title)).collect();
        option.label = option.setting.titles.first().cloned().unwrap_or_default();
        option.hint_terms = [self.terms(&self.reader.list_hints(list)), Arc::default()];
        option.samples = sample.iter().take(2).map(|record| self.page.text_of(record.clone(), 200)).collect();
        let labels = columns.options.iter().filter(|column| column.bond == Bond::Declared).map(|column| &*column.label);
        option.outer_terms = self.terms(&labels.collect::<Vec<_>>().join(" ; "));
        option.row_words = sample.iter().map(|record| key(&self.page.text_of(record.clone(), 400))).collect();
        (option.prominence, option.looks) = (0.0, Concepts::NONE);
        option.list = Some((Arc::new(columns), list.records.len(), list.is_declared));
        Some(option)
    }
}
