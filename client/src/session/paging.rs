//! Joins the pages of a long answer into one.

use nimatron_protocol::{
    Exported, History, Moves, Players, Results, Review, Standings, Tasks, Tournaments,
};

use super::call::{Call, Progress};

/// An answer that the server gives a page at a time.
pub(super) trait Page: Send + 'static {
    /// Adds the page that follows, and takes over its `next`.
    fn append(&mut self, later: Self);
}

/// Implements [`Page`] for types that have a `next` and the named list.
macro_rules! pages {
    ($($page:ident.$items:ident),* $(,)?) => {$(
        impl Page for $page {
            fn append(&mut self, later: Self) {
                self.$items.extend(later.$items);
                self.next = later.next;
            }
        }
    )*};
}

pages!(
    History.games,
    Moves.moves,
    Players.players,
    Results.pupils,
    Review.moves,
    Standings.standings,
    Tasks.tasks,
    Tournaments.tournaments
);

impl Page for Exported {
    fn append(&mut self, later: Self) {
        self.csv.push_str(&later.csv);
        self.next = later.next;
    }
}

/// A call that answers with the pages so far and one more.
pub(super) fn one_more<P: Page>(mut so_far: P, page: Call<P>) -> Call<P> {
    page.map(|later| {
        so_far.append(later);
        so_far
    })
}

/// A call that fetches pages for as long as `next_page`, given all of them so far, names another.
pub(super) fn all_pages<P: Page>(
    first: Call<P>,
    next_page: impl Fn(&P) -> Option<Call<P>> + Send + 'static,
) -> Call<P> {
    first.then(move |so_far| match next_page(&so_far) {
        Some(page) => Progress::Continue(all_pages(one_more(so_far, page), next_page)),
        None => Progress::Done(so_far),
    })
}
