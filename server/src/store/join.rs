//! Has many pieces of work share their round trips.

use futures::FutureExt;
use futures::future::{LocalBoxFuture, try_join_all};

use super::error::RawError;

/// Does them side by side, and gives their outputs in order.
pub(super) async fn all<T>(
    works: impl IntoIterator<Item = impl Future<Output = Result<T, RawError>>>,
) -> Result<Vec<T>, RawError> {
    let works = Vec::from_iter(works);
    let mut outputs = Vec::from_iter(works.iter().map(|_| None));
    let boxed = works.into_iter().zip(&mut outputs).map(|(work, output)| {
        work.map(|done| done.map(|value| *output = Some(value))).boxed_local()
    });
    all_boxed(boxed.collect()).await?;
    Ok(outputs.into_iter().flatten().collect())
}

/// With boxes, the joining is compiled once and not for each kind of work, which a build notices.
fn all_boxed(
    works: Vec<LocalBoxFuture<'_, Result<(), RawError>>>,
) -> LocalBoxFuture<'_, Result<Vec<()>, RawError>> {
    try_join_all(works).boxed_local()
}
