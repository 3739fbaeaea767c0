//! A candidate's evidence as the numbers that the ranker weighs. Any change here needs `npm run fit`.

use jev_judge::action::{ActionKind, ActionQuestion, Evidence, Given, Terms, Veto};
use jev_language::instruction::Origin;
use jev_language::lexicon::{Cue, RELATED, SYNONYM};
use jev_page::{Checked, ControlKind, Flags, NodeId, Page};

use super::table::Effect::{Any, Decides, Harms, Helps};
use super::table::{Row, Table, few, flag};

pub fn lexical(question: &ActionQuestion, pool: &[usize]) -> Table {
    let mut table = Table::default();
    table.extend(question, pool, |at, row| {
        let evidence = &question.survey.evidence[pool[at]];
        coverage(question, evidence, row);
        naming(evidence, row);
        structure(&question.page, evidence, row);
        operation(question, pool[at], row);
        value(question, evidence, row);
    });
    table
}

/// How the step's words are accounted for.
fn coverage(question: &ActionQuestion, evidence: &Evidence, row: &mut Row) {
    let (wording, survey, around) = (&question.wording, &question.survey, &evidence.around);
    let terms = 0..wording.words.len();
    let has = |set: Terms, at: usize| flag(set >> at & 1 == 1);
    let weight = |at: usize| wording.words[at].weight * (1.0 - has(evidence.value_terms(), at));
    let sum = |part: &dyn Fn(usize) -> f32| terms.clone().map(|at| weight(at) * part(at)).sum::<f32>();
    let total = sum(&|_| 1.0);
    let share = |part: &dyn Fn(usize) -> f32| sum(part) / total.max(0.2);
    let accounts: Vec<f32> = terms.clone().map(|at| evidence.accounts_for(at)).collect();
    let accounted = |at: usize| accounts[at];
    let named = |at: usize| evidence.naming.covers[at];
    let missing = |at: usize| flag(accounts[at] < 0.45);
    let placing = |at: usize| flag(wording.words[at].placing);
    let is_name = |at: usize| flag(wording.words[at].capitalised || wording.words[at].verbatim);
    let is_action = |at: usize| {
        let mut mentions = wording.phrase.mentions.iter().filter(|mention| mention.close && !mention.nested);
        flag(mentions.any(|mention| mention.concept.is_action() && mention.terms.contains(&at)))
    };
    let (whole, telling) = (around.near_whole | around.titles_whole, !survey.topic);
    let is_ruled_out = |at: usize| {
        weight(at) > 0.2
            && wording.words[at].negated
            && wording.words[..at].iter().any(|word| word.weight == 1.0 && !word.negated)
    };
    let is_said = evidence.naming.said >= SYNONYM;
    let verb = |part: &dyn Fn(usize) -> f32| wording.verb.filter(|&at| weight(at) == 1.0).map_or(0.0, part);
    let head = |part: &dyn Fn(usize) -> f32| {
        terms.clone().rfind(|&at| weight(at) == 1.0 && placing(at) == 0.0).map_or(0.0, part)
    };
    row.add(
        Decides,
        [
            share(&accounted),
            share(&named),
            sum(&accounted) / 2.0,
            few(sum(&|at| accounted(at) * has(telling, at))),
            few(sum(&|at| has(whole, at).max(named(at) * flag(is_said)))),
            few(sum(&|at| named(at).max(0.85 * evidence.backing.covers[at]))) * evidence.naming.said.max(0.3),
            few(sum(&|at| named(at) * (1.0 - placing(at)) * has(telling, at))),
            sum(&|at| named(at).max(has(around.title, at))) / 2.0,
            // Unweighted, since a plain word such as "page" can be what tells two rows apart.
            terms.clone().filter(|&at| weight(at) > 0.0).map(|at| named(at).max(has(whole, at))).sum::<f32>() / 2.0,
        ],
    );
    row.add(
        Helps,
        [
            flag(sum(&missing) < 0.9),
            flag(sum(&missing) < 0.9 && is_said && !evidence.position.missed),
            share(&|at| (evidence.backing.covers[at] - named(at)).max(0.0)),
            few(sum(&|at| has(around.near | around.titles, at) * (1.0 - named(at)) * placing(at).max(is_name(at)))),
            few(sum(&|at| has(around.near & telling, at) * flag(evidence.twins > 1))),
            few(sum(&|at| named(at) * is_name(at))),
            terms.clone().map(|at| weight(at) * named(at)).fold(0.0, f32::max),
            verb(&named),
            wording.verb.map_or(0.0, named),
            head(&named),
        ],
    );
    row.add(
        Harms,
        [
            few(sum(&|at| 1.0 - accounted(at))),
            few(sum(&|at| missing(at) * has(survey.in_names, at))),
            few(sum(&|at| missing(at) * has(survey.on_page & !survey.in_names, at))),
            few(sum(&|at| missing(at) * has(!(survey.on_page | survey.in_names), at))),
            few(sum(&|at| missing(at) * is_name(at))),
            few(sum(&|at| missing(at) * placing(at))),
            few(sum(&|at| missing(at) * is_action(at))),
            few(sum(&|at| missing(at) * has(telling, at) * flag(!wording.words[at].deictic))),
            few(sum(&|at| has(evidence.rivals, at))),
            few(sum(&|at| has(evidence.neighbours, at))),
            few(sum(&|at| named(at) * flag(wording.words[at].deictic))),
            few(terms.clone().filter(|&at| is_ruled_out(at)).map(named).sum()),
            verb(&|at| is_action(at) * (1.0 - named(at).max(evidence.backing.covers[at]))),
            verb(&|at| missing(at) * has(survey.in_names, at)),
            wording.verb.map_or(0.0, |at| has(evidence.neighbours, at)),
            head(&missing),
        ],
    );
    row.add(
        Any,
        [
            few(total),
            share(&|at| has(around.near, at) * (1.0 - named(at))),
            share(&|at| has(around.titles, at) * (1.0 - named(at))),
            few(sum(&|at| named(at) * placing(at))),
            few(sum(&|at| named(at) * has(survey.topic, at))),
        ],
    );
}

