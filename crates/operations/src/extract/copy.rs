//! Copies a source into a value of the sort that the schema asks for.

use std::cell::OnceCell;

use jev_judge::source::{Sort, Want};
use jev_language::dates::{Date, Order, dates, order_shown_by};
use jev_language::datum::{is_blank, only_number};
use jev_language::numbers::{Decimal, DecimalMark, Form, mark_shown_by, numbers};
use jev_page::sources::{Content, Source};
use jev_page::{Page, clip, quoted};
use serde_json::Value;

/// Why a source gives no value.
pub(super) enum Fault {
    Blank,
    /// Says what is wrong, with the text in it.
    Unreadable(String),
}

/// Settles `1,234` and `03/04/2026` for one column or value: by its neighbours, then by the page.
pub(super) struct Customs<'a> {
    page: &'a Page,
    neighbours: Vec<&'a str>,
    mark: OnceCell<Option<DecimalMark>>,
    order: OnceCell<Option<Order>>,
    brackets_negate: OnceCell<bool>,
}

fn unreadable(source: &Source, why: &str) -> Fault {
    Fault::Unreadable(format!("{} {why}", quoted(&clip(source.value(), 80))))
}

impl<'a> Customs<'a> {
    pub fn new(page: &'a Page, neighbours: impl IntoIterator<Item = &'a Source>) -> Self {
        let neighbours = neighbours.into_iter().map(Source::value).collect();
        Customs { page, neighbours, mark: OnceCell::new(), order: OnceCell::new(), brackets_negate: OnceCell::new() }
    }

    /// The texts of ever larger boxes around a source, as long as `read` finds no custom in them.
    fn around<T>(&self, source: &Source, read: impl Fn(&mut dyn Iterator<Item = &str>) -> Option<T>) -> Option<T> {
        let page = self.page;
        let within = |most: usize| {
            let outer = page.ancestors(source.owner).take_while(|&outer| page.text_count(outer) <= most).last()?;
            read(&mut page.subtree(outer).filter(|&id| page[id].is_text()).map(|id| page[id].name.as_str()))
        };
        read(&mut self.neighbours.iter().copied()).or_else(|| [12, 60, 2000].into_iter().find_map(within))
    }

    fn mark(&self, source: &Source, written: &str, is_money: bool) -> Option<DecimalMark> {
        *self.mark.get_or_init(|| {
            let language = self.page.language(source.owner);
            let declared = language.and_then(DecimalMark::of_language);
            // Versions and section numbers use a point in any language, so only amounts overrule a declared one.
            let amounts =
                |texts: &mut dyn Iterator<Item = &str>| {
                    mark_shown_by(texts.filter(|text| {
                        declared.is_none() || numbers(text).iter().any(|number| number.currency.is_some())
                    }))
                };
            let grouping = if written.contains(',') { DecimalMark::Point } else { DecimalMark::Comma };
            // Money is not written to three places, and English is what pages that declare no language nearly always are.
            let by_custom = (is_money || written.contains(',') && is_english(self.page)).then_some(grouping);
            mark_shown_by(self.neighbours.iter().copied())
                .or_else(|| self.around(source, amounts))
                .or(declared)
                .or(by_custom)
        })
    }

    pub fn number(&self, source: &Source) -> Result<Decimal, Fault> {
        let number = only_number(source.value()).ok_or_else(|| unreadable(source, "is not one number"))?;
        let written = &source.value()[number.span.clone()];
        let is_native = matches!(self.page[source.owner].input_type().as_str(), "number" | "range")
            || self.page[source.owner].attribute("aria-valuenow") == Some(written);
        let mark =
            || if is_native { Some(DecimalMark::Point) } else { self.mark(source, written, number.currency.is_some()) };
        let value = number.value.under(None).or_else(|| number.value.under(mark()));
        let why =
            "can be read two ways, and neither the page's language nor its other numbers show which mark is decimal";
        let value = value.ok_or_else(|| unreadable(source, why))?;
        if !value.is_safe() {
            return Err(unreadable(source, "is too large to hold exactly as a number; ask for a string"));
        }
        // Brackets around some figures of a column mark losses; around all of them, or a lone one, counts.
        let is_bare = |text: &&str| only_number(text).is_some_and(|other| other.form != Form::Bracketed);
        let is_loss =
            number.form == Form::Bracketed && *self.brackets_negate.get_or_init(|| self.neighbours.iter().any(is_bare));
        if number.form == Form::Bracketed && !is_loss && source.holder().is_some() && self.neighbours.len() == 1 {
            return Err(unreadable(source, "may be a loss or a count in brackets"));
        }
        Ok(if is_loss { value.negated() } else { value.clone() })
    }

    pub fn date(&self, source: &Source) -> Result<Date, Fault> {
        let [date] = &dates(source.value())[..] else { return Err(unreadable(source, "is not one date")) };
        let declared = || self.page.language(source.owner).and_then(Order::of_language);
        let order = || *self.order.get_or_init(|| self.around(source, |texts| order_shown_by(texts)).or_else(declared));
        let why = "can be read two ways, and neither the page's language nor its other dates show whether the day comes first";
        date.reading.under(None).or_else(|| date.reading.under(order())).ok_or_else(|| unreadable(source, why))
    }

    pub fn copy(&self, source: &Source, want: &Want) -> Result<Value, Fault> {
        let text = source.value();
        let is_plain_text = want.sort == Sort::Text && want.is_required;
        match (&want.sort, &source.content) {
            (Sort::Boolean, Content::Toggle(is_on)) => Ok((*is_on).into()),
            _ if text.is_empty() || (is_blank(text) && !is_plain_text && want.choice_of(text).is_none()) => {
                Err(Fault::Blank)
            }
            (Sort::Boolean, _) => {
                want.truth_of(text).map(Value::from).ok_or_else(|| unreadable(source, "is neither yes nor no"))
            }
            (Sort::Choice(_), _) => {
                want.choice_of(text).map(Value::from).ok_or_else(|| unreadable(source, "is none of the allowed values"))
            }
            (Sort::Number, _) => self.number(source).map(|number| {
                if number.is_integer() { (number.to_f64() as i64).into() } else { number.to_f64().into() }
            }),
            (Sort::Date, _) => match self.date(source)? {
                date @ Date { year: Some(_), day: Some(_), .. } => Ok(date.to_string().into()),
                _ => Err(unreadable(source, "is not a whole date")),
            },
            _ => Ok(text.into()),
        }
    }
}

/// Whether a page that declares no language reads as English.
fn is_english(page: &Page) -> bool {
    const COMMON: [&str; 12] = ["the", "and", "of", "to", "by", "for", "with", "your", "is", "from", "on", "this"];
    let texts = page.ids().filter(|&id| page[id].is_text()).take(2000);
    let words: Vec<&str> = texts
        .flat_map(|id| page[id].name.split_whitespace())
        .filter(|word| word.chars().all(char::is_alphabetic))
        .collect();
    let is_known = |word: &&&str| COMMON.contains(word) || !jev_language::datum::concepts_of(word).is_empty();
    words.iter().all(|word| word.is_ascii()) && words.iter().filter(is_known).count() * 4 >= words.len()
}
