// Code that Python and Node load before a guard's own. Each appends "KIND<tab>NAME" lines to the file that
// GUARDWATCH_TRACE names, and makes the package that GUARDWATCH_WITHOUT names impossible to import.

export const PYTHON_PRELOAD = String.raw`
import os, sys
log = os.open(os.environ["GUARDWATCH_TRACE"], os.O_WRONLY | os.O_CREAT | os.O_APPEND)

def note(kind, name):
    os.write(log, os.fsencode(kind + "\t" + name + "\n"))

def note_path(kind, path):
    if isinstance(path, (str, bytes, os.PathLike)):
        folder, cached, name = os.path.abspath(os.fsdecode(path)).partition("__pycache__/")
        note(kind, folder + name.split(".")[0] + ".py" if cached else folder)

def audit(event, args):
    if event == "cpython.run_file" or (event == "open" and not args[2] & os.O_WRONLY):
        note_path("read", args[0])
    elif event == "subprocess.Popen":
        note("program", os.fsdecode(args[0]))

class Finder:
    def find_spec(self, name, path=None, target=None):
        if name == os.environ.get("GUARDWATCH_WITHOUT"):
            raise ModuleNotFoundError("No module named %r" % name, name=name)
        others = [finder for finder in sys.meta_path if finder is not self and hasattr(finder, "find_spec")]
        spec = next(filter(None, (finder.find_spec(name, path, target) for finder in others)), None)
        if spec is None:
            note("no-package", name)
        elif "-packages/" in str(spec.origin or spec.submodule_search_locations):
            note("package", name.split(".")[0])
        elif spec.has_location:
            note_path("read", spec.origin)
        return spec

def stat(path, *args, real=os.stat, **options):
    note_path("sought", path)
    return real(path, *args, **options)

note("program", os.path.basename(sys.executable))
sys.addaudithook(audit)
sys.meta_path.insert(0, Finder())
os.stat = stat
`;

export const NODE_PRELOAD = String.raw`
const fs = require('fs'), Module = require('module'), { resolve } = require('path'), url = require('url');
const log = fs.openSync(process.env.GUARDWATCH_TRACE, 'a');
const note = (kind, name) => fs.writeSync(log, kind + '\t' + name + '\n');
const notePath = (kind) => (path) => {
  if (String(path).startsWith('file:')) note(kind, url.fileURLToPath(path));
  else if (typeof path === 'string' && !path.startsWith('node:')) note(kind, resolve(path));
};
const watch = (owner, names, see) => names.forEach((name) => {
  owner[name] = new Proxy(owner[name], { apply: (real, self, args) => (see(args[0]), real.apply(self, args)) });
});
const packageOf = (name) => Module.isBuiltin(name) ? undefined : /^(@[\w.-]+\/)?\w[\w.-]*(?=\/|$)/.exec(name)?.[0];
const refuse = (name, code) => {
  if (packageOf(name) && packageOf(name) === process.env.GUARDWATCH_WITHOUT)
    throw Object.assign(new Error("Cannot find module '" + name + "'"), { code });
};
const found = (name, place) => {
  if (packageOf(name)) note('package', packageOf(name));
  else if (!Module.isBuiltin(name)) notePath('read')(place);
};
const lost = (name, error) => {
  if (packageOf(name)) note('no-package', packageOf(name));
  throw error;
};

// For import, Node calls this in a thread of its own.
exports.resolve = async (name, context, next) => {
  refuse(name, 'ERR_MODULE_NOT_FOUND');
  const result = await next(name, context).catch((error) => lost(name, error));
  found(name, result.url);
  return result;
};

if (require('worker_threads').isMainThread) {
  note('program', 'node');
  Module.register?.(url.pathToFileURL(__filename));
  const resolveFilename = Module._resolveFilename;
  Module._resolveFilename = function (name, ...rest) {
    refuse(name, 'MODULE_NOT_FOUND');
    try {
      const file = resolveFilename.call(this, name, ...rest);
      found(name, file);
      return file;
    } catch (error) {
      lost(name, error);
    }
  };
  watch(fs, ['readFileSync', 'readFile', 'createReadStream', 'openSync'], notePath('read'));
  watch(fs.promises, ['readFile', 'open'], notePath('read'));
  watch(fs, ['existsSync', 'statSync', 'accessSync'], notePath('sought'));
  watch(require('child_process'), ['spawn', 'spawnSync', 'execFile', 'execFileSync'], (name) => note('program', name));
  Module.syncBuiltinESMExports();
}
`;