/// How the candidate's own name is accounted for.
fn naming(evidence: &Evidence, row: &mut Row) {
    let naming = &evidence.naming;
    row.add(Decides, [naming.said, naming.said_exactly]);
    row.add(
        Helps,
        [
            flag(naming.said >= SYNONYM),
            flag(naming.quoted_whole),
            naming.verb_said.unwrap_or(0.0),
            evidence.backing.said,
        ],
    );
    row.add(
        Harms,
        [
            few(naming.unsaid),
            flag(naming.sibling),
            flag(naming.swapped),
            flag(naming.verb_said.is_some_and(|said| said < RELATED)),
            flag(naming.other_number),
            flag(naming.grave && naming.said < SYNONYM),
            flag(evidence.backing.opposed || evidence.backing.sibling),
        ],
    );
    row.add(Any, [few(naming.length / 2.0), flag(naming.opposed), flag(evidence.name.is_empty())]);
}

fn structure(page: &Page, evidence: &Evidence, row: &mut Row) {
    let (around, position, id) = (&evidence.around, &evidence.position, evidence.subject);
    let first_link =
        around.record.and_then(|record| page.controls_in(record).iter().find(|&&control| page[control].role == "link"));
    let leads_record = first_link == Some(&id) && evidence.twins == 1;
    let is_counted = position.met != 0 && !position.missed;
    let record_size = few(around.record.map_or(1, |record| page.text_count(record)) as f32 / 3.0);
    row.add(Decides, [flag(is_counted) * record_size]);
    row.add(
        Helps,
        [
            flag(is_counted),
            flag(is_counted && position.series > 1),
            flag(position.by_twins && position.by_record),
            flag(leads_record && (is_counted || around.near != 0)),
            flag(around.in_dialog),
        ],
    );
    row.add(
        Harms,
        [
            flag(position.missed),
            flag(leads_here(page, id)),
            flag(evidence.outmatched),
            flag(page[id].is(Flags::CLIPPED | Flags::ARIA_HIDDEN)),
            flag(around.in_chrome),
        ],
    );
    let in_row = around.record.is_some_and(|record| page[record].role == "row");
    row.add(Any, [flag(evidence.twins > 1), flag(in_row), flag(is_header(page, id))]);
}

fn is_header(page: &Page, id: NodeId) -> bool {
    page.closest(id, |node| node.role == "columnheader").is_some()
}

/// Whether it is a link to the page that is already open.
fn leads_here(page: &Page, id: NodeId) -> bool {
    let is_current = page[id].attribute("aria-current").is_some_and(|current| current != "false");
    let has_path = page[id].attribute("href").is_some_and(|href| !href.is_empty() && !href.contains('#'));
    is_current || (has_path && page.link_target(id).is_some_and(|url| url.as_str() == page.main().url))
}

