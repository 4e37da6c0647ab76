// An endless-runner room on Colyseus. Started and questioned by driver.mjs.
import { Room, Server } from '@colyseus/core';
import { schema, t } from '@colyseus/schema';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { HOST, lateP99, sum } from '../measure.mjs';

const { port, roomSize, hz, timer } = JSON.parse(process.argv[2]);
const TICK_HZ = 60;
const TICK_MS = 1000 / TICK_HZ;
const KEY_JUMP = 1, KEY_DUCK = 2;
const AIRBORNE = 1, DUCKING = 2, STUMBLING = 4;
const SPEED = 8, JUMP_SPEED = 170, GRAVITY = 10, RACER_WIDTH = 40; // heights are in 1/16 pixel

const Racer = schema({ y: t.int16(), flags: t.uint8(), score: t.uint32() }, 'Racer');
const Race = schema({ seed: t.uint32(), tick: t.uint32(), racers: t.map(Racer) }, 'Race');
const rooms = [];
let jumps = 0;

class RunnerRoom extends Room {
  bodies = []; // plain objects: only what changed touches the schema
  lateness = [];
  tick = 0;

  onCreate() {
    this.maxClients = roomSize;
    this.rng = 0x9e3779b9 + rooms.push(this);
    this.state = new Race({ seed: this.rng, tick: 0 });
    this.nextObstacle();
    this.onMessageBytes(0, (client, bytes) => {
      client.userData.keys = bytes[0];
      client.userData.pressed |= bytes[0]; // a tap shorter than a tick still counts
    });
    if (timer === 'stock') {
      this.setFixedTimestep(() => this.step(), TICK_HZ);
      this.patchRate = 1000 / hz;
    } else {
      this.runAligned();
    }
  }

  // One drift-free timer that steps and, every few ticks, broadcasts.
  runAligned() {
    this.setTimestep(() => {}, 1000); // keeps the room's clock going without a second fast timer
    this.patchRate = null;
    let due = performance.now() + TICK_MS;
    const wake = () => {
      let patch = false;
      for (const now = performance.now(); due <= now; due += TICK_MS) {
        this.step();
        patch ||= this.tick % (TICK_HZ / hz) === 0;
      }
      if (patch) this.broadcastPatch();
      this.alignedTimer = setTimeout(wake, Math.ceil(due - performance.now()));
    };
    wake();
  }

  onDispose() {
    clearTimeout(this.alignedTimer);
  }

  onJoin(client) {
    const view = new Racer({ y: 0, flags: 0, score: 0 });
    client.userData = { view, y: 0, vy: 0, keys: 0, pressed: 0, flags: 0, stumble: 0, run: 0 };
    this.bodies.push(client.userData);
    this.state.racers.set(client.sessionId, view);
  }

  onLeave(client) {
    this.bodies = this.bodies.filter((body) => body !== client.userData);
    this.state.racers.delete(client.sessionId);
  }

  // Obstacles follow from the seed, so they are never sent.
  nextObstacle() {
    const r = (this.rng = (Math.imul(this.rng, 1664525) + 1013904223) >>> 0) >>> 8;
    this.obstacle = { x: 300 + (r % 400), width: 20 + ((r >> 10) % 40), height: 16 * (35 + ((r >> 16) % 15)) };
  }

  step() {
    this.lateness.push(performance.now() - this.tick * TICK_MS);
    this.state.tick = ++this.tick;
    this.obstacle.x -= SPEED;
    if (this.obstacle.x + this.obstacle.width < 0) this.nextObstacle();
    const clearance = this.obstacle.x < RACER_WIDTH ? this.obstacle.height : 0;
    for (const b of this.bodies) {
      const keys = b.keys | b.pressed;
      b.pressed = 0;
      if (b.y === 0 && keys & KEY_JUMP) {
        b.vy = JUMP_SPEED;
        jumps++;
      }
      if (b.y > 0 || b.vy > 0) {
        b.y = Math.max(0, b.y + b.vy);
        b.vy = b.y > 0 ? b.vy - GRAVITY : 0;
        b.view.y = b.y;
      }
      // A hit costs a moment of score rather than the race, so that the load stays steady.
      if (b.y < clearance) b.stumble = 10;
      if (b.stumble > 0) b.stumble--;
      else if (++b.run % 6 === 0) b.view.score = b.run / 6;
      const flags = (b.y > 0 ? AIRBORNE : 0) | (keys & KEY_DUCK ? DUCKING : 0) | (b.stumble ? STUMBLING : 0);
      if (flags !== b.flags) b.view.flags = b.flags = flags;
    }
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false, gracefullyShutdown: false });
server.define('runner', RunnerRoom);
await server.listen(port, HOST);

process.on('message', (request) => {
  if (request === 'reset') {
    for (const room of rooms) room.lateness = [];
    jumps = 0;
  } else {
    const series = rooms.map((room) => room.lateness);
    process.send({ rooms: rooms.length, jumps, ticks: sum(series, (s) => s.length), lateP99: lateP99(series) });
  }
});
process.send('ready');
