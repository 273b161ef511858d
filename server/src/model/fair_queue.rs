//! A queue in which whoever has cost least goes next.

use std::collections::BTreeMap;
use std::hash::Hash;
use std::net::IpAddr;

use foldhash::HashMap;
use slab::Slab;

use super::{Owner, PlayerId, ShortQueue};

/// Items wait in a line for each player. The addresses share the queue's time equally, and the
/// players of an address share its part. Nobody is held back unless someone else is waiting.
///
/// After each [`pop`](Self::pop), [`charge`](Self::charge) its owner what the item has cost.
pub(crate) struct FairQueue<Item> {
    addresses: Accounts<IpAddr, Accounts<Option<PlayerId>, ShortQueue<Item>>>,
    len: usize,
}

/// Lines in the order of what their keys will have been charged, if their next item costs as much
/// as their last. So cheap items go ahead of a whole round of costly ones.
///
/// An empty line stays until it would be next, so to pause between two items does not clear a debt.
struct Accounts<Key, Line> {
    accounts: Slab<Account<Key, Line>>,
    /// `by_key` and `order` hold indexes into `accounts`, so finding the next line takes no hash.
    by_key: HashMap<Key, usize>,
    order: BTreeMap<Place, usize>,
    /// The most that a key had been charged when its turn came. A newcomer starts from here.
    level: u64,
    next_arrival: u64,
}

struct Account<Key, Line> {
    key: Key,
    charged: u64,
    place: Place,
    line: Line,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    expected: u64,
    /// Among equals, the first to come goes first.
    arrival: u64,
}

impl<Item> FairQueue<Item> {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn push(&mut self, owner: Owner, item: Item) {
        self.addresses.line(owner.address).line(owner.player).push_back(item);
        self.len += 1;
    }

    /// The owner of the item that is next.
    pub fn next_owner(&mut self) -> Option<Owner> {
        self.next_line().map(|(owner, _)| owner)
    }

    pub fn pop(&mut self) -> Option<(Owner, Item)> {
        let (owner, line) = self.next_line()?;
        let item = line.pop_front()?;
        self.len -= 1;
        Some((owner, item))
    }

    pub fn charge(&mut self, owner: Owner, cost: u64) {
        if let Some(players) = self.addresses.charge(owner.address, cost) {
            players.charge(owner.player, cost);
        }
    }

    /// Holds back an address's items, and any more that come. It must just have been charged.
    pub fn pause(&mut self, address: IpAddr) {
        self.addresses.pause(address);
    }

    pub fn resume(&mut self, address: IpAddr) {
        self.addresses.resume(address);
    }

    /// Keeps only the items that pass a test.
    pub fn retain(&mut self, keep: impl Fn(&Item) -> bool) {
        self.len = 0;
        for line in self.addresses.lines().flat_map(Accounts::lines) {
            line.retain(&keep);
            self.len += line.len();
        }
    }

    fn next_line(&mut self) -> Option<(Owner, &mut ShortQueue<Item>)> {
        let has_items = |line: &mut ShortQueue<Item>| !line.is_empty();
        let (address, players) =
            self.addresses.first(|players| players.first(has_items).is_some())?;
        let (player, line) = players.first(has_items)?;
        Some((Owner { address, player }, line))
    }
}

impl<Key: Copy + Eq + Hash, Line: Default> Accounts<Key, Line> {
    /// A key's line, which is made if it has none.
    fn line(&mut self, key: Key) -> &mut Line {
        let index = *self.by_key.entry(key).or_insert_with(|| {
            let place = Place { expected: self.level, arrival: self.next_arrival };
            self.next_arrival += 1;
            let account = Account { key, charged: self.level, place, line: Line::default() };
            let index = self.accounts.insert(account);
            self.order.insert(place, index);
            index
        });
        &mut self.accounts[index].line
    }

    fn lines(&mut self) -> impl Iterator<Item = &mut Line> {
        self.accounts.iter_mut().map(|(_, account)| &mut account.line)
    }

    /// The first line that has items. The accounts before it are forgotten.
    fn first(&mut self, has_items: impl Fn(&mut Line) -> bool) -> Option<(Key, &mut Line)> {
        loop {
            let first = self.order.first_entry()?;
            let index = *first.get();
            if has_items(&mut self.accounts[index].line) {
                let account = &mut self.accounts[index];
                return Some((account.key, &mut account.line));
            }
            first.remove();
            self.by_key.remove(&self.accounts.remove(index).key);
        }
    }

    /// Moves a key back by what it has cost, and gives its line.
    fn charge(&mut self, key: Key, cost: u64) -> Option<&mut Line> {
        let index = *self.by_key.get(&key)?;
        let account = &mut self.accounts[index];
        self.level = self.level.max(account.charged);
        self.order.remove(&account.place);
        account.charged += cost;
        account.place.expected = account.charged + cost;
        self.order.insert(account.place, index);
        Some(&mut account.line)
    }

