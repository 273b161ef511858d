//! A tournament among levels and programs, each of which joins it as any bot would.

mod conduct;
mod entrants;
mod organiser;
mod player;
mod progress;
mod results;
mod score;

use nimatron_client::Route;
use nimatron_protocol::Organise;

pub use entrants::Entrants;
/// The former name of [`Progress`].
pub use progress::Progress as News;
pub use progress::Progress;
pub use results::{Placing, Results};
pub use score::Score;

use crate::{Brain, PlayError};

/// Makes a tournament on these terms, and has the named entrants play it out. Unlike
/// [`Entrants`], it fails if any of them cannot be started.
///
/// Gives `None` if `stop` completes first. Either way, no process is left running.
pub async fn run(
    route: Route,
    terms: Organise,
    entrants: Vec<(String, Brain)>,
    stop: impl Future,
    on_progress: impl FnMut(Progress),
) -> Result<Option<Results>, PlayError> {
    let mut entered = Entrants::default();
    for (name, brain) in entrants {
        entered.enter(name, brain).map_err(PlayError::Program)?;
    }
    let results = entered.play(route, terms, stop, on_progress).await?;
    Ok(Some(results).filter(|results| !results.partial))
}
