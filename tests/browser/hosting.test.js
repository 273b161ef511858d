// The ways in which a host may put the page up.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { begin, enter, HOST, heading, play, press, scenario, sees, shows } from "./rig.js";

/** Plays a move in a game that is joined by its own invite link, which must be under `rig.url`. */
async function playByInvite(rig, options) {
  const ann = await rig.player("ann", "", options);
  const code = await begin(ann, "Friend");
  assert.equal(await ann.getByLabel("Invite link").inputValue(), `${rig.url}#${code}`);
  await ann.locator(".qr").evaluate((image) => image.decode());
  const bob = await rig.player("bob", code, options);
  await play(ann, "Take 3 from row 1");
  await shows(bob, "Rows: 0, 5, 7.");
}

scenario(
  "a server's key is asked for, and remembered",
  async (rig) => {
    const ann = await rig.open();
    await enter(ann, "ann");
    for (const [key, answer] of [
      ["wrong", "not the one"],
      ["sesame", "Play Nim"],
    ]) {
      await ann.getByLabel("Key").fill(key);
      await press(ann, "Enter");
      await sees(ann, answer);
    }
    await ann.reload();
    await heading(ann, "Play Nim");
  },
  ["--key", "sesame"],
);

scenario("the page works over TLS", async (rig) => {
  const make = `req -x509 -newkey rsa:2048 -nodes -subj /CN=${HOST} -keyout key.pem -out cert.pem`;
  execFileSync("openssl", make.split(" "), { cwd: rig.home, stdio: "pipe" });
  await rig.server.kill();
  await rig.start(["--tls-cert", "cert.pem", "--tls-key", "key.pem"]);
  rig.url = rig.url.replace("http", "https");
  await playByInvite(rig, { ignoreHTTPSErrors: true });
});

scenario("the page works under a path prefix behind a proxy", async (rig, t) => {
  const target = { host: "127.0.0.1", port: rig.server.port };
  const inner = (url) => (url.startsWith("/games/nim/") ? url.slice("/games/nim".length) : "/none");
  const proxy = createServer(({ url, headers }, response) => {
    request({ ...target, path: inner(url), headers }, (answer) => {
      answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    }).end();
  });
  proxy.on("upgrade", ({ url, headers }, socket) => {
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    const server = connect(target).on("error", () => socket.destroy());
    server.write(`GET ${inner(url)} HTTP/1.1\r\n${lines.join("")}\r\n`);
    socket.on("error", () => server.destroy());
    socket.pipe(server).pipe(socket);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  t.after(() => proxy.close());
  rig.url = `http://${HOST}:${proxy.address().port}/games/nim/`;
  await playByInvite(rig);
});

scenario(
  "an invite made on the host's own machine has the public address",
  async (rig) => {
    rig.url = rig.url.replace(HOST, "127.0.0.1");
    const ann = await rig.player("ann");
    const code = await begin(ann, "Friend");
    assert.equal(await ann.getByLabel("Invite link").inputValue(), `http://${HOST}:7357/#${code}`);
  },
  ["--public-url", HOST],
);

scenario("an invite on the host's own machine follows a change of network", async (rig) => {
  rig.url = rig.url.replace(HOST, "127.0.0.1");
  const ann = await rig.player("ann");
  let socket;
  await ann.routeWebSocket(/ws$/, (opened) => {
    socket = opened;
    opened.connectToServer();
  });
  await ann.reload();
  const code = await begin(ann, "Friend");
  const link = ann.getByLabel("Invite link");
  const invitesTo = async (page) => {
    const url = `${page}#${code}`;
    await ann.locator(`.qr[src="qr.svg?${encodeURIComponent(url)}"]`).waitFor();
    assert.equal(await link.inputValue(), url);
  };

  // Copying the link leaves the focus in its field.
  await link.focus();
  socket.send(JSON.stringify({ type: "address", address: "10.7.0.51:7357" }));
  await invitesTo("http://10.7.0.51:7357/");
  socket.send(JSON.stringify({ type: "address" }));
  await invitesTo(rig.url);

  await rig.server.kill();
  const { port } = rig.server;
  await rig.start(["--public-url", HOST], port);
  await invitesTo(`http://${HOST}:7357/`);
});

scenario("the policy stops markup and inline scripts", async (rig) => {
  const page = await rig.open();
  const write = () => {
    document.body.innerHTML = "<u>markup</u>";
  };
  await assert.rejects(page.evaluate(write), /TrustedHTML/);
  const policy = (await page.reload()).headers()["content-security-policy"];
  assert.match(policy, /^default-src 'none'; script-src 'self';/);
  rig.faults.length = 0;
});

scenario("a first visit transfers under 120 KB, headers included", async (rig, t) => {
  const context = await rig.newProfile();
  const requests = [];
  context.on("request", (sent) => requests.push(sent));
  const page = await context.newPage();
  await page.goto(rig.url);
  await enter(page, "ann");
  await heading(page, "Play Nim");

  let bytes = 0;
  for (const sent of requests) {
    const response = await sent.response();
    const headers = response.headers();
    assert.equal(headers["content-encoding"], "gzip", sent.url());
    assert.equal(headers.vary, "Accept-Encoding", sent.url());
    const { responseHeadersSize, responseBodySize } = await sent.sizes();
    bytes += responseHeadersSize + responseBodySize;
  }
  t.diagnostic(`${requests.length} files, ${bytes} bytes`);
  assert(requests.length > 1 && bytes < 120_000, `${bytes} bytes`);
});
