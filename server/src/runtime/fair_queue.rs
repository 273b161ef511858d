//! A queue in which owners take turns.

use std::collections::VecDeque;

/// Each owner has a line of their own, so one with many items delays another by one at most.
pub(super) struct FairQueue<Owner, Item> {
    /// The owner whose turn is next comes first. No line is empty.
    lines: VecDeque<Line<Owner, Item>>,
}

struct Line<Owner, Item> {
    owner: Owner,
    items: VecDeque<Item>,
}

impl<Owner: PartialEq, Item> FairQueue<Owner, Item> {
    pub fn new() -> Self {
        Self { lines: VecDeque::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub fn push(&mut self, owner: Owner, item: Item) {
        match self.lines.iter_mut().find(|line| line.owner == owner) {
            Some(line) => line.items.push_back(item),
            None => self.lines.push_back(Line { owner, items: [item].into() }),
        }
    }

    pub fn pop(&mut self) -> Option<Item> {
        let mut line = self.lines.pop_front()?;
        let item = line.items.pop_front();
        if !line.items.is_empty() {
            self.lines.push_back(line);
        }
        item
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn owners_take_turns() {
        let mut queue = FairQueue::new();
        for (owner, item) in [(1, 'a'), (1, 'b'), (1, 'c'), (2, 'x'), (2, 'y')] {
            queue.push(owner, item);
        }
        assert_eq!(std::iter::from_fn(|| queue.pop()).collect::<String>(), "axbyc");
    }
}
