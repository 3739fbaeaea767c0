//! Short names for elements. A ref lasts while its node and fingerprint do, and is never given out twice.

use rustc_hash::FxHashMap;

use crate::{Address, NodeId, Page};

/// How many refs to elements that are no longer rendered are kept, in case they come back.
const SPARE: usize = 20_000;

#[derive(Debug, Default)]
pub struct Refs {
    by_address: FxHashMap<Address, u64>,
    by_number: FxHashMap<u64, (Address, u64)>,
    last: u64,
}

/// Whether a string has the form of a ref: `e12` or `ref:e12`.
pub fn is_ref(text: &str) -> bool {
    number_of(text).is_some()
}

fn number_of(text: &str) -> Option<u64> {
    let digits = text.strip_prefix("ref:").unwrap_or(text).strip_prefix('e')?;
    digits.parse().ok().filter(|_| !digits.starts_with('+'))
}

impl Refs {
    pub(crate) fn name(&mut self, address: Address, fingerprint: u64) -> String {
        let known = self.by_address.get(&address).copied();
        let number = known.filter(|number| self.by_number[number].1 == fingerprint).unwrap_or_else(|| {
            if let Some(outdated) = known {
                self.by_number.remove(&outdated);
            }
            self.last += 1;
            self.by_address.insert(address, self.last);
            self.by_number.insert(self.last, (address, fingerprint));
            self.last
        });
        format!("e{number}")
    }

    pub(crate) fn fingerprint_of(&self, address: Address) -> Option<u64> {
        Some(self.by_number[self.by_address.get(&address)?].1)
    }

    /// Whether this session ever gave the ref out.
    pub fn was_issued(&self, name: &str) -> bool {
        number_of(name).is_some_and(|number| (1..=self.last).contains(&number))
    }

    /// The node that a ref was given to, whatever has become of it.
    pub fn address(&self, name: &str) -> Option<Address> {
        self.by_number.get(&number_of(name)?).map(|&(address, _)| address)
    }

    /// The node that a ref names, if it is on the page with the same fingerprint.
    pub fn resolve(&self, name: &str, page: &Page) -> Option<NodeId> {
        let &(address, fingerprint) = self.by_number.get(&number_of(name)?)?;
        page.find(address).filter(|&id| page.fingerprint(id) == fingerprint)
    }

    /// Keeps memory flat in a long session.
    pub fn forget_absent(&mut self, page: &Page) {
        if self.by_number.len() > SPARE + page.controls.len() {
            self.by_address.retain(|&address, _| page.find(address).is_some());
            self.by_number.retain(|_, (address, _)| self.by_address.contains_key(address));
        }
    }
}
