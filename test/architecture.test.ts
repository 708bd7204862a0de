import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, normalize } from 'node:path';
import { expect, test } from 'vitest';

/** Each may import only those before it. */
const LAYERS = [
  'shared',
  ...'claude probe store rules guards watch transcripts incidents alerts repair drill team daemon http demo cli'
    .split(' ')
    .map((name) => `server/${name}`),
];
/** Where two layers are joined: the daemon starts the HTTP app, whose one demo route calls the demo's actions. */
const JOINTS = ['server/daemon/start.ts > server/http', 'server/http/routes/demo.ts > server/demo'];

const filesIn = (...folders: string[]) =>
  folders
    .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name)))
    .filter((file) => /\.(tsx?|mjs)$/.test(file));
const text = (file: string) => readFileSync(file, 'utf8');
const importsOf = (file: string) =>
  [...text(file).matchAll(/(?:\bfrom |\bimport |\bimport\(|\brequire\(|\.url\)\()'([^']+)'/g)].map(([, name]) =>
    name.startsWith('.') ? normalize(join(dirname(file), name)) : name,
  );
const layerOf = (path: string) => LAYERS.findIndex((layer) => path.startsWith(`${layer}/`));
const source = filesIn('server', 'shared', 'web');

test('imports flow one way', () => {
  const upstream = filesIn('server', 'shared').flatMap((file) =>
    importsOf(file)
      .filter((target) => layerOf(target) > layerOf(file))
      .map((target) => `${file} > ${LAYERS[layerOf(target)]}`),
  );
  expect([...new Set(upstream)].sort()).toEqual(JOINTS);
  expect(filesIn('server', 'shared').filter((file) => layerOf(file) < 0)).toEqual([]);
});

test('the dashboard and shared/ use neither Node nor the server', () => {
  expect(
    filesIn('web', 'shared').filter((file) => importsOf(file).some((target) => /^(node:|server\/)/.test(target))),
  ).toEqual([]);
});

test('SQL is written only in the store', () => {
  expect(source.filter((file) => !file.startsWith('server/store/') && /\.sql[<(]/.test(text(file)))).toEqual([]);
});

test('every export is used by another file', () => {
  const words = new Map([...source, ...filesIn('test')].map((file) => [file, new Set(text(file).match(/\w+/g))]));
  const unused = source.flatMap((file) =>
    [...text(file).matchAll(/^export (?:async )?(?:function\*?|const|class) (\w+)/gm)]
      .filter(([, name]) => ![...words].some(([other, its]) => other !== file && its.has(name)))
      .map(([, name]) => `${file}: ${name}`),
  );
  expect(unused).toEqual([]);
});

test('every library is imported somewhere', () => {
  const imported = [...source, ...filesIn('test', 'scripts'), 'vite.config.ts'].flatMap(importsOf);
  const libraries = Object.keys(JSON.parse(text('package.json')).devDependencies).filter(
    (name) => !/^(@types\/|@biomejs\/|typescript$|tsx$)/.test(name),
  );
  expect(
    libraries.filter((name) => !imported.some((target) => target === name || target.startsWith(`${name}/`))),
  ).toEqual([]);
});
