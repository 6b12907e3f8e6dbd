// Runs the Python engine in Pyodide. The first message holds its files (engine-files.js); the rest are requests.

let pyodide;
let answer;
const unpacked = new Set();

const fail = (error) => self.postMessage({ failure: String(error) });

async function load({ stack, loader, runtime, wasm, lock, stdlib, archive }) {
  // Pyodide has no option that takes these two files. If its wasm fails, it only logs a warning and waits for ever.
  self.fetch = async (url) => new Response(String(url).endsWith(".zip") ? stdlib : null);
  WebAssembly.instantiateStreaming = (_, imports) =>
    WebAssembly.instantiate(wasm, imports).then((instance) => ({ instance, module: wasm }), fail);
  const [{ guardStack }, { loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    [stack, loader, runtime].map((url) => import(url)),
  );
  pyodide = await loadPyodide({ indexURL: `${location.origin}/`, lockFileContents: lock, createPyodideModule });
  guardStack(pyodide);
  pyodide.unpackArchive(archive, "zip");
  answer = pyodide.runPython(`
import gc, json, pathlib
gc.disable()  # starting makes many objects and little garbage
from ipa_pseudo.web.interface import Interface
answer = Interface(json.loads(pathlib.Path("sources.json").read_bytes())).answer
answer('{"op": "run", "listing": "print(1)"}')  # builds the grammar while nobody is waiting
gc.freeze()
gc.set_threshold(100_000)  # as in the command: a run makes many objects and few cycles
gc.enable()
answer`);
}

async function reply({ text, extra }) {
  if (extra && !unpacked.has(extra.name)) {
    pyodide.unpackArchive(await extra.archive.arrayBuffer(), "zip");
    unpacked.add(extra.name);
    pyodide.runPython("import importlib; importlib.invalidate_caches()");
  }
  return answer(text);
}

self.onmessage = async ({ data }) => {
  try {
    self.postMessage({ reply: await (answer ? reply(data) : load(data)) });
  } catch (error) {
    fail(error);
  }
};
