// Starts stampede-server, fills it with stampede-bot racers and measures.
import { execFileSync, spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { HOST, fail, finish, memoryKb, minus, sample, sleep, spawnServer, start, sum } from '../measure.mjs';

const opts = start({ mode: 'run', rooms: 'private', bot: '' });
const PORT = 7460, METRICS_PORT = 7462;
const UDP_IP_HEADER = 28, TCP_IP_HEADER = 52;
const program = (name) => `${process.env.STAMPEDE_BENCH_BUILD}/bin/${name}`;
const env = { PATH: process.env.PATH };

const data = mkdtempSync(`${process.env.STAMPEDE_BENCH_BUILD}/peers/data-`);
process.on('exit', () => rmSync(data, { recursive: true, force: true, maxRetries: 3 }));
const server = spawnServer([
  program('stampede-server'), '--data', data, '--bind', HOST, '--port', PORT, '--http-port', 0,
  '--metrics-port', METRICS_PORT, '--max-players', 20000, '--max-per-address', 20000, '--rank-bots',
].map(String), { env, stdio: 'ignore' });
const pids = [server.pid];

async function metrics() {
  const text = await (await fetch(`http://${HOST}:${METRICS_PORT}/metrics`)).text();
  return Object.fromEntries([...text.matchAll(/^stampede_(\S+) (\S+)$/gm)].map(([, name, value]) => [name, Number(value)]));
}
while (!(await metrics().catch(() => null))) await sleep(50);
const idleRssKb = memoryKb(pids, 'Rss');

const joinStart = performance.now();
const bot = spawn('setpriv', [
  '--pdeathsig', 'KILL', program('stampede-bot'), '--server', `${HOST}:${PORT}`, '--name', 'Racer', '--json',
  '--mode', opts.mode, '--racers', opts.racers, ...(opts.rooms === 'private' ? ['--room-size', opts['room-size']] : []),
  '--seconds', opts.warmup + opts.seconds + 1, ...(opts.bot || '--skill 100').split(' '),
].map(String), { env, stdio: ['ignore', 'pipe', 'inherit'] });
const events = createInterface({ input: bot.stdout });
const event = (name) => new Promise((resolve) => {
  events.on('line', (line) => line.startsWith(`{"event":"${name}"`) && resolve(JSON.parse(line)));
});
bot.on('exit', (code) => code === 0 || fail(`stampede-bot ended with ${code}`));
const summary = event('summary');
await event('racing');
const COUNTDOWN_SECONDS = 3;
const joinSeconds = (performance.now() - joinStart) / 1000 - COUNTDOWN_SECONDS;

// The kernel's counters for the server's side of every TLS connection, bare ACKs included.
function tcp() {
  const text = String(execFileSync('ss', ['-tinH', 'state', 'established', `sport = :${PORT}`], { maxBuffer: 1 << 28 }));
  const total = (name) => sum([...text.matchAll(new RegExp(`\\b${name}:(\\d+)`, 'g'))], (match) => Number(match[1]));
  return {
    at: performance.now() / 1000,
    down: total('bytes_sent') + TCP_IP_HEADER * total('segs_out'),
    up: total('bytes_received') + TCP_IP_HEADER * total('segs_in'),
  };
}

// `ss` takes the racers' core for a moment, so it runs outside the timed window and is scaled to it.
await sleep(opts.warmup * 1000 - 300);
const tcpStart = tcp();
await sleep(300);
const before = await metrics(), a = sample(pids, bot.pid);
await sleep(opts.seconds * 1000);
const b = sample(pids, bot.pid), used = minus(await metrics(), before);
const memory = { rss: memoryKb(pids, 'Rss'), pss: memoryKb(pids, 'Pss') };
const tcpUsed = minus(tcp(), tcpStart);
const { snapshots_per_racer_s: snapshotRate, forced_ticks: forcedTicks, disconnects } = await summary;

const seconds = b.at - a.at;
const bytes = (transport, direction) => used[`traffic_bytes_total{transport="${transport}",direction="${direction}"}`];
const datagrams = (direction) => used[`datagrams_total{direction="${direction}"}`];
const wire = (direction, tcpBytes) =>
  bytes('udp', direction) + UDP_IP_HEADER * datagrams(direction) + tcpBytes * seconds / tcpUsed.at;
// The server counts lateness in buckets, so this is the upper edge of the one that holds the 99th percentile.
const [lateBucket] = Object.entries(used).find(([name, count]) =>
  name.startsWith('tick_lateness_seconds_bucket') && count >= 0.99 * used.tick_lateness_seconds_count);

finish({
  peer: 'stampede', opts, hz: 20, pids, idleRssKb, a, b, memory,
  totals: {
    downPayload: bytes('udp', 'out') + bytes('tls', 'out'),
    upPayload: bytes('udp', 'in') + bytes('tls', 'in'),
    downWire: wire('out', tcpUsed.down),
    upWire: wire('in', tcpUsed.up),
    snapshots: snapshotRate * seconds * opts.racers,
    // Those through the tunnel are not counted, so a load with no others has no figure.
    inputs: datagrams('in') || NaN,
  },
  tickLateP99: 1000 * Number(lateBucket.match(/le="(.*)"/)[1].replace('Inf', 'Infinity')),
  extra: {
    mode: opts.mode,
    forced_ticks: forcedTicks,
    disconnects,
    join_seconds: joinSeconds,
    ticks_per_s: used.tick_lateness_seconds_count / seconds,
    runs_per_s: used.runs_total / seconds,
  },
});
