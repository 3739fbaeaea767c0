//! A candidate's evidence as the numbers that the ranker weighs. Any change here needs `npm run fit`.

use jev_judge::action::{ActionKind, ActionQuestion, Evidence, Terms, Veto};
use jev_language::instruction::Origin;
use jev_language::lexicon::{Cue, RELATED, SYNONYM};
use jev_page::{ControlKind, Flags, NodeId, Page};

/// How many leading features are also given as their distance from the best rival's.
const COMPARED: usize = 12;

pub fn flag(holds: bool) -> f32 {
    f32::from(u8::from(holds))
}

/// Counts flatten out: 0, 0.5, 0.67, 0.75.
fn few(count: f32) -> f32 {
    count / (count + 1.0)
}

/// One row of features for each candidate of the pool.
pub fn lexical(question: &ActionQuestion, pool: &[usize]) -> Vec<Vec<f32>> {
    let row = |&index: &usize| {
        let evidence = &question.survey.evidence[index];
        [coverage(question, evidence), naming(evidence), structure(question, evidence), operation(question, index)]
            .concat()
    };
    let mut rows: Vec<Vec<f32>> = pool.iter().map(row).collect();
    add_leads(&mut rows, 0..COMPARED, |at| pool[at], question);
    rows
}

/// Appends to each row how far some of its features lead those of the best candidate with another subject.
pub fn add_leads(
    rows: &mut [Vec<f32>],
    columns: std::ops::Range<usize>,
    index: impl Fn(usize) -> usize,
    question: &ActionQuestion,
) {
    let subject = |at: usize| question.survey.evidence[index(at)].subject;
    for column in columns {
        let best_of = |without: Option<usize>| {
            let rivals = (0..rows.len()).filter(|&at| {
                without.is_none_or(|best| subject(at) != subject(best) && !question.are_same(index(at), index(best)))
            });
            rivals.max_by(|&a, &b| rows[a][column].total_cmp(&rows[b][column]))
        };
        let Some(best) = best_of(None) else { return };
        let (top, second) = (rows[best][column], best_of(Some(best)).map_or(0.0, |at| rows[at][column]));
        for row in rows.iter_mut() {
            row.push(row[column] - if row[column] == top { second } else { top });
        }
    }
}

/// How the step's words are accounted for.
fn coverage(question: &ActionQuestion, evidence: &Evidence) -> Vec<f32> {
    let (wording, survey, around) = (&question.wording, &question.survey, &evidence.around);
    let has = |set: Terms, at: usize| flag(set >> at & 1 == 1);
    let weight = |at: usize| wording.words[at].weight * (1.0 - has(evidence.value_terms(), at));
    let sum = |part: &dyn Fn(usize) -> f32| (0..wording.words.len()).map(|at| weight(at) * part(at)).sum::<f32>();
    let total = sum(&|_| 1.0);
    let share = |part: &dyn Fn(usize) -> f32| sum(part) / total.max(0.2);
    let named = |at: usize| evidence.naming.covers[at];
    let left = |at: usize| 1.0 - evidence.accounts_for(at);
    let missing = |at: usize| flag(evidence.accounts_for(at) < 0.3);
    let beyond_name = |set: Terms| share(&|at| has(set, at) * (1.0 - named(at)));
    let placing = |at: usize| flag(wording.words[at].placing);
    let is_name = |at: usize| flag(wording.words[at].capitalised || wording.words[at].verbatim);
    let verb = wording.verb.filter(|&at| weight(at) == 1.0);
    let is_action = |at: usize| {
        wording.phrase.mentions.iter().any(|mention| {
            mention.close && !mention.nested && mention.concept.is_action() && mention.terms.contains(&at)
        })
    };
    let head = (0..wording.words.len()).rfind(|&at| weight(at) == 1.0 && !wording.words[at].placing);
    vec![
        share(&|at| evidence.accounts_for(at)),
        share(&named),
        evidence.naming.said,
        few(sum(&|at| evidence.accounts_for(at))),
        few(sum(&|at| {
            has(around.near_whole | around.titles_whole, at).max(named(at) * flag(evidence.naming.said >= SYNONYM))
        })),
        few(sum(&|at| named(at).max(0.85 * evidence.backing.covers[at]))) * evidence.naming.said.max(0.3),
        few(sum(&|at| named(at) * (1.0 - placing(at)))),
        few(sum(&|at| evidence.accounts_for(at) * has(!survey.topic, at))),
        sum(&|at| evidence.accounts_for(at)) / 2.0,
        // Unweighted, since a plain word such as "page" can be what tells two rows apart.
        (0..wording.words.len())
            .filter(|&at| weight(at) > 0.0)
            .map(|at| named(at).max(has(around.near_whole | around.titles_whole, at)))
            .sum::<f32>()
            / 2.0,
        sum(&|at| named(at).max(has(around.title | around.near_whole, at))) / 2.0,
        flag(!evidence.position.missed && evidence.position.met != 0)
            * few(around.record.map_or(1, |record| question.page.text_count(record)) as f32 / 3.0),
        few(total),
        few(sum(&left)),
        flag(sum(&missing) < 0.9),
        few(sum(&|at| missing(at) * has(survey.in_names, at))),
        few(sum(&|at| missing(at) * has(survey.on_page & !survey.in_names, at))),
        few(sum(&|at| missing(at) * has(!(survey.on_page | survey.in_names), at))),
        few(sum(&|at| missing(at) * is_name(at))),
        few(sum(&|at| missing(at) * placing(at))),
        few(sum(&|at| has(evidence.rivals, at))),
        share(&|at| (evidence.backing.covers[at] - named(at)).max(0.0)),
        beyond_name(around.near),
        beyond_name(around.beside & !around.near),
        beyond_name(around.title),
        beyond_name(around.titles),
        few(sum(&|at| named(at) * placing(at))),
        few(sum(&|at| has(around.near | around.titles, at) * (1.0 - named(at)) * placing(at).max(is_name(at)))),
        few(sum(&|at| named(at) * is_name(at))),
        few(sum(&|at| named(at) * flag(wording.words[at].negated))),
        (0..wording.words.len()).map(|at| weight(at) * named(at)).fold(0.0, f32::max),
        verb.map_or(0.0, named),
        verb.map_or(0.0, |at| flag(is_action(at)) * (1.0 - named(at).max(evidence.backing.covers[at]))),
        verb.map_or(0.0, |at| missing(at) * has(survey.in_names, at)),
        wording.verb.map_or(0.0, named),
        few(sum(&|at| has(evidence.neighbours, at))),
        wording.verb.map_or(0.0, |at| has(evidence.neighbours, at)),
        few(sum(&|at| named(at) * has(survey.topic, at))),
        few(sum(&|at| named(at) * flag(wording.words[at].deictic))),
        few(sum(&|at| missing(at) * has(!survey.topic, at) * flag(!wording.words[at].deictic))),
        few(sum(&|at| missing(at) * flag(is_action(at)))),
        few(sum(&|at| has(around.near, at) * has(!survey.topic, at) * flag(evidence.twins > 1))),
        // Every word accounted for, by a name that is said in full.
        flag(sum(&missing) < 0.9 && evidence.naming.said >= SYNONYM && !evidence.position.missed),
        head.map_or(0.0, named),
        head.map_or(0.0, missing),
    ]
}

