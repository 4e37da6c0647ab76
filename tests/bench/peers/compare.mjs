// Prints one table of measurements. compare.sh starts it; docs/performance.md says what the figures mean.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const [table, repeats = table === 'peers' ? 3 : 1] = process.argv.slice(2);
const SECONDS = 8, WARMUP = 2;

// Each load is a function that measures it once.
const json = (program, args) => () =>
  JSON.parse(execFileSync(program, args.map(String), { stdio: ['ignore', 'pipe', 'inherit'] }));
const driver = (peer) => (racers, roomSize, ...more) => json(process.execPath, [
  fileURLToPath(new URL(`${peer}/driver.mjs`, import.meta.url)),
  '--racers', racers, '--room-size', roomSize, '--seconds', SECONDS, '--warmup', WARMUP, ...more,
]);
const stampede = driver('stampede'), colyseus = driver('colyseus'), ddnet = driver('ddnet');
const floor = (racers) => json(`${process.env.STAMPEDE_BENCH_BUILD}/tests/bin/udp_floor`, [racers, SECONDS]);

const median = (values) => [...values].sort((a, b) => a - b)[Math.floor(values.length / 2)];

// Takes the loads in turn, so that a slow spell of the machine falls on all of them. Gives each one's medians.
function measure(loads) {
  const runs = Object.fromEntries(Object.keys(loads).map((name) => [name, []]));
  for (let round = 1; round <= repeats; round++) {
    for (const [name, load] of Object.entries(loads)) {
      console.error(`measuring ${name} (${round} of ${repeats})`);
      runs[name].push(load());
    }
  }
  const medians = (results) => Object.fromEntries(Object.keys(results[0]).map((key) =>
    [key, (key === 'forced_ticks' ? (all) => Math.max(...all) : median)(results.map((result) => result[key]))]));
  return Object.fromEntries(Object.entries(runs).map(([name, results]) => [name, medians(results)]));
}

function print(header, rows) {
  for (const row of [header, header.map(() => '---'), ...rows]) console.log(`| ${row.join(' | ')} |`);
  console.log();
}

function printLoads(results) {
  const columns = {
    'CPU, µs per racer-second': ['cpu_us_per_racer_s', 0],
    'Memory, kB per racer': ['rss_kb_per_racer', 0],
    'Down, wire B/s per racer': ['down_wire_bytes_per_racer_s', 0],
    'Inputs a second': ['inputs_per_racer_s', 0],
    'Tick lateness p99, ms': ['tick_late_p99_ms', 1],
    'Forced ticks': ['forced_ticks', 0],
    'Joining, s': ['join_seconds', 1],
  };
  print(['Load (racers x room size)', ...Object.keys(columns)], Object.entries(results).map(([name, result]) =>
    [name, ...Object.values(columns).map(([key, digits]) => result[key]?.toFixed(digits) ?? '')]));
}

function racers() {
  printLoads(measure({ 'Stampede 16 x 16': stampede(16, 16), 'Stampede 1,024 x 16': stampede(1024, 16) }));
}

function peers() {
  const results = measure({
    'Stampede 1,024 x 16': stampede(1024, 16),
    'Colyseus 1,024 x 16, stock timer': colyseus(1024, 16, '--timer', 'stock'),
    'Colyseus 1,024 x 16, aligned timer': colyseus(1024, 16),
    'Floor 1,024': floor(1024),
    'Stampede 1,000 x 100': stampede(1000, 100),
    'Colyseus 1,000 x 100': colyseus(1000, 100),
    'Stampede 256 x 16': stampede(256, 16),
    'DDNet 256 x 16': ddnet(256, 16),
    'Stampede 4,096 x 16': stampede(4096, 16),
    'Stampede 6,000 x 16': stampede(6000, 16),
  });
  printLoads(results);

  const [ours16, stock, aligned, bare, ours100, theirs100, ours256, theirs256] = Object.values(results);
  const CPU = 'cpu_us_per_racer_s', DOWN = 'down_wire_bytes_per_racer_s', MEMORY = 'rss_kb_per_racer';
  const ratio = (key, ours, ...theirs) => (ours[key] / Math.min(...theirs.map((peer) => peer[key]))).toFixed(3);
  print(['Stampede as a share of', 'Measured', 'Must reach', 'Aim'], [
    ["Colyseus's CPU with its cheaper timer, rooms of 16", ratio(CPU, ours16, stock, aligned), '0.50', '0.33'],
    ["The floor's CPU", ratio(CPU, ours16, bare), '', '1.15'],
    ["Colyseus's CPU, rooms of 100", ratio(CPU, ours100, theirs100), '0.50', '0.33'],
    ["DDNet's CPU", ratio(CPU, ours256, theirs256), '0.167', '0.10'],
    ["Colyseus's bytes down, rooms of 100", ratio(DOWN, ours100, theirs100), '0.50', '0.33'],
    ["Colyseus's bytes down, rooms of 16", ratio(DOWN, ours16, stock, aligned), '0.70', '0.60'],
    ["Colyseus's memory", ratio(MEMORY, ours16, stock, aligned), '1.00', '0.50'],
  ]);
}

function wide() {
  const kinds = {
    Run: (n) => stampede(n, 16),
    Glide: (n) => stampede(n, 16, '--mode', 'glide'),
    Bricks: (n) => stampede(n, 16, '--mode', 'bricks'),
    'Quick play, with clumsy racers': (n) => stampede(n, 16, '--rooms', 'public', '--bot=--skill 0'),
    'Through the TLS tunnel': (n) => stampede(n, 16, '--bot=--skill 100 --no-udp'),
    'With a spectator per racer': (n) => stampede(n, 16, `--bot=--skill 100 --spectators ${n}`),
    'Rooms of one': (n) => stampede(n, 1),
    'Rooms of one, crashing at once': (n) => stampede(n, 1, '--bot=--give-up 0'),
  };
  printLoads(measure(Object.fromEntries(Object.entries(kinds).flatMap(([name, load]) =>
    [100, 1000].map((n) => [`${name}, ${n.toLocaleString('en')}`, load(n)])))));
}

({ racers, peers, wide })[table]();
