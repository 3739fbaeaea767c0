//! What a request rules out, whatever any judge may think.

use jev_language::datum::{Concepts, Term};
use jev_page::sources::{Bond, Content, Part};

use super::traces::concepts_in;
use super::{Candidate, Role, Sort, Want};

pub(super) struct Limits<'a> {
    pub want: &'a Want,
    pub concepts: Concepts,
    pub measure: Concepts,
    /// Which of two parties or addresses is meant: sender or recipient, billing or shipping.
    pub sides: Concepts,
    pub names_control: bool,
    pub wants_message: bool,
    wants_address: bool,
    excludes_amounts: bool,
    /// The looks of which a value needs one.
    needed_looks: Concepts,
}

impl<'a> Limits<'a> {
    pub fn new(want: &'a Want) -> Self {
        let head = want.sayings.first().and_then(|saying| saying.terms.get(saying.head?));
        // A word of several senses implies a sort only if each sense does.
        let implied =
            head.map_or(Concepts::NONE, |head| head.concepts.implied_among(Concepts::named("email phone date number")));
        let (concepts, measure) =
            (want.concepts(), want.sayings.iter().map(|saying| saying.measure).collect::<Concepts>());
        let sides = "sender recipient shipping billing origin destination arrival departure home work";
        Limits {
            want,
            concepts,
            measure: if measure.has("money") { measure | Concepts::named("price") } else { measure },
            sides: (concepts | concepts_in(&want.qualifiers)) & Concepts::named(sides),
            names_control: want.names_control(),
            wants_message: head.is_some_and(|head| head.concepts.or_broader().has("message")),
            wants_address: want.asks_for_address(),
            excludes_amounts: want.sort != Sort::Number
                && head
                    .is_some_and(|head| matches!(head.word.as_str(), "date" | "deadline" | "time" | "email" | "phone"))
                && implied.has("date email phone"),
            needed_looks: if implied.has("date") {
                implied | Concepts::named("time period number month weekday")
            } else {
                implied
            },
        }
    }

    /// Whether the candidate's value is of the sort that is wanted.
    pub fn suits(&self, option: &Candidate) -> bool {
        let (content, is_blank) = (&option.source.content, option.samples.is_empty());
        let is_text = matches!(content, Content::Text | Content::Field);
        let looks = |names: &str| is_text && (is_blank || option.looks.has(names));
        match &self.want.sort {
            Sort::List => true,
            // No date or address is a sum of money, whatever its label.
            _ if self.excludes_amounts && option.looks.has("price percent") => false,
            _ if is_blank
                && option.bond < Bond::Declared
                && (option.role == Role::Value || option.bond == Bond::None) =>
            {
                false
            }
            _ if self.wants_address => {
                *content == Content::Link
                    || looks("link")
                    || (self.want.sort == Sort::Text && is_text && option.bond == Bond::Declared)
            }
            Sort::Any => *content != Content::Link,
            Sort::Number => is_text && option.is_numeric,
            Sort::Boolean => {
                matches!(content, Content::Toggle(_))
                    || (is_text && option.samples.iter().all(|value| self.want.truth_of(value).is_some()))
            }
            Sort::Email => looks("email"),
            Sort::Date => looks("date"),
            Sort::Choice(_) => {
                is_text
                    && (is_blank
                        || option.bond == Bond::Declared
                        || option.samples.iter().any(|value| self.want.choice_of(value).is_some()))
            }
            Sort::Text | Sort::Link => is_text,
        }
    }

    /// Whether the label names something that the request excludes: a subtotal for a total.
    pub fn is_rival(&self, option: &Candidate) -> bool {
        let shown = concepts_in(&option.label_terms);
        let agreed = shown & self.concepts;
        // Within one row, "Subtotal" and "Total" are both the row's amount.
        let is_row_amount = option.role == Role::Column && agreed.has("line-total");
        let opposed = |shown: &Term| {
            self.want.terms().any(|term| term.opposes(shown)) && !self.want.terms().any(|term| term.word == shown.word)
        };
        let is_worded = (option.bond > Bond::Near || option.label_terms.len() <= 3) && self.want.sort != Sort::Boolean;
        is_worded
            && ((!is_row_amount && self.concepts.rivals().without(agreed.rivals()).meets(shown))
                || option.label_terms.iter().any(opposed))
    }

    /// A value under the very label that was asked for may be worded as the page likes.
    pub fn looks_wrong(&self, option: &Candidate, is_so_labelled: bool) -> bool {
        let (looks, content) = (option.looks, &option.source.content);
        if option.samples.is_empty() || matches!(content, Content::Toggle(_)) || option.role == Role::List {
            return false;
        }
        let sorts = self.concepts.or_broader() | self.measure;
        let is_money =
            self.measure.has("money") || (self.needed_looks.has("number") && self.concepts.broader().has("money"));
        let is_figure = option.is_numeric && self.needed_looks.has("number");
        let is_counted = matches!(option.source.part, Part::Spelled(spelling) if spelling.is_quantity());
        let is_brief_code = option
            .samples
            .iter()
            .all(|value| value.len() == 2 && value != "OK" && value.bytes().all(|b| b.is_ascii_uppercase()));
        let may_differ =
            is_so_labelled && (option.bond == Bond::Declared || option.samples[0].contains(char::is_numeric));
        (is_counted && self.want.sort == Sort::Text && !sorts.has("number id date version size duration"))
            // A two-letter "State" is a place.
            || (is_brief_code && self.concepts.has("status") && !self.concepts.has("region"))
            || (self.wants_message && !looks.has("text"))
            || (looks.has("percent") && (is_money || self.concepts.has("count")) && !sorts.has("percent"))
            || (looks.has("price") && sorts.has("percent count") && !sorts.has("money"))
            || (looks.has("price percent")
                && self.concepts.has("id")
                && !sorts.has("money percent count")
                && self.want.sort != Sort::Number)
            || (!self.needed_looks.is_empty() && !looks.meets(self.needed_looks) && !is_figure && !may_differ)
            || (self.wants_message
                && *content == Content::Field
                && !option.label_terms.iter().any(|term| term.concepts.or_broader().has("message")))
    }
}
