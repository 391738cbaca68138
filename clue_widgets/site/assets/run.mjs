// Runs job.py under Pyodide, in the working folder, which `Runtime` has filled.
import { pathToFileURL } from "node:url";

try {
  const { loadPyodide } = await import(pathToFileURL("pyodide/pyodide.mjs"));
  // With a fixed hash seed, the same source always compiles to the same bytes.
  const env = { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1" };
  const pyodide = await loadPyodide({ env });
  pyodide.mountNodeFS("/job", process.cwd());
  pyodide.FS.chdir("/job");
  pyodide.runPython('import sys; sys.path += ["/job/libraries", "/job/game"]');
  pyodide.runPython(pyodide.FS.readFile("job.py", { encoding: "utf8" }));
} catch (error) {
  console.error(`${error}`); // Left to Node, the report would start with a megabyte of Pyodide's source.
  process.exitCode = 1;
}
