//! A client that shares no code with ours: Python's `websockets`, driven by `outsider.py`.

use std::process::Command;

use crate::rig::*;

#[test]
#[ignore = "needs openssl, and Python with websockets and jsonschema"]
fn another_websocket_library_plays_and_every_message_fits_the_schema() {
    let home = Home::new();
    home.shell(
        "openssl req -x509 -newkey rsa:2048 -nodes -days 1 -keyout key.pem -out cert.pem \
         -subj /CN=nimatron -addext subjectAltName=IP:127.0.0.1",
    );
    let certificate = home.path().join("cert.pem");
    let secure = Server::start_in(home, "--tls-cert cert.pem --tls-key key.pem");

    for (mut server, certificate) in [(Server::start(""), None), (secure, Some(certificate))] {
        let mut python = Command::new("python3");
        python
            .arg(source("tests/e2e/outsider.py"))
            .arg(&server.address)
            .arg(server.home.path().join("server/admin.key"))
            .args(certificate);
        let mut outsider = Process::start(python);
        outsider.expect("waiting for the server to stop");

        server.process.signal("TERM");
        let finished = outsider.finish();
        finished.assert_status(0);
        server.process.finish().assert_status(0);
        print!("{}", finished.out);
    }
}
