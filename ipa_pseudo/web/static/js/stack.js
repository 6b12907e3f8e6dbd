// Keeps Python from overflowing the browser's call stack, which would kill the worker.
//
// Python frees a chain (a linked list, or the traceback of an endless recursion) recursively, and puts the rest off
// when its C stack runs low. But WebAssembly keeps calls on the browser's stack, which Python cannot see, and freeing
// uses none of the C stack. So each link is made to use some, and Python is told that there is little.

const STACK_BYTES = 1024 * 1024; // enough to compile the deepest expression that the language allows
const BYTES_PER_LINK = 8 * 1024;
const PY_TP_DEALLOC = 52;
// Every class written in Python shares one deallocator, so any of them stands for all.
const LINK_TYPES = `
import types
class AnyClass: pass
[id(each) for each in (AnyClass, types.TracebackType, types.FrameType)]`;

export function guardStack(pyodide) {
  const python = pyodide._module;
  const { wasmTable: functions, stackSave, stackAlloc, stackRestore } = python;
  for (const type of pyodide.runPython(LINK_TYPES)) {
    const slot = python._PyType_GetSlot(type, PY_TP_DEALLOC);
    const free = functions.get(slot);
    const freeOnStack = (object) => {
      const top = stackSave();
      stackAlloc(BYTES_PER_LINK);
      free(object);
      stackRestore(top);
    };
    functions.set(slot, functions.get(python.addFunction(freeOnStack, "vp")));
  }
  python._PyUnstable_ThreadState_SetStackProtection(python._PyThreadState_Get(), stackSave() - STACK_BYTES, STACK_BYTES);
}
