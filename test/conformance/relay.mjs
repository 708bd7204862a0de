// Runs a program in a private network, in which only the given loopback ports lead out, through Unix sockets.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { pipeline } from 'node:stream';

const [sockets, startedFile, program, ...args] = process.argv.slice(2);
for (const [port, socket] of JSON.parse(sockets)) {
  const server = createServer((client) => pipeline(client, connect(socket), client, () => {}));
  await once(server.listen(port, '127.0.0.1'), 'listening');
}
spawn(program, args, { stdio: 'inherit' })
  .on('spawn', () => writeFileSync(startedFile, ''))
  .on('exit', (code) => process.exit(code ?? 1));
