//! Sockets on loopback, whose every wait has a time limit.

use std::net::{TcpListener, TcpStream};

use super::{TIMEOUT, in_time};

pub fn connect(address: &str) -> TcpStream {
    with_time_limit(TcpStream::connect(address).unwrap())
}

/// Listens on a free port, and gives its address too.
pub fn listen() -> (TcpListener, String) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    (listener, address)
}

/// An address for a program that cannot choose a port by itself.
pub fn free_address() -> String {
    let (_, address) = listen();
    address
}

/// Takes the next connection.
#[track_caller]
pub fn accept(listener: &TcpListener) -> TcpStream {
    let listener = listener.try_clone().unwrap();
    let (stream, _) = in_time(move || listener.accept()).unwrap();
    with_time_limit(stream)
}

fn with_time_limit(stream: TcpStream) -> TcpStream {
    stream.set_read_timeout(Some(TIMEOUT)).unwrap();
    stream.set_write_timeout(Some(TIMEOUT)).unwrap();
    stream.set_nodelay(true).unwrap();
    stream
}
