const assert = require("node:assert/strict");
const { test } = require("node:test");

const load = require("./load");

/** An opened socket, in a browser whose clock, dice and network the test holds. */
function opened(options, { random = 0, origin = "http://mines.test" } = {}) {
  const timers = new Map();
  const window = new EventTarget();
  const connections = [];
  let now = 0;
  let lastTimer = 0;

  function schedule(run, ms, every) {
    timers.set(++lastTimer, { run, at: now + ms, every });
    return lastTimer;
  }

  function wait(ms) {
    const end = now + ms;
    for (;;) {
      const [id, timer] = [...timers].sort(([, a], [, b]) => a.at - b.at)[0] ?? [];
      if (!timer || timer.at > end) break;
      now = timer.at;
      if (timer.every) timer.at += timer.every;
      else timers.delete(id);
      timer.run();
    }
    now = end;
  }

  class Connection {
    constructor(url) {
      Object.assign(this, { url, openedAt: now, sent: [], isClosed: false });
      connections.push(this);
    }
    send(text) { this.sent.push(JSON.parse(text).type); }
    close() { this.isClosed = true; }
    say(type) { this.onmessage?.({ data: JSON.stringify({ type }) }); }
    end(code = 1006) { this.onclose?.({ code }); }
  }

  const Mines = load(["socket"], {
    WebSocket: Connection,
    Math: Object.create(Math, { random: { value: () => random } }),
    location: { origin },
    performance: { now: () => now },
    addEventListener: window.addEventListener.bind(window),
    setTimeout: (run, ms) => schedule(run, ms),
    setInterval: (run, ms) => schedule(run, ms, ms),
    clearTimeout: (id) => timers.delete(id),
    clearInterval: (id) => timers.delete(id),
  });
  const socket = Mines.createSocket(() => `/ws/${connections.length}/`, options);
  const heard = [];
  socket.on("state", (state) => heard.push(state));
  socket.on("message", (message) => heard.push(message.type));
  socket.on("ping", (ms) => heard.push(ms));
  socket.open();

  const server = () => connections.at(-1);
  return {
    socket, connections, heard, server, wait,
    regainNetwork: () => window.dispatchEvent(new Event("online")),

    /** Cuts the connection, and returns how long the next one took to come. */
    cut(code) {
      const [count, cutAt] = [connections.length, now];
      server().end(code);
      for (let waited = 0; connections.length === count && waited < 60000; waited += 50) wait(50);
      return server().openedAt - cutAt;
    },
  };
}

const times = (count, step) => Array.from({ length: count }, step);

test("it is online from the server's first message, and queues nothing before", () => {
  const { socket, server, heard } = opened();
  assert.equal(socket.send({ type: "flag" }), false);
  server().say("snapshot");
  assert.equal(socket.send({ type: "reveal" }), true);
  assert.deepEqual(heard, ["online", "snapshot"]);
  assert.deepEqual(server().sent, ["ping", "reveal"]);
});

test("a refusal is passed on, and does not count as being online", () => {
  const { server, heard, cut } = opened();
  cut();
  server().say("error");
  assert.equal(cut(4429), 200);
  assert.deepEqual(heard, ["offline", "error", "offline"]);
});

test("it asks for the path at each connection, and follows the page into TLS", () => {
  const { connections, cut } = opened({}, { origin: "https://mines.test" });
  cut();
  assert.deepEqual(connections.map(({ url }) => url), ["wss://mines.test/ws/0/", "wss://mines.test/ws/1/"]);
});

test("it pings every two seconds, one at a time, and reports the round trip", () => {
  const { server, heard, wait } = opened();
  server().say("snapshot");
  wait(40);
  server().say("pong");
  wait(1959);
  assert.deepEqual(server().sent, ["ping"]);
  wait(2500);
  assert.deepEqual(server().sent, ["ping", "ping"]);
  assert.deepEqual(heard, ["online", "snapshot", 40]);
});

test("it gives a connection up after five silent seconds", () => {
  const { server, heard, wait } = opened();
  server().say("snapshot");
  wait(4000);
  server().say("diff");
  wait(4999);
  assert.equal(server().isClosed, false);
  wait(1);
  assert.equal(server().isClosed, true);
  assert.equal(heard.at(-1), "offline");
});

test("it waits ten seconds for the first message", () => {
  const { heard, wait } = opened();
  wait(9999);
  assert.deepEqual(heard, []);
  wait(1);
  assert.deepEqual(heard, ["offline"]);
});

test("its waits double up to three seconds, less up to half for jitter", () => {
  const [soonest, latest] = [0, 1].map((random) => opened({}, { random }));
  assert.deepEqual(times(6, () => soonest.cut()), [100, 200, 400, 800, 1500, 1500]);
  assert.deepEqual(times(6, () => latest.cut(4503)), [200, 400, 800, 1600, 3000, 3000]);
});

test("it stops waiting when the network returns, and leaves a live connection alone", () => {
  const { server, connections, regainNetwork } = opened();
  server().end();
  regainNetwork();
  assert.equal(connections.length, 2);
  regainNetwork();
  assert.equal(connections.length, 2);
});

for (const [kind, options] of [["a socket", {}], ["a background socket", { background: true }]]) {
  test(`${kind} begins its waits anew once it has been online`, () => {
    const { server, cut } = opened(options);
    const [first, second] = times(2, () => cut());
    server().say("invitations");
    assert.ok(second > first);
    assert.equal(cut(), first);
  });

  test(`${kind} is gone for good after 4404`, () => {
    const { server, connections, heard, wait, regainNetwork } = opened(options);
    server().end(4404);
    wait(100000);
    regainNetwork();
    assert.deepEqual(heard, ["gone"]);
    assert.equal(connections.length, 1);
  });

  test(`${kind} that the page closes hears no more, and drops its retry`, () => {
    const { socket, server, connections, heard, wait } = opened(options);
    socket.close();
    server().say("snapshot");
    server().end();
    socket.open();
    server().end();
    socket.close();
    wait(100000);
    assert.deepEqual(heard, ["offline"]);
    assert.equal(connections.length, 2);
  });
}

test("a background socket never pings, and bears any silence", () => {
  const { server, heard, wait } = opened({ background: true });
  wait(100000);
  server().say("invitations");
  wait(100000);
  assert.deepEqual(server().sent, []);
  assert.deepEqual(heard, ["online", "invitations"]);
});

test("a background socket waits two seconds longer each time, up to thirty, give or take half", () => {
  const [soonest, latest] = [0, 1].map((random) => opened({ background: true }, { random }));
  const seconds = times(17, (_, failures) => Math.min(30, 2 * (failures + 1)));
  assert.deepEqual(times(17, () => soonest.cut()), seconds.map((wait) => wait * 500));
  assert.deepEqual(times(17, () => latest.cut()), seconds.map((wait) => wait * 1500));
});

test("a background socket sits out its wait when the network returns", () => {
  const { server, connections, regainNetwork } = opened({ background: true });
  server().end();
  regainNetwork();
  assert.equal(connections.length, 1);
});
