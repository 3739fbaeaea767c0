//! Picks among moves that an agent describes in its own words. With no page to weigh them on, it takes a move only when
//! the goal is one step and the two say the same, in words or their synonyms.

use jev_language::lexicon::{Phrase, SYNONYM, Term, terms};
use jev_language::words::words;

/// The index of the one description that fits, and how closely it does.
pub fn choose(goal: &str, descriptions: &[&str]) -> Option<(usize, f64)> {
    if says("conditional", goal) {
        return None;
    }
    let goal = goal.replace(" but ", ";").replace(" then ", ";").replace(". ", ";");
    let clauses = goal.split([';', ',', '\n']).filter(|clause| !words(clause).is_empty());
    let (forbidden, wanted): (Vec<&str>, Vec<&str>) = clauses.partition(|clause| says("forbidding", clause));
    let [wanted] = wanted[..] else { return None };
    let wanted = essence(terms(wanted));
    let forbidden: Vec<Phrase> = forbidden.into_iter().map(|clause| essence(terms(clause))).collect();

    let fit = |(index, description): (usize, &&str)| {
        let whole = essence(terms(description));
        // What is done must be asked for. Where it is done may go unsaid.
        let named = terms(description).into_iter().enumerate();
        let head =
            essence(named.take_while(|(at, term)| *at < 2 || !is("placing", &term.word)).map(|(_, t)| t).collect());
        let closeness = least_said(&wanted, &whole).min(least_said(&head, &wanted));
        let is_barred = says("forbidding", description)
            || wanted.opposes(&whole)
            || wanted.is_sibling_of(&whole)
            || forbidden.iter().any(|clause| clause.share_in(&whole) >= 0.5);
        (closeness >= SYNONYM && !is_barred).then(|| (index, (f64::from(closeness) * 90.0).round() / 100.0))
    };
    let mut fitting = descriptions.iter().enumerate().filter_map(fit);
    fitting.next().filter(|_| fitting.next().is_none() && wanted.terms.iter().any(|term| !term.filler))
}

/// Without the words that only say how a pointer gets there, and with one word for typing.
fn essence(terms: Vec<Term>) -> Phrase {
    let even = |(at, term): (usize, Term)| match term.word.as_str() {
        word if at == 0 && is("typing", word) => Some(Term::new("fill".into())),
        word if is("mechanics", word) || is("forbidding", word) => None,
        _ => Some(term),
    };
    Phrase::of(terms.into_iter().enumerate().filter_map(even).collect())
}

fn least_said(phrase: &Phrase, by: &Phrase) -> f32 {
    let coverage = phrase.coverage_by(by).into_iter().zip(&phrase.terms);
    coverage.filter(|(_, term)| !term.filler).map(|(covered, _)| covered).fold(1.0, f32::min)
}

fn says(class: &str, text: &str) -> bool {
    words(text).iter().any(|word| is(class, word))
}

fn is(class: &str, word: &str) -> bool {
    let listed = include_str!("choice-words.txt").lines().find_map(|line| line.strip_prefix(class));
    listed.is_some_and(|listed| listed.split(' ').any(|known| known == word))
}

#[cfg(test)]
mod tests {
    use super::*;

    const MOVES: &[&str] = &[
        "Click Delete for invoice 17",
        "Click View for invoice 17",
        "Click View for invoice 18",
        "Fill Email in Accounts payable",
        "Fill Email in Delivery contact",
        "Click the Sign out link",
        "Close without saving",
    ];

    fn chosen(goal: &str) -> Option<usize> {
        choose(goal, MOVES).map(|(index, _)| index)
    }

    #[test]
    fn the_one_move_that_says_the_same_is_taken() {
        assert_eq!(chosen("Remove invoice 17"), Some(0));
        assert_eq!(chosen("View invoice 18."), Some(2));
        assert_eq!(chosen("Enter the accounts-payable email; leave the delivery contact alone"), Some(3));
        assert_eq!(chosen("Log out"), Some(5));
    }

    #[test]
    fn anything_less_is_declined() {
        for goal in [
            "Delete invoice 18",
            "Open invoice 19",
            "Fill the email",
            "Sign in",
            "Do not delete invoice 17",
            "Delete invoice 17 if it is paid",
            "View invoice 17, then delete it",
            "Close and save",
            "Click",
        ] {
            assert_eq!(chosen(goal), None, "{goal}");
        }
        assert_eq!(choose("Open invoice 17", &MOVES[..1]), None);
    }
}
