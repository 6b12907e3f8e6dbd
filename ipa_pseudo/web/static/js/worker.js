// Runs the Python engine in Pyodide. The first message says where to load it from; the rest are requests.

import { guardStack } from "./stack.js";

let answer;
let addPdfReader; // until the first PDF has made it needed

const fail = (error) => self.postMessage({ failure: String(error) });

// When its largest file fails to arrive, Pyodide only logs a warning, and goes on waiting for ever.
const { instantiateStreaming } = WebAssembly;
WebAssembly.instantiateStreaming = (response, imports) => instantiateStreaming(response, imports).catch(fail);

async function fetchArchive(archive) {
  const response = await fetch(archive);
  if (!response.ok) throw new Error(`${response.status} ${archive}`);
  return response.arrayBuffer();
}

async function load({ pyodide: home, archive, pdfReader }) {
  const download = fetchArchive(archive);
  const starting = import(`${home}pyodide.mjs`).then(({ loadPyodide }) => loadPyodide({ indexURL: home }));
  const [pyodide, engine] = await Promise.all([starting, download]);
  guardStack(pyodide);
  pyodide.unpackArchive(engine, "zip");
  addPdfReader = async () => {
    pyodide.unpackArchive(await fetchArchive(pdfReader), "zip");
    pyodide.runPython("import importlib; importlib.invalidate_caches()");
    addPdfReader = null;
  };
  answer = pyodide.runPython(`
import json, pathlib
from ipa_pseudo.web.interface import Interface
Interface(json.loads(pathlib.Path("sources.json").read_bytes())).answer`);
  answer(JSON.stringify({ op: "run", listing: "print(1)" })); // builds the grammar while nobody is waiting
}

self.onmessage = async ({ data }) => {
  try {
    if (addPdfReader && "pdf" in JSON.parse(data)) await addPdfReader();
    self.postMessage({ reply: answer ? answer(data) : await load(data) });
  } catch (error) {
    fail(error);
  }
};
