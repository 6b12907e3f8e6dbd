"""The page, and the one JSON interface through which it reaches the engine, on a server or in Pyodide."""
