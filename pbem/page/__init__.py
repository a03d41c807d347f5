"""Building the desk as a web page, in which Pyodide runs this same package."""
