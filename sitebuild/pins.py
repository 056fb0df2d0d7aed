"""Everything that the site is made with, and of. Pyodide, Python and the wheels' platform change together."""

PYODIDE = "314.0.8"
PYTHON = "3.14"
WHEELS = "pyemscripten_2026_0_wasm32"
# Emscripten brings Clang and npm.
FROM_CONDA_FORGE = ["emscripten==4.0.9", "python==3.14.8", "pip==26.2.1"]
COMPILERS = ["mypy==2.5.0", "setuptools==80.9.0"]

# What runs in the browser, by bundle. Each but the first is fetched when a page first imports from it.
BUNDLES = {
    "core": [
        "annotated-types==0.9.0",
        "cloudpickle==3.1.3",
        "jinja2==3.1.6",
        "markupsafe==3.0.4",
        "mypy-extensions==1.2.0",
        "pydantic==2.14.4",
        "pydantic-core==2.50.5",
        "pydyf==0.13.0",
        "segno==1.6.6",
        "threadpoolctl==3.8.0",
        "tomli-w==1.2.0",
        "typing-extensions==4.16.0",
        "typing-inspection==0.4.5",
    ],
    "numpy": ["numpy==2.6.0"],
    "fonts": ["uharfbuzz==0.57.0", "ziafont==0.11"],
}
# It has no wheel for the browser, and does without its compiled part.
ANY_WHEEL = ["markupsafe==3.0.4"]
