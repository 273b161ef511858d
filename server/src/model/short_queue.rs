//! A queue that usually has one item at most.

use std::collections::VecDeque;

/// A queue whose first item is inline, so that this item costs neither an allocation nor a cache
/// miss.
pub(crate) struct ShortQueue<Item> {
    /// There is none only if the whole queue is empty.
    first: Option<Item>,
    rest: VecDeque<Item>,
}

impl<Item> ShortQueue<Item> {
    pub fn len(&self) -> usize {
        usize::from(self.first.is_some()) + self.rest.len()
    }

    pub fn is_empty(&self) -> bool {
        self.first.is_none()
    }

    pub fn front(&self) -> Option<&Item> {
        self.first.as_ref()
    }

    pub fn push_back(&mut self, item: Item) {
        match self.first {
            None => self.first = Some(item),
            Some(_) => self.rest.push_back(item),
        }
    }

    pub fn pop_front(&mut self) -> Option<Item> {
        std::mem::replace(&mut self.first, self.rest.pop_front())
    }

    pub fn retain(&mut self, keep: impl Fn(&Item) -> bool) {
        self.rest.retain(&keep);
        if self.front().is_some_and(|first| !keep(first)) {
            self.pop_front();
        }
    }

    /// How many items it has allocated for.
    pub fn capacity(&self) -> usize {
        self.rest.capacity()
    }

    pub fn shrink_to_fit(&mut self) {
        self.rest.shrink_to_fit();
    }
}

impl<Item> Default for ShortQueue<Item> {
    fn default() -> Self {
        Self { first: None, rest: VecDeque::new() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn items_leave_in_the_order_in_which_they_came() {
        let mut queue = ShortQueue::default();
        (1..=6).for_each(|number| queue.push_back(number));
        assert_eq!(queue.pop_front(), Some(1));
        queue.retain(|number| number % 2 == 1);
        queue.push_back(7);

        assert_eq!(queue.len(), 3);
        assert_eq!(Vec::from_iter(std::iter::from_fn(|| queue.pop_front())), [3, 5, 7]);
        assert!(queue.is_empty());
    }
}