/// How the candidate's own name is accounted for.
fn naming(evidence: &Evidence) -> Vec<f32> {
    let naming = &evidence.naming;
    vec![
        naming.said_exactly,
        flag(naming.said >= SYNONYM),
        few(naming.unsaid),
        few(naming.length / 2.0),
        flag(naming.quoted_whole),
        flag(naming.opposed),
        flag(naming.sibling),
        flag(naming.swapped),
        naming.verb_said.unwrap_or(0.0),
        flag(naming.verb_said.is_some_and(|said| said < RELATED)),
        flag(naming.other_number),
        flag(naming.grave),
        flag(evidence.is_pictured),
        flag(evidence.name.is_empty()),
        evidence.backing.said,
        flag(evidence.backing.opposed || evidence.backing.sibling),
    ]
}

/// Whether it is a link to the page that is already open.
fn leads_here(page: &Page, id: NodeId) -> bool {
    let is_current = page[id].attribute("aria-current").is_some_and(|current| current != "false");
    let has_path = page[id].attribute("href").is_some_and(|href| !href.is_empty() && !href.contains('#'));
    is_current || (has_path && page.link_target(id).is_some_and(|url| url.as_str() == page.main().url))
}

fn structure(question: &ActionQuestion, evidence: &Evidence) -> Vec<f32> {
    let (page, around, position, id) = (&question.page, &evidence.around, &evidence.position, evidence.subject);
    let record = around.record;
    let leads_record = record.is_some_and(|record| {
        page.controls_in(record).iter().find(|&&control| page[control].role == "link") == Some(&id)
    });
    vec![
        flag(evidence.twins > 1),
        flag(record.is_some()),
        flag(record.is_some_and(|record| page[record].role == "row")),
        flag(leads_record && evidence.twins == 1),
        flag(page.ancestors(id).take(3).any(|outer| page[outer].role == "columnheader")),
        flag(leads_here(page, id)),
        flag(around.in_dialog),
        flag(around.in_chrome),
        flag(page[id].is(Flags::CLIPPED | Flags::ARIA_HIDDEN)),
        flag(position.met != 0 && !position.missed),
        flag(position.missed),
        flag(position.by_twins),
        flag(position.by_record),
        flag(position.met != 0 && position.series > 1),
    ]
}

