//! The QR codes that the page shows. One takes milliseconds, so they are drawn on another thread.

use std::sync::Arc;

use percent_encoding::percent_decode_str;
use qrcode::QrCode;
use qrcode::render::svg;
use tokio::sync::Semaphore;

/// Room for any invite, and a bound on the work that a request can cause.
const MAX_LINK_BYTES: usize = 300;

/// The short web link in a percent-encoded query, if that is what it holds.
pub(super) fn link(query: &str) -> Option<String> {
    let link = percent_decode_str(query).decode_utf8().ok()?;
    let is_link = link.starts_with("http://") || link.starts_with("https://");
    (is_link && link.len() <= MAX_LINK_BYTES).then(|| link.into_owned())
}

/// Draws one code at a time, in the order of asking.
pub(super) struct QrCodes {
    thread: Arc<Semaphore>,
    draw: fn(&str) -> Option<String>,
}

impl QrCodes {
    pub fn new() -> Self {
        Self { thread: Arc::new(Semaphore::new(1)), draw: draw_svg }
    }

    /// A link as SVG, or nothing if the client is `gone` while it waits.
    ///
    /// Only the request that holds its address's `turn` joins the queue. So however many requests
    /// an address has waiting, a request from elsewhere waits for just one of them.
    pub async fn draw(
        &self,
        link: String,
        turn: Option<Arc<Semaphore>>,
        gone: impl Future<Output = ()>,
    ) -> Option<String> {
        let queuing = async {
            let own = match turn {
                Some(turn) => Some(turn.acquire_owned().await.ok()?),
                None => None,
            };
            Some((own, self.thread.clone().acquire_owned().await.ok()?))
        };
        // A client that need not wait is served even if it has closed its side, as `nc -N` does.
        let permits = tokio::select! {
            biased;
            permits = queuing => permits?,
            () = gone => return None,
        };

        let draw = self.draw;
        let drawing = tokio::task::spawn_blocking(move || {
            let drawn = draw(&link);
            drop(permits);
            drawn
        });
        drawing.await.ok()?
    }
}

fn draw_svg(link: &str) -> Option<String> {
    let code = QrCode::new(link).ok()?;
    Some(code.render::<svg::Color>().module_dimensions(1, 1).build())
}

#[cfg(test)]
mod tests {
    use std::future::{pending, ready};
    use std::sync::Mutex;
    use std::thread::{self, ThreadId};

    use futures::FutureExt;
    use futures::future::join_all;

    use super::*;

    #[test]
    fn a_code_is_drawn_for_a_short_web_link_alone() {
        let plain = "http://nim.example/#K7QF2M";
        assert_eq!(link("http%3A%2F%2Fnim.example%2F%23K7QF2M").unwrap(), plain);
        assert_ne!(draw_svg(plain), draw_svg("http://nim.example/"));
        for query in ["", "words", "http://%ff", &format!("http://{}", "a".repeat(MAX_LINK_BYTES))]
        {
            assert_eq!(link(query), None, "{query}");
        }
    }

    #[tokio::test]
    async fn addresses_take_turns_on_another_thread_and_nothing_is_drawn_for_those_who_have_gone() {
        static DRAWN: Mutex<Vec<(String, ThreadId)>> = Mutex::new(Vec::new());
        let draw = |link: &str| {
            DRAWN.lock().unwrap().push((link.into(), thread::current().id()));
            Some(String::new())
        };
        let codes = QrCodes { draw, ..QrCodes::new() };
        let [eve, ann, bob] = [(); 3].map(|()| Some(Arc::new(Semaphore::new(1))));

        let mut requests = Vec::new();
        for _ in 0..3 {
            requests.push(codes.draw("eve".into(), eve.clone(), pending()).boxed());
        }
        requests.push(codes.draw("bob".into(), bob, ready(())).boxed());
        requests.push(codes.draw("ann".into(), ann, pending()).boxed());

        let busy = codes.thread.acquire().await;
        let mut all = join_all(requests);
        assert!(futures::poll!(&mut all).is_pending());
        drop(busy);
        all.await;

        let (links, threads): (Vec<_>, Vec<_>) = DRAWN.lock().unwrap().drain(..).unzip();
        assert_eq!(links, ["eve", "ann", "eve", "eve"]);
        assert!(!threads.contains(&thread::current().id()));
    }
}
