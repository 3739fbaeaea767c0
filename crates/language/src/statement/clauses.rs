//! Divides terms into clauses that each make one claim, and gives each term its role.

use super::{Fact, Form, Role, Sense, Term};

pub fn divide(terms: &mut [Term]) {
    let mut clause = 0;
    let mut so_far = Contents::default();
    let mut joint = String::new();
    for piece in terms.split_inclusive_mut(is_joint) {
        let contents = Contents::of(piece);
        if so_far.claims && contents.claims && stands_apart(&so_far, &joint, &contents) {
            (clause, so_far) = (clause + 1, Contents::default());
        }
        so_far.add(&contents);
        piece.iter_mut().for_each(|term| term.clause = clause);
        joint = piece.last().map(|last| last.lower.clone()).unwrap_or_default();
    }
    terms.chunk_by_mut(|a, b| a.clause == b.clause).for_each(assign_roles);
}

fn is_joint(term: &Term) -> bool {
    term.is_any(&["and", "but"]) || term.text == "?" || (term.form == Form::Break && !"():[]".contains(&term.text))
}

#[derive(Default)]
struct Contents {
    claims: bool,
    names_a_thing: bool,
    conditional: bool,
    qualified: bool,
    advises: bool,
}

impl Contents {
    fn of(piece: &[Term]) -> Self {
        let any = |test: fn(&Term) -> bool| piece.iter().any(test);
        Self {
            claims: any(|term| {
                term.form.is_predicate() || term.is_any(&["be", "was", "have", "no", "must", "pending", "try"])
            }),
            names_a_thing: any(|term| matches!(term.form, Form::Noun | Form::Value) || term.is_any(&["we", "the"])),
            advises: any(|term| term.is_request() || term.is_any(&["please", "try"])),
            conditional: any(|term| term.is_any(&["if", "unless"])),
            qualified: any(|term| term.form == Form::Qualifier || term.denies()),
        }
    }

    fn add(&mut self, more: &Self) {
        self.claims |= more.claims;
        self.conditional |= more.conditional;
        self.qualified |= more.qualified;
    }
}

/// A condition or a "will" reaches over a comma or an "and", but never over a full stop.
fn stands_apart(before: &Contents, joint: &str, after: &Contents) -> bool {
    let ends_sentence = matches!(joint, "." | "!" | "?" | "。" | "\n");
    let unconditional = !before.conditional && !after.conditional;
    ends_sentence || (unconditional && (after.names_a_thing || after.advises || (joint == "and" && !before.qualified)))
}

fn assign_roles(clause: &mut [Term]) {
    let mut role = Role::Subject;
    for at in 0..clause.len() {
        let term = &clause[at];
        if term.is("from") && opens_price(&clause[at + 1..]) {
            clause[at].form = Form::Qualifier;
            clause[at].senses = vec![Sense::named("at least", Form::Qualifier)];
        } else if let Some(marked) = preposition(term) {
            role = marked;
        } else if term.form == Form::Break || term.is_any(&["be", "was"]) {
            role = Role::Subject;
        } else if term.form.is_predicate()
            && (role.is_central() || term.form == Form::Base || is_last(&clause[at + 1..]))
        {
            role = Role::Object;
            if let Some(voice) = subject_role(clause, at) {
                clause[..at].iter_mut().filter(|term| term.role == Role::Subject).for_each(|term| term.role = voice);
            }
        }
        clause[at].role = role;
    }
    // In "Oslo to Rome", the first place is where it starts.
    if let [from, to, ..] = clause
        && from.is_name()
        && to.is("to")
    {
        from.role = Role::From;
    }
}

fn preposition(term: &Term) -> Option<Role> {
    let roles = [
        ("to", Role::To),
        ("from", Role::From),
        ("by", Role::Agent),
        ("of", Role::Of),
        ("in", Role::Aside),
        ("for", Role::Aside),
    ];
    roles.into_iter().find(|(name, _)| term.form == Form::Grammar && term.is(name)).map(|(_, role)| role)
}

/// "From $9" is a least price, unless it is "from $9 to $12".
fn opens_price(rest: &[Term]) -> bool {
    rest.first().is_some_and(|next| next.fact.as_ref().is_some_and(Fact::is_money))
        && !rest.iter().any(|term| term.is("to"))
}

/// Whether no noun follows, so that a participle after a preposition is the clause's verb and no adjective.
fn is_last(rest: &[Term]) -> bool {
    rest.first().is_none_or(|next| next.form != Form::Noun)
}

fn subject_role(clause: &[Term], verb: usize) -> Option<Role> {
    let object = clause[verb + 1..].iter().find(|term| !term.is("the")).is_some_and(|term| term.form == Form::Noun);
    let passive = clause[verb].form == Form::Done && clause[..verb].iter().any(|term| term.is_any(&["be", "was"]));
    match (passive, object && clause[verb].form != Form::State) {
        (true, _) => Some(Role::Object),
        (false, true) => Some(Role::Agent),
        (false, false) => None,
    }
}
