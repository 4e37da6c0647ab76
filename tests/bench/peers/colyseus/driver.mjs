// Starts the room server, joins racers over plain WebSockets and measures. Patches are not decoded.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import WebSocket from 'ws';
import { HOST, fail, finish, memoryKb, minus, sample, sleep, spawnServer, start, sum } from '../measure.mjs';

const opts = start({ 'snapshot-hz': 20, timer: 'aligned' });
const hz = opts['snapshot-hz'];
if (60 % hz) fail('--snapshot-hz must divide 60');
if (!['aligned', 'stock'].includes(opts.timer)) fail('--timer is aligned or stock');

const PORT = 2567;
const JOIN_ROOM = 10, STATE_PATCH = 15, DATA_BYTES = 17;
const TCP_IP_HEADER = 52; // IPv4, TCP and the timestamp option

const config = JSON.stringify({ port: PORT, roomSize: opts['room-size'], hz, timer: opts.timer });
const server = spawnServer([process.execPath, fileURLToPath(new URL('server.mjs', import.meta.url)), config], {
  stdio: ['ignore', 2, 2, 'ipc'],
  env: { PATH: process.env.PATH, NODE_ENV: 'production' },
});
await once(server, 'message');
const pids = [server.pid];
const idleRssKb = memoryKb(pids, 'Rss');
const count = { downPayload: 0, upPayload: 0, snapshots: 0, inputs: 0 };

async function join() {
  const response = await fetch(`http://${HOST}:${PORT}/matchmake/joinOrCreate/runner`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: '{}',
  });
  const seat = await response.json();
  if (!seat.sessionId) fail(`matchmaking: ${JSON.stringify(seat)}`);
  const ws = new WebSocket(`ws://${HOST}:${PORT}/${seat.processId}/${seat.roomId}?sessionId=${seat.sessionId}`, {
    perMessageDeflate: false,
  });
  ws.on('close', (code) => fail(`a racer was disconnected (${code})`));
  ws.on('message', (data) => {
    count.downPayload += data.length;
    if ((data[0] & 31) === STATE_PATCH) count.snapshots++;
  });
  const [first] = await once(ws, 'message');
  if ((first[0] & 31) !== JOIN_ROOM) fail(`join refused: ${first}`);
  ws.send(Buffer.of(JOIN_ROOM));
  return ws;
}

// Two jumps and one duck in about two seconds: three key changes a second. [keys, milliseconds held]
const SCRIPT = [[1, 150], [0, 850], [1, 150], [0, 550], [2, 150], [0, 150]];
function play(ws, i) {
  const [keys, ms] = SCRIPT[i % SCRIPT.length];
  const message = Buffer.of(DATA_BYTES, 0, keys);
  ws.send(message);
  count.inputs++;
  count.upPayload += message.length;
  setTimeout(play, ms * (0.85 + 0.3 * Math.random()), ws, i + 1);
}

// The kernel's counters for the server's side of every connection, bare ACKs included.
function wire() {
  const text = execFileSync('ss', ['-tinH', 'state', 'established', `sport = :${PORT}`], { maxBuffer: 1 << 28 });
  // The matchmaking connection is idle and may close at any time: leave it out.
  const sockets = String(text).split(/\n(?=\S)/).filter((s) => racerPorts.has(Number(s.match(/:\d+\s+\S+:(\d+)/)?.[1])));
  if (sockets.length !== opts.racers) fail(`found ${sockets.length} connections`);
  const total = (name) => sum(sockets, (s) => Number(s.match(new RegExp(`\\b${name}:(\\d+)`))?.[1] ?? 0));
  return {
    downWire: total('bytes_sent') + TCP_IP_HEADER * total('segs_out'),
    upWire: total('bytes_received') + TCP_IP_HEADER * total('segs_in'),
  };
}

const racerPorts = new Set();
const sockets = [];
let claimed = 0;
await Promise.all(Array.from({ length: 4 }, async () => {
  while (claimed++ < opts.racers) sockets.push(await join());
}));
for (const ws of sockets) {
  racerPorts.add(ws._socket.localPort);
  setTimeout(play, Math.random() * 2000, ws, 0);
}

// `ss` blocks this process for a moment, so it runs outside the timed window and is scaled to it.
await sleep(opts.warmup * 1000);
const wireStart = { at: performance.now() / 1000, ...wire() };
await sleep(300);
server.send('reset');
const a = sample(pids), before = { ...count };
await sleep(opts.seconds * 1000);
const b = sample(pids), totals = minus(count, before);
server.send('report');
const wireUsed = minus({ at: performance.now() / 1000, ...wire() }, wireStart);
const [report] = await once(server, 'message');
const seconds = b.at - a.at;
totals.downWire = wireUsed.downWire * seconds / wireUsed.at;
totals.upWire = wireUsed.upWire * seconds / wireUsed.at;

finish({
  peer: 'colyseus', opts, hz, pids, idleRssKb, a, b, totals,
  tickLateP99: report.lateP99,
  extra: {
    timer: opts.timer,
    rooms: report.rooms,
    ticks_per_room_s: report.ticks / report.rooms / seconds,
    jumps_per_racer_s: report.jumps / opts.racers / seconds,
    node: process.version,
  },
});
