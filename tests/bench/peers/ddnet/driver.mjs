// Starts one DDNet server per room, fills them with running, jumping players and measures.
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import teeworlds from 'teeworlds';
import { HOST, fail, finish, memoryKb, minus, sample, sleep, spawnServer, start, sum } from '../measure.mjs';

const opts = start({ 'input-hz': 20 });
const roomSize = opts['room-size'];
if (roomSize > 64) fail('a DDNet server holds at most 64 players');
const FIRST_PORT = 8303;
const UDP_IP_HEADER = 28;
const here = (name) => fileURLToPath(new URL(name, import.meta.url));

// A private storage path: the servers read neither the packaged nor the user's configuration.
const scratch = mkdtempSync(here('run-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));

async function startRoom(room) {
  const cwd = `${scratch}/${room}`;
  mkdirSync(`${cwd}/maps`, { recursive: true });
  writeFileSync(`${cwd}/storage.cfg`, 'add_path $CURRENTDIR\n');
  copyFileSync('/usr/share/games/ddnet/data/maps/dm1.map', `${cwd}/maps/dm1.map`);
  copyFileSync(here('server.cfg'), `${cwd}/autoexec_server.cfg`);
  const child = spawnServer(['/usr/games/DDNet-Server', `sv_port ${FIRST_PORT + room}`], {
    cwd,
    env: { PATH: process.env.PATH, HOME: cwd },
    stdio: process.env.PEERS_VERBOSE ? ['ignore', 2, 2] : 'ignore',
  });
  await sleep(1000); // a client that is too early simply retries
  return child.pid;
}

const pids = await Promise.all(Array.from({ length: Math.ceil(opts.racers / roomSize) }, (_, i) => startRoom(i)));
const idleRssKb = memoryKb(pids, 'Rss');
const count = { downPayload: 0, downWire: 0, upPayload: 0, upWire: 0, snapshots: 0, inputs: 0 };
const seen = { snapshots: 0, characters: 0, moving: 0 };

async function join(i) {
  const client = new teeworlds.Client(HOST, FIRST_PORT + Math.floor(i / roomSize), `racer${i}`, { lightweight: true });
  client.on('disconnect', (reason) => fail(`a player was disconnected: ${reason}`));
  const { socket } = client;
  const send = socket.send.bind(socket);
  socket.send = (buffer, ...rest) => {
    count.upPayload += buffer.length;
    count.upWire += buffer.length + UDP_IP_HEADER;
    send(buffer, ...rest);
  };
  // Only the first player decodes snapshots, as a check on the load. The rest just acknowledge them.
  if (i > 0) {
    const onEnterGame = client.OnEnterGame.bind(client);
    client.OnEnterGame = () => {
      onEnterGame();
      client.SnapUnpacker.unpackSnapshot = (_data, _deltaTick, tick) => ({ items: [], recvTick: tick });
    };
  }
  client.on('snapshot', () => {
    count.snapshots++;
    if (i > 0) return;
    const characters = client.SnapshotUnpacker.AllObjCharacter;
    seen.snapshots++;
    seen.characters += characters.length;
    seen.moving += sum(characters, ({ character_core: c }) => Number(c.vel_x !== 0 || c.vel_y !== 0));
  });
  await client.connect();
  socket.on('message', (packet) => {
    count.downPayload += packet.length;
    count.downWire += packet.length + UDP_IP_HEADER;
  });
  await once(client, 'connected');
  return client;
}

// Runs back and forth and jumps about once a second.
function play(client) {
  const { input } = client.movement;
  const about = (ms) => ms * (0.85 + 0.3 * Math.random());
  const jump = () => {
    input.m_Jump ^= 1;
    setTimeout(jump, about(input.m_Jump ? 150 : 850));
  };
  const turn = () => {
    input.m_Direction = input.m_Direction > 0 ? -1 : 1;
    setTimeout(turn, about(1000));
  };
  input.m_TargetX = 100;
  setTimeout(jump, Math.random() * 1000);
  setTimeout(turn, Math.random() * 1000);
  const period = 1000 / opts['input-hz'];
  setTimeout(() => setInterval(() => {
    count.inputs++;
    client.sendInput();
  }, period), Math.random() * period);
}

let claimed = 0;
await Promise.all(Array.from({ length: 32 }, async () => {
  while (claimed < opts.racers) play(await join(claimed++));
}));
await sleep(opts.warmup * 1000);
const a = sample(pids), before = { ...count }, seenBefore = { ...seen };
await sleep(opts.seconds * 1000);
const b = sample(pids), view = minus(seen, seenBefore);

finish({
  peer: 'ddnet', opts, hz: 25, pids, idleRssKb, a, b,
  totals: minus(count, before),
  tickLateP99: null, // the packaged server does not report it
  extra: {
    rooms: pids.length,
    players_in_view: view.characters / view.snapshots,
    players_moving: view.moving / view.snapshots,
  },
});