/// Whether what would be done is what the step asks for.
fn operation(question: &ActionQuestion, index: usize, row: &mut Row) {
    let (page, wording) = (&question.page, &question.wording);
    let (action, evidence) = (&question.candidates[index], &question.survey.evidence[index]);
    let (kind, node) = (page.kind(evidence.control), &page[evidence.subject]);
    let is_toggle = kind == ControlKind::Toggle;
    let unnamed = |cue: Cue| {
        let says = |at: usize| wording.terms()[at].is(cue) && !wording.words[at].verbatim;
        (0..wording.words.len()).any(|at| evidence.naming.covers[at] < SYNONYM && says(at))
    };
    let (refuses, negates) = (unnamed(Cue::Refusing), unnamed(Cue::Negating));
    let turns_off = (refuses || negates) != evidence.naming.negative || evidence.naming.opposed && !negates;
    let (checks, unchecks) = (is_toggle && action.kind == ActionKind::Check, action.kind == ActionKind::Uncheck);
    let (clicks, fills) = (action.kind == ActionKind::Click, action.kind == ActionKind::Fill);
    let is_on = page.checked(evidence.subject) == Some(Checked::Yes);
    let nouns: [(&[&str], bool); 6] = [
        (&["button", "icon", "tab"], kind == ControlKind::Pressable),
        (&["link"], node.role == "link"),
        (&["field", "input", "textbox", "box"], page.is_field(evidence.control)),
        (&["checkbox", "tick", "untick", "uncheck"], is_toggle || kind == ControlKind::Radio),
        (&["radio"], kind == ControlKind::Radio),
        (&["dropdown"], !matches!(kind, ControlKind::Text | ControlKind::Toggle | ControlKind::Radio)),
    ];
    let noun_fits = |wanted: bool| nouns.iter().any(|(words, fits)| *fits == wanted && wording.says(words));
    let sorts = wording.phrase.names("sort") || wording.says(&["order", "header"]);
    let (agreeing, disagreeing) = if negates { ("no", "yes") } else { ("yes", "no") };
    row.add(
        Helps,
        [
            flag(noun_fits(true)),
            flag(unchecks && (refuses || negates)),
            flag(wording.opens_with(Cue::Typing) && fills),
            flag(wording.opens_with(Cue::Ticking) && is_toggle),
            flag(
                wording.says(&["select", "choose", "pick", "set", "switch", "make", "mark"])
                    && (!action.options.is_empty() || kind == ControlKind::Radio),
            ),
            flag(sorts && is_header(page, evidence.subject)),
            flag(evidence.name.eq_ignore_ascii_case(agreeing)),
        ],
    );
    row.add(
        Harms,
        [
            flag(checks && turns_off || unchecks && !turns_off),
            flag(checks && is_on || unchecks && !is_on),
            flag(noun_fits(false) && !noun_fits(true)),
            flag(wording.opens_with(Cue::Typing) && clicks),
            flag(wording.opens_with(Cue::Ticking) && clicks),
            flag(wording.opens_with(Cue::Clicking) && !clicks),
            flag(action.kind == ActionKind::Select && action.options.is_empty() && kind == ControlKind::Pressable),
            flag(evidence.name.eq_ignore_ascii_case(disagreeing)),
            flag(question.veto(index).is_some_and(|veto| veto != Veto::Unusable)),
        ],
    );
    row.add(
        Any,
        [
            flag(clicks),
            flag(fills),
            flag(action.kind == ActionKind::Clear),
            flag(!action.options.is_empty()),
            flag(is_toggle),
            flag(kind == ControlKind::Radio),
            flag(node.tag == "textarea" || node.is(Flags::EDITABLE)),
            flag(checks && (refuses || negates)),
            flag(!is_toggle && negates),
            flag(!is_toggle && refuses),
            flag(wording.opens_with(Cue::Clicking)),
            flag(wording.opens_with(Cue::Pointing)),
        ],
    );
}

/// Whether what would be typed is meant as a value, and whether a value would go unused.
fn value(question: &ActionQuestion, evidence: &Evidence, row: &mut Row) {
    let (wording, given) = (&question.wording, evidence.given.as_ref());
    let is_plain = given.is_some_and(|given| matches!(given.value.origin, Origin::Plain | Origin::Described));
    let terms = || (0..wording.words.len()).filter(|at| evidence.value_terms() >> at & 1 == 1);
    let used = evidence.value_terms() | evidence.named_terms() | evidence.around.near | evidence.around.titles;
    let unused = |test: fn(&Given) -> bool| {
        wording.given.iter().any(|given| given.terms != 0 && given.terms & used == 0 && test(given))
    };
    row.add(Decides, [evidence.value_name_fit]);
    row.add(
        Helps,
        [flag(given.is_some_and(|given| given.parsed)), flag(is_plain && terms().all(|at| wording.words[at].verbatim))],
    );
    row.add(
        Harms,
        [
            flag(is_plain),
            flag(is_plain && terms().any(|at| wording.terms()[at].filler)),
            flag(is_plain && evidence.value_terms() & question.survey.on_page != 0),
            flag(unused(|given| given.value.origin != Origin::Plain)),
            flag(unused(|given| given.parsed)),
        ],
    );
}