    fn pause(&mut self, key: Key) {
        if let Some(&index) = self.by_key.get(&key) {
            self.order.remove(&self.accounts[index].place);
        }
    }

    /// Puts a key back in the order, with no credit for the time that it was out.
    fn resume(&mut self, key: Key) {
        if let Some(&index) = self.by_key.get(&key) {
            let account = &mut self.accounts[index];
            account.charged = account.charged.max(self.level);
            account.place.expected = account.place.expected.max(self.level);
            self.order.insert(account.place, index);
        }
    }
}

impl<Item> Default for FairQueue<Item> {
    fn default() -> Self {
        Self { addresses: Accounts::default(), len: 0 }
    }
}

impl<Key, Line> Default for Accounts<Key, Line> {
    fn default() -> Self {
        Self {
            accounts: Slab::new(),
            by_key: HashMap::default(),
            order: BTreeMap::new(),
            level: 0,
            next_arrival: 0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn owner(address: u8, player: u64) -> Owner {
        Owner { address: [10, 0, 0, address].into(), player: Some(PlayerId(player)) }
    }

    fn push_all(queue: &mut FairQueue<char>, owner: Owner, items: &str) {
        for item in items.chars() {
            queue.push(owner, item);
        }
    }

    /// Serves so many items. A capital letter costs three times as much as a small one.
    fn serve(queue: &mut FairQueue<char>, count: usize) -> String {
        let serve_one = || {
            let (owner, item) = queue.pop()?;
            queue.charge(owner, if item.is_uppercase() { 3 } else { 1 });
            Some(item)
        };
        std::iter::from_fn(serve_one).take(count).collect()
    }

    #[test]
    fn a_costly_item_is_paid_for_in_turns() {
        for light in [owner(1, 2), owner(2, 2)] {
            let mut queue = FairQueue::default();
            push_all(&mut queue, owner(1, 1), "ABC");
            push_all(&mut queue, light, "abcdef");
            assert_eq!(serve(&mut queue, 99), "AabcdeBfC");
        }
    }

    #[test]
    fn many_players_at_one_address_get_no_more_than_one_at_another() {
        let mut queue = FairQueue::default();
        for player in 0..100 {
            queue.push(owner(1, player), 'x');
        }
        push_all(&mut queue, owner(2, 100), "abc");
        assert_eq!(serve(&mut queue, 7), "xaxbxcx");
    }

    #[test]
    fn a_newcomer_goes_next_and_has_no_credit_for_the_time_before() {
        let mut queue = FairQueue::default();
        push_all(&mut queue, owner(1, 1), "xxxxxxxxx");
        serve(&mut queue, 5);
        push_all(&mut queue, owner(2, 2), "abc");
        assert_eq!(serve(&mut queue, 6), "axbxcx");
    }

    #[test]
    fn a_pause_does_not_clear_a_debt() {
        let mut queue = FairQueue::default();
        queue.push(owner(1, 1), 'A');
        push_all(&mut queue, owner(2, 2), "abcdef");
        assert_eq!(serve(&mut queue, 2), "Aa");
        queue.push(owner(1, 1), 'B');
        assert_eq!(serve(&mut queue, 99), "bcdeBf");
    }

    #[test]
    fn cheap_items_go_ahead_of_a_round_of_costly_ones() {
        let mut queue = FairQueue::default();
        for player in 0..5 {
            push_all(&mut queue, owner(1, player), "XX");
        }
        serve(&mut queue, 6);
        push_all(&mut queue, owner(1, 9), "ab");
        assert_eq!(serve(&mut queue, 99), "abXXXX");
    }

    #[test]
    fn a_paused_address_has_no_credit_for_its_pause() {
        let mut queue = FairQueue::default();
        push_all(&mut queue, owner(1, 1), "abcd");
        serve(&mut queue, 1);
        queue.pause(owner(1, 1).address);
        push_all(&mut queue, owner(2, 2), "xxxxxxxxx");
        assert_eq!(serve(&mut queue, 5), "xxxxx");
        queue.resume(owner(1, 1).address);
        assert_eq!(serve(&mut queue, 99), "bcxdxxx");
    }

    #[test]
    fn an_empty_queue_remembers_nobody() {
        let mut queue = FairQueue::default();
        push_all(&mut queue, owner(1, 1), "Aa");
        push_all(&mut queue, owner(2, 2), "Bb");
        queue.retain(char::is_ascii_uppercase);
        assert_eq!(queue.len(), 2);
        assert_eq!(serve(&mut queue, 99), "AB");
        let Accounts { accounts, by_key, order, .. } = &queue.addresses;
        assert_eq!((accounts.len(), by_key.len(), order.len()), (0, 0, 0));
    }
}