/// Whether what would be done is what the step asks for.
fn operation(question: &ActionQuestion, index: usize) -> Vec<f32> {
    let (page, wording) = (&question.page, &question.wording);
    let (action, evidence) = (&question.candidates[index], &question.survey.evidence[index]);
    let (kind, node) = (page.kind(action.target.unwrap_or(0)), &page[evidence.subject]);
    let is_toggle = kind == ControlKind::Toggle;
    let unnamed = |cue: Cue| {
        let says = |at: &usize| {
            wording.terms()[*at].is(cue) && !wording.words[*at].verbatim && evidence.naming.covers[*at] < SYNONYM
        };
        (0..wording.words.len()).any(|at| says(&at))
    };
    let (refuses, negates) = (unnamed(Cue::Refusing), unnamed(Cue::Negating));
    let turns_off = (refuses || negates) != evidence.naming.negative || evidence.naming.opposed && !negates;
    let (checks, unchecks) = (is_toggle && action.kind == ActionKind::Check, action.kind == ActionKind::Uncheck);
    let is_on = page.checked(evidence.subject) == Some(jev_page::Checked::Yes);
    let nouns: [(&[&str], bool); 7] = [
        (&["button", "icon"], kind == ControlKind::Pressable),
        (&["link"], node.role == "link"),
        (&["tab"], kind == ControlKind::Pressable),
        (&["field", "input", "textbox", "box"], page.is_field(evidence.subject)),
        (&["checkbox", "tick", "untick", "uncheck"], is_toggle || kind == ControlKind::Radio),
        (&["radio"], kind == ControlKind::Radio),
        (&["dropdown"], !matches!(kind, ControlKind::Text | ControlKind::Toggle | ControlKind::Radio)),
    ];
    let noun_fits = |wanted: bool| nouns.iter().any(|(words, fits)| *fits == wanted && wording.says(words));
    let origin = evidence.given.as_ref().map(|given| &given.value.origin);
    let is_plain = matches!(origin, Some(Origin::Plain | Origin::Described));
    let value_terms = || (0..wording.words.len()).filter(|at| evidence.value_terms() >> at & 1 == 1);
    let is_unused = |given: &&jev_judge::action::Given| {
        given.terms != 0
            && given.terms
                & (evidence.value_terms() | evidence.named_terms() | evidence.around.near | evidence.around.titles)
                == 0
    };
    let unused = || wording.given.iter().filter(is_unused);
    let sorts = wording.phrase.names("sort") || wording.says(&["order", "header", "column"]);
    let is_header = page.ancestors(evidence.subject).take(3).any(|outer| page[outer].role == "columnheader");
    let veto = question.veto(index).filter(|&veto| veto != Veto::Unusable);
    vec![
        flag(action.kind == ActionKind::Click),
        flag(action.kind == ActionKind::Fill),
        flag(action.kind == ActionKind::Clear),
        flag(!action.options.is_empty()),
        flag(
            action.kind == ActionKind::Select
                && action.options.is_empty()
                && action.value.is_some()
                && kind == ControlKind::Pressable,
        ),
        flag(is_toggle),
        flag(kind == ControlKind::Radio),
        flag(node.tag == "textarea" || node.is(Flags::EDITABLE)),
        flag(checks && turns_off || unchecks && !turns_off),
        flag(checks && is_on || unchecks && !is_on),
        flag(unchecks && (refuses || negates)),
        flag(checks && (refuses || negates)),
        flag(!is_toggle && negates),
        flag(!is_toggle && refuses),
        flag(evidence.name.eq_ignore_ascii_case(if negates { "yes" } else { "no" })),
        flag(evidence.name.eq_ignore_ascii_case(if negates { "no" } else { "yes" })),
        flag(noun_fits(true)),
        flag(noun_fits(false) && !noun_fits(true)),
        flag(wording.opens_with(Cue::Clicking)),
        flag(wording.opens_with(Cue::Pointing)),
        flag(wording.opens_with(Cue::Typing) && action.kind == ActionKind::Fill),
        flag(wording.opens_with(Cue::Typing) && action.kind == ActionKind::Click),
        flag(wording.opens_with(Cue::Ticking) && is_toggle),
        flag(wording.opens_with(Cue::Ticking) && action.kind == ActionKind::Click),
        flag(sorts && is_header),
        flag(is_plain),
        flag(is_plain && value_terms().all(|at| wording.words[at].verbatim)),
        flag(is_plain && value_terms().any(|at| wording.terms()[at].filler)),
        flag(is_plain && evidence.value_terms() & question.survey.on_page != 0),
        flag(evidence.given.as_ref().is_some_and(|given| given.parsed)),
        evidence.value_name_fit,
        flag(unused().any(|given| given.value.origin != Origin::Plain)),
        flag(unused().any(|given| given.parsed)),
        flag(veto.is_some()),
    ]
}
