//! A relay whose links can go silent, as a real one does: with no word to either end.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Silence {
    ToServer,
    ToClient,
    Both,
}

/// One direction of a link. It outlives the copying, so one end's close never reaches the other.
struct Lane {
    from: TcpStream,
    to: TcpStream,
    muted: AtomicBool,
}

pub struct Relay {
    pub address: String,
    /// The lanes to the server and to the client.
    links: Arc<Mutex<Vec<[Arc<Lane>; 2]>>>,
}

impl Relay {
    pub fn to(server: &str) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap().to_string();
        let relay = Self { address, links: Arc::default() };
        let (links, server) = (Arc::downgrade(&relay.links), server.to_owned());
        std::thread::spawn(move || {
            for near in listener.incoming().map_while(Result::ok) {
                let Some(links) = links.upgrade() else { return };
                let (mut links, far) =
                    (links.lock().unwrap(), TcpStream::connect(&server).unwrap());
                links.push([lane(&near, &far), lane(&far, &near)]);
            }
        });
        relay
    }

    /// Silences the links that there are now. Later ones work.
    pub fn silence(&self, silence: Silence) {
        for [to_server, to_client] in self.links.lock().unwrap().iter() {
            to_server.muted.store(silence != Silence::ToClient, Ordering::SeqCst);
            to_client.muted.store(silence != Silence::ToServer, Ordering::SeqCst);
        }
    }
}

impl Drop for Relay {
    /// Wakes the thread that accepts, so that it ends.
    fn drop(&mut self) {
        self.links = Arc::default();
        drop(TcpStream::connect(&self.address));
    }
}

fn lane(from: &TcpStream, to: &TcpStream) -> Arc<Lane> {
    let (from, to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
    let lane = Arc::new(Lane { from, to, muted: AtomicBool::new(false) });
    let copying = lane.clone();
    std::thread::spawn(move || {
        let (Lane { from, to, muted }, mut buffer) = (&*copying, [0; 4096]);
        while let Ok(count @ 1..) = (&*from).read(&mut buffer) {
            if !muted.load(Ordering::SeqCst) {
                drop((&*to).write_all(&buffer[..count]));
            }
        }
    });
    lane
}
