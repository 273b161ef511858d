//! Has many pieces of work share their round trips.

use futures::future::{LocalBoxFuture, try_join_all};
use futures::{FutureExt, TryFutureExt};

use super::error::RawError;

/// Does them side by side, and gives their outputs in order.
pub(super) async fn all<T>(
    works: impl IntoIterator<Item = impl Future<Output = Result<T, RawError>>>,
) -> Result<Vec<T>, RawError> {
    let works = Vec::from_iter(works);
    let mut outputs = Vec::from_iter(works.iter().map(|_| None));
    let boxed = works.into_iter().zip(&mut outputs).map(|(work, output)| {
        let keep_output = |value| *output = Some(value);
        work.map_ok(keep_output).boxed_local()
    });
    all_boxed(boxed.collect()).await?;
    Ok(outputs.into_iter().flatten().collect())
}

/// With boxes, `try_join_all` is compiled once and not for each kind of work. That shortens the build.
fn all_boxed(
    works: Vec<LocalBoxFuture<'_, Result<(), RawError>>>,
) -> LocalBoxFuture<'_, Result<Vec<()>, RawError>> {
    try_join_all(works).boxed_local()
}
