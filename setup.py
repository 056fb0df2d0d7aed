"""Compiles the engine with mypyc. If that fails, nothing compiled is installed and the same source runs."""

import sys
from pathlib import Path

from mypyc.build import mypycify
from setuptools import setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py
from setuptools.errors import BaseError, CCompilerError

# A module opts in by ending its docstring with this line.
MARK = "\nCompiled by mypyc.\n"
ENGINE = sorted(path.as_posix() for path in Path("src").rglob("*.py") if MARK in path.read_text(encoding="utf-8"))
# Fused multiply-adds would give other floats than the interpreter does.
SAME_FLOATS = ["-ffp-contract=off"]
# The rules are many small functions, which gcc inlines too shyly. Clang passes over the limit.
CHEAP_CALLS = ["-finline-limit=200", "-fno-plt", "-fno-math-errno"]


class AllOrNothing(build_ext):
    def build_extensions(self):
        if self.compiler.compiler_type != "msvc":
            for extension in self.extensions:
                # A newer compiler's new warning should not cost anyone the fast build.
                flags = [flag for flag in extension.extra_compile_args if flag != "-Werror"]
                extension.extra_compile_args = [*flags, *SAME_FLOATS, *CHEAP_CALLS]
        super().build_extensions()

    def run(self):
        try:
            super().run()
        except (BaseError, CCompilerError, OSError) as error:
            # A shim left behind without the main library would shadow the source and break imports.
            for extension in self.extensions:
                Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
            self.extensions = []
            print(f"prizecrew: could not compile ({error}); installing the slow build", file=sys.stderr)


class WithRules(build_py):
    """The browser shows each rule from the manual's own pages."""

    def run(self):
        super().run()
        manual = Path(self.build_lib, "prizecrew", "manual")
        manual.mkdir(parents=True, exist_ok=True)
        for page in ("full-thrust-rules.md", "tractor-rules.md"):
            self.copy_file(f"docs/{page}", str(manual / page))


setup(
    ext_modules=mypycify(
        ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports", *ENGINE],
        opt_level="3",
        debug_level="0",
        group_name="prizecrew.engine",
    ),
    cmdclass={"build_ext": AllOrNothing, "build_py": WithRules},
)
