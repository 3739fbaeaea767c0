//! Chooses what a bounded snapshot keeps: the viewport first, then an outline, then the rest in order.

use std::io;

use serde::Serialize;

use crate::{Flags, NodeId, Page};

const DEFAULT_MAX_BYTES: usize = 20_000;

#[derive(Debug, Clone, Copy, Default)]
pub struct Limits {
    pub max_bytes: Option<usize>,
    pub max_elements: Option<usize>,
    pub max_texts: Option<usize>,
}

#[derive(Debug)]
pub(super) struct Allowance {
    room: usize,
    pub left_out: usize,
}

#[derive(Debug)]
pub(super) struct Budget {
    bytes: usize,
    /// What the viewport and the outline may not go below, so that neither crowds out the other.
    floor: usize,
    total: usize,
    full: bool,
    pub elements: Allowance,
    pub texts: Allowance,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Sort {
    Element,
    Text,
}

impl Budget {
    pub fn new(limits: Limits, spent: usize) -> Budget {
        let allowance = |room: Option<usize>| Allowance { room: room.unwrap_or(usize::MAX), left_out: 0 };
        let total = limits.max_bytes.unwrap_or(DEFAULT_MAX_BYTES).saturating_sub(spent);
        Budget {
            bytes: total,
            floor: 0,
            total,
            full: false,
            elements: allowance(limits.max_elements),
            texts: allowance(limits.max_texts),
        }
    }

    /// Offers each item to `keep`, most wanted first. `keep` calls [`Budget::spend`] and says whether it was kept.
    pub fn choose(&mut self, page: &Page, items: &[(NodeId, Sort)], mut keep: impl FnMut(&mut Budget, usize) -> bool) {
        let in_view = |id: NodeId| page[id].is(Flags::ON_SCREEN) && !page[id].is(Flags::CLIPPED);
        let in_modal = |id: NodeId| page.modal().is_some_and(|modal| page.contains(modal, id));
        let in_outline = |id: NodeId| page.ancestors(id).take(3).chain([id]).any(|outer| page[outer].role == "heading");
        let passes: [(usize, &dyn Fn(NodeId) -> bool); 4] =
            [(self.total / 5, &in_modal), (self.total / 5, &in_view), (self.total / 20, &in_outline), (0, &|_| true)];
        let mut kept = vec![false; items.len()];
        for (floor, wanted) in passes {
            (self.floor, self.full) = (floor, false);
            for (index, &(id, sort)) in items.iter().enumerate() {
                if self.full {
                    break;
                }
                if !kept[index] && self.allowance(sort).room > 0 && wanted(id) && keep(self, index) {
                    kept[index] = true;
                    self.allowance(sort).room -= 1;
                }
            }
        }
        for (_, &(_, sort)) in kept.iter().zip(items).filter(|(kept, _)| !**kept) {
            self.allowance(sort).left_out += 1;
        }
    }

    /// Takes room for an item, or ends the pass when there is none.
    pub fn spend(&mut self, bytes: usize) -> bool {
        let fits = self.bytes >= bytes + self.floor;
        if fits {
            self.bytes -= bytes;
        }
        // One oversized item should not end the pass while there is plenty of room for others.
        self.full = !fits && self.bytes < self.floor + 1000;
        fits
    }

    fn allowance(&mut self, sort: Sort) -> &mut Allowance {
        match sort {
            Sort::Element => &mut self.elements,
            Sort::Text => &mut self.texts,
        }
    }
}

/// The bytes that a value takes as JSON, with the comma after it.
pub(super) fn size_of(value: &impl Serialize) -> usize {
    struct Counter(usize);
    impl io::Write for Counter {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0 += bytes.len();
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let mut counter = Counter(1);
    serde_json::to_writer(&mut counter, value).expect("snapshot types serialise");
    counter.0
}
